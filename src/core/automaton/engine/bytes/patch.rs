//! Finding what a step changes in one dirty rectangle.

use super::buffer::Buffer;
use super::kernel::Kernel;
use super::scratch::Scratch;
use crate::core::automaton::State;
use crate::core::base::Rect;

/// Cells that wait to be written until all that can see the old ones have been stepped.
#[derive(Default)]
pub struct Patch {
    /// It starts as a dirty rectangle, and shrinks to the part that changes, which may be none.
    pub area: Rect,
    /// All that the kernel gave, laid out as its buffer was.
    next: Scratch<State>,
    stride: usize,
    /// Where the corner of the area lies in that.
    start: usize,
}

impl Patch {
    /// Steps the `buffer` that was loaded for this patch.
    pub fn work_out(&mut self, buffer: &Buffer, kernel: &mut dyn Kernel) {
        let next = self.next.room(buffer.inner().len());
        kernel.step(buffer, next);
        let changed = changes(buffer, next);
        self.area = changed.moved(self.area.corner());
        self.stride = buffer.stride;
        self.start = changed.top as usize * buffer.stride + changed.left as usize;
    }

    /// The new cells of the area.
    pub fn rows(&self) -> impl Iterator<Item = &[State]> {
        let size = self.area.size();
        let rows = self.next.written()[self.start..].chunks(self.stride);
        rows.take(size.height).map(move |row| &row[..size.width])
    }
}

/// The least rectangle around the inner cells of `buffer` that differ in `next`.
fn changes(buffer: &Buffer, next: &[State]) -> Rect {
    let width = buffer.width();
    let cells = buffer.inner();
    let before = |row: usize| &cells[row * buffer.stride..][..width];
    let after = |row: usize| &next[row * buffer.stride..][..width];
    let differs = |&row: &usize| before(row) != after(row);
    let height = next.len().div_ceil(buffer.stride);
    let Some(top) = (0..height).find(differs) else {
        return Rect::default();
    };
    let last = (top..height).rfind(differs).unwrap_or(top);
    // For each column of a strip, this has a byte that is not 0 if the column changes.
    let strip = |left: usize| {
        let starts = (top..=last).map(|row| row * buffer.stride + left);
        let differences = starts.map(|start| word(&cells[start..]) ^ word(&next[start..]));
        let in_the_margin = (left + STRIP).saturating_sub(width) as u32;
        let bytes = differences.fold(0, |any, bytes| any | bytes);
        let bytes = bytes & (u128::MAX >> (in_the_margin * State::BITS));
        (bytes != 0).then(|| Rect {
            top: top as i64,
            left: left as i64 + i64::from(bytes.trailing_zeros() / State::BITS),
            bottom: last as i64 + 1,
            right: left as i64 + i64::from(bytes.ilog2() / State::BITS) + 1,
        })
    };
    // The search goes inwards from both sides, so the middle of a busy tile is never looked at.
    let mut strips = (0..width).step_by(STRIP).filter_map(strip);
    let leftmost = strips.next().unwrap_or_default();
    leftmost.union(strips.next_back().unwrap_or_default())
}

/// This many columns are compared at once.
const STRIP: usize = size_of::<u128>();

/// As many of the first `cells` as fit in a number, with the first in its lowest byte.
fn word(cells: &[State]) -> u128 {
    match cells.first_chunk() {
        Some(&bytes) => u128::from_le_bytes(bytes),
        None => cells
            .iter()
            .rfold(0, |word, &cell| word << State::BITS | u128::from(cell)),
    }
}
