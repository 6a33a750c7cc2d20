//! How a scene's cells are drawn, given what its preset and the flags ask for.

use std::sync::Arc;

use super::start::{Start, Trial};
use crate::core::automaton::StateKind;
use crate::core::base::Result;
use crate::core::preset::Preset;
use crate::core::render::{Look, Renderer, Shading, Theme, grid_color};
use crate::saver::drawing::exposure::Exposure;
use crate::saver::drawing::tone_mapper::{Seams, ToneMapper};

/// A scene is dense if it ever fills this share of its board.
const DENSE: f64 = 0.2;

pub struct Style {
    /// The look that the scene has when there is no need to save work.
    pub look: Look,
    pub shading: Arc<Shading>,
    pub tone_mapper: ToneMapper,
}

impl Style {
    pub fn new(start: &Start, trial: Option<Trial>, theme: Theme, brightness: f32) -> Result<Self> {
        let preset @ Preset {
            rule, appearance, ..
        } = &start.preset;
        let is_dense = trial.map_or(rule.floods(), |trial| trial.density >= DENSE);
        let glows = appearance.glows_in(theme);
        let look = appearance.look.unwrap_or(match &preset.saver.look {
            _ if appearance.grid.is_some() => Look::Squares,
            Some(own) => own.0,
            None if rule.state_kind() == StateKind::Colors => Look::Contours,
            None if glows && !is_dense => Look::Beads,
            None => Look::Squares,
        });
        // Squares that stand apart are coloured as beads are. In a dense scene, gaps between them
        // would look like a fly screen.
        let stand_apart = look == Look::Beads || look == Look::Squares && !is_dense;
        let colored_as = if stand_apart { Look::Beads } else { look };
        let shading =
            Arc::new(Shading::for_look(rule, appearance, theme, colored_as)?.dimmed(brightness));
        let (seams, between) = match appearance.grid {
            Some(true) => (Seams::Grid, grid_color(shading.page)),
            None if stand_apart => (Seams::Gaps, shading.page),
            _ => (Seams::None, shading.page),
        };
        let saves_work = start.settings.is_economical && appearance.look.is_none();
        let drawn = if saves_work { Look::Squares } else { look };
        let renderer = Renderer::new(drawn, rule, shading.clone()).with_grid(between);
        // A wave's colours are as dark as they should be already.
        let needs_exposure = glows && look.under(rule) != Look::Waves;
        let exposure = needs_exposure.then(|| Exposure::new(&shading, brightness));
        Ok(Self {
            look,
            shading,
            tone_mapper: ToneMapper::new(renderer, seams, exposure),
        })
    }
}
