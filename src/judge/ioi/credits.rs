//! The credit items of each IOI statement, which total 100 points.

use std::fmt;

use super::{IoiOptions, IoiTask};
use crate::continents::Label;

/// A requirement for which a statement awards points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CreditItem {
    UnknownMap,
    Label(Label),
    InitialStatistics,
    FinalStatistics,
    FileStructure,
    MainMenu,
    ToolOrder,
    /// Tool-1.
    MazeSize,
    /// Tool-2.
    Delay,
    /// Tool-3's result.
    MazeRules,
    /// Tool-3's display.
    Animation,
    /// Tool-4.
    MazeFile,
    /// Tool-5.
    Route,
    /// A crash or an exceeded limit also fails this item.
    TechnicalConstraints,
}

/// The means of checking a credit item that the current run can't observe.
#[derive(Clone, Copy)]
pub enum ExternalCheck {
    Manual,
    FilesOption,
    SolvingSuite,
    GenerationSuite,
}

/// A row of a statement's table.
pub struct Credit {
    pub item: CreditItem,
    pub points: u32,
    /// `None` if the current run checks `item`.
    pub checked_by: Option<ExternalCheck>,
}

impl IoiTask {
    /// Returns the task's credit items and their points, for a run with `options`.
    pub fn list_credits(self, options: &IoiOptions) -> Vec<Credit> {
        let build_credit = |item, points, checked_by| Credit { item, points, checked_by };
        let file_check = (!options.uses_files()).then_some(ExternalCheck::FilesOption);
        let manual_check = Some(ExternalCheck::Manual);
        let generation_suite = Some(ExternalCheck::GenerationSuite);
        let (generation_check, writing_check, solving_check) = match self {
            Self::MazeGeneration => (None, file_check, Some(ExternalCheck::SolvingSuite)),
            Self::MazeSolving => (generation_suite, generation_suite, None),
            Self::Continents => {
                return vec![
                    build_credit(CreditItem::UnknownMap, 5, None),
                    build_credit(CreditItem::Label(Label::Mountain), 10, None),
                    build_credit(CreditItem::Label(Label::Peninsula), 20, None),
                    build_credit(CreditItem::Label(Label::Coastline), 5, None),
                    build_credit(CreditItem::Label(Label::Ocean), 10, None),
                    build_credit(CreditItem::Label(Label::Bay), 20, None),
                    build_credit(CreditItem::Label(Label::Lake), 5, None),
                    build_credit(CreditItem::InitialStatistics, 5, None),
                    build_credit(CreditItem::FinalStatistics, 10, None),
                    build_credit(CreditItem::FileStructure, 5, file_check),
                    build_credit(CreditItem::TechnicalConstraints, 5, None),
                ];
            }
        };
        vec![
            build_credit(CreditItem::MainMenu, 5, manual_check),
            build_credit(CreditItem::ToolOrder, 10, manual_check),
            build_credit(CreditItem::MazeSize, 5, generation_check),
            build_credit(CreditItem::Delay, 5, manual_check),
            build_credit(CreditItem::MazeRules, 30, generation_check),
            build_credit(CreditItem::Animation, 10, manual_check),
            build_credit(CreditItem::MazeFile, 5, writing_check),
            build_credit(CreditItem::Route, 20, solving_check),
            build_credit(CreditItem::TechnicalConstraints, 10, None),
        ]
    }

    /// Returns a note on the requirement that the score doesn't cover, if there is one.
    pub fn get_caveat(self) -> Option<&'static str> {
        (self == Self::MazeGeneration)
            .then_some("the randomness of the mazes requires a manual check")
    }
}

/// These strings are values of the JSON report.
impl fmt::Display for CreditItem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::UnknownMap => "unknown map shown",
            Self::Label(Label::Mountain) => "mountains",
            Self::Label(Label::Peninsula) => "peninsulas",
            Self::Label(Label::Coastline) => "coastlines",
            Self::Label(Label::Ocean) => "ocean",
            Self::Label(Label::Bay) => "bays",
            Self::Label(Label::Lake) => "lakes",
            Self::InitialStatistics => "initial statistics",
            Self::FinalStatistics => "final statistics",
            Self::FileStructure => "structure of the output file",
            Self::MainMenu => "main menu with all tools",
            Self::ToolOrder => "tools in any order and repetition",
            Self::MazeSize => "Tool-1 sets N and M",
            Self::Delay => "Tool-2 sets the delay",
            Self::MazeRules => "Tool-3 computes correct mazes",
            Self::Animation => "Tool-3 shows the maze growing",
            Self::MazeFile => "Tool-4 writes the file",
            Self::Route => "Tool-5 highlights the path",
            Self::TechnicalConstraints => "technical constraints",
        })
    }
}

/// These strings are values of the JSON report.
impl fmt::Display for ExternalCheck {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Manual => "a person",
            Self::FilesOption => "--files",
            Self::SolvingSuite => "judge maze",
            Self::GenerationSuite => "judge maze-new",
        })
    }
}
