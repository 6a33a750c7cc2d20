//! Buttons. A click on one is a press of its key, so a window has one set of actions.

use super::Key;
use super::overlay::{ACCENT, FAINT, PANEL, TEXT, TYPE};
use crate::core::base::words::legible_speed;
use crate::core::base::{Color, Point, Rect, Size};
use crate::core::render::{Align, Drawing, Item, font};

// These lengths are in logical pixels.
pub const HEIGHT: usize = 38;
const BUTTON_HEIGHT: f32 = 28.0;
const BUTTON_TYPE: f32 = 0.93 * TYPE;
const PADDING: f32 = 11.0;
const GAP: f32 = 4.0;
const GROUP_GAP: f32 = 16.0;
const INSET: f32 = 10.0;

pub const BUTTON: Color = Color(0x343842);

#[derive(Clone)]
pub struct Button {
    face: Face,
    /// There is none for a reading, or while it would do nothing.
    key: Option<Key>,
    color: Option<Color>,
    width: f32,
}

#[derive(Clone)]
enum Face {
    Words(String),
    Swatch(Color),
}

impl Button {
    pub fn new(words: &str, key: Key) -> Self {
        Self {
            key: Some(key),
            color: Some(BUTTON),
            ..Self::reading(words)
        }
    }

    /// Words that stand among buttons.
    pub fn reading(words: &str) -> Self {
        Self {
            face: Face::Words(words.to_owned()),
            key: None,
            color: None,
            width: (font::width(words, BUTTON_TYPE) + 2.0 * PADDING).max(BUTTON_HEIGHT + GAP),
        }
    }

    pub fn swatch(color: Color, key: Key) -> Self {
        Self {
            face: Face::Swatch(color),
            width: BUTTON_HEIGHT,
            ..Self::new("", key)
        }
    }

    pub fn chosen_if(self, is_chosen: bool) -> Self {
        Self {
            color: if is_chosen { Some(TEXT) } else { self.color },
            ..self
        }
    }

    pub fn enabled_if(self, is_enabled: bool) -> Self {
        Self {
            key: self.key.filter(|_| is_enabled),
            ..self
        }
    }

    /// Keeps the buttons after it from moving when its words change.
    fn with_room_for(self, words: &str) -> Self {
        Self {
            width: self.width.max(Self::reading(words).width),
            ..self
        }
    }
}

/// The groups of buttons that run a board.
pub fn transport(is_running: bool, can_go_back: bool, speed: f64) -> Vec<Vec<Button>> {
    let run = Button::new(if is_running { "Pause" } else { "Run" }, Key::Char(' '));
    vec![
        vec![
            Button::new("Restart", Key::Char('r')),
            Button::new("Back", Key::Left).enabled_if(can_go_back),
            Button {
                color: Some(ACCENT),
                ..run.with_room_for("  Pause  ")
            },
            Button::new("Step", Key::Right),
        ],
        vec![
            Button::new("−", Key::Char('-')),
            Button::reading(&format!("{} a second", legible_speed(speed)))
                .with_room_for("0.25 a second"),
            Button::new("+", Key::Char('+')),
        ],
    ]
}

/// The group that ends a window's main toolbar.
pub fn window_buttons() -> Vec<Button> {
    vec![
        Button::new("Fullscreen", Key::F11),
        Button::new("?", Key::Char('?')),
    ]
}

pub struct Toolbar {
    buttons: Vec<(Button, Rect)>,
    scale: f32,
}

impl Toolbar {
    /// Puts groups of buttons at the `left` and the `right` of `area`, smaller if they would not fit.
    pub fn new(area: Rect, scale: f32, left: Vec<Vec<Button>>, right: Vec<Vec<Button>>) -> Self {
        let width = |groups: &[Vec<Button>]| {
            let buttons = groups.iter().flatten().map(|button| button.width + GAP);
            buttons.sum::<f32>() + groups.len() as f32 * (GROUP_GAP - GAP)
        };
        let room = area.size().width as f32;
        let scale = scale.min(room / (width(&left) + width(&right) + 2.0 * INSET - GROUP_GAP));
        let right_start = room / scale - INSET - width(&right) + GROUP_GAP;
        let height = (BUTTON_HEIGHT * scale).round() as i64;
        let top = area.centre().row - height / 2;
        let mut buttons = Vec::new();
        for (groups, mut x) in [(left, INSET), (right, right_start)] {
            for group in groups {
                for button in group {
                    let [start, end] =
                        [x, x + button.width].map(|x| area.left + (x * scale).round() as i64);
                    x += button.width + GAP;
                    buttons.push((button, Rect::spanning(top..top + height, start..end)));
                }
                x += GROUP_GAP - GAP;
            }
        }
        Self { buttons, scale }
    }

    pub fn key_at(&self, pixel: Point) -> Option<Key> {
        self.buttons
            .iter()
            .find(|(_, place)| place.contains(pixel))?
            .0
            .key
    }

    pub fn draw(&self, drawing: &mut Drawing, pointer: Option<Point>) {
        let size = BUTTON_TYPE * self.scale;
        for (button, place) in &self.buttons {
            let is_hovered = pointer.is_some_and(|pointer| place.contains(pointer));
            match (&button.face, button.color, button.key) {
                (Face::Words(words), None, _) => {
                    drawing.text(words, place.middle(), Align::Centre, size, TEXT)
                }
                (Face::Words(words), Some(_), None) => {
                    pill(drawing, *place, PANEL.mix(BUTTON, 0.4));
                    drawing.text(
                        words,
                        place.middle(),
                        Align::Centre,
                        size,
                        PANEL.mix(FAINT, 0.6),
                    );
                }
                (Face::Words(words), Some(color), _) => {
                    draw_button(drawing, *place, words, size, color, is_hovered)
                }
                (Face::Swatch(swatch), color, _) => {
                    draw_button(
                        drawing,
                        *place,
                        "",
                        size,
                        color.unwrap_or(BUTTON),
                        is_hovered,
                    );
                    pill(drawing, place.grown(-(4.0 * self.scale) as i64), PANEL);
                    pill(drawing, place.grown(-(5.5 * self.scale) as i64), *swatch);
                }
            }
        }
    }
}

pub fn draw_button(
    drawing: &mut Drawing,
    place: Rect,
    words: &str,
    type_size: f32,
    color: Color,
    is_hovered: bool,
) {
    let ink = if color.contrast(PANEL) > color.contrast(TEXT) {
        PANEL
    } else {
        TEXT
    };
    pill(
        drawing,
        place,
        color.mix(Color::WHITE, if is_hovered { 0.15 } else { 0.0 }),
    );
    drawing.text(words, place.middle(), Align::Centre, type_size, ink);
}

/// Fills `area`, with round ends.
pub fn pill(drawing: &mut Drawing, area: Rect, color: Color) {
    let Size { width, height } = area.size();
    let radius = height as f32 / 2.0;
    let y = area.middle()[1];
    for x in [area.left as f32 + radius, area.right as f32 - radius] {
        drawing.items.push(Item::Disc {
            centre: [x, y],
            radius,
            color,
        });
    }
    let end = height.min(width) as i64 / 2;
    drawing.fill(area.with_cols(area.left + end..area.right - end), color);
}
