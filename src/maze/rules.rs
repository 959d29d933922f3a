//! Validation of a maze against the statement's rules.

use super::bfs::BreadthFirstSearch;
use super::file::{MazeFile, is_header};
use super::square::{find_entries, is_open};
use super::{Dimensions, Fault, Maze, Report, Rule, Square};
use crate::grid::{Grid, Pos};
use crate::text::{self, InputError};

/// The maximum number of violations listed per rule. `Report::unlisted` counts the remainder.
const MAX_POSITIONS_PER_RULE: usize = 20;

/// Parses `text` as a maze file and validates it against every rule.
///
/// # Errors
/// Only if `text` is malformed. Rule violations are returned in the [`Report`].
pub fn check(text: &[u8]) -> Result<Report, InputError> {
    let squares =
        text::parse_text(text, is_header, |lines| Ok(MazeFile::from_lines(lines)?.squares))?;
    Ok(Report::new(&squares))
}

impl Maze {
    /// Validates this maze against every rule.
    pub fn check(&self) -> Report {
        Report::new(&self.squares)
    }
}

impl Report {
    pub(crate) fn new(squares: &Grid<Square>) -> Self {
        let size = squares.size();
        let open_count = find_open_squares(squares).count();
        let mut report = Self { size, faults: Vec::new(), unlisted: 0, open: open_count };

        let entry = find_entries(squares).next();
        let treasure = squares.find(Square::Treasure).next();
        if Dimensions::new(size).is_none() {
            report.add_violation(Rule::Size);
        }
        if entry.is_none() {
            report.add_violation(Rule::NoEntry);
        }
        if treasure.is_none() {
            report.add_violation(Rule::NoTreasure);
        }
        report.add_violations_at(Rule::SecondEntry, find_entries(squares).skip(1));
        report.add_violations_at(
            Rule::OpenBorder,
            find_open_squares(squares).filter(|&position| is_required_wall(squares, position)),
        );
        report.add_violations_at(Rule::SecondTreasure, squares.find(Square::Treasure).skip(1));

        // The remaining rules apply to paths, so they require an entry.
        if let Some(entry) = entry {
            let search = BreadthFirstSearch::new(squares, entry);
            report.check_paths(squares, &search);
            if let Some(treasure) = treasure
                && search.is_reachable(treasure)
            {
                report.check_treasure(squares, &search, treasure);
            }
        }
        report
    }

    /// Checks that every open square is reachable and that no two paths join.
    fn check_paths(&mut self, squares: &Grid<Square>, search: &BreadthFirstSearch) {
        let unreachable_positions =
            find_open_squares(squares).filter(|&position| !search.is_reachable(position));
        self.add_violations_at(Rule::WalledOff, unreachable_positions);
        let join_positions = find_open_squares(squares)
            .filter(|&position| search.find_predecessors(position).count() > 1);
        self.add_violations_at(Rule::Join, join_positions);
    }

    /// Checks that `treasure` is the endpoint of a longest path.
    fn check_treasure(
        &mut self,
        squares: &Grid<Square>,
        search: &BreadthFirstSearch,
        treasure: Pos,
    ) {
        let open_neighbours =
            treasure.neighbours().into_iter().filter(|&neighbour| is_open(squares, neighbour));
        if open_neighbours.count() > 1 {
            self.add_violations_at(Rule::NoEndpoint, [treasure]);
        }
        let length = search.path_lengths[treasure];
        if length < search.max_path_length {
            let endpoint =
                search.find_farthest_squares().next().expect("some square has `max_path_length`");
            self.add_violations_at(
                Rule::NotLongest { length, longest: search.max_path_length, endpoint },
                [treasure],
            );
        }
    }

    /// Records a violation of `rule` that has no position.
    fn add_violation(&mut self, rule: Rule) {
        self.faults.push(Fault { rule, at: None });
    }

    /// Records a violation of `rule` at each of `positions`.
    fn add_violations_at(&mut self, rule: Rule, positions: impl IntoIterator<Item = Pos>) {
        let mut positions = positions.into_iter().fuse();
        for position in positions.by_ref().take(MAX_POSITIONS_PER_RULE) {
            self.faults.push(Fault { rule, at: Some(position) });
        }
        self.unlisted += positions.count();
    }
}

fn find_open_squares(squares: &Grid<Square>) -> impl Iterator<Item = Pos> {
    squares.size().positions().filter(|&position| is_open(squares, position))
}

/// Returns whether `position` is on the border and is not an entry. A corner is never a valid
/// entry.
fn is_required_wall(squares: &Grid<Square>, position: Pos) -> bool {
    let size = squares.size();
    let is_side_column = position.x == 0 || position.x + 1 == size.width;
    let is_bottom_row = position.y + 1 == size.height;
    let is_top_row = position.y == 0;
    is_side_column || is_bottom_row || (is_top_row && squares[position] != Square::Space)
}
