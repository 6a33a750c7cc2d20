//! Starting the preview, and reloading it when its file is saved.

use std::sync::mpsc::channel;

use super::watcher::Watcher;
use super::{Aids, Preview};
use crate::console;
use crate::core::base::Result;
use crate::core::preset::Preset;
use crate::platform::system;
use crate::runner;

/// Shows `preset`. If its files can be read again, `reload` does that each time that one is saved.
pub fn run(
    preset: Preset,
    seed: u64,
    number_from: u64,
    aids: Aids,
    reload: Option<impl Fn() -> Result<Preset> + Clone + Send + 'static>,
) -> Result<()> {
    let unsuited = preset
        .appearance
        .look
        .and_then(|look| look.why_not_under(&preset.rule));
    unsuited.iter().for_each(console::warn);
    let mut watcher = Watcher::new(preset.files.clone());
    let title = format!("{} - lifereel", preset.name);
    let mut preview = Preview::new(preset, seed, number_from, aids)?;
    let screen = system().open(&title, preview.window_size(system().max_window_size()))?;
    runner::save_when_made_to_exit();

    // A reload happens in the background, and may find that the preset now places other files.
    let (found, files_found) = channel();
    runner::run(screen, &mut preview, |preview| {
        if let Some(files) = files_found.try_iter().last() {
            watcher.follow(files);
        }
        let Some(reload) = reload.as_ref().filter(|_| watcher.has_new_save()).cloned() else {
            return Ok(());
        };
        let found = found.clone();
        preview.reload(move || {
            let preset = reload()?;
            // Sending fails only if the window has closed meanwhile.
            let _ = found.send(preset.files.clone());
            Ok(preset)
        })
    })
}
