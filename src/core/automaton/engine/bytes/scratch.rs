//! Memory that is written afresh for each buffer, and so is neither cleared nor given back.

/// A vector that straddles two of the processor's cache lines takes twice as long to store.
const CACHE_LINE: usize = 64;

#[derive(Default)]
pub struct Scratch<T> {
    values: Vec<T>,
    /// The first of the values that starts a cache line.
    start: usize,
}

impl<T: Copy + Default> Scratch<T> {
    /// Room for `len` values, which may hold anything.
    pub fn room(&mut self, len: usize) -> &mut [T] {
        if self.values.len() < len + CACHE_LINE {
            self.values = vec![T::default(); len + CACHE_LINE];
            self.start = self.values.as_ptr().align_offset(CACHE_LINE) % CACHE_LINE;
        }
        &mut self.values[self.start..][..len]
    }

    /// What was last written, followed by anything.
    pub fn written(&self) -> &[T] {
        &self.values[self.start..]
    }
}
