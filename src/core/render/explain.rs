//! Marks that show why the next generation follows. They differ by shape, not by colour, so that
//! they survive a photocopier.

use super::{Align, Item, Shading, Spot, Text};
use crate::core::automaton::{Explanation, Reason};
use crate::core::base::{Color, Rect};

// These lengths are shares of a cell's side.
const RADIUS: f32 = 0.39;
const STROKE: f32 = 0.06;
const TYPE: f32 = 0.56;
/// The type sizes of all the characters in a mark add up to no more than this, to clear its
/// outline.
const LABEL_WIDTH: f32 = 0.9;
const BAR_HEIGHT: f32 = 0.36;

/// Draws `mark` in the pixels of a `cell` that is painted `under`.
pub fn draw_mark(
    items: &mut Vec<Item>,
    mark: Explanation,
    cell: Rect,
    under: Color,
    shading: &Shading,
) {
    let centre = cell.middle();
    let side = cell.size().width as f32;
    let radius = side * RADIUS;
    let width = (side * STROKE).max(1.0);
    let color = under.ink();

    let spot = |[x, y]: Spot| [centre[0] + x * side, centre[1] + y * side];
    let line = |from: Spot, to: Spot| Item::Line {
        through: vec![spot(from), spot(to)],
        width,
        color,
    };
    let bar = |y: f32| line([-0.3, y], [0.3, y]);
    // The cross leaves its middle free for the count.
    let arm = |[x, y]: Spot| line([x * 0.24, y * 0.24], [x * 0.4, y * 0.4]);
    let label = |words: String, color| {
        let share = TYPE.min(LABEL_WIDTH / words.chars().count() as f32);
        Item::Text(Text::new(words, centre, Align::Centre, side * share, color))
    };
    let ring = Item::Ring {
        centre,
        radius,
        width,
        color,
    };

    match mark {
        Explanation::Taken { by } => {
            let color = shading.color(by);
            items.push(Item::Disc {
                centre,
                radius,
                color,
            });
            items.push(ring);
            items.push(label(shading.sign(by).to_owned(), color.ink()));
        }
        Explanation::Counted { reason, neighbours } => {
            let corners = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]];
            match reason {
                Reason::Born | Reason::Survives => items.push(ring),
                Reason::Isolation => items.push(bar(BAR_HEIGHT)),
                Reason::Overcrowding => items.extend(corners.map(arm)),
                Reason::Dies => items.extend([bar(-BAR_HEIGHT), bar(BAR_HEIGHT)]),
            }
            items.push(label(neighbours.to_string(), color));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::automaton::Rule;
    use crate::core::base::Size;
    use crate::core::render::{Appearance, Theme, font};

    #[test]
    fn a_count_of_any_length_lies_within_its_ring() {
        let [rule, _] = Rule::built_in_tables();
        let shading = Shading::new(&rule, &Appearance::default(), Theme::PAPER).unwrap();
        let cell = Size::new(100, 100).into();
        for neighbours in [8, 48, 960] {
            let reason = Reason::Born;
            let mark = Explanation::Counted { reason, neighbours };
            let mut items = Vec::new();
            draw_mark(&mut items, mark, cell, Color::WHITE, &shading);
            let [Item::Ring { radius, width, .. }, Item::Text(text)] = &items[..] else {
                panic!("a birth is a ring and a count")
            };
            let diagonal = font::width(&text.words, text.size).hypot(font::CAP_HEIGHT * text.size);
            assert!(diagonal < 2.0 * radius - width, "{neighbours}");
        }
    }
}
