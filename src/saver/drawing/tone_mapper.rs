//! Turning the frames of a scene into the pictures that are shown.

use super::exposure::Exposure;
use super::flash_limiter::FlashLimiter;
use super::painter::{Background, CellStyle};
use crate::core::base::random::scramble;
use crate::core::base::{Color, Raster};
use crate::core::playback::{Frame, Player, Region};
use crate::core::render::{Appearance, Beads, Lattice, Theme, grid_color};

/// Cells of fewer pixels than this have no room to be beads.
const MIN_BEAD: f32 = 3.5;

/// Cells of at least this many pixels can have gaps between them.
const MIN_CELL_WITH_GAPS: usize = 5;

/// A cell is this many times as wide as a gap.
const CELL_TO_GAP: usize = 12;

/// How a scene's cells are drawn, if they are large enough.
#[derive(Debug, Clone, Copy, PartialEq)]
enum CellLook {
    /// They glow in this colour.
    Beads(Color),
    Gaps,
    Grid,
    Seamless,
}

pub struct ToneMapper {
    cell_look: CellLook,
    brightness: f32,
    /// There is none for flat or light colours, which are shown as they are.
    exposure: Option<Exposure>,
    pub flash_limiter: FlashLimiter,
    mapped_at: f64,
}

/// How far a scene has appeared.
#[derive(Clone, Copy)]
pub struct Dissolve {
    /// This goes from 0 to 1.
    pub presence: f32,
    /// The colour behind the cells just now.
    pub backdrop: Color,
    /// The colour that will be behind them once they are all there.
    pub page: Color,
}

impl ToneMapper {
    /// In a scene that `is_dense`, gaps between cells would look like a fly screen.
    pub fn new(
        appearance: &Appearance,
        theme: Theme,
        is_economical: bool,
        is_dense: bool,
        brightness: f32,
    ) -> Self {
        let glows = !theme.is_flat() && appearance.colors.is_none();
        let has_beads = glows && !is_economical;
        let cell_look = match appearance.grid {
            Some(true) => CellLook::Grid,
            None if !is_dense && has_beads => CellLook::Beads(Color::along(theme.alive, 0.6)),
            None if !is_dense => CellLook::Gaps,
            _ => CellLook::Seamless,
        };
        Self {
            cell_look,
            brightness,
            exposure: glows.then(|| Exposure::new(brightness)),
            flash_limiter: FlashLimiter::default(),
            mapped_at: 0.0,
        }
    }

    /// The colours of the cells at this `clock`, when they have come a share of the way to the
    /// present step.
    pub fn colors(
        &mut self,
        player: &Player,
        blend: f32,
        dissolve: Dissolve,
        clock: f64,
    ) -> Raster<Color> {
        let elapsed = clock - std::mem::replace(&mut self.mapped_at, clock);
        let Frame { shades, region, .. } = &player.moment().frame;
        // Dimming comes first, since it would put a dip in the middle of a blend.
        let palette = match &mut self.exposure {
            Some(exposure) => exposure.palette(player.shading(), shades, elapsed),
            None => player.shading().colors.clone(),
        };
        let mut colors = player.colors(&palette, blend);
        self.flash_limiter.apply(&mut colors, *region, elapsed);
        if dissolve.presence < 1.0 {
            dissolve.apply(&mut colors, *region);
        }
        colors
    }

    /// What the cells are painted on, given where they fall.
    pub fn background(&self, lattice: Lattice, region: Region, dissolve: Dissolve) -> Background {
        let backdrop = dissolve.backdrop;
        let cell = if region.shrink == 1 {
            lattice.pitch() as usize
        } else {
            1
        };
        let line = (cell / CELL_TO_GAP).max(1);
        let (style, line) = match self.cell_look {
            CellLook::Beads(tint) if region.shrink == 1 && lattice.pitch() >= MIN_BEAD => {
                let beads = Beads {
                    backdrop,
                    tint,
                    brightness: self.brightness,
                };
                (CellStyle::Beads(beads), 0)
            }
            CellLook::Gaps if cell >= MIN_CELL_WITH_GAPS => (CellStyle::Tiles(backdrop), line),
            CellLook::Grid if cell > 1 => {
                let lines = backdrop.mix(grid_color(backdrop), dissolve.presence);
                (CellStyle::Tiles(lines), line)
            }
            _ => (CellStyle::Tiles(backdrop), 0),
        };
        Background {
            backdrop,
            lattice: lattice.with_line(line),
            style,
        }
    }
}

impl Dissolve {
    /// Every cell fades at a moment of its own, which it keeps if the camera moves.
    fn apply(self, colors: &mut Raster<Color>, region: Region) {
        let corner = region.area.corner();
        for (square, color) in colors.rect().points().zip(colors.values_mut()) {
            let cell = corner + square;
            let key = (cell.row << 32 ^ cell.col) as u64;
            // A cell takes half of the dissolve to fade, and its delay is a share of the other
            // half.
            let delay = f32::from((scramble(key) >> 56) as u8) / 256.0;
            let strength = if *color == self.page {
                0.0
            } else {
                2.0 * self.presence - delay
            };
            *color = self.backdrop.mix(*color, strength);
        }
    }
}
