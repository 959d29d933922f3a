//! Wrong solutions of the maze puzzle.

use std::collections::BTreeMap;

use gridgold::harness::puzzles::maze::reference::{Algorithm, Maze, REFERENCE};
use gridgold::harness::reference::{
    NEIGHBOUR_OFFSETS, Offset, Position, SearchTree, list_neighbours,
};

/// The result of a failed search: the north-west corner, which is always a wall.
const NOT_FOUND_POSITION: Position = (0, 0);

const NORTH: Offset = (-1, 0);
const WEST: Offset = (0, -1);

super::define_wrong_solutions! {
    // Entry.
    "skips the first 2 columns for the entry" =>
        find_entry: |maze| find_entry_if(maze, |x| x > 1),
    "skips the last 2 columns for the entry" =>
        find_entry: |maze| find_entry_if(maze, |x| x < maze.width - 2),
    "searches only the first M columns for the entry" =>
        find_entry: |maze| find_entry_if(maze, |x| x < maze.height),
    "searches only the first 16 columns for the entry" =>
        find_entry: |maze| find_entry_if(maze, |x| x < 16),

    // Moves.
    "never moves north" => list_moves: |_, _| list_moves_except(NORTH),
    "never moves west" => list_moves: |_, _| list_moves_except(WEST),
    "never moves north into the second row" => list_moves: |_, (y, _)| {
        if y == 2 { list_moves_except(NORTH) } else { NEIGHBOUR_OFFSETS.into() }
    },
    "moves diagonally" => list_moves: |_, _| list_moves_with_diagonals(),
    "bounds columns by M" =>
        list_moves: |maze, position| filter_moves(position, |(_, x)| x < maze.height),
    "bounds rows by N" =>
        list_moves: |maze, position| filter_moves(position, |(y, _)| y < maze.width),
    "supports at most 19 columns" =>
        list_moves: |_, position| filter_moves(position, |(_, x)| x < 18),
    "supports at most 19 rows" => list_moves: |_, position| filter_moves(position, |(y, _)| y < 18),
    "tries only two branches at a junction" => list_moves: |maze, position| {
        let degree = maze.count_open_neighbours(position);
        if degree == 4 { list_moves_except(WEST) } else { NEIGHBOUR_OFFSETS.into() }
    },

    // Treasure.
    "ends at the first farthest endpoint" =>
        find_target: |_, tree| find_farthest_endpoints(tree)[0],
    "ends at the last farthest endpoint" =>
        find_target: |_, tree| *find_farthest_endpoints(tree).last().unwrap(),
    "skips the first 2 rows for T" => find_target: |maze, _| find_treasure_if(maze, |(y, _)| y > 1),
    "skips the first 2 columns for T" =>
        find_target: |maze, _| find_treasure_if(maze, |(_, x)| x > 1),
    "skips the last 2 columns for T" =>
        find_target: |maze, _| find_treasure_if(maze, |(_, x)| x < maze.width - 2),
    "limits the route to 128 squares" => find_target: |maze, tree| {
        find_treasure_if(maze, |treasure| tree.get_distance(treasure) < 128)
    },
    "limits the route to half the area" => find_target: |maze, tree| {
        let max_length = (maze.width * maze.height / 2) as usize;
        find_treasure_if(maze, |treasure| tree.get_distance(treasure) < max_length)
    },
    "limits its queue to 24 squares" =>
        find_target: |maze, tree| find_treasure_if(maze, |_| compute_max_level_width(tree) <= 24),
    "limits its stack to 32 junctions" => find_target: |maze, tree| {
        find_treasure_if(maze, |treasure| count_junctions(maze, &tree.find_path(treasure)) <= 32)
    },

    // Highlights.
    "doesn't highlight the entry" => list_highlights: |_, route| route[1..].into(),
    "highlights every longest path" => list_highlights: |tree, _| concatenate_longest_paths(tree),
    "highlights every reachable square" =>
        list_highlights: |tree, _| tree.reachable_positions.clone(),
    "highlights the neighbours of the route's penultimate square" =>
        list_highlights: append_penultimate_neighbours,

    // Printed size and length.
    "prints M before N" => get_size: |maze| (maze.height, maze.width),
    "prints the default size" => get_size: |_| (10, 8),
    "counts moves instead of squares" => compute_length: |route| route.len() - 1,
    "stores the length in a signed byte" => compute_length: |route| route.len() % 128,
    "truncates the length to two digits" => compute_length: |route| route.len() % 100,
}

/// Returns the entry if its column satisfies `is_searched_column`, or else `NOT_FOUND_POSITION`.
fn find_entry_if(maze: &Maze, is_searched_column: impl Fn(i32) -> bool) -> Position {
    let (y, x) = (REFERENCE.find_entry)(maze);
    if is_searched_column(x) { (y, x) } else { NOT_FOUND_POSITION }
}

/// Returns the treasure if its position satisfies `is_reachable`, or else `NOT_FOUND_POSITION`.
fn find_treasure_if(maze: &Maze, is_reachable: impl Fn(Position) -> bool) -> Position {
    let treasure = maze.treasures[0];
    if is_reachable(treasure) { treasure } else { NOT_FOUND_POSITION }
}

fn list_moves_except(excluded_offset: Offset) -> Vec<Offset> {
    NEIGHBOUR_OFFSETS.into_iter().filter(|&offset| offset != excluded_offset).collect()
}

/// Returns the moves from `(y, x)` whose destination satisfies `is_allowed`.
fn filter_moves((y, x): Position, is_allowed: impl Fn(Position) -> bool) -> Vec<Offset> {
    NEIGHBOUR_OFFSETS.into_iter().filter(|(dy, dx)| is_allowed((y + dy, x + dx))).collect()
}

fn list_moves_with_diagonals() -> Vec<Offset> {
    vec![(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
}

fn find_farthest_endpoints(tree: &SearchTree) -> Vec<Position> {
    tree.find_farthest_positions(|_| true)
}

fn concatenate_longest_paths(tree: &SearchTree) -> Vec<Position> {
    let endpoints = find_farthest_endpoints(tree);
    endpoints.into_iter().flat_map(|endpoint| tree.find_path(endpoint)).collect()
}

/// Returns `route` followed by the reachable neighbours of its penultimate square.
fn append_penultimate_neighbours(tree: &SearchTree, route: &[Position]) -> Vec<Position> {
    let mut highlights = route.to_vec();
    for neighbour in list_neighbours(route[route.len() - 2]) {
        if tree.reachable_positions.contains(&neighbour) {
            highlights.push(neighbour);
        }
    }
    highlights
}

fn count_junctions(maze: &Maze, route: &[Position]) -> usize {
    route.iter().filter(|&&position| maze.count_open_neighbours(position) > 2).count()
}

/// Returns the maximum number of squares of `tree` that have the same distance from the entry.
fn compute_max_level_width(tree: &SearchTree) -> usize {
    let mut counts_by_distance = BTreeMap::new();
    for &position in &tree.reachable_positions {
        *counts_by_distance.entry(tree.get_distance(position)).or_insert(0) += 1;
    }
    counts_by_distance.into_values().max().unwrap()
}
