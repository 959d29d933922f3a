//! Integration tests of the xtask, on the repository's case tree and on temporary trees.

mod bless;
mod check_limits;
mod git;
mod move_case;
mod new_case;
mod published;
mod reference;
mod remove_case;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use clap::Parser;
use gridgold::harness::puzzle::Puzzle;
use gridgold::harness::puzzles;
use gridgold::harness::solver_run::SolverRun;
use xtask::{CaseTask, CaseTree};

const DUNGEON_INPUT: &str = "3 2\n1723 1579 100000\n";
const EXPECTED_OUTPUT: &str = "#.#####\n#.#.#T#\n#.#.#.#\n#....X#\n#####.#\n";
const WRONG_OUTPUT: &str = "#.#####\n#.#.#T#\n#.#.#.#\n#.....#\n#####.#\n";

struct CommandOutput {
    exit_code: i32,
    /// The command's stdout, followed by its stderr.
    text: String,
}

impl CommandOutput {
    fn from_command(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        Self { exit_code: output.status.code().unwrap(), text }
    }

    /// Asserts that the command exited with `expected_code`, and returns `self.text`.
    #[track_caller]
    fn assert_exit_code(self, expected_code: i32) -> String {
        assert_eq!(self.exit_code, expected_code, "{}", self.text);
        self.text
    }

    #[track_caller]
    fn assert_exit_and_output_contains(self, expected_code: i32, substring: &str) {
        let text = self.assert_exit_code(expected_code);
        assert!(text.contains(substring), "expected {substring:?} in the output:\n{text}");
    }
}

fn build_xtask_command() -> Command {
    Command::new(env!("CARGO_BIN_EXE_xtask"))
}

struct TempRepository {
    root: tempfile::TempDir,
}

impl TempRepository {
    fn new() -> Self {
        Self { root: tempfile::tempdir().unwrap() }
    }

    /// Creates a repository whose only case is `dungeon/extra/one`.
    fn with_one_case() -> Self {
        let repo = Self::new();
        repo.run_new_case("dungeon/extra/one", DUNGEON_INPUT).assert_exit_code(0);
        repo
    }

    /// Creates a repository that passes `check-limits`. Its cases are `dungeon/extra/one` and, for
    /// each of three puzzles, `official/sample`, `extra/sample` and `invalid/empty`.
    fn with_valid_tree() -> Self {
        let repo = Self::with_one_case();
        let rng = &mut gridgold::rng(1);
        for puzzle_name in ["dungeon", "continents", "maze"] {
            let puzzle = puzzles::find_puzzle(puzzle_name).unwrap();
            let generator = puzzle.generator.unwrap();
            let sizes = generator.list_sizes();
            let official_input = (generator.generate)(sizes[0], rng);
            let mut candidate_inputs =
                sizes[sizes.len() / 20..].iter().map(|&size| (generator.generate)(size, rng));
            let extra_input = candidate_inputs.find(|input| *input != official_input).unwrap();
            let official_output = SolverRun::new(puzzle, &official_input).result.unwrap().output;
            let puzzle_directory = format!("cases/{}", puzzle.name);
            repo.write_file(&format!("{puzzle_directory}/official/sample.in"), official_input);
            repo.write_file(&format!("{puzzle_directory}/official/sample.out"), official_output);
            repo.write_file(&format!("{puzzle_directory}/extra/sample.in"), extra_input);
            repo.write_file(&format!("{puzzle_directory}/invalid/empty.in"), "");
        }
        repo.run_xtask("bless").assert_exit_code(0);
        repo.run_xtask("list-published").assert_exit_code(0);
        repo
    }

    fn resolve_path(&self, relative_path: &str) -> PathBuf {
        self.root.path().join(relative_path)
    }

    fn read_file(&self, relative_path: &str) -> String {
        fs::read_to_string(self.resolve_path(relative_path)).unwrap()
    }

    fn write_file(&self, relative_path: &str, contents: impl AsRef<[u8]>) {
        let path = self.resolve_path(relative_path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn remove_file(&self, relative_path: &str) {
        fs::remove_file(self.resolve_path(relative_path)).unwrap();
    }

    /// Returns the contents of each path under `cases`. A directory maps to `None`.
    fn read_tree(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let entries = walkdir::WalkDir::new(self.resolve_path("cases")).into_iter().flatten();
        entries.map(|entry| (entry.path().into(), fs::read(entry.path()).ok())).collect()
    }

    /// Returns the name of each file under `cases`, sorted by path.
    fn list_file_names(&self) -> Vec<String> {
        let files = self.read_tree().into_iter().filter(|(_, contents)| contents.is_some());
        files.map(|(path, _)| path.file_name().unwrap().to_str().unwrap().into()).collect()
    }

    /// Runs a task in this process, with `puzzles` as the registry. In `arguments`, `ROOT/` is the
    /// repository's directory.
    fn run_with_puzzles(&self, puzzles: &'static [Puzzle], arguments: &str) -> CommandOutput {
        let arguments = arguments.split(' ').map(|argument| match argument.strip_prefix("ROOT/") {
            Some(relative_path) => self.resolve_path(relative_path),
            None => argument.into(),
        });
        let task = CaseTask::try_parse_from(["xtask".into()].into_iter().chain(arguments)).unwrap();
        match task.run_task(&CaseTree::new(self.root.path(), puzzles)) {
            Ok(report) => {
                CommandOutput { exit_code: (!report.has_passed).into(), text: report.text }
            }
            Err(error) => CommandOutput { exit_code: 2, text: format!("{error:#}") },
        }
    }

    fn build_command(&self, arguments: &str) -> Command {
        let mut command = build_xtask_command();
        command.env("CARGO_MANIFEST_DIR", self.resolve_path("xtask")).current_dir(self.root.path());
        command.args(arguments.split(' '));
        command
    }

    fn run_xtask(&self, arguments: &str) -> CommandOutput {
        CommandOutput::from_command(&mut self.build_command(arguments))
    }

    fn run_new_case(&self, arguments: &str, input: &str) -> CommandOutput {
        self.write_file("input", input);
        self.run_xtask(&format!("new-case {arguments} input"))
    }

    /// Runs `check-limits --all`, which must exit with code 1, and returns the error lines.
    #[track_caller]
    fn collect_audit_errors(&self) -> String {
        extract_error_lines(&self.run_xtask("check-limits --all").assert_exit_code(1))
    }
}

fn extract_error_lines(report: &str) -> String {
    let lines = report.split_inclusive('\n');
    lines.filter(|line| line.starts_with("problem: ")).collect()
}
