//! The edges of a preset's board: choosing them, and warning when they change what it does.

use super::Preset;
use crate::core::analysis::EdgeEffect;
use crate::core::automaton::Edges;
use crate::core::base::Result;

impl Preset {
    /// Puts a preset that names no board on the open plane, unless it has to have a board. A soup
    /// and copies fill one, and a picture is one.
    pub(super) fn choose_edges(&mut self) {
        if self.size.is_some() || self.has_chosen_edges {
            return;
        }
        let has_a_picture = self.layers.iter().any(|layer| layer.drawn.area() > 0);
        let needs_a_board = self.is_random() || has_a_picture || self.rule.needs_a_board();
        self.edges = if needs_a_board {
            Edges::Wrap
        } else {
            Edges::Open
        };
    }

    /// A warning, if the edges change what a lone pattern does within `steps` steps. It calls the
    /// starting board generation `number_from`.
    pub fn edge_warning(&self, steps: u64, number_from: u64) -> Result<Option<String>> {
        let is_a_lone_pattern = !self.is_random() && self.moves.is_empty();
        // Whoever asks for walls means the pattern to meet them.
        let wants_walls = self.has_chosen_edges && self.edges == Edges::Dead;
        let is_meant = wants_walls || self.has_a_built_in_board;
        if !is_a_lone_pattern || is_meant || self.edges == Edges::Open {
            return Ok(None);
        }
        let lay_out = |size| self.start(size, 0);
        let effect = EdgeEffect::find(&lay_out(self.natural_size())?, steps, lay_out);
        Ok(effect.map(|effect| effect.describe(number_from, self.has_chosen_edges)))
    }
}
