//! The live sample beside the gallery: one scene in one theme.

use std::time::Duration;

use crate::core::base::{Canvas, Color, Raster, Rect, Result, Size};
use crate::core::render::Theme;
use crate::core::show::{IDLE, Show};
use crate::saver::config::Entry;
use crate::saver::{Controls, Playlist, Preferences, Saver};

/// The seed is fixed, so that a change of theme shows the same cells in other colours.
pub const SEED: u64 = 1;

/// On a screen that is lower than this, cells have no room for their look. A smaller sample is
/// played at twice its size, and shrunk.
const MIN_HEIGHT: usize = 400;

pub struct Sample {
    /// There is none if the scene could not be played.
    saver: Option<Saver>,
    picture: Raster<Color>,
    /// The scene's description, or why it could not be played.
    pub words: String,
    /// The pixels of the picture in the window.
    place: Rect,
    /// The picture's pixels to one of the window's, along a side.
    shrink: usize,
}

/// How to play a scene for somebody who is choosing among them.
pub fn preferences(theme: Theme) -> Preferences {
    Preferences {
        themes: vec![theme],
        has_a_head_start: true,
        has_captions: false,
        ..Preferences::default()
    }
}

impl Sample {
    pub fn new(entry: &Entry, theme: Theme, pace: f64, place: Rect) -> Result<Self> {
        let playlist = Playlist::in_order(vec![entry.clone()], SEED);
        let mut saver = Saver::new(
            playlist,
            Preferences {
                pace,
                ..preferences(theme)
            },
            Controls::Kiosk,
        );
        let shrink = if place.size().height < MIN_HEIGHT {
            2
        } else {
            1
        };
        let size = place.size().max(Size::new(1, 1)).map(|side| side * shrink);
        saver.resize(size)?;
        Ok(Self {
            saver: Some(saver),
            picture: Raster::filled(size, Color::BLACK),
            words: entry.description(),
            place,
            shrink,
        })
    }

    pub fn set_pace(&mut self, pace: f64) {
        if let Some(saver) = &mut self.saver {
            saver.set_pace(pace);
        }
    }

    pub fn pause_or_resume(&mut self) {
        if let Some(saver) = &mut self.saver {
            saver.is_paused = !saver.is_paused;
        }
    }

    /// Lets time pass, and says whether the words have changed.
    pub fn tick(&mut self, elapsed: Duration) -> bool {
        let Some(saver) = &mut self.saver else {
            return false;
        };
        saver.requests().clear();
        let Err(error) = saver.tick(elapsed) else {
            return false;
        };
        self.saver = None;
        self.words = error.to_string();
        true
    }

    pub fn rest(&self) -> Duration {
        self.saver.as_ref().map_or(IDLE, Saver::rest)
    }

    pub fn is_animating(&self) -> bool {
        self.saver.as_ref().is_some_and(Saver::is_animating)
    }

    pub fn is_busy(&self) -> bool {
        self.saver.as_ref().is_some_and(Saver::is_busy)
    }

    /// Brings the picture up to date, and gives its place if it has changed.
    pub fn update(&mut self) -> Option<Rect> {
        let damage = self.saver.as_mut()?.draw(&mut self.picture.canvas());
        (!damage.is_empty()).then_some(self.place)
    }

    /// Copies the picture to the window. The `brightness` is applied here, so that its slider need
    /// not start the scene again.
    pub fn copy(&self, canvas: &mut Canvas<Color>, brightness: f32) {
        let area = self.place.intersection(canvas.rect());
        if area.is_empty() {
            return;
        }
        let (shrink, last) = (self.shrink, self.shrink - 1);
        let mean = |a: Color, b: Color| a.mix_by_256ths(b, 128);
        let weight = (256.0 * brightness).round() as u32;
        for (y, top) in area.rows().zip((0..).step_by(shrink)) {
            let [upper, lower] =
                [top, top + last as i64].map(|row| self.picture.row(row).chunks(shrink));
            for ((pixel, upper), lower) in canvas
                .row_within_mut(y, area)
                .iter_mut()
                .zip(upper)
                .zip(lower)
            {
                let color = mean(mean(upper[0], upper[last]), mean(lower[0], lower[last]));
                *pixel = Color::BLACK.mix_by_256ths(color, weight);
            }
        }
    }
}
