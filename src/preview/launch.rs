//! Starting the preview, loading each of its presets, and reloading one when its file is saved.

use std::sync::Arc;
use std::sync::mpsc::channel;

use super::preset_list::PresetList;
use super::watcher::Watcher;
use super::{Aids, Preview};
use crate::console;
use crate::core::base::Result;
use crate::core::preset::Preset;
use crate::platform::system;
use crate::runner;

/// The presets to go through.
pub struct Presets {
    pub count: usize,
    /// A seed has to be chosen for them.
    pub may_be_random: bool,
    /// The one to start with, and its index.
    pub first: (Preset, usize),
    /// Reads the preset of an index afresh.
    pub load: Arc<dyn Fn(usize) -> Result<Preset> + Send + Sync>,
}

pub fn run(presets: Presets, seed: u64, number_from: u64, aids: Aids) -> Result<()> {
    let Presets {
        count,
        first: (preset, index),
        load,
        ..
    } = presets;
    let unsuited = preset
        .appearance
        .look
        .and_then(|look| look.why_not_under(&preset.rule));
    unsuited.iter().for_each(console::warn);
    let mut watcher = Watcher::new(preset.files.clone());
    let title = format!(
        "{} - lifereel",
        if count == 1 { &preset.name } else { "Preview" }
    );
    let mut preview = Preview::new(preset, seed, number_from, aids)?;
    preview.preset_list = PresetList::new(index, count);
    let screen = system().open(&title, preview.window_size(system().max_window_size()))?;
    runner::save_when_made_to_exit();

    // Loading happens in the background, and finds the files that are to be watched from then on.
    let (found, files_found) = channel();
    runner::run(screen, &mut preview, |preview| {
        let index = preview.preset_list.index;
        if let Some((_, files)) = files_found
            .try_iter()
            .filter(|(own, _)| *own == index)
            .last()
        {
            watcher.follow(files);
        }
        let (found, load) = (found.clone(), load.clone());
        let load = move || {
            let preset = load(index)?;
            // Sending fails only if the window has closed meanwhile.
            let _ = found.send((index, preset.files.clone()));
            Ok(preset)
        };
        if preview.preset_list.take_move() {
            watcher.follow(Vec::new());
            preview.open(load)
        } else if watcher.has_new_save() {
            preview.reload(load)
        } else {
            Ok(())
        }
    })
}
