//! Reading an RLE file: its comments, its header, and then its rows.

use super::body::{Body, Dialect};
use super::header::{Header, is_header};
use crate::core::automaton::reach;
use crate::core::base::{Error, Point, Rect, Result, Size};
use crate::core::pattern::golly::has_markings;
use crate::core::pattern::lines::{
    before, content_lines, is_comment, non_blank_lines, numbers, rule_after, strip_label,
};
use crate::core::pattern::{Anchor, Pattern};

/// Looks for a header on any line, since prose may come first, as it does in a forum post.
pub fn detect(text: &str) -> bool {
    content_lines(text).any(is_header)
}

/// Looks for rows that were copied without their header.
pub fn detect_headerless(text: &str) -> bool {
    content_lines(text).any(is_row)
}

fn is_row(line: &str) -> bool {
    let ends_a_row = line.contains('$');
    let ends_the_pattern = line.ends_with('!') && !line.contains(' ');
    let has_only_runs = line
        .bytes()
        .all(|byte| byte.is_ascii_digit() || b"bo ".contains(&byte));
    // A line of nothing but `o` and `0` is a row of a grid.
    let differs_from_grid =
        line.contains('o') && line.contains(|c: char| c == 'b' || ('1'..='9').contains(&c));
    ends_a_row || ends_the_pattern || (has_only_runs && differs_from_grid)
}

pub fn read(text: &str, pattern: &mut Pattern) -> Result<()> {
    let header_line = text.lines().find(|line| is_header(line));
    let (preamble, rows) = text.split_at(start_of_rows(text, header_line));

    let position = position(text, preamble)?;
    let header = match header_line {
        Some(line) => Header::parse(text, line)?,
        None => Header::default(),
    };
    for line in preamble.lines() {
        if let Some(name) = strip_label(line, "#N ") {
            pattern.adopt_name(name);
        } else if header.rule.is_none() {
            pattern.warn_if_a_rule(text, line, "#R", "#r");
        }
    }
    let rule = header
        .rule
        .or_else(|| preamble.lines().find_map(|line| rule_after(line, "#r")));
    if let Some(rule) = rule {
        pattern.adopt_golly_rule(text, rule)?;
    }

    if let Some((_, generation)) = preamble.split_once(" Gen=") {
        pattern.warn_if_inverted(text, generation);
    }

    let dialect = match rule {
        Some(rule) if has_markings(rule) => Dialect::Marked,
        _ if header_line.is_none() => Dialect::Headerless,
        _ => Dialect::Golly,
    };
    let header_box = Rect::new(position.unwrap_or_default(), header.size);
    let mut body = Body::new(header_box.corner(), dialect, pattern.states());
    body.read(text, rows, &mut pattern.cells)?;
    let has_no_ends = || !content_lines(rows).any(|line| line.contains(['$', '!']));
    if header_line.is_none() && content_lines(rows).nth(1).is_some() && has_no_ends() {
        let message = "these lines may be one row of RLE or several; end each row with $, \
                       and the last with !";
        return Err(Error::new(message).at_part(text, rows.trim_start()));
    }
    if body.has_boundary_cells {
        pattern.warn_of_boundary_cells();
    }
    if let Some(letter) = body.odd_letter {
        let warning = format!(
            "'{letter}' is read as a live cell, but Golly skips it; write o for both to agree"
        );
        pattern.warn(text, rows.trim_start(), warning);
    }
    match pattern.board_size() {
        Some(board) if position.is_some() => pattern.anchor = Anchor::Middle(board),
        Some(board) if header_line.is_none() => pattern.place_as_golly(board.centre(), header_box),
        Some(board) => pattern.place_as_golly(corner_on(board, header.size), header_box),
        None => pattern.anchor = Anchor::Boxed(header_box),
    }
    body.finish(text, header_box.bottom - 1)
}

/// Golly centres the header's box if that fits on the `board`, and else starts at the top left.
fn corner_on(board: Size, header: Size) -> Point {
    if header.area() > 0 && board.holds(header) {
        board.centre() - header.centre()
    } else {
        Point::ORIGIN
    }
}

/// The byte of `text` at which the rows begin: after the header, or else after the comments.
fn start_of_rows(text: &str, header_line: Option<&str>) -> usize {
    let offset = |part: &str| before(text, part).len();
    if let Some(line) = header_line {
        return offset(line) + line.len();
    }
    let is_content = |line: &&str| !line.trim().is_empty() && !is_comment(line);
    text.lines().find(is_content).map_or(0, offset)
}

/// The position of the top left corner, if `preamble`, a slice of `text`, records one. Golly looks
/// only in the `#CXRLE` lines that open the file.
fn position(text: &str, preamble: &str) -> Result<Option<Point>> {
    let opening = non_blank_lines(preamble).map_while(|line| strip_label(line, "#CXRLE"));
    let Some((_, rest)) = opening.filter_map(|keys| keys.split_once("Pos=")).last() else {
        return Ok(None);
    };
    let value = rest.split(char::is_alphabetic).next().unwrap_or(rest);
    let [col, row] = numbers(text, value, "a position such as Pos=-3,5")?;
    let corner = Point::new(row, col);
    // A huge number has been capped, so a long blank run from there would end in the wrong place.
    let checked = reach::check_reach(Rect::at(corner));
    checked.map_err(|error| error.at_part(text, value))?;
    Ok(Some(corner))
}
