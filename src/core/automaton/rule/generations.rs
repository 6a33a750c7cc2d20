//! What the families share in which a cell is empty, alive or dying.
//!
//! Such a rule only decides whether a cell is alive next. With more than two states it is a
//! Generations rule: a cell that fails to survive passes through the dying states, 2 and up, before
//! it is empty again. Meanwhile it cannot be born, and its neighbours take it for empty.

use std::collections::BTreeSet;

use crate::core::automaton::State;
use crate::core::automaton::rule::{Definition, Explanation, Reason};
use crate::core::base::{Result, fail};

pub const MAX_STATES: usize = State::MAX as usize + 1;

pub fn check_states(states: usize) -> Result<()> {
    if !(2..=MAX_STATES).contains(&states) {
        fail!("a Generations rule has 2 to {MAX_STATES} states, not {states}");
    }
    Ok(())
}

/// The state that follows `cell`, given whether its neighbours allow a birth or its survival.
pub fn next(cell: State, may_live: bool, states: usize) -> State {
    match cell {
        0 | 1 if may_live => 1,
        0 => 0,
        _ => ((usize::from(cell) + 1) % states) as State,
    }
}

pub fn count_live(neighbours: &[State]) -> usize {
    neighbours.iter().filter(|&&state| state == 1).count()
}

/// Why a cell dies under a rule that only counts, given whether it would have survived with some
/// smaller or some larger count.
pub fn cause_of_death(fewer_would_do: bool, more_would_do: bool) -> Reason {
    match (fewer_would_do, more_would_do) {
        (false, true) => Reason::Isolation,
        (true, false) => Reason::Overcrowding,
        _ => Reason::Dies,
    }
}

/// The binary number that has a 1 for each live cell, with the first cell as its highest digit.
pub fn as_number(cells: impl IntoIterator<Item = State>) -> usize {
    let append = |number, state| number << 1 | usize::from(state == 1);
    cells.into_iter().fold(0, append)
}

/// Every way for `cells` cells to be alive or empty.
pub fn arrangements(cells: usize) -> impl Iterator<Item = Vec<State>> {
    let digits = move |number: usize| (0..cells).map(move |at| (number >> at & 1) as State);
    (0..1 << cells).map(move |number| digits(number).collect())
}

/// Explains a cell under a rule that minds where its neighbours lie. Their number alone is then no
/// cause of death, so none is given.
pub fn explain(rule: &impl Definition, cell: State, neighbours: &[State]) -> Option<Explanation> {
    let reason = match (cell, rule.next(cell, neighbours)) {
        (0, 1) => Reason::Born,
        (1, 1) => Reason::Survives,
        (1, _) => Reason::Dies,
        _ => return None,
    };
    let neighbours = count_live(neighbours);
    Some(Explanation::Counted { reason, neighbours })
}

/// The numbers of live neighbours that give `reason` in at least one of their arrangements.
pub fn counts_for(rule: &impl Definition, reason: Reason) -> Vec<usize> {
    let cell = State::from(reason != Reason::Born);
    let mut counts = BTreeSet::new();
    for arrangement in arrangements(rule.neighbourhood().len()) {
        let neighbours = count_live(&arrangement);
        if rule.explain(cell, &arrangement) == Some(Explanation::Counted { reason, neighbours }) {
            counts.insert(neighbours);
        }
    }
    Vec::from_iter(counts)
}
