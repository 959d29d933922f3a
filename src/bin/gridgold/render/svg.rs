//! The SVG renderer: draws a screen's grid, polylines and labels, with a legend below.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use gridgold::grid::{Pos, Size};
use gridgold::harness::files::OutputFiles;

use super::palette::{Palette, format_hex_colour, split_into_runs};

/// Above this count, the file size is tens of megabytes and browsers fail to render it.
const MAX_SQUARE_COUNT: usize = 4_000_000;

// Lengths in pixels.
const MARGIN: usize = 12;
const TARGET_GRID_SIZE: usize = 800;
const MIN_SQUARE_SIZE: usize = 2;
const MAX_SQUARE_SIZE: usize = 22;
const MIN_STROKE_WIDTH: usize = 2;
const LEGEND_ROW_HEIGHT: usize = 22;
const LEGEND_COLUMN_WIDTH: usize = 210;
const SWATCH_CENTRE_Y: usize = 10;
const SQUARE_SWATCH_SIZE: usize = 14;
const POLYLINE_SWATCH_HEIGHT: usize = 5;

/// The content of an SVG file. No string comes from user input, so XML escaping is unnecessary.
pub struct SvgImage {
    pub title: &'static str,
    pub palette: Palette,
    /// The screen to render. Lines that are not grid rows are ignored.
    pub screen_text: Vec<u8>,
    pub polylines: Vec<Polyline>,
    /// The position and letter of each labelled square.
    pub labels: Vec<(Pos, u8)>,
}

pub struct Polyline {
    pub name: &'static str,
    pub colour: u8,
    pub squares: Vec<Pos>,
}

struct LegendEntry {
    name: &'static str,
    colour: u8,
    height: usize,
}

/// Adds the image from `build_image`, of `size` squares, to `outputs` if `path` is `Some`.
pub fn add_svg_output(
    outputs: &mut OutputFiles,
    path: Option<&Path>,
    size: Size,
    build_image: impl FnOnce() -> SvgImage,
) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    ensure!(
        size.area() <= MAX_SQUARE_COUNT,
        "found {size} squares, but --svg supports at most {MAX_SQUARE_COUNT}"
    );
    outputs.stage_file(path, |writer| build_image().write_svg(writer, size))
}

impl SvgImage {
    fn write_svg(mut self, writer: &mut dyn Write, size: Size) -> io::Result<()> {
        self.polylines.retain(|polyline| polyline.squares.len() > 1);
        let path_data = self.build_path_data();
        let legend = self.build_legend(&path_data);

        let scale = (TARGET_GRID_SIZE / size.width.max(size.height))
            .clamp(MIN_SQUARE_SIZE, MAX_SQUARE_SIZE);
        let inner_width = (scale * size.width).max(2 * LEGEND_COLUMN_WIDTH);
        let legend_column_count = inner_width / LEGEND_COLUMN_WIDTH;
        let legend_top = scale * size.height + MARGIN;
        let width = inner_width + 2 * MARGIN;
        let height = legend_top
            + legend.len().div_ceil(legend_column_count) * LEGEND_ROW_HEIGHT
            + 2 * MARGIN;
        writeln!(
            writer,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="14">
<title>{}</title>
<rect width="100%" height="100%" fill="#fff"/>
<g transform="translate({MARGIN} {MARGIN})">
<g transform="scale({scale}) translate(0 .5)" shape-rendering="crispEdges">"##,
            self.title
        )?;
        for (style, path) in self.palette.iter().zip(&path_data) {
            if !path.is_empty() {
                writeln!(
                    writer,
                    r#"<path stroke="{}" d="{path}"/>"#,
                    format_hex_colour(style.background)
                )?;
            }
        }
        writeln!(writer, "</g>")?;

        for polyline in &self.polylines {
            polyline.write_svg(writer, scale)?;
        }
        self.write_labels(writer, scale)?;
        for (index, legend_entry) in legend.iter().enumerate() {
            let x = index % legend_column_count * LEGEND_COLUMN_WIDTH;
            let y = legend_top + index / legend_column_count * LEGEND_ROW_HEIGHT;
            legend_entry.write_svg(writer, x, y)?;
        }
        writeln!(writer, "</g>\n</svg>")
    }

    /// Returns the SVG path data for each style in `palette`, with one segment per run of squares.
    fn build_path_data(&self) -> Vec<String> {
        let mut path_data = vec![String::new(); self.palette.len()];
        let lines = self.screen_text.split(|&byte| byte == b'\n');
        for (y, row) in lines.filter_map(|line| split_into_runs(self.palette, line)).enumerate() {
            let mut x = 0;
            for square_run in row {
                _ = write!(
                    path_data[square_run.style_index],
                    "M{x} {y}h{}",
                    square_run.square_count
                );
                x += square_run.square_count;
            }
        }
        path_data
    }

    fn build_legend(&self, path_data: &[String]) -> Vec<LegendEntry> {
        let mut legend = Vec::new();
        for (style, path) in self.palette.iter().zip(path_data) {
            if !path.is_empty() {
                legend.push(LegendEntry {
                    name: style.name,
                    colour: style.background,
                    height: SQUARE_SWATCH_SIZE,
                });
            }
        }
        for polyline in &self.polylines {
            legend.push(LegendEntry {
                name: polyline.name,
                colour: polyline.colour,
                height: POLYLINE_SWATCH_HEIGHT,
            });
        }
        legend
    }

    fn write_labels(&self, writer: &mut dyn Write, scale: usize) -> io::Result<()> {
        for &(position, letter) in &self.labels {
            let Some(style) = self.palette.iter().find(|style| style.symbols[0][0] == letter)
            else {
                continue;
            };
            let (x, y) = compute_pixel_centre(position, scale);
            writeln!(
                writer,
                r#"<circle cx="{x}" cy="{y}" r="10" fill="{}"/><text x="{x}" y="{y}" dy="5" fill="{}" font-weight="bold" text-anchor="middle">{}</text>"#,
                format_hex_colour(style.background),
                format_hex_colour(style.foreground),
                char::from(letter),
            )?;
        }
        Ok(())
    }
}

impl Polyline {
    fn write_svg(&self, writer: &mut dyn Write, scale: usize) -> io::Result<()> {
        write!(
            writer,
            r#"<polyline fill="none" stroke="{}" stroke-width="{}" stroke-linecap="round" stroke-linejoin="round" points=""#,
            format_hex_colour(self.colour),
            (scale / 3).max(MIN_STROKE_WIDTH),
        )?;
        for vertex in self.find_vertices() {
            let (x, y) = compute_pixel_centre(vertex, scale);
            write!(writer, "{x},{y} ")?;
        }
        writeln!(writer, r#""/>"#)
    }

    /// Returns the first square, each square where the direction changes, and the last square.
    fn find_vertices(&self) -> Vec<Pos> {
        let mut vertices = vec![self.squares[0]];
        for &[previous, square, next] in self.squares.array_windows() {
            if previous.x != next.x && previous.y != next.y {
                vertices.push(square);
            }
        }
        vertices.extend(self.squares.last());
        vertices
    }
}

impl LegendEntry {
    fn write_svg(&self, writer: &mut dyn Write, x: usize, y: usize) -> io::Result<()> {
        let Self { name, colour, height } = *self;
        writeln!(
            writer,
            r##"<rect x="{x}" y="{}" width="{SQUARE_SWATCH_SIZE}" height="{height}" fill="{}" stroke="#888" stroke-width=".5"/><text x="{x}" y="{y}" dx="20" dy="15">{name}</text>"##,
            y + SWATCH_CENTRE_Y - height / 2,
            format_hex_colour(colour),
        )
    }
}

fn compute_pixel_centre(square: Pos, scale: usize) -> (usize, usize) {
    (square.x * scale + scale / 2, square.y * scale + scale / 2)
}
