//! A rectangle of cells, which remembers what has been asked about it until it next changes.

use std::hint::select_unpredictable;
use std::sync::OnceLock;

use super::patch::Patch;
use crate::core::automaton::fingerprint;
use crate::core::automaton::{Run, State};
use crate::core::base::{Point, Raster, Rect};

/// Every place that a tile is given or gives back is a place on the board.
#[derive(Clone)]
pub struct Tile {
    corner: Point,
    cells: Raster<State>,
    summary: Summary,
}

#[derive(Clone, Default)]
struct Summary {
    bounds: OnceLock<Rect>,
    population: OnceLock<u64>,
    census: OnceLock<Box<[u32]>>,
    fingerprint: OnceLock<u64>,
}

impl Tile {
    pub fn blank(rect: Rect) -> Self {
        Self {
            corner: rect.corner(),
            cells: Raster::filled(rect.size(), 0),
            summary: Summary::default(),
        }
    }

    pub fn rect(&self) -> Rect {
        Rect::new(self.corner, self.cells.size())
    }

    pub fn touches(&self, area: Rect) -> bool {
        !self.rect().intersection(area).is_empty()
    }

    pub fn is_blank(&self) -> bool {
        is_blank(self.cells.values())
    }

    pub fn state(&self, cell: Point) -> State {
        self.cells[cell - self.corner]
    }

    /// The rows of an `area` that lies on the tile.
    #[inline]
    pub fn rows(&self, area: Rect) -> impl Iterator<Item = &[State]> {
        let area = self.local(area);
        area.rows().map(move |row| self.cells.row_within(row, area))
    }

    fn local(&self, area: Rect) -> Rect {
        area.moved(Point::ORIGIN - self.corner)
    }

    #[inline]
    pub fn fill(&mut self, area: Rect, state: State) {
        self.summary = Summary::default();
        self.cells.fill(self.local(area), state);
    }

    /// Puts state 1 in those cells of a `row` that have their bit set, counting from the west.
    #[inline]
    pub fn set_bits(&mut self, row: Rect, bits: u32) {
        self.summary = Summary::default();
        let row = self.local(row);
        let cells = self.cells.row_within_mut(row.top, row);
        for (bit, cell) in cells.iter_mut().enumerate() {
            *cell = select_unpredictable(bits >> bit & 1 == 1, 1, *cell);
        }
    }

    pub fn paste(&mut self, patch: &Patch) {
        self.summary = Summary::default();
        let area = self.local(patch.area);
        for (row, cells) in area.rows().zip(patch.rows()) {
            self.cells.row_within_mut(row, area).copy_from_slice(cells);
        }
    }

    /// The runs of one `row` that are not empty.
    pub fn runs(&self, row: i64) -> impl Iterator<Item = Run> {
        let cells = self.cells.row(row - self.corner.row);
        let mut rest = if is_blank(cells) { &[] } else { cells };
        std::iter::from_fn(move || {
            rest = &rest[rest.iter().position(|&state| state != 0)?..];
            let start = Point::new(row, self.corner.col + (cells.len() - rest.len()) as i64);
            let state = rest[0];
            let len = rest.iter().take_while(|&&other| other == state).count();
            rest = &rest[len..];
            Some(Run::new(start, len, state))
        })
    }

    pub fn bounds(&self) -> Rect {
        *self.summary.bounds.get_or_init(|| {
            let mut columns = vec![0; self.cells.size().width];
            self.cells.rows().for_each(|row| overlay(&mut columns, row));
            let is_used = |row: &[State]| !is_blank(row);
            let is_occupied = |&state: &State| state != 0;
            let past = |last: Option<usize>| last.map_or(0, |last| last as i64 + 1);
            let bounds = Rect {
                top: self.cells.rows().position(is_used).unwrap_or(0) as i64,
                left: columns.iter().position(is_occupied).unwrap_or(0) as i64,
                bottom: past(self.cells.rows().rposition(is_used)),
                right: past(columns.iter().rposition(is_occupied)),
            };
            bounds.moved(self.corner)
        })
    }

    pub fn population(&self) -> u64 {
        let count = || count_where(self.cells.values(), |state| state != 0).into();
        *self.summary.population.get_or_init(count)
    }

    /// How many cells are in each state, up to the highest that there is.
    pub fn census(&self) -> &[u32] {
        /// Up to this state, a vector pass for each is quicker than one pass that takes cells
        /// singly.
        const MAX_PASSES: State = 24;
        self.summary.census.get_or_init(|| {
            let cells = self.cells.values();
            let highest = cells.iter().copied().fold(0, State::max);
            if highest <= MAX_PASSES {
                let count = |wanted| count_where(cells, |state| state == wanted);
                return (0..=highest).map(count).collect();
            }
            let mut counts = vec![0; usize::from(highest) + 1];
            for &state in cells {
                counts[usize::from(state)] += 1;
            }
            counts.into()
        })
    }

    /// This tile's part of the fingerprint of `area`.
    pub fn fingerprint(&self, area: Rect) -> u64 {
        let of = |part: Rect| fingerprint::of_rows(self.rows(part), part.corner());
        let bounds = self.bounds();
        match bounds.intersection(area) {
            part if part.is_empty() => 0,
            part if part == bounds => *self.summary.fingerprint.get_or_init(|| of(part)),
            part => of(part),
        }
    }

    /// Marks the cells within `area` on its `squares`, which are `shrink` cells a side.
    pub fn sample(&self, area: Rect, shrink: usize, squares: &mut Raster<State>) {
        if shrink > 1 {
            return self.sample_shrunk(area, shrink as i64, squares);
        }
        let part = self.rect().intersection(area);
        let place = part.moved(Point::ORIGIN - area.corner());
        for (row, cells) in place.rows().zip(self.rows(part)) {
            squares.row_within_mut(row, place).copy_from_slice(cells);
        }
    }

    fn sample_shrunk(&self, area: Rect, shrink: i64, squares: &mut Raster<State>) {
        let mut rest = self.bounds().intersection(area);
        let offset = rest.left - area.left;
        let mut columns = vec![0; rest.size().width];
        let first_width = columns.len().min((shrink - offset % shrink) as usize);
        while !rest.is_empty() {
            // The rows under one row of squares are laid over each other, and then cut up.
            let row = (rest.top - area.top) / shrink;
            let bottom = rest.bottom.min(area.top + (row + 1) * shrink);
            columns.fill(0);
            for cells in self.rows(Rect { bottom, ..rest }) {
                overlay(&mut columns, cells);
            }
            let (first, others) = columns.split_at(first_width);
            let groups = [first].into_iter().chain(others.chunks(shrink as usize));
            for (col, group) in (offset / shrink..).zip(groups) {
                if let Some(&state) = group.iter().find(|&&state| state != 0) {
                    squares[Point::new(row, col)] = state;
                }
            }
            rest.top = bottom;
        }
    }
}

/// A loop that may stop at any cell does not vectorise, so cells are taken this many at a time.
/// Their count fits in a byte.
const BATCH: usize = 128;

pub fn is_blank(cells: &[State]) -> bool {
    let merged = |batch: &[State]| batch.iter().fold(0, |merged, state| merged | state);
    cells.chunks(BATCH).all(|batch| merged(batch) == 0)
}

fn count_where(cells: &[State], is_wanted: impl Fn(State) -> bool) -> u32 {
    let count = |batch: &[State]| -> u8 { batch.iter().map(|&s| u8::from(is_wanted(s))).sum() };
    cells.chunks(BATCH).map(count).map(u32::from).sum()
}

/// Copies the `cells` that are not empty.
fn overlay(beneath: &mut [State], cells: &[State]) {
    for (beneath, &state) in beneath.iter_mut().zip(cells) {
        *beneath = if state == 0 { *beneath } else { state };
    }
}
