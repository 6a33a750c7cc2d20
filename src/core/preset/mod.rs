//! Presets: a rule, a board and what to put on it, from a TOML file, a pattern file or the library.

mod advice;
mod context;
mod edges;
pub mod export;
mod file;
mod folder;
mod input;
pub mod keys;
mod layer;
pub mod library;
mod load;
mod matrix;
mod part;
mod place;
mod resolve;
mod rule_name;
pub mod save;
mod seeding;
mod soup;
mod source;
#[cfg(test)]
mod tests;
mod values;
mod variety;

use std::path::PathBuf;

pub use export::{ExportOptions, Feature, Paper, Places, steps_to};
pub use folder::files_under;
use layer::Layer;
pub use part::{Flow, Part};
pub use rule_name::RuleName;
use soup::Soup;
pub use source::Source;
pub use values::{Brightness, Pace, Parsed, Rate, Seconds, TextOrList, Within};
use variety::Variety;

use crate::core::automaton::{Edges, Move, Rule, Surface};
use crate::core::base::words::printable;
use crate::core::base::{Remark, Size};
use crate::core::pattern::Layout;
use crate::core::render::{Appearance, Words};

#[derive(Debug, Clone, Default)]
pub struct Preset {
    /// The name for people to read.
    pub name: String,
    /// One word that is safe as a file's name.
    pub slug: String,
    /// Where it came from, for messages.
    pub origin: String,
    /// Every file that was read for it.
    pub files: Vec<PathBuf>,
    /// Whatever in those files has no effect or could be read in two ways, each with its place.
    pub remarks: Vec<Remark>,
    pub description: Option<String>,
    pub discoverer: Option<String>,

    pub rule: Rule,
    pub edges: Edges,
    /// A flag or a key asked for these edges by name.
    pub has_chosen_edges: bool,
    /// The rule and the board are a built-in preset's own, and so are what its pattern is meant
    /// for.
    has_a_built_in_board: bool,
    pub size: Option<Size>,
    soup: Option<Soup>,
    layers: Vec<Layer>,
    /// Each scattered copy starts up to this many steps ahead. Only a showing has any.
    stagger: usize,
    pub moves: Vec<Move>,
    pub seed: Option<u64>,
    pub skip: u64,

    pub generations: Option<u64>,
    pub fps: Option<f64>,
    pub appearance: Appearance,
    pub saver: file::Saver,
    pub game: file::Game,
    variety: Variety,

    pub export: ExportOptions,
    pub words: Words,
    /// The rows and panels that an export shows in place of the preset's own board.
    pub parts: Vec<Part>,
}

/// What the command line says about the things that a preset has keys for. It wins over the preset.
#[derive(Debug, Clone, Default)]
pub struct Overrides {
    pub rule: Option<RuleName>,
    /// More folders to look in for rule tables.
    pub rule_folders: Vec<PathBuf>,
    pub layout: Option<Layout>,
    pub size: Option<Size>,
    pub edges: Option<Edges>,
    pub seed: Option<u64>,
    pub skip: Option<u64>,
    pub generations: Option<u64>,
    pub fps: Option<f64>,
    pub speed: Option<Rate>,
    pub max_time: Option<Seconds>,
    pub appearance: Appearance,
}

impl Preset {
    /// An empty Life board.
    fn named(name: &str, origin: &str) -> Self {
        Self {
            name: printable(name),
            slug: slug(name),
            origin: origin.to_owned(),
            ..Self::default()
        }
    }

    /// The one place where flags and preset meet. The rule is already the flag's, since cells
    /// cannot be read without it.
    fn apply(&mut self, flags: &Overrides) {
        let own_edges = self.edges;
        // A rule may name a board too, as `B3/S23:T30,20` does.
        let board = flags.rule.as_ref().and_then(|line| line.surface);
        // On the open plane, a size is only the field that random cells are laid in.
        let needs_a_size = flags.edges != Some(Edges::Open) || self.is_random();
        let size = flags.size.or(board.and_then(Surface::size));
        if let Some(size) = size.filter(|_| needs_a_size) {
            self.size = Some(size);
            self.saver.span = None;
            if self.edges == Edges::Open {
                self.edges = Edges::Wrap;
            }
        }
        self.edges = flags
            .edges
            .or(board.map(Surface::edges))
            .unwrap_or(self.edges);
        self.has_chosen_edges =
            flags.edges.is_some() || self.has_chosen_edges && self.edges == own_edges;
        self.has_a_built_in_board &=
            flags.rule.is_none() && flags.size.is_none() && flags.edges.is_none();
        self.seed = flags.seed.or(self.seed);
        self.skip = flags.skip.unwrap_or(self.skip);
        self.generations = flags.generations.or(self.generations);
        self.fps = flags.fps.or(self.fps);
        self.saver.speed = flags.speed.or(self.saver.speed);
        self.saver.max_time = flags.max_time.or(self.saver.max_time);
        if flags.generations.is_some() {
            self.export.at = None;
            self.export.r#loop = None;
        }
        for part in &mut self.parts {
            part.preset.apply(flags);
        }
        self.appearance = flags
            .appearance
            .clone()
            .or(std::mem::take(&mut self.appearance));
    }
}

/// The letters and digits of `name`, joined by hyphens.
pub fn slug(name: &str) -> String {
    const MAX_LEN: usize = 50;
    let start: String = name.chars().take(MAX_LEN).collect();
    let words = start.split(|c: char| !c.is_alphanumeric() && c != '_');
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        "pattern".to_owned()
    } else {
        words.join("-")
    }
}
