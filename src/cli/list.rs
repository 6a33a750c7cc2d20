//! `lifereel list`.

use crate::console;
use crate::core::base::Result;
use crate::core::preset::library::{self, Kind};
use crate::core::preset::{Overrides, Preset};

/// List the built-in presets
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lifereel list
  lifereel list --kind oscillator
  lifereel list | grep -i conway")]
pub struct Args {
    /// Only still-life, oscillator, spaceship, methuselah, gun, puffer, eater, reflector, scene or
    /// figure
    #[arg(long)]
    kind: Option<Kind>,
}

pub fn run(args: &Args) -> Result<()> {
    let wanted = library::all().filter(|preset| args.kind.is_none_or(|kind| kind == preset.kind));
    let width = wanted
        .clone()
        .map(|preset| preset.name.len())
        .max()
        .unwrap_or(0);
    for built_in in wanted {
        let preset = Preset::load(&built_in.into(), &Overrides::default())?;
        let name = built_in.name;
        let description = preset.description.unwrap_or_default();
        let credit = preset
            .discoverer
            .map(|who| format!(" ({who})"))
            .unwrap_or_default();
        console::print(format!("{name:width$}  {description}{credit}"))?;
    }
    Ok(())
}
