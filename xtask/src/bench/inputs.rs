//! Generators of benchmark inputs that far exceed the statements' size limits.

use gridgold::Rng;
use gridgold::dungeon::Dungeon;
use gridgold::grid::Size;
use rand::RngExt;

/// Generates a dungeon input that the baseline supports: P and Q are distinct primes, and the
/// farthest cell is unique.
pub fn generate_dungeon(size: Size, rng: &mut Rng) -> String {
    loop {
        let p = rng.random_range(1001..=3000);
        let q = rng.random_range(1001..=3000);
        let r = rng.random_range(1001..=100_000);
        let input = format!("{} {}\n{p} {q} {r}\n", size.width, size.height);
        // The parser rejects the input unless `p` and `q` are prime.
        let Ok(dungeon) = Dungeon::parse(input.as_bytes()) else { continue };
        if p != q && !dungeon.solve().is_tied() {
            return input;
        }
    }
}

/// Generates a map in which each square is ground with a probability of `ground_percent` percent.
pub fn generate_random_map(size: Size, ground_percent: u32, rng: &mut Rng) -> String {
    format_map(size, |_, _| if rng.random_ratio(ground_percent, 100) { "G" } else { "W" })
}

/// Generates a map with one serpentine water channel, which starts in the top row.
pub fn generate_serpentine_map(size: Size) -> String {
    format_map(size, |x, y| {
        let is_interior = (1..size.width - 1).contains(&x) && (1..size.height - 1).contains(&y);
        let is_water_column = x % 2 == 1;
        let connector_row = if x % 4 == 0 { 1 } else { size.height - 2 };
        let is_channel_start = (x, y) == (1, 0);
        let is_water = is_channel_start || (is_interior && (is_water_column || y == connector_row));
        if is_water { "W" } else { "G" }
    })
}

fn format_map(size: Size, mut get_label: impl FnMut(usize, usize) -> &'static str) -> String {
    let mut map = String::new();
    for y in 0..size.height {
        for x in 0..size.width {
            map += get_label(x, y);
        }
        map.push('\n');
    }
    map
}
