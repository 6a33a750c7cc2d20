//! Which tiles exist, and making and freeing them.

use rustc_hash::FxHashSet;

use super::{Awake, NOWHERE, Plane, SIDE};
use crate::core::automaton::Run;
use crate::core::automaton::engine::outgrown;
use crate::core::base::{Point, Result, fail, limits};

/// A sweep looks at every tile, so the next waits until there are a quarter more, and these.
const TILES_BETWEEN_SWEEPS: usize = 16;

/// A tile's row and column among the tiles.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TileIndex {
    pub row: i64,
    col: i64,
}

#[derive(Clone, Default)]
pub struct Tile {
    pub key: TileIndex,
    /// The numbers of the tiles in the 3x3 square around this one, row by row.
    pub around: [u32; 9],
}

impl TileIndex {
    pub fn of(cell: Point) -> Self {
        Self {
            row: cell.row.div_euclid(SIDE as i64),
            col: cell.col.div_euclid(SIDE as i64),
        }
    }

    pub fn beside(self, direction: usize) -> Self {
        Self {
            row: self.row + direction as i64 / 3 - 1,
            col: self.col + direction as i64 % 3 - 1,
        }
    }

    pub fn corner(self) -> Point {
        let side = SIDE as i64;
        Point::new(self.row * side, self.col * side)
    }
}

impl Plane {
    /// Frees every tile, but keeps the memory for its cells.
    pub(super) fn clear(&mut self) {
        self.tiles.truncate(1);
        self.now.truncate(self.tile_stride);
        self.next.truncate(self.tile_stride);
        self.by_key.clear();
        self.spare.clear();
        self.awake = Awake::new(1);
        self.is_edited = false;
    }

    /// The tiles that `runs` touch, counted before any memory is taken for them.
    pub(super) fn keys_under(&self, mut runs: impl Iterator<Item = Run>) -> Result<Vec<TileIndex>> {
        let mut keys = FxHashSet::default();
        let mut previous = None;
        runs.try_for_each(|run| {
            let first = TileIndex::of(run.start());
            let last = TileIndex::of(run.end() - Point::new(0, 1));
            // Most runs lie in the same tile as the one before.
            if previous.replace([first, last]) == Some([first, last]) {
                return Ok(());
            }
            for col in first.col..=last.col {
                if keys.insert(TileIndex { col, ..first }) && keys.len() >= self.max_tiles() {
                    return Err(outgrown());
                }
            }
            Ok(())
        })?;
        let mut keys: Vec<TileIndex> = keys.into_iter().collect();
        keys.sort_unstable();
        Ok(keys)
    }

    /// A tile has words in two buffers. The lists take about twice its record and its awake rows.
    fn tile_bytes(&self) -> usize {
        2 * self.tile_stride * size_of::<u64>() + 2 * size_of::<(Tile, u64)>()
    }

    fn max_tiles(&self) -> usize {
        limits::BOARD_BYTES / self.tile_bytes()
    }

    pub fn memory(&self) -> usize {
        self.tiles.len() * self.tile_bytes()
    }

    /// The part of the memory that the next step goes through.
    pub fn memory_awake(&self) -> usize {
        self.awake.tiles().count() * self.tile_bytes()
    }

    #[cold]
    #[inline(never)]
    pub(super) fn create_beside(&mut self, tile: usize, direction: usize) -> Result<()> {
        self.create(self.tiles[tile].key.beside(direction))
            .map(drop)
    }

    /// Makes an empty tile, and gives its number.
    #[cold]
    pub(super) fn create(&mut self, key: TileIndex) -> Result<usize> {
        let distance = key.row.abs().max(key.col.abs());
        if distance > limits::COORDINATE / SIDE as i64 + 1 {
            let limit = limits::coordinates();
            fail!("the pattern has travelled past {limit}; take fewer steps");
        }
        let tile = match self.spare.pop() {
            Some(tile) => tile as usize,
            None => self.grow()?,
        };
        self.by_key.insert(key, tile as u32);
        let find = |direction| self.by_key.get(&key.beside(direction)).copied();
        let around = std::array::from_fn(|direction| find(direction).unwrap_or(NOWHERE as u32));
        self.tiles[tile] = Tile { key, around };
        self.link(around, tile);
        Ok(tile)
    }

    /// Tells the tiles `around` a place which tile is now there.
    fn link(&mut self, around: [u32; 9], tile: usize) {
        for (direction, neighbour) in around.into_iter().enumerate() {
            let opposite = around.len() - 1 - direction;
            self.tiles[neighbour as usize].around[opposite] = tile as u32;
        }
    }

    fn grow(&mut self) -> Result<usize> {
        let tile = self.tiles.len();
        let room = self.max_tiles().saturating_sub(tile);
        if room == 0 {
            return Err(outgrown());
        }
        for buffer in [&mut self.now, &mut self.next] {
            // A vector that doubled freely could take twice the limit.
            if buffer.len() == buffer.capacity() {
                let more = tile.min(room) * self.tile_stride;
                buffer.try_reserve_exact(more).map_err(|_| outgrown())?;
            }
            buffer.resize((tile + 1) * self.tile_stride, 0);
        }
        self.tiles.push(Tile::default());
        self.awake.grow_to(self.tiles.len());
        Ok(tile)
    }

    /// Frees the tiles that are asleep and empty, halos and all, in both generations.
    #[cold]
    pub(super) fn sweep(&mut self) {
        let is_blank = |buffer: &[u64], tile: usize| {
            let words = &buffer[tile * self.tile_stride..][..self.tile_stride];
            words.iter().all(|&word| word == 0)
        };
        let is_idle = |&tile: &usize| {
            self.awake.rows(tile) == 0 && is_blank(&self.now, tile) && is_blank(&self.next, tile)
        };
        let in_use = self.by_key.values().map(|&tile| tile as usize);
        let idle: Vec<usize> = in_use.filter(is_idle).collect();
        for tile in idle {
            self.by_key.remove(&self.tiles[tile].key);
            self.link(self.tiles[tile].around, NOWHERE);
            self.spare.push(tile as u32);
        }
        self.sweep_at = self.by_key.len() * 5 / 4 + TILES_BETWEEN_SWEEPS;
    }
}
