//! Diagnoses an incorrect drawing: a wrong size, coin, fixed wall, T position or X position.

use crate::dungeon::{Dungeon, Solution};
use crate::grid::{Grid, Pos};
use crate::judge::compare::Comparison;
use crate::judge::verdict::{FailureKind, Verdict};
use crate::text::quote;

const VALID_CHARACTERS_MESSAGE: &str = "a drawing may contain only '#', '.', 'T' and 'X'";

/// Compares `actual` with `expected`, the drawing of `solution`, and diagnoses a wrong answer.
pub fn check_output(
    dungeon: &Dungeon,
    solution: &Solution,
    expected: &[u8],
    actual: &[u8],
) -> Verdict {
    let mut verdict = Comparison::Bytes.compare_outputs(expected, actual);
    if let Err(failure) = &mut verdict
        && failure.kind == FailureKind::WrongAnswer
        && !actual.is_empty()
        && let Some(diagnosis) = diagnose_output(dungeon, solution, expected, actual)
    {
        failure.reason = diagnosis;
    }
    verdict
}

fn diagnose_output(
    dungeon: &Dungeon,
    solution: &Solution,
    expected: &[u8],
    actual: &[u8],
) -> Option<String> {
    let drawing = match parse_drawing(dungeon, actual) {
        Ok(drawing) => drawing,
        Err(message) => return Some(message),
    };
    let expected_bytes = expected.iter().filter(|&&byte| byte != b'\n');
    for (position, &expected_byte) in drawing.size().positions().zip(expected_bytes) {
        if erase_letter(expected_byte) != erase_letter(drawing[position]) {
            return Some(describe_wall_error(solution, position, expected_byte, drawing[position]));
        }
    }
    let interception = Some(solution.interception()).filter(|&cell| cell != solution.treasure());
    for (letter, expected_cell) in [(b'T', Some(solution.treasure())), (b'X', interception)] {
        let expected_position = expected_cell.map(|cell| Pos::new(2 * cell.x + 1, 2 * cell.y + 1));
        let actual_positions: Vec<Pos> = drawing.find(letter).collect();
        if actual_positions != expected_position.as_slice() {
            let error = describe_letter_error(solution, letter, &actual_positions);
            return Some(format!("the walls are correct, but {error}"));
        }
    }
    None
}

/// Parses `text` as a grid of `dungeon.drawing_size()` ASCII characters, or returns an error
/// message.
fn parse_drawing(dungeon: &Dungeon, text: &[u8]) -> Result<Grid<u8>, String> {
    let size = dungeon.drawing_size();
    let format_size_error = |actual_size: String| {
        let expected_size = format!("{} rows of {} characters", size.height, size.width);
        format!("wrong size: {} cells require {expected_size}, but {actual_size}", dungeon.size())
    };
    let mut characters = Vec::new();
    for (row_number, row) in (1..).zip(text.split_inclusive(|&byte| byte == b'\n')) {
        let row = row.trim_ascii_end();
        if !row.is_ascii() {
            return Err(format!("row {row_number} isn't ASCII: {VALID_CHARACTERS_MESSAGE}"));
        }
        if row.len() != size.width {
            return Err(format_size_error(format!("row {row_number} has {}", row.len())));
        }
        characters.extend(row);
    }
    if characters.len() != size.area() {
        return Err(format_size_error(format!(
            "the output has {} rows",
            characters.len() / size.width
        )));
    }
    Ok(Grid::new(size, characters))
}

fn erase_letter(character: u8) -> u8 {
    if b"TX".contains(&character) { b'.' } else { character }
}

fn describe_wall_error(solution: &Solution, position: Pos, expected: u8, actual: u8) -> String {
    let size = solution.size();
    let mismatch =
        format!("{position}: found {}, expected {}", quote(&[actual]), quote(&[expected]));
    if !b"#.TX".contains(&actual) {
        return format!("{mismatch}; {VALID_CHARACTERS_MESSAGE}");
    }
    if position.x == 0
        || position.y == 0
        || position.x == 2 * size.width
        || position.y == 2 * size.height
    {
        return format!(
            "{mismatch}; the outer wall opens only north of the first cell and south of the last"
        );
    }
    if position.x % 2 == position.y % 2 {
        return format!(
            "{mismatch}; cells are always open, and the corners between them are walls"
        );
    }

    // In the remaining case, `position` is the east or south wall of `cell`.
    let cell = Pos::new((position.x - 1) / 2, (position.y - 1) / 2);
    let cell_label = format_cell(cell);
    if cell.x + 1 == size.width || cell.y + 1 == size.height {
        return format!(
            "{mismatch}; cell {cell_label} is in the last row or column, where no wall is generated"
        );
    }
    let formula = format!("R^(2^{} mod lcm(P-1, Q-1)) mod PQ", cell.x + cell.y * size.width + 1);
    let coin_value = solution.coin(cell);
    let (parity, direction) = if coin_value % 2 == 1 { ("odd", "east") } else { ("even", "south") };
    format!(
        "{mismatch}; the coin of cell {cell_label}, {formula}, is {coin_value}, which is {parity}, \
         so its wall is to the {direction}"
    )
}

/// Describes the error in `letter` (T or X), which the program drew at `actual_positions`.
fn describe_letter_error(solution: &Solution, letter: u8, actual_positions: &[Pos]) -> String {
    let is_treasure = letter == b'T';
    if !is_treasure && solution.interception() == solution.treasure() {
        return "X and T are in the same cell, so only T must be drawn".into();
    }
    let letter = char::from(letter);
    let expected_cell =
        format_cell(if is_treasure { solution.treasure() } else { solution.interception() });
    match *actual_positions {
        [] => format!("{letter} is missing from cell {expected_cell}"),
        [position] if position.x % 2 == 1 && position.y % 2 == 1 => {
            let cell = Pos::new(position.x / 2, position.y / 2);
            if is_treasure {
                describe_treasure_error(solution, cell)
            } else {
                describe_interception_error(solution, cell)
            }
        }
        [position] => {
            format!("{letter} at {position} isn't in a cell; expected cell {expected_cell}")
        }
        _ => format!(
            "{letter} occurs {} times; expected once, in cell {expected_cell}",
            actual_positions.len()
        ),
    }
}

fn describe_treasure_error(solution: &Solution, cell: Pos) -> String {
    format!(
        "T in cell {} is at distance {} from the entrance; expected cell {}, at distance {}",
        format_cell(cell),
        solution.steps_to(cell),
        format_cell(solution.treasure()),
        solution.steps(),
    )
}

fn describe_interception_error(solution: &Solution, cell: Pos) -> String {
    let compute_barracks_distance = |cell| solution.way_from(cell).count() - 1;
    let is_on_path = solution.adventurers_way().contains(&cell);
    format!(
        "X in cell {} is {}at distance {} from the barracks; \
         the closest cell on the path to T is {}, at distance {}",
        format_cell(cell),
        if is_on_path { "" } else { "outside the path to T, " },
        compute_barracks_distance(cell),
        format_cell(solution.interception()),
        compute_barracks_distance(solution.interception()),
    )
}

fn format_cell(cell: Pos) -> String {
    format!("({}, {})", cell.x, cell.y)
}
