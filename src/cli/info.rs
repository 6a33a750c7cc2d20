//! `lifereel info`.

use serde::Serialize;

use super::flags::{self, Flags, SourceArgs, seed_for};
use super::progress::Bar;
use crate::console;
use crate::core::analysis::{Fate, Forecast};
use crate::core::automaton::World;
use crate::core::base::words::counted;
use crate::core::base::{Point, Result};
use crate::core::preset::Feature;
use crate::core::preset::Preset;

/// Say what a pattern is, and what becomes of it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lifereel info r-pentomino
  lifereel info glider --json
  lifereel info soup --seed 7 --limit 500000")]
pub struct Args {
    #[command(flatten)]
    subject: SourceArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// How many steps to watch, unless the fate is proved sooner [default: as many as are quick]
    #[arg(long, value_name = "STEPS")]
    limit: Option<u64>,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Serialize)]
struct Facts<'a> {
    name: &'a str,
    rule: String,
    edges: &'a str,
    population: u64,
    width: usize,
    height: usize,
    fate: &'a str,
    settles_after: Option<u64>,
    period: Option<u64>,
    shift: Option<[i64; 2]>,
}

pub fn run(args: &Args) -> Result<()> {
    let preset = flags::load(&args.subject.source()?, &args.flags.overrides()?)?;
    args.flags
        .warn_of_lacking(Feature::Pictures, "info draws nothing");
    args.flags
        .warn_of_lacking(Feature::Numbers, "info counts in steps");
    let mut world = preset.start(preset.natural_size(), seed_for(&preset))?;
    let bar = Bar::new();
    world.advance_to(preset.skip, &bar)?;
    let forecast = Forecast::of(&world, args.limit, &bar)?;
    drop(bar);
    if let Some(warning) = preset.edge_warning(preset.skip + forecast.steps, 1)? {
        console::warn(warning);
    }
    if args.json {
        console::print(json(&preset, &world, forecast.fate))
    } else {
        console::print(prose(&preset, &world, forecast))
    }
}

fn json(preset: &Preset, world: &World, fate: Fate) -> String {
    let size = world.bounds().size();
    let facts = Facts {
        name: &preset.name,
        rule: world.rule().to_string(),
        edges: world.surface().edges().name(),
        population: world.population(),
        width: size.width,
        height: size.height,
        fate: fate.name(),
        settles_after: fate.after(),
        period: fate.period(),
        shift: if let Fate::Spaceship { shift, .. } = fate {
            Some([shift.row, shift.col])
        } else {
            None
        },
    };
    serde_json::to_string(&facts).expect("plain fields always serialise")
}

fn prose(preset: &Preset, world: &World, forecast: Forecast) -> String {
    let mut lines = vec![format!(
        "{}: {} in a box of {}, under {} on {}.",
        preset.name,
        counted(world.population(), "cell"),
        world.bounds().size(),
        world.rule(),
        world.surface()
    )];
    lines.extend(preset.description.clone());
    if let Some(discoverer) = &preset.discoverer {
        lines.push(format!("Found by {discoverer}."));
    }
    lines.push(describe(forecast));
    lines.join("\n")
}

fn describe(Forecast { fate, steps }: Forecast) -> String {
    let watched = counted(steps, "step");
    let what = match fate {
        Fate::Extinct { .. } => "is extinct".to_owned(),
        Fate::Still { .. } => "is a still life".to_owned(),
        Fate::Oscillator { period, .. } => format!("is an oscillator of period {period}"),
        Fate::Spaceship { period, shift, .. } => {
            let heading = heading(shift);
            format!("is a spaceship of period {period}, moving {heading} in each")
        }
        Fate::Settled { period, .. } => {
            let course = match period {
                1 => "is constant".to_owned(),
                _ => format!("repeats every {period} steps"),
            };
            format!("seems settled, with only debris and ships in flight: its population {course}")
        }
        Fate::Growing { period, gain, .. } => {
            let gain = counted(gain, "cell");
            let period = counted(period, "step");
            format!("seems to be growing: its population gains {gain} every {period}")
        }
        Fate::Unsettled => {
            return format!(
                "It is still unsettled after {watched}; a larger --limit looks further."
            );
        }
    };
    let sentence = match fate.after() {
        Some(after @ 1..) => format!("After {} it {what}.", counted(after, "step")),
        _ => format!("It {what}."),
    };
    if fate.is_a_guess() {
        format!("{sentence}\nThat is a guess from {watched}; a larger --limit looks further.")
    } else {
        sentence
    }
}

/// A spaceship's move in words, such as `1 down and 1 right`.
fn heading(shift: Point) -> String {
    let part = |cells: i64, forward, back| match cells {
        0 => None,
        1.. => Some(format!("{cells} {forward}")),
        _ => Some(format!("{} {back}", -cells)),
    };
    let mut parts = Vec::from_iter(part(shift.row, "down", "up"));
    parts.extend(part(shift.col, "right", "left"));
    parts.join(" and ")
}
