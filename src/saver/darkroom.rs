//! Turning the frames of a scene into the pictures that are shown.

use super::calming::Calming;

use super::director::Take;
use super::exposure::Exposure;
use super::projector::{Ground, Style};
use crate::core::base::random::scramble;
use crate::core::base::{Color, Raster};
use crate::core::playback::{Frame, Player, Region};
use crate::core::render::{Beads, Lattice, Theme, grid_color};

/// Cells of fewer pixels than this have no room to be beads.
const LEAST_BEAD: f32 = 3.5;

/// Cells of at least this many pixels can have gaps between them.
const LEAST_CELL_WITH_GAPS: usize = 5;

/// A gap is a pixel wide for each so many pixels of a cell.
const CELL_TO_GAP: usize = 12;

/// How a scene's cells are drawn, if they are large enough.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Finish {
    /// They glow in this colour.
    Beads(Color),
    Gaps,
    Grid,
    Seamless,
}

pub struct Darkroom {
    finish: Finish,
    brightness: f32,
    /// There is none for flat or light colours, which are shown as they are.
    exposure: Option<Exposure>,
    pub calming: Calming,
    developed_at: f64,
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

impl Darkroom {
    /// In a scene that `is_dense`, gaps between cells would look like a fly screen.
    pub fn new(take: &Take, theme: Theme, is_dense: bool, brightness: f32) -> Self {
        let look = &take.preset.look;
        let glows = !theme.is_flat() && look.colors.is_none();
        let has_beads = glows && !take.settings.is_economical;
        let finish = match look.grid {
            Some(true) => Finish::Grid,
            None if !is_dense && has_beads => Finish::Beads(Color::along(theme.alive, 0.6)),
            None if !is_dense => Finish::Gaps,
            _ => Finish::Seamless,
        };
        Self {
            finish,
            brightness,
            exposure: glows.then(|| Exposure::new(brightness)),
            calming: Calming::default(),
            developed_at: 0.0,
        }
    }

    /// The colours of the cells at this `clock`, when they have come a share of the way to the
    /// present step.
    pub fn develop(
        &mut self,
        player: &Player,
        blend: f32,
        dissolve: Dissolve,
        clock: f64,
    ) -> Raster<Color> {
        let elapsed = clock - std::mem::replace(&mut self.developed_at, clock);
        let Frame { shades, region, .. } = &player.moment().frame;
        // Dimming comes first, since it would put a dip in the middle of a blend.
        let palette = match &mut self.exposure {
            Some(exposure) => exposure.palette(player.shading(), shades, elapsed),
            None => player.shading().colors.clone(),
        };
        let mut colors = player.colors(&palette, blend);
        self.calming.apply(&mut colors, *region, elapsed);
        if dissolve.presence < 1.0 {
            dissolve.apply(&mut colors, *region);
        }
        colors
    }

    /// What the cells are painted on, given where they fall.
    pub fn ground(&self, lattice: Lattice, region: Region, dissolve: Dissolve) -> Ground {
        let backdrop = dissolve.backdrop;
        let cell = if region.shrink == 1 {
            lattice.pitch() as usize
        } else {
            1
        };
        let line = (cell / CELL_TO_GAP).max(1);
        let (style, line) = match self.finish {
            Finish::Beads(tint) if region.shrink == 1 && lattice.pitch() >= LEAST_BEAD => {
                let beads = Beads {
                    backdrop,
                    tint,
                    brightness: self.brightness,
                };
                (Style::Beads(beads), 0)
            }
            Finish::Gaps if cell >= LEAST_CELL_WITH_GAPS => (Style::Tiles(backdrop), line),
            Finish::Grid if cell > 1 => {
                let lines = backdrop.mix(grid_color(backdrop), dissolve.presence);
                (Style::Tiles(lines), line)
            }
            _ => (Style::Tiles(backdrop), 0),
        };
        Ground {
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
