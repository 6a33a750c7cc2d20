//! A playback in a window, where nothing may take long.
//!
//! The window says which step and region it wants, and draws the latest frame that there is. Quick
//! work is done on the spot. For anything more, the playback is lent to a [`Task`] for a slice of
//! work at a time, so that a change of mind takes effect after the slice in hand.

use std::sync::Arc;
use std::time::Duration;

use super::{Edit, Frame, MIN_FRAME_TIME, Playback, Region, StepTimer, VisibleCells};
use crate::core::analysis::Verdict;
use crate::core::automaton::World;
use crate::core::base::{Budget, Error, Raster, Rect, Result, Task};
use crate::core::render::{Shade, Shading};

/// This much may be done on the spot: a few milliseconds. It holds a step of any built-in scene,
/// since one from a task would come a frame late, and that shows.
const QUICK: Budget = Budget::new(24 << 20);

/// A task does this much before it hands back a frame: about a frame's time of Life.
const SLICE: Budget = Budget::new(300 << 20);

/// However slow the steps, a blend takes no more than this many seconds.
const MAX_BLEND: f64 = 2.0;

pub struct Player {
    pub step_timer: StepTimer,
    /// The steps that are taken at each tick of the step timer.
    pub stride: u64,
    shading: Arc<Shading>,
    /// There is none while the task has it.
    playback: Option<Playback>,
    task: Option<Task<(Playback, Result<Moment>)>>,
    first_step: u64,
    wanted_step: u64,
    /// The step was asked for by the passing of time, so any later one will do as well.
    is_keeping_time: bool,
    wanted_region: Region,
    moment: Moment,
    /// The frame of the step that was shown before this one.
    previous: Option<Frame>,
    /// Edits that wait for the task to hand the playback back.
    revision: Option<Vec<Edit>>,
}

/// What a window needs to know of the world, taken at one step.
pub struct Moment {
    pub frame: Frame,
    pub population: u64,
    /// The cells of each live state, if the playback is counted.
    pub census: Vec<u64>,
    pub extent: Rect,
    pub verdict: Option<Verdict>,
    /// Only a playback that can be edited has one, and only while each cell has a square.
    pub visible_cells: Option<VisibleCells>,
    /// The most steps that are worth waiting for between two frames.
    max_steps_a_frame: u64,
}

impl Moment {
    fn of(playback: &mut Playback, region: Region) -> Self {
        let frame = playback.frame(region);
        let world = playback.world();
        let has_closeup =
            playback.timeline.is_some() && region.shrink == 1 && !region.area.is_empty();
        Self {
            frame,
            population: world.population(),
            census: if playback.is_counted {
                world.census()
            } else {
                Vec::new()
            },
            extent: world.extent(),
            verdict: playback.verdict(),
            visible_cells: has_closeup.then(|| VisibleCells::of(world, region.area)),
            max_steps_a_frame: world.steps_within(Budget::SLICE),
        }
    }
}

impl Player {
    /// Takes a first frame, which for a giant is long work.
    pub fn new(mut playback: Playback, region: Region, speed: f64) -> Self {
        let step = playback.world().steps();
        Self {
            step_timer: StepTimer::new(speed),
            stride: 1,
            shading: playback.shading.clone(),
            moment: Moment::of(&mut playback, region),
            playback: Some(playback),
            task: None,
            first_step: step,
            wanted_step: step,
            is_keeping_time: false,
            wanted_region: region,
            previous: None,
            revision: None,
        }
    }

    pub fn shading(&self) -> &Arc<Shading> {
        &self.shading
    }

    pub fn moment(&self) -> &Moment {
        &self.moment
    }

    pub fn step(&self) -> u64 {
        self.moment.frame.step
    }

    pub fn wanted_step(&self) -> u64 {
        self.wanted_step
    }

    pub fn is_busy(&self) -> bool {
        self.task.is_some()
    }

    /// Asks for `step`, or for the first if that is later. Only a rewindable playback can go back.
    pub fn seek(&mut self, step: u64) {
        self.wanted_step = step.max(self.first_step);
        self.is_keeping_time = false;
        self.previous = None;
    }

    /// The world that is shown, unless it is on its way to another.
    pub fn world(&self) -> Option<&World> {
        let playback = self.playback.as_ref().filter(|_| self.revision.is_none())?;
        playback.has_reached(self.step()).then(|| playback.world())
    }

    /// Asks for the world as it is with these `edits`.
    pub fn revise(&mut self, edits: Vec<Edit>) {
        self.revision = Some(edits);
    }

    pub fn look_at(&mut self, region: Region) {
        self.wanted_region = region;
    }

    /// Asks for the steps that have fallen due. Any that cannot be taken in good time are dropped.
    pub fn run(&mut self, elapsed: Duration) {
        let due = self.wanted_step + self.step_timer.due(elapsed) * self.stride;
        let most = self.step() + self.moment.max_steps_a_frame;
        self.wanted_step = due.min(most.next_multiple_of(self.stride));
        self.is_keeping_time = true;
    }

    /// Works towards what has been asked for, and says whether there is a new frame.
    pub fn update(&mut self) -> Result<bool> {
        let mut is_new = false;
        if let Some(outcome) = self.task.as_mut().and_then(Task::poll) {
            self.task = None;
            let (playback, moment) = outcome?;
            self.playback = Some(playback);
            self.receive(moment)?;
            is_new = true;
        }
        let step = self.wanted_step;
        let region = self.wanted_region;
        let is_shown = self.step() == step && self.moment.frame.region == region;
        let Some(playback) = &mut self.playback else {
            return Ok(is_new);
        };
        if let Some(edits) = self.revision.take() {
            playback.revise(edits);
        }
        if is_shown && playback.has_reached(step) {
            return Ok(is_new);
        }
        if QUICK.affords(playback.world().cost()) > 0 {
            if let Err(error) = playback.seek(step, QUICK) {
                return Err(self.give_up(error));
            }
            if playback.has_reached(step) {
                let moment = Moment::of(playback, region);
                self.receive(Ok(moment))?;
                return Ok(true);
            }
        }
        self.lend_to_a_task()?;
        Ok(is_new)
    }

    fn lend_to_a_task(&mut self) -> Result<()> {
        let step = self.wanted_step;
        let region = self.wanted_region;
        if let Some(mut playback) = self.playback.take() {
            self.task = Some(Task::start(move |_| {
                let sought = playback.seek(step, SLICE);
                let moment = sought.map(|()| Moment::of(&mut playback, region));
                Ok((playback, moment))
            })?);
        }
        Ok(())
    }

    fn receive(&mut self, moment: Result<Moment>) -> Result<()> {
        let moment = moment.map_err(|error| self.give_up(error))?;
        let earlier = std::mem::replace(&mut self.moment, moment);
        if self.is_keeping_time {
            self.wanted_step = self.wanted_step.max(self.step());
        }
        if earlier.frame.step != self.step() {
            self.previous = self.is_keeping_time.then_some(earlier.frame);
        }
        Ok(())
    }

    /// Stays wherever a failure has left the playback, rather than run into it again.
    fn give_up(&mut self, error: Error) -> Error {
        if let Some(playback) = &self.playback {
            self.wanted_step = playback.world().steps();
        }
        error
    }

    /// The shades of the step that was shown before this one, in this one's region. There are none
    /// unless it was time that moved on from them.
    pub fn earlier_shades(&self) -> Option<Raster<Shade>> {
        let previous = self.previous.as_ref()?;
        Some(previous.shades_in(self.moment.frame.region, self.shading.settled(0)))
    }

    /// How far the picture should have come from those shades to the present ones, from 0 to 1.
    pub fn blend(&self) -> f32 {
        let beat = 1.0 / self.step_timer.speed;
        if self.step() < self.wanted_step || beat <= MIN_FRAME_TIME.as_secs_f64() {
            return 1.0;
        }
        (self.step_timer.since_last() / beat.min(MAX_BLEND)).clamp(0.0, 1.0) as f32
    }
}
