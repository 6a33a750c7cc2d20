//! Lining up a pattern that has no place of its own with a student's first board.

use std::cmp::Reverse;

use super::answer::Answer;
use super::key::AnswerKey;
use super::{Board, Exercise};
use crate::check::printout::{Reading, live_cells};
use crate::core::automaton::World;
use crate::core::base::{Point, Rect};

/// A key for the first board as it is, and for each mistake that would have changed it. On a board
/// with edges, the `bounded` key gives the size to look for.
pub fn keys(exercise: &Exercise, answer: &Answer, bounded: Option<&AnswerKey>) -> Vec<AnswerKey> {
    let first = &exercise.first;
    let size = first.surface().size();
    let sized = bounded.filter(|_| size.is_some());
    let mut readings = answer.readings(&|index| sized?.right.get(index), false);
    let has_the_size = |board: &Board| size.is_none_or(|size| size == board.size());
    readings.retain(|reading| reading.is_regular() && has_the_size(&reading.boards[0]));
    let misfit = |reading: &&Reading| {
        let population = live_cells(&reading.boards[0]).count() as u64;
        let (is_unlike, is_unusual) = (population != first.population(), !reading.has_usual_marks);
        let area = reading.boards[0].size().area();
        (
            is_unlike,
            is_unusual,
            Reverse((reading.weight, area)),
            population,
        )
    };
    let Some(reading) = readings.iter().min_by_key(misfit) else {
        return Vec::new();
    };
    let (board, swapped) = (&reading.boards[0], &reading.boards[0].transposed());
    let next = first.after(1).unwrap_or_else(|_| first.clone());
    let pairs = [(first, board), (&next, board), (first, swapped)].into_iter();
    Vec::from_iter(pairs.filter_map(|(world, board)| key_for(exercise, world, board)))
}

/// The key in which the cells of `world` have their corner where those of `board` do.
fn key_for(exercise: &Exercise, world: &World, board: &Board) -> Option<AnswerKey> {
    let cells = live_cells(board).map(Rect::at);
    let shift = cells.fold(Rect::default(), Rect::union).corner() - world.bounds().corner();
    let Some(size) = world.surface().size() else {
        // A board too small for the pattern must not pass for it.
        let area = board.rect().moved(Point::ORIGIN - shift);
        return Some(AnswerKey::new(exercise, area.union(world.bounds())));
    };
    let old = &exercise.start;
    if !Rect::from(size).encloses(old.bounds().moved(shift)) {
        return None;
    }
    let runs = Vec::from_iter(old.runs().map(|run| run.moved(shift)));
    let start = World::new(old.rule(), old.surface(), runs.into_iter()).ok()?;
    let moved = Exercise {
        first: start.after(exercise.steps.at(0)).ok()?,
        start,
        ..exercise.clone()
    };
    Some(AnswerKey::new(&moved, size.into()))
}
