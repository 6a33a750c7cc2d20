//! `lifereel check`.

use std::path::{Path, PathBuf};

use clap::value_parser;

use super::flags::Flags;
use super::progress::Bar;
use crate::check::{self, Options, Output};
use crate::console;
use crate::core::base::{Result, misuse};
use crate::core::preset::{Feature, Preset, Source};

/// Compare the boards that students' programs printed with the right generations
#[derive(clap::Args)]
#[command(
    override_usage = "lifereel check [OPTIONS] <PRESET|--cells <PLACES>> <FILE|FOLDER>...",
    after_help = "\
The status is 0 if every file is right, and 1 if not.

Examples:
  lifereel check prelab student.txt
  ./life | lifereel check prelab - -o why.png   draw what went wrong
  lifereel check board.txt -n 20 --edges dead class/ -o grades.csv
  lifereel check board.txt --at 101 class/      only the last board is printed"
)]
pub struct Args {
    /// The starting board, as for export, and then each file that a program printed, or a folder
    /// of them
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// Live cells in place of a preset, as in "[2][4] [3][4]"
    #[arg(long, value_name = "PLACES")]
    cells: Option<String>,
    /// How many boards each file must have, the first included [default: the preset's]
    #[arg(short = 'n', long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    generations: Option<u64>,
    /// The files hold just these generations, as in 8 or 1,8
    #[arg(long, value_name = "LIST", value_delimiter = ',', conflicts_with_all = ["generations", "skip"])]
    at: Option<Vec<u64>>,
    /// x.csv for a gradebook; x.png, x.svg or x.pdf to draw each first wrong board beside the right
    /// one, or folder/ for a PNG of each
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Print one JSON object for each file
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(args: &Args) -> Result<()> {
    let (source, paths) = args.subject_and_paths()?;
    let preset = args.preset(&source)?;
    let output = args.output.as_deref().map(Output::new).transpose()?;
    if !output.as_ref().is_some_and(Output::has_pictures) {
        args.flags.warn_of_lacking(
            Feature::Pictures,
            "check draws nothing without -o and a picture's name",
        );
    } else {
        args.flags
            .warn_of_lacking(Feature::Motion, "a correction shows exact cells");
    }
    let options = Options {
        at: args.at.as_deref(),
        number_from: args.flags.number_from(),
        layout: args.flags.layout.as_ref(),
        output,
        prints_json: args.json,
    };
    check::run(&preset, paths, &options, Bar::new())
}

impl Args {
    fn subject_and_paths(&self) -> Result<(Source, &[PathBuf])> {
        if self
            .paths
            .iter()
            .filter(|path| *path == Path::new("-"))
            .count()
            > 1
        {
            misuse!("standard input can be read only once; give the others as files");
        }
        match (&self.cells, &self.paths[..]) {
            (Some(places), files) => Ok((Source::Places(places.clone()), files)),
            (None, [preset, files @ ..]) if !files.is_empty() => Ok((Source::find(preset)?, files)),
            _ => misuse!(
                "name the starting board and then the files to check, as in `lifereel check prelab student.txt`"
            ),
        }
    }

    fn preset(&self, source: &Source) -> Result<Preset> {
        let mut overrides = self.flags.overrides()?;
        overrides.generations = self.generations;
        let preset = Preset::load(source, &overrides)?;
        preset.remarks.iter().for_each(console::remark);
        if preset.is_random() && preset.seed.is_none() {
            misuse!(
                "'{}' starts at random; give the --seed that the students were given",
                preset.origin
            );
        }
        Ok(preset)
    }
}
