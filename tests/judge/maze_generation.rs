//! Tests the checker of the `maze-new` suite.

use gridgold::grid::Size;
use gridgold::judge::ioi::credits::CreditItem::{
    MazeFile, MazeRules, MazeSize, TechnicalConstraints,
};
use gridgold::judge::ioi::grade::{Deduction, GradedFailure};
use gridgold::judge::puzzles::TaskSolution;
use gridgold::judge::puzzles::maze::list_cases;

use super::{CheckResult, check_bytes, decode_text};
use crate::examples::builders::{format_maze_file, mutate_bytes};

const SIZE_5X3: Size = Size::new(5, 3);

fn judge_stdout(size: Size, output: &str) -> CheckResult {
    check_bytes(&TaskSolution::MazeGeneration(size), b"", output.as_bytes(), None)
}

fn judge_file(size: Size, file: &str) -> CheckResult {
    check_bytes(&TaskSolution::MazeGeneration(size), b"", b"", Some(file.as_bytes()))
}

/// Returns a maze of `size` with a horizontal path in row 1 and a vertical branch in each odd
/// column.
fn build_comb_maze(size: Size) -> String {
    let compute_max_odd_index = |dimension: usize| (dimension - 1) / 2 * 2 - 1;
    let (max_x, max_y) = (compute_max_odd_index(size.width), compute_max_odd_index(size.height));
    let mut rows = vec![vec!['#'; size.width]; size.height];
    for position in size.positions() {
        let is_interior = (1..=max_x).contains(&position.x) && (1..=max_y).contains(&position.y);
        if is_interior && (position.y == 1 || position.x % 2 == 1) {
            rows[position.y][position.x] = '.';
        }
    }
    rows[0][1] = '.';
    rows[max_y][max_x] = 'T';
    format_maze_file(&rows.iter().map(String::from_iter).collect::<Vec<_>>().join(" "))
}

#[test]
fn comb_maze_passes_at_every_size() {
    for size in
        gridgold::harness::puzzles::find_puzzle("maze").unwrap().generator.unwrap().list_sizes()
    {
        let verdict = judge_stdout(size, &build_comb_maze(size));
        assert!(verdict.is_ok(), "{size}: {verdict:?}");
    }
    let case_names: Vec<_> = list_cases().into_iter().map(|case| case.name).collect();
    for boundary_size in ["3x3", "3x20", "20x3", "20x20"] {
        assert!(case_names.iter().any(|name| name == boundary_size), "{boundary_size}");
    }
}

#[test]
fn completely_overwritten_maze_is_graded() {
    let valid_maze = format_maze_file("#.### #..T# #####");
    let invalid_maze = format_maze_file("#.### #.T.# #####");
    for menu in ["\x1b[HMenu\x1b[J", "Press ENTER\r\x1b[3A\x1b[JMenu"] {
        let judge_frames =
            |frames: [&str; 2]| judge_stdout(SIZE_5X3, &(frames.join("\x1b[H") + menu));
        assert!(judge_frames([&invalid_maze, &valid_maze]).is_ok(), "{menu:?}");
        let deduction = judge_frames([&valid_maze, &invalid_maze]).unwrap_err().deduction;
        assert_eq!(deduction, Deduction::Items(vec![MazeRules]), "{menu:?}");
    }
    let partly_overwritten_maze = valid_maze + "\x1b[2A\x1b[KMenu";
    assert!(judge_stdout(SIZE_5X3, &partly_overwritten_maze).is_err());
}

#[test]
fn rule_violation_message_matches_maze_check() {
    for rows in ["#.### #.T.# #####", "#.### #...T #####", "#.### #...# #####"] {
        let GradedFailure { failure, deduction } =
            judge_stdout(SIZE_5X3, &format_maze_file(rows)).unwrap_err();
        assert_eq!(deduction, Deduction::Items(vec![MazeRules]));
        let report = gridgold::maze::check(format_maze_file(rows).as_bytes()).unwrap();
        assert_eq!(failure.reason, report.faults[0].to_string());
    }
}

#[test]
fn each_error_fails_expected_credit_items() {
    let valid_maze = format_maze_file("#.### #..T# #####");
    let highlighted_maze = valid_maze.replacen("  ", ". ", 1);
    let oversized_maze = "[[".repeat(40_000) + &"\n[[".repeat(10_000);
    let mut reasons = String::new();
    for (verdict, expected_items) in [
        (judge_stdout(Size::new(3, 5), &valid_maze), &[MazeSize][..]),
        (judge_stdout(SIZE_5X3, &format_maze_file("#.### #...# ###T# #####")), &[MazeSize]),
        (judge_stdout(Size::new(3, 5), &("[[ A TITLE [[\n".repeat(4) + &valid_maze)), &[MazeSize]),
        (
            judge_stdout(SIZE_5X3, &format_maze_file("#.### #.### #.### #.### #..T# #####")),
            &[MazeSize],
        ),
        (
            judge_stdout(SIZE_5X3, &(valid_maze.clone() + &format_maze_file("#.## #.T# ####"))),
            &[MazeSize],
        ),
        (
            judge_stdout(SIZE_5X3, &(valid_maze.clone() + &format_maze_file("#.### #.T.# #####"))),
            &[MazeRules],
        ),
        (
            judge_stdout(SIZE_5X3, &valid_maze.replace("\n[[    T", "\n [[    T")),
            &[MazeRules, TechnicalConstraints],
        ),
        (judge_stdout(SIZE_5X3, &valid_maze.replace("5 3", "15 3")), &[MazeSize]),
        (judge_file(SIZE_5X3, &valid_maze.repeat(2)), &[MazeFile]),
        (judge_file(SIZE_5X3, &valid_maze.replace("\n[", "\n [")), &[MazeFile]),
        (judge_stdout(SIZE_5X3, &valid_maze[4..]), &[MazeSize]),
        (judge_stdout(SIZE_5X3, &valid_maze.replace('T', "$")), &[MazeRules, TechnicalConstraints]),
        (judge_stdout(SIZE_5X3, &highlighted_maze), &[MazeRules]),
        (
            judge_stdout(SIZE_5X3, &oversized_maze),
            &[MazeSize, MazeRules, TechnicalConstraints, MazeSize],
        ),
        (judge_stdout(Size::new(7, 3), &format_maze_file("#.##### #T##### #######")), &[MazeRules]),
        (judge_file(SIZE_5X3, &valid_maze.replace("5 3", "3 5")), &[MazeFile]),
        (judge_file(SIZE_5X3, &format!("A maze\n{valid_maze}")), &[MazeFile]),
        (judge_file(SIZE_5X3, &format!("{valid_maze}LENGTH = 4\n")), &[MazeFile]),
        (judge_file(SIZE_5X3, &highlighted_maze), &[MazeFile]),
        (
            judge_file(SIZE_5X3, &valid_maze.replace("  ", "\u{a0} ")),
            &[MazeRules, TechnicalConstraints],
        ),
    ] {
        let GradedFailure { failure, deduction } = verdict.unwrap_err();
        assert_eq!(deduction, Deduction::Items(expected_items.into()), "{failure:?}");
        reasons += &format!("{}\n", failure.reason);
    }
    for verdict in
        [judge_file(SIZE_5X3, ""), judge_file(SIZE_5X3, "5 3\n"), judge_stdout(SIZE_5X3, "")]
    {
        let GradedFailure { failure, deduction } = verdict.unwrap_err();
        assert_eq!(deduction, Deduction::NoScreen, "{failure:?}");
        reasons += &format!("{}\n", failure.reason);
    }
    insta::assert_snapshot!(reasons);
    // A 7 x 3 maze has at most 6 open squares, so 3 is the minimum that passes.
    assert!(judge_stdout(Size::new(7, 3), &format_maze_file("#.##### #.T#### #######")).is_ok());
}

#[test]
fn checker_accepts_prompts_and_wall_encodings() {
    let valid_maze = format_maze_file("#.### #..T# #####");
    assert!(judge_stdout(SIZE_5X3, &format!("N and M? {valid_maze}Done.\n")).is_ok());
    assert!(
        judge_stdout(SIZE_5X3, &valid_maze.replace("5 3", "N = 5, M = 3, DELAY TIME = 0")).is_ok()
    );
    assert!(judge_stdout(SIZE_5X3, &valid_maze.replace("5 3", "N = 5, M = 30")).is_err());
    let bordered_maze = String::from_iter(valid_maze.lines().map(|line| format!("  | {line} |\n")));
    assert!(
        judge_stdout(SIZE_5X3, &bordered_maze.replacen('\n', "\nTreasure at 4 2\n", 1)).is_ok()
    );
    let animation_frames =
        valid_maze.replacen('\n', &format!("\n{}", &format_maze_file("#.### #.### #####")[4..]), 1);
    assert!(
        judge_stdout(SIZE_5X3, &format!("{}{animation_frames}", build_comb_maze(Size::new(9, 9))))
            .is_ok()
    );
    let banner = "██████████\n██      ██\n██ MAZE ██\n██████████\n";
    assert!(judge_stdout(SIZE_5X3, &format!("{banner}{valid_maze}\n{banner}")).is_ok());
    assert!(judge_stdout(SIZE_5X3, &format!("{valid_maze}██████████ BYE ██████████\n")).is_ok());
    assert!(judge_file(SIZE_5X3, &valid_maze.replace('[', "Û")).is_ok());
}

#[test]
fn accepted_mutated_maze_has_no_rule_violations() {
    let rng = &mut gridgold::rng(4);
    let valid_maze = build_comb_maze(Size::new(7, 5));
    for _ in 0..300 {
        let mutated_maze = decode_text(&mutate_bytes(valid_maze.as_bytes(), rng));
        let is_accepted_on_stdout = judge_stdout(Size::new(7, 5), &mutated_maze).is_ok();
        if judge_file(Size::new(7, 5), &mutated_maze).is_ok() {
            let normalized_maze = mutated_maze.replace('\r', "\n");
            let report = gridgold::maze::check(normalized_maze.as_bytes()).expect(&mutated_maze);
            assert!(is_accepted_on_stdout && report.faults.is_empty(), "{mutated_maze}");
        }
    }
}

#[test]
fn last_grid_with_entry_is_graded_even_without_treasure() {
    let valid_maze = format_maze_file("#.### #..T# #####");
    let append_grid =
        |rows| judge_stdout(SIZE_5X3, &(valid_maze.clone() + &format_maze_file(rows)));
    let reason = append_grid("#.### #...# #####").unwrap_err().failure.reason;
    assert!(reason.contains("treasure"), "{reason}");
    append_grid("##### #...# #####").unwrap();
    append_grid("#.## #..# ####").unwrap();
}

#[test]
fn file_with_two_mazes_reports_first_extra_line() {
    let file = format_maze_file("#.### #..T# #####") + &format_maze_file("###.# #T..# #####");
    let reason = judge_file(SIZE_5X3, &file).unwrap_err().failure.reason;
    assert!(reason.ends_with("the extra line '5 3' follows row 3 of the maze"), "{reason}");
}
