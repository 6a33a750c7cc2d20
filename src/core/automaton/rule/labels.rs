//! The names that a rule's states go by, and the colours that its author gave them.

use super::{Matrix, StateKind};
use crate::core::base::Color;

/// The first three are those of the original tile game. Each of the rest is far from the one
/// before it, since in a cyclic rule those two lie side by side.
const STOCK_COLORS: [(&str, Color); Matrix::MAX_COLORS] = [
    ("pink", Color(0xff00ff)),
    ("yellow", Color(0xffff00)),
    ("blue", Color(0x00ffff)),
    ("orange", Color(0xff7f0e)),
    ("green", Color(0x22b14c)),
    ("violet", Color(0x6a4cff)),
    ("red", Color(0xd62728)),
    ("white", Color(0xf2f2f2)),
    ("teal", Color(0x008080)),
    ("brown", Color(0x8b4513)),
    ("lime", Color(0x9be800)),
    ("navy", Color(0x1428a0)),
    ("salmon", Color(0xfa8072)),
    ("sky", Color(0x5ab4ff)),
    ("olive", Color(0x808000)),
    ("purple", Color(0x8a1a9b)),
    ("mint", Color(0xa0ffc0)),
    ("maroon", Color(0x800028)),
    ("lavender", Color(0xc8a8ff)),
    ("gold", Color(0xe0b020)),
    ("forest", Color(0x0a5a1e)),
    ("rose", Color(0xff3c8c)),
    ("tan", Color(0xd2b48c)),
    ("slate", Color(0x64789b)),
];
const STOCK_EMPTY: (&str, Color) = ("gray", Color(0x3c373c));

/// How one state is presented. No label has any effect on how a rule runs.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Label {
    pub name: String,
    /// Where there is none, the theme decides.
    pub color: Option<Color>,
}

impl Label {
    /// The label that `state` has unless a preset gives it another.
    pub(super) fn stock(kind: StateKind, state: usize) -> Self {
        let uncolored = |name: String| Self { name, color: None };
        let colored = |(name, color): (&str, Color)| Self {
            name: name.to_owned(),
            color: Some(color),
        };
        match (kind, state) {
            (StateKind::Ages | StateKind::Roles, 0) => uncolored("empty".to_owned()),
            (StateKind::Ages, 1) => uncolored("alive".to_owned()),
            (StateKind::Ages, _) => uncolored(format!("dying {}", state - 1)),
            (StateKind::Roles, _) => uncolored(format!("state {state}")),
            (StateKind::Colors, 0) => colored(STOCK_EMPTY),
            (StateKind::Colors, _) => match STOCK_COLORS.get(state - 1) {
                Some(&stock) => colored(stock),
                None => uncolored(format!("state {state}")),
            },
        }
    }

    /// Whether the name would be a lie if a theme gave the state another colour.
    pub fn is_a_color_name(&self) -> bool {
        STOCK_COLORS.iter().any(|&(name, _)| name == self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_stock_colours_are_alike() {
        let stock = [&STOCK_COLORS[..], &[STOCK_EMPTY]].concat();
        for (index, (name, color)) in stock.iter().enumerate() {
            for (other_name, other) in &stock[..index] {
                let channels = color.0.to_le_bytes().into_iter().zip(other.0.to_le_bytes());
                let distance: u32 = channels.map(|(a, b)| u32::from(a.abs_diff(b))).sum();
                assert!(distance >= 80, "{name} and {other_name}");
                assert_ne!(name, other_name);
            }
        }
    }
}
