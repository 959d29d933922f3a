//! The keywords in a path that identify a file as an input or an answer.
//!
//! ```text
//! input/input00.txt               one keyword in the directory, and one in the stem
//! output/expected_output00.txt    also two slots: adjacent keywords share a slot
//! ?/?00.txt                       the pattern of both paths
//! ```

use std::path::Path;

pub const INPUT_KEYWORDS: [&str; 3] = ["in", "input", "inputs"];
pub const ANSWER_KEYWORDS: [&str; 13] = [
    "out", "output", "outputs", "ans", "answer", "answers", "ok", "sol", "exp", "expect",
    "expected", "ref", "golden",
];

/// The placeholder for a keyword slot in a pattern. A path cannot contain this byte.
const SLOT_PLACEHOLDER: u8 = 0;
/// The separators allowed between two keywords of one slot.
pub const SEPARATORS: [u8; 4] = *b"_-. ";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FileRole {
    Input,
    Answer,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum PathPart {
    Directory,
    Stem,
    Extension,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Keyword {
    /// The keyword in lowercase.
    pub text: &'static str,
    pub role: FileRole,
    pub part: PathPart,
    /// Whether the keyword starts its `part`: true for `input1`, false for `notes-on-input`.
    pub is_leading: bool,
}

/// A path split into a pattern and keyword slots, for pairing.
pub struct TokenizedPath<'a> {
    pub path: &'a Path,
    /// The path with a placeholder per slot. Only files with equal patterns can be paired.
    pub pattern: Vec<u8>,
    pub slots: Vec<Vec<Keyword>>,
    /// The extension in lowercase and without digits, so that it is equal for `a.in1` and `a.in2`.
    pub extension: String,
}

impl<'a> TokenizedPath<'a> {
    pub fn new(path: &'a Path) -> Self {
        let stem = path.file_stem().unwrap_or_default().as_encoded_bytes();
        let extension = path.extension().unwrap_or_default();
        let mut tokenized_path = Self {
            path,
            pattern: Vec::new(),
            slots: Vec::new(),
            extension: extension.to_string_lossy().to_lowercase().replace(char::is_numeric, ""),
        };
        for directory in path.parent().into_iter().flatten() {
            tokenized_path.scan_part(directory.as_encoded_bytes(), PathPart::Directory);
            tokenized_path.pattern.push(b'/');
        }
        tokenized_path.scan_part(stem, PathPart::Stem);

        let is_numeric_stem = stem.iter().all(u8::is_ascii_digit);
        let create_polygon_keyword =
            |text, role| Keyword { text, role, part: PathPart::Extension, is_leading: true };
        match extension.as_encoded_bytes() {
            // Polygon pairs `01` with `01.a`, so both get a synthetic extension keyword.
            b"" if is_numeric_stem => {
                tokenized_path.push_keyword(create_polygon_keyword("", FileRole::Input))
            }
            b"a" if is_numeric_stem => {
                tokenized_path.push_keyword(create_polygon_keyword("a", FileRole::Answer))
            }
            b"" => {}
            extension => {
                tokenized_path.pattern.push(b'.');
                tokenized_path.scan_part(extension, PathPart::Extension);
            }
        }
        tokenized_path
    }

    pub fn iter_keywords(&self) -> impl Iterator<Item = &Keyword> {
        self.slots.iter().flatten()
    }

    fn scan_part(&mut self, text: &[u8], part: PathPart) {
        for (index, token) in split_tokens(text).enumerate() {
            match look_up_keyword(token) {
                Some((text, role)) => {
                    self.push_keyword(Keyword { text, role, part, is_leading: index == 0 })
                }
                None => self.pattern.extend_from_slice(token),
            }
        }
    }

    fn push_keyword(&mut self, keyword: Keyword) {
        let previous_index = self.pattern.iter().rposition(|byte| !SEPARATORS.contains(byte));
        match (previous_index, self.slots.last_mut()) {
            (Some(previous_index), Some(slot))
                if self.pattern[previous_index] == SLOT_PLACEHOLDER =>
            {
                self.pattern.truncate(previous_index + 1);
                slot.push(keyword);
            }
            _ => {
                self.pattern.push(SLOT_PLACEHOLDER);
                self.slots.push(vec![keyword]);
            }
        }
    }
}

/// Returns the longest sequence of tokens in `input` that also occurs in `answer`, which identifies
/// the case. For `input_1` and `output_1`, the result is `1`.
pub fn find_shared_name<'a>(input: &'a str, answer: &str) -> &'a str {
    let mut token_boundaries = vec![0];
    for token in split_tokens(input.as_bytes()) {
        token_boundaries.push(token_boundaries[token_boundaries.len() - 1] + token.len());
    }
    let mut longest_match = "";
    for (index, &start) in token_boundaries.iter().enumerate() {
        for &end in &token_boundaries[index..] {
            let candidate = input[start..end].trim_matches(SEPARATORS.map(char::from));
            if candidate.len() > longest_match.len()
                && find_whole_words(answer, candidate).is_some()
            {
                longest_match = candidate;
            }
        }
    }
    longest_match
}

/// Returns the index of the first occurrence of `words` in `text` that splits no run of letters.
pub fn find_whole_words(text: &str, words: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let is_inside_word = |index: usize| {
        (1..bytes.len()).contains(&index) && is_letter(bytes[index - 1]) && is_letter(bytes[index])
    };
    let mut starts = text.match_indices(words).map(|(start, _)| start);
    starts.find(|&start| !is_inside_word(start) && !is_inside_word(start + words.len()))
}

/// Splits `text` into alternating runs of letters and of non-letters.
fn split_tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.chunk_by(|&previous, &next| is_letter(previous) == is_letter(next))
}

fn is_letter(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || !byte.is_ascii()
}

fn look_up_keyword(token: &[u8]) -> Option<(&'static str, FileRole)> {
    let matches_token = |keyword: &&str| keyword.as_bytes().eq_ignore_ascii_case(token);
    if let Some(keyword) = INPUT_KEYWORDS.into_iter().find(matches_token) {
        return Some((keyword, FileRole::Input));
    }
    Some((ANSWER_KEYWORDS.into_iter().find(matches_token)?, FileRole::Answer))
}
