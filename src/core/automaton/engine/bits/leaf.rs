//! Stepping the leaves of a quadtree with a kernel.
//!
//! Four leaves make a square of 32x32 cells, which would fill only half of each word. So its upper
//! rows go in the low halves and its lower rows in the high halves. Cells that see across the join
//! come out wrong, as do those at the edges, but the errors spread only one cell a step and never
//! reach the middle.

use super::kernel::{Groups, Kernel, LANES, SLACK, Strip, with_simd};
use crate::core::automaton::tree::Bitmap;

/// How far the middle lies from each side of the square, and so the most steps that can be taken.
const MARGIN: usize = 8;

/// The words of a column: half of the middle, with a margin above and below it.
const ROWS: usize = 3 * MARGIN;

/// The middle of four `leaves`, after `steps` steps with the `kernels` in turn.
#[inline]
pub fn step_leaves(kernels: &[Kernel], leaves: [&Bitmap; 4], steps: usize) -> Bitmap {
    let [nw, ne, sw, se] = leaves.map(|leaf| &leaf.0);
    let mut square = [0u64; 4 * MARGIN];
    for row in 0..2 * MARGIN {
        square[row] = u64::from(nw[row]) | u64::from(ne[row]) << u16::BITS;
        square[2 * MARGIN + row] = u64::from(sw[row]) | u64::from(se[row]) << u16::BITS;
    }
    let mut buffers = [[0u64; ROWS + SLACK]; 2];
    let [mut now, mut next] = buffers.each_mut();
    for row in 0..ROWS {
        now[row] = square[row] | square[MARGIN + row] << u32::BITS;
    }
    now.copy_within(MARGIN - steps..ROWS, 0);

    // Each step writes its rows one word higher than it read them, so they stay aligned.
    with_simd!(kernels[0].level, simd => {
        for (steps_left, kernel) in (0..steps).rev().zip(kernels.iter().cycle()) {
            let strip = Strip {
                west: 0,
                centre: 0,
                east: 0,
                groups: (MARGIN + 2 * steps_left).div_ceil(LANES),
                plane_stride: now.len(),
            };
            kernel.step(simd, now, strip, &mut Groups::to_write(next, strip.plane_stride));
            std::mem::swap(&mut now, &mut next);
        }
    });

    let mut middle = [0; 2 * MARGIN];
    for row in 0..MARGIN {
        middle[row] = (now[row] >> MARGIN) as u16;
        middle[MARGIN + row] = (now[row] >> u32::BITS >> MARGIN) as u16;
    }
    Bitmap(middle)
}
