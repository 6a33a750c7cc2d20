//! Life and its relatives: rules that count their live neighbours.

mod spelling;

use std::fmt;

pub(super) use spelling::Spelling;

use super::adjacency::Adjacency;
use super::definition::MOORE;
use super::generations::{self, count_live};
use super::{Definition, Explanation, Reason, Rule, StateKind};
use crate::core::automaton::State;
use crate::core::base::{Orientation, Point, Result, fail};

/// A set of neighbour counts, from 0 to 8.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Counts(u16);

impl Counts {
    pub fn contains(self, count: usize) -> bool {
        self.0 >> count & 1 == 1
    }

    fn iter(self) -> impl Iterator<Item = usize> {
        (0..=MOORE.len()).filter(move |&count| self.contains(count))
    }

    fn parse(digits: &str) -> Option<Self> {
        let mut set = 0;
        for digit in digits.chars() {
            set |= 1 << digit.to_digit(9)?;
        }
        Some(Self(set))
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|count| write!(f, "{count}"))
    }
}

/// With more than two states this is a [Generations](generations) rule.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LifeLike {
    pub birth: Counts,
    pub survival: Counts,
    pub states: usize,
    pub neighbourhood: Adjacency,
}

impl LifeLike {
    pub const CONWAY: Self = Self {
        birth: Counts(1 << 3),
        survival: Counts(1 << 2 | 1 << 3),
        states: 2,
        neighbourhood: Adjacency::Moore,
    };

    /// Whether all eight cells around a cell are its neighbours.
    pub fn is_moore(&self) -> bool {
        self.neighbourhood == Adjacency::Moore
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
        let fewer_would_do = self.survival.iter().any(|count| count < live);
        let more_would_do = self.survival.iter().any(|count| count > live);
        generations::cause_of_death(fewer_would_do, more_would_do)
    }
}

impl Definition for LifeLike {
    fn family(&self) -> &'static str {
        "a Life rule"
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

    fn symmetries(&self) -> &[Orientation] {
        self.neighbourhood.symmetries()
    }

    fn only_counts(&self) -> bool {
        true
    }

    fn next(&self, cell: State, neighbours: &[State]) -> State {
        let counts = if cell == 0 { self.birth } else { self.survival };
        generations::next(cell, counts.contains(count_live(neighbours)), self.states)
    }

    fn explain(&self, cell: State, neighbours: &[State]) -> Option<Explanation> {
        let neighbours = count_live(neighbours);
        let reason = self.reason(cell, neighbours)?;
        Some(Explanation::Counted { reason, neighbours })
    }

    fn counts_for(&self, reason: Reason) -> Vec<usize> {
        let cell = State::from(reason != Reason::Born);
        let gives_it = |&live: &usize| self.reason(cell, live) == Some(reason);
        (0..=self.neighbourhood().len()).filter(gives_it).collect()
    }
}

/// Reads any [`Spelling`] in which birth and survival are only digits.
pub fn parse(text: &str) -> Result<Option<Rule>> {
    let Some(rule) = parse_notation(text) else {
        return Ok(None);
    };
    generations::check_states(rule.states)?;
    let most = rule.neighbourhood().len();
    let mut counts = rule.birth.iter().chain(rule.survival.iter());
    if let Some(count) = counts.find(|&count| count > most) {
        let suffix = rule.neighbourhood.suffix();
        fail!(
            "in a rule that ends in {suffix}, neighbour counts go from 0 to {most}, not to {count}"
        );
    }
    Ok(Some(Rule::new(rule)))
}

fn parse_notation(text: &str) -> Option<LifeLike> {
    let spelling = Spelling::parse(text)?;
    Some(LifeLike {
        birth: Counts::parse(&spelling.birth)?,
        survival: Counts::parse(&spelling.survival)?,
        states: spelling.states,
        neighbourhood: spelling.neighbourhood,
    })
}

impl fmt::Display for LifeLike {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelling = Spelling {
            birth: self.birth.to_string(),
            survival: self.survival.to_string(),
            states: self.states,
            neighbourhood: self.neighbourhood,
        };
        spelling.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::automaton::rule::definition::ALL_SYMMETRIES;
    use crate::core::base::Size;

    fn rule(text: &str) -> Rule {
        text.parse().unwrap()
    }

    #[test]
    fn a_last_letter_names_the_neighbourhood() {
        for (text, canonical, neighbours) in [
            ("b2s013v", "B2/S013V", 4),
            ("34/2h", "B2/S34H", 6),
            ("B34/S12/C3H", "12/34/3H", 6),
            ("/1/4v", "/1/4V", 4),
            ("23B3", "B3/S23", 8),
            ("S23", "B/S23", 8),
        ] {
            assert_eq!(rule(text).to_string(), canonical);
            assert_eq!(rule(text).neighbourhood().len(), neighbours, "{text}");
        }
    }

    #[test]
    fn a_count_must_fit_its_neighbourhood() {
        for (text, limit) in [("B5/S1V", "0 to 4"), ("B2/S37H", "0 to 6")] {
            let message = parse(text).unwrap_err().to_string();
            assert!(message.contains(limit), "{message}");
        }
        assert_eq!(rule("B2/S1V").counts_for(Reason::Overcrowding), [2, 3, 4]);
    }

    #[test]
    fn the_symmetries_are_those_that_keep_the_neighbourhood() {
        for neighbourhood in Adjacency::ALL {
            let offsets = neighbourhood.offsets();
            for symmetry in ALL_SYMMETRIES {
                let stays = |&offset| offsets.contains(&symmetry.apply(offset, Size::new(1, 1)));
                let is_listed = neighbourhood.symmetries().contains(&symmetry);
                assert_eq!(offsets.iter().all(stays), is_listed, "{neighbourhood:?}");
            }
        }
    }
}
