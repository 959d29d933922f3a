use gridgold::judge::ioi::credits::CreditItem;
use gridgold::judge::ioi::lines::decode_output;
use gridgold::judge::puzzles::TaskSolution;

use super::{Fixture, check_bytes};

const MAZE: &str = "5 3\n[[[[  [[[[\n[[    T [[\n[[[[[[[[[[\n";

#[test]
fn diagnosis_describes_each_error_kind() {
    let mut fixture = Fixture::new("maze", MAZE);
    let expected_output = fixture.expected_output.clone();
    fixture.assert_fails("a wrong size in the heading", &[("N = 5", "N = 6")]);
    fixture.assert_fails("no delay", &[("100", "soon")]);
    fixture.assert_fails("a row too short", &[("T [[", "T ")]);
    fixture.assert_fails("a first row too long", &[("[[[[.", "[[[[[[.")]);
    fixture.assert_fails("an extra row", &[("LENGTH", "[[[[[[[[[[\nLENGTH")]);
    fixture.assert_fails("a line between rows", &[("T [[\n", "T [[\nwait\n")]);
    fixture.assert_fails("no treasure", &[("T [[", ". [[")]);
    fixture.assert_fails("a wide character", &[("T [[", "★ [[")]);
    fixture.assert_fails("no route", &[(". ", "  "), (". ", "  ")]);
    fixture.assert_fails("no entry on the route", &[(". [[", "  [[")]);
    fixture.assert_fails("a gap in the route", &[(". T", "  T")]);
    fixture.assert_fails("a detour", &[("  . T", ". . T")]);
    fixture.assert_fails("a length without one endpoint", &[("H = 3", "H = 2")]);
    fixture.assert_fails("a length too large", &[("H = 3", "H = 31")]);
    fixture.assert_fails("a fraction", &[("H = 3", "H = 3.0")]);
    fixture.assert_fails("a space in the length", &[("H = 3", "H = 0 3")]);
    fixture.assert_fails("a wrong second length", &[("H = 3", "H = 3LENGTH = -3")]);
    fixture.assert_fails("a word before the length", &[("LENGTH", "MAX LENGTH")]);
    fixture.assert_fails("no heading", &[("DELAY", "")]);
    let incorrect_screen = expected_output.replace("  . T", ". . T");
    fixture.assert_fails(
        "a wrong second answer",
        &[("H = 3\n", &format!("H = 3\n{incorrect_screen}"))],
    );
    let screen_without_length = incorrect_screen.replace("LENGTH = 3\n", "");
    fixture.assert_fails(
        "the same without a length",
        &[("H = 3\n", &format!("H = 3\n{screen_without_length}"))],
    );
    fixture.assert_fails(
        "the route only in an earlier frame",
        &[("LENGTH", &format!("{}LENGTH", &MAZE[4..]))],
    );
    fixture.assert_fails("a shifted row", &[("[[  .", " [[  .")]);
    insta::assert_snapshot!(fixture.reasons);
}

#[test]
fn checker_ignores_text_outside_screen() {
    let fixture = Fixture::new("maze", MAZE);
    let (_, rows) = MAZE.split_once('\n').unwrap();
    let animation_frame = fixture.expected_output.replace(". T", "  T");
    fixture.assert_passes(&[("", &fixture.expected_output)]);
    fixture.assert_passes(&[("", &animation_frame.replace("LENGTH", "\x1b[H"))]);
    fixture.assert_passes(&[("", &animation_frame.replace("H = 3", "H = 2"))]);
    fixture.assert_passes(&[("H = 3\n", &format!("H = 3\n{MAZE}"))]);
    fixture.assert_passes(&[("H = 3\n", &format!("H = 3 {rows}"))]);
    fixture.assert_passes(&[("LENGTH", "██████████ ██\nLENGTH")]);
    fixture.assert_passes(&[("LENGTH", "LENGTH = 2LENGTH")]);
    fixture.assert_passes(&[("LENGTH = 3", "Done. LENGTH=3 steps"), ("N = 5, M", "N=5 ,M")]);
    fixture.assert_passes(&[("100\n", "100\nDone: ██████████\n"), ("LENGTH", "[[ = wall\nLENGTH")]);
    fixture.assert_passes(&[("100", "0")]);
    fixture.assert_passes(&[("100", "0.25")]);
    fixture.assert_passes(&[("H = 3\n", "H = 3Press any key")]);
    fixture.assert_passes(&[("H = 3\n", "H = 3\n\nN = 5, M = 3, DELAY TIME = 100\nChoice: ")]);
    fixture.assert_passes(&[("100\n", &format!("100\n{rows}Press ENTER\n"))]);
    fixture.assert_passes(&[("100\n", &format!("100\n{rows}\n"))]);
    fixture
        .assert_passes(&[("100\n", "100\nSolving...\n"), ("H = 3\n", "H = 3\nMAX LENGTH = 400\n")]);
    fixture.assert_passes(&[("", MAZE)]);
    fixture.assert_passes(&[("", &format!("File: {rows}\x1b[2J"))]);
    fixture.assert_passes(&[("", &format!("N = 5, M = 3, DELAY TIME = 100\n{rows}"))]);
    fixture
        .assert_passes(&[("100\n", "100\n██████████ SOLUTION ██████████\nENTRY POSITION = top\n")]);
    fixture.assert_passes(&[("", &format!("Length = its squares\nDone: ██████████\n{rows}"))]);
    // The menu box's width is less than, equal to, or greater than the maze's width.
    for width in [5, 6, 10] {
        let border = "█".repeat(width + 4);
        let menu = format!("{border}\n██{:width$}██\n██{:width$}██\n{border}\n", "", "1.EXT");
        fixture.assert_passes(&[
            ("", &format!("{menu}Choice: {MAZE}")),
            ("H = 3\n", &format!("H = 3\n{menu}")),
        ]);
    }
    for wall in ["█", "Û", "\x1b[44m[\x1b[0m"] {
        assert!(
            fixture.judge_output(&fixture.expected_output.replace('[', wall)).is_ok(),
            "{wall}"
        );
    }
}

#[test]
fn invalid_square_also_fails_technical_constraints() {
    let fixture = Fixture::new("maze", MAZE);
    let grade_highlight = |highlight| {
        super::get_failed_items(
            fixture.judge_output(&fixture.expected_output.replace(". ", highlight)),
        )
    };
    assert_eq!(grade_highlight("  "), [CreditItem::Route]);
    assert_eq!(grade_highlight("* "), [CreditItem::Route, CreditItem::TechnicalConstraints]);
}

#[test]
fn cp437_wall_next_to_box_character_is_recognized() {
    const BOX_SIDE: u8 = 0xba;
    let fixture = Fixture::new("maze", MAZE);
    let solution = TaskSolution::MazeSolving(MAZE.parse().unwrap());
    for wall_half in [&b"\xdb"[..], b"\x1b[0m\x1b[44m\xdb"] {
        // The UTF-8 encoding of this prompt contains the wall byte, followed by a colour sequence.
        let mut output = Vec::from("\u{6cc}\x1b[0m\u{6cc}\n");
        for line in fixture.expected_output.lines() {
            output.push(BOX_SIDE);
            for byte in line.bytes() {
                output.extend(if byte == b'[' { wall_half.to_vec() } else { vec![byte] });
            }
            output.extend([BOX_SIDE, b'\n']);
        }
        check_bytes(&solution, b"", &output, None).unwrap();
        assert!(decode_output(&output).starts_with("\u{6cc}\x1b[0m\u{6cc}\n"));
    }
}
