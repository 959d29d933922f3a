//! Wrong solutions of the dungeon puzzle.

use std::collections::HashSet;

use gridgold::harness::puzzles::dungeon::reference::{
    Algorithm, Dungeon, Parameters, REFERENCE, compute_modular_power,
};
use gridgold::harness::reference::Position;

const ENTRANCE: Position = (0, 0);
/// The preperiod of the coin sequence is at most the exponent of 2 in P - 1 or Q - 1, and both
/// values are less than 2^12.
const MAX_PREPERIOD: usize = 11;

super::define_wrong_solutions! {
    // Input parameters.
    "reads H before W" => transform_parameters: |params| {
        Parameters { width: params.height, height: params.width, ..params }
    },
    "supports at most 39 columns" =>
        transform_parameters: |params| Parameters { width: params.width.min(39), ..params },
    "supports at most 39 rows" =>
        transform_parameters: |params| Parameters { height: params.height.min(39), ..params },
    "supports at most 1,599 cells" => transform_parameters: |params| {
        Parameters { height: params.height.min(1599 / params.width), ..params }
    },
    "stores R in 16 bits" =>
        transform_parameters: |params| Parameters { seed: params.seed % (1 << 16), ..params },
    "replaces the seed 1 with 2" =>
        transform_parameters: |params| Parameters { seed: params.seed.max(2), ..params },
    "makes R coprime to P" => transform_parameters: |params| make_seed_coprime(params, params.p),
    "makes R coprime to Q" => transform_parameters: |params| make_seed_coprime(params, params.q),

    // Coins.
    "stores PQ in 23 bits" =>
        compute_coin: |params, cell| (REFERENCE.compute_coin)(params, cell) % ((1 << 23) - 1),
    "swaps heads and tails" =>
        compute_coin: |params, cell| (REFERENCE.compute_coin)(params, cell) + 1,
    "uses R as the first coin" =>
        compute_coin: |params, (y, x)| params.compute_term(x + y * params.width),
    "multiplies y by H" =>
        compute_coin: |params, (y, x)| params.compute_term(x + y * params.height + 1),
    "skips the last column's coins" =>
        compute_coin: |params, (y, x)| params.compute_term(x + y * (params.width - 1) + 1),
    "reduces the exponent modulo PQ" =>
        compute_coin: |params, cell| compute_coin_with_modulus(params, cell, params.p * params.q),
    "reduces the exponent modulo max(P - 1, Q - 1)" => compute_coin: |params, cell| {
        compute_coin_with_modulus(params, cell, params.p.max(params.q) - 1)
    },
    "uses P - 1 as the lcm if it divides Q - 1" =>
        compute_coin: |params, cell| compute_coin_with_wrong_lcm(params, cell, params.p, params.q),
    "uses Q - 1 as the lcm if it divides P - 1" =>
        compute_coin: |params, cell| compute_coin_with_wrong_lcm(params, cell, params.q, params.p),
    "computes 2^k with a 64-bit shift" => compute_coin: |params, cell| {
        let exponent = 1u64.wrapping_shl(compute_coin_index(params, cell) as u32);
        compute_seed_power(params, exponent % params.compute_lcm())
    },
    "computes 2^k as a double" => compute_coin: compute_coin_with_f64_exponent,
    "computes every square in 32 bits" => compute_coin: compute_coin_in_32_bits,
    "computes the first square of R in 32 bits" => compute_coin: |params, (y, x)| {
        let seed = params.seed * params.seed % (1 << 32);
        Parameters { seed, ..params }.compute_term(x + y * params.width)
    },
    "assumes that the coin sequence has no preperiod" =>
        compute_coin: compute_coin_ignoring_preperiod,

    // Treasure.
    "selects the cell farthest from the barracks for T" =>
        find_treasure: |dungeon| dungeon.barracks_tree.find_farthest_positions(|_| true)[0],
    "searches for T only in the first row" => find_treasure: |dungeon| {
        find_farthest_cell(dungeon, |(y, _)| y == 0 || get_width(dungeon) == 1)
    },
    "excludes the last row for T" => find_treasure: |dungeon| {
        find_farthest_cell(dungeon, |cell| {
            !is_in_last_row(dungeon, cell) || cell == dungeon.barracks
        })
    },
    "excludes the last row for T if W and H are at least 4" => find_treasure: |dungeon| {
        find_farthest_cell(dungeon, |cell| {
            !is_in_last_row(dungeon, cell) || get_width(dungeon) < 4 || get_height(dungeon) < 4
        })
    },
    "excludes the last column for T" => find_treasure: |dungeon| {
        find_farthest_cell(dungeon, |cell| {
            !is_in_last_column(dungeon, cell) || cell == dungeon.barracks
        })
    },
    "excludes the last cell for T" => find_treasure: |dungeon| {
        find_farthest_cell(dungeon, |cell| cell != dungeon.barracks || cell == ENTRANCE)
    },
    "excludes the entrance's neighbours for T" =>
        find_treasure: |dungeon| find_farthest_cell(dungeon, |(y, x)| y + x != 1),
    "searches for T only on paths through the barracks" => find_treasure: |dungeon| {
        find_farthest_cell(dungeon, |cell| {
            dungeon.entrance_tree.find_path(cell).contains(&dungeon.barracks)
        })
    },
    "searches for T only on paths through a corridor" => find_treasure: |dungeon| {
        find_farthest_cell(dungeon, |cell| {
            find_first_corridor_cell(dungeon, &dungeon.entrance_tree.find_path(cell)).is_some()
        })
    },
    "stores distances in 7 bits" => find_treasure: |dungeon| {
        find_farthest_cell(dungeon, |cell| dungeon.entrance_tree.get_distance(cell) < 128)
    },
    "searches with a ring buffer of 32 cells" => find_treasure: find_treasure_with_ring_buffer,

    // Interception.
    "selects the barracks for X" => find_interception: |dungeon, _| dungeon.barracks,
    "selects the path's first corridor cell for X" => find_interception: |dungeon, path| {
        find_first_corridor_cell(dungeon, path).unwrap_or(ENTRANCE)
    },
    "searches for X only in the two corridors" => find_interception: |dungeon, path| {
        find_nearest_cell(dungeon, path, |cell| is_in_corridor(dungeon, cell))
    },
    "searches for X only in the last row" => find_interception: |dungeon, path| {
        find_nearest_cell(dungeon, path, |cell| is_in_last_row(dungeon, cell))
    },
    "searches for X only in the last column" => find_interception: |dungeon, path| {
        find_nearest_cell(dungeon, path, |cell| is_in_last_column(dungeon, cell))
    },
    "searches for X only within distance 10 of the barracks" => find_interception: |dungeon, path| {
        find_nearest_cell(dungeon, path, |cell| dungeon.barracks_tree.get_distance(cell) <= 10)
    },
    "searches for X only in the last 11 rows" => find_interception: |dungeon, path| {
        find_nearest_cell(dungeon, path, |(y, _)| y >= get_height(dungeon) - 11)
    },
    "selects the path's first southernmost cell for X" =>
        find_interception: |_, path| *path.iter().min_by_key(|&&(y, _)| -y).unwrap(),
    "excludes T from the path" => find_interception: |dungeon, path| {
        find_nearest_cell(dungeon, &path[..path.len() - 1], |_| true)
    },
    "overwrites T with X" => overlap_marker: 'X',
}

/// Increments `params.seed` if it is a multiple of `prime`.
fn make_seed_coprime(params: Parameters, prime: u64) -> Parameters {
    let seed = if params.seed.is_multiple_of(prime) { params.seed + 1 } else { params.seed };
    Parameters { seed, ..params }
}

/// Returns k, the one-based index of the coin of cell `(y, x)`.
fn compute_coin_index(params: Parameters, (y, x): Position) -> u64 {
    (x + y * params.width + 1) as u64
}

/// Returns `R^exponent mod PQ`.
fn compute_seed_power(params: Parameters, exponent: u64) -> u64 {
    compute_modular_power(params.seed, exponent, params.p * params.q)
}

/// Computes the coin of `cell` with 2^k reduced modulo `exponent_modulus` instead of the lcm.
fn compute_coin_with_modulus(params: Parameters, cell: Position, exponent_modulus: u64) -> u64 {
    let exponent = compute_modular_power(2, compute_coin_index(params, cell), exponent_modulus);
    compute_seed_power(params, exponent)
}

/// Computes the coin of `cell` with `prime - 1` as the lcm if it divides `other_prime - 1`.
fn compute_coin_with_wrong_lcm(
    params: Parameters,
    cell: Position,
    prime: u64,
    other_prime: u64,
) -> u64 {
    let is_divisor = (other_prime - 1).is_multiple_of(prime - 1);
    let lcm = if is_divisor { prime - 1 } else { params.compute_lcm() };
    compute_coin_with_modulus(params, cell, lcm)
}

/// Computes the coin of `cell` with 2^k as an `f64`, which is exact until it overflows at k = 1024.
fn compute_coin_with_f64_exponent(params: Parameters, cell: Position) -> u64 {
    let exponent = 2f64.powi(compute_coin_index(params, cell) as i32) % params.compute_lcm() as f64;
    compute_seed_power(params, exponent as u64)
}

fn compute_coin_in_32_bits(params: Parameters, cell: Position) -> u64 {
    let mut term = params.seed;
    for _ in 0..compute_coin_index(params, cell) {
        term = term * term % (1 << 32) % (params.p * params.q);
    }
    term
}

/// Computes the coin of `cell` as if the sequence restarted at its first term when a term repeats.
fn compute_coin_ignoring_preperiod(params: Parameters, cell: Position) -> u64 {
    let coin_index = compute_coin_index(params, cell) as usize;
    let mut initial_terms = Vec::new();
    let mut term = params.compute_term(1);
    let mut distinct_count = 0;
    while distinct_count < coin_index && !initial_terms.contains(&term) {
        if distinct_count <= MAX_PREPERIOD {
            initial_terms.push(term);
        }
        distinct_count += 1;
        term = term * term % (params.p * params.q);
    }
    params.compute_term(((coin_index - 1) % distinct_count + 1) as i32)
}

/// Returns the last cell of a breadth-first search whose queue overwrites entries on overflow.
fn find_treasure_with_ring_buffer(dungeon: &Dungeon) -> Position {
    const CAPACITY: usize = 32;
    let mut ring_buffer = [ENTRANCE; CAPACITY];
    let mut visited_cells = HashSet::new();
    let mut dequeued_count = 0;
    let mut enqueued_count = 1;
    while dequeued_count < enqueued_count {
        let cell = ring_buffer[dequeued_count % CAPACITY];
        dequeued_count += 1;
        for successor in dungeon.list_successors(cell) {
            if visited_cells.insert(successor) {
                ring_buffer[enqueued_count % CAPACITY] = successor;
                enqueued_count += 1;
            }
        }
    }
    ring_buffer[(enqueued_count - 1) % CAPACITY]
}

fn get_width(dungeon: &Dungeon) -> i32 {
    dungeon.barracks.1 + 1
}

fn get_height(dungeon: &Dungeon) -> i32 {
    dungeon.barracks.0 + 1
}

fn is_in_last_row(dungeon: &Dungeon, (y, _): Position) -> bool {
    y == get_height(dungeon) - 1
}

fn is_in_last_column(dungeon: &Dungeon, (_, x): Position) -> bool {
    x == get_width(dungeon) - 1
}

fn is_in_corridor(dungeon: &Dungeon, cell: Position) -> bool {
    is_in_last_row(dungeon, cell) || is_in_last_column(dungeon, cell)
}

fn find_first_corridor_cell(dungeon: &Dungeon, path: &[Position]) -> Option<Position> {
    path.iter().copied().find(|&cell| is_in_corridor(dungeon, cell))
}

/// Returns the cell that satisfies `is_candidate` and is farthest from the entrance.
fn find_farthest_cell(dungeon: &Dungeon, is_candidate: impl Fn(Position) -> bool) -> Position {
    dungeon.entrance_tree.find_farthest_positions(is_candidate)[0]
}

/// Returns the cell of `path` that satisfies `is_candidate` and is nearest to the barracks.
/// Returns the barracks if no cell satisfies `is_candidate`.
fn find_nearest_cell(
    dungeon: &Dungeon,
    path: &[Position],
    is_candidate: impl Fn(Position) -> bool,
) -> Position {
    let candidates = path.iter().copied().filter(|&cell| is_candidate(cell));
    let nearest_cell = candidates.min_by_key(|&cell| dungeon.barracks_tree.get_distance(cell));
    nearest_cell.unwrap_or(dungeon.barracks)
}
