//! The `@COLORS` and `@NAMES` sections. As in Golly, a line that makes no sense is skipped.

use super::Section;
use crate::core::automaton::{Rule, State};
use crate::core::base::Color;
use crate::core::base::words::{excerpt, printable};

/// Golly's colour for state 0, against which an author who gives no other chose the rest.
const GOLLY_GROUND: Color = Color(0x303030);

pub fn read_colors(section: &Section, rule: &mut Rule) {
    for line in section.lines() {
        let words = line.split_whitespace().take(6);
        let numbers: Vec<i64> = words.map_while(|word| word.parse().ok()).collect();
        match numbers[..] {
            [_, _, _, _, _, _] => paint_gradient(rule, color(&numbers), color(&numbers[3..])),
            [state, _, _, _, ..] => {
                if let Some(state) = state_of(rule, state) {
                    rule.label_mut(state).color = Some(color(&numbers[1..]));
                }
            }
            _ => continue,
        }
        rule.label_mut(0).color.get_or_insert(GOLLY_GROUND);
    }
}

pub fn read_names(section: &Section, rule: &mut Rule) {
    // A `#` may be part of a name, so these lines keep their comments.
    for line in section.body.lines() {
        if let Some((number, name)) = line.trim().split_once(char::is_whitespace)
            && let Some(state) = number.parse().ok().and_then(|state| state_of(rule, state))
        {
            rule.label_mut(state).name = excerpt(&printable(name.trim()));
        }
    }
}

fn state_of(rule: &Rule, number: i64) -> Option<State> {
    let state = State::try_from(number).ok()?;
    (usize::from(state) < rule.states()).then_some(state)
}

/// The colour that the first three `numbers` give. Golly keeps only the low byte of each.
fn color(numbers: &[i64]) -> Color {
    Color::from_channels([0, 1, 2].map(|channel| numbers[channel] as u8))
}

fn paint_gradient(rule: &mut Rule, first: Color, last: Color) {
    let gaps = (rule.states() - 2).max(1) as f32;
    for state in rule.live_states() {
        let share = f32::from(state - 1) / gaps;
        rule.label_mut(state).color = Some(first.mix(last, share));
    }
}
