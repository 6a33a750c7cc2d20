//! The options of an export. Each is declared once, here, as both a flag and a key of `[export]`.
//!
//! To add one, give it an entry below and read it from `Settings::options`. Its comment is its
//! help.

mod declare;
mod feature;
mod values;

use std::path::PathBuf;

use serde::Deserialize;

pub use declare::{Flag, needs};
pub use feature::Feature;
pub use values::{Paper, Places, Track, Viewport, steps_to};

use Feature::*;
use declare::{ANY_FORMAT, Kinds, Use, declare_options};

use super::values::{Seconds, TextOrList, Within, parsed};
use crate::core::base::Size;
use crate::core::pattern::grid::Header;

declare_options! {
    #[arg(skip)]
    format: String = ANY_FORMAT;
    #[arg(skip)]
    number_from: u32 = ANY_FORMAT;
    /// Steps between generations [default: the preset's, or 1]
    #[arg(long, value_name = "STEPS")]
    every: Within<1, { 1 << 40 }> = ANY_FORMAT.per_board();
    /// Just these generations, as in 1,2,4,8,100
    #[arg(long, value_name = "LIST", value_delimiter = ',', conflicts_with_all = ["generations", "every", "loop", "skip"])]
    at: Vec<u64> = ANY_FORMAT.per_board();
    /// Find the cycle, and write it exactly once
    #[arg(long, switch(), conflicts_with = "generations")]
    r#loop: bool = ANY_FORMAT;
    /// The most steps to spend looking for a loop
    #[arg(long, value_name = "STEPS", requires = "loop")]
    limit: u64 = ANY_FORMAT;
    /// Plot the population over time
    #[arg(long, switch())]
    chart: bool = needs(&[Charts]).or_else("--chart draws a figure; write a .png, .svg or .pdf, or a .csv for the numbers");

    /// Move and zoom with the action
    #[arg(long, switch(), conflicts_with_all = ["view", "loop", "axes", "explain", "cell", "grid", "margin"], help_heading = "Animation")]
    follow: bool = needs(&[Motion]);
    /// Make frames of exactly this many pixels
    #[arg(long, value_name = "WxH", help_heading = "Animation")]
    #[serde(deserialize_with = "parsed")]
    frame: Size = needs(&[Motion]);
    /// Play once, and stop on the last frame
    #[arg(long, switch(), help_heading = "Animation")]
    once: bool = needs(&[Repeats]);
    /// Hold the last frame this long; by default 2 for a run to its end, and otherwise 0
    #[arg(long, value_name = "SECONDS", help_heading = "Animation")]
    pause: Seconds = needs(&[Timing]);
    /// Store every frame whole, for slide programs that mishandle partial ones
    #[arg(long, switch(), help_heading = "Animation")]
    full_frames: bool = needs(&[Timing, PartialFrames]);

    /// The cells to show: a size and its top left place, as in 40x20@[-5][0]
    #[arg(long, value_name = "WxH@[ROW][COLUMN]", help_heading = "Figure")]
    #[serde(deserialize_with = "parsed")]
    view: Viewport = needs(&[Area]).per_board().or_else("{format} always holds the whole board; leave out --view, or write a picture or a .txt");
    /// Empty cells around a pattern on the open plane [default: 2]
    #[arg(long, value_name = "CELLS", help_heading = "Figure")]
    margin: Within<0, { 1 << 30 }> = needs(&[Area]).per_board();
    /// Number the generations [default: yes, except in a loop]
    #[arg(long, switch(), overrides_with = "no_labels", help_heading = "Figure")]
    labels: bool = needs(&[Pictures, Boards]).per_board();
    /// Do not number the generations
    #[arg(long, switch(), help_heading = "Figure")]
    #[serde(skip)]
    no_labels: bool = needs(&[Boards]);
    // clap would print `{n}` as a line break.
    /// The words above each panel; an n in curly braces stands for its generation
    #[arg(long, text(), conflicts_with = "no_labels", help_heading = "Figure")]
    label: TextOrList<String> = needs(&[Pictures, Boards]).per_board();
    /// Words above the figure; a long title is wrapped
    #[arg(long, text(), help_heading = "Figure")]
    title: String = needs(&[Pictures]);
    /// A paragraph under the figure; on pages, under the title
    #[arg(long, text(), help_heading = "Figure")]
    caption: String = needs(&[Pictures]);
    /// A .ttf, .otf or .ttc font for the figure's words
    #[arg(long, value_name = "FILE", help_heading = "Figure")]
    font: PathBuf = needs(&[Pictures, Fonts]);
    /// Number the rows and columns
    #[arg(long, switch(), help_heading = "Figure")]
    axes: bool = needs(&[Pictures, Boards]).per_board();
    /// Panels across a sheet
    #[arg(long, value_name = "N", help_heading = "Figure")]
    columns: Within<1, 65_535> = needs(&[Panels]).per_board().or_else("--columns lays out a sheet; write a .png, .svg or .pdf");
    /// Mark why each cell is born, survives or dies, or which state it takes next
    #[arg(long, switch(), help_heading = "Figure")]
    explain: bool = needs(&[Boards]).per_board().or_else("--explain draws on a picture of cells; write a .gif, .apng, .png, .svg or .pdf, or a folder/");
    /// Outline these cells, as in "[2][4] [3][4]"
    #[arg(long, value_name = "PLACES", help_heading = "Figure")]
    highlight: Places = needs(&[Pictures, Boards]).per_board();
    /// Outline a cell and its neighbours, as in "[0][6]"
    #[arg(long, value_name = "PLACE", alias = "neighbors", help_heading = "Figure")]
    #[serde(alias = "neighbors")]
    neighbours: Places = needs(&[Pictures, Boards]).per_board();
    #[arg(skip)]
    track: Track = needs(&[Boards]).per_board();

    // Even the key is refused where a format cannot hide the answers, so it is never dropped.
    /// Leave all but the first panel as empty grids, to be worked by hand
    #[arg(long, switch(), overrides_with = "no_worksheet", help_heading = "Pages")]
    worksheet: bool = ANY_FORMAT.per_board();
    /// Show the answers, though the preset is a worksheet
    #[arg(long, switch(), help_heading = "Pages")]
    #[serde(skip)]
    no_worksheet: bool = ANY_FORMAT;
    /// Make whole pages of a4 or letter; or beamer, for a page a generation
    #[arg(long, help_heading = "Pages")]
    #[serde(deserialize_with = "parsed")]
    paper: Paper = needs(&[Pages]).or_else("--paper makes pages of panels; write a .pdf, and leave out any --chart");
    /// Make a quiz of this many different boards from a soup
    #[arg(long, value_name = "N", help_heading = "Pages")]
    variants: Within<1, 1_000> = needs(&[Several]).or_else(FOR_SEVERAL_BOARDS);
    #[arg(skip)]
    edges_matter: bool = needs(&[Several]);

    /// What to write for a live cell, such as X, 1 or true [default: O]
    #[arg(long, text(), help_heading = "Text")]
    alive: String = needs(&[Marks]);
    /// What to write for a dead cell, such as -, 0 or false [default: .]
    #[arg(long, text(), help_heading = "Text")]
    dead: String = needs(&[Marks]);
    /// What to write between cells [default: a space between words, or else nothing]
    #[arg(long, value_name = "TEXT", help_heading = "Text")]
    separator: String = needs(&[Marks]);
    /// Put the numbers of rows and columns above each board
    #[arg(long, value_name = "LAYOUT", require_equals = true, num_args = 0..=1, default_missing_value = "two-lines", help_heading = "Text")]
    #[serde(deserialize_with = "parsed")]
    header: Header = needs(&[Marks]);
}

pub const FOR_SEVERAL_BOARDS: &str =
    "this format holds one board; for several, write a picture, an animation, a page or a .txt";

impl ExportOptions {
    /// These options, with `other` filling in for any that are not given.
    pub fn or(self, mut other: Self) -> Self {
        // There is only one way to choose the generations, and one way to choose the cells.
        if self.at.is_some() || self.r#loop.is_some() || self.every.is_some() {
            other.at = None;
        }
        if self.at.is_some() || self.follow == Some(true) {
            other.r#loop = None;
        }
        let marks_cells = self.axes == Some(true) || self.explain == Some(true);
        if self.view.is_some() || self.margin.is_some() || marks_cells {
            other.follow = None;
        }
        self.filled_from(other)
    }

    /// The first of the `needs` that a format with these `features` does not meet.
    pub fn first_unmet(&self, needs: &[Feature], features: &[Feature]) -> Option<Feature> {
        // In a search for a loop, the area says which cells must repeat, whatever is written.
        let is_met = |need| features.contains(&need) || need == Area && self.r#loop == Some(true);
        needs.iter().copied().find(|&need| !is_met(need))
    }

    /// Only the options that a format with these `features` has a use for.
    pub fn usable_with(&self, features: &[Feature]) -> Self {
        self.filtered(|usage| self.first_unmet(usage.needs, features).is_none())
    }
}
