//! What a figure has besides cells.

use super::Words;
use super::font::Font;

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
    /// Cells have marks that tell what happens to them next.
    pub explain: bool,
    pub has_highlights: bool,
    /// Even a lone panel with nothing else has a border and a margin.
    pub has_border: bool,
    /// Each panel is put into words, for a format that can give them to a screen reader.
    pub is_described: bool,
    pub font: Font,
    pub words: Words,
}

impl Annotations {
    /// Whether any of them belongs to certain rows and columns, so that the view must not move.
    pub fn marks_places(&self) -> bool {
        self.axes || self.has_highlights
    }
}
