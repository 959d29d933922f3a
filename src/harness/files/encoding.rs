//! Text decoding and normalization: byte-order marks, UTF-16 and line breaks.

use encoding_rs::{Encoding, UTF_8};

/// Removes a byte-order mark from `bytes`, and converts UTF-16 to UTF-8. Any other input is
/// returned unchanged, in the same allocation.
pub fn decode_text(mut bytes: Vec<u8>) -> Vec<u8> {
    match Encoding::for_bom(&bytes) {
        None => bytes,
        Some((encoding, bom_length)) if encoding == UTF_8 => {
            bytes.drain(..bom_length);
            bytes
        }
        Some((utf_16, _)) => utf_16.decode_with_bom_removal(&bytes).0.into_owned().into_bytes(),
    }
}

/// Applies [`decode_text`] and [`normalize_line_endings`] to `bytes`.
pub fn normalize_text(bytes: &[u8]) -> Vec<u8> {
    normalize_line_endings(decode_text(bytes.to_vec()))
}

/// Replaces each CRLF in `text` with LF, and appends LF if the last line is unterminated.
pub fn normalize_line_endings(mut text: Vec<u8>) -> Vec<u8> {
    if let Some(first_cr_index) = memchr::memchr(b'\r', &text) {
        let mut write_index = first_cr_index;
        for read_index in first_cr_index..text.len() {
            if !text[read_index..].starts_with(b"\r\n") {
                text[write_index] = text[read_index];
                write_index += 1;
            }
        }
        text.truncate(write_index);
    }
    if text.last().is_some_and(|&last_byte| last_byte != b'\n') {
        text.push(b'\n');
    }
    text
}
