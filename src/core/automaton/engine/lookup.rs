//! Running any rule of range 1 quickly, by remembering what its definition has said.
//!
//! A table of 30 states has too many neighbourhoods to list, but a pattern meets only a few
//! thousand of them.

use crate::core::automaton::{Rule, State};
use crate::core::base::Point;

/// This many answers fit in the processor's second cache. One that is pushed out is asked for
/// again.
const SLOTS: usize = 1 << 14;

/// The bits of three cells, one above another.
const COLUMN_BITS: u32 = 3 * State::BITS;

/// The nine cells of a 3x3 square, a byte each, column by column from the west.
type Square = u128;

pub struct Lookup {
    rule: Rule,
    /// The bytes of a square that the rule looks at.
    seen: Square,
    /// Each holds a square, shifted up to make room for the next state of its middle cell.
    slots: Vec<u128>,
}

impl Lookup {
    pub fn new(rule: &Rule) -> Self {
        let offsets = rule.neighbourhood().iter().chain([&Point::ORIGIN]);
        let bytes = offsets.map(|&offset| Square::from(State::MAX) << shift_of(offset));
        Self {
            rule: rule.clone(),
            seen: bytes.fold(0, |seen, byte| seen | byte),
            slots: Vec::new(),
        }
    }

    /// Works out the `next` states of a row of cells. The `rows` are those above it, through it and
    /// below it, and each has one more cell at either end.
    #[inline]
    pub fn step_row(&mut self, rows: [&[State]; 3], next: &mut [State]) {
        if self.slots.is_empty() {
            self.slots = vec![self.ask(0); SLOTS];
        }
        let [above, here, below] = rows.map(|row| &row[..next.len() + 2]);
        let column = |col: usize| u32::from_le_bytes([above[col], here[col], below[col], 0]);
        let slid = |square: Square, col: usize| {
            square >> COLUMN_BITS | Square::from(column(col)) << (2 * COLUMN_BITS)
        };
        let mut square = slid(slid(0, 0), 1);
        for (col, state) in next.iter_mut().enumerate() {
            square = slid(square, col + 2);
            *state = self.next(square & self.seen);
        }
    }

    #[inline(always)]
    fn next(&mut self, square: Square) -> State {
        let slot = slot_of(square);
        if self.slots[slot] >> State::BITS != square {
            self.slots[slot] = self.ask(square);
        }
        self.slots[slot] as State
    }

    /// What a slot holds for `square`.
    #[cold]
    fn ask(&self, square: Square) -> u128 {
        let state = |&offset: &Point| (square >> shift_of(offset)) as State;
        let neighbours: Vec<State> = self.rule.neighbourhood().iter().map(state).collect();
        let next = self.rule.next(state(&Point::ORIGIN), &neighbours);
        square << State::BITS | u128::from(next)
    }
}

/// A copy starts with no answers, since most copies of a board are only kept and never stepped.
impl Clone for Lookup {
    fn clone(&self) -> Self {
        Self::new(&self.rule)
    }
}

/// Where the cell at `offset` from the middle lies in a square.
fn shift_of(offset: Point) -> u32 {
    (offset.col + 1) as u32 * COLUMN_BITS + (offset.row + 1) as u32 * State::BITS
}

/// This is Fibonacci hashing, after the ninth byte has been folded into the other eight.
#[inline(always)]
fn slot_of(square: Square) -> usize {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let folded = square as u64 ^ ((square >> u64::BITS) as u64) << 4;
    (folded.wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - SLOTS.ilog2())) as usize
}
