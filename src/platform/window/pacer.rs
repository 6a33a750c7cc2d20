//! Choosing a rate of frames that suits the display, and that the machine can keep up cheaply.

use std::time::Duration;

use crate::core::show::FRAME;

/// A display may be this much faster than 60 Hz, and still have a frame for each refresh.
const TOLERANCE: f64 = 1.02;

/// The rate is halved if frames at the full one would take the first of these shares of a core. It
/// is restored if they would take under the second.
const COSTLY: f64 = 0.55;
const CHEAP: f64 = 0.4;

/// The cost is a mean over about this many seconds, so that a dissolve does not sway it much.
const MEMORY: f64 = 4.0;

/// A change of rate is easier to see than either rate, so a lowered one stays for this many seconds.
const MIN_STAY: f64 = 30.0;

pub struct Pacer {
    refresh: Duration,
    /// The time of a frame at the full rate, which is a whole number of refreshes.
    full: Duration,
    /// The mean seconds of work in a frame.
    cost: f64,
    /// The seconds for which the rate has been halved, if it is.
    halved_for: Option<f64>,
}

impl Default for Pacer {
    fn default() -> Self {
        Self {
            refresh: FRAME,
            full: FRAME,
            cost: 0.0,
            halved_for: None,
        }
    }
}

impl Pacer {
    /// For a display with this many refreshes a second, if that is known.
    pub fn suit(&mut self, refresh_rate: Option<f64>) {
        self.refresh = refresh_rate
            .filter(|rate| (20.0..=1000.0).contains(rate))
            .map_or(FRAME, |rate| Duration::from_secs_f64(1.0 / rate));
        self.full = self.refresh * (FRAME.div_duration_f64(self.refresh) / TOLERANCE).ceil() as u32;
    }

    pub fn refresh_time(&self) -> Duration {
        self.refresh
    }

    pub fn frame_time(&self) -> Duration {
        self.full * if self.halved_for.is_some() { 2 } else { 1 }
    }

    /// Takes note of the `work` that a frame was.
    pub fn record(&mut self, work: Duration) {
        let frame = self.frame_time().as_secs_f64();
        // One long stall says nothing about the frames to come.
        self.cost += (work.as_secs_f64().min(2.0 * frame) - self.cost) * frame / MEMORY;
        let share = self.cost / self.full.as_secs_f64();
        self.halved_for = match self.halved_for {
            Some(seconds) if seconds < MIN_STAY || share > CHEAP => Some(seconds + frame),
            None if share > COSTLY => Some(0.0),
            _ => None,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rate(pacer: &Pacer) -> f64 {
        (100.0 / pacer.frame_time().as_secs_f64()).round() / 100.0
    }

    #[test]
    fn a_frame_is_a_whole_number_of_refreshes_and_comes_at_most_60_times_a_second() {
        let mut pacer = Pacer::default();
        for (display, frames) in [
            (59.94, 59.94),
            (50.0, 50.0),
            (60.05, 60.05),
            (75.0, 37.5),
            (120.0, 60.0),
            (144.0, 48.0),
            (0.0, 60.0),
        ] {
            pacer.suit(Some(display));
            assert_eq!(rate(&pacer), frames);
        }
    }

    #[test]
    fn costly_frames_fall_to_a_steady_30_and_come_back_once_they_are_cheap() {
        let mut pacer = Pacer::default();
        let mut rate_after = |seconds: f64, milliseconds| {
            let mut left = seconds;
            while left > 0.0 {
                left -= pacer.frame_time().as_secs_f64();
                pacer.record(Duration::from_millis(milliseconds));
            }
            rate(&pacer)
        };
        assert_eq!(rate_after(60.0, 4), 60.0);
        assert_eq!(rate_after(0.01, 5000), 60.0, "a stall");
        assert_eq!(rate_after(2.6, 11), 60.0, "a dissolve");
        assert_eq!(rate_after(3.0, 12), 30.0);
        assert_eq!(rate_after(20.0, 2), 30.0);
        assert_eq!(rate_after(15.0, 2), 60.0);
        assert_eq!(rate_after(6.0, 12), 30.0);
        assert_eq!(rate_after(100.0, 8), 30.0);
    }
}
