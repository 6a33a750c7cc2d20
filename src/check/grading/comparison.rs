//! One printed board beside the right one.

use super::Board;
use super::key::AnswerKey;
use crate::core::automaton::{Explanation, State, World};
use crate::core::base::Point;

pub struct Comparison {
    pub generation: u64,
    /// The student's own name for the board, if that numbers it otherwise.
    pub heading: Option<String>,
    pub is_the_start: bool,
    /// The board of the generation before, if the student is known to have had it right.
    pub before: Option<Board>,
    pub expected: Board,
    pub printed: Board,
    pub wrong_cells: Vec<WrongCell>,
}

pub struct WrongCell {
    pub place: Point,
    pub expected: State,
    /// How the board before decides it.
    pub why: Option<Explanation>,
    pub live_neighbours: usize,
}

impl Comparison {
    /// Compares the board that was `printed` at `index`, after none but right ones.
    pub fn new(key: &AnswerKey, index: usize, printed: &Board) -> Option<Self> {
        let exercise = &key.exercise;
        let steps = &exercise.steps;
        let step = steps.at(index);
        let before: Option<World> = match index.checked_sub(1).map(|earlier| steps.at(earlier)) {
            _ if step == 1 => Some(exercise.start.clone()),
            Some(earlier) if earlier + 1 == step => {
                exercise.first.after(earlier - steps.at(0)).ok()
            }
            _ => None,
        };
        let expected = Board::clone(&*key.right.get(index)?);
        let wrong_cell = |place: Point| {
            let cell = key.area.corner() + place;
            let neighbours = before.iter().flat_map(|before| before.neighbours(cell));
            WrongCell {
                place,
                expected: expected.get(place).unwrap_or(0),
                why: before.as_ref().and_then(|before| before.explain(cell)),
                live_neighbours: neighbours.filter(|&state| state == 1).count(),
            }
        };
        // Beyond its edge a board is dead.
        let differs =
            |&cell: &Point| expected.get(cell).unwrap_or(0) != printed.get(cell).unwrap_or(0);
        let both = expected.rect().union(printed.rect());
        Some(Self {
            generation: exercise.number_from + step,
            heading: None,
            is_the_start: step == 0,
            wrong_cells: both.points().filter(differs).map(wrong_cell).collect(),
            before: before.map(|before| before.sample(key.area, 1)),
            expected,
            printed: printed.clone(),
        })
    }
}
