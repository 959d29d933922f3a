//! The published example of each puzzle. The tests don't read examples from `cases`, so that the
//! cases can change independently.

#![allow(dead_code, reason = "each test binary uses a subset of these items")]

pub mod builders;

pub const DUNGEON: &str = "3 2\n1723 1667 100000\n";

/// The sample output file of task 411.
pub const EXPLORED: &str = include_str!("411-MAP.OU");

pub const MAZE: &str = "\
10 8
[[[[[[[[[[[[  [[[[[[
[[[[[[        [[  [[
[[[[    [[  [[    [[
[[    [[      [[  [[
[[  [[    [[      [[
[[[[    [[  [[  [[[[
[[    [[T         [[
[[[[[[[[[[[[[[[[[[[[
";

/// Returns the input map for [`EXPLORED`], with every label replaced by `W` or `G`.
pub fn build_unknown_map() -> String {
    let (rows, _statistics) = EXPLORED.split_once("EXPLORED").unwrap();
    rows.replace(['O', 'B', 'L'], "W").replace(['C', 'P', 'M'], "G")
}
