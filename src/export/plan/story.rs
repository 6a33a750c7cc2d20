//! A pattern from its start to its end: until it dies, settles or comes to repeat.
//!
//! A long run is sampled. It begins with every generation, so that the start can be followed, and
//! speeds up from there. An end that goes on moving is shown step by step again for a while.

use super::timing::{Timing, USUAL_FPS};
use crate::core::analysis::{Fate, bounds_without_strays};
use crate::core::automaton::{Surface, World};
use crate::core::base::{Progress, Rect, Result, Size};
use crate::export::Feature;
use crate::export::settings::Settings;

// These are in seconds. With the tail, they come to less than 40.
const OPENING_HOLD: f64 = 1.0;
const MAX_RUN: f64 = 32.0;
const CLOSING_HOLD: f64 = 2.0;
/// A short story is played slowly enough to last this long.
const MIN_RUN: f64 = 8.0;
/// The tail is slowed, but not so as to last longer than this.
const MAX_TAIL: f64 = 5.0;

const MAX_FRAMES: u64 = (MAX_RUN * USUAL_FPS) as u64;
/// Fewer frames than this cannot show a long run.
const MIN_SAMPLED_FRAMES: u64 = 60;
/// While a run speeds up, its stride doubles at a pace that would fit this many doublings in all
/// its frames.
const DOUBLINGS_PER_RUN: u64 = 30;

/// Blinkers can be followed at this rate.
const TAIL_FPS: f64 = 6.0;
/// A blinker is seen to repeat in this many steps, and a glider is seen to leave in this many.
const MIN_TAIL: u64 = 6;
const MIN_TAIL_WITH_SHIPS: u64 = 30;

/// Telling ships from debris is slow, so a larger population is looked at in fewer of the frames.
const CELLS_PER_LOOK: u64 = 1000;

/// The view follows action that spreads to more than this many times its first width or height.
const ZOOM_WORTH_FOLLOWING: usize = 2;
/// A smaller pattern counts as this large, since the camera would come no closer to it.
const MIN_ACTION: Size = Size::new(32, 18);

#[derive(Clone)]
pub struct Story {
    fate: Fate,
    first_step: u64,
    /// The step at which the fate sets in.
    end: u64,
    max_frames: u64,
    /// Pairs of a step and all the ground that the action has covered by then.
    reach: Vec<(u64, Rect)>,
}

impl Story {
    /// Gives `None` if the story is too long or too large for the `settings`.
    pub fn find(
        first: &World,
        fate: Fate,
        settings: &Settings,
        progress: &dyn Progress,
    ) -> Result<Option<Self>> {
        let mut story = Self {
            fate,
            first_step: first.steps(),
            end: first.steps() + fate.after().unwrap_or(0),
            max_frames: MAX_FRAMES,
            reach: Vec::new(),
        };
        story.reach = story.survey(first, progress)?;
        let area = match first.surface() {
            Surface::Plane => story.area(settings),
            _ => settings.view.unwrap_or(first.extent()),
        };
        let room = settings.max_frames_of(area.size()).min(MAX_FRAMES);
        // Marks tell of the very next generation, and a tracked object is found step by step.
        let may_be_sampled = !settings.annotations.explain
            && settings.options.track.is_none()
            && room >= MIN_SAMPLED_FRAMES;
        let is_whole = story.end - story.first_step + story.tail() < room;
        story.max_frames = room;
        Ok((is_whole || may_be_sampled).then_some(story))
    }

    /// Samples it more thinly if, at this rate, it would last too long.
    pub fn shorten_for(&mut self, fps: f64) {
        self.max_frames = self.max_frames.min((MAX_RUN * fps) as u64);
    }

    /// How many steps are shown after the end.
    fn tail(&self) -> u64 {
        let steps = match self.fate {
            Fate::Oscillator { period, .. } => (2 * period).max(MIN_TAIL),
            Fate::Spaceship { period, .. } | Fate::Settled { period, .. } => {
                (2 * period).max(MIN_TAIL_WITH_SHIPS)
            }
            _ => 0,
        };
        steps.min(self.max_frames / 4)
    }

    /// The steps taken by each frame.
    pub fn steps(&self) -> Vec<u64> {
        let frames = (self.max_frames - self.tail() - 1) as usize;
        let frames_a_stride = (self.max_frames / DOUBLINGS_PER_RUN).max(1) as usize;
        let before_the_end = |longest: u64| {
            let mut step = self.first_step;
            let steps = (0..).map(move |frame| {
                let doublings = (frame / frames_a_stride).min(32);
                let next = step + longest.min(1 << doublings);
                std::mem::replace(&mut step, next)
            });
            steps.take_while(|&step| step < self.end)
        };
        // At an even stride blinkers stand still, where at an odd one they would flicker.
        let longest = std::iter::once(1)
            .chain((2..).step_by(2))
            .find(|&longest| before_the_end(longest).nth(frames).is_none());
        before_the_end(longest.expect("some stride is long enough"))
            .chain(self.end..=self.end + self.tail())
            .collect()
    }

    /// A rate that was asked for is kept from the first frame to the last.
    pub fn timing(&self, settings: &Settings, frames: u64, max_fps: f64) -> Timing {
        let pause = settings.options.pause.map_or(CLOSING_HOLD, |pause| pause.0);
        if settings.fps.is_some() || settings.annotations.explain {
            return Timing {
                pause,
                ..Timing::steady(settings, frames, None, max_fps)
            };
        }
        let fps = (frames as f64 / MIN_RUN).round();
        let fps = fps.clamp(1.0, USUAL_FPS).min(max_fps);
        let tail = self.tail().max(1) as f64;
        // Video has to spend a whole number of its frames on each.
        let slowdown = (fps / TAIL_FPS)
            .ceil()
            .min((MAX_TAIL * fps / tail).floor().max(1.0));
        Timing {
            fps,
            opening: OPENING_HOLD,
            tail: frames - self.tail() - 1..frames - 1,
            tail_hold: (slowdown - 1.0) / fps,
            pause,
        }
    }

    fn survey(&self, first: &World, progress: &dyn Progress) -> Result<Vec<(u64, Rect)>> {
        let ships_escape =
            matches!(self.fate, Fate::Settled { .. }) && first.surface() == Surface::Plane;
        let mut world = first.clone();
        let mut ground = world.bounds();
        let mut reach = Vec::new();
        let mut frames_to_skip = 0;
        for step in self.steps() {
            world.advance_to(step, progress)?;
            if !ships_escape {
                ground = ground.union(world.bounds());
            } else if frames_to_skip == 0 || step == self.end {
                ground = ground.union(bounds_without_strays(&world));
                frames_to_skip = world.population() / CELLS_PER_LOOK;
            } else {
                frames_to_skip -= 1;
            }
            reach.push((step, ground));
        }
        Ok(reach)
    }

    /// All the ground that the action has covered by `step`. Escaping ships are let go.
    pub fn reach_by(&self, step: u64) -> Rect {
        let later = self.reach.partition_point(|&(own, _)| own < step);
        self.reach[later.min(self.reach.len() - 1)].1
    }

    /// The cells for a view of the open plane that stays still.
    pub fn area(&self, settings: &Settings) -> Rect {
        let whole = settings.area_around(self.reach_by(u64::MAX));
        settings.view.unwrap_or(whole)
    }

    pub fn is_worth_following(&self, settings: &Settings) -> bool {
        let size_by = |step| self.reach_by(step).size().max(MIN_ACTION);
        let closer = size_by(0).map(|side| side.saturating_mul(ZOOM_WORTH_FOLLOWING));
        settings.can.hold(Feature::Motion)
            && !settings.needs_a_still_view
            && !closer.holds(size_by(u64::MAX))
    }

    pub fn describe(&self, number_from: u64) -> String {
        let generation = self.end + number_from;
        match self.fate {
            Fate::Extinct { .. } => format!("to its death at generation {generation}"),
            Fate::Still { .. } => format!("until it is still at generation {generation}"),
            Fate::Oscillator { .. } => format!("until it repeats from generation {generation}"),
            Fate::Spaceship { .. } => format!("until it is a spaceship at generation {generation}"),
            _ => format!("until it settles at generation {generation}"),
        }
    }
}
