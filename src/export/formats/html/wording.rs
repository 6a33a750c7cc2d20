//! What a page's key and its script both call states and reasons.

use crate::core::automaton::{Reason, State, StateKind};
use crate::core::render::as_ranges;
use crate::export::settings::Settings;

/// Where it matters how the neighbours lie, a list of counts would only mislead.
pub fn reason_in_words(settings: &Settings, reason: Reason, counts: &[usize]) -> String {
    let words = &settings.annotations.words;
    match settings.rule.only_counts() {
        true => words
            .get(&format!("rule-{}", reason.name()))
            .replace("{counts}", &as_ranges(counts)),
        false => words.get(reason.name()).to_owned(),
    }
}

/// The sentences about births and deaths call an empty cell dead.
pub fn state_name(settings: &Settings, state: State) -> String {
    let words = &settings.annotations.words;
    match (settings.rule.state_kind(), state) {
        (StateKind::Ages, 0) => words.get("dead").to_owned(),
        _ => words.state(settings.shading.name(state)),
    }
}
