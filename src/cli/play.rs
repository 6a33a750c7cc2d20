//! `lifereel play`.

use std::path::PathBuf;

use clap::value_parser;

use super::flags::Flags;
use crate::console::{given, warn_unused};
use crate::core::base::Result;
use crate::core::preset::{Feature, Preset, Rate, Source};
use crate::game;

/// Play the rock-paper-scissors tile game
#[derive(clap::Args)]
#[command(after_help = "\
Click to place tiles in turn. The buttons do the rest, and ? lists the keys.

Examples:
  lifereel play
  lifereel play five-colours --tiles 3 --size 120x70
  lifereel play output/game-1.toml")]
pub struct Args {
    /// A saved game, or a preset whose matrix, board and look are used [default: the original game]
    preset: Option<PathBuf>,
    /// Tiles for each colour [default: 5]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    tiles: Option<u16>,
    /// Steps a second [default: 20]
    #[arg(long, value_name = "STEPS")]
    speed: Option<Rate>,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(args: &Args) -> Result<()> {
    let source = args
        .preset
        .as_deref()
        .map_or_else(|| Source::built_in("tile-game"), Source::find)?;
    let preset = Preset::load_even_if_empty(&source, &args.flags.overrides()?)?;
    let for_the_start = given([
        ("--skip", args.flags.skip.is_some()),
        ("--seed", args.flags.seed.is_some()),
    ]);
    warn_unused(
        &for_the_start,
        "the game has only the tiles that are played",
    );
    args.flags
        .warn_of_lacking(Feature::Numbers, "the game counts in steps");
    args.flags
        .warn_of_lacking(Feature::Motion, "the game is played with tiles");
    game::run(
        &preset,
        args.tiles.map(usize::from),
        args.speed.map(|speed| speed.0),
    )
}
