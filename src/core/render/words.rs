//! Every word that lifereel puts on a figure by itself, so that a preset can replace it.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Shading;
use crate::core::automaton::{Edges, Explanation};
use crate::core::base::words::{did_you_mean, excerpt, printable};
use crate::core::base::{Error, Result, fail};

/// Each key and its English. What stands in braces is filled in.
const ENGLISH: &[(&str, &str)] = &[
    ("language", "en"),
    ("born", "born"),
    ("survives", "survives"),
    ("isolation", "isolation"),
    ("overcrowding", "overcrowding"),
    ("dies", "dies"),
    ("taken-by", "taken by {state}"),
    ("next-state", "the next state"),
    (
        "marks-counted",
        "The number counts a cell's live neighbours, and the mark tells what the cell does in the \
         next generation.",
    ),
    (
        "marks-taken",
        "A disc tells what a cell becomes in the next generation.",
    ),
    ("who-beats-whom", "Who beats whom: {beats}."),
    ("beats", "{state} beats {states}"),
    ("presses-on", "presses on"),
    ("neighbours", "neighbours"),
    ("pressure", "pressure"),
    ("sum", "sum"),
    (
        "falls-short",
        "The sum, {sum}, is under the threshold of {threshold}, so {place} stays {state}.",
    ),
    (
        "reaches",
        "The sum, {sum}, reaches the threshold of {threshold}, so {place} takes the colour that \
         presses hardest: {state}.",
    ),
    (
        "reaches-in-a-tie",
        "The sum, {sum}, reaches the threshold of {threshold}, and several colours press hardest. \
         The last that none of them beats, or else the last, takes {place}: {state}.",
    ),
    ("states", "states 1 to {n}"),
    ("alive", "alive"),
    ("dying", "dying"),
    ("empty", "empty"),
    ("pink", "pink"),
    ("yellow", "yellow"),
    ("blue", "blue"),
    ("gray", "gray"),
    ("name", "Name:"),
    (
        "task",
        "Fill in the empty grids with the generations that follow.",
    ),
    ("rule", "The rule is {rule}."),
    (
        "rule-counts",
        "Rule {rule}: a dead cell is born with {born} of its 8 neighbours alive, and a live cell \
         survives with {survives}. Every other cell dies or stays dead.",
    ),
    (
        "rule-matrix",
        "Each of a cell's {neighbours} neighbours presses on it: {strengths}. If the pressures add \
         up to {threshold} or more, it takes the colour that presses hardest. In a tie, a colour \
         that another of them beats drops out, unless all would. Of the rest, the last in the \
         legend wins.",
    ),
    (
        "edges-wrap",
        "The edges wrap: top touches bottom, and left touches right.",
    ),
    (
        "edges-dead",
        "The edges do not wrap: all cells beyond them stay empty.",
    ),
    ("edges-open", "The board has no edges: it goes on for ever."),
    ("answers", "Answers"),
    ("seed", "Seed {n}"),
    ("variant", "Board {n}"),
    ("page", "{n} / {pages}"),
    ("generation", "Generation"),
    ("population", "Population"),
    (
        "description",
        "Generation {n}. Live cells: {count}. {places}",
    ),
    (
        "description-empty",
        "Generation {n}. An empty grid, to be filled in.",
    ),
    ("description-size", "Rows: {rows}. Columns: {columns}."),
    ("description-outlined", "Outlined: {places}."),
    ("description-neighbours", "Marked as neighbours: {places}."),
    ("description-marks", "In the next generation, {marks}"),
    ("play", "Play"),
    ("pause", "Pause"),
    ("back", "Back"),
    ("forward", "Next"),
    ("marks", "Show why"),
    ("restart", "Start"),
    ("speed", "Speed"),
    ("rate", "{n} a second"),
    (
        "no-script",
        "This is the first generation. The others need JavaScript.",
    ),
    (
        "hint",
        "Choose any cell to learn what it does next, and why.",
    ),
    ("same-as", "the same as {n}"),
    (
        "fate-extinct",
        "The pattern dies out: generation {n} is empty.",
    ),
    ("fate-still", "From generation {n} on, nothing changes."),
    (
        "fate-oscillator",
        "From generation {n} on, the pattern repeats every {period} generations.",
    ),
    (
        "fate-spaceship",
        "From generation {n} on, the pattern travels: every {period} generations it has the same \
         shape in a new place.",
    ),
    (
        "fate-settled",
        "From generation {n} on, the pattern has settled into pieces that stay, repeat or fly away.",
    ),
    (
        "fate-growing",
        "The pattern grows without end, by {count} cells every {period} generations.",
    ),
    (
        "fate-unsettled",
        "The pattern was followed to generation {n}, and had not settled.",
    ),
    (
        "neighbours-touch",
        "A cell's neighbours are the 8 cells that touch it.",
    ),
    ("neighbours-other", "A cell has {count} neighbours."),
    ("at-once", "All cells change at once."),
    (
        "arrangement",
        "Under the rule {rule}, it also matters where the neighbours lie.",
    ),
    (
        "rule-born",
        "Birth: a dead cell with {counts} live neighbours comes alive.",
    ),
    (
        "rule-survives",
        "Survival: a live cell with {counts} stays alive.",
    ),
    (
        "rule-isolation",
        "Isolation: a live cell with {counts} dies.",
    ),
    (
        "rule-overcrowding",
        "Overcrowding: a live cell with {counts} dies.",
    ),
    ("rule-dies", "Death: a live cell with {counts} dies."),
    (
        "rule-dying",
        "A cell that dies is dying first. It then counts as no neighbour, and cannot be born.",
    ),
    (
        "rule-pressure",
        "Neighbours press on a cell as the table says. If the sum is {threshold} or \
         more, the colour that presses hardest takes it.",
    ),
    (
        "rule-ties",
        "In a tie, a colour that another of them beats drops out, unless all would. Of the rest, the \
         last in the table wins.",
    ),
    ("dead", "dead"),
    ("cell-is", "{place} is {state}."),
    ("live-neighbours", "Live neighbours: {count}."),
    ("stays", "It stays {state}."),
    ("stays-dead", "It stays dead, since a birth needs {counts}."),
    ("becomes", "In the next generation it is {state}."),
    (
        "task-alive",
        "Mark every cell that will be alive in generation {n}.",
    ),
    (
        "task-changes",
        "Choose a colour, and mark every cell that changes to it in generation {n}.",
    ),
    ("marked", "marked"),
    ("unmarked", "not marked"),
    ("wrong", "wrong"),
    ("check", "Check"),
    ("clear", "Clear"),
    ("right", "Right! That is generation {n}."),
    (
        "mistakes",
        "Wrong cells: {count}. Mend them, and check again.",
    ),
    ("finished", "You have worked them all."),
];

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(try_from = "BTreeMap<String, String>")]
pub struct Words(BTreeMap<String, String>);

impl TryFrom<BTreeMap<String, String>> for Words {
    type Error = Error;

    fn try_from(words: BTreeMap<String, String>) -> Result<Self> {
        let keys = Vec::from_iter(ENGLISH.iter().map(|&(key, _)| key));
        if let Some(key) = words.keys().find(|key| !keys.contains(&key.as_str())) {
            let suggestion = did_you_mean(key, keys.iter().copied());
            fail!(
                "there is no word '{}'; {suggestion}the words are {}",
                excerpt(key),
                keys.join(", ")
            );
        }
        Ok(Self(
            words
                .into_iter()
                .map(|(key, word)| (key, printable(&word)))
                .collect(),
        ))
    }
}

impl Words {
    /// The words for `key`. Any other word, such as the name of a matrix's colour, stands for
    /// itself.
    pub fn get<'a>(&'a self, key: &'a str) -> &'a str {
        let english = || {
            ENGLISH
                .iter()
                .find(|&&(own, _)| own == key)
                .map(|&(_, word)| word)
        };
        self.0
            .get(key)
            .map(String::as_str)
            .or_else(english)
            .unwrap_or(key)
    }

    /// The name of a state, which is left alone unless it has been replaced.
    pub fn state(&self, name: &str) -> String {
        let (word, age) = name
            .strip_prefix("dying ")
            .map_or((name, None), |age| ("dying", Some(age)));
        let word = self.0.get(word).map_or(word, String::as_str);
        Vec::from_iter([word].into_iter().chain(age)).join(" ")
    }

    /// What lies beyond the edges, in a sentence.
    pub fn edges(&self, edges: Edges) -> &str {
        self.get(match edges {
            Edges::Wrap => "edges-wrap",
            Edges::Dead => "edges-dead",
            Edges::Open => "edges-open",
        })
    }

    /// What a `mark` means.
    pub fn mark(&self, mark: Explanation, shading: &Shading) -> String {
        match mark {
            Explanation::Counted { reason, .. } => self.get(reason.name()).to_owned(),
            Explanation::Taken { by } => self
                .get("taken-by")
                .replace("{state}", &self.state(shading.name(by))),
        }
    }

    /// The language's tag, unless it is not shaped as one.
    pub fn language(&self) -> Option<String> {
        let tag = self.get("language").trim().replace('_', "-");
        let is_a_part = |part: &str| {
            (1..=8).contains(&part.len()) && part.bytes().all(|own| own.is_ascii_alphanumeric())
        };
        let first = tag.split('-').next().unwrap_or_default();
        let is_a_language =
            (2..=3).contains(&first.len()) && first.bytes().all(|own| own.is_ascii_alphabetic());
        (is_a_language && tag.split('-').all(is_a_part)).then_some(tag)
    }

    /// The tag for a file, which says that the language is undetermined if it is.
    pub fn language_tag(&self) -> String {
        self.language().unwrap_or_else(|| "und".to_owned())
    }

    pub fn is_replaced(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    /// Every key with its words.
    pub fn all(&self) -> impl Iterator<Item = (&str, &str)> {
        ENGLISH.iter().map(|&(key, _)| (key, self.get(key)))
    }

    /// All the words that have been replaced, for finding a font that has them.
    pub fn replaced(&self) -> String {
        self.0.values().map(String::as_str).collect()
    }
}

/// `template` with `number` in place of `{n}`.
pub fn numbered(template: &str, number: impl ToString) -> String {
    template.replace("{n}", &number.to_string())
}
