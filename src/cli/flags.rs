//! The flags that mean the same under every command.

use std::path::PathBuf;

use clap::value_parser;

use crate::console::{self, fresh_seed, warn_unused};
use crate::core::automaton::{Edges, StateKind};
use crate::core::base::{Color, Result, Size, limits, misuse};
use crate::core::pattern::Layout;
use crate::core::preset::export::{Flag, needs};
use crate::core::preset::{Feature, Overrides, Preset, RuleName, Source};
use crate::core::render::{Appearance, Look, Theme};

/// What to work on.
#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct SourceArgs {
    /// A built-in name, a TOML preset, a pattern file (.rle, .mc, .zip and more), or - for standard
    /// input
    preset: Option<PathBuf>,
    /// Live cells in place of a preset, as in "[2][4] [3][4]"
    #[arg(long, value_name = "PLACES")]
    cells: Option<String>,
}

impl SourceArgs {
    pub fn source(&self) -> Result<Source> {
        match (&self.preset, &self.cells) {
            (Some(word), _) => Source::find(word),
            (None, Some(places)) => Ok(Source::Places(places.clone())),
            (None, None) => misuse!("name a preset or a file, or give --cells"),
        }
    }
}

#[derive(clap::Args)]
pub struct Flags {
    /// A rule as Golly spells it (B3/S23, 345/2/4, B2-a/S12, R5,C2,S33-57,B34-45, W30), a name
    /// (HighLife, WireWorld, rps), or FILE.rule
    #[arg(long, value_parser = RuleName::from_flag, help_heading = "Board")]
    rule: Option<RuleName>,
    /// A folder to look in for rule tables; give it again for another
    #[arg(long, value_name = "FOLDER", help_heading = "Board")]
    rules: Vec<PathBuf>,
    /// How a board file is laid out: its values in order and then its body, as in "side steps grid"
    /// or "columns rows column-row from-1"; for a picture, dark or light
    #[arg(long, value_name = "WORDS", help_heading = "Board")]
    pub layout: Option<Layout>,
    /// The board in cells; without --edges, an open pattern then wraps
    #[arg(long, value_name = "WxH", help_heading = "Board")]
    size: Option<Size>,
    /// wrap (a torus), dead (a border of empty cells) or open (an endless plane)
    #[arg(long, help_heading = "Board")]
    edges: Option<Edges>,
    /// Makes everything random repeatable
    #[arg(long, value_name = "N", help_heading = "Board")]
    pub seed: Option<u64>,
    /// Steps to take before starting
    #[arg(long, value_name = "STEPS", help_heading = "Board")]
    pub skip: Option<u64>,
    /// What to call the starting board: 1 as in the prelab, or 0 as in Golly [default: 1]
    #[arg(long, value_name = "N", help_heading = "Board")]
    pub number_from: Option<u32>,

    /// paper, print, chalk, aurora, ember, ocean, orchid, moss, neon, gilt, coral or onyx
    #[arg(long, help_heading = "Look")]
    theme: Option<Theme>,
    /// A colour for each live state; one more colours the empty cells, as in navy,#fffff0
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        alias = "colours",
        help_heading = "Look"
    )]
    colors: Option<Vec<Color>>,
    /// How cells are drawn: beads, squares, contours or waves
    #[arg(long, conflicts_with = "grid", help_heading = "Look")]
    look: Option<Look>,
    /// The side of a cell
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(u32).range(1..), help_heading = "Look")]
    cell: Option<u32>,
    /// Draw grid lines
    #[arg(long, overrides_with = "no_grid", help_heading = "Look")]
    grid: bool,
    /// Draw no grid lines
    #[arg(long, help_heading = "Look")]
    no_grid: bool,
    /// How many frames a dead cell takes to fade; 0 gives flat colours
    #[arg(long, value_name = "FRAMES", help_heading = "Look")]
    trail: Option<u8>,
}

impl Flags {
    pub fn overrides(&self) -> Result<Overrides> {
        let cell = self.cell.map(|cell| cell as usize);
        if cell.is_some_and(|cell| cell > limits::PICTURE_SIDE) {
            let most = limits::PICTURE_SIDE;
            misuse!(
                "one cell would be past the limit of {most} pixels a side; choose a smaller --cell"
            );
        }
        if let Some(path) = self.rules.iter().find(|path| !path.is_dir()) {
            misuse!(
                "there is no folder '{}'; --rules takes a folder of .rule files, \
                 and --rule takes one rule",
                path.display()
            );
        }
        let appearance = Appearance {
            theme: self.theme,
            colors: self.colors.clone(),
            cell,
            grid: (self.grid || self.no_grid).then_some(self.grid),
            trail: self.trail,
            look: self.look,
        };
        Ok(Overrides {
            rule: self.rule.clone(),
            rule_folders: self.rules.clone(),
            layout: self.layout.clone(),
            size: self.size,
            edges: self.edges,
            seed: self.seed,
            skip: self.skip,
            appearance,
            ..Overrides::default()
        })
    }

    pub fn number_from(&self) -> u64 {
        self.number_from.unwrap_or(1).into()
    }

    /// The flags that were given and that some job or format has no use for.
    pub fn given(&self) -> Vec<Flag> {
        use Feature::{Boards, Motion, Numbers, Pictures};
        #[rustfmt::skip]
        let all = [
            (self.skip.is_some(),        "skip",        needs(&[])),
            (self.seed.is_some(),        "seed",        needs(&[])),
            (self.number_from.is_some(), "number-from", needs(&[Numbers])),
            (self.theme.is_some(),       "theme",       needs(&[Pictures])),
            (self.colors.is_some(),      "colors",      needs(&[Pictures])),
            (self.look.is_some(),        "look",        needs(&[Pictures, Boards, Motion])),
            (self.cell.is_some(),        "cell",        needs(&[Pictures, Boards])),
            (self.grid,                  "grid",        needs(&[Pictures, Boards])),
            (self.no_grid,               "no-grid",     needs(&[Boards])),
            (self.trail.is_some(),       "trail",       needs(&[Pictures, Boards])),
        ];
        let given = all.into_iter().filter(|&(is_given, ..)| is_given);
        given
            .map(|(_, name, usage)| Flag::new(name, usage))
            .collect()
    }

    /// Warns of the flags that need a `feature` which the job lacks, for a reason that follows
    /// "since".
    pub fn warn_of_lacking(&self, feature: Feature, why: &str) {
        for flag in self
            .given()
            .iter()
            .filter(|flag| flag.usage.needs.contains(&feature))
        {
            warn_unused(&[&format!("--{}", flag.name)], why);
        }
    }
}

/// Loads a preset, and passes on the remarks about it.
pub fn load(source: &Source, overrides: &Overrides) -> Result<Preset> {
    let preset = Preset::load(source, overrides)?;
    preset.remarks.iter().for_each(console::remark);
    let asks_for_trails = overrides.appearance.trail.is_some_and(|frames| frames > 0);
    if asks_for_trails && preset.rule.state_kind() == StateKind::Roles {
        warn_unused(
            &["--trail"],
            "the states of a rule table keep their colours",
        );
    }
    if overrides.size.is_some() && preset.edges == Edges::Open && !preset.is_random() {
        warn_unused(&["--size"], "the open plane has no size");
    }
    let board = preset.natural_size();
    if let Some(drawn) = preset.size_as_drawn().filter(|&drawn| drawn != board)
        && preset.edges != Edges::Open
    {
        console::note(format!(
            "the {drawn} grid is centred on a {board} board; --size {drawn} keeps it as drawn"
        ));
    }
    Ok(preset)
}

/// The seed for a preset, which is chosen and printed if one is needed and none was given.
pub fn seed_for(preset: &Preset) -> u64 {
    preset
        .seed
        .unwrap_or_else(|| if preset.is_random() { fresh_seed() } else { 0 })
}
