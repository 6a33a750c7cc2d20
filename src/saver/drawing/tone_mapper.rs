//! Turning the frames of a scene into the cells that are shown.

use super::exposure::Exposure;
use crate::core::base::Color;
use crate::core::playback::Player;
use crate::core::render::{Blend, Lattice, Renderer, Rendering, Step};

/// Cells of at least this many pixels can have gaps between them.
const MIN_CELL_WITH_GAPS: usize = 5;

/// A cell is this many times as wide as a gap.
const CELL_TO_GAP: usize = 12;

/// What lies between squares that are large enough.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Seams {
    None,
    Gaps,
    Grid,
}

pub struct ToneMapper {
    renderer: Renderer,
    seams: Seams,
    /// There is none for flat or light colours, which are shown as they are.
    exposure: Option<Exposure>,
    /// The colours of the step before and of the present one. Each keeps those that it came with,
    /// so a change of exposure is blended along with the cells.
    palettes: [Vec<Color>; 2],
    /// The present step, and when it came.
    latest: Option<(u64, f64)>,
}

impl ToneMapper {
    pub fn new(renderer: Renderer, seams: Seams, exposure: Option<Exposure>) -> Self {
        Self {
            renderer,
            seams,
            exposure,
            palettes: Default::default(),
            latest: None,
        }
    }

    /// The cells at this `clock`, when they have come a `share` of the way to the present step.
    pub fn render(
        &mut self,
        player: &Player,
        share: f32,
        lattice: Lattice,
        clock: f64,
    ) -> Rendering {
        self.expose(player, clock);
        let frame = &player.moment().frame;
        let now = Step {
            shades: &frame.shades,
            colors: &self.palettes[1],
        };
        let earlier = player.earlier_shades();
        let before = earlier.as_ref().map_or(now, |shades| Step {
            shades,
            colors: &self.palettes[0],
        });
        let cell = if frame.region.shrink == 1 {
            lattice.pitch() as usize
        } else {
            1
        };
        let has_lines = match self.seams {
            Seams::None => false,
            Seams::Gaps => cell >= MIN_CELL_WITH_GAPS,
            Seams::Grid => cell > 1,
        };
        let line = if has_lines {
            (cell / CELL_TO_GAP).max(1)
        } else {
            0
        };
        self.renderer
            .render(Blend { before, now, share }, lattice.with_line(line))
    }

    fn expose(&mut self, player: &Player, clock: f64) {
        let frame = &player.moment().frame;
        if self.latest.is_some_and(|(step, _)| step == frame.step) {
            return;
        }
        let earlier = self.latest.replace((frame.step, clock));
        let palette = match &mut self.exposure {
            Some(exposure) => exposure.palette(
                &frame.shades,
                clock - earlier.map_or(clock, |(_, then)| then),
            ),
            None => player.shading().colors.clone(),
        };
        let former = std::mem::replace(&mut self.palettes[1], palette.clone());
        self.palettes[0] = if earlier.is_some() { former } else { palette };
    }
}
