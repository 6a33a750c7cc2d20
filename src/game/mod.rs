//! The rock-paper-scissors tile game of Michio Morizono and Sam Lidz.

mod chart;
mod drawing;
mod history;
mod layout;
mod rules;
mod rules_card;
mod side_panel;
#[cfg(test)]
mod tests;

use std::time::Duration;

use layout::{Layout, natural_size};
use rules::{Match, Refusal};
use rules_card::RulesCard;
use side_panel::SidePanel;

use crate::core::automaton::Surface;
use crate::core::base::{Canvas, Color, Point, Rect, Result, Size, fail, limits};
use crate::core::preset::Preset;
use crate::core::render::{Drawing, Shading, Theme, TrueColor, paint};
use crate::core::show::overlay::{Notice, desktop_scale};
use crate::core::show::{Document, Habit, IDLE, Input, Key, Pointer, Request, Show, change_speed};
use crate::platform::system;
use crate::{console, runner};

const BOARD: Size = Size::new(80, 50);
const SPEED: f64 = 20.0;
const TILES: usize = 5;

#[derive(Clone, Copy, PartialEq)]
enum Card {
    Keys,
    Rules,
}

pub struct Game {
    play: Match,
    grid: Option<bool>,
    /// The size of window in which words have their usual size.
    natural_size: Size,
    layout: Layout,
    side_panel: SidePanel,
    rules_card: RulesCard,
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
    /// A preset with moves is a saved game, and opens where it was left. Of any other, only the
    /// rule, the board and the look are used. The window is made to fit the `desktop`, if that is
    /// known.
    pub fn new(
        preset: &Preset,
        tiles: Option<usize>,
        speed: Option<f64>,
        desktop: Option<Size>,
    ) -> Result<Self> {
        let is_saved = !preset.moves.is_empty();
        let board = preset.size.unwrap_or(BOARD);
        let shading = Shading::new(&preset.rule, &preset.appearance, Theme::PAPER)?;
        // A game that does not say has had at least the tiles that are on its board.
        let placed = preset.moves.len().div_ceil(preset.rule.states() - 1);
        let tiles = tiles
            .or(preset.game.tiles.map(|tiles| tiles.0))
            .unwrap_or(TILES.max(placed));
        let speed = speed.or(preset.fps.filter(|_| is_saved)).unwrap_or(SPEED);
        let mut play = Match::new(
            &preset.rule,
            Surface::new(preset.edges, board),
            tiles,
            shading,
            speed,
        )?;
        if is_saved {
            let last_move = preset
                .moves
                .iter()
                .map(|tile| tile.after)
                .max()
                .unwrap_or(0);
            let last_shown = last_move.max(preset.generations.map_or(0, |count| count - 1));
            let step = preset.game.step.map_or(last_shown, |step| step.0 as u64);
            play.resume(&preset.moves, step)
                .map_err(|error| error.in_file(&preset.origin))?;
        }
        let side_panel = SidePanel::new(&play);
        let natural_size =
            natural_size(board, preset.appearance.cell, side_panel.height(), desktop);
        if natural_size.longer_side() > limits::PICTURE_SIDE {
            fail!(
                "a window of {natural_size} pixels is past the limit of {} a side; \
                 choose a smaller --cell or --size",
                limits::PICTURE_SIDE
            );
        }
        let growth = preset
            .appearance
            .cell
            .map_or(desktop_scale(desktop), |_| 1.0);
        let size = natural_size.scaled(growth);
        let size = size.min(desktop.unwrap_or(size));
        let mut game = Self {
            rules_card: RulesCard::new(&play),
            play,
            grid: preset.appearance.grid,
            natural_size,
            layout: Layout::new(size, natural_size, board),
            side_panel,
            pointer: None,
            card: (!is_saved).then_some(Card::Rules),
            notice: Notice::default(),
            is_stale: true,
            requests: Vec::new(),
        };
        game.resize(size)?;
        Ok(game)
    }

    pub fn window_size(&self) -> Size {
        self.layout.window.size()
    }

    pub fn scores(&self) -> String {
        self.play.scores()
    }

    fn cell_under_pointer(&self) -> Option<Point> {
        self.layout
            .cell_at(self.pointer.filter(|_| self.card.is_none())?)
    }

    /// What the pointer is over, as far as that shows.
    fn hovered(&self) -> (Option<Point>, Option<Key>) {
        let on_the_toolbar = self
            .pointer
            .filter(|&pixel| self.layout.toolbar.contains(pixel));
        (
            self.cell_under_pointer(),
            on_the_toolbar.and_then(|pixel| self.toolbar().key_at(pixel)),
        )
    }

    fn click(&mut self, pixel: Point) {
        self.pointer = Some(pixel);
        if let Some(key) = self.hovered().1 {
            return self.press(key);
        }
        let card = self.draw_card(&mut Drawing::clear(Size::default()));
        self.card = None;
        let cell = self
            .layout
            .cell_at(pixel)
            .filter(|_| card.is_none_or(|card| !card.contains(pixel)));
        self.notice = match cell.and_then(|cell| self.play.place(cell)) {
            Some(Refusal::Taken) => Notice::new("That cell is taken. Choose another."),
            Some(Refusal::NoTurnsLeft) => {
                Notice::new("No turns are left. Restart begins a new game.")
            }
            None => Notice::default(),
        };
    }

    /// Any key puts a card away.
    fn press(&mut self, key: Key) {
        let card = self.card.take();
        let toggled = |wanted| (card != Some(wanted)).then_some(wanted);
        let is_first_screen = card == Some(Card::Rules) && !self.play.has_tiles();
        let speed = &mut self.play.player.step_timer.speed;
        match (Habit::of(key, card == Some(Card::Keys)), key) {
            (Some(Habit::Leave), _) => self.requests.push(Request::Quit),
            (Some(Habit::Help), _) => self.card = toggled(Card::Keys),
            (Some(Habit::Fullscreen), _) => {
                self.card = card;
                self.requests
                    .push(Request::ToggleFullscreen(Pointer::Shown));
            }
            // A clicker that turns the first page must not start an empty board.
            (Some(Habit::Pause | Habit::Forward), _) if is_first_screen => {}
            (Some(Habit::Pause), _) | (_, Key::Char('e')) => self.play.pause_or_resume(),
            (Some(Habit::Forward), _) => self.play.step_forward(),
            (Some(Habit::Back), _) => self.play.step_back(),
            (Some(Habit::Faster), _) => change_speed(speed, 2.0),
            (Some(Habit::Slower), _) => change_speed(speed, 0.5),
            (_, Key::Char('m')) => self.card = toggled(Card::Rules),
            (_, Key::Char('u')) => self.play.undo(),
            (_, Key::Char('r')) => self.play.restart(),
            (_, Key::Char('s')) => match self.play.saved() {
                Some(draft) => self
                    .requests
                    .push(Request::Save("game".to_owned(), Document::Preset(draft))),
                None => self.notice = Notice::new("There is nothing to save yet."),
            },
            _ => {}
        }
    }
}

impl Show for Game {
    fn resize(&mut self, size: Size) -> Result<()> {
        self.layout = Layout::new(size, self.natural_size, self.play.size);
        self.play.player.look_at(self.layout.view.into());
        self.is_stale = true;
        self.tick(Duration::ZERO)
    }

    fn input(&mut self, input: Input) -> Result<()> {
        match input {
            Input::Key(key) => self.press(key),
            Input::Press(pixel) => self.click(pixel),
            Input::Pointer(pixel) => {
                let before = self.hovered();
                self.pointer = Some(pixel);
                self.is_stale |= self.hovered() != before;
                return Ok(());
            }
            _ => return Ok(()),
        }
        self.is_stale = true;
        self.tick(Duration::ZERO)
    }

    fn tick(&mut self, elapsed: Duration) -> Result<()> {
        self.is_stale |= self.notice.tick(elapsed);
        self.is_stale |= self.play.update(elapsed)?;
        Ok(())
    }

    fn draw(&mut self, canvas: &mut Canvas<Color>) -> Vec<Rect> {
        if !std::mem::take(&mut self.is_stale) {
            return Vec::new();
        }
        paint(canvas, &mut TrueColor, &self.window().items);
        vec![canvas.rect()]
    }

    fn rest(&self) -> Duration {
        match self.play.is_running {
            true => self.play.player.step_timer.until_next().min(IDLE),
            false => IDLE,
        }
    }

    fn is_busy(&self) -> bool {
        self.play.is_busy()
    }

    fn requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    fn notify(&mut self, message: &str) {
        self.notice = Notice::new(message);
        self.is_stale = true;
    }
}
