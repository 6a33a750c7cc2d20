//! The verdict on one student's boards.

use super::answer::Answer;
use super::causes::have_shared_rows;
use super::choice::{MIN_GENERATIONS, choose};
use super::key::AnswerKey;
use super::other_rule::other_rule;
use super::{Cause, Comparison, surroundings};
use crate::core::automaton::Rule;
use crate::core::base::{Result, fail};

pub struct Grade {
    /// The first generation that is wrong, missing or one too many.
    pub generation: Option<u64>,
    /// How many boards there are, how many there should be, and how many are right before any is
    /// not.
    pub(super) printed: usize,
    pub(super) expected: usize,
    pub(super) right: usize,
    /// The first wrong board, or else the last right one.
    pub comparison: Comparison,
    /// The one known mistake that gives these boards.
    pub cause: Option<Cause>,
    /// The rule that they follow, if that is the cause.
    pub rule: Option<Rule>,
    /// What the program said as it died.
    pub crash: Option<String>,
}

impl Grade {
    pub(super) fn of(answer: &Answer, key: &AnswerKey) -> Result<Self> {
        let (steps, text) = (&key.exercise.steps, answer.text());
        let (mut reading, mut causes) = choose(answer, key)?;
        let size = reading.boards[0].size();
        let whole = reading
            .boards
            .iter()
            .filter(|own| own.size() == size)
            .count();
        let crash = surroundings::crash(text, reading.lines[whole - 1].end);
        if crash.is_some() {
            reading.boards.truncate(whole);
            causes.push(Cause::Crashed);
        }
        let printed = reading.boards.len();
        // A program that crashes was about to print at least one board more.
        let at_least = printed + usize::from(crash.is_some());
        let expected = steps.count().unwrap_or(at_least.max(MIN_GENERATIONS));
        let boards = &reading.boards[..printed.min(expected)];
        let right = key.right.count_matching(boards);

        let index = right.min(boards.len() - 1);
        let Some(mut comparison) = Comparison::new(key, index, &boards[index]) else {
            fail!("the pattern outgrows the limits; check fewer generations with -n");
        };
        let numbers = [steps.at(index), comparison.generation];
        comparison.heading = surroundings::heading(text, &reading.lines, index, numbers);

        let mut rule = None;
        if right < boards.len() {
            causes.extend(have_shared_rows(&boards[right..]).then_some(Cause::SharedRows));
            rule = causes.is_empty().then(|| other_rule(key, boards)).flatten();
            causes.extend(rule.as_ref().map(|_| Cause::OtherRule));
        }
        let is_wrong = right < printed.max(expected);
        Ok(Self {
            generation: is_wrong.then(|| key.exercise.number_from + steps.at(right)),
            printed,
            expected,
            right,
            comparison,
            cause: Cause::singled_out(&causes),
            rule,
            crash,
        })
    }

    pub fn is_right(&self) -> bool {
        self.generation.is_none() && self.crash.is_none()
    }
}
