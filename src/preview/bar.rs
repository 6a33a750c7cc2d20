//! What lies under the board: the buttons that run it, the tools, and the status.

use super::Preview;
use super::editing::{MAX_SWATCHES, Tool};
use crate::core::base::words::{excerpt, legible, legible_speed, shortened};
use crate::core::base::{Point, Rect};
use crate::core::render::{Align, Drawing, font};
use crate::core::show::toolbar::{self, Button, Toolbar};
use crate::core::show::{Key, overlay};

/// A MAP rule has so many more characters that the status would be too small to read.
const MAX_RULE_LEN: usize = 40;

// These lengths are in logical pixels.
const STATUS_HEIGHT: usize = 34;
pub const BAR_HEIGHT: usize = STATUS_HEIGHT + 2 * toolbar::HEIGHT;
const INSET: f32 = 12.0;
/// A question is for the back of the room, and takes the place of the status.
const QUESTION_TYPE: f32 = 23.0;

impl Preview {
    /// The pixels of the bar from one logical height down to another.
    fn strip(&self, top: usize, bottom: usize) -> Rect {
        let [top, bottom] =
            [top, bottom].map(|y| (self.viewport().height as f32 + y as f32 * self.scale()) as i64);
        Rect::from(self.size).with_rows(top..bottom)
    }

    fn toolbars(&self) -> [Toolbar; 2] {
        let toolbar = |row: usize, left, right| {
            let top = STATUS_HEIGHT - 3 + row * toolbar::HEIGHT;
            Toolbar::new(
                self.strip(top, top + toolbar::HEIGHT),
                self.scale(),
                left,
                right,
            )
        };
        let player = &self.subject.player;
        let can_go_back = player.step() > self.subject.start.steps();
        let transport = toolbar::transport(self.is_running, can_go_back, player.step_timer.speed);
        let mut ends = Vec::from_iter((self.preset_list.count > 1).then(|| self.preset_buttons()));
        ends.push(toolbar::window_buttons());
        [
            toolbar(0, transport, ends),
            toolbar(1, self.tools(), vec![self.aid_buttons()]),
        ]
    }

    fn preset_buttons(&self) -> Vec<Button> {
        vec![
            Button::new("◀", Key::Backspace),
            Button::reading(&format!(
                "{} of {}",
                self.preset_list.index + 1,
                self.preset_list.count
            )),
            Button::new("▶", Key::Tab),
        ]
    }

    fn tools(&self) -> Vec<Vec<Button>> {
        let button = |words, key| Button::new(words, Key::Char(key));
        let tool = |words, key, tool| button(words, key).chosen_if(self.tool == tool);
        let rule = &self.subject.preset.rule;
        let states = rule
            .live_states()
            .filter(|&state| rule.states() > 2 && state <= MAX_SWATCHES);
        let swatch = |state| {
            let color = self.subject.player.shading().color(state);
            Button::swatch(color, Key::Char(char::from(b'0' + state)))
                .chosen_if(state == self.state)
        };
        let mut tools = vec![
            tool("Move", 'm', Tool::Move),
            tool("Ask", 'i', Tool::Ask),
            tool("Draw", 'd', Tool::Draw),
            tool("Erase", 'e', Tool::Erase),
        ];
        tools.extend(states.map(swatch));
        let edits = vec![
            button("Undo", 'z').enabled_if(self.sketch.can_undo()),
            button("Redo", 'y').enabled_if(self.sketch.can_redo()),
            button("Clear", 'c'),
            button("Fill", 'o'),
            button("Save", 'w'),
        ];
        vec![tools, edits]
    }

    fn aid_buttons(&self) -> Vec<Button> {
        let button = |words, key| Button::new(words, Key::Char(key));
        vec![
            button("Why", 'x').chosen_if(self.aids.explain),
            button("Axes", 'a').chosen_if(self.aids.axes),
            button("Follow", 't').chosen_if(self.viewer.is_following),
            button("Fit", 'f'),
        ]
    }

    pub(super) fn button_at(&self, pixel: Point) -> Option<Key> {
        let is_on_the_bar = pixel.row >= self.viewport().height as i64;
        let toolbars = is_on_the_bar.then(|| self.toolbars())?;
        toolbars.iter().find_map(|toolbar| toolbar.key_at(pixel))
    }

    pub(super) fn draw_bar(&self, drawing: &mut Drawing) {
        let status = self.strip(0, STATUS_HEIGHT);
        drawing.fill(
            status.with_rows(status.top..self.size.height as i64),
            overlay::PANEL,
        );
        self.toolbars()
            .iter()
            .for_each(|toolbar| toolbar.draw(drawing, self.pointer));
        let [inset, y] = [INSET * self.scale(), status.middle()[1]];
        let room = (status.right as f32 - 2.0 * inset).max(1.0);
        let fitted =
            |size: f32, words: &str| (size * self.scale()).min(room / font::width(words, 1.0));
        if let Some(words) = self.about_the_question() {
            let size = fitted(QUESTION_TYPE, &words);
            return drawing.text(words, status.middle(), Align::Centre, size, overlay::TEXT);
        }
        let left = self.status();
        let right = format!(
            "{}   {}",
            self.about_the_pointer().unwrap_or_default(),
            self.activity()
        );
        let size = fitted(overlay::TYPE, &format!("{left}   {right}"));
        let color = if self.is_visibly_busy() {
            overlay::ACCENT
        } else {
            overlay::FAINT
        };
        drawing.text(left, [inset, y], Align::Left, size, overlay::TEXT);
        drawing.text(right, [inset + room, y], Align::Right, size, color);
    }

    pub(super) fn status(&self) -> String {
        let player = &self.subject.player;
        format!(
            "{}   {}   generation {}   population {}",
            excerpt(&self.subject.preset.name),
            shortened(&self.subject.preset.rule.to_string(), MAX_RULE_LEN),
            legible(player.step() + self.number_from),
            legible(player.moment().population)
        )
    }

    /// What the preview is doing.
    pub(super) fn activity(&self) -> String {
        let player = &self.subject.player;
        let to_go = player.wanted_step().abs_diff(player.step());
        if self.is_running {
            self.rate()
        } else if !self.is_visibly_busy() {
            "paused".to_owned()
        } else if to_go > 0 {
            let steps = if to_go == 1 { "step" } else { "steps" };
            format!("working, {} {steps} to go", legible(to_go))
        } else {
            "working".to_owned()
        }
    }

    /// The speed that was asked for, and the true one too if that is clearly less.
    fn rate(&self) -> String {
        let asked = self.subject.player.step_timer.speed;
        // A reading may be short by one step, merely from when it was taken.
        let is_short =
            |&rate: &f64| rate < 0.9 * asked && (self.is_visibly_busy() || rate + 1.0 < asked);
        let reached = self.speed_meter.reading.filter(is_short);
        let asked = legible_speed(asked);
        match reached {
            Some(rate @ ..10.0) => format!("{rate:.1} a second, of {asked} asked"),
            Some(rate) => format!("{} a second, of {asked} asked", legible_speed(rate.round())),
            None => format!("{asked} a second"),
        }
    }
}
