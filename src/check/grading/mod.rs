//! Comparing the boards that a student's program printed with the right ones.
//!
//! The [`Grader`] reads a file into an `Answer`, which may be read in several ways. `choice` picks
//! one by the `AnswerKey`, and the [`Grade`] is the verdict on it.

mod answer;
mod blind_spots;
mod causes;
mod choice;
mod comparison;
mod grade;
mod grader;
mod key;
mod other_rule;
mod placing;
mod surroundings;
#[cfg(test)]
mod tests;
mod wording;

pub use blind_spots::{BlindSpots, Offer};
pub use causes::Cause;
pub use comparison::Comparison;
pub use grade::Grade;
pub use grader::{Grader, Unreadable};
pub use key::{Exercise, Steps};

pub use crate::check::printout::Board;
