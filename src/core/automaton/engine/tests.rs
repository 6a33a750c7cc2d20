//! Holds the bit engine, on every instruction set and surface, to the plain engine.

use std::fmt;

use proptest::prelude::*;

use super::bits::{BitEngine, Kernel, Level};
use super::plain::PlainEngine;
use super::*;
use crate::core::automaton::rule::Definition;
use crate::core::automaton::{Edges, Matrix, Move, StateKind, World};
use crate::core::base::random::seeded;
use crate::core::base::{Orientation, Rng, Size};

/// The best instructions that the processor has, AVX2 if it has better, and none.
pub(super) fn every_level() -> [Level; 3] {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let usual = best.as_avx2().map_or(best, Level::Avx2);
    #[cfg(not(target_arch = "x86_64"))]
    let usual = best;
    [best, usual, Level::fallback()]
}

/// The plain engine, and the bit engine at every level of instructions, on the same board.
struct Engines {
    oracle: PlainEngine,
    others: [BitEngine; 3],
    states: usize,
}

impl Engines {
    fn new(rule: &Rule, surface: Surface, runs: &[Run]) -> Self {
        let with_level = |level| {
            let kernel = Kernel::new(rule, level).unwrap();
            BitEngine::new(vec![kernel], surface, runs.iter().copied()).unwrap()
        };
        Self {
            oracle: PlainEngine::new(rule, surface, runs.iter().copied()).unwrap(),
            others: every_level().map(with_level),
            states: rule.states(),
        }
    }

    /// Does the same to every engine, and checks that they all read alike afterwards.
    fn agree_after(&mut self, action: impl Fn(&mut dyn Engine) -> Result<()>) {
        action(&mut self.oracle).unwrap();
        for other in &mut self.others {
            action(other).unwrap();
            assert_agree(other, &self.oracle, self.states);
        }
    }

    fn agree_for(&mut self, steps: u64) {
        for _ in 0..steps {
            self.agree_after(|engine| engine.advance(1));
        }
    }
}

/// Random cells in `area`, at a random density.
fn soup(rule: &Rule, area: Rect, seed: u64) -> Vec<Run> {
    let mut rng = Rng::new(seed);
    let density = rng.fraction();
    let mut runs = Vec::new();
    for cell in area.points() {
        if rng.fraction() < density {
            // Dying cells do nothing, so most cells of such a rule are made alive.
            let is_alive = rule.state_kind() == StateKind::Ages && rng.below(3) > 0;
            let choices = if is_alive { 1 } else { rule.states() - 1 };
            runs.push(Run::new(cell, 1, 1 + rng.below(choices) as State));
        }
    }
    runs
}

fn world(rule: &Rule, surface: Surface, runs: &[Run]) -> World {
    World::new(rule, surface, runs.iter().copied()).unwrap()
}

fn life_like() -> impl Strategy<Value = Rule> {
    let states = prop_oneof![Just(2), 3..10usize, 10..=256usize, Just(256)];
    let any_rule = ("[0-8]{0,5}", "[0-8]{0,6}", states)
        .prop_map(|(b, s, c)| format!("B{b}/S{s}/C{c}").parse().unwrap());
    prop_oneof![1 => Just(Rule::default()), 3 => any_rule]
}

fn for_the_plane() -> impl Strategy<Value = Rule> {
    life_like().prop_filter("B0 needs a bounded board", Rule::keeps_space_empty)
}

fn matrix() -> impl Strategy<Value = Rule> {
    use prop::collection::vec;
    let strength = prop_oneof![4 => Just(0), 3 => 1..4u8, 1 => any::<u8>()];
    let rows = (2..=8usize).prop_flat_map(move |n| vec(vec(strength.clone(), n + 1), n));
    let threshold = prop_oneof![3 => 1..10u8, 1 => 1..=255u8];
    let any_matrix = (rows, threshold).prop_map(|(mut rows, threshold)| {
        rows.push(vec![0; rows.len() + 1]);
        Matrix::new(rows, threshold).unwrap()
    });
    prop_oneof![1 => Just(Matrix::rps()), 4 => any_matrix].prop_map(Rule::new)
}

/// Mistakes gather where a board ends at the end of a word, or just beside it.
fn widths() -> impl Strategy<Value = usize> {
    let awkward = prop::sample::select(vec![1, 2, 63, 64, 65, 127, 128, 129]);
    prop_oneof![awkward, 3..140usize]
}

/// Asserts that an `engine` with this many `states` gives the `oracle`'s answer to every question.
pub(super) fn assert_agree(engine: &dyn Engine, oracle: &dyn Engine, states: usize) {
    let bounds = oracle.bounds();
    let window = bounds.moved(Point::new(1, -2));
    let read = |engine: &dyn Engine| {
        let mut census = vec![0; states];
        engine.count_states(&mut census);
        let runs = [engine.runs(), engine.runs_within(window)].map(Vec::from_iter);
        let occupied = [3, 40].map(|shrink| engine.sample(window, shrink).map(|state| state != 0));
        let totals = (engine.population(), census, engine.bounds());
        let cells = (engine.sample(window, 1), engine.state(bounds.centre()));
        (totals, runs, occupied, cells)
    };
    assert_eq!(read(engine), read(oracle));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn bounded_boards_follow_the_definition(
        rule in prop_oneof![life_like(), matrix()],
        width in widths(),
        height in 1..14usize,
        edges in prop::sample::select(vec![Edges::Wrap, Edges::Dead]),
        seed: u64,
    ) {
        let size = Size::new(width, height);
        let runs = soup(&rule, size.into(), seed);
        let mut engines = Engines::new(&rule, Surface::new(edges, size), &runs);
        engines.agree_for(3);
        let stripe = Run::new(Point::ORIGIN, width, (seed % 2) as State);
        engines.agree_after(|engine| engine.set(stripe));
        engines.agree_for(2);
    }

    #[test]
    fn the_open_plane_follows_the_definition(
        rule in for_the_plane(),
        (row, col) in (-78..32i64, -78..32i64),
        seed: u64,
    ) {
        let area = Rect::new(Point::new(row, col), Size::new(12, 12));
        Engines::new(&rule, Surface::Plane, &soup(&rule, area, seed)).agree_for(12);
    }

    /// The writes fall around a corner that four tiles share, and often among rows that sleep.
    #[test]
    fn the_open_plane_can_be_written_to_at_any_time(
        rule in prop::sample::select(vec!["Life", "B3/S012345678", "B2/S", "23/3/4"]),
        writes in prop::collection::vec((-3..3i64, -4..3i64, 1..4usize, 0..2u8, 0..5u64), 1..12),
    ) {
        let mut engines = Engines::new(&rule.parse().unwrap(), Surface::Plane, &[]);
        for (row, col, len, state, steps) in writes {
            let run = Run::new(Point::new(row, col), len, state);
            engines.agree_after(|engine| engine.set(run));
            engines.agree_for(steps);
        }
        engines.agree_for(4);
    }

    #[test]
    fn a_fingerprint_is_of_the_cells_in_its_area_wherever_that_lies(
        rule in for_the_plane(),
        (row, col) in (-90..90i64, -90..90i64),
        seed: u64,
    ) {
        let area = Rect::from(Size::new(70, 5));
        let shift = Point::new(row, col);
        let crowded = soup(&rule, area.grown(2), seed);
        let inside = crowded.iter().filter(|run| area.contains(run.start()));
        let moved: Vec<Run> = inside.map(|run| run.moved(shift)).collect();
        let fingerprints = |runs: &[Run], area| {
            let engines = Engines::new(&rule, Surface::Plane, runs);
            [engines.oracle.fingerprint(area), engines.others[0].fingerprint(area)]
        };
        let expected = fingerprints(&crowded, area);
        prop_assert_eq!(fingerprints(&moved, area.moved(shift)), expected);
        if let Some((_, fewer)) = moved.split_first() {
            let changed = fingerprints(fewer, area.moved(shift));
            prop_assert_ne!(changed[0], expected[0]);
            prop_assert_ne!(changed[1], expected[1]);
        }
    }
}

#[test]
fn a_full_rps_board_follows_the_definition() {
    let rule = Rule::new(Matrix::rps());
    let size = Size::new(130, 24);
    for surface in [Surface::Torus(size), Surface::Walled(size)] {
        let mut engines = Engines::new(&rule, surface, &soup(&rule, size.into(), 3));
        engines.agree_for(10);
        assert_eq!(engines.oracle.population(), 130 * 24);
        engines.agree_for(20);
    }
}

#[test]
fn sleeping_and_sweeping_change_nothing_over_a_long_run() {
    let size = Size::new(1400, 1400);
    let middle = Rect::around(size.centre(), Size::new(150, 150));
    let rules = [
        "Life",
        "Life",
        "B36/S23",
        "B3678/S34678",
        "345/2/4",
        "23/34/6",
    ];
    for (seed, rule) in (0..).zip(rules) {
        let rule: Rule = rule.parse().unwrap();
        let runs = soup(&rule, middle, seed);
        let open = world(&rule, Surface::Plane, &runs).after(600).unwrap();
        let walled = world(&rule, Surface::Walled(size), &runs)
            .after(600)
            .unwrap();
        assert!(open.runs().eq(walled.runs()), "{rule}");
    }
}

#[test]
fn a_board_shared_between_threads_steps_as_a_small_one_does() {
    let life = Rule::default();
    let runs = soup(&life, Rect::new(Point::new(30, 30), Size::new(140, 140)), 7);
    let on_a_torus = |side| world(&life, Surface::Torus(Size::new(side, side)), &runs);
    let small = on_a_torus(200).after(25).unwrap();
    let large = on_a_torus(4000).after(25).unwrap();
    assert!(small.population() > 0);
    assert!(small.runs().eq(large.runs()));
}

#[test]
fn a_plane_stepped_in_bands_gives_what_single_steps_do() {
    let area = Rect::new(Point::new(-900, -700), Size::new(1500, 1700));
    for rule in ["Life", "B2/S", "345/2/4", "B026/S1"] {
        let rule: Rule = rule.parse().unwrap();
        let mut rng = Rng::new(1);
        let cells = area.points().filter(|_| rng.below(3) == 0);
        let runs: Vec<Run> = cells.map(|cell| Run::new(cell, 1, 1)).collect();
        let phases = rule.phases_on_the_plane().unwrap();
        let mut in_bands = cell_by_cell(&phases, Surface::Plane, runs.into_iter()).unwrap();
        let mut singly = in_bands.snapshot();
        for steps in [64, 131, 1, 20] {
            in_bands.advance(steps).unwrap();
            (0..steps).for_each(|_| singly.advance(1).unwrap());
            assert!(in_bands.runs().eq(singly.runs()));
        }
        assert!(singly.population() > 50_000);
    }
}

/// A family that no kernel knows: each cell copies the one that lies 20 columns to its west.
#[derive(Debug, PartialEq)]
struct Drift;

impl fmt::Display for Drift {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("drift")
    }
}

impl Definition for Drift {
    fn family(&self) -> &'static str {
        "a drifting rule"
    }

    fn states(&self) -> usize {
        3
    }

    fn state_kind(&self) -> StateKind {
        StateKind::Colors
    }

    fn neighbourhood(&self) -> &[Point] {
        const { &[Point::new(0, -20)] }
    }

    fn symmetries(&self) -> &[Orientation] {
        const { &[Orientation::new(false, 0)] }
    }

    fn next(&self, _: State, neighbours: &[State]) -> State {
        neighbours[0]
    }
}

#[test]
fn a_rule_with_only_a_definition_runs_on_every_surface() {
    let size = Size::new(50, 3);
    let after_three_steps = |surface| {
        let mut world = world(&Rule::new(Drift), surface, &[]);
        let first = Move {
            after: 0,
            cell: Point::new(1, 4),
            state: 2,
        };
        world.play(&[first]).unwrap();
        Vec::from_iter(world.after(3).unwrap().runs())
    };
    let at = |col| [Run::new(Point::new(1, col), 1, 2)];
    assert_eq!(after_three_steps(Surface::Plane), at(64));
    assert_eq!(after_three_steps(Surface::Torus(size)), at(14));
    assert_eq!(after_three_steps(Surface::Walled(size)), []);
}
