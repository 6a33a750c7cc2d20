//! Cells as smooth shapes: a field with a layer for each state.

use super::blur::{MAX_LAYERS, Source};
use crate::core::automaton::{Rule, StateKind};
use crate::core::base::Color;
use crate::core::render::Shading;

/// The blur's standard deviation. With less, a slanting front shows its steps. With more, a line of
/// single cells is lost.
pub fn deviation(rule: &Rule) -> f32 {
    let has_thin_lines = rule.states() == 2 || rule.state_kind() == StateKind::Roles;
    if has_thin_lines { 0.7 } else { 0.9 }
}

/// What each shade adds to the field, when they are shown in these `colors`.
pub fn sources(rule: &Rule, shading: &Shading, colors: &[Color]) -> Vec<Source> {
    let layer = |state: usize| match rule.state_kind() {
        // A dying state is only one cell deep, so all of them go with the living.
        StateKind::Ages => state.min(1),
        _ => (state * (MAX_LAYERS - 1)).div_ceil((rule.states() - 1).max(MAX_LAYERS - 1)),
    };
    let source = |(shade, &color)| Source {
        layer: layer(shading.state(shade).into()) as u8,
        color,
    };
    (0..=u8::MAX).zip(colors).map(source).collect()
}
