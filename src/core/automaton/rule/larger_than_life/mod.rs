//! Larger than Life: rules that count the live cells of a wide neighbourhood.

mod counts;
mod notation;

use std::fmt;
use std::mem::swap;

use counts::Counts;
pub use notation::parse;

use super::definition::ALL_SYMMETRIES;
use super::generations::{self, count_live};
use super::{Definition, Explanation, Neighbourhood, Reason, StateKind};
use crate::core::automaton::State;
use crate::core::base::{Orientation, Point};

/// With more than two states, a cell that fails to survive passes through the dying states, 2 and
/// up, as in a Generations rule.
#[derive(Debug, Clone)]
pub struct LargerThanLife {
    pub neighbourhood: Neighbourhood,
    pub birth: Counts,
    /// A cell does not count itself here, whatever its notation does.
    pub survival: Counts,
    pub states: usize,
    /// Golly keeps a rule in the notation that it came in, so the numbers alone do not give this.
    spelling: String,
}

impl LargerThanLife {
    /// The rule that first flips every cell if `input`, and flips the result if `output`. It makes
    /// sense only for a rule of two states.
    pub fn inverted(&self, input: bool, output: bool) -> Self {
        let most = self.neighbourhood.size();
        let mut rule = self.clone();
        if input {
            swap(&mut rule.birth, &mut rule.survival);
            rule.birth = rule.birth.reversed(most);
            rule.survival = rule.survival.reversed(most);
        }
        if output {
            rule.birth = rule.birth.complement(most);
            rule.survival = rule.survival.complement(most);
        }
        rule.spelling = notation::as_hrot(&rule);
        rule
    }

    /// The next state of a cell that has the given number of `live` neighbours.
    pub fn next_with(&self, cell: State, live: usize) -> State {
        let counts = if cell == 0 {
            &self.birth
        } else {
            &self.survival
        };
        generations::next(cell, counts.contains(live), self.states)
    }

    /// What happens to a cell with `live` neighbours. There is no reason to give for a cell that
    /// stays empty or is already dying.
    fn reason(&self, cell: State, live: usize) -> Option<Reason> {
        match cell {
            0 => self.birth.contains(live).then_some(Reason::Born),
            1 if self.survival.contains(live) => Some(Reason::Survives),
            1 => Some(self.cause_of_death(live)),
            _ => None,
        }
    }

    fn cause_of_death(&self, live: usize) -> Reason {
        generations::cause_of_death(self.survival.any_below(live), self.survival.any_above(live))
    }
}

impl Definition for LargerThanLife {
    fn family(&self) -> &'static str {
        "a Larger than Life rule"
    }

    fn states(&self) -> usize {
        self.states
    }

    fn state_kind(&self) -> StateKind {
        StateKind::Ages
    }

    fn neighbourhood(&self) -> &[Point] {
        self.neighbourhood.offsets()
    }

    fn range(&self) -> i64 {
        self.neighbourhood.range() as i64
    }

    fn symmetries(&self) -> &[Orientation] {
        &ALL_SYMMETRIES
    }

    fn only_counts(&self) -> bool {
        true
    }

    fn next(&self, cell: State, neighbours: &[State]) -> State {
        self.next_with(cell, count_live(neighbours))
    }

    fn explain(&self, cell: State, neighbours: &[State]) -> Option<Explanation> {
        let neighbours = count_live(neighbours);
        let reason = self.reason(cell, neighbours)?;
        Some(Explanation::Counted { reason, neighbours })
    }

    fn counts_for(&self, reason: Reason) -> Vec<usize> {
        let cell = State::from(reason != Reason::Born);
        let gives_it = |&live: &usize| self.reason(cell, live) == Some(reason);
        (0..=self.neighbourhood.size()).filter(gives_it).collect()
    }
}

/// Two spellings of one rule are equal.
impl PartialEq for LargerThanLife {
    fn eq(&self, other: &Self) -> bool {
        self.neighbourhood == other.neighbourhood
            && self.birth == other.birth
            && self.survival == other.survival
            && self.states == other.states
    }
}

impl fmt::Display for LargerThanLife {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelling)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::automaton::Rule;

    fn rule(text: &str) -> LargerThanLife {
        let rule: Rule = text.parse().unwrap();
        rule.as_family::<LargerThanLife>().unwrap().clone()
    }

    #[test]
    fn a_cell_that_fails_to_survive_ages_until_it_is_empty() {
        let rule = rule("R2,C4,S2,B3");
        assert_eq!(rule.next(0, &[1, 1, 1, 2]), 1);
        assert_eq!(rule.next(1, &[1, 1, 3]), 1);
        assert_eq!([1, 2, 3].map(|cell| rule.next(cell, &[1; 3])), [2, 3, 0]);
    }

    #[test]
    fn each_count_has_its_reason() {
        let rule = rule("R2,C2,S2-3,6,B4,N+");
        assert_eq!(rule.counts_for(Reason::Born), [4]);
        assert_eq!(rule.counts_for(Reason::Survives), [2, 3, 6]);
        assert_eq!(rule.counts_for(Reason::Isolation), [0, 1]);
        assert_eq!(rule.counts_for(Reason::Dies), [4, 5]);
        assert_eq!(rule.counts_for(Reason::Overcrowding), [7, 8]);
    }

    #[test]
    fn an_inverted_rule_flips_what_goes_in_and_what_comes_out() {
        for text in ["R2,C2,S0,3-5,8,B0-1,7,N+", "R2,C0,M1,S1..4,B0..9,NX"] {
            let plain = rule(text);
            for (input, output) in [(false, false), (false, true), (true, false), (true, true)] {
                let inverted = plain.inverted(input, output);
                assert_eq!(rule(&inverted.to_string()), inverted);
                for (cell, live) in (0..=8).flat_map(|live| [(0, live), (1, live)]) {
                    let seen = if input { 8 - live } else { live };
                    let next = plain.next_with(cell ^ State::from(input), seen);
                    assert_eq!(inverted.next_with(cell, live), next ^ State::from(output));
                }
            }
        }
    }
}
