//! Rule tables: where they are found, how they look, and the files that carry them.

use std::io::Write;

use flate2::write::DeflateEncoder;
use rawzip::{CompressionMethod, ZipArchiveWriter};

use crate::sandbox::{Sandbox, assert_contains};

const DOT: &str = "x = 1, y = 1, rule = Shift\nA!\n";

/// A table under which a lone cell in state 1 goes to state `next`, and stays there.
fn table(name: &str, next: u8) -> String {
    format!(
        "@RULE {name}\n@TABLE\nn_states:8\nneighborhood:vonNeumann\nsymmetries:none\n10000{next}\n"
    )
}

/// The letters of the live cells after one step.
fn stepped(sandbox: &Sandbox, arguments: &str) -> String {
    let picture = sandbox.out(&format!("export {arguments} --skip 1 -n 1 -o -"));
    picture.replace(['.', '\n'], "")
}

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = ZipArchiveWriter::new(&mut bytes);
    for &(name, text) in files {
        let file = archive
            .new_file(name)
            .compression_method(CompressionMethod::DEFLATE);
        let (mut entry, config) = file.start().unwrap();
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, flate2::Compression::fast()));
        writer.write_all(text.as_bytes()).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

#[test]
fn an_electron_goes_round_a_wireworld_clock() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "clock.mcl",
        "#MCell 4.00\n#GAME Rules table\n#GOLLY WireWorld\n#L .BAC$C3.C$.3C",
    );
    assert_eq!(sandbox.info("clock.mcl")["period"], 8);
    assert_eq!(
        sandbox.out("export clock.mcl -n 1 --format csv -o -"),
        "generation,electron head,electron tail,wire\n1,1,1,6\n"
    );
}

#[test]
fn langtons_ant_turns_right_on_empty_squares_and_left_on_filled_ones() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "ant.toml",
        "rule = 'Langtons-Ant:P4,4'\npicture = \"\\n.B\"",
    );
    let after = |steps| sandbox.out(&format!("export ant.toml --skip {steps} -n 1 -o -"));
    assert_eq!(after(1), "....\n.AC.\n....\n....\n");
    assert_eq!(after(4), "....\n.FA.\n.AA.\n....\n");
    assert_eq!(after(5), "....\nE.A.\n.AA.\n....\n");
}

#[test]
fn the_nearest_table_wins() {
    let sandbox = Sandbox::new();
    let arguments = "patterns/dot.rle --rules mine";
    sandbox.write("patterns/dot.rle", DOT);
    sandbox.write("mine/Other.rule", "");
    let refusal = sandbox.run(&format!("info {arguments}"));
    refusal.refused(
        1,
        &["dot.rle:1:22", "Shift.rule", "patterns", "mine", "--rules"],
    );

    let places = [
        (".golly/Rules/Shift.rule", 2, "B"),
        ("mine/shift.RULE", 3, "C"),
        ("patterns/Shift.rule", 4, "D"),
    ];
    for (path, next, letter) in places {
        sandbox.write(path, table("Shift", next));
        assert_eq!(stepped(&sandbox, arguments), letter);
    }
    sandbox.write("patterns/dot.rle", DOT.to_owned() + &table("Shift", 5));
    assert_eq!(stepped(&sandbox, arguments), "E");
    assert_eq!(stepped(&sandbox, "patterns/dot.rle --rule Shift:T5,5"), "E");
    assert_eq!(
        stepped(&sandbox, "patterns/dot.rle --rule mine/shift.RULE:T5,5"),
        "C"
    );
}

#[test]
fn a_built_in_table_gives_way_to_the_users_but_not_to_gollys() {
    let sandbox = Sandbox::new();
    let arguments = "--cells [0][0] --rule WireWorld";
    sandbox.write(".golly/Rules/WireWorld.rule", table("WireWorld", 7));
    assert_eq!(stepped(&sandbox, arguments), "B");
    sandbox.write("WireWorld.rule", table("WireWorld", 6));
    assert_eq!(stepped(&sandbox, arguments), "F");
}

#[test]
fn a_table_may_be_named_in_macrocell_a_preset_or_a_panel() {
    let sandbox = Sandbox::new();
    let carried = table("Shift", 3);
    sandbox.write("a.mc", format!("[M2]\n#R Shift\n1 1 0 0 0\n{carried}"));
    let preset = format!("rule = 'Shift'\ncells = [[0, 0]]\nrule-table = '''\n{carried}'''");
    sandbox.write("b.toml", preset);
    sandbox.write("near/Shift.rule", carried);
    sandbox.write("near/c.toml", "[[panel]]\nrule = 'Shift'\ncells = [[0, 0]]");
    assert_eq!(stepped(&sandbox, "a.mc"), "C");
    assert_eq!(stepped(&sandbox, "b.toml"), "C");
    assert_eq!(sandbox.info("near/c.toml")["rule"], "Shift");
}

#[test]
fn a_name_never_leads_out_of_the_folders() {
    let sandbox = Sandbox::new();
    sandbox.write("Shift.rule", table("Shift", 2));
    let absolute = sandbox.path("Shift").display().to_string();
    for name in ["../Shift", "..\\Shift", "../Shift.rule", &absolute] {
        sandbox.write("inner/dot.rle", DOT.replace("Shift", name));
        sandbox.write(
            "inner/dot.toml",
            format!("rule = '{name}'\ncells = [[0, 0]]"),
        );
        sandbox.run("info inner/dot.rle").refused(1, &["dot.rle:1"]);
        sandbox
            .run("info inner/dot.toml")
            .refused(1, &["dot.toml:1"]);
    }
}

#[test]
fn released_names_keep_their_meaning_and_other_names_are_not_marked() {
    let sandbox = Sandbox::new();
    sandbox.write("life.rle", DOT.replace("Shift", "Life") + &table("Life", 2));
    let outcome = sandbox.run("info life.rle").succeeded();
    assert_contains(&outcome.out, "B3/S23");
    assert_contains(&outcome.err, "rename the table");
    for name in ["Superb", "WireHistory"] {
        let pattern = format!("x = 1, y = 1, rule = {name}\nD!\n");
        sandbox.write("marked.rle", pattern + &table(name, 2));
        assert_eq!(stepped(&sandbox, "marked.rle"), "D");
    }
}

#[test]
fn an_exported_pattern_opens_without_the_tables_file() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/Maze.rule", table("Maze", 6));
    sandbox.out("export --cells [0][0] --rule mine/Maze.rule -n 1 -o dot.rle");
    let elsewhere = Sandbox::new();
    elsewhere.write("dot.rle", sandbox.read("dot.rle"));
    assert_eq!(stepped(&elsewhere, "dot.rle"), "F");
}

#[test]
fn an_exported_macrocell_file_asks_for_the_tables_file() {
    let sandbox = Sandbox::new();
    sandbox.write("Shift.rule", table("Shift", 6));
    let run = sandbox.run("export --cells [0][0] --rule Shift.rule -n 1 -o dot.mc");
    assert!(run.err.contains("keep Shift.rule beside this file"));
    assert_eq!(stepped(&sandbox, "dot.mc"), "F");
}

#[test]
fn an_error_in_a_table_gives_the_line_of_the_file_that_holds_it() {
    let sandbox = Sandbox::new();
    let broken = table("Shift", 9);
    sandbox.write("a.rle", DOT.to_owned() + &broken);
    sandbox.write(
        "b.toml",
        format!("rule = 'Shift'\nrule-table = '''\n{broken}'''"),
    );
    sandbox.write("c.zip", zip(&[("dot.rle", DOT), ("Shift.rule", &broken)]));
    sandbox.write("Shift.rule", &broken);
    let places = [
        ("a.rle", "a.rle:8:6"),
        ("b.toml", "b.toml:8:6"),
        ("c.zip", "c.zip/Shift.rule:6:6"),
        ("glider --rule Shift", "Shift.rule:6:6"),
    ];
    for (arguments, place) in places {
        sandbox
            .run(&format!("info {arguments}"))
            .refused(1, &[place, "no state 9"]);
    }
}

#[test]
fn mistakes_about_tables_say_what_to_do() {
    let sandbox = Sandbox::new();
    sandbox.write("Shift.rule", table("Shift", 2));
    sandbox
        .run("info Shift.rule")
        .refused(1, &["has no cells", "--rule"]);
    sandbox
        .run("info glider --rule Shft")
        .refused(2, &["one called 'Shift'"]);
    sandbox
        .run("info glider --rules Shift.rule")
        .refused(2, &["takes a folder"]);
    sandbox
        .run("saver --rule Clockwork")
        .refused(2, &["Clockwork.rule"]);
}

#[test]
fn a_table_whose_space_comes_alive_runs_literally_on_a_bounded_board() {
    let sandbox = Sandbox::new();
    sandbox.write("Shift.rule", table("Shift", 2) + "000003\n");
    let picture = sandbox.out("export --cells [1][1] --rule Shift:T3,3 --skip 1 -n 1 -o -");
    assert_eq!(picture, "C.C\n.B.\nC.C\n");
}

#[test]
fn a_figure_has_the_tables_colours_and_names_unless_others_are_given() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "Shift.rule",
        table("Shift", 2) + "@COLORS\n1 18 52 86\n@NAMES\n1 seedling",
    );
    sandbox.write("dot.rle", DOT);
    sandbox.out("export dot.rle -n 2 --explain -o own.svg");
    for part in ["#123456", "seedling (1)", "state 2", "the next state"] {
        assert_contains(&sandbox.text("own.svg"), part);
    }
    sandbox.out("export dot.rle -n 2 --colors '#abcdef,red,red,red,red,red,red' -o given.svg");
    assert_contains(&sandbox.text("given.svg"), "#abcdef");
    assert!(!sandbox.text("given.svg").contains("#123456"));
}

#[test]
fn many_states_share_one_entry_in_a_legend_and_one_line_in_a_chart() {
    let sandbox = Sandbox::new();
    let many = "@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:none";
    sandbox.write("Many.rule", many);
    sandbox.write(
        "soup.toml",
        "rule = 'Many'\nsize = '12x12'\nseed = 1\n[soup]",
    );
    for flags in ["", "--chart"] {
        sandbox.out(&format!("export soup.toml -n 2 {flags} -o many.svg"));
        assert_contains(&sandbox.text("many.svg"), "states 1 to 255");
    }
}

#[test]
fn a_zip_opens_if_it_holds_one_pattern() {
    let sandbox = Sandbox::new();
    let files = [
        ("README.txt", "Enjoy."),
        ("__MACOSX/._dot.rle", "\0"),
        ("init.lua", "error()"),
        ("set/dot.rle", DOT),
        ("set/Shift.rule", &table("Shift", 4)),
    ];
    sandbox.write("one.zip", zip(&files));
    assert_eq!(stepped(&sandbox, "one.zip"), "D");
    assert_contains(&sandbox.run("info one.zip").err, "init.lua is not run");
}

#[test]
fn any_other_zip_is_refused_with_what_is_inside() {
    let sandbox = Sandbox::new();
    let half = " ".repeat(33 << 20);
    let cases = [
        (zip(&[("a.rle", DOT), ("b.mc", "")]), "a.rle and b.mc"),
        (zip(&[("make.lua", "")]), "no pattern, only make.lua"),
        (zip(&[("[Content_Types].xml", "")]), "save the sheet as CSV"),
        (zip(&[("a.rle", DOT)])[..50].to_vec(), "damaged"),
        (zip(&[("a.rle", &half), ("b.rule", &half)]), "64 MiB"),
    ];
    for (bytes, words) in cases {
        sandbox.write("set.zip", bytes);
        sandbox.run("info set.zip").refused(1, &[words]);
    }
}

#[test]
fn gollys_older_table_and_tree_files_run_and_go_with_what_is_written() {
    let tree = "num_states=2\nnum_neighbors=4\nnum_nodes=9\n1 0 1\n1 1 1\n\
                2 0 1\n2 1 1\n3 2 3\n3 3 3\n4 4 5\n4 5 5\n5 6 7\n";
    let table = "n_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,1\n";
    for (name, text) in [("Creep.table", table), ("Creep.tree", tree)] {
        let sandbox = Sandbox::new();
        sandbox.write(&format!("old/{name}"), text);
        sandbox.write("old/dot.rle", "x = 1, y = 1, rule = Creep\no!");
        sandbox.out("export old/dot.rle -o dot.rle");
        for file in ["old/dot.rle", "dot.rle"] {
            let rle = sandbox.out(&format!("export {file} --skip 1 --format rle -o -"));
            assert_contains(&rle, "\nbo$3o$bo!");
        }
    }
}
