//! The maze operations shared by the subcommands and the menu.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use gridgold::grid::Size;
use gridgold::harness::files::OutputFiles;
use gridgold::harness::{PipeStatus, generate_random_seed};
use gridgold::maze::{Dimensions, Maze, Walls};
use gridgold::text::written;

use crate::render::palette::{BLACK, BLUE, GOLD, Palette, SquareStyle};
use crate::render::svg::{self, Polyline, SvgImage};
use crate::render::{animation, terminal};

const PALETTE: Palette = &[
    SquareStyle::new(&Walls::SPELLINGS, "wall", 241, 238),
    SquareStyle::new(&[b"  "], "space", BLACK, 255),
    SquareStyle::new(&[b". "], "route", BLACK, 117),
    SquareStyle::new(&[b"T "], "T: treasure", BLACK, GOLD),
];

/// Generates a maze. If `seed` is `None`, uses a random seed and prints it to stderr.
pub fn generate_maze(dimensions: Dimensions, seed: Option<u64>) -> Maze {
    let seed = seed.unwrap_or_else(|| {
        let seed = generate_random_seed();
        terminal::print_diagnostic(format_args!("seed {seed}"));
        seed
    });
    Maze::generate(dimensions, seed)
}

/// Prints `maze` in the file format (Tool-3). On a terminal, first animates it with `delay_ms` per
/// square.
pub fn animate_maze(maze: &Maze, walls: Walls, delay_ms: u32) -> Result<PipeStatus> {
    let walls = select_printable_walls(walls);
    let frame_size = Size::new(2 * maze.size().width, maze.size().height + 1);
    let delay = Duration::from_millis(delay_ms.into());
    animation::play_frames(maze.frames(walls), frame_size, PALETTE, delay)?;
    terminal::print_stdout(PALETTE, |writer| maze.write_file(writer, walls))
}

/// Prints `maze` with its route highlighted (Tool-5).
pub fn print_route(maze: &Maze, walls: Walls, delay_ms: u32) -> Result<PipeStatus> {
    let walls = select_printable_walls(walls);
    terminal::print_stdout(PALETTE, |writer| maze.write_screen(writer, walls, delay_ms))
}

pub fn add_maze_svg(outputs: &mut OutputFiles, path: Option<&Path>, maze: &Maze) -> Result<()> {
    svg::add_svg_output(outputs, path, maze.size(), || SvgImage {
        title: "A Mazing Workshop",
        palette: PALETTE,
        screen_text: written(|writer| maze.write_file(writer, Walls::Ascii)),
        polylines: vec![Polyline {
            name: "way to the treasure",
            colour: BLUE,
            squares: maze.route().to_vec(),
        }],
        labels: vec![(maze.treasure(), b'T')],
    })
}

/// Replaces `Walls::Cp437` with the visually identical `Walls::Block` on a Windows console, which
/// rejects invalid UTF-8.
fn select_printable_walls(walls: Walls) -> Walls {
    let is_windows_console = cfg!(windows) && io::stdout().is_terminal();
    if is_windows_console && walls == Walls::Cp437 { Walls::Block } else { walls }
}
