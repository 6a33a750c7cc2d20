//! Words that come and go, in the corner where they hide the least.

use super::overlay::Overlay;
use super::text_box::{self, CaptionText, FEATHER, MAX_LINE, TextColors};
use crate::core::base::{Point, Rect, Rng, Size};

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

/// What a caption must keep clear of.
pub struct Surroundings<'a> {
    pub screen: Size,
    /// The pixels that the action will keep to.
    pub subject: Rect,
    pub is_lit: &'a dyn Fn(Point) -> bool,
    /// The top of the screen is then the clock's.
    pub has_a_clock: bool,
    pub inks: TextColors,
}

impl Caption {
    /// Fades in at the time given, and out once it can have been read.
    pub fn fading_in(words: CaptionText, appears_at: f64) -> Self {
        let parts = [&words.title, &words.description, &words.credit];
        let letters: usize = parts
            .into_iter()
            .flatten()
            .map(String::as_str)
            .chain(words.hint)
            .map(|part| part.chars().count())
            .sum();
        let [least, for_a_letter] = READING_TIME;
        let lifetime = least + for_a_letter * letters.min(300) as f64;
        Self {
            words,
            appears_at,
            leaves_at: appears_at + lifetime,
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
            Overlay::new(&self.words, inks, em, room.min(MAX_LINE * em))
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
    let size = overlay.area().size();
    let in_row = |row| [room.left, room.right - size.width as i64].map(|col| Point::new(row, col));
    // Lines are read from the left, and a caption is looked for below a picture.
    let corners = [room.bottom - size.height as i64, room.top].map(in_row);
    let harm = |&corner: &Point| surroundings.harm(Rect::new(corner, size).grown(-overlay.feather));
    corners
        .into_iter()
        .take(if surroundings.has_a_clock { 1 } else { 2 })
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
