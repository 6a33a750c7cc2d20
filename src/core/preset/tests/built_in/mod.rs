//! Each built-in preset does what its description says.
//!
//! A test is named after its preset, with `_` for `-`, which is how a missing one is noticed. The
//! classics have a table instead.

mod classics;
mod generations;
mod life;
mod life_like;
mod matrix;
mod tables;
mod wide;

use std::collections::BTreeSet;
use std::ops::Range;

use super::{assert_symmetric, cells};
use crate::core::analysis::{Fate, Forecast};
use crate::core::automaton::{Rule, Run, State, World};
use crate::core::base::{Orientation, Point, Rng, Unwatched};
use crate::core::preset::{Overrides, Preset, Source, library};

/// The cells on the board of a soup that names no size.
const SOUP_CELLS: u64 = 160 * 90;

fn load(name: &str) -> Preset {
    let source = Source::built_in(name).unwrap();
    Preset::load(&source, &Overrides::default()).unwrap()
}

fn start(name: &str) -> World {
    let preset = load(name);
    preset.start(preset.natural_size(), 1).unwrap()
}

/// A start for each symmetry and matrix that the screensaver may choose for the preset.
fn showings(name: &str) -> Vec<World> {
    let preset = load(name);
    let mut worlds: Vec<World> = Vec::new();
    let mark = |world: &World| (world.rule().clone(), world.fingerprint(world.extent()));
    for seed in 0..30 {
        let varied = preset.varied(&mut Rng::new(seed));
        let world = varied.start(varied.natural_size(), 1).unwrap();
        if worlds.iter().all(|known| mark(known) != mark(&world)) {
            worlds.push(world);
        }
    }
    worlds
}

fn after(world: &World, steps: u64) -> World {
    world.after(steps).unwrap()
}

fn fate(world: &World) -> Fate {
    Forecast::of(world, None, &Unwatched).unwrap().fate
}

/// The cells of `world`, moved as far as `by` and wrapped as its surface wraps.
fn moved(world: &World, by: Point) -> BTreeSet<(Point, State)> {
    let wrap = |cell| world.surface().fold(cell + by).unwrap();
    cells(world)
        .into_iter()
        .map(|(cell, state)| (wrap(cell), state))
        .collect()
}

/// The share of the board's cells for which `holds` is true.
fn share(world: &World, holds: impl Fn(Point) -> bool) -> f64 {
    let board = world.extent();
    let count = board.points().filter(|&cell| holds(cell)).count();
    count as f64 / board.size().area() as f64
}

/// The share of the board that is alive, and not yet dying.
fn alive(world: &World) -> f64 {
    share(world, |cell| world.state(cell) == 1)
}

/// The cells, empty ones too, that keep their state all through the next `steps`.
fn resting(world: &World, steps: u64) -> Vec<Point> {
    let mut resting: Vec<Point> = world.extent().points().collect();
    let mut later = after(world, 0);
    for _ in 0..steps {
        later.advance(1).unwrap();
        resting.retain(|&cell| later.state(cell) == world.state(cell));
    }
    resting
}

/// The share of the board that changes at some time in the next `steps`.
fn stirred(world: &World, steps: u64) -> f64 {
    1.0 - resting(world, steps).len() as f64 / world.extent().size().area() as f64
}

/// The share of the live cells that stay alive all through the next `steps`.
fn lasting(world: &World, steps: u64) -> f64 {
    let mut cells = resting(world, steps);
    cells.retain(|&cell| world.state(cell) == 1);
    cells.len() as f64 / world.census()[1] as f64
}

/// The share of cells that have a neighbour in another state, which falls as patches grow.
fn borders(world: &World) -> f64 {
    share(world, |cell| {
        world.neighbours(cell) != [world.state(cell); 8]
    })
}

/// The state of the cell the given number of rows and columns from `cell`, on a board that wraps.
fn beside(world: &World, cell: Point, rows: i64, cols: i64) -> State {
    let place = world.surface().fold(cell + Point::new(rows, cols));
    world.state(place.unwrap())
}

/// Of the straight lines through cells that `is_on_line` picks, the share that are diagonal.
fn slant(world: &World, is_on_line: impl Fn(Point) -> bool) -> f64 {
    let lines = |row: i64, col: i64| {
        share(world, |cell| {
            let along = |far: i64| {
                world
                    .surface()
                    .fold(cell + Point::new(row * far, col * far))
            };
            (0..5).all(|far| along(far).is_some_and(&is_on_line))
        })
    };
    let diagonal = lines(1, 1) + lines(1, -1);
    diagonal / (diagonal + lines(0, 1) + lines(1, 0))
}

#[track_caller]
fn assert_within(what: &str, value: f64, range: Range<f64>) {
    assert!(
        range.contains(&value),
        "{what}: {value} is not in {range:?}"
    );
}

#[test]
fn every_built_in_scene_has_a_test() {
    let sources = [
        include_str!("generations.rs"),
        include_str!("life.rs"),
        include_str!("life_like.rs"),
        include_str!("matrix.rs"),
        include_str!("tables.rs"),
        include_str!("wide.rs"),
    ];
    let lines: Vec<&str> = sources.into_iter().flat_map(str::lines).collect();
    assert!(library::staged().count() >= 50);
    for name in library::staged().map(|preset| preset.name) {
        let signature = format!("fn {}() {{", name.replace('-', "_"));
        let has_test = lines.windows(2).any(|pair| pair == ["#[test]", &signature]);
        assert!(has_test, "add a test of what {name} does: {signature}");
    }
}

#[test]
fn the_shuffle_is_varied_and_a_third_of_it_is_life() {
    let mut scenes: Vec<Preset> = library::staged().map(|preset| load(preset.name)).collect();
    scenes.retain(|scene| scene.saver.playlist != Some(false));
    assert!(scenes.len() >= 30, "only {} scenes", scenes.len());
    for scene in &scenes {
        let word = &scene.saver.looks_like;
        assert!(word.is_some(), "say what {} looks like", scene.name);
        let alike = scenes
            .iter()
            .filter(|other| other.saver.looks_like == *word);
        assert!(5 * alike.count() <= scenes.len(), "too many of {word:?}");
    }
    let seconds = |scene: &Preset| scene.saver.max_time.unwrap().0;
    let all: f64 = scenes.iter().map(seconds).sum();
    scenes.retain(|scene| scene.rule == Rule::default());
    let life: f64 = scenes.iter().map(seconds).sum();
    assert_within("Life's share of the time", life / all, 0.36..0.5);
}
