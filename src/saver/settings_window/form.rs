//! What the settings window says just now, and the change that each control makes.

use std::ops::Range;

use super::families::Family;
use crate::core::preset::Overrides;
use crate::core::render::Theme;
use crate::saver::PACES;
use crate::saver::config::{Change, Config, Entry, Finder, Switch};

const BRIGHTNESSES: [f64; 9] = [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0];

// These are in seconds.
const WAITS: [f64; 10] = [
    30.0, 60.0, 120.0, 180.0, 240.0, 300.0, 600.0, 900.0, 1800.0, 3600.0,
];
const SCENE_TIMES: [f64; 7] = [10.0, 15.0, 20.0, 30.0, 45.0, 60.0, f64::INFINITY];

/// These presets are lessons, and make no sense as a screensaver.
const LESSONS: [&str; 4] = ["diehard", "glider", "prelab", "still-lifes"];

pub const SLIDERS: [Slider; 3] = [Slider::Pace, Slider::Brightness, Slider::SceneTime];
pub const SWITCHES: [Switch; 4] = [
    Switch::Shuffle,
    Switch::Captions,
    Switch::Clock,
    Switch::Economy,
];

/// Something that can be clicked, or reached with the keys.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Control {
    StartWhenIdle,
    TryIt,
    /// These tick or untick one family, or else every scene.
    All(Option<Family>),
    None(Option<Family>),
    Scene(usize),
    Theme(usize),
    Slider(Slider),
    Switch(Switch),
    Done,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slider {
    Wait,
    Pace,
    Brightness,
    SceneTime,
}

impl Slider {
    /// The values that it can be set to, in order. The file may hold others.
    pub fn stops(self) -> &'static [f64] {
        match self {
            Self::Wait => &WAITS,
            Self::Pace => &PACES,
            Self::Brightness => &BRIGHTNESSES,
            Self::SceneTime => &SCENE_TIMES,
        }
    }
}

pub struct Checkbox<T> {
    pub item: T,
    pub is_ticked: bool,
}

pub struct Form {
    /// They are in the order of their families.
    pub scenes: Vec<Checkbox<Entry>>,
    pub families: Vec<(Family, Range<usize>)>,
    pub themes: Vec<Checkbox<Theme>>,
    config: Config,
}

impl Form {
    /// Offers what suits a screensaver, and whatever else `config` lists.
    pub fn new(config: Config) -> Self {
        let mut finder = Finder::new(&config, Overrides::default());
        let mut entries = finder.listed();
        let listed_ids = Vec::from_iter(entries.iter().map(Entry::id));
        // One file of a folder that is excluded whole cannot be brought back by a tick.
        entries.retain(|entry| !config.excludes_folder_of(entry));
        let is_another = |entry: &Entry| {
            !listed_ids.contains(&entry.id()) && !LESSONS.contains(&entry.name().as_str())
        };
        entries.extend(finder.built_in().into_iter().filter(is_another));
        entries.sort_by_cached_key(Family::of);

        let mut families: Vec<(Family, Range<usize>)> = Vec::new();
        for members in entries.chunk_by(|a, b| Family::of(a) == Family::of(b)) {
            let start = families.last().map_or(0, |(_, before)| before.end);
            families.push((Family::of(&members[0]), start..start + members.len()));
        }
        let scene = |item: Entry| Checkbox {
            is_ticked: listed_ids.contains(&item.id()) && !config.excludes(&item),
            item,
        };
        let theme = |item| Checkbox {
            is_ticked: config.themes.contains(&item),
            item,
        };
        // The flat themes are made for handouts.
        let mut themes = Vec::from_iter(
            Theme::all()
                .map(theme)
                .filter(|theme| theme.is_ticked || !theme.item.is_flat()),
        );
        themes.sort_by_key(|theme| theme.item.is_flat());
        Self {
            scenes: entries.into_iter().map(scene).collect(),
            families,
            themes,
            config,
        }
    }

    /// Every control, in the order that Tab goes through them.
    pub fn controls(&self) -> Vec<Control> {
        let mut controls = vec![
            Control::StartWhenIdle,
            Control::Slider(Slider::Wait),
            Control::TryIt,
            Control::All(None),
            Control::None(None),
        ];
        for (family, members) in &self.families {
            controls.extend([Control::All(Some(*family)), Control::None(Some(*family))]);
            controls.extend(members.clone().map(Control::Scene));
        }
        controls.extend((0..self.themes.len()).map(Control::Theme));
        controls.extend(SLIDERS.map(Control::Slider));
        controls.extend(SWITCHES.map(Control::Switch));
        controls.push(Control::Done);
        controls
    }

    /// The indices of a `family`'s scenes, or else of all.
    pub fn members(&self, family: Option<Family>) -> Range<usize> {
        let found = self.families.iter().find(|(own, _)| Some(*own) == family);
        found.map_or(0..self.scenes.len(), |(_, members)| members.clone())
    }

    pub fn is_on(&self, switch: Switch) -> bool {
        match switch {
            Switch::Shuffle => self.config.shuffle,
            Switch::Captions => self.config.captions,
            Switch::Clock => self.config.clock,
            Switch::Economy => self.config.economy,
        }
    }

    pub fn value(&self, slider: Slider) -> f64 {
        match slider {
            Slider::Wait => self.config.idle_after as f64,
            Slider::Pace => self.config.pace,
            Slider::Brightness => self.config.brightness,
            Slider::SceneTime => self.config.scene_time,
        }
    }

    /// The index of the stop that is nearest the slider's value.
    pub fn stop(&self, slider: Slider) -> usize {
        let [below, above] = [0, 1].map(|skipped| slider.stops().iter().skip(skipped));
        below
            .zip(above)
            .take_while(|&(below, above)| self.value(slider) >= (below + above) / 2.0)
            .count()
    }

    /// Moves `slider` to a `stop`, and gives the change if that makes one.
    pub fn slide(&mut self, slider: Slider, stop: usize) -> Option<Change> {
        let value = *slider.stops().get(stop)?;
        if value == self.value(slider) {
            return None;
        }
        Some(match slider {
            Slider::Wait => {
                self.set_wait(value as u64);
                Change::IdleAfter(value as u64)
            }
            Slider::Pace => {
                self.config.pace = value;
                Change::Pace(value)
            }
            Slider::Brightness => {
                self.config.brightness = value;
                Change::Brightness(value)
            }
            Slider::SceneTime => {
                self.config.scene_time = value;
                Change::SceneTime(value)
            }
        })
    }

    pub fn wait(&self) -> u64 {
        self.config.idle_after
    }

    pub fn set_wait(&mut self, seconds: u64) {
        self.config.idle_after = seconds;
    }

    pub fn tick_scenes(&mut self, indices: Range<usize>, is_ticked: bool) -> Change {
        let mut changed = Vec::new();
        for scene in &mut self.scenes[indices] {
            if std::mem::replace(&mut scene.is_ticked, is_ticked) != is_ticked {
                changed.push(scene.item.clone());
            }
        }
        match is_ticked {
            true => Change::Include(changed),
            false => Change::Exclude(changed),
        }
    }

    /// Gives the change, unless the theme is the last that is ticked.
    pub fn toggle_theme(&mut self, index: usize) -> Option<Change> {
        if self.themes[index].is_ticked && count_ticked(&self.themes) == 1 {
            return None;
        }
        self.themes[index].is_ticked ^= true;
        let ticked = self.themes.iter().filter(|theme| theme.is_ticked);
        Some(Change::Themes(ticked.map(|theme| theme.item).collect()))
    }

    pub fn toggle_switch(&mut self, switch: Switch) -> Change {
        let is_on = match switch {
            Switch::Shuffle => &mut self.config.shuffle,
            Switch::Captions => &mut self.config.captions,
            Switch::Clock => &mut self.config.clock,
            Switch::Economy => &mut self.config.economy,
        };
        *is_on = !*is_on;
        Change::Switch(switch, *is_on)
    }
}

pub fn count_ticked<T>(choices: &[Checkbox<T>]) -> usize {
    choices.iter().filter(|choice| choice.is_ticked).count()
}

/// The index of the first that is ticked, or else of the first.
pub fn first_ticked<T>(choices: &[Checkbox<T>]) -> usize {
    choices
        .iter()
        .position(|choice| choice.is_ticked)
        .unwrap_or(0)
}
