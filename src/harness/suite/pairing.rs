//! Pairs input files with answer files, using only their paths.
//!
//! An answer's path is its input's path with the input keywords replaced by answer keywords. Files
//! that differ only in their extension are paired first. Then each file with exactly one candidate
//! is paired, repeatedly. Any remaining candidates are reported as ambiguous.
//!
//! ```text
//! log-in.in    log-in.out     paired
//! log-out.in   log-out.out    paired
//! log-in.in    log-out.out    also a candidate, but both files are already paired
//! ```

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::alternatives::AlternativeFinder;
use super::keywords::{FileRole, Keyword, PathPart, TokenizedPath};

/// The paired, unpaired and ambiguous case files of a suite.
#[derive(Default)]
pub struct Pairing<'a> {
    /// Each input file with its answer files. The list is empty for an unpaired input.
    pub inputs: Vec<(&'a Path, Vec<&'a Path>)>,
    /// The answer files without an input file.
    pub unpaired_answers: Vec<&'a Path>,
    pub ambiguities: Vec<Ambiguity<'a>>,
}

/// A group of files that can be paired in more than one way.
pub struct Ambiguity<'a> {
    /// The files that remain unpaired as a result.
    pub files: Vec<&'a Path>,
    /// The candidate `(input, answer)` pairs of one of `files`.
    pub candidate_pairs: Vec<(&'a Path, &'a Path)>,
}

/// A candidate pairing of two files with the same pattern, as an input and its answer.
struct CandidateLink {
    input_index: usize,
    answer_index: usize,
    /// The keywords that differ between the two paths.
    input_keywords: Vec<Keyword>,
    answer_keywords: Vec<Keyword>,
    has_same_stem: bool,
}

/// Maps each extension to the keyword lists by which files with that extension were paired.
type KeywordsByExtension = HashMap<String, HashSet<Vec<Keyword>>>;

/// Pairs `paths` by their keywords. If `are_answers_optional` is set, a keyword such as `input` is
/// sufficient to classify a file as an input.
pub fn pair_files<'a>(paths: &[&'a Path], are_answers_optional: bool) -> Pairing<'a> {
    let mut files: Vec<TokenizedPath> = paths.iter().map(|path| TokenizedPath::new(path)).collect();
    files.retain(|file| !file.slots.is_empty());
    files.sort_by(|first, second| first.pattern.cmp(&second.pattern));

    let mut pairing = Pairing::default();
    let mut paired_keywords = KeywordsByExtension::new();
    let mut unpaired_files = Vec::new();
    for files in files.chunk_by(|first, second| first.pattern == second.pattern) {
        let candidates = CandidateLink::list_candidates(files);
        let links = match resolve_links(&candidates) {
            Ok(links) => links,
            Err(ambiguous_links) => {
                let get_paths = |link: &CandidateLink| {
                    (files[link.input_index].path, files[link.answer_index].path)
                };
                pairing.ambiguities.push(Ambiguity {
                    files: files.iter().map(|file| file.path).collect(),
                    candidate_pairs: ambiguous_links.into_iter().map(get_paths).collect(),
                });
                continue;
            }
        };
        for (index, file) in files.iter().enumerate() {
            let mut answers = Vec::new();
            for link in links.iter().filter(|link| link.input_index == index) {
                let answer = &files[link.answer_index];
                answers.push(answer.path);
                for (file, keywords) in
                    [(file, &link.input_keywords), (answer, &link.answer_keywords)]
                {
                    paired_keywords
                        .entry(file.extension.clone())
                        .or_default()
                        .insert(keywords.clone());
                }
            }
            if !answers.is_empty() {
                pairing.inputs.push((file.path, answers));
            } else if !links.iter().any(|link| link.answer_index == index) {
                unpaired_files.push(file);
            }
        }
    }

    pairing.reject_pairs_with_alternatives(paths);

    let case_directories: HashSet<_> =
        pairing.inputs.iter().map(|(input, _)| input.parent()).collect();
    for file in unpaired_files {
        // In an `input` directory with cases, `file` may be a note. If the directory has no cases,
        // all of its answer files are missing.
        let directory = file.path.parent();
        let are_all_answers_missing = directory
            .is_some_and(|directory| directory.ends_with("input"))
            && !case_directories.contains(&directory);
        let is_standalone_input = are_answers_optional
            && file.iter_keywords().all(|keyword| keyword.role == FileRole::Input)
            && file.iter_keywords().any(|keyword| keyword.is_leading);
        let role = infer_unpaired_role(file, &paired_keywords);
        if are_all_answers_missing || is_standalone_input || role == Some(FileRole::Input) {
            pairing.inputs.push((file.path, Vec::new()));
        } else if role == Some(FileRole::Answer) {
            pairing.unpaired_answers.push(file.path);
        }
    }
    pairing
}

impl<'a> Pairing<'a> {
    /// Returns the answers of `file`, or `None` if `file` is not an input.
    pub fn find_answers(&self, file: &Path) -> Option<&[&'a Path]> {
        self.inputs.iter().find(|(input, _)| *input == file).map(|(_, answers)| &answers[..])
    }

    /// Returns the input of which `file` is an answer.
    pub fn find_input(&self, file: &Path) -> Option<&'a Path> {
        self.inputs.iter().find(|(_, answers)| answers.contains(&file)).map(|&(input, _)| input)
    }

    /// Replaces each pair that may consist of two inputs with an ambiguity. Also removes the pairs
    /// whose input is one of the alternative answers among `paths`.
    fn reject_pairs_with_alternatives(&mut self, paths: &[&'a Path]) {
        let finder = AlternativeFinder::new(paths);
        let mut ambiguous_files = HashSet::new();
        for &(input, ref answers) in &self.inputs {
            let alternatives = finder.find_alternative_answers(input, answers[0]);
            if alternatives.is_empty() {
                continue;
            }
            let candidates = [&answers[..1], &alternatives].concat();
            let files = [&[input], &candidates[..]].concat();
            ambiguous_files.extend(files.iter().copied());
            let candidate_pairs = candidates.into_iter().map(|answer| (input, answer)).collect();
            self.ambiguities.push(Ambiguity { files, candidate_pairs });
        }
        self.inputs.retain(|(input, _)| !ambiguous_files.contains(input));
    }
}

/// Returns the selected `candidates`, or as the error the candidates of an ambiguous file.
fn resolve_links(candidates: &[CandidateLink]) -> Result<Vec<&CandidateLink>, Vec<&CandidateLink>> {
    let same_stem_links = candidates.iter().filter(|link| link.has_same_stem).collect();
    let mut selected_links = Vec::new();
    for round_links in [same_stem_links, Vec::from_iter(candidates)] {
        let mut eligible_links = round_links.clone();
        eligible_links.retain(|link| {
            is_unpaired(link.input_index, &selected_links)
                && is_unpaired(link.answer_index, &selected_links)
        });
        let mut remaining_links = eligible_links.clone();
        while let Some(&link) =
            remaining_links.iter().find(|link| link.is_unambiguous(&remaining_links))
        {
            selected_links.push(link);
            remaining_links.retain(|other_link| {
                !other_link.contains_file(link.input_index)
                    && !other_link.contains_file(link.answer_index)
            });
        }
        // Each unpaired answer becomes an additional answer of every paired input that it matches.
        let mut additional_links = round_links;
        additional_links.retain(|link| {
            is_unpaired(link.answer_index, &selected_links)
                && selected_links.iter().any(|selected| selected.input_index == link.input_index)
        });
        selected_links.extend(additional_links);

        if let Some(link) =
            eligible_links.iter().find(|link| is_unpaired(link.input_index, &selected_links))
        {
            return Err(find_links_with_file(link.answer_index, &eligible_links));
        }
    }
    Ok(selected_links)
}

fn find_links_with_file<'a>(
    file_index: usize,
    links: &[&'a CandidateLink],
) -> Vec<&'a CandidateLink> {
    links.iter().copied().filter(|link| link.contains_file(file_index)).collect()
}

fn is_unpaired(file_index: usize, selected_links: &[&CandidateLink]) -> bool {
    find_links_with_file(file_index, selected_links).is_empty()
}

impl CandidateLink {
    fn list_candidates(files: &[TokenizedPath]) -> Vec<Self> {
        let mut links = Vec::new();
        for input_index in 0..files.len() {
            links.extend(
                (0..files.len())
                    .filter_map(|answer_index| Self::new(files, input_index, answer_index)),
            );
        }
        links
    }

    fn contains_file(&self, file_index: usize) -> bool {
        self.input_index == file_index || self.answer_index == file_index
    }

    /// Returns whether the input or the answer of `self` occurs in no other element of `links`.
    fn is_unambiguous(&self, links: &[&Self]) -> bool {
        find_links_with_file(self.input_index, links).len() == 1
            || find_links_with_file(self.answer_index, links).len() == 1
    }

    fn new(files: &[TokenizedPath], input_index: usize, answer_index: usize) -> Option<Self> {
        let mut input_keywords = Vec::new();
        let mut answer_keywords = Vec::new();
        for (input_slot, answer_slot) in
            files[input_index].slots.iter().zip(&files[answer_index].slots)
        {
            let (input_slot, answer_slot) = strip_common_affixes(input_slot, answer_slot);
            let is_valid_substitution = input_slot.is_empty() == answer_slot.is_empty()
                && input_slot.iter().all(|keyword| keyword.role == FileRole::Input)
                && answer_slot.iter().all(|keyword| keyword.role == FileRole::Answer);
            if !is_valid_substitution {
                return None;
            }
            input_keywords.extend(input_slot);
            answer_keywords.extend(answer_slot);
        }
        let is_substituted =
            |part| input_keywords.iter().any(|keyword: &Keyword| keyword.part == part);
        let has_extension_keyword =
            files[input_index].iter_keywords().any(|keyword| keyword.part == PathPart::Extension);
        let overrides_extension = has_extension_keyword && !is_substituted(PathPart::Extension);
        // Only a directory keyword overrides an extension keyword: `log-out.in` is not the answer
        // for `log-in.in`.
        if input_keywords.is_empty()
            || (overrides_extension && !is_substituted(PathPart::Directory))
        {
            return None;
        }
        let strip_extension = |file_index: usize| files[file_index].path.with_extension("");
        let has_same_stem = strip_extension(input_index) == strip_extension(answer_index);
        Some(Self { input_index, answer_index, input_keywords, answer_keywords, has_same_stem })
    }
}

/// Returns `input_slot` and `answer_slot` without their common prefix and suffix of keywords.
fn strip_common_affixes<'a>(
    input_slot: &'a [Keyword],
    answer_slot: &'a [Keyword],
) -> (&'a [Keyword], &'a [Keyword]) {
    let has_equal_text = |(first, second): &(&Keyword, &Keyword)| first.text == second.text;
    let prefix_length = input_slot.iter().zip(answer_slot).take_while(has_equal_text).count();
    let (input_slot, answer_slot) = (&input_slot[prefix_length..], &answer_slot[prefix_length..]);
    let suffix_length =
        input_slot.iter().rev().zip(answer_slot.iter().rev()).take_while(has_equal_text).count();
    (
        &input_slot[..input_slot.len() - suffix_length],
        &answer_slot[..answer_slot.len() - suffix_length],
    )
}

/// Infers the role of the unpaired `file`, if its keywords match those of paired files.
fn infer_unpaired_role(
    file: &TokenizedPath,
    paired_keywords: &KeywordsByExtension,
) -> Option<FileRole> {
    if file.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in")) {
        return Some(FileRole::Input);
    }
    // `a.out`, a compiler's default output, is an answer only if a directory keyword confirms it.
    let is_compiler_output_name = file.path.ends_with("a.out");
    let mut role = None;
    for keywords in paired_keywords.get(&file.extension)? {
        let is_extension_only = keywords.iter().all(|keyword| keyword.part == PathPart::Extension);
        let has_all_keywords = keywords
            .iter()
            .all(|keyword| file.iter_keywords().any(|file_keyword| file_keyword == keyword));
        if has_all_keywords && !(is_compiler_output_name && is_extension_only) {
            if keywords[0].role == FileRole::Input {
                return Some(FileRole::Input);
            }
            role = Some(FileRole::Answer);
        }
    }
    role
}
