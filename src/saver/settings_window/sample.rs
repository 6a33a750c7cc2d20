//! The live preview beside the controls: one scene in one theme.

use std::time::Duration;

use crate::core::base::{Canvas, Color, Point, Raster, Rect, Result};
use crate::core::render::{Align, Drawing, Theme, font};
use crate::core::show::{IDLE, Show, overlay};
use crate::saver::config::Entry;
use crate::saver::{Controls, Playlist, Preferences, Saver};

/// The seed is fixed, so that a change of theme shows the same cells in other colours.
const SEED: u64 = 1;

// These are in the units of the layout.
const TYPE: f32 = 13.0;
const LINE: f32 = 19.0;
const INSET: f32 = 16.0;
const LINES: usize = 2;

pub struct Sample {
    /// There is none if the scene could not be played.
    saver: Option<Saver>,
    picture: Raster<Color>,
    /// The scene's description, or why it could not be played.
    words: String,
    /// The pixels of the picture and of the words below it.
    place: Rect,
    scale: f32,
}

impl Sample {
    pub fn new(entry: &Entry, theme: Theme, pace: f64, place: Rect, scale: f32) -> Result<Self> {
        let preferences = Preferences {
            pace,
            themes: vec![theme],
            has_captions: false,
            ..Preferences::default()
        };
        let playlist = Playlist::in_order(vec![entry.clone()], SEED);
        let mut saver = Saver::new(playlist, preferences, Controls::Kiosk);
        let mut sample = Self {
            saver: None,
            picture: Raster::default(),
            words: entry.description(),
            place,
            scale,
        };
        let size = sample.place_of_picture().size();
        sample.picture = Raster::filled(size, Color::BLACK);
        saver.resize(size)?;
        sample.saver = Some(saver);
        Ok(sample)
    }

    fn place_of_picture(&self) -> Rect {
        let words_height = (LINES as f32 * LINE + INSET) * self.scale;
        let bottom = self.place.bottom - words_height as i64;
        Rect {
            bottom,
            ..self.place
        }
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
        let area = area.intersection(self.place_of_picture());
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

    pub fn draw_words(&self, drawing: &mut Drawing) {
        let top = self.place_of_picture().bottom;
        drawing.fill(
            Rect { top, ..self.place },
            Color::BLACK.mix(overlay::PANEL, 0.7),
        );
        let size = TYPE * self.scale;
        let x = self.place.left as f32 + INSET * self.scale;
        let room = self.place.size().width as f32 - 2.0 * INSET * self.scale;
        let mut lines = font::wrap(&self.words, size, room);
        if lines.len() > LINES {
            let rest = lines.split_off(LINES - 1).concat();
            lines.push(font::cut_to_fit(&rest, size, room));
        }
        let middle = (top + self.place.bottom) as f32 / 2.0;
        let first = middle - lines.len().saturating_sub(1) as f32 * LINE * self.scale / 2.0;
        for (index, words) in lines.iter().enumerate() {
            let y = first + index as f32 * LINE * self.scale;
            drawing.text(words, [x, y], Align::Left, size, overlay::FAINT);
        }
    }
}
