//! Generates mazes that satisfy every rule of the statement.

use rand::RngExt;

use crate::Rng;
use crate::grid::{Grid, Pos, Size};
use crate::harness::generators::trees::{self, GrowthStrategy, choose_element};
use crate::harness::generators::{Generator, long_path};
use crate::maze::{Maze, SIDES, Walls};
use crate::text::written;

pub const GENERATOR: Generator = Generator {
    min_size: Size::new(*SIDES.start(), *SIDES.start()),
    max_size: Size::new(*SIDES.end(), *SIDES.end()),
    generate: generate_input,
};

pub fn format_maze_file(maze: &Maze) -> Vec<u8> {
    written(|out| maze.write_file(out, Walls::Ascii))
}

fn generate_input(size: Size, rng: &mut Rng) -> Vec<u8> {
    let interior_size = Size::new(size.width - 2, size.height - 2);
    // The beam search is about 100 times slower than the other strategies, so it is rarely
    // selected.
    if size == GENERATOR.max_size && rng.random_ratio(1, 12) {
        return format_maze_file(&build_maze_from_tree(
            &long_path::find_long_path(interior_size, rng),
            0,
            rng,
        ));
    }
    loop {
        let tree = generate_tree(interior_size, rng);
        if let Some(column) = sample_entry_column(&tree, rng) {
            return format_maze_file(&build_maze_from_tree(&tree, column, rng));
        }
    }
}

/// Builds a maze by adding a border, an entry above `entry_column` and a treasure to `tree`.
fn build_maze_from_tree(tree: &Grid<bool>, entry_column: usize, rng: &mut Rng) -> Maze {
    let mut open_squares =
        Grid::filled(Size::new(tree.size().width + 2, tree.size().height + 2), false);
    open_squares[Pos::new(entry_column + 1, 0)] = true;
    for position in tree.find(true) {
        open_squares[Pos::new(position.x + 1, position.y + 1)] = true;
    }
    Maze::from_layout(&open_squares, |endpoints| choose_element(endpoints, rng))
        .expect("the square below the entry is open")
}

fn generate_tree(size: Size, rng: &mut Rng) -> Grid<bool> {
    let area = size.area();
    let top_row_root = Pos::new(rng.random_range(0..size.width), 0);
    let centre = Pos::new(size.width / 2, size.height / 2);
    let tree = match rng.random_range(0..8) {
        0 if size.width.min(size.height) >= 3 => trees::generate_caterpillar(size, 1, rng),
        1 => trees::grow_tree(
            size,
            Pos::new(0, 0),
            GrowthStrategy::sample_serpentine(rng),
            area,
            rng,
        ),
        2 | 3 => trees::grow_tree(size, centre, GrowthStrategy::BreadthFirst, area, rng),
        4 | 5 => {
            trees::grow_tree(size, top_row_root, GrowthStrategy::sample_branching(rng), area, rng)
        }
        _ => {
            let max_square_count = rng.random_range(1..=area);
            return trees::grow_tree(
                size,
                top_row_root,
                GrowthStrategy::sample_branching(rng),
                max_square_count,
                rng,
            );
        }
    };
    trees::flip_randomly(&tree, rng)
}

/// Returns a random column in which the top row of `tree` is set, biased towards the first and the
/// last such column. Returns `None` if the top row is empty.
fn sample_entry_column(tree: &Grid<bool>, rng: &mut Rng) -> Option<usize> {
    let mut columns: Vec<usize> = (0..tree.size().width).collect();
    columns.retain(|&x| tree[Pos::new(x, 0)]);
    let first_column = *columns.first()?;
    let last_column = *columns.last()?;
    Some(match rng.random_range(0..4) {
        0 => first_column,
        1 => last_column,
        _ => choose_element(&columns, rng),
    })
}
