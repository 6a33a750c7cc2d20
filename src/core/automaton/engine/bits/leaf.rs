//! Stepping the leaves of a quadtree with a kernel.
//!
//! Four leaves make a square of 32x32 cells, which would fill only half of each word. So its upper
//! rows go in the low halves and its lower rows in the high halves. Cells that see across the join
//! come out wrong, as do those at the edges, but the errors spread only one cell a step and never
//! reach the middle. For the same reason, many squares can lie end to end in one column.

use super::kernel::{Groups, Kernel, LANES, SLACK, Strip, with_simd};
use crate::core::automaton::tree::Bitmap;

/// How far the middle lies from each side of the square, and so the most steps that can be taken.
const MARGIN: usize = 8;

/// The words of a square: half of the middle, with a margin above and below it.
const ROWS: usize = 3 * MARGIN;

/// The middles of some `squares` of four leaves, after `steps` steps with the `kernels` in turn.
pub fn step_leaves(kernels: &[Kernel], squares: &[[Bitmap; 4]], steps: usize) -> Vec<Bitmap> {
    let rows = squares.len() * ROWS;
    let mut now = vec![0; rows + SLACK];
    for (words, square) in now.as_chunks_mut().0.iter_mut().zip(squares) {
        *words = packed(square);
    }
    let mut next = now.clone();
    let strip = Strip {
        west: 0,
        centre: 0,
        east: 0,
        groups: rows / LANES,
        plane_stride: now.len(),
    };
    // Each step writes its rows one word higher than it read them, so they stay aligned.
    with_simd!(kernels[0].level, simd => {
        for kernel in kernels.iter().cycle().take(steps) {
            kernel.step(simd, &now, strip, Groups::to_write(&mut next, strip.plane_stride));
            std::mem::swap(&mut now, &mut next);
        }
    });
    let middle = |words: &[u64; ROWS]| {
        let mut middle = [0; 2 * MARGIN];
        for (row, &word) in words[MARGIN - steps..][..MARGIN].iter().enumerate() {
            middle[row] = (word >> MARGIN) as u16;
            middle[MARGIN + row] = (word >> u32::BITS >> MARGIN) as u16;
        }
        Bitmap(middle)
    };
    now.as_chunks().0.iter().map(middle).collect()
}

#[inline]
fn packed([nw, ne, sw, se]: &[Bitmap; 4]) -> [u64; ROWS] {
    let mut square = [0; 4 * MARGIN];
    for row in 0..2 * MARGIN {
        square[row] = u32::from(nw.0[row]) | u32::from(ne.0[row]) << u16::BITS;
        square[2 * MARGIN + row] = u32::from(sw.0[row]) | u32::from(se.0[row]) << u16::BITS;
    }
    let mut words = [0; ROWS];
    for row in 0..ROWS {
        words[row] = u64::from(square[row]) | u64::from(square[MARGIN + row]) << u32::BITS;
    }
    words
}
