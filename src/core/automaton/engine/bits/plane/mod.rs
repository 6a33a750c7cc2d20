//! The open plane.
//!
//! # Layout
//!
//! The plane is cut into tiles of 64x64 cells, and only those near something alive exist. A tile
//! is one short column of words, with halo rows that its north and south neighbours keep up to
//! date. Tile 0 is always empty, and stands in for every neighbour that does not exist.
//!
//! There are two buffers, so a step writes over the generation before last. A row whose
//! surroundings are as they were two generations ago therefore holds its next value already, and
//! is left asleep. Still lifes and blinkers are not stepped, and a glider costs a few rows. That
//! holds also for two rules that take turns.

mod awake;
mod bands;
mod tiles;

use fearless_simd::{Simd, prelude::*, u64x4};
use rustc_hash::FxHashMap;

use super::column::Column;
use super::kernel::{Encoding, Groups, Kernel, LANES, SLACK, Sink, Strip, with_simd};
use crate::core::automaton::{Run, State, Stretch};
use crate::core::base::{Point, Result};
use awake::Awake;
use tiles::{Tile, TileIndex};

const SIDE: usize = 64;
const PLANE_STRIDE: usize = SIDE + SLACK;
const NOWHERE: usize = 0;

// These are places in the 3x3 square around a tile, counted row by row.
const NORTH: usize = 1;
const WEST: usize = 3;
const HERE: usize = 4;
const EAST: usize = 5;
const SOUTH: usize = 7;

#[derive(Clone)]
pub struct Plane {
    encoding: Encoding,
    tile_stride: usize,
    tiles: Vec<Tile>,
    by_key: FxHashMap<TileIndex, u32>,
    spare: Vec<u32>,
    now: Vec<u64>,
    next: Vec<u64>,
    awake: Awake,
    /// The tiles and rows of the step in hand. It is a field only so that its memory is reused.
    agenda: Vec<(usize, u64)>,
    /// Cells have been written by hand since the last step. They are no result of the generation
    /// before, so their rows must be worked out in both buffers before they may sleep.
    is_edited: bool,
    sweep_at: usize,
}

/// The rows of a tile that differ from two generations ago: in the westmost cell, anywhere, and in
/// the eastmost cell. Each concerns the neighbours on that side.
type ChangedRows = [u64; 3];

/// The bits of a word that each part of a [`ChangedRows`] is about.
const SIDES: [u64; 3] = [1, u64::MAX, 1 << 63];

/// For each group of rows, the bit that stands for each row.
static ROW_BITS: [[u64; LANES]; SIDE / LANES] = {
    let mut bits = [[0; LANES]; SIDE / LANES];
    let mut row = 0;
    while row < SIDE {
        bits[row / LANES][row % LANES] = 1 << row;
        row += 1;
    }
    bits
};

impl Plane {
    fn empty(encoding: Encoding) -> Self {
        let tile_stride = PLANE_STRIDE * encoding.planes();
        Self {
            encoding,
            tile_stride,
            tiles: vec![Tile::default()],
            by_key: FxHashMap::default(),
            spare: Vec::new(),
            now: vec![0; tile_stride],
            next: vec![0; tile_stride],
            awake: Awake::new(1),
            agenda: Vec::new(),
            is_edited: true,
            sweep_at: 0,
        }
    }

    pub fn new(
        stretches: impl Iterator<Item = Stretch> + Clone,
        encoding: Encoding,
    ) -> Result<Self> {
        let mut plane = Self::empty(encoding);
        for key in plane.keys_under(stretches.clone().map(Stretch::span))? {
            plane.create(key)?;
        }
        // Stretches come in order, so most lie in the tile that was last looked up.
        let mut last_key = None;
        let mut tile = NOWHERE;
        stretches.for_each(|stretch| {
            for (start, bits) in stretch.words() {
                let key = TileIndex::of(start);
                if last_key.replace(key) != Some(key) {
                    tile = plane.by_key[&key] as usize;
                }
                plane.write_next(tile, start, bits, stretch.span().state);
            }
        });
        // The pattern arrives as a step's result would: as a change from an empty plane.
        for tile in 1..plane.tiles.len() {
            let rows = &plane.next[tile * plane.tile_stride + 1..][..SIDE];
            let rows_with = |bits: u64| {
                rows.iter()
                    .rev()
                    .fold(0, |mask, row| mask << 1 | u64::from(row & bits != 0))
            };
            let change = SIDES.map(rows_with);
            plane.awake.wake(tile, u64::MAX);
            plane.announce(tile, change)?;
        }
        std::mem::swap(&mut plane.now, &mut plane.next);
        Ok(plane)
    }

    pub fn set(&mut self, run: Run) -> Result<()> {
        // Changes are announced from the buffer that a step writes to, so for now that is this one.
        std::mem::swap(&mut self.now, &mut self.next);
        let written = run.words().try_for_each(|(start, bits)| {
            let key = TileIndex::of(start);
            let tile = match self.by_key.get(&key) {
                Some(&tile) => tile as usize,
                None => self.create(key)?,
            };
            self.write_next(tile, start, bits, run.state);
            let row = start.row - key.corner().row;
            self.announce(tile, SIDES.map(|side| u64::from(bits & side != 0) << row))
        });
        std::mem::swap(&mut self.now, &mut self.next);
        self.is_edited = true;
        written
    }

    /// Gives `state` to some `bits` of the word that begins at the cell `start`.
    #[inline(always)]
    fn write_next(&mut self, tile: usize, start: Point, bits: u64, state: State) {
        let row = start.row.rem_euclid(SIDE as i64) as usize;
        let words = &mut self.next[tile * self.tile_stride + 1 + row..];
        self.encoding.write(words, PLANE_STRIDE, bits, state);
    }

    pub fn advance(&mut self, kernels: &[Kernel], mut steps: u64) -> Result<()> {
        while steps > 0 {
            // Only the last batch of steps can be odd, so each begins with the first kernel.
            let batch = steps.min(bands::MAX_STEPS);
            match self.bands(batch) {
                Some(bands) => self.advance_in_bands(&bands, kernels, batch)?,
                None => self.advance_alone(kernels, batch)?,
            }
            steps -= batch;
        }
        Ok(())
    }

    fn advance_alone(&mut self, kernels: &[Kernel], steps: u64) -> Result<()> {
        with_simd!(kernels[0].level, simd => {
            for (_, kernel) in (0..steps).zip(kernels.iter().cycle()) {
                self.step(simd, kernel)?;
            }
            Ok(())
        })
    }

    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, kernel: &Kernel) -> Result<()> {
        let mut agenda = std::mem::take(&mut self.agenda);
        self.awake.move_to(&mut agenda);
        for &(tile, rows) in &agenda {
            let change = self.step_tile(simd, kernel, tile, rows);
            if change[1] != 0 {
                self.announce(tile, change)?;
            }
        }
        if std::mem::take(&mut self.is_edited) {
            for &(tile, rows) in &agenda {
                self.awake.wake(tile, rows);
            }
        }
        self.agenda = agenda;
        std::mem::swap(&mut self.now, &mut self.next);
        if self.by_key.len() > self.sweep_at {
            self.sweep();
        }
        Ok(())
    }

    /// Steps from the first of the `awake` rows to the last.
    #[inline(always)]
    fn step_tile<S: Simd>(
        &mut self,
        simd: S,
        kernel: &Kernel,
        tile: usize,
        awake: u64,
    ) -> ChangedRows {
        let asleep = (awake.leading_zeros() + awake.trailing_zeros()) as usize;
        let rows = (SIDE - asleep).next_multiple_of(LANES);
        let first = (awake.trailing_zeros() as usize).min(SIDE - rows);
        let around = &self.tiles[tile].around;
        let start = |direction: usize| around[direction] as usize * self.tile_stride + first;
        let strip = Strip {
            west: start(WEST),
            centre: start(HERE),
            east: start(EAST),
            groups: rows / LANES,
            plane_stride: PLANE_STRIDE,
        };
        let groups = Groups::to_write(&mut self.next[strip.centre + 1..], PLANE_STRIDE);
        let none = u64x4::splat(simd, 0);
        let sink = Comparer {
            groups,
            west: none,
            any: none,
            east: none,
        };
        let Comparer {
            west, any, east, ..
        } = kernel.step(simd, &self.now, strip, sink);
        [
            merged(west) << first,
            merged(any) << first,
            merged(east) << first,
        ]
    }

    /// Wakes every row that can see a change just written to `next`, and updates the halos.
    #[inline(always)]
    fn announce(&mut self, tile: usize, change: ChangedRows) -> Result<()> {
        let above = change.map(|rows| rows << (SIDE - 1));
        let beside = change.map(|rows| rows | rows << 1 | rows >> 1);
        let below = change.map(|rows| rows >> (SIDE - 1));
        let woken: [u64; 9] = bytemuck::cast([above, beside, below]);
        if self.tiles[tile].around.contains(&(NOWHERE as u32)) {
            self.create_around(tile, &woken)?;
        }
        let around = self.tiles[tile].around;
        for (&neighbour, &rows) in around.iter().zip(&woken) {
            self.awake.wake(neighbour as usize, rows);
        }
        for (direction, row, halo) in [(NORTH, 1, SIDE + 1), (SOUTH, SIDE, 0)] {
            let neighbour = around[direction] as usize;
            if neighbour != NOWHERE {
                self.next[neighbour * self.tile_stride + halo] =
                    self.next[tile * self.tile_stride + row];
            }
        }
        Ok(())
    }

    /// Makes the neighbours of `tile` that have rows to be `woken` and do not exist yet.
    #[inline(always)]
    fn create_around(&mut self, tile: usize, woken: &[u64; 9]) -> Result<()> {
        for (direction, &rows) in woken.iter().enumerate() {
            if (rows != 0) & (self.tiles[tile].around[direction] as usize == NOWHERE) {
                self.create_beside(tile, direction)?;
            }
        }
        Ok(())
    }

    fn column(&self, tile: u32) -> Column<'_> {
        Column {
            corner: self.tiles[tile as usize].key.corner(),
            rows: SIDE,
            words: &self.now[tile as usize * self.tile_stride + 1..],
            plane_stride: PLANE_STRIDE,
            mask: u64::MAX,
            encoding: self.encoding,
        }
    }

    pub fn state(&self, cell: Point) -> State {
        let key = TileIndex::of(cell);
        let Some(&tile) = self.by_key.get(&key) else {
            return 0;
        };
        let local = cell - key.corner();
        self.column(tile)
            .state(local.row as usize, local.col as u32)
    }

    pub fn columns(&self) -> Vec<Column<'_>> {
        self.by_key
            .values()
            .map(|&tile| self.column(tile))
            .collect()
    }
}

/// Stores a tile's new rows, noting how they differ from what they replace.
struct Comparer<'a, S: Simd> {
    groups: Groups<&'a mut [[u64; LANES]]>,
    /// These are the parts of a [`ChangedRows`]. Each lane has the bits for its own rows.
    west: u64x4<S>,
    any: u64x4<S>,
    east: u64x4<S>,
}

impl<S: Simd> Sink<S> for Comparer<'_, S> {
    #[inline(always)]
    fn put(&mut self, plane: usize, group: usize, cells: u64x4<S>) {
        let words = self.groups.get(plane, group);
        let differences = cells ^ u64x4::load_array_ref(cells.simd, words);
        cells.store_array(words);
        let rows = u64x4::load_array_ref(cells.simd, &ROW_BITS[group % ROW_BITS.len()]);
        let [west, _, east] = SIDES;
        self.west = (differences & west)
            .simd_eq(0)
            .select(self.west, self.west | rows);
        self.any = differences.simd_eq(0).select(self.any, self.any | rows);
        self.east = (differences & east)
            .simd_eq(0)
            .select(self.east, self.east | rows);
    }
}

#[inline(always)]
fn merged<S: Simd>(lanes: u64x4<S>) -> u64 {
    lanes[0] | lanes[1] | lanes[2] | lanes[3]
}
