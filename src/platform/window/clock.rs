//! Measuring the time that passes for the shows, and how long they may be left alone.

use std::time::{Duration, Instant};

use super::pacer::Pacer;
use crate::core::show::Show;

/// No wait is longer than this, because some things cannot wake us: minifb's close button, and
/// whatever the caller is watching.
pub const MAX_WAIT: Duration = Duration::from_millis(100);

/// How often a busy show is given the chance to take in its work.
const POLL: Duration = Duration::from_millis(5);

/// A wait that overran by more than this was a suspension, and the time is not made up.
const MAX_OVERRUN: Duration = Duration::from_millis(200);

pub struct Clock {
    pub pacer: Pacer,
    /// The time that the shows have been brought to, and when that was really done.
    last_tick: Instant,
    woke_at: Instant,
    due: Instant,
    /// The tick that is due is a frame of an animation.
    is_animating: bool,
    /// When the display last asked for a frame, if it is one that does.
    refreshed_at: Option<Instant>,
    /// The work since the last frame of an animation.
    work: Duration,
}

impl Clock {
    pub fn new(now: Instant) -> Self {
        Self {
            pacer: Pacer::default(),
            last_tick: now,
            woke_at: now,
            due: now,
            is_animating: false,
            refreshed_at: None,
            work: Duration::ZERO,
        }
    }

    pub fn time_left(&self, now: Instant) -> Duration {
        self.due.saturating_duration_since(now)
    }

    /// Keeps frames in step with a display that has just asked for one.
    pub fn follow_refresh(&mut self, now: Instant) {
        self.refreshed_at = Some(now);
        if self.is_animating {
            self.due = self.refresh_nearest(self.due);
        }
    }

    fn refresh_nearest(&self, time: Instant) -> Instant {
        let period = self.pacer.refresh_time();
        self.refreshed_at.map_or(time, |last| {
            last + period * (time - last).div_duration_f64(period).round() as u32
        })
    }

    /// The time that has passed since the last tick. In an animation that is a whole number of
    /// frames, however early or late the wait has ended, so that movement is even.
    pub fn tick(&mut self, now: Instant) -> Duration {
        self.woke_at = now;
        let frame = self.pacer.frame_time();
        let time = match now.checked_duration_since(self.due) {
            _ if !self.is_animating => now,
            Some(late) => self.due + frame.mul_f64(late.div_duration_f64(frame).floor()),
            None => self.last_tick,
        };
        let most = self.due - self.last_tick + MAX_OVERRUN;
        (time - std::mem::replace(&mut self.last_tick, time)).min(most)
    }

    /// Sets the next tick for when the first of the `shows` needs it, now that they are drawn.
    pub fn wake_for<'a, S: Show + 'a>(&mut self, shows: impl Iterator<Item = &'a S>, now: Instant) {
        if self.is_animating {
            self.work += now - self.woke_at;
            if self.woke_at >= self.due {
                self.pacer.record(std::mem::take(&mut self.work));
            }
        }
        let mut rest = MAX_WAIT;
        self.is_animating = false;
        for show in shows {
            self.is_animating |= show.is_animating();
            rest = rest.min(show.rest());
            if show.is_busy() {
                rest = rest.min(POLL);
            }
        }
        self.due = match self.is_animating {
            true => self.refresh_nearest(self.last_tick + self.pacer.frame_time()),
            false => self.last_tick + rest,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::base::{Canvas, Color, Rect, Result, Size};
    use crate::core::show::{FRAME, Input, Request};

    struct Animation;

    #[rustfmt::skip]
    impl Show for Animation {
        fn resize(&mut self, _: Size) -> Result<()> { Ok(()) }
        fn input(&mut self, _: Input) -> Result<()> { Ok(()) }
        fn tick(&mut self, _: Duration) -> Result<()> { Ok(()) }
        fn draw(&mut self, _: &mut Canvas<Color>) -> Vec<Rect> { Vec::new() }
        fn rest(&self) -> Duration { FRAME }
        fn is_animating(&self) -> bool { true }
        fn is_busy(&self) -> bool { true }
        fn requests(&mut self) -> Vec<Request> { Vec::new() }
        fn notify(&mut self, _: &str) {}
    }

    #[test]
    fn frames_keep_to_their_times_however_the_waits_end() {
        let start = Instant::now();
        let mut clock = Clock::new(start);
        clock.wake_for([&Animation].into_iter(), start);
        // The third is woken early by the mouse, and the fifth misses a frame.
        let frames = [1.05, 2.4, 2.7, 3.01, 5.2, 6.1].map(|frames| {
            let now = start + FRAME.mul_f64(frames);
            let elapsed = clock.tick(now);
            clock.wake_for([&Animation].into_iter(), now);
            elapsed
        });
        assert_eq!(frames, [1, 1, 0, 1, 2, 1].map(|count| count * FRAME));
        assert_eq!(clock.time_left(start), 7 * FRAME);
    }

    #[test]
    fn frames_fall_in_with_the_display_that_asks_for_them() {
        for (rate, refreshes_a_frame) in [(60.0, 1), (120.0, 2), (144.0, 3)] {
            let start = Instant::now();
            let mut clock = Clock::new(start);
            clock.pacer.suit(Some(rate));
            clock.wake_for([&Animation].into_iter(), start);
            // The display is out of phase, and a little slower than it says.
            let period = Duration::from_secs_f64(1.001 / rate);
            let mut frames = Vec::new();
            for refresh in 0..600 {
                let now = start + period * refresh + period / 3;
                clock.follow_refresh(now);
                if !clock.tick(now).is_zero() {
                    frames.push(refresh);
                }
                clock.wake_for([&Animation].into_iter(), now);
            }
            let gaps = Vec::from_iter(frames.windows(2).map(|pair| pair[1] - pair[0]));
            assert_eq!(gaps[..190], [refreshes_a_frame; 190]);
        }
    }
}
