//! What stands beside the board: the turn, the shares and their chart, and the matrix.
//!
//! It is laid out in logical pixels.

use super::chart;
use super::rules::Match;
use crate::core::automaton::State;
use crate::core::base::words::counted;
use crate::core::base::{Color, Point, Rect, Size};
use crate::core::render::{Align, Drawing, ProductTable, font};
use crate::core::show::overlay::{self, FAINT, LINE, PRODUCT_INKS, TEXT, TYPE};

pub const WIDTH: usize = 430;
const MARGIN: usize = 20;
const HEADLINE: usize = 44;
const CHART: usize = 96;
const GAP: usize = 18;
const SWATCH: Size = Size::new(14, 14);

/// More colours than this are listed in two columns, with fewer words.
const MAX_ROWS: usize = 8;

const HINT: &str = "Point at a cell to work out what it becomes.";

pub struct SidePanel {
    table: ProductTable,
    rows: usize,
}

impl SidePanel {
    pub fn new(play: &Match) -> Self {
        let players = play.matrix.len();
        let table = |em| overlay::product_table(&play.matrix, play.player.shading(), em);
        let share_that_fits = (WIDTH - 2 * MARGIN) as f32 / table(TYPE).size.width as f32;
        Self {
            table: table(TYPE * share_that_fits.min(1.1)),
            rows: if players > MAX_ROWS {
                players.div_ceil(2)
            } else {
                players
            },
        }
    }

    pub fn height(&self) -> usize {
        2 * MARGIN + HEADLINE + self.rows * LINE + CHART + 2 * GAP + LINE + self.table.size.height
    }

    /// The `cell` is the one under the pointer.
    pub fn draw(&self, play: &Match, cell: Option<Point>) -> Drawing {
        let mut drawing = Drawing::clear(Size::new(WIDTH, self.height()));
        let mut room = Rect::from(drawing.size).grown(-(MARGIN as i64));
        let mut take = |height: usize| {
            room.top += height as i64;
            room.with_rows(room.top - height as i64..room.top)
        };
        draw_headline(&mut drawing, take(HEADLINE), play);
        self.draw_players(&mut drawing, take(self.rows * LINE + GAP / 2), play);
        chart::draw(&mut drawing, take(CHART), play);
        take(3 * GAP / 2);
        let heading = take(LINE);
        drawing.text(
            "The matrix",
            [heading.left as f32, heading.top as f32 + 8.0],
            Align::Left,
            1.1 * TYPE,
            TEXT,
        );
        self.draw_matrix(&mut drawing, take(self.table.size.height), play, cell);
        drawing
    }

    fn draw_players(&self, drawing: &mut Drawing, room: Rect, play: &Match) {
        let columns = play.matrix.len().div_ceil(self.rows);
        let width = (room.size().width + GAP) / columns;
        for (index, player) in play.matrix.players().enumerate() {
            let left = (room.left as usize + index / self.rows * width) as f32;
            let right = left + (width - GAP) as f32;
            let y = overlay::line(room, index % self.rows);
            draw_swatch(drawing, [left, y], play.player.shading().color(player));
            let ink = if play.turn().is_none_or(|turn| turn == player) {
                TEXT
            } else {
                FAINT
            };
            drawing.text(play.name(player), [left + 24.0, y], Align::Left, TYPE, ink);
            let share = 100.0 * play.count(player) as f64 / play.size.area() as f64;
            drawing.text(format!("{share:.1}%"), [right, y], Align::Right, TYPE, ink);
            if let (tiles @ 1.., 1) = (play.tiles_left(player), columns) {
                let words = format!("{} left", counted(tiles as u64, "tile"));
                drawing.text(words, [right - 90.0, y], Align::Right, TYPE, ink);
            }
        }
    }

    fn draw_matrix(&self, drawing: &mut Drawing, room: Rect, play: &Match, cell: Option<Point>) {
        let visible_cells = play
            .player
            .moment()
            .visible_cells
            .as_ref()
            .filter(|own| own.why_unexplained.is_none());
        let worked = cell.and_then(|cell| Some((cell, visible_cells?.product(cell)?)));
        let table = self.table.draw(
            worked.as_ref().map(|(cell, product)| (*cell, product)),
            PRODUCT_INKS,
        );
        drawing.place(table, room.corner());
        if worked.is_none() && visible_cells.is_some() {
            let y = (room.top as usize + self.table.matrix_size().height + GAP) as f32;
            drawing.text(HINT, [room.left as f32, y], Align::Left, TYPE, FAINT);
        }
    }
}

/// It has the swatch of whoever has won, or else is to play.
fn draw_headline(drawing: &mut Drawing, room: Rect, play: &Match) {
    let words = capitalised(&play.headline());
    let y = room.top as f32 + 14.0;
    let about: Option<State> = play
        .winner()
        .or(play.turn().filter(|_| !play.has_started()));
    let left = room.left as f32 + about.map_or(0.0, |_| 24.0);
    if let Some(player) = about {
        draw_swatch(
            drawing,
            [room.left as f32, y],
            play.player.shading().color(player),
        );
    }
    let size = ((room.right as f32 - left) / font::width(&words, 1.0)).min(1.6 * TYPE);
    drawing.text(words, [left, y], Align::Left, size, TEXT);
}

/// Its left side has its middle `at` that spot.
pub fn draw_swatch(drawing: &mut Drawing, [x, y]: [f32; 2], color: Color) {
    let swatch = Rect::new(Point::new(y as i64 - SWATCH.centre().row, x as i64), SWATCH);
    drawing.fill(swatch, FAINT);
    drawing.fill(swatch.grown(-1), color);
}

pub fn capitalised(words: &str) -> String {
    let mut characters = words.chars();
    let initial = characters.next().into_iter().flat_map(char::to_uppercase);
    initial.chain(characters).collect()
}
