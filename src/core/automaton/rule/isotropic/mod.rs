//! Isotropic rules, which mind how a cell's live neighbours lie but not which way up.

mod hensel;

use std::fmt;

use super::adjacency::Adjacency;
use super::definition::{ALL_SYMMETRIES, MOORE};
use super::generations;
use super::life_like::{self, Spelling};
use super::{Definition, Explanation, Reason, Rule, StateKind};
use crate::core::automaton::State;
use crate::core::base::{Orientation, Point, Result};
use hensel::Arrangements;

/// With more than two states this is a [Generations](generations) rule.
#[derive(Debug, PartialEq)]
struct Isotropic {
    birth: Arrangements,
    survival: Arrangements,
    states: usize,
}

impl Definition for Isotropic {
    fn family(&self) -> &'static str {
        "an isotropic rule"
    }

    fn states(&self) -> usize {
        self.states
    }

    fn state_kind(&self) -> StateKind {
        StateKind::Ages
    }

    fn neighbourhood(&self) -> &[Point] {
        &MOORE
    }

    fn symmetries(&self) -> &[Orientation] {
        &ALL_SYMMETRIES
    }

    fn next(&self, cell: State, neighbours: &[State]) -> State {
        let may_live = match cell {
            0 => self.birth.contains(neighbours),
            _ => self.survival.contains(neighbours),
        };
        generations::next(cell, may_live, self.states)
    }

    fn explain(&self, cell: State, neighbours: &[State]) -> Option<Explanation> {
        generations::explain(self, cell, neighbours)
    }

    fn counts_for(&self, reason: Reason) -> Vec<usize> {
        generations::counts_for(self, reason)
    }
}

/// Reads any [`Spelling`] in which birth and survival are in Hensel notation, such as `B2-a/S12`
/// and `2a3/2e/4`.
pub fn parse(text: &str) -> Result<Option<Rule>> {
    let is_hensel = |spelling: &Spelling| {
        spelling.neighbourhood == Adjacency::Moore
            && hensel::resembles(&spelling.birth)
            && hensel::resembles(&spelling.survival)
    };
    let Some(spelling) = Spelling::parse(text).filter(is_hensel) else {
        return Ok(None);
    };
    generations::check_states(spelling.states)?;
    let rule = Isotropic {
        birth: Arrangements::parse(&spelling.birth)?,
        survival: Arrangements::parse(&spelling.survival)?,
        states: spelling.states,
    };
    // A rule that has all or none of the letters of each count only counts after all.
    let totalistic = life_like::parse(&rule.to_string())?;
    Ok(totalistic.or_else(|| Some(Rule::new(rule))))
}

impl fmt::Display for Isotropic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelling = Spelling {
            birth: self.birth.to_string(),
            survival: self.survival.to_string(),
            states: self.states,
            neighbourhood: Adjacency::Moore,
        };
        spelling.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rule(text: &str) -> Rule {
        text.parse().unwrap()
    }

    #[test]
    fn every_spelling_is_displayed_as_golly_has_it() {
        for (text, canonical) in [
            ("B2cekin/S12", "B2-a/S12"),
            ("b3s2-I34Q", "B3/S2-i34q"),
            ("B2cek3i_S12cei", "B2cek3i/S12cei"),
            ("2a3/2e/4", "2a3/2e/4"),
            ("B2a/S1e/C4", "1e/2a/4"),
            ("B2-ace/S1-c", "B2ikn/S1e"),
            ("B4-qrtwyz/S4zaceijkn", "B4aceijkn/S4-qrtwy"),
            ("B2k2a/S3-a3-c", "B2ak/S3-ac"),
        ] {
            assert_eq!(rule(text).to_string(), canonical);
            assert_eq!(rule(canonical), rule(text));
        }
    }

    #[test]
    fn a_rule_that_only_counts_is_life_like() {
        assert_eq!(rule("B1-ce3/S2aceikn3"), Rule::default());
    }

    #[test]
    fn a_mistake_is_told_with_its_remedy() {
        for (text, remedy) in [
            ("B2z/S23", "its letters are aceikn"),
            ("B3/S7x", "its letters are ce"),
            ("B3/S8a", "no letters"),
            ("B2a-c/S", "straight after"),
            ("B2a2-c/S", "once"),
            ("2a/2/300", "2 to 256"),
        ] {
            let message = parse(text).unwrap_err().to_string();
            assert!(message.contains(remedy), "{text}: {message}");
        }
    }

    #[test]
    fn the_same_count_can_give_either_fate() {
        let tlife = rule("B3/S2-i34q");
        let counted = |reason| {
            let neighbours = 2;
            Some(Explanation::Counted { reason, neighbours })
        };
        let opposite = [0, 1, 0, 0, 0, 0, 1, 0];
        let adjacent = [1, 1, 0, 0, 0, 0, 0, 0];
        assert_eq!(tlife.explain(1, &opposite), counted(Reason::Dies));
        assert_eq!(tlife.explain(1, &adjacent), counted(Reason::Survives));
        assert_eq!(tlife.counts_for(Reason::Survives), [2, 3, 4]);
        assert_eq!(tlife.counts_for(Reason::Dies), [0, 1, 2, 4, 5, 6, 7, 8]);
    }

    #[test]
    fn dying_cells_age_and_are_not_seen() {
        let rule = rule("2a3/2e/4");
        let corner = [2, 1, 0, 1, 3, 0, 0, 0];
        assert_eq!(
            [0, 1, 2, 3].map(|cell| rule.next(cell, &corner)),
            [1, 2, 3, 0]
        );
        assert_eq!(rule.explain(2, &corner), None);
    }
}
