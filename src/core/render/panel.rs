//! One generation, as a figure is to show it.

use std::sync::Arc;

use super::{Lattice, Shade};
use crate::core::automaton::{Explanation, Product, Run};
use crate::core::base::{Color, Point, Raster};

#[derive(Clone)]
pub struct Panel {
    pub generation: u64,
    pub content: Content,
    /// The marks on cells, by their places within the panel.
    pub marks: Vec<(Point, Explanation)>,
    /// The cells to draw a bold outline around.
    pub highlights: Vec<Point>,
    /// The cells to mark as the neighbours of one of those.
    pub neighbours: Vec<Point>,
    /// The products to work out beside it, by the places of their cells on the board.
    pub products: Vec<(Point, Product)>,
    /// Words in place of the generation's label.
    pub label: Option<String>,
    /// The number of live cells, where squares that merge them cannot give it.
    pub population: Option<usize>,
}

impl Panel {
    pub fn new(generation: u64, content: Content) -> Self {
        Self {
            generation,
            content,
            marks: Vec::new(),
            highlights: Vec::new(),
            neighbours: Vec::new(),
            products: Vec::new(),
            label: None,
            population: None,
        }
    }
}

#[derive(Clone)]
pub enum Content {
    Squares {
        shades: Raster<Shade>,
        /// Where the first square lies from the panel's corner, when the view is on the move.
        offset: Point,
    },
    /// Squares as a moving camera sees them, which the `lattice` places from the panel's corner.
    Tracked {
        shades: Raster<Shade>,
        lattice: Lattice,
    },
    /// The whole panel as a look paints it, and where the squares fall in that.
    Painted {
        pixels: Arc<Raster<Color>>,
        lattice: Lattice,
    },
    /// Every cell of a view that is zoomed out, for a format that can draw finer than a pixel.
    Runs(Vec<Run>),
    /// An empty grid in the page's colour, to be filled in by hand.
    Blank,
}
