//! The commands that a report suggests for a failure.

use std::ffi::OsString;
use std::path::{self, Path};

use anyhow::Result;

use crate::harness::solver_run::SolverRun;
use crate::judge::compare::Comparison;
use crate::judge::config::{JudgeConfig, RunConfig, StressConfig};
use crate::judge::ioi::files::ESCAPE_KEY;
use crate::judge::ioi::get_walls_name;
use crate::judge::puzzles::list_suite_names;
use crate::judge::session::{DEFAULT_MEMORY_MIB, DEFAULT_TIMEOUT};
use crate::judge::shell::format_command_line;

/// Returns the command that reruns only the case at `case_path` of `config.suite`.
pub fn format_case_command(config: &JudgeConfig, case_path: &str) -> String {
    let mut arguments: Vec<OsString> = vec!["gridgold".into(), "judge".into()];
    arguments.push(config.suite.clone().into());
    if let Some(puzzle) = config.puzzle {
        arguments.extend(["--puzzle".into(), puzzle.name.into()]);
    }
    for layout in &config.layouts {
        arguments.extend(["--layout".into(), layout.to_string().into()]);
    }
    arguments.extend(["--filter".into(), case_path.into()]);
    match config.comparison {
        Comparison::Bytes => {}
        Comparison::Tokens { tolerance: None } => arguments.push("--tokens".into()),
        Comparison::Tokens { tolerance: Some(tolerance) } => {
            arguments.extend(["--tolerance".into(), format!("{tolerance:?}").into()]);
        }
    }
    arguments.extend(list_run_arguments(&config.run));
    format_command_line(&arguments)
}

/// Returns the command that runs the program on the input that `stress` saved as `input_path`.
pub fn format_saved_input_command(config: &StressConfig, input_path: &Path) -> String {
    // Without `./`, `input_path` could be parsed as a built-in suite or as an option.
    let path_text = input_path.to_string_lossy();
    let is_ambiguous = list_suite_names().contains(&&*path_text) || path_text.starts_with('-');
    let suite = if is_ambiguous { Path::new(".").join(input_path) } else { input_path.into() };
    let mut arguments: Vec<OsString> = vec!["gridgold".into(), "judge".into(), suite.into()];
    arguments.extend(["--puzzle".into(), config.puzzle.name.into()]);
    arguments.extend(list_run_arguments(&config.run));
    format_command_line(&arguments)
}

/// Returns the arguments that reproduce `config`, except `--jobs`.
fn list_run_arguments(config: &RunConfig) -> Vec<OsString> {
    let RunConfig { session, ioi_options, .. } = config;
    let mut arguments = Vec::new();
    if session.timeout != DEFAULT_TIMEOUT {
        let seconds = session.timeout.as_nanos() as f64 / 1e9;
        arguments.extend(["--timeout".into(), seconds.to_string().into()]);
    }
    if session.memory_mib != DEFAULT_MEMORY_MIB {
        arguments.extend(["--memory".into(), session.memory_mib.to_string().into()]);
    }
    if ioi_options.has_files_flag {
        arguments.push("--files".into());
    }
    if let Some(keys) = &ioi_options.keys {
        arguments.extend(["--keys".into(), keys.replace('\x1b', ESCAPE_KEY).into()]);
    }
    if let Some(walls) = ioi_options.walls {
        arguments.extend(["--walls".into(), get_walls_name(walls).into()]);
    }
    arguments.push("--".into());
    arguments.extend(session.command.iter().cloned());
    arguments
}

/// Returns the `cargo xtask new-case` command that adds `input` as a case, or `None` outside a
/// gridgold checkout.
pub fn format_new_case_command(config: &StressConfig, input: &[u8]) -> Result<Option<String>> {
    let StressConfig { puzzle, seed, .. } = *config;
    let is_in_checkout = std::env::current_dir()?.ancestors().any(|directory| {
        directory.join("xtask").is_dir() && directory.join("cases").join(puzzle.name).is_dir()
    });
    if !is_in_checkout {
        return Ok(None);
    }
    let input_argument = match &config.save_path {
        Some(path) if config.run.ioi_options.walls.is_none() => {
            format_command_line(&[path::absolute(path)?.into()])
        }
        // Neither cmd nor PowerShell supports here-documents.
        _ if cfg!(windows) => return Ok(None),
        _ => format!("<<'EOF'\n{}EOF", String::from_utf8_lossy(input)),
    };
    let (category, _reason) = SolverRun::new(puzzle, input).classify();
    let case_name = format!("{}/{category}/stress-{seed}", puzzle.name);
    Ok(Some(format!("cargo xtask new-case {case_name} {input_argument}")))
}
