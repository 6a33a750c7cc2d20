//! Which state each mark of a grid stands for. That can depend on the other marks: `O` is alive
//! among dots, and dead among crosses.

use rustc_hash::FxHashMap;

use crate::core::automaton::State;
use crate::core::base::words::excerpt;
use crate::core::base::{Error, Result};
use crate::core::pattern::Pattern;

pub const DEAD_MARKS: &str = ".0_-·~□░⬜◻▫○";
/// These may be mixed, as they are where a drawing picks out some of its cells.
pub const USUAL_LIVE_MARKS: &str = "OoXx*1";
/// Beside another live mark, one of these may as well be dead.
pub const OTHER_LIVE_MARKS: &str = "#@+■█▓⬛◼▪●";
const DEAD_WORDS: [&str; 2] = ["false", "dead"];
const LIVE_WORDS: [&str; 3] = ["true", "alive", "live"];
/// Initials for alive and dead, which mean that only if they are a grid's only marks.
const INITIALS: [[&str; 2]; 4] = [["t", "f"], ["a", "d"], ["l", "d"], ["y", "n"]];
/// States from 1 up are written `A` to `Z`, which follow this character in ASCII.
pub const BEFORE_A: u8 = b'A' - 1;
/// No grid has more ways to write its states, so a text with more is something else.
const MAX_MARKS: usize = 1000;

pub struct Alphabet<'a> {
    /// Marks of one byte are by far the commonest, and are looked up here.
    bytes: [State; 256],
    others: FxHashMap<&'a str, State>,
}

/// A mark where it first appears, and its state if that is known.
struct Meaning<'a> {
    mark: &'a str,
    state: Option<State>,
}

pub fn is_a_word_for_a_cell(word: &str) -> bool {
    is_among(word, &DEAD_WORDS) || is_among(word, &LIVE_WORDS)
}

fn is_among(word: &str, known: &[&str]) -> bool {
    known.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn is_one_of(mark: &str, characters: &str) -> bool {
    mark.chars().count() == 1 && characters.contains(mark)
}

impl<'a> Alphabet<'a> {
    /// Works out the `marks`, which are slices of `text`. The `pattern` gives the number of states,
    /// and takes a note of any guess.
    pub fn of(
        text: &str,
        marks: impl Iterator<Item = &'a str>,
        pattern: &mut Pattern,
    ) -> Result<Self> {
        let states = pattern.states();
        let meaning = |mark| Meaning {
            mark,
            state: usual_state(mark, states),
        };
        let mut meanings: Vec<Meaning> = distinct(marks).into_iter().map(meaning).collect();
        if let Some((mark, guess)) = guess(&mut meanings, states) {
            pattern.note(text, mark, guess);
        }
        check_live_marks(text, &meanings)?;

        let mut alphabet = Self::empty();
        for (index, Meaning { mark, state }) in meanings.into_iter().enumerate() {
            let state = state.filter(|_| index < MAX_MARKS);
            let state = state.ok_or_else(|| unknown(mark, states).at_part(text, mark))?;
            alphabet.add(mark, state);
        }
        Ok(alphabet)
    }

    pub fn of_live_mark(mark: &'a str) -> Self {
        let mut alphabet = Self::empty();
        alphabet.add(mark, 1);
        alphabet
    }

    fn empty() -> Self {
        Self {
            bytes: [0; 256],
            others: FxHashMap::default(),
        }
    }

    fn add(&mut self, mark: &'a str, state: State) {
        if let [byte] = *mark.as_bytes() {
            self.bytes[usize::from(byte)] = state;
        } else {
            self.others.insert(mark, state);
        }
    }

    #[inline]
    pub fn state(&self, mark: &str) -> State {
        match *mark.as_bytes() {
            [byte] => self.bytes[usize::from(byte)],
            _ => self.others.get(mark).copied().unwrap_or(0),
        }
    }
}

/// Each mark once, in order of appearance, up to one more than there may be.
fn distinct<'a>(marks: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen_bytes = [false; 256];
    let mut seen = Vec::new();
    for mark in marks {
        let is_new = match *mark.as_bytes() {
            [byte] => !std::mem::replace(&mut seen_bytes[usize::from(byte)], true),
            _ => !seen.contains(&mark),
        };
        if is_new {
            seen.push(mark);
        }
        if seen.len() > MAX_MARKS {
            break;
        }
    }
    seen
}

/// What `mark` means, whatever marks it stands among.
pub fn usual_state(mark: &str, states: usize) -> Option<State> {
    let state = match *mark.as_bytes() {
        [] | [b' '] => 0,
        [letter @ b'A'..=b'Z'] if usize::from(letter - BEFORE_A) < states => letter - BEFORE_A,
        _ if is_one_of(mark, DEAD_MARKS) || is_among(mark, &DEAD_WORDS) => 0,
        _ if is_one_of(mark, USUAL_LIVE_MARKS) || is_one_of(mark, OTHER_LIVE_MARKS) => 1,
        _ if is_among(mark, &LIVE_WORDS) => 1,
        _ => numbered_state(mark)?,
    };
    (usize::from(state) < states).then_some(state)
}

/// Reads `2`, and `2.0`, `2,00` or `2.0e+00`, as spreadsheets and numpy save whole numbers.
fn numbered_state(mark: &str) -> Option<State> {
    // Digits with a leading zero are several cells that have lost their spaces.
    if matches!(mark.as_bytes(), [b'0', b'0'..=b'9', ..]) {
        return None;
    }
    let number: f64 = mark.replace(',', ".").parse().ok()?;
    let state = number as State;
    (f64::from(state) == number).then_some(state)
}

/// Changes the meanings that the other marks call for. It gives the mark in doubt, and a note.
fn guess<'a>(meanings: &mut [Meaning<'a>], states: usize) -> Option<(&'a str, String)> {
    if let [first, second] = meanings {
        for [alive, dead] in [[0, 1], [1, 0]] {
            let pair = [&*first, &*second];
            if are_alive_and_dead(pair[alive], pair[dead], states) {
                let [live_mark, dead_mark] = [pair[alive].mark, pair[dead].mark];
                first.state = Some(State::from(alive == 0));
                second.state = Some(State::from(alive == 1));
                let dead_name = if dead_mark == " " {
                    "a space"
                } else {
                    dead_mark
                };
                let note =
                    format!("{dead_name} is read as a dead cell, and {live_mark} as a live one");
                return Some((dead_mark, note));
            }
        }
    }
    let has_dead_cells = meanings.iter().any(|meaning| meaning.state == Some(0));
    let mut not_dead = meanings
        .iter_mut()
        .filter(|meaning| meaning.state != Some(0));
    let (Some(only), None) = (not_dead.next(), not_dead.next()) else {
        return None;
    };
    let mark = only.mark;
    let is_a_symbol = mark.chars().count() == 1 && !mark.contains(char::is_alphanumeric);
    let note = match only.state {
        Some(state @ 2..) if matches!(mark, "O" | "X") => format!(
            "{mark} is the only letter here, so it is read as alive and not as state {state}; \
             RLE can hold a board of that state alone"
        ),
        None if is_a_symbol && has_dead_cells => format!("{mark} is read as a live cell"),
        _ => return None,
    };
    only.state = Some(1);
    Some((mark, note))
}

/// Whether a grid's only two marks are these, though one of them usually means something else.
fn are_alive_and_dead(alive: &Meaning, dead: &Meaning, states: usize) -> bool {
    let is_nought = |meaning: &Meaning| meaning.mark.eq_ignore_ascii_case("o");
    let are_initials = |[yes, no]: [&str; 2]| {
        yes.eq_ignore_ascii_case(alive.mark) && no.eq_ignore_ascii_case(dead.mark)
    };
    let is_beside_a_nought = is_nought(dead) && !is_nought(alive) && alive.state == Some(1);
    // Nobody draws an empty board with two marks.
    let is_a_live_zero =
        alive.mark == "0" && (dead.mark == " " || is_one_of(dead.mark, DEAD_MARKS));
    is_a_live_zero || states == 2 && (is_beside_a_nought || INITIALS.into_iter().any(are_initials))
}

fn check_live_marks(text: &str, meanings: &[Meaning]) -> Result<()> {
    let live = meanings.iter().filter(|meaning| meaning.state == Some(1));
    let live = live.map(|meaning| meaning.mark);
    let is_unusual = |mark: &&str| is_one_of(mark, OTHER_LIVE_MARKS);
    if let Some(unusual) = live.clone().find(is_unusual)
        && let Some(other) = live.clone().find(|&mark| mark != unusual)
    {
        let message = format!(
            "{unusual} and {other} may each be a live cell or a dead one; \
             write . for each dead cell and O for each live one"
        );
        return Err(Error::new(message).at_part(text, unusual));
    }
    Ok(())
}

fn unknown(mark: &str, states: usize) -> Error {
    let is_a_state = matches!(mark.as_bytes(), [b'A'..=b'Z']) || mark.parse::<State>().is_ok();
    let mark = excerpt(mark);
    Error::new(if is_a_state {
        format!(
            "'{mark}' is no state of a rule with {states} states; correct it, or give the right --rule"
        )
    } else {
        format!(
            "unexpected '{mark}'; a grid holds . or 0 for a dead cell, \
             and O, X, * or 1 for a live one"
        )
    })
}
