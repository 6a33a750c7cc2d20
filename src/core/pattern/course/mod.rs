//! The files that courses hand out: a few values, and then a grid or a list of pairs.
//!
//! Each is read by a [`Layout`]. If the user gives none, it is the first of the usual ones that
//! fits with no flaw. If none does, the error offers those that come nearest.

mod bare;
mod body;
mod file;
mod header;
mod numbering;
mod pairs;
mod reader;
mod refusal;
mod sized;
mod usual;

use file::CourseFile;
use header::Header;
use reader::LayoutReader;

use super::lines::strip_label;
use super::{Layout, Pattern};
use crate::core::base::{Error, Result};

pub fn read(text: &str, pattern: &mut Pattern) -> Result<()> {
    for line in text.lines() {
        if let Some(name) = strip_label(line, "!Name:") {
            pattern.adopt_name(name);
        } else if let Some(rule) = strip_label(line, "!Rule:") {
            pattern.adopt_rule(text, rule)?;
        }
    }
    let file = CourseFile::of(text, pattern)?;
    *pattern = match pattern.hints.text_layout() {
        Some(layout) => as_told(&file, layout, pattern)?,
        None => by_first_that_fits(&file, pattern)?,
    };
    Ok(())
}

/// The words at the top are taken for values only if the file does not fit without them.
fn as_told(file: &CourseFile, layout: &Layout, blank: &Pattern) -> Result<Pattern> {
    let read = |reads_words, stops_at_a_flaw| {
        let mut header = Header::read(file, layout, reads_words)?;
        header.size = header.size.or(file.labelled_size).or(blank.hints.size);
        let mut reader = LayoutReader::new(file, layout, header, blank);
        reader.stops_at_a_flaw = stops_at_a_flaw;
        reader.pattern.steps = reader.header.steps;
        body::read(&mut reader).map(|()| reader.pattern)
    };
    read(false, true).or_else(|_| read(true, false))
}

fn by_first_that_fits(file: &CourseFile, blank: &Pattern) -> Result<Pattern> {
    let mut last_error = Error::new("");
    for layout in usual::layouts(&usual::USUAL) {
        let Ok(header) = Header::read(file, &layout, false) else {
            continue;
        };
        let mut reader = LayoutReader::new(file, &layout, header, blank);
        reader.stops_at_a_flaw = true;
        if let Err(error) = body::read(&mut reader) {
            last_error = error;
            continue;
        }
        let has_a_heading = layout.has_pairs() && file.order.is_some();
        if !usual::is_plain(&layout) && !has_a_heading {
            reader.note(file.top(), format!("this is read as with {layout}"));
        }
        return Ok(reader.pattern);
    }
    Err(refusal::explain(file, blank).unwrap_or(last_error))
}
