//! What a student handed in: a printout, a picture or a pattern file.

use super::{Board, Exercise};
use crate::check::printout::{Guide, Printout, Reading, first_only};
use crate::core::automaton::{Surface, World};
use crate::core::base::{Point, Rect, Result, Size, fail, limits};
use crate::core::pattern::{self, Anchor, Hints, Layout, Pattern, text};

pub enum Answer {
    Printout(Printout),
    /// One board, in each of the ways that it may be meant.
    Board(Vec<Board>),
    /// Live cells, with no board around them.
    Cells(Box<Pattern>),
}

impl Answer {
    /// The `known` board is the first that should be there, if its size is known.
    pub fn read(
        bytes: Vec<u8>,
        exercise: &Exercise,
        known: Option<&Board>,
        layout: Option<&Layout>,
    ) -> Result<Self> {
        let (rule, size) = (exercise.start.rule(), known.map(Board::size));
        let blank = |layout: Option<&Layout>| Pattern {
            hints: Hints {
                layout: layout.cloned(),
                size,
            },
            ..Pattern::under(Some(rule))
        };
        if pattern::is_picture(&bytes) {
            let either: [Layout; 2] = ["dark".parse()?, "light".parse()?];
            let given = layout.filter(|layout| layout.is_for_pictures());
            let layouts = given.map_or(&either[..], std::slice::from_ref).iter();
            let boards = layouts
                .map(|layout| picture_board(&blank(Some(layout)).read_picture(&bytes)?, size));
            return boards.collect::<Result<_>>().map(Self::Board);
        }
        let text = text::with_last_lines(bytes)?;
        if pattern::is_signed(&text) {
            return Ok(Self::Cells(blank(None).read_text(&text)?.into()));
        }
        let printout = Printout::new(&text, known, rule.states())?;
        let is_drawn = || {
            let guide = first_only(known);
            let takes_it_up =
                |reading: &Reading| reading.is_evident && reading.weight > text.len() / 4;
            printout.readings(&guide, false).iter().any(takes_it_up)
        };
        if exercise.steps.count() != Some(1) || is_drawn() {
            return Ok(Self::Printout(printout));
        }
        // A course that hands out a list of cells may ask for one back, with its header or without.
        let layouts = [layout.cloned(), layout.map(Layout::without_header), None];
        let mut lists = layouts
            .iter()
            .flat_map(|layout| blank(layout.as_ref()).read_text(text.trim_end()));
        let is_a_list = |pattern: &Pattern| pattern.anchor == Anchor::Corner;
        Ok(lists
            .find(is_a_list)
            .map_or(Self::Printout(printout), |cells| Self::Cells(cells.into())))
    }

    /// The ways to read it. If it is `strict`, their boards are all the `guide`'s.
    pub fn readings(&self, guide: Guide, strict: bool) -> Vec<Reading> {
        match self {
            Self::Printout(printout) => printout.readings(guide, strict),
            Self::Board(boards) => {
                let fits = |board: &&Board| !strict || guide(0).as_deref() == Some(board);
                boards
                    .iter()
                    .filter(fits)
                    .cloned()
                    .map(Reading::of_board)
                    .collect()
            }
            Self::Cells(_) => Vec::new(),
        }
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Printout(printout) => printout.text(),
            _ => "",
        }
    }
}

fn picture_board(picture: &Pattern, size: Option<Size>) -> Result<Board> {
    let own = picture.drawn_size().unwrap_or_default();
    if let Some(size) = size.filter(|&size| size != own && size.transposed() != own) {
        fail!("this picture is no grid of {size} flat cells; save it with no lines or margins");
    }
    sample(picture, own.into())
}

fn sample(pattern: &Pattern, area: Rect) -> Result<Board> {
    if area.size().area() > limits::PRINTED_CELLS {
        fail!("its cells lie too far apart to be checked");
    }
    let mut board = Board::filled(area.size(), 0);
    for run in pattern.cells.runs() {
        board.fill(run.rect().moved(Point::ORIGIN - area.corner()), run.state);
    }
    Ok(board)
}

/// The board that a pattern file makes beside the `right` world, and the area that it shows. Where
/// either of the two does not say where its cells are, they are lined up.
pub fn board_of_cells(pattern: &Pattern, right: &World, is_placed: bool) -> Result<(Board, Rect)> {
    let bounds = pattern.cells.bounds();
    let offset = match (pattern.anchor, right.surface()) {
        (Anchor::Corner | Anchor::Listed, _) if is_placed => Point::ORIGIN,
        (Anchor::Own { .. } | Anchor::Middle(_), Surface::Torus(size) | Surface::Walled(size))
            if is_placed =>
        {
            pattern.anchor.offset(bounds, size)
        }
        _ => right.bounds().corner() - bounds.corner(),
    };
    let own = bounds.moved(offset);
    let area = match right.surface().size() {
        Some(size) if !own.is_empty() && !Rect::from(size).encloses(own) => {
            fail!("some of its cells lie off the {size} board; count from 0, with the row first")
        }
        Some(size) => size.into(),
        None => own.union(right.bounds()).grown(1),
    };
    Ok((sample(pattern, area.moved(Point::ORIGIN - offset))?, area))
}
