//! Diagnoses an incorrect label in the explored map.

use std::collections::HashSet;

use crate::continents::{Explored, Label};
use crate::grid::{Grid, Pos};
use crate::text::escape;

const OUTSIDE_LABEL: char = 'O';

/// Returns the expected and the actual label of each square at which `actual` differs from
/// `expected`, without duplicates. The maps must have the same size.
pub fn list_failed_labels(expected: &Explored, actual: &Grid<char>) -> Vec<Label> {
    let mut failed_letters = HashSet::new();
    for position in actual.size().positions() {
        if let Some(expected_letter) = get_letter(expected, position)
            && expected_letter != actual[position]
        {
            failed_letters.extend([expected_letter, actual[position]]);
        }
    }
    let is_failed = |label: &Label| failed_letters.contains(&char::from(label.letter()));
    Label::ALL.into_iter().filter(is_failed).collect()
}

fn get_letter(map: &Explored, position: Pos) -> Option<char> {
    map.label(position).map(|label| label.letter().into())
}

/// Describes the mismatch at `position` between the equally sized maps `expected` and `actual`,
/// including the neighbouring labels and the applicable rule.
pub fn describe_label_error(position: Pos, expected: &Explored, actual: &Grid<char>) -> String {
    let get_expected_label = |position| get_letter(expected, position).unwrap_or(OUTSIDE_LABEL);
    let neighbour_labels = position.neighbours().map(get_expected_label);
    format!(
        "{position} of the explored map: found '{}', expected '{}'; neighbours: {}; {}",
        escape_label(actual[position]),
        get_expected_label(position),
        describe_neighbours(position, expected, actual),
        describe_rule(get_expected_label(position), actual[position], neighbour_labels),
    )
}

fn describe_neighbours(position: Pos, expected: &Explored, actual: &Grid<char>) -> String {
    let mut descriptions = Vec::new();
    for (direction, neighbour) in
        ["north", "east", "south", "west"].into_iter().zip(position.neighbours())
    {
        descriptions.push(match get_letter(expected, neighbour).zip(actual.get(neighbour)) {
            Some((expected_label, actual_label)) if expected_label != actual_label => {
                format!("{direction} {expected_label} (found {})", escape_label(actual_label))
            }
            Some((expected_label, _)) => format!("{direction} {expected_label}"),
            None => format!("{direction} {OUTSIDE_LABEL} (outside)"),
        });
    }
    descriptions.join(", ")
}

fn escape_label(label: char) -> String {
    escape(label.to_string().as_bytes())
}

/// Returns the rule that assigns `expected_label` rather than `actual_label` to a square with
/// `neighbour_labels`.
fn describe_rule(
    expected_label: char,
    actual_label: char,
    neighbour_labels: [char; 4],
) -> &'static str {
    let water_count =
        neighbour_labels.iter().filter(|&&neighbour| "OBL".contains(neighbour)).count();
    let bay_count = neighbour_labels.iter().filter(|&&neighbour| neighbour == 'B').count();
    let ground_count = neighbour_labels.len() - water_count;
    match expected_label {
        'M' => "ground adjacent to 4 grounds is a mountain",
        'P' if water_count == 3 => "ground adjacent to 3 waters is a peninsula",
        'P' if water_count == 2 => "ground adjacent to 2 waters and at least 1 P is a peninsula",
        'P' => "ground adjacent to 1 water and at least 2 P is a peninsula",
        'C' if actual_label == 'M' => {
            "a mountain requires 4 adjacent grounds, so this square is coastline"
        }
        'C' => {
            "a peninsula requires exactly 3 adjacent waters, or 2 waters and 1 P, or 1 water and \
             2 P, counting only previously labelled P, so this square is coastline"
        }
        'L' => "water that isn't connected to the outside is a lake",
        'B' if actual_label == 'L' => {
            "this square is connected to the outside by water, so it isn't a lake"
        }
        'B' if ground_count == 3 && bay_count == 1 => {
            "ocean adjacent to 1 B and at least 2 grounds is a bay"
        }
        'B' if ground_count >= 2 && bay_count <= 1 => {
            "ocean adjacent to at least 2 grounds and at least one O is a bay"
        }
        'B' => "ocean adjacent to at least 2 B and at most one O is a bay",
        _ if actual_label == 'B' => {
            "a bay requires 2 adjacent grounds, or 2 B and at most one O, \
             counting only previously labelled B, so this square is ocean"
        }
        _ => "water that is connected to the outside is ocean",
    }
}
