//! One preset's time on the screen: it fades in, runs, is held once it is over, and dissolves.

mod cadence;

use std::time::Duration;

use super::caption::{Caption, Surroundings};
use super::darkroom::{Darkroom, Dissolve};
use super::director::{self, Take};
use super::lull::LullWatch;
use super::placard::{Inks, Words};
use super::playlist::Seed;
use super::projector::Picture;
use super::settings::Preferences;
use super::snapshot;
use super::timetable::Timetable;
use super::viewpoint::Viewpoint;
use crate::core::base::{Canvas, Color, Error, Progress, Result, Size};
use crate::core::playback::{Playback, Player, Region};
use crate::core::render::{Shading, Theme};
use crate::core::show::{Document, Request};
use crate::saver::config::Entry;

/// A scene is dense if it ever fills this share of its board.
const DENSE: f64 = 0.2;

/// The seconds before a scene is named.
const CAPTION_DELAY: f64 = 1.0;

/// What a scene is made from.
pub struct Cue {
    pub entry: Entry,
    pub seed: Seed,
    pub preferences: Preferences,
    pub screen: Size,
    /// The colour that the scene fades in from.
    pub backdrop: Color,
}

pub struct Scene {
    cue: Cue,
    pub(super) take: Take,
    theme: Theme,
    pub(super) player: Player,
    pub(super) viewpoint: Viewpoint,
    pub(super) timetable: Timetable,
    lull_watch: LullWatch,
    darkroom: Darkroom,
    pub(super) caption: Option<Caption>,
    /// When the present step fell due, on the timetable's clock.
    stepped_at: f64,
    /// The step and the cells of the last picture, and the time until which it will do.
    pictured: Option<(u64, Region, f64)>,
}

impl Scene {
    /// This is long work if the preset has a giant board or a long skip.
    pub fn new(cue: Cue, progress: &dyn Progress) -> Result<Self> {
        let preferences = &cue.preferences;
        let (mut take, review) = director::choose(&cue, progress)?;
        let picked = preferences.pick_theme(&mut take.dice, cue.backdrop);
        let Take {
            ref preset,
            settings,
            stage,
            ..
        } = take;
        let theme = preset.look.theme.unwrap_or(picked);
        let is_dense = review.map_or(preset.rule.floods(), |review| review.density >= DENSE);
        let shade = if is_dense {
            Shading::for_masses
        } else {
            Shading::new
        };
        let shading = shade(&preset.rule, &preset.look, theme)?.dimmed(preferences.brightness);
        let empty = shading.settled(0);

        // Only the last unseen steps leave trails, and only those are watched for an ending.
        let mut world = take.opening.as_ref().clone();
        let in_preset = |error: Error| error.in_file(&preset.origin);
        let first_step = settings.unseen_steps;
        let untraced = first_step.saturating_sub(shading.memory() * settings.stride);
        world.advance_to(untraced, progress).map_err(in_preset)?;
        let speed = settings.own_speed * preferences.pace;
        let viewpoint = Viewpoint::new(&world, stage, cue.screen, settings, speed);
        let mut playback = Playback::new(world, shading.into()).watched();
        playback
            .play_to(first_step, settings.stride, viewpoint.region(), progress)
            .map_err(in_preset)?;
        let mut player = Player::new(playback, viewpoint.region(), speed);
        player.stride = settings.stride;

        let caption = || Caption::fading_in(Words::about(preset), CAPTION_DELAY);
        let mut scene = Self {
            caption: preferences.has_captions.then(caption),
            darkroom: Darkroom::new(&take, theme, is_dense, preferences.brightness),
            lull_watch: LullWatch::new(empty, settings, preset.edges),
            timetable: Timetable::new(settings),
            cue,
            take,
            theme,
            player,
            viewpoint,
            stepped_at: 0.0,
            pictured: None,
        };
        scene.set_pace(scene.cue.preferences.pace);
        scene.update()?;
        Ok(scene)
    }

    /// Lets time pass, and gives a line for the log if the scene starts to leave.
    pub fn tick(&mut self, elapsed: Duration) -> Result<Option<String>> {
        let seconds = elapsed.as_secs_f64();
        self.timetable.clock += seconds;
        let speed = self.player.metronome.speed * self.player.stride as f64;
        let camera_speed = self.darkroom.calming.camera_speed();
        self.viewpoint
            .tick(seconds, self.player.moment(), speed, camera_speed);
        self.player.run(elapsed);
        self.update()?;
        let ending = self.timetable.leave_if_due(self.player.step());
        Ok(ending.map(|(steps, why)| self.log_line(steps, why)))
    }

    /// Takes in whatever work has been done.
    pub fn update(&mut self) -> Result<()> {
        let step_before = self.player.step();
        self.player.look_at(self.viewpoint.region());
        let updated = self.player.update();
        updated.map_err(|error| error.in_file(&self.take.preset.origin))?;
        let moment = self.player.moment();
        if let Some(verdict) = moment.verdict {
            self.timetable.hear_verdict(verdict);
        }
        if moment.frame.step != step_before {
            let clock = self.timetable.clock;
            self.stepped_at = clock - self.player.metronome.since_last();
            if self.lull_watch.observe(&moment.frame, clock) {
                self.timetable.hear_of_lull(moment.frame.step);
            }
        }
        Ok(())
    }

    /// Starts the dissolve now, and gives the line for the log.
    pub fn skip(&mut self) -> String {
        self.timetable.leave();
        self.pictured = None;
        self.log_line(self.player.step(), "skipped")
    }

    fn log_line(&self, steps: u64, end: &str) -> String {
        let name = &self.take.preset.slug;
        let seed = self.take.seed;
        format!("{name} seed={seed} steps={steps} end={end}")
    }

    /// The colour behind the cells just now.
    pub fn backdrop(&self) -> Color {
        let page = self.player.shading().page;
        self.cue.backdrop.mix(page, self.timetable.arrival())
    }

    pub fn set_pace(&mut self, pace: f64) {
        let speed = self.take.settings.own_speed * pace;
        self.player.metronome.speed = speed / self.player.stride as f64;
    }

    /// What is to be on the screen now.
    pub fn picture(&mut self) -> Picture {
        let clock = self.timetable.clock;
        let region = self.player.moment().frame.region;
        // The next frame may come a little early.
        let until = clock + 0.9 * self.rest().as_secs_f64();
        self.pictured = Some((self.player.step(), region, until));
        let dissolve = Dissolve {
            presence: self.timetable.presence(),
            backdrop: self.backdrop(),
            page: self.player.shading().page,
        };
        let blend = self.blend();
        let cells = self.darkroom.develop(&self.player, blend, dissolve, clock);
        let lattice = self.viewpoint.lattice(region);
        let is_lit = |pixel| {
            let cell = lattice.cell_at(pixel);
            cells.rect().contains(cell) && cells[cell] != dissolve.backdrop
        };
        let surroundings = Surroundings {
            screen: self.viewpoint.screen,
            subject: self.viewpoint.subject(),
            is_lit: &is_lit,
            inks: Inks::new(dissolve.page, self.theme, self.cue.preferences.brightness),
        };
        let overlay = self.caption.as_mut().and_then(|caption| {
            caption.overlay(clock, dissolve.presence, &surroundings, &mut self.take.dice)
        });
        Picture {
            ground: self.darkroom.ground(lattice, region, dissolve),
            cells,
            overlay,
        }
    }

    /// Lets the scene see how its picture has come out.
    pub fn watch(&mut self, canvas: &Canvas<Color>) {
        self.darkroom.calming.watch(canvas, self.timetable.clock);
    }

    pub fn refit(&mut self, screen: Size) {
        if screen != self.viewpoint.screen {
            self.viewpoint.refit(screen);
            self.caption.iter_mut().for_each(Caption::unplace);
        }
    }

    pub fn announce(&mut self, words: Words) {
        self.caption = Some(Caption::at_once(words, self.timetable.clock));
        self.pictured = None;
    }

    /// Shows the `words`, or takes them away if they are showing.
    pub fn toggle(&mut self, words: Words) {
        let clock = self.timetable.clock;
        self.pictured = None;
        let has_them = |caption: &mut Caption| caption.words == words && caption.is_showing(clock);
        if self.caption.take_if(has_them).is_none() {
            self.announce(words);
        }
    }

    /// Asks for a preset that plays the scene again from its opening.
    pub fn save(&self) -> Request {
        let draft = snapshot::draft(&self.take, self.theme);
        Request::Save(self.take.preset.slug.clone(), Document::Preset(draft))
    }
}
