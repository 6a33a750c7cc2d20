//! Flags that do not suit the format. A preset's own keys are passed over in silence, since one
//! preset serves every format.

use super::capabilities::Capabilities;
use super::settings::{Length, Settings};
use super::{Feature, Flag, Listener, Options, Subject};
use crate::core::automaton::Edges;
use crate::core::base::{Result, misuse};
use crate::core::preset::{ExportOptions, Paper};

/// These flags change what a file means, so writing it without them would mislead.
pub fn refuse_contradictions(asked: &ExportOptions, can: Capabilities) -> Result<()> {
    if asked.columns.is_some() && !can.hold(Feature::Panels) {
        misuse!("--columns lays out a sheet; write a .png, .svg or .pdf");
    }
    if asked.paper.is_some() && !can.hold(Feature::Pages) {
        misuse!("--paper makes pages of panels; write a .pdf, and leave out any --chart");
    }
    if asked.explain.is_some() && !can.hold(Feature::Boards) {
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

/// Names each flag that changes nothing in any of the `subjects`, once.
pub fn warn_of_unused(subjects: &[Subject], options: &Options, listener: &dyn Listener) {
    let mut told = Vec::new();
    for (flag, why) in unused(subjects, options) {
        if !told.contains(&flag) {
            listener.warn(&format!("{flag} has no effect, since {why}"));
            told.push(flag);
        }
    }
}

/// Each such flag, with a reason that follows "since".
fn unused(subjects: &[Subject], options: &Options) -> Vec<(&'static str, String)> {
    let can = subjects[0].settings.can;
    let asked = &options.asked;
    let lack = |feature: Feature| format!("{} has no {}", can.title, feature.words());
    // Asking for no grid or no labels is true to whatever is not drawn at all.
    let is_true_anyway =
        |flag: &Flag| flag.name.starts_with("--no-") && !can.hold(Feature::Pictures);
    let flags = options.flags.iter();
    let lacking = flags.filter(|flag| !can.hold(flag.needs) && !is_true_anyway(flag));
    let mut unused = Vec::from_iter(lacking.map(|flag| (flag.name, lack(flag.needs))));

    let is_given = |name| options.flags.iter().any(|flag| flag.name == name);
    let all = |test: fn(&Settings) -> bool| subjects.iter().all(|subject| test(&subject.settings));
    let are_bounded = subjects
        .iter()
        .all(|subject| subject.preset.edges != Edges::Open);
    let has_margin = asked.margin.is_some();
    let follows = all(|settings| settings.follows);
    #[rustfmt::skip]
    let others = [
        ("--margin",  has_margin && are_bounded, "the board is bounded; --view shows a part of it"),
        ("--margin",  has_margin && all(|settings| settings.view.is_some()), "--view says which cells to show"),
        ("--margin",  has_margin && asked.looping.is_none() && !can.hold(Feature::Area), &lack(Feature::Area)),
        ("--skip",    options.has_a_skip && all(|settings| matches!(settings.length, Length::Chosen(_))), "the preset's `at` chooses the generations; give --at"),
        ("--every",   asked.every.is_some() && all(|settings| settings.length == Length::Generations(1)), "there is only one generation; give -n"),
        ("--columns", asked.columns.is_some() && all(|settings| settings.paper == Some(Paper::Beamer)), "a slide has one panel"),
        ("--explain", asked.explain.is_some() && all(|settings| settings.is_worksheet), "marks would give away a worksheet; with --answers they go on its key"),
        ("--cell",    is_given("--cell") && follows, "the preset's `follow` chooses the zoom; give a --view"),
        ("--grid",    is_given("--grid") && follows, "the preset's `follow` has no grid; give a --view"),
    ];
    let others = others.into_iter().filter(|&(_, is_unused, _)| is_unused);
    unused.extend(others.map(|(flag, _, why)| (flag, why.to_owned())));
    unused
}
