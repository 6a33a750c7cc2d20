//! The card that shows who beats whom, and how strongly.

use super::rules::Match;
use super::scoreboard::SWATCH;
use crate::core::base::{Point, Rect, Size};
use crate::core::render::{Align, Drawing, Shading, font};
use crate::core::show::overlay::{self, FAINT, LINE, PANEL, TEXT, TYPE};

const CORNER_WORDS: &str = "presses on →";

// These lengths are in pixels.
const NOTES_WIDTH: f32 = 370.0;
const NOTES_GAP: usize = 12;
const NAME_INDENT: f32 = 22.0;
const COLUMN_GAP: f32 = 14.0;
const THREE_DIGITS: f32 = 30.0;

const NOTES: usize = 3;

/// With more colours than this, swatches head the columns, since names would not fit a screen.
const MAX_NAMED_COLUMNS: usize = 8;

fn names_its_columns(play: &Match) -> bool {
    play.matrix.len() <= MAX_NAMED_COLUMNS
}

/// The width of each column of strengths.
fn column_width(play: &Match) -> f32 {
    if names_its_columns(play) {
        name_width(play)
    } else {
        THREE_DIGITS + 2.0
    }
}

fn name_width(play: &Match) -> f32 {
    let states = play.world().rule().listed_states();
    let names = states.map(|state| font::width(play.name(state), TYPE));
    names.fold(THREE_DIGITS, f32::max) + COLUMN_GAP
}

/// The width of the names down the side.
fn side_width(play: &Match) -> f32 {
    let corner = font::width(CORNER_WORDS, TYPE) + 10.0;
    corner.max(NAME_INDENT + name_width(play))
}

/// The pixels inside the card.
pub fn size(play: &Match) -> Size {
    let columns = play.world().rule().states() as f32;
    let width = NOTES_WIDTH.max(side_width(play) + columns * column_width(play));
    let lines = 1 + play.matrix.len() + NOTES;
    Size::new(width as usize, lines * LINE + NOTES_GAP)
}

pub fn draw(drawing: &mut Drawing, over: Rect, play: &Match, shading: &Shading) {
    let matrix = &play.matrix;
    let threshold = matrix.threshold;
    let notes: [&str; NOTES] = [
        "Each neighbour presses on a cell this hard.",
        &format!("Threshold {threshold}: at that much pressure in all, the"),
        "cell takes the colour that presses hardest.",
    ];
    let table_lines = 1 + matrix.len();
    let room = overlay::card(drawing, over, "Who beats whom", size(play));
    let left = room.left as f32;
    let line = |index: usize| overlay::line(room, index);

    drawing.text(CORNER_WORDS, [left, line(0)], Align::Left, TYPE, FAINT);
    for attacker in matrix.players() {
        let y = line(attacker.into());
        let corner = Point::new(y as i64 - SWATCH.centre().row, room.left);
        drawing.fill(Rect::new(corner, SWATCH), shading.color(attacker));
        let name = play.name(attacker);
        drawing.text(name, [left + NAME_INDENT, y], Align::Left, TYPE, TEXT);
    }
    for (index, defender) in play.world().rule().listed_states().enumerate() {
        let x = left + side_width(play) + (index as f32 + 0.5) * column_width(play);
        if names_its_columns(play) {
            drawing.text(play.name(defender), [x, line(0)], Align::Centre, TYPE, TEXT);
        } else {
            let swatch = Rect::around(Point::new(line(0) as i64, x as i64), SWATCH);
            drawing.fill(swatch.grown(1), FAINT);
            drawing.fill(swatch, shading.color(defender));
        }
        for attacker in matrix.players() {
            let strength = matrix.strength(attacker, defender);
            let color = match strength {
                0 => PANEL.mix(FAINT, 0.6),
                _ => TEXT,
            };
            let y = line(attacker.into());
            drawing.text(strength, [x, y], Align::Centre, TYPE, color);
        }
    }
    for (index, note) in notes.iter().enumerate() {
        let y = line(table_lines + index) + NOTES_GAP as f32;
        drawing.text(note, [left, y], Align::Left, TYPE, FAINT);
    }
}
