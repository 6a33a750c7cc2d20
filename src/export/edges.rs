//! Noticing when a board's edges change what a pattern does.

use crate::automaton::{Fate, Patience, Surface, World};
use crate::base::{Rect, Size};
use crate::preset::Preset;

/// The cells that one comparison may go through. A warning is not worth a long wait.
const MOST_WORK: u64 = 5_000_000;
/// More cells than this, spread over the whole board, are a soup.
const CROWD: u64 = 500;

pub struct Interference {
    step: u64,
    surface: Surface,
    remedy: Option<Size>,
}

impl Interference {
    pub fn describe(&self, number_from: u64) -> String {
        let what = if matches!(self.surface, Surface::Torus(_)) {
            "wraps round into itself"
        } else {
            "runs into the edge"
        };
        let remedy = self.remedy.map_or(String::new(), |size| format!("--size {size} or "));
        let (surface, generation) = (self.surface, self.step + number_from);
        format!(
            "on {surface} the pattern {what}, which changes generation {generation} and after; try {remedy}--edges open"
        )
    }
}

/// Whether a lone pattern, within so many `steps`, does other than it would on the open plane.
pub fn interference(preset: &Preset, start: &World, steps: u64) -> Option<Interference> {
    let size = start.surface().size()?;
    if steps == 0 || preset.is_random() || !preset.moves.is_empty() || is_soup(start) {
        return None;
    }
    let step = first_difference(start, steps)?;
    let needed = reach(start, steps).map(Rect::size).unwrap_or_default();
    let candidates =
        [1, 2, 4, 8, needed.longer_side() + 2].map(|spare| needed.map(|side| side + spare).max(size));
    let works =
        |&size: &Size| preset.start(size, 0).is_ok_and(|roomier| first_difference(&roomier, steps).is_none());
    let remedy = candidates.into_iter().filter(|&candidate| candidate != size).find(works);
    Some(Interference { step, surface: start.surface(), remedy })
}

/// A pattern file may hold a soup too. It fills the board, and is no oscillator, ship or gun.
fn is_soup(start: &World) -> bool {
    let (board, cells) = (start.extent().size(), start.bounds().size());
    let has_a_story =
        |open: World| Fate::of(&open, Patience::new(Some(200))).is_ok_and(|fate| fate.after() == Some(0));
    cells.holds(board.map(|side| side * 9 / 10))
        && (start.population() > CROWD || !set_free(start).is_some_and(has_a_story))
}

/// The same cells on the open plane, if the rule runs there.
fn set_free(world: &World) -> Option<World> {
    World::new(world.rule(), Surface::Plane, world.cells().ok()?.runs()).ok()
}

fn first_difference(start: &World, steps: u64) -> Option<u64> {
    let (mut bounded, mut open) = (start.clone(), set_free(start)?);
    let mut work = 0;
    while bounded.steps() < steps && work < MOST_WORK {
        bounded.advance(1).and(open.advance(1)).ok()?;
        let population = open.population();
        // A ship that crosses a wrapping edge is still found, since `state` wraps too.
        let is_there =
            || open.runs().all(|run| run.rect().points().all(|cell| bounded.state(cell) == run.state));
        let is_inside = start.extent().encloses(open.bounds());
        if bounded.population() != population || !(is_inside || is_there()) {
            return Some(bounded.steps());
        }
        work += if is_inside { 0 } else { population } + (bounded.bytes() + open.bytes()) as u64 / 256;
    }
    None
}

/// All the ground that the pattern covers when nothing is in its way.
fn reach(start: &World, steps: u64) -> Option<Rect> {
    let mut open = set_free(start)?;
    let (mut area, mut work) = (open.bounds(), 0);
    while open.steps() < steps {
        open.advance(1).ok()?;
        area = area.union(open.bounds());
        work += open.bytes() as u64 / 256;
        if work > MOST_WORK {
            return None;
        }
    }
    Some(area)
}
