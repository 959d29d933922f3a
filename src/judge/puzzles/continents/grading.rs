//! Grades a program's screens and output file against the credit items of task 411.

use super::diagnosis::{describe_label_error, list_failed_labels};
use super::screens::TerminalView;
use crate::continents::{Explored, Label, Map, MapScreen, OUTPUT_FILE};
use crate::judge::ioi::credits::CreditItem;
use crate::judge::ioi::files::STALE_LINE;
use crate::judge::ioi::grade::{GradedFailure, combine_results};
use crate::judge::ioi::grids::{GridShape, PrintedGrid, diff_grids, to_character_grid};
use crate::judge::ioi::lines::read_file_lines;
use crate::judge::ioi::statistics::StatisticsLine;
use crate::judge::ioi::transcript::Transcript;
use crate::text::escape;

const UNKNOWN_MAP_NAME: &str = "the unknown map";
const EXPLORED_MAP_NAME: &str = "the explored map";

/// Compares one of a program's two screens with the expected screen.
struct ScreenGrader<'a> {
    shape: GridShape,
    expected: MapScreen,
    /// The text that contains `map` and `statistics`.
    view: &'a TerminalView,
    map: Option<&'a PrintedGrid>,
    statistics: Option<&'a StatisticsLine>,
}

/// Checks that `stdout` shows `map` and then `explored`, and that `output_file` contains the latter.
pub fn check_output(
    map: &Map,
    explored: &Explored,
    stdout: &[u8],
    output_file: Option<&[u8]>,
) -> Result<(), GradedFailure> {
    let shape = GridShape::from_map_size(map.size());
    let transcript = Transcript::from_stdout(stdout);
    let final_view = &TerminalView::from_final_screens(&transcript, shape);
    let captured_view = TerminalView::from_initial_screen(&transcript, shape);
    let initial_view = select_initial_view(captured_view.as_ref(), final_view, shape);
    if initial_view.is_empty() && final_view.is_empty() {
        let width = map.size().width;
        return Err(GradedFailure::from_missing_screen(format!(
            "no screen was found: \
             the output contains neither a row of {width} letters nor statistics"
        )));
    }

    let first_screen = ScreenGrader {
        shape,
        expected: map.to_screen(),
        view: initial_view,
        map: initial_view.find_unknown_map(),
        statistics: initial_view.initial_statistics.as_ref(),
    };
    let second_screen = ScreenGrader {
        shape,
        expected: explored.to_screen(),
        view: final_view,
        map: final_view.find_explored_map(),
        statistics: final_view.final_statistics.as_ref(),
    };
    // Two maps in one view are ordered by position, and otherwise by time.
    let is_after_explored_map = |line_index| {
        second_screen.map.is_some_and(|map| {
            if initial_view.contains_map(map) {
                let is_side_by_side = first_screen
                    .map
                    .is_some_and(|unknown_map| unknown_map.line_range == map.line_range);
                !is_side_by_side && map.line_range.start < line_index
            } else {
                final_view.precedes_initial_screen
            }
        })
    };
    combine_results([
        first_screen.check_unknown_map(is_after_explored_map),
        second_screen.check_explored_map(explored),
        first_screen.check_statistics(CreditItem::InitialStatistics, is_after_explored_map),
        second_screen.check_statistics(CreditItem::FinalStatistics, |_| false),
        output_file.map_or(Ok(()), |contents| second_screen.check_file(contents)),
    ])
}

/// Returns `captured_view`, unless its unknown map is missing or incomplete and `final_view` has one.
fn select_initial_view<'a>(
    captured_view: Option<&'a TerminalView>,
    final_view: &'a TerminalView,
    shape: GridShape,
) -> &'a TerminalView {
    let Some(view) = captured_view else { return final_view };
    let has_complete_map = view
        .find_unknown_map()
        .is_some_and(|map| shape.describe_shape_error(map, &view.lines).is_none());
    if has_complete_map || final_view.find_unknown_map().is_none() { view } else { final_view }
}

impl ScreenGrader<'_> {
    /// Checks that `self.map` equals the input and precedes the explored map.
    fn check_unknown_map(
        &self,
        is_after_explored_map: impl Fn(usize) -> bool,
    ) -> Result<(), GradedFailure> {
        let credit_items = &[CreditItem::UnknownMap];
        let map = self.check_map_shape(UNKNOWN_MAP_NAME, credit_items)?;
        if let diff @ Some(_) = diff_grids(UNKNOWN_MAP_NAME, &self.expected.rows, &map.rows) {
            let reason = "the unknown map must equal the input";
            return Err(GradedFailure::new(credit_items, reason).with_diff(diff));
        }
        if is_after_explored_map(map.line_range.start) {
            let reason = "the unknown map must precede the explored map";
            return Err(GradedFailure::new(credit_items, reason));
        }
        Ok(())
    }

    fn check_explored_map(&self, explored: &Explored) -> Result<(), GradedFailure> {
        let label_items = &Label::ALL.map(CreditItem::Label);
        let map = self.check_map_shape(EXPLORED_MAP_NAME, label_items)?;
        if let Some(diff) = diff_grids(EXPLORED_MAP_NAME, &self.expected.rows, &map.rows) {
            let actual = to_character_grid(&map.rows);
            let failed_labels = list_failed_labels(explored, &actual);
            let failed_items = Vec::from_iter(failed_labels.into_iter().map(CreditItem::Label));
            let reason = describe_label_error(diff.position, explored, &actual);
            return Err(GradedFailure::new(&failed_items, reason).with_diff(Some(diff)));
        }
        if self.view.has_conflicting_map(map) {
            let reason = "the explored map is correct, but a different explored map follows";
            return Err(GradedFailure::new(label_items, reason));
        }
        Ok(())
    }

    /// Returns `self.map` if it is present and matches `self.shape`. Otherwise fails `credit_items`.
    fn check_map_shape(
        &self,
        map_name: &str,
        credit_items: &[CreditItem],
    ) -> Result<&PrintedGrid, GradedFailure> {
        let Some(map) = self.map else {
            let width = self.expected.rows[0].len();
            let reason = format!(
                "{map_name} wasn't found: \
                 each row must be on a separate line, with {width} consecutive letters"
            );
            return Err(GradedFailure::new(credit_items, reason));
        };
        let Some(shape_error) = self.shape.describe_shape_error(map, &self.view.lines) else {
            return Ok(map);
        };
        let diff = diff_grids(map_name, &self.expected.rows, &map.rows);
        Err(GradedFailure::new(credit_items, format!("{map_name} {shape_error}")).with_diff(diff))
    }

    /// Checks that `self.statistics` is correct, follows `self.map` and has a line index that
    /// doesn't satisfy `is_after_explored_map`.
    fn check_statistics(
        &self,
        credit_item: CreditItem,
        is_after_explored_map: impl Fn(usize) -> bool,
    ) -> Result<(), GradedFailure> {
        let expected = &self.expected.statistics;
        let reason = match self.statistics {
            None => format!("the {credit_item} are missing: no line matches '{expected}'"),
            Some(actual) if !actual.matches_text(expected) => {
                let actual_text = escape(actual.text.as_bytes());
                format!("the {credit_item} must be '{expected}', not '{actual_text}'")
            }
            Some(actual) if self.map.is_some_and(|map| map.line_range.end > actual.line_index) => {
                format!("the {credit_item} must follow the corresponding map")
            }
            Some(actual) if is_after_explored_map(actual.line_index) => {
                format!("the {credit_item} must precede the explored map")
            }
            Some(_) => return Ok(()),
        };
        Err(GradedFailure::new(&[credit_item], reason))
    }

    /// Checks the structure of the output file. An exact copy of an incorrect screen passes,
    /// because the screen checks already fail the corresponding credit items.
    fn check_file(&self, contents: &[u8]) -> Result<(), GradedFailure> {
        let MapScreen { rows: expected_rows, statistics: expected_statistics } = &self.expected;
        let lines = read_file_lines(contents);
        let Some((last_line, rows)) = lines.split_last() else {
            let failed_items = [CreditItem::FileStructure, CreditItem::TechnicalConstraints];
            let reason = format!("{OUTPUT_FILE} wasn't written, or is empty");
            return Err(GradedFailure::new(&failed_items, reason));
        };
        if lines.iter().any(|line| line == STALE_LINE) {
            let reason = format!(
                "{OUTPUT_FILE} existed before the run, and must be overwritten: its old text remains"
            );
            return Err(GradedFailure::new(&[CreditItem::FileStructure], reason));
        }
        let is_copied_map =
            |map: &PrintedGrid| map.rows == rows && rows.len() == expected_rows.len();
        let is_copied_incorrect_line = |actual: &StatisticsLine| {
            !actual.matches_text(expected_statistics) && actual.text == *last_line
        };
        let has_valid_map = rows == expected_rows || self.map.is_some_and(is_copied_map);
        let has_valid_statistics = last_line == expected_statistics
            || self.statistics.is_some_and(is_copied_incorrect_line);
        if has_valid_map && has_valid_statistics {
            return Ok(());
        }
        let expected_lines = [expected_rows, std::slice::from_ref(expected_statistics)].concat();
        let reason = format!("{OUTPUT_FILE} must contain only the explored screen");
        let diff = diff_grids(OUTPUT_FILE, &expected_lines, &lines);
        Err(GradedFailure::new(&[CreditItem::FileStructure], reason).with_diff(diff))
    }
}
