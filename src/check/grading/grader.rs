//! Grading one student after another against the same exercise.

use super::answer::{Answer, board_of_cells};
use super::choice::no_boards;
use super::key::AnswerKey;
use super::{Exercise, Grade, placing, surroundings};
use crate::core::base::{Error, Result};
use crate::core::pattern::Layout;

pub struct Grader {
    /// The key for a bounded board.
    key: Option<AnswerKey>,
    /// The exercise for boards that are not of that size.
    open: Option<Exercise>,
    layout: Option<Layout>,
}

/// A file that gets no verdict on its cells.
pub struct Unreadable {
    pub error: Error,
    pub has_crashed: bool,
}

impl From<Error> for Unreadable {
    fn from(error: Error) -> Self {
        Self {
            error,
            has_crashed: false,
        }
    }
}

impl Grader {
    /// One of the two exercises must be given. Both are, for a grid that may be the whole board.
    pub fn new(
        bounded: Option<&Exercise>,
        open: Option<&Exercise>,
        layout: Option<&Layout>,
    ) -> Self {
        Self {
            key: bounded.map(|exercise| AnswerKey::new(exercise, exercise.start.extent())),
            open: open.cloned(),
            layout: layout.cloned(),
        }
    }

    pub fn grade(&self, bytes: Vec<u8>) -> Result<Grade, Unreadable> {
        let bounded = self.key.as_ref().map(|key| &key.exercise);
        let exercise = bounded.or(self.open.as_ref()).expect("one is given");
        let known = self.key.as_ref().and_then(|key| key.right.get(0));
        let answer = Answer::read(bytes, exercise, known.as_deref(), self.layout.as_ref())?;
        if let Answer::Cells(pattern) = &answer {
            let (board, area) = board_of_cells(pattern, &exercise.first, exercise.is_placed)?;
            return Ok(Grade::of(
                &Answer::Board(vec![board]),
                &AnswerKey::new(exercise, area),
            )?);
        }
        let movable = self.open.as_ref().or(bounded.filter(|own| !own.is_placed));
        self.grade_boards(&answer, movable).map_err(|error| {
            let Some(words) = surroundings::crash(answer.text(), 0) else {
                return error.into();
            };
            let message =
                format!("the program crashed, saying '{words}', and no board can be read");
            Unreadable {
                error: Error::new(message),
                has_crashed: true,
            }
        })
    }

    /// If the first board is not the key's, the student may have put a `movable` pattern elsewhere.
    fn grade_boards(&self, answer: &Answer, movable: Option<&Exercise>) -> Result<Grade> {
        let mut best = match &self.key {
            Some(key) => Grade::of(answer, key),
            None => Err(no_boards(None)),
        };
        let starts_right = best.as_ref().is_ok_and(|grade| grade.right > 0);
        let Some(exercise) = movable.filter(|_| !starts_right) else {
            return best;
        };
        let merit = |grade: &Grade| (grade.right, grade.cause.is_some());
        for key in placing::keys(exercise, answer, self.key.as_ref()) {
            let grade = Grade::of(answer, &key);
            if best.is_err() || grade.as_ref().ok().map(merit) > best.as_ref().ok().map(merit) {
                best = grade;
            }
        }
        best
    }
}
