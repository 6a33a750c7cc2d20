//! The cells of a board whose size is known: as a grid, or all in one run.

use super::file::has_digits;
use super::numbering::without_numbering;
use super::reader::LayoutReader;
use crate::core::automaton::Run;
use crate::core::base::words::counted;
use crate::core::base::{Rect, Result, Size};
use crate::core::pattern::grid::{self, DEAD_MARKS, Spacing};
use crate::core::pattern::lines::is_blank;
use crate::core::pattern::numbers::numbers_on;

pub fn read<'a>(reader: &mut LayoutReader<'a>, lines: &[&'a str], size: Size) -> Result<()> {
    let (file, Size { width, height }) = (reader.file, size);
    let (lines, words_below) = from_the_first_row(reader, lines, height);
    let own = &lines[..height.min(lines.len())];
    let spacing = spacing_of(own, width, reader.header.alive.is_some());
    let is_a_mark = |mark: char| mark != ' ' && own.iter().any(|row| row.contains(mark));
    let goes_on = |line: &&&str| {
        let has_the_marks = numbers_on(line).is_none() && line.contains(is_a_mark);
        !line.is_empty() && (spacing.has_width(line, width) || has_the_marks)
    };
    let extra = lines[own.len()..].iter().take_while(goes_on).count();
    let (rows, rest) = lines.split_at(own.len() + extra);
    check_shape(reader, rows, spacing, size)?;

    // A delimiter after the last cell makes no cell more.
    let marks = |row: &&'a str| match spacing.has_width(row, width) {
        true => spacing.marks(row).take(width),
        false => spacing.marks(row).take(usize::MAX),
    };
    let pattern = &mut reader.pattern;
    grid::fill(
        file.text,
        rows.iter().map(marks),
        reader.header.alive,
        pattern,
    )?;
    let is_off = |run: &Run| !Rect::from(size).encloses(run.rect());
    if let Some(run) = pattern.cells.runs().find(is_off) {
        let message = format!("this row has a live cell beyond the {height} rows of {width}");
        return Err(file.error(rows[run.start().row as usize], message));
    }
    pattern.bound(size);

    let rest = rest
        .iter()
        .chain(words_below)
        .filter(|line| !is_blank(line));
    if let Some(line) = rest.clone().next() {
        let is_whole = |line: &&&str| file.is_a_row(line) && spacing.has_width(line, width);
        if file.is_a_row(line) && goes_on(&line) && rest.filter(is_whole).count() < height {
            let message = format!("the header gives {height} rows, and this is one more");
            reader.flaw(line, message)?;
        }
        let note = "the grid ends above this line, and no more is read; \
                    `lifereel check` compares later generations with the right ones";
        reader.note(line, note);
    }
    Ok(())
}

/// The lines from the grid's first row up to the next words, and then the lines from there on.
fn from_the_first_row<'l, 'a>(
    reader: &LayoutReader,
    lines: &'l [&'a str],
    height: usize,
) -> (Vec<&'a str>, &'l [&'a str]) {
    let has_words = |line: &&str| reader.has_words(line);
    let first_row = lines
        .iter()
        .position(|line| !is_blank(line) && !has_words(line));
    let heading = lines[..first_row.unwrap_or(0)].iter().rposition(has_words);
    let lines = &lines[heading.map_or(0, |last| last + 1)..];
    let (lines, below) = lines.split_at(lines.iter().position(has_words).unwrap_or(lines.len()));

    let lines = without_numbering(lines, reader.pattern.states());
    let mut lines = single_spaced(&lines, height).unwrap_or(lines);
    // Empty lines at the top are dead rows, as far as the board has room for them.
    let pairs = lines.iter().zip(lines.iter().skip(height));
    let gaps = pairs.take_while(|(top, beyond)| top.is_empty() && !beyond.is_empty());
    lines.drain(..gaps.count());
    (lines, below)
}

/// In a file that names its live mark, each space of an uneven indent is a dead cell like any
/// other.
fn spacing_of(rows: &[&str], width: usize, names_its_mark: bool) -> Spacing {
    let indent = |row: &str| row.len() - row.trim_start().len();
    let is_uneven = |row: &&str| indent(row) != indent(rows[0]) && !is_blank(row);
    let own = rows.iter().copied();
    match Spacing::of(own.clone()).narrowed(own, width) {
        Spacing::Characters if names_its_mark && rows.iter().any(is_uneven) => {
            Spacing::Columns { stride: 1 }
        }
        spacing => spacing,
    }
}

/// The `lines` without the empty one between each two rows, if they have `height` rows like that.
pub fn single_spaced<'a>(lines: &[&'a str], height: usize) -> Option<Vec<&'a str>> {
    let lines = &lines[lines.iter().position(|line| !line.is_empty())?..];
    let (spaced, rest) = lines.split_at_checked(height.checked_mul(2)?.checked_sub(1)?)?;
    let mut numbered = spaced.iter().enumerate();
    let alternates = numbered.all(|(index, line)| line.is_empty() == (index % 2 == 1));
    (alternates && height > 1).then(|| spaced.iter().step_by(2).chain(rest).copied().collect())
}

fn check_shape(
    reader: &mut LayoutReader,
    rows: &[&str],
    spacing: Spacing,
    size: Size,
) -> Result<()> {
    let Size { width, height } = size;
    let top = reader.file.top();
    let misfit = |fault: String| {
        format!("the header gives {height} rows of {width} cells, but {fault}; correct one of them")
    };
    let may_be_short = is_trimmed(rows, spacing, width);
    let is_within = |row: &str| may_be_short && spacing.width(row.trim_end_matches(' ')) <= width;
    let is_odd = |row: &&&str| !spacing.has_width(row, width) && !is_within(row);
    if let Some(row) = rows.iter().find(is_odd) {
        let cells = counted(spacing.width(row) as u64, "cell");
        reader.flaw(row, misfit(format!("this row has {cells}")))?;
    }
    let has_too_few = rows.len() < height;
    if rows.len() > height || has_too_few && !may_be_short {
        let count = counted(rows.len() as u64, "row");
        reader.flaw(top, misfit(format!("the grid has {count}")))?;
    }
    let may_name_the_mark = has_too_few && rows.len() > 1 && reader.header.alive.is_none();
    if may_name_the_mark && rows[0].chars().count() == 1 {
        let message = "this may be a cell, or may name the mark for a live one";
        reader.flaw(rows[0], message)?;
    }
    // Digits can fit their own first row by chance.
    let is_a_row_itself = |line: &&str| {
        let is_alike = height == 1 || spacing.has_width(line, width);
        is_alike && reader.could_be_cells(line)
    };
    let header = &reader.header.lines;
    let is_cells = size.area() == 1 || !header.is_empty() && header.iter().all(is_a_row_itself);
    let is_missing = has_too_few && rows.iter().all(|row| is_blank(row));
    if is_missing || is_cells && rows.iter().any(|row| has_digits(row)) {
        reader.misfit(top, "this is more likely cells than a header")?;
    }
    Ok(())
}

/// Whether the rows stop at their last live cell, and so cannot show the board's shape.
fn is_trimmed(rows: &[&str], spacing: Spacing, width: usize) -> bool {
    let is_dead = |mark: char| DEAD_MARKS.contains(mark);
    let ends_alive = |row: &&str| !row.ends_with(is_dead) && !has_digits(row);
    // Rows of the full width are more likely a whole grid that has been cut short.
    let has_short_rows = rows.iter().any(|row| spacing.width(row) < width);
    let is_of_symbols = spacing == Spacing::Characters || rows.iter().any(|row| row.is_empty());
    spacing.has_spaces_for_cells() || has_short_rows && is_of_symbols && rows.iter().all(ends_alive)
}

pub fn read_flat<'a>(
    reader: &mut LayoutReader<'a>,
    lines: &[&'a str],
    size: Option<Size>,
) -> Result<()> {
    let top = reader.file.top();
    let Some(size) = size else {
        return Err(reader.file.error(
            top,
            "`flat` needs a size; name it in the layout, or give --size",
        ));
    };
    let marks = flat_marks(lines);
    if marks.len() != size.area() {
        let message = format!(
            "a board of {size} has {} cells, but there are {} here; correct the size",
            size.area(),
            marks.len()
        );
        return Err(reader.file.error(top, message));
    }
    let rows = marks.chunks(size.width).map(|row| row.iter().copied());
    grid::fill(
        reader.file.text,
        rows,
        reader.header.alive,
        &mut reader.pattern,
    )?;
    reader.pattern.bound(size);
    Ok(())
}

/// The cells are the words of `lines` if some line has several, and otherwise the characters.
pub fn flat_marks<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let is_a_gap = |mark: char| mark.is_whitespace() || ",;[]{}()\"'".contains(mark);
    let words = |line: &&'a str| line.split(is_a_gap).filter(|word| !word.is_empty());
    let are_cells = lines.iter().any(|line| words(line).nth(1).is_some())
        || lines.iter().flat_map(words).any(grid::is_a_word_for_a_cell);
    let cells = |word: &'a str| word.split_inclusive(move |_| !are_cells);
    lines.iter().flat_map(words).flat_map(cells).collect()
}
