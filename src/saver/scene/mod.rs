//! One preset's time on the screen: it dissolves in, runs, and is held once it is over.

mod cadence;
pub mod geometry;
mod liveliness;
pub mod loader;
mod quiet;
mod schedule;
pub mod settings;
mod snapshot;
pub mod start;
mod style;
mod travel;
mod viewpoint;

use std::time::Duration;

use crate::core::base::{Color, Error, Progress, Result, Size};
use crate::core::playback::{Playback, Player, Region};
use crate::core::render::Theme;
use crate::core::show::{Document, Request};
use crate::saver::drawing::caption::{Caption, Surroundings};
use crate::saver::drawing::clock::Clock;
use crate::saver::drawing::painter::Picture;
use crate::saver::drawing::text_box::{CaptionText, TextColors};
use quiet::QuietDetector;
use schedule::Schedule;
use start::{SceneRequest, Start};
use style::Style;
use viewpoint::Viewpoint;

const HINT: &str = "Press ? for the keys, or O to choose scenes and have this start by itself.";

pub struct Scene {
    request: SceneRequest,
    pub start: Start,
    theme: Theme,
    pub player: Player,
    pub viewpoint: Viewpoint,
    pub schedule: Schedule,
    quiet_detector: QuietDetector,
    pub style: Style,
    pub caption: Option<Caption>,
    wall_clock: Clock,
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
        let style = Style::new(&start, trial, theme, preferences.brightness)?;
        let shading = style.shading.clone();
        let empty = shading.settled(0);

        // Only the last unseen steps leave trails, and only those are watched for an ending.
        let mut world = start.opening.as_ref().clone();
        let in_preset = |error: Error| error.in_file(&preset.origin);
        let head_start = if preferences.has_a_head_start {
            settings.head_start(&world)
        } else {
            0
        };
        let first_step = settings.unseen_steps.saturating_add(head_start);
        let untraced = first_step.saturating_sub(shading.memory() * settings.stride);
        world.advance_to(untraced, progress).map_err(in_preset)?;
        let speed = settings.own_speed * preferences.pace;
        let viewpoint = Viewpoint::new(&world, geometry, request.screen, settings, speed);
        let mut playback = Playback::new(world, shading)
            .tiled(viewpoint.travels())
            .watched();
        playback
            .play_to(first_step, settings.stride, viewpoint.region(), progress)
            .map_err(in_preset)?;
        let mut player = Player::new(playback, viewpoint.region(), speed);
        player.stride = settings.stride;

        let mut words = preferences
            .has_captions
            .then(|| CaptionText::about(preset).in_brief());
        if preferences.has_a_hint {
            words.get_or_insert_default().hint = Some(HINT);
        }
        let mut scene = Self {
            caption: words.map(|words| Caption::fading_in(words, settings.dissolve)),
            wall_clock: Clock::default(),
            style,
            quiet_detector: QuietDetector::new(empty, settings, preset.edges),
            schedule: Schedule::new(settings),
            request,
            start,
            theme,
            player,
            viewpoint,
            pictured: None,
        };
        scene.set_pace(scene.request.preferences.pace);
        scene.update()?;
        let inks = scene.text_colors();
        scene
            .caption
            .iter_mut()
            .for_each(|caption| caption.typeset(scene.request.screen, inks));
        Ok(scene)
    }

    /// Lets time pass, with the camera gliding at this share of its `camera_speed`.
    pub fn tick(&mut self, elapsed: Duration, camera_speed: f64) -> Result<()> {
        let seconds = elapsed.as_secs_f64();
        self.schedule.clock += seconds;
        let speed = self.player.step_timer.speed * self.player.stride as f64;
        self.viewpoint
            .tick(seconds, self.player.moment(), speed, camera_speed);
        self.player.run(elapsed);
        self.update()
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
        let is_new = moment.frame.step != step_before;
        if is_new
            && self
                .quiet_detector
                .observe(&moment.frame, self.schedule.clock)
        {
            self.schedule.record_quiet(moment.frame.step);
        }
        Ok(())
    }

    /// The line for the log, if it is time for the next scene.
    pub fn ending(&self) -> Option<String> {
        let (steps, why) = self.schedule.ending(self.player.step())?;
        Some(self.log_line(steps, why))
    }

    /// The line for the log, if it is left now.
    pub fn skipping(&self) -> String {
        self.log_line(self.player.step(), "skipped")
    }

    fn log_line(&self, steps: u64, end: &str) -> String {
        let name = &self.start.preset.slug;
        let seed = self.start.seed;
        format!("{name} seed={seed} steps={steps} end={end}")
    }

    /// The colour behind the cells.
    pub fn backdrop(&self) -> Color {
        self.player.shading().page
    }

    pub fn set_pace(&mut self, pace: f64) {
        let speed = self.start.settings.own_speed * pace;
        self.player.step_timer.speed = speed / self.player.stride as f64;
    }

    /// What is to be on the screen now.
    pub fn picture(&mut self) -> Picture {
        let clock = self.schedule.clock;
        let frame = &self.player.moment().frame;
        // The next frame may come a little early.
        let until = clock + 0.9 * self.rest().as_secs_f64();
        self.pictured = Some((frame.step, frame.region, until));
        let lattice = self.viewpoint.lattice(frame.region);
        let shading = self.player.shading();
        let is_lit = |pixel| {
            let shade = frame.shades.get(lattice.cell_at(pixel));
            shade.is_some_and(|shade| shade != shading.settled(0))
        };
        let time_of_day = self.request.preferences.time_of_day;
        let surroundings = Surroundings {
            screen: self.viewpoint.screen,
            subject: self.viewpoint.subject(),
            is_lit: &is_lit,
            has_a_clock: time_of_day.is_some(),
            inks: self.text_colors(),
        };
        let caption = self.caption.as_mut();
        let caption =
            caption.and_then(|caption| caption.overlay(clock, &surroundings, &mut self.start.rng));
        let blend = if self.is_animating() {
            self.player.blend()
        } else {
            1.0
        };
        Picture {
            cells: self
                .style
                .tone_mapper
                .render(&self.player, blend, lattice, clock),
            caption,
            clock: time_of_day.and_then(|now| {
                self.wall_clock
                    .overlay(now(), surroundings.screen, surroundings.inks)
            }),
        }
    }

    fn text_colors(&self) -> TextColors {
        TextColors::new(
            self.backdrop(),
            self.theme,
            self.request.preferences.brightness,
        )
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
        let draft = snapshot::draft(&self.start, self.theme, self.style.look);
        Request::Save(self.start.preset.slug.clone(), Document::Preset(draft))
    }
}
