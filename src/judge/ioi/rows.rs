//! Locates a row of a map or a maze within one line. Every function takes time linear in the length
//! of that line, up to a logarithmic factor.
//!
//! ```text
//! 2 | [[  T [[ | wall = [[
//!     ^^^^^^^^                 the row: valid characters between two edge characters
//! ```

use std::cmp::Reverse;
use std::ops::Range;

pub const WALL: &str = "[[";
/// The maximum offset of an invalid first row that follows a prompt.
const MAX_PROMPT_LENGTH: usize = 200;
/// The minimum length of a map row whose length is wrong.
const MIN_MAP_ROW_LENGTH: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum GridKind {
    Map,
    Maze,
}

/// The character set and the expected width of a row.
#[derive(Clone, Copy)]
pub struct RowShape {
    pub kind: GridKind,
    /// The width in characters.
    pub width: usize,
}

impl RowShape {
    /// Returns whether `character` is valid in a row, after wall normalization.
    pub fn is_valid_character(self, character: char) -> bool {
        self.is_edge_character(character)
            || (self.kind == GridKind::Maze && matches!(character, ' ' | 'T' | '.'))
    }

    /// Returns whether `character` can start or end a row: a wall character in a maze, or any label
    /// in a map. An edge character adjacent to a row counts as part of that row.
    fn is_edge_character(self, character: char) -> bool {
        match self.kind {
            GridKind::Map => matches!(character, 'W' | 'G' | 'P' | 'C' | 'M' | 'O' | 'B' | 'L'),
            GridKind::Maze => character == '[',
        }
    }

    pub fn count_edge_characters(self, line: &[char]) -> usize {
        line.iter().filter(|&&character| self.is_edge_character(character)).count()
    }

    /// Counts the edge characters among the `self.width` characters from `start_column`.
    pub fn count_row_edge_characters(self, line: &[char], start_column: usize) -> usize {
        let remainder = line.get(start_column..).unwrap_or_default();
        self.count_edge_characters(&remainder[..remainder.len().min(self.width)])
    }

    /// Returns each column of `line` that starts a valid row with no adjacent edge character.
    pub fn find_start_columns(self, line: &[char]) -> Vec<usize> {
        let mut start_columns = Vec::new();
        let mut edge_runs: Vec<Range<usize>> = Vec::new();
        // The start of the current run of valid characters.
        let mut valid_start = 0;
        let mut end = 0;
        for run in line
            .chunk_by(|&left, &right| self.is_edge_character(left) == self.is_edge_character(right))
        {
            let start = end;
            end += run.len();
            if !self.is_edge_character(run[0]) {
                let last_invalid =
                    run.iter().rposition(|&character| !self.is_valid_character(character));
                valid_start = last_invalid.map_or(valid_start, |offset| start + offset + 1);
                continue;
            }
            edge_runs.push(start..end);
            if end - valid_start < self.width {
                continue;
            }
            let column = end - self.width;
            let first_run = edge_runs.get(edge_runs.partition_point(|run| run.end <= column));
            if let Some(first_run) = first_run.filter(|run| run.contains(&column))
                && (first_run.start == column || is_inside_word(line, first_run.start))
            {
                start_columns.push(column);
            }
        }
        start_columns
    }

    /// Returns the column at or after `min_column` at which an invalid row most likely starts.
    pub fn estimate_start_column(self, line: &[char], min_column: usize) -> usize {
        (min_column..min_column + MAX_PROMPT_LENGTH)
            .min_by_key(|&column| Reverse(self.count_row_edge_characters(line, column)))
            .unwrap_or(min_column)
    }

    /// Returns the row at `start_column`, with adjacent edge characters and without trailing spaces.
    pub fn extract_row(self, line: &[char], start_column: usize) -> String {
        let Some((margin, remainder)) = line.split_at_checked(start_column) else {
            return String::new();
        };
        let is_edge = |character: &&char| self.is_edge_character(**character);
        let run_start = start_column - margin.iter().rev().take_while(is_edge).count();
        let start = if is_inside_word(line, run_start) { start_column } else { run_start };
        let end = start_column + remainder.len().min(self.width);
        let end = end + line[end..].iter().take_while(is_edge).count();
        let mut row = String::from_iter(&line[start..end]);
        row.truncate(row.trim_ascii_end().len());
        row
    }

    /// Returns whether `line` has a map row of any length: a word of only map letters that is longer
    /// than half the width. Short words such as `GO` never count.
    pub fn contains_map_row(self, line: &str) -> bool {
        let min_length = (self.width / 2 + 1).max(MIN_MAP_ROW_LENGTH);
        let mut words = line.split(|character: char| !character.is_alphabetic());
        self.kind == GridKind::Map
            && words.any(|word| {
                word.len() >= min_length
                    && word.chars().all(|letter| self.is_edge_character(letter))
            })
    }

    /// Returns the number of valid characters in `line`, capped at `self.width`. Returns `None` for
    /// a maze line without a wall, or a map line with fewer labels than half the width.
    pub fn compute_row_score(self, line: &str) -> Option<usize> {
        let valid_count =
            line.chars().filter(|&character| self.is_valid_character(character)).count();
        let is_candidate_row = match self.kind {
            GridKind::Map => 2 * valid_count >= self.width,
            GridKind::Maze => line.contains(WALL),
        };
        is_candidate_row.then_some(valid_count.min(self.width))
    }
}

/// Returns whether a letter precedes `column`. Edge characters from `column` up to a row are then
/// the end of a prompt, such as the `G` of `LOADING`.
fn is_inside_word(line: &[char], column: usize) -> bool {
    line[..column].last().is_some_and(|character| character.is_alphabetic())
}
