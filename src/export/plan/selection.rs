//! Finding the generations of a run, a loop or a story, and the cells to show of them.

use super::choice::Choice;
use crate::core::analysis::{Loop, LoopSearch};
use crate::core::automaton::World;
use crate::core::base::arithmetic::gcd;
use crate::core::base::{Point, Progress, Rect, Result, fail, limits};
use crate::export::settings::{Length, Settings};
use crate::export::{Feature, Listener};

/// Which generations to show, and any view that comes with them.
pub struct Selection {
    pub start: World,
    pub first_step: u64,
    pub count: u64,
    pub view: Option<Rect>,
    pub shift: Option<Point>,
}

impl Selection {
    pub fn of_a_run(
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

    pub fn first(&self, progress: &dyn Progress) -> Result<World> {
        let mut first = self.start.clone();
        first.advance_to(self.first_step, progress)?;
        Ok(first)
    }

    /// Turns the usual run into what has been chosen, and has the `settings` say so too.
    pub fn changed_to(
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

    pub fn of_a_search(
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
        let is_left_behind = shift != Point::ORIGIN && !settings.can_travel();
        Ok(Self {
            start,
            first_step: skip + lead_in,
            count,
            view: if is_left_behind { view } else { found.view },
            shift: Some(times(shift, periods)),
        })
    }

    pub fn area(&self, settings: &Settings, progress: &dyn Progress) -> Result<Rect> {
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
pub fn step(settings: &Settings, first_step: u64, index: u64) -> u64 {
    match &settings.length {
        Length::Chosen(steps) => steps[index as usize],
        _ => first_step + index * settings.every,
    }
}

/// Calls `visit` with `world`, which is the first generation, and with the others, `count` in all.
pub fn each_world(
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

/// A `shift` made the given number of times. One that goes further than any cell can is cut short,
/// since the world will refuse it anyway.
pub fn times(shift: Point, count: u64) -> Point {
    let reach = 4 * limits::COORDINATE;
    let scale = |cells: i64| cells.saturating_mul(count as i64).clamp(-reach, reach);
    Point::new(scale(shift.row), scale(shift.col))
}
