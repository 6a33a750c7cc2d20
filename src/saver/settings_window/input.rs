//! What the mouse and the keys do in the settings window.

use super::form::{Control, Slider};
use super::layout::{self, Region};
use super::sample::Sample;
use super::starter::Wish;
use super::{Dragged, SettingsWindow};
use crate::core::base::{Point, Result};
use crate::core::show::overlay::Notice;
use crate::core::show::{Habit, Key, Pointer, Request};
use crate::saver::config::Change;

/// This is in the layout's units.
const SCROLL_A_NOTCH: i64 = 61;

impl SettingsWindow {
    pub(super) fn click(&mut self, pixel: Point) -> Result<()> {
        let point = self.layout.units(pixel);
        self.shows_focus = false;
        if std::mem::take(&mut self.shows_keys) {
            return Ok(());
        }
        if self.layout.scroll_bar()[0].contains(point) {
            self.dragged = Some(Dragged::ScrollBar);
            self.point_at(pixel);
        }
        let Some(control) = self.control_at(point) else {
            return Ok(());
        };
        let place = self.layout.place(control);
        match control {
            // A click anywhere but on its box only shows it.
            Control::Scene(_) | Control::Theme(_)
                if !layout::tick_box(layout::label(control, place)).contains(point) => {}
            // A click on a slider's name or value only gives it the focus.
            Control::Slider(slider) if layout::track(slider, place).grown(12).contains(point) => {
                self.dragged = Some(Dragged::Slider(slider));
                self.point_at(pixel);
            }
            _ => self.activate(control),
        }
        self.focus(control)
    }

    pub(super) fn point_at(&mut self, pixel: Point) {
        let point = self.layout.units(pixel);
        let hovered = self.control_at(point).filter(|_| self.dragged.is_none());
        self.is_stale |=
            std::mem::replace(&mut self.hovered, hovered) != hovered || self.dragged.is_some();
        match self.dragged {
            Some(Dragged::ScrollBar) => self.layout.scroll_bar_to(point.row),
            Some(Dragged::Slider(slider)) => {
                let track = layout::track(slider, self.layout.place(Control::Slider(slider)));
                let share = (point.col - track.left) as f32 / track.size().width as f32;
                let last_stop = (slider.stops().len() - 1) as f32;
                self.slide(slider, (share.clamp(0.0, 1.0) * last_stop).round() as usize);
            }
            None => {}
        }
    }

    pub(super) fn turn_wheel(&mut self, notches: i32, pixel: Point) {
        self.layout
            .scroll_to(self.layout.scroll - i64::from(notches) * SCROLL_A_NOTCH);
        self.point_at(pixel);
    }

    pub(super) fn press(&mut self, key: Key) -> Result<()> {
        match Habit::of(key, self.shows_keys) {
            Some(Habit::Leave) => self.requests.push(Request::Quit),
            Some(Habit::Help) => self.shows_keys = !self.shows_keys,
            Some(Habit::Fullscreen) => self
                .requests
                .push(Request::ToggleFullscreen(Pointer::Shown)),
            // Space belongs to the control that the keys have gone to, as in any form.
            Some(Habit::Pause) if !self.shows_focus => {
                self.sample.iter_mut().for_each(Sample::pause_or_resume)
            }
            _ => return self.work_the_form(key),
        }
        Ok(())
    }

    fn work_the_form(&mut self, key: Key) -> Result<()> {
        let next = match key {
            Key::Char(' ') | Key::Enter => {
                self.activate(self.focused);
                None
            }
            Key::Tab => Some(self.next_group()),
            Key::Up => self.go(Point::new(-1, 0)),
            Key::Down => self.go(Point::new(1, 0)),
            Key::Left => self.go(Point::new(0, -1)),
            Key::Right => self.go(Point::new(0, 1)),
            _ => return Ok(()),
        };
        self.shows_focus = true;
        let next = next.unwrap_or(self.focused);
        self.layout.reveal(next);
        self.focus(next)
    }

    fn control_at(&self, point: Point) -> Option<Control> {
        self.form
            .controls()
            .into_iter()
            .find(|&control| self.layout.in_sight(control).contains(point))
    }

    /// Moves a slider along, or else gives the nearest control in that `direction`.
    fn go(&mut self, direction: Point) -> Option<Control> {
        if let (Control::Slider(slider), 0) = (self.focused, direction.row) {
            self.slide(
                slider,
                self.form
                    .stop(slider)
                    .saturating_add_signed(direction.col as isize),
            );
            return None;
        }
        let from = self.layout.place(self.focused);
        let region = Region::of(self.focused);
        let distance = |control| {
            let way = self.layout.place(control).corner() - from.corner();
            let ahead = way.row * direction.row + way.col * direction.col;
            let is_in_line = direction.col == 0 || way.row == 0;
            // In the gallery, a scene that is straight ahead comes before the heading between them.
            let order = if region == Region::Gallery {
                [ahead + way.col.abs(), 0]
            } else {
                [ahead, way.col.abs()]
            };
            (ahead > 0 && is_in_line && Region::of(control) == region).then_some((order, control))
        };
        let candidates = self.form.controls().into_iter().filter_map(distance);
        candidates
            .min_by_key(|&(order, _)| order)
            .map(|(_, control)| control)
    }

    /// Tab passes over the rest of a list, which the arrows are for.
    fn next_group(&self) -> Control {
        match self.focused {
            Control::None(None) => Control::Scene(self.sample_scene),
            Control::All(Some(_)) | Control::None(_) | Control::Scene(_) => {
                Control::Theme(self.sample_theme)
            }
            Control::Theme(_) => Control::Slider(Slider::Pace),
            focused => {
                let mut later = self
                    .form
                    .controls()
                    .into_iter()
                    .skip_while(|&other| other != focused);
                later.nth(1).unwrap_or(Control::StartWhenIdle)
            }
        }
    }

    fn activate(&mut self, control: Control) {
        let form = &mut self.form;
        let change = match control {
            Control::StartWhenIdle if self.starter.is_on() => {
                return self.starter.wish(Wish::TurnOff);
            }
            Control::StartWhenIdle => return self.starter.wish(Wish::TurnOn(form.wait())),
            Control::TryIt => return self.starter.wish(Wish::TryIt),
            Control::All(family) => Some(form.tick_scenes(form.members(family), true)),
            Control::None(family) => Some(form.tick_scenes(form.members(family), false)),
            Control::Scene(index) => {
                Some(form.tick_scenes(index..index + 1, !form.scenes[index].is_ticked))
            }
            Control::Theme(index) => form.toggle_theme(index),
            Control::Switch(switch) => Some(form.toggle_switch(switch)),
            Control::Slider(_) => return,
            Control::Done => return self.requests.push(Request::Quit),
        };
        match change {
            Some(change) => self.save(change),
            None => self.notice = Notice::new("One theme must stay ticked."),
        }
    }

    fn slide(&mut self, slider: Slider, stop: usize) {
        if slider == Slider::Wait && self.starter.is_wait_fixed() {
            return;
        }
        let Some(change) = self.form.slide(slider, stop) else {
            return;
        };
        if let Change::IdleAfter(seconds) = change {
            self.starter.wish(Wish::SetWait(seconds));
        }
        self.save(change);
        if let Some(sample) = &mut self.sample {
            sample.set_pace(self.form.value(Slider::Pace));
        }
    }

    fn save(&mut self, change: Change) {
        // If this one fails too, the window is told again.
        self.trouble = None;
        self.changes.push(change);
    }
}
