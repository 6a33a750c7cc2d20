//! With no flag, the result is the one that was meant.

use crate::sandbox::{Sandbox, assert_contains};

#[test]
fn a_preset_that_names_no_board_is_on_the_open_plane_unless_it_needs_one() {
    let sandbox = Sandbox::new();
    sandbox.write("x.toml", "[[place]]\npreset = 'acorn'");
    let counts = sandbox.out("export x.toml -n 5300 --format csv -o -");
    assert_eq!(counts.lines().last(), Some("5300,633"));
    for (text, edges) in [
        ("cells = '[1][1]'", "open"),
        ("[[row]]\ncells = '[1][1]'", "open"),
        ("size = '4x4'\ncells = '[1][1]'", "wrap"),
        ("picture = '.O.'", "wrap"),
        ("[[row]]\npicture = '.O.'", "wrap"),
        ("rule = 'rps'\ncells = '[1][1]'", "wrap"),
        ("[[place]]\npreset = 'glider'\ncopies = 2", "wrap"),
    ] {
        sandbox.write("x.toml", text);
        assert_eq!(sandbox.info("x.toml --limit 0")["edges"], edges, "{text}");
    }
}

#[test]
fn a_placed_preset_takes_its_skip() {
    let sandbox = Sandbox::new();
    sandbox.write("late.toml", "skip = 100\n[[place]]\npreset = 'acorn'");
    sandbox.write("x.toml", "[[place]]\nfile = 'late.toml'");
    let placed = sandbox.run("export x.toml -o -").succeeded();
    assert_eq!(placed.out, sandbox.out("export acorn --skip 100 -o -"));
    assert_eq!(placed.err, "");
}

#[test]
fn a_matrix_with_its_own_colours_is_not_called_pink_and_yellow() {
    let sandbox = Sandbox::new();
    let matrix =
        "colors = ['red', 'green', 'white']\nstrengths = [[0, 1, 9], [1, 0, 9], [0, 0, 0]]";
    sandbox.write("x.toml", format!("picture = 'AB.'\n[matrix]\n{matrix}"));
    let counts = sandbox.out("export x.toml -n 1 --format csv -o -");
    assert_eq!(counts, "generation,A,B\n1,1,1\n");
    let figure = sandbox.out("export x.toml --format svg -o -");
    for name in [">A<", ">B<", ">empty<"] {
        assert_contains(&figure, name);
    }
}

#[test]
fn a_rule_tables_escape_codes_are_not_passed_on() {
    let sandbox = Sandbox::new();
    let table = "@RULE Odd\n\x1b]0;title\x07\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n\
                 # \x1b[2J\u{9b}2J\n@NAMES\n1 \x1b[31mred";
    sandbox.write("Odd.rule", table);
    for format in ["rle", "mc", "csv", "json", "svg", "html"] {
        let command = format!("export --cells [0][0] --rule Odd.rule --format {format} -o -");
        let outcome = sandbox.run(&command).succeeded();
        let printed = outcome.out + &outcome.err;
        let has_codes = printed.contains(|c: char| c.is_control() && c != '\n');
        assert!(!has_codes, "{format}: {printed:?}");
    }
}

#[test]
fn a_file_of_generations_is_its_first_board_and_two_halves_are_one_pattern() {
    let sandbox = Sandbox::new();
    for flags in ["", "-n 2", "--every 3 -n 3"] {
        sandbox.out(&format!("export prelab {flags} -o x.txt"));
        let facts = sandbox.info("x.txt");
        assert_eq!([&facts["population"], &facts["height"]], [5, 5], "{flags}");
        assert!(!sandbox.run("info x.txt").err.contains("warning"));
    }
    let pulsar = sandbox.out("export pulsar -n 1 --margin 0 -o -");
    let mut rows = Vec::from_iter(pulsar.lines());
    rows[6] = "";
    sandbox.write("x.txt", rows.join("\n"));
    assert_eq!(sandbox.info("x.txt")["population"], 48);
}

#[test]
fn a_name_in_an_older_encoding_is_read_rightly() {
    let sandbox = Sandbox::new();
    for (encoding, name) in [
        (encoding_rs::WINDOWS_1251, "Планер"),
        (encoding_rs::SHIFT_JIS, "ライフゲーム"),
        (encoding_rs::WINDOWS_1252, "Generación"),
    ] {
        for text in [
            format!("name = '{name}'\ncells = '[0][0]'"),
            format!("#N {name}\n3o!"),
        ] {
            sandbox.write("x", encoding.encode(&text).0);
            assert_eq!(sandbox.info("x")["name"], name);
        }
    }
}

#[test]
fn a_pattern_file_is_of_the_start_unless_a_flag_moves_it() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "late.toml",
        "cells = '[0][0] [1][0] [2][0] [3][0] [4][0]'\n[export]\nat = [2, 6]",
    );
    for (arguments, population) in [
        ("prelab", 5),
        ("late.toml", 5),
        ("prelab -n 6", 20),
        ("prelab --at 2", 9),
    ] {
        for file in ["x.rle", "x.mc"] {
            sandbox.out(&format!("export {arguments} -o {file}"));
            assert_eq!(sandbox.info(file)["population"], population, "{arguments}");
        }
    }
}
