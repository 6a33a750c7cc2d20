//! The live sample beside the gallery: one scene in one theme.

use std::time::Duration;

use crate::core::base::{Canvas, Color, Point, Raster, Rect, Result, Size};
use crate::core::render::Theme;
use crate::core::show::{IDLE, Show};
use crate::saver::config::Entry;
use crate::saver::{Controls, Playlist, Preferences, Saver};

/// The seed is fixed, so that a change of theme shows the same cells in other colours.
pub const SEED: u64 = 1;

pub struct Sample {
    /// There is none if the scene could not be played.
    saver: Option<Saver>,
    picture: Raster<Color>,
    /// The scene's description, or why it could not be played.
    pub words: String,
    /// The pixels of the picture in the window.
    place: Rect,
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
        let playlist = Playlist::in_order(vec![entry.clone()], SEED).with_final_seeds();
        let mut saver = Saver::new(
            playlist,
            Preferences {
                pace,
                ..preferences(theme)
            },
            Controls::Kiosk,
        );
        let size = place.size().max(Size::new(1, 1));
        saver.resize(size)?;
        Ok(Self {
            saver: Some(saver),
            picture: Raster::filled(size, Color::BLACK),
            words: entry.description(),
            place,
        })
    }

    pub fn set_pace(&mut self, pace: f64) {
        if let Some(saver) = &mut self.saver {
            saver.set_pace(pace);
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

    /// Brings the picture up to date, and gives the parts of the window that it has changed in.
    pub fn update(&mut self) -> Vec<Rect> {
        let Some(saver) = &mut self.saver else {
            return Vec::new();
        };
        let damage = saver.draw(&mut self.picture.canvas());
        let in_window = |area: Rect| area.moved(self.place.corner());
        damage.into_iter().map(in_window).collect()
    }

    /// Copies the part of the picture that lies in `area` of the window. The `brightness` is
    /// applied here, so that its slider need not start the scene again.
    pub fn copy(&self, canvas: &mut Canvas<Color>, area: Rect, brightness: f32) {
        let area = area.intersection(self.place).intersection(canvas.rect());
        if area.is_empty() {
            return;
        }
        let source = area.moved(Point::ORIGIN - self.place.corner());
        for (row, source_row) in area.rows().zip(source.rows()) {
            let from = self.picture.row_within(source_row, source);
            for (pixel, &color) in canvas.row_within_mut(row, area).iter_mut().zip(from) {
                *pixel = Color::BLACK.mix(color, brightness);
            }
        }
    }
}
