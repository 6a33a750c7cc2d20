//! The bounded board.
//!
//! # Layout
//!
//! Each 64 columns of cells make one tall column of words, its planes one after another. A ghost
//! column lies to the west and another to the east. Before a step, the cells just outside the
//! board are filled in: with those of the far side on a torus, and with nothing otherwise. When
//! the width is no multiple of 64, the cell east of the board is a spare bit of the last column.

use rayon::prelude::*;

use super::column::Column;
use super::kernel::{Encoding, Groups, Kernel, LANES, SLACK, Strip, with_simd};
use crate::core::automaton::{Edges, State, Stretch};
use crate::core::base::{Point, Result, Size, fail, limits};

/// Below this many words of Life, waking another thread costs more than it saves.
const WORDS_WORTH_SHARING: u64 = 1 << 15;

#[derive(Clone)]
pub struct Board {
    layout: Packing,
    wraps: bool,
    now: Vec<u64>,
    next: Vec<u64>,
}

#[derive(Clone, Copy)]
struct Packing {
    size: Size,
    encoding: Encoding,
    /// This does not count the ghosts, which are column 0 and the one after these.
    columns: usize,
    plane_stride: usize,
    column_stride: usize,
}

impl Packing {
    /// Where the word holding `cell` lies in plane 0.
    fn index(self, cell: Point) -> usize {
        (cell.col as usize / 64 + 1) * self.column_stride + cell.row as usize + 1
    }

    /// The bits of a column that are on the board.
    fn mask(self, column: usize) -> u64 {
        u64::MAX >> (column * 64).saturating_sub(self.size.width)
    }
}

impl Board {
    pub fn new(size: Size, edges: Edges, encoding: Encoding) -> Result<Self> {
        let columns = size.width.div_ceil(64);
        let plane_stride = size.height.next_multiple_of(LANES) + SLACK;
        let column_stride = plane_stride * encoding.planes();
        let words = column_stride.saturating_mul(columns + 2);
        if words > limits::BOARD_BYTES / 2 / size_of::<u64>() {
            let limit = limits::board_bytes();
            fail!("a board as thin as {size} is past {limit}; choose a smaller or squarer --size");
        }
        let layout = Packing {
            size,
            encoding,
            columns,
            plane_stride,
            column_stride,
        };
        Ok(Self {
            layout,
            wraps: edges == Edges::Wrap,
            now: vec![0; words],
            next: vec![0; words],
        })
    }

    /// The stretch must lie on the board.
    #[inline(always)]
    pub fn set(&mut self, stretch: Stretch) {
        let Packing {
            encoding,
            plane_stride,
            ..
        } = self.layout;
        for (start, bits) in stretch.words() {
            encoding.write(
                &mut self.now[self.layout.index(start)..],
                plane_stride,
                bits,
                stretch.span().state,
            );
        }
    }

    pub fn state(&self, cell: Point) -> State {
        let column = self.column(cell.col as usize / 64 + 1);
        column.state(cell.row as usize, cell.col as u32 % 64)
    }

    pub fn advance(&mut self, kernels: &[Kernel], steps: u64) {
        let is_shared = self.is_worth_sharing(&kernels[0]);
        let turns = (0..steps).zip(kernels.iter().cycle());
        let run = || turns.for_each(|(_, kernel)| self.step(kernel));
        if is_shared {
            // From inside the pool, a step need not wait for a thread to wake and then wake this
            // one.
            rayon::scope(|_| run());
        } else {
            run();
        }
    }

    fn is_worth_sharing(&self, kernel: &Kernel) -> bool {
        self.now.len() as u64 * kernel.slowness() >= WORDS_WORTH_SHARING
    }

    fn step(&mut self, kernel: &Kernel) {
        let is_shared = self.is_worth_sharing(kernel);
        self.surround();
        let layout = self.layout;
        let now = &self.now[..];
        let inner = &mut self.next[layout.column_stride..][..layout.columns * layout.column_stride];
        let step_column = |(index, words): (usize, &mut [u64])| {
            let strip = Strip {
                west: index * layout.column_stride,
                centre: (index + 1) * layout.column_stride,
                east: (index + 2) * layout.column_stride,
                groups: layout.size.height.div_ceil(LANES),
                plane_stride: layout.plane_stride,
            };
            let sink = Groups::to_write(&mut words[1..], layout.plane_stride);
            with_simd!(kernel.level, simd => kernel.step(simd, now, strip, sink));
        };
        if is_shared {
            let columns = inner.par_chunks_mut(layout.column_stride);
            columns.enumerate().for_each(step_column);
        } else {
            let columns = inner.chunks_mut(layout.column_stride);
            columns.enumerate().for_each(step_column);
        }
        std::mem::swap(&mut self.now, &mut self.next);
    }

    /// Fills in the cells just outside the board, over whatever the last step spilt there.
    fn surround(&mut self) {
        let Packing {
            size,
            columns,
            plane_stride,
            column_stride,
            ..
        } = self.layout;
        let on_board = self.layout.mask(columns);
        let last_bit = (size.width - 1) % 64;
        let kept = if self.wraps { u64::MAX } else { 0 };
        // The planes of a column lie end to end, so one pass down the column serves them all.
        let (west_ghost, rest) = self.now.split_at_mut(column_stride);
        let (inner, east_ghost) = rest.split_at_mut(columns * column_stride);
        for (east, first) in east_ghost.iter_mut().zip(&*inner) {
            *east = first & 1 & kept;
        }
        let last_column = &mut inner[(columns - 1) * column_stride..];
        for ((west, last), east) in west_ghost.iter_mut().zip(last_column).zip(east_ghost) {
            *west = (*last >> last_bit << 63) & kept;
            *last = *last & on_board | *east << last_bit << 1;
        }
        for plane in self.now.chunks_exact_mut(plane_stride) {
            plane[0] = plane[size.height] & kept;
            plane[size.height + 1] = plane[1] & kept;
        }
    }

    fn column(&self, column: usize) -> Column<'_> {
        Column {
            corner: Point::new(0, (column as i64 - 1) * 64),
            rows: self.layout.size.height,
            words: &self.now[column * self.layout.column_stride + 1..],
            plane_stride: self.layout.plane_stride,
            mask: self.layout.mask(column),
            encoding: self.layout.encoding,
        }
    }

    pub fn columns(&self) -> Vec<Column<'_>> {
        (1..=self.layout.columns)
            .map(|column| self.column(column))
            .collect()
    }

    pub fn memory(&self) -> usize {
        2 * size_of_val(&self.now[..])
    }
}
