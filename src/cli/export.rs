//! `lifereel export`.

use std::io::IsTerminal;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use indicatif::DecimalBytes;

use super::flags::{self, Flags};
use super::progress::Bar;
use crate::console::{self, fresh_seed};
use crate::core::base::words::{counted, printable};
use crate::core::base::{Result, file, misuse};
use crate::core::preset::export::{Flag, needs};
use crate::core::preset::{ExportOptions, Feature, Overrides, Preset, Rate, Source};
use crate::export::{Export, FORMATS, Format, Listener, Options, Summary};

/// Write generations to a file
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lifereel export prelab                          output/prelab.gif
  lifereel export prelab -o prelab.pdf --explain  one figure, with the reason for each change
  lifereel export prelab --worksheet --paper a4   pages to print; --answers key.pdf adds the key
  lifereel export gosper-gun                      a loop with no seam
  lifereel export diehard                         from the start to its death
  lifereel export soup -n 300 --theme ember -o frames/
  lifereel export prelab --alive X --dead - --header -o expected.txt
  lifereel export --cells \"[1][0] [1][1] [1][2]\" -n 2 -o -")]
pub struct Args {
    /// A built-in name, a TOML preset, a pattern file (.rle, .mc, .zip and more), or - for standard
    /// input; several stand side by side
    #[arg(value_name = "PRESET", required_unless_present = "cells")]
    presets: Vec<PathBuf>,
    /// Live cells in place of a preset, as in "[2][4] [3][4]"
    #[arg(long, value_name = "PLACES", conflicts_with = "presets")]
    cells: Option<String>,
    /// x.gif, x.apng, x.mp4, x.webm, folder/, x.png, x.svg, x.pdf, x.html, x.txt, x.json, x.csv,
    /// x.rle, x.mc, or - for text [default: output/NAME.gif]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// The format, whatever the path says
    #[arg(long, ignore_case = true, value_parser = format_parser())]
    format: Option<&'static Format>,
    /// How many generations [default: the preset's; or what suits the pattern in an animation,
    /// 8 for a sheet or text, 100 for frames or counts, 1 for RLE or macrocell]
    #[arg(short = 'n', long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    generations: Option<u64>,
    /// Generations a second [default: the preset's; or 15, and slower where that is easier to
    /// follow or would flash]
    #[arg(long, value_name = "RATE", help_heading = "Animation")]
    fps: Option<Rate>,
    #[command(flatten)]
    options: ExportOptions,
    /// Make a worksheet, and write its key here, from the same boards
    #[arg(
        long,
        value_name = "PATH",
        conflicts_with = "no_worksheet",
        help_heading = "Pages"
    )]
    answers: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(args: &Args) -> Result<()> {
    let presets = args.load()?;
    let mut paths = args.output.iter().chain(&args.answers);
    let is_to_standard_output = paths.any(|path| file::is_standard_output(path));
    let is_to_terminal = is_to_standard_output && std::io::stdout().is_terminal();
    if is_to_terminal
        && args.output.as_deref().is_some_and(file::is_standard_output)
        && args
            .format
            .is_some_and(|format| !format.holds(Feature::Text))
    {
        misuse!("that format is not for a terminal; give -o a file's name, or send it down a pipe");
    }
    // A bar would get in among text that is going to the same terminal.
    let bar = if is_to_terminal {
        Bar::hidden()
    } else {
        Bar::new()
    };
    let exports = Export::with_key(&presets, &args.options(), &bar)?;
    let seed = if exports[0].is_left_to_chance() {
        fresh_seed()
    } else {
        0
    };
    let write = |export| Ok(describe(export, &export.run(seed, &bar)?));
    let lines = exports.iter().map(write).collect::<Result<Vec<_>>>()?;
    drop(bar);
    if is_to_standard_output {
        return Ok(());
    }
    lines
        .iter()
        .try_for_each(|line| console::print(printable(line)))
}

impl Args {
    fn load(&self) -> Result<Vec<Preset>> {
        let overrides = Overrides {
            generations: self.generations,
            fps: self.fps.map(|fps| fps.0),
            ..self.flags.overrides()?
        };
        let load = |source: Result<Source>| {
            let source = source?;
            let mut preset = flags::load(&source, &overrides)?;
            if source == Source::StandardInput {
                // It may have been redirected from the very file that is to be written.
                preset.files.push("/dev/stdin".into());
            }
            Ok(preset)
        };
        let named = self.presets.iter().map(|word| Source::find(word));
        let listed = self.cells.clone().map(|places| Ok(Source::Places(places)));
        named.chain(listed).map(load).collect()
    }

    fn options(&self) -> Options {
        let fps = self
            .fps
            .map(|_| Flag::new("fps", needs(&[Feature::Timing])));
        let flags = [
            self.flags.given(),
            self.options.given(),
            Vec::from_iter(fps),
        ]
        .concat();
        let mut asked = self.options.clone();
        let either = |yes: bool, no: Option<bool>| (yes || no.is_some()).then_some(yes);
        asked.labels = either(
            asked.labels.is_some() || asked.label.is_some(),
            asked.no_labels,
        );
        asked.worksheet = either(
            asked.worksheet.is_some() || self.answers.is_some(),
            asked.no_worksheet,
        );
        asked.number_from = self.flags.number_from;
        Options {
            output: self.output.clone(),
            format: self.format,
            answers: self.answers.clone(),
            has_a_count: self.generations.is_some(),
            asked,
            flags,
        }
    }
}

fn describe(export: &Export, summary: &Summary) -> String {
    let mut frames = counted(summary.frames, export.unit());
    frames.extend(
        summary
            .pages
            .map(|pages| format!(" on {}", counted(pages as u64, "page"))),
    );
    let pixels = summary.pixels.map(|size| format!(", {size} pixels"));
    let choice = summary.choice.as_ref().map(|choice| format!("; {choice}"));
    format!(
        "wrote {}: {frames}{}, {}{}",
        export.path().display(),
        pixels.unwrap_or_default(),
        DecimalBytes(summary.bytes),
        choice.unwrap_or_default()
    )
}

fn format_parser() -> impl TypedValueParser<Value = &'static Format> {
    let names = PossibleValuesParser::new(FORMATS.iter().map(|format| format.name));
    names.try_map(|name| Format::named(&name).ok_or("there is no such format"))
}

impl Listener for Bar {
    fn note(&self, message: &str) {
        self.above(|| console::note(message));
    }

    fn warn(&self, message: &str) {
        self.above(|| console::warn(message));
    }
}
