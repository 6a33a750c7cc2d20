//! Running a B0 rule on the open plane, as Golly does.
//!
//! Under such a rule all of empty space comes alive, which no machine can hold. So whenever space
//! is alive, every cell is held and shown inverted. Space that then stays alive needs one rule, and
//! the pattern is taken to be inverted from the start. Space that flashes needs two in turn.

use std::fmt;

use super::{Definition, LargerThanLife, Rule, StateKind};
use crate::core::automaton::State;
use crate::core::base::{Orientation, Point};

/// Which of the boards before and after a step are inverted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Inversion {
    Before,
    After,
    Both,
}

impl Inversion {
    fn is_before(self) -> bool {
        self != Self::After
    }

    fn is_after(self) -> bool {
        self != Self::Before
    }
}

#[derive(Debug, PartialEq)]
struct Inverted {
    rule: Rule,
    inversion: Inversion,
}

impl Rule {
    /// The rules that take turns to stand in for this one on the open plane. A rule that fills
    /// empty space has them only if its cells are simply alive or empty.
    pub fn phases_on_the_plane(&self) -> Option<Vec<Self>> {
        if self.keeps_space_empty() {
            return Some(vec![self.clone()]);
        }
        // Golly makes no such allowance for a table.
        if self.state_kind() != StateKind::Ages {
            return None;
        }
        let inversions: &[Inversion] = match (self.states(), self.period_of_space()) {
            (2, 1) => &[Inversion::Both],
            (2, _) => &[Inversion::After, Inversion::Before],
            _ => return None,
        };
        let phases = inversions.iter().map(|&inversion| self.inverted(inversion));
        Some(phases.collect())
    }

    fn inverted(&self, inversion: Inversion) -> Self {
        // The engine for wide rules needs to see that it still only counts.
        if let Some(wide) = self.as_family::<LargerThanLife>() {
            return Self::new(wide.inverted(inversion.is_before(), inversion.is_after()));
        }
        let rule = self.clone();
        Self::new(Inverted { rule, inversion })
    }
}

impl Definition for Inverted {
    fn family(&self) -> &'static str {
        self.rule.family()
    }

    fn states(&self) -> usize {
        2
    }

    fn state_kind(&self) -> StateKind {
        self.rule.state_kind()
    }

    fn neighbourhood(&self) -> &[Point] {
        self.rule.neighbourhood()
    }

    fn symmetries(&self) -> &[Orientation] {
        self.rule.symmetries()
    }

    fn next(&self, cell: State, neighbours: &[State]) -> State {
        let real = |&state: &State| state ^ State::from(self.inversion.is_before());
        let neighbours: Vec<State> = neighbours.iter().map(real).collect();
        self.rule.next(real(&cell), &neighbours) ^ State::from(self.inversion.is_after())
    }
}

impl fmt::Display for Inverted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rule.fmt(f)
    }
}
