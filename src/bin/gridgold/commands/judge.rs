//! `gridgold judge`

use std::fmt::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use gridgold::harness::puzzle::Puzzle;
use gridgold::harness::suite::Layout;
use gridgold::judge::compare::Comparison;
use gridgold::judge::config::JudgeConfig;
use gridgold::judge::puzzles::{find_task, list_suite_names};
use gridgold::judge::report::json;
use gridgold::judge::report::text::{self, CaseListing};
use gridgold::judge::suite_runner::judge_suite;

use super::run_options;
use crate::render::terminal;

/// The requirements for a puzzle without a task definition.
const DEFAULT_IO_DESCRIPTION: &str = "Read the input. Print the answer, and nothing else";

/// Run a program on every case of a suite, and report the failures
#[derive(clap::Args)]
#[command(after_help = build_after_help())]
pub struct Args {
    /// A built-in suite, a directory of cases, one input file, or a CodinGame contribution's JSON file
    suite: PathBuf,
    /// Judge a custom suite as puzzle NAME, with expected outputs from the built-in solver
    #[arg(long, value_name = "NAME", value_parser = run_options::create_puzzle_parser())]
    puzzle: Option<&'static Puzzle>,
    /// The file name patterns of the inputs and expected outputs, such as 'I.*=O.*'. Repeatable
    #[arg(long, value_name = "INPUT=ANSWER", allow_hyphen_values = true)]
    layout: Vec<Layout>,
    /// Run only the cases whose name contains TEXT, or the case whose input path is TEXT
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    filter: Option<String>,
    /// Run the smallest cases first, and stop at the first failure
    #[arg(long)]
    fail_fast: bool,
    /// Write each failing case to DIR as NAME.in, NAME.out, NAME.got, NAME.err and NAME.origin
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Compare the output token by token, ignoring differences in whitespace
    #[arg(long)]
    tokens: bool,
    /// Accept a number whose absolute or relative error is at most EPS. Implies --tokens
    #[arg(long, value_name = "EPS", value_parser = parse_tolerance)]
    tolerance: Option<f64>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// List every case with its verdict, time and peak memory
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    run_options: run_options::Args,
}

fn build_after_help() -> String {
    let mut help = String::from("The built-in suites and their input/output requirements:\n");
    for name in list_suite_names() {
        let description =
            find_task(name).map_or(DEFAULT_IO_DESCRIPTION, |task| task.io_description);
        _ = writeln!(help, "  {name:10}  {}", description.replace('\n', "\n              "));
    }
    help + "
Examples:
  gridgold judge dungeon -- python3 solution.py
  gridgold judge continents --files -- ./explore
  gridgold judge maze-new --keys \"1,{N},{M},2,0,3,4,,q\" -- gridgold maze
  gridgold judge ./my-cases --tolerance 1e-6 --save failed -- ./a.out"
}

fn parse_tolerance(text: &str) -> Result<f64> {
    let tolerance = text.parse().ok().filter(|value| (0.0..1.0).contains(value));
    tolerance.context("expected a number that is at least 0 and less than 1, such as 1e-6")
}

impl Args {
    pub fn run_command(self) -> Result<ExitCode> {
        let is_json = self.json;
        let listing = if self.verbose { CaseListing::AllCases } else { CaseListing::Failures };
        let report = judge_suite(&self.into_config())?;
        let report_text = if is_json {
            json::format_report(&report)
        } else {
            text::format_report(&report, listing)
        };
        terminal::print_report(&report_text, &report.hints, report.has_passed())
    }

    fn into_config(self) -> JudgeConfig {
        let comparison = if self.tokens || self.tolerance.is_some() {
            Comparison::Tokens { tolerance: self.tolerance }
        } else {
            Comparison::Bytes
        };
        JudgeConfig {
            suite: self.suite,
            puzzle: self.puzzle,
            layouts: self.layout,
            filter: self.filter.unwrap_or_default(),
            is_fail_fast: self.fail_fast,
            save_directory: self.save,
            comparison,
            run: self.run_options.into_config(),
        }
    }
}
