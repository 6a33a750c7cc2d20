//! A grid under its numbers of rows and columns. They count as a header only if the grid has just
//! that shape, since `10` is also a row of two cells.

use super::Parts;
use crate::base::words::counted;
use crate::base::{Error, Result, Size};
use crate::pattern::grid::{self, DEAD_MARKS, Kind, Layout};
use crate::pattern::lines::{after, before};
use crate::pattern::numbers::Numbers;
use crate::pattern::{Pattern, printout};

/// The rows, the columns, the steps and a count may each have a line.
const MOST_LINES: usize = 4;
/// A smaller number is one digit, and so looks no less like a cell than any other.
pub const TWO_DIGITS: usize = 10;

/// One way to read the top of a file as a header.
#[derive(Clone, Copy)]
struct Header<'a> {
    first_line: &'a str,
    size: Size,
    has_more_numbers: bool,
    /// What follows it.
    rest: &'a str,
}

/// The lines that make a grid of a header's shape.
struct Fit<'a> {
    rows: &'a str,
    layout: Layout,
    /// What follows them.
    rest: &'a str,
}

/// Reads the file if it is a grid under a header, and returns whether it was.
pub fn read_grid(parts: Parts, pattern: &mut Pattern) -> Result<bool> {
    let text = parts.text;
    for header in headers(parts) {
        for size in [header.size, header.size.transposed()] {
            let Some(fit) = fit(parts, header.rest, size) else {
                continue;
            };
            let first = header.first_line;
            if header.is_better_read_as_cells(parts, &fit, pattern) {
                continue;
            }
            let rows = parts.sorter.lines(fit.rows);
            let marks = rows.map(|row| fit.layout.marks(row).take(size.width));
            let mut read = pattern.clone();
            match grid::fill(text, marks, &mut read) {
                // Two columns of other numbers are pairs.
                Err(_) if size.width == 2 => continue,
                outcome => outcome?,
            };
            *pattern = read;
            pattern.bound(size);
            if size != header.size {
                pattern.note(
                    text,
                    first,
                    "the grid fits this header as columns and then rows",
                );
            }
            if header.has_more_numbers {
                pattern.note(
                    text,
                    first,
                    "only the rows and columns are taken from this header",
                );
            }
            remark_on_the_rest(parts, fit.rest, pattern);
            return Ok(true);
        }
    }
    Ok(false)
}

impl Header<'_> {
    /// Whether each digit of the header is a state of the rule.
    fn could_be_cells(&self, parts: Parts, pattern: &Pattern) -> bool {
        let lines = before(parts.text, self.rest);
        let lines = &lines[before(parts.text, self.first_line).len()..];
        parts
            .sorter
            .lines(lines)
            .all(|line| could_be_cells(line, pattern))
    }

    /// A ragged grid of digits can fit its own first row by chance, if that gives small numbers.
    fn is_better_read_as_cells(&self, parts: Parts, fit: &Fit, pattern: &Pattern) -> bool {
        let mut rows = parts.sorter.lines(fit.rows);
        let has_other_marks = rows
            .clone()
            .any(|row| row.contains(|mark: char| !" \t,;0123456789".contains(mark)));
        let is_blank =
            rows.all(|row| row.trim().is_empty()) && fit.rows.lines().count() < self.size.height;
        let is_small =
            self.size.area() == 1 || self.has_more_numbers && self.size.shorter_side() < TWO_DIGITS;
        let is_as_wide = fit.layout.has_width(self.first_line, self.size.width);
        !has_other_marks
            && (is_small || is_as_wide || is_blank)
            && self.could_be_cells(parts, pattern)
    }
}

/// The readings, from the shortest to the longest.
fn headers(parts: Parts<'_>) -> Vec<Header<'_>> {
    let mut headers = Vec::from_iter(labelled_header(parts));
    let is_labelled = !headers.is_empty();
    let mut numbers = Vec::new();
    let lines = parts.sorter.lines(parts.body);
    let mut first_line = None;
    for line in lines
        .filter(|line| !line.trim().is_empty())
        .take(MOST_LINES)
    {
        let Some(more) = Numbers::of(line) else {
            break;
        };
        numbers.extend_from_slice(&more);
        // A number alone is the side of a square, unless labels have given the size.
        if is_labelled && numbers.len() == 1 {
            first_line = Some(line);
            continue;
        }
        let [rows, columns] = [0, 1].map(|index| *numbers.get(index).unwrap_or(&numbers[0]));
        if rows > 0 && columns > 0 {
            headers.push(Header {
                first_line: first_line.get_or_insert(line),
                size: Size::new(columns as usize, rows as usize),
                has_more_numbers: numbers.len() > 2,
                rest: after(parts.text, line),
            });
        }
    }
    headers
}

/// The size that a header such as `rows: 18, columns: 11` gives.
pub fn labelled_size(parts: Parts) -> Option<Size> {
    labelled_header(parts).map(|header| header.size)
}

/// Reads a header such as `rows: 18, columns: 11`.
fn labelled_header(parts: Parts<'_>) -> Option<Header<'_>> {
    let first_line = parts.words_above()?;
    let labels = String::from_iter(parts.words_in(parts.preamble).flat_map(|line| [line, " "]));
    let labels = labels.to_lowercase();
    let words = labels.split(|character: char| !character.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let number_after = |names: [&str; 2]| {
        let is_labelled = |pair: &&[&str]| names.iter().any(|name| pair[0].contains(name));
        let mut pairs = words.windows(2).filter(is_labelled);
        pairs.find_map(|pair| pair[1].parse().ok().filter(|&side| side > 0))
    };
    Some(Header {
        first_line,
        size: Size::new(
            number_after(["col", "width"])?,
            number_after(["row", "height"])?,
        ),
        has_more_numbers: false,
        rest: parts.body,
    })
}

fn fit<'a>(parts: Parts<'a>, below: &'a str, size: Size) -> Option<Fit<'a>> {
    let after_a_gap = below.trim_start_matches('\n');
    let first_row = below
        .lines()
        .find(|line| parts.sorter.kind(line) == Kind::Row);
    let from_the_first_row = first_row.map(|row| &below[before(below, row).len()..]);
    from_the_first_row
        .and_then(|rows| exact_fit(parts, rows, size))
        .or_else(|| trimmed_fit(parts, below, size))
        .or_else(|| trimmed_fit(parts, after_a_gap, size))
}

/// Cuts `below` after so many rows, or sooner if it has fewer.
fn cut<'a>(parts: Parts<'a>, below: &'a str, size: Size) -> Fit<'a> {
    let lines = parts.sorter.lines(below).take(size.height);
    let rows = lines.take_while(|line| parts.sorter.kind(line) != Kind::Words);
    let rest = rows.clone().last().map_or(below, |row| after(below, row));
    Fit {
        rows: &below[..below.len() - rest.len()],
        layout: Layout::of(rows.clone()).narrowed(rows, size.width),
        rest,
    }
}

fn exact_fit<'a>(parts: Parts<'a>, below: &'a str, size: Size) -> Option<Fit<'a>> {
    let fit = cut(parts, below, size);
    let is_a_row =
        |line: &str| parts.sorter.kind(line) == Kind::Row && fit.layout.has_width(line, size.width);
    let rows = parts.sorter.lines(fit.rows).take_while(|row| is_a_row(row));
    let goes_on = parts.sorter.lines(fit.rest).next().is_some_and(is_a_row);
    // With spaces for cells, the first row that has a mark need not be the top one.
    let is_sure = !fit.layout.has_spaces_for_cells();
    (rows.count() == size.height && !goes_on && is_sure).then_some(fit)
}

/// A grid whose rows stop at their last live cell, or are padded with spaces, cannot show its
/// shape. It need only lie within the header's.
fn trimmed_fit<'a>(parts: Parts<'a>, below: &'a str, size: Size) -> Option<Fit<'a>> {
    let fit = cut(parts, below, size);
    let mut rows = parts.sorter.lines(fit.rows);
    let is_trimmed = |row: &str| {
        let ends_dead = row.ends_with(|mark| DEAD_MARKS.contains(mark));
        !ends_dead && !row.contains(|mark: char| mark.is_ascii_digit())
    };
    let has_blank_rows = rows.clone().any(str::is_empty);
    let ends_alive = |row: &str| {
        let last = fit.layout.marks(row).last();
        last.is_some_and(|mark| mark.chars().count() == 1 && !DEAD_MARKS.contains(mark))
    };
    // Rows of the full width are more likely a whole grid that has been cut short.
    let has_short_rows = rows.clone().any(|row| fit.layout.width(row) < size.width)
        && rows.clone().all(ends_alive)
        && rows
            .clone()
            .any(|row| row.contains(|mark| DEAD_MARKS.contains(mark)));
    let is_trimmed = (has_blank_rows || has_short_rows) && rows.clone().all(is_trimmed);
    let next = parts.sorter.lines(fit.rest).next();
    let goes_on = next.is_some_and(|line| parts.sorter.kind(line) == Kind::Row);
    let has_rows = rows.clone().any(|row| !row.is_empty());
    let lies_within = rows.all(|row| {
        let mut beyond = fit.layout.marks(row).skip(size.width);
        beyond.all(|mark| mark == " ")
    });
    let is_vague = fit.layout.has_spaces_for_cells() || is_trimmed;
    (is_vague && has_rows && lies_within && !goes_on).then_some(fit)
}

fn remark_on_the_rest(parts: Parts, rest: &str, pattern: &mut Pattern) {
    let Some(line) = parts
        .sorter
        .lines(rest)
        .find(|line| !line.trim().is_empty())
    else {
        return;
    };
    match printout::generations(parts.text, pattern.rule.as_ref()) {
        Some(boards) => pattern.note_generations(boards.len()),
        None => pattern.note(
            parts.text,
            line,
            "the grid ends above this line, and no more is read",
        ),
    }
}

/// Whether each digit of `line` is a state of the rule.
pub fn could_be_cells(line: &str, pattern: &Pattern) -> bool {
    let is_a_state = |word: &str| {
        word.bytes()
            .all(|digit| usize::from(digit - b'0') < pattern.states())
    };
    let mut digits = line.split(|character: char| !character.is_ascii_digit());
    !line.contains(['-', 'x', ':']) && digits.all(is_a_state)
}

/// Refuses a file that opens like a header which its grid does not fit. Were it read as cells, the
/// numbers would be taken for some.
pub fn check_for_a_misfit(parts: Parts, pattern: &Pattern) -> Result<()> {
    let headers = headers(parts);
    let is_whole = |header: &&Header| header.size.shorter_side() > 1 && !header.has_more_numbers;
    let Some(header) = headers.iter().rfind(is_whole).or(headers.first()) else {
        return Ok(());
    };
    let Size { width, height } = header.size;
    let is_a_row = |line: &&str| parts.sorter.kind(line) == Kind::Row;
    let lines = parts.sorter.lines(header.rest);
    let rows = lines
        .skip_while(|line| !is_a_row(line))
        .take_while(is_a_row);
    let layout = Layout::of(rows.clone());
    let count = rows.clone().count();
    let first_width = rows.clone().next().map_or(0, |row| layout.width(row));

    let own_width = Layout::of(header.first_line.lines()).width(header.first_line);
    let is_near = count == height || first_width == width;
    let is_a_row_itself = own_width == first_width || header.size.shorter_side() < TWO_DIGITS;
    if header.could_be_cells(parts, pattern) && (is_a_row_itself || !is_near) {
        let stands_out = 2 * own_width < first_width && !is_a_row_itself;
        if stands_out && rows.clone().all(|row| layout.has_width(row, first_width)) {
            let message = "the grid below has another shape; correct this if it is a header, \
                           or else make it as wide as the other rows";
            return Err(Error::new(message).at_part(parts.text, header.first_line));
        }
        return Ok(());
    }
    if own_width == first_width && (header.has_more_numbers || !is_near) {
        // It is more likely a row with a wrong state, which has a message of its own.
        return Ok(());
    }
    let odd_row = rows.clone().find(|row| !layout.has_width(row, width));
    let (place, fault) = match odd_row {
        Some(row) => (
            row,
            format!("this row has {}", counted(layout.width(row) as u64, "cell")),
        ),
        None => (
            header.first_line,
            format!("the grid has {}", counted(count as u64, "row")),
        ),
    };
    let message = format!(
        "the header gives {height} rows of {width} cells, but {fault}; correct one of them"
    );
    Err(Error::new(message).at_part(parts.text, place))
}
