//! `lifereel preview`.

use std::path::PathBuf;
use std::sync::Arc;

use super::flags::{self, Flags};
use crate::console::{self, fresh_seed};
use crate::core::base::{Result, fail};
use crate::core::preset::{Overrides, Preset, Rate, Source, files_under};
use crate::preview::{self, Aids, Presets};

/// Look at a preset or pattern file, or draw one; saving the file reloads it
#[derive(clap::Args)]
#[command(after_help = "\
Press ? in the window for the keys.

Examples:
  lifereel preview                     an empty board to draw on
  lifereel preview prelab --axes --explain
  lifereel preview block blinker glider lecture/
  lifereel preview gun.rle --theme ocean
  xclip -o | lifereel preview -        a pattern copied from a forum")]
pub struct Args {
    /// Built-in names, TOML presets, pattern files (.rle, .mc, .zip and more), folders of those,
    /// or - for standard input; Tab goes to the next
    #[arg(value_name = "PRESET")]
    presets: Vec<PathBuf>,
    /// Live cells in place of a preset, as in "[2][4] [3][4]"
    #[arg(long, value_name = "PLACES", conflicts_with = "presets")]
    cells: Option<String>,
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

/// One of the presets to go through.
struct Entry {
    source: Source,
    /// A folder's files are read only when their turn comes, and may turn out to be no patterns.
    is_from_a_folder: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let overrides = Overrides {
        speed: args.speed,
        ..args.flags.overrides()?
    };
    let presets = presets(args.entries()?, overrides)?;
    let seed = match args.flags.seed {
        None if presets.may_be_random => fresh_seed(),
        seed => seed.unwrap_or(0),
    };
    let aids = Aids {
        explain: args.explain,
        axes: args.axes,
        keeps_generation: args.keep_generation,
    };
    preview::run(presets, seed, args.flags.number_from(), aids)
}

impl Args {
    fn entries(&self) -> Result<Vec<Entry>> {
        let named = |source| Entry {
            source,
            is_from_a_folder: false,
        };
        let mut entries = Vec::from_iter(self.cells.clone().map(Source::Places).map(named));
        for word in &self.presets {
            match Source::find(word)? {
                Source::File(folder) if folder.is_dir() => {
                    let files = files_under(&folder)?
                        .filter_map(|file| file.inspect_err(|error| console::warn(error)).ok());
                    let count = entries.len();
                    entries.extend(files.map(|file| Entry {
                        source: Source::File(file),
                        is_from_a_folder: true,
                    }));
                    if entries.len() == count {
                        fail!(
                            "{} holds no preset or pattern; name another folder",
                            folder.display()
                        );
                    }
                }
                source => entries.push(named(source)),
            }
        }
        Ok(entries)
    }
}

/// Loads all that were named, so that a mistake shows before a lecture and not during it.
fn presets(entries: Vec<Entry>, overrides: Overrides) -> Result<Presets> {
    let mut first = entries
        .is_empty()
        .then(|| Preset::blank(&overrides))
        .transpose()?
        .map(|blank| (blank, 0));
    let mut may_be_random = entries.iter().any(|entry| entry.is_from_a_folder);
    // Standard input cannot be read twice.
    let mut from_standard_input = None;
    for (
        index,
        Entry {
            source,
            is_from_a_folder,
        },
    ) in entries.iter().enumerate()
    {
        if *is_from_a_folder && first.is_some() {
            continue;
        }
        match flags::load(source, &overrides) {
            Err(error) if *is_from_a_folder => console::warn(format!("skipping {error}")),
            loaded => {
                let preset = loaded?;
                may_be_random |= preset.is_random() && preset.seed.is_none();
                if *source == Source::StandardInput {
                    from_standard_input = Some(preset.clone());
                }
                first.get_or_insert((preset, index));
            }
        }
    }
    let Some(first) = first else {
        fail!("none of these files is a preset or a pattern; name another folder");
    };
    let count = entries.len().max(1);
    let load = move |index: usize| match (&entries[index].source, &from_standard_input) {
        (Source::StandardInput, Some(preset)) => Ok(preset.clone()),
        (source, _) => flags::load(source, &overrides),
    };
    Ok(Presets {
        count,
        may_be_random,
        first,
        load: Arc::new(load),
    })
}
