//! A course's file that could be read in two ways says which was taken, or is refused.

use super::*;

fn remarks(pattern: &Pattern) -> String {
    String::from_iter(pattern.remarks.iter().map(|remark| format!("{remark}\n")))
}

/// The live cells where they lie, and any board, as in `[0][1] [2][2] on 3x3`.
fn reading(pattern: &Pattern) -> String {
    let cells = pattern.cells.runs().flat_map(|run| run.rect().points());
    let mut words = Vec::from_iter(cells.map(|cell| cell.to_string()));
    words.extend(pattern.board_size().map(|size| format!("on {size}")));
    words.join(" ")
}

#[test]
fn a_doubtful_file_says_how_it_was_read() {
    #[rustfmt::skip]
    let files = [
        ("2 4\n3 4",                     "[2][4] [3][4]",        "\"row-column\""),
        ("[[2, 4], [3, 4]]",             "[2][4] [3][4]",        "the row and then the column"),
        ("[[0, 1], [1, 0]]",             "[0][1] [1][0]",        "rows of two cells"),
        ("8 9\n2 4\n-1 -1",              "[2][4] on 9x8",        "end mark"),
        ("5\n3 2\n3 3",                  "[3][2] [3][3] on 5x5", "side row-column"),
        ("6 x 6\n1 6\n6 1",              "[0][5] [5][0] on 6x6", "row-column from-1"),
        ("3\n9\n7 0",                    "[0][7] on 9x3",        "column-row"),
        ("9\n9\n50\n1 2",                "[1][2] on 9x9",        "rows columns steps row-column"),
        ("3 2\n.O.\n...",                "[0][1] on 3x2",        "columns rows grid"),
        ("2 3 99\n.O.\n...",             "[0][1] on 3x2",        "rows columns steps grid"),
        ("2 3\n.O.\n...\nt",             "[0][1] on 3x2",        "no more is read"),
        ("O O\n O",                      "[0][0] [0][2] [1][1]", "each space"),
        ("XOO\nOXO",                     "[0][0] [1][1]",        "O is read as a dead cell"),
        ("TFF\nFTF",                     "[0][0] [1][1]",        "F is read as a dead cell"),
        ("%..\n.%.",                     "[0][0] [1][1]",        "% is read as a live cell"),
        ("My board\nO..\n.O.",           "[0][0] [1][1]",        "read as a comment"),
        ("10\n10",                       "[0][0] [1][0]",        "if they are a size"),
        ("2 3\n.0.\n0.0",                "[0][1] [1][0] [1][2] on 3x2", "0 as a live one"),
        ("-0-\n--0",                     "[0][1] [1][2]",        "0 as a live one"),
        ("3 3\n 0 \n  0\n00 ",           "[0][1] [1][2] [2][0] [2][1] on 3x3", "0 as a live one"),
        ("2 3\n##.\n..#\n-1",           "[0][0] [0][1] [1][2] on 3x2", "end mark"),
        ("3 2\n ##\n   \n   \nThe end",  "[0][1] [0][2] on 3x3",        "side steps grid"),
        ("O,X,\nO,O,",                   "[0][1]",               "O is read as a dead cell"),
        ("0 1 0\n0 1 0\n-1",             "[0][1] [1][1]",        "end mark"),
        ("#R 23/36\nx = 1, y = 1\no!",   "[0][0]",               "write #r for a rule"),
        ("x = 2, y = 1\noz!",            "[0][0] [0][1]",        "Golly skips it"),
        ("x=1,y=1,rule=LifeHistory\nAF!", "[0][0]",              "boundary cells"),
        ("#CXRLE Gen=7\nx=1,y=1,rule=B0/S\no!", "[0][0]",      "one step on"),
        ("Step 0\nO..\n...\n...\nStep 1\n...\n...\n...", "[0][0]", "lifereel check"),
        ("[[[1, 0, 0]], [[0, 0, 0]]]",   "[0][0]",               "lifereel check"),
    ];
    for (file, cells, remark) in files {
        let pattern = load(file.as_bytes()).unwrap_or_else(|error| panic!("{file}: {error}"));
        assert_eq!(reading(&pattern), cells, "{file}");
        assert!(
            remarks(&pattern).contains(remark),
            "{file}: {}",
            remarks(&pattern)
        );
    }
}

#[test]
fn a_plain_file_gets_no_remark() {
    for (file, cells) in [
        ("10\n10\n1 1\n1 0", "[1][1] [1][0] on 10x10"),
        ("2 3\n\n * \n   ", "[0][1] on 3x2"),
        ("1\n1\n1", "[0][0] [1][0] [2][0]"),
        ("0 1\n1 0", "[0][1] [1][0]"),
        ("10\n01", "[0][0] [1][1]"),
        ("1\n11\n0001", "[0][0] [1][0] [1][1] [2][3]"),
        ("1 1 1\n1\n1 1", "[0][0] [0][1] [0][2] [1][0] [2][0] [2][1]"),
        ("11\n  \n", "[0][0] [0][1]"),
        ("11\n#----", "[0][0] [0][1]"),
        ("#--\n---", "[0][0]"),
        (
            "Lab 3,\n,\n4E+00,4\n3\n1,2\n,\n2,2\n3,2",
            "[1][2] [2][2] [3][2] on 4x4",
        ),
        ("##\n#", "[0][0] [0][1] [1][0]"),
        ("#######\n# Mine\n2\n3\n-X-\n---", "[0][1] on 3x2"),
        ("rows: 2, columns: 3\n010\n000", "[0][1] on 3x2"),
        ("3\n4\n\n.x\n\n", "[1][1] on 4x3"),
        ("2 3\n  X  \n    X", "[0][1] [1][2] on 3x2"),
        ("2,3\n0,1,0,\n0,0,0,", "[0][1] on 3x2"),
        ("4\n4\n9\n0", "on 4x4"),
        ("rows: 4, columns: 6\n1 2\n2 2", "[1][2] [2][2] on 6x4"),
        ("width 6\nheight 4\n2\n0 1\n1 1", "[0][1] [1][1] on 6x4"),
        ("Rows: 4\nColumns: 6\n0 1\n1 1", "[0][1] [1][1] on 6x4"),
        ("5 5\n.*\n..*", "[0][1] [1][2] on 5x5"),
        ("2 3\n0 0 0\n 0 0 0", "on 3x2"),
        (
            "// one\nc[1][2] = 1; // two\n// three\nc[2][2] = 1;",
            "[1][2] [2][2]",
        ),
        ("# ------\n4\n4\n######\n1 2", "[1][2] on 4x4"),
        ("2 3 ! rows and columns\n # \n   ", "[0][1] on 3x2"),
        (
            "OO\nOO\n\nOO\nOO",
            "[0][0] [0][1] [1][0] [1][1] [3][0] [3][1] [4][0] [4][1]",
        ),
    ] {
        let pattern = load(file.as_bytes()).unwrap_or_else(|error| panic!("{file}: {error}"));
        assert_eq!(reading(&pattern), cells, "{file}");
        assert_eq!(remarks(&pattern), "", "{file}");
    }
}

#[test]
fn a_broken_file_is_refused_at_its_fault() {
    let ten_by_nine = format!("10\n10\n{}", "0000100000\n".repeat(9));
    #[rustfmt::skip]
    let files = [
        (&ten_by_nine[..],            "line 1, column 1: the header gives 10 rows of 10 cells, but the grid has 9 rows"),
        ("3\n4\n-X--\n--X\nXXX-",     "line 4, column 1: the header gives 3 rows of 4 cells, but this row has 3"),
        ("2\n3\n-X-\n--X\nXXX",       "but the grid has 3 rows"),
        ("7\n9\n20\n3\n4 3\n4 4",     "counts 3 cells, but is followed by 2 pairs"),
        ("7\n9\n4 3\n4 44",           "line 4, column 1: this cell lies off the board"),
        ("7\n9\n4 3\n4 4\n4 five",    "line 5, column 1: expected a cell's row and column"),
        ("..O.\n.OqO\n..O.",          "line 2, column 3: unexpected 'q'"),
        ("[[0, 1, 0],\n [0, 1]]",     "line 2, column 3: this row has 2 cells"),
        ("[[0, 1, 0],\n [0, 1, 0]",   "line 1, column 1: this bracket is never closed"),
        ("{\"a\": [[1, 0, 1]], \"b\": [[0, 1, 0]]}", "a second list of lists"),
        ("{\"cells\": 5}",            "there is no board here"),
        ("0.0e0 5.0e-1 1.0e0",        "unexpected '5.0e-1'"),
        ("A title\n-------\nSome prose.", "expected a row of cells"),
        ("10\n0100\n0100",            "line 1, column 1: this is not like the rows"),
        ("0100\n0100\n10",            "line 3, column 1: this is not like the rows"),
        ("10\n10\n00000\n00000",      "line 1, column 1: this is not like the rows"),
        ("3 7\n0 1\n2 2\n5 0",        "--layout \"columns rows row-column\""),
        ("2 3\n.O.\n...\n\nOO",       "line 5, column 1: the header gives 2 rows, and this is one more"),
        ("bob\nbbo",                  "one row of RLE or several"),
        ("0110$\n1001$",              "if this is a grid of digits"),
        ("[[0, null, 0]]",            "line 1, column 6: unexpected 'null'"),
        ("P1\n3 3\n010",              "the picture is damaged"),
        ("P4\n99999 99999\n",         "past the limit of 16384 a side"),
    ];
    for (file, expected) in files {
        let message = load(file.as_bytes()).expect_err(file).to_string();
        assert!(message.contains(expected), "{file}: {message}");
    }
}

#[test]
fn a_lone_letter_o_is_alive_and_among_other_letters_is_a_state() {
    let rule: Rule = "23/3/30".parse().unwrap();
    for (picture, states) in [(".O.O", [1, 1]), (".A.O", [1, 15]), ("X..X", [1, 1])] {
        let pattern = Pattern::parse(picture, Some(&rule)).unwrap();
        assert!(
            pattern.cells.runs().map(|run| run.state).eq(states),
            "{picture}"
        );
    }
}

#[test]
fn the_keys_of_a_json_object_are_never_passed_over() {
    let grid = r#""grid": [[0, 0, 0, 0, 0], [0, 1, 1, 1, 0], [0, 0, 0, 0, 0]]"#;
    for keys in [
        r#""rule": "B36/S23", "edges": "wrap""#,
        r#""Rule": "B36/S23", "Edges": "wrap""#,
        r#""rule": "B36/S23", "rows": 3.0, "columns": "5""#,
    ] {
        let pattern = load(format!("{{{keys}, {grid}}}").as_bytes()).unwrap();
        assert_eq!(reading(&pattern), "[1][1] [1][2] [1][3] on 5x3", "{keys}");
        assert_eq!(pattern.rule.unwrap().to_string(), "B36/S23", "{keys}");
    }
    let with_a_comma = load(format!(r#"{{"rule": "B36/S23", {grid},}}"#).as_bytes());
    assert!(
        with_a_comma
            .unwrap_err()
            .to_string()
            .contains("trailing comma")
    );
    let too_tall = load(format!(r#"{{"rows": 4, "cols": 5, {grid}}}"#).as_bytes());
    assert!(remarks(&too_tall.unwrap()).contains("a board of 5x4"));
}
