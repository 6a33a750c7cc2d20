//! A text box that comes and goes, in the corner where it hides the least.

use std::sync::Arc;

use super::text_box::{self, CaptionText, TextColors};
use crate::core::base::{Canvas, Color, Point, Raster, Rect, Rng, Size};

/// The seconds that a caption takes to fade in or out.
const FADE: f64 = 0.6;

/// A caption stays for the first of these many seconds, and for the second more for each letter.
const READING_TIME: [f64; 2] = [4.0, 0.045];

/// A caption may be a strip or a block. These are their greatest widths, in ems.
const WIDTHS: [f32; 2] = [44.0, 21.0];

/// The ems between a caption and the screen's edge lie between these, so that nothing burns in.
const MARGINS: [f64; 2] = [0.8, 1.8];

/// How much of what lies under it a backing hides.
const OPACITY: f32 = 0.9;

/// The radius of a backing's corners, as a share of its shorter side and at most in pixels.
const ROUNDING: (f32, f32) = (0.08, 12.0);

/// The pixels between the places at which a corner is judged.
const SAMPLING: usize = 6;

pub struct Caption {
    pub words: CaptionText,
    // These are on the scene's clock.
    appears_at: f64,
    leaves_at: f64,
    /// There is none until it first shows.
    placed: Option<Overlay>,
}

/// A caption as it is in one frame.
#[derive(Clone)]
pub struct Overlay {
    backing: Arc<Raster<Color>>,
    corner: Point,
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
            placed: None,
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
        self.placed = None;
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

    /// The caption at this `clock`, with no more than this `strength`, if it shows.
    pub fn overlay(
        &mut self,
        clock: f64,
        strength: f32,
        surroundings: &Surroundings,
        rng: &mut Rng,
    ) -> Option<Overlay> {
        if !self.is_showing(clock) {
            return None;
        }
        if self.placed.is_none() {
            self.placed = place(&self.words, surroundings, rng);
        }
        let faded = (clock - self.appears_at).min(self.leaves_at - clock) / FADE;
        let opacity = OPACITY * strength * faded.min(1.0) as f32;
        self.placed
            .clone()
            .map(|placed| Overlay { opacity, ..placed })
    }
}

fn place(words: &CaptionText, surroundings: &Surroundings, rng: &mut Rng) -> Option<Overlay> {
    let screen = surroundings.screen;
    let em = text_box::type_size(screen)?;
    let [least, most] = MARGINS;
    let margin = ((least + (most - least) * rng.fraction()) * f64::from(em)) as i64;
    let room = Rect::from(screen).grown(-margin);
    let mut choices = Vec::new();
    for ems in WIDTHS {
        let width = (ems * em).min(room.size().width as f32);
        let backing = Arc::new(text_box::set(words, surroundings.inks, em, width));
        let size = backing.size();
        let mut corners = Vec::new();
        for row in [room.top, room.bottom - size.height as i64] {
            corners.push(Point::new(row, room.left));
            corners.push(Point::new(row, room.right - size.width as i64));
        }
        rng.shuffle(&mut corners);
        choices.extend(corners.into_iter().map(|corner| Overlay {
            backing: backing.clone(),
            corner,
            opacity: 0.0,
        }));
    }
    choices
        .into_iter()
        .min_by_key(|choice| surroundings.harm(choice.area()))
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
        Rect::new(self.corner, self.backing.size())
    }

    /// Blends those of its pixels that lie within `clip` over the canvas.
    pub fn paint(&self, canvas: &mut Canvas<Color>, clip: Rect) {
        let area = self.area();
        let (share, most) = ROUNDING;
        let radius = (share * area.size().shorter_side() as f32).min(most);
        for y in area.intersection(clip).rows() {
            let from_the_end = (y - area.top).min(area.bottom - 1 - y) as f32 + 0.5;
            let rise = (radius - from_the_end).max(0.0);
            let inset = (radius - (radius * radius - rise * rise).max(0.0).sqrt()).round() as i64;
            let line = area.with_cols(area.left + inset..area.right - inset);
            let line = line.intersection(clip);
            if line.is_empty() {
                continue;
            }
            let source = line.moved(Point::ORIGIN - self.corner);
            let colors = self.backing.row_within(y - area.top, source);
            for (pixel, &color) in canvas.row_within_mut(y, line).iter_mut().zip(colors) {
                *pixel = pixel.mix(color, self.opacity);
            }
        }
    }
}

impl PartialEq for Overlay {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.backing, &other.backing)
            && self.corner == other.corner
            && self.opacity == other.opacity
    }
}
