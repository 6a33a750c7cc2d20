//! The keys of a preset file, and reading them with errors that have a place and a remedy.

use serde::Deserialize;
use toml::Spanned;

use super::export::ExportOptions;
use super::keys::{self, Faults};
use super::rule_name::RuleName;
use super::soup::Symmetry;
use super::values::{Pair, Parsed, Rate, Seconds, Sides, TextOrList, Within};
use crate::core::automaton::{Edges, Neighbourhood, Shape};
use crate::core::base::{Color, Result, fail, limits};
use crate::core::pattern::Layout;
use crate::core::render::{Look, Theme, Words};

/// The keys at the top of a preset file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct File {
    pub name: Option<String>,
    pub description: Option<String>,
    pub discoverer: Option<String>,

    pub rule: Option<Spanned<Parsed<RuleName>>>,
    pub rule_table: Option<Spanned<String>>,
    pub matrix: Option<Spanned<Matrix>>,
    pub size: Option<Spanned<Sides>>,
    pub edges: Option<Parsed<Edges>>,

    pub cells: Option<Spanned<TextOrList<Pair>>>,
    pub picture: Option<Spanned<String>>,
    pub soup: Option<Spanned<Soup>>,
    #[serde(default)]
    pub place: Vec<Spanned<Place>>,
    #[serde(default, rename = "move")]
    pub moves: Vec<Spanned<Move>>,
    pub seed: Option<u64>,
    pub skip: Option<u64>,

    pub generations: Option<Within<1, { i64::MAX }>>,
    pub fps: Option<Rate>,
    pub theme: Option<Parsed<Theme>>,
    pub colors: Option<Vec<Parsed<Color>>>,
    pub cell: Option<Within<1, { limits::PICTURE_SIDE as i64 }>>,
    pub grid: Option<bool>,
    pub trail: Option<Within<0, 255>>,
    #[serde(default)]
    pub saver: Saver,
    #[serde(default)]
    pub game: Game,

    #[serde(default)]
    pub export: ExportOptions,
    #[serde(default)]
    pub words: Words,
    #[serde(default)]
    pub row: Vec<Spanned<Part>>,
    #[serde(default)]
    pub panel: Vec<Spanned<Part>>,
}

/// The keys of one `[[row]]` or `[[panel]]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub preset: Option<Spanned<String>>,
    pub file: Option<Spanned<String>>,
    pub layout: Option<Parsed<Layout>>,
    pub cells: Option<Spanned<TextOrList<Pair>>>,
    pub picture: Option<Spanned<String>>,
    pub rule: Option<Spanned<Parsed<RuleName>>>,
    pub size: Option<Sides>,
    pub edges: Option<Parsed<Edges>>,
    pub seed: Option<u64>,
    pub skip: Option<u64>,
    pub generations: Option<Within<1, { i64::MAX }>>,

    pub caption: Option<String>,
    /// Any other key is one of `[export]`.
    #[serde(rename = "*")]
    pub export: ExportOptions,
}

/// The keys of `[matrix]`.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Matrix {
    pub strengths: Spanned<Vec<Vec<Within<0, 255>>>>,
    pub threshold: Option<Within<1, { u32::MAX as i64 }>>,
    pub range: Option<Within<1, { Neighbourhood::MAX_RANGE as i64 }>>,
    #[serde(alias = "neighborhood")]
    pub neighbourhood: Option<Parsed<Shape>>,
    pub names: Option<Spanned<Vec<String>>>,
    pub colors: Option<Spanned<Vec<Parsed<Color>>>>,
}

/// The keys of `[soup]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Soup {
    pub density: Option<Spanned<f64>>,
    pub region: Option<Spanned<Sides>>,
    pub symmetry: Option<Parsed<Symmetry>>,
    pub grain: Option<Within<1, 16_384>>,
    pub tiles: Option<Within<1, 100_000>>,
}

/// The keys of one `[[place]]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub preset: Option<Spanned<String>>,
    pub file: Option<Spanned<String>>,
    pub layout: Option<Parsed<Layout>>,
    pub pattern: Option<Spanned<String>>,
    pub at: Option<Pair>,
    pub offset: Option<Pair>,
    pub turn: Option<Spanned<i64>>,
    #[serde(default)]
    pub mirror: bool,
    pub copies: Option<Within<1, 1_000>>,
    #[serde(default)]
    pub spin: bool,
}

/// The keys of one `[[move]]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Move {
    #[serde(default)]
    pub after: u64,
    pub at: Pair,
    pub state: Option<Within<0, 255>>,
}

/// The keys of `[game]`, which say where a saved game was left.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    /// Each colour's tiles, placed or not.
    pub tiles: Option<Within<1, 65_535>>,
    pub step: Option<Within<0, { limits::STEPS as i64 }>>,
}

/// The keys of `[saver]`, which say how the screensaver should show the preset.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Saver {
    pub look: Option<Parsed<Look>>,
    pub speed: Option<Rate>,
    /// About how many cells go across the screen's shorter side.
    pub span: Option<Within<1, 16_384>>,
    /// Steps taken out of sight, while a soup is still noise.
    pub warm_up: Option<Within<0, 100_000>>,
    /// Each scattered copy starts up to this many steps ahead, so that they are not clones.
    pub stagger: Option<Within<0, 1_000>>,
    pub max_time: Option<Seconds>,
    /// Whether the pattern is meant to repeat, so that repeating does not end its scene.
    #[serde(default)]
    pub showpiece: bool,
    /// The board covers the screen just as it lies, as that of a saved scene did.
    #[serde(default)]
    pub fill: bool,
    /// Whether a built-in preset is among those shuffled by default.
    pub playlist: Option<bool>,
    /// Whether it is fine enough, from its first second, for a shuffle to start with.
    #[serde(default)]
    pub opener: bool,
    /// Scenes with the same word here are kept apart in a shuffle.
    pub looks_like: Option<String>,
    pub symmetries: Option<Spanned<Vec<Parsed<Symmetry>>>>,
    #[serde(default)]
    pub matrix: Vec<Spanned<Matrix>>,
}

impl File {
    /// Gives the keys that are right, unless the file is too broken to tell.
    pub fn parse(text: &str, faults: &mut Faults) -> Option<Self> {
        faults.keep(check_item_count(text))?;
        keys::parse_what_is_right(text, faults)
    }

    /// Whether `text` has a key that only a preset would. A Python file that names a list of lists
    /// can be good TOML too.
    pub fn has_own_keys(text: &str) -> bool {
        let is_own = |line: &str| {
            let key = keys::key_on(line);
            let is_common = ["name", "description", "grid", "row"].contains(&key.as_str());
            !is_common && keys::has_key::<Self>(&key)
        };
        text.lines().any(is_own)
    }
}

/// Refuses a preset with too many keys and values. They are estimated from the punctuation, because
/// parsing them is what would take the memory.
fn check_item_count(text: &str) -> Result<()> {
    let punctuation = text.bytes().filter(|byte| b",=[.".contains(byte)).count();
    if punctuation > limits::PRESET_ITEMS + dots_in_pictures(text) {
        let millions = limits::PRESET_ITEMS as f64 / 1e6;
        fail!(
            "the preset is past the limit of {millions} million values; \
             put its cells in a pattern file, and [[place]] that"
        );
    }
    Ok(())
}

/// Counts the dots inside multi-line strings, which are dead cells and cost the parser nothing.
fn dots_in_pictures(text: &str) -> usize {
    let mut dots = 0;
    for quotes in ["\"\"\"", "'''"] {
        for string in text.split(quotes).skip(1).step_by(2) {
            dots += string.matches('.').count();
        }
    }
    dots
}
