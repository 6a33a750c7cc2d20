//! Flags that do not suit the format. A preset's own keys are passed over in silence, since one
//! preset serves every format.

use super::capabilities::Capabilities;
use super::settings::{Length, Settings};
use super::{Listener, Options, Subject};
use crate::core::automaton::Edges;
use crate::core::base::{Result, misuse};
use crate::core::preset::export::Flag;
use crate::core::preset::{Feature, Paper};

pub fn refuse(options: &Options, can: Capabilities) -> Result<()> {
    for Flag { usage, .. } in &options.flags {
        if let Some(refusal) = usage.refusal
            && options
                .asked
                .first_unmet(usage.needs, can.features)
                .is_some()
        {
            misuse!("{}", refusal.replace("{format}", can.title));
        }
    }
    Ok(())
}

/// Names each flag that changes nothing in any of the `subjects`.
pub fn warn(subjects: &[Subject], options: &Options, listener: &dyn Listener) {
    let can = subjects[0].settings.can;
    for Flag { name, usage } in &options.flags {
        // Asking for no grid or no labels is true to whatever is not drawn at all.
        let is_true_anyway = name.starts_with("no-") && !can.hold(Feature::Pictures);
        let unmet = options
            .asked
            .first_unmet(usage.needs, can.features)
            .filter(|_| !is_true_anyway);
        let lack = unmet.map(|feature| format!("{} has no {}", can.title, feature.words()));
        if let Some(why) = why_overruled(name, subjects).or(lack.as_deref()) {
            listener.warn(&format!("--{name} has no effect, since {why}"));
        }
    }
}

/// Why the boards, or other options, leave the flag of this `name` with nothing to do.
fn why_overruled(name: &str, subjects: &[Subject]) -> Option<&'static str> {
    let all = |test: fn(&Settings) -> bool| subjects.iter().all(|subject| test(&subject.settings));
    let are_bounded = subjects
        .iter()
        .all(|subject| subject.preset.edges != Edges::Open);
    Some(match name {
        "margin" if are_bounded => "the board is bounded; --view shows a part of it",
        "margin" if all(|own| own.view.is_some()) => "--view says which cells to show",
        "skip" if all(|own| matches!(own.length, Length::Chosen(_))) => {
            "the preset's `at` chooses the generations; give --at"
        }
        "every" if all(|own| own.length == Length::Generations(1)) => {
            "there is only one generation; give -n"
        }
        "columns" if all(|own| own.options.paper == Some(Paper::Beamer)) => "a slide has one panel",
        "explain" if all(|own| own.is_worksheet) => {
            "marks would give away a worksheet; with --answers they go on its key"
        }
        "follow" if subjects[0].settings.can.hold(Feature::Motion) && all(|own| !own.follows) => {
            "boards that stand side by side keep one scale"
        }
        "cell" if all(|own| own.follows) => "the preset's `follow` chooses the zoom; give a --view",
        "grid" if all(|own| own.follows) => "the preset's `follow` has no grid; give a --view",
        _ => return None,
    })
}
