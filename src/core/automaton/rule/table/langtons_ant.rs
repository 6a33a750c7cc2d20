//! Langton's ant, which turns right on an empty square and left on a filled one, flips the square,
//! and steps forward. Ants that step onto the same square all vanish.

use std::fmt;

use super::{AS_IT_LIES, FAMILY, Grid};
use crate::core::automaton::State;
use crate::core::automaton::rule::{Definition, Rule, StateKind};
use crate::core::base::{Orientation, Point};

/// The four headings count clockwise from north, as the neighbours do.
const HEADINGS: State = 4;
/// The state of an ant that faces north on an empty square.
const FIRST_ANT: State = 2;

/// An ant has a hue for its heading, and a deeper shade of it on a filled square. Every colour
/// shows on a white ground as well as a dark one.
const LABELS: [(&str, u32); 10] = [
    ("empty", 0x10151f),
    ("filled", 0x3b86ab),
    ("ant north", 0xff4d4d),
    ("ant east", 0xf59a00),
    ("ant south", 0x5cc236),
    ("ant west", 0xf06be0),
    ("ant north on filled", 0xd91e36),
    ("ant east on filled", 0xd97400),
    ("ant south on filled", 0x3a9e1c),
    ("ant west on filled", 0xc738bd),
];

pub fn rule() -> Rule {
    Rule::new(LangtonsAnt).labelled(&LABELS)
}

#[derive(Debug, PartialEq)]
struct LangtonsAnt;

struct Ant {
    heading: State,
    is_on_filled: bool,
}

impl Ant {
    fn of(state: State) -> Option<Self> {
        let index = state.checked_sub(FIRST_ANT)?;
        Some(Self {
            heading: index % HEADINGS,
            is_on_filled: index >= HEADINGS,
        })
    }

    fn state(self) -> State {
        FIRST_ANT + HEADINGS * State::from(self.is_on_filled) + self.heading
    }

    fn next_heading(self) -> State {
        let right_turns = if self.is_on_filled { 3 } else { 1 };
        (self.heading + right_turns) % HEADINGS
    }
}

impl Definition for LangtonsAnt {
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
        Grid::VonNeumann.neighbourhood()
    }

    /// A pattern that is turned would need its ants' headings turned too.
    fn symmetries(&self) -> &[Orientation] {
        &AS_IT_LIES
    }

    fn next(&self, cell: State, neighbours: &[State]) -> State {
        let is_filled = Ant::of(cell).map_or(cell == 1, |ant| !ant.is_on_filled);
        let mut arrivals = (0..HEADINGS).zip(neighbours).filter_map(|(side, &state)| {
            let inwards = (side + HEADINGS / 2) % HEADINGS;
            (Ant::of(state)?.next_heading() == inwards).then_some(Ant {
                heading: inwards,
                is_on_filled: is_filled,
            })
        });
        match (arrivals.next(), arrivals.next()) {
            (Some(ant), None) => ant.state(),
            _ => State::from(is_filled),
        }
    }
}

impl fmt::Display for LangtonsAnt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Langtons-Ant")
    }
}
