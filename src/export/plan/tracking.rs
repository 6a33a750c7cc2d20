//! Following one object from generation to generation, such as one glider from a gun.

use std::collections::BTreeSet;

use crate::core::automaton::World;
use crate::core::base::words::grouped;
use crate::core::base::{Point, Progress, Rect, Result, fail};

/// Cells this near each other are one object, since at a range of 1 they share a neighbour.
/// A wider rule has the same reach, which holds its solid objects together.
const REACH: i64 = 2;
/// An object that has grown past this has run into something, and is let go.
const MAX_CELLS: usize = 500;
const MAX_STEPS: u64 = 100_000;

/// The cells, after each of the `steps`, of the object that has the cell `at` in `world`. It has
/// none before then, or once it is lost.
pub fn track(
    mut world: World,
    at: Point,
    steps: &[u64],
    progress: &dyn Progress,
) -> Result<Vec<Vec<Point>>> {
    let last = steps[steps.len() - 1];
    if last.saturating_sub(world.steps()) > MAX_STEPS {
        let most = grouped(MAX_STEPS);
        fail!(
            "that is past the limit of {most} steps to track an object for; give `track` a later generation"
        );
    }
    if world.state(at) == 0 {
        fail!(
            "there is no object to track at {at}; give one of its live cells, and the generation that it is there in"
        );
    }
    let mut cells = object(&world, [at]);
    let mut found = Vec::new();
    for &step in steps {
        while world.steps() < step && !cells.is_empty() {
            world.advance(1)?;
            cells = object(&world, cells.iter().flat_map(|&cell| around(cell, 1)));
        }
        progress.report(step, last)?;
        let is_there = world.steps() == step;
        found.push(cells.iter().copied().filter(|_| is_there).collect());
    }
    Ok(found)
}

fn around(cell: Point, reach: i64) -> impl Iterator<Item = Point> {
    Rect::at(cell).grown(reach).points()
}

/// The live cells among the `seeds`, and all that hang together with them.
fn object(world: &World, seeds: impl IntoIterator<Item = Point>) -> BTreeSet<Point> {
    let mut cells = BTreeSet::new();
    let mut waiting = Vec::from_iter(seeds);
    while let Some(place) = waiting.pop() {
        if let Some(cell) = world.surface().fold(place)
            && world.state(cell) != 0
            && cells.insert(cell)
        {
            waiting.extend(around(cell, REACH));
        }
        if cells.len() > MAX_CELLS {
            return BTreeSet::new();
        }
    }
    cells
}
