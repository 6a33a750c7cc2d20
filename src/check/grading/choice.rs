//! Choosing among the readings of a student's file, by the right boards and by each mistake's.

use std::cmp::Reverse;

use super::answer::Answer;
use super::key::AnswerKey;
use super::{Cause, Steps};
use crate::check::printout::{Reading, count_differences, has_cells, is_striped};
use crate::core::base::{Error, Result, Size, fail};

/// With fewer boards than this, no step has been taken, and there is nothing to judge.
pub const MIN_GENERATIONS: usize = 2;
/// A lone board is looked for among this many generations, if nobody says how many there are.
const MAX_SEARCHED: usize = 100;

/// How good a reading is. Each field counts for more than all those below it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    is_complete: bool,
    right_boards: usize,
    /// It is safe to mark the student by it.
    is_sure: bool,
    has_the_size: bool,
    weight: usize,
    has_usual_marks: bool,
    wrong_cells: Reverse<usize>,
}

/// The reading to go by, and the mistakes that give exactly its boards.
pub fn choose(answer: &Answer, key: &AnswerKey) -> Result<(Reading, Vec<Cause>)> {
    let wanted = key.exercise.steps.count();
    let mut chosen = nearest_to_right(answer, key);
    let boards = chosen.as_ref().map_or(&[][..], |reading| &reading.boards);
    let (count, right) = (boards.len(), key.right.count_matching(boards));
    if right == count && count >= wanted.unwrap_or(MIN_GENERATIONS) {
        return Ok((chosen?, Vec::new()));
    }
    if (count, right) == (1, 0) {
        check_for_a_lone_board(answer, key)?;
    }
    let mut causes = Vec::new();
    for (cause, wrong) in &key.wrong {
        // A mistake's own boards may show where those stand that the right ones could not.
        let mut readings = answer.readings(&|index| wrong.get(index), true);
        readings.retain(|reading| has_cells(&reading.boards[0]) && reading.boards.len() >= count);
        readings.extend(chosen.iter().cloned());
        readings.retain(|reading| {
            let boards = &reading.boards[..reading.boards.len().min(wanted.unwrap_or(usize::MAX))];
            let is_wrong = key.right.count_matching(boards) < boards.len();
            is_wrong && wrong.count_matching(boards) == boards.len()
        });
        if let Some(reading) = readings.into_iter().max_by_key(|own| own.boards.len()) {
            causes.push(*cause);
            chosen = Ok(reading);
        }
    }
    Ok((chosen?, causes))
}

fn nearest_to_right(answer: &Answer, key: &AnswerKey) -> Result<Reading> {
    let size = key.area.size();
    let readings = answer.readings(&|index| key.right.get(index), false);
    let shows_cells = |own: &&Reading| is_plain(own, size) && !is_striped(&own.boards[0]);
    let rivals = readings.iter().filter(shows_cells);
    let rival_weight = rivals.map(|rival| rival.weight).max();
    let merit = |reading: &&Reading| Merit::of(reading, key, rival_weight);
    let best = readings.iter().rev().max_by_key(merit);
    let reading = best.ok_or_else(|| no_boards(Some(size)))?;
    let merit = merit(&reading);
    if merit.is_sure {
        return Ok(reading.clone());
    }
    let odd_board = reading.boards.iter().position(|board| board.size() != size);
    let line = odd_board.map(|index| reading.lines[index].end);
    let line = line.or(reading.garbled).filter(|_| merit.right_boards > 0);
    let line = line.and_then(|line| answer.text().lines().nth(line));
    let message = "the boards cannot be made out from here on; \
                   print every row in the same way, with one mark for each state";
    let at_the_line = |line| Error::new(message).at_part(answer.text(), line);
    Err(line.map_or_else(|| no_boards(Some(size)), at_the_line))
}

/// Whether a `reading` is plainly of boards, and of about this `size`. Boards of twice the size are
/// more likely right ones that are drawn large.
fn is_plain(reading: &Reading, size: Size) -> bool {
    let own = reading.boards[0].size();
    let is_near = size.map(|side| 2 * side - 1).holds(own) && reading.has_usual_marks;
    reading.is_regular() && reading.is_evident && (own == size || is_near)
}

impl Merit {
    /// Blank lines and a frame make an empty board of almost any text. So one counts as right only
    /// if it accounts for more than the `rival_weight` of any reading that shows cells.
    fn of(reading: &Reading, key: &AnswerKey, rival_weight: Option<usize>) -> Self {
        let (boards, size) = (&reading.boards, key.area.size());
        let matching = key.right.count_matching(boards);
        let first_wrong = boards.get(matching).zip(key.right.get(matching));
        let wrong_cells = first_wrong.map(|(own, right)| count_differences(own, &right));
        let counts = has_cells(&boards[0]) || Some(reading.weight) > rival_weight;
        let right_boards = if counts { matching } else { 0 };
        let is_complete = right_boards == boards.len() && key.right.get(matching).is_none();
        let is_confirmed = is_complete || right_boards > 0 && reading.is_regular();
        Self {
            is_complete,
            right_boards,
            is_sure: is_confirmed || is_plain(reading, size),
            has_the_size: boards[0].size() == size,
            weight: reading.weight,
            has_usual_marks: reading.has_usual_marks,
            wrong_cells: Reverse(wrong_cells.unwrap_or(0)),
        }
    }
}

/// A program that prints only its last board may well be right, though that was not asked for.
fn check_for_a_lone_board(answer: &Answer, key: &AnswerKey) -> Result<()> {
    let exercise = &key.exercise;
    let indices = match exercise.steps {
        Steps::Listed(_) => 0..0,
        Steps::From { count, .. } => count.map_or(1..MAX_SEARCHED, |count| count - 1..count),
    };
    let reach = exercise.steps_within_work(key.area) as usize;
    for index in indices.filter(|index| (1..reach).contains(index)) {
        let readings = answer.readings(&|_| key.right.get(index), true);
        if readings
            .iter()
            .any(|own| own.boards.len() == 1 && own.is_evident)
        {
            let generation = exercise.number_from + exercise.steps.at(index);
            fail!(
                "it has one board, which is right for generation {generation}; \
                 if no more was asked for, give --at {generation}"
            );
        }
    }
    Ok(())
}

pub fn no_boards(size: Option<Size>) -> Error {
    let Some(Size { width, height }) = size else {
        return Error::new(
            "no board can be made out in it; print a line for each row, or give --size",
        );
    };
    Error::new(format!(
        "no board of {height} rows and {width} columns can be made out in it; \
         print a line for each row, with one mark for a live cell and another for a dead one"
    ))
}
