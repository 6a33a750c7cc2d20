//! A few classic patterns for tests, in RLE.

use crate::core::automaton::{Rule, Surface, World};
use crate::core::pattern::Pattern;

pub const BLINKER: &str = "3o!";
/// Richard K. Guy's.
pub const GLIDER: &str = "bo$2bo$3o!";
/// John Conway's.
pub const R_PENTOMINO: &str = "b2o$2o$bo!";
/// Bill Gosper's.
pub const GOSPER_GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
                              2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

/// Life, with the pattern in `rows` starting at `[0][0]`.
pub fn world(rows: &str, surface: Surface) -> World {
    let pattern = Pattern::parse(rows, None).unwrap();
    World::new(&Rule::default(), surface, pattern.cells.runs()).unwrap()
}
