//! Holds the byte engine, with each kernel and on every surface, to the plain one.

use std::fmt;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::core::automaton::engine::plain::PlainEngine;
use crate::core::automaton::engine::tests::assert_agree;
use crate::core::automaton::engine::{cell_by_cell, outgrown};
use crate::core::automaton::rule::{Definition, LargerThanLife, Neighbourhood, Shape};
use crate::core::automaton::{Edges, Matrix, StateKind};
use crate::core::base::random::seeded;
use crate::core::base::{Orientation, Rng, Size, limits};

/// The byte engine and the oracle, on the same board.
struct Pair {
    oracle: PlainEngine,
    engine: Box<dyn Engine>,
    states: usize,
}

impl Pair {
    fn new(phases: &[Rule], surface: Surface, runs: &[Run]) -> Self {
        Self {
            oracle: PlainEngine::with_phases(phases, surface, runs.iter().copied()).unwrap(),
            engine: Box::new(ByteEngine::new(phases, surface, runs.iter().copied()).unwrap()),
            states: phases[0].states(),
        }
    }

    /// Does the same to both engines, and checks that they read alike afterwards.
    fn agree_after(&mut self, action: impl Fn(&mut dyn Engine) -> Result<()>) {
        action(&mut self.oracle).unwrap();
        action(&mut *self.engine).unwrap();
        assert_agree(&*self.engine, &self.oracle, self.states);
    }

    fn agree_for(&mut self, steps: u64) {
        for _ in 0..steps {
            self.agree_after(|engine| engine.advance(1));
        }
    }
}

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

fn engine(rule: &Rule, surface: Surface, runs: &[Run]) -> ByteEngine {
    ByteEngine::new(std::slice::from_ref(rule), surface, runs.iter().copied()).unwrap()
}

/// Random cells in `area`, at a random density.
fn soup(rule: &Rule, area: Rect, seed: u64) -> Vec<Run> {
    let mut rng = Rng::new(seed);
    let density = (1.2 * rng.fraction()).max(0.05);
    let mut runs = Vec::new();
    for cell in area.points() {
        if rng.fraction() < density {
            // Dying cells do nothing, so most cells of such a rule are made alive.
            let is_alive = rule.state_kind() == StateKind::Ages && rng.below(4) > 0;
            let choices = if is_alive { 1 } else { rule.states() - 1 };
            runs.push(Run::new(cell, 1, 1 + rng.below(choices) as State));
        }
    }
    runs
}

/// A lopsided family that no kernel knows: a cell takes a weighted sum of its neighbours.
#[derive(Debug, PartialEq)]
struct WeightedSum(Vec<Point>);

impl fmt::Display for WeightedSum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("sum")
    }
}

impl Definition for WeightedSum {
    fn family(&self) -> &'static str {
        "a sum"
    }

    fn states(&self) -> usize {
        5
    }

    fn state_kind(&self) -> StateKind {
        StateKind::Colors
    }

    fn neighbourhood(&self) -> &[Point] {
        &self.0
    }

    fn symmetries(&self) -> &[Orientation] {
        const { &[Orientation::new(false, 0)] }
    }

    fn next(&self, _: State, neighbours: &[State]) -> State {
        let terms = (1..).zip(neighbours).map(|(weight, state)| weight * state);
        terms.sum::<State>() % 5
    }
}

fn weighted_sum() -> impl Strategy<Value = Rule> {
    let offset = |range: i64| (-range..=range, -range..=range).prop_map(|(r, c)| Point::new(r, c));
    let offsets = prop_oneof![vec(offset(1), 1..5), vec(offset(6), 1..5)];
    offsets.prop_map(|offsets| Rule::new(WeightedSum(offsets)))
}

/// The widest of these need counts of two bytes.
fn neighbourhood() -> impl Strategy<Value = Neighbourhood> {
    let range = prop_oneof![6 => 1..5usize, 1 => 5..12usize];
    (select(&Shape::ALL[..]), range)
        .prop_map(|(shape, range)| Neighbourhood::new(shape, range).unwrap())
}

/// A rule with some random intervals of counts, which are given as fractions of the most.
fn larger_than_life(states: impl Strategy<Value = usize>) -> impl Strategy<Value = Rule> {
    let intervals = || vec((-0.1..1.0, 0.0..0.4), 0..4);
    (neighbourhood(), states, intervals(), intervals()).prop_map(|(around, states, s, b)| {
        let most = around.size();
        let count = |fraction: f64| most.min((fraction * most as f64) as usize);
        let spelt = |&(from, len): &(f64, f64)| format!("{}-{}", count(from), count(from + len));
        let [s, b] = [s, b].map(|list| Vec::from_iter(list.iter().map(spelt)).join(","));
        let letter = around.shape().letter();
        rule(&format!(
            "R{},C{states},S{s},B{b},N{letter}",
            around.range()
        ))
    })
}

fn any_larger_than_life() -> impl Strategy<Value = Rule> {
    larger_than_life(prop_oneof![Just(2), 3..6usize, Just(256)])
}

/// Each colour is pressed on by the next, and some other strengths are strewn about.
fn matrix() -> impl Strategy<Value = Rule> {
    let colors = prop_oneof![3 => 2..6usize, 1 => 6..=Matrix::MAX_COLORS];
    let strength = prop_oneof![4 => 1..3u8, 1 => any::<u8>()];
    let others = vec((0..600usize, 0..600usize, strength), 0..16);
    (neighbourhood(), colors, others, 0.0..1.5).prop_map(|(around, colors, others, share)| {
        let mut strengths = vec![vec![0; colors + 1]; colors + 1];
        for color in 0..colors {
            strengths[(color + 1) % colors][color] = 1;
        }
        for (attacker, defender, strength) in others {
            strengths[attacker % colors][defender % (colors + 1)] = strength;
        }
        let threshold = 1 + (share * (around.size() / colors) as f64) as u32;
        let matrix = Matrix::new(strengths, threshold).unwrap();
        Rule::new(matrix.with_neighbourhood(around))
    })
}

fn generations() -> impl Strategy<Value = Rule> {
    ("[0-8]{0,4}", "[0-8]{0,5}", 2..5).prop_map(|(b, s, c)| rule(&format!("B{b}/S{s}/C{c}")))
}

fn for_the_plane() -> impl Strategy<Value = Rule> {
    prop_oneof![any_larger_than_life(), generations(), weighted_sum()]
        .prop_filter("B0 needs a bounded board", Rule::keeps_space_empty)
}

/// Boards that are smaller than the range, or that end near the end of a tile.
fn size() -> impl Strategy<Value = Size> {
    let long = || select(vec![31, 32, 33, 64, 65, 127, 128, 130]);
    let sides = prop_oneof![
        (1..20usize, 1..20usize),
        (long(), 1..7usize),
        (1..7usize, long())
    ];
    sides.prop_map(|(width, height)| Size::new(width, height))
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn bounded_boards_follow_the_definition(
        rule in prop_oneof![
            3 => any_larger_than_life(), 3 => matrix(), 1 => generations(), 1 => weighted_sum()
        ],
        size in size(),
        edges in select(vec![Edges::Wrap, Edges::Dead]),
        seed: u64,
    ) {
        let runs = soup(&rule, size.into(), seed);
        let mut pair = Pair::new(&[rule], Surface::new(edges, size), &runs);
        pair.agree_for(3);
        let stripe = Run::new(Point::ORIGIN, size.width, (seed % 2) as State);
        pair.agree_after(|engine| engine.set(stripe));
        pair.engine = pair.engine.snapshot();
        pair.agree_for(2);
    }

    #[test]
    fn the_open_plane_follows_the_definition(
        rule in for_the_plane(),
        (row, col) in (-14..4i64, -14..4i64),
        seed: u64,
    ) {
        let runs = soup(&rule, Rect::new(Point::new(row, col), Size::new(10, 10)), seed);
        Pair::new(&[rule], Surface::Plane, &runs).agree_for(3);
    }

    /// The writes fall around a corner that four tiles share, and often among cells that sleep.
    #[test]
    fn rules_take_turns_while_cells_sleep_and_are_written_to(
        phases in vec(select(vec![
            "Life", "B/S012345678", "B3/S012345678", "B/S1234", "R2,C2,S0-24,B5", "R2,C2,S1-8,B,NX",
        ]), 1..=2),
        surface in select(vec![Surface::Plane, Surface::Torus(Size::new(35, 9))]),
        writes in vec((-2..2i64, -3..3i64, 1..4usize, 0..2u8, 0..5u64), 1..8),
    ) {
        let phases: Vec<Rule> = phases.into_iter().map(rule).collect();
        let mut pair = Pair::new(&phases, surface, &[]);
        for (row, col, len, state, steps) in writes {
            let cells = (0..len as i64).filter_map(|i| surface.fold(Point::new(row, col + i)));
            for cell in cells {
                pair.engine.set(Run::new(cell, 1, state)).unwrap();
                pair.oracle.set(Run::new(cell, 1, state)).unwrap();
            }
            pair.agree_after(|engine| engine.advance(steps));
        }
    }

    #[test]
    fn a_fingerprint_is_of_the_cells_in_its_area_wherever_that_lies(
        rule in for_the_plane(),
        (row, col) in (-200..200i64, -200..200i64),
        seed: u64,
    ) {
        let area = Rect::from(Size::new(140, 5));
        let shift = Point::new(row, col);
        let crowded = soup(&rule, area.grown(2), seed);
        let inside = crowded.iter().filter(|run| area.contains(run.start()));
        let moved: Vec<Run> = inside.map(|run| run.moved(shift)).collect();
        let expected = engine(&rule, Surface::Plane, &crowded).fingerprint(area);
        let mut elsewhere = engine(&rule, Surface::Plane, &moved);
        prop_assert_eq!(elsewhere.fingerprint(area.moved(shift)), expected);
        elsewhere.set(Run::new(moved[0].start(), 1, 0)).unwrap();
        prop_assert_ne!(elsewhere.fingerprint(area.moved(shift)), expected);
    }
}

#[test]
fn the_phases_of_a_b0_rule_follow_their_definitions() {
    let strobing = rule("R2,C2,S3-9,B0-4,NC");
    let strobing = strobing.as_family::<LargerThanLife>().unwrap();
    let phases = [
        strobing.inverted(false, true),
        strobing.inverted(true, false),
    ]
    .map(Rule::new);
    let runs = soup(
        &phases[0],
        Rect::around(Point::ORIGIN, Size::new(12, 12)),
        1,
    );
    let mut pair = Pair::new(&phases, Surface::Plane, &runs);
    pair.agree_for(9);
    assert!(pair.engine.population() > 0);
}

/// Every other count lives, so one cell too many or too few shows.
#[test]
fn counts_are_exact_at_every_width() {
    let surface = Surface::Torus(Size::new(7, 5));
    for shape in Shape::ALL {
        for range in [7, 8, 64, 190] {
            let most = Neighbourhood::new(shape, range).unwrap().size();
            let odd = Vec::from_iter((1..=most).step_by(2).map(|count| count.to_string()));
            let odd = odd.join(",");
            let rule = rule(&format!("R{range},C2,S{odd},B{odd},N{}", shape.letter()));
            let runs = soup(&rule, Size::new(7, 4).into(), range as u64);
            Pair::new(&[rule], surface, &runs).agree_for(1);
        }
    }
}

#[test]
fn a_board_shared_between_threads_steps_as_the_bit_engine_does() {
    let life = Rule::default();
    let size = Size::new(500, 400);
    let runs = soup(&life, size.into(), 7);
    let mut bytes = engine(&life, Surface::Torus(size), &runs);
    let mut bits = cell_by_cell(
        std::slice::from_ref(&life),
        Surface::Torus(size),
        runs.into_iter(),
    )
    .unwrap();
    assert!(bytes.cost() > COST_WORTH_SHARING);
    bytes.advance(40).unwrap();
    bits.advance(40).unwrap();
    assert!(bytes.population() > 0);
    assert!(bytes.runs().eq(bits.runs()));
}

fn glider(corner: Point) -> [Run; 3] {
    let run = |row, col, len| Run::new(corner + Point::new(row, col), len, 1);
    [run(0, 1, 1), run(1, 2, 1), run(2, 0, 3)]
}

#[test]
fn only_what_moves_is_paid_for() {
    let size = Size::new(4000, 4000);
    let block = |i: i64| [0, 1].map(|row| Run::new(Point::new(row, 40 * i), 2, 1));
    let mut runs: Vec<Run> = (0..100).flat_map(block).collect();
    let mut still = engine(&Rule::default(), Surface::Torus(size), &runs);
    still.advance(u64::MAX).unwrap();
    assert_eq!(still.cost(), 0);

    runs.extend(glider(size.centre()));
    let mut moving = engine(&Rule::default(), Surface::Torus(size), &runs);
    moving.advance(1000).unwrap();
    assert!((1..8 * COST_PER_PATCH).contains(&moving.cost()));
    // The glider leaves no empty tiles behind.
    assert!(moving.board.tiles().count() <= still.board.tiles().count() + 4);
}

#[test]
fn a_pattern_may_not_cross_the_limit_on_coordinates() {
    let near = limits::COORDINATE - 10;
    let mut engine = engine(
        &Rule::default(),
        Surface::Plane,
        &glider(Point::new(near, near)),
    );
    engine.advance(20).unwrap();
    let message = engine.advance(40).unwrap_err().to_string();
    assert!(message.contains("coordinates"), "{message}");
}

#[test]
fn a_board_that_would_not_fit_in_memory_is_refused() {
    let widest = [rule("R500,C2,S1,B1,N+")];
    let refusal = |surface, run| {
        let refused = ByteEngine::new(&widest, surface, std::iter::once(run));
        refused.err().unwrap().to_string()
    };
    let thin = Surface::Torus(Size::new(1, 1 << 24));
    assert!(refusal(thin, Run::new(Point::ORIGIN, 1, 1)).contains("smaller --size"));
    let long = Run::new(Point::ORIGIN, 1 << 24, 1);
    assert_eq!(refusal(Surface::Plane, long), outgrown().to_string());
}

#[test]
fn words_give_the_cells_of_their_runs_within_a_tile_and_across_two() {
    let phases = [rule("R2,C3,M1,S5..9,B4..6,NM")];
    let mut rng = Rng::new(1);
    let beneath = (0..40).map(|row| Run::new(Point::new(row, -10), 20, 2).into());
    let words = (0..40).map(|row| Stretch::Word {
        start: Point::new(row, row - 36),
        bits: (1 + rng.below(u32::MAX as usize)) as u32,
    });
    let stretches: Vec<Stretch> = beneath.chain(words).collect();
    let runs = stretches.iter().copied().flat_map(Stretch::runs);
    let oracle = PlainEngine::with_phases(&phases, Surface::Plane, runs).unwrap();
    let engine = ByteEngine::new(&phases, Surface::Plane, stretches.into_iter()).unwrap();
    assert_agree(&engine, &oracle, 3);
}
