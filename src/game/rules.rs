//! The tile game itself: whose turn it is, what may be played, and who has won.

use std::sync::Arc;
use std::time::Duration;

use super::history::History;
use crate::core::automaton::{Matrix, Move, Rule, State, Surface, World};
use crate::core::base::words::shortened;
use crate::core::base::{Point, Rect, Result, Size, fail};
use crate::core::playback::{Change, Edit, Playback, Player, Region};
use crate::core::preset::save::Draft;
use crate::core::render::Shading;

const MAX_NAME_LEN: usize = 10;

/// A saved game is exported at no more frames a second than this, which is the most for a GIF.
const MAX_GIF_FPS: f64 = 50.0;

/// A saved game is replayed in this many strides, so that its chart can be drawn.
const STRIDES_TO_REPLAY: u64 = 120;
const STRIDES_AN_UPDATE: usize = 8;

pub struct Match {
    pub matrix: Matrix,
    pub size: Size,
    pub tiles_each: usize,
    empty_board: Arc<World>,
    pub player: Player,
    /// These are in order of time. Some may be still to come, after a step back.
    moves: Vec<Move>,
    pub is_running: bool,
    pub history: History,
    /// The step at which a saved game was left, until it has been reached.
    replaying_to: Option<u64>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Refusal {
    Taken,
    NoTurnsLeft,
}

impl Match {
    pub fn new(
        rule: &Rule,
        surface: Surface,
        tiles_each: usize,
        shading: Shading,
        speed: f64,
    ) -> Result<Self> {
        let Some(matrix) = rule.strengths().cloned() else {
            fail!(
                "the game needs a matrix rule, and {rule} is {}; \
                 give --rule rps, or a preset with a [matrix]",
                rule.family()
            );
        };
        let world = World::empty(rule, surface)?;
        let size = world.extent().size();
        if tiles_each * matrix.len() > size.area() {
            fail!(
                "{} tiles do not fit on a {size} board; choose fewer --tiles or a larger --size",
                tiles_each * matrix.len()
            );
        }
        let empty_board = Arc::new(world.clone());
        let playback = Playback::new(world, shading.into()).rewindable().counted();
        let nothing_yet = Region {
            area: Rect::default(),
            shrink: 1,
        };
        Ok(Self {
            matrix,
            size,
            tiles_each,
            empty_board,
            player: Player::new(playback, nothing_yet, speed),
            moves: Vec::new(),
            is_running: false,
            history: History::default(),
            replaying_to: None,
        })
    }

    /// Takes up a saved game, whose `moves` have been played until `step`.
    pub fn resume(&mut self, moves: &[Move], step: u64) -> Result<()> {
        // The world refuses a move that is off its board.
        World::clone(&self.empty_board).play(moves)?;
        self.moves = moves.to_vec();
        self.moves.sort_by_key(|tile| tile.after);
        self.revise();
        self.replaying_to = Some(step);
        Ok(())
    }

    pub fn rule(&self) -> &Rule {
        self.empty_board.rule()
    }

    /// What the window calls a state.
    pub fn name(&self, state: State) -> String {
        shortened(self.player.shading().name(state), MAX_NAME_LEN)
    }

    pub fn step(&self) -> u64 {
        self.player.step()
    }

    pub fn has_started(&self) -> bool {
        self.step() > 0
    }

    pub fn is_busy(&self) -> bool {
        self.player.is_busy() || self.replaying_to.is_some()
    }

    /// The moves that have been made by the step that is shown.
    fn played(&self) -> &[Move] {
        &self.moves[..self.moves.partition_point(|tile| tile.after <= self.step())]
    }

    pub fn turn(&self) -> Option<State> {
        let played = self.played().len();
        let has_turns = played < self.tiles_each * self.matrix.len() && self.winner().is_none();
        has_turns.then(|| (played % self.matrix.len() + 1) as State)
    }

    pub fn tiles_left(&self, player: State) -> usize {
        let own = self.played().iter().filter(|tile| tile.state == player);
        self.tiles_each.saturating_sub(own.count())
    }

    pub fn count(&self, player: State) -> u64 {
        self.player.moment().census[usize::from(player)]
    }

    pub fn winner(&self) -> Option<State> {
        self.matrix
            .players()
            .find(|&player| self.count(player) == self.size.area() as u64)
    }

    /// The colour with the most cells, or several if they are tied.
    pub fn leaders(&self) -> Vec<State> {
        let most = self.matrix.players().map(|player| self.count(player)).max();
        self.matrix
            .players()
            .filter(|&player| Some(self.count(player)) == most)
            .collect()
    }

    /// A tile that is placed after a step back takes the place of all the later ones.
    pub fn place(&mut self, cell: Point) -> Option<Refusal> {
        let is_taken = !self.has_started() && self.played().iter().any(|tile| tile.cell == cell);
        let state = match self.turn() {
            None => return Some(Refusal::NoTurnsLeft),
            Some(_) if is_taken => return Some(Refusal::Taken),
            Some(state) => state,
        };
        self.moves.truncate(self.played().len());
        self.moves.push(Move {
            after: self.step(),
            cell,
            state,
        });
        self.revise();
        // The last tile ends the set-up, but not a pause that somebody asked for.
        self.is_running |= self.turn().is_none() && !self.has_started();
        None
    }

    pub fn has_tiles(&self) -> bool {
        !self.played().is_empty()
    }

    pub fn can_undo(&self) -> bool {
        !self.has_started() && self.has_tiles()
    }

    /// Takes back the last tile, if the board has not moved yet.
    pub fn undo(&mut self) {
        if self.can_undo() {
            self.moves.truncate(self.played().len() - 1);
            self.revise();
            self.go_to(0);
        }
    }

    fn revise(&mut self) {
        let edit = |tile: &Move| Edit {
            step: tile.after,
            change: Change::Set(tile.cell, tile.state),
        };
        self.player.revise(self.moves.iter().map(edit).collect());
        self.replaying_to = None;
    }

    pub fn pause_or_resume(&mut self) {
        let was_running = self.is_running;
        self.go_to(self.step());
        self.is_running = !was_running && self.winner().is_none();
    }

    /// Takes a step, unless the game has been won, and pauses.
    pub fn step_forward(&mut self) {
        self.go_to(self.player.wanted_step() + u64::from(self.winner().is_none()));
    }

    pub fn step_back(&mut self) {
        self.go_to(self.player.wanted_step().saturating_sub(1));
    }

    fn go_to(&mut self, step: u64) {
        self.player.seek(step);
        self.is_running = false;
        self.replaying_to = None;
    }

    pub fn restart(&mut self) {
        self.moves.clear();
        self.revise();
        self.go_to(0);
    }

    /// Lets time pass, works towards the step that is wanted, and says whether there is a new board.
    pub fn update(&mut self, elapsed: Duration) -> Result<bool> {
        if self.is_running {
            self.player.run(elapsed);
        }
        let mut is_new = self.take_board()?;
        for _ in 0..STRIDES_AN_UPDATE {
            let Some(end) = self.replaying_to.filter(|_| !self.player.is_busy()) else {
                break;
            };
            self.player
                .seek(end.min(self.step() + end.div_ceil(STRIDES_TO_REPLAY)));
            is_new |= self.take_board()?;
            if self.step() == end {
                self.replaying_to = None;
            }
        }
        Ok(is_new)
    }

    fn take_board(&mut self) -> Result<bool> {
        let is_new = self.player.update()?;
        if is_new {
            self.history
                .record(self.player.step(), &self.player.moment().census);
        }
        if self.is_running && self.winner().is_some() {
            self.go_to(self.step());
        }
        Ok(is_new)
    }

    /// A preset that replays the game up to now, once anything has been played.
    pub fn saved(&self) -> Option<Draft> {
        let mut draft = Draft::of("game", self.empty_board.clone());
        draft.play_until(self.step());
        draft.key("fps", self.player.step_timer.speed.min(MAX_GIF_FPS));
        let [tiles, step] = [self.tiles_each as i64, self.step() as i64];
        draft.table("[game]", &[("tiles", tiles.into()), ("step", step.into())]);
        draft.moves(self.played());
        self.has_tiles().then_some(draft)
    }

    /// What is happening, in a few words.
    pub fn headline(&self) -> String {
        let names = |states: &[State]| {
            states
                .iter()
                .map(|&state| self.name(state))
                .collect::<Vec<_>>()
                .join(" and ")
        };
        let standing = match (self.winner(), &self.leaders()[..]) {
            (Some(winner), _) => return format!("{} has won", names(&[winner])),
            _ if self.is_running || !self.has_started() => None,
            (None, leader @ [_]) => Some(format!("paused: {} leads", names(leader))),
            (None, tied) => Some(format!("paused: {} are tied", names(tied))),
        };
        let turn = self
            .turn()
            .map(|player| format!("{} to play", names(&[player])));
        let parts: Vec<String> = standing.into_iter().chain(turn).collect();
        if parts.is_empty() {
            if self.is_running { "running" } else { "paused" }.to_owned()
        } else {
            parts.join(", ")
        }
    }

    /// A line for each colour, such as `pink 1234`.
    pub fn scores(&self) -> String {
        self.matrix
            .players()
            .map(|player| {
                format!(
                    "{} {}\n",
                    self.rule().label(player).name,
                    self.count(player)
                )
            })
            .collect()
    }
}
