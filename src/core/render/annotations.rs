//! What a figure has besides cells.

use super::font::Font;
use super::{ProductTable, Shading, Words};
use crate::core::automaton::Rule;

#[derive(Debug, Clone, Default)]
pub struct Annotations {
    pub title: Option<String>,
    /// Words under the figure.
    pub caption: Option<String>,
    /// Each panel has its generation above it.
    pub labels: bool,
    /// What to write there, with `{n}` for the generation. Several are taken in turn.
    pub label_forms: Vec<String>,
    /// The rows and columns are numbered.
    pub axes: bool,
    pub legend: bool,
    /// Words may be as wide as the frame, if that has a width of its own.
    pub frame_width: Option<usize>,
    /// Cells have marks that tell what happens to them next.
    pub explain: bool,
    pub has_highlights: bool,
    /// Under a matrix, this many cells have their product worked out beside each panel.
    pub products: usize,
    /// Even a lone panel with nothing else has a border and a margin.
    pub has_border: bool,
    /// Each panel is put into words, for a format that can give them to a screen reader.
    pub is_described: bool,
    pub font: Font,
    pub words: Words,
}

impl Annotations {
    /// The table for the products, if there are any.
    pub fn product_table(&self, rule: &Rule, shading: &Shading, em: f32) -> Option<ProductTable> {
        let matrix = rule.strengths().filter(|_| self.products > 0)?;
        Some(ProductTable::new(
            matrix,
            shading,
            &self.words,
            &self.font,
            em,
        ))
    }

    /// Whether any of them belongs to certain rows and columns, so that the view must not move.
    pub fn marks_places(&self) -> bool {
        self.axes || self.has_highlights
    }
}
