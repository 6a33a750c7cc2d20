//! The cards and banners that the shows lay over their boards.

use std::time::Duration;

use crate::core::base::{Color, Point, Rect, Size};
use crate::core::render::{Align, Drawing, font};

pub const PANEL: Color = Color(0x1b1d23);
pub const TEXT: Color = Color(0xe9eaee);
pub const FAINT: Color = Color(0x9a9fab);
/// The colour of whatever says that work is in hand.
pub const ACCENT: Color = Color(0xf2b84b);
pub const ERROR_COLOR: Color = Color(0xa8261e);
pub const TYPE: f32 = 15.0;
const HEADING_TYPE: f32 = 1.25 * TYPE;
pub const LINE: usize = 24;
pub const PADDING: usize = 22;
const HEADING_HEIGHT: usize = 2 * LINE - 8;

/// The size of a card that has this much room `inside` it.
pub fn card_size(inside: Size) -> Size {
    Size::new(inside.width, inside.height + HEADING_HEIGHT).map(|side| side + 2 * PADDING)
}

/// Draws an empty card with a heading in the middle of `over`, and gives the room inside it.
pub fn card(drawing: &mut Drawing, over: Rect, heading: &str, inside: Size) -> Rect {
    let card = Rect::around(over.centre(), card_size(inside));
    drawing.fill(card, PANEL);
    drawing.outline(card, 1, FAINT);
    let room = card.grown(-(PADDING as i64));
    drawing.text(
        heading,
        [room.left as f32, room.top as f32 + 9.0],
        Align::Left,
        HEADING_TYPE,
        TEXT,
    );
    room.with_rows(room.top + HEADING_HEIGHT as i64..room.bottom)
}

/// The height of the middle of a card's line of text.
pub fn line(room: Rect, index: usize) -> f32 {
    room.top as f32 + (index as f32 + 0.5) * LINE as f32
}

/// The pixels that the card of these `keys` takes.
pub fn size_of_keys(keys: &[(&str, &str)]) -> Size {
    card_size(room_for(keys).1)
}

/// Where the meanings of `keys` start, and the room that they all need.
fn room_for(keys: &[(&str, &str)]) -> (f32, Size) {
    let widest = |part: fn(&(&str, &str)) -> f32| keys.iter().map(part).fold(0.0, f32::max);
    let indent = widest(|(key, _)| font::width(key, TYPE)) + LINE as f32;
    let width = indent + widest(|(_, meaning)| font::width(meaning, TYPE));
    (indent, Size::new(width as usize, keys.len() * LINE))
}

pub fn keys(drawing: &mut Drawing, over: Rect, keys: &[(&str, &str)]) {
    let (indent, inside) = room_for(keys);
    let room = card(drawing, over, "Keys", inside);
    for (index, (key, meaning)) in keys.iter().enumerate() {
        let [x, y] = [room.left as f32, line(room, index)];
        drawing.text(key, [x, y], Align::Left, TYPE, TEXT);
        drawing.text(meaning, [x + indent, y], Align::Left, TYPE, FAINT);
    }
}

/// A card in the middle of `over` that says what is being waited for, and how far it has come.
pub fn progress(drawing: &mut Drawing, over: Rect, words: &str, percent: u64) {
    const MIN_WIDTH: usize = 240;
    const BAR_HEIGHT: usize = 6;
    let width = (font::width(words, HEADING_TYPE) as usize).max(MIN_WIDTH);
    let bar = card(drawing, over, words, Size::new(width, BAR_HEIGHT));
    // A sliver shows from the start, since an empty bar looks broken.
    let done = (width * percent as usize / 100).max(BAR_HEIGHT);
    drawing.fill(bar, PANEL.mix(FAINT, 0.3));
    drawing.fill(Rect::new(bar.corner(), Size::new(done, BAR_HEIGHT)), ACCENT);
}

/// A message across the top of `over`, on as many lines as it takes.
pub fn banner(drawing: &mut Drawing, over: Rect, message: &str, color: Color) {
    const INSET: Point = Point::new(6, 12);
    let width = over.size().width;
    let lines = font::wrap(message, TYPE, width as f32 - 2.0 * INSET.col as f32);
    let height = lines.len() * LINE + 2 * INSET.row as usize;
    drawing.fill(Rect::new(over.corner(), Size::new(width, height)), color);
    let room = over.moved(INSET);
    for (index, words) in lines.iter().enumerate() {
        let at = [room.left as f32, line(room, index)];
        drawing.text(words, at, Align::Left, TYPE, color.ink());
    }
}

/// A message that goes away by itself.
#[derive(Default)]
pub struct Notice {
    words: String,
    left: Duration,
}

impl Notice {
    pub fn new(words: &str) -> Self {
        Self {
            words: words.to_owned(),
            left: Duration::from_secs(3),
        }
    }

    /// Lets time pass, and says whether the notice has just gone.
    pub fn tick(&mut self, elapsed: Duration) -> bool {
        let was_showing = self.words().is_some();
        self.left = self.left.saturating_sub(elapsed);
        was_showing && self.words().is_none()
    }

    pub fn words(&self) -> Option<&str> {
        (!self.left.is_zero()).then_some(&self.words)
    }
}
