//! What a show asks to have saved.

use std::sync::Arc;

use crate::core::automaton::World;
use crate::core::base::{Color, Raster, Result, Unwatched};
use crate::core::playback::Edit;
use crate::core::preset::save::{self, Draft};
use crate::core::render::Appearance;

/// What a drawing's file and its preset are called.
pub const SKETCH: &str = "sketch";

pub enum Document {
    Preset(Draft),
    /// Cells that are too many, or too far apart, for a preset.
    Macrocell(Arc<World>),
    Picture(Raster<Color>),
    Replay(Replay),
}

impl Document {
    pub fn of_board(world: Arc<World>, appearance: &Appearance) -> Self {
        if !save::can_hold(&world) {
            return Self::Macrocell(world);
        }
        let mut draft = Draft::of(SKETCH, world).legible();
        draft.appearance(appearance);
        Self::Preset(draft)
    }
}

/// A board that is not at hand, and what it takes to make it again without its window.
pub struct Replay {
    pub start: Arc<World>,
    pub edits: Vec<Edit>,
    pub step: u64,
    pub appearance: Appearance,
}

impl Replay {
    /// There is nothing to save of an empty board.
    pub fn run(mut self) -> Result<Option<Document>> {
        let mut world = Arc::unwrap_or_clone(self.start);
        self.edits.sort_by_key(|edit| edit.step);
        for edit in self.edits.iter().filter(|edit| edit.step <= self.step) {
            world.advance_to(edit.step, &Unwatched)?;
            edit.change.make(&mut world)?;
        }
        world.advance_to(self.step, &Unwatched)?;
        // On the open plane, a B0 rule's inverted boards cannot be saved, so the next one is.
        if world.check_saving().is_err() {
            world.advance(1)?;
        }
        Ok((world.population() > 0).then(|| Document::of_board(world.into(), &self.appearance)))
    }
}
