//! Noticing when a board's edges change what a pattern does.

use super::Forecast;
use crate::core::automaton::{Run, Surface, World};
use crate::core::base::{Budget, Rect, Result, Size, Unwatched, limits};

/// The most work that goes into each try at a size to suggest: about a second's worth.
const MAX_WORK: Budget = Budget::new(8 << 30);

/// More cells than this, spread over the whole board, are a soup.
const MAX_CELLS_IN_A_PATTERN: u64 = 500;

/// The common oscillators, ships and guns show what they are within this many steps.
const STEPS_TO_RECOGNISE: u64 = 200;

/// On a torus, this many spare cells keep a pattern from touching its own far side.
const GAP_ON_A_TORUS: usize = 2;

/// A lone pattern does other than it would on the open plane.
pub struct EdgeEffect {
    /// The first step whose result differs.
    step: u64,
    surface: Surface,
    /// A board on which it does not happen.
    remedy: Option<Size>,
}

impl EdgeEffect {
    /// Looks through the first `steps` steps. `lay_out` puts the same pattern on a board of
    /// another size.
    pub fn find(
        start: &World,
        steps: u64,
        lay_out: impl Fn(Size) -> Result<World>,
    ) -> Option<Self> {
        let size = start.surface().size()?;
        if steps == 0 || is_soup(start) {
            return None;
        }
        let step = first_difference(start, steps)?;
        let surface = start.surface();
        let remedy = ground_covered(start, steps).and_then(|ground| {
            let needed = ground.size();
            let is_enough = |&board: &Size| {
                // A cell takes an eighth of a byte.
                if MAX_WORK.affords(board.area() as u64 / 8) >= steps {
                    let trial = lay_out(board);
                    return trial.is_ok_and(|world| first_difference(&world, steps).is_none());
                }
                matches!(surface, Surface::Torus(_))
                    && board.holds(needed.map(|side| side + GAP_ON_A_TORUS))
                    && board.area() <= limits::BOARD_CELLS
            };
            let spare_cells = [1, 2, 4, 8, needed.longer_side() + GAP_ON_A_TORUS];
            let boards = spare_cells.map(|spare| needed.map(|side| side + spare).max(size));
            boards
                .into_iter()
                .filter(|&board| board != size)
                .find(is_enough)
        });
        Some(Self {
            step,
            surface,
            remedy,
        })
    }

    /// A warning for someone who calls the starting board generation `number_from`. It advises
    /// other edges only to someone who has not chosen these.
    pub fn describe(&self, number_from: u64, edges_are_chosen: bool) -> String {
        let what = match self.surface {
            Surface::Torus(_) => "wraps round into itself",
            _ => "runs into the edge",
        };
        let remedy = match (self.remedy, edges_are_chosen) {
            (Some(size), false) => format!("--size {size} or --edges open"),
            (None, false) => "--edges open".to_owned(),
            (Some(size), true) => format!("--size {size}"),
            (None, true) => "a larger --size".to_owned(),
        };
        format!(
            "on {} the pattern {what}, which changes generation {} and after; try {remedy}",
            self.surface,
            self.step + number_from
        )
    }
}

/// A pattern file may hold a soup too. A soup fills the board, and is no oscillator, ship or gun.
fn is_soup(start: &World) -> bool {
    let most_of_the_board = start.extent().size().map(|side| side * 9 / 10);
    if !start.bounds().size().holds(most_of_the_board) {
        return false;
    }
    let is_regular = |open: World| {
        let forecast = Forecast::of(&open, Some(STEPS_TO_RECOGNISE), &Unwatched);
        forecast.is_ok_and(|forecast| forecast.fate.after() == Some(0))
    };
    start.population() > MAX_CELLS_IN_A_PATTERN || !on_the_plane(start).is_some_and(is_regular)
}

/// The same cells on the open plane, if the rule runs there just as it does on a board.
fn on_the_plane(world: &World) -> Option<World> {
    if !world.rule().keeps_space_empty() {
        return None;
    }
    let cells = world.cells().ok()?;
    World::new(world.rule(), Surface::Plane, cells.runs()).ok()
}

/// The first of `steps` steps in which the board and the open plane part ways. They are compared
/// ever more rarely, and a stretch that ends badly is gone over again in shorter strides.
fn first_difference(start: &World, steps: u64) -> Option<u64> {
    let mut bounded = start.clone();
    let mut open = on_the_plane(start)?;
    let mut longest_stride = u64::MAX;
    while bounded.steps() < steps {
        let stride = (bounded.steps() / 16).clamp(1, longest_stride);
        let stride = stride.min(steps - bounded.steps());
        let later_bounded = bounded.after(stride).ok()?;
        let later_open = open.after(stride).ok()?;
        if are_alike(&later_bounded, &later_open) {
            bounded = later_bounded;
            open = later_open;
        } else if stride == 1 {
            return Some(later_bounded.steps());
        } else {
            longest_stride = stride / 2;
        }
    }
    None
}

/// A ship that has crossed a wrapping edge is still found, since `state` wraps too.
fn are_alike(bounded: &World, open: &World) -> bool {
    let is_there = |run: Run| {
        run.rect()
            .points()
            .all(|cell| bounded.state(cell) == run.state)
    };
    bounded.population() == open.population() && open.runs().all(is_there)
}

/// All the ground that the pattern covers in `steps` steps when nothing is in its way.
fn ground_covered(start: &World, steps: u64) -> Option<Rect> {
    let mut open = on_the_plane(start)?;
    let mut area = open.bounds();
    let mut budget = MAX_WORK;
    while open.steps() < steps {
        open.advance(1).ok()?;
        area = area.union(open.bounds());
        budget.spend(open.cost());
        if budget.is_spent() {
            return None;
        }
    }
    Some(area)
}
