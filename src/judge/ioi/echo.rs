//! Simulates the echo of ENTER, over which a program may move the cursor up to erase its prompt.
//!
//! The judge can't observe when a program reads a key. Without the echo, such a movement ends one
//! row too high, and erases the statistics line instead of the prompt.

use anstream::adapter::strip_bytes;
use memchr::{memchr, memmem};

use super::statistics::StatisticsKind;

const CONTROL_SEQUENCE_INTRODUCER: &str = "\x1b[";

/// Returns `stdout` with a line break before each upward cursor movement that follows a prompt,
/// which is any text after the last statistics line. Returns `None` if there is no such movement.
pub fn insert_enter_echoes(stdout: &[u8]) -> Option<Vec<u8>> {
    let find_title = |kind: StatisticsKind| memmem::rfind(stdout, kind.get_title().as_bytes());
    let title_index = StatisticsKind::ALL.into_iter().filter_map(find_title).max()?;
    let line_end = title_index + memchr(b'\n', &stdout[title_index..])?;
    let (screens, remainder) = stdout.split_at(line_end);

    let mut echoed_output = screens.to_vec();
    let mut segment_start = 0;
    for sequence_start in memmem::find_iter(remainder, CONTROL_SEQUENCE_INTRODUCER) {
        if is_cursor_up(&remainder[sequence_start + CONTROL_SEQUENCE_INTRODUCER.len()..]) {
            let segment = &remainder[segment_start..sequence_start];
            echoed_output.extend(segment);
            if strip_bytes(segment).any(|text| !text.trim_ascii().is_empty()) {
                echoed_output.push(b'\n');
            }
            segment_start = sequence_start;
        }
    }
    echoed_output.extend(&remainder[segment_start..]);
    (echoed_output.len() > stdout.len()).then_some(echoed_output)
}

/// Returns whether `sequence`, without its introducer, starts with CUU or CPL.
fn is_cursor_up(sequence: &[u8]) -> bool {
    matches!(sequence.iter().find(|byte| !byte.is_ascii_digit()), Some(b'A' | b'F'))
}
