//! What the screensaver plays: the one place where its flags meet the settings file.

use std::path::PathBuf;

use super::config::{Config, Entry, Finder};
use super::drawing::clock;
use super::{Controls, Options, Playlist, Preferences, Saver};
use crate::console::{self, fresh_seed};
use crate::core::base::{Result, fail, misuse};
use crate::core::preset::{Overrides, Source};
use crate::platform::system;

pub struct Setup {
    scenes: Scenes,
    preferences: Preferences,
    /// The seed that a flag gives.
    seed: Option<u64>,
}

struct Scenes {
    entries: Vec<Entry>,
    /// What plays if every entry fails. Scenes that were asked for by name have no stand-ins.
    reserve: Vec<Entry>,
    is_shuffled: bool,
    are_named: bool,
}

impl Setup {
    pub fn load(named: &[PathBuf], options: &Options, flags: &Overrides) -> Result<Self> {
        let config = Config::with_warnings();
        let overrides = Overrides {
            // The show's seed gives each scene its own, so it is no override for the presets.
            seed: None,
            speed: options.speed,
            max_time: options.max_time,
            ..flags.clone()
        };
        let mut finder = Finder::new(&config, overrides);
        let scenes = find_scenes(named, options, &config, &mut finder);
        finder.warnings.iter().for_each(console::warn);
        Ok(Self {
            seed: flags.seed,
            scenes: scenes?,
            preferences: preferences(options, &config),
        })
    }

    /// Has the first scene say how to find the keys and the settings, unless scenes were named.
    pub fn with_a_hint(mut self) -> Self {
        self.preferences.has_a_hint = !self.scenes.are_named;
        self
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(fresh_seed)
    }

    pub fn saver(&self, seed: u64, controls: Controls) -> Saver {
        let Scenes {
            entries,
            reserve,
            is_shuffled,
            are_named,
        } = &self.scenes;
        let arrange = if *is_shuffled {
            Playlist::shuffled
        } else {
            Playlist::in_order
        };
        let mut playlist = arrange(entries.clone(), seed).with_reserve(reserve.clone());
        // Whoever gives both a name and a seed wants those very cells.
        if *are_named && self.seed.is_some() {
            playlist = playlist.with_final_seeds();
        }
        Saver::new(playlist, self.preferences.clone(), controls)
    }
}

fn find_scenes(
    named: &[PathBuf],
    options: &Options,
    config: &Config,
    finder: &mut Finder,
) -> Result<Scenes> {
    let mut entries = Vec::new();
    if let Some(places) = &options.cells {
        if !named.is_empty() {
            misuse!("--cells stands in place of a preset; give one or the other");
        }
        entries = finder.named(Source::Places(places.clone()))?;
    }
    for word in named {
        entries.extend(finder.named(Source::find(word)?)?);
    }
    if !entries.is_empty() {
        return Ok(Scenes {
            entries,
            reserve: Vec::new(),
            is_shuffled: false,
            are_named: true,
        });
    }

    finder.check_rule()?;
    let reserve = finder.usual();
    entries = finder.configured();
    if entries.is_empty() {
        if reserve.is_empty() {
            fail!("no built-in preset runs with these flags; leave some out");
        }
        let warning = "the settings leave nothing to play, so the built-in presets are played";
        finder.warnings.push(warning.to_owned());
        entries = reserve.clone();
    }
    Ok(Scenes {
        entries,
        reserve,
        is_shuffled: config.shuffle,
        are_named: false,
    })
}

fn preferences(options: &Options, config: &Config) -> Preferences {
    let usual = Preferences::default();
    // A --speed is exactly that, unless a --pace comes with it.
    let unflagged_pace = if options.speed.is_some() {
        1.0
    } else {
        config.pace
    };
    // A --max-time is exactly that too.
    let unflagged_cap = options
        .max_time
        .map_or(config.scene_time, |_| usual.time_cap);
    Preferences {
        hold: options.hold.map_or(usual.hold, |hold| hold.0),
        time_cap: options.time_cap.map_or(unflagged_cap, |cap| cap.0),
        pace: options.pace.map_or(unflagged_pace, |pace| pace.0),
        brightness: config.brightness as f32,
        themes: config.themes.clone(),
        has_captions: config.captions,
        time_of_day: config.clock.then_some(clock::time_of_day),
        wants_economy: if options.economy || config.economy {
            || true
        } else {
            || system().is_on_battery()
        },
        ..usual
    }
}
