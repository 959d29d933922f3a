//! The `maze-new` suite: validates the maze that a program generates for a requested size.

use super::detection::{
    self, has_treasure_or_route, is_generated_maze, normalize_walls, parse_squares,
};
use crate::grid::{Grid, Size};
use crate::harness::diff::format_listing;
use crate::judge::ioi::credits::CreditItem;
use crate::judge::ioi::grade::{Coverage, Deduction, GradedFailure, combine_results};
use crate::judge::ioi::grids::{GridShape, PrintedGrid};
use crate::judge::ioi::lines::{join_lines, read_file_lines};
use crate::judge::ioi::rows::WALL;
use crate::judge::ioi::statistics;
use crate::judge::ioi::transcript::{Transcript, list_lines_before_redraw};
use crate::judge::verdict::OutputExcerpt;
use crate::maze::{Dimensions, FILE, Fault, Report, Rule, Square};
use crate::text::quote;

/// The limits at which a report truncates an oversized maze.
const MAX_REPORT_ROWS: usize = 24;
const MAX_REPORT_COLUMNS: usize = 76;

/// Checks the maze in `output_file`, or else the last maze in `stdout`.
pub fn check_generated_maze(
    requested_size: Size,
    stdout: &[u8],
    output_file: Option<&[u8]>,
) -> Result<Option<Coverage>, GradedFailure> {
    let check_output = |lines, source| check_lines(requested_size, &normalize_walls(lines), source);
    if let Some(contents) = output_file {
        return check_output(read_file_lines(contents), MazeSource::File);
    }
    match check_output(Transcript::from_stdout(stdout).list_lines(), MazeSource::Stdout) {
        // A menu may have overwritten the whole maze.
        Err(GradedFailure { deduction: Deduction::NoScreen, .. }) => {
            let has_treasure = |line| has_treasure_or_route(&normalize_walls(vec![line]));
            check_output(list_lines_before_redraw(stdout, has_treasure), MazeSource::Stdout)
        }
        result => result,
    }
}

/// The output that contains the maze.
#[derive(Clone, Copy, PartialEq)]
enum MazeSource {
    Stdout,
    File,
}

fn check_lines(
    requested_size: Size,
    lines: &[String],
    source: MazeSource,
) -> Result<Option<Coverage>, GradedFailure> {
    let detected_size = detect_maze_size(lines, requested_size);
    let Some(maze) = find_generated_mazes(lines, GridShape::from_maze_size(detected_size)).pop()
    else {
        let output_name = if source == MazeSource::File { FILE } else { "the output" };
        let reason = if source == MazeSource::File && lines.is_empty() {
            format!("{FILE} wasn't written, or is empty")
        } else {
            format!("{output_name} contains no maze with walls '[[' or character 219")
        };
        return Err(GradedFailure::from_missing_screen(reason));
    };

    let size = Size::new(detected_size.width, maze.rows.len());
    let build_size_failure = || {
        GradedFailure::new(
            &[CreditItem::MazeSize],
            format!("the maze is {size}, but {requested_size} was requested"),
        )
    };
    let format_result = check_format(lines, &maze, size, source);
    let size_result = (size == requested_size).ok_or_else(build_size_failure);
    let rules_result = check_rules(&maze, size, lines);
    let coverage = rules_result.as_ref().ok().copied();
    let result = combine_results([size_result, rules_result.map(drop), format_result]);
    result.map(|()| coverage).map_err(|mut graded_failure| {
        graded_failure.failure.excerpt =
            Some(OutputExcerpt::Drawing(format_numbered_rows(&maze.rows)));
        graded_failure
    })
}

fn find_generated_mazes(lines: &[String], shape: GridShape) -> Vec<PrintedGrid> {
    detection::find_mazes(lines, shape, |grid| is_generated_maze(grid, lines, shape))
}

/// Returns `requested_size` if the last maze in `lines` has that size. Otherwise returns the size
/// of the last block of wall lines with a treasure or route, falling back to the longest block.
fn detect_maze_size(lines: &[String], requested_size: Size) -> Size {
    let shape = GridShape::from_maze_size(requested_size);
    let mut mazes = find_generated_mazes(lines, shape);
    if let Some(maze) = mazes.pop() {
        // A complete animation frame ends with a row of walls. An adjacent preceding grid without
        // that row is the upper part of a maze that exceeds the requested height.
        let is_lower_part = mazes.last().is_some_and(|previous_grid| {
            previous_grid.line_range.end == maze.line_range.start
                && previous_grid.rows[previous_grid.rows.len() - 1].contains(' ')
        });
        let is_last_maze = is_generated_maze(&maze, lines, shape)
            && !has_treasure_or_route(&lines[maze.line_range.end..]);
        if is_last_maze && !is_lower_part {
            return requested_size;
        }
    }
    let mut blocks = lines.split(|line| !line.contains(WALL));
    let longest_block = blocks.clone().max_by_key(|block| block.len());
    let Some(block @ [.., last_line]) =
        blocks.rfind(|block| has_treasure_or_route(block)).or(longest_block)
    else {
        return requested_size;
    };
    let max_wall_length = last_line.split(|character| character != '[').map(str::len).max();
    Size::new(max_wall_length.unwrap_or(0).div_ceil(WALL.len()), block.len())
}

/// Validates `maze`, and returns its open square count and the maximum count for `size`.
fn check_rules(
    maze: &PrintedGrid,
    size: Size,
    lines: &[String],
) -> Result<Coverage, GradedFailure> {
    let build_constraint_failure = |reason: String| {
        GradedFailure::new(&[CreditItem::MazeRules, CreditItem::TechnicalConstraints], reason)
    };
    let Some(dimensions) = Dimensions::new(size) else {
        return Err(build_constraint_failure(Fault { rule: Rule::Size, at: None }.to_string()));
    };
    if let Some(shape_error) = GridShape::from_maze_size(size).describe_shape_error(maze, lines) {
        return Err(build_constraint_failure(format!("the maze {shape_error}")));
    }
    let mut squares = Vec::new();
    for row in &maze.rows {
        let Some(mut row_squares) = parse_squares(row) else {
            let reason = "every square must be '[[', two spaces or 'T '";
            return Err(build_constraint_failure(reason.into()));
        };
        row_squares.resize(size.width, Square::Space);
        squares.extend(row_squares);
    }
    let report = Report::new(&Grid::new(size, squares));
    let (open_count, max_open_count) = (report.open, dimensions.most_open_squares());
    let reason = match report.faults.first() {
        Some(violation) => violation.to_string(),
        None if 2 * open_count < max_open_count => format!(
            "the paths cover {open_count} squares, \
             less than half of the maximum of {max_open_count} for size {size}"
        ),
        None => return Ok(Coverage { open_count, max_open_count }),
    };
    Err(GradedFailure::new(&[CreditItem::MazeRules], reason))
}

/// Checks the output format. The `lines` of a file must match the statement's Example-2. In
/// stdout, additional text is ignored.
fn check_format(
    lines: &[String],
    maze: &PrintedGrid,
    size: Size,
    source: MazeSource,
) -> Result<(), GradedFailure> {
    let header = format!("{} {}", size.width, size.height);
    if maze.rows.iter().any(|row| row.contains('.')) {
        let failed_item =
            if source == MazeSource::File { CreditItem::MazeFile } else { CreditItem::MazeRules };
        return Err(GradedFailure::new(
            &[failed_item],
            "a new maze must not contain a highlighted route",
        ));
    }
    if source == MazeSource::File {
        let Some(error) = describe_file_error(lines, &header, maze) else { return Ok(()) };
        let reason = format!("{FILE} must contain only '{header}' and the maze, but {error}");
        return Err(GradedFailure::new(&[CreditItem::MazeFile], reason));
    }
    let heading = format!("N = {}, M = {}", size.width, size.height);
    let has_size_header = |line: &String| {
        let header_prefix = line
            .trim_end_matches(|character: char| !character.is_alphanumeric())
            .strip_suffix(&header);
        let heading_line =
            statistics::find_last_line(std::slice::from_ref(line), "N", |_, suffix| {
                suffix.contains(",M=")
            });
        header_prefix.is_some_and(|prefix| !prefix.ends_with(char::is_numeric))
            || heading_line.is_some_and(|heading_line| heading_line.matches_text(&heading))
    };
    let reason = format!("no line above the maze specifies its size, as '{header}' or '{heading}'");
    lines[..maze.line_range.start]
        .iter()
        .any(has_size_header)
        .ok_or_else(|| GradedFailure::new(&[CreditItem::MazeSize], reason))
}

/// Describes the first of a file's `lines` that is neither `header` nor a row of `maze`.
fn describe_file_error(lines: &[String], header: &str, maze: &PrintedGrid) -> Option<String> {
    // `maze` is the last maze of the file, and may differ from an earlier one.
    let line_count = 1 + maze.rows.len();
    if let Some(extra_line) = lines.get(line_count)
        && lines[0] == header
        && lines[1..line_count].iter().all(|line| line.starts_with(WALL))
    {
        let row_count = maze.rows.len();
        let extra_line = quote(extra_line.as_bytes());
        return Some(format!("the extra line {extra_line} follows row {row_count} of the maze"));
    }
    let mut expected_lines = [header].into_iter().chain(maze.rows.iter().map(String::as_str));
    let line = lines.iter().find(|line| expected_lines.next() != Some(line))?;
    Some(format!("contains {}", quote(line.as_bytes())))
}

/// Formats `rows` with the 1-based row numbers that rule violations cite.
fn format_numbered_rows(rows: &[String]) -> String {
    let mut numbered_rows = Vec::new();
    for (row_number, row) in (1..=MAX_REPORT_ROWS).zip(rows) {
        let truncated_row: String = row.chars().take(MAX_REPORT_COLUMNS).collect();
        numbered_rows.push(format!("{row_number:2}  {truncated_row}"));
    }
    format!("generated maze:\n{}", format_listing(&join_lines(&numbered_rows)))
}
