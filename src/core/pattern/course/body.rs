//! What lies below a header, handed to the reader for its kind.

use super::reader::LayoutReader;
use super::{bare, pairs, sized};
use crate::core::base::Result;
use crate::core::pattern::layout::Body;
use crate::core::pattern::lines::is_blank;
use crate::core::pattern::numbers::{is_a_number, values_on};

pub fn read(reader: &mut LayoutReader) -> Result<()> {
    let (file, layout) = (reader.file, reader.layout);
    let mut lines = reader.header.below.to_vec();
    let rest = reader.header.rest_of_line.trim_start();
    if values_on(rest).next().is_some() {
        if layout.body != Some(Body::Flat) {
            reader.misfit(rest, "the header ends within a line")?;
        }
        lines.insert(0, rest);
    }
    let mut unused = reader.header.unused.clone();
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
    if let Some(value) = odd_value.or(reader.header.alive.filter(is_no_mark)) {
        reader.misfit(value, "this is not the value that the layout names")?;
    }
    if file.labelled_size.is_some() && reader.header.size.is_none() {
        reader.misfit(file.top(), "the size that these labels give is not used")?;
    }
    match (layout.body, reader.header.size) {
        (Some(Body::Flat), size) => sized::read_flat(reader, &lines, size)?,
        (Some(Body::Grid), Some(size)) => sized::read(reader, &lines, size)?,
        (Some(Body::Grid), None) => return bare::read(reader, &lines),
        _ => pairs::read(reader, &lines)?,
    }
    let is_a_name = |line: &&&str| !line.contains([':', ',', '=']);
    if let Some(name) = file.words.first().filter(is_a_name) {
        reader.pattern.adopt_name(name);
    }
    Ok(())
}
