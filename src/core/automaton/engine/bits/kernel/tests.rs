//! Holds the circuit kernel, on every instruction set and surface, to each rule's own `next`.

use std::fmt;

use proptest::prelude::*;

use super::super::BitEngine;
use super::*;
use crate::core::automaton::engine::Engine;
use crate::core::automaton::engine::plain::PlainEngine;
use crate::core::automaton::engine::tests::every_level;
use crate::core::automaton::rule::Definition;
use crate::core::automaton::{Edges, Run, StateKind, Surface};
use crate::core::base::random::seeded;
use crate::core::base::{Orientation, Point, Rect, Rng, Size};

/// Two colours, and a neighbourhood that is out of order and includes the cell itself.
#[derive(Debug, PartialEq)]
struct Lopsided {
    table: u16,
}

impl fmt::Display for Lopsided {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "lopsided {}", self.table)
    }
}

impl Definition for Lopsided {
    fn family(&self) -> &'static str {
        "a lopsided rule"
    }

    fn states(&self) -> usize {
        2
    }

    fn state_kind(&self) -> StateKind {
        StateKind::Colors
    }

    fn neighbourhood(&self) -> &[Point] {
        const {
            &[
                Point::new(1, -1),
                Point::ORIGIN,
                Point::new(-1, 0),
                Point::new(0, 1),
            ]
        }
    }

    fn symmetries(&self) -> &[Orientation] {
        const { &[Orientation::new(false, 0)] }
    }

    fn next(&self, _: State, neighbours: &[State]) -> State {
        let index = neighbours.iter().fold(0, |index, state| index << 1 | state);
        (self.table >> index & 1) as State
    }
}

fn any_rule() -> impl Strategy<Value = Rule> {
    let hensel = "0?(1[ce])?(2-?[aceikn]{1,3})?(3-?[aceijknqry]{0,5})?(4-?[aceijknqrtwyz]{1,6})\
                  (5-?[aceijknqry]{0,5})?(6-?[aceikn]{1,3})?(7[ce])?8?";
    let states = || prop_oneof![3 => Just(2), 2 => 3..10usize, 1 => 10..=256usize];
    let map = "[A-Za-z0-9+/]{6}|[A-Za-z0-9+/]{22}|[A-Za-z0-9+/]{86}";
    let spelt = prop_oneof![
        3 => (hensel, hensel, states()).prop_map(|(b, s, c)| format!("B{b}/S{s}/{c}")),
        3 => (map, states()).prop_map(|(table, c)| format!("MAP{table}/{c}")),
        1 => ("[0-4]{0,3}/[0-4]{0,3}", states()).prop_map(|(sb, c)| format!("{sb}/{c}V")),
        1 => ("[0-6]{0,4}/[0-6]{0,4}", states()).prop_map(|(sb, c)| format!("{sb}/{c}H")),
        1 => (0..128).prop_map(|half| format!("W{}", 2 * half)),
    ];
    prop_oneof![
        9 => spelt.prop_map(|text| text.parse().unwrap()),
        1 => any::<u16>().prop_map(|table| Rule::new(Lopsided { table })),
    ]
}

/// Random cells in `area`, at a random density. Most are alive, since dying cells do nothing.
fn soup(rule: &Rule, area: Rect, seed: u64) -> Vec<Run> {
    let mut rng = Rng::new(seed);
    let density = rng.fraction();
    let mut runs = Vec::new();
    for cell in area.points() {
        if rng.fraction() < density {
            let choices = if rng.below(4) > 0 {
                1
            } else {
                rule.states() - 1
            };
            runs.push(Run::new(cell, 1, 1 + rng.below(choices) as State));
        }
    }
    runs
}

fn assert_follows_the_definition(rule: &Rule, surface: Surface, runs: &[Run], steps: u64) {
    let mut oracle = PlainEngine::new(rule, surface, runs.iter().copied()).unwrap();
    let mut engines = every_level().map(|level| {
        let kernel = Kernel::new(rule, level).unwrap();
        BitEngine::new(vec![kernel], surface, runs.iter().copied()).unwrap()
    });
    for step in 1..=steps {
        oracle.advance(1).unwrap();
        for engine in &mut engines {
            engine.advance(1).unwrap();
            assert!(engine.runs().eq(oracle.runs()), "{rule} at step {step}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    /// The heights reach from one short batch to several long ones and a part of another.
    #[test]
    fn bounded_boards_follow_the_definition(
        rule in any_rule(),
        width in prop::sample::select(vec![1, 2, 20, 63, 64, 65, 130]),
        height in prop_oneof![1..20usize, 20..80usize],
        edges in prop::sample::select(vec![Edges::Wrap, Edges::Dead]),
        seed: u64,
    ) {
        let size = Size::new(width, height);
        let runs = soup(&rule, size.into(), seed);
        assert_follows_the_definition(&rule, Surface::new(edges, size), &runs, 3);
    }

    #[test]
    fn the_open_plane_follows_the_definition(
        rule in any_rule().prop_filter("B0 is not literal there", Rule::keeps_space_empty),
        (row, col) in (-78..32i64, -78..32i64),
        seed: u64,
    ) {
        let area = Rect::new(Point::new(row, col), Size::new(12, 12));
        assert_follows_the_definition(&rule, Surface::Plane, &soup(&rule, area, seed), 10);
    }
}
