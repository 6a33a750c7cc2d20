//! What the preview's keys do.

use super::Preview;
use super::editing::Tool;
use crate::core::base::{Color, Raster};
use crate::core::playback::Change;
use crate::core::render::{TrueColor, paint};
use crate::core::show::{Document, Habit, Key, Pointer, Request, change_speed};

/// The steps that the up and down keys take.
const STRIDE: i64 = 10;

impl Preview {
    pub(super) fn press(&mut self, key: Key) {
        let was_leaving = std::mem::take(&mut self.is_leaving);
        // A stroke cannot go on once a key has undone it or taken the board elsewhere.
        self.gesture = None;
        self.step_error = None;
        match Habit::of(key, self.shows_keys) {
            Some(Habit::Leave) => self.leave(was_leaving),
            Some(Habit::Help) => self.shows_keys = !self.shows_keys,
            Some(Habit::Fullscreen) => self
                .requests
                .push(Request::ToggleFullscreen(Pointer::Shown)),
            Some(Habit::Pause) if self.is_running => self.step_by(0),
            Some(Habit::Pause) => {
                self.is_running = true;
                self.restart_speedometer();
            }
            Some(Habit::Forward) => self.step_by(1),
            Some(Habit::Back) => self.step_by(-1),
            Some(Habit::Faster) => self.change_speed(2.0),
            Some(Habit::Slower) => self.change_speed(0.5),
            None => self.press_its_own(key),
        }
    }

    fn press_its_own(&mut self, key: Key) {
        match key {
            Key::Enter if self.reloaded.is_some() => self.sketch.give_up(),
            Key::Tab => self.preset_list.go_on(),
            Key::Backspace => self.preset_list.go_back(),
            Key::Char('s') => self.save_picture(),
            Key::Char('w') => self.save_board(),
            Key::Char('k') => self.toggle_keeping(),

            Key::Up => self.step_by(STRIDE),
            Key::Down => self.step_by(-STRIDE),
            Key::Char('r') => self.step_to(0),

            Key::Char('f') => self.fit(None),
            Key::Char('t') if self.viewer.is_following => self.viewer.stop_following(),
            Key::Char('t') => self.viewer.is_following = true,
            Key::Char('g') => self.grid = Some(!self.shows_exact_cells()),
            Key::Char('x') => self.toggle_marks(),
            Key::Char('n') => self.ask(),
            Key::Char('a') => {
                self.aids.axes = !self.aids.axes;
                self.refit();
            }

            Key::Char('m') => self.tool = Tool::Move,
            Key::Char('i') => self.tool = Tool::Ask,
            Key::Char('d') => self.tool = Tool::Draw,
            Key::Char('e') => self.tool = Tool::Erase,
            Key::Char(digit @ '1'..='9') => self.choose_state(digit as usize - '0' as usize),
            Key::Char('[') => self.choose_state(usize::from(self.state) - 1),
            Key::Char(']') => self.choose_state(usize::from(self.state) + 1),
            Key::Char('c') => self.edit(Change::Clear),
            Key::Char('o') => self.fill(),
            Key::Char('z') => {
                let step = self.sketch.undo();
                self.show_edits_at(step);
            }
            Key::Char('y') => {
                let step = self.sketch.redo();
                self.show_edits_at(step);
            }
            _ => {}
        }
    }

    /// A drawing that is not saved takes a second press to leave.
    fn leave(&mut self, was_leaving: bool) {
        if self.sketch.is_unsaved() && !self.wants_to_save {
            if !was_leaving {
                self.is_leaving = true;
                self.notice = Default::default();
                return;
            }
            self.sketch.give_up();
        }
        self.requests.push(Request::Quit);
    }

    fn step_by(&mut self, steps: i64) {
        self.step_to(
            self.subject
                .player
                .wanted_step()
                .saturating_add_signed(steps),
        );
    }

    fn change_speed(&mut self, factor: f64) {
        change_speed(&mut self.subject.player.step_timer.speed, factor);
        self.restart_speedometer();
    }

    fn toggle_keeping(&mut self) {
        self.aids.keeps_generation = !self.aids.keeps_generation;
        self.tell(match self.aids.keeps_generation {
            true => "A reload keeps the generation",
            false => "A reload starts again",
        });
    }

    fn save_picture(&mut self) {
        let mut picture = Raster::filled(self.viewport(), Color::BLACK);
        paint(&mut picture.canvas(), &mut TrueColor, &self.board().items);
        let name = self.subject.preset.slug.clone();
        self.requests
            .push(Request::Save(name, Document::Picture(picture)));
    }
}
