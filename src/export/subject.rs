//! The boards of an export: one preset, several, or the rows and panels of a figure.

use super::animation::slow_if_flashing;
use super::annotations::paragraph;
use super::capabilities::Capabilities;
use super::section::{Opening, Section};
use super::settings::Settings;
use super::{Feature, Listener, Plan};
use crate::core::automaton::World;
use crate::core::base::Result;
use crate::core::base::words::excerpt;
use crate::core::preset::{ExportOptions, Flow, Part, Preset};

/// This many panels go across, unless the figure says.
const MAX_ACROSS: usize = 4;

/// One board's preset and settings.
pub struct Subject {
    /// Its place among those of the export.
    index: usize,
    pub preset: Preset,
    pub settings: Settings,
    flow: Flow,
    across: usize,
    heading: Option<String>,
    opening: Option<Opening>,
    figure: Option<usize>,
}

pub fn all(
    presets: &[Preset],
    asked: &ExportOptions,
    has_a_count: bool,
    can: Capabilities,
    listener: &dyn Listener,
) -> Result<Vec<Subject>> {
    // A pattern file is of the start, however long the preset's own figure or animation is.
    let is_of_the_start = can.hold(Feature::Rule) && !has_a_count;
    let first = &presets[0];
    let is_shared = presets.len() > 1;
    let has_several = is_shared
        || first.parts.len() > 1
        || asked
            .variants
            .or(first.export.variants)
            .is_some_and(|count| count.0 > 1);
    let mut subjects = Vec::new();
    for (index, whole) in presets.iter().enumerate() {
        let mut opening = Opening::of(whole).filter(|_| is_shared);
        let figure = (opening.is_some() || !whole.parts.is_empty()).then_some(index);
        let parts = parts_of(whole, is_shared && opening.is_none());
        let columns = asked.columns.or(whole.export.columns);
        let across = columns.map_or(usual_across(&parts), |columns| columns.0);
        for part in parts {
            let mut preset = part.preset;
            // One sheet has one ground and one language.
            preset.appearance.theme = first.appearance.theme;
            preset.words = first.words.clone();
            preset.files = whole.files.clone();
            if is_shared {
                preset.export.title = None;
                preset.export.caption = None;
            }
            if is_of_the_start {
                preset.generations = None;
                preset.export.at = None;
                preset.export.r#loop = None;
            }
            let mut options = asked.clone();
            options.columns.take_if(|_| part.flow == Flow::Panel);
            let mut options = options.or(preset.export.clone());
            options.follow.take_if(|_| has_several);
            let heading = paragraph(&part.heading).filter(|_| can.hold(Feature::Pictures));
            let opening = opening.take();
            let mut words = heading.clone().unwrap_or_default();
            words.extend(opening.iter().map(Opening::words));
            let mut settings = Settings::resolve(&preset, &options, can, Some(&words), listener)?;
            // Boards that stand together have one scale.
            settings.needs_a_still_view |= has_several;
            subjects.push(Subject {
                index: subjects.len(),
                settings,
                preset,
                flow: part.flow,
                across,
                heading,
                opening,
                figure,
            });
        }
    }
    Ok(subjects)
}

/// A preset with no rows or panels is one row.
fn parts_of(preset: &Preset, is_named: bool) -> Vec<Part> {
    if !preset.parts.is_empty() {
        return preset.parts.clone();
    }
    vec![Part {
        preset: preset.clone(),
        flow: Flow::Row,
        heading: is_named.then(|| preset.name.clone()),
    }]
}

fn usual_across(parts: &[Part]) -> usize {
    let panels = parts.iter().filter(|part| part.flow == Flow::Panel);
    panels.count().min(MAX_ACROSS)
}

impl Subject {
    /// Among several boards, the warning starts with the words above this one.
    pub fn warn_of_edges(&self, section: &Section, listener: &dyn Listener) -> Result<()> {
        // The last panel's marks tell of the generation after it.
        let steps = section.plan.last_step() + u64::from(self.settings.annotations.explain);
        if let Some(warning) = self.preset.edge_warning(steps, self.settings.number_from)? {
            let which = self
                .heading
                .as_ref()
                .map(|words| format!("'{}': ", excerpt(words)));
            listener.warn(&(which.unwrap_or_default() + &warning));
        }
        Ok(())
    }

    pub fn section(&self, world: &World, listener: &dyn Listener) -> Result<Section> {
        let mut plan = Plan::new(world, &self.settings, listener)?;
        if self.settings.can.hold(Feature::Timing) {
            slow_if_flashing(&mut plan, listener)?;
        }
        let has_blanks = self.settings.can.hold(Feature::Blanks);
        Ok(Section {
            subject: self.index,
            plan,
            flow: self.flow,
            across: self.across,
            heading: self.heading.clone(),
            opening: self.opening.clone(),
            figure: self.figure,
            starts_a_page: false,
            pattern: has_blanks.then(|| (world.bounds(), world.fingerprint(world.bounds()))),
            given_panels: usize::MAX,
        })
    }
}
