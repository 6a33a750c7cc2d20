//! What the controls of the settings window look like.

use super::form::{Control, Form, Slider, count_ticked};
use super::layout::{self, FormLayout};
use crate::core::base::{Color, Point, Rect, Size};
use crate::core::render::{Align, Drawing, Item, Spot, Theme, font};
use crate::core::show::overlay::{ACCENT, FAINT, PANEL, TEXT};
use crate::saver::config::Switch;

const TYPE: f32 = 14.0;
const HEADING_TYPE: f32 = 17.0;
const NOTE_TYPE: f32 = 12.5;

/// The room between a control's edge and what is in it.
const INSET: i64 = 6;
const TICK_BOX: usize = 14;

const HOVERED: Color = Color(0x2a2d36);
const GROOVE: Color = Color(0x434754);

/// Draws in the units of a [`FormLayout`].
pub struct FormPainter<'a> {
    pub drawing: Drawing,
    pub form: &'a Form,
    pub layout: &'a FormLayout,
}

impl FormPainter<'_> {
    pub fn draw(&mut self, focused: Control, hovered: Option<Control>) {
        self.drawing.fill(self.layout.panel(), PANEL);
        let Form { scenes, themes, .. } = self.form;
        self.heading(
            layout::SCENES_HEADING,
            "Scenes",
            count_ticked(scenes),
            scenes.len(),
        );
        self.heading(
            layout::THEMES_HEADING,
            "Themes",
            count_ticked(themes),
            themes.len(),
        );
        self.scroll_bar();
        let advice = "Changes are saved as you make them.";
        self.text(advice, layout::FOOTER, Align::Left, NOTE_TYPE, FAINT);
        for control in self.form.controls() {
            let Some(place) = self.layout.place(control) else {
                continue;
            };
            if hovered == Some(control) || focused == control {
                self.fill(place, HOVERED);
            }
            self.control(control, place);
            if focused == control {
                let width = self.layout.scale.round().max(1.0) as i64;
                self.drawing
                    .outline(self.layout.pixels(place), width, FAINT);
            }
        }
    }

    fn control(&mut self, control: Control, place: Rect) {
        match control {
            Control::Scene(index) => {
                let scene = &self.form.scenes[index];
                self.tick_box(place, &scene.item.name(), scene.is_ticked.then_some(ACCENT));
            }
            Control::Theme(index) => {
                let theme = &self.form.themes[index];
                let color = theme.is_ticked.then(|| sample_color(theme.item));
                self.tick_box(place, theme.item.name, color);
            }
            Control::Switch(switch) => {
                let name = match switch {
                    Switch::Shuffle => "Shuffle",
                    Switch::Captions => "Captions",
                    Switch::Economy => "Economy",
                };
                self.tick_box(place, name, self.form.is_on(switch).then_some(ACCENT));
            }
            Control::Slider(slider) => self.slider(slider, place),
            Control::Done => {
                self.fill(place.grown(-2), ACCENT);
                self.text("Done", place, Align::Centre, TYPE, PANEL);
            }
        }
    }

    fn heading(&mut self, place: Rect, words: &str, ticked: usize, all: usize) {
        self.text(words, place, Align::Left, HEADING_TYPE, TEXT);
        self.text(
            &format!("{ticked} of {all}"),
            place,
            Align::Right,
            NOTE_TYPE,
            FAINT,
        );
    }

    /// A box and its `words`. It is ticked if it has a `color`.
    fn tick_box(&mut self, place: Rect, words: &str, color: Option<Color>) {
        let middle = Point::new(place.centre().row, place.left + INSET + TICK_BOX as i64 / 2);
        let square = Rect::around(middle, Size::new(TICK_BOX, TICK_BOX));
        self.fill(square, color.unwrap_or(GROOVE));
        match color {
            Some(_) => {
                let [x, y] = square.middle();
                let tick = [[x - 3.8, y + 0.2], [x - 1.2, y + 3.0], [x + 3.8, y - 3.0]];
                self.line(&tick, 2.0, PANEL);
            }
            None => self.fill(square.grown(-1), PANEL),
        }
        let beside = place.with_cols(square.right + 2..place.right);
        let ink = if color.is_some() { TEXT } else { FAINT };
        self.text(words, beside, Align::Left, TYPE, ink);
    }

    fn slider(&mut self, slider: Slider, place: Rect) {
        let value = self.form.value(slider);
        let (name, reading) = match slider {
            Slider::Pace => ("Pace", format!("{value}×")),
            Slider::Brightness => ("Brightness", format!("{:.0}%", 100.0 * value)),
        };
        self.text(name, place, Align::Left, TYPE, TEXT);
        self.text(&reading, place, Align::Right, TYPE, TEXT);

        let track = layout::track(place);
        let y = track.middle()[1];
        let share = self.form.stop(slider) as f32 / (slider.stops().len() - 1) as f32;
        let start = [track.left as f32, y];
        let knob = [start[0] + share * track.size().width as f32, y];
        self.line(&[start, [track.right as f32, y]], 4.0, GROOVE);
        self.line(&[start, knob], 4.0, ACCENT);
        self.line(&[knob, knob], 15.0, TEXT);
    }

    fn scroll_bar(&mut self) {
        let rows = self.layout.scene_rows();
        if rows <= layout::SCENE_ROWS {
            return;
        }
        let list = layout::SCENE_LIST;
        let x = list.right as f32 + 8.0;
        let at = |row: usize| {
            [
                x,
                list.top as f32 + (row * list.size().height) as f32 / rows as f32,
            ]
        };
        let first = self.layout.scroll;
        self.line(&[at(0), at(rows)], 4.0, HOVERED);
        self.line(&[at(first), at(first + layout::SCENE_ROWS)], 4.0, FAINT);
    }

    fn fill(&mut self, area: Rect, color: Color) {
        self.drawing.fill(self.layout.pixels(area), color);
    }

    fn line(&mut self, through: &[Spot], width: f32, color: Color) {
        let scale = self.layout.scale;
        let scaled = |spot: &Spot| spot.map(|units| units * scale);
        self.drawing.items.push(Item::Line {
            through: through.iter().map(scaled).collect(),
            width: width * scale,
            color,
        });
    }

    /// One line of `words` within `place`, cut short if they are too long for it.
    fn text(&mut self, words: &str, place: Rect, align: Align, size: f32, color: Color) {
        let inset = place.with_cols(place.left + INSET..place.right - INSET);
        let room = self.layout.pixels(inset);
        let size = size * self.layout.scale;
        let [middle, y] = room.middle();
        let x = match align {
            Align::Left => room.left as f32,
            Align::Centre => middle,
            Align::Right => room.right as f32,
        };
        let words = font::cut_to_fit(words, size, room.size().width as f32);
        self.drawing.text(words, [x, y], align, size, color);
    }
}

/// The colour that a theme is best known by.
fn sample_color(theme: Theme) -> Color {
    if theme.is_flat() {
        TEXT
    } else {
        Color::along(theme.alive, 0.5)
    }
}
