//! What Golly does alike in all of its formats, and where lifereel has to differ from it.

use super::lines::rule_after;
use super::{Anchor, Pattern, rule_line};
use crate::core::automaton::{Edges, Rule};
use crate::core::base::words::folded;
use crate::core::base::{Error, Point, Rect, Remark, Result};

/// In a `History` or `Super` rule, a cell in this state kills the cells around it.
pub(super) const BOUNDARY_STATE: usize = 6;

/// Whether `line` names a rule whose odd states are alive, and whose even ones are only markings.
pub(super) fn has_markings(line: &str) -> bool {
    let name = line.split(':').next().unwrap_or(line);
    let first_word = name.split_whitespace().next().unwrap_or(name);
    // Any other name is a table's, and its states are its own whatever it is called.
    let is_a_rule = |text: &str| text.contains('/') || text.parse::<Rule>().is_ok();
    let is_a_form = |text: &str| {
        ["history", "super"]
            .iter()
            .any(|form| folded(text).ends_with(form))
    };
    [name, first_word]
        .into_iter()
        .any(|text| is_a_form(text) && is_a_rule(text.trim_end_matches(',')))
}

/// A warning about a file for Golly, or from it, if Golly would not show its `rule` as it is.
pub fn strobing_warning(rule: &Rule, edges: Edges) -> Option<String> {
    let is_emulated = !rule.keeps_space_empty() && rule.phases_on_the_plane().is_some();
    (is_emulated && edges != Edges::Open).then(|| {
        format!(
            "on a bounded board lifereel runs the B0 rule {rule} literally, but Golly inverts the \
             cells so that space stays empty; the two will show different boards"
        )
    })
}

impl Pattern {
    /// Takes the rule and board from `line`, a slice of `text`. Golly ends a rule at the first
    /// space, so words that follow one do no harm.
    pub(super) fn adopt_golly_rule(&mut self, text: &str, line: &str) -> Result<()> {
        let first_word = line.split_whitespace().next().unwrap_or(line);
        if let Err(error) = self.adopt_rule(text, line) {
            let (rule, _) = rule_line::split(first_word).map_err(|_| error.clone())?;
            self.tables
                .rule(rule.trim_end_matches(','))
                .map_err(|_| error)?;
            self.adopt_rule(text, first_word.trim_end_matches(','))?;
        }
        Ok(())
    }

    /// Warns if the `generation`, a slice of `text`, is one that Golly holds inverted.
    pub(super) fn warn_if_inverted(&mut self, text: &str, generation: &str) {
        let digits = generation.split_whitespace().next().unwrap_or_default();
        let strobes = self
            .rule
            .as_ref()
            .is_some_and(|rule| rule.period_of_space() == 2);
        if strobes && digits.ends_with(['1', '3', '5', '7', '9']) {
            let warning = "under this B0 rule Golly shows an odd generation inverted, but lifereel \
                           starts from an even one; save it again in Golly, one step on";
            self.warn(text, generation, warning);
        }
    }

    /// Warns if `line` has a rule after the `wrong` label, which in this format starts a comment.
    pub(super) fn warn_if_a_rule(&mut self, text: &str, line: &str, wrong: &str, right: &str) {
        // One warning is enough, and each has to count the lines above it.
        if self.remarks.is_empty()
            && let Some(rule) = rule_after(line, wrong).filter(|rule| rule.contains('/'))
            && rule
                .parse::<Rule>()
                .is_ok_and(|rule| rule != Rule::default())
        {
            let warning = format!(
                "in this format {wrong} starts a comment, as it does in Golly; write {right} for a rule"
            );
            self.warn(text, line, warning);
        }
    }

    /// Has the cells move by `offset` on the file's own board. On any other, `frame` is centred.
    pub(super) fn place_as_golly(&mut self, offset: Point, frame: Rect) {
        self.anchor = Anchor::Boxed(frame);
        let Some(board) = self.board_size() else {
            return;
        };
        let bounds = self.cells.bounds();
        if Rect::from(board).encloses(bounds.moved(offset)) {
            self.anchor = Anchor::Own {
                board,
                offset,
                frame,
            };
        } else if board.holds(bounds.size()) {
            let warning = "Golly would put some of these cells off the board, and lose them; \
                           lifereel centres the pattern instead";
            self.remarks.push(Remark::warning(Error::new(warning)));
        }
    }

    pub(super) fn warn_of_boundary_cells(&mut self) {
        let warning =
            "the boundary cells of this pattern are dropped, so it may run otherwise than in Golly";
        self.remarks.push(Remark::warning(Error::new(warning)));
    }
}
