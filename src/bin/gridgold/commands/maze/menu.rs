//! The menu of IOI 412's five tools. Each prompt is written to stderr and reads one line from
//! stdin.

use std::fmt;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};
use gridgold::grid::Size;
use gridgold::harness::files::{self, InputFile, escape_path};
use gridgold::harness::{ERROR_EXIT_CODE, PipeStatus, print_error};
use gridgold::maze::{DEFAULT_DELAY, Dimensions, FILE, Maze, SIDES, Walls};
use gridgold::text::escape;

use super::tools;
use crate::render::terminal::print_diagnostic;

/// The maximum length of an input line.
const MAX_LINE_BYTES: u64 = 1 << 16;

struct MenuState {
    dimensions: Dimensions,
    delay_ms: u32,
    walls: Walls,
    /// The last maze that Tool-3 generated.
    maze: Option<Maze>,
    /// Whether the last tool printed a maze, which the full menu would scroll off the screen.
    is_maze_displayed: bool,
}

/// The reason that a tool did not complete.
enum MenuError {
    Quit,
    /// Reading stdin or writing stdout or stderr failed. The menu exits.
    Fatal(anyhow::Error),
    /// The selection is invalid or unavailable. The menu continues.
    InvalidInput(anyhow::Error),
    /// Reading, parsing or writing a file failed. The menu continues.
    FileAccess(anyhow::Error),
}

/// Runs the menu loop, which prints recoverable errors and continues. Returns `ERROR_EXIT_CODE` if
/// a file operation failed and stdin is not a terminal, so that scripts can detect the failure.
pub fn run_menu(walls: Walls) -> Result<ExitCode> {
    let mut menu_state = MenuState {
        dimensions: Dimensions::default(),
        delay_ms: DEFAULT_DELAY,
        walls,
        maze: None,
        is_maze_displayed: false,
    };
    let mut has_file_error = false;
    loop {
        match menu_state.run_selected_tool() {
            Ok(()) => {}
            Err(MenuError::Quit) => break,
            Err(MenuError::Fatal(error)) => return Err(error),
            Err(MenuError::InvalidInput(error)) => print_error(&error),
            Err(MenuError::FileAccess(error)) => {
                print_error(&error);
                has_file_error = true;
            }
        }
    }
    let is_non_interactive = !io::stdin().is_terminal();
    Ok(if has_file_error && is_non_interactive {
        ERROR_EXIT_CODE.into()
    } else {
        ExitCode::SUCCESS
    })
}

impl MenuState {
    fn run_selected_tool(&mut self) -> Result<(), MenuError> {
        let selection = prompt_for_line(&self.format_prompt())?;
        self.is_maze_displayed = false;
        match selection.as_str() {
            "1" => {
                let size = Size::new(
                    prompt_for_integer("N, the width", SIDES)?,
                    prompt_for_integer("M, the height", SIDES)?,
                );
                self.dimensions =
                    Dimensions::new(size).expect("the width and height are in `SIDES`");
            }
            "2" => self.delay_ms = prompt_for_integer("Delay in milliseconds", 0..=u32::MAX)?,
            "3" => {
                let maze = self.maze.insert(tools::generate_maze(self.dimensions, None));
                quit_if_pipe_closed(tools::animate_maze(maze, self.walls, self.delay_ms))?;
                self.is_maze_displayed = true;
            }
            "4" => self.save_maze()?,
            "5" => {
                let maze = read_maze(&prompt_for_path()?).map_err(MenuError::FileAccess)?;
                quit_if_pipe_closed(tools::print_route(&maze, self.walls, self.delay_ms))?;
                self.is_maze_displayed = true;
            }
            _ => {
                return Err(MenuError::InvalidInput(anyhow!(
                    "found '{selection}', expected 1 to 5 or q"
                )));
            }
        }
        Ok(())
    }

    fn format_prompt(&self) -> String {
        if self.is_maze_displayed {
            return "Tool (1 size, 2 delay, 3 generate, 4 write, 5 read, q quit)".into();
        }
        let Size { width, height } = self.dimensions.size();
        let delay_ms = self.delay_ms;
        format!(
            "
A Mazing Workshop
  1  set the size (N = {width}, M = {height})
  2  set the delay ({delay_ms} ms)
  3  generate and animate a maze (any key skips)
  4  write the generated maze to a file
  5  read a maze and highlight its route
  q  quit
Tool"
        )
    }

    fn save_maze(&self) -> Result<(), MenuError> {
        let Some(maze) = &self.maze else {
            return Err(MenuError::InvalidInput(anyhow!(
                "no maze to write; generate one with tool 3"
            )));
        };
        let path = prompt_for_path()?;
        if path.symlink_metadata().is_ok() {
            let response =
                prompt_for_line(&format!("{} exists. Replace it? [y/N]", escape_path(&path)))?;
            if !["y", "yes"].contains(&response.to_lowercase().as_str()) {
                print_diagnostic("Nothing was written.");
                return Ok(());
            }
        }
        files::write_file(&path, |writer| maze.write_file(writer, self.walls))
            .map_err(MenuError::FileAccess)?;
        print_diagnostic(format_args!("Wrote {}.", escape_path(&path)));
        Ok(())
    }
}

fn read_maze(path: &Path) -> Result<Maze> {
    InputFile::read_text(path)?.parse(Maze::parse)
}

/// Maps `PipeStatus::Closed` to `MenuError::Quit`, and a write error to `MenuError::Fatal`.
fn quit_if_pipe_closed(result: Result<PipeStatus>) -> Result<(), MenuError> {
    match result.map_err(MenuError::Fatal)? {
        PipeStatus::Open => Ok(()),
        PipeStatus::Closed => Err(MenuError::Quit),
    }
}

fn prompt_for_integer<T>(prompt: &str, range: RangeInclusive<T>) -> Result<T, MenuError>
where
    T: std::str::FromStr + PartialOrd + fmt::Display,
{
    loop {
        let response = prompt_for_line(prompt)?;
        if let Some(value) = response.parse().ok().filter(|value| range.contains(value)) {
            return Ok(value);
        }
        let escaped_response = escape(response.as_bytes());
        let (min_value, max_value) = (range.start(), range.end());
        print_diagnostic(format_args!(
            "found '{escaped_response}', expected an integer from {min_value} to {max_value}"
        ));
    }
}

fn prompt_for_path() -> Result<PathBuf, MenuError> {
    Ok(match prompt_for_line(&format!("File [{FILE}]"))?.as_str() {
        "" => FILE.into(),
        "-" => "./-".into(), // The menu reads stdin, so treat `-` as a file name.
        name => name.into(),
    })
}

fn prompt_for_line(prompt: &str) -> Result<String, MenuError> {
    quit_if_pipe_closed(PipeStatus::from_write_result(write!(io::stderr(), "{prompt}: ")))?;
    match read_line().map_err(MenuError::Fatal)? {
        Some(response) if !response.eq_ignore_ascii_case("q") => Ok(response),
        _ => Err(MenuError::Quit),
    }
}

/// Reads and trims one line from stdin. Returns `None` at EOF.
fn read_line() -> Result<Option<String>> {
    let mut line = Vec::new();
    let byte_count = io::stdin().lock().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)?;
    if byte_count == 0 || !io::stdin().is_terminal() {
        print_diagnostic(""); // No line break was echoed after the prompt.
    }
    ensure!(
        (byte_count as u64) < MAX_LINE_BYTES,
        "found an input line of 64 KiB or more, expected a shorter line"
    );
    if byte_count == 0 {
        return Ok(None);
    }
    Ok(Some(String::from_utf8_lossy(&files::decode_text(line)).trim().to_owned()))
}
