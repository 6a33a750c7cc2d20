//! The cards and banners that the shows lay over their boards.

use std::time::Duration;

use super::Habit;
use crate::core::automaton::Matrix;
use crate::core::base::{Color, Point, Rect, Size};
use crate::core::render::font::{self, Font};
use crate::core::render::{
    Align, Drawing, HIGHLIGHT, NEIGHBOUR, ProductInks, ProductTable, Shading, Words,
};

pub const PANEL: Color = Color(0x1b1d23);
pub const TEXT: Color = Color(0xe9eaee);
pub const FAINT: Color = Color(0x9a9fab);
/// The colour of whatever says that work is in hand.
pub const ACCENT: Color = Color(0xf2b84b);
pub const ERROR_COLOR: Color = Color(0xa8261e);
pub const PRODUCT_INKS: ProductInks = ProductInks {
    words: TEXT,
    column: HIGHLIGHT,
    neighbours: NEIGHBOUR,
};
pub const TYPE: f32 = 15.0;
const HEADING_TYPE: f32 = 1.25 * TYPE;
pub const LINE: usize = 24;
pub const PADDING: usize = 22;
const HEADING_HEIGHT: usize = 2 * LINE - 8;

/// More keys than this are listed in two columns.
const MAX_KEYS_A_COLUMN: usize = 16;

/// Windows have their usual size on a desktop of up to this height, and grow with a taller one.
pub fn desktop_scale(desktop: Option<Size>) -> f32 {
    const USUAL_HEIGHT: f32 = 1080.0;
    desktop.map_or(1.0, |desktop| {
        (desktop.height as f32 / USUAL_HEIGHT).max(1.0)
    })
}

/// A window's words are never translated, and are in the built-in font.
pub fn product_table(matrix: &Matrix, shading: &Shading, em: f32) -> ProductTable {
    ProductTable::new(matrix, shading, &Words::default(), &Font::default(), em)
}

/// The size of a card that has this much room `inside` it.
pub fn card_size(inside: Size) -> Size {
    Size::new(inside.width, inside.height + HEADING_HEIGHT).map(|side| side + 2 * PADDING)
}

/// Draws a card in the middle of the pixels `over`, at this `scale` or as much of it as fits, and
/// gives its place. `fill` draws in logical pixels, in the room `inside` it.
pub fn card(
    drawing: &mut Drawing,
    over: Rect,
    scale: f32,
    heading: &str,
    inside: Size,
    fill: impl FnOnce(&mut Drawing, Rect),
) -> Rect {
    let size = card_size(inside);
    let scale = scale.min(over.size().share_of(size));
    let place = Rect::around(over.centre(), size.scaled(scale));
    let room = Rect::from(size).grown(-(PADDING as i64));
    let mut contents = Drawing::clear(size);
    contents.text(
        heading,
        [room.left as f32, room.top as f32 + 9.0],
        Align::Left,
        HEADING_TYPE,
        TEXT,
    );
    fill(
        &mut contents,
        room.with_rows(room.top + HEADING_HEIGHT as i64..room.bottom),
    );
    let mut card = Drawing::new(place.size(), PANEL);
    card.outline(
        place.size().into(),
        (scale as i64).max(1),
        PANEL.mix(FAINT, 0.5),
    );
    card.overlay(contents, scale);
    drawing.place(card, place.corner());
    place
}

/// The height of the middle of a card's line of text.
pub fn line(room: Rect, index: usize) -> f32 {
    room.top as f32 + (index as f32 + 0.5) * LINE as f32
}

/// The card that lists a window's `own` keys, and then those of every window. Gives its place.
pub fn keys(drawing: &mut Drawing, over: Rect, scale: f32, own: &[(&str, &str)]) -> Rect {
    let keys = [own, &Habit::LISTED].concat();
    let widest =
        |part: fn(&(&str, &str)) -> f32| keys.iter().map(part).fold(0.0, f32::max) + LINE as f32;
    let indent = widest(|(key, _)| font::width(key, TYPE));
    let width = indent + widest(|(_, meaning)| font::width(meaning, TYPE));
    let columns = keys.len().div_ceil(MAX_KEYS_A_COLUMN);
    let rows = keys.len().div_ceil(columns);
    let inside = Size::new((columns as f32 * width) as usize - LINE, rows * LINE);
    card(drawing, over, scale, "Keys", inside, |drawing, room| {
        for (index, (key, meaning)) in keys.iter().enumerate() {
            let [x, y] = [
                room.left as f32 + (index / rows) as f32 * width,
                line(room, index % rows),
            ];
            drawing.text(key, [x, y], Align::Left, TYPE, TEXT);
            drawing.text(meaning, [x + indent, y], Align::Left, TYPE, FAINT);
        }
    })
}

/// A card in the middle of `over` that says what is being waited for, and how far it has come.
pub fn progress(drawing: &mut Drawing, over: Rect, scale: f32, words: &str, percent: u64) {
    const MIN_WIDTH: usize = 240;
    const BAR_HEIGHT: usize = 6;
    let width = (font::width(words, HEADING_TYPE) as usize).max(MIN_WIDTH);
    card(
        drawing,
        over,
        scale,
        words,
        Size::new(width, BAR_HEIGHT),
        |drawing, bar| {
            // A sliver shows from the start, since an empty bar looks broken.
            let done = (width * percent as usize / 100).max(BAR_HEIGHT);
            drawing.fill(bar, PANEL.mix(FAINT, 0.3));
            drawing.fill(Rect::new(bar.corner(), Size::new(done, BAR_HEIGHT)), ACCENT);
        },
    );
}

/// A message across the top of the pixels `over`, on as many lines as it takes.
pub fn banner(window: &mut Drawing, over: Rect, scale: f32, message: &str, color: Color) {
    const INSET: Point = Point::new(6, 12);
    let width = over.size().width;
    let lines = font::wrap(message, TYPE, width as f32 / scale - 2.0 * INSET.col as f32);
    let height = lines.len() * LINE + 2 * INSET.row as usize;
    let mut words = Drawing::clear(Size::default());
    for (index, text) in lines.iter().enumerate() {
        let at = [INSET.col as f32, line(Rect::at(INSET), index)];
        words.text(text, at, Align::Left, TYPE, color.ink());
    }
    let mut banner = Drawing::new(Size::new(width, (height as f32 * scale) as usize), color);
    banner.overlay(words, scale);
    window.place(banner, over.corner());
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
