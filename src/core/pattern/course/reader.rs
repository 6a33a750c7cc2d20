//! One reading of a file by one layout, and the flaws that it meets.
//!
//! A flaw is a sign that the layout may not be the file's own, such as a row that is too short. It
//! rules out a layout that is only being tried, and is overlooked in one that the user gave.

use std::fmt::Display;

use super::file::CourseFile;
use super::header::Header;
use crate::core::base::{Error, Result};
use crate::core::pattern::numbers::{values_on, whole_number};
use crate::core::pattern::{Layout, Pattern};

/// A sure sign that a layout is not the file's counts as this many flaws.
pub const MISFIT: usize = 3;

pub struct LayoutReader<'a> {
    pub file: &'a CourseFile<'a>,
    pub layout: &'a Layout,
    pub header: Header<'a>,
    pub pattern: Pattern,
    pub stops_at_a_flaw: bool,
    pub flaws: usize,
    pub first_flaw: Option<Error>,
}

impl<'a> LayoutReader<'a> {
    pub fn new(
        file: &'a CourseFile,
        layout: &'a Layout,
        header: Header<'a>,
        blank: &Pattern,
    ) -> Self {
        Self {
            file,
            layout,
            header,
            pattern: blank.clone(),
            stops_at_a_flaw: false,
            flaws: 0,
            first_flaw: None,
        }
    }

    pub fn flaw(&mut self, part: &str, message: impl Display) -> Result<()> {
        let error = self.file.error(part, message);
        if self.stops_at_a_flaw {
            return Err(error);
        }
        self.flaws += 1;
        self.first_flaw.get_or_insert(error);
        Ok(())
    }

    pub fn misfit(&mut self, part: &str, message: impl Display) -> Result<()> {
        self.flaws += MISFIT - 1;
        self.flaw(part, message)
    }

    pub fn note(&mut self, part: &str, message: impl Display) {
        self.pattern.note(self.file.text, part, message);
    }

    /// Any letters may be cells, once the file has named its live mark.
    pub fn has_words(&self, line: &str) -> bool {
        self.header.alive.is_none() && self.file.has_words(line)
    }

    /// Whether `line` could be a row of cells, as `0 1` and `10` could and `10 1` could not.
    pub fn could_be_cells(&self, line: &str) -> bool {
        let states = 0..self.pattern.states() as i64;
        let is_a_state = |value: &str| whole_number(value).is_some_and(|n| states.contains(&n));
        match values_on(line).nth(1) {
            _ if line.contains(['x', '(']) => false,
            Some(_) => values_on(line).all(is_a_state),
            None => line.trim().split_inclusive(|_| true).all(is_a_state),
        }
    }
}
