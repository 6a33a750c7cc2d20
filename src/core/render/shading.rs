//! Which colour a cell wears, given its state and how long it has been in it.
//!
//! Each state owns a ramp of *shades*. A cell that changes state takes the first shade of its new
//! ramp, and moves one along each frame until the last. For live cells that shows age. For empty
//! ones it is the trail, whose last shade is the background.

use std::collections::HashSet;

use super::Look;
use super::ramps::{Ramps, rich};
use super::theme::{Appearance, Theme};
use crate::core::automaton::{Rule, State, StateKind};
use crate::core::base::{Color, Oklch, Raster, Result};

/// An index into [`Shading::colors`].
pub type Shade = u8;

#[derive(Debug, Clone)]
pub struct Shading {
    pub colors: Vec<Color>,
    /// What surrounds the board.
    pub page: Color,
    /// The tint of the light that beads cast, which is black if they cast none.
    pub glow: Color,
    /// The colours round a wave.
    pub ring: Vec<Color>,
    // Each of these lists has an entry for each state.
    ramps: Vec<Ramp>,
    names: Vec<String>,
    signs: Vec<String>,
}

#[derive(Debug, Clone, Copy)]
struct Ramp {
    first: Shade,
    last: Shade,
}

impl Shading {
    /// The `fallback` theme is used if the `appearance` names none.
    pub fn new(rule: &Rule, appearance: &Appearance, fallback: Theme) -> Result<Self> {
        let ramps = Ramps::new(rule, appearance, appearance.theme.unwrap_or(fallback))?;
        Ok(Self::along(ramps, rule))
    }

    /// Like [`new`](Self::new), in the richer colours that suit a `look`.
    pub fn for_look(
        rule: &Rule,
        appearance: &Appearance,
        fallback: Theme,
        look: Look,
    ) -> Result<Self> {
        let theme = appearance.theme.unwrap_or(fallback);
        let ramps = rich::ramps(rule, appearance, theme, look.under(rule))?;
        Ok(Self {
            glow: if appearance.glows_in(theme) {
                Color::along(theme.alive, 0.6)
            } else {
                Color::BLACK
            },
            ring: rich::ring(&ramps, appearance, theme),
            ..Self::along(ramps, rule)
        })
    }

    fn along(Ramps { by_state, page }: Ramps, rule: &Rule) -> Self {
        let mut colors = Vec::new();
        let mut ramps = Vec::new();
        let mut names = Vec::new();
        for (state, ramp) in (0..=State::MAX).zip(by_state) {
            ramps.push(Ramp {
                first: colors.len() as Shade,
                last: (colors.len() + ramp.len() - 1) as Shade,
            });
            names.push(name_in_color(rule, state, ramp[0]));
            colors.extend(ramp);
        }
        Self {
            colors,
            page,
            glow: Color::BLACK,
            ring: Vec::new(),
            ramps,
            signs: signs(rule, &names),
            names,
        }
    }

    /// The same shades, each with only a share of its `brightness`.
    pub fn dimmed(mut self, brightness: f32) -> Self {
        for color in self
            .colors
            .iter_mut()
            .chain(&mut self.ring)
            .chain([&mut self.page])
        {
            *color = Oklch::dimmed(*color, brightness);
        }
        self
    }

    /// How many states there are, the empty one included.
    pub fn states(&self) -> usize {
        self.ramps.len()
    }

    /// The state of a cell that wears `shade`.
    pub fn state(&self, shade: Shade) -> State {
        self.ramps.partition_point(|ramp| ramp.last < shade) as State
    }

    /// The shade that a cell comes to wear if it stays in `state`.
    pub fn settled(&self, state: State) -> Shade {
        self.ramps[usize::from(state)].last
    }

    /// The colour that stands for `state` in a legend.
    pub fn color(&self, state: State) -> Color {
        let Ramp { first, last } = self.ramps[usize::from(state)];
        let shade = if state == 0 { last } else { first };
        self.colors[usize::from(shade)]
    }

    /// What to call `state`, given the colour that it wears here.
    pub fn name(&self, state: State) -> &str {
        &self.names[usize::from(state)]
    }

    /// What marks a cell that is about to take `state`.
    pub fn sign(&self, state: State) -> &str {
        &self.signs[usize::from(state)]
    }

    /// How many frames back a picture can remember.
    pub fn memory(&self) -> u64 {
        let lengths = self.ramps.iter().map(|ramp| ramp.last - ramp.first);
        lengths.max().unwrap_or(0).into()
    }

    /// Turns `states` into the shades of cells that have always been as they are.
    pub fn settle(&self, states: &mut Raster<State>) {
        for cell in states.values_mut() {
            *cell = self.settled(*cell);
        }
    }

    /// Turns `states` into the shades that come one frame after those `before`.
    pub fn age(&self, states: &mut Raster<State>, before: &Raster<Shade>) {
        for (cell, &shade) in states.values_mut().iter_mut().zip(before.values()) {
            let Ramp { first, last } = self.ramps[usize::from(*cell)];
            *cell = if (first..=last).contains(&shade) {
                shade + u8::from(shade < last)
            } else {
                first
            };
        }
    }

    /// Turns `states` into the shades that are `known` for this same moment, where those agree.
    pub fn keep(&self, states: &mut Raster<State>, known: &Raster<Shade>) {
        for (cell, &shade) in states.values_mut().iter_mut().zip(known.values()) {
            let Ramp { first, last } = self.ramps[usize::from(*cell)];
            *cell = if (first..=last).contains(&shade) {
                shade
            } else {
                last
            };
        }
    }
}

/// A blue square labelled "pink" would look like a mistake, so such a state goes by its letter.
fn name_in_color(rule: &Rule, state: State, worn: Color) -> String {
    let label = rule.label(state);
    let is_recolored = label.color.is_some_and(|own| own != worn);
    match state {
        0 if is_recolored && rule.state_kind() == StateKind::Colors => "empty".to_owned(),
        _ if is_recolored && label.is_a_color_name() => text_letter(state.into()).into(),
        _ => label.name.clone(),
    }
}

/// A table's states go by their numbers, as they do in its rows.
fn signs(rule: &Rule, names: &[String]) -> Vec<String> {
    match rule.state_kind() {
        StateKind::Roles => (0..names.len()).map(|state| state.to_string()).collect(),
        _ => letters(names).into_iter().map(String::from).collect(),
    }
}

/// The initials of the `names` if those of the live states all differ, and otherwise the letters
/// that text pictures use.
fn letters(names: &[String]) -> Vec<char> {
    let initial = |name: &String| name.to_uppercase().chars().next().unwrap_or(' ');
    let initials: Vec<char> = names.iter().map(initial).collect();
    let distinct: HashSet<&char> = initials[1..].iter().collect();
    if distinct.len() == names.len() - 1 {
        initials
    } else {
        (0..names.len()).map(text_letter).collect()
    }
}

fn text_letter(state: usize) -> char {
    let mut marks = std::iter::once('.').chain('A'..='Z');
    marks.nth(state).unwrap_or('?')
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::base::Size;

    fn shading(rule: &str, theme: &str) -> Shading {
        Shading::new(
            &rule.parse().unwrap(),
            &Appearance::default(),
            theme.parse().unwrap(),
        )
        .unwrap()
    }

    #[test]
    fn a_cell_ages_and_then_fades_to_the_background() {
        let shading = shading("Life", "ember");
        let theme: Theme = "ember".parse().unwrap();
        let cell = |value| Raster::filled(Size::new(1, 1), value);
        let mut shades = cell(shading.settled(0));
        let mut color_after = |state, frames| {
            for _ in 0..frames {
                let before = std::mem::replace(&mut shades, cell(state));
                shading.age(&mut shades, &before);
            }
            shading.colors[usize::from(shades.values()[0])]
        };
        assert_eq!(color_after(0, 1), theme.background);
        assert_eq!(color_after(1, 1), theme.alive[0]);
        assert_eq!(color_after(1, 50), theme.alive[3]);
        assert!(color_after(0, 1).luminance() > color_after(0, 1).luminance());
        assert_eq!(color_after(0, shading.memory()), theme.background);
    }

    #[test]
    fn in_every_dark_theme_a_live_cell_of_any_age_stands_out_from_any_trail() {
        for theme in Theme::GLOWING {
            let shading = shading("Life", theme.name);
            let (trail, living) = shading.colors.split_at(usize::from(shading.settled(0)) + 1);
            assert!(trail[0].contrast(theme.background) > 1.4, "{}", theme.name);
            for cell in living {
                let least = trail.iter().map(|&color| cell.contrast(color));
                assert!(least.fold(f32::MAX, f32::min) >= 3.0, "{}", theme.name);
            }
        }
    }

    #[test]
    fn paper_has_a_colour_of_its_own_for_each_of_256_states() {
        let colors: HashSet<Color> = shading("/2/256", "paper").colors.into_iter().collect();
        assert_eq!(colors.len(), 256);
    }

    #[test]
    fn print_keeps_the_colours_of_rps_apart_in_greyscale() {
        let shading = shading("rps", "print");
        for (a, b) in [(1, 2), (2, 3), (3, 0)] {
            assert!(shading.color(a).contrast(shading.color(b)) > 1.6);
        }
    }

    #[test]
    fn the_longest_trail_leaves_a_shade_for_every_state() {
        for rule in ["Life", "/2/250", "/2/256", "rps"] {
            let appearance = Appearance {
                trail: Some(255),
                ..Appearance::default()
            };
            let shading =
                Shading::new(&rule.parse().unwrap(), &appearance, Theme::GLOWING[0]).unwrap();
            assert!(shading.colors.len() <= 256, "{rule}");
        }
    }
}
