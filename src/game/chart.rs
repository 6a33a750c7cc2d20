//! Each colour's share of the board from the start until now.

use super::rules::Match;
use crate::core::base::{Color, Rect};
use crate::core::render::{Align, Drawing, Item};
use crate::core::show::overlay::{FAINT, TYPE};

const GROUND: Color = Color(0x0f1014);
const HALF_WAY_LINE: Color = Color(0x2c2f38);
const LINE_WIDTH: f32 = 1.6;

/// A young game fills only a part of the chart, so that its first steps are not stretched.
const MIN_STEPS_ACROSS: u64 = 60;

/// A share runs from none at the bottom of `area` to all at the top.
pub fn draw(drawing: &mut Drawing, area: Rect, play: &Match) {
    let plot = area.grown(-3);
    let left = plot.left as f32;
    let top = plot.centre().row;
    drawing.fill(area, GROUND);
    drawing.fill(area.with_rows(top..top + 1), HALF_WAY_LINE);
    if !play.has_started() {
        let at = [left + 6.0, plot.top as f32 + 10.0];
        drawing.text("shares over time", at, Align::Left, 0.8 * TYPE, FAINT);
    }
    let steps = play.step().max(MIN_STEPS_ACROSS);
    let spot = |step: u64, count: u64| {
        let time = step as f32 / steps as f32;
        let share = count as f32 / play.size.area() as f32;
        let x = left + time * plot.size().width as f32;
        let y = plot.bottom as f32 - share * plot.size().height as f32;
        [x, y]
    };
    for player in play.matrix.players() {
        let samples = play.history.samples.iter();
        drawing.items.push(Item::Line {
            through: samples
                .map(|(step, census)| spot(*step, census[usize::from(player)]))
                .collect(),
            width: LINE_WIDTH,
            color: play.player.shading().color(player),
        });
    }
}
