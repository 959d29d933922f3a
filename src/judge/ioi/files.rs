//! Implements `--files`: the program runs in the current directory, and uses the input and output
//! files that its task specifies.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::IoiTask;
use super::backup::{self, DirectoryLock};
use crate::harness::files::{decode_text, escape_path, format_read_error, normalize_line_endings};
use crate::judge::process::{self, Limits, Run};
use crate::judge::session::Session;

/// The placeholder for the Escape key in `--keys`.
pub const ESCAPE_KEY: &str = "{ESC}";
/// Each line of the output file that exists before some runs of task 411.
pub const STALE_LINE: &str = "This is the output of an earlier run. Overwrite this file.";
/// The limit on stdout that isn't judged, which may contain every frame of a maze animation.
const UNJUDGED_STDOUT_LIMIT_BYTES: usize = 64 << 20;
/// The directory that the statements specify. Outside Windows it is a file name prefix.
const STATEMENT_DIRECTORY: &str = r"C:\IOI\DAY-1\";

/// Converts `keys` to stdin lines, replacing `{N}` and `{M}` with the first two tokens of `input`.
fn expand_keys(keys: &str, input: &[u8]) -> String {
    let input = String::from_utf8_lossy(input);
    let mut lines = keys.replace(',', "\n").replace(ESCAPE_KEY, "\x1b") + "\n";
    for (placeholder, dimension) in ["{N}", "{M}"].into_iter().zip(input.split_whitespace()) {
        lines = lines.replace(placeholder, dimension);
    }
    lines
}

/// The paths of the task's files in each directory that the program may use.
pub struct TaskFiles {
    task: IoiTask,
    input_paths: Vec<PathBuf>,
    output_paths: Vec<PathBuf>,
    /// The paths to back up: existing case variants, then `input_paths` and `output_paths`.
    conflicting_paths: Vec<PathBuf>,
    _lock: DirectoryLock,
}

impl TaskFiles {
    /// Locks the directories that `command` may use until the returned value is dropped.
    pub fn new(task: IoiTask, command: &[OsString]) -> Result<Self> {
        let directories = list_program_directories(command)
            .context("--files cannot resolve the program's directories")?;
        let _lock = DirectoryLock::new(&directories)?;
        let input_paths = build_task_paths(&directories, task.get_input_file_name());
        let output_paths = build_task_paths(&directories, task.get_output_file_name());
        let task_paths = [&input_paths[..], &output_paths].concat();
        let mut conflicting_paths = Vec::new();
        for directory in &directories {
            for entry in fs::read_dir(directory).with_context(|| format_read_error(directory))? {
                let path = entry.with_context(|| format_read_error(directory))?.path();
                let is_case_variant = task_paths
                    .iter()
                    .any(|task_path| task_path.as_os_str().eq_ignore_ascii_case(&path));
                if is_case_variant && !task_paths.contains(&path) {
                    conflicting_paths.push(path);
                }
            }
        }
        conflicting_paths.extend(task_paths);
        Ok(Self { task, input_paths, output_paths, conflicting_paths, _lock })
    }

    /// Runs the program of `session` with `input` in the task's input file, and with `keys` on
    /// stdin. Returns the run and the decoded output file, if the task has one.
    pub fn run_program(
        &self,
        session: &Session,
        input: &[u8],
        keys: Option<&str>,
        mut limits: Limits,
    ) -> Result<(Run, Option<Vec<u8>>)> {
        let stdin = match keys {
            Some(keys) => expand_keys(keys, input).into(),
            None if self.input_paths.is_empty() => input.to_vec(),
            None => Vec::new(),
        };
        let max_file_bytes = limits.stdout_bytes;
        if self.task == IoiTask::MazeGeneration {
            limits.stdout_bytes = UNJUDGED_STDOUT_LIMIT_BYTES;
        }
        self.run_with_files(input, max_file_bytes, || session.run_program(&stdin, limits))
    }

    /// Writes `input` to `input_paths`, calls `run_program`, reads up to `max_file_bytes` of the
    /// output file, and restores the user's files.
    fn run_with_files(
        &self,
        input: &[u8],
        max_file_bytes: usize,
        run_program: impl FnOnce() -> Result<Run>,
    ) -> Result<(Run, Option<Vec<u8>>)> {
        let mut backed_up_paths = Vec::new();
        let mut cleanup_results = Vec::new();
        let result = self.back_up_conflicting_files(&mut backed_up_paths).and_then(|()| {
            let stale_output = build_stale_output(self.task, input);
            let result =
                self.create_task_files(input, stale_output.as_deref()).and_then(|()| run_program());
            process::kill_orphans();
            let result = result.and_then(|run| {
                Ok((run, self.read_output(max_file_bytes, stale_output.as_deref())?))
            });
            for path in &self.output_paths {
                _ = fs::remove_file(path);
            }
            for path in self.input_paths.iter().filter(|path| backup::path_exists(path)) {
                cleanup_results.push(backup::remove_if_unchanged(path, input));
            }
            result
        });
        cleanup_results.extend(backed_up_paths.into_iter().map(backup::restore_from_backup));
        let errors =
            cleanup_results.iter().filter_map(|cleanup_result| cleanup_result.as_ref().err());
        let error_messages: Vec<String> = errors.map(|error| format!("{error:#}")).collect();
        ensure!(error_messages.is_empty(), "{}", error_messages.join("; "));
        result
    }

    fn back_up_conflicting_files<'a>(&'a self, backed_up_paths: &mut Vec<&'a Path>) -> Result<()> {
        for path in self.conflicting_paths.iter().filter(|path| backup::path_exists(path)) {
            backup::move_to_backup(path)?;
            backed_up_paths.push(path);
        }
        Ok(())
    }

    fn create_task_files(&self, input: &[u8], stale_output: Option<&[u8]>) -> Result<()> {
        create_files(&self.input_paths, input)?;
        stale_output.map_or(Ok(()), |contents| create_files(&self.output_paths, contents))
    }

    /// Returns up to `max_file_bytes` of the output file, or `None` if the task has no output file.
    /// The contents are empty if each path is missing or still contains `stale_output`.
    fn read_output(
        &self,
        max_file_bytes: usize,
        stale_output: Option<&[u8]>,
    ) -> Result<Option<Vec<u8>>> {
        let Some(first_path) = self.output_paths.first() else { return Ok(None) };
        // Test for free space, so that a full disk is a judge error rather than a failed case.
        let probe_file =
            tempfile::tempfile_in(backup::build_backup_path(first_path).with_file_name(""));
        let write_result = probe_file.and_then(|mut file| file.write_all(b"test"));
        write_result.with_context(|| format!("cannot write {}", escape_path(first_path)))?;

        let mut bytes = Vec::new();
        for path in &self.output_paths {
            if bytes.is_empty() && path.is_file() {
                _ = File::open(path)
                    .and_then(|file| file.take(max_file_bytes as u64).read_to_end(&mut bytes));
                if Some(bytes.as_slice()) == stale_output {
                    bytes.clear();
                }
            }
        }
        Ok(Some(normalize_line_endings(decode_text(bytes))))
    }
}

/// Returns the contents of the output file before the run on `input`, if that file exists.
///
/// Task 411 provides a sample `411-MAP.OU`, so a program must work with and without that file. It
/// exists if the number of `G` is odd. It is longer than any correct output, which exposes a program
/// that doesn't truncate it. The menus of task 412 may ask before they overwrite a file.
fn build_stale_output(task: IoiTask, input: &[u8]) -> Option<Vec<u8>> {
    const MIN_LINE_COUNT: usize = 4;
    let ground_count = input.iter().filter(|byte| byte.eq_ignore_ascii_case(&b'G')).count();
    if task != IoiTask::Continents || ground_count.is_multiple_of(2) {
        return None;
    }
    let line_count = MIN_LINE_COUNT + 2 * input.len() / STALE_LINE.len();
    Some(format!("{STALE_LINE}\n").repeat(line_count).into_bytes())
}

fn create_files(paths: &[PathBuf], contents: &[u8]) -> Result<()> {
    for path in paths {
        let write_result = File::create_new(path).and_then(|mut file| file.write_all(contents));
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        // Some file systems, such as exFAT, reject names that contain `STATEMENT_DIRECTORY`.
        if !file_name.starts_with(STATEMENT_DIRECTORY) {
            write_result.with_context(|| format!("cannot write {}", escape_path(path)))?;
        }
    }
    Ok(())
}

/// Returns the current directory and the parent of each file in `command` whose path is relative or
/// inside the current directory. The same rule applies to symlink targets.
fn list_program_directories(command: &[OsString]) -> io::Result<BTreeSet<PathBuf>> {
    let current_directory = Path::new(".").canonicalize()?;
    let mut directories = BTreeSet::from([current_directory.clone()]);
    for argument in command {
        let mut path = PathBuf::from(argument);
        while path.is_file() {
            let directory = path::absolute(&path)?.with_file_name("").canonicalize()?;
            if path.is_absolute() && !directory.starts_with(&current_directory) {
                break;
            }
            directories.insert(directory);
            let Ok(target) = path.read_link() else { break };
            path.set_file_name(target);
        }
    }
    Ok(directories)
}

/// Returns each path in `directories` that a program may use for the task file `file_name`.
fn build_task_paths(directories: &BTreeSet<PathBuf>, file_name: Option<&str>) -> Vec<PathBuf> {
    let Some(file_name) = file_name else { return Vec::new() };
    let mut paths = Vec::new();
    for directory in directories {
        paths.push(directory.join(file_name));
        if !cfg!(windows) {
            paths.push(directory.join(format!("{STATEMENT_DIRECTORY}{file_name}")));
        }
    }
    paths
}
