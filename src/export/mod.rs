//! Writing generations to files.
//!
//! The [`Options`] and each preset are resolved into [`Settings`]. Those give a [`Plan`], which
//! fixes the generations and cells to show. An [`Animation`] or a [`Sheet`] turns plans into
//! frames, and the [`Format`]'s writer puts them in a file.

mod animation;
mod annotations;
mod capabilities;
mod formats;
mod options;
mod panels;
mod pipeline;
mod plan;
mod section;
mod settings;
pub mod sheet;
mod subject;
mod surround;
mod timeline;
mod unused;
mod variants;
mod worksheet;

use std::path::{Path, PathBuf};

pub use formats::ffmpeg::stop_all as stop_encoders;
pub use formats::{FORMATS, Format, SheetWriter};
pub use options::Options;

use animation::Animation;
use annotations::warn_of_doubtful_words;
use capabilities::Capabilities;
use formats::Writer;
use plan::Plan;
use section::Section;
use sheet::Sheet;
use subject::Subject;

use crate::core::automaton::World;
use crate::core::base::words::excerpt;
use crate::core::base::{Progress, Result, Size, Unwatched, fail, file, limits, misuse};
use crate::core::preset::export::FOR_SEVERAL_BOARDS;
use crate::core::preset::{ExportOptions, Feature, Preset};

/// Whoever is waiting for an export.
pub trait Listener: Progress {
    fn note(&self, _message: &str) {}
    fn warn(&self, _message: &str) {}
}

impl Listener for Unwatched {}

/// An export that has been checked as far as it can be before a board is made.
pub struct Export {
    path: PathBuf,
    format: &'static Format,
    /// There is at least one.
    subjects: Vec<Subject>,
    variants: Option<usize>,
    is_a_chart: bool,
    purpose: Purpose,
}

/// What an export is to a student.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Figure,
    /// It is a worksheet or a quiz, or has their answers.
    Exercise,
    /// It is written beside its worksheet, and so says what it is.
    Key,
}

/// What was written.
pub struct Summary {
    /// The frames, the panels of a sheet, or the generations of a chart.
    pub frames: u64,
    /// The pages, if it is on paper.
    pub pages: Option<usize>,
    /// The size of each picture, if it is made of pixels.
    pub pixels: Option<Size>,
    pub bytes: u64,
    /// What was chosen, if the length was left to suit the pattern.
    pub choice: Option<String>,
}

impl Export {
    /// The export that the `options` ask for, and then any answer key. Both are checked before
    /// either is written.
    pub fn with_key(
        presets: &[Preset],
        options: &Options,
        listener: &dyn Listener,
    ) -> Result<Vec<Self>> {
        let Some(path) = &options.answers else {
            return Ok(vec![Self::new(presets, options, listener)?]);
        };
        // The key uses `--explain`, so the worksheet must not warn that it has no effect.
        let mut for_the_worksheet = options.clone();
        for_the_worksheet.asked.explain = None;
        for_the_worksheet
            .flags
            .retain(|flag| flag.name != "explain");
        let worksheet = Self::new(presets, &for_the_worksheet, listener)?;
        if file::is_same_place(&worksheet.path, path) {
            misuse!("the key would replace the worksheet; give --answers another name");
        }
        let mut presets = presets.to_vec();
        let generations = worksheet.subjects[0].settings.can.usual_generations;
        for preset in &mut presets {
            preset.generations.get_or_insert(generations);
            for part in &mut preset.parts {
                part.preset.generations.get_or_insert(generations);
            }
        }
        let for_the_key = options.for_a_key(path);
        let key = Self {
            purpose: Purpose::Key,
            ..Self::new(&presets, &for_the_key, listener)?
        };
        if key.variants != worksheet.variants {
            misuse!("a quiz's key has several boards; give --answers a picture, a page or a .txt");
        }
        Ok(vec![worksheet, key])
    }

    /// The first of the `presets` gives the file its name, and its words and look to them all.
    pub fn new(presets: &[Preset], options: &Options, listener: &dyn Listener) -> Result<Self> {
        let first = &presets[0];
        let whole = options.asked.clone().or(first.export.clone());
        let has_several = presets.len() > 1 || first.parts.len() > 1;
        let has_worksheet_keys = presets.iter().any(Preset::is_a_worksheet);
        let is_a_worksheet = options.asked.worksheet.unwrap_or(has_worksheet_keys);
        let format = match (&options.output, options.format) {
            (None, None) => Some(usual_format(&whole, has_several, is_a_worksheet)?),
            (_, format) => format,
        };
        let name = first.slug.clone() + if is_a_worksheet { "-worksheet" } else { "" };
        let (path, format) = Format::choose(options.output.as_deref(), format, &name)?;
        let inputs = presets.iter().flat_map(|preset| &preset.files);
        if let Some(input) = inputs
            .chain(&whole.font)
            .find(|input| file::is_same(input, &path))
        {
            let input = input.display();
            fail!("{input} is this export's own input; choose another name with -o");
        }
        let is_a_chart = whole.chart == Some(true) && format.holds(Feature::Charts);
        let can = match format.writer {
            _ if is_a_chart => Capabilities::CHART,
            Writer::Page(_) if is_a_worksheet => Capabilities::PRACTICE,
            _ => format.capabilities,
        };
        unused::refuse(options, can)?;
        if has_several && !can.hold(Feature::Several) {
            misuse!("{FOR_SEVERAL_BOARDS}");
        }
        if has_several && whole.variants.is_some() {
            misuse!(
                "--variants makes its boards from one soup; give one preset, with no rows or panels"
            );
        }
        if is_a_worksheet && !can.hold(Feature::Blanks) {
            misuse!(
                "this is a worksheet, and {} cannot hide its answers; write a sheet as .pdf, .png \
                 or .svg, or a page to practise on as .html, or give --no-worksheet for the answers",
                can.title
            );
        }
        let subjects = subject::all(presets, &options.asked, options.has_a_count, can, listener)?;
        unused::warn(&subjects, options, listener);
        warn_of_doubtful_words(&subjects[0].settings.annotations, listener);
        Ok(Self {
            path,
            format,
            subjects,
            variants: whole
                .usable_with(can.features)
                .variants
                .map(|count| count.0),
            is_a_chart,
            purpose: match is_a_worksheet || has_worksheet_keys || whole.variants.is_some() {
                true => Purpose::Exercise,
                false => Purpose::Figure,
            },
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What the summary counts.
    pub fn unit(&self) -> &'static str {
        match self.format.holds(Feature::Panels) {
            true if self.is_a_chart => "generation",
            true => "panel",
            false => "frame",
        }
    }

    /// Whether a seed has to be chosen.
    pub fn is_left_to_chance(&self) -> bool {
        let mut presets = self.subjects.iter().map(|subject| &subject.preset);
        presets.any(|preset| preset.is_random() && preset.seed.is_none())
    }

    /// Exports each subject from its start. The `seed` is for those that have none.
    pub fn run(&self, seed: u64, listener: &dyn Listener) -> Result<Summary> {
        let mut sections = self.sections(seed, listener)?;
        self.prepare(&mut sections, listener)?;
        if self.purpose != Purpose::Figure {
            let presets = self.subjects.iter().map(|subject| &subject.preset);
            let mut random = presets.filter(|preset| preset.is_random());
            let seed = random.next().map(|preset| preset.seed.unwrap_or(seed));
            worksheet::sign(
                &mut sections[0].plan.settings,
                self.purpose == Purpose::Key,
                seed,
            );
        }
        let summary = self.write(&sections, listener)?;
        // A key's worksheet has had the same warnings.
        if self.purpose != Purpose::Key {
            for section in sections
                .chunk_by(|a, b| a.subject == b.subject)
                .map(|alike| &alike[0])
            {
                self.subjects[section.subject].warn_of_edges(section, listener)?;
            }
        }
        Ok(summary)
    }

    /// Exports from `world`, which must not be past the first generation that is wanted.
    pub fn run_from(&self, world: &World, listener: &dyn Listener) -> Result<Summary> {
        let mut sections = vec![self.subjects[0].section(world, listener)?];
        self.prepare(&mut sections, listener)?;
        self.write(&sections, listener)
    }

    /// Settles what the `sections` depend on each other for.
    fn prepare(&self, sections: &mut Vec<Section>, listener: &dyn Listener) -> Result<()> {
        if !self.plays() {
            worksheet::prepare(sections);
        } else if sections
            .iter()
            .any(|section| section.plan.settings.is_worksheet)
        {
            worksheet::prepare_for_practice(sections, listener)?;
        } else if sections.len() > 1 {
            timeline::align(sections)?;
        }
        Ok(())
    }

    /// Whether its generations are shown in turn, in the same place.
    fn plays(&self) -> bool {
        matches!(self.format.writer, Writer::Animation(_) | Writer::Page(_))
    }

    fn sections(&self, seed: u64, listener: &dyn Listener) -> Result<Vec<Section>> {
        let mut sections = Vec::new();
        let mut panels = 0;
        for subject in &self.subjects {
            let preset = &subject.preset;
            let seed = preset.seed.unwrap_or(seed);
            let seeds = match self.variants {
                Some(count) => variants::seeds(preset, seed, count, listener)?,
                None => vec![seed],
            };
            for (number, seed) in (1..).zip(seeds) {
                let section =
                    subject.section(&preset.start(preset.natural_size(), seed)?, listener)?;
                panels += section.plan.count;
                if self.plays() && sections.len() == limits::SIDE_BY_SIDE {
                    fail!(
                        "that is past the limit of {} boards in an animation or a page; give fewer, or write a .pdf",
                        limits::SIDE_BY_SIDE
                    );
                }
                subject.settings.check_count(
                    panels,
                    "ask for fewer boards or generations, or give --paper",
                )?;
                sections.push(if self.variants.is_some() {
                    section.into_variant(number)
                } else {
                    section
                });
            }
        }
        Ok(sections)
    }

    fn write(&self, sections: &[Section], listener: &dyn Listener) -> Result<Summary> {
        let written = self.write_unlabelled(sections, listener);
        written.map_err(|error| error.in_file(file::label(&self.path)))
    }

    fn write_unlabelled(&self, sections: &[Section], listener: &dyn Listener) -> Result<Summary> {
        let plan = &sections[0].plan;
        let choices = Vec::from_iter(sections.iter().filter_map(|own| own.plan.choice.as_deref()));
        let mut summary = Summary {
            frames: sections.iter().map(|section| section.plan.count).sum(),
            pages: None,
            pixels: None,
            bytes: 0,
            choice: (!choices.is_empty()).then(|| choices.join("; ")),
        };
        summary.bytes = match self.format.writer {
            Writer::Animation(write) => {
                let animation = Animation::new(sections, listener)?;
                summary.frames = animation.count();
                summary.pixels = Some(animation.size());
                write(&self.path, &animation)?
            }
            Writer::Sheet(write) => {
                let sheet = match self.is_a_chart {
                    true => Sheet::chart(sections, listener)?,
                    false => Sheet::new(sections, listener)?,
                };
                summary.pages = plan.settings.options.paper.map(|_| sheet.pages.len());
                summary.pixels =
                    (!self.format.holds(Feature::Vectors)).then_some(sheet.pages[0].size);
                file::write(&self.path, |out| write(out, &sheet))?
            }
            Writer::Page(write) => {
                summary.frames = sections.iter().map(|own| own.plan.count).max().unwrap_or(0);
                file::write(&self.path, |out| write(out, sections, listener))?
            }
            Writer::Data(write) => {
                if self.format.holds(Feature::Rule) {
                    summary.frames = 1;
                }
                file::write(&self.path, |out| {
                    write(out, plan, listener)?;
                    sections[1..].iter().try_for_each(|section| {
                        writeln!(out)?;
                        write(out, &section.plan, listener)
                    })
                })?
            }
        };
        Ok(summary)
    }
}

/// The format that suits the `options` when neither a path nor a flag names one.
fn usual_format(
    options: &ExportOptions,
    has_several: bool,
    is_a_worksheet: bool,
) -> Result<&'static Format> {
    let name = match &options.format {
        _ if options.paper.is_some() => "pdf",
        Some(name) => name,
        None if has_several || options.chart == Some(true) || options.variants.is_some() => "png",
        None if is_a_worksheet => "pdf",
        None => FORMATS[0].name,
    };
    let names = || Vec::from_iter(FORMATS.iter().map(|format| format.name)).join(", ");
    match Format::named(name) {
        Some(format) => Ok(format),
        None => fail!(
            "[export] names no format '{}'; the formats are {}",
            excerpt(name),
            names()
        ),
    }
}
