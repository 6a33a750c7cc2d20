//! What a legend has to explain under each kind of rule.

use crate::core::automaton::{Explanation, Matrix, Reason, Rule, State, StateKind};
use crate::core::render::{Shading, Words, numbered};

/// A rule with more states than this has them in one ribbon, since a list would dwarf the figure.
const MAX_LISTED: usize = 32;

/// Nobody would read who beats whom among more colours than this.
const MAX_RIVALS_TOLD: usize = 8;

/// A sample and its meaning.
#[derive(Clone, PartialEq)]
pub struct LegendEntry {
    pub sample: Swatch,
    pub words: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Swatch {
    Cell(State),
    Marked(State, Explanation),
    /// A stripe for each live state up to this one.
    Ribbon(State),
}

/// An entry for each state, unless the states are only alive and dead, which need no key. Marks
/// give a table's states by number, so where there are marks the key has to as well.
pub fn state_entries(
    rule: &Rule,
    shading: &Shading,
    words: &Words,
    has_marks: bool,
) -> Vec<LegendEntry> {
    let entry = |state, words| LegendEntry {
        sample: Swatch::Cell(state),
        words,
    };
    let named = |state| entry(state, words.state(shading.name(state)));
    match rule.state_kind() {
        StateKind::Ages if rule.states() == 2 => Vec::new(),
        StateKind::Ages => vec![named(1), entry(2, words.state("dying"))],
        StateKind::Colors => rule.listed_states().map(named).collect(),
        StateKind::Roles if rule.states() > MAX_LISTED => {
            let last = *rule.live_states().end();
            let ribbon = LegendEntry {
                sample: Swatch::Ribbon(last),
                words: numbered(words.get("states"), last),
            };
            vec![ribbon, named(0)]
        }
        StateKind::Roles => {
            let of_one_colour =
                |alike: Vec<State>| entry(alike[0], name_of_all(&alike, shading, words, has_marks));
            by_colour(rule, shading)
                .into_iter()
                .map(of_one_colour)
                .collect()
        }
    }
}

/// The states in groups that nobody could tell apart by their colour.
fn by_colour(rule: &Rule, shading: &Shading) -> Vec<Vec<State>> {
    let mut groups: Vec<Vec<State>> = Vec::new();
    for state in rule.listed_states() {
        match groups
            .iter_mut()
            .find(|group| shading.color(group[0]) == shading.color(state))
        {
            Some(group) => group.push(state),
            None => groups.push(vec![state]),
        }
    }
    groups
}

/// The words that the names of all the `states` start with, such as "ant", or else every name.
fn name_of_all(states: &[State], shading: &Shading, words: &Words, with_numbers: bool) -> String {
    let names = Vec::from_iter(states.iter().map(|&state| words.state(shading.name(state))));
    let is_shared = |&(index, word): &(usize, &str)| {
        names
            .iter()
            .all(|name| name.split(' ').nth(index) == Some(word))
    };
    let shared = Vec::from_iter(
        names[0]
            .split(' ')
            .enumerate()
            .take_while(is_shared)
            .map(|(_, word)| word),
    );
    let name = if shared.is_empty() {
        names.join(", ")
    } else {
        shared.join(" ")
    };
    let mut numbers = Vec::from_iter(states.iter().map(|&state| usize::from(state)));
    numbers.sort_unstable();
    let numbers = as_ranges(&numbers);
    if (with_numbers || states.len() > 1) && !name.ends_with(&format!(" {numbers}")) {
        format!("{name} ({numbers})")
    } else {
        name
    }
}

/// Each reason that can arise under `rule`, with a sample of its mark and the counts that give it.
pub fn counted_marks(rule: &Rule) -> Vec<(Reason, Swatch, Vec<usize>)> {
    let counted = |reason| {
        let counts = rule.counts_for(reason);
        let mark = Explanation::Counted {
            reason,
            neighbours: *counts.first()?,
        };
        let state = State::from(reason != Reason::Born);
        Some((reason, Swatch::Marked(state, mark), counts))
    };
    Reason::ALL.into_iter().filter_map(counted).collect()
}

/// An entry for each mark that can arise under `rule`.
pub fn mark_entries(rule: &Rule, shading: &Shading, words: &Words) -> Vec<LegendEntry> {
    let counted = |(reason, sample, counts): (Reason, Swatch, Vec<usize>)| {
        let mut words = words.get(reason.name()).to_owned();
        // Where it matters how the neighbours lie, a list of counts would only mislead.
        if rule.only_counts() {
            words += &format!(" ({})", as_ranges(&counts));
        }
        LegendEntry { sample, words }
    };
    let taken = |by| LegendEntry {
        sample: Swatch::Marked(0, Explanation::Taken { by }),
        words: words.mark(Explanation::Taken { by }, shading),
    };
    match rule.state_kind() {
        StateKind::Ages => counted_marks(rule).into_iter().map(counted).collect(),
        StateKind::Colors => rule.live_states().map(taken).collect(),
        StateKind::Roles => {
            let words = words.get("next-state").to_owned();
            vec![LegendEntry { words, ..taken(1) }]
        }
    }
}

/// What the marks are about, for a reader who has not seen the rule.
pub fn marks_note(rule: &Rule, shading: &Shading, words: &Words) -> String {
    let key = if rule.state_kind() == StateKind::Ages {
        "marks-counted"
    } else {
        "marks-taken"
    };
    // The legend can do without its note, rather than be in two languages.
    let mut legend_keys = Reason::ALL
        .map(Reason::name)
        .into_iter()
        .chain(["taken-by", "next-state"]);
    if legend_keys.any(|own| words.is_replaced(own)) && !words.is_replaced(key) {
        return String::new();
    }
    let rivalries = rule
        .strengths()
        .filter(|matrix| matrix.len() <= MAX_RIVALS_TOLD)
        .map(|matrix| who_beats_whom(matrix, shading, words));
    format!("{} {}", words.get(key), rivalries.unwrap_or_default())
        .trim()
        .to_owned()
}

/// As in `Who beats whom: pink beats blue; yellow beats pink.`
fn who_beats_whom(matrix: &Matrix, shading: &Shading, words: &Words) -> String {
    let name = |state| words.state(shading.name(state));
    let victims_of = |attacker| {
        let victims = matrix
            .players()
            .filter(|&defender| matrix.beats(attacker, defender));
        let victims = Vec::from_iter(victims.map(name)).join(", ");
        let told = words.get("beats").replace("{state}", &name(attacker));
        (!victims.is_empty()).then(|| told.replace("{states}", &victims))
    };
    match Vec::from_iter(matrix.players().filter_map(victims_of)).join("; ") {
        all if all.is_empty() => all,
        all => words.get("who-beats-whom").replace("{beats}", &all),
    }
}

/// Rising numbers as a person would write them, such as `0–2, 5`.
pub fn as_ranges(numbers: &[usize]) -> String {
    let spell = |range: &[usize]| match range {
        [first, .., last] => format!("{first}–{last}"),
        _ => range[0].to_string(),
    };
    let ranges: Vec<String> = numbers.chunk_by(|a, b| a + 1 == *b).map(spell).collect();
    ranges.join(", ")
}
