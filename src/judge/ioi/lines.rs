//! Converts a program's output to the lines in which grids and statistics are located.

use anstream::adapter::strip_bytes;

const CP437_WALL_BYTE: u8 = 219;
/// DOS editors end a file with Ctrl-Z.
const END_OF_FILE: char = '\x1a';

/// Decodes `bytes` as UTF-8, in which each CP437 wall byte becomes `█`.
///
/// Walls are recognized first, as their second byte may form a UTF-8 character with a following box
/// character. The first byte never does, as it precedes the second byte or a colour sequence.
pub fn decode_output(bytes: &[u8]) -> String {
    let mut pieces = bytes.split(|&byte| byte == CP437_WALL_BYTE);
    let mut converted_bytes = pieces.next().unwrap_or_default().to_vec();
    let mut is_after_wall_byte = false;
    for piece in pieces {
        let starts_utf8_character = matches!(piece, [0x80..=0xbf, ..]);
        if is_after_wall_byte || !starts_utf8_character {
            converted_bytes.extend("█".as_bytes());
        } else {
            converted_bytes.push(CP437_WALL_BYTE);
        }
        converted_bytes.extend(piece);
        is_after_wall_byte = !starts_utf8_character && strip_bytes(piece).next().is_none();
    }
    String::from_utf8_lossy_owned(converted_bytes)
}

/// Returns the non-blank lines of `text`, without trailing whitespace.
pub fn split_lines(text: &str) -> Vec<String> {
    let lines = text.split(['\r', '\n']).map(str::trim_ascii_end);
    lines.filter(|line| !line.is_empty()).map(String::from).collect()
}

/// Returns the non-blank lines of a file. Control sequences in `contents` are literal text.
pub fn read_file_lines(contents: &[u8]) -> Vec<String> {
    split_lines(decode_output(contents).trim_end().trim_end_matches(END_OF_FILE))
}

/// Concatenates `lines`, appending a line break to each.
pub fn join_lines(lines: &[String]) -> Vec<u8> {
    let mut text = Vec::new();
    for line in lines {
        text.extend(line.as_bytes());
        text.push(b'\n');
    }
    text
}
