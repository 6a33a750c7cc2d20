//! One moment of a world, as a shade for each square.

use super::Region;
use crate::core::base::Raster;
use crate::core::render::Shade;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Frame {
    /// The steps that the world had taken.
    pub step: u64,
    pub region: Region,
    pub shades: Raster<Shade>,
}

impl Frame {
    /// The same moment as seen in another `region`, of any place and scale. Squares that this
    /// frame does not cover get the shade `outside`.
    pub fn shades_in(&self, region: Region, outside: Shade) -> Raster<Shade> {
        self.region.resampled(&self.shades, region, outside)
    }
}
