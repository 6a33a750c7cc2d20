//! The states of the cells in sight and of their neighbours, for a window that edits and explains
//! them while the world itself is at work elsewhere.

use rustc_hash::FxHashMap;

use crate::core::automaton::{Explanation, Product, Rule, State, World};
use crate::core::base::{Point, Raster, Rect};

pub struct VisibleCells {
    pub area: Rect,
    rule: Rule,
    pub why_unexplained: Option<String>,
    states: Raster<State>,
    /// The cells just outside the area, which beyond a wrapping edge are those of the far side.
    rim: FxHashMap<Point, State>,
}

impl VisibleCells {
    pub fn of(world: &World, area: Rect) -> Self {
        let why_unexplained = world.why_unexplained();
        // Only an explanation needs the rim, which for a wide rule is larger than the area.
        let around = area.grown(why_unexplained.as_ref().map_or(world.rule().range(), |_| 0));
        let sides = around.strips_around(area);
        let rim = sides.into_iter().flat_map(Rect::points);
        Self {
            area,
            rule: world.rule().clone(),
            why_unexplained,
            states: world.sample(area, 1),
            rim: rim.map(|cell| (cell, world.state(cell))).collect(),
        }
    }

    pub fn state(&self, cell: Point) -> State {
        let inside = self.states.get(cell - self.area.corner());
        inside.or_else(|| self.rim.get(&cell).copied()).unwrap_or(0)
    }

    pub fn neighbours(&self, cell: Point) -> Vec<State> {
        let offsets = self.rule.neighbourhood().iter();
        offsets.map(|&offset| self.state(cell + offset)).collect()
    }

    pub fn next(&self, cell: Point) -> State {
        self.rule.next(self.state(cell), &self.neighbours(cell))
    }

    /// The product that decides `cell`, if the rule is a matrix whose cells can be explained.
    pub fn product(&self, cell: Point) -> Option<Product> {
        let matrix = self
            .rule
            .strengths()
            .filter(|_| self.why_unexplained.is_none())?;
        Some(matrix.product(self.state(cell), &self.neighbours(cell)))
    }

    pub fn explain(&self, cell: Point) -> Option<Explanation> {
        if self.why_unexplained.is_some() {
            return None;
        }
        self.rule.explain(self.state(cell), &self.neighbours(cell))
    }
}
