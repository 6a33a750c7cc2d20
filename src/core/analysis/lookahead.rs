//! Finding where the action will be, on a copy of the world that runs ahead of it.
//!
//! On the open plane the action is whatever changes, other than small ships in flight. Debris is
//! left behind, but what the pattern began with is kept, since a circuit is mostly still parts. On
//! a bounded board whatever leaves may come back, so the action is all that has ever been alive.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use rustc_hash::{FxHashMap, FxHashSet};

use super::objects::{Object, objects};
use crate::core::automaton::World;
use crate::core::base::{Budget, Point, Rect};

/// In this many steps the common oscillators and ships all come back to their shapes.
const CYCLE: u64 = 12;

/// A range of steps is looked at about this many times.
const LOOKS_PER_RANGE: u64 = 16;

/// A ship with a longer side than this is worth following.
const MAX_STRAY: usize = 8;

/// Finding the objects of a larger population would take more than a frame's time.
const MAX_CELLS: u64 = 30_000;

pub struct Lookahead {
    /// There is none once it has become too costly to run.
    world: Option<World>,
    /// The shapes and corners of the objects that the pattern began with.
    fixtures: FxHashSet<(u64, Point)>,
    sightings: VecDeque<Sighting>,
}

#[derive(Clone, Copy)]
struct Sighting {
    step: u64,
    action: Rect,
}

impl Lookahead {
    pub fn new(world: &World) -> Self {
        let is_affordable = Budget::SLICE.affords(world.cost()) > CYCLE;
        let mut lookahead = Self {
            world: is_affordable.then(|| world.clone()),
            fixtures: FxHashSet::default(),
            sightings: VecDeque::new(),
        };
        if is_open(world) && has_few_objects(world) {
            lookahead
                .fixtures
                .extend(objects(world).iter().map(identity));
        }
        lookahead
    }

    /// Where the action is at times spread over `steps`, which must not begin earlier than they did
    /// in the last call. If that cannot be known within the `budget`, it never is again.
    pub fn action(&mut self, steps: RangeInclusive<u64>, budget: Budget) -> Option<Vec<Rect>> {
        let mut world = self.world.take()?;
        self.run_ahead(&mut world, &steps, budget)?;
        self.world = Some(world);
        let is_stale = |next: &Sighting| next.step <= *steps.start();
        while self.sightings.get(1).is_some_and(is_stale) {
            self.sightings.pop_front();
        }
        Some(self.sightings.iter().map(|seen| seen.action).collect())
    }

    fn run_ahead(
        &mut self,
        world: &mut World,
        steps: &RangeInclusive<u64>,
        mut budget: Budget,
    ) -> Option<()> {
        let stride = (steps.end() - steps.start()) / LOOKS_PER_RANGE;
        // Whole cycles keep the fixtures in the phase that they are known by.
        let stride = stride.max(1).next_multiple_of(CYCLE);
        let is_short = |last: &Sighting| last.step < *steps.end();
        while self.sightings.back().is_none_or(is_short) {
            let step = world.steps();
            let action = if is_open(world) {
                self.action_in_the_open(world)?
            } else {
                let so_far = self.sightings.back().map(|last| last.action);
                world.bounds().union(so_far.unwrap_or_default())
            };
            self.sightings.push_back(Sighting { step, action });
            world.advance_towards(step + stride, &mut budget).ok()?;
            if budget.is_spent() {
                return None;
            }
        }
        Some(())
    }

    fn action_in_the_open(&self, world: &World) -> Option<Rect> {
        let mut changing = Rect::default();
        let mut resting = Rect::default();
        let mut fixed = Rect::default();
        for (object, motion) in motions(world)? {
            match motion {
                Motion::Changing => changing = changing.union(object.bounds),
                Motion::Resting => resting = resting.union(object.bounds),
                Motion::Straying => {}
            }
            if motion == Motion::Resting && self.fixtures.contains(&identity(&object)) {
                fixed = fixed.union(object.bounds);
            }
        }
        Some(match (changing.is_empty(), resting.is_empty()) {
            (false, _) => changing.union(fixed),
            (true, false) => resting,
            (true, true) => world.bounds(),
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Motion {
    Changing,
    /// It is a still life or a common oscillator.
    Resting,
    /// It is a small ship in flight.
    Straying,
}

/// What each object is doing, unless there are too many.
fn motions(world: &World) -> Option<impl Iterator<Item = (Object, Motion)>> {
    if !has_few_objects(world) {
        return None;
    }
    let later = world.after(CYCLE).ok().filter(has_few_objects)?;
    let mut corners_later: FxHashMap<u64, Vec<Point>> = FxHashMap::default();
    for object in objects(&later) {
        let corners = corners_later.entry(object.shape).or_default();
        corners.push(object.bounds.corner());
    }
    Some(objects(world).into_iter().map(move |object| {
        let corners = corners_later.get(&object.shape);
        let corners = corners.map_or(&[][..], Vec::as_slice);
        let motion = if corners.contains(&object.bounds.corner()) {
            Motion::Resting
        } else if is_a_stray(&object, corners) {
            Motion::Straying
        } else {
            Motion::Changing
        };
        (object, motion)
    }))
}

/// The least rectangle around all but the small ships in flight, where those can be told apart.
pub fn bounds_without_strays(world: &World) -> Rect {
    let Some(objects) = motions(world) else {
        return world.bounds();
    };
    let staying = objects.filter(|&(_, motion)| motion != Motion::Straying);
    staying.fold(Rect::default(), |all, (object, _)| all.union(object.bounds))
}

/// Whether they can be found within a frame's time. A wider range has more rows to search.
fn has_few_objects(world: &World) -> bool {
    let range = world.rule().range() as u64;
    world.population() <= MAX_CELLS && world.runs().count() as u64 * range <= 2 * MAX_CELLS
}

fn is_open(world: &World) -> bool {
    world.surface().size().is_none()
}

fn identity(object: &Object) -> (u64, Point) {
    (object.shape, object.bounds.corner())
}

/// Whether `object` is a small ship, given where its shape is to be found a cycle later.
fn is_a_stray(object: &Object, corners_later: &[Point]) -> bool {
    let within_flight = Rect::around(object.bounds.corner(), Default::default());
    let within_flight = within_flight.grown(CYCLE as i64 + 1);
    object.bounds.size().longer_side() <= MAX_STRAY
        && corners_later
            .iter()
            .any(|&corner| within_flight.contains(corner))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::automaton::{Run, Surface};

    #[test]
    fn a_wide_range_makes_fewer_cells_too_many_to_search() {
        let cells = (0..1000).map(|row| Run::new(Point::new(3 * row, 0), 1, 1));
        let action_under = |rule: &str| {
            let world = World::new(&rule.parse().unwrap(), Surface::Plane, cells.clone()).unwrap();
            Lookahead::new(&world).action_in_the_open(&world)
        };
        assert_eq!(action_under("B3/S23").unwrap().size().height, 2998);
        assert_eq!(action_under("R100,C2,S900-1000,B900-1000"), None);
    }
}
