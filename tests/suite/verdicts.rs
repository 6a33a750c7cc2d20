//! `lifereel check` on awkward answers and on whole classes.

use serde_json::{Value, json};

use crate::check::{PRELAB, check, printed};
use crate::patterns::case;
use crate::sandbox::{Sandbox, assert_contains};

fn verdict(sandbox: &Sandbox, arguments: &str) -> Value {
    check(sandbox, arguments).1.remove(0)
}

#[test]
fn each_case_gets_its_verdict() {
    let sandbox = Sandbox::new();
    for (arguments, cause) in [
        ("prelab prelab-numbered.out", None),
        ("prelab prelab-grid-lines.out", None),
        ("prelab prelab-counts.out", None),
        ("prelab prelab-o-alive.out", None),
        ("prelab prelab-traceback.out", Some("crashed")),
        ("bar.txt bar-brackets.out", None),
        ("bar.txt bar-trimmed.out --edges dead -n 2", None),
        (
            "bar.txt bar-zero-column.out --edges dead --skip 1 -n 1",
            None,
        ),
        (
            "spaces-one-run.txt spaces-one-run.out --size 8x6 --edges dead --skip 1 -n 1",
            None,
        ),
        ("bar.txt white-alive-next.pgm --layout light --at 2", None),
        ("bar.txt white-alive-next.pgm --at 2", None),
        (
            "bar.txt white-alive.pgm --layout light --at 2",
            Some("unchanged"),
        ),
        ("bar.lif bar-next.lif --at 2", None),
        ("bar.lif bar.lif --at 2", Some("unchanged")),
        ("bar.txt bar.rle --at 3", None),
        (
            "bar.rle bar-elsewhere.out --size 8x6 --edges dead -n 2",
            None,
        ),
        (
            "edge-bar.txt edge-bar-no-wrap.out --skip 1 -n 1",
            Some("no-wrap"),
        ),
    ] {
        let in_full = |word: &str| {
            if word.contains('.') {
                case(word)
            } else {
                word.to_owned()
            }
        };
        let file = verdict(
            &sandbox,
            &Vec::from_iter(arguments.split(' ').map(in_full)).join(" "),
        );
        assert_eq!(
            (&file["ok"], &file["cause"]),
            (&json!(cause.is_none()), &json!(cause)),
            "{arguments}: {file}"
        );
    }
    let [board, answer] = ["edge-bar.txt", "edge-bar-no-wrap.out"].map(case);
    assert!(
        !sandbox
            .run(&format!("check {board} {answer} --skip 1 -n 1"))
            .err
            .contains("not wrapping")
    );
    let said = sandbox
        .run(&format!("check prelab {}", case("prelab-traceback.out")))
        .out;
    assert_contains(
        &said,
        "crashed after generation 1, saying \"IndexError: list index out of range\"",
    );
}

#[test]
fn a_crash_at_the_end_is_never_right() {
    let sandbox = Sandbox::new();
    sandbox.out("export prelab -n 1 --header -o board.txt");
    let java = "Exception in thread \"main\" java.lang.ArrayIndexOutOfBoundsException: 10\n\tat Life.main(Life.java:9)\n";
    for (exercise, boards, ending, generation) in [
        ("board.txt", 2, java, json!(3)),
        (
            "prelab",
            8,
            "Segmentation fault (core dumped)\n",
            json!(null),
        ),
        (
            "prelab",
            3,
            "Generation 3\n----------\n----------\n---Bus error\n",
            json!(4),
        ),
        ("prelab", 0, java, json!(null)),
    ] {
        sandbox.write("x.txt", printed(&PRELAB, "none", boards) + ending);
        let file = verdict(&sandbox, &format!("{exercise} x.txt"));
        assert_eq!(
            [&file["ok"], &file["cause"], &file["generation"]],
            [&json!(false), &json!("crashed"), &generation]
        );
    }
    sandbox.write(
        "x.txt",
        format!("ValueError: try again\n{}", printed(&PRELAB, "none", 8)),
    );
    assert_eq!(verdict(&sandbox, "prelab x.txt")["ok"], true);
}

#[test]
fn a_cause_is_named_only_if_the_boards_single_it_out() {
    let sandbox = Sandbox::new();
    for (rule, cause) in [
        ("B/S", "all-dead"),
        ("B/S012345678", "unchanged"),
        ("B3/S234", "other-rule"),
    ] {
        sandbox.out(&format!("export prelab --rule {rule} -o x.txt"));
        assert_eq!(verdict(&sandbox, "prelab x.txt")["cause"], cause);
    }
    assert_eq!(verdict(&sandbox, "prelab x.txt")["rule"], "B3/S234");
    sandbox.write(
        "x.txt",
        ["....O.....\n".repeat(10), "...OOO....\n".repeat(10)].join("\n"),
    );
    assert_eq!(
        verdict(&sandbox, "prelab x.txt -n 2")["cause"],
        "shared-rows"
    );

    // A blinker on its side is also a blinker one step on.
    sandbox.out(&format!(
        "export {} --skip 1 -n 4 -o x.txt",
        case("bar.txt")
    ));
    let file = verdict(&sandbox, &format!("{} x.txt", case("bar.txt")));
    assert_eq!(
        (&file["generation"], &file["cause"]),
        (&json!(1), &json!(null))
    );
}

#[test]
fn a_grid_with_no_header_is_the_whole_board_for_boards_of_its_size() {
    let sandbox = Sandbox::new();
    sandbox.write("grid.txt", "......\n......\n......\n....O.\n.....O\n...OOO");
    for (made, checked) in [
        ("--size 6x6", ""),
        ("--size 6x6 --edges dead", "--edges dead"),
        ("", ""),
    ] {
        sandbox.out(&format!("export grid.txt {made} -n 12 -o x.txt"));
        assert_eq!(
            verdict(&sandbox, &format!("grid.txt x.txt {checked}"))["ok"],
            true,
            "{made}"
        );
    }
}

#[test]
fn what_cannot_be_read_for_sure_is_never_marked_wrong() {
    let sandbox = Sandbox::new();
    let right = printed(&PRELAB, "none", 8);
    let (first, later) = right.split_at(right.find("Generation 1").unwrap());
    let twice = |line: &str| {
        if line.starts_with('G') {
            line.to_owned()
        } else {
            line.repeat(2)
        }
    };
    for (text, is_read) in [
        (
            right
                .replace('X', "\x1b[42m \x1b[0m")
                .replace('-', "\x1b[41m \x1b[0m"),
            true,
        ),
        (right.replace('X', "Γûê").replace('-', " "), true),
        (first.replace('X', "1").replace('-', "0") + later, true),
        (right.replace(['X', '-'], "█"), false),
        (first.to_owned() + &later.replace("XX", "X+"), false),
        (right.split_inclusive('\n').map(twice).collect(), false),
        (
            right[right.find("Generation 7").unwrap()..].to_owned(),
            false,
        ),
    ] {
        sandbox.write("x.txt", &text);
        let file = verdict(&sandbox, "prelab x.txt");
        assert_eq!(
            (file["ok"] == true, file["error"].is_string()),
            (is_read, !is_read),
            "{text}{file}"
        );
    }
    assert_contains(&sandbox.run("check prelab x.txt").err, "give --at 8");
    assert_eq!(verdict(&sandbox, "prelab x.txt --at 8")["ok"], true);
    assert_eq!(verdict(&sandbox, "prelab x.txt --at 3")["generation"], 3);
}

#[test]
fn a_list_of_cells_and_a_students_own_letters_are_answers_too() {
    let sandbox = Sandbox::new();
    sandbox.write("board.txt", "7 5\n3 3\n4 3\n5 3");
    let exercise = "board.txt --layout 'columns rows column-row from-1' --at 2";
    for (answer, is_right) in [
        ("7 5\n4 2\n4 3\n4 4", true),
        ("4 2\n4 3\n4 4", true),
        ("4 2\n4 3", false),
    ] {
        sandbox.write("x.txt", answer);
        assert_eq!(
            verdict(&sandbox, &format!("{exercise} x.txt"))["ok"],
            is_right,
            "{answer}"
        );
    }
    let game = "spirals --seed 1 --size 12x9 -n 4";
    let boards = sandbox.out(&format!("export {game} -o -"));
    sandbox.write(
        "x.txt",
        boards.replace('A', "R").replace('B', "P").replace('C', "S"),
    );
    assert_eq!(verdict(&sandbox, &format!("{game} x.txt"))["ok"], true);
}

fn class() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("class/a/src/out.txt", printed(&PRELAB, "counts-itself", 8));
    sandbox.write("class/b/src/out.txt", printed(&PRELAB, "off-by-one", 8));
    sandbox.write("class/=1+1, Zoë.txt", printed(&PRELAB, "none", 8));
    sandbox.write("class/empty.txt", "");
    sandbox.write("class/.DS_Store", "\0");
    sandbox
}

#[test]
fn a_folder_gives_a_gradebook_in_which_names_stay_text() {
    let sandbox = class();
    for _ in 0..2 {
        assert_eq!(
            sandbox.run("check prelab class -o class/grades.csv").status,
            Some(1)
        );
        let text = sandbox.text("class/grades.csv").replace('\\', "/");
        let starts = [
            "\u{feff}file,ok,generation,cause,rule,verdict,error",
            "\"'=1+1, Zoë.txt\",true,,,,All 8",
            "a/src/out.txt,false,2,counts-itself,,",
            "b/src/out.txt,false,1,off-by-one,,",
            "empty.txt,false,,,,,",
        ];
        assert_eq!(text.lines().count(), starts.len(), "{text}");
        assert!(
            text.lines()
                .zip(starts)
                .all(|(line, start)| line.starts_with(start)),
            "{text}"
        );
    }
    assert_eq!(check(&sandbox, "prelab 'class/*/src/o?t.txt'").1.len(), 2);
    sandbox.write("class/own.csv", "0,1");
    sandbox
        .run("check prelab class -o class/own.csv")
        .refused(1, &["own input"]);
}

#[test]
fn each_student_has_a_picture_of_their_own_until_the_file_is_mended() {
    let sandbox = class();
    sandbox.write("class/a-src/out.txt", printed(&PRELAB, "counts-itself", 8));
    sandbox.run("check prelab class -o pictures/");
    let names = sandbox.list("pictures");
    assert_eq!((names.len(), &names[2][..]), (3, "b-src-out.png"));
    sandbox.write("class/b/src/out.txt", printed(&PRELAB, "none", 8));
    sandbox.run("check prelab class -o pictures/");
    assert_eq!(sandbox.list("pictures"), names[..2]);
    for _ in 0..2 {
        assert_eq!(
            check(&sandbox, "prelab class -o class/pictures/").1.len(),
            5
        );
    }
}

#[test]
fn a_class_sheet_has_each_name_and_verdict_with_its_boards_and_as_many_pages_as_it_needs() {
    let sandbox = class();
    sandbox.run("check prelab class -o class.svg");
    let sheet = sandbox.text("class.svg").replace('\\', "/");
    let words = [
        "a/src/out.txt",
        "counting",
        "b/src/out.txt",
        "extra",
        "empty.txt",
    ];
    assert!(
        words
            .map(|words| sheet.find(words).expect(words))
            .is_sorted()
    );
    for student in 0..20 {
        sandbox.write(
            &format!("class/{student}.txt"),
            printed(&PRELAB, "counts-itself", 8),
        );
    }
    assert_contains(
        &sandbox.run("check prelab class -o class.pdf").err,
        "wrote class.pdf",
    );
}

#[cfg(unix)]
#[test]
#[ignore = "needs python3"]
fn the_manuals_autograder_writes_gradescopes_results() {
    let script =
        std::fs::read_to_string(crate::sandbox::in_repository("docs/run_autograder")).unwrap();
    let printing = |mistake| {
        format!(
            "import sys\nassert len(sys.stdin.read()) > 100\nprint({:?})\n",
            printed(&PRELAB, mistake, 8)
        )
    };
    for (program, score, words) in [
        (printing("none"), 10, "All 8 generations are right."),
        (printing("counts-itself"), 0, "its own neighbour"),
        (printing("none") + "[][0]", 0, "IndexError"),
        (printing("none") + "sys.exit(3)", 0, "status 3"),
        ("print('Hello')".to_owned(), 0, "no board"),
        ("while True: pass".to_owned(), 0, "seconds"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(
            "run_autograder",
            script.replace("SECONDS = 10", "SECONDS = 3"),
        );
        sandbox.write("submission/life.py", program);
        sandbox.write("results/stdout", "");
        sandbox.out("export prelab -n 1 --header -o source/board.txt");
        sandbox
            .shell("chmod -R a+rX . && PATH=/usr/bin:$PATH python3 run_autograder")
            .succeeded();
        let results: Value = serde_json::from_slice(&sandbox.read("results/results.json")).unwrap();
        let test = &results["tests"][0];
        assert_eq!(
            (&test["score"], &test["max_score"]),
            (&json!(score), &json!(10)),
            "{results}"
        );
        assert_contains(test["output"].as_str().unwrap(), words);
    }
}
