//! Replays standard output in a terminal, and records what that terminal displayed.

use std::collections::HashMap;

use avt::ansi::Function;

use super::lines::{decode_output, split_lines};
use super::statistics::StatisticsKind;
use super::terminal::{Capture, Terminal};

/// The emulator evicts rows only after a whole run of text, so the text is fed in chunks.
const CHUNK_BYTES: usize = 4096;

/// Every screen that a program cleared, its final screen, and the screens on which it printed
/// statistics.
pub struct Transcript {
    text: String,
    captures_by_kind: HashMap<StatisticsKind, StatisticsCaptures>,
}

/// The moments at which a statistics line was printed with its final values.
pub struct StatisticsCaptures {
    values: String,
    pub first: Capture,
    pub last: Capture,
}

impl Transcript {
    pub fn from_stdout(stdout: &[u8]) -> Self {
        let mut captures_by_kind = HashMap::new();
        let terminal = replay_output(stdout, |terminal, printed_text| {
            if !printed_text.is_empty() {
                capture_statistics(&mut captures_by_kind, terminal, printed_text);
            }
        });
        Self { text: terminal.into_text(), captures_by_kind }
    }

    /// Returns the non-blank lines of every cleared screen, then those of the final screen.
    pub fn list_lines(&self) -> Vec<String> {
        split_lines(&self.text)
    }

    /// Returns the lines that `list_lines` would return if the output ended at `capture`.
    pub fn list_lines_at(&self, capture: &Capture) -> Vec<String> {
        list_captured_lines(&self.text, capture)
    }

    /// Returns the capture of a completed screen whose grid and statistics line of `kind` were both
    /// erased or overwritten, for example by a menu. That is equivalent to clearing the screen.
    ///
    /// `contains_grid` detects the remaining rows of the grid. The first capture applies if the last
    /// one is only a status line that repeats the statistics.
    pub fn find_overwritten_screen(
        &self,
        kind: StatisticsKind,
        contains_grid: impl Fn(Vec<String>) -> bool,
    ) -> Option<&Capture> {
        let StatisticsCaptures { first, last, .. } = self.get_captures(kind)?;
        [last, first].into_iter().find(|capture| {
            let captured_lines = split_lines(&capture.screen_text);
            let remaining_lines = split_lines(&self.text[capture.scrollback_length..]);
            let has_statistics_line = kind
                .find_last_line(&captured_lines)
                .is_some_and(|line| remaining_lines.contains(&captured_lines[line.line_index]));
            !has_statistics_line && !contains_grid(remaining_lines)
        })
    }

    pub fn get_captures(&self, kind: StatisticsKind) -> Option<&StatisticsCaptures> {
        self.captures_by_kind.get(&kind)
    }
}

/// Returns the lines of the last grid that was drawn before the cursor moved up, with all preceding
/// lines. A grid is detected by a printed line that satisfies `is_grid_line`.
///
/// This recovers an overwritten screen that has no statistics line.
pub fn list_lines_before_redraw(
    stdout: &[u8],
    is_grid_line: impl Fn(String) -> bool,
) -> Vec<String> {
    let mut capture = None;
    let mut has_uncaptured_grid = false;
    let mut previous_row_number = 1;
    let terminal = replay_output(stdout, |terminal, printed_text| {
        let row_number = terminal.get_cursor_row_number();
        if has_uncaptured_grid && row_number < previous_row_number {
            capture = Some(terminal.capture_screen());
            has_uncaptured_grid = false;
        }
        previous_row_number = row_number;
        has_uncaptured_grid |=
            !printed_text.is_empty() && is_grid_line(terminal.read_cursor_line());
    });
    capture.map_or_default(|capture| list_captured_lines(&terminal.into_text(), &capture))
}

/// Returns the scrollback and the screen at `capture`. `final_text` is the terminal's text at the end.
fn list_captured_lines(final_text: &str, capture: &Capture) -> Vec<String> {
    split_lines(&[&final_text[..capture.scrollback_length], &capture.screen_text].concat())
}

/// Replays `stdout`, and calls `observe` at the end, and before and after each control function other
/// than a change of colour. `observe` receives the text that was printed since its previous call.
fn replay_output(stdout: &[u8], mut observe: impl FnMut(&Terminal, &str)) -> Terminal {
    // A terminal driver translates LF to CRLF. A form feed also starts a line.
    let text = decode_output(stdout).replace(['\n', '\x0c'], "\r\n");
    let mut parser = avt::Parser::new();
    let mut terminal = Terminal::new();
    let mut printed_text = String::new();
    let mut remainder = text.as_str();
    while !remainder.is_empty() {
        let (chunk, next_chunks) = remainder.split_at(remainder.floor_char_boundary(CHUNK_BYTES));
        remainder = next_chunks;
        for function in parser.feed(chunk) {
            match &function {
                Function::Print(text) => printed_text += text,
                Function::Sgr(_) | Function::Rep(_) => {}
                _ => {
                    observe(&terminal, &printed_text);
                    printed_text.clear();
                    terminal.execute_function(function);
                    observe(&terminal, "");
                    continue;
                }
            }
            terminal.execute_function(function);
        }
    }
    observe(&terminal, &printed_text);
    terminal
}

/// Captures the screen if `printed_text` printed a statistics line or changed its values.
fn capture_statistics(
    captures_by_kind: &mut HashMap<StatisticsKind, StatisticsCaptures>,
    terminal: &Terminal,
    printed_text: &str,
) {
    let cursor_line = [terminal.read_cursor_line()];
    for kind in StatisticsKind::ALL {
        let Some(line) = kind.find_last_line(&cursor_line) else { continue };
        let values = kind.extract_values(&line);
        match captures_by_kind.get_mut(&kind) {
            Some(captures) if captures.values == values => {
                if printed_text.contains(kind.get_title()) {
                    captures.last = terminal.capture_screen();
                }
            }
            _ => {
                let capture = terminal.capture_screen();
                let captures = StatisticsCaptures { values, first: capture.clone(), last: capture };
                captures_by_kind.insert(kind, captures);
            }
        }
    }
}
