//! The rows that the next step must work out.
//!
//! A list of tiles would come out shuffled. This gives them in the order in which they lie in
//! memory, so the processor can fetch them ahead.

const TILES_PER_BLOCK: usize = 16;

/// This many marks are compared at once, so that a large plane which sleeps is soon searched.
const MARKS_PER_GROUP: usize = 16;
const UNMARKED: [bool; MARKS_PER_GROUP] = [false; MARKS_PER_GROUP];

#[derive(Clone, Default)]
pub struct Awake {
    /// A bit for each row of each tile.
    rows: Vec<u64>,
    /// Only the blocks of tiles that are marked here need be searched.
    is_marked: Vec<bool>,
}

impl Awake {
    pub fn new(tiles: usize) -> Self {
        let mut awake = Self::default();
        awake.grow_to(tiles);
        awake
    }

    pub fn grow_to(&mut self, tiles: usize) {
        let blocks = tiles.div_ceil(TILES_PER_BLOCK);
        self.rows.resize(blocks * TILES_PER_BLOCK, 0);
        self.is_marked
            .resize(blocks.next_multiple_of(MARKS_PER_GROUP), false);
    }

    /// It takes no branch on the `rows`, which in a soup would often be guessed wrongly.
    #[inline(always)]
    pub fn wake(&mut self, tile: usize, rows: u64) {
        self.rows[tile] |= rows;
        self.is_marked[tile / TILES_PER_BLOCK] = true;
    }

    pub fn rows(&self, tile: usize) -> u64 {
        self.rows[tile]
    }

    /// The tiles that have a row awake.
    #[inline(always)]
    pub fn tiles(&self) -> impl Iterator<Item = usize> {
        let groups = self.is_marked.as_chunks().0.iter().enumerate();
        let blocks = groups
            .filter(|&(_, marks)| *marks != UNMARKED)
            .flat_map(|(group, _)| group * MARKS_PER_GROUP..(group + 1) * MARKS_PER_GROUP)
            .filter(|&block| self.is_marked[block]);
        let tiles = blocks.flat_map(|block| block * TILES_PER_BLOCK..(block + 1) * TILES_PER_BLOCK);
        tiles.filter(|&tile| self.rows[tile] != 0)
    }

    /// Lets every tile sleep, and lists in `agenda` those that were awake, with their rows.
    #[inline(always)]
    pub fn move_to(&mut self, agenda: &mut Vec<(usize, u64)>) {
        agenda.clear();
        self.tiles()
            .for_each(|tile| agenda.push((tile, self.rows[tile])));
        for &(tile, _) in &*agenda {
            self.rows[tile] = 0;
        }
        self.is_marked.fill(false);
    }
}
