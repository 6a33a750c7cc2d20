//! The screensaver's camera, moving one frame of an export at a time. It looks for the action by
//! itself, except in a story, whose ground is known beforehand.

use crate::core::automaton::World;
use crate::core::base::{Progress, Result, Size};
use crate::core::playback::{Camera, CameraLimits, Region, Tracker};
use crate::export::Plan;
use crate::export::plan::USUAL_FPS;

/// The camera comes no closer than this many cells across the picture's shorter side.
const CLOSEST: f64 = 24.0;

/// The camera looks a few seconds ahead, which in a faster run would take in all of it from the
/// start. Such a run is filmed at this many steps a second, and played as a time-lapse.
const FASTEST: f64 = 40.0;

/// In a story, the camera aims at the ground that will have been covered this many frames on.
const FRAMES_AHEAD: u64 = 40;

pub struct Following {
    tracker: Tracker,
    limits: CameraLimits,
    /// The time that passes for the camera in each frame.
    seconds_a_frame: f64,
    /// The steps in one of those seconds, on average.
    speed: f64,
}

impl Following {
    pub fn new(plan: &Plan, picture: Size, fps: f64, progress: &dyn Progress) -> Result<Self> {
        let first = plan.world_at(plan.first_step, progress)?;
        let limits = CameraLimits {
            picture,
            board: first.surface().size(),
            margin: 0,
            min_zoom: 0.0,
            max_zoom: (picture.shorter_side() as f64 / CLOSEST).ceil(),
        };
        if let Some(story) = &plan.story {
            return Ok(Self {
                tracker: Tracker::resting_on(story.reach_by(plan.first_step), limits),
                limits,
                seconds_a_frame: 1.0 / USUAL_FPS,
                speed: 0.0,
            });
        }
        let steps_a_frame =
            (plan.last_step() - plan.first_step) as f64 / (plan.count - 1).max(1) as f64;
        let speed = (fps * steps_a_frame).min(FASTEST);
        Ok(Self {
            tracker: Tracker::following(&first, limits, speed),
            limits,
            seconds_a_frame: (steps_a_frame / FASTEST).max(1.0 / fps),
            speed,
        })
    }

    pub fn camera(&self) -> Camera {
        self.tracker.camera()
    }

    /// The cells in sight, and within this many `pixels` more each way.
    pub fn region(&self, pixels: usize) -> Region {
        let picture = self.limits.picture.map(|side| side + 2 * pixels);
        self.camera().sight(picture, self.limits.board)
    }

    /// Moves the camera on to generation number `index`. The `world` is that of the one before.
    pub fn advance(&mut self, plan: &Plan, world: &World, index: u64) {
        if index == 0 {
            return;
        }
        if let Some(story) = &plan.story {
            let ahead = plan.step((index + FRAMES_AHEAD).min(plan.count - 1));
            self.tracker.aim_at(story.reach_by(ahead));
        } else {
            self.tracker
                .aim(plan.step(index), self.speed, world.extent());
        }
        self.tracker.glide(self.seconds_a_frame);
    }
}
