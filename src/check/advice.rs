//! Telling the teacher what an exercise cannot catch.

use super::grading::{BlindSpots, Exercise, Offer};
use crate::console;
use crate::core::automaton::Rule;
use crate::core::base::Point;
use crate::core::base::words::listed;

pub fn give(bounded: Option<&Exercise>, open: Option<&Exercise>) {
    let Some(exercise) = bounded.or(open) else {
        return;
    };
    if exercise.steps.count().is_none() {
        console::note(
            "each file is checked as far as it goes; -n says how many boards it must have",
        );
    }
    match (bounded, open) {
        (None, _) => console::note(
            "the pattern runs on the open plane; for a board with edges, give --edges wrap or dead and --size",
        ),
        (Some(_), Some(_)) => console::note(
            "the grid is taken for a whole board that wraps; --edges dead or open says otherwise",
        ),
        (Some(_), None) => {}
    }
    let Some(BlindSpots {
        mistakes,
        rule,
        better,
    }) = BlindSpots::of(exercise)
    else {
        return;
    };
    if !mistakes.is_empty() {
        let mistakes = listed(mistakes.iter().map(|cause| cause.name_and_words().1), "or");
        console::note(format!(
            "This board cannot expose every known mistake: {mistakes} gives the same generations."
        ));
    }
    if let Some(rule) = rule {
        console::note(format!(
            "This board does not test the whole rule: {rule} gives the same generations."
        ));
    }
    if let Some(offer) = better {
        console::note(format!(
            "One that exposes them all is {}",
            as_flags(&offer, exercise)
        ));
    }
}

fn as_flags(offer: &Offer, exercise: &Exercise) -> String {
    let Offer {
        cells,
        size,
        generations,
    } = offer;
    let cells = Vec::from_iter(cells.iter().map(Point::to_string)).join(" ");
    let edges = exercise.start.surface().edges().name();
    let mut flags = format!("--cells \"{cells}\" --size {size} --edges {edges} -n {generations}");
    if *exercise.start.rule() != Rule::default() {
        flags += &format!(" --rule {}", exercise.start.rule());
    }
    flags
}
