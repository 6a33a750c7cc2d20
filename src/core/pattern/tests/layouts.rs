//! Random boards are written in each layout that courses use, with the usual dirt, and read back.

use image::{GrayImage, ImageFormat, Luma};
use prop::sample::select;

use super::*;
use crate::core::base::Raster;

type Board = Raster<u8>;

/// What stands for a dead cell and for a live one, and what goes between two cells.
type Marks = [&'static str; 3];

const MARKS: &[Marks] = &[
    [".", "O", ""],
    ["-", "X", ""],
    ["-", "X", " "],
    ["0", "1", ""],
    ["0", "1", " "],
    ["0", "1", ", "],
    ["0", "1", "\t"],
    ["false", "true", " "],
    ["False", "True", ","],
    [".", "#", ""],
    ["_", "@", " "],
    ["□", "■", ""],
    [" ", "*", ""],
    [" ", "#", ""],
    ["0.000000000000000000e+00", "1.000000000000000000e+00", " "],
];

/// What is done to a file on its way from a student's editor.
#[derive(Debug, Clone, Copy)]
struct Dirt {
    line_end: &'static str,
    opening: &'static str,
    closing: &'static str,
    is_utf16: bool,
}

fn dirt() -> impl Strategy<Value = Dirt> {
    let line_ends = select(&["\n", "\r\n", "\r"][..]);
    let openings = select(&["", "\u{feff}", "\n", "# Lab 3, part 1\n"][..]);
    let closings = select(&["", "\n", "\n\n", "\n# the end\n"][..]);
    (line_ends, openings, closings, any::<bool>()).prop_map(
        |(line_end, opening, closing, is_utf16)| Dirt {
            line_end,
            opening,
            closing,
            is_utf16,
        },
    )
}

impl Dirt {
    fn on(self, clean: &str) -> Vec<u8> {
        let text = format!("{}{clean}{}", self.opening, self.closing).replace('\n', self.line_end);
        if !self.is_utf16 {
            return text.into();
        }
        let marked = format!("\u{feff}{text}");
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
    }
}

/// Boards of one size. Each has a dead cell, and a live one that no pair of 0s and 1s names.
fn boards(count: std::ops::Range<usize>) -> impl Strategy<Value = Vec<Board>> {
    (3..13usize, 3..13usize, 0.05..0.9).prop_flat_map(move |(width, height, density)| {
        let cells = prop::collection::vec(prop::bool::weighted(density), width * height);
        let board = cells.prop_map(move |cells| {
            let mut board = Raster::new(Size::new(width, height), cells).map(u8::from);
            board[Point::new(2, 0)] = 0;
            board[Point::new(2, 1)] = 1;
            board
        });
        prop::collection::vec(board, count.clone())
    })
}

fn board() -> impl Strategy<Value = Board> {
    boards(1..2).prop_map(|mut boards| boards.remove(0))
}

fn rows(board: &Board, marks: Marks) -> Vec<String> {
    let row = |states: &[u8]| Vec::from_iter(states.iter().map(|&state| marks[usize::from(state)]));
    board
        .rows()
        .map(|states| row(states).join(marks[2]))
        .collect()
}

fn live_cells(board: &Board) -> Vec<Point> {
    board
        .rect()
        .points()
        .filter(|&cell| board[cell] == 1)
        .collect()
}

fn header(layout: &str, size: Size) -> String {
    let rows = layout.replace('R', &size.height.to_string());
    rows.replace('C', &size.width.to_string())
}

#[track_caller]
fn assert_reads_as(file: &[u8], board: &Board, is_bounded: bool) {
    let shown = text::read(file).unwrap_or_default();
    let pattern = load(file).unwrap_or_else(|error| panic!("{shown}\n{error}"));
    let cells = pattern.cells.runs().flat_map(|run| run.rect().points());
    assert_eq!(Vec::from_iter(cells), live_cells(board), "{shown}");
    assert_eq!(
        pattern.surface,
        is_bounded.then_some(Surface::Torus(board.size())),
        "{shown}"
    );
    let offset = pattern.anchor.offset(pattern.cells.bounds(), board.size());
    assert_eq!(offset, Point::ORIGIN, "{shown}");
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_grid_under_a_header(
        board in board(),
        marks in select(MARKS),
        layout in select(&["R\nC\n", "R C\n", "R,C\n", "R \nC \n", "My board\nR\nC\n", "R x C\n"][..]),
        dirt in dirt(),
    ) {
        let file = header(layout, board.size()) + &rows(&board, marks).join("\n");
        assert_reads_as(&dirt.on(&file), &board, true);
    }

    #[test]
    fn a_bare_grid(board in board(), marks in select(MARKS), dirt in dirt()) {
        // With no header, nothing shows how far a margin of spaces reaches.
        prop_assume!(marks[0] != " ");
        assert_reads_as(&dirt.on(&rows(&board, marks).join("\n")), &board, false);
    }

    #[test]
    fn pairs(
        board in board(),
        layout in select(&["", "R\nC\n", "R C\n", "R,C\n", "R\nC\n100\nN\n", "R C\nN\n"][..]),
        between in select(&[" ", ",", ", ", "\t"][..]),
        dirt in dirt(),
    ) {
        let cells = live_cells(&board);
        let pair = |cell: &Point| format!("{}{between}{}", cell.row, cell.col);
        let header = header(layout, board.size()).replace('N', &cells.len().to_string());
        let file = header + &Vec::from_iter(cells.iter().map(pair)).join("\n");
        assert_reads_as(&dirt.on(&file), &board, !layout.is_empty());
    }

    #[test]
    fn nested_lists(
        board in board(),
        marks in select(&[["0", "1", ", "], ["false", "true", ","], ["0.", "1.", " "], ["'.'", "'X'", ", "]][..]),
        around in select(&["[?]", "{\"name\": \"a\", \"cells\": [?]}", "grid = np.array([?])", "int[][] a = {?};", "?"][..]),
        between in select(&[",", ",\n  "][..]),
        dirt in dirt(),
    ) {
        let brackets = if around.starts_with("int") { "{?}" } else { "[?]" };
        let rows = Vec::from_iter(rows(&board, marks).iter().map(|row| brackets.replace('?', row)));
        assert_reads_as(&dirt.on(&around.replace('?', &rows.join(between))), &board, false);
    }

    #[test]
    fn pictures(board in board(), scale in select(&[1, 4, 7][..]), is_png in any::<bool>()) {
        let size = board.size().map(|side| side * scale);
        let shade = |x: u32, y: u32| {
            let cell = Point::new(i64::from(y) / scale as i64, i64::from(x) / scale as i64);
            Luma([if board[cell] == 1 { 40 } else { 230 }])
        };
        let mut file = std::io::Cursor::new(Vec::new());
        let picture = GrayImage::from_fn(size.width as u32, size.height as u32, shade);
        if is_png {
            picture.write_to(&mut file, ImageFormat::Png).unwrap();
        } else {
            write!(file, "P5\n{} {}\n255\n", size.width, size.height).unwrap();
            file.write_all(&picture).unwrap();
        }
        if 2 * live_cells(&board).len() > board.size().area() {
            let message = load(file.get_ref()).unwrap_err().to_string();
            prop_assert!(message.contains("--layout light or --layout dark"), "{message}");
        } else {
            assert_reads_as(file.get_ref(), &board, false);
        }
    }
}

/// A file with the values that the words of `layout` name, and its lines `broken` or not between
/// them.
fn laid_out(board: &Board, layout: &str, marks: Marks, steps: usize, broken: u8) -> String {
    let cells = live_cells(board);
    let first = i64::from(layout.contains("from-1"));
    let pairs = |swap: fn(Point) -> Point| {
        let pair = |cell: Point| format!("\n{} {}", cell.row + first, cell.col + first);
        String::from_iter(cells.iter().map(|&cell| pair(swap(cell))))
    };
    let mut file = String::new();
    for (index, word) in layout.split(' ').enumerate() {
        let gap = if broken >> index & 1 == 1 { "\n" } else { " " };
        file += &match word {
            "rows" | "side" => format!("{gap}{}", board.size().height),
            "columns" => format!("{gap}{}", board.size().width),
            "steps" => format!("{gap}{steps}"),
            "_" => format!("\n{}", steps + 10),
            "count" => format!("\n{}", cells.len()),
            "alive" => format!("\n{}", marks[1]),
            "grid" => format!("\n{}", rows(board, marks).join("\n")),
            "flat" => format!("\n{}", rows(board, marks).join(marks[2])),
            "row-column" => pairs(|cell| cell),
            "column-row" => pairs(Point::transposed),
            _ => String::new(),
        };
    }
    file[1..].to_owned()
}

fn read_by(file: &str, layout: &str) -> Result<Pattern> {
    let mut blank = Pattern::default();
    blank.hints.layout = Some(layout.parse()?);
    blank.read_text(file)
}

fn cells_of(pattern: &Pattern) -> Vec<Point> {
    pattern
        .cells
        .runs()
        .flat_map(|run| run.rect().points())
        .collect()
}

#[rustfmt::skip]
const LAYOUTS: &[&str] = &[
    "side grid", "side steps grid", "steps rows columns grid", "columns rows steps grid", "_ grid", "_ _ grid",
    "grid _", "_ side grid", "rows columns alive grid", "rows columns flat", "side flat", "side count row-column",
    "rows columns count row-column _", "columns rows steps column-row from-1", "count column-row",
];

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_layout_reads_its_file_and_no_other_reading_gives_other_cells(
        board in board(),
        layout in select(LAYOUTS),
        marks in select(&[[".", "*", ""], ["-", "X", " "], ["0", "1", ""], ["0", "1", " "], ["0", "1", ","]][..]),
        steps in 1..200usize,
        broken in any::<u8>(),
    ) {
        let side = board.size().shorter_side();
        let size = if layout.contains("side") { Size::new(side, side) } else { board.size() };
        let board = Raster::from_fn(size, |cell| board[cell]);
        // A digit on a line of its own is a value, whatever it was meant for.
        prop_assume!(!layout.contains("alive") || marks[1] != "1");
        let file = laid_out(&board, layout, marks, steps, broken);
        let told = read_by(&file, layout).unwrap_or_else(|error| panic!("{file}\n{error}"));
        prop_assert_eq!(cells_of(&told), live_cells(&board), "{}", file);

        // Nothing in a file says that its pairs are the other way round.
        prop_assume!(!layout.contains("column-row"));
        match load(file.as_bytes()) {
            Ok(pattern) => prop_assert_eq!(cells_of(&pattern), live_cells(&board), "{}", file),
            Err(error) => {
                let message = error.to_string();
                let mut offers = message.split("--layout \"").skip(1).flat_map(|rest| rest.split('"').next());
                let is_right = |offer| read_by(&file, offer).is_ok_and(|read| cells_of(&read) == live_cells(&board));
                prop_assert!(offers.any(is_right), "{}\n{}", file, message);
            }
        }
    }
}
