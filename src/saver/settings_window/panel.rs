//! What the controls of the settings window look like.

use super::families::Family;
use super::form::{Control, Form, Slider, count_ticked};
use super::layout::{self, FormLayout, Region};
use super::starter::Starter;
use super::thumbnails::Thumbnails;
use crate::core::base::words::as_time;
use crate::core::base::{Color, Point, Rect, Size};
use crate::core::render::{Align, Drawing, Item, Spot, Text, Theme, font};
use crate::core::show::overlay::{ACCENT, FAINT, PANEL, TEXT};
use crate::core::show::toolbar::{BUTTON, draw_button, pill};
use crate::saver::config::Switch;

const TYPE: f32 = 14.0;
const HEADING_TYPE: f32 = 17.0;
const NOTE_TYPE: f32 = 12.5;

/// The room between a control's edge and what is in it.
const INSET: i64 = 5;
const TICK_BOX: Size = Size::new(16, 16);

const GALLERY: Color = Color(0x121317);
const HOVERED: Color = Color(0x2a2d36);
const GROOVE: Color = Color(0x434754);
pub const TROUBLE: Color = Color(0xff8a7a);

/// Draws in the units of a [`FormLayout`].
pub struct FormPainter<'a> {
    pub drawing: Drawing,
    pub form: &'a Form,
    pub layout: &'a FormLayout,
    pub starter: &'a Starter,
    pub thumbnails: &'a Thumbnails,
    /// The scene and the theme that the sample shows.
    pub shown: [Control; 2],
    /// There is none until the keys have been used.
    pub focused: Option<Control>,
    pub hovered: Option<Control>,
}

impl FormPainter<'_> {
    /// The gallery comes first, since the header hides what has scrolled past it.
    pub fn draw(&mut self, description: &str) {
        self.fill(self.layout.area(Region::Gallery), GALLERY);
        self.headings();
        self.controls_in(Region::Gallery);
        let [_, thumb] = self.layout.scroll_bar();
        let x = thumb.middle()[0];
        self.line(
            &[[x, thumb.top as f32 + 8.0], [x, thumb.bottom as f32 - 8.0]],
            6.0,
            GROOVE,
        );

        let side = self.layout.area(Region::Side);
        self.fill(side, PANEL);
        self.paragraph(description, &self.layout.description(), FAINT);
        self.text(
            "Themes",
            self.layout.themes_heading(),
            Align::Left,
            HEADING_TYPE,
            TEXT,
        );
        self.text(
            "Changes are saved as you make them.",
            self.layout.footer(),
            Align::Left,
            NOTE_TYPE,
            FAINT,
        );
        self.controls_in(Region::Side);

        let header = self.layout.area(Region::Header);
        self.fill(header, PANEL);
        self.fill(header.with_rows(header.bottom - 1..header.bottom), HOVERED);
        self.status();
        self.controls_in(Region::Header);
    }

    fn headings(&mut self) {
        let families = self.form.families.iter().map(|&(family, _)| Some(family));
        for family in families.chain([None]) {
            let place = self.layout.heading(family);
            let (name, size) = family.map_or(("Scenes", HEADING_TYPE), |family| {
                (Family::name(family), TYPE)
            });
            let scenes = &self.form.scenes[self.form.members(family)];
            let (count, color) = match (count_ticked(scenes), family) {
                (0, None) => ("None is ticked, so the usual ones play.".to_owned(), ACCENT),
                (ticked, _) => (format!("{ticked} of {}", scenes.len()), FAINT),
            };
            self.text(name, place, Align::Left, size, TEXT);
            let beside = place.moved(Point::new(0, font::width(name, size) as i64 + 12));
            self.text(&count, beside, Align::Left, NOTE_TYPE, color);
        }
    }

    fn status(&mut self) {
        let [first, second] = self.layout.status();
        let Some(status) = self.starter.status() else {
            return;
        };
        self.text(
            &status.sentences().join(" "),
            first,
            Align::Left,
            NOTE_TYPE,
            FAINT,
        );
        let warnings = status.warnings().join(" ");
        let (words, color) = match (self.starter.failure(), status.wait_set_in) {
            (Some(failure), _) => (failure.to_string(), TROUBLE),
            (None, Some(place)) if warnings.is_empty() => {
                (format!("The wait is set by {place}."), FAINT)
            }
            _ => (warnings, ACCENT),
        };
        // A remedy may end in a long command, and smaller type is better than half of one.
        let fitting = (second.size().width as i64 - 3 * INSET) as f32 / font::width(&words, 1.0);
        self.text(
            &words,
            second,
            Align::Left,
            fitting.clamp(0.7 * NOTE_TYPE, NOTE_TYPE),
            color,
        );
    }

    fn controls_in(&mut self, region: Region) {
        for control in self.form.controls() {
            if Region::of(control) != region || self.layout.in_sight(control).is_empty() {
                continue;
            }
            let place = self.layout.place(control);
            let is_a_button = matches!(control, Control::TryIt | Control::Done);
            if self.shown.contains(&control) || self.hovered == Some(control) && !is_a_button {
                self.fill(place, HOVERED);
            }
            self.control(control, place);
            if self.focused == Some(control) {
                self.outline(place, TEXT);
            }
        }
    }

    fn control(&mut self, control: Control, place: Rect) {
        match control {
            Control::StartWhenIdle => self.toggle(place, "Start when idle", self.starter.is_on()),
            Control::TryIt => self.button(control, place, "Try it", BUTTON),
            Control::All(_) => self.text("All", place, Align::Centre, NOTE_TYPE, ACCENT),
            Control::None(_) => self.text("None", place, Align::Centre, NOTE_TYPE, ACCENT),
            Control::Scene(index) => {
                let (scene, frame) = (&self.form.scenes[index], layout::thumbnail(place));
                let in_pixels = frame.scaled(self.layout.scale);
                match self.thumbnails.picture(index, in_pixels.size()) {
                    Some(pixels) => self
                        .drawing
                        .items
                        .push(Item::Pixels(in_pixels.corner(), pixels)),
                    None => self.fill(frame, PANEL),
                }
                let is_shown = self.shown.contains(&control);
                self.outline(frame, if is_shown { ACCENT } else { HOVERED });
                self.tick_box(
                    layout::label(control, place),
                    &scene.item.name(),
                    scene.is_ticked,
                );
            }
            Control::Theme(index) => {
                let theme = &self.form.themes[index];
                self.tick_box(place, theme.item.name, theme.is_ticked);
                self.swatch(place, theme.item);
            }
            Control::Switch(switch) => {
                let name = match switch {
                    Switch::Shuffle => "Shuffle",
                    Switch::Captions => "Captions",
                    Switch::Clock => "Clock",
                    Switch::Economy => "Economy",
                };
                self.tick_box(place, name, self.form.is_on(switch));
            }
            Control::Slider(slider) => self.slider(slider, place),
            Control::Done => self.button(control, place, "Done", ACCENT),
        }
    }

    fn button(&mut self, control: Control, place: Rect, words: &str, color: Color) {
        let scale = self.layout.scale;
        let (place, is_hovered) = (place.grown(-2).scaled(scale), self.hovered == Some(control));
        draw_button(
            &mut self.drawing,
            place,
            words,
            TYPE * scale,
            color,
            is_hovered,
        );
    }

    fn toggle(&mut self, place: Rect, words: &str, is_on: bool) {
        let groove = Rect::around(
            Point::new(place.centre().row, place.left + INSET + 23),
            Size::new(46, 24),
        );
        pill(
            &mut self.drawing,
            groove.scaled(self.layout.scale),
            if is_on { ACCENT } else { GROOVE },
        );
        let [x, y] = groove.middle();
        let knob = [x + if is_on { 11.0 } else { -11.0 }, y];
        self.line(&[knob, knob], 18.0, if is_on { PANEL } else { TEXT });
        self.text(
            words,
            place.with_cols(groove.right + 6..place.right),
            Align::Left,
            HEADING_TYPE,
            TEXT,
        );
    }

    fn tick_box(&mut self, label: Rect, words: &str, is_ticked: bool) {
        let room = layout::tick_box(label);
        let square = Rect::around(room.centre(), TICK_BOX);
        if is_ticked {
            self.fill(square, ACCENT);
            let [x, y] = square.middle();
            self.line(
                &[[x - 4.0, y + 0.2], [x - 1.2, y + 3.2], [x + 4.0, y - 3.2]],
                2.0,
                PANEL,
            );
        } else {
            self.outline(square, FAINT);
        }
        let beside = label.with_cols(square.right + 2..label.right);
        self.text(
            words,
            beside,
            Align::Left,
            TYPE,
            if is_ticked { TEXT } else { FAINT },
        );
    }

    /// Beads in the colours that a theme is best known by.
    fn swatch(&mut self, place: Rect, theme: Theme) {
        let colors = [
            Color::along(theme.alive, 0.3),
            Color::along(theme.alive, 0.9),
            Color::along(theme.wake, 0.1),
        ];
        for (color, from_right) in colors.into_iter().zip([42.0, 32.0, 22.0]) {
            let centre = [place.right as f32 - from_right, place.middle()[1]];
            self.line(&[centre, centre], 9.0, color);
        }
    }

    fn slider(&mut self, slider: Slider, place: Rect) {
        let value = self.form.value(slider);
        let (name, reading) = match slider {
            Slider::Wait => ("after", as_time(value as u64)),
            Slider::Pace => ("Pace", format!("{value}×")),
            Slider::Brightness => ("Brightness", format!("{:.0}%", 100.0 * value)),
            Slider::SceneTime if value.is_infinite() => ("Scene time", "their own".to_owned()),
            Slider::SceneTime => ("Scene time", as_time(value.ceil() as u64)),
        };
        let is_fixed = slider == Slider::Wait && self.starter.is_wait_fixed();
        let [ink, fill] = if is_fixed {
            [FAINT, GROOVE]
        } else {
            [TEXT, ACCENT]
        };
        self.text(name, place, Align::Left, TYPE, ink);
        self.text(&reading, place, Align::Right, TYPE, ink);

        let track = layout::track(slider, place);
        let y = track.middle()[1];
        let share = self.form.stop(slider) as f32 / (slider.stops().len() - 1) as f32;
        let start = [track.left as f32, y];
        let knob = [start[0] + share * track.size().width as f32, y];
        self.line(&[start, [track.right as f32, y]], 4.0, GROOVE);
        self.line(&[start, knob], 4.0, fill);
        self.line(&[knob, knob], 15.0, ink);
    }

    fn add(&mut self, item: Item) {
        self.drawing.items.push(item.scaled(self.layout.scale));
    }

    fn fill(&mut self, area: Rect, color: Color) {
        self.add(Item::Fill(area, color));
    }

    /// Its sides are equally thick at any scale.
    fn outline(&mut self, area: Rect, color: Color) {
        let scale = self.layout.scale;
        self.drawing
            .outline(area.scaled(scale), (scale.round() as i64).max(1), color);
    }

    fn line(&mut self, through: &[Spot], width: f32, color: Color) {
        self.add(Item::Line {
            through: through.to_vec(),
            width,
            color,
        });
    }

    /// As much of the `words` as these `lines` hold.
    fn paragraph(&mut self, words: &str, lines: &[Rect; 2], color: Color) {
        let room = lines[0].size().width as i64 - 2 * INSET;
        let wrapped = font::wrap(words, NOTE_TYPE, room as f32);
        let (first, rest) = wrapped.split_at(wrapped.len().min(1));
        for (part, &place) in [first, rest].into_iter().zip(lines) {
            self.text(
                part.concat().trim_end(),
                place,
                Align::Left,
                NOTE_TYPE,
                color,
            );
        }
    }

    /// One line of `words` within `place`, cut short if they are too long for it.
    fn text(&mut self, words: &str, place: Rect, align: Align, size: f32, color: Color) {
        let room = place.with_cols(place.left + INSET..place.right - INSET);
        let [middle, y] = room.middle();
        let x = match align {
            Align::Left => room.left as f32,
            Align::Centre => middle,
            Align::Right => room.right as f32,
        };
        let words = font::cut_to_fit(words, size, room.size().width as f32);
        self.add(Item::Text(Text::new(words, [x, y], align, size, color)));
    }
}
