//! Playing a show in a test as a window would, but on a clock that stands still while it is busy.

use std::time::Duration;

use super::{Document, Input, Key, Request, Show};
use crate::core::base::{Color, Raster, Size};

pub trait TestDriver: Show {
    fn finish_work(&mut self) {
        while self.is_busy() {
            std::thread::sleep(Duration::from_micros(50));
            self.tick(Duration::ZERO).unwrap();
        }
    }

    fn send(&mut self, inputs: &[Input]) {
        for &input in inputs {
            self.input(input).unwrap();
            self.finish_work();
        }
    }

    fn type_keys(&mut self, keys: &str) {
        for key in keys.chars() {
            self.send(&[Input::Key(Key::Char(key))]);
        }
    }

    /// Lets the time pass until the next frame, and gives how long that was.
    fn next_frame(&mut self) -> Duration {
        let rest = self.rest();
        self.tick(rest).unwrap();
        self.finish_work();
        rest
    }

    fn wait(&mut self, seconds: f64) {
        let mut left = Duration::from_secs_f64(seconds);
        while !left.is_zero() {
            let rest = self.rest().min(left);
            self.tick(rest).unwrap();
            self.finish_work();
            left -= rest;
        }
    }

    fn screenshot(&mut self, size: Size) -> Raster<Color> {
        self.resize(size).unwrap();
        self.finish_work();
        self.picture_now(size)
    }

    /// What the show draws on a canvas of [`UNPAINTED`], without waiting for any work.
    fn picture_now(&mut self, size: Size) -> Raster<Color> {
        let mut screen = Raster::filled(size, UNPAINTED);
        self.draw(&mut screen.canvas());
        screen
    }

    fn has_quit(&mut self) -> bool {
        matches!(self.requests()[..], [.., Request::Quit])
    }

    /// The text of the preset that the show has just asked to save.
    fn saved_preset(&mut self) -> String {
        match self.requests().pop() {
            Some(Request::Save(_, Document::Preset(draft))) => draft.finish().unwrap(),
            _ => panic!("no preset was saved"),
        }
    }
}

impl<S: Show> TestDriver for S {}

/// No show uses this colour.
pub const UNPAINTED: Color = Color(0x01fe02);
