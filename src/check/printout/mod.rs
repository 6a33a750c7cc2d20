//! The boards that a student's program printed, in a style of its own.
//!
//! The text is split into `marks`, and a `search` finds every `style` that makes a row of some
//! line. Each style's `rows` go to a `reader`, which makes boards of them. The boards that should
//! be there then pick out the right [`Reading`], so nothing here needs to know what a heading looks
//! like.

mod marks;
mod reader;
mod rows;
mod search;
mod style;

use std::cmp::Reverse;
use std::ops::Range;
use std::rc::Rc;

use marks::PlainText;
use reader::Reader;
use rows::Rows;
use search::Search;

use crate::core::automaton::State;
use crate::core::base::words::as_power;
use crate::core::base::{Point, Raster, Result, fail, limits};

pub type Board = Raster<State>;

/// The board that should come at each index, for as long as one should.
pub type Guide<'a> = &'a dyn Fn(usize) -> Option<Rc<Board>>;

/// Fewer rows or columns than this make no board, unless one of that size is expected.
const MIN_SIDE: usize = 3;
/// The first board is looked for below no more than this many different lines.
const MAX_OPENING: usize = 60;
/// No board is looked for further than this many lines from the last.
const MAX_GAP: usize = 10_000;
/// A long file is read only in its likeliest styles: as many as make this many cells.
const MAX_CELLS_IN_ALL_STYLES: usize = 2 * limits::PRINTED_CELLS;

pub struct Printout {
    text: PlainText,
    /// Its lines, in each style that it may be in.
    styles: Vec<Rows>,
    /// The bytes on each line that are not blank.
    weights: Vec<usize>,
}

/// The boards that one style finds. There is at least one.
#[derive(Clone, Default)]
pub struct Reading {
    pub boards: Vec<Board>,
    /// The lines that each board stands on, counting from 0.
    pub lines: Vec<Range<usize>>,
    /// A line, outside the boards, that starts what may be another in unknown marks.
    pub garbled: Option<usize>,
    pub has_usual_marks: bool,
    /// How much of the text it accounts for, in bytes.
    pub weight: usize,
    /// It shows boards even to someone who does not know the right ones.
    pub is_evident: bool,
}

impl Printout {
    /// The `known` board is the first that should be printed, if its size is known.
    pub fn new(printed: &str, known: Option<&Board>, states: usize) -> Result<Self> {
        let lines = printed.lines().count();
        if lines > limits::PRINTED_LINES {
            let most = as_power(limits::PRINTED_LINES as u64);
            fail!("it is past the limit of {most} lines; print fewer generations");
        }
        if lines.saturating_mul(known.map_or(0, |board| board.size().width)) > limits::PRINTED_CELLS
        {
            let most = as_power(limits::PRINTED_CELLS as u64);
            fail!("its boards are past the limit of {most} cells; print fewer generations");
        }
        let text = PlainText::new(printed);
        let styles = styles(&text, known, states);
        let weigh = |line: &str| line.split_whitespace().map(str::len).sum();
        let weights = text.plain.lines().map(weigh).collect();
        Ok(Self {
            text,
            styles,
            weights,
        })
    }

    /// The text, without its terminal codes.
    pub fn text(&self) -> &str {
        &self.text.plain
    }

    /// A reading in each style that finds any board. If it is `strict`, they are all the `guide`'s.
    pub fn readings(&self, guide: Guide, strict: bool) -> Vec<Reading> {
        let mut readings = self.readings_from(0, guide, strict);
        readings.extend(self.in_two_styles(&readings, guide, strict));
        for reading in &mut readings {
            // A board's first line may be mostly a prompt.
            let lines = reading.lines.iter().flat_map(|own| own.clone().skip(1));
            reading.weight = lines.flat_map(|line| self.weights.get(line)).sum();
        }
        readings
    }

    /// A program may show its input in one style, and what comes of it in another.
    fn in_two_styles(&self, readings: &[Reading], guide: Guide, strict: bool) -> Vec<Reading> {
        let has = |own: &Reading, index| guide(index).as_deref() == own.boards.first();
        let starts = readings
            .iter()
            .filter(|own| own.boards.len() == 1 && has(own, 0));
        let Some(start) = starts.min_by_key(|start| start.lines[0].end) else {
            return Vec::new();
        };
        let (board, lines) = (&start.boards[0], &start.lines[0]);
        let mut rests = self.readings_from(lines.end, &|index| guide(index + 1), strict);
        rests.retain(|own| has(own, 1) || own.is_evident && own.boards[0].size() == board.size());
        for rest in &mut rests {
            rest.boards.insert(0, board.clone());
            rest.lines.insert(0, lines.clone());
        }
        rests
    }

    fn readings_from(&self, line: usize, guide: Guide, strict: bool) -> Vec<Reading> {
        let size = guide(0).map(|board| board.size());
        let readers = self.styles.iter().flat_map(|rows| Reader::all(rows, size));
        let mut readings = Vec::from_iter(readers.flat_map(|own| own.read(line, guide, strict)));
        let is_a_board =
            |board: &Board| board.size().shorter_side() >= MIN_SIDE || Some(board.size()) == size;
        readings.retain(|reading| reading.boards.iter().any(is_a_board));
        readings
    }
}

/// The text's rows in each style that may be its own, or in just those that are proved to be.
fn styles(text: &PlainText, known: Option<&Board>, states: usize) -> Vec<Rows> {
    let size = known.map(Board::size);
    let min_height = size.map_or(MIN_SIDE, |size| size.shorter_side().min(MIN_SIDE));
    let mut found = Vec::new();
    let mut cells_left = MAX_CELLS_IN_ALL_STYLES;
    for split in text.splits().map(Rc::new) {
        let (all, earlier) = (split.lines.len(), found.len());
        let head = split.lines_with(MAX_OPENING + size.map_or(MAX_OPENING, |size| size.height));
        let mut styles = Search::styles(&split, head, known, states);
        styles.sort_by_key(|(votes, _)| Reverse(*votes));
        for style in styles.into_iter().map(|(_, style)| Rc::new(style)) {
            let cells = all * style.columns.count;
            // Most styles show themselves false on the first lines, and are spared the rest.
            let opening = || Rows::new(&split, &style, all.min(head + min_height));
            if cells <= cells_left && opening().could_be_boards(min_height) {
                cells_left -= cells;
                found.push(Rows::new(&split, &style, all));
            }
        }
        let is_proved = |rows: &mut Rows| known.is_some_and(|known| is_proved(rows, known));
        let proved = Vec::from_iter(found.extract_if(earlier.., is_proved));
        if !proved.is_empty() {
            return proved;
        }
    }
    found
}

/// Whether a style is beyond doubt: its `rows` make several boards of the `known` one's size, and
/// either start with that or have the usual marks. A few cells fit trimmed lines in many ways.
fn is_proved(rows: &Rows, known: &Board) -> bool {
    let is_proof = |reading: Reading| {
        let boards = &reading.boards;
        // Further down, the start may have come before it in another style.
        let is_at_the_top = reading.lines[0].start < known.size().height;
        let is_plain = reading.has_usual_marks && reading.is_evident && !rows.style.has_blanks();
        let is_usual = is_at_the_top && is_plain && !is_striped(&boards[0]);
        let is_whole = boards.iter().all(|board| board.size() == known.size());
        let is_known = boards[0] == *known && has_cells(known);
        (is_known || is_usual) && is_whole && boards.len() > 1 && reading.garbled.is_none()
    };
    let guide = first_only(Some(known));
    let readers = Reader::all(rows, Some(known.size()));
    let mut readings = readers.filter_map(|reader| reader.read(0, &guide, false));
    !rows.style.is_trimmed && readings.any(is_proof)
}

impl Reading {
    /// Whether the boards are all of one size, but that the last may have been cut short.
    pub fn is_regular(&self) -> bool {
        let whole = &self.boards[..self.boards.len() - 1];
        self.garbled.is_none() && whole.iter().all(|board| board.size() == whole[0].size())
    }

    /// The one board of a picture or a pattern file.
    pub fn of_board(board: Board) -> Self {
        Self {
            boards: vec![board],
            lines: vec![Range::default()],
            has_usual_marks: true,
            is_evident: true,
            ..Self::default()
        }
    }
}

/// How many cells differ between two boards. All do, if their sizes differ.
pub fn count_differences(a: &Board, b: &Board) -> usize {
    if a.size() != b.size() {
        return a.size().max(b.size()).area();
    }
    let pairs = a.values().iter().zip(b.values());
    pairs.filter(|(a, b)| a != b).count()
}

/// Whether every row of `board` is the same.
pub fn is_striped(board: &Board) -> bool {
    board.rows().all(|row| row == board.row(0))
}

pub fn has_cells(board: &Board) -> bool {
    board.values().iter().any(|&state| state != 0)
}

pub fn live_cells(board: &Board) -> impl Iterator<Item = Point> {
    board.rect().points().filter(|&cell| board[cell] != 0)
}

/// A [`Guide`] that knows only the `first` board, if even that.
pub fn first_only(first: Option<&Board>) -> impl Fn(usize) -> Option<Rc<Board>> + use<> {
    let first = first.cloned().map(Rc::new);
    move |index| first.clone().filter(|_| index == 0)
}
