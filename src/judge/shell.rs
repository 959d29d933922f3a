//! Formats command lines that the user can paste into a shell.

use std::ffi::{OsStr, OsString};

use crate::text::escape_lines;

/// Quotes `arguments` for the platform's shell and joins them. Control characters are escaped.
pub fn format_command_line(arguments: &[OsString]) -> String {
    let quoted_arguments: Vec<_> =
        arguments.iter().map(|argument| escape_lines(&quote_argument(argument))).collect();
    quoted_arguments.join(" ")
}

/// Quotes `argument` for a POSIX shell. A character that is unsafe to print on a terminal becomes a
/// `printf` command substitution.
#[cfg(not(windows))]
fn quote_argument(argument: &OsStr) -> Vec<u8> {
    // Quoting fails only for a NUL byte, which an argument cannot contain.
    let quote_bytes = |text: &[u8]| shlex::bytes::try_quote(text).unwrap_or_default().into_owned();
    let mut quoted_bytes = Vec::new();
    let mut printable_run = Vec::new();
    for character in crate::text::split_characters(argument.as_encoded_bytes()) {
        if character != b"\t" && escape_lines(character).as_bytes() == character {
            printable_run.extend(character);
            continue;
        }
        if !printable_run.is_empty() {
            quoted_bytes.extend(quote_bytes(&std::mem::take(&mut printable_run)));
        }
        let octal_escapes: String = character.iter().map(|byte| format!("\\{byte:03o}")).collect();
        quoted_bytes.extend(format!(r#""$(printf '{octal_escapes}')""#).bytes());
    }
    if !printable_run.is_empty() || quoted_bytes.is_empty() {
        quoted_bytes.extend(quote_bytes(&printable_run));
    }
    quoted_bytes
}

/// Quotes `argument` with double quotes, the only kind that both cmd and PowerShell support.
#[cfg(windows)]
fn quote_argument(argument: &OsStr) -> Vec<u8> {
    let argument = argument.to_string_lossy();
    let is_safe_unquoted =
        |character: char| character.is_alphanumeric() || r"-_./\:".contains(character);
    if !argument.is_empty() && argument.chars().all(is_safe_unquoted) {
        return argument.into_owned().into();
    }
    // Backslashes before a quote would escape it, so they are doubled.
    let mut segments = Vec::new();
    for segment in argument.split('"') {
        let trailing_backslashes = &segment[segment.trim_end_matches('\\').len()..];
        segments.push(format!("{segment}{trailing_backslashes}"));
    }
    format!("\"{}\"", segments.join("\"\"")).into()
}
