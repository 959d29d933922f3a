//! Detects a pair that may consist of two inputs, because each of its files has another possible
//! answer that pairing by whole keywords does not consider.
//!
//! ```text
//! pair                                 alternative answers
//! log-in.txt       log-out.txt         log-in.ans         log-out.ans
//! inputopt-in.txt  inputopt-out.txt    outputopt-in.txt   outputopt-out.txt
//! ```

use std::path::Path;

use super::keywords::{ANSWER_KEYWORDS, INPUT_KEYWORDS, TokenizedPath};
use super::substitution::NameIndex;

/// The files of a suite, indexed by their paths without the extension.
pub struct AlternativeFinder<'a>(NameIndex<'a>);

impl<'a> AlternativeFinder<'a> {
    pub fn new(paths: &[&'a Path]) -> Self {
        let mut index = NameIndex::default();
        for path in paths {
            index.insert_path(&path.with_extension(""), path);
        }
        Self(index)
    }

    /// Returns the files that may be the answer of `input` if `answer` is an input too. The result
    /// is empty if `answer` has no possible answer of its own.
    pub fn find_alternative_answers(&self, input: &Path, answer: &Path) -> Vec<&'a Path> {
        if input.extension() != answer.extension() {
            return Vec::new();
        }
        // `login/input.txt` and `logout/input.txt` are two inputs, not an input and its answer.
        let requires_other_extension = is_paired_by_entire_name(input, answer);
        let list_answers = |file: &Path| {
            let mut answers = self.list_unconsidered_answers(file);
            answers
                .retain(|path| !requires_other_extension || path.extension() != file.extension());
            answers
        };
        let second_answers = list_answers(answer);
        if second_answers.is_empty() {
            return Vec::new();
        }
        let mut alternatives = list_answers(input);
        alternatives.retain(|path| {
            !second_answers.contains(path) && path.with_extension("") != answer.with_extension("")
        });
        alternatives
    }

    /// Returns the possible answers of `file` whose pattern differs from that of `file`.
    fn list_unconsidered_answers(&self, file: &Path) -> Vec<&'a Path> {
        let name = file.with_extension("");
        let mut answers = self.0.find_substituted_paths(&name);
        answers.extend(self.0.get_paths(&name).iter().filter(|path| has_answer_extension(path)));
        answers.retain(|path| TokenizedPath::new(path).pattern != TokenizedPath::new(file).pattern);
        answers
    }
}

/// Returns whether `answer` replaces an input keyword that is an entire directory name or file stem
/// of `input`.
fn is_paired_by_entire_name(input: &Path, answer: &Path) -> bool {
    let [input, answer] = [input, answer].map(|path| path.with_extension(""));
    input.iter().zip(&answer).any(|(input_name, answer_name)| {
        !input_name.eq_ignore_ascii_case(answer_name)
            && INPUT_KEYWORDS.iter().any(|keyword| input_name.eq_ignore_ascii_case(keyword))
    })
}

/// Returns whether the extension of `path` contains an answer keyword, as `ans` and `stdout` do.
fn has_answer_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    ANSWER_KEYWORDS.iter().any(|keyword| extension.contains(keyword))
}
