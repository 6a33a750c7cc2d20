//! The cells at one instant, ready to be painted.

use std::ops::Range;
use std::sync::Arc;

use super::beads;
use super::field::Field;
use super::lanes::Weighted;
use super::waves::Wheel;
use crate::core::base::{Canvas, Color, Point, Raster, Rect, Size};
use crate::core::render::Lattice;

/// Changes are found in bands of this many rows of cells, which makes few requests and little
/// waste.
const BAND: usize = 6;

/// Changed cells that are this near each other are painted in one go.
const NEAR: i64 = 6;

/// A look of two passes is painted in strips of this many rows, so that the first is still in the
/// cache for the second.
const STRIP: usize = 48;

#[derive(Clone)]
pub struct Rendering {
    pub(super) cells: Cells,
    pub(super) size: Size,
    pub(super) lattice: Lattice,
    /// What surrounds the cells.
    pub(super) page: Color,
}

#[derive(Clone)]
pub(super) enum Cells {
    /// Lines of the `grid`'s colour run between them, if the lattice has any.
    Squares {
        colors: Raster<Color>,
        grid: Color,
    },
    Beads {
        beads: Raster<Weighted>,
        glow: Field,
    },
    Contours(Field),
    Waves {
        vectors: Field,
        wheel: Arc<Wheel>,
    },
}

impl Rendering {
    /// Paints the pixels of `clip`, which must lie on the canvas, with the cells moved by `shift`.
    pub fn paint(&self, canvas: &mut Canvas<Color>, shift: Point, clip: Rect) {
        let lattice = self.lattice.moved(shift);
        let board = lattice.pixels(self.size.into()).intersection(clip);
        if board.is_empty() {
            return canvas.fill(clip, self.page);
        }
        for margin in clip.strips_around(board) {
            canvas.fill(margin, self.page);
        }
        let strips = board
            .rows()
            .step_by(STRIP)
            .map(|top| board.with_rows(top..board.bottom.min(top + STRIP as i64)));
        match &self.cells {
            Cells::Squares { colors, grid } => lattice.paint(canvas, colors, *grid, board),
            Cells::Contours(field) => field.paint(canvas, lattice, board),
            Cells::Beads { beads, glow } => strips.for_each(|strip| {
                glow.paint(canvas, lattice, strip);
                beads::paint(beads, canvas, lattice, strip);
            }),
            Cells::Waves { vectors, wheel } => strips.for_each(|strip| {
                vectors.paint(canvas, lattice, strip);
                wheel.paint_over(canvas, strip);
            }),
        }
    }

    /// A picture of this `size`.
    pub fn painted(&self, size: Size) -> Arc<Raster<Color>> {
        let mut pixels = Raster::filled(size, Color::BLACK);
        self.paint(&mut pixels.canvas(), Point::ORIGIN, size.into());
        pixels.into()
    }

    /// The pixels that may differ from those `before`, unless any may. Only squares keep to their
    /// own cells and to whole pixels. Sending just the lit parts of other looks costs more than it
    /// saves.
    pub fn changes_from(&self, before: &Self) -> Option<Vec<Rect>> {
        let (
            Cells::Squares { colors: now, grid },
            Cells::Squares {
                colors: then,
                grid: former_grid,
            },
        ) = (&self.cells, &before.cells)
        else {
            return None;
        };
        if (self.size, self.lattice, self.page, grid)
            != (before.size, before.lattice, before.page, former_grid)
        {
            return None;
        }
        let all = now.rect();
        let mut changes = Vec::new();
        let mut differences = vec![0; self.size.width];
        for top in all.rows().step_by(BAND) {
            let band = all.with_rows(top..all.bottom.min(top + BAND as i64));
            differences.fill(0);
            for row in band.rows() {
                let pairs = now.row(row).iter().zip(then.row(row));
                for (difference, (now, then)) in differences.iter_mut().zip(pairs) {
                    *difference |= now.0 ^ then.0;
                }
            }
            changes.extend(
                stretches(&differences).map(|cols| self.lattice.pixels(band.with_cols(cols))),
            );
        }
        Some(changes)
    }
}

/// The stretches of columns that have any `differences`.
fn stretches(differences: &[u32]) -> impl Iterator<Item = Range<i64>> {
    let changed = (0..).zip(differences).filter(|&(_, &bits)| bits != 0);
    let mut cols = changed.map(|(col, _)| col).peekable();
    std::iter::from_fn(move || {
        let first = cols.next()?;
        let mut last = first;
        while let Some(next) = cols.next_if(|&next| next <= last + NEAR) {
            last = next;
        }
        Some(first..last + 1)
    })
}
