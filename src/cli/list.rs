//! `lifereel list`.

use crate::console;
use crate::core::base::words::{did_you_mean, excerpt};
use crate::core::base::{Result, fail};
use crate::core::preset::library::{self, Kind};
use crate::core::preset::{Overrides, Preset};

/// List the built-in presets
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lifereel list
  lifereel list --kind oscillator
  lifereel list --print prelab-rules > rules.toml
  lifereel list | grep -i conway")]
pub struct Args {
    /// Only still-life, oscillator, spaceship, methuselah, gun, puffer, eater, reflector, scene or
    /// figure
    #[arg(long)]
    kind: Option<Kind>,
    /// Print this preset's file, to change or translate it
    #[arg(long, value_name = "NAME", conflicts_with = "kind")]
    print: Option<String>,
}

pub fn run(args: &Args) -> Result<()> {
    if let Some(name) = &args.print {
        let Some(built_in) = library::find(name) else {
            let suggestion = did_you_mean(name, library::names());
            fail!(
                "there is no built-in preset '{}'; {suggestion}`lifereel list` names them all",
                excerpt(name)
            );
        };
        return console::print(built_in.text.trim_end());
    }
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
