//! Brian Silverman's WireWorld, in which electrons run along wires.

use std::fmt;

use super::FAMILY;
use crate::core::automaton::State;
use crate::core::automaton::rule::definition::{ALL_SYMMETRIES, MOORE};
use crate::core::automaton::rule::{Definition, Rule, StateKind};
use crate::core::base::{Orientation, Point};

const HEAD: State = 1;
const TAIL: State = 2;
const WIRE: State = 3;

/// An electron is a spark that cools to blue, on copper that is dull enough to set it off.
const LABELS: [(&str, u32); 4] = [
    ("empty", 0x10151f),
    ("electron head", 0xf2fcff),
    ("electron tail", 0x38a8ff),
    ("wire", 0xb56a2b),
];

pub fn rule() -> Rule {
    Rule::new(WireWorld).labelled(&LABELS)
}

#[derive(Debug, PartialEq)]
struct WireWorld;

impl Definition for WireWorld {
    fn family(&self) -> &'static str {
        FAMILY
    }

    fn states(&self) -> usize {
        LABELS.len()
    }

    fn state_kind(&self) -> StateKind {
        StateKind::Roles
    }

    fn neighbourhood(&self) -> &[Point] {
        &MOORE
    }

    fn symmetries(&self) -> &[Orientation] {
        &ALL_SYMMETRIES
    }

    fn only_counts(&self) -> bool {
        true
    }

    fn next(&self, cell: State, neighbours: &[State]) -> State {
        let heads = neighbours.iter().filter(|&&state| state == HEAD).count();
        match (cell, heads) {
            (HEAD, _) => TAIL,
            (TAIL, _) => WIRE,
            (WIRE, 1 | 2) => HEAD,
            _ => cell,
        }
    }
}

impl fmt::Display for WireWorld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("WireWorld")
    }
}
