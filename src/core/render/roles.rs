//! The colours of a rule whose states each have a job, such as wire or ant.
//!
//! They are the rule's own in every theme, and never age or fade, since a wire that lies still
//! matters as much as the signal on it.

use super::theme::Theme;
use crate::core::automaton::{Rule, State};
use crate::core::base::Color;

/// For a table that has few states and no colours. Each shows on white as well as on black.
const STOCK: [Color; 10] = [
    Color(0x2f7fd6),
    Color(0xf08c1a),
    Color(0x2fae66),
    Color(0xe5484d),
    Color(0x9a6bf0),
    Color(0x14b3c2),
    Color(0xe86bb4),
    Color(0xa3ad1f),
    Color(0x9c6644),
    Color(0x7d8ca3),
];

/// A table with more states than the stock has colours spreads them along these.
const SPECTRUM: [Color; 8] = [
    Color(0x5a4fd6),
    Color(0x2f7fd6),
    Color(0x14b3c2),
    Color(0x2fae66),
    Color(0xc2b81f),
    Color(0xf08c1a),
    Color(0xe5484d),
    Color(0xe86bc8),
];

/// No eye tells more steps apart, and these leave room in a palette for the grid and the type.
const SPECTRUM_STEPS: usize = 199;

/// A cell with less contrast than this is lost against its ground.
const MIN_CONTRAST: f32 = 1.5;

/// A colour for each state, from the empty one up.
pub fn colors(rule: &Rule, theme: Theme) -> Vec<Color> {
    let color = |state| {
        rule.label(state)
            .color
            .unwrap_or_else(|| stock(rule, state))
    };
    let cells: Vec<Color> = rule.live_states().map(color).collect();
    let own_ground = rule.label(0).color.unwrap_or(theme.background);
    let shows_on_the_theme = |cell: &Color| {
        cell.contrast(theme.background) >= cell.contrast(own_ground).min(MIN_CONTRAST)
    };
    let ground = if cells.iter().all(shows_on_the_theme) {
        theme.background
    } else {
        own_ground
    };
    // A table hides its scaffolding by giving it the colour of the ground.
    let hidden_or_shown = |cell| if cell == own_ground { ground } else { cell };
    let cells = cells.into_iter().map(hidden_or_shown);
    [ground].into_iter().chain(cells).collect()
}

/// The colour of a live `state` that its table gives none.
fn stock(rule: &Rule, state: State) -> Color {
    let index = usize::from(state) - 1;
    let live_states = rule.states() - 1;
    if live_states <= STOCK.len() {
        return STOCK[index];
    }
    let step = index * SPECTRUM_STEPS / (live_states - 1);
    Color::along(&SPECTRUM, step as f32 / SPECTRUM_STEPS as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn built_in_tables_keep_their_colours_and_show_in_every_theme() {
        for rule in Rule::built_in_tables() {
            for theme in Theme::all() {
                let colors = colors(&rule, theme);
                for state in rule.live_states() {
                    let color = colors[usize::from(state)];
                    assert_eq!(Some(color), rule.label(state).color);
                    assert!(color.contrast(colors[0]) > 2.0, "{rule} {}", theme.name);
                }
            }
        }
    }

    #[test]
    fn the_ground_is_the_themes_unless_a_state_would_be_lost_on_it() {
        let [wireworld, ant] = Rule::built_in_tables();
        let ground = |rule, theme| Some(colors(rule, theme)[0]);
        let dark = Theme::GLOWING[0];
        assert_eq!(ground(&wireworld, dark), Some(dark.background));
        assert_eq!(ground(&wireworld, Theme::PAPER), wireworld.label(0).color);
        assert_eq!(ground(&ant, Theme::PAPER), Some(Color::WHITE));
    }

    #[test]
    fn stock_colours_show_in_every_theme() {
        for theme in Theme::all() {
            for color in STOCK.iter().chain(&SPECTRUM) {
                assert!(color.contrast(theme.background) > 2.0, "{color}");
            }
        }
    }
}
