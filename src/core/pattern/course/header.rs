//! The values above a file's body, as a layout names them.

use super::file::CourseFile;
use crate::core::base::words::excerpt;
use crate::core::base::{Result, Size};
use crate::core::pattern::Layout;
use crate::core::pattern::layout::Value;
use crate::core::pattern::lines::before;
use crate::core::pattern::numbers::{is_a_number, values_on, whole_number};

#[derive(Default)]
pub struct Header<'a> {
    pub size: Option<Size>,
    pub steps: Option<u64>,
    pub count: Option<usize>,
    pub alive: Option<&'a str>,
    /// The values that were passed over.
    pub unused: Vec<&'a str>,
    /// The lines that it stands on, what it leaves of the last of them, and the lines below.
    pub lines: Vec<&'a str>,
    pub rest_of_line: &'a str,
    pub below: &'a [&'a str],
}

impl<'a> Header<'a> {
    /// If it `reads_words`, a name at the top is a value too, as is the 10 of `Steps: 10`.
    pub fn read(file: &'a CourseFile, layout: &Layout, reads_words: bool) -> Result<Self> {
        let mut header = Self {
            below: &file.lines,
            ..Self::default()
        };
        let words = file.words.iter().filter(|_| reads_words);
        let labelled = words.flat_map(|line| line.split([':', '=']).skip(1));
        let numbers = labelled.filter_map(|rest| values_on(rest).next());
        let mut above = Vec::from_iter(numbers.filter(|value| is_a_number(value))).into_iter();
        let has_a_name = reads_words && !file.words.is_empty() && above.len() == 0;
        let skips_the_name = has_a_name && layout.header.first() == Some(&Value::Unused);

        let mut size = Size::default();
        for &field in &layout.header[usize::from(skips_the_name)..] {
            let is_a_side = matches!(field, Value::Rows | Value::Columns | Value::Side);
            let value = above.next();
            if is_a_side && let Some(labelled) = file.labelled_size {
                size = labelled;
                continue;
            }
            let Some(value) = value.or_else(|| header.next_value(field)) else {
                let message = format!("the file ends before the values of {layout} do");
                return Err(file.error(file.top(), message));
            };
            let number = |least| {
                let number = whole_number(value).filter(|&number| number >= least);
                let found = excerpt(value);
                let message =
                    format!("{layout} needs a whole number from {least} up, not '{found}'");
                number
                    .map(|number| number as usize)
                    .ok_or_else(|| file.error(value, message))
            };
            match field {
                Value::Rows => size.height = number(1)?,
                Value::Columns => size.width = number(1)?,
                Value::Side => size = Size::new(number(1)?, number(1)?),
                Value::Steps => header.steps = Some(number(0)? as u64),
                Value::Count => header.count = Some(number(0)?),
                Value::Alive => header.alive = Some(value),
                Value::Unused => header.unused.push(value),
            }
        }
        header.size = (size.area() > 0).then_some(size);
        Ok(header)
    }

    fn next_value(&mut self, field: Value) -> Option<&'a str> {
        loop {
            let rest = self.rest_of_line;
            let value = match field {
                Value::Alive => rest.split_whitespace().next(),
                _ => values_on(rest).next(),
            };
            if let Some(value) = value {
                self.rest_of_line = &rest[before(rest, value).len() + value.len()..];
                return Some(value);
            }
            let line = *self.below.split_off_first()?;
            self.lines.extend(values_on(line).next().map(|_| line));
            self.rest_of_line = line;
        }
    }
}
