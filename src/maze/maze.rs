//! The [`Maze`] type: a grid of squares and the route from the entry to the treasure.

use std::str::FromStr;

use super::Square;
use super::bfs::BreadthFirstSearch;
use super::file::{MazeFile, is_header};
use super::square::find_entries;
use crate::grid::{Grid, Pos, Size};
use crate::text::{self, InputError};

/// A maze with one entry and one reachable treasure. It may violate the other rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    pub(super) squares: Grid<Square>,
    route: Vec<Pos>,
}

impl Maze {
    /// Parses `text` as a maze file in any wall encoding, and computes the shortest route.
    ///
    /// Also accepts Tool-5's screen, uniformly indented rows, and blank lines between rows.
    ///
    /// # Errors
    /// If `text` is malformed, does not have exactly one entry and one treasure, or has no path
    /// between them.
    pub fn parse(text: &[u8]) -> Result<Self, InputError> {
        text::parse_text(text, is_header, |lines| Self::from_file(MazeFile::from_lines(lines)?))
    }

    fn from_file(file: MazeFile) -> Result<Self, InputError> {
        let entry = file.require_unique_position(
            find_entries(&file.squares),
            "entry",
            "one space in the top row",
        )?;
        let treasure_positions = file.squares.find(Square::Treasure);
        let treasure =
            file.require_unique_position(treasure_positions, "treasure", "one 'T ' in the maze")?;
        let search = BreadthFirstSearch::new(&file.squares, entry);
        if !search.is_reachable(treasure) {
            let actual = "an unreachable treasure";
            return Err(file.create_error_at(
                treasure,
                actual,
                "a path from the entry to the treasure",
            ));
        }
        Ok(Self { squares: file.squares, route: search.build_path_to(treasure) })
    }

    /// Builds a maze from `open_mask`, in which `true` marks an open square.
    ///
    /// The first open square of the top row is the entry. The other squares of that row, and all
    /// squares unreachable from the entry, become walls. `select_treasure` receives the endpoints
    /// of the longest paths (non-empty, in row-major order) and returns the treasure position.
    ///
    /// Returns `None` if there is no entry, if the square south of the entry is not open, or if
    /// `select_treasure` returns a position that is not one of the endpoints.
    ///
    /// ```
    /// use gridgold::grid::{Grid, Pos, Size};
    /// use gridgold::maze::Maze;
    ///
    /// let mut open_mask = Grid::filled(Size::new(4, 3), false);
    /// for position in [Pos::new(1, 0), Pos::new(1, 1), Pos::new(2, 1)] {
    ///     open_mask[position] = true;
    /// }
    /// let maze = Maze::from_layout(&open_mask, |endpoints| endpoints[0]).unwrap();
    /// assert_eq!(maze.treasure(), Pos::new(2, 1));
    /// ```
    pub fn from_layout(
        open_mask: &Grid<bool>,
        select_treasure: impl FnOnce(&[Pos]) -> Pos,
    ) -> Option<Self> {
        let entry = open_mask.find(true).next().filter(|position| position.y == 0)?;
        let mut squares = Grid::filled(open_mask.size(), Square::Wall);
        for position in open_mask.find(true) {
            if position.y > 0 || position == entry {
                squares[position] = Square::Space;
            }
        }

        let search = BreadthFirstSearch::new(&squares, entry);
        if !search.is_reachable(entry.south()) {
            return None;
        }
        for position in open_mask.find(true) {
            if !search.is_reachable(position) {
                squares[position] = Square::Wall;
            }
        }

        let endpoints: Vec<Pos> = search.find_farthest_squares().collect();
        let treasure = select_treasure(&endpoints);
        if !endpoints.contains(&treasure) {
            return None;
        }
        squares[treasure] = Square::Treasure;
        Some(Self { squares, route: search.build_path_to(treasure) })
    }

    /// Returns the size in squares, border included.
    pub fn size(&self) -> Size {
        self.squares.size()
    }

    /// Returns the square at `position`, or `None` if `position` is out of bounds.
    pub fn square(&self, position: Pos) -> Option<Square> {
        self.squares.get(position)
    }

    /// Returns the positions from the entry to the treasure. Their count is the statement's LENGTH.
    pub fn route(&self) -> &[Pos] {
        &self.route
    }

    /// Returns the position of the entry, in the top row.
    pub fn entry(&self) -> Pos {
        self.route[0]
    }

    /// Returns the position of the treasure.
    pub fn treasure(&self) -> Pos {
        self.route[self.route.len() - 1]
    }

    /// Returns the shortest path length from the entry to each square, or 0 if it is unreachable.
    pub fn path_lengths(&self) -> Grid<u32> {
        BreadthFirstSearch::new(&self.squares, self.entry()).path_lengths
    }
}

impl FromStr for Maze {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::parse(text.as_bytes())
    }
}
