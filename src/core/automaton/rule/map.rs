//! MAP rules, which list in base64 what becomes of every arrangement of a cell and its neighbours.

use std::fmt;

use super::adjacency::Adjacency;
use super::definition::ALL_SYMMETRIES;
use super::generations;
use super::{Definition, Explanation, Reason, Rule, StateKind};
use crate::core::automaton::State;
use crate::core::base::words::listed;
use crate::core::base::{Orientation, Point, Result, Size, fail};

const PREFIX: &str = "MAP";
const BASE64: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const BITS_PER_DIGIT: usize = 6;

/// The order in which Golly reads a hexagonal table that has no number of states after it: from
/// the bottom row up. It reads every other table from the top row down.
const HEXAGONAL_UPWARDS: [Point; 6] = [
    Point::new(1, 0),
    Point::new(1, 1),
    Point::new(0, -1),
    Point::new(0, 1),
    Point::new(-1, -1),
    Point::new(-1, 0),
];

/// With more than two states this is a [Generations](generations) rule.
#[derive(Debug, PartialEq)]
struct Map {
    offsets: &'static [Point],
    /// Whether a cell may live. Its neighbours, with itself in their middle, spell the index in
    /// binary.
    table: Vec<bool>,
    states: usize,
    symmetries: Vec<Orientation>,
}

impl Map {
    fn new(offsets: &'static [Point], table: Vec<bool>, states: usize) -> Self {
        let mut map = Self {
            offsets,
            table,
            states,
            symmetries: Vec::new(),
        };
        let symmetries = ALL_SYMMETRIES
            .into_iter()
            .filter(|&turn| map.is_unchanged_by(turn));
        map.symmetries = symmetries.collect();
        map
    }

    fn is_unchanged_by(&self, orientation: Orientation) -> bool {
        let offsets = self.neighbourhood();
        // A turn may bring a cell from outside the neighbourhood. It is taken to be empty, which is
        // enough: if the rule minded that cell, it would also mind one that the turn takes out.
        let turned = |neighbours: &[State]| -> Vec<State> {
            let state_at = |&offset: &Point| {
                let source = orientation.apply(offset, Size::new(1, 1));
                let index = offsets.iter().position(|&known| known == source);
                index.map_or(0, |index| neighbours[index])
            };
            offsets.iter().map(state_at).collect()
        };
        generations::arrangements(offsets.len()).all(|before| {
            let after = turned(&before);
            (0..=1).all(|cell| self.next(cell, &before) == self.next(cell, &after))
        })
    }
}

impl Definition for Map {
    fn family(&self) -> &'static str {
        "a MAP rule"
    }

    fn states(&self) -> usize {
        self.states
    }

    fn state_kind(&self) -> StateKind {
        StateKind::Ages
    }

    fn neighbourhood(&self) -> &[Point] {
        self.offsets
    }

    fn symmetries(&self) -> &[Orientation] {
        &self.symmetries
    }

    fn next(&self, cell: State, neighbours: &[State]) -> State {
        let (before, after) = neighbours.split_at(neighbours.len() / 2);
        let cells = before.iter().chain([&cell]).chain(after);
        let may_live = self.table[generations::as_number(cells.copied())];
        generations::next(cell, may_live, self.states)
    }

    fn explain(&self, cell: State, neighbours: &[State]) -> Option<Explanation> {
        generations::explain(self, cell, neighbours)
    }

    fn counts_for(&self, reason: Reason) -> Vec<usize> {
        generations::counts_for(self, reason)
    }
}

fn table_len(neighbourhood: Adjacency) -> usize {
    1 << (neighbourhood.offsets().len() + 1)
}

fn digits_needed(neighbourhood: Adjacency) -> usize {
    table_len(neighbourhood).div_ceil(BITS_PER_DIGIT)
}

/// Reads `MAP` and a table, then perhaps `==`, then perhaps a slash and a number of states.
pub fn parse(text: &str) -> Result<Option<Rule>> {
    match text.split_at_checked(PREFIX.len()) {
        Some((PREFIX, rest)) => parse_body(rest).map(Some),
        // Golly allows any case. But what then fails to be a MAP rule is more likely to be a name.
        Some((prefix, rest)) if prefix.eq_ignore_ascii_case(PREFIX) => Ok(parse_body(rest).ok()),
        _ => Ok(None),
    }
}

fn parse_body(text: &str) -> Result<Rule> {
    let (table, states) = split_states(text);
    states.map(generations::check_states).transpose()?;
    let digits = without_padding(table);
    let mut bits = Vec::new();
    for digit in digits.chars() {
        let Some(value) = BASE64.find(digit) else {
            fail!(
                "a MAP rule cannot hold {digit:?}; base64 has only A to Z, a to z, 0 to 9, + and /"
            );
        };
        bits.extend((0..BITS_PER_DIGIT).rev().map(|bit| value >> bit & 1 == 1));
    }
    let Some(neighbourhood) = neighbourhood_of(digits) else {
        let lengths = Adjacency::ALL.map(|known| digits_needed(known).to_string());
        fail!(
            "a MAP rule has {} characters after {PREFIX}, not {}; check that all of it was copied",
            listed(lengths.iter().map(String::as_str), "or"),
            digits.len()
        );
    };
    bits.truncate(table_len(neighbourhood));
    let offsets = match (neighbourhood, states) {
        (Adjacency::Hexagonal, None) => &HEXAGONAL_UPWARDS,
        _ => neighbourhood.offsets(),
    };
    Ok(Rule::new(Map::new(offsets, bits, states.unwrap_or(2))))
}

/// A slash is also a digit of base64, so `/3` gives the states only if the table is whole without.
fn split_states(text: &str) -> (&str, Option<usize>) {
    let generations = text.rsplit_once('/').and_then(|(table, states)| {
        neighbourhood_of(without_padding(table))?;
        Some((table, Some(states.parse().ok()?)))
    });
    match neighbourhood_of(without_padding(text)) {
        Some(_) => (text, None),
        None => generations.unwrap_or((text, None)),
    }
}

fn without_padding(table: &str) -> &str {
    table.strip_suffix("==").unwrap_or(table)
}

fn neighbourhood_of(digits: &str) -> Option<Adjacency> {
    let fits = |&known: &Adjacency| digits_needed(known) == digits.len();
    Adjacency::ALL.into_iter().find(fits)
}

/// Spells the rule as Golly does: with no padding, and with zeros for the bits that are to spare.
impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(PREFIX)?;
        for bits in self.table.chunks(BITS_PER_DIGIT) {
            let number = generations::as_number(bits.iter().map(|&bit| bit.into()));
            let value = number << (BITS_PER_DIGIT - bits.len());
            f.write_str(&BASE64[value..=value])?;
        }
        // Without its number of states, a hexagonal table would be read back upside down.
        if self.states > 2 || self.offsets == Adjacency::Hexagonal.offsets() {
            write!(f, "/{}", self.states)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIFE: &str =
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

    fn rule(text: &str) -> Rule {
        text.parse().unwrap()
    }

    /// The rule in which every cell copies the first of its neighbours.
    fn drift(neighbourhood: Adjacency) -> Map {
        let len = table_len(neighbourhood);
        let table = (0..len).map(|index| index >= len / 2).collect();
        Map::new(neighbourhood.offsets(), table, 2)
    }

    #[test]
    fn life_can_be_spelt_as_a_map() {
        let map = rule(LIFE);
        let life = Rule::default();
        for neighbours in generations::arrangements(8) {
            for cell in 0..=1 {
                assert_eq!(map.next(cell, &neighbours), life.next(cell, &neighbours));
            }
        }
        assert_eq!(map.symmetries(), ALL_SYMMETRIES);
        assert_eq!(map.to_string(), LIFE);
    }

    #[test]
    fn the_length_tells_a_slash_of_base64_from_that_of_generations() {
        for (text, canonical, states) in [
            ("MAPAbcd/3", "MAPAbcd/w", 2),
            ("MAPAbcd/3/3", "MAPAbcd/w/3", 3),
            (
                "mapAb+defQ+deAb+deAb+de/A==/256",
                "MAPAb+defQ+deAb+deAb+de/A/256",
                256,
            ),
            ("MAPAbcdeA==", "MAPAbcdeA", 2),
        ] {
            assert_eq!(rule(text).to_string(), canonical);
            assert_eq!(rule(text).states(), states);
            assert_eq!(rule(canonical), rule(text));
        }
    }

    #[test]
    fn the_symmetries_come_from_the_table() {
        let unturned = Orientation::new(false, 0);
        let southward = drift(Adjacency::VonNeumann);
        assert_eq!(southward.symmetries, [unturned, Orientation::new(true, 0)]);
        for neighbourhood in [Adjacency::Hexagonal, Adjacency::Moore] {
            let diagonal = drift(neighbourhood);
            assert_eq!(diagonal.symmetries, [unturned, Orientation::new(true, 3)]);
        }
    }

    #[test]
    fn a_hexagonal_table_is_read_upwards_unless_it_has_states() {
        for (states, first) in [("", Point::new(1, 0)), ("/2", Point::new(-1, -1))] {
            let text = format!("MAPAAAAAAAAAAD//////////w{states}");
            let drift = rule(&text);
            let is_first = |&offset| State::from(offset == first);
            let neighbours = Vec::from_iter(drift.neighbourhood().iter().map(is_first));
            assert_eq!(drift.next(0, &neighbours), 1);
            assert_eq!(drift.to_string(), text);
        }
    }

    #[test]
    fn a_mistake_is_told_with_its_remedy() {
        for (text, remedy) in [
            ("MAPAbcde", "6, 22 or 86"),
            ("MAPAbcdé", "'é'"),
            ("MAPAbcdeA/1", "2 to 256"),
        ] {
            let message = parse(text).unwrap_err().to_string();
            assert!(message.contains(remedy), "{text}: {message}");
        }
        assert_eq!(parse("Maple").unwrap(), None);
    }
}
