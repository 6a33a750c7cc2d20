//! The verdicts as JSON, as a gradebook, and as pictures.

use std::fs;
use std::path::{Component, Path, PathBuf};

use serde::Serialize;

use super::class::Submission;
use super::correction::{Correction, Graded};
use super::grading::Cause;
use crate::console;
use crate::core::base::words::{csv_field, printable};
use crate::core::base::{Error, Result, fail, file};
use crate::core::preset::{Preset, Source, slug};

const GRADEBOOK_HEADER: &str = "file,ok,generation,cause,rule,verdict,error";
/// Excel takes a CSV file for UTF-8 only if it opens with this.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A picture is named after this many of the last parts of a path.
const MAX_NAME_PARTS: usize = 4;

#[derive(Serialize)]
struct Facts<'a> {
    file: &'a str,
    ok: bool,
    generation: Option<u64>,
    cells: Vec<[i64; 2]>,
    cause: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl<'a> Facts<'a> {
    fn of(student: &'a Graded) -> Self {
        let grade = student.outcome.as_ref().ok();
        let unreadable = student.outcome.as_ref().err();
        let cells = grade.iter().flat_map(|grade| &grade.comparison.wrong_cells);
        let crash = unreadable.and_then(|file| file.has_crashed.then_some(Cause::Crashed));
        let cause = grade.and_then(|grade| grade.cause).or(crash);
        Self {
            file: &student.name,
            ok: student.is_right(),
            generation: grade.and_then(|grade| grade.generation),
            cells: cells.map(|cell| [cell.place.row, cell.place.col]).collect(),
            cause: cause.map(|cause| cause.name_and_words().0),
            rule: grade.and_then(|grade| Some(grade.rule.as_ref()?.to_string())),
            error: unreadable.map(|file| file.error.to_string()),
        }
    }
}

pub fn json(student: &Graded) -> String {
    serde_json::to_string(&Facts::of(student)).expect("plain fields always serialise")
}

/// What `-o` asks for.
pub struct Output {
    path: PathBuf,
    kind: Kind,
}

enum Kind {
    Gradebook,
    Sheet(Correction),
    Folder,
}

impl Output {
    pub fn new(path: &Path) -> Result<Self> {
        let kind = match path.extension() {
            _ if file::names_a_folder(path) => Kind::Folder,
            Some(extension) if extension.eq_ignore_ascii_case("csv") => Kind::Gradebook,
            _ => Kind::Sheet(Correction::new(path)?),
        };
        Ok(Self {
            path: path.to_owned(),
            kind,
        })
    }

    pub fn has_pictures(&self) -> bool {
        !matches!(self.kind, Kind::Gradebook)
    }

    /// Whether `path` is this output from an earlier run. A student may hand in a CSV or a PNG too.
    pub fn has_written(&self, path: &Path) -> bool {
        let is_a_gradebook = |text: String| {
            text.trim_start_matches(BYTE_ORDER_MARK)
                .starts_with(GRADEBOOK_HEADER)
        };
        file::is_same_place(path, &self.path)
            && match self.kind {
                Kind::Gradebook => fs::read_to_string(path).is_ok_and(is_a_gradebook),
                Kind::Sheet(_) => path
                    .extension()
                    .is_some_and(|own| own.eq_ignore_ascii_case("pdf")),
                Kind::Folder => true,
            }
    }

    pub fn check_apart_from(&self, class: &[Submission], board_files: &[PathBuf]) -> Result<()> {
        let written = match self.kind {
            Kind::Folder => picture_paths(&self.path, class),
            _ => vec![self.path.clone()],
        };
        let inputs = class.iter().filter_map(|student| match &student.source {
            Source::File(path) => Some(path),
            _ => None,
        });
        let inputs = Vec::from_iter(inputs.chain(board_files));
        let is_an_input = |path: &&PathBuf| {
            path.is_file() && inputs.iter().any(|input| file::is_same(input, path))
        };
        if let Some(path) = written.iter().find(is_an_input) {
            fail!(
                "{} is this check's own input; choose another name with -o",
                path.display()
            );
        }
        Ok(())
    }

    pub fn write(&self, students: &[Graded], class: &[Submission], preset: &Preset) -> Result<()> {
        let wrote = |path: &Path| console::note(format!("wrote {}", path.display()));
        match &self.kind {
            Kind::Gradebook => {
                let text = gradebook(students, preset);
                file::write(&self.path, |out| Ok(out.write_all(text.as_bytes())?))?;
                wrote(&self.path);
            }
            Kind::Sheet(correction) => {
                // A sheet with no wrong file shows a right one.
                let mut shown =
                    Vec::from_iter(students.iter().filter(|student| !student.is_right()));
                shown.extend(students.first().filter(|_| shown.is_empty()));
                correction.write(&shown, &preset.rule, &preset.appearance)?;
                wrote(&self.path);
            }
            Kind::Folder => {
                for (student, path) in students.iter().zip(picture_paths(&self.path, class)) {
                    if student.outcome.is_ok() && !student.is_right() {
                        Correction::new(&path)?.write(
                            &[student],
                            &preset.rule,
                            &preset.appearance,
                        )?;
                        wrote(&path);
                    } else if path.is_file() {
                        fs::remove_file(&path)
                            .map_err(|cause| Error::from(cause).in_file(path.display()))?;
                        console::note(format!("removed {}", path.display()));
                    }
                }
            }
        }
        Ok(())
    }
}

fn gradebook(students: &[Graded], preset: &Preset) -> String {
    let mut text = format!("{GRADEBOOK_HEADER}\n");
    for student in students {
        let facts = Facts::of(student);
        let fields = [
            Some(facts.file.to_owned()),
            Some(facts.ok.to_string()),
            facts.generation.map(|generation| generation.to_string()),
            facts.cause.map(str::to_owned),
            facts.rule,
            student
                .outcome
                .as_ref()
                .ok()
                .map(|grade| grade.describe(&preset.rule, 1)),
            facts.error,
        ];
        text += &fields
            .map(|field| csv_field(&printable(&field.unwrap_or_default())))
            .join(",");
        text.push('\n');
    }
    if text.is_ascii() {
        text
    } else {
        format!("{BYTE_ORDER_MARK}{text}")
    }
}

/// A picture is named after the end of its student's path. Names that come out alike get a checksum
/// of the whole path.
fn picture_paths(folder: &Path, class: &[Submission]) -> Vec<PathBuf> {
    let stem = |student: &Submission| {
        let path = Path::new(&student.name).with_extension("");
        let parts = path
            .components()
            .filter(|part| matches!(part, Component::Normal(_)));
        let parts = Vec::from_iter(parts.map(|part| slug(&part.as_os_str().to_string_lossy())));
        parts[parts.len().saturating_sub(MAX_NAME_PARTS)..].join("-")
    };
    let stems = Vec::from_iter(class.iter().map(stem));
    let lowercase = Vec::from_iter(stems.iter().map(|stem| stem.to_lowercase()));
    let path = |((stem, own), student): ((&String, &String), &Submission)| {
        let mut checksum = flate2::Crc::new();
        checksum.update(student.name.as_bytes());
        folder.join(
            match lowercase.iter().filter(|other| *other == own).count() {
                1 => format!("{stem}.png"),
                _ => format!("{stem}-{:08x}.png", checksum.sum()),
            },
        )
    };
    stems.iter().zip(&lowercase).zip(class).map(path).collect()
}
