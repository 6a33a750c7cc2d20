//! Numbering values so that equal ones get the same number.
//!
//! HashLife spends most of its time here, waiting for memory. A library's hash table looks up one
//! value at a time. This one can look up many at once, so that their waits overlap.

use std::hash::{BuildHasher, Hash};
use std::hint::select_unpredictable;
use std::iter::zip;
use std::ops::Index;

use rustc_hash::FxBuildHasher;

/// The number of a node among those of its level.
pub type Id = u32;

/// There are at least this many slots for each value, so that most values lie in their own.
const SLOTS_PER_VALUE: usize = 2;

/// This many values are looked up at once, in room that is on the stack.
const BATCH: usize = 256;

/// Fewer values than this are looked up one by one, which is quicker than setting up a batch.
const MIN_BATCH: usize = 64;

const FIRST_SLOTS: usize = 16;

#[derive(Debug, Clone)]
pub struct Interner<T> {
    values: Vec<T>,
    /// A power of two of them. A value lies in the first that is free from where its hash points.
    slots: Vec<Slot>,
}

/// A value's number in the low bits. The bits that no number needs are those of the value's hash,
/// which tell most values apart without reading them.
type Slot = u32;

const FREE: Slot = 0;

impl<T: Copy + Eq + Hash> Interner<T> {
    /// The `first` value gets the number 0. It has no slot, so that 0 can mark a free one.
    pub fn new(first: T) -> Self {
        Self {
            values: vec![first],
            slots: vec![FREE; FIRST_SLOTS],
        }
    }

    #[inline]
    pub fn intern(&mut self, value: T) -> Id {
        if value == self[0] {
            return 0;
        }
        let hash = hash_of(&value);
        let mut step = 0;
        while let slot @ 1.. = self.slots[self.place(hash, step)] {
            let id = self.id_if_alike(slot, hash);
            if id != 0 && self[id] == value {
                return id;
            }
            step += 1;
        }
        let id = self.values.len() as Id;
        self.values.push(value);
        self.fill(hash, step, id);
        if self.values.len() * SLOTS_PER_VALUE > self.slots.len() {
            self.grow();
        }
        id
    }

    /// The same for many `values`, and far quicker.
    pub fn intern_all(&mut self, values: &[T]) -> Vec<Id> {
        if values.len() < MIN_BATCH {
            return values.iter().map(|&value| self.intern(value)).collect();
        }
        let mut ids = vec![0; values.len()];
        for (values, ids) in zip(values.chunks(BATCH), ids.chunks_mut(BATCH)) {
            self.intern_batch(values, ids);
        }
        ids
    }

    /// No pass but the last branches on what it reads, so the processor fetches for many values at
    /// once.
    #[inline]
    fn intern_batch(&mut self, values: &[T], ids: &mut [Id]) {
        let hashes = &mut [0; BATCH][..values.len()];
        for (hash, value) in zip(&mut *hashes, values) {
            *hash = hash_of(value);
        }
        let mut slots = [[FREE; 2]; BATCH];
        for (pair, &hash) in zip(&mut slots, &*hashes) {
            *pair = [0, 1].map(|step| self.slots[self.place(hash, step)]);
        }
        for (id, (pair, &hash)) in zip(&mut *ids, zip(&slots, &*hashes)) {
            let [first, second] = pair.map(|slot| self.id_if_alike(slot, hash));
            *id = first.max(second);
        }
        let mut wrong = [0; BATCH];
        let mut count = 0;
        for (index, (value, &id)) in zip(values, &*ids).enumerate() {
            wrong[count] = index;
            count += usize::from(self[id] != *value);
        }
        for &index in &wrong[..count] {
            ids[index] = self.intern(values[index]);
        }
    }

    #[cold]
    fn grow(&mut self) {
        self.slots.fill(FREE);
        self.slots.resize(2 * self.slots.len(), FREE);
        for id in 1..self.values.len() as Id {
            let hash = hash_of(&self[id]);
            let mut step = 0;
            while self.slots[self.place(hash, step)] != FREE {
                step += 1;
            }
            self.fill(hash, step, id);
        }
    }

    /// The bits of a slot that hold a number.
    #[inline(always)]
    fn mask(&self) -> u32 {
        (self.slots.len() - 1) as u32
    }

    /// The index of the slot that lies `steps` steps after the one that `hash` points to.
    #[inline(always)]
    fn place(&self, hash: u32, steps: u32) -> usize {
        (hash.wrapping_add(steps) & self.mask()) as usize
    }

    /// The number in `slot` if its value may have this `hash`, and otherwise 0.
    #[inline(always)]
    fn id_if_alike(&self, slot: Slot, hash: u32) -> Id {
        let id = slot ^ (hash & !self.mask());
        select_unpredictable(id <= self.mask(), id, 0)
    }

    #[inline(always)]
    fn fill(&mut self, hash: u32, steps: u32, id: Id) {
        let place = self.place(hash, steps);
        self.slots[place] = (hash & !self.mask()) | id;
    }

    /// All the values, in the order of their numbers.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn memory(&self) -> usize {
        self.values.capacity() * size_of::<T>() + size_of_val(&self.slots[..])
    }
}

#[inline(always)]
fn hash_of(value: &impl Hash) -> u32 {
    FxBuildHasher.hash_one(value) as u32
}

impl<T> Index<Id> for Interner<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: Id) -> &T {
        &self.values[id as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_get_the_same_numbers_in_batches_of_any_size() {
        let values: Vec<u64> = (0..5000).map(|index| index * index % 1009).collect();
        let mut singly = Interner::new(0);
        let expected: Vec<Id> = values.iter().map(|&value| singly.intern(value)).collect();
        for size in [1, MIN_BATCH - 1, MIN_BATCH, BATCH + 1, values.len()] {
            let mut interner = Interner::new(0);
            let ids = values
                .chunks(size)
                .flat_map(|batch| interner.intern_all(batch));
            assert_eq!(Vec::from_iter(ids), expected, "{size}");
        }
    }
}
