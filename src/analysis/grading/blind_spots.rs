//! The mistakes that an exercise would let pass, and a board that would not.

use std::iter::{once, repeat_with};

use super::mistakes::Program;
use super::{Board, Exercise, Mistake};
use crate::base::{Dice, Point, Rect, Size};

/// A search may step so many cells of Life, which takes about a second.
const MOST_WORK: usize = 1 << 25;
const MOST_TRIES: usize = 400;
/// A board that is offered has at least as many generations as the first of these, and shows every
/// mistake within the second.
const LEAST_GENERATIONS: usize = 4;
const MOST_COMPARED: usize = 8;
/// The boards that are tried have a few cells in a square of this side, in the last corner.
const PATCH: usize = 4;
const GLIDER: [Point; 5] = [
    Point::new(1, 2),
    Point::new(2, 3),
    Point::new(3, 1),
    Point::new(3, 2),
    Point::new(3, 3),
];
/// A board that is too small for the search is offered at this size.
const LEAST_BOARD: Size = Size::new(6, 6);
/// A board that is too large for the search is offered at this size.
const LARGEST_BOARD: Size = Size::new(100, 100);

pub struct BlindSpots {
    /// There is at least one.
    pub mistakes: Vec<Mistake>,
    pub better: Option<Offer>,
}

/// A start on which every known mistake gives other boards than the right program or any other
/// mistake does.
pub struct Offer {
    pub cells: Vec<Point>,
    pub size: Size,
    pub generations: usize,
}

impl BlindSpots {
    /// Looks at so many `generations` of a bounded board.
    pub fn of(exercise: &Exercise, generations: usize) -> Option<Self> {
        let size = exercise.start.surface().size()?;
        if work_of_a_step(exercise, size).saturating_mul(generations) > MOST_WORK {
            return None;
        }
        let start = exercise.start.sample(size.into(), 1);
        let hides = |mistake: &Mistake| {
            let boards = |mistake| {
                program(exercise, mistake)
                    .boards(start.clone())
                    .take(generations)
            };
            boards(None).eq(boards(Some(*mistake)))
        };
        let mistakes: Vec<Mistake> = possible(exercise).filter(hides).collect();
        (!mistakes.is_empty()).then(|| Self {
            mistakes,
            better: offer(exercise, size, generations),
        })
    }
}

/// It is counted in cells of Life, which have eight neighbours.
fn work_of_a_step(exercise: &Exercise, size: Size) -> usize {
    let neighbours = exercise.rule().neighbourhood().len();
    size.area().saturating_mul(neighbours.div_ceil(8).max(1))
}

fn possible(exercise: &Exercise) -> impl Iterator<Item = Mistake> + Clone + use<> {
    Mistake::possible(exercise.rule(), exercise.edges())
}

fn program(exercise: &Exercise, mistake: Option<Mistake>) -> Program<'_> {
    Program {
        rule: exercise.rule(),
        edges: exercise.edges(),
        mistake,
    }
}

/// Tries a glider that is about to leave the board, and then random cells in its place.
fn offer(exercise: &Exercise, size: Size, generations: usize) -> Option<Offer> {
    let size = if LARGEST_BOARD.holds(size) {
        size.max(LEAST_BOARD)
    } else {
        LARGEST_BOARD
    };
    let generations = generations.max(LEAST_GENERATIONS);
    let corner = Point::new((size.height - PATCH) as i64, (size.width - PATCH) as i64);
    let mut dice = Dice::new(0);
    let random_patch = || {
        let square = Rect::from(Size::new(PATCH, PATCH)).points();
        square.filter(|_| dice.below(5) < 2).collect()
    };
    let patches = once(GLIDER.to_vec()).chain(repeat_with(random_patch));
    let programs = possible(exercise).count() + 1;
    let tries =
        MOST_WORK / programs / work_of_a_step(exercise, size) / generations.min(MOST_COMPARED);
    let mut starts = patches
        .take(tries.min(MOST_TRIES))
        .map(|patch| Vec::from_iter(patch.into_iter().map(|cell| corner + cell)));
    let cells = starts.find(|cells| {
        let start = Board::from_fn(size, |cell| cells.contains(&cell).into());
        tells_all_apart(exercise, &start, generations.min(MOST_COMPARED))
    })?;
    Some(Offer {
        cells,
        size,
        generations,
    })
}

fn tells_all_apart(exercise: &Exercise, start: &Board, generations: usize) -> bool {
    let mut outputs: Vec<Vec<Board>> = Vec::new();
    for mistake in possible(exercise).map(Some).chain([None]) {
        let output = program(exercise, mistake)
            .boards(start.clone())
            .take(generations)
            .collect();
        if outputs.contains(&output) {
            return false;
        }
        outputs.push(output);
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::automaton::{Surface, World};

    /// An empty board hides every mistake.
    fn on_an_empty_board(rule: &str) -> Option<BlindSpots> {
        let surface = Surface::Torus(Size::new(101, 101));
        let exercise = Exercise {
            start: World::empty(&rule.parse().unwrap(), surface).unwrap(),
            generations: None,
            first_generation: 0,
            drawn: None,
        };
        BlindSpots::of(&exercise, LEAST_GENERATIONS)
    }

    #[test]
    fn a_wide_range_makes_a_smaller_board_too_large_to_search() {
        assert!(on_an_empty_board("B3/S23").is_some());
        assert!(on_an_empty_board("R50,C2,S900-1000,B900-1000").is_none());
    }
}
