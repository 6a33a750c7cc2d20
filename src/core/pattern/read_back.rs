//! Making sure that boards in a chosen style can be read again, by trying one.

use super::Pattern;
use super::grid::TextStyle;
use crate::core::automaton::{Rule, Surface, World};
use crate::core::base::{Result, Size, misuse};

/// It has rows that are full, empty and mixed, and that start and end with either state.
const TRIAL: &str = "x = 5, y = 4\nob2o$5o2$bo2bo!";
const TRIAL_SIZE: Size = Size::new(5, 4);

/// Refuses a style whose boards would be misread, such as one with a dot for a live cell.
pub fn check_style(style: &TextStyle, rule: &Rule) -> Result<()> {
    if *style == TextStyle::default() {
        return Ok(());
    }
    let cells = Pattern::parse(TRIAL, None)?.cells;
    let world = World::new(rule, Surface::Torus(TRIAL_SIZE), cells.runs())?;
    let mut written = Vec::new();
    style.write(&mut written, &world, TRIAL_SIZE.into())?;
    let read = Pattern::parse(&String::from_utf8_lossy(&written), Some(rule));
    // A zero is read as alive only beside a dead mark, which a full board lacks.
    let is_a_zero = style.alive.as_deref() == Some("0");
    if is_a_zero || !read.is_ok_and(|read| read.cells.runs().eq(cells.runs())) {
        misuse!(
            "boards written so could not be read back; try --alive X, '#', 1 or true, \
             with --dead -, ., 0, false or ' ', and a --separator of ' ' or , between words"
        );
    }
    Ok(())
}
