//! Pattern files as people have them.

use std::fs;
use std::path::PathBuf;

use rayon::prelude::*;

use crate::sandbox::{Sandbox, in_repository};

/// The path of a file in `tests/data/cases`, quoted for a command line.
pub fn case(name: &str) -> String {
    let path = in_repository("tests/data/cases").join(name);
    format!("'{}'", path.display())
}

#[test]
fn awkward_files_give_their_cells() {
    let glider = ".O.\n..O\nOOO\n";
    let cases = [
        ("row-count.rle", 0, "O\n.\n.\nO\n"),
        ("tight-header.rle", 0, "OOO\n...\nO..\n"),
        (
            "count-across-lines.rle",
            0,
            "O............\n............O\n",
        ),
        ("indented.rle", 0, "OOO\n.O.\n"),
        ("bom.rle", 0, glider),
        ("no-header-no-end.rle", 0, glider),
        ("spreadsheet.csv", 0, glider),
        ("empty-survival.rle", 1, "OO\n..\nOO\n"),
        ("stars-and-blank-row.cells", 0, ".O.\n...\nOOO\n"),
        (
            "negative.lif",
            0,
            &format!("O.......\n{}......OO\n", "........\n".repeat(6)),
        ),
        ("places.txt", 0, "O\nO\nO\nO\nO\n"),
    ];
    let sandbox = Sandbox::new();
    for (name, skip, expected) in cases {
        let file = case(name);
        let picture = sandbox.out(&format!("export {file} --skip {skip} -n 1 --margin 0 -o -"));
        assert_eq!(picture, expected, "{name}");
    }
    assert_eq!(
        sandbox.out(&format!("export {} --size 10x10 -o -", case("places.txt"))),
        sandbox.out("export prelab -o -")
    );
}

#[test]
fn bad_files_are_refused_with_their_place() {
    let refusals = [
        (
            "bad-character.rle",
            &["bad-character.rle:2:3: unexpected '%'"][..],
        ),
        ("other-rule.rle", &["Clockwork", "rules are written as"]),
        ("endless-run.rle", &["limit", "2^60"]),
        ("web-page.rle", &["web page"]),
    ];
    for (name, words) in refusals {
        Sandbox::new()
            .run(&format!("info {}", case(name)))
            .refused(1, words);
    }
}

#[test]
fn a_file_is_open_unless_it_or_a_flag_names_a_board() {
    let sandbox = Sandbox::new();
    sandbox.write("plain.txt", "x = 3, y = 1\n3o!");
    sandbox.write("walled.txt", "x = 3, y = 1, rule = B3/S23:P4,3\n3o!");
    let edges = |arguments| sandbox.info(arguments)["edges"].clone();
    assert_eq!(edges("plain.txt"), "open");
    assert_eq!(edges("plain.txt --size 9x9"), "wrap");
    assert_eq!(edges("walled.txt"), "dead");
    assert_eq!(edges("walled.txt --edges open"), "open");
    assert_eq!(
        sandbox.out("export walled.txt -n 1 -o -"),
        "....\n.OOO\n....\n"
    );
    sandbox
        .run("info plain.txt --size 2x9")
        .refused(1, &["3x1", "2x9"]);
}

#[test]
fn rle_that_is_written_carries_on_as_the_original_does() {
    let sandbox = Sandbox::new();
    for source in [
        "soup --size 67x31",
        "star-wars --size 40x40 --edges dead",
        "tile-game",
        "acorn",
    ] {
        sandbox.out(&format!("export {source} --seed 1 -n 10 -o saved.rle"));
        let piped = sandbox
            .command("export - -n 5 -o -")
            .stdin(fs::File::open(sandbox.path("saved.rle")).unwrap())
            .output()
            .unwrap();
        assert_eq!(
            String::from_utf8(piped.stdout).unwrap(),
            sandbox.out(&format!("export {source} --seed 1 --skip 9 -n 5 -o -"))
        );
    }
}

#[test]
fn a_gun_may_run_for_100_000_steps() {
    let info = Sandbox::new().info("gosper-gun --skip 100020 --limit 0");
    // The gun has 36 cells, and makes a glider of 5 every 30 steps.
    let gliders = 100_020 / 30;
    assert_eq!(info["population"], 36 + 5 * gliders);
}

/// The folder holds `patterns.tar.xz`, and `expected.tsv` with each file's population, width and
/// height as read and after 50 steps.
#[test]
#[ignore = "needs a collection of public patterns, in the folder that LIFEREEL_CORPUS names"]
fn a_corpus_of_public_files_gives_the_known_figures() {
    let (sandbox, rows) = corpus("LIFEREEL_CORPUS");
    assert!(rows.len() > 2000);
    rows.par_iter().for_each(|row| {
        let file = &row[0];
        for (skip, expected) in [(0, &row[1..4]), (50, &row[4..7])] {
            let arguments = format!("\"{file}\" --edges open --skip {skip}");
            assert_eq!(figures(&sandbox, &arguments), expected, "{file}");
        }
    });
}

/// The table gives each file's family, and then its population, width and height after 30 steps.
#[test]
#[ignore = "needs a collection of public patterns, in the folder that LIFEREEL_RULE_CORPUS names"]
fn a_corpus_of_public_rules_gives_the_known_figures() {
    let (sandbox, rows) = corpus("LIFEREEL_RULE_CORPUS");
    assert!(rows.len() > 100);
    rows.par_iter().for_each(|row| {
        let file = &row[0];
        let arguments = format!("\"{file}\" --rules Rules --skip 30");
        assert_eq!(figures(&sandbox, &arguments), row[2..5], "{file}");
    });
}

/// Unpacks the corpus in the folder that `variable` names, and gives the rows of its table.
fn corpus(variable: &str) -> (Sandbox, Vec<Vec<String>>) {
    let folder = PathBuf::from(std::env::var_os(variable).expect(variable));
    let sandbox = Sandbox::new();
    let mut tar = sandbox.program("tar");
    tar.arg("xf").arg(folder.join("patterns.tar.xz"));
    assert!(tar.status().unwrap().success());
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let columns = |row: &str| row.split('\t').map(str::to_owned).collect();
    (sandbox, table.lines().skip(1).map(columns).collect())
}

fn figures(sandbox: &Sandbox, arguments: &str) -> [String; 3] {
    let info = sandbox.info(&format!("{arguments} --limit 0"));
    ["population", "width", "height"].map(|key| info[key].to_string())
}

#[test]
#[ignore = "needs a collection of public patterns, in the folder that LIFEREEL_CORPUS names"]
fn a_corpus_of_public_files_has_its_late_fates_and_long_loops_found() {
    let corpus = PathBuf::from(std::env::var_os("LIFEREEL_CORPUS").unwrap());
    let sandbox = Sandbox::new();
    let archive = corpus.join("patterns.tar.xz");
    let unpack = format!("tar xf '{}' && mv lifewiki2023/* .", archive.display());
    sandbox.shell(&unpack).succeeded();

    let settled = sandbox.info("modelf.rle --limit 30000");
    assert_eq!(settled["fate"], "settled");
    let gun = sandbox
        .run("export p960_2c5gun.rle --loop -o x.csv")
        .succeeded();
    assert!(gun.err.contains("a gun of period 960"), "{}", gun.err);
    let rake = sandbox.run("export spacerake.rle --loop --view 60x60");
    rake.refused(1, &["the view ends up empty"]);
}
