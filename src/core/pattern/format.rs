//! Telling a format by its content, since extensions are often wrong.
//!
//! To add a format, write a module with a `detect` and a `read` function, and list the two in
//! [`SIGNED`] or [`UNSIGNED`].

use super::lines::non_blank_lines;
use super::{Pattern, course, life, lists, macrocell, mcell, picture, places, rle, unsupported};
use crate::core::base::{Result, fail};

/// Reads a file's text into a pattern. A rule that the pattern has already overrides the file's.
type Reader = fn(&str, &mut Pattern) -> Result<()>;

enum Detector {
    /// A test for a format, and the reader for the texts that pass it.
    Read(fn(&str) -> bool, Reader),
    /// A check that fails, with advice, on a kind of file that lifereel cannot read.
    Refuse(fn(&str) -> Result<()>),
}

/// The formats that announce themselves. The first match wins.
const SIGNED: &[Detector] = &[
    Detector::Refuse(unsupported::web_page),
    Detector::Refuse(unsupported::rule_table),
    Detector::Refuse(unsupported::three_dimensions),
    Detector::Read(macrocell::detect, macrocell::read),
    Detector::Read(mcell::detect, mcell::read),
    Detector::Read(rle::detect, rle::read),
    Detector::Read(life::detect, life::read),
    Detector::Read(picture::detect_text, picture::read_text),
];

/// The formats that are told from the look of their rows, unless the user has given a layout.
const UNSIGNED: &[Detector] = &[
    Detector::Refuse(unsupported::dblife_opening),
    Detector::Read(lists::detect, lists::read),
    Detector::Read(places::detect, places::read),
    Detector::Read(rle::detect_headerless, rle::read),
    Detector::Read(life::detect_headerless, life::read),
    Detector::Refuse(unsupported::dblife_rows),
];

/// A course's file has no signature, so it is what remains when no other format matches.
pub fn read(text: &str, pattern: &mut Pattern) -> Result<()> {
    let is_a_board_of_spaces = !text.is_empty() && pattern.hints.size.is_some();
    if non_blank_lines(text).next().is_none() && !is_a_board_of_spaces {
        fail!("there is nothing in it; give a pattern or a preset");
    }
    let reader = match (reader_among(SIGNED, text)?, pattern.hints.text_layout()) {
        (Some(reader), Some(layout)) => {
            let warning = format!("{layout} has no effect, since this format has its own");
            pattern.warn(text, text, warning);
            reader
        }
        (Some(reader), None) => reader,
        (None, Some(layout)) if lists::can_follow(layout) && lists::detect(text) => lists::read,
        (None, Some(_)) => course::read,
        (None, None) => reader_among(UNSIGNED, text)?.unwrap_or(course::read),
    };
    reader(text, pattern)
}

/// Whether `text` is in a format that announces itself, and so is no program's printout.
pub fn is_signed(text: &str) -> bool {
    matches!(reader_among(SIGNED, text), Ok(Some(_)))
}

fn reader_among(formats: &[Detector], text: &str) -> Result<Option<Reader>> {
    for format in formats {
        match *format {
            Detector::Read(detect, read) if detect(text) => return Ok(Some(read)),
            Detector::Read(..) => {}
            Detector::Refuse(check) => check(text)?,
        }
    }
    Ok(None)
}
