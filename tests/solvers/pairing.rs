//! Tests suite discovery with case names that contain pairing keywords, such as `in` and `out`.

use std::fs;
use std::path::Path;

use gridgold::Rng;
use gridgold::harness::suite::{self, DiscoveryOptions, Layout, Suite};
use rand::RngExt;

use crate::examples::builders::choose_random;
use crate::sweep::sample_sweep;

/// Path patterns of an input and its expected output. `#` is the placeholder for the case name.
const PATH_PATTERNS: [(&str, &str); 13] = [
    ("#.in", "#.out"),
    ("#.input", "#.ans"),
    ("#.in", "#.out.expected"),
    ("#/input.txt", "#/output.txt"),
    ("#/in", "#/expected"),
    ("input/#.txt", "output/#.txt"),
    ("in/#.in", "out/#.out"),
    ("in/#.in", "out/#.in"),
    ("input/input_#.txt", "output/output_#.txt"),
    ("input_#.txt", "expected_output_#.txt"),
    ("#-in.txt", "#-out.txt"),
    ("#.in.txt", "#.ok.txt"),
    ("in-#.dat", "ans-#.dat"),
];
/// Path patterns that only a layout can pair: a keyword is part of a longer word, or the extensions
/// differ without an input keyword.
const EMBEDDED_KEYWORD_PATTERNS: [(&str, &str); 8] = [
    ("input/input#.txt", "output/output#.txt"),
    ("input#.txt", "expected_output#.txt"),
    ("in#.txt", "out#.txt"),
    ("#in.txt", "#out.txt"),
    ("testinput/testinput-#.txt", "testoutput/testoutput-#.txt"),
    ("#.stdin", "#.stdout"),
    ("#.txt", "#.stdout"),
    ("input/#.txt", "output/#.ans"),
];
const NAME_TOKENS: [&str; 14] = [
    "in",
    "in",
    "in",
    "input",
    "out",
    "out",
    "out",
    "output",
    "ok",
    "log",
    "login",
    "logout",
    "inputopt",
    "outputopt",
];
const DRAW_COUNT: usize = 600;

/// Returns up to 4 distinct case names that start with `prefix`.
fn generate_case_names(prefix: &str, rng: &mut Rng) -> Vec<String> {
    let mut case_names = Vec::new();
    for _ in 0..rng.random_range(2..=4) {
        let tokens: Vec<_> =
            (0..rng.random_range(1..=2)).map(|_| choose_random(&NAME_TOKENS, rng)).collect();
        case_names.push(format!("{prefix}{}", tokens.join("-")));
    }
    case_names.sort();
    case_names.dedup();
    case_names
}

/// Writes a file pair for each of `case_names` at the paths in `patterns`, then runs discovery with
/// `layouts`. Returns the suite with only the correctly paired cases. Both files of a case contain
/// its name, which identifies a correct pair. An incorrect pair panics if `layouts` is empty.
fn create_and_discover_suite(
    patterns: (&str, &str),
    case_names: &[String],
    layouts: &[Layout],
) -> Suite {
    let root = tempfile::tempdir().unwrap();
    for case_name in case_names {
        for pattern in [patterns.0, patterns.1] {
            let path = root.path().join(pattern.replace('#', case_name));
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, case_name).unwrap();
        }
    }
    let mut suite = suite::discover_suite(
        root.path(),
        DiscoveryOptions { layouts, ..DiscoveryOptions::default() },
    )
    .unwrap_or_else(|error| {
        let message = error.to_string();
        assert!(message.starts_with("found no case") && message.contains("--layout"), "{message}");
        Suite::default()
    });
    suite.cases.retain(|pair| {
        let case_name = String::from_utf8(pair.input.read().unwrap()).unwrap();
        let is_correct_pair = pair.path == patterns.0.replace('#', &case_name)
            && pair.expected.as_ref().unwrap().read().unwrap() == case_name.as_bytes();
        assert!(
            is_correct_pair || !layouts.is_empty(),
            "{patterns:?} with {case_names:?}: incorrect pair {pair:?}"
        );
        is_correct_pair
    });
    if layouts.is_empty() {
        for case_name in case_names {
            let input_path = patterns.0.replace('#', case_name);
            let is_paired = suite.cases.iter().any(|case| case.path == input_path);
            assert_single_case_is_correct(&root.path().join(input_path), case_name, is_paired);
        }
    }
    suite
}

/// Asserts that discovery on the file `input_path` finds no expected output but `case_name`, and
/// that it finds that one if `is_paired` is set.
fn assert_single_case_is_correct(input_path: &Path, case_name: &str, is_paired: bool) {
    let result = suite::discover_suite(input_path, DiscoveryOptions::default());
    match result.as_ref().map(|suite| &suite.cases[..]) {
        Ok([case]) => {
            let expected = case.expected.as_ref().unwrap().read().unwrap();
            assert!(expected == case_name.as_bytes(), "incorrect pair {case:?}");
        }
        _ => assert!(!is_paired, "{input_path:?}: expected one case, found {result:?}"),
    }
}

#[test]
fn discovery_pairs_correctly_or_reports_ambiguity() {
    let rng = &mut gridgold::rng(1);
    for _ in sample_sweep(0..DRAW_COUNT, 30) {
        let patterns = choose_random(&PATH_PATTERNS, rng);
        let case_names = generate_case_names(choose_random(&["", "log-"], rng), rng);
        let suite = create_and_discover_suite(patterns, &case_names, &[]);
        if suite.errors.is_empty() {
            assert_eq!(suite.cases.len(), case_names.len(), "{patterns:?} with {case_names:?}");
        } else {
            assert!(
                patterns != PATH_PATTERNS[0],
                "the extensions .in and .out must disambiguate {case_names:?}"
            );
            let is_ambiguous = suite.errors.iter().all(|error| error.layouts.len() > 1);
            assert!(
                is_ambiguous,
                "{patterns:?} with {case_names:?}: expected only ambiguity errors, found {:?}",
                suite.errors
            );
        }
    }
}

#[test]
fn keyword_inside_longer_word_never_causes_incorrect_pair() {
    let rng = &mut gridgold::rng(1);
    let mut ambiguity_count = 0;
    for _ in sample_sweep(0..DRAW_COUNT, 30) {
        let patterns = choose_random(&EMBEDDED_KEYWORD_PATTERNS, rng);
        let case_names = generate_case_names(choose_random(&["", "opt-"], rng), rng);
        let suite = create_and_discover_suite(patterns, &case_names, &[]);
        assert!(suite.cases.is_empty(), "{patterns:?} with {case_names:?}");
        ambiguity_count += suite.errors.iter().filter(|error| error.layouts.len() > 1).count();
    }
    assert!(ambiguity_count > 0);
}

#[test]
fn ambiguity_error_suggests_correct_layout() {
    let case_names = ["log-in".into(), "log-out".into()];
    let mut ambiguity_count = 0;
    for patterns in PATH_PATTERNS.into_iter().chain(EMBEDDED_KEYWORD_PATTERNS) {
        for error in create_and_discover_suite(patterns, &case_names, &[]).errors {
            let is_correct_layout = |layout: &Layout| {
                create_and_discover_suite(patterns, &case_names, std::slice::from_ref(layout))
                    .cases
                    .len()
                    == case_names.len()
            };
            assert!(
                error.layouts.iter().any(is_correct_layout),
                "{patterns:?}: no correct layout in {error:?}"
            );
            ambiguity_count += 1;
        }
    }
    assert!(ambiguity_count > 0);
}
