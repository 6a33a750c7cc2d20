//! `lifereel saver`, which is also what `lifereel` alone does.

use std::path::PathBuf;

use super::flags::Flags;
use crate::core::base::Result;
use crate::core::preset::{Feature, Overrides};
use crate::saver;

/// Run the screensaver
#[derive(clap::Args)]
#[command(after_help = "\
Keys, in a window: ? lists them all, Esc or Q quits, Space pauses, N and P go to the next and the
previous scene, F fills the screen, S saves the scene as a preset, and O opens the settings.

Examples:
  lifereel saver --fullscreen               until a key or the mouse is touched
  lifereel saver spirals acorn --theme ember
  lifereel saver ~/patterns --max-time 30   every file in a folder and its subfolders")]
pub struct Args {
    /// What to play, in this order; with none, what `lifereel settings` has ticked
    #[arg(value_name = "PRESET or FOLDER")]
    pub presets: Vec<PathBuf>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub own: saver::Options,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(named: &[PathBuf], options: &Options) -> Result<()> {
    saver::run(named, &options.own, &options.overrides()?)
}

impl Options {
    pub fn overrides(&self) -> Result<Overrides> {
        self.flags
            .warn_of_lacking(Feature::Numbers, "the saver counts in steps");
        self.flags.overrides()
    }
}
