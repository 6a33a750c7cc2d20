//! The screensaver: one scene after another, each dissolving into the next.

pub mod config;
mod drawing;
mod launch;
mod options;
mod playlist;
mod scene;
pub mod settings_window;
mod setup;
mod stage;
#[cfg(test)]
mod tests;
mod waking;

use std::time::Duration;

pub use launch::{run, run_when_idle};
pub use options::Options;

use config::Change;
use drawing::text_box::CaptionText;
use playlist::Playlist;
use scene::Scene;
use scene::loader::scale_on;
use scene::settings::{PACES, Preferences};
use scene::start::SceneRequest;
use stage::Stage;
use waking::WakeDetector;

use crate::core::base::{Canvas, Color, Error, Rect, Result, Size};
use crate::core::render::{Drawing, TrueColor, paint};
use crate::core::show::{Habit, IDLE, Input, Key, Pointer, Request, Show, overlay};

/// A window that is younger than this is still finding its size, so its scene is made afresh to
/// suit each one.
const OPENING_TIME: Duration = Duration::from_secs(1);

const KEYS: &[(&str, &str)] = &[
    ("Space", "run or pause"),
    ("→, N or PageDown", "next scene"),
    ("←, P or PageUp", "previous scene"),
    ("↑ ↓ or + −", "faster or slower"),
    ("I", "about this scene"),
    ("S", "save this scene"),
    ("D", "drop it for good"),
    ("O", "open the settings"),
];

/// What input does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Controls {
    /// Keys pause, skip, save and quit, as in any window.
    Keys,
    /// Any sign of life ends the saver.
    LeaveOnTouch,
    /// Nothing but Esc does anything.
    Kiosk,
}

pub struct Saver {
    playlist: Playlist,
    preferences: Preferences,
    controls: Controls,
    screen: Size,
    stage: Stage,
    /// Words that are waiting for a scene to be shown on.
    notice: Option<String>,
    /// How often S has been pressed while there was no scene to save.
    saves_owed: usize,
    is_paused: bool,
    shows_keys: bool,
    age: Duration,
    wake_detector: WakeDetector,
    requests: Vec<Request>,
    /// A line for each scene that has ended, and the changes for the settings file. Whoever runs
    /// the saver takes both.
    log: Vec<String>,
    changes: Vec<Change>,
    /// It has quit so that the settings window can take its place.
    wants_the_settings: bool,
}

impl Saver {
    pub fn new(playlist: Playlist, preferences: Preferences, controls: Controls) -> Self {
        Self {
            playlist,
            preferences,
            controls,
            screen: Size::default(),
            stage: Stage::default(),
            notice: None,
            saves_owed: 0,
            is_paused: false,
            shows_keys: false,
            age: Duration::ZERO,
            wake_detector: WakeDetector::default(),
            requests: Vec::new(),
            log: Vec::new(),
            changes: Vec::new(),
            wants_the_settings: false,
        }
    }

    /// Changes the pace, of the scene that is playing too.
    pub fn set_pace(&mut self, pace: f64) {
        self.preferences.pace = pace;
        self.stage.scenes().for_each(|scene| scene.set_pace(pace));
    }

    /// Starts to make a scene of the playlist's present preset, in place of whatever there is.
    fn prepare_scene(&mut self) -> Result<()> {
        self.preferences.has_a_hint &= self.stage.scene.is_none();
        self.stage.prepare(SceneRequest {
            entry: self.playlist.entry().clone(),
            seed: self.playlist.seed(),
            preferences: self.preferences.clone(),
            screen: self.screen,
            backdrop: self.stage.backdrop(),
        })
    }

    fn begin(&mut self, mut scene: Scene) {
        scene.refit(self.screen);
        scene.set_pace(self.preferences.pace);
        if let Some(notice) = self.notice.take() {
            scene.announce(CaptionText::notice(&notice));
        }
        let saves = 0..std::mem::take(&mut self.saves_owed);
        self.requests.extend(saves.map(|_| scene.save()));
        self.playlist.record(scene.start.seed);
        self.stage.scene = Some(scene);
    }

    /// Goes on without the present preset, if there is any other.
    fn pass_over(&mut self, error: Error) -> Result<()> {
        if !self.playlist.remove_current() {
            return Err(error);
        }
        self.requests
            .push(Request::Warn(format!("skipping {error}")));
        self.prepare_scene()
    }

    /// Leaves the scene for whichever the playlist is now at.
    fn skip(&mut self) -> Result<()> {
        self.is_paused = false;
        self.log
            .extend(self.stage.scene.as_ref().map(Scene::skipping));
        self.prepare_scene()
    }

    /// Takes the next of the [`PACES`] that is `wanted`, if there is one.
    fn change_pace(&mut self, mut wanted: impl Iterator<Item = f64>) {
        let pace = wanted.next().unwrap_or(self.preferences.pace);
        self.set_pace(pace);
        self.notify(&format!("Pace {pace}×"));
    }

    fn toggle_description(&mut self) {
        if let Some(scene) = &mut self.stage.scene {
            scene.toggle(CaptionText::about(&scene.start.preset));
        }
    }

    /// Has the settings file exclude the scene, and goes on without it if there is any other.
    fn drop_for_good(&mut self) -> Result<()> {
        // A late or a second press must not take a scene that has not been seen yet.
        if !self.stage.is_scene_in_view() {
            return Ok(());
        }
        let entry = self.playlist.entry().clone();
        let notice = format!(
            "{} is dropped; lifereel settings brings it back",
            entry.name()
        );
        self.changes.push(Change::Exclude(vec![entry]));
        if self.playlist.remove_current() {
            self.skip()?;
        }
        self.notify(&notice);
        Ok(())
    }

    fn press(&mut self, key: Key) -> Result<()> {
        let pace = self.preferences.pace;
        let paces = PACES.into_iter();
        // These are the saver's own keys for the same habits.
        let key = match key {
            Key::Char('n') => Key::Right,
            Key::Char('p') => Key::Left,
            Key::Char('f') => Key::F11,
            Key::Up => Key::Char('+'),
            Key::Down => Key::Char('-'),
            _ => key,
        };
        match (Habit::of(key, self.shows_keys), key) {
            (Some(Habit::Leave), _) => self.requests.push(Request::Quit),
            (Some(Habit::Pause), _) => self.is_paused = !self.is_paused,
            (Some(Habit::Forward), _) => {
                self.playlist.advance();
                self.skip()?;
            }
            (Some(Habit::Back), _) => {
                self.playlist.go_back();
                self.skip()?;
            }
            (Some(Habit::Faster), _) => self.change_pace(paces.filter(|&next| next > pace)),
            (Some(Habit::Slower), _) => self.change_pace(paces.rev().filter(|&next| next < pace)),
            (Some(Habit::Help), _) => {
                self.shows_keys = !self.shows_keys;
                self.stage.invalidate();
            }
            (Some(Habit::Fullscreen), _) => self
                .requests
                .push(Request::ToggleFullscreen(Pointer::Hidden)),
            (_, Key::Char('i')) => self.toggle_description(),
            (_, Key::Char('o')) => {
                self.wants_the_settings = true;
                self.requests.push(Request::Quit);
            }
            (_, Key::Char('d')) => self.drop_for_good()?,
            (_, Key::Char('s')) => match &self.stage.scene {
                Some(scene) => self.requests.push(scene.save()),
                None => self.saves_owed += 1,
            },
            _ => {}
        }
        Ok(())
    }

    /// Lets time pass for the scenes, and for any wait.
    fn play(&mut self, elapsed: Duration) -> Result<()> {
        self.stage.play(if self.is_paused {
            Duration::ZERO
        } else {
            elapsed
        })?;
        if let Some(made) = self.stage.poll(elapsed) {
            self.begin(made?);
        } else if let Some(line) = self.stage.scene.as_ref().and_then(Scene::ending) {
            self.log.push(line);
            self.playlist.advance();
            self.prepare_scene()?;
        }
        Ok(())
    }
}

impl Show for Saver {
    fn resize(&mut self, size: Size) -> Result<()> {
        let is_first = self.stage.scene.is_none() && self.stage.loader.is_none();
        let is_new_size = std::mem::replace(&mut self.screen, size) != size;
        if is_first || is_new_size && self.age <= OPENING_TIME {
            self.stage = Stage::default();
            return self.prepare_scene();
        }
        self.stage.resize(size);
        self.tick(Duration::ZERO)
    }

    fn input(&mut self, input: Input) -> Result<()> {
        match (self.controls, input) {
            (Controls::Keys, Input::Key(key)) => self.press(key)?,
            (Controls::Kiosk, Input::Key(Key::Escape)) => self.requests.push(Request::Quit),
            (Controls::Keys | Controls::Kiosk, _) => {}
            (Controls::LeaveOnTouch, _) => {
                if self.wake_detector.is_woken_by(input, self.age) {
                    self.requests.push(Request::Quit);
                }
            }
        }
        Ok(())
    }

    fn tick(&mut self, elapsed: Duration) -> Result<()> {
        self.age += elapsed;
        self.play(elapsed).or_else(|error| self.pass_over(error))
    }

    fn draw(&mut self, canvas: &mut Canvas<Color>) -> Vec<Rect> {
        let mut damage = self.stage.draw(canvas);
        if self.shows_keys && !damage.is_empty() {
            let mut card = Drawing::clear(canvas.size());
            damage.push(overlay::keys(
                &mut card,
                canvas.rect(),
                scale_on(canvas.size()),
                KEYS,
            ));
            paint(canvas, &mut TrueColor, &card.items);
        }
        damage
    }

    fn rest(&self) -> Duration {
        let playing = self.stage.leading_scene().filter(|_| !self.is_paused);
        playing.map_or(IDLE, |scene| scene.rest().min(IDLE))
    }

    fn is_animating(&self) -> bool {
        !self.is_paused && self.stage.leading_scene().is_some_and(Scene::is_animating)
    }

    fn is_busy(&self) -> bool {
        let mut scenes = self.stage.scene.iter().chain(&self.stage.former);
        self.stage.loader.is_some() || scenes.any(|scene| scene.player.is_busy())
    }

    fn requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    fn notify(&mut self, message: &str) {
        match &mut self.stage.scene {
            Some(scene) => scene.announce(CaptionText::notice(message)),
            None => self.notice = Some(message.to_owned()),
        }
    }
}
