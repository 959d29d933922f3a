//! Builds test inputs: random mutations, and maze files from a compact notation.

use rand::RngExt;

/// Bytes that are significant to at least one parser or decoder.
const SIGNIFICANT_BYTES: &[u8] = b"\n\r \t0129WGPOTX[.#,=\x1a\xdb\xe2\x96\x88\xc2\xa0\xff\xfe";

/// Returns `input` with 1 to 3 random insertions, deletions or replacements. With probability
/// 1/10, returns random bytes instead.
pub fn mutate_bytes(input: &[u8], rng: &mut gridgold::Rng) -> Vec<u8> {
    if rng.random_ratio(1, 10) {
        let length = rng.random_range(0..40);
        return (0..length).map(|_| rng.random::<u8>()).collect();
    }
    let mut bytes = input.to_vec();
    for _ in 0..rng.random_range(1..4) {
        let start_index = rng.random_range(0..=bytes.len());
        let remaining_count = bytes.len() - start_index;
        let removed_count = choose_random(&[0, 1, 1, 2, remaining_count], rng).min(remaining_count);
        let inserted_count = rng.random_range(0..3);
        bytes.splice(
            start_index..start_index + removed_count,
            (0..inserted_count).map(|_| choose_random(SIGNIFICANT_BYTES, rng)),
        );
    }
    bytes
}

pub fn choose_random<T: Copy>(choices: &[T], rng: &mut gridgold::Rng) -> T {
    choices[rng.random_range(0..choices.len())]
}

/// Formats a maze file from space-separated `rows` of `#` (wall), `.` (open) and `T` (treasure).
pub fn format_maze_file(rows: &str) -> String {
    let rows: Vec<&str> = rows.split(' ').collect();
    let mut file_text = format!("{} {}\n", rows[0].len(), rows.len());
    for row in rows {
        file_text += &row.replace('#', "[[").replace('.', "  ").replace('T', "T ");
        file_text.push('\n');
    }
    file_text
}
