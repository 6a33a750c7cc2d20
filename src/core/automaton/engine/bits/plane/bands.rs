//! Stepping a busy plane on several cores.
//!
//! The plane is cut into bands of tiles, and each band is copied with one more row of tiles above
//! and below it. A copy goes wrong at its cut edges, but only by a row a step. So for as many steps
//! as a tile is tall, the copies need no word from each other, and the bands in them stay right.

use std::ops::Range;

use rayon::prelude::*;

use super::{Kernel, Plane, SIDE};
use crate::core::base::{Result, limits};

/// With fewer waking tiles than this, a band is not worth a thread.
const MIN_AWAKE_PER_BAND: usize = 256;

/// A thinner band would spend too much on the rows of tiles around it.
const MIN_ROWS_PER_BAND: i64 = 12;

/// The bands do not depend on the cores, so that budgets are spent alike on every machine.
const MAX_BANDS: usize = 16;

/// To copy a tile out and back costs about as much as to take this many steps of it.
const STEPS_PER_COPY: usize = 16;

/// The most steps that bands can take apart from each other.
pub const MAX_STEPS: u64 = SIDE as u64;

/// Rows of tiles.
type Band = Range<i64>;

impl Plane {
    /// Bands with about as much work each, if it pays to take `steps` steps in bands.
    pub(super) fn bands(&self, steps: u64) -> Option<Vec<Band>> {
        let awake = self.awake.tiles().count();
        let is_worth_copying = awake * steps as usize >= self.by_key.len() * STEPS_PER_COPY;
        let has_room = self.memory() <= limits::BOARD_BYTES / 4;
        if awake < 2 * MIN_AWAKE_PER_BAND || !is_worth_copying || !has_room {
            return None;
        }
        let row_of = |tile: usize| self.tiles[tile].key.row;
        let mut rows: Vec<i64> = self.awake.tiles().map(row_of).collect();
        rows.sort_unstable();
        let height = rows[awake - 1] - rows[0] + 1;
        let most = (awake / MIN_AWAKE_PER_BAND).min((height / MIN_ROWS_PER_BAND) as usize);
        if most < 2 {
            return None;
        }
        // A power of two is shared evenly among the usual numbers of cores.
        let count = 1 << most.min(MAX_BANDS).ilog2();
        let inner = (1..count).map(|band| rows[band * awake / count]);
        let mut cuts: Vec<i64> = [i64::MIN]
            .into_iter()
            .chain(inner)
            .chain([i64::MAX])
            .collect();
        cuts.dedup();
        Some(cuts.windows(2).map(|pair| pair[0]..pair[1]).collect())
    }

    /// Takes `steps` steps, which are at most [`MAX_STEPS`].
    pub(super) fn advance_in_bands(
        &mut self,
        bands: &[Band],
        kernels: &[Kernel],
        steps: u64,
    ) -> Result<()> {
        let step_copy = |band: &Band| {
            let mut copy = Self::empty(self.encoding);
            let with_margins = band.start.saturating_sub(1)..band.end.saturating_add(1);
            copy.take_tiles(self, &with_margins)?;
            copy.is_edited = self.is_edited;
            copy.advance_alone(kernels, steps)?;
            Ok(copy)
        };
        let copies: Vec<Self> = bands.par_iter().map(step_copy).collect::<Result<_>>()?;
        self.clear();
        for (copy, band) in copies.iter().zip(bands) {
            self.take_tiles(copy, band)?;
        }
        Ok(())
    }

    /// Copies the tiles of `other` that lie in `band`, with both their generations.
    fn take_tiles(&mut self, other: &Self, band: &Band) -> Result<()> {
        let stride = self.tile_stride;
        let in_band = other
            .by_key
            .iter()
            .filter(|(key, _)| band.contains(&key.row));
        let mut tiles: Vec<_> = in_band.collect();
        // Tiles that are neighbours on the plane are then near each other in memory.
        tiles.sort_unstable();
        // A quarter more is room for the tiles that the steps will add.
        let words = tiles.len() * stride * 5 / 4;
        self.now.reserve(words);
        self.next.reserve(words);
        for (&key, &source) in tiles {
            let source = source as usize;
            let tile = self.create(key)?;
            for (words, from) in [(&mut self.now, &other.now), (&mut self.next, &other.next)] {
                words[tile * stride..][..stride]
                    .copy_from_slice(&from[source * stride..][..stride]);
            }
            self.awake.wake(tile, other.awake.rows(source));
        }
        Ok(())
    }
}
