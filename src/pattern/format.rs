//! Telling a format by its content, since extensions are often wrong.
//!
//! To add a format, write a module with a `detect` and a `read` function, and list the two in
//! [`FORMATS`].

use super::lines::non_blank_lines;
use super::{Pattern, course, life, lists, macrocell, mcell, picture, places, rle, unsupported};
use crate::base::{Result, fail};

/// Reads a file's text into a pattern. A rule that the pattern has already overrides the file's.
pub type Reader = fn(&str, &mut Pattern) -> Result<()>;

enum Format {
    /// A test for a format, and the reader for the texts that pass it.
    Read(fn(&str) -> bool, Reader),
    /// A check that fails, with advice, on a kind of file that lifereel cannot read.
    Refuse(fn(&str) -> Result<()>),
}

/// The first match wins, so formats that announce themselves come before those that are guessed
/// from the look of their rows.
const FORMATS: &[Format] = &[
    Format::Refuse(unsupported::web_page),
    Format::Refuse(unsupported::rule_table),
    Format::Refuse(unsupported::three_dimensions),
    Format::Read(macrocell::detect, macrocell::read),
    Format::Read(mcell::detect, mcell::read),
    Format::Read(rle::detect, rle::read),
    Format::Read(life::detect, life::read),
    Format::Read(picture::detect_text, picture::read_text),
    Format::Refuse(unsupported::dblife_opening),
    Format::Read(lists::detect, lists::read),
    Format::Read(places::detect, places::read),
    Format::Read(rle::detect_headerless, rle::read),
    Format::Read(life::detect_headerless, life::read),
    Format::Refuse(unsupported::dblife_rows),
    Format::Refuse(unsupported::json),
];

/// Chooses the reader for `text`. A course's file has no signature, so it is what remains when no
/// other format matches.
pub fn reader_for(text: &str) -> Result<Reader> {
    if non_blank_lines(text).next().is_none() {
        fail!("there is nothing in it; give a pattern or a preset");
    }
    for format in FORMATS {
        match *format {
            Format::Read(detect, read) if detect(text) => return Ok(read),
            Format::Read(..) => {}
            Format::Refuse(check) => check(text)?,
        }
    }
    Ok(course::read)
}
