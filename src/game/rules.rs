//! The tile game itself: whose turn it is, what may be played, and who has won.

use crate::core::automaton::{Matrix, Move, Rule, State, Surface, World};
use crate::core::base::{Point, Result, Size, fail};
use crate::core::preset::save::Draft;

/// The chart is thinned to stay within this many samples.
const MAX_SAMPLES: usize = 240;

/// A saved game is exported at no more frames a second than this, which is the most for a GIF.
const MAX_GIF_FPS: f64 = 50.0;

pub struct Match {
    pub matrix: Matrix,
    /// What the window calls each state.
    names: Vec<String>,
    pub size: Size,
    tiles_each: usize,
    empty_board: World,
    world: World,
    moves: Vec<Move>,
    pub is_running: bool,
    /// The cells of each state, now and every `sample_every` steps so far.
    counts: Vec<u64>,
    pub history: Vec<Vec<u64>>,
    sample_every: u64,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Refusal {
    Taken,
    NoTurnsLeft,
    OffTheBoard,
}

impl Match {
    pub fn new(
        rule: &Rule,
        surface: Surface,
        tiles_each: usize,
        names: Vec<String>,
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
        let counts = world.census();

        Ok(Self {
            matrix,
            names,
            size,
            tiles_each,
            empty_board: world.clone(),
            world,
            moves: Vec::new(),
            is_running: false,
            counts,
            history: Vec::new(),
            sample_every: 1,
        })
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn name(&self, state: State) -> &str {
        &self.names[usize::from(state)]
    }

    pub fn has_started(&self) -> bool {
        self.world.steps() > 0
    }

    pub fn turn(&self) -> Option<State> {
        let has_turns =
            self.moves.len() < self.tiles_each * self.matrix.len() && self.winner().is_none();
        has_turns.then(|| (self.moves.len() % self.matrix.len() + 1) as State)
    }

    pub fn tiles_left(&self, player: State) -> usize {
        self.tiles_each
            - self
                .moves
                .iter()
                .filter(|tile| tile.state == player)
                .count()
    }

    pub fn count(&self, state: State) -> u64 {
        match state {
            0 => self.size.area() as u64 - self.counts.iter().sum::<u64>(),
            _ => self.counts[usize::from(state)],
        }
    }

    pub fn winner(&self) -> Option<State> {
        self.matrix
            .players()
            .find(|&player| self.count(player) == self.size.area() as u64)
    }

    /// The colour with the most cells, or several if they are tied.
    pub fn leaders(&self) -> Vec<State> {
        let most = self.counts.iter().max().copied();
        self.matrix
            .players()
            .filter(|&player| Some(self.count(player)) == most)
            .collect()
    }

    pub fn place(&mut self, cell: Point) -> Result<Option<Refusal>> {
        let state = match self.turn() {
            _ if !self.world.extent().contains(cell) => return Ok(Some(Refusal::OffTheBoard)),
            None => return Ok(Some(Refusal::NoTurnsLeft)),
            Some(_) if !self.has_started() && self.world.state(cell) != 0 => {
                return Ok(Some(Refusal::Taken));
            }
            Some(state) => state,
        };
        let tile = Move {
            after: self.world.steps(),
            cell,
            state,
        };
        self.world.play(&[tile])?;
        self.moves.push(tile);
        // The last tile ends the set-up, but not a pause that somebody asked for.
        self.is_running |= self.turn().is_none() && !self.has_started();
        self.recount();
        Ok(None)
    }

    /// Takes back the last tile, if the board has not moved yet.
    pub fn undo(&mut self) -> Result<()> {
        if let Some(tile) = self.moves.pop_if(|_| self.world.steps() == 0) {
            self.world.play(&[Move { state: 0, ..tile }])?;
            self.is_running = false;
            self.recount();
        }
        Ok(())
    }

    pub fn pause_or_resume(&mut self) {
        self.is_running = !self.is_running && self.winner().is_none();
    }

    /// Takes a step, unless the game has been won.
    pub fn step(&mut self) -> Result<()> {
        if self.winner().is_some() {
            return Ok(());
        }
        if self.world.steps().is_multiple_of(self.sample_every) {
            self.history.push(self.counts.clone());
        }
        if self.history.len() > MAX_SAMPLES {
            self.history = std::mem::take(&mut self.history)
                .into_iter()
                .step_by(2)
                .collect();
            self.sample_every *= 2;
        }
        self.world.advance(1)?;
        self.recount();
        Ok(())
    }

    fn recount(&mut self) {
        self.counts = self.world.census();
        self.is_running &= self.winner().is_none();
    }

    pub fn restart(&mut self) {
        self.world = self.empty_board.clone();
        self.is_running = false;
        self.sample_every = 1;
        self.moves.clear();
        self.history.clear();
        self.recount();
    }

    /// A preset that replays the game up to now, once anything has been played.
    pub fn saved(&self, speed: f64) -> Option<Draft> {
        let mut draft = Draft::of("game", self.empty_board.clone().into());
        draft.play_until(self.world.steps());
        draft.key("fps", speed.min(MAX_GIF_FPS));
        draft.moves(&self.moves);
        (!self.moves.is_empty()).then_some(draft)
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
                    self.world.rule().label(player).name,
                    self.count(player)
                )
            })
            .collect()
    }
}
