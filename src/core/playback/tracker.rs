//! A camera that follows the action.
//!
//! It aims at all the action of the last few seconds and of the next few. That keeps it from
//! twitching, and has it move out before the action gets there, although it moves softly.

use super::Camera;
use crate::core::analysis::Lookahead;
use crate::core::automaton::World;
use crate::core::base::{Budget, Rect, Size};

// These are in seconds.
const MEMORY: f64 = 5.0;
const LOOKAHEAD_SECONDS: f64 = 3.0;
/// Two lags of this length in a row make a movement that both starts and ends gently.
const LAG: f64 = 0.9;

/// The action takes up this share of the picture's width or height.
const FILL: f64 = 0.8;

/// A camera that is within this many pixels of its goal has arrived, and needs no more frames.
const ARRIVED: f64 = 0.25;

/// A camera that may not move shows no more than this many cells across its shorter side, if the
/// action starts within that.
const WIDEST_STILL: f64 = 270.0;

/// The work that may go into choosing a view once and for all: about a fifth of a second.
const SURVEY: Budget = Budget::new(2 << 30);

/// What a camera may do.
#[derive(Debug, Clone, Copy)]
pub struct CameraLimits {
    pub picture: Size,
    /// The camera keeps to this, if there is one.
    pub board: Option<Size>,
    /// The pixels of board that it keeps beyond each side of the picture, where there are any.
    pub margin: usize,
    pub min_zoom: f64,
    pub max_zoom: f64,
}

impl CameraLimits {
    /// The camera that shows `subject` best.
    pub fn camera_for(self, subject: Rect) -> Camera {
        let zoom = self.zoom_for(subject).min(self.max_zoom);
        let zoom = zoom.max(self.min_zoom);
        let camera = Camera::centred_on(subject, zoom);
        let kept = |board| camera.kept_on(board, self.picture, self.margin);
        self.board.map_or(camera, kept)
    }

    fn zoom_for(self, subject: Rect) -> f64 {
        let cells = subject.size().map(|side| side.max(1));
        let across = self.picture.width as f64 / cells.width as f64;
        let down = self.picture.height as f64 / cells.height as f64;
        FILL * across.min(down)
    }
}

pub struct Tracker {
    limits: CameraLimits,
    /// A camera with none stays as it is.
    lookahead: Option<Lookahead>,
    subject: Rect,
    /// This chases the goal, and the camera chases this.
    lead: Camera,
    camera: Camera,
}

impl Tracker {
    /// Follows `world`, which will take `speed` steps a second at first.
    pub fn following(world: &World, limits: CameraLimits, speed: f64) -> Self {
        let mut tracker = Self::resting_on(world.extent(), limits);
        tracker.lookahead = Some(Lookahead::new(world));
        tracker.aim(world.steps(), speed, world.extent());
        tracker.reframe(limits);
        tracker
    }

    /// Never moves, and shows what it can of the action in the next `steps` steps.
    pub fn still(world: &World, limits: CameraLimits, steps: u64) -> Self {
        let steps = world.steps()..=world.steps().saturating_add(steps);
        let action = Lookahead::new(world).action(steps, SURVEY);
        let min_zoom = limits.picture.shorter_side() as f64 / WIDEST_STILL;
        let widen = |so_far: Rect, next: Rect| {
            let both = so_far.union(next);
            let fits = limits.board.is_some() || limits.zoom_for(both) >= min_zoom;
            if fits { both } else { so_far }
        };
        let subject = action.into_iter().flatten().reduce(widen);
        Self::resting_on(subject.unwrap_or(world.extent()), limits)
    }

    /// Stays on `subject` until it is given another.
    pub fn resting_on(subject: Rect, limits: CameraLimits) -> Self {
        let camera = limits.camera_for(subject);
        Self {
            limits,
            lookahead: None,
            subject,
            lead: camera,
            camera,
        }
    }

    pub fn camera(&self) -> Camera {
        self.camera
    }

    pub fn is_moving(&self) -> bool {
        self.camera != self.limits.camera_for(self.subject)
    }

    /// The cells that the camera is aiming at.
    pub fn subject(&self) -> Rect {
        self.subject
    }

    /// Jumps to the best view for new `limits`.
    pub fn reframe(&mut self, limits: CameraLimits) {
        self.limits = limits;
        self.lead = limits.camera_for(self.subject);
        self.camera = self.lead;
    }

    /// Looks around the present `step`. Where that is too costly, the world's whole `extent` will
    /// have to do.
    pub fn aim(&mut self, step: u64, speed: f64, extent: Rect) {
        let Some(lookahead) = &mut self.lookahead else {
            return;
        };
        let first = step.saturating_sub((MEMORY * speed) as u64);
        let last = step.saturating_add((LOOKAHEAD_SECONDS * speed) as u64);
        let action = lookahead.action(first..=last, Budget::SLICE);
        let subject = action.map_or(extent, |action| {
            action.into_iter().fold(Rect::default(), Rect::union)
        });
        // With nothing left alive, the camera stays where the last cells were.
        if !subject.is_empty() {
            self.subject = subject;
        }
        if self.limits.board.map(Rect::from) == Some(self.subject) {
            self.lookahead = None;
        }
    }

    pub fn aim_at(&mut self, subject: Rect) {
        self.subject = subject;
    }

    /// Lets the camera move for `seconds` seconds.
    pub fn glide(&mut self, seconds: f64) {
        let goal = self.limits.camera_for(self.subject);
        let share = 1.0 - (-seconds / LAG).exp();
        self.lead = self.lead.towards(goal, share);
        self.camera = self.camera.towards(self.lead, share);
        let is_there = |camera: Camera| camera.pixels_from(goal, self.limits.picture) < ARRIVED;
        if is_there(self.lead) && is_there(self.camera) {
            self.lead = goal;
            self.camera = goal;
        }
    }
}
