use gridgold::continents::Label;
use gridgold::judge::ioi::credits::CreditItem;
use gridgold::judge::verdict::OutputExcerpt;

use super::{Fixture, get_failed_items, run_checker};

/// An input whose explored map contains all six labels.
pub const MAP: &str = "GGWWWGGGW\nGGGGWGWGG\nWWWGWGGGG\nWWWWWWGGG\n";

#[test]
fn diagnosis_reports_position_and_rule() {
    let mut fixture = Fixture::new("continents", MAP);
    fixture.assert_fails("a wrong unknown map", &[("GGW", "GGG")]);
    fixture.assert_fails(
        "half of the unknown map wrong",
        &[("GGWWWGGGW\nGGGGWGWGG", "CCOOOCCCO\nCCCCOCOCC")],
    );
    fixture.assert_fails("ocean for a bay", &[("CCB", "CCO")]);
    fixture.assert_fails("water for a bay", &[("CCB", "CCW")]);
    fixture.assert_fails("a lake for a bay", &[("CCB", "CCL")]);
    fixture.assert_fails("coastline for two peninsulas", &[("CCPP", "CCCC")]);
    fixture.assert_fails("ocean for a lake", &[("CLC", "COC")]);
    fixture.assert_fails("coastline for a mountain", &[("CMC", "CCC")]);
    fixture.assert_fails("a mountain for coastline", &[("CCB", "MCB")]);
    fixture.assert_fails("a peninsula for coastline", &[("CCB", "PCB")]);
    fixture.assert_fails("a bay for ocean", &[("CCBO", "CCBB")]);
    fixture.assert_fails("a lake for ocean", &[("CCBO", "CCBL")]);
    fixture.assert_fails("a wide character", &[("CMC", "C▲C")]);
    fixture.assert_fails("a wrong count", &[("L=1", "L=2")]);
    insta::assert_snapshot!(fixture.reasons);
}

#[test]
fn reported_rule_matches_neighbour_labels() {
    // The incorrect label is at row 2, column 3.
    for (input, expected_rule) in [
        ("WWWWW\nWWGGW\n", "3 waters is a peninsula"),
        ("WWWWW\nWGGGW\n", "2 waters and at least 1 P"),
        ("WWGWW\nWGGGW\n", "1 water and at least 2 P"),
        ("GGWGG\nGGWGG\nGGGGG\n", "1 B and at least 2 grounds"),
        ("WWWWW\nWGWGW\nWGGGW\n", "2 grounds and at least one O"),
        ("GGWGG\nGGWGG\n", "2 grounds and at least one O"),
        ("GGWGG\nGGWGG\nGGWGG\n", "2 B and at most one O"),
    ] {
        let fixture = Fixture::new("continents", input);
        let mut lines: Vec<String> = fixture.expected_output.lines().map(String::from).collect();
        lines[input.lines().count() + 2].replace_range(2..3, "?");
        let reason = fixture.judge_output(&lines.join("\n")).unwrap_err().failure.reason;
        assert!(reason.contains(expected_rule), "{input}{reason}");
    }
}

#[test]
fn checker_ignores_text_outside_maps() {
    let fixture = Fixture::new("continents", &crate::examples::build_unknown_map());
    fixture.assert_passes(&[(
        "",
        "MYSTERIOUS CONTINENTS\nW=water G=ground\nCodes: W=0 G=1\nN=48 M=16\nGO\n\n",
    )]);
    fixture.assert_passes(&[("ALL=768\n", "ALL=768 \n\r\nPress ENTER to GO\nEXPLORED: the map\n")]);
    fixture.assert_passes(&[("", "File? "), ("ALL=768\n", "ALL=768\nPress ENTER")]);
    fixture
        .assert_passes(&[("ALL=768\n", "ALL=768Press any key..."), ("ALL=768\n", "ALL=768. Done")]);
    fixture.assert_passes(&[
        ("", "\x1bc\x1b[3J\x1b[1;1H\x1b[?25l\x07\x0c"),
        ("CMP", "C\x1b[1;31mM\x1b(B\x1b[mP"),
    ]);
    fixture.assert_passes(&[("", "GO\x1bc"), ("CMP", "C\x1b7\x1b[JMP")]);
    fixture.assert_passes(&[("", "GO\x1b[2J")]);
    fixture.assert_passes(&[("\n", "\n\r")]);
    fixture.assert_passes(&[("", "LOADING"), ("ALL=768\n", "ALL=768 ")]);
    fixture.assert_passes(&[("G=", "G= "), (": P=8 C", " :P  =  8C")]);
    fixture.assert_passes(&[("", &fixture.expected_output)]);
    // Intermediate maps before the explored map, and a duplicate unknown map after it.
    let intermediate_map = fixture.input.replacen('W', "O", 500);
    fixture.assert_passes(&[(
        "ALL=768\n",
        &format!("ALL=768\n{0}{intermediate_map}\nCoasts:\n{0}", fixture.input),
    )]);
    fixture.assert_passes(&[(
        "ALL=768\n",
        &format!("ALL=768 {}\n", fixture.input.replacen('W', "O", 1)),
    )]);
    fixture.assert_passes(&[("L=5 ALL=768\n", &format!("L=5 ALL=768\n{}", fixture.input))]);
    fixture.assert_passes(&[("L=5 ALL=768\n", "L=5 ALL=768\nEXPLORED: that is all\n")]);
    // A tab is equivalent to spaces up to the tab stop, and a line may contain a second row.
    let tab_indented_output = format!("\t{}", fixture.expected_output.replace('\n', "\n\t"));
    fixture
        .assert_passes(&[(&fixture.expected_output, &tab_indented_output), ("\n\t", "\n        ")]);
    fixture.assert_passes(&[
        ("O\nOOO", &format!("O  {}\nOOO", "W".repeat(48))),
        ("W\nMYST", "W  GO\nMYST"),
    ]);
    for line in
        ["-".repeat(48), "12345678".repeat(6), "图".repeat(16), "X".repeat(48), "LOG".into()]
    {
        for next_line_prefix in ["WWW", "MYSTERIOUS", "OOO", "EXPLORED"] {
            fixture.assert_passes(&[(next_line_prefix, &format!("{line}\n{next_line_prefix}"))]);
        }
    }
}

#[test]
fn checker_rejects_malformed_screens() {
    let mut fixture = Fixture::new("continents", &crate::examples::build_unknown_map());
    let explored_screen = crate::examples::EXPLORED;
    fixture.assert_fails("a first row too long", &[("", "W")]);
    fixture.assert_fails("the same after a prompt", &[("", "File? W")]);
    fixture.assert_fails("the same after the statistics", &[("ALL=768\n", "ALL=768O")]);
    fixture.assert_fails("a row too long", &[("O\nOOO", "O\nOOOO")]);
    fixture.assert_fails("an extra row", &[("EXPLORED", &format!("{}\nEXPLORED", "O".repeat(48)))]);
    fixture.assert_fails(
        "an extra row after a prompt",
        &[("", &format!("File? {}\n", "W".repeat(48)))],
    );
    fixture.assert_fails("a line between rows", &[("\nW", "\n????\nW")]);
    let incorrect_screen = explored_screen.replace("CLL", "COO");
    let (incorrect_map, _) = incorrect_screen.split_once("EXPLORED").unwrap();
    let unknown_screen = fixture.expected_output.replace(explored_screen, "");
    fixture.assert_fails(
        "a wrong second answer",
        &[(explored_screen, &format!("{explored_screen}{incorrect_screen}"))],
    );
    fixture.assert_fails(
        "the same without statistics",
        &[(explored_screen, &format!("{explored_screen}{incorrect_map}"))],
    );
    fixture.assert_fails("the screens swapped", &[(explored_screen, ""), ("", explored_screen)]);
    fixture.assert_fails("a shifted row", &[("O\nOOO", "O\n OOO")]);
    fixture.assert_fails("a shifted first row", &[("", " ")]);
    fixture.assert_fails("a row too short", &[("O\nOOO", "O\nOO")]);
    fixture.assert_fails("no unknown screen", &[(&unknown_screen, "")]);
    fixture.assert_fails("a space in a number", &[("G=61", "G=6 1")]);
    let (rows, initial_statistics) = unknown_screen.split_at(unknown_screen.find("MYST").unwrap());
    fixture.assert_fails(
        "statistics above their map",
        &[(&unknown_screen, &format!("{initial_statistics}{rows}"))],
    );
    fixture.assert_fails(
        "statistics below both maps",
        &[(initial_statistics, ""), ("EXPL", &format!("{initial_statistics}EXPL"))],
    );
    fixture.assert_fails("no explored screen", &[(explored_screen, "")]);
    fixture.assert_fails("a longer number", &[("ALL=768", "ALL=7680")]);
    fixture.assert_fails("a fraction", &[("ALL=768", "ALL=768.0")]);
    fixture.assert_fails("no title", &[("EXPLORED: ", "")]);
    fixture.assert_fails("a cursor move into the unknown map", &[("CMP", "C\x1b[5;16HMP")]);
    fixture.assert_fails(
        "a wrong count after the cursor moved home",
        &[("", "\x1b[H"), ("G=61", "G=6")],
    );
    let expected_output = fixture.expected_output.clone();
    let indented_output = format!("  {}", expected_output.replace('\n', "\n  "));
    fixture.assert_fails(
        "a row shifted to the left",
        &[(&expected_output, &indented_output), ("\n  W", "\nW")],
    );
    fixture.assert_fails(
        "a row too long on its left",
        &[(&expected_output, &indented_output), ("\n  W", "\n WW")],
    );
    fixture.assert_fails("no screen", &[(&expected_output, "Hello")]);
    insta::assert_snapshot!(fixture.reasons);
}

#[test]
fn single_incorrect_square_fails_one_credit_item() {
    let fixture = Fixture::new("continents", MAP);
    let explored_start = fixture.expected_output.find("CCB").unwrap();
    for (index, square) in MAP.match_indices(['G', 'W']) {
        for byte_index in [index, explored_start + index] {
            let mut output = fixture.expected_output.clone();
            output.replace_range(byte_index..byte_index + square.len(), "?");
            // Add a separator line of the map's width before and after each map.
            let separator = "---------\n";
            let output = output.replace("36\n", &format!("36\n{separator}"));
            let output = output
                .replace("MYST", &format!("{separator}MYST"))
                .replace("EXPL", &format!("{separator}EXPL"));
            assert_eq!(
                get_failed_items(fixture.judge_output(&format!("{separator}{output}"))).len(),
                1,
                "{output}"
            );
        }
    }
}

#[test]
fn legend_is_not_parsed_as_row() {
    let fixture = Fixture::new("continents", MAP);
    let output = fixture.apply_edits(&[("GGGGWGWGG", "?GGGWGWGG  WWWWWWWWWW")]);
    let reason = fixture.judge_output(&output).unwrap_err().failure.reason;
    assert_eq!(reason, "the unknown map must equal the input");
}

#[test]
fn diff_requires_unambiguous_row_alignment() {
    let fixture = Fixture::new("continents", MAP);
    let row = "GGGGWGWGG\n";
    for (rows, has_diff) in [
        (String::new(), true),
        (format!("{row}WWWWWWWWW\n"), true),
        ("WWWWWWWWW\n".repeat(2), false),
    ] {
        let failure =
            fixture.judge_output(&fixture.apply_edits(&[(row, &rows)])).unwrap_err().failure;
        assert_eq!(matches!(failure.excerpt, Some(OutputExcerpt::Diff(_))), has_diff, "{rows}");
    }
}

#[test]
fn missing_statistics_line_fails_only_its_credit_item() {
    let fixture = Fixture::new("continents", MAP);
    let grade_without_line = |title| {
        let lines = fixture.expected_output.split_inclusive('\n');
        get_failed_items(
            fixture.judge_output(&String::from_iter(lines.filter(|line| !line.contains(title)))),
        )
    };
    assert_eq!(grade_without_line("MYSTERIOUS"), [CreditItem::InitialStatistics]);
    assert_eq!(grade_without_line("EXPLORED"), [CreditItem::FinalStatistics]);
    assert_eq!(
        grade_without_line("ALL"),
        [CreditItem::InitialStatistics, CreditItem::FinalStatistics]
    );
}

#[test]
fn credit_items_fail_independently() {
    let fixture = Fixture::new("continents", MAP);
    let (_, explored_screen) = fixture.expected_output.split_once("ALL=36\n").unwrap();
    let grade_edit = |pattern: &str, replacement: &str, file: &str| {
        let file = file.replacen(pattern, replacement, 1);
        get_failed_items(run_checker(
            "continents",
            MAP,
            &fixture.expected_output,
            &fixture.apply_edits(&[(pattern, replacement)]),
            Some(&file),
        ))
    };
    assert_eq!(grade_edit("", "", explored_screen), []);
    assert_eq!(grade_edit("", "", &format!("{explored_screen} \n\x1a")), []);
    assert_eq!(grade_edit("GGW", "GGG", explored_screen), [CreditItem::UnknownMap]);
    assert_eq!(
        grade_edit("CCB", "CCO", explored_screen),
        [CreditItem::Label(Label::Ocean), CreditItem::Label(Label::Bay)]
    );
    assert_eq!(grade_edit("CLC", "CWC", explored_screen), [CreditItem::Label(Label::Lake)]);
    assert_eq!(
        grade_edit("CMC", "CPC", explored_screen),
        [CreditItem::Label(Label::Peninsula), CreditItem::Label(Label::Mountain)]
    );
    assert_eq!(grade_edit("CCB", "GCB", explored_screen), [CreditItem::Label(Label::Coastline)]);
    assert_eq!(grade_edit("G=", "G=1", explored_screen), [CreditItem::InitialStatistics]);
    assert_eq!(grade_edit("L=1", "L=2", explored_screen), [CreditItem::FinalStatistics]);
    assert_eq!(grade_edit("L=1", "L= 1", explored_screen), [CreditItem::FileStructure]);
    for file in [
        &fixture.expected_output,
        &format!("Done\n{explored_screen}"),
        &format!("\x1b[2J{explored_screen}"),
    ] {
        assert_eq!(grade_edit("", "", file), [CreditItem::FileStructure]);
    }
    assert_eq!(
        grade_edit("", "", ""),
        [CreditItem::FileStructure, CreditItem::TechnicalConstraints]
    );
}

#[test]
fn adjacent_line_of_map_letters_is_an_extra_row() {
    let fixture = Fixture::new("continents", &crate::examples::build_unknown_map());
    for next_text in ["WWW", "MYSTERIOUS", "OOO", "EXPLORED"] {
        let insert_row = |length| format!("{}\n{next_text}", "O".repeat(length));
        for length in [25, 45, 47, 49, 51, 96] {
            let output = fixture.apply_edits(&[(next_text, &insert_row(length))]);
            let reason = fixture.judge_output(&output).expect_err(&output).failure.reason;
            assert!(reason.contains("must have 16 rows, but has 17"), "{reason}");
        }
        fixture.assert_passes(&[(next_text, &insert_row(24))]);
    }
    fixture.assert_passes(&[("", &format!("{}\nA title\n", "W".repeat(47)))]);
    Fixture::new("continents", "WGW\nWWW\n").assert_passes(&[("", "GO\n")]);
}
