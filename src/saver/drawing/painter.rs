//! Putting pictures on the screen.

use super::dissolve::Reveal;
use super::flash_limiter::approach;
use super::overlay::Overlay;
use crate::core::base::{Canvas, Color, Point, Raster, Rect, Size};
use crate::core::render::Rendering;
use crate::core::render::lanes::LANES;

/// Pictures that are to be mixed are painted this many rows at a time, which the cache can hold.
const STRIP: usize = 48;

/// All that one scene shows at one moment.
#[derive(Clone)]
pub struct Picture {
    pub cells: Rendering,
    pub caption: Option<Overlay>,
    pub clock: Option<Overlay>,
}

/// A scene that is on its way in.
pub struct Dissolve {
    /// The first scene comes out of black.
    pub from: Option<Picture>,
    /// How much of it is over, from 0 to 1.
    pub share: f32,
}

/// Knows what is on the canvas. A new one knows of nothing, and paints everything.
#[derive(Default)]
pub struct Painter {
    has_painted: bool,
    /// There is none if the canvas holds a mixture.
    pub shown: Option<Picture>,
}

impl Painter {
    pub fn has_painted(&self) -> bool {
        self.has_painted
    }

    /// Brings `canvas` up to date, and gives the parts of it that changed. With an `allowance`, its
    /// pixels go only that share of the way.
    pub fn paint(
        &mut self,
        picture: Picture,
        dissolve: Option<Dissolve>,
        allowance: Option<f32>,
        canvas: &mut Canvas<Color>,
    ) -> Vec<Rect> {
        let screen = canvas.rect();
        let before = self.shown.take();
        let allowance = allowance.filter(|_| self.has_painted);
        self.has_painted = true;
        if dissolve.is_some() || allowance.is_some() {
            paint_mixture(&picture, dissolve, allowance, canvas);
            return vec![screen];
        }
        let changes = before.and_then(|before| picture.changes_from(&before));
        let on_screen = changes
            .unwrap_or(vec![screen])
            .into_iter()
            .map(|area| area.intersection(screen));
        let damage = Vec::from_iter(on_screen.filter(|area| !area.is_empty()));
        for &area in &damage {
            picture.paint(canvas, Point::ORIGIN, area);
        }
        self.shown = Some(picture);
        damage
    }
}

fn paint_mixture(
    picture: &Picture,
    dissolve: Option<Dissolve>,
    allowance: Option<f32>,
    canvas: &mut Canvas<Color>,
) {
    let screen = canvas.rect();
    let size = Size::new(screen.size().width.next_multiple_of(LANES), STRIP);
    let mut strips = [(); 2].map(|()| Raster::filled(size, Color::BLACK));
    let [next, former] = &mut strips.each_mut().map(Raster::canvas);
    let mut reveal = dissolve
        .as_ref()
        .map(|dissolve| Reveal::new(screen.size(), dissolve.share));
    let from = dissolve.and_then(|dissolve| dissolve.from);
    let mut mixed = vec![Color::BLACK; screen.size().width];
    for top in screen.rows().step_by(STRIP) {
        let shift = Point::new(-top, 0);
        let strip = screen.with_rows(top..screen.bottom.min(top + STRIP as i64));
        let [begun, done] = reveal
            .as_ref()
            .map_or([strip; 2], |reveal| reveal.begun_and_done(strip));
        picture.paint(next, shift, begun.moved(shift));
        if let Some(from) = &from {
            for side in [strip.left..done.left, done.right..strip.right] {
                from.paint(former, shift, strip.with_cols(side).moved(shift));
            }
        }
        for row in strip.moved(shift).rows() {
            let (y, pixels) = (
                (top + row) as usize,
                canvas.row_within_mut(top + row, screen),
            );
            match (&mut reveal, allowance) {
                (Some(reveal), None) => reveal.mix(y, pixels, former.row(row), next.row(row)),
                (Some(reveal), Some(share)) => {
                    reveal.mix(y, &mut mixed, former.row(row), next.row(row));
                    approach(pixels, &mixed, share);
                }
                (None, share) => approach(pixels, next.row(row), share.unwrap_or(1.0)),
            }
        }
    }
}

impl Picture {
    /// The pixels that may differ from those of the picture `before`, unless any may.
    fn changes_from(&self, before: &Self) -> Option<Vec<Rect>> {
        let mut changes = self.cells.changes_from(&before.cells)?;
        for pair in [
            [&before.caption, &self.caption],
            [&before.clock, &self.clock],
        ] {
            if pair[0] != pair[1] {
                changes.push(
                    pair.into_iter()
                        .flatten()
                        .map(Overlay::area)
                        .fold(Rect::default(), Rect::union),
                );
            }
        }
        Some(changes)
    }

    fn paint(&self, canvas: &mut Canvas<Color>, shift: Point, clip: Rect) {
        self.cells.paint(canvas, shift, clip);
        for overlay in self.caption.iter().chain(&self.clock) {
            overlay.paint(canvas, shift, clip);
        }
    }
}
