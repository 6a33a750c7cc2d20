//! Words that come and go, in the corner where they hide the least.

use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch};

use super::text_box::{self, CaptionText, FEATHER, MAX_LINE, TextColors};
use crate::core::base::{Canvas, Color, Point, Raster, Rect, Rng, Size};
use crate::core::render::lanes::{self, LANES, Weighted};

/// The seconds that a caption takes to fade in or out.
const FADE: f64 = 1.0;

/// A caption stays for the first of these many seconds, and for the second more for each letter.
const READING_TIME: [f64; 2] = [4.0, 0.045];

/// The ems between a caption and the screen's edge lie between these, so that nothing burns in.
const MARGINS: [f64; 2] = [1.2, 2.2];

/// The pixels between the places at which a corner is judged.
const SAMPLING: usize = 6;

pub struct Caption {
    pub words: CaptionText,
    // These are on the scene's clock.
    appears_at: f64,
    leaves_at: f64,
    /// There is none until the words have been set, and it has its corner once it has shown.
    typeset: Option<Overlay>,
    is_placed: bool,
}

/// A caption as it is in one frame.
#[derive(Clone)]
pub struct Overlay {
    pixels: Arc<Raster<Weighted>>,
    corner: Point,
    /// The pixels from its edge to the words.
    feather: i64,
    opacity: f32,
}

/// What a caption must keep clear of.
pub struct Surroundings<'a> {
    pub screen: Size,
    /// The pixels that the action will keep to.
    pub subject: Rect,
    pub is_lit: &'a dyn Fn(Point) -> bool,
    pub inks: TextColors,
}

impl Caption {
    /// Fades in at the time given, and out once it can have been read.
    pub fn fading_in(words: CaptionText, appears_at: f64) -> Self {
        let parts = [&words.title, &words.description, &words.credit];
        let letters: usize = parts
            .into_iter()
            .flatten()
            .map(|part| part.chars().count())
            .sum();
        let [least, for_a_letter] = READING_TIME;
        let lifetime = least + for_a_letter * letters.min(300) as f64;
        let has_table = !words.table.is_empty();
        Self {
            words,
            appears_at,
            leaves_at: if has_table {
                f64::INFINITY
            } else {
                appears_at + lifetime
            },
            typeset: None,
            is_placed: false,
        }
    }

    /// Starts at full strength, since the scene may be paused.
    pub fn at_once(words: CaptionText, clock: f64) -> Self {
        Self::fading_in(words, clock - FADE)
    }

    pub fn is_showing(&self, clock: f64) -> bool {
        (self.appears_at..self.leaves_at).contains(&clock)
    }

    /// Has it find a new place, as it must on a new screen.
    pub fn unplace(&mut self) {
        (self.typeset, self.is_placed) = (None, false);
    }

    /// Sets the words, if that has not been done. It takes longer than a frame.
    pub fn typeset(&mut self, screen: Size, inks: TextColors) {
        let set = |em: f32| {
            let room = screen.width as f32 - 2.0 * MARGINS[1] as f32 * em;
            Overlay {
                pixels: text_box::set(&self.words, inks, em, room.min(MAX_LINE * em)).into(),
                corner: Point::ORIGIN,
                feather: (FEATHER * em).round() as i64,
                opacity: 0.0,
            }
        };
        self.typeset = self
            .typeset
            .take()
            .or_else(|| text_box::type_size(screen).map(set));
    }

    /// When the caption next looks different, which is now while it fades.
    pub fn next_change(&self, clock: f64) -> f64 {
        if clock >= self.leaves_at {
            f64::INFINITY
        } else if (self.appears_at + FADE..self.leaves_at - FADE).contains(&clock) {
            self.leaves_at - FADE
        } else {
            clock.max(self.appears_at)
        }
    }

    /// The caption at this `clock`, if it shows.
    pub fn overlay(
        &mut self,
        clock: f64,
        surroundings: &Surroundings,
        rng: &mut Rng,
    ) -> Option<Overlay> {
        if !self.is_showing(clock) {
            return None;
        }
        self.typeset(surroundings.screen, surroundings.inks);
        let overlay = self.typeset.as_mut()?;
        if !std::mem::replace(&mut self.is_placed, true) {
            overlay.corner = best_corner(overlay, surroundings, rng);
        }
        let faded = (clock - self.appears_at).min(self.leaves_at - clock) / FADE;
        overlay.opacity = faded.min(1.0) as f32;
        Some(overlay.clone())
    }
}

fn best_corner(overlay: &Overlay, surroundings: &Surroundings, rng: &mut Rng) -> Point {
    let em = overlay.feather as f64 / f64::from(FEATHER);
    let [least, most] = MARGINS;
    let margin = ((least + (most - least) * rng.fraction()) * em) as i64;
    let room = Rect::from(surroundings.screen).grown(overlay.feather - margin);
    let size = overlay.pixels.size();
    let in_row = |row| [room.left, room.right - size.width as i64].map(|col| Point::new(row, col));
    // Lines are read from the left, and a caption is looked for below a picture.
    let corners = [room.bottom - size.height as i64, room.top].map(in_row);
    let harm = |&corner: &Point| surroundings.harm(Rect::new(corner, size).grown(-overlay.feather));
    corners
        .into_iter()
        .flatten()
        .min_by_key(harm)
        .unwrap_or_default()
}

impl Surroundings<'_> {
    /// How much a caption over `area` would hide. Lit cells count for more than the room that the
    /// action may yet start.
    fn harm(&self, area: Rect) -> usize {
        let mut harm = 0;
        for row in area.rows().step_by(SAMPLING) {
            for col in area.cols().step_by(SAMPLING) {
                let pixel = Point::new(row, col);
                harm += usize::from(self.subject.contains(pixel));
                harm += 4 * usize::from((self.is_lit)(pixel));
            }
        }
        harm
    }
}

impl Overlay {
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
