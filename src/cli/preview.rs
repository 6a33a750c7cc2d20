//! `lifereel preview`.

use super::flags::{self, Flags, SourceArgs, seed_for};
use crate::core::base::Result;
use crate::core::preset::{Overrides, Preset, Rate, Source};
use crate::preview::{self, Aids};

/// Look at a preset or pattern file, or draw one; saving the file reloads it
#[derive(clap::Args)]
#[command(mut_group("SourceArgs", |group| group.required(false)))]
#[command(after_help = "\
Press ? in the window for the keys.

Examples:
  lifereel preview                     an empty board to draw on
  lifereel preview prelab --axes --explain
  lifereel preview gun.rle --theme ocean
  xclip -o | lifereel preview -        a pattern copied from a forum")]
pub struct Args {
    #[command(flatten)]
    subject: Option<SourceArgs>,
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
    let source = args.subject.as_ref().map(SourceArgs::source).transpose()?;
    let overrides = Overrides {
        speed: args.speed,
        ..args.flags.overrides()?
    };
    let preset = match &source {
        Some(source) => flags::load(source, &overrides)?,
        None => Preset::blank(&overrides)?,
    };
    // Standard input cannot be read twice.
    let source = source.filter(|source| *source != Source::StandardInput);
    let reload = source.map(|source| move || flags::load(&source, &overrides));
    let seed = seed_for(&preset);
    let aids = Aids {
        explain: args.explain,
        axes: args.axes,
        keeps_generation: args.keep_generation,
    };
    preview::run(preset, seed, args.flags.number_from(), aids, reload)
}
