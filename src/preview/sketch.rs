//! What has been drawn, and what has been undone.

use std::collections::BTreeSet;

use crate::core::automaton::State;
use crate::core::base::Point;
use crate::core::playback::{Change, Edit};

#[derive(Default)]
pub struct Sketch {
    /// Each of these is undone as a whole, such as a stroke. None is empty.
    done: Vec<Vec<Edit>>,
    undone: Vec<Vec<Edit>>,
    /// The step of each board that has been saved, and the edits that it came from.
    saved: Vec<(u64, Vec<Edit>)>,
}

impl Sketch {
    pub fn edits(&self) -> Vec<Edit> {
        self.done.concat()
    }

    /// Starts something new to undo.
    pub fn begin(&mut self, step: u64, change: Change) {
        self.done.push(vec![Edit { step, change }]);
        self.undone.clear();
    }

    /// Carries the last stroke on in a straight line, which a quick hand would otherwise leave
    /// dotted.
    pub fn stroke(&mut self, step: u64, from: Point, to: Point, state: State) {
        let way = to - from;
        let length = way.row.abs().max(way.col.abs());
        let along =
            |whole: i64, part: i64| (whole as f64 * part as f64 / length as f64).round() as i64;
        let cells =
            (1..=length).map(|part| from + Point::new(along(way.row, part), along(way.col, part)));
        if let Some(stroke) = self.done.last_mut() {
            stroke.extend(cells.map(|cell| Edit {
                step,
                change: Change::Set(cell, state),
            }));
        }
    }

    /// Gives the step at which the change can be seen, unless there was nothing to undo.
    pub fn undo(&mut self) -> Option<u64> {
        let edits = self.done.pop()?;
        let step = edits[0].step;
        self.undone.push(edits);
        Some(step)
    }

    pub fn redo(&mut self) -> Option<u64> {
        let edits = self.undone.pop()?;
        let step = edits[0].step;
        self.done.push(edits);
        Some(step)
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Whether there are edits that the last board to be saved did not come from.
    pub fn is_unsaved(&self) -> bool {
        self.can_undo() && !self.done.iter().flatten().eq(self.last_saved())
    }

    fn last_saved(&self) -> &[Edit] {
        self.saved.last().map_or(&[], |(_, edits)| edits)
    }

    /// The first and the last step that have been drawn on, unless their boards are saved. A later
    /// board does not stand in for them, since it cannot be run backwards.
    pub fn steps_to_keep(&self) -> BTreeSet<u64> {
        let steps = self.done.iter().flatten().map(|edit| edit.step);
        let ends = steps.clone().min().into_iter().chain(steps.max());
        ends.filter(|&step| !self.saved.contains(&self.board_at(step)))
            .collect()
    }

    fn board_at(&self, step: u64) -> (u64, Vec<Edit>) {
        let edits = self.done.iter().flatten().filter(|edit| edit.step <= step);
        (step, edits.copied().collect())
    }

    pub fn mark_saved(&mut self, step: u64) {
        self.saved.push(self.board_at(step));
    }

    pub fn mark_unsaved(&mut self) {
        self.saved.clear();
    }

    /// Forgets whatever has been drawn since the last save.
    pub fn give_up(&mut self) {
        let edits = self.last_saved().to_vec();
        self.done = Vec::from_iter((!edits.is_empty()).then_some(edits));
    }
}
