//! Which scene comes next, and with what seed.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::core::base::Rng;
use crate::saver::config::Entry;

/// This many scenes can be gone back to.
const MAX_REMEMBERED: usize = 100;

/// A shuffle keeps this many other scenes between two that look alike, where it can.
const DISTANCE: usize = 3;
const MAX_DEALS: usize = 8;

pub struct Playlist {
    /// There is always at least one. An entry is known by its address, since two may be alike.
    entries: Vec<Arc<Entry>>,
    /// What is played instead if every entry fails.
    reserve: Vec<Entry>,
    shuffler: Option<Rng>,
    /// Whether seeds are played as they come, without a trial.
    has_final_seeds: bool,
    /// The scenes that have been played, the present one, and the rest of this round.
    turns: VecDeque<Turn>,
    position: usize,
    /// Each scene's seed gives the next one's, so a seed from the log replays from that scene on.
    next_seed: u64,
}

struct Turn {
    entry: Arc<Entry>,
    /// The seed that it was played with, if it has been.
    seed: Option<u64>,
}

impl Turn {
    fn is_like(&self, entry: &Arc<Entry>) -> bool {
        Arc::ptr_eq(&self.entry, entry) || self.entry.looks_like(entry)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Seed {
    pub number: u64,
    /// Whether it must be played, even if another would be better.
    pub is_final: bool,
}

impl Playlist {
    pub fn in_order(entries: Vec<Entry>, seed: u64) -> Self {
        Self::new(entries, seed, None)
    }

    pub fn shuffled(entries: Vec<Entry>, seed: u64) -> Self {
        Self::new(entries, seed, Some(Rng::new(!seed)))
    }

    fn new(entries: Vec<Entry>, seed: u64, shuffler: Option<Rng>) -> Self {
        assert!(!entries.is_empty());
        let mut playlist = Self {
            entries: entries.into_iter().map(Arc::new).collect(),
            reserve: Vec::new(),
            shuffler,
            has_final_seeds: false,
            turns: VecDeque::new(),
            position: 0,
            next_seed: seed,
        };
        playlist.add_a_round();
        playlist
    }

    pub fn with_reserve(self, reserve: Vec<Entry>) -> Self {
        Self { reserve, ..self }
    }

    /// Never swaps a seed for a better one.
    pub fn with_final_seeds(mut self) -> Self {
        self.has_final_seeds = true;
        self
    }

    pub(super) fn entry(&self) -> &Entry {
        &self.turns[self.position].entry
    }

    pub(super) fn seed(&self) -> Seed {
        let played = self.turns[self.position].seed;
        Seed {
            number: played.unwrap_or(self.next_seed),
            is_final: played.is_some() || self.has_final_seeds,
        }
    }

    /// Remembers the `seed` that the present scene has been given.
    pub(super) fn record(&mut self, seed: u64) {
        self.turns[self.position].seed = Some(seed);
    }

    pub(super) fn advance(&mut self) {
        self.next_seed = Rng::new(self.seed().number).seed();
        self.position += 1;
        if self.position > MAX_REMEMBERED {
            self.turns.pop_front();
            self.position -= 1;
        }
        self.add_a_round();
    }

    /// Goes to the scene before, or stays at the first.
    pub(super) fn go_back(&mut self) {
        self.position = self.position.saturating_sub(1);
    }

    /// Takes out the present entry unless there is nothing else to play, and says whether it did.
    pub(super) fn remove_current(&mut self) -> bool {
        if self.entries.len() == 1 {
            self.entries.extend(self.reserve.drain(..).map(Arc::new));
        }
        if self.entries.len() == 1 {
            return false;
        }
        let removed = self.turns[self.position].entry.clone();
        let stays = |entry: &Arc<Entry>| !Arc::ptr_eq(entry, &removed);
        let played = self.turns.range(..self.position);
        self.position = played.filter(|turn| stays(&turn.entry)).count();
        self.entries.retain(stays);
        self.turns.retain(|turn| stays(&turn.entry));
        self.add_a_round();
        true
    }

    /// Gives every entry another turn, if all have had theirs.
    fn add_a_round(&mut self) {
        if self.position < self.turns.len() {
            return;
        }
        let start = self.turns.len();
        // The last few to be dealt may all look alike, and then it is simplest to deal again.
        for _ in 0..MAX_DEALS {
            self.turns.truncate(start);
            self.deal();
            let is_apart = |later: usize| !self.turns[later - 1].is_like(&self.turns[later].entry);
            if (start.max(1)..self.turns.len()).all(is_apart) {
                break;
            }
        }
    }

    fn deal(&mut self) {
        let mut waiting = VecDeque::from(self.entries.clone());
        if let Some(rng) = &mut self.shuffler {
            rng.shuffle(waiting.make_contiguous());
        }
        let is_opening = self.turns.is_empty() && self.shuffler.is_some();
        if let Some(opener) = waiting
            .iter()
            .position(|entry| is_opening && entry.is_an_opener())
        {
            waiting.swap(0, opener);
        }
        while let Some(entry) = waiting.remove(self.best_to_follow(&waiting)) {
            self.turns.push_back(Turn { entry, seed: None });
        }
    }

    /// The first of those `waiting` that is farthest from any that looks like it.
    fn best_to_follow(&self, waiting: &VecDeque<Arc<Entry>>) -> usize {
        let is_apart = |distance: usize, entry: &Arc<Entry>| {
            let mut latest = self.turns.iter().rev().take(distance);
            !latest.any(|turn| turn.is_like(entry))
        };
        let first_apart = |distance| waiting.iter().position(|entry| is_apart(distance, entry));
        let best = || (1..=DISTANCE).rev().find_map(first_apart);
        self.shuffler.as_ref().and_then(|_| best()).unwrap_or(0)
    }
}
