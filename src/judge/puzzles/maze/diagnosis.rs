//! Diagnoses an incorrect wall or route in the maze on Tool-5's screen.

use std::collections::HashSet;

use crate::grid::{Grid, Pos, Size};
use crate::maze::{Maze, Square};
use crate::text::quote;

type SquareSymbol = [char; 2];

const WALL_SQUARE: SquareSymbol = ['[', '['];
const TREASURE_SQUARE: SquareSymbol = ['T', ' '];
const HIGHLIGHTED_SQUARE: SquareSymbol = ['.', ' '];
const EMPTY_SQUARE: SquareSymbol = [' ', ' '];

/// Returns the symbol of each square of `maze` on a correct screen.
pub fn build_expected_symbols(maze: &Maze) -> Grid<SquareSymbol> {
    let mut symbols = Grid::filled(maze.size(), WALL_SQUARE);
    for position in maze.size().positions() {
        if maze.square(position) == Some(Square::Space) {
            symbols[position] = EMPTY_SQUARE;
        }
    }
    for &position in maze.route() {
        symbols[position] = HIGHLIGHTED_SQUARE;
    }
    symbols[maze.treasure()] = TREASURE_SQUARE;
    symbols
}

/// Describes the first difference between `expected` and `actual_rows`, which both have the size of
/// `maze`.
pub fn describe_square_error(
    maze: &Maze,
    expected: &Grid<SquareSymbol>,
    actual_rows: &[String],
) -> String {
    let size = maze.size();
    let actual = split_symbols(actual_rows, size);
    for position in size.positions() {
        if erase_highlight(expected[position]) != erase_highlight(actual[position]) {
            let expected_square = quote(String::from_iter(expected[position]).as_bytes());
            return format!(
                "the square at {position} must be {expected_square}, but is {}",
                quote(String::from_iter(actual[position]).as_bytes())
            );
        }
    }
    describe_route_error(maze, &actual).expect("the rows differ only in highlighted squares")
}

/// Pads `rows` with spaces to the width of `size`, and splits them into symbols.
fn split_symbols(rows: &[String], size: Size) -> Grid<SquareSymbol> {
    let mut symbols = Vec::new();
    for row in rows {
        let mut characters = Vec::from_iter(row.chars());
        characters.resize(2 * size.width, ' ');
        symbols.extend(characters.as_chunks().0);
    }
    Grid::new(size, symbols)
}

fn erase_highlight(square: SquareSymbol) -> SquareSymbol {
    if square == HIGHLIGHTED_SQUARE { EMPTY_SQUARE } else { square }
}

fn describe_route_error(maze: &Maze, actual: &Grid<SquareSymbol>) -> Option<String> {
    let route = maze.route();
    let entry = route[0];
    if actual.find(HIGHLIGHTED_SQUARE).next().is_none() {
        return Some(format!(
            "no route is highlighted; expected a route from {entry} to {}",
            maze.treasure()
        ));
    }
    if actual[entry] != HIGHLIGHTED_SQUARE {
        return Some(format!("the route must start at the entry, in {entry}"));
    }

    let route_positions: HashSet<&Pos> = route.iter().collect();
    let is_unexpected_highlight = |position: &Pos| {
        actual.get(*position) == Some(HIGHLIGHTED_SQUARE) && !route_positions.contains(position)
    };
    for &[current, next] in route.array_windows() {
        if next != maze.treasure() && actual[next] != HIGHLIGHTED_SQUARE {
            let deviation = match current.neighbours().into_iter().find(is_unexpected_highlight) {
                Some(position) => format!("deviates to {position}"),
                None => "ends".into(),
            };
            return Some(format!(
                "the highlighted route {deviation} after {current}; expected {next} next"
            ));
        }
    }
    let route_neighbours = route.iter().flat_map(|position| position.neighbours());
    let unexpected_position =
        route_neighbours.chain(actual.find(HIGHLIGHTED_SQUARE)).find(is_unexpected_highlight)?;
    Some(format!("the square at {unexpected_position} is highlighted, but isn't on the route to T"))
}
