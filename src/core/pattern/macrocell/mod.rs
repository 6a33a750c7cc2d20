//! Golly's macrocell format: a quadtree whose equal branches are written once.
//!
//! Each line after the header is a node, and nodes are numbered from 1 as they come. A line is a
//! level and the numbers of four quarters, where 0 is empty space, or at level 1 the states of four
//! cells. A file with two states instead draws its nodes of 8x8 cells as little pictures.

mod reader;
mod writer;

pub(super) use reader::{detect, read};
pub use writer::write;

const SIGNATURE: &str = "[M2]";

/// The side of a node that is drawn as a picture.
const PICTURE_SIDE: usize = 8;
