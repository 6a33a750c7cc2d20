//! Stretches of a row, in which a soup is stored and put on a board several runs at a time.

use super::{Run, State};
use crate::core::base::Point;

#[derive(Debug, Clone, Copy)]
pub enum Stretch {
    /// The fields of a [`Run`]. To hold the run itself would leave no room for the enum's tag.
    Solid {
        start: Point,
        len: u32,
        state: State,
    },
    /// Live cells in state 1, with the westernmost place in bit 0. There is at least one.
    Word { start: Point, bits: u32 },
}

impl From<Run> for Stretch {
    #[inline(always)]
    fn from(run: Run) -> Self {
        Self::Solid {
            start: run.start(),
            len: run.len() as u32,
            state: run.state,
        }
    }
}

impl Stretch {
    pub fn moved(mut self, by: Point) -> Self {
        let (Self::Solid { start, .. } | Self::Word { start, .. }) = &mut self;
        *start = *start + by;
        self
    }

    /// The stretch cut at every 64th column: where each word starts, and its bits in that word.
    #[inline(always)]
    pub(super) fn words(self) -> impl Iterator<Item = (Point, u64)> {
        let within = move |word: Point| match self {
            Self::Solid { .. } => u64::MAX,
            Self::Word { start, bits } if start.col >= word.col => {
                u64::from(bits) << (start.col - word.col)
            }
            Self::Word { start, bits } => u64::from(bits) >> (word.col - start.col),
        };
        self.span()
            .words()
            .map(move |(word, span)| (word, span & within(word)))
    }

    /// The run from the first live cell to the last, whatever gaps lie between them.
    #[inline(always)]
    pub(super) fn span(self) -> Run {
        match self {
            Self::Solid { start, len, state } => Run::new(start, len as usize, state),
            Self::Word { start, bits } => {
                let first = bits.trailing_zeros();
                let len = bits.ilog2() + 1 - first;
                Run::new(start + Point::new(0, first.into()), len as usize, 1)
            }
        }
    }

    #[inline(always)]
    pub fn runs(self) -> impl Iterator<Item = Run> + Clone {
        // A bit is set wherever a run starts, and just after it ends. A solid run has one of each.
        let (start, state, mut changes, cells_a_bit) = match self {
            Self::Solid { start, len, state } => (start, state, 0b11, len as usize),
            Self::Word { start, bits } => (start, 1, u64::from(bits) ^ u64::from(bits) << 1, 1),
        };
        std::iter::from_fn(move || {
            let mut next_change = || {
                let bit = changes.trailing_zeros();
                changes &= changes.checked_sub(1)?;
                Some(bit)
            };
            let first = next_change()?;
            let len = (next_change()? - first) as usize * cells_a_bit;
            Some(Run::new(start + Point::new(0, first.into()), len, state))
        })
    }
}
