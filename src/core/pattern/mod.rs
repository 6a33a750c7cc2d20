//! Pattern files: a module for each format, all giving one sparse [`Pattern`].

pub mod archive;
mod course;
mod format;
mod golly;
pub mod grid;
mod layout;
mod life;
pub mod lines;
pub mod lists;
pub mod macrocell;
mod mcell;
mod numbers;
mod picture;
pub mod places;
mod read_back;
pub mod rle;
pub mod rule_file;
pub mod rule_line;
#[cfg(test)]
mod tests;
pub mod text;
mod unsupported;

use std::fmt::Display;

pub use format::is_signed;
pub use golly::strobing_warning;
pub use layout::Layout;
pub use picture::detect as is_picture;
pub use read_back::check_style;
pub use rule_line::RuleLine;

use rule_file::Tables;

use crate::core::automaton::{Cells, Rule, State, Surface};
use crate::core::base::{Error, Point, Raster, Rect, Remark, Result, Size};

/// The cells in a pattern file, and whatever else the file says about them.
#[derive(Debug, Clone, Default)]
pub struct Pattern {
    pub cells: Cells,
    pub anchor: Anchor,
    pub name: Option<String>,
    pub rule: Option<Rule>,
    pub surface: Option<Surface>,
    pub remarks: Vec<Remark>,
    /// Where a table that the file names is looked for.
    pub tables: Tables,
    pub hints: Hints,
    /// How many steps the course runs, if a layout that the user gave names them.
    pub steps: Option<u64>,
}

/// What the user has said of a file, for where the file does not say it itself.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Hints {
    pub layout: Option<Layout>,
    pub size: Option<Size>,
}

impl Hints {
    /// The layout, unless it speaks only of pictures.
    pub fn text_layout(&self) -> Option<&Layout> {
        self.layout.as_ref().filter(|layout| layout.body.is_some())
    }
}

/// How a pattern finds its place on a bounded board.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Anchor {
    /// The live cells go in the middle.
    #[default]
    Centred,
    /// The box that the header gives goes in the middle, if it holds the cells and fits.
    Boxed(Rect),
    /// A drawing stays as it is on a board of its own size.
    Drawn(Size),
    /// Places hold on the open plane, and on a board the live cells go in the middle.
    Listed,
    /// Places count from the top left of the board.
    Corner,
    /// Places count from the middle of a board of this size, as Golly's do.
    Middle(Size),
    /// On the file's own `board` the cells move by `offset`. On any other, `frame` is their box.
    Own {
        board: Size,
        offset: Point,
        frame: Rect,
    },
}

impl Anchor {
    /// How far to move cells that lie within `bounds`, to put them on a `board`.
    pub fn offset(self, bounds: Rect, board: Size) -> Point {
        match self {
            Self::Corner => Point::ORIGIN,
            Self::Drawn(size) if size == board => Point::ORIGIN,
            Self::Middle(size) if size == board => board.centre(),
            Self::Own {
                board: own, offset, ..
            } if own == board => offset,
            Self::Boxed(frame) | Self::Own { frame, .. }
                if frame.encloses(bounds) && board.holds(frame.size()) =>
            {
                board.centre() - frame.centre()
            }
            _ => board.centre() - bounds.centre(),
        }
    }
}

impl Pattern {
    /// Reads any format, telling it by content. A `rule` that is given overrides the file's own.
    pub fn parse(text: &str, rule: Option<&Rule>) -> Result<Self> {
        Self::under(rule).read_text(text)
    }

    /// Like [`parse`](Self::parse), with the rule, the tables and the hints of this empty pattern.
    pub fn read_text(mut self, text: &str) -> Result<Self> {
        let (text, table) = rule_file::split_off_table(text);
        self.tables.carry(text, table, None);
        format::read(text, &mut self)?;
        Ok(self)
    }

    /// Reads a PNG, a PBM or one of its kin.
    pub fn read_picture(mut self, bytes: &[u8]) -> Result<Self> {
        picture::read(bytes, &mut self)?;
        Ok(self)
    }

    /// An empty pattern, whose `rule` no file can override.
    pub fn under(rule: Option<&Rule>) -> Self {
        Self {
            rule: rule.cloned(),
            ..Self::default()
        }
    }

    /// Takes the cells of `board`, as drawn.
    fn draw(&mut self, board: &Raster<State>) -> Result<()> {
        for (row, states) in (0..).zip(board.rows()) {
            let mut start = Point::new(row, 0);
            for run in states.chunk_by(|a, b| a == b) {
                self.cells.add(start, run.len(), run[0])?;
                start.col += run.len() as i64;
            }
        }
        self.anchor = Anchor::Drawn(board.size());
        Ok(())
    }

    /// Puts the pattern on the board that a course's header gives.
    fn bound(&mut self, size: Size) {
        self.surface = Some(Surface::Torus(size));
        self.anchor = Anchor::Drawn(size);
    }

    /// Says which reading of `part`, a slice of `text`, was taken.
    fn note(&mut self, text: &str, part: &str, message: impl Display) {
        let message = Error::new(message).at_part(text, part);
        self.remarks.push(Remark::note(message));
    }

    fn warn(&mut self, text: &str, part: &str, message: impl Display) {
        let message = Error::new(message).at_part(text, part);
        self.remarks.push(Remark::warning(message));
    }

    /// Says that the file is a program's output, of `count` generations.
    fn note_generations(&mut self, count: usize) {
        self.remarks.push(Remark::note(Error::new(format!(
            "this is read as the first of {count} generations; \
             `lifereel check PRESET FILE` compares them all with the right ones"
        ))));
    }

    /// Takes the rule and board from `line`, a slice of `text`.
    fn adopt_rule(&mut self, text: &str, line: &str) -> Result<()> {
        let locate = |error: Error| error.at_part(text, line.trim_start());
        let (rule, surface) = rule_line::split(line).map_err(locate)?;
        self.surface = surface;
        if self.rule.is_none() && !rule.trim().is_empty() {
            let found = self.tables.rule(rule).map_err(locate)?;
            if self.tables.carries(rule) && found.file_text().is_none() {
                let warning = format!(
                    "this name stands for {found}, so the table that comes with the pattern is \
                     not used; rename the table to run it"
                );
                self.warn(text, rule.trim_start(), warning);
            }
            self.rule = Some(found);
        }
        Ok(())
    }

    /// Takes `name`, unless the file has given one already.
    fn adopt_name(&mut self, name: &str) {
        // Collections often give the file's name as the pattern's.
        let name = name
            .trim()
            .trim_end_matches(".rle")
            .trim_end_matches(".cells");
        if !name.is_empty() {
            self.name.get_or_insert_with(|| name.to_owned());
        }
    }

    /// The size of the drawing, if the pattern was drawn cell by cell.
    pub fn drawn_size(&self) -> Option<Size> {
        match self.anchor {
            Anchor::Drawn(size) => Some(size),
            _ => None,
        }
    }

    fn board_size(&self) -> Option<Size> {
        self.surface.and_then(|surface| surface.size())
    }

    /// How many states the cells may have. A file that names no rule is taken to be Life.
    fn states(&self) -> usize {
        self.rule.as_ref().map_or(2, Rule::states)
    }
}
