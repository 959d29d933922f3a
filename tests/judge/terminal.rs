//! Tests outputs that move the cursor, which the checkers replay in a terminal.

use gridgold::continents::Label;
use gridgold::judge::ioi::credits::CreditItem;

use super::{Fixture, examples, get_failed_items};

const CLEAR: &str = "\x1b[2J\x1b[H";
const HOME: &str = "\x1b[H";

/// The lines of the example's two screens, each with its line break.
struct ContinentsScreens {
    fixture: Fixture,
    unknown_map: String,
    initial_statistics: String,
    explored_map: String,
    final_statistics: String,
}

impl ContinentsScreens {
    fn new() -> Self {
        let fixture = Fixture::new("continents", &examples::build_unknown_map());
        let lines = Vec::from_iter(fixture.expected_output.split_inclusive('\n'));
        Self {
            unknown_map: lines[..16].concat(),
            initial_statistics: lines[16].into(),
            explored_map: lines[17..33].concat(),
            final_statistics: lines[33].into(),
            fixture,
        }
    }

    #[track_caller]
    fn assert_failed_items(&self, parts: &[&str], expected_items: &[CreditItem]) {
        let output = parts.concat();
        assert_eq!(
            get_failed_items(self.fixture.judge_output(&output)),
            expected_items,
            "{output:?}"
        );
    }
}

/// Draws each character of `text` that satisfies `is_drawn` at its absolute position.
fn draw_characters(text: &str, is_drawn: fn(char) -> bool) -> String {
    let mut output = String::new();
    for (row_number, line) in (1..).zip(text.lines()) {
        for (column_number, character) in (1..).zip(line.chars()) {
            if is_drawn(character) {
                output += &format!("\x1b[{row_number};{column_number}H{character}");
            }
        }
    }
    output
}

#[test]
fn route_drawn_by_cursor_addressing_passes() {
    let fixture = Fixture::new("maze", examples::MAZE);
    let unsolved_screen = fixture.expected_output.replace('.', " ");
    let route = draw_characters(&fixture.expected_output, |character| character == '.');
    assert!(fixture.judge_output(&[CLEAR, &unsolved_screen, &route].concat()).is_ok());
    // The extra line shifts the maze, but not the route.
    assert!(fixture.judge_output(&[CLEAR, "Title\n", &unsolved_screen, &route].concat()).is_err());
}

#[test]
fn backspace_and_carriage_return_overwrite_text() {
    let fixture = ContinentsScreens::new().fixture;
    fixture.assert_passes(&[("CMP", "CG\x08MP")]);
    fixture.assert_passes(&[("OOO", "Exploring...\rOOO")]);
    assert!(fixture.judge_output(&fixture.apply_edits(&[("O\nOOO", "O\r?\nOOO")])).is_err());
}

#[test]
fn unknown_map_is_read_when_its_statistics_are_printed() {
    let screens = ContinentsScreens::new();
    let ContinentsScreens {
        unknown_map, initial_statistics, explored_map, final_statistics, ..
    } = &screens;
    let labels = &draw_characters(explored_map, |_| true);
    let coloured_statistics = &initial_statistics.replace('=', "=\x1b[1m\x1b[0m");
    let addressed_screen =
        &draw_characters(&format!("{unknown_map}{initial_statistics}"), |_| true);
    for first_screen in [
        &format!("{unknown_map}{initial_statistics}"),
        &format!("{unknown_map}{coloured_statistics}"),
        addressed_screen,
    ] {
        for statistics_position in ["\x1b[17H\x1b[K", "\x1b[17;40HDone\n"] {
            screens.assert_failed_items(
                &[first_screen, labels, statistics_position, final_statistics],
                &[],
            );
        }
    }

    let second_screen = &format!("{labels}\x1b[18H{final_statistics}");
    let wrong_map = &unknown_map.replacen('G', "W", 1);
    screens.assert_failed_items(
        &[wrong_map, initial_statistics, second_screen],
        &[CreditItem::UnknownMap],
    );
    let wrong_statistics = &initial_statistics.replace("G=61", "G=62");
    screens.assert_failed_items(
        &[unknown_map, wrong_statistics, second_screen],
        &[CreditItem::InitialStatistics],
    );
    screens.assert_failed_items(
        &[unknown_map, labels, "\n", initial_statistics, final_statistics],
        &[CreditItem::UnknownMap, CreditItem::InitialStatistics],
    );
}

#[test]
fn unknown_map_drawn_after_its_statistics_is_read_from_the_screen() {
    let screens = ContinentsScreens::new();
    let ContinentsScreens {
        unknown_map, initial_statistics, explored_map, final_statistics, ..
    } = &screens;
    screens.assert_failed_items(
        &["\x1b[17H", initial_statistics, HOME, unknown_map, CLEAR, explored_map, final_statistics],
        &[],
    );
}

#[test]
fn last_unknown_map_before_relabelling_is_graded() {
    let screens = ContinentsScreens::new();
    let ContinentsScreens {
        unknown_map, initial_statistics, explored_map, final_statistics, ..
    } = &screens;
    let wrong_map = &unknown_map.replacen('G', "W", 1);
    let partly_explored_map = &unknown_map.replacen('W', "O", 100);
    for frame_start in [HOME, CLEAR] {
        for (frames, expected_items) in [
            ([wrong_map, unknown_map], &[][..]),
            ([unknown_map, wrong_map], &[CreditItem::UnknownMap]),
            ([unknown_map, partly_explored_map], &[]),
            ([wrong_map, partly_explored_map], &[CreditItem::UnknownMap]),
        ] {
            let frames =
                frames.map(|map| format!("{frame_start}{map}{initial_statistics}")).concat();
            screens.assert_failed_items(
                &[&frames, frame_start, explored_map, final_statistics],
                expected_items,
            );
        }
    }
}

#[test]
fn unknown_map_printed_after_explored_map_fails() {
    let screens = ContinentsScreens::new();
    let ContinentsScreens {
        unknown_map, initial_statistics, explored_map, final_statistics, ..
    } = &screens;
    for separator in ["\n", CLEAR, "\x1b[17H\x1b[K\x1b[H"] {
        screens.assert_failed_items(
            &[explored_map, final_statistics, separator, unknown_map, initial_statistics],
            &[CreditItem::UnknownMap, CreditItem::InitialStatistics],
        );
    }
}

/// Returns two outputs that show `left` and `right` side by side. One prints whole lines, and the
/// other draws `right` by cursor addressing.
fn format_side_by_side(left: &str, right: &str) -> [String; 2] {
    let mut joined_lines = String::new();
    let mut addressed_lines = String::from(left);
    for (row_number, (first_line, second_line)) in (1..).zip(left.lines().zip(right.lines())) {
        joined_lines += &format!("{first_line:58}| {second_line}\n");
        addressed_lines += &format!("\x1b[{row_number};61H{second_line}");
    }
    [joined_lines, addressed_lines]
}

#[test]
fn maps_side_by_side_are_graded_separately() {
    let screens = ContinentsScreens::new();
    let first_screen = screens.unknown_map.clone() + &screens.initial_statistics;
    let second_screen = screens.explored_map.clone() + &screens.final_statistics;
    let label_items = [Label::Coastline, Label::Mountain].map(CreditItem::Label);
    for (left, right, expected_items) in [
        (&first_screen, &second_screen, &[][..]),
        (&first_screen.replacen("WG", "WW", 1), &second_screen, &[CreditItem::UnknownMap]),
        (&first_screen.replacen("WG", "W?", 1), &second_screen, &[CreditItem::UnknownMap]),
        (&first_screen, &second_screen.replacen("CMP", "CCP", 1), &label_items),
    ] {
        for output in format_side_by_side(left, right) {
            screens.assert_failed_items(&[&output], expected_items);
        }
    }
}

#[test]
fn solved_maze_right_of_unsolved_maze_is_graded() {
    let fixture = Fixture::new("maze", examples::MAZE);
    let wrong_screen = fixture.apply_edits(&[(". ", "  ")]);
    for (screen, is_correct) in [(&fixture.expected_output, true), (&wrong_screen, false)] {
        for output in format_side_by_side(&format!("{}\n", examples::MAZE), screen) {
            assert_eq!(fixture.judge_output(&output).is_ok(), is_correct, "{output}");
        }
    }
}

#[test]
fn map_redrawn_at_wrong_row_fails() {
    let screens = ContinentsScreens::new();
    let ContinentsScreens {
        unknown_map, initial_statistics, explored_map, final_statistics, ..
    } = &screens;
    let output =
        [unknown_map, initial_statistics, explored_map, "\x1b[15A", explored_map, final_statistics];
    let reason = screens.fixture.judge_output(&output.concat()).unwrap_err().failure.reason;
    assert!(reason.starts_with("the explored map must have 16 rows, but has 17"), "{reason}");
}

#[test]
fn cleared_screen_is_graded() {
    let maze = Fixture::new("maze", examples::MAZE);
    let overwriting_menu = format!("{HOME}{}", "Choose a tool\x1b[K\n".repeat(40));
    for fixture in [maze, ContinentsScreens::new().fixture] {
        let wrong_output =
            fixture.expected_output.replacen(". ", "  ", 1).replacen("CMP", "CCP", 1);
        for (prefix, suffix) in [
            ("", "\x1b[2J"),
            ("", "\x1b[H\x1b[2J\x1b[3J"),
            ("", "\x1bc"),
            ("", "\x1b[H\x1b[J"),
            ("\x1b[?1049h", "\x1b[?1049l"),
            ("Title\n", "\x1b[2H\x1b[J"),
            ("", &overwriting_menu),
            ("", &"\n".repeat(300)),
        ] {
            let judge_screen =
                |screen| fixture.judge_output(&[prefix, screen, suffix, "Bye"].concat());
            assert!(judge_screen(&fixture.expected_output).is_ok(), "{suffix:?}");
            assert!(judge_screen(&wrong_output).is_err(), "{suffix:?}");
        }
    }
}

#[test]
fn overwritten_screen_detection_ignores_progress_bars_and_status_lines() {
    let fixture = Fixture::new("maze", examples::MAZE);
    let unsolved_maze = examples::MAZE.split_once('\n').unwrap().1;
    let menu = "\x1b[HMenu\x1b[J\n";
    for (prefix, suffix) in [
        ("", format!("{menu}[██████......██]\n")),
        ("", format!("{menu}████████........████\n")),
        ("", format!("{menu}Last run: LENGTH = 13\n")),
        ("", format!("{menu}{unsolved_maze}")),
        (&format!("{unsolved_maze}Solution:\n\x1b7"), "\x1b8\x1b[JMenu\n".into()),
    ] {
        let judge_screen = |screen: &str| fixture.judge_output(&[prefix, screen, &suffix].concat());
        assert!(judge_screen(&fixture.expected_output).is_ok(), "{suffix:?}");
        assert!(judge_screen(&fixture.apply_edits(&[(". ", "  ")])).is_err(), "{suffix:?}");
    }
}

#[test]
fn partly_overwritten_screen_fails() {
    let fixture = Fixture::new("maze", examples::MAZE);
    for prompt in ["\x1b[A\x1b[2KPress ENTER", "\x1b[3HPress ENTER"] {
        let output = fixture.expected_output.clone() + prompt;
        assert!(fixture.judge_output(&output).is_err(), "{prompt:?}");
    }
}

#[test]
fn erasing_the_display_moves_the_cursor_home() {
    let fixture = Fixture::new("maze", examples::MAZE);
    let unsolved_screen = fixture.expected_output.replace('.', " ");
    let route = draw_characters(&fixture.expected_output, |character| character == '.');
    assert!(
        fixture.judge_output(&["Menu\n\n> \x1b[2J", &unsolved_screen, &route].concat()).is_ok()
    );
}

#[test]
fn map_larger_than_the_terminal_passes() {
    for width in [159, 160, 161, 330] {
        let row = "WWG".chars().cycle().take(width).collect::<String>() + "\n";
        let fixture = Fixture::new("continents", &row.repeat(if width == 161 { 120 } else { 3 }));
        fixture.assert_passes(&[("", "File? ")]);
    }
}

#[test]
fn lines_inserted_above_the_screen_shift_it_down() {
    let fixture = Fixture::new("maze", examples::MAZE);
    let (heading, remainder) = fixture.expected_output.split_once('\n').unwrap();
    for shift in ["\x1b[L", "\x1b[3L", "\x1b[T", "\x1bM"] {
        let output = [remainder.trim_end(), HOME, shift, heading].concat();
        assert!(fixture.judge_output(&output).is_ok(), "{shift:?}");
    }
}
