//! End-to-end tests that run the `gridgold` binary in a temporary directory.
//!
//! The judged program is `tests/fake_program`. Tests synchronize on events, so [`TEST_TIMEOUT`]
//! expires only in a test that has already failed.

#[path = "../examples/mod.rs"]
mod examples;
mod fake_program;
mod judge;
mod maze_menu;
mod process_monitor;
mod puzzles;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod special_files;
mod stress;
#[path = "../sweep/mod.rs"]
mod sweep;
#[cfg(unix)]
mod terminal;

use std::ffi::{OsStr, OsString};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Output, Stdio};
use std::sync::{LazyLock, mpsc};
use std::time::Duration;
use std::{env, fs, thread};

use regex::Regex;
use serde_json::Value;

use crate::fake_program::get_fake_program_path;

const GRIDGOLD_PATH: &str = env!("CARGO_BIN_EXE_gridgold");
const FAKE_PROGRAM_NAME: &str = "gridgold-fake-program";
const TEST_TIMEOUT: Duration = Duration::from_secs(60);

/// Patterns and replacements for output that varies between runs or platforms: elapsed time, peak
/// memory and shell quoting.
static SNAPSHOT_FILTERS: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    let filters = [
        (r" +\d+ ms( +\d+ MiB)?  ", " [cost]  "),
        (r"\(\d+ ms(, \d+ MiB)?\)", "([cost])"),
        (r"max time .*", "[cost]"),
        (r#"("milliseconds"|"peak_kib"): [^,]*"#, "$1: 0"),
        (r#"(?s)-- gridgold-fake-program .*?(\n\n|",\n)"#, "-- [program]$1"),
        (" --timeout 999", ""),
        (r"with exit code", "with exit status"),
        (r#"(--layout|--keys) "([^"]*)""#, "$1 '$2'"),
    ];
    filters.map(|(pattern, replacement)| (Regex::new(pattern).unwrap(), replacement)).into()
});

/// Returns the output of the built-in solver of `puzzle` for `input`.
fn solve_input(puzzle: &str, input: &str) -> String {
    let result = (gridgold::harness::puzzles::find_puzzle(puzzle).unwrap().solve)(input.as_bytes());
    String::from_utf8(result.unwrap().output).unwrap()
}

/// Splits `arguments` by shell rules, and expands `fake-program` to [`FAKE_PROGRAM_NAME`].
fn split_arguments(arguments: &str) -> Vec<String> {
    let expand_placeholder = |argument: String| {
        if argument == "fake-program" { FAKE_PROGRAM_NAME.into() } else { argument }
    };
    shlex::split(arguments).unwrap().into_iter().map(expand_placeholder).collect()
}

/// Returns `PATH`, prefixed with the directory that contains `gridgold` and the fake program.
fn build_search_path() -> OsString {
    let mut directories = vec![Path::new(GRIDGOLD_PATH).with_file_name("")];
    directories.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    env::join_paths(directories).unwrap()
}

/// A temporary root that contains a test's working directory, `user`, and its `TMPDIR`, `temp`.
struct TestDirectory(tempfile::TempDir);

#[derive(Debug)]
struct CommandOutput {
    status: ExitStatus,
    stdout_bytes: Vec<u8>,
    stdout: String,
    stderr: String,
}

impl TestDirectory {
    fn with_files(files: &[(&str, &str)]) -> Self {
        // A missing fake program exits the process, so check before there is anything to clean up.
        get_fake_program_path();
        let test_dir = Self(tempfile::tempdir().unwrap());
        fs::create_dir(test_dir.resolve_path("")).unwrap();
        fs::create_dir(test_dir.get_temp_path()).unwrap();
        for (name, contents) in files {
            test_dir.write_file(name, contents);
        }
        test_dir
    }

    /// Creates the suites `dungeons`, `maps` and `mazes`, each with its puzzle's example input.
    fn with_examples() -> Self {
        Self::with_files(&[
            ("dungeons/example.in", examples::DUNGEON),
            ("maps/example.in", &examples::build_unknown_map()),
            ("mazes/example.in", examples::MAZE),
        ])
    }

    fn resolve_path(&self, name: &str) -> PathBuf {
        self.0.path().join("user").join(name)
    }

    fn get_temp_path(&self) -> PathBuf {
        self.0.path().join("temp")
    }

    fn write_file(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.resolve_path(name).parent().unwrap()).unwrap();
        fs::write(self.resolve_path(name), bytes).unwrap();
    }

    fn read_file(&self, name: &str) -> String {
        fs::read_to_string(self.resolve_path(name)).unwrap()
    }

    fn list_names(&self) -> Vec<String> {
        self.list_names_in("")
    }

    fn list_names_in(&self, directory: &str) -> Vec<String> {
        let mut names = Vec::new();
        for entry in fs::read_dir(self.resolve_path(directory)).unwrap() {
            names.push(entry.unwrap().file_name().into_string().unwrap());
        }
        names.sort();
        names
    }

    /// Creates a command that runs `program` in the working directory, with piped standard streams.
    fn create_command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.resolve_path("")).env("PATH", build_search_path());
        command.env("TMPDIR", self.get_temp_path()).env("TMP", self.get_temp_path());
        command.env_remove("RUST_BACKTRACE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn create_gridgold_command(&self, arguments: &str) -> Command {
        let mut command = self.create_command(GRIDGOLD_PATH);
        let mut argument_list = split_arguments(arguments);
        // Under high load, especially in Wine, a run can exceed the default `--timeout`.
        if ["judge", "stress"].contains(&argument_list[0].as_str())
            && !arguments.contains("--timeout")
        {
            argument_list.insert(1, "--timeout=999".into());
        }
        command.args(argument_list);
        command
    }

    fn run_gridgold(&self, arguments: &str, input: &str) -> CommandOutput {
        self.run_gridgold_with_reader(arguments, io::Cursor::new(input.to_owned()))
    }

    fn run_gridgold_with_reader(
        &self,
        arguments: &str,
        mut input: impl Read + Send + 'static,
    ) -> CommandOutput {
        let mut child = self.create_gridgold_command(arguments).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        thread::spawn(move || io::copy(&mut input, &mut stdin));
        CommandOutput::wait_for_child(child)
    }
}

impl CommandOutput {
    /// Waits at most [`TEST_TIMEOUT`] for `child` to exit, and captures its output.
    fn wait_for_child(child: Child) -> Self {
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || sender.send(child.wait_with_output().unwrap()));
        Self::from_output(
            receiver.recv_timeout(TEST_TIMEOUT).expect("`child` did not exit within TEST_TIMEOUT"),
        )
    }

    fn from_output(output: Output) -> Self {
        Self {
            status: output.status,
            stdout: String::from_utf8_lossy(&output.stdout).into(),
            stderr: String::from_utf8(output.stderr).unwrap(),
            stdout_bytes: output.stdout,
        }
    }

    /// Asserts that the exit code is `exit_code` and that stdout contains `substrings` in order.
    #[track_caller]
    fn assert_exit_and_stdout_contains(&self, exit_code: i32, substrings: &[&str]) -> &Self {
        let stdout = &self.stdout;
        assert_eq!(self.status.code(), Some(exit_code), "{stdout}{}", self.stderr);
        let mut remaining_stdout = &stdout[..];
        for substring in substrings {
            let Some((_, suffix)) = remaining_stdout.split_once(substring) else {
                panic!("{substring:?} is missing or out of order in stdout:\n{stdout}");
            };
            remaining_stdout = suffix;
        }
        self
    }

    #[track_caller]
    fn assert_stdout_equals(&self, expected: &str) -> &Self {
        assert_eq!(self.assert_exit_and_stdout_contains(0, &[]).stdout, expected);
        self
    }

    #[track_caller]
    fn assert_error_contains(&self, message: &str) {
        assert_eq!((self.status.code(), &self.stdout[..]), (Some(2), ""), "{}", self.stderr);
        assert!(self.stderr.contains(message), "{}", self.stderr);
    }

    #[track_caller]
    fn assert_exit_and_parse_json(&self, exit_code: i32) -> Value {
        serde_json::from_str(&self.assert_exit_and_stdout_contains(exit_code, &[]).stdout).unwrap()
    }

    /// Asserts that stdout, stderr and the exit code match the snapshot `name`, after applying
    /// [`SNAPSHOT_FILTERS`].
    #[track_caller]
    fn assert_snapshot(&self, name: &str) -> &Self {
        let mut settings = insta::Settings::clone_current();
        settings.set_prepend_module_to_snapshot(false);
        settings.set_omit_expression(true);
        let mut snapshot = format!("{}--- stderr\n{}--- exit code ", self.stdout, self.stderr);
        for (pattern, replacement) in &*SNAPSHOT_FILTERS {
            snapshot = pattern.replace_all(&snapshot, *replacement).into();
        }
        snapshot += &self.status.code().unwrap().to_string();
        settings.bind(|| insta::assert_snapshot!(name, snapshot));
        self
    }
}
