//! The settings window: scenes and themes to tick, and sliders, beside a live preview. Each change
//! is saved as it is made, so there is never anything to lose.

mod form;
mod layout;
mod panel;
mod sample;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use layout::WINDOW;

use form::{Control, Form, Slider, first_ticked};
use layout::{FormLayout, SCENE_COLUMNS};
use panel::FormPainter;
use sample::Sample;

use super::config::{self, save_changes};
use crate::core::base::{Canvas, Color, Point, Rect, Result, Size};
use crate::core::render::{Drawing, TrueColor, paint};
use crate::core::show::overlay::{self, Notice};
use crate::core::show::{IDLE, Input, Key, Request, Show};
use crate::platform::system;
use crate::saver::config::{Change, Config};
use crate::{console, runner};

const ROWS_PER_NOTCH: isize = 2;

pub struct SettingsWindow {
    form: Form,
    layout: FormLayout,
    /// There is none until the window's size is known.
    sample: Option<Sample>,
    /// The indices of the scene and the theme that the sample shows.
    sample_scene: usize,
    sample_theme: usize,
    focused: Control,
    hovered: Option<Control>,
    dragged: Option<Slider>,
    notice: Notice,
    /// Why changes are not being saved, if they are not.
    trouble: Option<String>,
    is_stale: bool,
    requests: Vec<Request>,
    /// What is still to be saved in the settings file.
    changes: Vec<Change>,
}

pub fn run() -> Result<()> {
    let config = Config::read(&config::path()?);
    if let Some(error) = &config.fault {
        console::warn(error);
    }
    let mut settings = SettingsWindow::new(config);
    let screen = system().open("lifereel settings", WINDOW)?;
    runner::run(screen, &mut settings, |settings| {
        save_changes(std::mem::take(&mut settings.changes), settings);
        Ok(())
    })
}

impl SettingsWindow {
    /// If the file is broken, the window says so over the settings that still hold.
    pub fn new(config: Config) -> Self {
        let trouble = config.fault.as_ref().map(|error| {
            format!("{error}. Nothing can be saved until that file is mended or removed.")
        });
        let form = Form::new(config);
        let sample_scene = first_ticked(&form.scenes);
        Self {
            layout: FormLayout::new(form.scenes.len()),
            sample: None,
            sample_scene,
            sample_theme: first_ticked(&form.themes),
            form,
            focused: Control::Scene(sample_scene),
            hovered: None,
            dragged: None,
            notice: Notice::default(),
            trouble,
            is_stale: true,
            requests: Vec::new(),
            changes: Vec::new(),
        }
    }

    fn restart_sample(&mut self) -> Result<()> {
        self.sample = Some(Sample::new(
            &self.form.scenes[self.sample_scene].item,
            self.form.themes[self.sample_theme].item,
            self.form.value(Slider::Pace),
            self.layout.preview(),
            self.layout.scale,
        )?);
        Ok(())
    }

    /// The sample shows whichever scene and theme last had the focus.
    fn focus(&mut self, control: Control) -> Result<()> {
        self.focused = control;
        self.layout.reveal(control);
        match control {
            Control::Scene(index) if index != self.sample_scene => self.sample_scene = index,
            Control::Theme(index) if index != self.sample_theme => self.sample_theme = index,
            _ => return Ok(()),
        }
        self.restart_sample()
    }

    fn control_at(&self, pixel: Point) -> Option<Control> {
        let point = self.layout.units(pixel);
        let is_there = |&control: &Control| {
            self.layout
                .place(control)
                .is_some_and(|place| place.contains(point))
        };
        self.form.controls().find(is_there)
    }

    /// The nearest control in a `direction`, which is one row or one column.
    fn neighbour(&self, direction: Point) -> Option<Control> {
        // The scene above or below may be scrolled out of sight.
        if let Control::Scene(index) = self.focused
            && direction.col == 0
            && let Some(next) =
                index.checked_add_signed(direction.row as isize * SCENE_COLUMNS as isize)
            && next / SCENE_COLUMNS < self.layout.scene_rows()
        {
            return Some(Control::Scene(next.min(self.form.scenes.len() - 1)));
        }
        let from = self.layout.place(self.focused)?;
        let distance = |control| {
            let way = self.layout.place(control)?.corner() - from.corner();
            let ahead = way.row * direction.row + way.col * direction.col;
            let is_in_line = direction.col == 0 || way.row == 0;
            (ahead > 0 && is_in_line).then_some([ahead, way.col.abs()])
        };
        let candidates = self
            .form
            .controls()
            .filter(|&control| distance(control).is_some());
        candidates.min_by_key(|&control| distance(control))
    }

    fn go(&mut self, direction: Point) -> Result<()> {
        self.layout.reveal(self.focused);
        if let (Control::Slider(slider), 0) = (self.focused, direction.row) {
            let stop = self
                .form
                .stop(slider)
                .saturating_add_signed(direction.col as isize);
            self.slide(slider, stop);
            return Ok(());
        }
        self.neighbour(direction)
            .map_or(Ok(()), |next| self.focus(next))
    }

    /// Tab passes over the rest of a list, which the arrows are for.
    fn go_to_next_group(&mut self) -> Result<()> {
        let next = match self.focused {
            Control::Scene(_) => Some(Control::Theme(self.sample_theme)),
            Control::Theme(_) => Some(Control::Slider(Slider::Pace)),
            focused => self
                .form
                .controls()
                .skip_while(|&other| other != focused)
                .nth(1),
        };
        self.focus(next.unwrap_or(Control::Scene(self.sample_scene)))
    }

    fn activate(&mut self, control: Control) {
        let change = match control {
            Control::Scene(index) => self.form.toggle_scene(index),
            Control::Theme(index) => self.form.toggle_theme(index),
            Control::Switch(switch) => Some(self.form.toggle_switch(switch)),
            Control::Slider(_) => return,
            Control::Done => return self.requests.push(Request::Quit),
        };
        match change {
            Some(change) => self.save(change),
            None => self.notice = Notice::new("At least one must stay ticked."),
        }
    }

    fn slide(&mut self, slider: Slider, stop: usize) {
        if let Some(change) = self.form.slide(slider, stop) {
            self.save(change);
        }
        if let Some(sample) = &mut self.sample {
            sample.set_pace(self.form.value(Slider::Pace));
        }
    }

    fn drag(&mut self, slider: Slider, pixel: Point) {
        let Some(track) = self
            .layout
            .place(Control::Slider(slider))
            .map(layout::track)
        else {
            return;
        };
        let share = (self.layout.units(pixel).col - track.left) as f32 / track.size().width as f32;
        let last_stop = (slider.stops().len() - 1) as f32;
        self.slide(slider, (share.clamp(0.0, 1.0) * last_stop).round() as usize);
    }

    fn save(&mut self, change: Change) {
        // If this one fails too, the window is told again.
        self.trouble = None;
        self.is_stale = true;
        self.changes.push(change);
    }

    fn click(&mut self, pixel: Point) -> Result<()> {
        let Some(control) = self.control_at(pixel) else {
            return Ok(());
        };
        self.focus(control)?;
        self.activate(control);
        // A click on a slider's name or value only gives it the focus.
        if let (Control::Slider(slider), Some(place)) = (control, self.layout.place(control)) {
            let knob_room = layout::track(place).grown(place.size().height as i64 / 2);
            if knob_room.contains(self.layout.units(pixel)) {
                self.dragged = Some(slider);
                self.drag(slider, pixel);
            }
        }
        Ok(())
    }

    fn point_at(&mut self, pixel: Point) {
        if let Some(slider) = self.dragged {
            return self.drag(slider, pixel);
        }
        let hovered = self.control_at(pixel);
        self.is_stale |= hovered != self.hovered;
        self.hovered = hovered;
    }

    fn press(&mut self, key: Key) -> Result<()> {
        match key {
            Key::Escape | Key::Char('q') => self.requests.push(Request::Quit),
            Key::Char(' ') | Key::Enter => self.activate(self.focused),
            Key::Tab => self.go_to_next_group()?,
            Key::Up => self.go(Point::new(-1, 0))?,
            Key::Down => self.go(Point::new(1, 0))?,
            Key::Left => self.go(Point::new(0, -1))?,
            Key::Right => self.go(Point::new(0, 1))?,
            _ => {}
        }
        Ok(())
    }

    /// Any message, across the top of the preview.
    fn banner(&self) -> Drawing {
        let mut drawing = Drawing {
            size: self.layout.size,
            items: Vec::new(),
        };
        let over = self.layout.preview();
        if let Some(trouble) = &self.trouble {
            overlay::banner(&mut drawing, over, trouble, overlay::ERROR_COLOR);
        } else if let Some(words) = self.notice.words() {
            overlay::banner(&mut drawing, over, words, overlay::ACCENT);
        }
        drawing
    }

    fn controls(&self) -> Drawing {
        let drawing = Drawing {
            size: self.layout.size,
            items: Vec::new(),
        };
        let mut panel = FormPainter {
            drawing,
            form: &self.form,
            layout: &self.layout,
        };
        panel.draw(self.focused, self.hovered);
        if let Some(sample) = &self.sample {
            sample.draw_words(&mut panel.drawing);
        }
        panel.drawing
    }
}

impl Show for SettingsWindow {
    fn resize(&mut self, size: Size) -> Result<()> {
        self.layout.resize(size);
        self.layout.reveal(self.focused);
        self.is_stale = true;
        self.restart_sample()
    }

    fn input(&mut self, input: Input) -> Result<()> {
        match input {
            Input::Key(key) => self.press(key)?,
            Input::Press(pixel) => self.click(pixel)?,
            Input::Release => self.dragged = None,
            Input::Wheel(notches, pixel) => {
                self.layout.scroll_by(-notches as isize * ROWS_PER_NOTCH);
                self.point_at(pixel);
            }
            Input::Pointer(pixel) => {
                self.point_at(pixel);
                return Ok(());
            }
            Input::OtherButton => {}
        }
        self.is_stale = true;
        Ok(())
    }

    fn tick(&mut self, elapsed: Duration) -> Result<()> {
        self.is_stale |= self.notice.tick(elapsed);
        self.is_stale |= self
            .sample
            .as_mut()
            .is_some_and(|sample| sample.tick(elapsed));
        Ok(())
    }

    fn draw(&mut self, canvas: &mut Canvas<Color>) -> Vec<Rect> {
        let mut damage = self.sample.as_mut().map_or_else(Vec::new, Sample::update);
        if std::mem::take(&mut self.is_stale) {
            paint(canvas, &mut TrueColor, &self.controls().items);
            damage = vec![canvas.rect()];
        }
        if let Some(sample) = self.sample.as_ref().filter(|_| !damage.is_empty()) {
            let brightness = self.form.value(Slider::Brightness) as f32;
            for &area in &damage {
                sample.copy(canvas, area, brightness);
            }
            paint(canvas, &mut TrueColor, &self.banner().items);
        }
        damage
    }

    fn rest(&self) -> Duration {
        self.sample.as_ref().map_or(IDLE, Sample::rest)
    }

    fn is_animating(&self) -> bool {
        self.sample.as_ref().is_some_and(Sample::is_animating)
    }

    fn is_busy(&self) -> bool {
        self.sample.as_ref().is_some_and(Sample::is_busy)
    }

    fn requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    fn notify(&mut self, message: &str) {
        self.trouble = Some(message.to_owned());
        self.is_stale = true;
    }
}
