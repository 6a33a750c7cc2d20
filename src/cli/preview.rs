//! `lifereel preview`, and reloading when the file is saved.

use std::sync::mpsc::channel;

use super::flags::{self, Flags, Subject, seed_for};
use super::requests::{Log, run_show};
use super::signals;
use super::watcher::Watcher;
use crate::core::base::Result;
use crate::core::preset::{Overrides, Preset, Rate, Source};
use crate::show::preview::{Aids, Preview};
use crate::window;

/// Look at a preset or pattern file, or draw one; saving the file reloads it
#[derive(clap::Args)]
#[command(mut_group("Subject", |group| group.required(false)))]
#[command(after_help = "\
Press ? in the window for the keys.

Examples:
  lifereel preview                     an empty board to draw on
  lifereel preview prelab --axes --explain
  lifereel preview gun.rle --theme ocean
  xclip -o | lifereel preview -        a pattern copied from a forum")]
pub struct Args {
    #[command(flatten)]
    subject: Option<Subject>,
    /// Steps a second once it runs [default: the preset's, or 10]
    #[arg(long, value_name = "STEPS")]
    speed: Option<Rate>,
    /// Mark why each cell is born, survives or dies, or which state it takes next
    #[arg(long)]
    explain: bool,
    /// Number the rows and columns
    #[arg(long)]
    axes: bool,
    /// Stay on the same generation when the file is reloaded
    #[arg(long)]
    keep_generation: bool,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(args: &Args) -> Result<()> {
    let source = args.subject.as_ref().map(Subject::source).transpose()?;
    let overrides = Overrides {
        speed: args.speed,
        ..args.flags.overrides()?
    };
    let preset = match &source {
        Some(source) => flags::load(source, &overrides)?,
        None => Preset::blank(&overrides)?,
    };
    // Standard input cannot be read twice, so then there is nothing to watch.
    let files = match source {
        Some(Source::StandardInput) => Vec::new(),
        _ => preset.files.clone(),
    };
    let mut watcher = Watcher::new(files);
    let title = format!("{} - lifereel", preset.name);
    let seed = seed_for(&preset);
    let aids = Aids {
        explain: args.explain,
        axes: args.axes,
        keeps_generation: args.keep_generation,
    };
    let mut preview = Preview::new(preset, seed, args.flags.number_from(), aids)?;
    let screen = window::open(&title, preview.window_size(window::room()))?;
    signals::save_when_made_to_exit();

    // A reload happens in the background, and may find that the preset now places other files.
    let (found, files_found) = channel();
    run_show(screen, &mut preview, Log::Discard, |preview| {
        if let Some(files) = files_found.try_iter().last() {
            watcher.follow(files);
        }
        let Some(source) = source.as_ref().filter(|_| watcher.has_new_save()).cloned() else {
            return Ok(());
        };
        let overrides = overrides.clone();
        let found = found.clone();
        preview.reload(move || {
            let preset = flags::load(&source, &overrides)?;
            // Sending fails only if the window has closed meanwhile.
            let _ = found.send(preset.files.clone());
            Ok(preset)
        })
    })
}
