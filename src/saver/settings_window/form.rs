//! What the settings window says just now, and the change that each control makes.

use crate::core::preset::Overrides;
use crate::core::render::Theme;
use crate::saver::PACES;
use crate::saver::config::{Change, Config, Entry, Finder, Switch};

const BRIGHTNESSES: [f64; 9] = [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0];

pub const SWITCHES: [Switch; 3] = [Switch::Shuffle, Switch::Captions, Switch::Economy];

/// Something that can be clicked, or reached with the keys.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Control {
    Scene(usize),
    Theme(usize),
    Slider(Slider),
    Switch(Switch),
    Done,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slider {
    Pace,
    Brightness,
}

impl Slider {
    /// The values that it can be set to, in order. The file may hold others.
    pub fn stops(self) -> &'static [f64] {
        match self {
            Self::Pace => &PACES,
            Self::Brightness => &BRIGHTNESSES,
        }
    }
}

pub struct Checkbox<T> {
    pub item: T,
    pub is_ticked: bool,
}

pub struct Form {
    pub scenes: Vec<Checkbox<Entry>>,
    pub themes: Vec<Checkbox<Theme>>,
    config: Config,
}

impl Form {
    /// Offers every built-in scene, and after them whatever else `config` lists.
    pub fn new(config: Config) -> Self {
        let mut finder = Finder::new(&config, Overrides::default());
        let listed = finder.listed();
        let listed_ids: Vec<Option<String>> = listed.iter().map(Entry::id).collect();
        let mut scenes = Vec::new();
        for entry in finder.built_in() {
            let is_ticked = listed_ids.contains(&entry.id()) && !config.excludes(&entry);
            scenes.push(Checkbox {
                item: entry,
                is_ticked,
            });
        }
        // One file of a folder that is excluded whole cannot be brought back by a tick.
        for entry in listed {
            let is_offered =
                entry.is_built_in() && scenes.iter().any(|scene| scene.item.id() == entry.id());
            if !is_offered && !config.excludes_folder_of(&entry) {
                let is_ticked = !config.excludes(&entry);
                scenes.push(Checkbox {
                    item: entry,
                    is_ticked,
                });
            }
        }
        let choice = |item| Checkbox {
            is_ticked: config.themes.contains(&item),
            item,
        };
        let mut themes: Vec<Checkbox<Theme>> = Theme::all().map(choice).collect();
        // The flat themes are made for handouts, so they come last.
        themes.sort_by_key(|theme| theme.item.is_flat());
        Self {
            scenes,
            themes,
            config,
        }
    }

    /// Every control, in the order that Tab goes through them.
    pub fn controls(&self) -> impl Iterator<Item = Control> + use<> {
        let scenes = (0..self.scenes.len()).map(Control::Scene);
        let themes = (0..self.themes.len()).map(Control::Theme);
        let sliders = [Slider::Pace, Slider::Brightness].map(Control::Slider);
        let last = SWITCHES
            .map(Control::Switch)
            .into_iter()
            .chain([Control::Done]);
        scenes.chain(themes).chain(sliders).chain(last)
    }

    pub fn is_on(&self, switch: Switch) -> bool {
        match switch {
            Switch::Shuffle => self.config.shuffle,
            Switch::Captions => self.config.captions,
            Switch::Economy => self.config.economy,
        }
    }

    pub fn value(&self, slider: Slider) -> f64 {
        match slider {
            Slider::Pace => self.config.pace,
            Slider::Brightness => self.config.brightness,
        }
    }

    /// The index of the stop that is nearest the slider's value.
    pub fn stop(&self, slider: Slider) -> usize {
        let distance = |index: &usize| (slider.stops()[*index] - self.value(slider)).abs();
        let nearest = (0..slider.stops().len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.unwrap_or(0)
    }

    /// Moves `slider` to a `stop`, and gives the change if that makes one.
    pub fn slide(&mut self, slider: Slider, stop: usize) -> Option<Change> {
        let value = *slider.stops().get(stop)?;
        if value == self.value(slider) {
            return None;
        }
        Some(match slider {
            Slider::Pace => {
                self.config.pace = value;
                Change::Pace(value)
            }
            Slider::Brightness => {
                self.config.brightness = value;
                Change::Brightness(value)
            }
        })
    }

    /// Gives the change, unless the scene is the last that is ticked.
    pub fn toggle_scene(&mut self, index: usize) -> Option<Change> {
        let scene = toggle(&mut self.scenes, index)?;
        let change = if scene.is_ticked {
            Change::Include
        } else {
            Change::Exclude
        };
        Some(change(scene.item.clone()))
    }

    /// Gives the change, unless the theme is the last that is ticked.
    pub fn toggle_theme(&mut self, index: usize) -> Option<Change> {
        toggle(&mut self.themes, index)?;
        let ticked = self.themes.iter().filter(|theme| theme.is_ticked);
        Some(Change::Themes(ticked.map(|theme| theme.item).collect()))
    }

    pub fn toggle_switch(&mut self, switch: Switch) -> Change {
        let is_on = match switch {
            Switch::Shuffle => &mut self.config.shuffle,
            Switch::Captions => &mut self.config.captions,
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

fn toggle<T>(choices: &mut [Checkbox<T>], index: usize) -> Option<&Checkbox<T>> {
    if choices[index].is_ticked && count_ticked(choices) == 1 {
        return None;
    }
    choices[index].is_ticked ^= true;
    Some(&choices[index])
}
