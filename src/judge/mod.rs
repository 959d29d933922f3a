//! Tests a user's program against cases.
//!
//! ```text
//!           ┌→ suite_runner ─┐  evaluator                        ┌→ text
//! config ───┤                ├→ Case → Run → Verdict ─→ report ──┤
//!           └→ stress ───────┘                                   └→ json
//! ```
//!
//! Each layer imports only from the layers above it in this table.
//!
//! | layer | modules |
//! |---|---|
//! | The core, for any suite | `case`, `session`, `verdict`, `compare`, `process`, `shrinking` |
//! | IOI grading | `ioi` |
//! | Each puzzle's checker and shrinker | `puzzles` |
//! | One case | `config`, `evaluator` |
//! | Results | `save`, `report` |
//! | Entry points | `suite_runner`, `stress` |

pub mod case;
mod case_filter;
pub mod compare;
pub mod config;
pub mod evaluator;
pub mod ioi;
mod parallel;
pub mod process;
mod program;
pub mod puzzles;
pub mod report;
mod save;
pub mod session;
mod shell;
pub mod shrinking;
pub mod stress;
pub mod suite_runner;
pub mod tokens;
pub mod verdict;
