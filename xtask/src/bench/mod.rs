//! `cargo xtask bench`: prints the table in docs/performance.md.
//!
//! Each benchmark writes its inputs to a temporary directory, and runs hyperfine in that directory.

mod inputs;
mod runner;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use gridgold::grid::Size;
use gridgold::harness::{generate_random_seed, puzzles};

use self::runner::{BenchmarkRunner, quote_path};

const LARGE_INPUT_RUN_COUNT: usize = 9;
const SMALL_INPUT_RUN_COUNT: usize = 300;
const JUDGE_RUN_COUNT: usize = 5;
const JUDGE_CASE_COUNT: usize = 1000;
const DD_BLOCK_BYTES: usize = 1 << 16;

/// Benchmark the commands on random inputs. Requires hyperfine and a C++ compiler
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cargo xtask bench --oj oj\n  cargo xtask bench solvers")]
pub struct Args {
    /// Run only this group of benchmarks [default: all]
    #[arg(value_parser = ["solvers", "judge"])]
    rows: Option<String>,
    /// Replace the C++ baseline with this program, which reads a dungeon from standard input
    #[arg(long, value_name = "PATH")]
    dungeon: Option<PathBuf>,
    /// Replace the C++ baseline with this program, which reads a map from standard input
    #[arg(long, value_name = "PATH")]
    continents: Option<PathBuf>,
    /// Compare `judge` with this `oj` executable of online-judge-tools
    #[arg(long, value_name = "PATH")]
    oj: Option<PathBuf>,
}

impl Args {
    pub fn run_task(self, workspace_root: &Path) -> Result<ExitCode> {
        let runner = BenchmarkRunner::new(&build_release_binary(workspace_root)?)?;
        println!("| benchmark | time | comparison time / gridgold time |\n|---|--:|---|");
        if self.rows.as_deref() != Some("judge") {
            self.benchmark_solvers(workspace_root, &runner)?;
        }
        if self.rows.as_deref() != Some("solvers") {
            self.benchmark_judge(&runner)?;
        }
        Ok(ExitCode::SUCCESS)
    }

    fn benchmark_solvers(&self, workspace_root: &Path, runner: &BenchmarkRunner) -> Result<()> {
        let rng = &mut gridgold::rng(generate_random_seed());
        let baseline = build_baseline(workspace_root, runner, "dungeon", self.dungeon.as_deref())?;
        for size in [Size::new(4000, 4000), Size::new(20_000, 800)] {
            runner.write_file("input", inputs::generate_dungeon(size, rng))?;
            benchmark_large_input(runner, "dungeon", &size.to_string(), &baseline)?;
        }
        let baseline =
            build_baseline(workspace_root, runner, "continents", self.continents.as_deref())?;
        let size = Size::new(3000, 3000);
        for (map_name, map) in [
            ("mostly water", inputs::generate_random_map(size, 10, rng)),
            ("mixed", inputs::generate_random_map(size, 40, rng)),
            ("mostly ground", inputs::generate_random_map(size, 90, rng)),
            ("serpentine channel", inputs::generate_serpentine_map(size)),
        ] {
            runner.write_file("input", map)?;
            benchmark_large_input(runner, "continents", &format!("{size}, {map_name}"), &baseline)?;
        }

        let comparisons = [("`true`", "true".to_owned())];
        for (puzzle_name, subcommand) in
            [("dungeon", "dungeon"), ("continents", "continents"), ("maze", "maze solve")]
        {
            let puzzle = puzzles::find_puzzle(puzzle_name);
            let generator = puzzle.and_then(|puzzle| puzzle.generator).context(puzzle_name)?;
            runner.write_file("input", (generator.generate)(generator.max_size, rng))?;
            let label = format!("`{subcommand}`, {}", generator.max_size);
            let arguments = format!("{subcommand} input");
            runner.measure_and_print_row(
                &label,
                &arguments,
                &comparisons,
                SMALL_INPUT_RUN_COUNT,
            )?;
        }
        let arguments = "maze new 20 20";
        let label = format!("`{arguments}`");
        runner.measure_and_print_row(&label, arguments, &comparisons, SMALL_INPUT_RUN_COUNT)
    }

    /// Times `judge` on the program `cat`, so each case's expected output equals its input.
    fn benchmark_judge(&self, runner: &BenchmarkRunner) -> Result<()> {
        for case_index in 0..JUDGE_CASE_COUNT {
            runner.write_file(&format!("tiny/{case_index}.in"), "1 2\n")?;
            runner.write_file(&format!("tiny/{case_index}.out"), "1 2\n")?;
        }
        for job_count in [1, 2] {
            let xargs_command = format!("sh -c 'echo tiny/*.in | xargs -P{job_count} -n1 cat'");
            let mut comparisons = vec![("process startup", xargs_command)];
            if let Some(oj_path) = &self.oj {
                let program = quote_path(oj_path)?;
                let oj_command = format!("{program} test -d tiny -j {job_count} -c cat");
                comparisons.push(("`oj test`", oj_command));
            }
            let label = format!("`judge --jobs {job_count}`, {JUDGE_CASE_COUNT} cases");
            let arguments = format!("judge tiny --jobs {job_count} -- cat");
            runner.measure_and_print_row(&label, &arguments, &comparisons, JUDGE_RUN_COUNT)?;
        }
        Ok(())
    }
}

/// Times the solver of `puzzle_name` on the file `input`. Compares that time with the program
/// `baseline`, and with `dd` piping as many bytes as the solver outputs.
fn benchmark_large_input(
    runner: &BenchmarkRunner,
    puzzle_name: &str,
    description: &str,
    baseline: &str,
) -> Result<()> {
    let label = format!("`{puzzle_name}`, {description}");
    let arguments = format!("{puzzle_name} input");
    let solver_output = runner.run_shell_command(&format!("./gridgold {arguments}"))?;
    let baseline_command = format!(r#"sh -c 'exec "$0" <input' {baseline}"#);
    let baseline_output = runner.run_shell_command(&baseline_command)?;
    ensure!(
        baseline_output == solver_output,
        "{label}: the baseline's output differs from gridgold's"
    );
    let block_count = solver_output.len() / DD_BLOCK_BYTES;
    let dd_command = format!("dd if=/dev/zero bs={DD_BLOCK_BYTES} count={block_count}");
    let comparisons = [("baseline", baseline_command), ("pipe transfer", dd_command)];
    runner.measure_and_print_row(&label, &arguments, &comparisons, LARGE_INPUT_RUN_COUNT)
}

/// Builds `gridgold` in the target directory of the current executable, and returns its path.
fn build_release_binary(workspace_root: &Path) -> Result<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--package", "gridgold"]).current_dir(workspace_root);
    ensure!(cargo.status()?.success(), "`cargo build --release --package gridgold` failed");
    let xtask_path = std::env::current_exe()?;
    let target_directory = xtask_path
        .ancestors()
        .nth(2)
        .with_context(|| format!("cannot find the target directory of {}", xtask_path.display()))?;
    Ok(target_directory.join("release/gridgold"))
}

/// Returns the shell command that runs `custom_program`. If `custom_program` is `None`, compiles
/// `xtask/baselines/{puzzle_name}.cpp` and returns the command that runs the executable.
fn build_baseline(
    workspace_root: &Path,
    runner: &BenchmarkRunner,
    puzzle_name: &str,
    custom_program: Option<&Path>,
) -> Result<String> {
    if let Some(program) = custom_program {
        return quote_path(program);
    }
    let source_path =
        quote_path(&workspace_root.join(format!("xtask/baselines/{puzzle_name}.cpp")))?;
    runner.run_shell_command(&format!("c++ -std=c++17 -O2 -o {puzzle_name} {source_path}"))?;
    Ok(format!("./{puzzle_name}"))
}
