//! The time of day, which drifts about the top of the screen so that it cannot burn in.

use chrono::{Local, Timelike};

use super::overlay::Overlay;
use super::text_box::{self, CaptionText, TextColors};
use crate::core::base::{Point, Size};

/// Its type is this many times a caption's.
const TYPE: f32 = 1.6;

/// It wanders this far each way from the middle, as a share of the screen's width.
const SWEEP: f32 = 0.12;

/// Its top lies between these many of its ems from the screen's.
const DEPTHS: [f32; 2] = [0.6, 2.0];

/// The seconds of a sweep across and of one down, which never fall into step.
const PERIODS: [f32; 2] = [1801.0, 443.0];

/// The seconds since midnight.
pub fn time_of_day() -> u32 {
    Local::now().num_seconds_from_midnight()
}

/// Its place depends only on the time, so two scenes that dissolve have it at the same one.
#[derive(Default)]
pub struct Clock {
    /// The minute and the screen that the overlay was set for.
    typeset: Option<(u32, Size, Overlay)>,
}

impl Clock {
    /// There is none on a screen that has no room for words.
    pub fn overlay(&mut self, time: u32, screen: Size, inks: TextColors) -> Option<Overlay> {
        let em = (TYPE * text_box::type_size(screen)?).round();
        let minute = time / 60;
        self.typeset
            .take_if(|(then, size, _)| (*then, *size) != (minute, screen));
        let (.., overlay) = self.typeset.get_or_insert_with(|| {
            let words = CaptionText::notice(&format!("{}:{:02}", minute / 60, minute % 60));
            (
                minute,
                screen,
                Overlay::new(&words, inks, em, screen.width as f32),
            )
        });
        let [across, down] =
            PERIODS.map(|period| (std::f32::consts::TAU * time as f32 / period).sin());
        let [least, most] = DEPTHS;
        let top = em * (least + (most - least) * (down + 1.0) / 2.0);
        let middle = screen.width as f32 * (0.5 + SWEEP * across);
        overlay.corner = Point::new(
            top as i64 - overlay.feather,
            middle as i64 - overlay.area().size().width as i64 / 2,
        );
        Some(overlay.clone())
    }
}
