//! Boards for a quiz: all different, none dull, and each about as much work as the next.

use std::collections::HashSet;

use crate::core::automaton::{Edges, Surface, World};
use crate::core::base::{Point, Progress, Rect, Result, Rng, fail, misuse};
use crate::core::preset::Preset;

/// A board is judged by this many steps, however many are shown, so that a key with more or fewer
/// generations than its quiz still has the same boards.
const STEPS: usize = 4;
/// The usual amount of work is taken from this many lively boards.
const SAMPLE: usize = 41;
/// A board's population and its work may differ from the usual by this share.
const TOLERANCE: f64 = 0.15;
const TRIES_PER_BOARD: usize = 300;
/// Nobody works a larger board by hand.
const MAX_CELLS: usize = 1 << 16;
/// Boards are compared cell by cell, so on the open plane one may spread no wider than this.
const MAX_SPREAD: usize = 4096;

/// How much there is to do on a board.
#[derive(Clone, Copy)]
struct Work {
    population: f64,
    /// The births and deaths in all the steps.
    changes: f64,
}

/// The seeds of the given number of boards of `preset`. Asking for more never changes the first
/// ones.
pub fn seeds(
    preset: &Preset,
    seed: u64,
    count: usize,
    progress: &dyn Progress,
) -> Result<Vec<u64>> {
    let size = preset.natural_size();
    if !preset.is_random() {
        misuse!(
            "'{}' always starts the same; --variants needs a preset with a soup, such as `soup --size 8x8`",
            preset.origin
        );
    }
    if size.area() > MAX_CELLS {
        fail!(
            "a {size} board is past the limit of {MAX_CELLS} cells for --variants; choose a smaller --size"
        );
    }
    if preset.export.edges_matter == Some(true) && preset.edges == Edges::Open {
        misuse!(
            "'{}' wants edges that matter, and the open plane has none; give --edges wrap or dead",
            preset.origin
        );
    }
    let mut rng = Rng::new(seed);
    let mut seen = HashSet::new();
    let mut lively = Vec::new();
    let mut chosen = Vec::new();
    let mut usual = None;
    for _ in 0..TRIES_PER_BOARD * count.max(SAMPLE) {
        let seed = rng.seed();
        let mut world = preset.start(size, seed)?;
        world.advance(preset.skip)?;
        let is_new = seen.insert(world.fingerprint(world.bounds()));
        let is_wanted =
            is_new && (preset.export.edges_matter != Some(true) || edges_matter(&world));
        if let Some(work) = work(&world)?.filter(|_| is_wanted) {
            lively.push((seed, work));
        }
        if lively.len() == SAMPLE {
            usual.get_or_insert_with(|| middle(&lively));
        }
        if let Some(usual) = usual {
            chosen.extend(
                lively
                    .drain(..)
                    .filter(|&(_, work)| work.is_like(usual))
                    .map(|(seed, _)| seed),
            );
        }
        if chosen.len() >= count {
            chosen.truncate(count);
            return Ok(chosen);
        }
        progress.report(chosen.len() as u64, count as u64)?;
    }
    fail!(
        "this soup gives too few lively boards that are alike in difficulty; \
         ask for fewer --variants, or choose a larger --size or another density"
    )
}

/// Gives `None` for a board that dies, freezes or repeats within the steps.
fn work(start: &World) -> Result<Option<Work>> {
    let mut area = start.extent();
    if start.surface().size().is_none() {
        if area.size().longer_side() > MAX_SPREAD {
            fail!(
                "a pattern of {} is past the limit of {MAX_SPREAD} cells a side for --variants; \
                 lower --skip, or choose other --edges",
                area.size()
            );
        }
        area = area.grown(STEPS as i64);
    }
    let mut world = start.clone();
    let mut boards = vec![world.sample(area, 1)];
    let mut changes = 0;
    for step in 0..STEPS {
        world.advance(1)?;
        let board = world.sample(area, 1);
        if world.population() == 0 || boards.contains(&board) {
            return Ok(None);
        }
        let pairs = board.values().iter().zip(boards[step].values());
        changes += pairs.filter(|(now, then)| now != then).count();
        boards.push(board);
    }
    Ok(Some(Work {
        population: start.population() as f64,
        changes: changes as f64,
    }))
}

/// Whether the first step would come out otherwise if the edges were of the other kind.
fn edges_matter(world: &World) -> bool {
    let Some(size) = world.surface().size() else {
        return false;
    };
    let rule = world.rule();
    let next = |cell: Point, edges| {
        let state = |&offset: &Point| {
            Surface::new(edges, size)
                .fold(cell + offset)
                .map_or(0, |own| world.state(own))
        };
        rule.next(
            world.state(cell),
            &Vec::from_iter(rule.neighbourhood().iter().map(state)),
        )
    };
    Rect::from(size)
        .points()
        .any(|cell| next(cell, Edges::Wrap) != next(cell, Edges::Dead))
}

fn middle(boards: &[(u64, Work)]) -> Work {
    let median = |measure: fn(&Work) -> f64| {
        let mut values: Vec<f64> = boards.iter().map(|(_, work)| measure(work)).collect();
        values.sort_by(f64::total_cmp);
        values[values.len() / 2]
    };
    Work {
        population: median(|work| work.population),
        changes: median(|work| work.changes),
    }
}

impl Work {
    fn is_like(self, usual: Self) -> bool {
        let is_near = |own: f64, usual: f64| (own - usual).abs() <= TOLERANCE * usual;
        is_near(self.population, usual.population) && is_near(self.changes, usual.changes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::preset::{Overrides, Source};

    #[test]
    fn a_pattern_that_has_spread_far_is_refused_before_it_is_sampled() {
        let source = Source::Text("#Life 1.06\n0 0\n5000000 5000000".into());
        let preset = Preset::load(&source, &Overrides::default()).unwrap();
        let world = preset.start(preset.natural_size(), 0).unwrap();
        assert!(work(&world).is_err());
    }
}
