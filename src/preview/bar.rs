//! The two lines under the board: the tools and the cell under the pointer, and then the status.
//!
//! They are laid out as for a small window, and magnified with the rest.

use super::Preview;
use super::editing::{MAX_SWATCHES, Tool};
use crate::core::base::words::{excerpt, grouped, shortened};
use crate::core::base::{Color, Point, Rect, Size};
use crate::core::render::{Align, Drawing, font};
use crate::core::show::{Key, overlay};

/// A MAP rule has so many more characters that the status would be too small to read.
const MAX_RULE_LEN: usize = 40;

const LINE: usize = 30;
pub const BAR_HEIGHT: usize = 2 * LINE;

/// The pixels between the words and the window's sides.
const INSET: f32 = 10.0;
const TYPE: f32 = 0.93 * overlay::TYPE;
/// The pixels beside the word on a button, and above and below the button.
const PADDING: Point = Point::new(3, 6);
/// A question is for the back of the room, and takes the place of the status.
const QUESTION_TYPE: f32 = 21.0;
const SWATCH: usize = 24;
/// Smaller numbers are read at a glance without commas.
const MIN_GROUPED: u64 = 10_000;

struct Button {
    face: Label,
    /// A click on it is a press of this key.
    key: char,
    place: Rect,
    is_chosen: bool,
}

enum Label {
    Word(&'static str, Color),
    Swatch(Color),
}

impl Preview {
    fn buttons(&self) -> Vec<Button> {
        let word = |word, is_of_use| {
            Label::Word(
                word,
                if is_of_use {
                    overlay::TEXT
                } else {
                    overlay::PANEL.mix(overlay::FAINT, 0.6)
                },
            )
        };
        let mut faces = vec![
            (word("Move", true), 'm', self.tool == Tool::Move),
            (word("Draw", true), 'd', self.tool == Tool::Draw),
            (word("Erase", true), 'e', self.tool == Tool::Erase),
            (word("Undo", self.sketch.can_undo()), 'z', false),
            (word("Redo", self.sketch.can_redo()), 'y', false),
            (word("Clear", true), 'c', false),
            (word("Fill", true), 'o', false),
            (word("Save", true), 'w', false),
        ];
        let rule = &self.subject.preset.rule;
        for state in rule
            .live_states()
            .filter(|&state| rule.states() > 2 && state <= MAX_SWATCHES)
        {
            let swatch = Label::Swatch(self.subject.player.shading().color(state));
            faces.push((swatch, char::from(b'0' + state), state == self.state));
        }
        let mut corner = Point::new(self.bar().top + PADDING.row + 1, INSET as i64 - PADDING.col);
        let button = |(face, key, is_chosen)| {
            let width = match face {
                Label::Word(word, _) => font::width(word, TYPE) as usize + 2 * PADDING.col as usize,
                Label::Swatch(_) => SWATCH,
            };
            let place = Rect::new(corner, Size::new(width, LINE - 2 * PADDING.row as usize));
            corner.col = place.right;
            Button {
                face,
                key,
                place,
                is_chosen,
            }
        };
        faces.into_iter().map(button).collect()
    }

    pub(super) fn button_at(&self, pixel: Point) -> Option<Key> {
        let unscaled = |pixels: i64| (pixels as f32 / self.scale()) as i64;
        let at = Point::new(unscaled(pixel.row), unscaled(pixel.col));
        let button = self
            .buttons()
            .into_iter()
            .find(|button| button.place.contains(at))?;
        Some(Key::Char(button.key))
    }

    fn bar(&self) -> Rect {
        let window = Rect::from(self.unscaled(self.size));
        Rect {
            top: self.unscaled(self.viewport()).height as i64,
            // Rounding must leave no pixel of the window bare.
            bottom: window.bottom + 1,
            right: window.right + 1,
            left: 0,
        }
    }

    pub(super) fn draw_bar(&self, drawing: &mut Drawing) {
        let bar = self.bar();
        drawing.fill(bar, overlay::PANEL);
        let buttons = self.buttons();
        for Button {
            face,
            place,
            is_chosen,
            ..
        } in &buttons
        {
            if *is_chosen {
                drawing.fill(*place, overlay::PANEL.mix(overlay::FAINT, 0.45));
            }
            match *face {
                Label::Word(word, color) => {
                    drawing.text(word, place.middle(), Align::Centre, TYPE, color)
                }
                Label::Swatch(color) => {
                    drawing.fill(place.grown(-4), color);
                    drawing.outline(place.grown(-4), 1, overlay::FAINT);
                }
            }
        }
        let tools = buttons
            .last()
            .map_or(Rect::default(), |button| button.place);
        if let Some(words) = self.about_the_pointer() {
            let right = bar.right as f32 - INSET;
            let room = (right - tools.right as f32 - INSET).max(1.0);
            let size = overlay::TYPE.min(room / font::width(&words, 1.0));
            drawing.text(
                words,
                [right, tools.middle()[1]],
                Align::Right,
                size,
                overlay::TEXT,
            );
        }
        let second_line = bar.with_rows(bar.top + LINE as i64..bar.bottom);
        match self.about_the_question() {
            Some(words) => {
                let size = QUESTION_TYPE
                    .min((bar.right as f32 - 2.0 * INSET).max(1.0) / font::width(&words, 1.0));
                drawing.text(
                    words,
                    second_line.middle(),
                    Align::Centre,
                    size,
                    overlay::TEXT,
                );
            }
            None => self.draw_status(drawing, second_line),
        }
    }

    pub(super) fn status(&self) -> String {
        let player = &self.subject.player;
        format!(
            "{}   {}   generation {}   population {}",
            excerpt(&self.subject.preset.name),
            shortened(&self.subject.preset.rule.to_string(), MAX_RULE_LEN),
            legible(player.step() + self.number_from),
            legible(player.moment().population)
        )
    }

    /// What the preview is doing.
    pub(super) fn activity(&self) -> String {
        let player = &self.subject.player;
        let to_go = player.wanted_step().abs_diff(player.step());
        if self.is_running {
            self.rate()
        } else if !self.is_visibly_busy() {
            "paused".to_owned()
        } else if to_go > 0 {
            let steps = if to_go == 1 { "step" } else { "steps" };
            format!("working, {} {steps} to go", legible(to_go))
        } else {
            "working".to_owned()
        }
    }

    /// The speed that was asked for, and the true one too if that is clearly less.
    fn rate(&self) -> String {
        let asked = self.subject.player.step_timer.speed;
        // A reading may be short by one step, merely from when it was taken.
        let is_short =
            |&rate: &f64| rate < 0.9 * asked && (self.is_visibly_busy() || rate + 1.0 < asked);
        let reached = self.speed_meter.reading.filter(is_short);
        let asked = legible_speed(asked);
        match reached {
            Some(rate @ ..10.0) => format!("{rate:.1} a second, of {asked} asked"),
            Some(rate) => format!("{} a second, of {asked} asked", legible_speed(rate.round())),
            None => format!("{asked} a second"),
        }
    }

    fn draw_status(&self, drawing: &mut Drawing, bar: Rect) {
        let y = bar.middle()[1];
        let room = (bar.right as f32 - 2.0 * INSET).max(1.0);
        let status = self.status();
        let hint = format!("{}   ? keys", self.activity());
        let ems_of_both = font::width(&status, 1.0) + font::width(&hint, 1.0) + 1.5;

        // In a narrow window the hint is left out, unless it has a speed or a wait to tell of.
        let has_hint = self.is_running || self.is_visibly_busy() || ems_of_both * TYPE <= room;
        let ems = if has_hint {
            ems_of_both
        } else {
            font::width(&status, 1.0)
        };
        let size = TYPE.min(room / ems);

        drawing.text(status, [INSET, y], Align::Left, size, overlay::TEXT);
        if has_hint {
            let color = if self.is_visibly_busy() {
                overlay::ACCENT
            } else {
                overlay::FAINT
            };
            drawing.text(hint, [INSET + room, y], Align::Right, size, color);
        }
    }
}

fn legible(number: u64) -> String {
    if number < MIN_GROUPED {
        number.to_string()
    } else {
        grouped(number)
    }
}

/// Only a low speed keeps the fraction that halving leaves.
fn legible_speed(speed: f64) -> String {
    if speed < MIN_GROUPED as f64 {
        speed.to_string()
    } else {
        grouped(speed.round() as u64)
    }
}
