//! `lifereel check`.

mod advice;
mod class;
mod report;

use std::path::{Path, PathBuf};

use clap::value_parser;

use class::Submission;
use report::Output;

use super::console;
use super::flags::{Flags, warn_unused};
use super::progress::Bar;
use crate::core::analysis::grading::{Exercise, Grader, Steps};
use crate::core::automaton::Edges;
use crate::core::base::error::Kind;
use crate::core::base::words::{as_power, printable};
use crate::core::base::{Error, Result, fail, limits, misuse};
use crate::core::preset::{Preset, Source};
use crate::export::Graded;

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
        warn_unused(
            &args.flags.given_for_pictures(),
            "check draws nothing without -o and a picture's name",
        );
    }
    let class = class::gather(paths, &preset.files, output.as_ref())?;
    let [bounded, open] = args.exercises(&preset)?;
    let grader = Grader::new(bounded.as_ref(), open.as_ref(), args.flags.layout.as_ref());

    let mut students = Vec::new();
    for Submission { name, source } in &class {
        let mut outcome = source
            .read()
            .map_err(Into::into)
            .and_then(|bytes| grader.grade(bytes));
        if let Err(unreadable) = &mut outcome {
            unreadable.error = unreadable.error.clone().in_file(name);
            console::error(&unreadable.error);
        }
        let student = Graded {
            name: name.clone(),
            outcome,
        };
        let line = match &student.outcome {
            _ if args.json => Some(report::json(&student)),
            Ok(grade) => Some(printable(&format!(
                "{name}: {}",
                grade.describe(&preset.rule, 1)
            ))),
            Err(_) => None,
        };
        // The status must tell of every file, even if nobody is reading any more.
        line.map_or(Ok(()), console::print).or_else(unless_closed)?;
        students.push(student);
    }
    let right = students.iter().filter(|student| student.is_right()).count();
    if students.len() > 1 {
        console::note(format!("{right} of {} files are right", students.len()));
    }
    advice::give(bounded.as_ref(), open.as_ref());
    if let Some(output) = output {
        output.write(&students, &class, &preset)?;
    }
    if right < students.len() {
        return Err(Error::already_told());
    }
    Ok(())
}

fn unless_closed(error: Error) -> Result<()> {
    if error.kind() == Kind::ClosedPipe {
        Ok(())
    } else {
        Err(error)
    }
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

    /// The exercise on a bounded board, and that on the open plane. A grid that names no board has
    /// both, since it is the whole board for a program that prints boards of its size.
    fn exercises(&self, preset: &Preset) -> Result<[Option<Exercise>; 2]> {
        let is_open = preset.edges == Edges::Open;
        let drawn = preset
            .size_as_drawn()
            .filter(|_| !is_open || !preset.has_chosen_edges);
        let mut whole = preset.clone();
        whole.size = preset.size.or(drawn);
        whole.edges = if is_open { Edges::Wrap } else { preset.edges };
        let bounded = (!is_open || drawn.is_some()).then(|| self.exercise(&whole));
        Ok([
            bounded.transpose()?,
            is_open.then(|| self.exercise(preset)).transpose()?,
        ])
    }

    fn exercise(&self, preset: &Preset) -> Result<Exercise> {
        let steps = self.steps(preset)?;
        let start = preset.start(preset.natural_size(), preset.seed.unwrap_or(0))?;
        let mut first = start.clone();
        first.advance_to(steps.at(0), &Bar::new())?;
        if first.extent().size().area() > limits::PRINTED_CELLS {
            let most = as_power(limits::PRINTED_CELLS as u64);
            fail!(
                "the board is past the limit of {most} cells that can be checked; choose a smaller one"
            );
        }
        Ok(Exercise {
            start,
            first,
            steps,
            number_from: self.flags.number_from(),
            is_placed: preset.is_placed(),
        })
    }

    fn steps(&self, preset: &Preset) -> Result<Steps> {
        let Some(generations) = &self.at else {
            let count = preset.generations.map(|count| count as usize);
            return Ok(Steps::From {
                first: preset.skip,
                count,
            });
        };
        let number_from = self.flags.number_from();
        let step = |generation: &u64| {
            generation
                .checked_sub(number_from)
                .filter(|&step| step <= limits::STEPS)
        };
        let Some(mut steps) = generations.iter().map(step).collect::<Option<Vec<u64>>>() else {
            misuse!(
                "the first generation is {number_from}; give --at numbers from there up to {}, or change --number-from",
                as_power(limits::STEPS)
            );
        };
        steps.sort_unstable();
        steps.dedup();
        Ok(Steps::Listed(steps))
    }
}
