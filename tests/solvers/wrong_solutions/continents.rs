//! Wrong solutions of the continents puzzle.

use gridgold::harness::puzzles::continents::reference::{
    Algorithm, GROUND_TYPES, Map, Neighbourhood, REFERENCE, WATER_TYPES, evaluate_bay_rules,
    evaluate_peninsula_rules, try_get_label,
};
use gridgold::harness::reference::{Position, list_neighbours};

const MAP_WIDTH: i32 = 48;
const MAP_HEIGHT: i32 = 16;

// Indices into the result of `list_neighbours`.
const NORTH_INDEX: usize = 0;
const EAST_INDEX: usize = 1;
const SOUTH_INDEX: usize = 2;
const WEST_INDEX: usize = 3;

super::define_wrong_solutions! {
    // Map boundaries.
    "treats out-of-bounds squares as ground for a mountain" => is_mountain: |square| {
        square.count_neighbours(GROUND_TYPES) + count_off_map_neighbours(square) == 4
    },
    "doesn't count out-of-bounds squares as water" => is_peninsula: |square| {
        let water_count = square.count_neighbours(WATER_TYPES) - count_off_map_neighbours(square);
        is_peninsula_with_water_count(square, water_count)
    },
    "doesn't count out-of-bounds squares as O for a bay" => is_bay: |square| {
        is_bay(square) || (square.count_neighbours("B") >= 2 && count_on_map_oceans(square) <= 1)
    },
    "labels no bay on an edge" =>
        is_bay: |square| is_bay(square) && count_off_map_neighbours(square) == 0,
    "labels no peninsula on an edge" =>
        is_peninsula: |square| is_peninsula(square) && count_off_map_neighbours(square) == 0,
    "labels no bay in a corner" =>
        is_bay: |square| is_bay(square) && count_off_map_neighbours(square) < 2,
    "wraps from the north edge to the south edge" =>
        get_label: |map, (y, x)| get_label(map, (if y < 0 { MAP_HEIGHT - 1 } else { y }, x)),
    "wraps from the west edge to the east edge" =>
        get_label: |map, (y, x)| get_label(map, (y, if x < 0 { MAP_WIDTH - 1 } else { x })),
    "wraps from the end of a row to the next row" =>
        get_label: |map, (y, x)| get_label(map, (y + x / MAP_WIDTH, x % MAP_WIDTH)),

    // Ocean flood fill.
    "flood-fills only from the first square" =>
        is_ocean: |square| square.position == (0, 0) || count_on_map_oceans(square) > 0,
    "flood-fills only from the four corners" =>
        is_ocean: |square| count_off_map_neighbours(square) == 2 || count_on_map_oceans(square) > 0,
    "ignores the north edge" => is_ocean: |square| is_ocean_ignoring_edge(square, NORTH_INDEX),
    "ignores the east edge" => is_ocean: |square| is_ocean_ignoring_edge(square, EAST_INDEX),
    "ignores the south edge" => is_ocean: |square| is_ocean_ignoring_edge(square, SOUTH_INDEX),
    "ignores the west edge" => is_ocean: |square| is_ocean_ignoring_edge(square, WEST_INDEX),
    "flood-fills diagonally" => is_ocean: |square| list_3x3_labels(square).contains(&'O'),

    // Termination before the fixed point.
    "limits the ocean to 2 passes" => get_pass_limit: |label| limit_passes(label, 'O', 2),
    "limits the ocean to 64 passes" => get_pass_limit: |label| limit_passes(label, 'O', 64),
    "limits the ocean to 200 passes" => get_pass_limit: |label| limit_passes(label, 'O', 200),
    "limits bays to 2 passes" => get_pass_limit: |label| limit_passes(label, 'B', 2),
    "limits bays to 16 passes" => get_pass_limit: |label| limit_passes(label, 'B', 16),
    "limits bays to 64 passes" => get_pass_limit: |label| limit_passes(label, 'B', 64),
    "limits peninsulas to 3 passes" => get_pass_limit: |label| limit_passes(label, 'P', 3),
    "limits peninsulas to 200 passes" => get_pass_limit: |label| limit_passes(label, 'P', 200),

    // Bays.
    "omits the first bay rule" => is_bay: |square| has_match_except(evaluate_bay_rules(square), 1),
    "omits the second bay rule" => is_bay: |square| has_match_except(evaluate_bay_rules(square), 2),
    "interprets 'at least 2 B' as exactly 2" =>
        is_bay: |square| is_bay(square) && square.count_neighbours("B") <= 2,
    "labels no bay with 4 B neighbours" =>
        is_bay: |square| is_bay(square) && square.count_neighbours("B") < 4,
    "interprets 'at most one O' as exactly one" => is_bay: |square| {
        has_match_except(evaluate_bay_rules(square), 1)
            || (square.count_neighbours("B") >= 2 && square.count_neighbours("O") == 1)
    },
    "omits the condition 'at most one O'" =>
        is_bay: |square| is_bay(square) || square.count_neighbours("B") >= 2,
    "interprets 'at least 2 GT' as exactly 2" =>
        is_bay: |square| is_bay(square) && square.count_neighbours(GROUND_TYPES) <= 2,

    // Peninsulas and mountains.
    "omits the second peninsula rule" =>
        is_peninsula: |square| has_match_except(evaluate_peninsula_rules(square), 2),
    "omits the third peninsula rule" =>
        is_peninsula: |square| has_match_except(evaluate_peninsula_rules(square), 3),
    "interprets '3 WT' as at least 3" =>
        is_peninsula: |square| is_peninsula(square) || square.count_neighbours(WATER_TYPES) == 4,
    "interprets 'at least 1 P' as exactly 1" => is_peninsula: |square| {
        is_peninsula(square)
            && !(square.count_neighbours(WATER_TYPES) == 2 && square.count_neighbours("P") == 2)
    },
    "interprets 'at least 2 P' as exactly 2" =>
        is_peninsula: |square| is_peninsula(square) && square.count_neighbours("P") < 3,
    "doesn't count a lake as water" =>
        is_peninsula: |square| is_peninsula_with_water_count(square, square.count_neighbours("OB")),
    "doesn't count a bay as water" =>
        is_peninsula: |square| is_peninsula_with_water_count(square, square.count_neighbours("OW")),
    "labels no peninsula if no edge square is water" =>
        is_peninsula: |square| is_peninsula(square) && has_any_label(square.map, "OB"),
    "requires ground on the diagonals for a mountain" => is_mountain: |square| {
        list_3x3_labels(square).iter().all(|&label| GROUND_TYPES.contains(label))
    },
    "treats a lake as ground for a mountain" =>
        is_mountain: |square| square.count_neighbours("OB") == 0,

    // Statistics.
    "omits a count of 0" => format_count: |label, count| {
        if count == 0 { String::new() } else { format_count(label, count) }
    },
    "stores the counts of P, C, M, B and L in 8 bits" => format_count: |label, count| {
        format_count(label, if "OWG".contains(label) { count } else { count % 256 })
    },
}

fn get_label(map: &Map, position: Position) -> char {
    (REFERENCE.get_label)(map, position)
}

fn format_count(label: char, count: usize) -> String {
    (REFERENCE.format_count)(label, count)
}

fn is_bay(square: &Neighbourhood) -> bool {
    (REFERENCE.is_bay)(square)
}

fn is_peninsula(square: &Neighbourhood) -> bool {
    (REFERENCE.is_peninsula)(square)
}

/// Evaluates the three peninsula rules as if `square` had `water_count` water neighbours.
fn is_peninsula_with_water_count(square: &Neighbourhood, water_count: usize) -> bool {
    let peninsula_count = square.count_neighbours("P");
    water_count == 3
        || (water_count == 2 && peninsula_count >= 1)
        || (water_count == 1 && peninsula_count >= 2)
}

/// Returns whether any of `rule_results` is true, ignoring the one-based `omitted_rule_number`.
fn has_match_except(mut rule_results: [bool; 3], omitted_rule_number: usize) -> bool {
    rule_results[omitted_rule_number - 1] = false;
    rule_results.contains(&true)
}

/// Counts the out-of-bounds neighbours of `square`, which all have the label O.
fn count_off_map_neighbours(square: &Neighbourhood) -> usize {
    let neighbours = list_neighbours(square.position).into_iter();
    neighbours.filter(|&neighbour| try_get_label(square.map, neighbour).is_none()).count()
}

/// Counts the in-bounds neighbours of `square` that have the label O.
fn count_on_map_oceans(square: &Neighbourhood) -> usize {
    square.count_neighbours("O") - count_off_map_neighbours(square)
}

fn has_any_label(map: &Map, labels: &str) -> bool {
    map.iter().flatten().any(|&label| labels.contains(label))
}

/// Evaluates the ocean rule, ignoring the neighbour at `direction_index` if it is out of bounds.
fn is_ocean_ignoring_edge(square: &Neighbourhood, direction_index: usize) -> bool {
    let neighbour = list_neighbours(square.position)[direction_index];
    let is_on_ignored_edge = try_get_label(square.map, neighbour).is_none();
    square.count_neighbours("O") > usize::from(is_on_ignored_edge)
}

/// Returns the labels of the 3 x 3 block centred on `square`.
fn list_3x3_labels(square: &Neighbourhood) -> Vec<char> {
    let (centre_y, centre_x) = square.position;
    let mut labels = Vec::new();
    for y in centre_y - 1..=centre_y + 1 {
        for x in centre_x - 1..=centre_x + 1 {
            labels.push(get_label(square.map, (y, x)));
        }
    }
    labels
}

/// Returns `max_pass_count` if `label` is `limited_label`, and `usize::MAX` otherwise.
fn limit_passes(label: char, limited_label: char, max_pass_count: usize) -> usize {
    if label == limited_label { max_pass_count } else { usize::MAX }
}
