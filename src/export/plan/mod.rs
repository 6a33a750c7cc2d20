//! Which generations an export shows, and which cells of them.

mod choice;
mod selection;
mod story;
#[cfg(test)]
mod tests;
mod timing;
mod tracking;

use choice::Choice;
use selection::{Selection, each_world, step, times};
use story::Story;
pub use timing::{MAX_SAFE_FPS, Timing, USUAL_FPS};

use super::Listener;
use super::settings::{Length, Settings};
use crate::core::automaton::{Edges, Surface, World};
use crate::core::base::{Point, Progress, Rect, Result, Size};
use crate::core::playback::{Playback, Region};
use crate::core::preset::Feature;

/// More cells than this are hard to see on a slide, in a view that is this many times the pattern
/// at its start.
const MAX_CLEAR_AREA: Size = Size::new(320, 180);
const SPREAD: usize = 4;

pub struct Plan {
    pub settings: Settings,
    /// The world at the first generation, or far enough before it to lay that generation's trails.
    start: World,
    pub first_step: u64,
    /// How many generations there are.
    pub count: u64,
    /// The cells to show, as the first generation begins.
    pub area: Rect,
    /// If the generations make a loop, how far the pattern has moved once it has been round.
    shift: Option<Point>,
    /// Only the cells in sight make the loop, as with a gun.
    pub loops_in_view: bool,
    /// The cells of a tracked object in each generation, if there is one.
    tracked: Vec<Vec<Point>>,
    pub timing: Timing,
    /// It flashes at the usual rate, or at the one that was asked for.
    pub flashes: bool,
    pub story: Option<Story>,
    /// What was chosen, in words, if the length was left to suit the pattern.
    pub choice: Option<String>,
}

impl Plan {
    pub fn new(world: &World, settings: &Settings, listener: &dyn Listener) -> Result<Self> {
        let mut settings = settings.clone();
        let mut choice = None;
        let selection = match settings.length {
            Length::Generations(count) => Selection::of_a_run(world, &settings, count, listener)?,
            Length::Chosen(ref steps) => {
                Selection::of_a_run(world, &settings, steps.len() as u64, listener)?
            }
            Length::Loop { limit } => Selection::of_a_search(world, &settings, limit, listener)?,
            Length::Unsaid { is_a_soup } => {
                let count = settings.can.usual_generations;
                let usual = Selection::of_a_run(world, &settings, count, listener)?;
                let chosen = match is_a_soup {
                    true => Choice::FOR_A_SOUP,
                    false => Choice::find(&usual.first(listener)?, &settings, listener)?,
                };
                usual.changed_to(choice.insert(chosen), &mut settings, listener)?
            }
        };
        if selection.shift.is_some() {
            settings.drop_labels_for_a_loop();
        }
        let loops_in_view = selection.shift == Some(Point::ORIGIN) && selection.view.is_some();
        let area = selection.area(&settings, listener)?;
        let Selection {
            start,
            first_step,
            count,
            shift,
            ..
        } = selection;
        let mut plan = Self {
            choice: choice.as_ref().map(|choice| choice.describe(&settings)),
            story: match choice {
                Some(Choice::Story(story)) => Some(story),
                _ => None,
            },
            settings,
            start,
            first_step,
            count,
            area,
            shift,
            loops_in_view,
            tracked: Vec::new(),
            timing: Timing::default(),
            flashes: false,
        };
        let can_follow = plan.settings.can.hold(Feature::Motion);
        plan.settings.follows |= plan.choice.is_some() && can_follow && plan.is_a_speck();
        plan.timing = plan.timing_within(f64::INFINITY);
        if let Some(track) = plan.settings.options.track {
            let step = track.generation.map_or(first_step, |generation| {
                generation.saturating_sub(plan.settings.number_from)
            });
            let mut from = world.clone();
            from.advance_to(step.min(plan.last_step()), listener)?;
            let steps: Vec<u64> = (0..count).map(|index| plan.step(index)).collect();
            plan.tracked = tracking::track(from, track.at.0, &steps, listener)?;
        }
        Ok(plan)
    }

    /// Has it play at no more than `max_fps`, unless another rate was asked for.
    pub fn mark_as_flashing(&mut self, max_fps: f64) {
        self.flashes = true;
        // A tracked object has been found in these very generations.
        let may_be_resampled = self.settings.fps.is_none() && self.tracked.is_empty();
        if let Some(story) = self.story.as_mut().filter(|_| may_be_resampled) {
            story.shorten_for(max_fps);
            let steps = story.steps();
            self.count = steps.len() as u64;
            self.settings.length = Length::Chosen(steps);
        }
        self.timing = self.timing_within(max_fps);
    }

    fn timing_within(&self, max_fps: f64) -> Timing {
        match &self.story {
            Some(story) => story.timing(&self.settings, self.count, max_fps),
            None => Timing::steady(&self.settings, self.count, self.shift, max_fps),
        }
    }

    /// Has a story show the same generations as a `longer` plan that it stands beside.
    pub fn keep_step_with(&mut self, longer: &Self) {
        if self.story.is_some() && self.tracked.is_empty() {
            let own = |index| longer.step(index) - longer.first_step + self.first_step;
            self.settings.length = Length::Chosen((0..longer.count).map(own).collect());
            self.count = longer.count;
            self.story = None;
        }
    }

    /// Has it show each generation from its first to the one after `last_step` steps, and no more.
    pub fn take_every_step_to(&mut self, last_step: u64, progress: &dyn Progress) -> Result<()> {
        let count = last_step - self.first_step + 1;
        let forms = &mut self.settings.annotations.label_forms;
        // A list of labels is for the generations that were chosen.
        if forms.len() > 1 && count != self.count {
            forms.clear();
        }
        self.count = count;
        self.settings.length = Length::Generations(count);
        self.settings.every = 1;
        self.shift = None;
        self.tracked.clear();
        let (start, first_step, view) = (self.start.clone(), self.first_step, self.settings.view);
        self.area = Selection {
            start,
            first_step,
            count,
            view,
            shift: None,
        }
        .area(&self.settings, progress)?;
        Ok(())
    }

    /// The cells to outline in generation number `index`.
    pub fn highlights(&self, index: u64) -> impl Iterator<Item = Point> {
        let fixed = self
            .settings
            .highlights
            .iter()
            .chain(&self.settings.neighbours);
        fixed
            .chain(self.tracked.get(index as usize).into_iter().flatten())
            .copied()
    }

    /// The cells to mark as neighbours, wherever the edges put them.
    pub fn neighbours(&self) -> impl Iterator<Item = Point> {
        let offsets = self.settings.rule.neighbourhood();
        let around = move |&cell: &Point| offsets.iter().map(move |&offset| cell + offset);
        let places = self.settings.neighbours.iter().flat_map(around);
        places.filter_map(|place| self.start.surface().fold(place))
    }

    /// Whether the view is framed for all that the pattern ever reaches, such as gliders that it
    /// has sent out, and that leaves the rest of it a speck.
    pub fn is_a_speck(&self) -> bool {
        let settings = &self.settings;
        let is_left_to_us = self.edges() == Edges::Open
            && !settings.needs_a_still_view
            && !settings.follows
            && self.shift.is_none()
            && self.story.is_none();
        let first_side = self.start.bounds().size().longer_side().max(1);
        let area = self.area.size();
        is_left_to_us && area.longer_side() / SPREAD > first_side && !MAX_CLEAR_AREA.holds(area)
    }

    pub fn cost(&self) -> u64 {
        self.start.cost()
    }

    pub fn surface(&self) -> Surface {
        self.start.surface()
    }

    pub fn edges(&self) -> Edges {
        self.surface().edges()
    }

    pub fn can_be_explained(&self) -> bool {
        self.start.why_unexplained().is_none()
    }

    /// Whether the last generation leads into the first.
    pub fn is_a_loop(&self) -> bool {
        self.shift.is_some()
    }

    /// Whether the view, too, is at the last generation as it must be to lead into the first.
    pub fn is_seamless(&self) -> bool {
        self.shift == Some(self.travel())
    }

    /// How far the view moves in the course of all the generations, to follow a spaceship.
    pub fn travel(&self) -> Point {
        self.shift
            .filter(|_| self.settings.can_travel())
            .unwrap_or_default()
    }

    /// The steps taken by generation number `index` of the export, counted from 0.
    pub fn step(&self, index: u64) -> u64 {
        step(&self.settings, self.first_step, index)
    }

    pub fn last_step(&self) -> u64 {
        self.step(self.count - 1)
    }

    /// What the labels call the board after `steps` steps.
    pub fn generation(&self, steps: u64) -> u64 {
        self.settings.number_from + steps
    }

    pub fn world_at(&self, step: u64, progress: &dyn Progress) -> Result<World> {
        let mut world = self.start.clone();
        world.advance_to(step, progress)?;
        Ok(world)
    }

    /// Calls `visit` with each generation.
    pub fn each_world(
        &self,
        progress: &dyn Progress,
        visit: impl FnMut(&World) -> Result<()>,
    ) -> Result<()> {
        let first = self.world_at(self.first_step, progress)?;
        each_world(first, self.count, &self.settings, progress, visit)
    }

    /// A playback at the first generation, with the trails that `region` should begin with.
    pub fn playback(&self, region: Region, progress: &dyn Progress) -> Result<Playback> {
        let Settings {
            every, ref shading, ..
        } = self.settings;
        let from_the_start = || Playback::new(self.start.clone(), shading.clone());
        let mut playback = from_the_start();
        playback.play_to(self.first_step, every, region, progress)?;
        // A loop's trails come from going round it. A copy does that, so that a theme with trails
        // shows the same cells in the same places as one without.
        let laps = shading.memory().div_ceil(self.count);
        if let Some(shift) = self.shift.filter(|_| laps > 0) {
            let shift = times(shift, laps);
            let mut later = from_the_start();
            later.play_to(
                self.step(laps * self.count),
                every,
                region.moved(shift),
                progress,
            )?;
            playback.borrow_trails(later, region, shift);
        }
        Ok(playback)
    }
}
