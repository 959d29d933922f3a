//! Tests the dungeon solver.

use std::io::{self, Write};

use gridgold::dungeon::{Dungeon, Number, NumberError, Solution};
use gridgold::grid::{Pos, Size};
use gridgold::harness::puzzles::dungeon::reference::{Parameters, REFERENCE};
use gridgold::harness::reference::Position;
use gridgold::text::written;
use rand::RngExt;

use crate::examples::builders::choose_random;
use crate::parsers;
use crate::sweep::sample_sweep;

fn solve_dungeon(input: &str) -> Solution {
    input.parse::<Dungeon>().unwrap().solve()
}

fn to_reference_position(cell: Pos) -> Position {
    (cell.y as i32, cell.x as i32)
}

#[test]
fn input_variants_produce_canonical_output() {
    parsers::assert_accepts_input_variants("dungeon");
}

#[test]
fn parser_rejects_title_line() {
    parsers::assert_rejects_title_lines("dungeon");
}

/// Generates a small input in which `p` and `q` may be equal and may divide `seed`.
fn generate_random_input(rng: &mut gridgold::Rng) -> String {
    // Includes primes for which lcm(P - 1, Q - 1) is a power of two, and 40961 = 5 * 2^13 + 1.
    let primes = [2, 3, 5, 7, 17, 23, 257, 1009, 1153, 1619, 2999, 40961, 65519, 65521];
    let p = choose_random(&primes, rng);
    let q = choose_random(&primes, rng);
    let seed_factor = choose_random(&[1, 1, p, q, p * q], rng);
    let seed = seed_factor * rng.random_range(1..=u64::MAX / seed_factor);
    let max_side_length = rng.random_range(1..=24);
    let width = rng.random_range(1..=max_side_length);
    let height = rng.random_range(1..=max_side_length);
    format!("{width} {height} {p} {q} {seed}")
}

#[test]
fn solver_matches_reference() {
    let rng = &mut gridgold::rng(1);
    for _ in sample_sweep(0..3000, 150) {
        let input = generate_random_input(rng);
        let solution = solve_dungeon(&input);
        crate::assert_text_eq(&input, &REFERENCE.solve_input(&input), &solution.to_string());

        let reference = REFERENCE.build_dungeon(&input);
        let farthest_cells = reference.entrance_tree.find_farthest_positions(|_| true);
        assert_eq!(solution.is_tied(), farthest_cells.len() > 1, "{input}");

        let treasure = (REFERENCE.find_treasure)(&reference);
        let treasure_path: Vec<Position> =
            solution.adventurers_way().into_iter().map(to_reference_position).collect();
        assert_eq!(treasure_path, reference.entrance_tree.find_path(treasure), "{input}");

        let interception_path: Vec<Position> =
            solution.monsters_way().into_iter().rev().map(to_reference_position).collect();
        let interception = to_reference_position(solution.interception());
        assert_eq!(interception_path, reference.barracks_tree.find_path(interception), "{input}");
    }
}

#[test]
fn cell_coins_and_distances_match_reference() {
    let rng = &mut gridgold::rng(2);
    for _ in 0..20 {
        let input = generate_random_input(rng);
        let solution = solve_dungeon(&input);
        let parameters = Parameters::from_input(&input);
        let reference = REFERENCE.build_dungeon(&input);
        for cell in solution.size().positions() {
            let position = to_reference_position(cell);
            let coin = u64::from(solution.coin(cell));
            assert_eq!(coin, (REFERENCE.compute_coin)(parameters, position), "{input}");
            assert_eq!(
                solution.steps_to(cell),
                reference.entrance_tree.get_distance(position),
                "{input}"
            );
            let barracks_distance = solution.way_from(cell).count() - 1;
            assert_eq!(
                barracks_distance,
                reference.barracks_tree.get_distance(position),
                "{input}"
            );
        }
    }
}

#[test]
#[should_panic(expected = "is out of bounds for a grid of 3 x 2")]
fn steps_to_panics_on_out_of_bounds_cell() {
    solve_dungeon("3 2 1723 1579 100000").steps_to(Pos::new(3, 0));
}

#[test]
fn constructor_error_identifies_invalid_parameter() {
    let create_dungeon =
        |width, height, p, q, seed| Dungeon::new(Size::new(width, height), p, q, seed);
    let make_error = |number, value| Err(NumberError { number, value });
    assert_eq!(create_dungeon(0, 2, 7, 11, 2), make_error(Number::Width, 0));
    assert_eq!(create_dungeon(3, 20_001, 7, 11, 2), make_error(Number::Height, 20_001));
    assert_eq!(create_dungeon(3, 2, 1, 11, 2), make_error(Number::P, 1));
    assert_eq!(create_dungeon(3, 2, 7, 65_537, 2), make_error(Number::Q, 65_537));
    assert_eq!(create_dungeon(3, 2, 7, 11, 0), make_error(Number::Seed, 0));
    assert_eq!(create_dungeon(3, 2, 7, 11, 2).unwrap().to_string(), "3 2\n7 11 2\n");
}

#[test]
fn multi_batch_drawing_matches_reference() {
    let input = "300 120 1619 1699 7";
    crate::assert_solver_output("dungeon", input, &REFERENCE.solve_input(input));
}

/// A writer that records the byte count of each `write` call.
#[derive(Default)]
struct RecordingWriter(Vec<usize>);

impl Write for RecordingWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.push(bytes.len());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn large_drawing_is_written_in_batches() {
    let dungeon: Dungeon = "700 900 1619 1699 7".parse().unwrap();
    let mut writer = RecordingWriter::default();
    dungeon.solve().draw(&mut writer).unwrap();

    let RecordingWriter(write_lengths) = writer;
    let size = dungeon.drawing_size();
    assert_eq!(write_lengths.iter().sum::<usize>(), (size.width + 1) * size.height);
    assert!(
        write_lengths.len() < 100,
        "found {} writes, expected fewer than 100",
        write_lengths.len()
    );
    assert!(
        write_lengths.iter().all(|&length| length < 100_000),
        "each write must be shorter than 100,000 bytes"
    );
}

#[test]
fn write_coords_prints_zero_based_cell_coordinates() {
    let solution = solve_dungeon("3 2 1723 1667 100000");
    assert_eq!(written(|writer| solution.write_coords(writer)), b"T 1 0\nX 2 1\n");
}
