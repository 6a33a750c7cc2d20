//! A rule as a list of transitions, of which the first that matches gives the next state.
//!
//! # Layout
//!
//! A transition becomes a *row* for each choice of values for its bound variables. The cell is
//! input 0, and its neighbours follow. For each input and each state there is a set of bits, one
//! for each row that accepts the state there, so that a few ANDs try 64 rows at once.
//!
//! Symmetries add no rows. The neighbours are rearranged instead when a cell is looked up, which
//! keeps a table quick to load.

use std::ops::Range;
use std::rc::Rc;

use super::symmetry::{Arrangement, Grid, Symmetry};
use crate::core::automaton::State;
use crate::core::base::Orientation;

const ROWS_PER_WORD: usize = u64::BITS as usize;

/// One line of a table.
pub struct Transition {
    /// The states that the cell may have, and then those of each neighbour.
    pub inputs: Vec<Term>,
    /// If this allows several states, it stands for the first.
    pub output: Term,
    /// The values of each bound variable. The first variable changes fastest from row to row.
    pub bound: Vec<Rc<[State]>>,
}

pub enum Term {
    AnyOf(Rc<[State]>),
    /// The bound variable with this index, which has one value throughout a row.
    Bound(usize),
}

impl Transition {
    /// How many rows it stands for.
    pub fn rows(&self) -> usize {
        let counts = self.bound.iter().map(|values| values.len());
        counts.fold(1, usize::saturating_mul)
    }

    /// The value of a bound `variable` in one of this transition's own rows.
    fn value(&self, variable: usize, row: usize) -> State {
        let faster = self.bound[..variable].iter().map(|values| values.len());
        let values = &self.bound[variable];
        values[row / faster.product::<usize>() % values.len()]
    }
}

#[derive(Debug)]
pub struct Transitions {
    pub(super) states: usize,
    pub(super) grid: Grid,
    pub(super) orientations: Vec<Orientation>,
    /// There are none if the neighbours may come in any order.
    arrangements: Option<Vec<Arrangement>>,
    /// The sets of rows, by input and then by state.
    accepting: Vec<Vec<Vec<u64>>>,
    /// The next state that each row gives.
    outputs: Vec<State>,
}

impl Transitions {
    pub fn new(states: usize, grid: Grid, symmetry: Symmetry, list: &[Transition]) -> Self {
        let rows: usize = list.iter().map(Transition::rows).sum();
        let no_rows = vec![0; rows.div_ceil(ROWS_PER_WORD)];
        let mut transitions = Self {
            states,
            grid,
            orientations: symmetry.orientations(grid),
            arrangements: symmetry.arrangements(grid),
            accepting: vec![vec![no_rows; states]; 1 + grid.neighbourhood().len()],
            outputs: Vec::with_capacity(rows),
        };
        for transition in list {
            transitions.add(transition);
        }
        transitions
    }

    fn add(&mut self, transition: &Transition) {
        let first = self.outputs.len();
        let rows = first..first + transition.rows();
        for (term, by_state) in transition.inputs.iter().zip(&mut self.accepting) {
            match term {
                Term::AnyOf(states) => {
                    for &state in states.iter() {
                        insert(&mut by_state[usize::from(state)], rows.clone());
                    }
                }
                &Term::Bound(variable) => {
                    for row in rows.clone() {
                        let state = transition.value(variable, row - first);
                        insert(&mut by_state[usize::from(state)], row..row + 1);
                    }
                }
            }
        }
        let output = |row| match &transition.output {
            Term::AnyOf(states) => states[0],
            &Term::Bound(variable) => transition.value(variable, row - first),
        };
        self.outputs.extend(rows.map(output));
    }

    /// A cell that no row matches stays as it is.
    pub(super) fn next(&self, cell: State, neighbours: &[State]) -> State {
        let for_the_cell = self.accepting[0][usize::from(cell)].iter().enumerate();
        for (word, &rows) in for_the_cell.filter(|&(_, &rows)| rows != 0) {
            let batch = Batch {
                accepting: &self.accepting[1..],
                word,
                rows,
            };
            let first_match = match &self.arrangements {
                Some(arrangements) => batch.first_match_among(arrangements, neighbours),
                None => batch.first_match_in_any_order(neighbours),
            };
            if let Some(bit) = first_match {
                return self.outputs[word * ROWS_PER_WORD + bit as usize];
            }
        }
        cell
    }
}

fn insert(set: &mut [u64], rows: Range<usize>) {
    let mut row = rows.start;
    while row < rows.end {
        let bit = row % ROWS_PER_WORD;
        let count = (ROWS_PER_WORD - bit).min(rows.end - row);
        set[row / ROWS_PER_WORD] |= u64::MAX >> (ROWS_PER_WORD - count) << bit;
        row += count;
    }
}

/// Those rows of one word that accept a cell, and have yet to be tried on its neighbours.
struct Batch<'a> {
    /// The sets of rows for the neighbours alone. Each neighbour that a row lists is a *slot*.
    accepting: &'a [Vec<Vec<u64>>],
    word: usize,
    rows: u64,
}

impl Batch<'_> {
    fn accepting(&self, slot: usize, state: State) -> u64 {
        self.accepting[slot][usize::from(state)][self.word]
    }

    fn first_match_among(&self, arrangements: &[Arrangement], neighbours: &[State]) -> Option<u32> {
        let matching = |arrangement: &Arrangement| {
            let mut slots = arrangement.iter().enumerate();
            slots.try_fold(self.rows, |rows, (slot, &neighbour)| {
                Some(rows & self.accepting(slot, neighbours[neighbour])).filter(|&rows| rows != 0)
            })
        };
        let matches = arrangements.iter().filter_map(matching);
        matches.map(u64::trailing_zeros).min()
    }

    /// Deals the neighbours into the slots in every way at once. For each set of slots, it finds
    /// the rows in which the first n neighbours can fill just those.
    fn first_match_in_any_order(&self, neighbours: &[State]) -> Option<u32> {
        let all_slots: usize = (1 << neighbours.len()) - 1;
        let mut filling = [0; 1 << u8::BITS];
        filling[0] = self.rows;
        for filled in 0..all_slots {
            let rows = filling[filled];
            if rows == 0 {
                continue;
            }
            let neighbour = neighbours[filled.count_ones() as usize];
            for slot in (0..neighbours.len()).filter(|slot| filled >> slot & 1 == 0) {
                filling[filled | 1 << slot] |= rows & self.accepting(slot, neighbour);
            }
        }
        let matches = filling[all_slots];
        (matches != 0).then(|| matches.trailing_zeros())
    }
}
