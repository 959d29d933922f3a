//! `gridgold dungeon`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use gridgold::dungeon::{Dungeon, Solution};
use gridgold::grid::Pos;
use gridgold::harness::files::{InputFile, OutputFiles};
use gridgold::text::written;

use crate::render::palette::{BLACK, BLUE, GOLD, Palette, RED, SquareStyle, WHITE};
use crate::render::svg::{self, Polyline, SvgImage};
use crate::render::terminal;

const PALETTE: Palette = &[
    SquareStyle::new(&[b"#"], "wall", 243, 238),
    SquareStyle::new(&[b"."], "passage", 247, 255),
    SquareStyle::new(&[b"T"], "T: treasure", BLACK, GOLD),
    SquareStyle::new(&[b"X"], "X: interception", WHITE, RED),
];

/// Draw a dungeon from `W H` and `P Q R` (CodinGame's Dungeon Designer)
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 3 2 1723 1579 100000 | gridgold dungeon")]
pub struct Args {
    /// The input file; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Print only `T x y` and `X x y`, as zero-based cell coordinates
    #[arg(long)]
    coords: bool,
    /// Also write an SVG image with the adventurers' and the monsters' paths to this file
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
}

impl Args {
    pub fn run_command(self) -> Result<ExitCode> {
        let input = InputFile::read_text(&self.file)?;
        let dungeon = input.parse(Dungeon::parse)?;
        let solution = dungeon.solve();
        let mut outputs = OutputFiles::with_protected_input(&input);
        svg::add_svg_output(&mut outputs, self.svg.as_deref(), dungeon.drawing_size(), || {
            build_svg_image(&solution)
        })?;
        outputs.commit()?;
        if solution.is_tied() {
            terminal::print_diagnostic(
                "note: several cells tie for farthest; T is the first in row-major order",
            );
        }
        terminal::print_stdout(PALETTE, |writer| {
            if self.coords { solution.write_coords(writer) } else { solution.draw(writer) }
        })?;
        Ok(ExitCode::SUCCESS)
    }
}

fn build_svg_image(solution: &Solution) -> SvgImage {
    let to_square = |cell: Pos| Pos::new(2 * cell.x + 1, 2 * cell.y + 1);
    let to_squares = |cells: Vec<Pos>| cells.into_iter().map(to_square).collect::<Vec<_>>();
    // Extend both paths through their openings in the outer wall.
    let mut adventurer_path = to_squares(solution.adventurers_way());
    adventurer_path.insert(0, Pos::new(1, 0));
    let mut monster_path = to_squares(solution.monsters_way());
    let barracks = monster_path[monster_path.len() - 1];
    monster_path.push(Pos::new(barracks.x, barracks.y + 1));
    SvgImage {
        title: "Dungeon Designer",
        palette: PALETTE,
        screen_text: written(|writer| solution.draw(writer)),
        polylines: vec![
            Polyline { name: "way to the treasure", colour: BLUE, squares: adventurer_path },
            Polyline { name: "monsters' way to X", colour: RED, squares: monster_path },
        ],
        labels: vec![
            (to_square(solution.interception()), b'X'),
            (to_square(solution.treasure()), b'T'),
        ],
    }
}
