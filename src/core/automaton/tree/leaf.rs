//! The smallest squares of a quadtree.

use std::hash::Hash;

use crate::core::automaton::State;
use crate::core::base::arithmetic::{bits_as_bytes, nonzero_bytes};

/// A square of cells whose side is a power of two, and no more than that of a [`Patch`].
pub trait Leaf: Copy + Eq + Hash {
    /// A side has 2 to this power cells.
    const LEVEL: usize;
    const SIDE: usize = 1 << Self::LEVEL;
    const EMPTY: Self;

    /// The cells of `patch` from `top` and `left` on.
    fn cut(patch: &Patch, top: usize, left: usize) -> Self;

    fn paste(&self, patch: &mut Patch, top: usize, left: usize);
}

/// A leaf with a byte for each cell, row by row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Square<const SIDE: usize>(pub [[State; SIDE]; SIDE]);

/// The largest leaf, through which cells pass from any kind of leaf to any other.
pub type Patch = Square<16>;

impl<const SIDE: usize> Leaf for Square<SIDE> {
    const LEVEL: usize = SIDE.ilog2() as usize;
    const EMPTY: Self = Self([[0; SIDE]; SIDE]);

    fn cut(patch: &Patch, top: usize, left: usize) -> Self {
        let mut square = Self::EMPTY;
        for (row, source) in square.0.iter_mut().zip(&patch.0[top..]) {
            row.copy_from_slice(&source[left..][..SIDE]);
        }
        square
    }

    fn paste(&self, patch: &mut Patch, top: usize, left: usize) {
        for (row, target) in self.0.iter().zip(&mut patch.0[top..]) {
            target[left..][..SIDE].copy_from_slice(row);
        }
    }
}

/// Hashing all the bytes at once is several times as fast as hashing them row by row.
impl<const SIDE: usize> Hash for Square<SIDE> {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        hasher.write(self.0.as_flattened());
    }
}

/// A leaf of 16x16 cells with two states: a word for each row, with its westernmost cell in bit 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bitmap(pub [u16; 16]);

impl Leaf for Bitmap {
    const LEVEL: usize = Patch::LEVEL;
    const EMPTY: Self = Self([0; 16]);

    fn cut(patch: &Patch, _top: usize, _left: usize) -> Self {
        Self(patch.0.map(|row| occupied(&row)))
    }

    fn paste(&self, patch: &mut Patch, _top: usize, _left: usize) {
        for (row, bits) in patch.0.iter_mut().zip(self.0) {
            let [west, east] = bits.to_le_bytes();
            *row = bytemuck::cast([bits_as_bytes(west), bits_as_bytes(east)].map(u64::to_le_bytes));
        }
    }
}

/// A bit for each cell of `row` that is not empty.
#[inline]
pub(super) fn occupied(row: &[State; 16]) -> u16 {
    let [west, east]: [[State; 8]; 2] = bytemuck::cast(*row);
    u16::from_le_bytes([nonzero_bytes(west), nonzero_bytes(east)])
}
