//! What a family of rules says about itself. The rest of the program asks these questions, and
//! never which family a rule belongs to.

use std::any::Any;
use std::fmt::{Debug, Display};
use std::panic::RefUnwindSafe;

use crate::core::automaton::State;
use crate::core::base::{Orientation, Point};

/// The eight cells that touch a cell, as offsets from it in reading order.
pub const MOORE: [Point; 8] = [
    Point::new(-1, -1),
    Point::new(-1, 0),
    Point::new(-1, 1),
    Point::new(0, -1),
    Point::new(0, 1),
    Point::new(1, -1),
    Point::new(1, 0),
    Point::new(1, 1),
];

/// Every way to turn and mirror a square.
pub const ALL_SYMMETRIES: [Orientation; 8] = [
    Orientation::new(false, 0),
    Orientation::new(false, 1),
    Orientation::new(false, 2),
    Orientation::new(false, 3),
    Orientation::new(true, 0),
    Orientation::new(true, 1),
    Orientation::new(true, 2),
    Orientation::new(true, 3),
];

/// A rule in its plainest form. It is displayed as it would be spelt after `--rule`.
pub trait Definition: Comparable + Debug + Display + Send + Sync + RefUnwindSafe {
    /// What messages call the family, as in "a matrix rule".
    fn family(&self) -> &'static str;

    /// How many states a cell can be in, the empty one included.
    fn states(&self) -> usize;

    fn state_kind(&self) -> StateKind;

    /// The cells that a cell looks at, as offsets from it.
    fn neighbourhood(&self) -> &[Point];

    /// How many rows or columns away the furthest of them lies.
    fn range(&self) -> i64 {
        let distance = |offset: &Point| offset.row.abs().max(offset.col.abs());
        self.neighbourhood().iter().map(distance).max().unwrap_or(0)
    }

    /// The ways in which a pattern can be laid down and still do the same thing.
    fn symmetries(&self) -> &[Orientation];

    /// The state that `cell` takes in the next generation. Its `neighbours` come in the order of
    /// the neighbourhood. Every faster way of running the rule is tested against this.
    fn next(&self, cell: State, neighbours: &[State]) -> State;

    /// Whether `next` only counts the neighbours in each state, and so can be given any number.
    fn only_counts(&self) -> bool {
        false
    }

    /// Whether any cell at all spreads until the board is full. Such a rule needs a bounded
    /// board, and its population says nothing about its fate.
    fn floods(&self) -> bool {
        false
    }

    fn notation(&self) -> Notation {
        Notation::Golly
    }

    /// Why `cell` takes its next state, if that is worth telling.
    fn explain(&self, cell: State, neighbours: &[State]) -> Option<Explanation> {
        let by = self.next(cell, neighbours);
        (by != cell).then_some(Explanation::Taken { by })
    }

    /// For a rule that counts its live neighbours, the counts that give `reason`.
    fn counts_for(&self, _reason: Reason) -> Vec<usize> {
        Vec::new()
    }
}

/// What the states other than the empty one stand for, which decides how they are named, coloured
/// and seeded.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StateKind {
    /// State 1 is alive, and any others are the stages of dying.
    Ages,
    /// The states are equals, each with a name and a colour.
    Colors,
    /// Each state has a job of its own, such as wire or ant.
    Roles,
}

/// Who can read a rule back from the way that it is displayed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    Golly,
    /// Only lifereel knows the name.
    Own,
    /// The rule has no name, and is written out in a table of its preset.
    Table,
}

/// What happens to a cell in the next step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Explanation {
    Counted { reason: Reason, neighbours: usize },
    Taken { by: State },
}

/// Why a cell comes alive, stays so, or does not.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    Born,
    Survives,
    Isolation,
    Overcrowding,
    /// The count falls in a gap between those that survive, or none do.
    Dies,
}

impl Reason {
    pub const ALL: [Self; 5] = [
        Self::Born,
        Self::Survives,
        Self::Isolation,
        Self::Overcrowding,
        Self::Dies,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Born => "born",
            Self::Survives => "survives",
            Self::Isolation => "isolation",
            Self::Overcrowding => "overcrowding",
            Self::Dies => "dies",
        }
    }
}

/// Lets two definitions be compared without knowing their families.
pub trait Comparable: Any {
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: Any + PartialEq> Comparable for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}
