//! Support for the IOI tasks: screen parsing, file I/O and credits.

mod backup;
pub mod credits;
pub mod echo;
pub mod files;
pub mod grade;
pub mod grids;
pub mod lines;
pub mod rows;
pub mod score;
pub mod statistics;
mod terminal;
pub mod transcript;

use crate::maze::Walls;

/// The parts of the IOI tasks that the judge can grade.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IoiTask {
    Continents,
    MazeSolving,
    MazeGeneration,
}

/// The options that control how an IOI program receives its input.
#[derive(Default)]
pub struct IoiOptions {
    pub has_files_flag: bool,
    /// The value of `--keys`, which implies `--files`.
    pub keys: Option<String>,
    /// The wall encoding to which a maze input is converted.
    pub walls: Option<Walls>,
}

impl IoiOptions {
    pub fn uses_files(&self) -> bool {
        self.has_files_flag || self.keys.is_some()
    }
}

/// Returns the value of `--walls` that selects `walls`.
pub fn get_walls_name(walls: Walls) -> &'static str {
    match walls {
        Walls::Ascii => "ascii",
        Walls::Block => "block",
        Walls::Cp437 => "cp437",
    }
}

impl IoiTask {
    /// Returns the name of the file that the program reads with `--files`.
    pub fn get_input_file_name(self) -> Option<&'static str> {
        match self {
            Self::Continents => Some(crate::continents::INPUT_FILE),
            Self::MazeSolving => Some(crate::maze::FILE),
            Self::MazeGeneration => None,
        }
    }

    /// Returns the name of the file that the program must write with `--files`.
    pub fn get_output_file_name(self) -> Option<&'static str> {
        match self {
            Self::Continents => Some(crate::continents::OUTPUT_FILE),
            Self::MazeSolving => None,
            Self::MazeGeneration => Some(crate::maze::FILE),
        }
    }
}
