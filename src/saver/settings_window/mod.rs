//! The settings window: the switch that turns the screensaver on, a gallery of scenes, and a live
//! sample. Each change is saved as it is made, so there is never anything to lose.

mod families;
mod form;
mod input;
mod layout;
mod panel;
mod sample;
mod starter;
#[cfg(test)]
mod tests;
mod thumbnails;

use std::time::Duration;

use form::{Control, Form, Slider, first_ticked};
use layout::{FormLayout, Region, WINDOW};
use panel::FormPainter;
use sample::Sample;
use starter::{Report, Starter, Worker};
use thumbnails::Thumbnails;

use super::config::{self, save_changes};
use crate::core::base::{Canvas, Color, Rect, Result, Size};
use crate::core::render::{Drawing, TrueColor, paint};
use crate::core::show::overlay::{self, Notice};
use crate::core::show::{IDLE, Input, Request, Show};
use crate::platform::system;
use crate::saver::config::{Change, Config};
use crate::{console, runner};

const KEYS: [(&str, &str); 4] = [
    ("Tab", "go to the next group"),
    ("←  →  ↑  ↓", "go to a control, or slide one"),
    ("Enter", "press or tick it"),
    ("Space", "the same; after a click, pause the sample"),
];

pub struct SettingsWindow {
    form: Form,
    layout: FormLayout,
    starter: Starter,
    thumbnails: Thumbnails,
    /// There is none until the window's size is known.
    sample: Option<Sample>,
    /// The indices of the scene and the theme that the sample shows.
    sample_scene: usize,
    sample_theme: usize,
    focused: Control,
    /// The focus is marked only for somebody who is using the keys.
    shows_focus: bool,
    shows_keys: bool,
    hovered: Option<Control>,
    dragged: Option<Dragged>,
    notice: Notice,
    /// Why changes are not being saved, if they are not.
    trouble: Option<String>,
    is_stale: bool,
    requests: Vec<Request>,
    /// What is still to be saved in the settings file.
    changes: Vec<Change>,
}

#[derive(Clone, Copy)]
enum Dragged {
    Slider(Slider),
    ScrollBar,
}

pub fn run() -> Result<()> {
    let config = Config::read(&config::path()?);
    if let Some(error) = &config.fault {
        console::warn(error);
    }
    let mut settings = SettingsWindow::new(config);
    let size = WINDOW.min(system().max_window_size().unwrap_or(WINDOW));
    let screen = system().open("lifereel settings", size)?;
    let worker = Worker::start()?;
    // The file comes first, since a screensaver that is started reads it.
    let attend = |settings: &mut SettingsWindow| {
        save_changes(std::mem::take(&mut settings.changes), settings);
        settings
            .starter
            .wishes
            .drain(..)
            .for_each(|wish| worker.send(wish));
        worker
            .reports
            .try_iter()
            .for_each(|report| settings.hear(report));
        Ok(())
    };
    let outcome = runner::run(screen, &mut settings, attend).and(attend(&mut settings));
    worker.finish();
    outcome
}

impl SettingsWindow {
    /// If the file is broken, the window says so over the settings that still hold.
    fn new(config: Config) -> Self {
        let trouble = config.fault.as_ref().map(|error| {
            format!("{error}. Nothing can be saved until that file is mended or removed.")
        });
        let form = Form::new(config);
        let sample_scene = first_ticked(&form.scenes);
        Self {
            layout: FormLayout::new(&form),
            starter: Starter::default(),
            thumbnails: Thumbnails::default(),
            sample: None,
            sample_scene,
            sample_theme: first_ticked(&form.themes),
            form,
            focused: Control::Scene(sample_scene),
            shows_focus: false,
            shows_keys: false,
            hovered: None,
            dragged: None,
            notice: Notice::default(),
            trouble,
            is_stale: true,
            requests: Vec::new(),
            changes: Vec::new(),
        }
    }

    fn hear(&mut self, report: Report) {
        self.is_stale |= report.outcome.is_some() || self.starter.status() != Some(&report.status);
        if let Some(wait) = self.starter.hear(report) {
            self.form.set_wait(wait);
        }
    }

    fn restart_sample(&mut self) -> Result<()> {
        self.sample = Some(Sample::new(
            &self.form.scenes[self.sample_scene].item,
            self.form.themes[self.sample_theme].item,
            self.form.value(Slider::Pace),
            self.layout.sample().scaled(self.layout.scale),
        )?);
        Ok(())
    }

    /// The sample shows whichever scene and theme last had the focus.
    fn focus(&mut self, control: Control) -> Result<()> {
        self.focused = control;
        match control {
            Control::Scene(index) if index != self.sample_scene => self.sample_scene = index,
            Control::Theme(index) if index != self.sample_theme => self.sample_theme = index,
            _ => return Ok(()),
        }
        self.restart_sample()
    }

    /// The scenes in sight take the ticked themes in turn, as they would in the show.
    fn update_thumbnails(&mut self) -> Result<()> {
        let themes = Vec::from_iter(self.form.themes.iter().filter(|theme| theme.is_ticked));
        let scenes = self.form.scenes.iter().enumerate();
        let in_sight =
            scenes.filter(|&(index, _)| !self.layout.in_sight(Control::Scene(index)).is_empty());
        let wanted =
            in_sight.map(|(index, scene)| (index, &scene.item, themes[index % themes.len()].item));
        self.is_stale |= self.thumbnails.update(wanted)?;
        Ok(())
    }

    fn controls(&self, size: Size) -> Drawing {
        let mut painter = FormPainter {
            drawing: Drawing::clear(size),
            form: &self.form,
            layout: &self.layout,
            starter: &self.starter,
            thumbnails: &self.thumbnails,
            shown: [
                Control::Scene(self.sample_scene),
                Control::Theme(self.sample_theme),
            ],
            focused: self.shows_focus.then_some(self.focused),
            hovered: self.hovered,
        };
        painter.draw(self.sample.as_ref().map_or("", |sample| &sample.words));
        let (drawing, scale) = (&mut painter.drawing, self.layout.scale);
        let over = self.layout.area(Region::Gallery).scaled(scale);
        if let Some(trouble) = &self.trouble {
            overlay::banner(drawing, over, scale, trouble, overlay::ERROR_COLOR);
        } else if let Some(words) = self.notice.words() {
            overlay::banner(drawing, over, scale, words, overlay::ACCENT);
        }
        if self.shows_keys {
            overlay::keys(drawing, over, scale, &KEYS);
        }
        painter.drawing
    }
}

impl Show for SettingsWindow {
    fn resize(&mut self, size: Size) -> Result<()> {
        self.layout.resize(size);
        self.is_stale = true;
        self.update_thumbnails()?;
        self.restart_sample()
    }

    fn input(&mut self, input: Input) -> Result<()> {
        match input {
            Input::Key(key) => self.press(key)?,
            Input::Press(pixel) => self.click(pixel)?,
            Input::Release => self.dragged = None,
            Input::Wheel(notches, pixel) => self.turn_wheel(notches, pixel),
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
        self.update_thumbnails()
    }

    fn draw(&mut self, canvas: &mut Canvas<Color>) -> Vec<Rect> {
        let mut damage = self.sample.as_mut().and_then(Sample::update);
        if std::mem::take(&mut self.is_stale) {
            paint(canvas, &mut TrueColor, &self.controls(canvas.size()).items);
            damage = Some(canvas.rect());
        }
        if let (Some(sample), Some(_)) = (&self.sample, damage) {
            sample.copy(canvas, self.form.value(Slider::Brightness) as f32);
        }
        Vec::from_iter(damage)
    }

    fn rest(&self) -> Duration {
        self.sample.as_ref().map_or(IDLE, Sample::rest)
    }

    fn is_animating(&self) -> bool {
        self.sample.as_ref().is_some_and(Sample::is_animating)
    }

    fn is_busy(&self) -> bool {
        self.thumbnails.is_busy() || self.sample.as_ref().is_some_and(Sample::is_busy)
    }

    fn requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    fn notify(&mut self, message: &str) {
        self.trouble = Some(message.to_owned());
        self.is_stale = true;
    }
}
