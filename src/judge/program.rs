//! Runs a user's program with given bytes on its standard input.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::process::{self, Limits, Run};
use crate::harness::files::escape_path;

/// Runs the program `arguments[0]` with the remaining `arguments`, under `limits`.
pub fn run_program(arguments: &[OsString], stdin: &[u8], limits: Limits) -> Result<Run> {
    let mut command = Command::new(resolve_executable(&arguments[0]));
    command.args(&arguments[1..]).stdin(create_stdin_file(stdin)?);
    process::run_command(command, limits).with_context(|| format_spawn_error(arguments[0].as_ref()))
}

fn format_spawn_error(name: &Path) -> String {
    let hint = if name.is_file() {
        " (prefix the file with its interpreter, or with ./ if it is executable)"
    } else if escape_path(name).contains(' ') {
        " (the command is not parsed by a shell: remove the quotes)"
    } else {
        ""
    };
    format!("cannot run {}{hint}", escape_path(name))
}

/// Writes `bytes` to an anonymous temporary file. Contest judges redirect standard input from a
/// regular file, and fast input routines query its size or memory-map it.
fn create_stdin_file(bytes: &[u8]) -> Result<File> {
    let write_result = tempfile::tempfile().and_then(|mut file| {
        file.write_all(bytes)?;
        file.rewind()?;
        Ok(file)
    });
    write_result.with_context(|| {
        format!("cannot write the input to {}", escape_path(&std::env::temp_dir()))
    })
}

/// Resolves `name` through `PATH` on Windows, where `Command` appends only `.exe` and would not
/// find `npx.cmd`.
fn resolve_executable(name: &OsStr) -> PathBuf {
    #[cfg(windows)]
    if let Ok(path) = which::which(name) {
        return path;
    }
    name.into()
}
