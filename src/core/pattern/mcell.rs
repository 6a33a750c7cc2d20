//! MCell: keyword lines, and RLE rows on `#L` lines.

use super::Pattern;
use super::golly::has_markings;
use super::lines::{has_opening_label, strip_label};
use super::rle::{Body, Dialect};
use crate::core::automaton::Surface;
use crate::core::base::words::{excerpt, folded};
use crate::core::base::{Error, Point, Rect, Result, Size};

/// MCell does not say how many rows there are, so the row that they must reach is above the first.
const NO_PROMISED_ROW: i64 = -1;

pub fn detect(text: &str) -> bool {
    has_opening_label(text, "#MCell")
}

pub fn read(text: &str, pattern: &mut Pattern) -> Result<()> {
    let table = table_for_game(text)?;
    let rule_on = |line| strip_label(line, "#RULE ").or(strip_label(line, "#GOLLY "));
    let mut above_the_rows = text
        .lines()
        .take_while(|line| strip_label(line, "#L ").is_none());
    let rule = table.or_else(|| above_the_rows.find_map(rule_on));
    if let Some(rule) = rule {
        pattern.adopt_golly_rule(text, rule)?;
    }
    if let Some(diversity) = values(text, "#DIV ").find(|line| line.contains("act=1")) {
        let message = "MCell's diversities are not run; remove the #DIV lines";
        return Err(Error::new(message).at_part(text, diversity));
    }
    if let Some(board) = values(text, "#BOARD ")
        .last()
        .filter(|&board| board != "0x0")
    {
        let locate = |error: Error| error.at_part(text, board);
        let size: Size = board.parse().map_err(locate)?;
        pattern.surface = match values(text, "#WRAP ").last() {
            None | Some("0") => Some(Surface::Walled(size)),
            _ => Some(Surface::Torus(size)),
        };
    }

    let dialect = match rule {
        Some(rule) if has_markings(rule) => Dialect::Marked,
        _ => Dialect::MCell,
    };
    let mut body = Body::new(Point::ORIGIN, dialect, pattern.states());
    for rows in values(text, "#L ") {
        body.read(text, rows, &mut pattern.cells)?;
    }
    let bounds = pattern.cells.bounds();
    // MCell rounds up in centring the live cells, and then moves any blank rows and columns too.
    let spare = |board: usize, used: usize| (board + 1).saturating_sub(used) as i64 / 2;
    let board = pattern.board_size().unwrap_or_default();
    let offset = Point::new(
        spare(board.height, bounds.size().height),
        spare(board.width, bounds.size().width),
    );
    pattern.place_as_golly(offset, Rect::spanning(0..bounds.bottom, 0..bounds.right));
    body.finish(text, NO_PROMISED_ROW)
}

/// MCell calls a family of rules a game. Any game but Life and Generations runs only as the table
/// that a `#GOLLY` line names, and this gives that name.
fn table_for_game(text: &str) -> Result<Option<&str>> {
    let Some(game) = value(text, "#GAME ") else {
        return Ok(None);
    };
    if matches!(folded(game).as_str(), "life" | "generations") {
        return Ok(None);
    }
    if let Some(table) = value(text, "#GOLLY ") {
        return Ok(Some(table));
    }
    let message = format!(
        "MCell's '{}' is not run; lifereel runs its Life and Generations games, \
         and a rule table that is named on a line such as #GOLLY WireWorld",
        excerpt(game)
    );
    Err(Error::new(message).at_part(text, game))
}

/// What follows `keyword` on each line that starts with it.
fn values<'a>(text: &'a str, keyword: &str) -> impl Iterator<Item = &'a str> {
    text.lines()
        .filter_map(move |line| strip_label(line, keyword))
        .map(str::trim)
}

fn value<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    values(text, keyword).next()
}
