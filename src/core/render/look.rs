//! The names of the looks, and what each needs. Their painters are in `looks/`.

use std::str::FromStr;

use crate::core::automaton::{Rule, StateKind};
use crate::core::base::words::{did_you_mean, excerpt, folded};
use crate::core::base::{Error, Result, fail};

/// How cells are drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Beads,
    Squares,
    Contours,
    Waves,
}

impl Look {
    pub const ALL: [Self; 4] = [Self::Beads, Self::Squares, Self::Contours, Self::Waves];

    pub fn name(self) -> &'static str {
        match self {
            Self::Beads => "beads",
            Self::Squares => "squares",
            Self::Contours => "contours",
            Self::Waves => "waves",
        }
    }

    /// This look, or the nearest that the `rule` can have.
    pub fn under(self, rule: &Rule) -> Self {
        let has_a_ring = rule.state_kind() == StateKind::Colors && rule.live_states().len() >= 3;
        match self {
            Self::Waves if !has_a_ring => Self::Contours,
            _ => self,
        }
    }

    /// Says so, if the `rule` cannot have this look.
    pub fn why_not_under(self, rule: &Rule) -> Option<String> {
        let stand_in = self.under(rule);
        (stand_in != self).then(|| {
            format!(
                "{} need a matrix rule of three colours or more, so {rule} is drawn as {}",
                self.name(),
                stand_in.name()
            )
        })
    }

    /// Cells of fewer pixels than this have no room for the look, and are drawn as squares.
    pub fn min_cell(self) -> f32 {
        match self {
            Self::Beads => 3.5,
            Self::Contours => 3.0,
            Self::Waves => 2.0,
            Self::Squares => 0.0,
        }
    }
}

impl FromStr for Look {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let names = Self::ALL.map(Self::name);
        match Self::ALL
            .into_iter()
            .find(|look| look.name() == folded(text))
        {
            Some(look) => Ok(look),
            None => fail!(
                "there is no look '{}'; {}the looks are {}",
                excerpt(text),
                did_you_mean(text, names),
                names.join(", ")
            ),
        }
    }
}
