//! The rock-paper-scissors tile game of Michio Morizono and Sam Lidz.

mod chart;
mod matrix_card;
mod rules;
mod scoreboard;
#[cfg(test)]
mod tests;

use std::time::Duration;

use rules::{Match, Refusal};
use scoreboard::Scoreboard;

use crate::core::automaton::{State, Surface};
use crate::core::base::words::shortened;
use crate::core::base::{Budget, Canvas, Color, Point, Raster, Rect, Result, Size, fail, limits};
use crate::core::playback::StepTimer;
use crate::core::preset::Preset;
use crate::core::render::{
    CellLayer, Drawing, Item, Lattice, Shade, Shading, Theme, TrueColor, View, grid_color, paint,
};
use crate::core::show::overlay::{self, Notice};
use crate::core::show::{Document, IDLE, Input, Key, Request, Show};
use crate::platform::system;
use crate::{console, runner};

const BOARD: Size = Size::new(80, 50);
const ROOM: Size = Size::new(960, 600);
const MAX_CELL: usize = 48;
const SPEED: f64 = 20.0;
const TILES: usize = 5;
const MAX_NAME_LEN: usize = 10;

/// Steps that would take more work than this are dropped, or keys would begin to lag. A step of the
/// game costs several of Life, since it has more colours and counts them all.
const WORK_PER_FRAME: Budget = Budget::new(16 << 20);

const KEYS: [(&str, &str); 9] = [
    ("click", "place a tile"),
    ("E, Space", "pause or resume"),
    ("→", "one step"),
    ("U", "undo, during set-up"),
    ("M", "who beats whom"),
    ("R", "start again"),
    ("S", "save the game as a preset"),
    ("?", "this list"),
    ("Esc, Q", "leave, and print the scores"),
];

#[derive(Clone, Copy, PartialEq)]
enum Card {
    Keys,
    Matrix,
}

pub struct Game {
    play: Match,
    step_timer: StepTimer,
    shading: Shading,
    shades: Raster<Shade>,
    grid: Option<bool>,
    size: Size,
    /// Everything but the board is laid out in logical pixels, and magnified by this.
    scale: f32,
    pointer: Option<Point>,
    card: Option<Card>,
    notice: Notice,
    is_stale: bool,
    requests: Vec<Request>,
}

/// Plays one game in a window, and prints its scores.
pub fn run(preset: &Preset, tiles: Option<usize>, speed: Option<f64>) -> Result<()> {
    let mut game = Game::new(preset, tiles, speed, system().max_window_size())?;
    let screen = system().open("lifereel: rock, paper, scissors", game.window_size())?;
    runner::run(screen, &mut game, |_| Ok(()))?;
    console::print(game.scores().trim_end())
}

impl Game {
    /// Only the preset's rule, board and look are used: the game starts empty. The window is
    /// made to fit the room on the `desktop`, if that is known.
    pub fn new(
        preset: &Preset,
        tiles: Option<usize>,
        speed: Option<f64>,
        desktop: Option<Size>,
    ) -> Result<Self> {
        let board = preset.size.unwrap_or(BOARD);
        let shading = Shading::new(&preset.rule, &preset.appearance, Theme::PAPER)?;
        let name = |state| shortened(shading.name(state as State), MAX_NAME_LEN);
        let names = (0..preset.rule.states()).map(name).collect();
        let play = Match::new(
            &preset.rule,
            Surface::new(preset.edges, board),
            tiles.unwrap_or(TILES),
            names,
        )?;
        let size = window_size(&play, preset.appearance.cell, desktop);
        if size.longer_side() > limits::PICTURE_SIDE {
            fail!(
                "a window of {size} pixels is past the limit of {} a side; \
                 choose a smaller --cell or --size",
                limits::PICTURE_SIDE
            );
        }
        Ok(Self {
            play,
            step_timer: StepTimer::new(speed.unwrap_or(SPEED)),
            shading,
            shades: Raster::filled(board, 0),
            grid: preset.appearance.grid,
            size,
            scale: 1.0,
            pointer: None,
            card: None,
            notice: Notice::default(),
            is_stale: true,
            requests: Vec::new(),
        })
    }

    pub fn window_size(&self) -> Size {
        self.size
    }

    pub fn scores(&self) -> String {
        self.play.scores()
    }

    /// The board is at the top, as large as leaves room for the scores.
    fn lattice(&self) -> Lattice {
        let room = room_for_the_board(&self.play, self.size, self.scale);
        let view = View::new(self.play.size.into(), room.fits(self.play.size).max(1));
        // The board and the scores below it are centred as one.
        let least = (least_width(&self.play) as f32 * self.scale) as usize;
        let width = view.pixels().width.max(least);
        let corner = Point::new(0, room.width.saturating_sub(width) as i64 / 2);
        Lattice::new(corner, view.cell).with_line(view.has_grid(self.grid).into())
    }

    fn cell_at(&self, pixel: Point) -> Option<Point> {
        Some(self.lattice().cell_at(pixel)).filter(|&cell| self.shades.rect().contains(cell))
    }

    fn reshade(&mut self) {
        let mut shades = self.play.world().sample(self.shades.rect(), 1);
        self.shading.age(&mut shades, &self.shades);
        self.shades = shades;
    }

    fn click(&mut self, pixel: Point) -> Result<()> {
        self.card = None;
        self.notice = match self.play.place(self.lattice().cell_at(pixel))? {
            Some(Refusal::Taken) => Notice::new("That cell is taken. Choose another."),
            Some(Refusal::NoTurnsLeft) => Notice::new("No turns are left. R starts again."),
            Some(Refusal::OffTheBoard) | None => Notice::default(),
        };
        self.reshade();
        Ok(())
    }

    fn press(&mut self, key: Key) -> Result<()> {
        let toggled = |card| (self.card != Some(card)).then_some(card);
        match key {
            Key::Escape | Key::Char('q') => self.requests.push(Request::Quit),
            Key::Right => {
                self.play.is_running = false;
                self.play.step()?;
                self.reshade();
            }
            Key::Char('e' | ' ') => self.play.pause_or_resume(),
            Key::Char('m') => self.card = toggled(Card::Matrix),
            Key::Char('?' | 'h') => self.card = toggled(Card::Keys),
            Key::Char('u') => {
                self.play.undo()?;
                self.reshade();
            }
            Key::Char('r') => {
                self.play.restart();
                self.reshade();
            }
            Key::Char('s') => match self.play.saved(self.step_timer.speed) {
                Some(draft) => self
                    .requests
                    .push(Request::Save("game".to_owned(), Document::Preset(draft))),
                None => self.notice = Notice::new("There is nothing to save yet."),
            },
            _ => {}
        }
        Ok(())
    }
}

/// A window for cells of the size that was asked for, or else of a size that suits the `desktop`.
fn window_size(play: &Match, cell: Option<usize>, desktop: Option<Size>) -> Size {
    let most = desktop.map_or(usize::MAX, |desktop| {
        room_for_the_board(play, desktop, 1.0).fits(play.size)
    });
    let cell = cell.unwrap_or(ROOM.fits(play.size).min(most).clamp(1, MAX_CELL));
    let board = View::new(play.size.into(), cell).pixels();
    let height = board.height + scoreboard::height(play.matrix.len());
    let card = overlay::card_size(matrix_card::size(play)).height;
    Size::new(board.width.max(least_width(play)), height.max(card))
}

fn room_for_the_board(play: &Match, window: Size, scale: f32) -> Size {
    let scores = (scoreboard::height(play.matrix.len()) as f32 * scale) as usize;
    Size::new(window.width, window.height.saturating_sub(scores))
}

/// The scores and the matrix's card need this many pixels.
fn least_width(play: &Match) -> usize {
    let card = overlay::card_size(matrix_card::size(play)).width;
    card.max(scoreboard::least_width(play))
}

impl Show for Game {
    fn set_scale(&mut self, scale: f32) {
        self.scale = scale;
    }

    fn resize(&mut self, size: Size) -> Result<()> {
        self.size = size;
        self.is_stale = true;
        Ok(())
    }

    fn input(&mut self, input: Input) -> Result<()> {
        match input {
            Input::Key(key) => self.press(key)?,
            Input::Press(pixel) => self.click(pixel)?,
            Input::Pointer(pixel) if self.cell_at(pixel) != self.pointer => {
                self.pointer = self.cell_at(pixel)
            }
            _ => return Ok(()),
        }
        self.is_stale = true;
        Ok(())
    }

    fn tick(&mut self, elapsed: Duration) -> Result<()> {
        self.is_stale |= self.notice.tick(elapsed);
        if !self.play.is_running {
            return Ok(());
        }
        let most = self.play.world().steps_within(WORK_PER_FRAME);
        let steps = self.step_timer.due(elapsed).min(most);
        if steps > 0 {
            (0..steps).try_for_each(|_| self.play.step())?;
            self.reshade();
            self.is_stale = true;
        }
        Ok(())
    }

    fn draw(&mut self, canvas: &mut Canvas<Color>) -> Vec<Rect> {
        if !std::mem::take(&mut self.is_stale) {
            return Vec::new();
        }
        let lattice = self.lattice();
        let board = lattice.with_line(0).pixels(self.shades.rect());
        let mut drawing = Drawing::new(self.size, overlay::PANEL);

        drawing.items.push(Item::Cells(CellLayer {
            shades: self.shades.clone(),
            colors: self.shading.colors.clone(),
            lattice,
            grid: grid_color(self.shading.color(0)),
            clip: board,
        }));
        if let (Some(cell), Some(player)) = (self.pointer, self.play.turn()) {
            let color = self.shading.color(player).mix(Color::WHITE, 0.3);
            drawing.outline(lattice.inside(cell).grown(2), 2, color);
        }
        let [window, board] = [canvas.rect(), board].map(|area| area.scaled(1.0 / self.scale));
        let mut panels = Drawing::clear(window.size());
        // Rounding must leave no pixel of the window bare.
        let below = window.with_rows(board.bottom..window.bottom + 1);
        let scoreboard = Scoreboard {
            play: &self.play,
            shading: &self.shading,
            pointer: self.pointer,
            notice: self.notice.words(),
        };
        scoreboard.draw(&mut panels, below, board.left);
        match self.card {
            Some(Card::Keys) => overlay::keys(&mut panels, window, &KEYS),
            Some(Card::Matrix) => matrix_card::draw(&mut panels, window, &self.play, &self.shading),
            None => {}
        }
        drawing.overlay(panels, self.scale);
        paint(canvas, &mut TrueColor, &drawing.items);
        vec![canvas.rect()]
    }

    fn rest(&self) -> Duration {
        if self.play.is_running {
            self.step_timer.until_next().min(IDLE)
        } else {
            IDLE
        }
    }

    fn is_busy(&self) -> bool {
        false
    }

    fn requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    fn notify(&mut self, message: &str) {
        self.notice = Notice::new(message);
        self.is_stale = true;
    }
}
