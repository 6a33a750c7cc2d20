//! Every format gives the right cells, and what cannot be read is refused with its place.

mod courses;
mod layouts;

use std::io::Write;

use proptest::prelude::*;

use super::*;
use crate::core::automaton::{Edges, World};
use crate::core::base::random::seeded;

const GLIDER: [(i64, i64); 5] = [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)];

/// The same glider in every format, with the quirks that real files have.
const GLIDERS: &[&str] = &[
    "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
    "#N Glider\n#C ends! in $\nx=0,y=0,rule=23/3,h=4\nb o $ 2b\no$3o! and prose $$ 5%",
    "Look what I found:\n\nCode: Select all\nx = 3, y = 3\nbx$2by$3z!",
    "x = 99, y = 1, rule = LifeHistory\nBAD$2.C$AEC2B!",
    "bo$2bo$\n#C between the rows\n3o",
    "!Name: Glider\n!\n.O\n..O\nOOO\n",
    "  .X.\n  ..X\n  XXX",
    ". X .\n. . X\nX X X",
    "010\n001\n111",
    "0 1 0\n0 0 1\n1 1 1",
    "0\t1\t0\n0\t0\t1\n1\t1\t1",
    "\tx\t\n\t\tx\nx\tx\tx",
    "sep=,\n\"0\",\"1\",\"0\"\n,,1.0\n1, 1, 1,",
    "#Life 1.05\n#D two blocks\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***",
    "#P 4 4\n.*\n..*\n***",
    "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1",
    "[M2] (golly 3.3)\n#R B3/S23\n$$..*$...*$.***$\n4 0 0 0 1",
    "[M2]\n#R 345/2/4\n1 0 1 0 0\n1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4",
    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$..\n#L A$3A",
    "[0][1], [1][2]; [2][0]\n[ 2 ] [1] and [2][2].",
    "cell[0][1], cell [1][2];\nboard[2][0] = 1; board[2][1] = true; [2][2]",
    "# Stanford's way\n3\n4\n-X--\n--X-\nXXX-\n# and a comment",
    "Glider\n3 3\n #\n  #\n###",
    "Generation 1:\n3,3\nfalse true false\nfalse false true\ntrue true true",
    "9\n9\n20\n5\n0 1\n1 2\n2 0\n2 1\n2 2",
    "x,y\n1,0\n2,1\n0,2\n1,2\n2,2",
    "(0, 1)\n(1, 2)\n(2, 0)\n(2, 1)\n(2, 2)",
    "+---+\n| * |\n|  *|\n|***|\n+---+",
    "{\"name\": \"[x]\", \"board\": [[0, 1, 0], [0, 0, 1.0], [1, 1, 1]]}",
    "boolean[][] a = { {false, true, false}, // top\n{false, false, true}, {true, true, true} };",
    "[\".O.\", \"..O\", \"OOO\"]",
    "P1\n# plain\n3 3\n010 001\n111",
    "x = 3, y = 3, rule = LifeSuper\n.pA$2.G$ACE!",
];

fn load(bytes: &[u8]) -> Result<Pattern> {
    if is_picture(bytes) {
        return Pattern::default().read_picture(bytes);
    }
    Pattern::parse(&text::read(bytes)?, None)
}

/// The live cells, from the corner of their bounding box.
fn shape(pattern: &Pattern) -> Vec<(i64, i64)> {
    let corner = pattern.cells.bounds().corner();
    let mut cells = Vec::new();
    for run in pattern.cells.runs() {
        for cell in run.moved(Point::ORIGIN - corner).rect().points() {
            cells.push((cell.row, cell.col));
        }
    }
    cells.sort();
    cells
}

#[test]
fn every_format_reads_the_same_however_it_was_saved() {
    for &clean in GLIDERS {
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{clean}")
                .encode_utf16()
                .flat_map(bytes)
                .collect()
        };
        let mut zipped = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        zipped.write_all(clean.as_bytes()).unwrap();
        let encodings: [Vec<u8>; 8] = [
            format!("```text\n{clean}\n```").into(),
            clean.into(),
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            format!("\u{feff}\n{clean}\n\n\u{1a}").into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            zipped.finish().unwrap(),
        ];
        for bytes in encodings {
            let pattern = load(&bytes).unwrap_or_else(|error| panic!("{clean}: {error}"));
            assert_eq!(shape(&pattern), GLIDER, "{clean}");
        }
    }
}

#[test]
fn latin_1_comments_are_read() {
    let pattern = load(b"#N G\xfcnter\nx = 1, y = 1\no!").unwrap();
    assert_eq!(pattern.name.unwrap(), "Günter");
}

#[test]
fn a_rule_is_found_wherever_a_format_keeps_it() {
    let files = [
        "x = 1, y = 1, rule = B36/S23, skip = 4\no!",
        "x = 1 y = 1 Rule = 23/36\no!",
        "#r23/36 and a remark\n#R 4 -4\nx = 1, y = 1\no!",
        "#MCell\n#GOLLY 23/36\n#L A",
        "{\"rule\": \"23/36\", \"board\": [[1]]}",
        "#r 23/36\nx = 1, y = 1\no!",
        "#Life 1.05\n#R 23/36\n*",
        "#Life 1.06\n#R 23/36\n0 0",
        "!Rule: B36/S23\nO",
    ];
    for file in files {
        let rule = load(file.as_bytes()).unwrap().rule.unwrap();
        assert_eq!(rule.to_string(), "B36/S23", "{file}");
    }
}

#[test]
fn what_cannot_be_read_for_sure_is_refused_with_its_place() {
    let refusals = [
        (
            "x = 1, y = 1, rule = B3/S23:K20*,20\no!",
            "line 1, column 22: ':K20*,20' is a Klein bottle",
        ),
        (
            "x = 1, y = 1, rule = B3/S23:T20+1,20\no!",
            "a shifted torus",
        ),
        ("x = 1, y = 1, rule = B3/S23:T0,20\no!", "an endless side"),
        ("x = 1, y = 1, rule = B3/S23:S20\no!", "a sphere"),
        ("x = 1, y = 1, rule = B3/S23:C20,20\no!", "a cross-surface"),
        ("x = 1, y = 1, B36/S23\no!", "looks like a rule"),
        ("x = 3, y = 1 3o!", "run into the header"),
        (
            "x = 2, y = 1\nAB!",
            "line 2, column 2: this cell is in state 2",
        ),
        ("x = 9, y = 1\no7", "cut short"),
        ("! a comment\n4k9h@!\n3.2O", "dblife"),
        ("! a comment\n.OO\n12.2O", "dblife"),
        (
            "#MCell 4\n#GAME Rules table\n#L A",
            "'Rules table' is not run",
        ),
        ("0,1\n\n1,1", "line 2, column 1: a blank line"),
        ("#N/A,1\n1,0", "line 1, column 1: unexpected '#N/A'"),
        ("#.#\n...\nO..", "line 1, column 1: # and O may each be"),
        ("x = 3, y = 3\nbo$2bo$", "cut short"),
        (
            "here is my glider\nbo$2bo$3o!",
            "line 1, column 1: unexpected 'h'",
        ),
        ("A,B,D\nA,.,A", "line 1, column 3: 'B' is no state"),
        ("2 0 0\n0 1 1\n1 1 1", "'2' is no state"),
        ("[2][4] [3]", "line 1, column 8: expected a place"),
        ("[M2]\n0 0 0 0 0", "cannot have level 0"),
        ("[M2]\n4 1 0 0 0", "not an earlier node"),
        ("#Life 1.06\n0 9999999999999999999999", "2^60"),
        (
            "#CXRLE Pos=-9000000000000000000,0\nx = 1, y = 1\n2000000000000000000bo!",
            "line 1, column 12: cells lie past",
        ),
        ("#C only this", "no pattern"),
        ("PK\x03\x04", "zip archive"),
        ("", "nothing in it"),
    ];
    for (file, expected) in refusals {
        let message = load(file.as_bytes()).expect_err(file).to_string();
        assert!(message.contains(expected), "{file}: {message}");
    }
}

#[test]
fn a_macrocell_file_that_was_cut_short_is_refused() {
    let leaves = "[M2]\n.*$..*$***$\n**$**$";
    let whole = load(format!("{leaves}\n4 1 0 0 2").as_bytes()).unwrap();
    assert!(whole.remarks.is_empty());
    let refusal = load(leaves.as_bytes()).unwrap_err();
    assert!(refusal.to_string().contains("cut short"));
}

#[test]
fn only_the_last_generation_of_a_macrocell_file_counts() {
    let pattern = load(b"[M2]\n#R B03/S23\n#G 1\n#G 3\n***$").unwrap();
    assert_eq!(pattern.remarks.len(), 1);
}

#[test]
fn the_box_that_is_centred_is_the_headers_if_the_cells_fit_in_it() {
    let corner_on_ten_by_ten = |file: &str| {
        let pattern = load(file.as_bytes()).unwrap();
        let bounds = pattern.cells.bounds();
        bounds.corner() + pattern.anchor.offset(bounds, Size::new(10, 10))
    };
    assert_eq!(corner_on_ten_by_ten("x = 7, y = 5\n3o!"), Point::new(3, 2));
    assert_eq!(corner_on_ten_by_ten("x = 2, y = 5\n3o!"), Point::new(5, 4));
    assert_eq!(
        corner_on_ten_by_ten("x = 99, y = 99\n3o!"),
        Point::new(5, 4)
    );
    assert_eq!(
        corner_on_ten_by_ten("#CXRLE Pos=-5,2 Gen=7\nx = 3, y = 1, rule = Life:T10,10\n3o!"),
        Point::new(7, 0)
    );
    assert_eq!(corner_on_ten_by_ten("[2][4]"), Point::new(2, 4));
}

/// A change to a file: where it is made, how many bytes are cut, and what is put in their place.
fn edit() -> impl Strategy<Value = (prop::sample::Index, usize, String)> {
    (
        any::<prop::sample::Index>(),
        0..4usize,
        "[ -~\n\té]{0,3}|9{5,25}",
    )
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn what_is_written_reads_back_the_same(
        rule in prop::sample::select(vec!["B3/S23", "B2/S", "345/2/4", "/2/256"]),
        edges in prop::sample::select(vec![Edges::Wrap, Edges::Dead, Edges::Open]),
        (width, height) in (1..200usize, 1..40usize),
        runs in prop::collection::vec((0..40i64, 0..200i64, 1..90usize, any::<u8>()), 0..60),
    ) {
        let rule: Rule = rule.parse().unwrap();
        let size = Size::new(width, height);
        let mut cells = Cells::default();
        for (row, col, len, state) in runs {
            let start = Point::new(row % height as i64, col % width as i64);
            let len = len.min(width - start.col as usize);
            let state = usize::from(state) % rule.states();
            cells.add(start, len, state as u8).unwrap();
        }
        let world = World::new(&rule, Surface::new(edges, size), cells.runs()).unwrap();
        let mut file = Vec::new();
        rle::write(&mut file, "name", &world).unwrap();
        prop_assert!(file.split(|&byte| byte == b'\n').all(|line| line.len() <= 70));

        let read = load(&file).unwrap();
        prop_assert_eq!(read.rule.as_ref(), Some(&rule));
        prop_assert_eq!(read.surface.unwrap_or(Surface::Plane), world.surface());
        let offset = match world.surface().size() {
            Some(board) => read.anchor.offset(read.cells.bounds(), board),
            None => Point::ORIGIN,
        };
        prop_assert!(read.cells.runs().map(|run| run.moved(offset)).eq(world.runs()));
    }

    #[test]
    fn mangled_files_are_read_or_refused_in_one_line(
        file in prop::sample::select(GLIDERS.to_vec()),
        edits in prop::collection::vec(edit(), 1..5),
    ) {
        let mut bytes = file.as_bytes().to_vec();
        for (index, cut, insertion) in edits {
            let start = index.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + cut), insertion.bytes());
        }
        match load(&bytes) {
            Ok(pattern) => {
                for run in pattern.cells.runs() {
                    prop_assert!(usize::from(run.state) < pattern.states(), "{:?}", run);
                }
            }
            Err(error) => prop_assert!(!error.to_string().contains('\n')),
        }
    }
}
