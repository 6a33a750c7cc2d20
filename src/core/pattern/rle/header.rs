//! RLE's header line, as in `x = 3, y = 3, rule = B3/S23`.

use crate::core::base::words::folded;
use crate::core::base::{Error, Result, Size, limits};
use crate::core::pattern::lines::{coordinate, strip_label};

#[derive(Default)]
pub struct Header<'a> {
    pub size: Size,
    pub rule: Option<&'a str>,
}

pub fn is_header(line: &str) -> bool {
    strip_label(line, "x").is_some_and(|rest| rest.trim_start().starts_with('='))
}

impl<'a> Header<'a> {
    /// Reads `line`, a slice of `text`.
    pub fn parse(text: &str, line: &'a str) -> Result<Self> {
        if let Some(at) = line.find(['$', '!']) {
            let message = "the rows have run into the header; start them on a line of their own";
            return Err(Error::new(message).at_part(text, &line[at..]));
        }
        let mut header = Self::default();
        // A value may hold commas and spaces, so it runs up to the word before the next `=`.
        let pieces: Vec<&str> = line.split('=').collect();
        for index in 1..pieces.len() {
            let (_, key) = split_at_last_word(pieces[index - 1]);
            let mut value = pieces[index];
            if index + 1 < pieces.len() {
                value = split_at_last_word(value).0;
            }
            let value = value.trim_matches([' ', '\t', ',', ';']);
            match folded(key).as_str() {
                "x" => header.size.width = side(value),
                "y" => header.size.height = side(value),
                "rule" | "rules" | "r" => header.rule = Some(value),
                _ => {}
            }
            if header.rule.is_none() && value.contains('/') {
                let message = "this looks like a rule; write it as 'rule = B3/S23'";
                return Err(Error::new(message).at_part(text, value));
            }
        }
        Ok(header)
    }
}

/// Splits the text between two `=` signs into the value of one key and the name of the next.
fn split_at_last_word(piece: &str) -> (&str, &str) {
    let before_word = piece.trim_end().trim_end_matches(char::is_alphabetic);
    piece.split_at(before_word.len())
}

/// Reads a width or a height. Nonsense is not an error, because the rows give the true size.
fn side(value: &str) -> usize {
    let side = coordinate(value).unwrap_or(0);
    side.clamp(0, 2 * limits::COORDINATE) as usize
}
