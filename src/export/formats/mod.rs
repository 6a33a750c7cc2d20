//! The output formats: a file for each, and one table of what each can hold.

mod csv;
pub mod ffmpeg;
mod frames;
mod gif;
mod html;
mod json;
mod macrocell;
mod pdf;
mod png;
mod rle;
mod svg;
mod text;
mod video;

use std::io::Write;
use std::path::{Path, PathBuf};

use features::*;

use super::capabilities::Capabilities;
use super::{Animation, Listener, Plan, Section, Sheet};
use crate::core::base::file::{FOLDER, is_standard_output, names_a_folder};
use crate::core::base::{Progress, Result, misuse};
use crate::core::preset::Feature::{self, *};

pub struct Format {
    /// What follows `--format`.
    pub name: &'static str,
    /// How a path that asks for the format ends.
    suffix: &'static str,
    pub(super) capabilities: Capabilities,
    pub(super) writer: Writer,
}

/// What a format is written from.
pub(super) enum Writer {
    /// It makes the file or folder at the path, and gives its size in bytes.
    Animation(fn(&Path, &Animation) -> Result<u64>),
    Sheet(SheetWriter),
    Page(fn(&mut dyn Write, &[Section], &dyn Listener) -> Result<()>),
    Data(fn(&mut dyn Write, &Plan, &dyn Progress) -> Result<()>),
}

pub type SheetWriter = fn(&mut dyn Write, &Sheet) -> Result<()>;

const FOLDER_SUFFIX: &str = "/";

#[rustfmt::skip]
mod features {
    use super::*;

    pub const ANIMATION: &[Feature] = &[Pictures, Fonts, Boards, Area, Numbers, Several, Transparency, Motion, Timing, Repeats, PartialFrames];
    pub const MP4: &[Feature] =       &[Pictures, Fonts, Boards, Area, Numbers, Several,               Motion, Timing, Subsampling, H264];
    pub const WEBM: &[Feature] =      &[Pictures, Fonts, Boards, Area, Numbers, Several, Transparency, Motion, Timing, Subsampling];
    pub const FRAMES: &[Feature] =    &[Pictures, Fonts, Boards, Area, Numbers, Several, Transparency, Motion];
    pub const PNG: &[Feature] =       &[Pictures, Fonts, Boards, Area, Numbers, Several, Transparency, Panels, Blanks, Charts];
    pub const SVG: &[Feature] =       &[Pictures, Fonts, Boards, Area, Numbers, Several, Transparency, Panels, Blanks, Charts, Vectors, Text];
    pub const PDF: &[Feature] =       &[Pictures, Fonts, Boards, Area, Numbers, Several, Transparency, Panels, Blanks, Charts, Vectors, Pages];
    pub const HTML: &[Feature] =      &[Pictures,        Boards, Area, Numbers, Several, Blanks, Timing, Repeats, Vectors, Text];
    pub const TEXT: &[Feature] =      &[Text, Area, Marks, Several];
}

/// The first is the one that is written when nobody says.
#[rustfmt::skip]
pub static FORMATS: &[Format] = &[
    // The columns are the name, suffix, title, usual generations, features and writer.
    row("gif",    ".gif",  "a GIF",     100, ANIMATION,              Writer::Animation(gif::write)).at_most(50.0),
    row("apng",   ".apng", "an APNG",   100, ANIMATION,              Writer::Animation(png::write_animation)).at_most(60.0),
    row("mp4",    ".mp4",  "an MP4",    100, MP4,                    Writer::Animation(video::write_mp4)).at_most(60.0),
    row("webm",   ".webm", "a WebM",    100, WEBM,                   Writer::Animation(video::write_webm)).at_most(60.0),
    row("frames", "/",     "a folder",  100, FRAMES,                 Writer::Animation(frames::write)),
    row("png",    ".png",  "a sheet",   8,   PNG,                    Writer::Sheet(png::write_sheet)),
    row("svg",    ".svg",  "a sheet",   8,   SVG,                    Writer::Sheet(svg::write)),
    row("pdf",    ".pdf",  "a sheet",   8,   PDF,                    Writer::Sheet(pdf::write)),
    row("html",   ".html", "a page",    30,  HTML,                   Writer::Page(html::write)),
    row("text",   ".txt",  "text",      8,   TEXT,                   Writer::Data(text::write)),
    row("json",   ".json", "JSON",      8,   &[Text, Area, Numbers], Writer::Data(json::write)),
    row("csv",    ".csv",  "CSV",       100, &[Text, Numbers],       Writer::Data(csv::write)),
    row("rle",    ".rle",  "RLE",       1,   &[Text, Rule, Table],   Writer::Data(rle::write)),
    row("mc",     ".mc",   "macrocell", 1,   &[Text, Rule],          Writer::Data(macrocell::write)),
];

const fn row(
    name: &'static str,
    suffix: &'static str,
    title: &'static str,
    usual_generations: u64,
    features: &'static [Feature],
    writer: Writer,
) -> Format {
    let capabilities = Capabilities {
        title,
        features,
        usual_generations,
        fastest: None,
    };
    Format {
        name,
        suffix,
        capabilities,
        writer,
    }
}

impl Format {
    const fn at_most(mut self, frames_a_second: f64) -> Self {
        self.capabilities.fastest = Some(frames_a_second);
        self
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        FORMATS
            .iter()
            .find(|format| format.name.eq_ignore_ascii_case(name))
    }

    pub fn holds(&self, feature: Feature) -> bool {
        self.capabilities.hold(feature)
    }

    pub fn sheet_writer(&self) -> Option<SheetWriter> {
        match self.writer {
            Writer::Sheet(write) => Some(write),
            _ => None,
        }
    }

    /// The path and the format, given either, both or neither. A default path is made from `name`.
    pub fn choose(
        output: Option<&Path>,
        format: Option<&'static Self>,
        name: &str,
    ) -> Result<(PathBuf, &'static Self)> {
        let Some(path) = output else {
            let format = format.unwrap_or(&FORMATS[0]);
            let file_name = format!("{name}{}", format.suffix);
            return Ok((Path::new(FOLDER).join(file_name), format));
        };
        let shown = path.display();
        let is_folder = names_a_folder(path);
        let Some(format) = format.or_else(|| Self::implied_by(path, is_folder)) else {
            let suffixes = FORMATS.iter().map(|format| format.suffix);
            let suffixes: Vec<&str> = suffixes.filter(|&end| end != FOLDER_SUFFIX).collect();
            misuse!(
                "cannot tell a format from '{shown}'; end it with {} or /, or give --format",
                suffixes.join(", ")
            );
        };
        let makes_a_folder = format.suffix == FOLDER_SUFFIX;
        if makes_a_folder && is_standard_output(path) {
            misuse!("frames are many files; give -o a folder/");
        }
        if is_folder && !makes_a_folder {
            misuse!("{shown} is a folder; give -o a file's name, or end it with / for PNG frames");
        }
        Ok((path.to_owned(), format))
    }

    fn implied_by(path: &Path, is_folder: bool) -> Option<&'static Self> {
        if is_standard_output(path) {
            return Self::named("text");
        }
        let path = path.to_string_lossy().to_lowercase();
        let by_suffix = FORMATS.iter().find(|format| path.ends_with(format.suffix));
        by_suffix.or(Self::named("frames").filter(|_| is_folder))
    }
}
