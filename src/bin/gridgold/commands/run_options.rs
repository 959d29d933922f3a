//! The options shared by `judge` and `stress`: the command under test, its limits and its input.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridgold::harness::puzzle::Puzzle;
use gridgold::harness::puzzles;
use gridgold::judge::config::RunConfig;
use gridgold::judge::ioi::IoiOptions;
use gridgold::judge::session::{DEFAULT_MEMORY_MIB, DEFAULT_TIMEOUT, Session};
use gridgold::maze::Walls;

use super::walls;

const MAX_TIMEOUT_SECONDS: f64 = 1e6;
/// A lower peak memory is indistinguishable from the judge's own memory usage.
const MIN_MEMORY_MIB: i64 = 16;
const IOI_HEADING: &str = "IOI options";

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Terminate a run after SECS seconds
    #[arg(short, long, value_name = "SECS", default_value_t = DEFAULT_TIMEOUT.as_secs_f64(), value_parser = parse_timeout)]
    timeout: f64,
    /// Terminate a run if the peak memory of any one process exceeds MIB mebibytes
    #[arg(long, value_name = "MIB", default_value_t = DEFAULT_MEMORY_MIB)]
    #[arg(value_parser = clap::value_parser!(u32).range(MIN_MEMORY_MIB..))]
    memory: u32,
    /// Run up to N cases in parallel, at most 64. Use only if the runs share no files
    #[arg(short, long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    jobs: u16,
    /// Use the IOI task's files (411-MAP.IN and 411-MAP.OU, or 412-MAZE.IO) for I/O. Cases run sequentially
    #[arg(long, help_heading = IOI_HEADING)]
    files: bool,
    /// Write the comma-separated LINES to standard input; {N} and {M} expand to the width and height, and {ESC} to the Escape character. Implies --files
    #[arg(long, value_name = "LINES", allow_hyphen_values = true, help_heading = IOI_HEADING)]
    keys: Option<String>,
    /// The wall encoding of the maze input
    #[arg(long, value_parser = walls::create_parser(), help_heading = IOI_HEADING)]
    walls: Option<Walls>,
    /// The program and its arguments, run without a shell
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

fn parse_timeout(text: &str) -> Result<f64> {
    let seconds =
        text.parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= MAX_TIMEOUT_SECONDS);
    seconds.with_context(|| {
        format!("expected a number of seconds greater than 0 and at most {MAX_TIMEOUT_SECONDS}")
    })
}

pub fn create_puzzle_parser() -> impl TypedValueParser<Value = &'static Puzzle> {
    PossibleValuesParser::new(puzzles::list_puzzle_names())
        .map(|name| puzzles::find_puzzle(&name).expect("clap accepts only the names of `PUZZLES`"))
}

impl Args {
    pub fn into_config(self) -> RunConfig {
        RunConfig {
            session: Session {
                command: self.command,
                timeout: Duration::from_secs_f64(self.timeout),
                memory_mib: self.memory,
            },
            job_count: self.jobs.into(),
            ioi_options: IoiOptions {
                has_files_flag: self.files,
                keys: self.keys,
                walls: self.walls,
            },
        }
    }
}
