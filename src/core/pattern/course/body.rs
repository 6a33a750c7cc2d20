//! What lies below a header, handed to the reader for its kind.

use super::reading::Reading;
use super::{bare, pairs, sized};
use crate::core::base::Result;
use crate::core::pattern::layout::Body;
use crate::core::pattern::lines::is_blank;
use crate::core::pattern::numbers::{is_a_number, values_on};

pub fn read(reading: &mut Reading) -> Result<()> {
    let (file, layout) = (reading.file, reading.layout);
    let mut lines = reading.header.below.to_vec();
    let rest = reading.header.rest_of_line.trim_start();
    if values_on(rest).next().is_some() {
        if layout.body != Some(Body::Flat) {
            reading.misfit(rest, "the header ends within a line")?;
        }
        lines.insert(0, rest);
    }
    let mut unused = reading.header.unused.clone();
    let wanted = unused.len() + layout.footer;
    while unused.len() < wanted && !lines.is_empty() {
        let last = lines.pop().filter(|line| !is_blank(line));
        unused.extend(last.into_iter().flat_map(values_on));
    }
    if let Some(value) = unused.get(wanted) {
        return Err(file.error(
            value,
            "this line has more values than follow the layout's body",
        ));
    }
    let is_no_mark = |mark: &&str| mark.chars().count() > 1 || is_a_number(mark);
    let odd_value = unused.into_iter().find(|value| !is_a_number(value));
    if let Some(value) = odd_value.or(reading.header.alive.filter(is_no_mark)) {
        reading.misfit(value, "this is not the value that the layout names")?;
    }
    if file.labelled_size.is_some() && reading.header.size.is_none() {
        reading.misfit(file.top(), "the size that these labels give is not used")?;
    }
    match (layout.body, reading.header.size) {
        (Some(Body::Flat), size) => sized::read_flat(reading, &lines, size)?,
        (Some(Body::Grid), Some(size)) => sized::read(reading, &lines, size)?,
        (Some(Body::Grid), None) => return bare::read(reading, &lines),
        _ => pairs::read(reading, &lines)?,
    }
    let is_a_name = |line: &&&str| !line.contains([':', ',', '=']);
    if let Some(name) = file.words.first().filter(is_a_name) {
        reading.pattern.adopt_name(name);
    }
    Ok(())
}
