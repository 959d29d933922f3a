//! Tool-5 as a breadth-first search, and a literal check of the statement's maze rules.

use std::collections::BTreeSet;

use crate::harness::reference::{
    NEIGHBOUR_OFFSETS, Offset, Position, SearchTree, list_neighbours, parse_integers,
};

pub struct Maze {
    /// The statement's N.
    pub width: i32,
    /// The statement's M.
    pub height: i32,
    pub open_squares: BTreeSet<Position>,
    pub treasures: Vec<Position>,
}

/// The steps that a wrong solution can override.
#[derive(Clone, Copy)]
pub struct Algorithm {
    pub find_entry: fn(&Maze) -> Position,
    /// Returns the moves that the search tries from a square.
    pub list_moves: fn(&Maze, Position) -> Vec<Offset>,
    /// Returns the last square of the route.
    pub find_target: fn(&Maze, &SearchTree) -> Position,
    /// Returns the squares to highlight, given the route. A highlight never replaces a treasure.
    pub list_highlights: fn(&SearchTree, &[Position]) -> Vec<Position>,
    /// Returns the N and M to print.
    pub get_size: fn(&Maze) -> (i32, i32),
    /// Returns the LENGTH to print, given the route.
    pub compute_length: fn(&[Position]) -> usize,
}

pub const REFERENCE: Algorithm = Algorithm {
    find_entry: |maze| *maze.open_squares.first().unwrap(),
    list_moves: |_, _| NEIGHBOUR_OFFSETS.into(),
    find_target: |maze, _| maze.treasures[0],
    list_highlights: |_, route| route.into(),
    get_size: |maze| (maze.width, maze.height),
    compute_length: <[Position]>::len,
};

impl Maze {
    pub fn from_input(input: &str) -> Self {
        let input = input.replace('\u{a0}', " ");
        let mut lines = input.trim_start().lines();
        let header = lines.next().unwrap();
        let [width, height, ..] = parse_integers(header)[..] else {
            panic!("expected the integers N and M in {header:?}")
        };
        let row_length = 2 * width as usize;
        let is_row = |line: &&str| line.contains(|c| c != ' ') || line.len() >= row_length;
        let rows: Vec<&str> = lines.filter(is_row).take(height as usize).collect();
        // Any length in excess of `row_length` is indentation.
        let max_row_length = rows.iter().map(|row| row.trim_end().chars().count()).max().unwrap();
        let indent_width = max_row_length.saturating_sub(row_length);

        let mut maze = Self {
            width: width as i32,
            height: height as i32,
            open_squares: BTreeSet::new(),
            treasures: Vec::new(),
        };
        for (y, row) in (0..maze.height).zip(rows) {
            let squares = row.chars().skip(indent_width).step_by(2);
            for (x, square) in (0..maze.width).zip(squares) {
                if matches!(square, ' ' | '.' | 'T') {
                    maze.open_squares.insert((y, x));
                }
                if square == 'T' {
                    maze.treasures.push((y, x));
                }
            }
        }
        maze
    }

    pub fn count_open_neighbours(&self, position: Position) -> usize {
        let neighbours = list_neighbours(position);
        neighbours.iter().filter(|neighbour| self.open_squares.contains(neighbour)).count()
    }

    fn is_border(&self, (y, x): Position) -> bool {
        y == 0 || x == 0 || y == self.height - 1 || x == self.width - 1
    }

    /// Returns whether the maze satisfies every rule of the statement.
    pub fn is_valid(&self) -> bool {
        let border_openings: Vec<Position> =
            self.open_squares.iter().copied().filter(|&square| self.is_border(square)).collect();
        let [entry] = border_openings[..] else { return false };
        let [treasure] = self.treasures[..] else { return false };
        let (entry_y, _) = entry;

        let search_tree = REFERENCE.search_maze(self);
        let is_connected = search_tree.reachable_positions.len() == self.open_squares.len();
        // A connected graph is acyclic if it has one edge fewer than it has vertices.
        let degrees = self.open_squares.iter().map(|&square| self.count_open_neighbours(square));
        let edge_count = degrees.sum::<usize>() / 2;
        let is_acyclic = edge_count == self.open_squares.len() - 1;

        (3..=20).contains(&self.width)
            && (3..=20).contains(&self.height)
            && entry_y == 0
            && entry != treasure
            && is_connected
            && is_acyclic
            && search_tree.find_farthest_positions(|_| true).contains(&treasure)
    }
}

impl Algorithm {
    /// Runs a breadth-first search from the entry of `maze`.
    pub fn search_maze(&self, maze: &Maze) -> SearchTree {
        SearchTree::new(maze.width, maze.height, (self.find_entry)(maze), |(y, x)| {
            let moves = (self.list_moves)(maze, (y, x));
            let neighbours = moves.into_iter().map(|(dy, dx)| (y + dy, x + dx));
            neighbours.filter(|neighbour| maze.open_squares.contains(neighbour)).collect()
        })
    }

    pub fn solve_input(&self, input: &str) -> String {
        let maze = Maze::from_input(input);
        let search_tree = self.search_maze(&maze);
        let route = search_tree.find_path((self.find_target)(&maze, &search_tree));
        let highlights = (self.list_highlights)(&search_tree, &route);

        let (width, height) = (self.get_size)(&maze);
        let mut screen = format!("N = {width}, M = {height}, DELAY TIME = 100\n");
        for y in 0..maze.height {
            for x in 0..maze.width {
                screen += if maze.treasures.contains(&(y, x)) {
                    "T "
                } else if highlights.contains(&(y, x)) {
                    ". "
                } else if maze.open_squares.contains(&(y, x)) {
                    "  "
                } else {
                    "[["
                };
            }
            screen.push('\n');
        }
        screen + &format!("LENGTH = {}\n", (self.compute_length)(&route))
    }
}
