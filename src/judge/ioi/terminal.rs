//! A terminal emulator that retains the text of every row that scrolls out or is cleared.
//!
//! Each control function takes time proportional to at most the screen's area, and adds at most one
//! row of text. Time and memory are therefore linear in the size of the output.

use avt::ansi::{DecMode, EdScope, ElScope, Function};
use avt::{Observation, Observer, Row};

/// The size of the screen, which `docs/ioi.md` states.
const COLUMN_COUNT: u16 = 160;
const ROW_COUNT: u16 = 100;

pub struct Terminal {
    emulator: avt::Terminal,
    scrollback: Scrollback,
    /// All rows from this index on are blank, so they needn't be read or erased.
    used_row_count: u16,
    executed_function_count: usize,
}

/// The text of a terminal at one moment, with wrapped rows joined.
#[derive(Clone)]
pub struct Capture {
    /// Higher for a later moment.
    pub sequence_number: usize,
    /// The length in bytes of the scrollback, to which text is only ever appended.
    pub scrollback_length: usize,
    /// The text of the screen, which continues the scrollback.
    pub screen_text: String,
}

struct Scrollback(String);

impl Terminal {
    pub fn new() -> Self {
        let emulator = avt::Terminal::new(COLUMN_COUNT.into(), ROW_COUNT.into())
            .expect("COLUMN_COUNT and ROW_COUNT are positive");
        Self {
            emulator,
            scrollback: Scrollback(String::new()),
            used_row_count: 0,
            executed_function_count: 0,
        }
    }

    pub fn execute_function(&mut self, function: Function) {
        let is_alternate_screen = |mode: &DecMode| {
            matches!(mode, DecMode::AltScreenBuffer | DecMode::SaveCursorAltScreenBuffer)
        };
        self.executed_function_count += 1;
        let cursor = self.emulator.cursor();
        match function {
            // Colours and other attributes aren't graded.
            Function::Sgr(_) => {}
            Function::Ed(EdScope::All | EdScope::ScrollAll) | Function::Decaln => {
                self.clear_screen();
            }
            Function::Ed(EdScope::Below) if (cursor.col, cursor.row) == (0, 0) => {
                self.clear_screen();
            }
            Function::Decset(modes) | Function::Decrst(modes)
                if modes.as_slice().iter().any(is_alternate_screen) =>
            {
                self.clear_screen();
            }
            Function::Ris => {
                self.emulator.execute([Function::Decstr, Function::Decst8c]);
                self.clear_screen();
            }
            Function::Rep(count) => self.print_text(Function::Rep(count.min(COLUMN_COUNT))),
            Function::Print(_) => self.print_text(function),
            Function::Ed(EdScope::Below) => self.erase_below_cursor(),
            Function::Il(row_count) | Function::Sd(row_count) => {
                self.shift_text_down(function, row_count)
            }
            Function::Ri => self.shift_text_down(function, 1),
            _ => self.emulator.execute_with(function, &mut self.scrollback),
        }
    }

    /// Returns the text of the cursor's row, preceded by the row above if that wraps into it.
    pub fn read_cursor_line(&self) -> String {
        let screen = self.emulator.screen();
        let row_index = self.emulator.cursor().row;
        let previous_row = row_index.checked_sub(1).and_then(|index| screen.row(index));
        let rows = [previous_row.filter(|row| row.wraps_to_next()), screen.row(row_index)];
        let mut text = String::new();
        for row in rows.into_iter().flatten() {
            append_row(&mut text, row);
        }
        text
    }

    pub fn capture_screen(&self) -> Capture {
        let mut screen_text = String::new();
        for row in self.emulator.screen().visible_rows().take(self.used_row_count.into()) {
            append_row(&mut screen_text, row);
        }
        Capture {
            sequence_number: self.executed_function_count,
            scrollback_length: self.scrollback.0.len(),
            screen_text,
        }
    }

    /// Returns the scrollback, followed by the final screen.
    pub fn into_text(mut self) -> String {
        self.clear_screen();
        self.scrollback.0
    }

    fn print_text(&mut self, function: Function) {
        self.emulator.execute_with(function, &mut self.scrollback);
        self.used_row_count = self.used_row_count.max(self.get_cursor_row_number());
    }

    /// Executes `function`, which moves text down by at most `row_count` rows, or by 1 for 0.
    fn shift_text_down(&mut self, function: Function, row_count: u16) {
        self.emulator.execute(function);
        self.used_row_count = self.used_row_count.saturating_add(row_count.max(1)).min(ROW_COUNT);
    }

    fn erase_below_cursor(&mut self) {
        let is_text_below = self.get_cursor_row_number() < self.used_row_count;
        self.emulator.execute(if is_text_below {
            Function::Ed(EdScope::Below)
        } else {
            Function::El(ElScope::ToRight)
        });
    }

    /// Returns the 1-based number of the cursor's row.
    pub fn get_cursor_row_number(&self) -> u16 {
        self.emulator.cursor().row as u16 + 1
    }

    /// Moves the screen's text to the scrollback, and moves the cursor home, as DOS does.
    fn clear_screen(&mut self) {
        if self.used_row_count > 0 {
            let Capture { screen_text, .. } = self.capture_screen();
            self.scrollback.0 += &screen_text;
            self.scrollback.0.push('\n');
            let last_used_row = Function::Cup(self.used_row_count, 1);
            self.emulator.execute([last_used_row, Function::Ed(EdScope::Above)]);
            self.erase_below_cursor();
            self.used_row_count = 0;
        }
        self.emulator.execute(Function::Cup(1, 1));
    }
}

impl Observer for Scrollback {
    type Output = ();

    fn evicted(&mut self, _: &mut Observation, row: &Row) {
        append_row(&mut self.0, row);
    }

    fn end(&mut self, _: &mut Observation) {}
}

/// Appends one character per column of `row` to `text`, so that a wide character is followed by a
/// space. Unless `row` wraps, trims its trailing spaces and ends the line.
fn append_row(text: &mut String, row: &Row) {
    let cells = row.cells();
    if row.wraps_to_next() {
        text.extend(cells.iter().map(avt::Cell::char));
        return;
    }
    let length = cells.iter().rposition(|cell| cell.char() != ' ').map_or(0, |index| index + 1);
    text.extend(cells[..length].iter().map(avt::Cell::char));
    if !text.ends_with('\n') {
        text.push('\n');
    }
}
