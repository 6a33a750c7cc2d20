//! The mistakes that an exercise would let pass, and a board that would not.

use super::causes::Program;
use super::key::AnswerKey;
use super::other_rule::{MIN_EVIDENCE, Outcomes, count_cases};
use super::{Board, Cause, Exercise};
use crate::check::printout::live_cells;
use crate::core::automaton::Rule;
use crate::core::base::{Point, Rng, Size};

/// How far to look when nobody says how many generations there are.
const USUAL_GENERATIONS: usize = 8;
/// A board that is offered shows every mistake within this many generations.
const GENERATIONS: usize = 4;
/// Its live cells lie in a square of this side, in the last corner.
const PATCH: usize = 8;
/// They are chosen on a board no larger than this, which they cannot cross in those generations.
const TRIAL_BOARD: Size = Size::new(PATCH + 2 * GENERATIONS, PATCH + 2 * GENERATIONS);
/// A larger exercise is offered a board of this size.
const MAX_BOARD: Size = Size::new(100, 100);
/// Each patch is improved by this many tries at changing a cell.
const CHANGES: usize = 1000;
const MAX_PATCHES: u64 = 12;

/// There is at least one mistake, or else a rule.
pub struct BlindSpots {
    pub mistakes: Vec<Cause>,
    /// A rule that differs from the right one by a digit, and gives the same boards.
    pub rule: Option<Rule>,
    pub better: Option<Offer>,
}

/// A start on which every known mistake gives boards of its own, as does every rule that differs
/// from the right one by a digit.
pub struct Offer {
    pub cells: Vec<Point>,
    pub size: Size,
    pub generations: usize,
}

impl BlindSpots {
    /// Looks only at a bounded board.
    pub fn of(exercise: &Exercise) -> Option<Self> {
        let size = exercise.start.surface().size()?;
        let count = exercise.steps.count().unwrap_or(USUAL_GENERATIONS);
        let steps = exercise.steps.at(count - 1);
        if steps >= exercise.steps_within_work(size.into()) {
            return None;
        }
        let key = AnswerKey::new(exercise, size.into());
        let program = exercise.program();
        let is_hidden = |cause: &Cause| {
            let mut ways = key.wrong.iter().filter(|(own, _)| own == cause);
            ways.all(|(_, wrong)| (0..count).all(|index| wrong.get(index) == key.right.get(index)))
        };
        let mut mistakes = Cause::possible(&program.rule, program.edges);
        mistakes.retain(is_hidden);

        let rule = Outcomes::of(&program.rule).and_then(|right| {
            let start = exercise.start.sample(size.into(), 1);
            let boards = program.clone().boards(start).take(steps as usize);
            let counts = count_cases(boards, &program);
            let mut unmet = (0..counts.len()).filter(|&case| counts[case] == 0);
            unmet.find_map(|case| right.changed_in(&[case]))
        });
        (!mistakes.is_empty() || rule.is_some()).then(|| Self {
            mistakes,
            rule,
            better: offer(&program, size, count),
        })
    }
}

fn offer(program: &Program, size: Size, generations: usize) -> Option<Offer> {
    let patch = Size::new(PATCH, PATCH);
    let size = if MAX_BOARD.holds(size) {
        size.max(patch)
    } else {
        MAX_BOARD
    };
    let trial = Size::new(
        size.width.min(TRIAL_BOARD.width),
        size.height.min(TRIAL_BOARD.height),
    );
    let patches =
        (0..MAX_PATCHES).filter_map(|seed| best_patch(program, trial, &mut Rng::new(seed)));
    let mut starts = patches.map(|patch| in_last_corner(&patch, size));
    let start = starts.find(|start| tells_all_apart(program, start))?;
    Some(Offer {
        cells: live_cells(&start).collect(),
        size,
        generations: generations.max(GENERATIONS),
    })
}

fn in_last_corner(patch: &Board, size: Size) -> Board {
    let corner = Point::new((size.height - PATCH) as i64, (size.width - PATCH) as i64);
    Board::from_fn(size, |cell| patch.get(cell - corner).unwrap_or(0))
}

/// Changes random cells until every case of a Life-like rule is met, with as few live cells as can
/// be.
fn best_patch(program: &Program, board: Size, rng: &mut Rng) -> Option<Board> {
    let mut patch = Board::from_fn(Size::new(PATCH, PATCH), |_| rng.below(2) as u8);
    if Outcomes::of(&program.rule).is_none() {
        return Some(patch);
    }
    let cost = |patch: &Board| {
        let boards = program.clone().boards(in_last_corner(patch, board));
        let counts = count_cases(boards.take(GENERATIONS - 1), program);
        let unmet: usize = counts
            .iter()
            .map(|&count| MIN_EVIDENCE.saturating_sub(count))
            .sum();
        (unmet, live_cells(patch).count())
    };
    let mut lowest = cost(&patch);
    for _ in 0..CHANGES {
        let mut changed = patch.clone();
        changed.values_mut()[rng.below(PATCH * PATCH)] ^= 1;
        let new = cost(&changed);
        // While a case is unmet, the number of cells is left free, so that the search can wander.
        if new <= lowest || new.0 == lowest.0 && new.0 > 0 {
            (patch, lowest) = (changed, new);
        }
    }
    (lowest.0 == 0).then_some(patch)
}

fn tells_all_apart(right: &Program, start: &Board) -> bool {
    let mistakes = Cause::possible(&right.rule, right.edges).into_iter();
    let mut outputs: Vec<Vec<Board>> = Vec::new();
    for program in mistakes
        .map(|cause| right.making(cause))
        .chain([right.clone()])
    {
        let output = program.boards(start.clone()).take(GENERATIONS).collect();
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
    use crate::check::grading::Steps;
    use crate::core::automaton::{Edges, Surface, World};

    /// An empty board hides every mistake.
    fn on_an_empty_board(rule: &str, edges: Edges, size: Size) -> Option<BlindSpots> {
        let start = World::empty(&rule.parse().unwrap(), Surface::new(edges, size)).unwrap();
        BlindSpots::of(&Exercise {
            first: start.clone(),
            start,
            steps: Steps::From {
                first: 0,
                count: None,
            },
            number_from: 0,
            is_placed: true,
        })
    }

    #[test]
    fn a_wide_range_makes_a_smaller_board_too_large_to_search() {
        let size = Size::new(101, 101);
        assert!(on_an_empty_board("B3/S23", Edges::Wrap, size).is_some());
        assert!(on_an_empty_board("R50,C2,S900-1000,B900-1000", Edges::Wrap, size).is_none());
    }

    #[test]
    fn a_better_board_is_found_for_any_size_and_edges() {
        for edges in [Edges::Wrap, Edges::Dead] {
            for size in [Size::new(5, 5), Size::new(10, 10), Size::new(80, 25)] {
                let blind_spots = on_an_empty_board("B3/S23", edges, size).unwrap();
                assert!(blind_spots.better.is_some(), "{size}");
            }
        }
    }
}
