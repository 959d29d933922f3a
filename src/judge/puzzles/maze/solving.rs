//! Checks Tool-5's screen: a heading, the maze with its route, and the LENGTH.

use super::detection::{self, has_treasure_or_route, normalize_walls, parse_squares};
use super::diagnosis::{build_expected_symbols, describe_square_error};
use crate::grid::Size;
use crate::harness::diff::Diff;
use crate::judge::ioi::credits::CreditItem;
use crate::judge::ioi::grade::GradedFailure;
use crate::judge::ioi::grids::{GridShape, PrintedGrid, diff_grids};
use crate::judge::ioi::statistics::{self, StatisticsKind, StatisticsLine, starts_with_digit};
use crate::judge::ioi::transcript::Transcript;
use crate::maze::{DEFAULT_DELAY, Maze};
use crate::text::quote;

/// Checks that `stdout` shows the route of `maze`.
pub fn check_solution(maze: &Maze, stdout: &[u8]) -> Result<(), GradedFailure> {
    let shape = GridShape::from_maze_size(maze.size());
    let contains_route = |lines| detection::contains_route(&normalize_walls(lines), shape);
    let transcript = Transcript::from_stdout(stdout);
    let lines =
        match transcript.find_overwritten_screen(StatisticsKind::RouteLength, contains_route) {
            Some(capture) => transcript.list_lines_at(capture),
            None => transcript.list_lines(),
        };
    check_lines(maze, &normalize_walls(lines))
}

fn check_lines(maze: &Maze, lines: &[String]) -> Result<(), GradedFailure> {
    let expected_symbols = build_expected_symbols(maze);
    let format_row =
        |row: &[[char; 2]]| String::from_iter(row.as_flattened()).trim_end().to_owned();
    let expected_rows: Vec<String> = expected_symbols.rows().map(format_row).collect();
    // Accept an exact match first: row detection fails on a user's maze with an open border.
    if is_exact_screen(maze, &expected_rows, lines) {
        return Ok(());
    }
    let width = maze.size().width;
    let shape = GridShape::from_maze_size(maze.size());
    let mazes = detection::find_mazes(lines, shape, |grid| has_treasure_or_route(&grid.rows));
    let length_line = StatisticsKind::RouteLength.find_last_line(lines);
    let is_before_length_line = |maze: &&PrintedGrid| {
        length_line.as_ref().is_some_and(|actual| maze.line_range.start < actual.line_index)
    };
    let Some(actual_maze) = mazes.iter().rfind(is_before_length_line).or(mazes.last()) else {
        let reason = format!(
            "no screen was found: the output contains no row of {width} squares, \
             with walls '[[' or character 219"
        );
        return Err(GradedFailure::from_missing_screen(reason));
    };

    let is_conflicting_maze = |grid: &PrintedGrid| {
        let has_route = grid.rows.iter().any(|row| row.contains('.'));
        grid.line_range.start >= actual_maze.line_range.end
            && has_route
            && grid.rows != expected_rows
    };
    let reason = if let Some(shape_error) = shape.describe_shape_error(actual_maze, lines) {
        format!("the maze {shape_error}")
    } else if actual_maze.rows != expected_rows {
        describe_square_error(maze, &expected_symbols, &actual_maze.rows)
    } else if mazes.iter().any(is_conflicting_maze) {
        "the route is correct, but a maze with a different route follows".into()
    } else if let Some(reason) =
        describe_heading_error(&lines[..actual_maze.line_range.start], maze.size())
    {
        reason
    } else if let Some(reason) = describe_length_error(length_line, actual_maze, maze.route().len())
    {
        format!("the route is correct, but {reason}")
    } else {
        return Ok(());
    };
    let mut failed_items = vec![CreditItem::Route];
    if actual_maze.rows.iter().any(|row| parse_squares(row).is_none()) {
        failed_items.push(CreditItem::TechnicalConstraints);
    }
    // The reason counts squares, and the diff would count characters.
    let diff = diff_grids("the maze", &expected_rows, &actual_maze.rows).map(|diff| Diff {
        location: format!("in row {} of the maze", diff.position.y + 1),
        ..diff
    });
    Err(GradedFailure::new(&failed_items, reason).with_diff(diff))
}

/// Returns whether `lines` are exactly the non-blank lines that `gridgold maze solve` prints.
fn is_exact_screen(maze: &Maze, expected_rows: &[String], lines: &[String]) -> bool {
    let [heading, rows @ .., length_line] = lines else { return false };
    *heading == format!("{}{DEFAULT_DELAY}", format_heading_prefix(maze.size()))
        && expected_rows.iter().filter(|row| !row.is_empty()).eq(rows)
        && *length_line == format_length_line(maze.route().len())
}

/// Returns the heading up to the value of the delay.
fn format_heading_prefix(size: Size) -> String {
    format!("N = {}, M = {}, DELAY TIME = ", size.width, size.height)
}

fn format_length_line(route_length: usize) -> String {
    format!("LENGTH = {route_length}")
}

fn describe_heading_error(preceding_lines: &[String], size: Size) -> Option<String> {
    let prefix = format_heading_prefix(size);
    let reason =
        format!("a line above the maze must match '{prefix}{DEFAULT_DELAY}', with any delay");
    let is_heading =
        |_: &str, suffix: &str| suffix.starts_with('=') && suffix.contains("DELAYTIME");
    let Some(actual) = statistics::find_last_line(preceding_lines, "N", is_heading) else {
        return Some(reason);
    };
    let delay = actual.strip_tokens(&prefix);
    if delay.is_some_and(|delay| starts_with_digit(delay.trim_start_matches(['-', '.']))) {
        return None;
    }
    Some(format!("{reason}, not {}", quote(actual.text.as_bytes())))
}

fn describe_length_error(
    actual: Option<StatisticsLine>,
    maze: &PrintedGrid,
    route_length: usize,
) -> Option<String> {
    let expected = &format_length_line(route_length);
    let Some(actual) = actual.filter(|actual| actual.line_index >= maze.line_range.end) else {
        return Some(format!(
            "no line below the maze contains '{expected}' without a preceding word"
        ));
    };
    if actual.matches_text(expected) {
        return None;
    }
    let is_short_by = |square_count| {
        actual.matches_text(&format_length_line(route_length.saturating_sub(square_count)))
    };
    let hint = if is_short_by(1) || is_short_by(2) {
        ": the length includes the entry and the treasure"
    } else {
        ""
    };
    Some(format!(
        "the length line must be '{expected}', not {}{hint}",
        quote(actual.text.as_bytes())
    ))
}
