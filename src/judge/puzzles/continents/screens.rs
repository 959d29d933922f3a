//! Locates the two screens of task 411 in a program's output.

use crate::continents::Label;
use crate::judge::ioi::grids::{GridShape, PrintedGrid};
use crate::judge::ioi::statistics::{StatisticsKind, StatisticsLine};
use crate::judge::ioi::transcript::Transcript;

/// The maps and the statistics in the text of a terminal at one moment.
pub struct TerminalView {
    pub lines: Vec<String>,
    /// All maps, from the top.
    maps: Vec<PrintedGrid>,
    pub initial_statistics: Option<StatisticsLine>,
    pub final_statistics: Option<StatisticsLine>,
    /// Whether this view was overwritten, and dates from before the initial statistics were printed.
    pub precedes_initial_screen: bool,
}

impl TerminalView {
    /// Returns the view in which the explored map is graded.
    pub fn from_final_screens(transcript: &Transcript, shape: GridShape) -> Self {
        let contains_explored_map = |lines| Self::new(lines, shape).maps.iter().any(is_explored);
        let Some(capture) =
            transcript.find_overwritten_screen(StatisticsKind::Final, contains_explored_map)
        else {
            return Self::new(transcript.list_lines(), shape);
        };
        let precedes_initial_screen = transcript
            .get_captures(StatisticsKind::Initial)
            .is_some_and(|initial| capture.sequence_number < initial.first.sequence_number);
        Self { precedes_initial_screen, ..Self::new(transcript.list_lines_at(capture), shape) }
    }

    /// Returns the view at the moment when the initial statistics were printed, as a program may
    /// then relabel the unknown map in place. Returns `None` if that line was never printed.
    ///
    /// If the line was printed repeatedly, the last moment counts, unless relabelling had begun by
    /// then. In that case the first moment counts.
    pub fn from_initial_screen(transcript: &Transcript, shape: GridShape) -> Option<Self> {
        let captures = transcript.get_captures(StatisticsKind::Initial)?;
        let view = Self::new(transcript.list_lines_at(&captures.last), shape);
        let nearest_map = view.maps.iter().rfind(|map| is_above(map, &view.initial_statistics));
        if nearest_map.is_some_and(has_labels) {
            return Some(Self::new(transcript.list_lines_at(&captures.first), shape));
        }
        Some(view)
    }

    fn new(lines: Vec<String>, shape: GridShape) -> Self {
        let initial_statistics = StatisticsKind::Initial.find_last_line(&lines);
        let final_statistics = StatisticsKind::Final.find_last_line(&lines);
        let masked_lines: Vec<String> = lines.iter().map(|line| mask_statistics(line)).collect();

        // The explored map may start on the same line as the initial statistics.
        let second_screen_start = initial_statistics.as_ref().map_or(0, |line| line.line_index);
        let mut maps = Vec::new();
        for search_range in [0..second_screen_start, second_screen_start..masked_lines.len()] {
            let grids = shape.find_grids(&masked_lines, search_range);
            maps.extend(shape.merge_adjacent_grids(&masked_lines, grids));
        }
        Self { lines, maps, initial_statistics, final_statistics, precedes_initial_screen: false }
    }

    pub fn is_empty(&self) -> bool {
        self.maps.is_empty() && self.initial_statistics.is_none() && self.final_statistics.is_none()
    }

    pub fn contains_map(&self, map: &PrintedGrid) -> bool {
        self.maps.contains(map)
    }

    /// Returns the last map of `W` and `G` above `initial_statistics`, falling back to the first
    /// such map.
    pub fn find_unknown_map(&self) -> Option<&PrintedGrid> {
        let mut maps = self.maps.iter().filter(|map| !is_explored(map));
        maps.clone().rfind(|map| is_above(map, &self.initial_statistics)).or_else(|| maps.next())
    }

    /// Returns the last map above `final_statistics`, falling back to the last map in the output.
    /// The unknown map is excluded.
    pub fn find_explored_map(&self) -> Option<&PrintedGrid> {
        let unknown_map = self.find_unknown_map();
        let mut maps = self.maps.iter().filter(|map| Some(*map) != unknown_map);
        maps.clone().rfind(|map| is_above(map, &self.final_statistics)).or(maps.next_back())
    }

    /// Returns whether a different explored map follows `explored_map`.
    pub fn has_conflicting_map(&self, explored_map: &PrintedGrid) -> bool {
        let mut subsequent_maps =
            self.maps.iter().filter(|map| map.line_range.start >= explored_map.line_range.end);
        subsequent_maps.any(|map| is_explored(map) && map.rows != explored_map.rows)
    }
}

fn is_above(map: &PrintedGrid, statistics: &Option<StatisticsLine>) -> bool {
    statistics.as_ref().is_some_and(|statistics| map.line_range.start < statistics.line_index)
}

/// Returns whether fewer than half of the squares of `map` are `W` or `G`.
fn is_explored(map: &PrintedGrid) -> bool {
    let count_unexplored = |row: &String| memchr::memchr2_iter(b'W', b'G', row.as_bytes()).count();
    let unexplored_count: usize = map.rows.iter().map(count_unexplored).sum();
    let square_count: usize = map.rows.iter().map(|row| row.chars().count()).sum();
    2 * unexplored_count < square_count
}

fn has_labels(map: &PrintedGrid) -> bool {
    let is_label = |byte| Label::ALL.iter().any(|label| label.letter() == byte);
    map.rows.iter().any(|row| row.bytes().any(is_label))
}

/// Returns `line` with its statistics in lower case, so that their letters can't be parsed as a row
/// of a small map.
fn mask_statistics(line: &str) -> String {
    let mut line = line.to_owned();
    let titles = [StatisticsKind::Initial, StatisticsKind::Final].map(StatisticsKind::get_title);
    if let Some(start) = titles.iter().find_map(|title| line.find(title))
        && let Some((statistics_text, _)) = line[start..].rsplit_once('=')
    {
        let end = start + statistics_text.len();
        line[start..end].make_ascii_lowercase();
    }
    line
}
