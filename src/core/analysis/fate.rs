//! What becomes of a pattern.

use crate::core::base::Point;

/// `after` counts the steps before the fate sets in. `Settled` and `Growing` are guesses from the
/// population, and the fates before them are proved by comparing boards.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Extinct {
        after: u64,
    },
    Still {
        after: u64,
    },
    Oscillator {
        after: u64,
        period: u64,
    },
    Spaceship {
        after: u64,
        period: u64,
        shift: Point,
    },
    /// Only the population is known to repeat.
    Settled {
        after: u64,
        period: u64,
    },
    /// The population gains as much in every period.
    Growing {
        after: u64,
        period: u64,
        gain: u64,
    },
    Unsettled,
}

impl Fate {
    pub(super) fn repeating(after: u64, period: u64, shift: Point) -> Self {
        match (period, shift) {
            (1, Point::ORIGIN) => Self::Still { after },
            (_, Point::ORIGIN) => Self::Oscillator { after, period },
            _ => Self::Spaceship {
                after,
                period,
                shift,
            },
        }
    }

    pub fn is_a_guess(self) -> bool {
        matches!(self, Self::Settled { .. } | Self::Growing { .. })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Extinct { .. } => "extinct",
            Self::Still { .. } => "still",
            Self::Oscillator { .. } => "oscillator",
            Self::Spaceship { .. } => "spaceship",
            Self::Settled { .. } => "settled",
            Self::Growing { .. } => "growing",
            Self::Unsettled => "unsettled",
        }
    }

    pub fn after(self) -> Option<u64> {
        match self {
            Self::Extinct { after }
            | Self::Still { after }
            | Self::Oscillator { after, .. }
            | Self::Spaceship { after, .. }
            | Self::Settled { after, .. }
            | Self::Growing { after, .. } => Some(after),
            Self::Unsettled => None,
        }
    }

    pub fn period(self) -> Option<u64> {
        match self {
            Self::Still { .. } => Some(1),
            Self::Oscillator { period, .. }
            | Self::Spaceship { period, .. }
            | Self::Settled { period, .. }
            | Self::Growing { period, .. } => Some(period),
            Self::Extinct { .. } | Self::Unsettled => None,
        }
    }
}
