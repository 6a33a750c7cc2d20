//! How long each generation of an animation is shown.

use std::ops::Range;

use crate::core::base::Point;
use crate::export::settings::Settings;

pub const USUAL_FPS: f64 = 15.0;

/// Seven swings take seven frames, so nothing can flash at up to six a second.
pub const MAX_SAFE_FPS: f64 = 6.0;

/// A run of up to this many generations is played slowly enough to follow each one.
const FEW_GENERATIONS: u64 = 16;

/// Any faster, the phases of a ship that stays in the middle of the view are a blur.
const MAX_SHIP_FPS: f64 = 8.0;

/// Holds are in seconds, and come on top of a generation's own time.
#[derive(Debug, Clone, Default)]
pub struct Timing {
    /// Generations a second.
    pub fps: f64,
    /// The hold of the first generation.
    pub opening: f64,
    /// The generations that are slowed, by their indices, and the hold of each.
    pub tail: Range<u64>,
    pub tail_hold: f64,
    /// The hold of the last generation.
    pub pause: f64,
}

impl Timing {
    /// One rate for `count` generations, which make a loop if they have a `shift`. Unless it was
    /// asked for, it is slow where there are few of them, or marks to read.
    pub fn steady(settings: &Settings, count: u64, shift: Option<Point>, max_fps: f64) -> Self {
        let usual = match (count, shift) {
            _ if settings.annotations.explain => 0.5,
            // A period lasts a second or more.
            (..=FEW_GENERATIONS, Some(Point::ORIGIN)) => count.min(5) as f64,
            (..=FEW_GENERATIONS, Some(_)) => 5.0,
            (..=FEW_GENERATIONS, None) => 2.0,
            (_, None | Some(Point::ORIGIN)) => USUAL_FPS,
            (_, Some(_)) => MAX_SHIP_FPS,
        };
        Self {
            fps: settings.fps.unwrap_or(usual.min(max_fps)),
            pause: settings.options.pause.map_or(0.0, |pause| pause.0),
            ..Self::default()
        }
    }

    /// The hold of generation number `index`, out of `count`.
    pub fn hold(&self, index: u64, count: u64) -> f64 {
        match index {
            _ if index + 1 == count => self.pause,
            0 => self.opening,
            _ if self.tail.contains(&index) => self.tail_hold,
            _ => 0.0,
        }
    }
}
