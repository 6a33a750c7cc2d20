//! Saving a scene as a preset that plays it again from its opening.

use super::start::Start;
use crate::core::preset::save::Draft;
use crate::core::render::{Appearance, Look, Theme};

pub fn draft(start: &Start, theme: Theme, look: Look) -> Draft {
    let Start {
        preset, settings, ..
    } = start;
    let mut draft = Draft::of(&preset.name, start.opening.clone());
    // The size of an open scene is that of the field that it was laid out in, if a size can say it.
    let is_a_size = u32::try_from(start.geometry.board.longer_side()).is_ok();
    if start.opening.surface().size().is_none() && is_a_size {
        draft.key("size", start.geometry.board.to_string());
    }
    draft.appearance(&Appearance {
        theme: Some(theme),
        ..preset.appearance.clone()
    });
    if settings.unseen_steps > 0 {
        draft.key("skip", settings.unseen_steps as i64);
    }
    draft.moves(&preset.moves);
    let hints = [
        ("look", look.name().into()),
        ("speed", settings.own_speed.into()),
        ("max-time", settings.own_max_time.into()),
        ("fill", start.geometry.covers_the_screen().into()),
        ("showpiece", settings.is_showpiece.into()),
    ];
    draft.table("[saver]", &hints);
    draft
}
