//! `lifereel export`.

use std::io::IsTerminal;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use indicatif::DecimalBytes;

use super::flags::{self, Flags, either};
use super::progress::Bar;
use crate::console::{self, fresh_seed, given};
use crate::core::base::words::{counted, printable};
use crate::core::base::{Result, Size, file, misuse};
use crate::core::pattern::grid::Header;
use crate::core::preset::{
    ExportOptions, Overrides, Paper, Parsed, Places, Preset, Rate, Seconds, Source, TextOrList,
    Viewport, Within,
};
use crate::export::{Export, FORMATS, Feature, Flag, Format, Listener, Options, Summary};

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
    /// input; several share a sheet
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
    /// Steps between generations [default: the preset's, or 1]
    #[arg(long, value_name = "STEPS", value_parser = value_parser!(u64).range(1..=1 << 40))]
    every: Option<u64>,
    /// Just these generations, as in 1,2,4,8,100
    #[arg(long, value_name = "LIST", value_delimiter = ',', conflicts_with_all = ["generations", "every", "looping", "skip"])]
    at: Option<Vec<u64>>,
    /// Find the cycle, and write it exactly once
    #[arg(long = "loop", conflicts_with = "generations")]
    looping: bool,
    /// The most steps to spend looking for a loop
    #[arg(long, value_name = "STEPS", requires = "looping")]
    limit: Option<u64>,
    /// Plot the population over time
    #[arg(long)]
    chart: bool,

    /// Generations a second [default: the preset's; or 15, and slower where that is easier to
    /// follow or would flash]
    #[arg(long, value_name = "RATE", help_heading = "Animation")]
    fps: Option<Rate>,
    /// Move and zoom with the action
    #[arg(long, conflicts_with_all = ["view", "looping", "axes", "explain", "cell", "grid", "margin"], help_heading = "Animation")]
    follow: bool,
    /// Make frames of exactly this many pixels
    #[arg(long, value_name = "WxH", help_heading = "Animation")]
    frame: Option<Size>,
    /// Play once, and stop on the last frame
    #[arg(long, help_heading = "Animation")]
    once: bool,
    /// Hold the last frame for this much longer
    #[arg(long, value_name = "SECONDS", help_heading = "Animation")]
    pause: Option<Seconds>,
    /// Store every frame whole, for slide programs that mishandle partial ones
    #[arg(long, help_heading = "Animation")]
    full_frames: bool,

    /// The cells to show: a size and its top left place, as in 40x20@[-5][0]
    #[arg(long, value_name = "WxH@[ROW][COLUMN]", help_heading = "Figure")]
    view: Option<Viewport>,
    /// Empty cells around a pattern on the open plane [default: 2]
    #[arg(long, value_name = "CELLS", value_parser = value_parser!(u32).range(..=1 << 30), help_heading = "Figure")]
    margin: Option<u32>,
    /// Number the generations [default: yes, except in a loop]
    #[arg(long, overrides_with = "no_labels", help_heading = "Figure")]
    labels: bool,
    /// Do not number the generations
    #[arg(long, help_heading = "Figure")]
    no_labels: bool,
    // clap would print `{n}` as a line break.
    /// The words above each panel; an n in curly braces stands for its generation
    #[arg(
        long,
        value_name = "TEXT",
        allow_hyphen_values = true,
        conflicts_with = "no_labels",
        help_heading = "Figure"
    )]
    label: Option<String>,
    /// Words above the figure; a long title is wrapped
    #[arg(
        long,
        value_name = "TEXT",
        allow_hyphen_values = true,
        help_heading = "Figure"
    )]
    title: Option<String>,
    /// A paragraph under the figure; on pages, under the title
    #[arg(
        long,
        value_name = "TEXT",
        allow_hyphen_values = true,
        help_heading = "Figure"
    )]
    caption: Option<String>,
    /// A .ttf, .otf or .ttc font for the figure's words
    #[arg(long, value_name = "FILE", help_heading = "Figure")]
    font: Option<PathBuf>,
    /// Number the rows and columns
    #[arg(long, help_heading = "Figure")]
    axes: bool,
    /// Panels across a sheet
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..), help_heading = "Figure")]
    columns: Option<u16>,
    /// Mark why each cell is born, survives or dies, or which state it takes next
    #[arg(long, help_heading = "Figure")]
    explain: bool,
    /// Outline these cells, as in "[2][4] [3][4]"
    #[arg(long, value_name = "PLACES", help_heading = "Figure")]
    highlight: Option<Places>,
    /// Outline a cell and its neighbours, as in "[0][6]"
    #[arg(
        long,
        value_name = "PLACE",
        alias = "neighbors",
        help_heading = "Figure"
    )]
    neighbours: Option<Places>,

    /// Leave all but the first panel as empty grids, to be worked by hand
    #[arg(long, overrides_with = "no_worksheet", help_heading = "Pages")]
    worksheet: bool,
    /// Show the answers, though the preset is a worksheet
    #[arg(long, help_heading = "Pages")]
    no_worksheet: bool,
    /// Make a worksheet, and write its key here, from the same boards
    #[arg(
        long,
        value_name = "PATH",
        conflicts_with = "no_worksheet",
        help_heading = "Pages"
    )]
    answers: Option<PathBuf>,
    /// Make whole pages of a4 or letter; or beamer, for a page a generation
    #[arg(long, help_heading = "Pages")]
    paper: Option<Paper>,
    /// Make a quiz of this many different boards from a soup
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1000), help_heading = "Pages")]
    variants: Option<u16>,

    /// What to write for a live cell, such as X, 1 or true [default: O]
    #[arg(
        long,
        value_name = "TEXT",
        allow_hyphen_values = true,
        help_heading = "Text"
    )]
    alive: Option<String>,
    /// What to write for a dead cell, such as -, 0 or false [default: .]
    #[arg(
        long,
        value_name = "TEXT",
        allow_hyphen_values = true,
        help_heading = "Text"
    )]
    dead: Option<String>,
    /// What to write between cells [default: a space between words, or else nothing]
    #[arg(long, value_name = "TEXT", help_heading = "Text")]
    separator: Option<String>,
    /// Put the numbers of rows and columns above each board
    #[arg(long, value_name = "LAYOUT", require_equals = true, num_args = 0..=1, default_missing_value = "two-lines", help_heading = "Text")]
    header: Option<Header>,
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
        let on = |is_given: bool| is_given.then_some(true);
        let asked = ExportOptions {
            at: self.at.clone(),
            every: self.every.map(|every| Within(every as usize)),
            looping: on(self.looping),
            limit: self.limit,
            number_from: self.flags.given_number_from(),
            view: self.view.map(Parsed),
            margin: self.margin.map(|margin| Within(margin as usize)),
            title: self.title.clone(),
            caption: self.caption.clone(),
            labels: either(self.labels || self.label.is_some(), self.no_labels),
            label: self.label.clone().map(TextOrList::Text),
            font: self.font.clone(),
            axes: on(self.axes),
            explain: on(self.explain),
            highlight: self.highlight.clone(),
            neighbours: self.neighbours.clone(),
            columns: self.columns.map(|columns| Within(columns.into())),
            worksheet: either(self.worksheet || self.answers.is_some(), self.no_worksheet),
            paper: self.paper.map(Parsed),
            variants: self.variants.map(|count| Within(count.into())),
            chart: on(self.chart),
            follow: on(self.follow),
            frame: self.frame.map(Parsed),
            once: on(self.once),
            pause: self.pause,
            full_frames: on(self.full_frames),
            alive: self.alive.clone(),
            dead: self.dead.clone(),
            separator: self.separator.clone(),
            header: self.header,
            ..ExportOptions::default()
        };
        Options {
            output: self.output.clone(),
            format: self.format,
            answers: self.answers.clone(),
            has_a_skip: self.flags.given_for_the_start().contains(&"--skip"),
            has_a_count: self.generations.is_some(),
            asked,
            flags: self.flags_given(),
        }
    }

    fn flags_given(&self) -> Vec<Flag> {
        let for_type = given([
            ("--title", self.title.is_some()),
            ("--caption", self.caption.is_some()),
            ("--font", self.font.is_some()),
            ("--labels", self.labels),
            ("--label", self.label.is_some()),
        ]);
        let for_cells = given([
            ("--axes", self.axes),
            ("--highlight", self.highlight.is_some()),
            ("--neighbours", self.neighbours.is_some()),
        ]);
        let for_boards = given([
            ("--labels", self.labels),
            ("--label", self.label.is_some()),
            ("--no-labels", self.no_labels),
        ]);
        let for_motion = given([("--follow", self.follow), ("--frame", self.frame.is_some())]);
        let for_timing = given([
            ("--fps", self.fps.is_some()),
            ("--pause", self.pause.is_some()),
            ("--full-frames", self.full_frames),
        ]);
        let for_marks = given([
            ("--alive", self.alive.is_some()),
            ("--dead", self.dead.is_some()),
            ("--separator", self.separator.is_some()),
            ("--header", self.header.is_some()),
        ]);
        let mut flags = Vec::new();
        for (needs, names) in [
            (Feature::Pictures, self.flags.given_for_pictures()),
            (Feature::Pictures, for_type),
            (Feature::Pictures, for_cells.clone()),
            (Feature::Boards, for_cells),
            (Feature::Boards, for_boards),
            (Feature::Boards, self.flags.given_for_boards()),
            (Feature::Motion, for_motion),
            (Feature::Repeats, given([("--once", self.once)])),
            (Feature::Timing, for_timing),
            (
                Feature::PartialFrames,
                given([("--full-frames", self.full_frames)]),
            ),
            (Feature::Marks, for_marks),
            (Feature::Numbers, self.flags.given_for_numbers()),
        ] {
            flags.extend(names.into_iter().map(|name| Flag { name, needs }));
        }
        flags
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
