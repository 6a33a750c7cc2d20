//! A preset made ready to preview.

use std::cell::RefCell;
use std::sync::Arc;

use crate::core::automaton::{Surface, World};
use crate::core::base::{Progress, Rect, Result, Size};
use crate::core::playback::{Playback, Player, Region};
use crate::core::preset::Preset;
use crate::core::render::{Look, ProductTable, Renderer, Shading, Theme};
use crate::core::show::overlay;

/// Steps a second, unless the preset or a flag says.
const SPEED: f64 = 10.0;
/// Where empty space strobes, this stays under the three flashes a second of WCAG 2.3.1.
const STROBING_SPEED: f64 = 5.0;

/// Trails are kept for this many cells beyond the window, ready for a pan or a zoom to show them.
const TRAIL_REACH: i64 = 256;

/// An open pattern is fitted with at least this many cells to move in on each side.
const MIN_ROOM_TO_MOVE: i64 = 4;

/// The cells in sight when the open plane starts empty.
const BLANK_PAGE: Size = Size::new(36, 22);

pub struct Subject {
    pub preset: Preset,
    /// The board before any edit, from which a drawing can be made again.
    pub start: Arc<World>,
    pub player: Player,
    /// There is none for exact squares. Drawing a frame changes only what it keeps for the next.
    pub renderer: Option<RefCell<Renderer>>,
    /// There is one under a matrix.
    pub product_table: Option<ProductTable>,
    /// The size of a bounded board.
    pub board: Option<Size>,
    pub surface: Surface,
    /// After an empty start, the room to draw in. It is fitted for as long as the cells keep to it.
    home: Rect,
}

impl Subject {
    /// Takes `world` on to where the preset starts.
    pub fn after_skip(preset: Preset, mut world: World, progress: &dyn Progress) -> Result<Self> {
        let skipped = world.advance_to(preset.skip, progress);
        skipped.map_err(|error| error.in_file(&preset.origin))?;
        Self::new(preset, world)
    }

    /// Starts from `world` as it is.
    pub fn new(preset: Preset, world: World) -> Result<Self> {
        let Preset {
            rule, appearance, ..
        } = &preset;
        let look = appearance.look.filter(|&look| look != Look::Squares);
        let shading = Arc::new(match look {
            Some(look) => Shading::for_look(rule, appearance, Theme::PAPER, look)?,
            None => Shading::new(rule, appearance, Theme::PAPER)?,
        });
        let renderer = look.map(|look| Renderer::new(look, rule, shading.clone()).into());
        let table = |matrix| overlay::product_table(matrix, &shading, overlay::TYPE);
        let product_table = rule.strengths().map(table);
        let surface = world.surface();
        let home = if world.population() == 0 {
            BLANK_PAGE.into()
        } else {
            Rect::default()
        };
        let start = Arc::new(world.clone());
        let playback = Playback::new(world, shading)
            .rewindable()
            .with_trail_reach(TRAIL_REACH);
        let nothing_yet = Region {
            area: Rect::default(),
            shrink: 1,
        };
        let strobes = surface != Surface::Plane && preset.rule.period_of_space() > 1;
        let usual_speed = if strobes { STROBING_SPEED } else { SPEED };
        let speed = preset.saver.speed.map_or(usual_speed, |speed| speed.0);
        Ok(Self {
            preset,
            start,
            renderer,
            product_table,
            player: Player::new(playback, nothing_yet, speed),
            board: surface.size(),
            surface,
            home,
        })
    }

    /// A bounded board, or an open pattern with some room to move.
    pub fn area_to_fit(&self) -> Rect {
        let extent = self.player.moment().extent;
        if self.board.is_some() {
            return extent;
        }
        let room = extent.size().longer_side() as i64 / 12;
        if self.home.encloses(extent) && !self.home.is_empty() {
            return self.home;
        }
        extent.grown(room.max(MIN_ROOM_TO_MOVE))
    }
}
