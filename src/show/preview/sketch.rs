//! What has been drawn, and what has been undone.

use crate::automaton::State;
use crate::base::Point;
use crate::playback::{Change, Edit};

#[derive(Default)]
pub struct Sketch {
    /// Each of these is undone as a whole, such as a stroke. None is empty.
    done: Vec<Vec<Edit>>,
    undone: Vec<Vec<Edit>>,
    /// The edits as they were when they were last saved, or given up.
    safe: Vec<Edit>,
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

    pub fn is_unsaved(&self) -> bool {
        self.can_undo() && !self.done.iter().flatten().eq(&self.safe)
    }

    /// The latest step that has been drawn on.
    pub fn last_step(&self) -> Option<u64> {
        self.done.iter().flatten().map(|edit| edit.step).max()
    }

    /// Marks what has been drawn up to `step` as no loss if the window closes.
    pub fn mark_safe(&mut self, step: u64) {
        self.safe = self.edits();
        self.safe.retain(|edit| edit.step <= step);
    }

    pub fn mark_unsaved(&mut self) {
        self.safe.clear();
    }
}
