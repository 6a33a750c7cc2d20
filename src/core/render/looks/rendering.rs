//! The cells at one instant, ready to be painted.

use std::sync::Arc;

use super::field::Field;
use super::lanes::Weighted;
use super::waves::Wheel;
use super::{beads, changes};
use crate::core::base::{Canvas, Color, Point, Raster, Rect, Size};
use crate::core::render::Lattice;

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
        /// The cells that may be any other colour than the page.
        lit: Vec<Rect>,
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
            Cells::Beads { beads, glow, .. } => strips.for_each(|strip| {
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

    /// The pixels of the `screen` that may differ from those `before`, unless any may.
    pub fn changes_from(&self, before: &Self, screen: Rect) -> Option<Vec<Rect>> {
        let has_same_places = (self.size, self.lattice) == (before.size, before.lattice);
        match (&self.cells, &before.cells) {
            _ if self.page != before.page => None,
            (
                Cells::Squares { colors: now, grid },
                Cells::Squares {
                    colors: then,
                    grid: former_grid,
                },
            ) if has_same_places && grid == former_grid => {
                let cells = changes::differing(now, then).into_iter();
                Some(cells.map(|cells| self.lattice.pixels(cells)).collect())
            }
            // Beads move with the camera in every frame, but the space around them stays empty.
            (Cells::Beads { lit: now, .. }, Cells::Beads { lit: then, .. }) => {
                let now = now.iter().map(|&cells| self.lattice.pixels(cells));
                let then = then.iter().map(|&cells| before.lattice.pixels(cells));
                Some(changes::gathered(now.chain(then), screen))
            }
            _ => None,
        }
    }
}
