//! Size-limited file input and atomic file output.

mod encoding;
mod input;
mod output;

use std::path::{MAIN_SEPARATOR, Path};

pub use encoding::{decode_text, normalize_line_endings, normalize_text};
pub use input::{InputFile, MAX_INPUT_BYTES, MAX_INPUT_MIB};
pub use output::{OutputFiles, write_file};

use crate::text::escape;

/// Converts `path` to a string with `/` as the separator on every platform. Bytes that aren't valid
/// UTF-8 are escaped, so that distinct paths remain distinct.
pub fn to_slash_path(path: &Path) -> String {
    let mut text = String::new();
    for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        text += &chunk.valid().replace(MAIN_SEPARATOR, "/");
        text += &escape(chunk.invalid());
    }
    text
}

/// Applies [`to_slash_path`] to `path`, and escapes control characters.
pub fn escape_path(path: &Path) -> String {
    escape(to_slash_path(path).as_bytes())
}

/// Formats the context of an I/O error that occurred while reading `path`.
pub fn format_read_error(path: &Path) -> String {
    format!("cannot read {}", escape_path(path))
}

/// Returns the SHA-256 digest of `bytes` in lowercase hexadecimal, as `sha256sum` prints it.
pub fn compute_checksum(bytes: &[u8]) -> String {
    hmac_sha256::Hash::hash(bytes).map(|byte| format!("{byte:02x}")).concat()
}
