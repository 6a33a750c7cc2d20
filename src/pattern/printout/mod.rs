//! The generations that a program printed one after another, with blank lines, rules of dashes or
//! headings between them.

mod cuts;
mod prompts;
mod roles;

use cuts::{Cut, RULINGS, Rows, blocks, is_padded, trimmed_boards};
use prompts::split_off_prompts;
use roles::{
    Line, Role, close_double_spacing, commonest, lines_outside_lists, pass_over_ellipses,
    sorted_lines,
};

use super::grid::{Alphabet, Layout, RULE_MARKS};
use super::{Pattern, lists};
use crate::automaton::{Rule, State};
use crate::base::words::{as_power, counted};
use crate::base::{Error, Raster, Remark, Result, Size, fail, limits};

/// Smaller blocks with blank lines between them are more likely the parts of one pattern.
const LEAST_BOARD: Size = Size::new(3, 3);

type Boards = Vec<Raster<State>>;

pub struct Printout {
    /// The boards under each way to read the text, the likeliest first. Only the right boards can
    /// tell whether a line of dashes is a rule above a board or its top row. No list is empty.
    pub readings: Vec<Boards>,
    pub remarks: Vec<Remark>,
}

/// Reads boards under `rule`. The size that is `expected` settles what the text leaves open, but
/// boards of any other size are read too.
pub fn read(text: &str, rule: Option<&Rule>, expected: Option<Size>) -> Result<Printout> {
    let mut printout = read_as(text, rule, expected)?;
    // A program that swaps rows and columns prints boards of the other shape.
    if let Some(size) = expected.filter(|&size| size.width != size.height && !printout.has(size))
        && let Ok(swapped) = read_as(text, rule, Some(size.transposed()))
        && swapped.has(size.transposed())
    {
        printout.add(swapped);
    }
    Ok(printout)
}

impl Printout {
    fn new(mut readings: Vec<Boards>, pattern: Pattern) -> Result<Self> {
        readings.retain(|boards| !boards.is_empty());
        if readings.is_empty() {
            fail!(
                "there are no boards in it; give what the program printed, with a line for each row"
            );
        }
        let remarks = pattern.remarks;
        Ok(Self { readings, remarks })
    }

    /// Whether some reading has only boards of this `size`.
    fn has(&self, size: Size) -> bool {
        let fits = |boards: &Boards| boards.iter().all(|board| board.size() == size);
        self.readings.iter().any(fits)
    }

    /// Takes the readings of `other` as less likely ones.
    fn add(&mut self, other: Self) {
        self.readings.extend(other.readings);
        for remark in other.remarks {
            let words = remark.to_string();
            if !self.remarks.iter().any(|known| known.to_string() == words) {
                self.remarks.push(remark);
            }
        }
    }
}

fn read_as(text: &str, rule: Option<&Rule>, expected: Option<Size>) -> Result<Printout> {
    let mut pattern = Pattern::under(rule);
    if !lists::are_in(text) {
        let lines = sorted_lines(text, pattern.states())?;
        return read_lines(text, lines, expected, pattern);
    }
    // A program that draws its boards may also list their live cells.
    let drawn = lines_outside_lists(text, pattern.states())
        .map(|lines| read_lines(text, lines, expected, pattern.clone()));
    let listed = lists::read_all(text, &mut pattern).and_then(|boards| {
        let boards = boards
            .into_iter()
            .flat_map(|board| unstacked(board, expected));
        Printout::new(vec![boards.collect()], pattern)
    });
    match (listed, drawn) {
        // Rows of two numbers are the places of cells.
        (Ok(listed), Some(drawn)) if listed.readings[0][0].size().width == 2 => {
            drawn.or(Ok(listed))
        }
        (Err(_), Some(drawn)) => drawn,
        (listed, _) => listed,
    }
}

/// The boards of a text that was given as one pattern, if it holds several of one size.
pub(super) fn generations(text: &str, rule: Option<&Rule>) -> Option<Vec<Raster<State>>> {
    let lines = sorted_lines(text, rule.map_or(2, Rule::states)).ok()?;
    // Most files are one block, and need not be read a second time.
    let blocks = lines.split(|line| line.role != Role::Row);
    blocks.filter(|block| !block.is_empty()).nth(1)?;
    let boards = read(text, rule, None).ok()?.readings.swap_remove(0);
    let size = boards[0].size();
    let are_alike = boards.iter().all(|board| board.size() == size);
    (boards.len() > 1 && are_alike && size.holds(LEAST_BOARD)).then_some(boards)
}

/// Cuts up boards that were printed with nothing between them.
fn unstacked(board: Raster<State>, expected: Option<Size>) -> Vec<Raster<State>> {
    let Size { width, height } = board.size();
    match expected.filter(|size| size.width == width && height % size.height == 0) {
        Some(size) => {
            let boards = board.values().chunks(size.area());
            boards
                .map(|states| Raster::new(size, states.to_vec()))
                .collect()
        }
        None => vec![board],
    }
}

fn read_lines<'a>(
    text: &'a str,
    mut lines: Vec<Line<'a>>,
    expected: Option<Size>,
    mut pattern: Pattern,
) -> Result<Printout> {
    pass_over_ellipses(&mut lines);
    split_off_prompts(text, &mut lines, expected, &mut pattern);
    let rows = sure_rows(&mut lines);
    let mut layout = Layout::of(rows.iter().copied());
    if let Some(size) = expected {
        layout = layout.narrowed(rows.iter().copied(), size.width);
    }
    let width = width_of(text, &rows, layout, expected)?;
    settle_rules(&mut lines, &rows, layout, width);

    let height = expected
        .filter(|size| size.width == width)
        .map(|size| size.height);
    let cuts = cuts_of(&mut lines, layout, height);
    if let Some(rule) = cuts.iter().find_map(|cut| cut.first_rule) {
        let note = "a line like this is taken for a rule where a board has no room for it; \
                    if it is a row, the board is too tall";
        pattern.note(text, rule, note);
    }

    let mut readings = vec![decode(text, &cuts[0].boards, layout, width, &mut pattern)?];
    for cut in &cuts[1..] {
        // The first reading has said all that there is to say of the marks.
        let mut unheard = pattern.clone();
        readings.extend(decode(text, &cut.boards, layout, width, &mut unheard));
    }
    Printout::new(readings, pattern)
}

/// The lines that can only be rows. A board that is empty throughout has nothing but lines that
/// look like rules, which are then made its rows.
fn sure_rows<'a>(lines: &mut [Line<'a>]) -> Vec<&'a str> {
    if !lines.iter().any(|line| line.role == Role::Row) {
        for line in lines.iter_mut().filter(|line| line.role == Role::Rule) {
            line.role = Role::Row;
        }
    }
    let rows = lines.iter().filter(|line| line.role == Role::Row);
    rows.map(|line| line.text).collect()
}

/// Makes a row of each rule that is drawn like the sure `rows`, and a heading of every other.
fn settle_rules(lines: &mut [Line], rows: &[&str], layout: Layout, width: usize) {
    let marks: Vec<char> = RULE_MARKS
        .chars()
        .filter(|&mark| rows.iter().any(|row| row.contains(mark)))
        .collect();
    for line in lines.iter_mut().filter(|line| line.role == Role::Rule) {
        let has_a_rows_marks = line.text.trim().starts_with(&marks[..]);
        let fits = layout.has_width(line.text, width)
            || layout.has_spaces_for_cells() && layout.width(line.text) < width;
        line.role = if has_a_rows_marks && fits {
            Role::Row
        } else {
            Role::Heading
        };
    }
}

/// The ways to cut `lines` into boards of the expected `height`, the likeliest first. There is
/// always at least one.
fn cuts_of<'a>(
    lines: &'a mut Vec<Line<'_>>,
    layout: Layout,
    height: Option<usize>,
) -> Vec<Cut<'a>> {
    if let Some(height) = height {
        let is_trimmed = layout.has_spaces_for_cells() && !is_padded(lines);
        if is_trimmed {
            return vec![Cut {
                boards: trimmed_boards(lines, height),
                first_rule: None,
            }];
        }
        close_double_spacing(lines);
    }
    let blocks = blocks(lines, layout);
    let mut cuts: Vec<Cut> = Vec::new();
    for ruling in RULINGS {
        let cut = Cut::of(&blocks, height, ruling);
        if !cuts.iter().any(|known| known.is_like(&cut)) {
            cuts.push(cut);
        }
    }
    cuts
}

/// The number of cells that every one of the `rows` has.
fn width_of(text: &str, rows: &[&str], layout: Layout, expected: Option<Size>) -> Result<usize> {
    let widths = rows.iter().map(|row| layout.width(row));
    if layout.has_spaces_for_cells() {
        let is_within = |size: &Size| {
            rows.iter()
                .all(|row| layout.width(row.trim_end()) <= size.width)
        };
        let widest = widths.max().unwrap_or(0);
        return Ok(expected.filter(is_within).map_or(widest, |size| size.width));
    }
    let fits_all = |size: &Size| rows.iter().all(|row| layout.has_width(row, size.width));
    let width = expected.filter(fits_all).map(|size| size.width);
    let width = width.or_else(|| commonest(widths)).unwrap_or(0);
    if let Some(row) = rows.iter().find(|row| !layout.has_width(row, width)) {
        let cells = counted(layout.width(row) as u64, "cell");
        let message = format!(
            "this row has {cells}, and the others have {width}; print every cell of every row"
        );
        return Err(Error::new(message).at_part(text, row));
    }
    Ok(width)
}

fn decode(
    text: &str,
    boards: &[Rows],
    layout: Layout,
    width: usize,
    pattern: &mut Pattern,
) -> Result<Vec<Raster<State>>> {
    let rows: usize = boards.iter().map(|board| board.height).sum();
    if rows.saturating_mul(width) > limits::PRINTED_CELLS {
        let most = as_power(limits::PRINTED_CELLS as u64);
        fail!("its boards are past the limit of {most} cells; print fewer generations");
    }
    let lines = boards.iter().flat_map(|board| board.lines);
    let alphabet = Alphabet::of(
        text,
        lines.flat_map(|line| layout.marks(line.text)),
        pattern,
    )?;
    let decode_one = |board: &Rows| {
        let mut raster = Raster::filled(Size::new(width, board.height), 0);
        for (states, line) in raster.values_mut().chunks_mut(width).zip(board.lines) {
            for (state, mark) in states.iter_mut().zip(layout.marks(line.text)) {
                *state = alphabet.state(mark);
            }
        }
        raster
    };
    Ok(boards
        .iter()
        .filter(|_| width > 0)
        .map(decode_one)
        .collect())
}
