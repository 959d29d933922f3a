//! Distinguishes the mazes in an output from progress bars, banners and menu boxes.

use crate::judge::ioi::grids::{GridShape, PrintedGrid, group_adjacent_grids};
use crate::judge::ioi::rows::WALL;
use crate::maze::Square;

/// Byte 219, decoded as code page 437 and as Latin-1.
const ALTERNATIVE_WALL_CHARACTERS: [char; 2] = ['█', 'Û'];

/// Returns `lines` with every wall encoded as `[[`.
pub fn normalize_walls(lines: Vec<String>) -> Vec<String> {
    lines.into_iter().map(|line| line.replace(ALTERNATIVE_WALL_CHARACTERS, "[")).collect()
}

/// Returns whether any of `lines` has `T` or `.` between its outer walls, and no other alphanumeric
/// character in that range.
pub fn has_treasure_or_route(lines: &[String]) -> bool {
    lines.iter().any(|line| {
        let Some((start, end)) = line.find(WALL).zip(line.rfind(WALL)) else { return false };
        let squares = &line[start..end];
        squares.contains(['T', '.'])
            && !squares.contains(|character: char| character.is_alphanumeric() && character != 'T')
    })
}

/// Returns whether `lines` contain a valid row of `shape` with a square of a route.
pub fn contains_route(lines: &[String], shape: GridShape) -> bool {
    let mut rows = shape.find_grids(lines, 0..lines.len()).into_iter().flat_map(|grid| grid.rows);
    rows.any(|row| row.contains('.') && parse_squares(&row).is_some())
}

/// Returns whether `grid` has the treasure or a route, or else has exactly `shape` and an entry in its
/// top row. A closed box is no maze.
pub fn is_generated_maze(grid: &PrintedGrid, lines: &[String], shape: GridShape) -> bool {
    let has_entry =
        parse_squares(&grid.rows[0]).is_some_and(|squares| squares.contains(&Square::Space));
    has_treasure_or_route(&grid.rows)
        || (has_entry
            && shape.has_only_valid_characters(grid)
            && shape.describe_shape_error(grid, lines).is_none())
}

/// Returns the grids in `lines` that satisfy `is_maze`, merged with adjacent rows. Other grids are
/// ignored as decoration. If no grid qualifies, returns the grid with the highest row count.
pub fn find_mazes(
    lines: &[String],
    shape: GridShape,
    is_maze: impl Fn(&PrintedGrid) -> bool + Copy,
) -> Vec<PrintedGrid> {
    let mut grids = shape.find_grids(lines, 0..lines.len());
    if !grids.iter().any(is_maze) {
        grids.sort_by_key(|grid| grid.rows.len());
        return Vec::from_iter(grids.pop());
    }
    let mut mazes = Vec::new();
    for group in group_adjacent_grids(grids) {
        let has_text_box =
            group.iter().any(|grid| !is_maze(grid) && !shape.has_only_valid_characters(grid));
        if group.iter().any(is_maze) {
            mazes.extend(group.into_iter().filter(|grid| is_maze(grid) || !has_text_box));
        }
    }
    shape.merge_adjacent_grids(lines, mazes)
}

/// Returns the squares of `row`, or `None` unless Constraint-1 allows them all. `row` has no
/// trailing spaces, so its last symbol may be incomplete.
pub fn parse_squares(row: &str) -> Option<Vec<Square>> {
    let parse_square = |symbol: &[u8]| match symbol {
        b"[[" => Some(Square::Wall),
        b"  " | b". " | b"." => Some(Square::Space),
        b"T " | b"T" => Some(Square::Treasure),
        _ => None,
    };
    row.as_bytes().chunks(2).map(parse_square).collect()
}
