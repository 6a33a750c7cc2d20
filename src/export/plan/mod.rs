//! Which generations an export shows, and which cells of them. Once made, a plan does not change.

#[cfg(test)]
mod tests;
mod tracking;

use super::Listener;
use super::capabilities::Feature;
use super::settings::{Length, Settings};
use crate::analysis::{Loop, LoopSearch};
use crate::automaton::World;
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
        let selection = match settings.length {
            Length::Generations(count) => Selection::of_a_run(world, settings, count, listener)?,
            Length::Chosen(ref steps) => {
                Selection::of_a_run(world, settings, steps.len() as u64, listener)?
            }
            Length::Loop { limit } => Selection::of_a_loop(world, settings, limit, listener)?,
        };
        let area = selection.area(settings, listener)?;
        let Selection {
            start,
            first_step,
            count,
            shift,
            ..
        } = selection;
        let mut plan = Self {
            settings: settings.clone(),
            start,
            first_step,
            count,
            area,
            shift,
            tracked: Vec::new(),
        };
        if let Some(track) = settings.track {
            let step = track.generation.map_or(first_step, |generation| {
                generation.saturating_sub(settings.number_from)
            });
            let mut from = world.clone();
            from.advance_to(step.min(plan.last_step()), listener)?;
            let steps: Vec<u64> = (0..count).map(|index| plan.step(index)).collect();
            plan.tracked = tracking::track(from, track.at.0, &steps, listener)?;
        }
        Ok(plan)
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

    fn of_a_loop(
        world: &World,
        settings: &Settings,
        limit: Option<u64>,
        listener: &dyn Listener,
    ) -> Result<Self> {
        let Settings {
            skip,
            every,
            view,
            margin,
            ..
        } = *settings;
        let mut start = world.clone();
        start.advance_to(skip, listener)?;
        let search = LoopSearch {
            start: &start,
            limit,
            view,
            margin,
            progress: listener,
        };
        let found = search.run()?;
        listener.note(&found.to_string());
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
        start.advance_to(skip + lead_in, listener)?;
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
        let mut first = self.start.clone();
        first.advance_to(self.first_step, progress)?;
        let square = |&cell: &Point| Rect::new(cell, Size::new(1, 1));
        let range = settings.rule.range();
        let neighbourhood = |cell: &Point| square(cell).grown(range);
        let neighbourhoods = settings.neighbours.iter().map(neighbourhood);
        let marked = settings.highlights.iter().map(square).chain(neighbourhoods);
        let mut area = marked.fold(Rect::default(), Rect::union);
        each_world(first, self.count, settings, progress, |world| {
            area = area.union(world.bounds());
            settings.check_open_area(area.grown(settings.margin).size())
        })?;
        if area.is_empty() {
            area = Size::new(1, 1).into();
        }
        Ok(area.grown(settings.margin))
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
