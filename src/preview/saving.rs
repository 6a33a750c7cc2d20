//! Keeping what has been drawn.

use std::sync::Arc;

use super::Preview;
use crate::core::show::{Document, Replay, Request, SKETCH};

impl Preview {
    /// Asks for the board on the screen to be saved, as soon as no task has it.
    pub(super) fn save_board(&mut self) {
        self.step_to(self.subject.player.step());
        self.wants_to_save = true;
    }

    pub(super) fn save_if_wanted(&mut self) {
        let Some(world) = self.subject.player.world().filter(|_| self.wants_to_save) else {
            return;
        };
        self.wants_to_save = false;
        if world.population() == 0 {
            return self.tell("The board is empty, so there is nothing to save");
        }
        // A refusal from the saving task could come after the window had closed.
        if let Err(error) = world.check_saving() {
            return self.tell(&format!("Not saved: {error}"));
        }
        self.sketch.mark_saved(world.steps());
        let document = Document::of_board(Arc::new(world.clone()), &self.subject.preset.appearance);
        self.requests
            .push(Request::Save(SKETCH.to_owned(), document));
    }

    /// The boards as they were drawn, unless they are saved, and any that W is still waiting for.
    pub(super) fn boards_to_keep(&self) -> Vec<Replay> {
        let mut steps = self.sketch.steps_to_keep();
        steps.extend(
            self.wants_to_save
                .then(|| self.subject.player.wanted_step()),
        );
        let replay = |step| Replay {
            start: self.subject.start.clone(),
            edits: self.sketch.edits(),
            step,
            appearance: self.subject.preset.appearance.clone(),
        };
        steps.into_iter().map(replay).collect()
    }

    pub(super) fn save_boards_to_keep(&mut self) {
        let save = |replay| Request::Save(SKETCH.to_owned(), Document::Replay(replay));
        let saves = self.boards_to_keep().into_iter().map(save);
        self.requests.extend(saves);
    }
}
