//! `gridgold maze`

mod menu;
mod tools;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use gridgold::grid::Size;
use gridgold::harness::files::{InputFile, OutputFiles};
use gridgold::maze::{self, DEFAULT_DELAY, Dimensions, FILE, Maze, SIDES, Walls};

use super::walls;
use crate::render::terminal;

/// Generate, solve and check mazes; without a subcommand, open the menu (IOI 1992, A Mazing Workshop)
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gridgold maze\n  gridgold maze new 20 20 | gridgold maze solve -"
)]
pub struct Args {
    #[command(subcommand)]
    tool: Option<Tool>,
    /// The wall encoding of any maze in the output
    #[arg(long, global = true, value_parser = walls::create_parser(), default_value = "ascii")]
    walls: Walls,
}

#[derive(clap::Subcommand)]
enum Tool {
    /// Generate a random maze with the maximum number of open squares for its size
    #[command(after_help = "Example:\n  gridgold maze new 20 12 --seed 7 -o 412-MAZE.IO")]
    New {
        /// The width in squares, from 3 to 20
        n: usize,
        /// The height in squares, from 3 to 20
        m: usize,
        /// The random seed; the same seed generates the same maze [default: random, printed]
        #[arg(long, value_name = "S")]
        seed: Option<u64>,
        /// The delay per square of the terminal animation; any key skips the animation
        #[arg(long, value_name = "MS", default_value_t = DEFAULT_DELAY)]
        delay: u32,
        /// Write the maze to this file instead of standard output
        #[arg(short, long, value_name = "OUT")]
        output: Option<PathBuf>,
        /// Also write an SVG image with the route to this file
        #[arg(long, value_name = "OUT")]
        svg: Option<PathBuf>,
    },
    /// Highlight the route from the entry to the treasure
    #[command(after_help = "Example:\n  gridgold maze solve maze.txt --walls block")]
    Solve {
        /// The maze file; `-` is standard input
        #[arg(default_value = FILE)]
        file: PathBuf,
        /// Also write an SVG image with the route to this file
        #[arg(long, value_name = "OUT")]
        svg: Option<PathBuf>,
    },
    /// List a maze's rule violations, and exit with code 1 if there are any
    #[command(after_help = "Example:\n  gridgold maze check maze.txt")]
    Check {
        /// The maze file; `-` is standard input
        #[arg(default_value = FILE)]
        file: PathBuf,
    },
}

impl Args {
    pub fn run_command(self) -> Result<ExitCode> {
        match self.tool {
            None => menu::run_menu(self.walls),
            Some(Tool::New { n, m, seed, delay, output, svg }) => {
                let maze = tools::generate_maze(validate_size(Size::new(n, m))?, seed);
                let mut outputs = OutputFiles::default();
                tools::add_maze_svg(&mut outputs, svg.as_deref(), &maze)?;
                if let Some(path) = &output {
                    outputs.stage_file(path, |writer| maze.write_file(writer, self.walls))?;
                }
                outputs.commit()?;
                if output.is_none() {
                    tools::animate_maze(&maze, self.walls, delay)?;
                }
                Ok(ExitCode::SUCCESS)
            }
            Some(Tool::Solve { file, svg }) => solve_maze(&file, svg.as_deref(), self.walls),
            Some(Tool::Check { file }) => {
                let report = InputFile::read_text(&file)?.parse(maze::check)?;
                terminal::print_report(&report.to_string(), &[], report.faults.is_empty())
            }
        }
    }
}

fn validate_size(size: Size) -> Result<Dimensions> {
    Dimensions::new(size).with_context(|| {
        format!("found {size}, expected N and M from {} to {}", SIDES.start(), SIDES.end())
    })
}

fn solve_maze(input_path: &Path, svg_path: Option<&Path>, walls: Walls) -> Result<ExitCode> {
    let input = InputFile::read_text(input_path)?;
    let maze = input.parse(Maze::parse)?;
    let mut outputs = OutputFiles::with_protected_input(&input);
    tools::add_maze_svg(&mut outputs, svg_path, &maze)?;
    outputs.commit()?;
    tools::print_route(&maze, walls, DEFAULT_DELAY)?;
    Ok(ExitCode::SUCCESS)
}
