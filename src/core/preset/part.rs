//! The rows and panels of a figure, each of which is a preset in its own right.

use toml::Spanned;

use super::Source;
use super::context::{Context, about};
use super::file;
use super::keys::Faults;
use super::layer::Layer;
use super::load::Loader;
use super::{Overrides, Preset};
use crate::core::base::{Result, fail, limits};
use crate::core::pattern::{Hints, grid};

#[derive(Debug, Clone)]
pub struct Part {
    pub preset: Preset,
    pub flow: Flow,
    /// The words above it.
    pub heading: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    /// It has the width of the sheet to itself.
    Row,
    /// It stands beside others like it.
    Panel,
}

/// The `[[row]]` and `[[panel]]` tables of a file, in the order in which they were written.
pub fn tables(file: &mut file::File) -> Vec<(Flow, Spanned<file::Part>)> {
    let rows = file.row.drain(..).map(|keys| (Flow::Row, keys));
    let panels = file.panel.drain(..).map(|keys| (Flow::Panel, keys));
    let mut tables: Vec<_> = rows.chain(panels).collect();
    tables.sort_by_key(|(_, keys)| keys.span().start);
    tables
}

impl Loader {
    /// Gives `figure` its parts. One that has no cells of its own takes those of the first, for the
    /// commands that need a single board.
    pub fn add_parts(
        &mut self,
        figure: &mut Preset,
        tables: &[(Flow, Spanned<file::Part>)],
        context: &Context,
        faults: &mut Faults,
    ) {
        let mut parts = Vec::new();
        for (flow, keys) in tables {
            let preset = about(context.text, keys, |keys| {
                if parts.len() >= limits::PANELS as usize {
                    fail!(
                        "this is past the limit of {} panels a sheet; make two figures",
                        limits::PANELS
                    );
                }
                self.part(keys, *flow, figure, context)
            });
            let Some(preset) = faults.keep(preset) else {
                return;
            };
            parts.push(Part {
                preset,
                flow: *flow,
                heading: keys.get_ref().caption.clone(),
            });
        }
        if let Some(first) = parts.first().filter(|_| figure.is_empty()) {
            figure.take_board_of(&first.preset);
        }
        figure.parts = parts;
    }

    fn part(
        &mut self,
        keys: &file::Part,
        flow: Flow,
        figure: &Preset,
        context: &Context,
    ) -> Result<Preset> {
        if let Some(key) = keys
            .export
            .given()
            .iter()
            .find(|key| !key.usage.is_per_board)
        {
            fail!(
                "'{}' is for the whole figure; move it to [export]",
                key.name
            );
        }
        let own_rule = context.rule_unless(&context.flagged, keys.rule.as_ref())?;
        let rule = context
            .flagged
            .clone()
            .or(own_rule)
            .or(context.given.clone());
        let source = match (&keys.preset, &keys.file) {
            (Some(name), None) => Some(about(context.text, name, |word| Source::built_in(word))?),
            (None, Some(name)) => Some(context.file_beside(name)?),
            (None, None) => None,
            _ => fail!("`preset` and `file` each name the pattern; keep one"),
        };
        let mut preset = figure.clone();
        preset.rule = rule.clone().unwrap_or(preset.rule);
        if let Some(source) = &source {
            let hints = Hints {
                layout: keys.layout.clone().map(|layout| layout.0),
                size: keys.size.map(|sides| sides.size).or(context.size),
            };
            let named = self.load(source, rule.as_ref(), &hints)?.preset;
            preset.take_board_of(&named);
            preset.name = named.name;
            preset.generations = figure.generations.or(named.generations);
        }
        self.draw_part(keys, &mut preset, context)?;
        if preset.is_empty() {
            fail!("this has no cells; give it `cells`, a `picture`, a `preset` or a `file`");
        }
        if source.is_none() {
            preset.choose_edges();
        }
        if preset.rule.states() != figure.rule.states() {
            if source.is_none() && keys.picture.is_none() && keys.cells.is_none() {
                fail!(
                    "this rule has other states than the figure's cells; give it a pattern of its own"
                );
            }
            preset.appearance.colors = None;
        }
        let generations = keys.generations.map(|count| count.0 as u64);
        let is_one_panel = flow == Flow::Panel && figure.generations.is_none();
        preset.apply(&Overrides {
            rule: keys.rule.as_ref().map(|name| name.get_ref().0.clone()),
            size: keys.size.map(|sides| sides.size),
            edges: keys.edges.as_ref().map(|edges| edges.0),
            seed: keys.seed,
            skip: keys.skip,
            generations: generations.or(is_one_panel.then_some(1)),
            ..Overrides::default()
        });
        preset.has_a_built_in_board |= matches!(context.source, Source::BuiltIn { .. });
        let mut shared = figure.export.clone();
        // Among panels, the figure's columns say how many of those go across.
        shared.columns.take_if(|_| flow == Flow::Panel);
        shared.at.take_if(|_| generations.is_some());
        preset.export = keys.export.clone().or(shared);
        Ok(preset)
    }

    /// Puts the cells that `keys` draw in place of those of `preset`, if they draw any.
    fn draw_part(
        &mut self,
        keys: &file::Part,
        preset: &mut Preset,
        context: &Context,
    ) -> Result<()> {
        let mut layers = Vec::new();
        if let Some(picture) = &keys.picture {
            let read = |rows: &str| grid::read_picture(rows, &preset.rule);
            layers.push(Layer::drawn_at_the_corner(self.within(
                context,
                picture,
                picture.get_ref(),
                read,
            )?));
        }
        if let Some(places) = &keys.cells {
            layers.push(Layer::at_the_corner(self.cells(places, context)?));
        }
        if !layers.is_empty() {
            preset.layers = layers;
            preset.soup = None;
            preset.moves.clear();
        }
        Ok(())
    }
}

impl Preset {
    /// Whether its keys make a worksheet of any of its boards.
    pub fn is_a_worksheet(&self) -> bool {
        match &self.parts[..] {
            [] => self.export.worksheet == Some(true),
            parts => parts.iter().any(|part| part.preset.is_a_worksheet()),
        }
    }

    /// Whether nothing puts cells on the board.
    pub(super) fn is_empty(&self) -> bool {
        self.layers.is_empty() && self.soup.is_none() && self.moves.is_empty()
    }

    fn take_board_of(&mut self, other: &Self) {
        self.rule = other.rule.clone();
        self.edges = other.edges;
        self.has_chosen_edges = other.has_chosen_edges;
        self.has_a_built_in_board = other.has_a_built_in_board;
        self.size = other.size;
        self.soup = other.soup.clone();
        self.layers = other.layers.clone();
        self.moves = other.moves.clone();
        self.seed = self.seed.or(other.seed);
        self.skip = other.skip;
    }
}
