//! Wolfram's one-dimensional rules, run on the plane as Golly runs them.
//!
//! A live cell stays alive, and an empty one is born if the three cells above it say so. A single
//! row therefore grows downwards into a picture of its own history, a row for each step.

use std::fmt;

use super::generations;
use super::{Definition, Explanation, Reason, Rule, StateKind};
use crate::core::automaton::State;
use crate::core::base::words::excerpt;
use crate::core::base::{Orientation, Point, Result, fail};

const ROW_ABOVE: [Point; 3] = [Point::new(-1, -1), Point::new(-1, 0), Point::new(-1, 1)];

const UNTURNED: Orientation = Orientation::new(false, 0);
const MIRRORED: Orientation = Orientation::new(true, 0);

/// The greatest even number that a rule can have.
const LAST: u8 = u8::MAX - 1;

#[derive(Debug, PartialEq)]
struct Wolfram {
    /// Bit `n` of this says whether a cell is born below three that spell `n` in binary.
    number: u8,
}

impl Wolfram {
    fn gives_birth(&self, above: usize) -> bool {
        self.number >> above & 1 == 1
    }
}

impl Definition for Wolfram {
    fn family(&self) -> &'static str {
        "a one-dimensional rule"
    }

    fn states(&self) -> usize {
        2
    }

    fn state_kind(&self) -> StateKind {
        StateKind::Ages
    }

    fn neighbourhood(&self) -> &[Point] {
        &ROW_ABOVE
    }

    fn symmetries(&self) -> &[Orientation] {
        let are_alike = |left, right| self.gives_birth(left) == self.gives_birth(right);
        if are_alike(0b100, 0b001) && are_alike(0b110, 0b011) {
            &[UNTURNED, MIRRORED]
        } else {
            &[UNTURNED]
        }
    }

    fn next(&self, cell: State, neighbours: &[State]) -> State {
        let above = generations::as_number(neighbours.iter().copied());
        State::from(cell == 1 || self.gives_birth(above))
    }

    /// Only a birth is worth telling, since no cell ever dies.
    fn explain(&self, cell: State, neighbours: &[State]) -> Option<Explanation> {
        generations::explain(self, cell, neighbours).filter(|_| cell == 0)
    }

    fn counts_for(&self, reason: Reason) -> Vec<usize> {
        generations::counts_for(self, reason)
    }
}

/// Reads `W30`, and refuses a bare `30` with a pointer to it.
pub fn parse(text: &str) -> Result<Option<Rule>> {
    let after_letter = text.strip_prefix(['W', 'w']).map(str::trim_start);
    let digits = after_letter.unwrap_or(text);
    if digits.is_empty() || !digits.chars().all(|c| c.is_ascii_digit()) {
        return Ok(None);
    }
    let number = digits.parse::<u8>().ok();
    if after_letter.is_none() {
        let example = number.filter(|number| number % 2 == 0).unwrap_or(30);
        fail!(
            "the rule '{}' is only a number; write W{example} for Wolfram's one-dimensional rule \
             {example}, or give birth and survival as in B3/S23",
            excerpt(digits)
        );
    }
    match number {
        Some(number) if number % 2 == 0 => Ok(Some(Rule::new(Wolfram { number }))),
        Some(number) => fail!(
            "W{number} is odd, so a cell would be born below any three empty ones and every row \
             would fill at once; choose an even number from 0 to {LAST}"
        ),
        None => fail!(
            "there is no rule W{}; choose an even number from 0 to {LAST}",
            excerpt(digits)
        ),
    }
}

impl fmt::Display for Wolfram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "W{}", self.number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::automaton::{Run, Surface, World};

    fn rule(text: &str) -> Rule {
        text.parse().unwrap()
    }

    #[test]
    fn each_step_adds_a_row_below() {
        let run = |row, col, len| Run::new(Point::new(row, col), len, 1);
        let world = World::new(&rule("w30"), Surface::Plane, [run(0, 0, 1)].into_iter()).unwrap();
        let rows = [run(0, 0, 1), run(1, -1, 3), run(2, -2, 2), run(2, 2, 1)];
        assert_eq!(Vec::from_iter(world.after(2).unwrap().runs()), rows);
    }

    #[test]
    fn only_some_rules_can_be_mirrored() {
        assert_eq!(rule("W90").symmetries(), [UNTURNED, MIRRORED]);
        assert_eq!(rule("W30").symmetries(), [UNTURNED]);
        assert_eq!(rule("W110").symmetries(), [UNTURNED]);
    }

    #[test]
    fn a_mistake_is_told_with_its_remedy() {
        for (text, remedy) in [
            ("W31", "is odd"),
            ("W256", "0 to 254"),
            ("110", "write W110"),
        ] {
            let message = parse(text).unwrap_err().to_string();
            assert!(message.contains(remedy), "{text}: {message}");
        }
    }
}
