//! Words as they lie over the cells in one frame.

use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch};

use super::text_box::{self, CaptionText, FEATHER, TextColors};
use crate::core::base::{Canvas, Color, Point, Raster, Rect};
use crate::core::render::lanes::{self, LANES, Weighted};

#[derive(Clone)]
pub struct Overlay {
    pixels: Arc<Raster<Weighted>>,
    pub corner: Point,
    /// The pixels from its edge to the words.
    pub feather: i64,
    pub opacity: f32,
}

impl Overlay {
    /// Sets the `words` in type of `em` pixels, in lines of at most `width` pixels.
    pub fn new(words: &CaptionText, inks: TextColors, em: f32, width: f32) -> Self {
        Self {
            pixels: text_box::set(words, inks, em, width).into(),
            corner: Point::ORIGIN,
            feather: (FEATHER * em).round() as i64,
            opacity: 1.0,
        }
    }

    pub fn area(&self) -> Rect {
        Rect::new(self.corner, self.pixels.size())
    }

    /// The part of its area that has words.
    #[cfg(test)]
    pub fn words(&self) -> Rect {
        self.area().grown(-self.feather)
    }

    /// Blends those of its pixels that lie within `clip` over the canvas, once moved by `shift`.
    pub fn paint(&self, canvas: &mut Canvas<Color>, shift: Point, clip: Rect) {
        let area = self.area().moved(shift).intersection(clip);
        if area.is_empty() {
            return;
        }
        let source = area.moved(Point::ORIGIN - self.corner - shift);
        let opacity = (self.opacity * 257.0) as u32;
        for (y, row) in area.rows().zip(source.rows()) {
            let (pixels, over) = (
                canvas.row_within_mut(y, area),
                self.pixels.row_within(row, source),
            );
            dispatch!(Level::new(), simd => blend(simd, pixels, over, opacity));
        }
    }
}

/// The `opacity` is in 257ths, so that a full weight comes to 256.
#[inline(always)]
fn blend<S: Simd>(simd: S, pixels: &mut [Color], over: &[Weighted], opacity: u32) {
    for (pixels, over) in pixels.chunks_mut(LANES).zip(over.chunks(LANES)) {
        let over = lanes::load_some(simd, over);
        let shares = ((over >> 24) * opacity + 128) >> 8;
        lanes::store_some(
            lanes::mix(lanes::load_some(simd, pixels), over & 0xff_ffff, shares),
            pixels,
        );
    }
}

impl PartialEq for Overlay {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.pixels, &other.pixels)
            && self.corner == other.corner
            && self.opacity == other.opacity
    }
}
