//! The ramps of the looks, which are made to be admired more than read.

use super::plain::{MAX_COLORS, Ramps, TRAIL, fade, gradient};
use crate::core::automaton::{Rule, StateKind};
use crate::core::base::{Color, Oklch, Result};
use crate::core::render::Look;
use crate::core::render::theme::{Appearance, Hues, Theme};

/// The frames in which a live cell of a solid mass goes from newborn to old.
const SLOW_AGES: usize = 160;

/// A front is lighter than its hue by this share of the way to white. Behind it the colour sinks to
/// this lightness, and gets most of the way in this many frames.
const CREST: f32 = 0.25;
const DEPTH: f32 = 0.17;
const SINKING: f32 = 5.5;

/// A colour with less chroma than this would sink through grey.
const MIN_CHROMA: f32 = 0.13;

/// Round a ring, a colour has no more than this chroma for each unit of lightness.
const RING_CHROMA: f32 = 0.36;

/// The ramps for cells that are drawn in this `look`.
pub fn ramps(rule: &Rule, appearance: &Appearance, theme: Theme, look: Look) -> Result<Ramps> {
    let mut ramps = Ramps::new(rule, appearance, theme)?;
    let (Hues::Along(hues), true) = (theme.hues, appearance.glows_in(theme)) else {
        return Ok(ramps);
    };
    let by_state = &mut ramps.by_state;
    match rule.state_kind() {
        StateKind::Roles => {
            *by_state = in_theme(by_state, theme);
            ramps.page = theme.background;
        }
        // A bead's size tells a trail from a live cell, so both can have their full colours.
        StateKind::Ages if look == Look::Beads && rule.states() == 2 => {
            let ages = by_state[1].len();
            let after = |age: usize| along(theme.alive, (age as f32 / (ages - 1) as f32).powf(0.6));
            if ages > 1 {
                by_state[1] = (0..ages).map(after).collect();
            }
            by_state[0] = fade(theme.wake, theme.background, by_state[0].len() - 1);
        }
        _ if look == Look::Beads => {}
        // These show wherever a wave is drawn as squares.
        StateKind::Colors if look == Look::Waves => {
            let stops = Vec::from_iter(theme_ring(theme).map(Oklch::from));
            let states = by_state.len() - 1;
            for (state, ramp) in by_state[1..].iter_mut().enumerate() {
                *ramp = vec![Oklch::around(&stops, state as f32 / states as f32).into()];
            }
        }
        StateKind::Colors => {
            for ramp in &mut by_state[1..] {
                *ramp = sinking(ramp[0], ramp.len(), theme);
            }
        }
        StateKind::Ages if rule.states() > 2 && look == Look::Contours => {
            let stops = [theme.alive, theme.wake].concat();
            // White would blur to grey, so the living start from a richer colour.
            let living = [stops[0].mix(stops[1], 0.35), stops[1]];
            by_state[1] = gradient(&living, by_state[1].len());
            let dying = by_state.len() - 2;
            for (age, ramp) in (1..).zip(&mut by_state[2..]) {
                *ramp = vec![along(&stops, (age as f32 / dying as f32).powf(0.6))];
            }
        }
        StateKind::Ages if rule.states() == 2 && appearance.trail.is_none() => {
            by_state[1] = ageing_slowly(hues, theme);
            // The oldest cells are as dark as a trail, and only a contour tells them from one.
            if look == Look::Squares {
                by_state[0] = vec![theme.background];
            }
        }
        StateKind::Ages => {}
    }
    Ok(ramps)
}

/// The colours round a wave.
pub fn ring(ramps: &Ramps, appearance: &Appearance, theme: Theme) -> Vec<Color> {
    match appearance.glows_in(theme) {
        true => theme_ring(theme).to_vec(),
        false => ramps.by_state[1..].iter().map(|ramp| ramp[0]).collect(),
    }
}

/// They fall from one narrow crest to near black, so that a screen full of them is as dark as any
/// other.
fn theme_ring(theme: Theme) -> [Color; 10] {
    let (alive, wake) = (theme.alive, theme.wake);
    let ground = Oklch::from(theme.background).lightness;
    let stops = [
        (alive[1], 0.86),
        (wake[0], 0.5),
        (wake[0], 0.32),
        (wake[1], 0.22),
        (wake[2], 0.16),
        (theme.background, ground),
        (theme.background, ground),
        (alive[3], 0.2),
        (alive[3], 0.33),
        (alive[3], 0.56),
    ];
    let lit = |(color, lightness): (Color, f32)| {
        let own = Oklch::from(color);
        let chroma = own.chroma.min(RING_CHROMA * lightness);
        Color::from(Oklch { chroma, ..own }.darkened(lightness))
    };
    stops.map(lit)
}

/// A front of this `color`, which sinks behind in `frames` frames. It keeps its own hue on the way,
/// since a mix with any other would be mud.
fn sinking(color: Color, frames: usize, theme: Theme) -> Vec<Color> {
    let mut own = Oklch::from(color);
    if own.chroma < MIN_CHROMA / 4.0 {
        own.hue = Oklch::from(theme.wake[1]).hue;
    }
    let crest = own.lightness + CREST * (1.0 - own.lightness);
    let after = |age: usize| {
        let height = (-(age as f32) / SINKING).exp() * (1.0 - age as f32 / TRAIL as f32);
        let lightness = DEPTH + height * (crest - DEPTH);
        let richness = own.chroma.max(MIN_CHROMA * (3.0 * (1.0 - height)).min(1.0));
        let chroma = match lightness > own.lightness {
            true => richness * (1.0 - lightness) / (1.0 - own.lightness),
            false => richness * (lightness / own.lightness).powf(0.35),
        };
        let sunk = Oklch { chroma, ..own }.darkened(lightness);
        Color::from(sunk.mix(theme.background.into(), (1.0 - height).powi(12)))
    };
    (0..frames)
        .map(|age| after(age * TRAIL / (frames - 1).max(1)))
        .collect()
}

/// Live cells go slowly through all the theme's `hues`, so that a solid mass shows its rings of
/// growth.
fn ageing_slowly(hues: &[Color], theme: Theme) -> Vec<Color> {
    const _: () = assert!(SLOW_AGES + TRAIL + 2 <= MAX_COLORS);
    let oldest = Color::from(Oklch::from(hues[0]).darkened(0.38));
    let stops = [&[oldest], hues, &theme.alive[..1]].concat();
    let after = |age: usize| along(&stops, 1.0 - (age as f32 / SLOW_AGES as f32).sqrt());
    (0..=SLOW_AGES).map(after).collect()
}

/// Gives the states of a table the theme's colours, in the order of how far their own stand out.
/// Those that looked alike still do.
fn in_theme(by_state: &[Vec<Color>], theme: Theme) -> Vec<Vec<Color>> {
    let ground = by_state[0][0];
    let mut own = by_state.concat();
    own.retain(|&color| color != ground);
    own.sort_by_key(|color| (color.luma().abs_diff(ground.luma()), color.0));
    own.dedup();
    let stops = [
        theme.wake[0],
        theme.alive[3],
        theme.alive[1],
        theme.alive[0],
    ];
    let themed = gradient(&stops, own.len().max(2));
    let recolored = |ramp: &Vec<Color>| {
        let rank = own.iter().rev().position(|&color| color == ramp[0]);
        vec![rank.map_or(theme.background, |rank| themed[themed.len() - 1 - rank])]
    };
    by_state.iter().map(recolored).collect()
}

/// Like [`Color::along`], in OKLab.
fn along(stops: &[Color], share: f32) -> Color {
    let position = share * (stops.len() - 1) as f32;
    let stop = |index: usize| Oklch::from(stops[index.min(stops.len() - 1)]);
    stop(position as usize)
        .mix(stop(position as usize + 1), position.fract())
        .into()
}
