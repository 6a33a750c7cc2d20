//! Hensel notation, which has a letter for each way that some number of neighbours can lie.
//!
//! `2` stands for any two neighbours, `2ak` for two that lie as `a` or `k` says, and `2-ak` for two
//! that lie in any other way. A letter covers all the turns and reflections of its arrangement.

use std::fmt;

use crate::core::automaton::State;
use crate::core::base::{Result, fail};

/// A bit for each live neighbour. They go clockwise, so that to turn them is to rotate the bits.
type Ring = u8;

const N: Ring = 1 << 0;
const NE: Ring = 1 << 1;
const E: Ring = 1 << 2;
const SE: Ring = 1 << 3;
const S: Ring = 1 << 4;
const SW: Ring = 1 << 5;
const W: Ring = 1 << 6;
const NW: Ring = 1 << 7;

const READING_ORDER: [Ring; 8] = [NW, N, NE, W, E, SW, S, SE];
const NEIGHBOURS: u32 = Ring::BITS;

/// The letters for one to four neighbours, each with one of its arrangements.
const LETTERS: [(char, Ring); 31] = [
    ('c', NE),
    ('e', N),
    ('a', N | NE),
    ('c', NE | SE),
    ('e', N | E),
    ('i', N | S),
    ('k', N | SE),
    ('n', NE | SW),
    ('a', N | NE | E),
    ('c', NE | SE | SW),
    ('e', N | E | S),
    ('i', NW | N | NE),
    ('j', N | NE | W),
    ('k', N | E | SW),
    ('n', N | NE | SE),
    ('q', N | NE | SW),
    ('r', N | NE | S),
    ('y', N | SE | SW),
    ('a', N | NE | E | SE),
    ('c', NE | SE | SW | NW),
    ('e', N | E | S | W),
    ('i', N | NE | SE | S),
    ('j', N | NE | S | W),
    ('k', N | NE | SE | W),
    ('n', NW | N | NE | SE),
    ('q', N | NE | E | SW),
    ('r', N | NE | E | S),
    ('t', NW | N | NE | S),
    ('w', N | NE | SW | W),
    ('y', N | NE | SE | SW),
    ('z', N | NE | S | SW),
];

/// The letters of `count` in alphabetical order. Past four, a letter says how the gaps lie.
fn letters(count: u32) -> impl Iterator<Item = (char, Ring)> {
    let is_of_gaps = count > NEIGHBOURS / 2;
    let invert =
        move |(letter, ring): (char, Ring)| (letter, if is_of_gaps { !ring } else { ring });
    let all = LETTERS.into_iter().map(invert);
    all.filter(move |(_, ring)| ring.count_ones() == count)
}

fn turns_and_reflections(ring: Ring) -> impl Iterator<Item = Ring> {
    let mirrored = ring.reverse_bits().rotate_left(1);
    let turns = |ring: Ring| [0, 2, 4, 6].map(|places| ring.rotate_left(places));
    turns(ring).into_iter().chain(turns(mirrored))
}

/// Whether `text` is meant as Hensel notation, though its letters may be the wrong ones.
pub fn resembles(text: &str) -> bool {
    // These letters mark the other parts of a rule, and other grids.
    let is_letter = |c: char| c.is_ascii_lowercase() && !"bshlv".contains(c);
    let is_count = |c: char| c.is_digit(NEIGHBOURS + 1);
    let starts_well = text.chars().next().is_none_or(is_count);
    starts_well
        && text
            .chars()
            .all(|c| is_count(c) || is_letter(c) || c == '-')
}

/// The arrangements of neighbours that give birth, or those that give survival.
#[derive(Debug, PartialEq)]
pub struct Arrangements([bool; 1 << NEIGHBOURS]);

impl Arrangements {
    /// The `neighbours` are the eight cells around a cell, in reading order.
    pub fn contains(&self, neighbours: &[State]) -> bool {
        let places = READING_ORDER.into_iter().zip(neighbours);
        let live = places.filter(|&(_, &state)| state == 1);
        self.has(live.map(|(place, _)| place).sum())
    }

    fn has(&self, ring: Ring) -> bool {
        self.0[usize::from(ring)]
    }

    /// Reads text that [`resembles`] the notation.
    pub fn parse(text: &str) -> Result<Self> {
        let mut set = Self([false; _]);
        for count in 0..=NEIGHBOURS {
            let Some(suffix) = suffix_of(count, text)? else {
                continue;
            };
            let is_all_but = suffix.is_empty() || suffix.starts_with('-');
            let mut listed = Vec::new();
            for letter in suffix.strip_prefix('-').unwrap_or(&suffix).chars() {
                listed.extend(turns_and_reflections(arrangement(count, letter)?));
            }
            for ring in (0..=Ring::MAX).filter(|ring| ring.count_ones() == count) {
                set.0[usize::from(ring)] = listed.contains(&ring) != is_all_but;
            }
        }
        Ok(set)
    }
}

/// What follows `count` in `text`, if it is there. As in Golly, `2a2c` is `2ac` and `2-a2-c` is
/// `2-ac`.
fn suffix_of(count: u32, text: &str) -> Result<Option<String>> {
    let after_count = text.split(|c: char| c.to_digit(10) == Some(count)).skip(1);
    let mut suffixes = after_count.filter_map(|rest| rest.split(char::is_numeric).next());
    let Some(first) = suffixes.next() else {
        return Ok(None);
    };
    let form = |suffix: &str| (suffix.is_empty(), suffix.starts_with('-'));
    let mut joined = first.to_owned();
    for suffix in suffixes {
        if form(suffix) != form(first) {
            fail!("the rule has both {count}{first} and {count}{suffix}; give each count once");
        }
        joined += suffix.strip_prefix('-').unwrap_or(suffix);
    }
    Ok(Some(joined))
}

fn arrangement(count: u32, letter: char) -> Result<Ring> {
    if let Some((_, ring)) = letters(count).find(|&(known, _)| known == letter) {
        return Ok(ring);
    }
    let known: String = letters(count).map(|(known, _)| known).collect();
    if letter == '-' {
        fail!("in Hensel notation a minus comes straight after its count, as in B2-a/S12");
    }
    if known.is_empty() {
        fail!("in Hensel notation the count {count} has no letters; leave out the '{letter}'");
    }
    fail!("in Hensel notation the count {count} has no letter '{letter}'; its letters are {known}")
}

/// Spells the set as Golly does, with a minus only where that is shorter.
impl fmt::Display for Arrangements {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for count in 0..=NEIGHBOURS {
            if !(0..=Ring::MAX).any(|ring| ring.count_ones() == count && self.has(ring)) {
                continue;
            }
            let spell = |is_present: bool| -> String {
                let chosen = letters(count).filter(|&(_, ring)| self.has(ring) == is_present);
                chosen.map(|(letter, _)| letter).collect()
            };
            let present = spell(true);
            let absent = spell(false);
            if absent.is_empty() {
                write!(f, "{count}")?;
            } else if absent.len() + 1 < present.len() {
                write!(f, "{count}-{absent}")?;
            } else {
                write!(f, "{count}{present}")?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_arrangement_has_one_letter() {
        for ring in 1..Ring::MAX {
            let covers =
                |&(_, known): &(char, Ring)| turns_and_reflections(known).any(|r| r == ring);
            assert_eq!(
                letters(ring.count_ones()).filter(covers).count(),
                1,
                "{ring:08b}"
            );
        }
    }
}
