//! Holds HashLife, alone and under the driver, to the engines that step cell by cell.

use proptest::prelude::*;

use super::*;
use crate::core::automaton::engine::cell_by_cell;
use crate::core::automaton::engine::tests::assert_agree;
use crate::core::automaton::{Cells, Surface, World};
use crate::core::base::random::seeded;
use crate::core::base::{Rng, Size};

const GOSPER_GUN: &[&str] = &[
    "........................O...........",
    "......................O.O...........",
    "............OO......OO............OO",
    "...........O...O....OO............OO",
    "OO........O.....O...OO..............",
    "OO........O...O.OO....O.O...........",
    "..........O.....O.......O...........",
    "...........O...O....................",
    "............OO......................",
];
const GLIDER: &[&str] = &[".O.", "..O", "OOO"];
const ACORN: &[&str] = &[".O.....", "...O...", "OO..OOO"];

fn cells(rows: &[&str]) -> Cells {
    let mut cells = Cells::default();
    for (row, marks) in (0..).zip(rows) {
        for (col, mark) in (0..).zip(marks.chars()) {
            cells
                .add(Point::new(row, col), 1, State::from(mark == 'O'))
                .unwrap();
        }
    }
    cells
}

fn life(runs: impl Iterator<Item = Run> + Clone) -> World {
    World::new(&Rule::default(), Surface::Plane, runs).unwrap()
}

fn soup(rule: &Rule, area: Rect, seed: u64) -> Vec<Run> {
    let mut rng = Rng::new(seed);
    let mut state = || (rng.below(2) * rng.below(rule.states().min(4))) as State;
    let runs = area.points().map(|cell| Run::new(cell, 1, state()));
    runs.filter(|run| run.state != 0).collect()
}

/// HashLife, and the engine that it is held to, on the same cells.
struct Engines {
    hashed: HashLife,
    stepped: Box<dyn Engine>,
    states: usize,
}

impl Engines {
    fn new(rule: &Rule, runs: impl Iterator<Item = Run> + Clone) -> Self {
        let phases = rule.phases_on_the_plane().unwrap();
        Self {
            stepped: cell_by_cell(&phases, Surface::Plane, runs.clone()).unwrap(),
            hashed: HashLife::new(phases, Tree::of_runs(runs).into()),
            states: rule.states(),
        }
    }

    fn agree_after(&mut self, action: impl Fn(&mut dyn Engine) -> Result<()>) {
        action(&mut self.hashed).unwrap();
        action(&mut *self.stepped).unwrap();
        assert_agree(&self.hashed, &*self.stepped, self.states);
    }
}

fn rules() -> impl Strategy<Value = Rule> {
    let notations = prop_oneof![
        "Life|HighLife|WireWorld|Langtons-Ant|W30|B2-a/S12|2a3/2e/4",
        "B[0-8]{0,4}/S[0-8]{0,5}",
        "B[1-8]{1,3}/S[0-8]{0,4}/C[3-9]",
        "B[0-4]{1,3}/S[0-4]{0,3}[VH]",
        "MAP[A-Za-z0-9]{85}A",
    ];
    notations.prop_map(|name| Rule::built_in_table(&name).unwrap_or_else(|| name.parse().unwrap()))
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn jumps_and_edits_give_the_cells_that_single_steps_do(
        rule in rules(),
        (row, col) in (-70..60i64, -70..60i64),
        stages in prop::collection::vec((0..40u64, -20..20i64, 1..40usize, 0..2u8), 1..4),
        seed: u64,
    ) {
        let area = Rect::new(Point::new(row, col), Size::new(20, 12));
        let mut engines = Engines::new(&rule, soup(&rule, area, seed).into_iter());
        for (steps, offset, len, state) in stages {
            engines.agree_after(|engine| engine.advance(steps));
            let run = Run::new(Point::new(row + offset, col - offset), len, state);
            engines.agree_after(|engine| engine.set(run));
        }
        engines.hashed = engines.hashed.clone();
        engines.agree_after(|engine| engine.advance(5));
    }
}

#[test]
fn a_jump_that_is_cut_short_again_and_again_still_arrives() {
    let mut engines = Engines::new(&Rule::default(), cells(ACORN).runs());
    let mut steps_left = 8192;
    let mut fruitless_tries = 0;
    while steps_left > 0 {
        let taken = engines
            .hashed
            .advance_within(steps_left, &mut Budget::new(1));
        steps_left -= taken.clone().unwrap();
        fruitless_tries += u32::from(taken.unwrap() == 0);
    }
    assert!(fruitless_tries > 100, "{fruitless_tries}");
    engines.stepped.advance(8192).unwrap();
    engines.agree_after(|_| Ok(()));
}

#[test]
fn memory_is_capped_and_the_cells_are_the_same() {
    const MAX_BYTES: usize = 200_000;
    let mut engines = Engines::new(&Rule::default(), cells(ACORN).runs());
    engines.hashed.max_bytes = MAX_BYTES;
    let mut steps_left = 4096;
    let mut collections = 0;
    while steps_left > 0 {
        let hashed = &mut engines.hashed;
        steps_left -= hashed
            .advance_within(steps_left, &mut Budget::new(1 << 20))
            .unwrap();
        match &hashed.universe {
            Some(universe) => assert!(universe.memory() <= MAX_BYTES),
            None => collections += 1,
        }
    }
    assert!(collections > 5, "{collections}");
    engines.stepped.advance(4096).unwrap();
    engines.agree_after(|_| Ok(()));

    // One step of this takes several batches.
    let area = Size::new(1200, 1200).into();
    let mut engines = Engines::new(
        &Rule::default(),
        soup(&Rule::default(), area, 1).into_iter(),
    );
    engines.hashed.max_bytes = 1000;
    let tries = (0..1000).map(|_| engines.hashed.advance_within(64, &mut Budget::new(1 << 10)));
    let error = tries.filter_map(Result::err).next().unwrap();
    assert!(error.to_string().contains("past the limit"), "{error}");
}

#[test]
fn a_gun_takes_a_billion_steps_and_stays_a_tree() {
    let mut world = life(cells(GOSPER_GUN).runs()).after(1 << 30).unwrap();
    assert_eq!(world.population(), 178_957_021);
    world.advance(1).unwrap();
    world.advance(29).unwrap();
    assert_eq!(world.population(), 178_957_021 + 5);
    assert!(world.is_giant());
}

#[test]
fn a_glider_flies_as_far_as_the_limit_on_coordinates() {
    let start = life(cells(GLIDER).runs());
    let distance = limits::COORDINATE - 8;
    let far = start.after(4 * distance as u64).unwrap();
    assert_eq!(far.shift_from(&start), Some(Point::new(distance, distance)));
    assert_eq!(far.after(1).unwrap().population(), 5);
    let error = far.after(1000).err().unwrap().to_string();
    assert!(error.contains("past the limit"), "{error}");
}

#[test]
fn a_fingerprint_after_a_long_skip_can_be_compared_with_those_that_follow() {
    let mut world = life(cells(GLIDER).runs()).after(1 << 24).unwrap();
    let first = world.fingerprint(world.bounds());
    for _ in 0..4 {
        world.advance(1).unwrap();
    }
    assert_eq!(world.fingerprint(world.bounds()), first);
}
