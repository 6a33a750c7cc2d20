//! How a scene is played, resolved once from its preset, the user's preferences and the defaults.

use crate::core::automaton::World;
use crate::core::base::{Budget, Color, Oklch, Rng};
use crate::core::preset::Preset;
use crate::core::render::Theme;

/// The paces that keys and the settings window offer.
pub const PACES: [f64; 9] = [0.25, 0.35, 0.5, 0.7, 1.0, 1.4, 2.0, 3.0, 4.0];

/// Steps a second.
const SPEED: f64 = 15.0;

// These are in seconds.
const HOLD: f64 = 4.0;
const MAX_TIME: f64 = 120.0;
const DISSOLVE: f64 = 2.6;
const MAX_HEAD_START: f64 = 20.0;

/// A head start may take about a tenth of a second.
const HEAD_START_WORK: Budget = Budget::new(1 << 30);

/// The steps that a soup takes out of sight if it starts as static.
const WARM_UP: u64 = 40;

/// What the flags and the settings file say of every scene, beyond the keys that a preset has.
#[derive(Debug, Clone)]
pub struct Preferences {
    /// The seconds for which a finished board runs on.
    pub hold: f64,
    /// The seconds that no scene outlasts, whatever its own length.
    pub time_cap: f64,
    /// What each scene's own speed is multiplied by.
    pub pace: f64,
    pub brightness: f32,
    /// The themes for presets that have none. There is at least one.
    pub themes: Vec<Theme>,
    /// Scenes begin when they are well under way, as a sample of them should.
    pub has_a_head_start: bool,
    pub has_captions: bool,
    /// The caption tells a newcomer what the keys can do.
    pub has_a_hint: bool,
    /// If there is to be a clock, this gives the seconds since midnight.
    pub time_of_day: Option<fn() -> u32>,
    /// Whether to keep the camera still, and spend no frames between steps. It is asked for each
    /// scene, since a laptop may be unplugged at any time.
    pub wants_economy: fn() -> bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            hold: HOLD,
            time_cap: f64::INFINITY,
            pace: 1.0,
            brightness: 1.0,
            themes: Theme::GLOWING.to_vec(),
            has_a_head_start: false,
            has_captions: true,
            has_a_hint: false,
            time_of_day: None,
            wants_economy: || false,
        }
    }
}

impl Preferences {
    /// One of the themes at random, but if it can be helped not the one whose `backdrop` is on the
    /// screen.
    pub(super) fn pick_theme(&self, rng: &mut Rng, backdrop: Option<Color>) -> Theme {
        let themes = &self.themes;
        let pick = rng.below(themes.len());
        let is_a_repeat = backdrop == Some(Oklch::dimmed(themes[pick].background, self.brightness));
        themes[(pick + usize::from(is_a_repeat)) % themes.len()]
    }
}

/// All times are in seconds.
#[derive(Debug, Clone, Copy)]
pub struct SceneSettings {
    /// The preset's own steps a second, before any pace.
    pub own_speed: f64,
    /// The preset's own longest time, before any cap.
    pub own_max_time: f64,
    pub max_time: f64,
    pub hold: f64,
    /// Only one step in this many is shown, so that a rule whose empty space strobes looks steady.
    pub stride: u64,
    /// The steps taken before the scene appears.
    pub unseen_steps: u64,
    /// How long the scene takes to appear, while the one before plays on.
    pub dissolve: f64,
    /// Repeating is the point of the scene, and no reason to end it.
    pub is_showpiece: bool,
    pub is_economical: bool,
}

impl SceneSettings {
    /// The steps after the unseen ones that bring a scene from this `opening` well under way.
    pub fn head_start(&self, opening: &World) -> u64 {
        let wanted = self.own_speed * MAX_HEAD_START.min(self.own_max_time / 3.0);
        (wanted as u64).min(opening.steps_within(HEAD_START_WORK)) / self.stride * self.stride
    }

    pub fn resolve(preset: &Preset, preferences: &Preferences) -> Self {
        let hints = &preset.saver;
        let own_max_time = hints.max_time.map_or(MAX_TIME, |time| time.0);
        let max_time = own_max_time.min(preferences.time_cap);
        let usual_warm_up = if preset.is_harsh() { WARM_UP } else { 0 };
        let warm_up = hints.warm_up.map_or(usual_warm_up, |steps| steps.0 as u64);
        let stride = preset.rule.period_of_space();
        let unseen_steps = preset.skip.saturating_add(warm_up);
        let is_economical = (preferences.wants_economy)();
        // Even a very short scene spends most of its time in full view.
        let dissolve = DISSOLVE.min(max_time / 4.0);
        Self {
            own_speed: hints.speed.map_or(SPEED, |speed| speed.0),
            own_max_time,
            max_time,
            hold: preferences.hold,
            stride,
            unseen_steps: unseen_steps
                .checked_next_multiple_of(stride)
                .unwrap_or(u64::MAX),
            // A dissolve paints two whole pictures for each frame.
            dissolve: if is_economical {
                dissolve / 2.0
            } else {
                dissolve
            },
            is_showpiece: hints.showpiece,
            is_economical,
        }
    }
}
