//! Hints that suggest command-line options for a failing program.

use crate::judge::ioi::credits::CreditItem;
use crate::judge::ioi::grade::{Deduction, Grade};
use crate::judge::ioi::{IoiOptions, IoiTask};
use crate::judge::verdict::FailureKind;
use crate::maze::Walls;

/// The hint for a whitespace-only failure in a user's suite, where whitespace may be insignificant.
pub const WHITESPACE_HINT: &str =
    "--tokens compares tokens and ignores the whitespace between them";

/// Returns hints about `options` for a case that fails with `kind` and `grade`. A program that
/// prints no screen, or a wrong unknown map, may not have received or parsed its input.
pub fn list_input_hints(
    task: IoiTask,
    options: &IoiOptions,
    kind: FailureKind,
    grade: &Grade,
) -> Vec<String> {
    let mut hints = Vec::new();
    let has_no_screen = grade.deduction == Deduction::NoScreen;
    if options.keys.is_some() {
        if matches!(kind, FailureKind::Timeout | FailureKind::OutputLimit) {
            hints.push("check the --keys value, and set the delay to 0".into());
        }
    } else if has_no_screen || grade.deduction.contains(CreditItem::UnknownMap) {
        let input_location = match task.get_input_file_name() {
            Some(file) if options.uses_files() => format!("only in {file}"),
            Some(file) => format!("on standard input, and --files writes it to {file}"),
            None => "on standard input".into(),
        };
        hints.push(format!("the input is {input_location}; --keys sends menu input or ENTER"));
    }
    if has_no_screen && task == IoiTask::MazeSolving && options.walls != Some(Walls::Cp437) {
        hints.push("--walls cp437 encodes the input's walls as character 219, not as '[['".into());
    }
    hints
}
