//! The `gridgold` command: its subcommands and its exit codes.

mod commands;
mod render;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};
use gridgold::harness::{ERROR_EXIT_CODE, print_error};
use gridgold::text::escape_lines;

use crate::render::terminal;

/// Solves three grid puzzles, and judges any program against their test cases
#[derive(Parser)]
#[command(
    version,
    after_help = "Examples:
  echo 3 2 1723 1579 100000 | gridgold dungeon
  gridgold judge dungeon -- python3 solution.py

Exit code: 0 for success, 1 for a failing verdict, 2 for a usage, input or I/O error.

The published dungeon cases in this program are from Dungeon Designer, a CodinGame puzzle by
Arglanir, under CC BY-SA 2.0: https://creativecommons.org/licenses/by-sa/2.0/
Their line breaks were restored. The IOI examples are from the 1992 olympiad's tasks 411 and 412."
)]
enum Command {
    Dungeon(commands::dungeon::Args),
    Continents(commands::continents::Args),
    Maze(commands::maze::Args),
    Judge(commands::judge::Args),
    Stress(commands::stress::Args),
    /// Print the completion script for a shell
    #[command(after_help = "Example:\n  source <(gridgold completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let command = match Command::try_parse() {
        Ok(command) => command,
        // The error message quotes the argument, and clap would print its control characters
        // unescaped.
        Err(error) if error.use_stderr() => {
            terminal::print_diagnostic(escape_lines(error.to_string().trim_end().as_bytes()));
            return ExitCode::from(ERROR_EXIT_CODE);
        }
        Err(help_request) => help_request.exit(),
    };
    run_subcommand(command).inspect_err(print_error).unwrap_or(ERROR_EXIT_CODE.into())
}

fn run_subcommand(command: Command) -> Result<ExitCode> {
    match command {
        Command::Dungeon(args) => args.run_command(),
        Command::Continents(args) => args.run_command(),
        Command::Maze(args) => args.run_command(),
        Command::Judge(args) => args.run_command(),
        Command::Stress(args) => args.run_command(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "gridgold", &mut script);
            terminal::print_stdout(&[], |writer| writer.write_all(&script))?;
            Ok(ExitCode::SUCCESS)
        }
    }
}
