//! A panel in words, for those who cannot see it. They are made from nothing but what is drawn,
//! and so cannot give away a worksheet.

use std::collections::BTreeMap;

use super::{Content, Panel, Shading, View, Words, numbered};
use crate::core::automaton::{Explanation, State};
use crate::core::base::{Point, Rect};

/// Nobody could keep more places than this in mind from hearing them.
pub const MAX_PLACES_TOLD: usize = 40;
/// A board of up to this many cells may have to be worked by hand, so all of it is told.
pub const MAX_BOARD_TOLD: usize = 400;

pub fn describe(panel: &Panel, view: View, shading: &Shading, words: &Words) -> String {
    let size = view.area.size();
    let max_told = if size.area() <= MAX_BOARD_TOLD {
        size.area()
    } else {
        MAX_PLACES_TOLD
    };
    let mut sentences = vec![match (&panel.content, live_cells(panel, view, shading)) {
        (Content::Blank, _) => numbered(words.get("description-empty"), panel.generation),
        (_, Some(cells)) => {
            let count = cells.values().map(|runs| area_of(runs)).sum();
            let tell = |(&state, runs): (&State, &Vec<Rect>)| {
                let told = match count <= max_told {
                    true => listed(runs.iter().flat_map(|run| run.points())),
                    false => area_of(runs).to_string(),
                };
                match shading.states() {
                    2 if count > max_told => None,
                    2 => Some(told + "."),
                    _ => Some(format!("{}: {told}.", words.state(shading.name(state)))),
                }
            };
            let places = Vec::from_iter(cells.iter().filter_map(tell)).join(" ");
            census(panel.generation, count, &places, words)
        }
        (_, None) => match panel.population {
            Some(count) => census(panel.generation, count, "", words),
            None => format!("{} {}.", words.get("generation"), panel.generation),
        },
    }];
    sentences.push(
        words
            .get("description-size")
            .replace("{rows}", &size.height.to_string())
            .replace("{columns}", &size.width.to_string()),
    );
    for (key, cells) in [
        ("description-outlined", &panel.highlights),
        ("description-neighbours", &panel.neighbours),
    ] {
        let shown = cells.iter().map(|&cell| view.area.corner() + cell);
        let places = listed(shown.filter(|&cell| view.area.contains(cell)));
        if view.shrink == 1 && cells.len() <= max_told && !places.is_empty() {
            sentences.push(words.get(key).replace("{places}", &places));
        }
    }
    if (1..=max_told).contains(&panel.marks.len()) {
        let marks = marks(panel, view.area.corner(), shading, words);
        sentences.push(words.get("description-marks").replace("{marks}", &marks));
    }
    // A PDF must say something of each figure, even where all these words have been left out.
    match sentences.join(" ").trim() {
        "" => panel.generation.to_string(),
        all => all.to_owned(),
    }
}

fn census(generation: u64, count: usize, places: &str, words: &Words) -> String {
    let told =
        numbered(words.get("description"), generation).replace("{count}", &count.to_string());
    told.replace("{places}", places).trim().to_owned()
}

/// The runs of each live state, unless the panel does not hold every cell.
fn live_cells(panel: &Panel, view: View, shading: &Shading) -> Option<BTreeMap<State, Vec<Rect>>> {
    let mut cells = BTreeMap::<State, Vec<Rect>>::new();
    match &panel.content {
        Content::Squares { shades, .. } if view.shrink == 1 => {
            for (row, shades) in view.area.rows().zip(shades.rows()) {
                let mut left = view.area.left;
                for run in shades.chunk_by(|a, b| a == b) {
                    let right = left + run.len() as i64;
                    let of_its_state = cells.entry(shading.state(run[0])).or_default();
                    of_its_state.push(Rect::spanning(row..row + 1, left..right));
                    left = right;
                }
            }
            cells.remove(&0);
        }
        Content::Runs(runs) => {
            for run in runs {
                cells.entry(run.state).or_default().push(run.rect());
            }
        }
        _ => return None,
    }
    Some(cells)
}

fn area_of(runs: &[Rect]) -> usize {
    runs.iter().map(|run| run.size().area()).sum()
}

fn listed(places: impl Iterator<Item = Point>) -> String {
    Vec::from_iter(places.map(|place| place.to_string())).join(" ")
}

/// The places of each kind of mark, with any count, as in `born: [3][3] (3) [3][5] (3).`
fn marks(panel: &Panel, corner: Point, shading: &Shading, words: &Words) -> String {
    let mut kinds = BTreeMap::<String, Vec<String>>::new();
    for &(cell, mark) in &panel.marks {
        let place = corner + cell;
        let told = match mark {
            Explanation::Counted { neighbours, .. } => format!("{place} ({neighbours})"),
            Explanation::Taken { .. } => place.to_string(),
        };
        kinds
            .entry(words.mark(mark, shading))
            .or_default()
            .push(told);
    }
    let kind =
        |(meaning, places): (String, Vec<String>)| format!("{meaning}: {}.", places.join(" "));
    Vec::from_iter(kinds.into_iter().map(kind)).join(" ")
}
