//! Escaping of untrusted bytes for terminal output.

/// The number of characters after which [`quote`] truncates its input.
const MAX_QUOTED_CHARACTERS: usize = 40;

/// Escapes the non-printable characters and invalid UTF-8 in `bytes`, for terminal output.
pub fn escape(bytes: &[u8]) -> String {
    escape_bytes_except(bytes, &[' '])
}

/// Escapes `bytes` like [`escape`], but preserves line feeds and tabs.
pub fn escape_lines(bytes: &[u8]) -> String {
    escape_bytes_except(bytes, &[' ', '\n', '\t'])
}

fn escape_bytes_except(bytes: &[u8], preserved_characters: &[char]) -> String {
    let mut escaped = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            if is_non_printable(character) && !preserved_characters.contains(&character) {
                escaped.extend(character.escape_debug());
            } else {
                escaped.push(character);
            }
        }
        escaped.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    escaped
}

fn is_non_printable(character: char) -> bool {
    let is_zero_width = matches!(character, '\u{200b}' | '\u{2060}'..='\u{2065}' | '\u{feff}');
    let is_bidi_control = matches!(
        character,
        '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    );
    character.is_control() || character.is_whitespace() || is_zero_width || is_bidi_control
}

/// Returns `bytes` truncated to 40 characters, escaped and enclosed in single quotes.
///
/// ```
/// let long_text = format!("x{}", "é".repeat(50));
/// assert!(gridgold::text::quote(long_text.as_bytes()).ends_with("é...'"));
/// ```
pub fn quote(bytes: &[u8]) -> String {
    let prefix_length: usize =
        split_characters(bytes).take(MAX_QUOTED_CHARACTERS).map(<[u8]>::len).sum();
    let ellipsis = if prefix_length < bytes.len() { "..." } else { "" };
    format!("'{}{ellipsis}'", escape(&bytes[..prefix_length]))
}

/// Splits `bytes` into one slice per character. Each invalid UTF-8 byte counts as a character.
pub(crate) fn split_characters(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.utf8_chunks().flat_map(|chunk| {
        let valid_characters = chunk.valid().split_inclusive(|_| true).map(str::as_bytes);
        let invalid_bytes = chunk.invalid().chunks(1);
        valid_characters.chain(invalid_bytes)
    })
}
