//! Tests the continents solver.

use gridgold::continents::{Label, Map};
use gridgold::grid::{Pos, Size};
use gridgold::harness::puzzles::continents::reference::REFERENCE;
use rand::RngExt;

use crate::parsers;
use crate::sweep::sample_sweep;

#[test]
fn input_variants_produce_canonical_output() {
    parsers::assert_accepts_input_variants("continents");
}

#[test]
fn parser_rejects_title_line() {
    parsers::assert_rejects_title_lines("continents");
}

/// Generates a map of `size` whose squares are independent, with a random ground probability.
fn generate_random_map(size: Size, rng: &mut gridgold::Rng) -> String {
    let ground_percent = rng.random_range(10..90);
    let mut input = String::new();
    for _ in 0..size.height {
        for _ in 0..size.width {
            input.push(if rng.random_ratio(ground_percent, 100) { 'G' } else { 'W' });
        }
        input.push('\n');
    }
    input
}

#[test]
fn solver_matches_reference() {
    // Sizes up to 25 x 25 cover every remainder of the 8 x 8 tiles. The two large sizes require
    // multiple writes.
    let mut sizes = Vec::new();
    for max_position in Size::new(25, 25).positions() {
        sizes.push(Size::new(max_position.x + 1, max_position.y + 1));
    }
    let mut sizes = sample_sweep(sizes, 30);
    sizes.extend([Size::new(700, 100), Size::new(3, 17_000)]);

    let rng = &mut gridgold::rng(1);
    for size in sizes {
        let input = generate_random_map(size, rng);
        crate::assert_solver_output("continents", &input, &REFERENCE.solve_input(&input));
    }
}

#[test]
fn labels_and_counts_match_reference() {
    let size = Size::new(21, 19);
    let input = generate_random_map(size, &mut gridgold::rng(2));
    let expected_output = REFERENCE.solve_input(&input);
    let second_screen: Vec<&str> = expected_output.lines().skip(size.height + 1).collect();
    let expected_rows = &second_screen[..size.height];

    let map: Map = input.parse().unwrap();
    let explored_map = map.explore();
    assert_eq!(format!("{map}{explored_map}"), expected_output);
    assert_eq!(explored_map.to_string(), second_screen.join("\n") + "\n");
    for position in size.positions() {
        assert_eq!(
            explored_map.label(position).map(Label::letter),
            Some(expected_rows[position.y].as_bytes()[position.x])
        );
    }
    for label in Label::ALL {
        let expected_count = expected_rows.concat().matches(char::from(label.letter())).count();
        assert_eq!(explored_map.count(label), expected_count, "{label:?}");
    }
    for out_of_bounds_position in
        [Pos::new(size.width, 0), Pos::new(0, size.height), Pos::new(0, 0).west()]
    {
        assert_eq!(explored_map.label(out_of_bounds_position), None);
    }
}

#[test]
fn bay_label_propagates_through_long_channel() {
    // The channel is a serpentine that starts in the last row, opposite to the scan order.
    const SIDE_LENGTH: usize = 1000;
    let segment_count = SIDE_LENGTH / 2;
    let mut input = "G".repeat(SIDE_LENGTH) + "\n";
    for segment_index in 0..segment_count {
        let opening_x = if segment_index % 2 == 0 { 1 } else { SIDE_LENGTH - 2 };
        input += &format!("G{}G\n", "W".repeat(SIDE_LENGTH - 2));
        input +=
            &format!("{}W{}\n", "G".repeat(opening_x), "G".repeat(SIDE_LENGTH - 1 - opening_x));
    }
    let explored_map = input.parse::<Map>().unwrap().explore();
    assert_eq!(explored_map.count(Label::Bay), input.matches('W').count());
}
