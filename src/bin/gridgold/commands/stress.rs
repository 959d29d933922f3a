//! `gridgold stress`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use gridgold::harness::generate_random_seed;
use gridgold::harness::puzzle::Puzzle;
use gridgold::judge::config::StressConfig;
use gridgold::judge::report::text;
use gridgold::judge::stress::run_stress_test;

use super::run_options;
use crate::render::terminal;

/// Find a valid input on which a program fails, and shrink it
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridgold stress dungeon --save found.in -- python3 solution.py"
)]
pub struct Args {
    /// The puzzle that the program solves
    #[arg(value_parser = run_options::create_puzzle_parser())]
    puzzle: &'static Puzzle,
    /// The maximum number of random inputs to test
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// The random seed; the same seed generates the same inputs [default: random, printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Write the failing input to FILE, and its .out, .got, .err and .origin files to the same directory
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    run_options: run_options::Args,
}

impl Args {
    pub fn run_command(self) -> Result<ExitCode> {
        let report = run_stress_test(&StressConfig {
            puzzle: self.puzzle,
            run_count: self.runs as usize,
            seed: self.seed.unwrap_or_else(generate_random_seed),
            save_path: self.save,
            run: self.run_options.into_config(),
        })?;
        let has_passed = report.failure.is_none();
        terminal::print_report(&text::format_stress_report(&report), &report.hints, has_passed)
    }
}
