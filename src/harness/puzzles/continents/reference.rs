//! The statement's labelling rules, each applied to the map until it reaches a fixed point.

use crate::harness::reference::{Position, list_neighbours, list_positions};

/// The labels that the statement calls GT.
pub const GROUND_TYPES: &str = "GMPC";
/// The labels that the statement calls WT.
pub const WATER_TYPES: &str = "WOBL";

pub type Map = Vec<Vec<char>>;

/// The square on which a rule is evaluated, and its neighbours.
pub struct Neighbourhood<'a> {
    pub map: &'a Map,
    pub position: Position,
    /// The labels of the north, east, south and west neighbours.
    pub neighbour_labels: [char; 4],
}

impl Neighbourhood<'_> {
    /// Counts the neighbours whose label occurs in `labels`.
    pub fn count_neighbours(&self, labels: &str) -> usize {
        let mut neighbour_count = 0;
        for label in labels.chars() {
            neighbour_count +=
                self.neighbour_labels.iter().filter(|&&neighbour| neighbour == label).count();
        }
        neighbour_count
    }
}

/// The steps that a wrong solution can override.
#[derive(Clone, Copy)]
pub struct Algorithm {
    /// Returns the label at a position, which may be out of bounds.
    pub get_label: fn(&Map, Position) -> char,
    pub is_ocean: fn(&Neighbourhood) -> bool,
    pub is_bay: fn(&Neighbourhood) -> bool,
    pub is_mountain: fn(&Neighbourhood) -> bool,
    pub is_peninsula: fn(&Neighbourhood) -> bool,
    /// Returns the maximum number of passes for the rule that assigns a label.
    pub get_pass_limit: fn(char) -> usize,
    /// Formats a label and its count for the statistics line.
    pub format_count: fn(char, usize) -> String,
}

pub const REFERENCE: Algorithm = Algorithm {
    get_label: |map, position| try_get_label(map, position).unwrap_or('O'),
    is_ocean: |square| square.count_neighbours("O") >= 1,
    is_bay: |square| evaluate_bay_rules(square).contains(&true),
    is_mountain: |square| square.count_neighbours(GROUND_TYPES) == 4,
    is_peninsula: |square| evaluate_peninsula_rules(square).contains(&true),
    get_pass_limit: |_| usize::MAX,
    format_count: |label, count| format!(" {label}={count}"),
};

pub fn evaluate_bay_rules(square: &Neighbourhood) -> [bool; 3] {
    let bay_count = square.count_neighbours("B");
    let ocean_count = square.count_neighbours("O");
    let ground_count = square.count_neighbours(GROUND_TYPES);
    [
        bay_count >= 2 && ocean_count <= 1,
        bay_count == 1 && ground_count >= 2,
        ground_count >= 2 && ocean_count >= 1,
    ]
}

pub fn evaluate_peninsula_rules(square: &Neighbourhood) -> [bool; 3] {
    let water_count = square.count_neighbours(WATER_TYPES);
    let peninsula_count = square.count_neighbours("P");
    [
        water_count == 3,
        water_count == 2 && peninsula_count >= 1,
        water_count == 1 && peninsula_count >= 2,
    ]
}

/// Returns the label at `(y, x)`, or `None` if that position is outside `map`.
pub fn try_get_label(map: &Map, (y, x): Position) -> Option<char> {
    map.get(y as usize)?.get(x as usize).copied()
}

fn parse_map(input: &str) -> Map {
    let input = input.to_uppercase();
    let rows = input.split_whitespace().take_while(|token| !token.starts_with("MYSTERIOUS:"));
    rows.map(|row| row.chars().collect()).collect()
}

impl Algorithm {
    pub fn solve_input(&self, input: &str) -> String {
        let mut map = parse_map(input);
        let first_screen = self.format_screen(&map, "MYSTERIOUS", "GW");
        self.apply_rule(&mut map, 'W', 'O', self.is_ocean);
        self.apply_rule(&mut map, 'O', 'B', self.is_bay);
        self.apply_rule(&mut map, 'G', 'M', self.is_mountain);
        self.apply_rule(&mut map, 'G', 'P', self.is_peninsula);
        self.apply_rule(&mut map, 'G', 'C', |_| true);
        self.apply_rule(&mut map, 'W', 'L', |_| true);
        first_screen + &self.format_screen(&map, "EXPLORED", "PCMOBL")
    }

    /// Replaces `old_label` with `new_label` on each square that satisfies `predicate`. Repeats
    /// until a pass changes no square or the pass limit is reached.
    fn apply_rule(
        &self,
        map: &mut Map,
        old_label: char,
        new_label: char,
        predicate: fn(&Neighbourhood) -> bool,
    ) {
        for _ in 0..(self.get_pass_limit)(new_label) {
            let mut has_changed = false;
            for position in list_positions(map[0].len() as i32, map.len() as i32) {
                if try_get_label(map, position) != Some(old_label) {
                    continue;
                }
                let neighbour_labels =
                    list_neighbours(position).map(|neighbour| (self.get_label)(map, neighbour));
                if predicate(&Neighbourhood { map, position, neighbour_labels }) {
                    let (y, x) = position;
                    map[y as usize][x as usize] = new_label;
                    has_changed = true;
                }
            }
            if !has_changed {
                break;
            }
        }
    }

    fn format_screen(&self, map: &Map, title: &str, labels: &str) -> String {
        let mut map_text = String::new();
        for row in map {
            map_text.extend(row);
            map_text.push('\n');
        }
        let mut statistics = String::new();
        for label in labels.chars() {
            statistics += &(self.format_count)(label, map_text.matches(label).count());
        }
        format!("{map_text}{title}:{statistics} ALL={}\n", map.len() * map[0].len())
    }
}
