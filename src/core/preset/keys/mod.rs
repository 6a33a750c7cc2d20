//! Reading the keys of a TOML file in any letter case, with errors that have a place and a remedy.
//!
//! Serde stops at the first wrong key. To tell of them all in one run, that key is left out, and
//! the parsed file is handed to serde again.

mod deserializer;

use serde::de::DeserializeOwned;
use serde::de::value::MapDeserializer;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub use deserializer::folded;

use deserializer::{Problem, Value, WrongKey};

use crate::core::base::words::{excerpt, nearest};
use crate::core::base::{Error, Result};
use crate::core::pattern::lines::before;

/// More errors than this would not be read.
const MAX_FAULTS: usize = 20;
/// A longer file was made by a program, and is read only up to its first error.
const MAX_BYTES_TO_GO_ON: usize = 1 << 20;

/// The keys of a kind of file, with help for someone who has guessed at them.
pub trait Keys: DeserializeOwned {
    /// What to write in place of `key`, which is not a key where it stands.
    fn instead_of(_key: &str) -> Option<String> {
        None
    }

    /// Whether a `key` that serde knows would be refused in the table that has these `known` keys.
    fn is_refused(_key: &str, _known: &[&str]) -> bool {
        false
    }

    /// A right use of `key`.
    fn example(_key: &str) -> Option<&'static str> {
        None
    }
}

/// The errors found so far in one file.
#[derive(Default)]
pub struct Faults {
    errors: Vec<Error>,
    /// The keys that were left out for being wrong.
    dropped: Vec<String>,
}

impl Faults {
    /// Gives the value, or else keeps the error for later.
    pub fn keep<T>(&mut self, outcome: Result<T>) -> Option<T> {
        outcome.map_err(|error| self.errors.push(error)).ok()
    }

    pub fn is_empty(&self) -> bool {
        self.errors.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.errors.len() >= MAX_FAULTS
    }

    pub fn has_dropped(&self, key: &str) -> bool {
        self.dropped.iter().any(|dropped| dropped == key)
    }

    /// Gives the `value` if nothing was wrong. There must be a fault if there is no value.
    pub fn or<T>(self, value: Option<T>) -> Result<T> {
        match Error::of_all(self.errors) {
            Some(error) => Err(error),
            None => Ok(value.expect("only a fault leaves no value")),
        }
    }
}

pub fn parse<T: Keys>(text: &str) -> Result<T> {
    let mut faults = Faults::default();
    let keys = parse_what_is_right(text, &mut faults);
    faults.or(keys)
}

/// Gives the keys that are right, unless the file is too broken to tell.
pub fn parse_what_is_right<T: Keys>(text: &str, faults: &mut Faults) -> Option<T> {
    let (table, syntax_errors) = DeTable::parse_recoverable(text);
    let table = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
    let mut left_out = bare_values::<T>(text, &syntax_errors, faults)?;
    loop {
        let value = Value {
            value: &table,
            left_out: &left_out,
        };
        let wrong = match T::deserialize(value) {
            Ok(keys) => return Some(keys),
            Err(wrong) => wrong,
        };
        // A key that is missed now is most likely one that has just been left out.
        if faults.is_empty() || !matches!(wrong.problem, Problem::Missing(_)) {
            let place = wrong.place.unwrap_or(0);
            let message = explain::<T>(&wrong, line_at(text, place));
            faults.errors.push(Error::new(message).at(text, place));
        }
        let can_go_on = !faults.is_full() && text.len() <= MAX_BYTES_TO_GO_ON;
        let (key, start) = wrong.key.filter(|_| can_go_on)?;
        faults.dropped.push(key);
        left_out.push(start);
    }
}

/// Tells of the syntax `errors`, and gives where their keys start if each is only a value with no
/// quotes. After any other, such as an open bracket, the rest of the file may have been misread.
fn bare_values<T: Keys>(
    text: &str,
    errors: &[toml::de::Error],
    faults: &mut Faults,
) -> Option<Vec<usize>> {
    let mut errors = Vec::from_iter(
        errors
            .iter()
            .map(|error| (error.span().map_or(0, |span| span.start), error)),
    );
    errors.sort_by_key(|&(place, _)| place);
    let mut starts = Vec::new();
    for (place, error) in errors {
        let line = line_at(text, place);
        let start = before(text, line.trim_start()).len();
        if starts.last() == Some(&start) {
            continue;
        }
        let remedy = with_quotes(line).filter(|_| !error.message().contains("duplicate"));
        let message = match &remedy {
            Some(line) => format!("TOML cannot read this value; write {line}"),
            None => {
                let example = T::example(&key_on(line));
                let form = example.unwrap_or("key = value, with text in \"quotes\"");
                format!("{}; write it as {form}", error.message())
            }
        };
        faults.errors.push(Error::new(message).at(text, place));
        if remedy.is_none() || faults.is_full() {
            return None;
        }
        faults.dropped.push(key_on(line));
        starts.push(start);
    }
    Some(starts)
}

/// How `line` should have been written, if it gives a key a bare value.
fn with_quotes(line: &str) -> Option<String> {
    let (key, value) = line.split('#').next()?.split_once('=')?;
    let value = value.trim().trim_end_matches([',', ';']);
    let is_a_key = key
        .trim()
        .chars()
        .all(|c| c.is_ascii_alphabetic() || "-_".contains(c));
    if !is_a_key
        || key.trim().is_empty()
        || value.is_empty()
        || value.contains(['"', '\'', '[', '{', '('])
    {
        return None;
    }
    let value = match (value.to_lowercase().as_str(), value.parse::<f64>()) {
        ("true" | "yes" | "on", _) => "true".to_owned(),
        ("false" | "no" | "off", _) => "false".to_owned(),
        (_, Ok(number)) if number.abs() < 1e15 => number.to_string(),
        (_, Ok(_)) => return None,
        _ => format!("\"{}\"", excerpt(value)),
    };
    Some(format!("{} = {value}", excerpt(key.trim())))
}

/// The key or the table that `line` starts with, in its usual spelling.
pub fn key_on(line: &str) -> String {
    let mut words = line
        .trim_start_matches([' ', '['])
        .split([' ', '=', ':', ']']);
    folded(words.next().unwrap_or(line))
}

fn line_at(text: &str, place: usize) -> &str {
    let above = text.as_bytes()[..place.min(text.len())].iter();
    let start = above
        .clone()
        .rposition(|&byte| byte == b'\n')
        .map_or(0, |end| end + 1);
    text[start..].lines().next().unwrap_or(&text[start..])
}

/// What is `wrong` with a `line`, and its remedy.
fn explain<T: Keys>(wrong: &WrongKey, line: &str) -> String {
    let key = wrong.key.as_ref().map_or("", |(key, _)| key);
    match (&wrong.problem, T::example(&key_on(line))) {
        (Problem::Unknown { .. }, _) if has_key::<T>(key) => {
            format!("'{key}' is no key of this table; move it above the first [table]")
        }
        (Problem::Unknown { known }, _) => {
            let suggestion =
                nearest(key, known.iter().copied()).map(|near| format!("did you mean '{near}'?"));
            let remedy = if line.trim_start().starts_with('[') {
                let no_table = "there is no such table, so put its keys at the top of the file";
                suggestion.unwrap_or(no_table.to_owned())
            } else {
                let keys = known.iter().filter(|key| !T::is_refused(key, known));
                let list = format!(
                    "the keys here are {}",
                    Vec::from_iter(keys.copied()).join(", ")
                );
                T::instead_of(key).or(suggestion).unwrap_or(list)
            };
            format!("unknown key '{}'; {remedy}", excerpt(key))
        }
        (Problem::Type { .. }, Some(example)) => format!("{wrong}; write it as {example}"),
        _ => wrong.to_string(),
    }
}

/// Serde lists the keys of `T` when it is given one that `T` does not have.
pub fn has_key<T: DeserializeOwned>(key: &str) -> bool {
    let unknown = MapDeserializer::<_, WrongKey>::new([("", ())].into_iter());
    let problem = T::deserialize(unknown).map_err(|wrong| wrong.problem);
    matches!(problem, Err(Problem::Unknown { known }) if known.contains(&key))
}
