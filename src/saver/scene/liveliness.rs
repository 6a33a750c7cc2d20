//! Telling when little is left moving.

use crate::core::base::{Raster, Size};

/// A picture is divided into this many tiles, and judged by the share of them that have movement.
const TILES: Size = Size::new(16, 9);

/// A picture with movement in this share of its tiles is lively, whatever it once was.
const LIVELY: f32 = 0.25;

/// Remembers how lively a scene has been.
#[derive(Debug, Clone, Copy)]
pub struct Liveliness {
    best: f32,
    enough: f32,
}

impl Liveliness {
    /// The scene is taken to have had movement in this share of its tiles already.
    pub fn expecting(best: f32) -> Self {
        Self {
            best,
            enough: LIVELY,
        }
    }

    /// Takes movement in this share of the tiles to be `enough`.
    pub fn content_with(self, enough: f32) -> Self {
        Self { enough, ..self }
    }

    /// Whether the scene has gone quiet, given two pictures of it. They should be an even number of
    /// steps apart, so that blinkers count for nothing.
    pub fn is_quiet(&mut self, before: &Raster<u8>, now: &Raster<u8>) -> bool {
        let moving = moving_share(before, now);
        self.best = self.best.max(moving);
        // A scene that was always small is not dull for that.
        moving < self.enough.min(self.best / 2.0)
    }
}

fn moving_share(before: &Raster<u8>, now: &Raster<u8>) -> f32 {
    let size = now.size();
    let tiles = Size::new(TILES.width.min(size.width), TILES.height.min(size.height));
    let mut is_moving = vec![false; tiles.area()];
    for (row, (before, now)) in before.rows().zip(now.rows()).enumerate() {
        let first_tile = row * tiles.height / size.height * tiles.width;
        for tile in 0..tiles.width {
            let cols = tile * size.width / tiles.width..(tile + 1) * size.width / tiles.width;
            is_moving[first_tile + tile] |= before[cols.clone()] != now[cols];
        }
    }
    is_moving.iter().filter(|&&is_moving| is_moving).count() as f32 / tiles.area().max(1) as f32
}
