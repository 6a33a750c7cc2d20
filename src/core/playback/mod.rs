//! From a world to frames, for the screensaver, the preview and every export alike.
//!
//! A [`Playback`] steps the world and shades its cells. A [`Camera`] says which cells are in sight
//! and where they fall in the picture. The two are apart, so the camera may move between steps.
//! A window has its playback in a [`Player`], which keeps time and never makes it wait.

mod camera;
mod edit;
mod frame;
mod player;
mod region;
mod step_timer;
#[cfg(test)]
mod tests;
mod timeline;
mod tracker;
mod visible_cells;

use std::sync::Arc;

pub use camera::Camera;
pub use edit::{Change, Edit};
pub use frame::Frame;
pub use player::{Moment, Player};
pub use region::Region;
pub use step_timer::{MIN_FRAME_TIME, StepTimer};
pub use tracker::{CameraLimits, Tracker};
pub use visible_cells::VisibleCells;

use timeline::Timeline;

use crate::core::analysis::{EndingDetector, Verdict};
use crate::core::automaton::World;
use crate::core::base::{Budget, Point, Progress, Result};
use crate::core::render::Shading;

pub struct Playback {
    world: World,
    shading: Arc<Shading>,
    /// The last shades worked out. They are kept by cell, so they outlast a move of the camera.
    trails: Option<Frame>,
    /// How many cells beyond a frame the trails are kept for.
    trail_reach: i64,
    /// Beyond a torus lie copies of it, and not empty space.
    is_tiled: bool,
    /// A window wants to know how many cells are in each state.
    is_counted: bool,
    timeline: Option<Timeline>,
    watch: Option<EndingDetector>,
    /// Those for the present step have been made. The timeline keeps each board from before its
    /// own.
    edits: Vec<Edit>,
    /// The edits that the next seek is to put in their place.
    revision: Option<Vec<Edit>>,
}

impl Playback {
    pub fn new(world: World, shading: Arc<Shading>) -> Self {
        Self {
            world,
            shading,
            trails: None,
            trail_reach: 0,
            is_tiled: false,
            is_counted: false,
            timeline: None,
            watch: None,
            edits: Vec::new(),
            revision: None,
        }
    }

    /// Keeps trails for `cells` cells beyond each frame, for a camera that may turn to them.
    pub fn with_trail_reach(mut self, cells: i64) -> Self {
        self.trail_reach = cells;
        self
    }

    /// Repeats a torus without end, for a camera that travels round it.
    pub fn tiled(mut self, is_tiled: bool) -> Self {
        self.is_tiled = is_tiled;
        self
    }

    pub fn counted(mut self) -> Self {
        self.is_counted = true;
        self
    }

    /// Lets it seek back as far as the present step.
    pub fn rewindable(mut self) -> Self {
        self.timeline = Some(Timeline::new(self.world.clone()));
        self
    }

    /// Has every step from now on watched for an ending.
    pub fn watched(mut self) -> Self {
        self.watch
            .insert(EndingDetector::new())
            .observe(&self.world);
        self
    }

    /// Has a rewindable playback run as if these had always been its `edits`.
    pub fn revise(&mut self, edits: Vec<Edit>) {
        self.revision = Some(edits);
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.watch.as_ref()?.verdict()
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// Whether a seek for `step` would have nothing left to do.
    pub fn has_reached(&self, step: u64) -> bool {
        let is_looking_ahead = self
            .watch
            .as_ref()
            .is_some_and(EndingDetector::is_looking_ahead);
        self.world.steps() == step && self.revision.is_none() && !is_looking_ahead
    }

    /// Goes as far towards `step` as the `budget` pays for. If the world outgrows its limits, a
    /// rewindable playback is left at an earlier step.
    pub fn seek(&mut self, step: u64, budget: Budget) -> Result<()> {
        self.take_revision()?;
        if step < self.world.steps() {
            self.rewind(step)?;
        }
        self.go_forward(step, budget).or_else(|error| {
            self.rewind(step)?;
            Err(error)
        })
    }

    fn take_revision(&mut self) -> Result<()> {
        let Some(revised) = self.revision.take() else {
            return Ok(());
        };
        let old = std::mem::replace(&mut self.edits, revised);
        let shared = old
            .iter()
            .zip(&self.edits)
            .take_while(|(a, b)| a == b)
            .count();
        let dropped = &old[shared..];
        let added = &self.edits[shared..];
        let now = self.world.steps();
        // A stroke adds to the present board with every move of the pointer, and needs no replay.
        if dropped.is_empty() && added.iter().all(|edit| edit.step == now) {
            return added
                .iter()
                .try_for_each(|edit| edit.change.make(&mut self.world));
        }
        let first_changed = dropped.iter().chain(added).map(|edit| edit.step).min();
        self.rewind(first_changed.unwrap_or(now).min(now))
    }

    fn rewind(&mut self, step: u64) -> Result<()> {
        if let Some(timeline) = &mut self.timeline {
            self.world = timeline.rewind(step);
        }
        self.make_due_edits()
    }

    fn make_due_edits(&mut self) -> Result<()> {
        let now = self.world.steps();
        let mut due = self.edits.iter().filter(|edit| edit.step == now);
        due.try_for_each(|edit| edit.change.make(&mut self.world))
    }

    fn go_forward(&mut self, step: u64, mut budget: Budget) -> Result<()> {
        loop {
            let mut stop = step;
            if let Some(watch) = self
                .watch
                .as_mut()
                .filter(|watch| watch.verdict().is_none())
            {
                watch.look_ahead(&self.world, &mut budget)?;
                stop = stop.min(self.world.steps() + 1);
            }

            let edit_steps = self.edits.iter().map(|edit| edit.step);
            stop = edit_steps
                .filter(|&step| step > self.world.steps())
                .fold(stop, u64::min);
            if self.world.steps() >= step || budget.is_spent() {
                return Ok(());
            }
            let before = self.world.steps();
            self.world.advance_towards(stop, &mut budget)?;
            // A giant may spend the budget without a step. Seen twice, it would seem to repeat.
            if self.world.steps() == before {
                return Ok(());
            }
            if let Some(watch) = &mut self.watch {
                watch.observe(&self.world);
            }
            if let Some(timeline) = &mut self.timeline {
                timeline.offer(&self.world);
            }
            self.make_due_edits()?;
        }
    }

    /// Goes all the way to `step`, which must not be behind it.
    pub fn go_to(&mut self, step: u64, progress: &dyn Progress) -> Result<()> {
        debug_assert!(step >= self.world.steps());
        while !self.has_reached(step) {
            self.seek(step, Budget::SLICE)?;
            progress.report(self.world.steps(), step)?;
        }
        Ok(())
    }

    /// Goes to `step` so that it has the trails it would have if frames of `region` had been shown
    /// all along, with `every` steps between them.
    pub fn play_to(
        &mut self,
        step: u64,
        every: u64,
        region: Region,
        progress: &dyn Progress,
    ) -> Result<()> {
        let frames_on_the_way = step.saturating_sub(self.world.steps()) / every;
        for frames_left in (1..=frames_on_the_way.min(self.shading.memory())).rev() {
            self.go_to(step - frames_left * every, progress)?;
            self.frame(region);
        }
        self.go_to(step, progress)
    }

    /// Takes the trails that `later` has in `region` moved by `shift`. In a loop, those are the
    /// trails that the first frame needs if the last is to lead into it.
    pub fn borrow_trails(&mut self, mut later: Self, region: Region, shift: Point) {
        self.trails = Some(Frame {
            step: self.world.steps(),
            region,
            shades: later.frame(region.moved(shift)).shades,
        });
    }

    /// The world as it is now. Cells grow one frame older if it has moved on since the last call.
    pub fn frame(&mut self, region: Region) -> Frame {
        if self.shading.memory() == 0 {
            return self.shade(region);
        }
        let trails = self.shade(self.region_of_trails(region));
        let frame = Frame {
            step: trails.step,
            region,
            shades: trails.shades_in(region, self.shading.settled(0)),
        };
        self.trails = Some(trails);
        frame
    }

    /// `region`, and whatever within reach of it has cells or may have trails.
    fn region_of_trails(&self, region: Region) -> Region {
        if self.trail_reach == 0 || region.shrink > 1 {
            return region;
        }
        let known = self.trails.as_ref().map(|trails| trails.region.area);
        let lively = self.world.extent().union(known.unwrap_or_default());
        let within_reach = lively.intersection(region.area.grown(self.trail_reach));
        Region {
            area: region.area.union(within_reach),
            shrink: 1,
        }
    }

    fn shade(&self, region: Region) -> Frame {
        let step = self.world.steps();
        let shading = &self.shading;
        let mut shades = match self.is_tiled {
            true => region.sample_tiled(&self.world),
            false => region.sample(&self.world),
        };
        // With one shade for each state, the states are the shades already.
        if shading.memory() > 0 {
            let earlier = |trails: &Frame| trails.shades_in(region, shading.settled(0));
            match &self.trails {
                Some(trails) if trails.step < step => shading.age(&mut shades, &earlier(trails)),
                Some(trails) if trails.step == step => shading.keep(&mut shades, &earlier(trails)),
                _ => shading.settle(&mut shades),
            }
        }
        Frame {
            step,
            region,
            shades,
        }
    }
}
