//! `gridgold continents`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use gridgold::continents::{INPUT_FILE, Map, OUTPUT_FILE};
use gridgold::harness::files::{InputFile, OutputFiles};
use gridgold::text::written;

use crate::render::palette::{BLACK, Palette, SquareStyle, WHITE};
use crate::render::svg::{self, SvgImage};
use crate::render::terminal;

const PALETTE: Palette = &[
    SquareStyle::new(&[b"O"], "O: ocean", 74, 25),
    SquareStyle::new(&[b"B"], "B: bay", BLACK, 75),
    SquareStyle::new(&[b"L"], "L: lake", BLACK, 159),
    SquareStyle::new(&[b"C"], "C: coastline", BLACK, 71),
    SquareStyle::new(&[b"P"], "P: peninsula", BLACK, 221),
    SquareStyle::new(&[b"M"], "M: mountain", WHITE, 94),
    SquareStyle::new(&[b"W"], "W: water", 74, 25),
    SquareStyle::new(&[b"G"], "G: ground", BLACK, 71),
];

/// Explore a map of water and ground (IOI 1992, Mysterious Continents)
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridgold continents map.txt -o explored.txt --svg map.svg")]
pub struct Args {
    #[arg(help = format!("The map file; `-` is standard input. If omitted, read {INPUT_FILE} and write {OUTPUT_FILE}"))]
    file: Option<PathBuf>,
    /// Also write the explored screen to this file
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Also write an SVG image of the explored map to this file
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
}

impl Args {
    pub fn run_command(self) -> Result<ExitCode> {
        let input = InputFile::read_text(self.file.as_deref().unwrap_or(Path::new(INPUT_FILE)))?;
        let map = input.parse(Map::parse)?;
        let explored_map = map.explore();
        let mut outputs = OutputFiles::with_protected_input(&input);
        svg::add_svg_output(&mut outputs, self.svg.as_deref(), map.size(), || SvgImage {
            title: "Mysterious Continents",
            palette: PALETTE,
            screen_text: written(|writer| explored_map.write_screen(writer)),
            polylines: Vec::new(),
            labels: Vec::new(),
        })?;
        let output_path = match (self.output, &self.file) {
            (None, None) => Some(OUTPUT_FILE.into()),
            (output_path, _) => output_path,
        };
        if let Some(path) = output_path {
            outputs.stage_file(&path, |writer| explored_map.write_screen(writer))?;
        }
        outputs.commit()?;
        terminal::print_stdout(PALETTE, |writer| {
            map.write_screen(writer)?;
            explored_map.write_screen(writer)
        })?;
        Ok(ExitCode::SUCCESS)
    }
}
