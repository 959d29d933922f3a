//! Tests the maze solver, validator and generator.

use std::collections::HashSet;

use gridgold::grid::{Grid, Pos, Size};
use gridgold::harness::puzzles::maze::reference::{Maze as ReferenceMaze, REFERENCE};
use gridgold::maze::{self, Dimensions, Maze, Rule, Square, Walls};
use gridgold::text::written;
use rand::RngExt;

use crate::examples::builders::{choose_random, format_maze_file};
use crate::parsers;
use crate::sweep::sample_sweep;

fn serialize_maze(maze: &Maze) -> String {
    crate::decode_text(&written(|writer| maze.write_file(writer, Walls::Ascii)))
}

fn generate_maze_file(size: Size, seed: u64) -> String {
    serialize_maze(&Maze::generate(Dimensions::new(size).unwrap(), seed))
}

#[test]
fn input_variants_produce_canonical_output() {
    parsers::assert_accepts_input_variants("maze");
}

#[test]
fn parser_rejects_title_line() {
    parsers::assert_rejects_title_lines("maze");
}

/// Overwrites a random square of `file_text`, which must be in canonical format. The result may
/// be valid or violate any rule.
fn mutate_random_square(file_text: &mut String, size: Size, rng: &mut gridgold::Rng) {
    let header_length = file_text.find('\n').unwrap() + 1;
    let line_length = 2 * size.width + 1;
    let x = rng.random_range(0..size.width);
    let y = rng.random_range(0..size.height);
    let byte_offset = header_length + y * line_length + 2 * x;
    file_text
        .replace_range(byte_offset..byte_offset + 2, choose_random(&["[[", "  ", "  ", "T "], rng));
}

#[test]
fn solver_and_validator_match_reference() {
    let generate_input = crate::get_generator("maze").generate;
    let rng = &mut gridgold::rng(1);
    for _ in sample_sweep(0..2000, 300) {
        let size = Size::new(rng.random_range(3..=10), rng.random_range(3..=10));
        let mut input = crate::decode_text(&generate_input(size, rng));
        mutate_random_square(&mut input, size, rng);
        let report = maze::check(input.as_bytes()).unwrap();
        let reference = ReferenceMaze::from_input(&input);
        assert_eq!(report.faults.is_empty(), reference.is_valid(), "{input}{report}");
        assert_eq!(report.open, reference.open_squares.len());

        // In a maze with a cycle, the solver and the reference may select different routes of equal
        // length. Skip a treasure in row 0, which the reference would treat as the entry.
        if let Ok(maze) = input.parse::<Maze>()
            && maze.treasure().y > 0
        {
            let length_line = format!("LENGTH = {}\n", maze.route().len());
            assert!(REFERENCE.solve_input(&input).ends_with(&length_line), "{input}");
        }
    }
}

#[test]
fn square_returns_content_at_position() {
    let maze: Maze = format_maze_file("#.## #.T# ####").parse().unwrap();
    assert_eq!(maze.square(Pos::new(0, 1)), Some(Square::Wall));
    assert_eq!(maze.square(maze.entry()), Some(Square::Space));
    assert_eq!(maze.square(Pos::new(2, 1)), Some(Square::Treasure));
    assert_eq!(maze.square(Pos::new(4, 0)), None);
}

/// Parses `rows`, in the notation of [`format_maze_file`], into a grid where `true` is open.
fn parse_layout(rows: &str) -> Grid<bool> {
    let rows: Vec<&str> = rows.split(' ').collect();
    let open_squares = rows.concat().chars().map(|square| square == '.').collect();
    Grid::new(Size::new(rows[0].len(), rows.len()), open_squares)
}

#[test]
fn from_layout_retains_one_entry_and_its_connected_component() {
    let open_squares = parse_layout("##..### #...#.# #######");
    let maze = Maze::from_layout(&open_squares, |endpoints| endpoints[1]).unwrap();
    assert_eq!(serialize_maze(&maze), format_maze_file("##.#### #..T### #######"));
}

#[test]
fn from_layout_requires_path_and_treasure_at_endpoint() {
    for rows in ["### #.# ###", "#.# ### ###", "#.#", ""] {
        assert_eq!(
            Maze::from_layout(&parse_layout(rows), |endpoints| endpoints[0]),
            None,
            "{rows}"
        );
    }
    for non_endpoint in [Pos::new(0, 0), Pos::new(1, 1), Pos::new(9, 9)] {
        assert_eq!(
            Maze::from_layout(&parse_layout("#.## #..# ####"), |_| non_endpoint),
            None,
            "{non_endpoint}"
        );
    }
}

/// Returns the rules that the maze `rows` violates, each with its one-based row and column.
fn list_violations(rows: &str) -> Vec<(Rule, Option<(usize, usize)>)> {
    let report = maze::check(format_maze_file(rows).as_bytes()).unwrap();
    let to_row_and_column = |position: Pos| (position.y + 1, position.x + 1);
    report
        .faults
        .iter()
        .map(|violation| (violation.rule, violation.at.map(to_row_and_column)))
        .collect()
}

#[test]
fn check_reports_each_violation_with_position() {
    assert_eq!(list_violations("#.## #.T# #### ####"), []);
    assert_eq!(list_violations("#.# #T#"), [(Rule::Size, None), (Rule::OpenBorder, Some((2, 2)))]);
    // Leading spaces are not indentation if the rows need them to reach the declared width.
    assert_eq!(
        list_violations("..T# .### .###"),
        [
            (Rule::SecondEntry, Some((1, 2))),
            (Rule::OpenBorder, Some((1, 1))),
            (Rule::OpenBorder, Some((1, 3))),
            (Rule::OpenBorder, Some((2, 1))),
            (Rule::OpenBorder, Some((3, 1))),
        ],
    );
    assert_eq!(list_violations("### #T# ###"), [(Rule::NoEntry, None)]);
    assert_eq!(list_violations("#.#.# #...# ###T# #####"), [(Rule::SecondEntry, Some((1, 4)))]);
    assert_eq!(list_violations("#.# #.# ###"), [(Rule::NoTreasure, None)]);
    assert_eq!(list_violations("##.## #T.T# #####"), [(Rule::SecondTreasure, Some((2, 4)))]);
    assert_eq!(list_violations("#.### #T#.# #####"), [(Rule::WalledOff, Some((2, 4)))]);
    assert_eq!(list_violations("#.### #..## #..T# #####"), [(Rule::Join, Some((3, 3)))]);
    let not_longest_rule = Rule::NotLongest { length: 3, longest: 4, endpoint: Pos::new(3, 1) };
    assert_eq!(
        list_violations("#.### #.T.# #####"),
        [(Rule::NoEndpoint, Some((2, 3))), (not_longest_rule, Some((2, 3)))]
    );

    let open_interior_rows = format!("#.#######{} #......T# #########", " #.......#".repeat(5));
    assert_eq!(maze::check(format_maze_file(&open_interior_rows).as_bytes()).unwrap().unlisted, 10);
}

fn assert_max_open_squares(size: Size, seed: u64) {
    let max_open_count = Dimensions::new(size).unwrap().most_open_squares();
    let file_text = generate_maze_file(size, seed);
    let maze = ReferenceMaze::from_input(&file_text);
    assert_eq!(Size::new(maze.width as usize, maze.height as usize), size);
    assert!(maze.is_valid(), "seed {seed}:\n{file_text}");
    assert_eq!(maze.open_squares.len(), max_open_count, "seed {seed}:\n{file_text}");
}

fn list_maze_sizes() -> Vec<Size> {
    crate::get_generator("maze").list_sizes()
}

/// The generator's running time is bounded only if seed 0 succeeds for every size.
#[test]
fn seed_0_maximizes_open_squares_for_all_sizes() {
    assert_eq!(list_maze_sizes().len(), 324);
    for size in sample_sweep(list_maze_sizes(), 15) {
        assert_max_open_squares(size, 0);
    }
}

#[test]
fn seeds_1_to_20_maximize_open_squares_for_all_sizes() {
    let sizes = list_maze_sizes();
    let sizes_and_seeds = (1..=20).flat_map(|seed| sizes.iter().map(move |&size| (size, seed)));
    for (size, seed) in sample_sweep(sizes_and_seeds, 15) {
        assert_max_open_squares(size, seed);
    }
}

#[test]
fn distinct_seeds_generate_distinct_layouts() {
    let mut entries = HashSet::new();
    let mut layouts = HashSet::new();
    for seed in 0..30 {
        let mut open_squares =
            ReferenceMaze::from_input(&generate_maze_file(Size::new(20, 20), seed)).open_squares;
        entries.insert(open_squares.pop_first());
        layouts.insert(open_squares);
    }
    assert_eq!(layouts.len(), 30);
    assert!(entries.len() >= 10, "found {} distinct entries, expected at least 10", entries.len());
}

#[test]
fn seeded_mazes_match_snapshot() {
    let mazes = [(20, 20, 1), (20, 9, 2), (7, 20, 3)]
        .map(|(width, height, seed)| generate_maze_file(Size::new(width, height), seed));
    insta::assert_snapshot!(mazes.concat());
}

#[test]
fn each_frame_is_connected_and_adds_one_open_square() {
    let maze = Maze::generate(Dimensions::default(), 1);
    let frames: Vec<_> = maze.frames(Walls::Ascii).collect();
    for (open_count, frame) in (1..).zip(&frames) {
        let frame = ReferenceMaze::from_input(&crate::decode_text(frame));
        assert_eq!(frame.open_squares.len(), open_count);
        assert_eq!(REFERENCE.search_maze(&frame).reachable_positions.len(), open_count);
    }
    assert_eq!(frames.last(), Some(&written(|writer| maze.write_file(writer, Walls::Ascii))));
}
