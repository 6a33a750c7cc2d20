//! Which cells a picture shows, and how large, when that is a whole number of pixels.

use crate::core::base::{Rect, Size};

/// When zoomed out, a lone cell is this many pixels a side, so that it can still be seen.
pub const SPECK: usize = 2;

/// Smaller cells than this would be more line than cell.
const MIN_CELL_FOR_A_GRID: usize = 6;

/// Past this many cells a side, nobody counts them and a grid only greys the picture.
const MAX_CELLS_FOR_A_GRID: usize = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct View {
    pub area: Rect,
    /// The side of a drawn square, in pixels.
    pub cell: usize,
    /// How many cells a side each drawn square stands for: 1 unless zoomed out.
    pub shrink: usize,
}

impl View {
    pub fn new(area: Rect, cell: usize) -> Self {
        Self {
            area,
            cell,
            shrink: 1,
        }
    }

    /// The largest view of `area` that fits in `room` pixels, with cells no larger than `largest`.
    pub fn fit(area: Rect, room: Size, largest: usize) -> Self {
        match room.fits(area.size()) {
            0 => Self::zoomed_out(area, area.size().covers(room.map(|side| side / SPECK))),
            cell => Self::new(area, cell.min(largest)),
        }
    }

    pub fn zoomed_out(area: Rect, shrink: usize) -> Self {
        Self {
            area,
            cell: SPECK,
            shrink,
        }
    }

    pub fn squares(self) -> Size {
        self.area.size().map(|side| side.div_ceil(self.shrink))
    }

    pub fn pixels(self) -> Size {
        self.squares().map(|side| side.saturating_mul(self.cell))
    }

    /// Whether to draw a grid, given what was `asked` for. Even then, it must leave room for cells.
    pub fn has_grid(self, asked: Option<bool>) -> bool {
        let helps = self.cell >= MIN_CELL_FOR_A_GRID
            && self.area.size().longer_side() <= MAX_CELLS_FOR_A_GRID;
        self.shrink == 1 && self.cell > 1 && asked.unwrap_or(helps)
    }
}
