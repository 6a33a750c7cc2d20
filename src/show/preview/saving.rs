//! Keeping what has been drawn.

use std::sync::Arc;

use super::Preview;
use crate::automaton::World;
use crate::preset::save::{self, Draft};
use crate::show::{Document, Request};

const FILE_NAME: &str = "sketch";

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
        self.sketch.mark_safe(world.steps());
        let document = self.document(Arc::new(world.clone()));
        self.requests
            .push(Request::Save(FILE_NAME.to_owned(), document));
    }

    fn document(&self, world: Arc<World>) -> Document {
        if !save::can_hold(&world) {
            return Document::Macrocell(world);
        }
        let mut draft = Draft::of(FILE_NAME, world).legible();
        draft.look(&self.subject.preset.look);
        Document::Preset(draft)
    }

    /// Saves a drawing whose window was closed over it, at the last generation that was drawn on.
    pub(super) fn rescue(&mut self) {
        let is_at_risk = self.sketch.is_unsaved() && !self.wants_to_save;
        if let Some(step) = self.sketch.last_step().filter(|_| is_at_risk) {
            // On the open plane, a B0 rule's inverted boards cannot be saved, so the next one is.
            let turns = match self.subject.board {
                Some(_) => 1,
                None => self.subject.preset.rule.period_of_space(),
            };
            self.step_to(step.next_multiple_of(turns));
            self.wants_to_save = true;
        }
        while self.wants_to_save {
            self.update();
            std::thread::yield_now();
        }
    }
}
