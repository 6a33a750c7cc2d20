//! Where several boards go in one frame, all at one scale.

use super::frame_size::{MAX_CELL, SLIDE, shape, type_size_in};
use crate::core::base::{Result, Size, fail};
use crate::core::render::{Drawing, Figure, Rank, View};
use crate::export::Section;
use crate::export::settings::COMFORTABLE_CELL;
use crate::export::surround::{GAP, Surround, words};

/// The size of type, unless the frame's size was given.
const EM: f32 = 20.0;
/// The picture grows past a slide rather than have smaller cells, unless one board alone needs them.
const MIN_CELL: usize = 4;
/// A heading may be this many ems wide, however narrow its board is.
const HEADING_WIDTH: f32 = 11.0;

pub struct SideBySide<'a> {
    surround: Surround<'a>,
    /// They are all of one height, so that the boards start level.
    headings: Vec<Drawing>,
    columns: usize,
    pub size: Size,
}

impl<'a> SideBySide<'a> {
    /// Finds the largest cells that fit the frame, and gives each section's view and figure too.
    pub fn new(sections: &'a [Section]) -> Result<(Self, Vec<(View, Figure)>)> {
        let settings = &sections[0].plan.settings;
        let frame = settings.options.frame;
        let em = type_size_in(settings).unwrap_or(EM);
        let room = frame.unwrap_or(SLIDE);
        let fitted = |section: &Section| room.fits(section.plan.area.size());
        let largest = sections.iter().map(fitted).min().unwrap_or(1);
        let largest = largest.clamp(1, frame.map_or(MAX_CELL, |_| usize::MAX));
        let has_marks = sections
            .iter()
            .any(|section| section.plan.settings.annotations.explain);
        let smallest = match frame {
            Some(_) => 1,
            None if has_marks => COMFORTABLE_CELL,
            None => MIN_CELL.min(largest),
        };
        let smallest = settings.cell.unwrap_or(smallest);
        for cell in (smallest..=settings.cell.unwrap_or(largest.max(smallest))).rev() {
            let board = |section: &Section| {
                let view = View::new(section.plan.area, cell);
                Ok((
                    view,
                    section
                        .plan
                        .settings
                        .figure_among_others(shape(&section.plan, view, em))?,
                ))
            };
            let boards = sections.iter().map(board).collect::<Result<Vec<_>>>()?;
            let arrange = |columns| Self::in_columns(sections, &boards, columns, em);
            let counts = (1..=sections.len()).map(|rows| sections.len().div_ceil(rows));
            let mut arrangements = counts.filter_map(|columns| arrange(columns).ok());
            if let Some(fitting) = arrangements.find(|own| room.holds(own.size)) {
                return Ok((fitting, boards));
            }
            if cell == smallest && frame.is_none() {
                return Ok((arrange(sections.len().isqrt().max(2))?, boards));
            }
        }
        fail!(
            "these boards do not fit in a frame of {room} pixels; choose a larger --frame, or a smaller --cell or --view"
        )
    }

    fn in_columns(
        sections: &'a [Section],
        boards: &[(View, Figure)],
        columns: usize,
        em: f32,
    ) -> Result<Self> {
        let sizes = || boards.iter().map(|(_, figure)| figure.size());
        let heading = |(section, size): (&Section, Size)| {
            let room = (size.width as f32 - em).max(HEADING_WIDTH * em) as usize;
            words(
                &section.plan.settings,
                &section.title(),
                Some(Rank::Board),
                em,
                room,
            )
        };
        let mut headings = Vec::from_iter(sections.iter().zip(sizes()).map(heading));
        let tallest = headings
            .iter()
            .map(|own| own.size.height)
            .max()
            .unwrap_or(0);
        for heading in &mut headings {
            let gap = (GAP * em) as usize;
            let above = Size::new(
                heading.size.width + 2 * gap,
                gap + tallest - heading.size.height,
            );
            *heading = Drawing::column(vec![Drawing::clear(above), heading.clone()]);
        }
        let blanks = || Vec::from_iter(sizes().map(Drawing::clear));
        let width = Drawing::column(rows(&headings, blanks(), columns))
            .size
            .width;
        let surround = Surround::new(sections, em, width.max((2.0 * HEADING_WIDTH * em) as usize));
        let size = surround.around(rows(&headings, blanks(), columns))?.size;
        Ok(Self {
            surround,
            headings,
            columns,
            size,
        })
    }

    /// One frame, given a drawing of each board.
    pub fn draw(&self, boards: Vec<Drawing>) -> Result<Drawing> {
        self.surround
            .around(rows(&self.headings, boards, self.columns))
    }
}

fn rows(headings: &[Drawing], boards: Vec<Drawing>, columns: usize) -> Vec<Drawing> {
    let mut boards = boards.into_iter();
    let row = |headings: &[Drawing]| {
        let boards = Vec::from_iter(boards.by_ref().take(headings.len()));
        let tallest = boards
            .iter()
            .map(|board| board.size.height)
            .max()
            .unwrap_or(0);
        let headed = |(heading, board): (&Drawing, Drawing)| {
            let gap = Drawing::clear(Size::new(0, tallest - board.size.height));
            Drawing::column(vec![heading.clone(), gap, board])
        };
        Drawing::row(headings.iter().zip(boards).map(headed).collect())
    };
    headings.chunks(columns).map(row).collect()
}
