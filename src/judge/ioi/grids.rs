//! Locates maps and mazes in a program's output. A grid is a rectangle of squares.
//!
//! ```text
//!   | 1234 |           ignored
//! Go?   | WWGW |       a prompt may offset the first row
//! 2 | WXGW | W = sea   a row with an invalid square, included to reach the expected height
//! 3 | WWWW |           a row, with ignored text in both margins
//!   +------+           ignored
//! ```

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::lines::join_lines;
use super::rows::{GridKind, RowShape, WALL};
use crate::grid::{Grid, Size};
use crate::harness::diff::{Diff, compute_diff};
use crate::text::quote;

/// The expected size and character set of a grid.
#[derive(Clone, Copy)]
pub struct GridShape {
    row: RowShape,
    height: usize,
}

/// A grid extracted from an output. Its row count and its rows may be invalid.
#[derive(PartialEq)]
pub struct PrintedGrid {
    /// The indices of the output lines that contain the grid.
    pub line_range: Range<usize>,
    /// The lines in `line_range`, without their margins and trailing spaces. Rows aren't padded, as
    /// that would take memory proportional to the line count times the width.
    pub rows: Vec<String>,
    /// The index of the first row that starts in a different column than the other rows.
    misaligned_row_index: Option<usize>,
}

impl GridShape {
    pub fn from_map_size(size: Size) -> Self {
        Self { row: RowShape { kind: GridKind::Map, width: size.width }, height: size.height }
    }

    /// Converts `size`, which is in squares, to characters.
    pub fn from_maze_size(size: Size) -> Self {
        let width = WALL.len() * size.width;
        Self { row: RowShape { kind: GridKind::Maze, width }, height: size.height }
    }

    /// Returns the grids in `lines[search_range]`, from top to bottom and from left to right.
    pub fn find_grids(self, lines: &[String], search_range: Range<usize>) -> Vec<PrintedGrid> {
        let mut line_ranges = Vec::new();
        let mut remaining_range = search_range.clone();
        for line_index in search_range.clone() {
            if remaining_range.contains(&line_index) && self.contains_row(lines, line_index) {
                let line_range = self.expand_line_range(line_index, lines, remaining_range.clone());
                remaining_range.start = line_range.end;
                line_ranges.push(line_range);
            }
        }
        self.include_extra_rows(&mut line_ranges, lines, search_range);
        line_ranges
            .into_iter()
            .flat_map(|line_range| self.extract_grids(lines, line_range))
            .collect()
    }

    /// Merges each group of adjacent `grids` into a single grid, unless every grid in the group has
    /// `self.height` rows. A merged grid has an incorrect height.
    pub fn merge_adjacent_grids(
        self,
        lines: &[String],
        grids: Vec<PrintedGrid>,
    ) -> Vec<PrintedGrid> {
        let mut merged_grids = Vec::new();
        for group in group_adjacent_grids(grids) {
            if group.len() == 1 || group.iter().all(|grid| grid.rows.len() == self.height) {
                merged_grids.extend(group);
            } else {
                let line_range = group[0].line_range.start..group[group.len() - 1].line_range.end;
                merged_grids.extend(self.extract_grids(lines, line_range));
            }
        }
        merged_grids
    }

    /// Returns an error message if `grid` isn't a rectangle of this shape. The caller prepends the
    /// grid's name.
    pub fn describe_shape_error(self, grid: &PrintedGrid, lines: &[String]) -> Option<String> {
        let Self { row: RowShape { kind, width }, height } = self;
        if grid.rows.len() != height {
            let quote_line = |line: &String| quote(line.trim_start().as_bytes());
            let previous_line = lines[..grid.line_range.start]
                .last()
                .map_or("the start of the output".into(), quote_line);
            let next_line =
                lines.get(grid.line_range.end).map_or("the end of the output".into(), quote_line);
            let row_count = grid.rows.len();
            return Some(format!(
                "must have {height} rows, but has {row_count} \
                 between {previous_line} and {next_line}"
            ));
        }
        if let Some(row_index) = grid.misaligned_row_index {
            return Some(format!("is misaligned at row {}", row_index + 1));
        }
        // A maze row that is too short ends in open squares.
        let is_wrong_length = |length| length > width || (length < width && kind == GridKind::Map);
        let mut row_lengths = grid.rows.iter().map(|row| row.chars().count()).enumerate();
        let (row_index, length) = row_lengths.find(|&(_, length)| is_wrong_length(length))?;
        Some(format!("must be {width} characters wide, but row {} has {length}", row_index + 1))
    }

    /// Returns whether every character of `grid` is valid in a row.
    pub fn has_only_valid_characters(self, grid: &PrintedGrid) -> bool {
        let mut characters = grid.rows.iter().flat_map(|row| row.chars());
        characters.all(|character| self.row.is_valid_character(character))
    }

    /// Returns whether `lines[line_index]` contains a row.
    ///
    /// A row of only walls may be part of a banner, so it counts only if an adjacent line has
    /// matching margins: a wall in the same start column, and the same number of wall characters
    /// outside the grid.
    fn contains_row(self, lines: &[String], line_index: usize) -> bool {
        let line = Vec::from_iter(lines[line_index].chars());
        let Some(&start_column) = self.row.find_start_columns(&line).last() else { return false };
        let has_only_walls = self.row.kind == GridKind::Maze
            && self.row.count_row_edge_characters(&line, start_column) == self.row.width;
        if !has_only_walls {
            return true;
        }
        let count_margin_walls = |line: &[char]| {
            self.row.count_edge_characters(line)
                - self.row.count_row_edge_characters(line, start_column)
        };
        let adjacent_lines = [lines[..line_index].last(), lines.get(line_index + 1)];
        adjacent_lines.into_iter().flatten().any(|adjacent_line| {
            let adjacent_line = Vec::from_iter(adjacent_line.chars());
            adjacent_line.get(start_column) == Some(&'[')
                && count_margin_walls(&adjacent_line) == count_margin_walls(&line)
        })
    }

    /// Returns a range of up to `self.height` lines within `search_range` that contains
    /// `line_index`. Each iteration adds the adjacent line with the higher row score.
    fn expand_line_range(
        self,
        line_index: usize,
        lines: &[String],
        search_range: Range<usize>,
    ) -> Range<usize> {
        let score_line = |index: usize| self.row.compute_row_score(&lines[index]);
        let mut scores_above =
            (search_range.start..line_index).rev().map_while(score_line).peekable();
        let mut scores_below = (line_index + 1..search_range.end).map_while(score_line).peekable();
        let mut line_range = line_index..line_index + 1;
        while line_range.len() < self.height {
            if scores_above.peek() > scores_below.peek() {
                scores_above.next();
                line_range.start -= 1;
            } else if scores_below.next().is_some() {
                line_range.end += 1;
            } else {
                break;
            }
        }
        line_range
    }

    /// Extends each of `line_ranges` over the adjacent map rows of a wrong length that lie within
    /// `search_range` and belong to no other range.
    fn include_extra_rows(
        self,
        line_ranges: &mut [Range<usize>],
        lines: &[String],
        search_range: Range<usize>,
    ) {
        let is_row = |line: &&String| self.row.contains_map_row(line);
        let mut min_start = search_range.start;
        for index in 0..line_ranges.len() {
            let max_end = line_ranges.get(index + 1).map_or(search_range.end, |next| next.start);
            let line_range = &mut line_ranges[index];
            line_range.start -=
                lines[min_start..line_range.start].iter().rev().take_while(is_row).count();
            line_range.end += lines[line_range.end..max_end].iter().take_while(is_row).count();
            min_start = line_range.end;
        }
    }

    /// Extracts a grid from `lines[line_range]`, at the most frequent start column of its rows. If
    /// most lines contain several rows side by side, extracts the leftmost and the rightmost grid.
    fn extract_grids(self, lines: &[String], line_range: Range<usize>) -> Vec<PrintedGrid> {
        let find_start_columns =
            |line: &String| self.row.find_start_columns(&Vec::from_iter(line.chars()));
        let columns_by_line: Vec<Vec<usize>> =
            lines[line_range.clone()].iter().map(find_start_columns).collect();
        let mut column_frequencies = BTreeMap::new();
        for &column in columns_by_line.iter().flatten() {
            *column_frequencies.entry(column).or_insert(0) += 1;
        }
        let mut majority_columns = column_frequencies.iter().filter_map(|(&column, &frequency)| {
            (2 * frequency > line_range.len()).then_some(column)
        });
        if let (Some(left), Some(right)) = (majority_columns.next(), majority_columns.next_back())
            && right > left + self.row.width
        {
            let extract_at_column = |(grid_column, other_column)| {
                let mut columns_by_line = columns_by_line.clone();
                for columns in &mut columns_by_line {
                    columns.retain(|&column| column != other_column);
                }
                self.extract_grid(lines, line_range.clone(), columns_by_line, grid_column)
            };
            return [(left, right), (right, left)].map(extract_at_column).into();
        }
        let (grid_column, _) = column_frequencies
            .into_iter()
            .max_by_key(|&(column, frequency)| (frequency, Reverse(column)))
            .expect("line_range contains at least one valid row");
        vec![self.extract_grid(lines, line_range, columns_by_line, grid_column)]
    }

    /// Extracts the grid at `grid_column` from `lines[line_range]`. `columns_by_line` lists the
    /// start columns of the valid rows in each of those lines.
    fn extract_grid(
        self,
        lines: &[String],
        line_range: Range<usize>,
        columns_by_line: Vec<Vec<usize>>,
        grid_column: usize,
    ) -> PrintedGrid {
        let lines = &lines[line_range.clone()];
        let count_prefix_characters = |line: &str, column| {
            line.chars().take(column).filter(|&character| !" [".contains(character)).count()
        };
        let mut grid = PrintedGrid { line_range, rows: Vec::new(), misaligned_row_index: None };
        for (row_index, (line, start_columns)) in lines.iter().zip(columns_by_line).enumerate() {
            let characters = Vec::from_iter(line.chars());
            let start_column = match start_columns.last() {
                Some(&column) if !start_columns.contains(&grid_column) => column,
                // An invalid first row can also follow a prompt.
                None if row_index == 0 => self.row.estimate_start_column(&characters, grid_column),
                _ => grid_column,
            };
            let has_prompt = row_index == 0
                && lines.get(1).is_some_and(|second_line| {
                    count_prefix_characters(line, start_column)
                        > count_prefix_characters(second_line, grid_column)
                });
            if start_column != grid_column && !has_prompt {
                grid.misaligned_row_index.get_or_insert(row_index);
            }
            grid.rows.push(self.row.extract_row(&characters, start_column));
        }
        grid
    }
}

/// Splits `grids`, which are in output order, wherever another line separates two of them.
pub fn group_adjacent_grids(grids: Vec<PrintedGrid>) -> Vec<Vec<PrintedGrid>> {
    let mut groups: Vec<Vec<PrintedGrid>> = Vec::new();
    let mut previous_end = None;
    for grid in grids {
        let is_adjacent = previous_end.replace(grid.line_range.end) == Some(grid.line_range.start);
        match groups.last_mut() {
            Some(group) if is_adjacent => group.push(grid),
            _ => groups.push(vec![grid]),
        }
    }
    groups
}

/// Converts `rows`, which must have equal lengths, to a grid of characters.
pub fn to_character_grid(rows: &[String]) -> Grid<char> {
    let size = Size::new(rows[0].chars().count(), rows.len());
    Grid::new(size, rows.iter().flat_map(|row| row.chars()).collect())
}

/// Returns the diff between the `expected` and `actual` rows, or `None` if they are equal or their
/// alignment is ambiguous. The alignment is unambiguous if the row counts are equal, or if either
/// list is a subsequence of the other.
pub fn diff_grids(grid_name: &str, expected: &[String], actual: &[String]) -> Option<Diff> {
    let is_subsequence = |shorter: &[String], longer: &[String]| {
        let mut remaining_rows = longer.iter();
        shorter.iter().all(|row| remaining_rows.any(|candidate| candidate == row))
    };
    if expected.len() != actual.len()
        && !is_subsequence(expected, actual)
        && !is_subsequence(actual, expected)
    {
        return None;
    }
    let diff = compute_diff(&join_lines(expected), &join_lines(actual))?;
    Some(Diff { location: format!("at {} of {grid_name}", diff.position), ..diff })
}
