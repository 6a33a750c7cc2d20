//! The families that scenes are shown in.

use crate::core::automaton::{Rule, StateKind};
use crate::saver::config::Entry;

/// They are shown in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Family {
    Life,
    Matrix,
    Fading,
    Variations,
    Machines,
    Own,
}

impl Family {
    pub fn of(entry: &Entry) -> Self {
        let Some(Ok(preset)) = entry.is_built_in().then(|| entry.preset()) else {
            return Self::Own;
        };
        match preset.rule.state_kind() {
            StateKind::Colors => Self::Matrix,
            StateKind::Roles => Self::Machines,
            StateKind::Ages if preset.rule.states() > 2 => Self::Fading,
            StateKind::Ages if preset.rule == Rule::default() => Self::Life,
            StateKind::Ages => Self::Variations,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Life => "Conway's Life",
            Self::Matrix => "Rock, paper, scissors",
            Self::Fading => "Cells that fade",
            Self::Variations => "Variations on Life",
            Self::Machines => "Circuits and ants",
            Self::Own => "Your own",
        }
    }
}
