//! Saying why a file fits none of the usual layouts, and which would read it.

use super::file::CourseFile;
use super::header::Header;
use super::reader::LayoutReader;
use super::usual::{UNUSUAL, USUAL, layouts};
use super::{body, sized};
use crate::core::base::words::listed;
use crate::core::base::{Error, Size};
use crate::core::pattern::layout::{Body, Value};
use crate::core::pattern::{Layout, Pattern, unsupported};

const MAX_OFFERS: usize = 3;
/// A longer file is not read by every layout for the sake of an error.
const MAX_BYTES: usize = 1 << 20;

/// How well a layout does on a file whose header it can read.
struct Attempt {
    layout: Layout,
    flaws: usize,
    /// The first flaw, or else what stopped the reading.
    error: Option<Error>,
    pattern: Option<Pattern>,
    /// The `--size` that it needs beside it.
    size: Option<Size>,
}

/// The fault by the usual layout that comes nearest, and the flags for any that read the file.
pub fn explain(file: &CourseFile, blank: &Pattern) -> Option<Error> {
    let attempt = |layout| Attempt::new(file, layout, blank);
    let mut usual = layouts(&USUAL);
    if file.text.len() > MAX_BYTES {
        usual.drain(1..usual.len() - 1);
    }
    let mut attempts = Vec::from_iter(usual.into_iter().filter_map(attempt));
    let nearest = attempts.iter().min_by_key(|attempt| attempt.flaws)?;
    let error = unsupported::json(file.text)
        .err()
        .or(nearest.error.clone())?;

    if file.text.len() <= MAX_BYTES {
        attempts.extend(layouts(&UNUSUAL).into_iter().filter_map(attempt));
    }
    let least = attempts.iter().filter_map(Attempt::distance).min();
    let mut offers: Vec<&Attempt> = Vec::new();
    for attempt in attempts
        .iter()
        .filter(|own| least.is_some() && own.distance() == least)
    {
        if offers.len() < MAX_OFFERS && !offers.iter().any(|offer| offer.is_like(attempt)) {
            offers.push(attempt);
        }
    }
    let flags = Vec::from_iter(offers.into_iter().map(Attempt::flags));
    Some(
        match listed(flags.iter().map(String::as_str), "or").as_str() {
            "" => error,
            flags => error.and(format!(". To read the file as it is, give {flags}")),
        },
    )
}

impl Attempt {
    fn new(file: &CourseFile, layout: Layout, blank: &Pattern) -> Option<Self> {
        let mut header = Header::read(file, &layout, false).ok()?;
        let mut size = None;
        if layout.body == Some(Body::Flat) && header.size.is_none() {
            // One line of cells with no size may well be a square.
            let line = file
                .lines
                .first_chunk::<1>()
                .filter(|_| file.lines.len() == 1)?;
            let side = sized::flat_marks(line).len().isqrt();
            size = blank.hints.size.is_none().then_some(Size::new(side, side));
            header.size = size.or(blank.hints.size).filter(|size| size.area() > 1);
        }
        let mut reader = LayoutReader::new(file, &layout, header, blank);
        let outcome = body::read(&mut reader);
        // Among pairs, what stops a reading has been counted already if any line had a flaw.
        let has_another_fault = outcome.is_err() && (reader.flaws == 0 || !layout.has_pairs());
        Some(Self {
            flaws: reader.flaws + usize::from(has_another_fault),
            pattern: outcome.is_ok().then_some(reader.pattern),
            error: reader.first_flaw.or(outcome.err()),
            layout,
            size,
        })
    }

    /// How far it is from fitting, if it is near enough to offer. To pass over a value counts
    /// against it, and to explain a line with a lone mark counts for it.
    fn distance(&self) -> Option<usize> {
        let header = &self.layout.header;
        let has = |value| usize::from(header.contains(&value));
        let distance = (self.flaws + has(Value::Unused)).saturating_sub(has(Value::Alive));
        let has_cells = self
            .pattern
            .as_ref()
            .is_some_and(|own| !own.cells.is_empty());
        let makes_cells_of_values = self.flaws > 0 && header.is_empty() && !self.layout.has_pairs();
        (distance <= 1 && has_cells && !makes_cells_of_values).then_some(distance)
    }

    fn is_like(&self, other: &Self) -> bool {
        let both = self.pattern.as_ref().zip(other.pattern.as_ref());
        both.is_some_and(|(a, b)| a.surface == b.surface && a.cells.runs().eq(b.cells.runs()))
    }

    fn flags(&self) -> String {
        let size = self.size.map(|size| format!(" --size {size}"));
        format!("{}{}", self.layout, size.unwrap_or_default())
    }
}
