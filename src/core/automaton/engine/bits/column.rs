//! Reading cells back out of words, in the same way for the bounded board and the open plane.

use std::rc::Rc;

use super::kernel::Encoding;
use crate::core::automaton::{Run, State};
use crate::core::base::arithmetic::bits_as_bytes;
use crate::core::base::random::scramble;
use crate::core::base::{Point, Raster, Rect, Size};

/// A fingerprint numbers the words of every plane, and there are never more planes than this.
const PLACES_PER_WORD: i64 = 16;

/// It has no pattern in its bits, so no two words that could both have cells get the same number.
const ROW_WEIGHT: i64 = 0x1e37_79b9_7f4a_7c15;

/// One column of words: 64 cells wide, and `rows` tall.
#[derive(Clone, Copy)]
pub struct Column<'a> {
    pub corner: Point,
    pub rows: usize,
    pub words: &'a [u64],
    pub plane_stride: usize,
    /// The bits that are cells.
    pub mask: u64,
    pub encoding: Encoding,
}

impl<'a> Column<'a> {
    /// The part of the column that lies in `area`, if any does.
    #[inline(always)]
    pub fn within(self, area: Rect) -> Option<Self> {
        let part = area.intersection(Rect::new(self.corner, Size::new(64, self.rows)));
        if part.is_empty() {
            return None;
        }
        let Size { width, height } = part.size();
        let skipped = part.corner() - self.corner;
        Some(Self {
            corner: Point::new(part.top, self.corner.col),
            rows: height,
            words: &self.words[skipped.row as usize..],
            mask: self.mask & (u64::MAX >> (64 - width) << skipped.col),
            ..self
        })
    }

    #[inline(always)]
    fn plane(self, plane: usize) -> &'a [u64] {
        &self.words[plane * self.plane_stride..][..self.rows]
    }

    /// The words of one row, a plane at a time.
    #[inline(always)]
    fn row(self, row: usize) -> impl DoubleEndedIterator<Item = u64> {
        let word = move |plane| self.words[plane * self.plane_stride + row] & self.mask;
        (0..self.encoding.planes()).map(word)
    }

    #[inline(always)]
    fn occupied(self, row: usize) -> u64 {
        self.row(row).fold(0, |any, word| any | word)
    }

    #[inline(always)]
    pub fn state(self, row: usize, bit: u32) -> State {
        let gather = |planes, word: u64| planes << 1 | (word >> bit & 1) as u16;
        self.encoding.decode(self.row(row).rfold(0, gather))
    }

    /// The cells of `row` that are in `state`, which is not the empty one.
    #[inline(always)]
    fn matching(self, row: usize, state: State) -> u64 {
        let set = self.encoding.encode(state);
        let mut cells = u64::MAX;
        for (plane, word) in self.row(row).enumerate() {
            cells &= if set >> plane & 1 == 1 { word } else { !word };
        }
        cells
    }

    #[inline(always)]
    pub fn population(self) -> u64 {
        let count = |word: u64| u64::from((word & self.mask).count_ones());
        if let Encoding::AliveAndDying { planes: 2.. } = self.encoding {
            return (0..self.rows).map(|row| count(self.occupied(row))).sum();
        }
        // No cell is in two planes, so they can be counted one after another.
        let words = (0..self.encoding.planes()).flat_map(|plane| self.plane(plane));
        words.map(|&word| count(word)).sum()
    }

    /// Adds the cells in each state but the empty one to `counts`.
    #[inline(always)]
    pub fn count_states(self, counts: &mut [u64]) {
        for row in 0..self.rows {
            let mut uncounted = self.occupied(row);
            while uncounted != 0 {
                let state = self.state(row, uncounted.trailing_zeros());
                let cells = self.matching(row, state);
                counts[usize::from(state)] += u64::from(cells.count_ones());
                uncounted &= !cells;
            }
        }
    }

    #[inline(always)]
    pub fn bounds(self) -> Rect {
        let words = (0..self.encoding.planes()).flat_map(|plane| self.plane(plane));
        let bits = words.fold(0, |any, word| any | word) & self.mask;
        if bits == 0 {
            return Rect::default();
        }
        let is_empty = |&row: &usize| self.occupied(row) == 0;
        let local = Rect {
            top: (0..self.rows).take_while(is_empty).count() as i64,
            left: bits.trailing_zeros().into(),
            bottom: (self.rows - (0..self.rows).rev().take_while(is_empty).count()) as i64,
            right: (64 - bits.leading_zeros()).into(),
        };
        local.moved(self.corner)
    }

    /// A sum over the cells of a random weight for each one's place relative to `anchor`. Being a
    /// sum, it does not depend on how the cells happen to fall into words.
    #[inline(always)]
    pub fn fingerprint(self, anchor: Point) -> u128 {
        let offset = self.corner - anchor;
        let weighed = |bits: u64, place: i64| u128::from(bits) * u128::from(scramble(place as u64));
        let mut sum = 0u128;
        for plane in 0..self.encoding.planes() {
            let first_place = (offset.col >> 6) * PLACES_PER_WORD + plane as i64;
            for (row, &word) in (offset.row..).zip(self.plane(plane)) {
                if word == 0 {
                    continue;
                }
                // Counted from the anchor, the word falls across two words.
                let aligned = u128::from(word & self.mask) << (offset.col & 63);
                let place = row.wrapping_mul(ROW_WEIGHT).wrapping_add(first_place);
                sum = sum.wrapping_add(weighed(aligned as u64, place));
                if aligned >> 64 != 0 {
                    let next_place = place.wrapping_add(PLACES_PER_WORD);
                    sum = sum.wrapping_add(weighed((aligned >> 64) as u64, next_place));
                }
            }
        }
        sum
    }

    /// Marks the column's cells on `squares` of `shrink` cells a side, which start at `origin` and
    /// must cover them all.
    pub fn sample(self, origin: Point, shrink: usize, squares: &mut Raster<State>) {
        let offset = self.corner - origin;
        for row in 0..self.rows {
            let mut occupied = self.occupied(row);
            if occupied == 0 {
                continue;
            }
            let states = self.states(row);
            let square_row = (offset.row + row as i64) / shrink as i64;
            let marks = squares.row_within_mut(square_row, squares.rect());
            let col = |bit: u32| (offset.col + i64::from(bit)) as usize;
            if shrink == 1 {
                let (first, last) = (occupied.trailing_zeros(), occupied.ilog2());
                marks[col(first)..=col(last)]
                    .copy_from_slice(&states[first as usize..=last as usize]);
                continue;
            }
            while occupied != 0 {
                let bit = occupied.trailing_zeros();
                marks[col(bit) / shrink] = states[bit as usize];
                occupied &= occupied - 1;
            }
        }
    }

    /// The state of each cell of `row`. Reading a state is slow, so all the cells that have it are
    /// filled in at once, eight at a time.
    #[inline(always)]
    fn states(self, row: usize) -> [State; 64] {
        let mut eights = [0; 8];
        let mut unread = self.occupied(row);
        while unread != 0 {
            let state = self.state(row, unread.trailing_zeros());
            let alike = unread & self.matching(row, state);
            unread ^= alike;
            for (eight, bits) in eights.iter_mut().zip(alike.to_le_bytes()) {
                *eight |= bits_as_bytes(bits) * u64::from(state);
            }
        }
        bytemuck::cast(eights.map(u64::to_le_bytes))
    }

    #[inline(always)]
    fn runs(self, row: usize) -> impl Iterator<Item = Run> {
        let mut unread = self.occupied(row);
        std::iter::from_fn(move || {
            let bit = (unread != 0).then(|| unread.trailing_zeros())?;
            let (state, alike) = match self.encoding.planes() {
                1 => (1, unread),
                _ => {
                    let state = self.state(row, bit);
                    (state, self.matching(row, state))
                }
            };
            let len = (alike >> bit).trailing_ones();
            unread &= u64::MAX.unbounded_shl(bit + len);
            let start = self.corner + Point::new(row as i64, bit.into());
            Some(Run::new(start, len as usize, state))
        })
    }
}

/// The runs of all `columns` in reading order, each as long as it can be.
pub fn runs(mut columns: Vec<Column<'_>>) -> impl Iterator<Item = Run> {
    columns.sort_unstable_by_key(|column| column.corner);
    let side_by_side = columns.chunk_by(|a, b| a.corner.row == b.corner.row);
    let bands: Vec<Rc<[Column]>> = side_by_side.map(Rc::from).collect();
    bands.into_iter().flat_map(|band| {
        let rows = 0..band[0].rows;
        rows.flat_map(move |row| Run::joined(band.iter().flat_map(|column| column.runs(row))))
    })
}
