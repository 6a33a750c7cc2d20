//! The game's first screen: its aim, who beats whom, and the square matrix.

use super::rules::Match;
use super::side_panel::{capitalised, draw_swatch};
use crate::core::base::words::counted;
use crate::core::base::{Point, Rect, Size};
use crate::core::render::{Align, Drawing, ProductTable, font};
use crate::core::show::overlay::{self, ACCENT, FAINT, LINE, PRODUCT_INKS, TEXT, TYPE};
use crate::core::show::toolbar::draw_button;

// These lengths are in logical pixels.
const MIN_WIDTH: usize = 520;
const GAP: usize = 16;
const BUTTON: Size = Size::new(150, 34);
const SWATCH_INDENT: f32 = 22.0;

/// With more colours than this, only the matrix says who beats whom.
const MAX_LISTED: usize = 8;

pub struct RulesCard {
    table: ProductTable,
}

impl RulesCard {
    pub fn new(play: &Match) -> Self {
        // The table of many colours makes its own type smaller, for a product that is not shown here.
        let em = TYPE * (play.matrix.len() as f32 / 10.0).max(1.0);
        let table = overlay::product_table(&play.matrix, play.player.shading(), em);
        Self { table }
    }

    /// Draws it in the middle of the pixels `over`, and gives its place.
    pub fn draw(&self, drawing: &mut Drawing, over: Rect, scale: f32, play: &Match) -> Rect {
        let matrix = self.table.matrix_size();
        let rivalries = rivalries(play);
        let has_rivalries = !rivalries.items.is_empty();
        let width = MIN_WIDTH.max(rivalries.size.width + 2 * GAP + matrix.width);
        let wrapped = |words: &str| font::wrap(words, TYPE, width as f32);
        let aim = wrapped(&format!(
            "Take turns to click a tile onto the board, until each colour has placed {}. Then the colours spread, \
             and take cells from those that they beat. Hold the whole board to win.",
            counted(play.tiles_each as u64, "tile")
        ));
        let rule = wrapped(&format!(
            "Each neighbour presses on a cell as hard as the matrix says. If the sum is {} or more, the colour that \
             presses hardest takes the cell.",
            play.matrix.threshold
        ));
        let height = (aim.len() + rule.len()) * LINE + matrix.height + 2 * GAP + BUTTON.height;
        let title = if play.matrix.is_rps() {
            "Rock, paper, scissors"
        } else {
            "The tile game"
        };
        overlay::card(
            drawing,
            over,
            scale,
            title,
            Size::new(width, height),
            |card, room| {
                let middle = room.top + (aim.len() * LINE + GAP) as i64;
                let below = room.with_rows(middle + matrix.height as i64..room.bottom);
                for (lines, room, ink) in [(&aim, room, TEXT), (&rule, below, FAINT)] {
                    for (index, line) in lines.iter().enumerate() {
                        card.text(
                            line,
                            [room.left as f32, overlay::line(room, index)],
                            Align::Left,
                            TYPE,
                            ink,
                        );
                    }
                }
                let centred =
                    middle + matrix.height.saturating_sub(rivalries.size.height) as i64 / 2;
                card.place(rivalries, Point::new(centred, room.left));
                let left = match has_rivalries {
                    true => room.right - matrix.width as i64,
                    false => room.centre().col - matrix.centre().col,
                };
                card.place(
                    self.table.draw(None, PRODUCT_INKS),
                    Point::new(middle, left),
                );
                let button = Rect::around(
                    Point::new(room.bottom - BUTTON.centre().row, room.centre().col),
                    BUTTON,
                );
                draw_button(card, button, "Play", 1.1 * TYPE, ACCENT, false);
            },
        )
    }
}

/// A line for each colour that beats any other.
fn rivalries(play: &Match) -> Drawing {
    let mut drawing = Drawing::clear(Size::default());
    let matrix = &play.matrix;
    for attacker in matrix.players().filter(|_| matrix.len() <= MAX_LISTED) {
        let victims = Vec::from_iter(
            matrix
                .players()
                .filter(|&other| matrix.beats(attacker, other)),
        );
        if victims.is_empty() {
            continue;
        }
        let y = (drawing.size.height + LINE / 2) as f32;
        let mut x = 0.0;
        let first = (
            attacker,
            format!("{} beats", capitalised(&play.name(attacker))),
        );
        for (state, words) in [first]
            .into_iter()
            .chain(victims.into_iter().map(|own| (own, play.name(own))))
        {
            draw_swatch(&mut drawing, [x, y], play.player.shading().color(state));
            drawing.text(&words, [x + SWATCH_INDENT, y], Align::Left, TYPE, TEXT);
            x += SWATCH_INDENT + font::width(&words, TYPE) + 0.6 * TYPE;
        }
        drawing.size = Size::new(
            drawing.size.width.max(x as usize),
            drawing.size.height + LINE + 4,
        );
    }
    drawing
}
