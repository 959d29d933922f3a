//! The statement's coin formula, and breadth-first searches from the entrance and the barracks.

use crate::harness::reference::{
    Matrix, Position, SearchTree, list_neighbours, list_positions, parse_integers,
};

/// The statement's W, H, P, Q and R.
#[derive(Clone, Copy)]
pub struct Parameters {
    pub width: i32,
    pub height: i32,
    pub p: u64,
    pub q: u64,
    pub seed: u64,
}

pub struct Dungeon {
    pub barracks: Position,
    pub entrance_tree: SearchTree,
    pub barracks_tree: SearchTree,
    drawing: Matrix<char>,
}

/// The steps that a wrong solution can override.
#[derive(Clone, Copy)]
pub struct Algorithm {
    pub transform_parameters: fn(Parameters) -> Parameters,
    /// Returns the coin value of a cell. An odd value is heads.
    pub compute_coin: fn(Parameters, Position) -> u64,
    pub find_treasure: fn(&Dungeon) -> Position,
    /// Selects the interception cell, given the path from the entrance to the treasure.
    pub find_interception: fn(&Dungeon, &[Position]) -> Position,
    /// The character drawn when T and X are in the same cell.
    pub overlap_marker: char,
}

pub const REFERENCE: Algorithm = Algorithm {
    transform_parameters: |parameters| parameters,
    compute_coin: |parameters, (y, x)| parameters.compute_term(x + y * parameters.width + 1),
    find_treasure: |dungeon| dungeon.entrance_tree.find_farthest_positions(|_| true)[0],
    find_interception: |dungeon, path| {
        *path.iter().min_by_key(|&&cell| dungeon.barracks_tree.get_distance(cell)).unwrap()
    },
    overlap_marker: 'T',
};

impl Parameters {
    pub fn from_input(input: &str) -> Self {
        let [width, height, p, q, seed] = parse_integers(input)[..] else {
            panic!("expected the five integers W, H, P, Q and R in {input:?}")
        };
        Self { width: width as i32, height: height as i32, p, q, seed }
    }

    /// Returns `lcm(P - 1, Q - 1)`.
    pub fn compute_lcm(self) -> u64 {
        (self.p - 1) * (self.q - 1) / compute_gcd(self.p - 1, self.q - 1)
    }

    /// Returns `R^(2^index mod lcm(P - 1, Q - 1)) mod PQ`.
    pub fn compute_term(self, index: i32) -> u64 {
        let exponent = compute_modular_power(2, index as u64, self.compute_lcm());
        compute_modular_power(self.seed, exponent, self.p * self.q)
    }
}

pub fn compute_modular_power(base: u64, exponent: u64, modulus: u64) -> u64 {
    if exponent == 0 {
        return 1 % modulus;
    }
    let half_power = compute_modular_power(base, exponent / 2, modulus);
    let even_power = half_power * half_power % modulus;
    if exponent % 2 == 1 { even_power * (base % modulus) % modulus } else { even_power }
}

fn compute_gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { compute_gcd(b, a % b) }
}

/// Converts cell coordinates to the coordinates of the cell's character in the drawing.
fn to_drawing_position((y, x): Position) -> Position {
    (2 * y + 1, 2 * x + 1)
}

/// Returns the neighbours that are not separated from `cell` by a wall in `drawing`.
fn list_connected_neighbours(drawing: &Matrix<char>, cell: Position) -> Vec<Position> {
    let wall_positions = list_neighbours(to_drawing_position(cell));
    let mut connected_neighbours = Vec::new();
    for (neighbour, wall_position) in list_neighbours(cell).into_iter().zip(wall_positions) {
        if drawing[wall_position] == '.' {
            connected_neighbours.push(neighbour);
        }
    }
    connected_neighbours
}

impl Dungeon {
    /// Returns the connected neighbours that are farther from the entrance than `cell`.
    pub fn list_successors(&self, cell: Position) -> Vec<Position> {
        let (max_y, max_x) = self.barracks;
        let distance = self.entrance_tree.get_distance(cell);
        let mut successors = list_connected_neighbours(&self.drawing, cell);
        successors.retain(|&(y, x)| (0..=max_y).contains(&y) && (0..=max_x).contains(&x));
        successors.retain(|&neighbour| self.entrance_tree.get_distance(neighbour) > distance);
        successors
    }
}

impl Algorithm {
    pub fn build_dungeon(&self, input: &str) -> Dungeon {
        let parameters = (self.transform_parameters)(Parameters::from_input(input));
        let Parameters { width, height, .. } = parameters;
        let mut drawing = self.draw_walls(parameters);

        let list_successors = |cell| list_connected_neighbours(&drawing, cell);
        let entrance = (0, 0);
        let barracks = (height - 1, width - 1);
        let entrance_tree = SearchTree::new(width, height, entrance, list_successors);
        let barracks_tree = SearchTree::new(width, height, barracks, list_successors);

        // Open the border only after both searches, which would otherwise go out of bounds.
        let [north_of_entrance, _, _, _] = list_neighbours(to_drawing_position(entrance));
        let [_, _, south_of_barracks, _] = list_neighbours(to_drawing_position(barracks));
        drawing[north_of_entrance] = '.';
        drawing[south_of_barracks] = '.';
        Dungeon { barracks, entrance_tree, barracks_tree, drawing }
    }

    /// Draws the interior walls and a border without openings.
    fn draw_walls(&self, parameters: Parameters) -> Matrix<char> {
        let Parameters { width, height, .. } = parameters;
        let mut drawing = Matrix::new(2 * width + 1, 2 * height + 1, '.');
        for (y, x) in list_positions(2 * width + 1, 2 * height + 1) {
            let is_border = y == 0 || x == 0 || y == 2 * height || x == 2 * width;
            let is_corner = y % 2 == 0 && x % 2 == 0;
            if is_border || is_corner {
                drawing[(y, x)] = '#';
            }
        }
        for cell in list_positions(width - 1, height - 1) {
            let [_, east, south, _] = list_neighbours(to_drawing_position(cell));
            let is_heads = (self.compute_coin)(parameters, cell) % 2 == 1;
            let wall_position = if is_heads { east } else { south };
            drawing[wall_position] = '#';
        }
        drawing
    }

    pub fn solve_input(&self, input: &str) -> String {
        let mut dungeon = self.build_dungeon(input);
        let treasure = (self.find_treasure)(&dungeon);
        let treasure_path = dungeon.entrance_tree.find_path(treasure);
        let interception = (self.find_interception)(&dungeon, &treasure_path);
        if treasure == interception {
            dungeon.drawing[to_drawing_position(treasure)] = self.overlap_marker;
        } else {
            dungeon.drawing[to_drawing_position(treasure)] = 'T';
            dungeon.drawing[to_drawing_position(interception)] = 'X';
        }

        let mut output = String::new();
        for row in dungeon.drawing.rows {
            output.extend(row);
            output.push('\n');
        }
        output
    }
}
