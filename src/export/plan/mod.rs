//! Which generations an export shows, and which cells of them.

mod choice;
mod story;
#[cfg(test)]
mod tests;
mod timing;
mod tracking;

use choice::Choice;
use story::Story;
use timing::Timing;
pub use timing::USUAL_FPS;

use super::Listener;
use super::capabilities::Feature;
use super::settings::{Length, Settings};
use crate::analysis::{Loop, LoopSearch};
use crate::automaton::{Edges, World};
use crate::base::arithmetic::gcd;
use crate::base::{Point, Progress, Rect, Result, Size, fail, limits};
use crate::playback::{Playback, Region};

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
    /// The cells of a tracked object in each generation, if there is one.
    tracked: Vec<Vec<Point>>,
    pub timing: Timing,
    /// It flashes at the usual rate, or at the one that was asked for.
    pub flashes: bool,
    pub story: Option<Story>,
    /// What was chosen, in words, if the length was left to suit the pattern.
    pub choice: Option<String>,
}

/// Which generations to show, and any view that comes with them.
struct Selection {
    start: World,
    first_step: u64,
    count: u64,
    view: Option<Rect>,
    shift: Option<Point>,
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
            tracked: Vec::new(),
            timing: Timing::default(),
            flashes: false,
        };
        plan.timing = plan.timing_within(f64::INFINITY);
        if let Some(track) = plan.settings.track {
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

    /// The seconds for which generation number `index` is shown beyond its own time.
    pub fn hold(&self, index: u64) -> f64 {
        self.timing.hold(index, self.count)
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

    /// The size of the pattern at or just before its first generation.
    pub fn first_size(&self) -> Size {
        self.start.bounds().size()
    }

    pub fn cost(&self) -> u64 {
        self.start.cost()
    }

    pub fn edges(&self) -> Edges {
        self.start.surface().edges()
    }

    pub fn is_open(&self) -> bool {
        self.start.surface().size().is_none()
    }

    pub fn can_be_explained(&self) -> bool {
        self.start.why_unexplained().is_none()
    }

    pub fn is_loop(&self) -> bool {
        self.shift.is_some()
    }

    /// How far the view moves in the course of all the generations, to follow a spaceship.
    pub fn travel(&self) -> Point {
        let can_follow = self.settings.can.hold(Feature::Motion);
        self.shift.filter(|_| can_follow).unwrap_or_default()
    }

    /// The steps taken by generation number `index` of the export, counted from 0.
    pub fn step(&self, index: u64) -> u64 {
        step(&self.settings, self.first_step, index)
    }

    pub fn last_step(&self) -> u64 {
        self.step(self.count - 1)
    }

    /// What the labels call the board after so many `steps`.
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

impl Selection {
    fn of_a_run(
        world: &World,
        settings: &Settings,
        count: u64,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let Settings { skip, every, .. } = *settings;
        let mut frames_of_trail = 0;
        if settings.can.hold(Feature::Pictures) {
            frames_of_trail = settings
                .shading
                .memory()
                .min((skip - world.steps()) / every);
        }
        let mut start = world.clone();
        start.advance_to(skip - frames_of_trail * every, progress)?;
        Ok(Self {
            start,
            first_step: skip,
            count,
            view: settings.view,
            shift: None,
        })
    }

    fn first(&self, progress: &dyn Progress) -> Result<World> {
        let mut first = self.start.clone();
        first.advance_to(self.first_step, progress)?;
        Ok(first)
    }

    /// Turns the usual run into what has been chosen, and has the `settings` say so too.
    fn changed_to(
        self,
        choice: &Choice,
        settings: &mut Settings,
        progress: &dyn Progress,
    ) -> Result<Self> {
        match *choice {
            Choice::Opening(_) => Ok(self),
            Choice::Loop { cycle, every } => {
                settings.every = every;
                Self::of_a_loop(self.start, settings, cycle, progress)
            }
            Choice::Story(ref story) => {
                let is_open = self.start.surface().size().is_none();
                let steps = story.steps();
                let count = steps.len() as u64;
                settings.length = Length::Chosen(steps);
                settings.follows |= is_open && story.is_worth_following(settings);
                let view = (is_open && !settings.follows).then(|| story.area(settings));
                Ok(Self {
                    count,
                    view: view.or(self.view),
                    ..self
                })
            }
        }
    }

    fn of_a_search(
        world: &World,
        settings: &Settings,
        limit: Option<u64>,
        listener: &dyn Listener,
    ) -> Result<Self> {
        let mut start = world.clone();
        start.advance_to(settings.skip, listener)?;
        let search = LoopSearch {
            start: &start,
            limit,
            view: settings.view,
            margin: settings.margin,
            progress: listener,
        };
        let found = search.run()?;
        listener.note(&found.to_string());
        Self::of_a_loop(start, settings, found, listener)
    }

    /// The loop was `found` from the first generation, which `start` must not be past.
    fn of_a_loop(
        mut start: World,
        settings: &Settings,
        found: Loop,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let Settings {
            skip, every, view, ..
        } = *settings;
        let Loop {
            lead_in,
            period,
            shift,
            ..
        } = found;

        // The generations shown come round once they are a whole number of periods on.
        let count = period / gcd(period, every);
        let periods = every / gcd(period, every);
        settings.check_count(count, "change --every, or leave out --loop")?;
        start.advance_to(skip + lead_in, progress)?;
        // The search's view moves with a ship. A view that cannot move must hold all of its way.
        let is_left_behind = shift != Point::ORIGIN && !settings.can.hold(Feature::Motion);
        Ok(Self {
            start,
            first_step: skip + lead_in,
            count,
            view: if is_left_behind { view } else { found.view },
            shift: Some(times(shift, periods)),
        })
    }

    fn area(&self, settings: &Settings, progress: &dyn Progress) -> Result<Rect> {
        let board = self.start.surface().size();
        let mut marked = settings.highlights.iter().chain(&settings.neighbours);
        if let Some(board) = board
            && let Some(stray) = marked.find(|&&cell| !Rect::from(board).contains(cell))
        {
            fail!(
                "{stray} is to be marked, but lies off the {board} board, whose places count from [0][0]"
            );
        }
        match (self.view, board) {
            (Some(view), Some(board)) if !Rect::from(board).encloses(view) => fail!(
                "the view, {} from {}, goes off the {board} board; choose a --view within it",
                view.size(),
                view.corner()
            ),
            (Some(view), _) => Ok(view),
            (None, Some(board)) => Ok(board.into()),
            (None, None) if settings.can.hold(Feature::Area) && !settings.follows => {
                self.living_area(settings, progress)
            }
            (None, None) => Ok(Rect::default()),
        }
    }

    /// All that lives in any of the generations, and a margin around it.
    fn living_area(&self, settings: &Settings, progress: &dyn Progress) -> Result<Rect> {
        let mut cells = Rect::default();
        let first = self.first(progress)?;
        each_world(first, self.count, settings, progress, |world| {
            cells = cells.union(world.bounds());
            settings.check_open_area(cells.grown(settings.margin).size())
        })?;
        let area = settings.area_around(cells);
        settings.check_open_area(area.size())?;
        Ok(area)
    }
}

/// The steps taken by generation number `index` of an export that starts after `first_step`.
fn step(settings: &Settings, first_step: u64, index: u64) -> u64 {
    match &settings.length {
        Length::Chosen(steps) => steps[index as usize],
        _ => first_step + index * settings.every,
    }
}

/// Calls `visit` with `world`, which is the first generation, and with the others, `count` in all.
fn each_world(
    mut world: World,
    count: u64,
    settings: &Settings,
    progress: &dyn Progress,
    mut visit: impl FnMut(&World) -> Result<()>,
) -> Result<()> {
    let first_step = world.steps();
    for index in 0..count {
        world.advance(step(settings, first_step, index) - world.steps())?;
        visit(&world)?;
        progress.report(index + 1, count)?;
    }
    Ok(())
}

/// A `shift` made so many times. One that goes further than any cell can is cut short, since the
/// world will refuse it anyway.
fn times(shift: Point, count: u64) -> Point {
    let reach = 4 * limits::COORDINATE;
    let scale = |cells: i64| cells.saturating_mul(count as i64).clamp(-reach, reach);
    Point::new(scale(shift.row), scale(shift.col))
}
