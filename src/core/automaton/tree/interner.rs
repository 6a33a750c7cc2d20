//! Numbering values so that equal ones get the same number.
//!
//! HashLife spends most of its time here, waiting for memory. A library's hash table looks up one
//! value at a time. This one can look up many at once, so that their waits overlap.

use std::hash::{BuildHasher, Hash};
use std::hint::select_unpredictable;
use std::ops::Index;

use rustc_hash::FxBuildHasher;

/// The number of a node among those of its level.
pub type Id = u32;

/// There are at least this many slots for each value, so that most values lie in their own.
const SLOTS_PER_VALUE: usize = 2;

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

    /// The same for many `values`, and far quicker. No pass but the last branches on what it
    /// reads, so the processor fetches for many values at once.
    pub fn intern_all(&mut self, values: &[T]) -> Vec<Id> {
        let hashes: Vec<u32> = values.iter().map(hash_of).collect();
        let slots_at = |&hash: &u32| [0, 1].map(|step| self.slots[self.place(hash, step)]);
        let slots: Vec<[Slot; 2]> = hashes.iter().map(slots_at).collect();
        let guess = |(&[first, second], &hash): (&[Slot; 2], &u32)| {
            self.id_if_alike(first, hash)
                .max(self.id_if_alike(second, hash))
        };
        let mut ids: Vec<Id> = slots.iter().zip(&hashes).map(guess).collect();
        let mut wrong = vec![0; values.len()];
        let mut count = 0;
        for (index, (value, &id)) in values.iter().zip(&ids).enumerate() {
            wrong[count] = index;
            count += usize::from(self[id] != *value);
        }
        for &index in &wrong[..count] {
            ids[index] = self.intern(values[index]);
        }
        ids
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
