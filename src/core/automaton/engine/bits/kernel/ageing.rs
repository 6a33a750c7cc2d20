//! Moving cells through the dying states of a Generations rule, whatever decides who lives.

use fearless_simd::{Simd, prelude::*};

use super::{Groups, LANES, Lanes, Sink};

#[derive(Debug, Clone)]
pub struct Ageing {
    /// Each bit of the last dying state, as a word of all ones or all zeros.
    last_state: [u64; 8],
    /// How many planes it takes to spell the state of a dying cell.
    dying_planes: usize,
}

impl Ageing {
    pub fn new(states: usize) -> Self {
        let last = states - 1;
        let mask = |bit: usize| if last >> bit & 1 == 1 { u64::MAX } else { 0 };
        let dying_planes = match last {
            0 | 1 => 0,
            _ => last.ilog2() as usize + 1,
        };
        Self {
            last_state: std::array::from_fn(mask),
            dying_planes,
        }
    }

    pub fn planes(&self) -> usize {
        1 + self.dying_planes
    }

    /// Writes every plane of a group, given the cells whose neighbours allow a birth or survival.
    #[inline(always)]
    pub fn put<S: Simd>(
        &self,
        cells: &Groups<&[[u64; LANES]]>,
        group: usize,
        may_live: Lanes<S>,
        sink: &mut impl Sink<S>,
    ) {
        if self.dying_planes == 0 {
            return sink.put(0, group, may_live);
        }
        let simd = may_live.simd;
        let mut dying = Lanes::splat(simd, 0);
        let mut not_in_last_state = Lanes::splat(simd, 0);
        for bit in 0..self.dying_planes {
            let plane = cells.load(simd, 1 + bit, group);
            dying |= plane;
            not_in_last_state |= plane ^ self.last_state[bit];
        }
        sink.put(0, group, may_live & !dying);

        // Each dying cell moves on by one state, and becomes empty after the last.
        let mut carry = dying;
        for bit in 0..self.dying_planes {
            let plane = cells.load(simd, 1 + bit, group);
            let mut next = (plane ^ carry) & not_in_last_state;
            if bit == 1 {
                // A live cell that does not survive enters state 2, which is this bit alone.
                next |= cells.load(simd, 0, group) & !may_live;
            }
            sink.put(1 + bit, group, next);
            carry &= plane;
        }
    }
}
