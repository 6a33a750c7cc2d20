//! Checking the boards that students' programs printed.
//!
//! The preset becomes `exercises`, and the paths a `class`. `printout` finds the boards in each
//! file, `grading` judges them, and the verdicts go into a `report` or are drawn as a `correction`.

mod advice;
mod class;
mod correction;
mod exercises;
mod grading;
mod printout;
mod report;

use std::path::{Path, PathBuf};

pub use report::Output;

use class::Submission;
use correction::Graded;
use grading::Grader;

use crate::console;
use crate::core::base::error::Kind;
use crate::core::base::words::printable;
use crate::core::base::{Error, Progress, Result, file};
use crate::core::pattern::Layout;
use crate::core::preset::Preset;

pub struct Options<'a> {
    /// The generations that the files hold, if they do not hold every one.
    pub at: Option<&'a [u64]>,
    /// What to call the starting board.
    pub number_from: u64,
    pub layout: Option<&'a Layout>,
    pub output: Option<Output>,
    pub prints_json: bool,
}

/// Fails, with nothing more to say, unless every file under `paths` is right.
pub fn run(
    preset: &Preset,
    paths: &[PathBuf],
    options: &Options,
    progress: impl Progress,
) -> Result<()> {
    let output = options.output.as_ref();
    let is_no_students = |path: &Path| {
        preset.files.iter().any(|board| file::is_same(board, path))
            || output.is_some_and(|output| output.has_written(path))
    };
    let class = class::gather(paths, is_no_students)?;
    if let Some(output) = output {
        output.check_apart_from(&class, &preset.files)?;
    }
    let [bounded, open] = exercises::of(preset, options, &progress)?;
    // A bar would get in among the verdicts.
    drop(progress);
    let grader = Grader::new(bounded.as_ref(), open.as_ref(), options.layout);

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
            _ if options.prints_json => Some(report::json(&student)),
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
        output.write(&students, &class, preset)?;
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
