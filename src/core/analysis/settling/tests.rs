use std::collections::HashMap;

use rayon::prelude::*;

use super::*;
use crate::core::analysis::samples::{R_PENTOMINO, world};
use crate::core::analysis::{Fate, Forecast};
use crate::core::automaton::{Rule, Run};
use crate::core::base::{Rect, Rng, Size, Unwatched};

/// Gives the watch so little at a time that every look ahead is stopped and resumed.
fn watch_to_the_end(mut world: World) -> Verdict {
    let mut watch = EndingDetector::new();
    loop {
        watch.observe(&world);
        while watch.is_looking_ahead() {
            watch.look_ahead(&world, &mut Budget::new(1)).unwrap();
        }
        if let Some(verdict) = watch.verdict() {
            return verdict;
        }
        assert!(world.steps() < 200_000, "the scene never ends");
        world.advance(1).unwrap();
    }
}

fn soup(size: Size, seed: u64) -> World {
    let mut rng = Rng::new(seed);
    let alive = Rect::from(size).points().filter(|_| rng.fraction() < 0.35);
    let runs: Vec<Run> = alive.map(|cell| Run::new(cell, 1, 1)).collect();
    World::new(&Rule::default(), Surface::Torus(size), runs.into_iter()).unwrap()
}

/// Checks the verdict on a soup against what hindsight says of the same board.
fn checked_ending(size: Size, seed: u64) -> Ending {
    let fate = |world: &World, limit| Forecast::of(world, Some(limit), &Unwatched).unwrap().fate;
    let start = soup(size, seed);
    let Verdict { ending, steps } = watch_to_the_end(start.clone());
    match (ending, fate(&start, steps)) {
        (Ending::Extinct, Fate::Extinct { after }) => assert_eq!(steps, after),
        (Ending::Still, Fate::Still { after }) => assert_eq!(steps, after + 1),
        (Ending::Oscillator, Fate::Oscillator { after, period }) => {
            assert_eq!(steps, after + period)
        }
        (Ending::Settled, Fate::Settled { after, .. }) => {
            assert!(steps - after <= 200, "seed {seed} was noticed late");
            // Nothing more ever happens if the board is already on its final cycle.
            let future = fate(&start.after(steps).unwrap(), 100_000);
            assert!(
                matches!(future, Fate::Oscillator { after: 0, .. }),
                "seed {seed}"
            );
        }
        disagreement => panic!("seed {seed}: {disagreement:?}"),
    }
    ending
}

fn endings_of_soups(size: impl Fn(usize) -> Size + Sync) -> HashMap<Ending, usize> {
    let check = |seed: usize| checked_ending(size(seed), seed as u64);
    let endings: Vec<Ending> = (0..1000).into_par_iter().map(check).collect();
    let mut counts = HashMap::new();
    for ending in endings {
        *counts.entry(ending).or_default() += 1;
    }
    counts
}

#[test]
fn a_thousand_tiny_soups_each_end_for_the_right_reason() {
    let endings = endings_of_soups(|seed| Size::new(1 + seed % 23, 1 + seed / 23 % 17));
    assert_eq!(endings.len(), 4, "{endings:?}");
}

#[test]
fn a_thousand_screen_sized_soups_each_end_for_the_right_reason() {
    let endings = endings_of_soups(|_| Size::new(240, 135));
    assert!(endings[&Ending::Oscillator] > 900, "{endings:?}");
}

#[test]
fn an_r_pentomino_with_room_runs_its_whole_course() {
    let verdict = watch_to_the_end(world(R_PENTOMINO, Surface::Plane));
    assert_eq!(verdict.ending, Ending::Settled);
    assert!((1103..=1303).contains(&verdict.steps));
}

#[test]
fn a_glider_ends_a_scene_only_if_it_will_never_hit_anything() {
    let with_block_in_row = |row: usize| {
        let rows = format!("bo$2bo$3o{}$250b2o$250b2o!", row - 2);
        watch_to_the_end(world(&rows, Surface::Torus(Size::new(300, 300))))
    };
    let missed = with_block_in_row(100);
    assert_eq!(missed.ending, Ending::Settled);
    assert_eq!(missed.steps, 189);
    assert!(with_block_in_row(250).steps > 4 * 245);
}
