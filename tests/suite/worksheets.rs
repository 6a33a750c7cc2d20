//! A worksheet keeps its answers secret, and states its task.

use crate::decode::{self, BLACK};
use crate::sandbox::{Sandbox, assert_contains};

const HOMEWORK: &str = "size = '7x7'\ncells = '[1][2] [2][3] [3][1] [3][2] [3][3]'\n\
                        generations = 4\n[export]\nworksheet = true";
const QUIZ: &str = "export soup --size 8x8 --variants 3 -n 3";

/// The words that are drawn on an SVG, as one line.
fn words(svg: &str) -> String {
    let texts = svg.lines().filter(|line| line.starts_with("<text"));
    let words = texts.filter_map(|line| line.split(['>', '<']).nth(2));
    Vec::from_iter(words).join(" ")
}

/// What an SVG tells a screen reader of each panel that is filled in.
fn boards(svg: &str) -> Vec<&str> {
    let told = svg.lines().filter(|line| line.contains("Live cells"));
    told.filter_map(|line| line.rsplit("Generation ").next()?.split('<').next())
        .collect()
}

fn svg(sandbox: &Sandbox, arguments: &str) -> String {
    sandbox.out(&format!("export {arguments} --format svg -o -"))
}

#[test]
fn a_worksheet_is_its_answer_key_without_the_answers() {
    let sandbox = Sandbox::new();
    sandbox.out("export prelab --cell 40 --axes --title Prelab -o x.png --answers key.png");
    let [worksheet, key] = ["x.png", "key.png"].map(|name| decode::png(&sandbox.read(name)));
    // The words below the panels differ, and end the key.
    let panels = (key.width() * (key.height() - 100)) as usize;
    assert_eq!(key.width(), worksheet.width());
    let pairs = key.pixels().zip(worksheet.pixels()).take(panels);
    let hidden = Vec::from_iter(pairs.filter(|(answer, blank)| answer != blank));
    assert!(hidden.iter().all(|&(&answer, _)| answer == BLACK));
    assert_eq!(hidden.len(), (9 + 8 + 12 + 12 + 20 + 12 + 12) * 38 * 38);
}

#[test]
fn a_format_that_cannot_hide_the_answers_refuses_unless_they_are_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.write("homework.toml", HOMEWORK);
    sandbox.write("row.toml", "[[row]]\npreset = 'prelab'\nworksheet = true");
    for output in ["x.gif", "x.txt", "x.json", "x.csv", "x/", "x.png --chart"] {
        for preset in ["homework.toml", "row.toml", "prelab --worksheet"] {
            let outcome = sandbox.run(&format!("export {preset} -o {output}"));
            outcome.refused(2, &["cannot hide its answers", "--no-worksheet"]);
        }
    }
    assert_eq!(sandbox.list("."), ["homework.toml", "row.toml"]);
    let answers = sandbox.out("export homework.toml --no-worksheet -o -");
    assert_eq!(answers.matches('O').count(), 4 * 5);
}

#[test]
fn a_worksheet_has_a_file_of_its_own() {
    let sandbox = Sandbox::new();
    sandbox.write("homework.toml", HOMEWORK);
    sandbox.out("export homework.toml");
    sandbox.out("export prelab --worksheet --paper a4");
    sandbox.out("export prelab --explain --paper a4");
    sandbox.out(&format!("{QUIZ} --worksheet"));
    assert_eq!(
        sandbox.list("output"),
        [
            "homework-worksheet.pdf",
            "prelab-worksheet.pdf",
            "prelab.pdf",
            "soup-worksheet.png"
        ]
    );
}

#[test]
fn only_the_earliest_panel_of_each_pattern_is_filled_in() {
    let sandbox = Sandbox::new();
    let blinker = "size = '5x5'\ncells = '[1][2] [2][2] [3][2]'";
    for (parts, given) in [
        ("[[panel]]\n[[panel]]\nskip = 1", 1),
        ("[[panel]]\nskip = 1\nedges = 'dead'\n[[panel]]", 1),
        ("[[row]]\ngenerations = 2\n[[row]]\nat = [3, 4]", 1),
        (
            "[[row]]\n[[row]]\ncells = '[1][0] [2][0] [3][0]'\nskip = 1",
            2,
        ),
        ("[[row]]\n[[row]]\npreset = 'glider'\nskip = 1", 2),
    ] {
        sandbox.write("x.toml", format!("{blinker}\n{parts}"));
        let sheet = svg(&sandbox, "x.toml --worksheet");
        assert_eq!(boards(&sheet).len(), given, "{parts}");
        assert!(boards(&sheet)[0].starts_with("1."), "{parts}");
    }
}

#[test]
fn marks_go_on_the_key_and_never_on_the_worksheet() {
    let sandbox = Sandbox::new();
    let plain = svg(&sandbox, "prelab --worksheet");
    let both = sandbox.run("export prelab --explain -o x.svg --answers key.svg");
    assert_eq!(both.succeeded().err, "");
    assert_eq!(sandbox.text("x.svg"), plain);
    assert_contains(&sandbox.text("key.svg"), "overcrowding");

    let alone = sandbox.run("export prelab --explain --worksheet --format svg -o -");
    assert_contains(&alone.err, "--explain has no effect");
    assert_eq!(alone.out, plain);
}

#[test]
fn a_worksheet_states_its_task_its_rule_and_its_edges() {
    let sandbox = Sandbox::new();
    for (arguments, parts) in [
        (
            "prelab",
            [
                "Fill in",
                "born with 3 of its 8 neighbours alive, and a live cell survives with 2–3",
                "edges wrap",
            ],
        ),
        (
            "prelab --edges dead --rule B2/S34H",
            ["Fill in", "rule is B2/S34H.", "do not wrap"],
        ),
        (
            "glider --caption 'Due on Monday.'",
            ["Due on Monday. Fill in", "B3/S23", "no edges"],
        ),
        (
            "prelab --rule rps",
            ["pink\u{a0}→\u{a0}blue:\u{a0}1", "3 or more", "edges wrap"],
        ),
        ("prelab-edges", ["B3/S23", "do not wrap", "edges wrap"]),
    ] {
        let words = words(&svg(&sandbox, &format!("{arguments} --worksheet")));
        for part in parts {
            assert_contains(&words, part);
        }
    }
    let spanish = "task = 'Rellena.'\nrule-counts = 'Nace con {born}.'\nedges-wrap = ''";
    sandbox.write("x.toml", format!("{HOMEWORK}\n[words]\n{spanish}"));
    assert!(words(&svg(&sandbox, "x.toml")).ends_with("4 Rellena. Nace con 3."));
}

#[test]
fn a_quiz_and_its_key_have_the_same_boards_and_both_print_the_seed() {
    let sandbox = Sandbox::new();
    let outcome = sandbox
        .run(&format!("{QUIZ} -o quiz.svg --answers key.svg"))
        .succeeded();
    let seed = outcome.err.trim().strip_prefix("seed ").unwrap();
    let [quiz, key] = ["quiz.svg", "key.svg"].map(|name| sandbox.text(name));
    assert!(boards(&key).iter().step_by(3).eq(&boards(&quiz)));
    assert_eq!(boards(&quiz).len(), 3);
    let later_key = sandbox.out(&format!("{QUIZ} --seed {seed} --format svg -o -"));
    assert_eq!(boards(&later_key), boards(&key));
    for sheet in [quiz, key, later_key] {
        assert_contains(&words(&sheet), &format!("Seed {seed}"));
    }
}

#[test]
fn a_key_may_have_another_format_but_not_its_worksheets_name() {
    let sandbox = Sandbox::new();
    sandbox.out("export glider --paper a4 --answers key.gif");
    assert_eq!(decode::gif(&sandbox.read("key.gif")).frames.len(), 8);
    let clash = sandbox.run("export prelab -o new/x.pdf --answers ./new/x.pdf");
    clash.refused(2, &["another name"]);
    let unknown = sandbox.run("export prelab -o new/x.pdf --answers key.doc");
    unknown.refused(2, &["key.doc"]);
    sandbox.write("quiz.toml", "size = '8x8'\n[soup]\n[export]\nvariants = 2");
    let one_board = sandbox.run("export quiz.toml --answers quiz.json");
    one_board.refused(2, &["several boards"]);
    assert_eq!(sandbox.list("."), ["key.gif", "output", "quiz.toml"]);
}

#[test]
fn a_tall_board_leaves_room_on_its_page_for_the_task() {
    let printed =
        Sandbox::new().out("export prelab --size 10x36 -n 2 --columns 1 --worksheet --paper a4");
    assert_contains(&printed, "on 2 pages");
}
