use gridgold::harness::puzzles::dungeon::reference::{Parameters, REFERENCE};

use super::Fixture;

#[test]
fn diagnosis_describes_each_error_kind() {
    // #.#####
    // #.#.#T#
    // #.#.#.#
    // #....X#
    // #####.#
    let mut dungeon = Fixture::new("dungeon", "3 2\n1723 1579 100000\n");
    dungeon.assert_fails("a missing row", &[("#####.#\n", "")]);
    dungeon.assert_fails("a row too long", &[("#T#", "#T##")]);
    dungeon.assert_fails("a wide character", &[("#T#", "█T#")]);
    dungeon.assert_fails("no entrance", &[("#.#####", "#######")]);
    dungeon.assert_fails("a space", &[("#.#####", "# #####")]);
    dungeon.assert_fails("an open corner", &[("#.#.#.#", "#...#.#")]);
    dungeon.assert_fails("a wall in the last row", &[("#....X#", "#.#..X#")]);
    dungeon.assert_fails("a wrong coin", &[("#.#.#T#", "#.#..T#")]);
    dungeon.assert_fails("T too near", &[("#.#T", "#T#.")]);
    dungeon.assert_fails("X too far", &[("..X", "X..")]);
    dungeon.assert_fails("X between cells", &[(".X", "X.")]);
    dungeon.assert_fails("no X", &[("X", ".")]);
    dungeon.assert_fails("two X", &[("..X", "X.X")]);
    insta::assert_snapshot!(dungeon.reasons);

    let numbers = Parameters::from_input(&dungeon.input);
    let coin = (REFERENCE.compute_coin)(numbers, (0, 1));
    assert!(dungeon.reasons.contains(&format!(" {coin},")));
}

const INPUT_5X3: &str = "5 3\n1723 1579 100000\n";

#[test]
fn wall_diagnosis_depends_on_position() {
    let dungeon = Fixture::new("dungeon", INPUT_5X3);
    let reason_codes = [("outer wall", 'o'), ("corners", '+'), ("last row", 'l'), ("coin", 'c')];
    let mut actual = String::new();
    for (byte_index, square) in dungeon.expected_output.char_indices() {
        if square == '\n' {
            actual.push(square);
            continue;
        }
        let mut output = dungeon.expected_output.clone();
        output.replace_range(byte_index..byte_index + 1, if square == '#' { "." } else { "#" });
        let reason = dungeon.judge_output(&output).unwrap_err().failure.reason;
        actual
            .push(reason_codes.iter().find(|(substring, _)| reason.contains(substring)).unwrap().1);
    }
    let expected = "\
ooooooooooo
o+c+c+c+c+o
oc+c+c+c+lo
o+c+c+c+c+o
oc+c+c+c+lo
o+l+l+l+l+o
ooooooooooo
";
    assert_eq!(actual, expected);
}

#[test]
fn diagnosis_reports_cell_of_misplaced_x() {
    let dungeon = Fixture::new("dungeon", INPUT_5X3);
    let line_length = dungeon.expected_output.find('\n').unwrap() + 1;
    for (byte_index, _) in dungeon.expected_output.match_indices('.') {
        let mut output = dungeon.apply_edits(&[("X", ".")]);
        output.replace_range(byte_index..byte_index + 1, "X");
        let (x, y) = (byte_index % line_length, byte_index / line_length);
        let expected_message = match (x % 2, y % 2) {
            (1, 1) => format!("X in cell ({}, {})", x / 2, y / 2),
            _ => "isn't in a cell".into(),
        };
        assert!(
            dungeon.judge_output(&output).unwrap_err().failure.reason.contains(&expected_message),
            "{output}"
        );
    }
}

#[test]
fn only_t_is_expected_when_x_equals_treasure() {
    let mut dungeon = Fixture::new("dungeon", "1 2\n1723 1579 7\n");
    dungeon.assert_fails("X too", &[("#.#\n#.#", "#.#\n#X#")]);
    dungeon.assert_fails("no T", &[("T", ".")]);
    insta::assert_snapshot!(dungeon.reasons);
}
