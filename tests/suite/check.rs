//! `lifereel check`, on the output of students' programs that are written here.

use serde_json::{Value, json};

use crate::decode;
use crate::sandbox::{Sandbox, assert_contains};

pub const PRELAB: [[usize; 2]; 5] = [[2, 4], [3, 4], [4, 4], [5, 4], [6, 4]];
const CORNER_GLIDER: [[usize; 2]; 5] = [[7, 8], [8, 9], [9, 7], [9, 8], [9, 9]];
const ON_THE_CORNER: &str = "--cells '[7][8] [8][9] [9][7] [9][8] [9][9]' --size 10x10 -n 8";

/// What a program for a 10x10 board prints, if it makes the `mistake` of that name.
pub fn printed(cells: &[[usize; 2]], mistake: &str, generations: usize) -> String {
    let mut board = [[0u8; 10]; 10];
    for &[row, col] in cells {
        match mistake {
            "transposed" => board[col][row] = 1,
            _ => board[row][col] = 1,
        }
    }
    let mut text = String::new();
    for generation in 0..generations {
        if generation > 0 || mistake == "off-by-one" {
            board = step(board, mistake);
        }
        text += &format!("Generation {generation}\n");
        for row in board {
            text.extend(row.map(|cell| ["-", "X"][usize::from(cell)]));
            text.push('\n');
        }
    }
    text
}

fn step(old: [[u8; 10]; 10], mistake: &str) -> [[u8; 10]; 10] {
    let mut new = old;
    for (row, col) in (0..100).map(|index| (index / 10, index % 10)) {
        let seen = if mistake == "in-place" { new } else { old };
        let mut count = 0;
        for (r, c) in (0..9).map(|index| (row + 9 + index / 3, col + 9 + index % 3)) {
            let is_cut_off = match mistake {
                "no-wrap" => r / 10 != 1 || c / 10 != 1,
                "half-wrap" => r / 10 == 2 || c / 10 == 2,
                _ => false,
            };
            if !is_cut_off {
                count += seen[r % 10][c % 10];
            }
        }
        if mistake != "counts-itself" {
            count -= seen[row][col];
        }
        new[row][col] = u8::from(count == 3 || count == 2 && old[row][col] == 1);
    }
    new
}

/// The status, and the object for each file.
pub fn check(sandbox: &Sandbox, arguments: &str) -> (i32, Vec<Value>) {
    let outcome = sandbox.run(&format!("check {arguments} --json"));
    let objects = outcome
        .out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap());
    (outcome.status.unwrap(), objects.collect())
}

#[test]
fn right_boards_pass_in_every_style_that_export_writes() {
    let sandbox = Sandbox::new();
    sandbox.write("drawn.txt", ".....\n..O..\n...O.\n.OOO.\n.....");
    for preset in [
        "prelab",
        "glider",
        "drawn.txt",
        "spirals --seed 1 --size 30x20 --skip 9",
    ] {
        sandbox.out(&format!("export {preset} -n 8 -o x.txt"));
        sandbox.out(&format!("export {preset} -n 8 -o x.json"));
        sandbox.out(&format!(
            "export {preset} -n 8 --alive 1 --dead 0 --separator , --header -o y.txt"
        ));
        let (status, files) = check(&sandbox, &format!("{preset} -n 8 x.txt x.json"));
        assert_eq!(status, 0, "{preset}: {files:?}");
        let expected =
            json!({"file": "x.txt", "ok": true, "generation": null, "cells": [], "cause": null});
        assert_eq!(files[0], expected);
        assert_eq!(
            check(&sandbox, &format!("{preset} -n 8 y.txt")).0,
            0,
            "{preset}"
        );
    }
}

#[test]
fn each_known_mistake_is_named() {
    let sandbox = Sandbox::new();
    for (mistake, edges, cause, generation) in [
        ("in-place", "wrap", "in-place", 2),
        ("no-wrap", "wrap", "no-wrap", 2),
        ("half-wrap", "wrap", "half-wrap", 3),
        ("none", "dead", "wraps", 2),
        ("counts-itself", "wrap", "counts-itself", 2),
        ("transposed", "wrap", "transposed", 1),
        ("off-by-one", "wrap", "off-by-one", 1),
    ] {
        sandbox.write("x.txt", printed(&CORNER_GLIDER, mistake, 8));
        let (status, files) = check(&sandbox, &format!("{ON_THE_CORNER} --edges {edges} x.txt"));
        assert_eq!(status, 1, "{mistake}");
        assert_eq!(files[0]["cause"], cause);
        assert_eq!(files[0]["generation"], generation, "{mistake}");
    }
}

#[test]
fn a_wrong_cell_is_explained_and_an_unknown_mistake_has_no_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("student.txt", printed(&PRELAB, "in-place", 8));
    let said = sandbox.run("check prelab student.txt").out;
    assert_contains(
        &said,
        "student.txt: The board headed \"Generation 1\" is wrong at [3][3]: it had 3 neighbours and should be born.",
    );
    assert_contains(&said, "These boards are what losing every live cell");
    let said = sandbox.run("check prelab student.txt --number-from 0").out;
    assert_contains(&said, "student.txt: Generation 1 is wrong at [3][3]");

    let right = printed(&PRELAB, "none", 8);
    sandbox.write(
        "x.txt",
        right.replace("Generation 4\n---", "Generation 4\n--X"),
    );
    let expected =
        json!({"file": "x.txt", "ok": false, "generation": 5, "cells": [[0, 2]], "cause": null});
    assert_eq!(check(&sandbox, "prelab x.txt"), (1, vec![expected]));
    assert_eq!(
        check(&sandbox, "prelab x.txt --number-from 0").1[0]["generation"],
        4
    );
}

#[test]
fn a_count_is_not_blamed_where_the_arrangement_decides() {
    let sandbox = Sandbox::new();
    sandbox.write("life.txt", printed(&PRELAB, "none", 8));
    let said = sandbox.run("check prelab --rule tlife life.txt").out;
    assert_contains(&said, "had 2 neighbours in that arrangement and should die");
}

#[test]
fn too_few_or_too_many_generations_and_a_wrong_size_never_pass() {
    let sandbox = Sandbox::new();
    let right = printed(&PRELAB, "none", 8);
    for (text, generation, words) in [
        (printed(&PRELAB, "none", 7), 8, "too few"),
        (printed(&PRELAB, "none", 9), 9, "too many"),
        (right.replace("-\n", "\n"), 1, "10 rows of 9 cells"),
        (
            right[..right.len() - 11].to_owned(),
            8,
            "9 rows of 10 cells",
        ),
    ] {
        sandbox.write("x.txt", text);
        let (status, files) = check(&sandbox, "prelab x.txt");
        assert_eq!(
            (status, &files[0]["generation"]),
            (1, &json!(generation)),
            "{words}"
        );
        assert_contains(&sandbox.run("check prelab x.txt").out, words);
    }
    sandbox.out("export glider -n 1 -o start.txt");
    assert_eq!(check(&sandbox, "glider start.txt").0, 1);
}

const BLINKER: [&str; 2] = [
    "-----\n-----\n-XXX-\n-----\n-----\n",
    "-----\n--X--\n--X--\n--X--\n-----\n",
];

/// Checks a `layout` in which `@` and `&` stand for the blinker's boards, drawn with `marks`.
fn check_blinker(layout: &str, [dead, alive]: [&str; 2], line_end: &str) -> (i32, String) {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", format!("5 5\n{}", BLINKER[0]));
    let [first, second] = BLINKER.map(|board| {
        board
            .replace('-', dead)
            .replace('X', alive)
            .replace('\n', line_end)
    });
    sandbox.write("x.txt", layout.replace('@', &first).replace('&', &second));
    let outcome = sandbox.run("check in.txt x.txt -n 2");
    (outcome.status.unwrap(), outcome.out + &outcome.err)
}

#[test]
fn right_boards_pass_whatever_stands_between_them() {
    let mut faults = String::new();
    for layout in [
        "Gen 0\n@-----\nGen 1\n&-----\n",
        "Gen 0\n-----\n@Gen 1\n-----\n&",
        "@-----\n&-----\n",
        "@\n-----\n\n&",
        "@\n&#####\n",
        "-----\nGen 0\n-----\n@-----\nGen 1\n-----\n&",
        "@a)nimate, t)ick, q)uit? &",
        "@Press Enter to continue: &",
        "Press Enter...@Press Enter...&",
        "> @> &",
        "@> &> ",
        "@go? &go? ",
        "Loading........\n@Gen 1: -----\n&",
        "# 0\n@# 1\n&",
        "#0\n@#1\n&",
        "@...\n&",
        "@Live cells: [(2, 1), (2, 2), (2, 3)]\n&",
        "@[(2, 1), (2, 2), (2, 3)]\n&[(1, 2), (2, 2), (3, 2)]\n",
    ] {
        for marks in [["-", "X"], [".", "#"], [".", "0"], ["0 ", "1 "], [" ", "*"]] {
            let (status, said) = check_blinker(layout, marks, "\n");
            if status != 0 {
                faults += &format!("{layout:?} in {marks:?}: {said}");
            }
            let (status, _) = check_blinker(&layout.replace('&', "@"), marks, "\n");
            assert_eq!(status, 1, "{layout:?} in {marks:?}");
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn double_spaced_boards_pass() {
    for layout in ["Gen 0\n\n@Gen 1\n\n&", "@\n&", "@&"] {
        for marks in [["-", "X"], [".", "X"], [" ", "*"], [" ", "0"]] {
            let (status, said) = check_blinker(layout, marks, "\n\n");
            assert_eq!(status, 0, "{layout:?} in {marks:?}: {said}");
        }
    }
}

#[test]
fn swapped_boards_are_named_where_only_their_size_can_part_them() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", "4 6\n------\n--XXX-\n------\n------\n");
    for text in [
        "Gen\n    \n    \n *  \n *  \n *  \n    \nGen\n    \n    \n    \n*** \n    \n    \n",
        "....\n....\n.X..\n.X..\n.X..\n....\n....\n....\n....\nXXX.\n....\n....\n",
    ] {
        sandbox.write("x.txt", text);
        let (status, files) = check(&sandbox, "in.txt x.txt -n 2");
        assert_eq!((status, &files[0]["cause"]), (1, &json!("transposed")));
    }
}

#[test]
fn an_unreadable_file_does_not_stop_the_class() {
    let sandbox = Sandbox::new();
    sandbox.write("ann/out.txt", "Segmentation fault");
    sandbox.write("bob/out.txt", printed(&PRELAB, "off-by-one", 8));
    sandbox.write(
        "cat/out.txt",
        printed(&PRELAB, "none", 8).replace('X', "\x1b[32mX\x1b[0m"),
    );
    let (status, files) = check(
        &sandbox,
        "prelab ann/out.txt none.txt bob/out.txt cat/out.txt -o pictures/",
    );
    assert_eq!(status, 1);
    let verdicts = Vec::from_iter(
        files
            .iter()
            .map(|file| (file["ok"] == true, file["error"].is_string())),
    );
    assert_eq!(
        verdicts,
        [(false, true), (false, true), (false, false), (true, false)]
    );
    assert_eq!(sandbox.list("pictures"), ["bob-out.png"]);
}

#[test]
fn the_prelab_cannot_expose_a_missing_wrap_and_the_board_on_offer_can() {
    let sandbox = Sandbox::new();
    sandbox.write("x.txt", printed(&PRELAB, "no-wrap", 8));
    let said = sandbox.run("check prelab x.txt").succeeded().err;
    assert_contains(
        &said,
        "not wrapping at the edges gives the same generations",
    );
    let offer = said[said.find("--cells").unwrap()..].trim_end();
    let digits: Vec<usize> = offer
        .split('"')
        .nth(1)
        .unwrap()
        .matches(char::is_numeric)
        .flat_map(str::parse)
        .collect();
    let cells: Vec<[usize; 2]> = digits.chunks(2).map(|pair| [pair[0], pair[1]]).collect();
    for mistake in [
        "in-place",
        "no-wrap",
        "half-wrap",
        "counts-itself",
        "transposed",
        "off-by-one",
    ] {
        sandbox.write("x.txt", printed(&cells, mistake, 8));
        assert_eq!(
            check(&sandbox, &format!("{offer} x.txt")).1[0]["cause"],
            mistake
        );
    }
    for digit in 0..=8 {
        let toggled = |own: &str| {
            let has = |count: &u32| own.contains(&count.to_string()) != (*count == digit);
            String::from_iter((0..=8).filter(has).map(|count| count.to_string()))
        };
        for rule in [
            format!("B{}/S23", toggled("3")),
            format!("B3/S{}", toggled("23")),
        ] {
            sandbox.out(&format!("export {offer} --rule {rule} -o x.txt"));
            let (_, files) = check(&sandbox, &format!("{offer} x.txt"));
            assert_eq!(
                (&files[0]["cause"], &files[0]["rule"]),
                (&json!("other-rule"), &json!(rule))
            );
        }
    }
    sandbox.write("x.txt", printed(&cells, "none", 8));
    assert_eq!(
        sandbox.run(&format!("check {offer} x.txt")).succeeded().err,
        ""
    );
}

#[test]
fn the_picture_marks_and_explains_only_what_is_wrong() {
    let sandbox = Sandbox::new();
    sandbox.write("wrong.txt", printed(&PRELAB, "in-place", 8));
    sandbox.write("right.svg", printed(&PRELAB, "none", 8));
    for (file, is_marked) in [("wrong.txt", true), ("right.svg", false)] {
        sandbox.run(&format!("check prelab {file} -o x.png"));
        let picture = decode::png(&sandbox.read("x.png"));
        assert_eq!(
            picture.pixels().any(|pixel| pixel.0 == [0xe8, 0x50, 0x1e]),
            is_marked
        );
    }
    sandbox.run("check prelab wrong.txt -o x.svg");
    assert_contains(&sandbox.text("x.svg"), "is wrong at [3][3]");
    sandbox
        .run("check prelab right.svg -o right.svg")
        .refused(1, &["own input"]);
    sandbox
        .run("check prelab wrong.txt -o x.gif")
        .refused(2, &[".png"]);
    sandbox.run("check soup wrong.txt").refused(2, &["--seed"]);
    sandbox.run("check prelab").refused(2, &["files to check"]);
}
