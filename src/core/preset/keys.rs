//! Reading the keys of a TOML file in any letter case, with errors that have a place and a remedy.
//!
//! The parser stops at the first wrong key. To tell of them all in one run, that key is left out
//! and the file is read again.

use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::core::base::words::{excerpt, nearest};
use crate::core::base::{Error, Result};

/// More errors than this would not be read, and each costs a reading of the file.
const MAX_FAULTS: usize = 20;
/// A longer file was made by a program, and is read only up to its first error.
const LONGEST_TO_READ_AGAIN: usize = 1 << 20;

/// Phrases of the parser's messages, each with the plain words that replace it.
const PLAIN_WORDS: [(&str, &str); 9] = [
    ("missing field", "this needs the key"),
    ("invalid type:", "found"),
    ("invalid value:", "found"),
    ("expected u64", "expected a whole number from 0 up"),
    ("expected i64", "expected a whole number"),
    ("expected f64", "expected a number"),
    ("expected a string", "expected text in \"quotes\""),
    (
        "expected a sequence",
        "expected a [list], or a table in [[double brackets]]",
    ),
    ("expected struct", "expected a table of keys for"),
];

/// The keys of a kind of file, with help for someone who has guessed at them.
pub trait Keys: DeserializeOwned {
    /// What to write in place of `key`, which is not a key where it stands.
    fn instead_of(_key: &str) -> Option<String> {
        None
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
    let (mut table, syntax_errors) = DeTable::parse_recoverable(text);
    let mut wrong_places = bare_values::<T>(text, &syntax_errors, faults)?;
    loop {
        faults.keep(fold_keys(table.get_mut(), text))?;
        for &place in &wrong_places {
            faults.dropped.extend(drop_key_at(table.get_mut(), place));
        }
        let error = match T::deserialize(toml::de::Deserializer::from(table)) {
            Ok(keys) => return Some(keys),
            Err(error) => error,
        };
        let place = error.span().map_or(0, |span| span.start);
        let is_new = !wrong_places.contains(&place);
        // A key that is missed now is most likely one that has just been left out.
        if faults.is_empty() || is_new && !error.message().starts_with("missing field") {
            let message = explain::<T>(error.message(), line_at(text, place));
            faults.errors.push(Error::new(message).at(text, place));
        }
        if !is_new || faults.is_full() || text.len() > LONGEST_TO_READ_AGAIN {
            return None;
        }
        wrong_places.push(place);
        table = DeTable::parse_recoverable(text).0;
    }
}

/// Tells of the syntax `errors`, and gives their places if each is only a value with no quotes.
/// After any other, such as an open bracket, the rest of the file may have been misread.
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
    let mut places: Vec<usize> = Vec::new();
    for (place, error) in errors {
        if places
            .last()
            .is_some_and(|&last| !text.as_bytes()[last..place].contains(&b'\n'))
        {
            continue;
        }
        let remedy =
            with_quotes(line_at(text, place)).filter(|_| !error.message().contains("duplicate"));
        let message = match &remedy {
            Some(line) => format!("TOML cannot read this value; write {line}"),
            None => {
                let example = T::example(&key_on(line_at(text, place)));
                let form = example.unwrap_or("key = value, with text in \"quotes\"");
                format!("{}; write it as {form}", error.message())
            }
        };
        faults.errors.push(Error::new(message).at(text, place));
        if remedy.is_none() || faults.is_full() {
            return None;
        }
        places.push(place);
    }
    Some(places)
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
    text[start..].lines().next().unwrap_or_default()
}

/// Removes the innermost key that lies at `place`, or whose value does, and gives its name.
fn drop_key_at(table: &mut DeTable, place: usize) -> Option<String> {
    let holds = |span: Range<usize>| (span.start..=span.end).contains(&place);
    let mut found = None;
    for (key, value) in table.iter_mut() {
        if let Some(inner) = tables_in(value).find_map(|inner| drop_key_at(inner, place)) {
            return Some(inner);
        }
        if holds(key.span()) || holds(value.span()) || holds_an_item(value, holds) {
            found = Some(key.clone());
        }
    }
    let key = found?;
    table.remove(&key);
    Some(key.into_inner().into_owned())
}

fn holds_an_item(value: &Spanned<DeValue>, holds: impl Fn(Range<usize>) -> bool) -> bool {
    let mut items = value
        .get_ref()
        .as_array()
        .into_iter()
        .flat_map(|items| items.iter());
    items.any(|item| holds(item.span()))
}

/// The table that `value` is, or the tables that it lists.
fn tables_in<'a, 'text>(
    value: &'a mut Spanned<DeValue<'text>>,
) -> impl Iterator<Item = &'a mut DeTable<'text>> {
    let (table, items) = match value.get_mut() {
        DeValue::Table(table) => (Some(table), None),
        DeValue::Array(items) => (None, Some(items.iter_mut())),
        _ => (None, None),
    };
    let listed = items
        .into_iter()
        .flatten()
        .filter_map(|item| match item.get_mut() {
            DeValue::Table(table) => Some(table),
            _ => None,
        });
    table.into_iter().chain(listed)
}

/// The usual spelling of `key`, which lets `Size` stand for `size` and `max_time` for `max-time`.
pub fn folded(key: &str) -> String {
    key.to_lowercase().replace('_', "-")
}

fn fold_keys(table: &mut DeTable, text: &str) -> Result<()> {
    for (mut key, mut value) in std::mem::take(table) {
        tables_in(&mut value).try_for_each(|inner| fold_keys(inner, text))?;
        *key.get_mut() = folded(key.get_ref()).into();
        let twice = Error::new(format!(
            "'{}' is given twice; remove one",
            excerpt(key.get_ref())
        ));
        let start = key.span().start;
        if table.insert(key, value).is_some() {
            return Err(twice.at(text, start));
        }
    }
    Ok(())
}

/// Rewords the parser's `message` about a `line` for someone who has never heard of serde.
fn explain<T: Keys>(message: &str, line: &str) -> String {
    if let Some(rest) = message.strip_prefix("unknown field `")
        && let Some((key, expected)) = rest.rsplit_once("`, expected")
    {
        return explain_unknown_key::<T>(key, expected, line);
    }
    let example = T::example(&key_on(line)).filter(|_| message.starts_with("invalid type"));
    let mut message = message.to_owned();
    for (jargon, plain) in PLAIN_WORDS {
        message = message.replace(jargon, plain);
    }
    message.extend(example.map(|example| format!("; write it as {example}")));
    message
}

/// `expected` is the parser's list of the keys that the table does have, each in backticks.
fn explain_unknown_key<T: Keys>(key: &str, expected: &str, line: &str) -> String {
    if is_top_level_key::<T>(key) {
        return format!("'{key}' is no key of this table; move it above the first [table]");
    }
    let known: Vec<&str> = expected.split('`').skip(1).step_by(2).collect();
    let suggestion =
        nearest(key, known.iter().copied()).map(|near| format!("did you mean '{near}'?"));
    let remedy = if line.trim_start().starts_with('[') {
        suggestion.unwrap_or_else(|| {
            "there is no such table, so put its keys at the top of the file".to_owned()
        })
    } else {
        let listing = || format!("the keys here are {}", known.join(", "));
        T::instead_of(key).or(suggestion).unwrap_or_else(listing)
    };
    format!("unknown key '{}'; {remedy}", excerpt(key))
}

/// Tries `key` in a file of its own, which saves keeping a second list of the keys of `T`.
pub fn is_top_level_key<T: DeserializeOwned>(key: &str) -> bool {
    if key.is_empty() || !key.chars().all(|c| c.is_alphabetic() || c == '-') {
        return false;
    }
    match toml::from_str::<T>(&format!("'{key}' = []")) {
        Ok(_) => true,
        Err(error) => !error.message().starts_with("unknown field"),
    }
}
