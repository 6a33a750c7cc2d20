//! Drawing with the pointer.

use super::Preview;
use crate::core::automaton::State;
use crate::core::base::{Point, Rect, Size};
use crate::core::playback::Change;

/// A swatch on the bar presses its state's digit, so only the first states have one.
pub const MAX_SWATCHES: u8 = 9;

/// A hand that clicks may slip by this many pixels, and is not yet dragging.
const SLIP: i64 = 4;
/// A larger fill would keep the window waiting.
const MAX_FILL: Size = Size::new(512, 512);

/// What a drag does. With the first two, a click toggles a cell.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tool {
    Move,
    Draw,
    Erase,
    /// A click asks about a cell, and a drag moves the view.
    Ask,
}

/// What the pointer has been doing since its button went down.
#[derive(Clone, Copy)]
pub enum Gesture {
    /// It is still where it went down.
    Click(Point),
    Pan,
    /// It has painted as far as this cell.
    Stroke(Point),
}

impl Preview {
    pub(super) fn press_at(&mut self, at: Point) {
        self.pointer = Some(at);
        self.gesture = None;
        if std::mem::take(&mut self.shows_keys) {
            return;
        }
        if let Some(key) = self.button_at(at) {
            self.press(key);
        } else if Rect::from(self.viewport()).contains(at) {
            self.gesture = Some(Gesture::Click(at));
        }
    }

    pub(super) fn point_at(&mut self, at: Point) {
        let before = self.cell_under_pointer();
        let earlier = self.pointer.replace(at);
        self.is_stale |= earlier.and_then(|earlier| self.button_at(earlier)) != self.button_at(at);
        if let Some(Gesture::Click(start)) = self.gesture
            && self.has_left(start, at)
        {
            self.start_dragging(start);
        }
        match self.gesture {
            Some(Gesture::Pan) => self.viewer.drag_to(at),
            Some(Gesture::Stroke(last)) => self.paint_from(last, at),
            Some(Gesture::Click(_)) | None if self.cell_under_pointer() == before => return,
            Some(Gesture::Click(_)) | None => {}
        }
        self.is_stale = true;
    }

    pub(super) fn zoom_at(&mut self, notches: i32, at: Point) {
        // A stroke cannot go on at another scale.
        self.gesture
            .take_if(|gesture| !matches!(gesture, Gesture::Pan));
        self.viewer.zoom(notches, at - self.viewport().centre());
    }

    /// A stroke starts only in another cell, so that a shaky click still toggles.
    fn has_left(&self, start: Point, at: Point) -> bool {
        let slip = at - start;
        match self.tool {
            Tool::Move | Tool::Ask => slip.row.abs().max(slip.col.abs()) > SLIP,
            Tool::Draw | Tool::Erase => self.cell_at(start) != self.cell_at(at),
        }
    }

    fn start_dragging(&mut self, start: Point) {
        // Cells that are too small to draw on can still be panned.
        if matches!(self.tool, Tool::Move | Tool::Ask)
            || self.subject.player.moment().visible_cells.is_none()
        {
            self.viewer.grab(start);
            self.gesture = Some(Gesture::Pan);
            return;
        }
        let cell = self.cell_at(start);
        self.edit(Change::Set(cell, self.ink()));
        self.gesture = Some(Gesture::Stroke(cell));
    }

    fn paint_from(&mut self, last: Point, at: Point) {
        // A zoom that was still gliding may have made the cells too small to draw on.
        if self.subject.player.moment().visible_cells.is_none() {
            self.gesture = None;
            return;
        }
        // A pointer that has left the window must not draw where nobody can see.
        let Size { width, height } = self.viewport();
        let at = Point::new(
            at.row.clamp(0, height as i64 - 1),
            at.col.clamp(0, width as i64 - 1),
        );
        let cell = self.cell_at(at);
        if cell != last {
            let step = self.subject.player.wanted_step();
            self.sketch.stroke(step, last, cell, self.ink());
            self.subject.player.revise(self.sketch.edits());
            self.gesture = Some(Gesture::Stroke(cell));
        }
    }

    pub(super) fn release(&mut self) {
        let Some(Gesture::Click(at)) = self.gesture.take() else {
            return;
        };
        if self.tool == Tool::Ask {
            return self.ask();
        }
        let cell = self.cell_at(at);
        match &self.subject.player.moment().visible_cells {
            Some(visible_cells) if visible_cells.area.contains(cell) => {
                let ink = self.ink();
                let state = if visible_cells.state(cell) == ink {
                    0
                } else {
                    ink
                };
                if state != visible_cells.state(cell) {
                    self.edit(Change::Set(cell, state));
                }
            }
            Some(_) => {}
            None => self.tell("Zoom in to draw"),
        }
    }

    fn ink(&self) -> State {
        if self.tool == Tool::Erase {
            0
        } else {
            self.state
        }
    }

    /// Draws from now on in `state`, if the rule has it.
    pub(super) fn choose_state(&mut self, state: usize) {
        if (1..self.subject.preset.rule.states()).contains(&state) {
            self.state = state as State;
            // The bar shows the choice only if it has a swatch for it.
            if self.state > MAX_SWATCHES {
                let name = self.subject.player.shading().name(self.state);
                self.tell(&format!("Drawing {name}"));
            }
            if matches!(self.tool, Tool::Erase | Tool::Ask) {
                self.tool = Tool::Draw;
            }
        }
    }

    /// Changes the generation that is on the screen, and stops there.
    pub(super) fn edit(&mut self, change: Change) {
        // Until a long skip is over, the board on the screen is not the one that will stay.
        if self.subject.player.step() < self.subject.preset.skip {
            return self.tell("The board is still loading");
        }
        let step = self.subject.player.step();
        self.sketch.begin(step, change);
        self.show_edits_at(Some(step));
    }

    pub(super) fn show_edits_at(&mut self, step: Option<u64>) {
        let Some(step) = step else {
            return;
        };
        self.is_running = false;
        self.is_leaving = false;
        self.viewer.stop_following();
        self.subject.player.revise(self.sketch.edits());
        self.subject.player.seek(step);
    }

    /// Fills a bounded board as far as it is in sight, and the middle of the open plane's view.
    pub(super) fn fill(&mut self) {
        let in_sight = self.subject.player.moment().frame.region.area;
        let share = |side: usize| {
            if self.subject.board.is_some() {
                side
            } else {
                side.div_ceil(2)
            }
        };
        let Size { width, height } = in_sight.size().map(share);
        let size = Size::new(width.min(MAX_FILL.width), height.min(MAX_FILL.height));
        let area = Rect::around(in_sight.centre(), size);
        let seed = self.rng.seed();
        self.edit(Change::Fill { area, seed });
    }
}
