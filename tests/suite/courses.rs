//! Boards as courses hand them out, and as their autograders want them.

use crate::patterns::case;
use crate::sandbox::{Sandbox, assert_contains, pictures};

const BLINKER: &str = "--cells '[4][3] [4][4] [4][5]'";

#[test]
fn each_case_gives_the_blinker_on_its_board() {
    let sandbox = Sandbox::new();
    for (name, size, flags) in [
        ("header-of-digits.txt", "10x10", ""),
        ("header-on-one-line.txt", "10x10", ""),
        ("header-and-dashes.txt", "9x7", ""),
        ("true-false.txt", "9x7", ""),
        ("counted-pairs.txt", "9x7", ""),
        ("header-and-pairs.csv", "10x8", ""),
        ("numpy-savetxt.txt", "9x7", "--size 9x7"),
        ("blinker.pbm", "9x7", "--size 9x7"),
        ("blinker.png", "9x7", "--size 9x7"),
    ] {
        let file = format!("{} {flags}", case(name));
        let expected = sandbox.out(&format!("export {BLINKER} --size {size} -o -"));
        assert_eq!(
            sandbox.out(&format!("export {file} -o -")),
            expected,
            "{name}"
        );
        assert_eq!(sandbox.info(&file)["edges"], "wrap", "{name}");
    }
}

#[test]
fn each_case_has_its_shape_after_so_many_steps() {
    let sandbox = Sandbox::new();
    for (name, steps, rows) in [
        ("nested-glider.json", 0, "bo$2bo$3o!"),
        ("hash-glider.txt", 0, "bo$2bo$3o!"),
        ("spaces.txt", 0, "bo$2bo$3o!"),
        ("super.rle", 0, "bo$2bo$3o!"),
        ("mcell-colours.mcl", 0, "bo$2bo$3o!"),
        ("blank-line.lif", 0, "bo$2bo$3o!"),
        ("rle-R-name.rle", 0, "b2o$2o$bo!"),
        ("mcell-nowrap.mcl", 16, "2o$2o!"),
        ("mcell-odd-board.mcl", 16, "b2o$o2bo$b2o!"),
        ("no-size.rle", 16, "bo$2bo$3o!"),
    ] {
        let rle = sandbox.out(&format!(
            "export {} --skip {steps} --format rle -o -",
            case(name)
        ));
        assert_eq!(rle.lines().last(), Some(rows), "{name}");
    }
}

#[test]
fn boards_are_written_in_a_courses_marks_and_read_back() {
    let sandbox = Sandbox::new();
    let export = "export --cells '[0][1] [2][0]' --size 4x3 -n 1";
    for (flags, expected) in [
        ("--alive X --dead - --header", "3\n4\n-X--\n----\nX---\n"),
        (
            "--alive 1 --dead 0 --separator ' ' --header=one-line",
            "3 4\n0 1 0 0\n0 0 0 0\n1 0 0 0\n",
        ),
        (
            "--alive '#' --dead ' ' --header",
            "3\n4\n #  \n    \n#   \n",
        ),
        (
            "--alive true --dead false --header",
            "3\n4\nfalse true false false\nfalse false false false\ntrue false false false\n",
        ),
    ] {
        sandbox.out(&format!("{export} {flags} -o x.txt"));
        assert_eq!(sandbox.text("x.txt"), expected);
        assert_eq!(
            sandbox.out("export x.txt -n 1 -o -"),
            ".O..\n....\nO...\n",
            "{flags}"
        );
    }
    for marks in [
        "--alive . --dead O",
        "--alive X --dead X",
        "--alive ''",
        "--alive true --separator ''",
    ] {
        sandbox
            .run(&format!("{export} {marks} -o -"))
            .refused(2, &["read back"]);
    }
}

#[test]
fn json_holds_the_boards_and_carries_on_as_the_original_does() {
    let sandbox = Sandbox::new();
    sandbox.out("export --cells '[1][0] [1][1] [1][2]' --size 3x4 --edges dead -n 2 -o x.json");
    let expected = serde_json::json!({
        "rule": "B3/S23", "edges": "dead", "rows": 4, "columns": 3, "first": 1, "every": 1,
        "generations": [
            [[0, 0, 0], [1, 1, 1], [0, 0, 0], [0, 0, 0]],
            [[0, 1, 0], [0, 1, 0], [0, 1, 0], [0, 0, 0]],
        ],
    });
    assert_eq!(
        serde_json::from_slice::<serde_json::Value>(&sandbox.read("x.json")).unwrap(),
        expected
    );
    for source in [
        "soup --size 2x9",
        "soup --rule 23/3/200 --size 9x9 --edges dead",
        "tile-game",
        "glider",
    ] {
        sandbox.out(&format!(
            "export {source} --seed 1 --skip 40 -n 1 -o x.json"
        ));
        let original = sandbox.out(&format!(
            "export {source} --seed 1 --skip 40 -n 3 --format json -o -"
        ));
        let again = sandbox.out("export x.json -n 3 --number-from 41 --format json -o -");
        assert_eq!(again, original, "{source}");
    }
}

#[test]
fn what_may_be_a_surprise_is_said() {
    let sandbox = Sandbox::new();
    sandbox.out("export prelab -o ok.txt");
    sandbox.write("grid.txt", ".....\n..O..\n..O..\n..O..\n.....");
    for (arguments, words) in [
        ("export ok.txt -o x.png", "lifereel check"),
        (
            "export grid.txt --edges wrap",
            "--size 5x5 keeps it as drawn",
        ),
        ("export prelab --rule B0/S -o b0.rle", "Golly inverts"),
        ("info b0.rle", "Golly inverts"),
        ("export prelab --header -o x.csv", "--header has no effect"),
    ] {
        assert_contains(&sandbox.run(arguments).succeeded().err, words);
    }
}

#[test]
fn no_advice_goes_against_what_was_asked_for_or_is_far_fetched() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox
            .run("export glider --size 8x8 --edges dead")
            .succeeded()
            .err,
        ""
    );
    let wrapped = sandbox
        .run("export prelab --size 9x9 --edges wrap -n 10")
        .err;
    assert!(wrapped.ends_with("try --size 10x10\n"), "{wrapped}");
    assert!(!sandbox.run("info zebra").err.contains("did you mean"));
}

#[test]
fn a_picture_of_os_is_alive_under_a_rule_with_many_states() {
    let csv = Sandbox::new().out("export glider --rule 23/3/16 -n 1 --format csv -o -");
    assert_eq!(
        csv.lines().last().unwrap(),
        format!("1,5{}", ",0".repeat(14))
    );
}

#[test]
fn a_live_zero_is_not_written_since_a_full_board_would_read_back_as_empty() {
    let outcome = Sandbox::new().run("export prelab --alive 0 --dead . -o -");
    outcome.refused(2, &["read back"]);
}

/// The live cells of the first board, and its size.
fn board_read(sandbox: &Sandbox, arguments: &str) -> String {
    let text = sandbox.out(&format!("export {arguments} -n 1 -o -"));
    let mut words = Vec::new();
    for (row, line) in text.lines().enumerate() {
        words.extend(
            line.match_indices('O')
                .map(|(col, _)| format!("[{row}][{col}]")),
        );
    }
    let width = text.lines().next().unwrap().len();
    format!("{} on {width}x{}", words.join(" "), text.lines().count())
}

#[test]
fn a_file_that_fits_a_usual_layout_opens_with_no_flag() {
    let sandbox = Sandbox::new();
    #[rustfmt::skip]
    let cases = [
        ("side-and-one-step.txt", "", "[0][1] [1][1] [2][1] on 4x4"),
        ("side-and-one-step.txt", "--layout 'side steps grid'", "[0][1] [1][1] [2][1] on 4x4"),
        ("side-and-steps.txt", "", "[1][2] [2][3] [3][1] [3][2] [3][3] on 6x6"),
        ("steps-then-size.txt", "", "[1][1] [1][2] [1][3] on 5x4"),
        ("one-place.txt", "--size 2x2", "[0][0] on 2x2"),
        ("pairs-neg.txt", "--size 3x3", "[0][1] [1][2] [2][0] [2][1] [2][2] on 3x3"),
        ("double-spaced.txt", "--size 3x3", "[0][0] [0][1] [1][0] on 3x3"),
        ("spaces-one-run.txt", "--size 8x6", "[1][1] [1][2] [1][3] on 8x6"),
        ("spaces-empty.txt", "--size 4x3", " on 4x3"),
    ];
    for (name, flags, cells) in cases {
        assert_eq!(
            board_read(&sandbox, &format!("{} {flags}", case(name))),
            cells,
            "{name}"
        );
    }
}

#[test]
fn any_other_is_refused_with_flags_that_read_it() {
    let sandbox = Sandbox::new();
    #[rustfmt::skip]
    let cases = [
        ("live-mark-line.txt", r#"--layout "rows columns alive grid""#, "", "[1][2] [1][3] [2][2] on 6x4"),
        ("live-mark-short-rows.txt", r#"--layout "rows columns alive grid""#, "", "[1][2] [1][3] [1][4] on 10x10"),
        ("pairs-then-second-list.txt", r#"--layout "rows columns count row-column""#, "", "[2][2] [2][3] [2][4] on 7x5"),
        ("speed-then-grid.txt", r#"--layout "_ grid""#, "--size 5x3", "[1][1] [1][2] [1][3] on 5x3"),
        ("steps-above.txt", r#"--layout "_ grid""#, "--size 5x5", "[1][2] [2][2] [3][2] on 5x5"),
        ("steps-below.txt", r#"--layout "grid _""#, "--size 5x5", "[1][2] [2][2] [3][2] on 5x5"),
        ("one-line-grid.json", r#"--layout "flat" --size 4x4"#, "", "[1][1] [1][2] [2][1] on 4x4"),
        ("white-alive.pgm", "--layout light", "--size 5x5", "[2][1] [2][2] [2][3] on 5x5"),
    ];
    for (name, offer, size, cells) in cases {
        let file = case(name);
        sandbox
            .run(&format!("info {file}"))
            .refused(1, &[&format!("give {offer}")]);
        assert_eq!(
            board_read(&sandbox, &format!("{file} {offer} {size}")),
            cells,
            "{name}"
        );
    }
}

#[test]
fn rows_and_columns_may_be_numbered() {
    let sandbox = Sandbox::new();
    for text in [
        ",0,1,2,3\n0,0,1,0,0\n1,0,0,1,0\n2,0,0,0,0",
        "0,1,2,3\n0,1,0,0\n0,0,1,0\n0,0,0,0",
        "\tA\tB\tC\tD\n1\t\tx\t\t\n2\t\t\tx\t\n3\t\t\t\t",
        "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",0,1,0,0\n\"2\",0,0,1,0\n\"3\",0,0,0,0",
        "  0123\n0 .O..\n1 ..O.\n2 ....",
        "3 4\n    1 2 3 4\n    -------\n1 | - X - -\n2 | - - X -\n3 | - - - -",
        "  +----+\n0 | *  |\n1 |  * |\n2 |    |\n  +----+",
    ] {
        sandbox.write("x.txt", text);
        assert_eq!(
            board_read(&sandbox, "x.txt --size 4x3"),
            "[0][1] [1][2] on 4x3",
            "{text}"
        );
    }
}

#[test]
fn a_layout_serves_a_preset_and_names_the_steps_and_is_itself_checked() {
    let sandbox = Sandbox::new();
    sandbox.write("x.txt", "Width = 4\nHeight = 3\nSteps = 2\n2 1\n3 2");
    let flag = "--layout 'columns rows steps column-row from-1'";
    assert_eq!(
        board_read(&sandbox, &format!("x.txt {flag}")),
        "[0][1] [1][2] on 4x3"
    );
    assert_eq!(
        pictures(&sandbox.out(&format!("export x.txt {flag} -o -"))).len(),
        3
    );

    sandbox.write("flat.txt", "0100 0010 0000".replace(' ', ""));
    sandbox.write(
        "x.toml",
        "size = '4x3'\n[[place]]\nfile = 'flat.txt'\nlayout = 'flat'\nat = [0, 1]",
    );
    assert_eq!(board_read(&sandbox, "x.toml"), "[0][1] [1][2] on 4x3");
    sandbox.write("x.json", "[[1, 0], [2, 1]]");
    assert_eq!(
        board_read(&sandbox, "x.json --layout column-row --size 4x3"),
        "[0][1] [1][2] on 4x3"
    );

    for (layout, words) in [
        ("side step grid", "did you mean 'steps'"),
        ("rows columns", "needs a body"),
        ("rows grid", "`rows` and `columns`"),
        ("grid side", "cannot follow the body"),
    ] {
        sandbox
            .run(&format!("info x.txt --layout '{layout}'"))
            .refused(2, &[words]);
    }
    sandbox.write("big.txt", "2 2\n.O.O\n....");
    sandbox
        .run("info big.txt --layout 'rows columns grid'")
        .refused(1, &["big.txt:2:1", "live cell beyond"]);
    assert_contains(
        &sandbox.run("info glider --layout grid").err,
        "has no effect",
    );
}

#[test]
fn a_picture_with_lines_between_its_cells_is_not_read_pixel_by_pixel() {
    let sandbox = Sandbox::new();
    sandbox.out("export prelab -n 1 --cell 12 --grid -o frames/");
    let frame = format!("frames/{}", sandbox.list("frames")[0]);
    sandbox
        .run(&format!("info {frame}"))
        .refused(1, &["no grid of flat cells", "--layout dark"]);
}

#[test]
fn a_black_picture_is_refused_for_its_darkness() {
    let sandbox = Sandbox::new();
    let black = image::GrayImage::new(100, 100);
    black.save(sandbox.path("black.png")).unwrap();
    sandbox
        .run("info black.png")
        .refused(1, &["most of this picture is dark", "--layout dark"]);
}
