//! One preset's time on the screen: it fades in, runs, is held once it is over, and dissolves.

mod cadence;
pub mod geometry;
mod liveliness;
pub mod loader;
mod quiet;
mod schedule;
pub mod settings;
mod snapshot;
pub mod start;
mod viewpoint;

use std::time::Duration;

use crate::core::base::{Canvas, Color, Error, Progress, Result, Size};
use crate::core::playback::{Playback, Player, Region};
use crate::core::render::{Shading, Theme};
use crate::core::show::{Document, Request};
use crate::saver::drawing::caption::{Caption, Surroundings};
use crate::saver::drawing::painter::Picture;
use crate::saver::drawing::text_box::{CaptionText, TextColors};
use crate::saver::drawing::tone_mapper::{Dissolve, ToneMapper};
use quiet::QuietDetector;
use schedule::Schedule;
use start::{SceneRequest, Start};
use viewpoint::Viewpoint;

/// A scene is dense if it ever fills this share of its board.
const DENSE: f64 = 0.2;

/// The seconds before a scene is named.
const CAPTION_DELAY: f64 = 1.0;

pub struct Scene {
    request: SceneRequest,
    pub start: Start,
    theme: Theme,
    pub player: Player,
    pub viewpoint: Viewpoint,
    pub schedule: Schedule,
    quiet_detector: QuietDetector,
    tone_mapper: ToneMapper,
    pub caption: Option<Caption>,
    /// When the present step fell due, on the schedule's clock.
    stepped_at: f64,
    /// The step and the cells of the last picture, and the time until which it will do.
    pictured: Option<(u64, Region, f64)>,
}

impl Scene {
    /// This is long work if the preset has a giant board or a long skip.
    pub fn new(request: SceneRequest, progress: &dyn Progress) -> Result<Self> {
        let preferences = &request.preferences;
        let (mut start, trial) = start::choose(&request, progress)?;
        let picked = preferences.pick_theme(&mut start.rng, request.backdrop);
        let Start {
            ref preset,
            settings,
            geometry,
            ..
        } = start;
        let theme = preset.appearance.theme.unwrap_or(picked);
        let is_dense = trial.map_or(preset.rule.floods(), |trial| trial.density >= DENSE);
        let shade = if is_dense {
            Shading::for_masses
        } else {
            Shading::new
        };
        let shading =
            shade(&preset.rule, &preset.appearance, theme)?.dimmed(preferences.brightness);
        let empty = shading.settled(0);

        // Only the last unseen steps leave trails, and only those are watched for an ending.
        let mut world = start.opening.as_ref().clone();
        let in_preset = |error: Error| error.in_file(&preset.origin);
        let first_step = settings.unseen_steps;
        let untraced = first_step.saturating_sub(shading.memory() * settings.stride);
        world.advance_to(untraced, progress).map_err(in_preset)?;
        let speed = settings.own_speed * preferences.pace;
        let viewpoint = Viewpoint::new(&world, geometry, request.screen, settings, speed);
        let mut playback = Playback::new(world, shading.into()).watched();
        playback
            .play_to(first_step, settings.stride, viewpoint.region(), progress)
            .map_err(in_preset)?;
        let mut player = Player::new(playback, viewpoint.region(), speed);
        player.stride = settings.stride;

        let caption = || Caption::fading_in(CaptionText::about(preset), CAPTION_DELAY);
        let mut scene = Self {
            caption: preferences.has_captions.then(caption),
            tone_mapper: ToneMapper::new(
                &preset.appearance,
                theme,
                settings.is_economical,
                is_dense,
                preferences.brightness,
            ),
            quiet_detector: QuietDetector::new(empty, settings, preset.edges),
            schedule: Schedule::new(settings),
            request,
            start,
            theme,
            player,
            viewpoint,
            stepped_at: 0.0,
            pictured: None,
        };
        scene.set_pace(scene.request.preferences.pace);
        scene.update()?;
        Ok(scene)
    }

    /// Lets time pass, and gives a line for the log if the scene starts to leave.
    pub fn tick(&mut self, elapsed: Duration) -> Result<Option<String>> {
        let seconds = elapsed.as_secs_f64();
        self.schedule.clock += seconds;
        let speed = self.player.step_timer.speed * self.player.stride as f64;
        let camera_speed = self.tone_mapper.flash_limiter.camera_speed();
        self.viewpoint
            .tick(seconds, self.player.moment(), speed, camera_speed);
        self.player.run(elapsed);
        self.update()?;
        let ending = self.schedule.leave_if_due(self.player.step());
        Ok(ending.map(|(steps, why)| self.log_line(steps, why)))
    }

    /// Takes in whatever work has been done.
    pub fn update(&mut self) -> Result<()> {
        let step_before = self.player.step();
        self.player.look_at(self.viewpoint.region());
        let updated = self.player.update();
        updated.map_err(|error| error.in_file(&self.start.preset.origin))?;
        let moment = self.player.moment();
        if let Some(verdict) = moment.verdict {
            self.schedule.record_verdict(verdict);
        }
        if moment.frame.step != step_before {
            let clock = self.schedule.clock;
            self.stepped_at = clock - self.player.step_timer.since_last();
            if self.quiet_detector.observe(&moment.frame, clock) {
                self.schedule.record_quiet(moment.frame.step);
            }
        }
        Ok(())
    }

    /// Starts the dissolve now, and gives the line for the log.
    pub fn skip(&mut self) -> String {
        self.schedule.leave();
        self.pictured = None;
        self.log_line(self.player.step(), "skipped")
    }

    fn log_line(&self, steps: u64, end: &str) -> String {
        let name = &self.start.preset.slug;
        let seed = self.start.seed;
        format!("{name} seed={seed} steps={steps} end={end}")
    }

    /// The colour behind the cells just now.
    pub fn backdrop(&self) -> Color {
        let page = self.player.shading().page;
        self.request.backdrop.mix(page, self.schedule.arrival())
    }

    pub fn set_pace(&mut self, pace: f64) {
        let speed = self.start.settings.own_speed * pace;
        self.player.step_timer.speed = speed / self.player.stride as f64;
    }

    /// What is to be on the screen now.
    pub fn picture(&mut self) -> Picture {
        let clock = self.schedule.clock;
        let region = self.player.moment().frame.region;
        // The next frame may come a little early.
        let until = clock + 0.9 * self.rest().as_secs_f64();
        self.pictured = Some((self.player.step(), region, until));
        let dissolve = Dissolve {
            presence: self.schedule.presence(),
            backdrop: self.backdrop(),
            page: self.player.shading().page,
        };
        let blend = self.blend();
        let cells = self
            .tone_mapper
            .colors(&self.player, blend, dissolve, clock);
        let lattice = self.viewpoint.lattice(region);
        let is_lit = |pixel| {
            let cell = lattice.cell_at(pixel);
            cells.rect().contains(cell) && cells[cell] != dissolve.backdrop
        };
        let surroundings = Surroundings {
            screen: self.viewpoint.screen,
            subject: self.viewpoint.subject(),
            is_lit: &is_lit,
            inks: TextColors::new(
                dissolve.page,
                self.theme,
                self.request.preferences.brightness,
            ),
        };
        let overlay = self.caption.as_mut().and_then(|caption| {
            caption.overlay(clock, dissolve.presence, &surroundings, &mut self.start.rng)
        });
        Picture {
            background: self.tone_mapper.background(lattice, region, dissolve),
            cells,
            overlay,
        }
    }

    /// Lets the scene see how its picture has come out.
    pub fn watch(&mut self, canvas: &Canvas<Color>) {
        self.tone_mapper
            .flash_limiter
            .watch(canvas, self.schedule.clock);
    }

    pub fn refit(&mut self, screen: Size) {
        if screen != self.viewpoint.screen {
            self.viewpoint.refit(screen);
            self.caption.iter_mut().for_each(Caption::unplace);
        }
    }

    pub fn announce(&mut self, words: CaptionText) {
        self.caption = Some(Caption::at_once(words, self.schedule.clock));
        self.pictured = None;
    }

    /// Shows the `words`, or takes them away if they are showing.
    pub fn toggle(&mut self, words: CaptionText) {
        let clock = self.schedule.clock;
        self.pictured = None;
        let has_them = |caption: &mut Caption| caption.words == words && caption.is_showing(clock);
        if self.caption.take_if(has_them).is_none() {
            self.announce(words);
        }
    }

    /// Asks for a preset that plays the scene again from its opening.
    pub fn save(&self) -> Request {
        let draft = snapshot::draft(&self.start, self.theme);
        Request::Save(self.start.preset.slug.clone(), Document::Preset(draft))
    }
}
