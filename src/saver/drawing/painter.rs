//! Putting a picture on the screen, painting only the cells whose colour has changed.

use std::ops::Range;

use super::caption::Overlay;
use crate::core::base::{Canvas, Color, Raster, Rect};
use crate::core::render::glow::{self, Glow};
use crate::core::render::{Beads, Lattice};

/// Changes are found in bands of this many rows of cells, which makes few requests and little
/// waste.
const BAND: usize = 6;

/// Changed cells that are this near each other are painted in one go.
const NEAR: i64 = 6;

/// Beads are painted in strips of this many rows of pixels.
const STRIP: i64 = 96;

/// All that is on the screen at one moment.
#[derive(Clone)]
pub struct Picture {
    pub background: Background,
    pub cells: Raster<Color>,
    pub overlay: Option<Overlay>,
}

/// When any of this changes, the whole canvas is painted.
#[derive(Clone, Copy, PartialEq)]
pub struct Background {
    pub backdrop: Color,
    pub lattice: Lattice,
    pub style: CellStyle,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum CellStyle {
    /// Flat squares, with lines of this colour between them if the lattice has any.
    Tiles(Color),
    Beads(Beads),
}

/// Knows what is on the canvas. A new one knows of nothing, and paints everything.
#[derive(Default)]
pub struct Painter {
    pub shown: Option<Picture>,
}

impl Painter {
    /// Brings `canvas` up to date, and gives the parts of it that changed.
    pub fn paint(&mut self, picture: Picture, canvas: &mut Canvas<Color>) -> Vec<Rect> {
        let screen = canvas.rect();
        let mut damage = match self.shown.take() {
            Some(before) if before.has_the_ground_of(&picture) => picture.changes_from(&before),
            _ => vec![screen],
        };
        for area in &mut damage {
            *area = area.intersection(screen);
        }
        damage.retain(|area| !area.is_empty());
        if !damage.is_empty() {
            picture.paint(canvas, &damage);
        }
        self.shown = Some(picture);
        damage
    }
}

impl Picture {
    fn has_the_ground_of(&self, other: &Self) -> bool {
        self.background == other.background && self.cells.size() == other.cells.size()
    }

    /// The pixels that may differ from those of the picture `before`.
    fn changes_from(&self, before: &Self) -> Vec<Rect> {
        let reach = match self.background.style {
            CellStyle::Tiles(_) => 0,
            CellStyle::Beads(_) => glow::REACH,
        };
        let all = self.cells.rect();
        let mut damage = Vec::new();
        let mut differences = vec![0; all.size().width];
        for top in all.rows().step_by(BAND) {
            let bottom = all.bottom.min(top + BAND as i64);
            let band = all.with_rows(top..bottom);
            differences.fill(0);
            for row in band.grown(reach).intersection(all).rows() {
                let pairs = self.cells.row(row).iter().zip(before.cells.row(row));
                for (difference, (now, before)) in differences.iter_mut().zip(pairs) {
                    *difference |= now.0 ^ before.0;
                }
            }
            for cols in stretches(&differences) {
                let left = cols.start - reach;
                let right = cols.end + reach;
                damage.push(self.background.lattice.pixels(band.with_cols(left..right)));
            }
        }
        if self.overlay != before.overlay {
            let overlays = [&before.overlay, &self.overlay].into_iter().flatten();
            damage.push(
                overlays
                    .map(Overlay::area)
                    .fold(Rect::default(), Rect::union),
            );
        }
        damage
    }

    fn paint(&self, canvas: &mut Canvas<Color>, areas: &[Rect]) {
        let Background {
            backdrop,
            lattice,
            style,
        } = self.background;
        let board = lattice.pixels(self.cells.rect());
        let mut glow = None;
        for &area in areas {
            if !board.encloses(area) {
                canvas.fill(area, backdrop);
            }
            let on_board = area.intersection(board);
            match style {
                _ if on_board.is_empty() => {}
                CellStyle::Tiles(lines) => lattice.paint(canvas, &self.cells, lines, on_board),
                CellStyle::Beads(beads) => {
                    let size = canvas.size();
                    let cast = || Glow::new(&self.cells, backdrop, beads.tint, lattice, size);
                    let glow = glow.get_or_insert_with(cast);
                    // A strip at a time, the glow is still in the cache when the beads go over it.
                    for top in on_board.rows().step_by(STRIP as usize) {
                        let bottom = on_board.bottom.min(top + STRIP);
                        let strip = on_board.with_rows(top..bottom);
                        glow.paint(canvas, strip);
                        beads.paint(canvas, &self.cells, lattice, strip);
                    }
                }
            }
            if let Some(overlay) = &self.overlay {
                overlay.paint(canvas, area);
            }
        }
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
