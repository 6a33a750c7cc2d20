//! Flags that do not suit the format. A preset's own keys are passed over in silence, since one
//! preset serves every format.

use super::capabilities::Capabilities;
use super::{Feature, Listener, Options};
use crate::automaton::Edges;
use crate::base::{Result, misuse};
use crate::preset::{ExportOptions, Preset};

/// These flags change what a file means, so writing it without them would mislead.
pub fn refuse_contradictions(asked: &ExportOptions, can: Capabilities) -> Result<()> {
    if asked.columns.is_some() && !can.hold(Feature::Panels) {
        misuse!("--columns lays out a sheet; write a .png, .svg or .pdf");
    }
    if asked.paper.is_some() && !can.hold(Feature::Pages) {
        misuse!("--paper makes pages of panels; write a .pdf, and leave out any --chart");
    }
    if asked.explain.is_some() && !(can.hold(Feature::Pictures) && can.hold(Feature::Area)) {
        misuse!(
            "--explain draws on a picture of cells; write a .gif, .apng, .png, .svg or .pdf, or a folder/"
        );
    }
    // In a search for a loop, the view says which cells must repeat.
    if asked.view.is_some() && asked.looping.is_none() && !can.hold(Feature::Area) {
        misuse!(
            "{} always holds the whole board; leave out --view, or write a picture or a .txt",
            can.title
        );
    }
    Ok(())
}

pub fn warn_of_unused(
    preset: &Preset,
    options: &Options,
    can: Capabilities,
    listener: &dyn Listener,
) {
    let warn = |flag: &str, why: &str| listener.warn(&format!("{flag} has no effect, since {why}"));
    let lack = |feature: Feature| format!("{} has no {}", can.title, feature.words());
    let mut told = Vec::new();
    for flag in options.flags.iter().filter(|flag| !can.hold(flag.needs)) {
        if !told.contains(&flag.name) {
            warn(flag.name, &lack(flag.needs));
            told.push(flag.name);
        }
    }
    let asked = &options.asked;
    if asked.explain.is_some() && asked.worksheet.or(preset.export.worksheet) == Some(true) {
        warn(
            "--explain",
            "marks would give away a worksheet; with --answers they go on its key",
        );
    }
    if asked.margin.is_some() {
        if preset.edges != Edges::Open {
            warn(
                "--margin",
                "the board is bounded; --view shows a part of it",
            );
        } else if asked.view.is_some() {
            warn("--margin", "--view says which cells to show");
        } else if asked.looping.is_none() && !can.hold(Feature::Area) {
            warn("--margin", &lack(Feature::Area));
        }
    }
}
