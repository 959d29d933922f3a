//! The values of `--walls`.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use gridgold::judge::ioi::get_walls_name;
use gridgold::maze::Walls;

const WALL_ENCODINGS: [(Walls, &str); 3] = [
    (Walls::Ascii, "`[[`, as the statement prints it"),
    (Walls::Block, "`██` in UTF-8"),
    (Walls::Cp437, "Byte 219 twice (code page 437), as in 1992"),
];

pub fn create_parser() -> impl TypedValueParser<Value = Walls> {
    let possible_values =
        WALL_ENCODINGS.map(|(walls, help)| PossibleValue::new(get_walls_name(walls)).help(help));
    PossibleValuesParser::new(possible_values).map(|selected_name| {
        let mut encodings = WALL_ENCODINGS.into_iter().map(|(walls, _)| walls);
        encodings
            .find(|&walls| get_walls_name(walls) == selected_name)
            .expect("clap accepts only the names in `possible_values`")
    })
}
