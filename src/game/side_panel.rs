//! What lies below the board: the turn, the shares, and their chart.

use super::chart;
use super::rules::Match;
use crate::core::base::words::counted;
use crate::core::base::{Color, Point, Rect, Size};
use crate::core::render::{Align, Drawing, Shading, font};
use crate::core::show::overlay::{self, LINE, PANEL, TYPE};

// These lengths are in pixels.
const MIN_WIDTH: usize = 560;
pub const SWATCH: Size = Size::new(14, 14);
const MARGIN: i64 = 14;
const HEADLINE: usize = 32;
const SWATCH_INDENT: i64 = 18;
const NAME_INDENT: f32 = 44.0;
const SHARE_WIDTH: f32 = 72.0;
const TILES_WIDTH: i64 = 140;
const MIN_CHART_WIDTH: usize = 110;

/// More colours than this are listed in several columns, to leave room for the board.
const MAX_ROWS: usize = 8;

const PALE_PANEL: Color = Color(0xeceaee);

/// The WCAG ratio of contrast for body text.
const READABLE: f32 = 4.5;

pub struct Scoreboard<'a> {
    pub play: &'a Match,
    pub shading: &'a Shading,
    /// The cell under the pointer.
    pub pointer: Option<Point>,
    pub notice: Option<&'a str>,
}

pub struct Colors {
    pub text: Color,
    pub panel: Color,
}

pub fn height(players: usize) -> usize {
    2 * MARGIN as usize + HEADLINE + (rows_for(players).max(3) + 1) * LINE
}

pub fn least_width(play: &Match) -> usize {
    let columns = play.matrix.len().div_ceil(MAX_ROWS);
    MIN_WIDTH.max(2 * MARGIN as usize + columns * column_width(play) as usize)
}

/// The colours in each column of the list.
fn rows_for(players: usize) -> usize {
    players.div_ceil(players.div_ceil(MAX_ROWS))
}

/// How far into its column a colour's share ends.
fn share_end(play: &Match) -> f32 {
    let name_width = |player| font::width(play.name(player), TYPE);
    let widest_name = play.matrix.players().map(name_width).fold(0.0, f32::max);
    NAME_INDENT + widest_name + SHARE_WIDTH
}

fn column_width(play: &Match) -> i64 {
    share_end(play) as i64 + TILES_WIDTH
}

/// As in the original game, the text takes the colour of the bottom-right cell. While that is still
/// empty, the panel turns pale to suit it. A player's colour is lightened instead, since a panel
/// that flipped with each wave would flash.
pub fn colors(play: &Match, shading: &Shading) -> Colors {
    let Size { width, height } = play.size;
    let corner = Point::new(height as i64 - 1, width as i64 - 1);
    let state = play.world().state(corner);
    let color = shading.color(state);
    let suits_pale = state == 0 && color.contrast(PALE_PANEL) > color.contrast(PANEL);
    let panel = if suits_pale { PALE_PANEL } else { PANEL };
    let mut ever_clearer = (0..10).map(|tenths| color.mix(panel.ink(), tenths as f32 / 10.0));
    let readable = ever_clearer.find(|text| text.contrast(panel) >= READABLE);
    Colors {
        text: readable.unwrap_or(panel.ink()),
        panel,
    }
}

impl Scoreboard<'_> {
    /// Fills `area`, and keeps what it draws an `indent` from either side if there is room.
    pub fn draw(&self, drawing: &mut Drawing, area: Rect, indent: i64) {
        let Colors { text: ink, panel } = colors(self.play, self.shading);
        drawing.fill(area, panel);
        let spare = area.size().width.saturating_sub(least_width(self.play));
        let indent = indent.min(spare as i64 / 2);
        let room = Rect {
            top: area.top + MARGIN,
            left: area.left + indent + MARGIN,
            bottom: area.top + height(self.play.matrix.len()) as i64 - MARGIN,
            right: area.right - indent - MARGIN,
        };
        let rows = room.with_rows(room.top + HEADLINE as i64..room.bottom - LINE as i64 - 2);
        self.draw_headline(drawing, room, ink);
        let left = self.draw_players(drawing, rows, ink);
        let beside = Rect { left, ..rows };
        if beside.size().width > MIN_CHART_WIDTH {
            chart::draw(drawing, beside, self.play, self.shading);
        }
        self.draw_footer(drawing, room, ink);
    }

    fn draw_headline(&self, drawing: &mut Drawing, room: Rect, ink: Color) {
        let words = capitalised(&self.play.headline());
        let largest_that_fits = room.size().width.max(1) as f32 / font::width(&words, 1.0);
        let size = largest_that_fits.min(1.35 * TYPE);
        let at = [room.left as f32, room.top as f32 + 10.0];
        drawing.text(words, at, Align::Left, size, ink);
    }

    /// Draws a row for each colour, and gives the right edge of those rows.
    fn draw_players(&self, drawing: &mut Drawing, rows: Rect, ink: Color) -> i64 {
        let play = self.play;
        let depth = rows_for(play.matrix.len());
        let width = column_width(play);
        let share_end = share_end(play);
        for (index, player) in play.matrix.players().enumerate() {
            let edge = rows.left + (index / depth) as i64 * width;
            let left = edge as f32;
            let share_right = left + share_end;
            let y = overlay::line(rows, index % depth);
            let corner = Point::new(y as i64 - SWATCH.centre().row, edge + SWATCH_INDENT);
            let swatch = Rect::new(corner, SWATCH);
            drawing.fill(swatch.grown(1), PANEL);
            drawing.fill(swatch, self.shading.color(player));

            let mut write = |words: &str, x, align| drawing.text(words, [x, y], align, TYPE, ink);
            if play.turn() == Some(player) {
                write("▶", left, Align::Left);
            }
            write(play.name(player), left + NAME_INDENT, Align::Left);
            let share = 100.0 * play.count(player) as f64 / play.size.area() as f64;
            write(&format!("{share:.1}%"), share_right, Align::Right);
            if let tiles @ 1.. = play.tiles_left(player) {
                let words = format!("{} left", counted(tiles as u64, "tile"));
                write(&words, share_right + 20.0, Align::Left);
            }
        }
        rows.left + play.matrix.len().div_ceil(depth) as i64 * width
    }

    fn draw_footer(&self, drawing: &mut Drawing, room: Rect, ink: Color) {
        let play = self.play;
        let y = room.bottom as f32 - 6.0;
        let mut write =
            |words: &str, x: i64, align| drawing.text(words, [x as f32, y], align, 0.9 * TYPE, ink);
        let verb = if play.is_running { "pause" } else { "run" };
        let keys = format!("E {verb}   M matrix   ? keys");
        write(self.notice.unwrap_or(&keys), room.left, Align::Left);

        let mut status = format!("step {}", play.world().steps());
        if let Some(cell) = self.pointer {
            let name = play.name(play.world().state(cell));
            status = format!("{cell} {name}   {status}");
        }
        write(&status, room.right, Align::Right);
    }
}

fn capitalised(words: &str) -> String {
    let mut characters = words.chars();
    let initial = characters.next().into_iter().flat_map(char::to_uppercase);
    initial.chain(characters).collect()
}
