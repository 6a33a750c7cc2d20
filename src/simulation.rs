//! The library's public face. What is here can never be taken back, so it is small.

use std::fmt;
use std::path::Path;

use crate::core::automaton::World;
use crate::core::base::{Error, Unwatched, fail};
use crate::core::preset::{Overrides, Preset, Source};
use crate::core::render::{Shading, Theme};
use crate::export::{Export, Options};

/// A preset or a pattern, running.
#[derive(Clone)]
pub struct Simulation {
    preset: Preset,
    world: World,
    /// How many steps back the preset's theme can remember, which is none for a flat theme.
    trail_steps: u64,
    /// Up to two earlier boards, oldest first, from which an export lays its first frame's trails.
    checkpoints: Vec<World>,
}

/// A cell that is not empty.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cell {
    /// Counted down from 0 at the top. On the open plane it may be negative.
    pub row: i64,
    /// Counted rightwards from 0. On the open plane it may be negative.
    pub column: i64,
    /// 1 is alive, and higher states are dying. Under a matrix rule they are the colours in order,
    /// and under a rule table they have the table's numbers.
    pub state: u8,
}

impl Simulation {
    /// Loads a built-in preset by name, or a preset or pattern file by path. The `seed` decides
    /// whatever is random, unless the preset has a seed of its own.
    pub fn load(name_or_path: impl AsRef<Path>, seed: u64) -> Result<Self, Error> {
        Self::new(&Source::find(name_or_path.as_ref())?, seed)
    }

    /// Like [`load`](Self::load), from the text of a preset or a pattern.
    ///
    /// ```
    /// let blinker = lifereel::Simulation::parse("x = 3, y = 1\n3o!", 0)?;
    /// let columns: Vec<i64> = blinker.cells().map(|cell| cell.column).collect();
    /// assert_eq!(columns, [0, 1, 2]);
    /// # Ok::<(), lifereel::Error>(())
    /// ```
    pub fn parse(text: &str, seed: u64) -> Result<Self, Error> {
        Self::new(&Source::Text(text.to_owned()), seed)
    }

    fn new(source: &Source, seed: u64) -> Result<Self, Error> {
        let preset = Preset::load(source, &Overrides::default())?;
        let seed = preset.seed.unwrap_or(seed);
        let skip = preset.skip;
        let mut simulation = Self {
            world: preset.start(preset.natural_size(), seed)?,
            trail_steps: Shading::new(&preset.rule, &preset.appearance, Theme::PAPER)?.memory(),
            checkpoints: Vec::new(),
            preset,
        };
        simulation.step(skip)?;
        Ok(simulation)
    }

    /// Takes the given number of steps. This fails only if an open board or the count of steps
    /// outgrows its limits, and the cells mean nothing after that.
    pub fn step(&mut self, steps: u64) -> Result<(), Error> {
        let last_steps = steps.min(self.trail_steps);
        self.world.advance(steps - last_steps)?;
        let is_stale = |kept: &World| self.world.steps() - kept.steps() >= self.trail_steps;
        if last_steps > 0 && self.checkpoints.last().is_none_or(is_stale) {
            self.checkpoints
                .drain(..self.checkpoints.len().saturating_sub(1));
            self.checkpoints.push(self.world.clone());
        }
        self.world.advance(last_steps)
    }

    /// How many cells are not empty.
    pub fn population(&self) -> u64 {
        self.world.population()
    }

    /// The cells that are not empty, row by row from the top left. A macrocell file may hold far
    /// too many to go through, so check the [`population`](Self::population) before collecting
    /// them.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.world.runs().flat_map(|run| {
            run.rect().points().map(move |at| Cell {
                row: at.row,
                column: at.col,
                state: run.state,
            })
        })
    }

    /// Writes the given number of generations, from the present one on, as `lifereel export` would.
    /// The path's ending picks the format.
    ///
    /// ```
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let path = folder.path().join("glider.gif");
    /// lifereel::Simulation::load("glider", 0)?.export(&path, 20)?;
    /// # assert!(std::fs::read(path).unwrap().starts_with(b"GIF89a"));
    /// # Ok::<(), lifereel::Error>(())
    /// ```
    pub fn export(&self, path: impl AsRef<Path>, generations: u64) -> Result<(), Error> {
        if generations == 0 {
            fail!("an export needs at least 1 generation");
        }
        let mut preset = self.preset.clone();
        preset.skip = self.world.steps();
        preset.generations = Some(generations);
        // The caller has chosen the board and the generations, which a figure's keys would
        // overrule.
        preset.parts.clear();
        preset.export.at = None;
        preset.export.r#loop = None;
        preset.export.variants = None;
        let options = Options {
            output: Some(path.as_ref().to_owned()),
            has_a_count: true,
            ..Options::default()
        };
        let export = Export::new(&[preset], &options, &Unwatched)?;
        export.run_from(self.start_of_trails(), &Unwatched)?;
        Ok(())
    }

    /// The latest board that is old enough to lay whole trails from, or else the oldest.
    fn start_of_trails(&self) -> &World {
        let is_old_enough = |kept: &&World| kept.steps() + self.trail_steps <= self.world.steps();
        let latest = self.checkpoints.iter().rfind(is_old_enough);
        latest.or(self.checkpoints.first()).unwrap_or(&self.world)
    }
}

impl fmt::Debug for Simulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulation")
            .field("name", &self.preset.name)
            .field("steps", &self.world.steps())
            .finish_non_exhaustive()
    }
}
