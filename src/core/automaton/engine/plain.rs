//! The tests' oracle: a call to the rule's definition for every cell, at every step.
//!
//! It runs any rule on any surface. The other engines are held to it, and so it is kept obvious
//! rather than quick.
//!
//! # Layout
//!
//! Cells lie in square tiles. A tile with nothing in it is not kept.

use std::collections::{BTreeMap, BTreeSet};

use super::{Engine, outgrown};
use crate::core::automaton::{Rule, Run, State, Surface, reach};
use crate::core::base::random::scramble;
use crate::core::base::{Point, Raster, Rect, Result, Size, limits};

const SIDE: i64 = 16;
const TILE: Size = Size::new(SIDE as usize, SIDE as usize);

/// A step holds two generations at once, and the map around a tile weighs about as much as it does.
const BYTES_PER_TILE: usize = 4 * TILE.width * TILE.height;

/// What it costs to fetch one neighbour of one cell, in the units of [`Engine::cost`].
const COST_PER_NEIGHBOUR: u64 = 50;

#[derive(Clone)]
pub struct PlainEngine {
    /// The rules that are used in turn. The next one is first.
    phases: Vec<Rule>,
    surface: Surface,
    /// Each tile is found by its top left cell.
    tiles: BTreeMap<Point, Raster<State>>,
}

impl PlainEngine {
    pub fn new(rule: &Rule, surface: Surface, runs: impl Iterator<Item = Run>) -> Result<Self> {
        Self::with_phases(std::slice::from_ref(rule), surface, runs)
    }

    pub fn with_phases(
        phases: &[Rule],
        surface: Surface,
        runs: impl Iterator<Item = Run>,
    ) -> Result<Self> {
        let mut engine = Self {
            phases: phases.to_vec(),
            surface,
            tiles: BTreeMap::new(),
        };
        for run in runs {
            engine.set(run)?;
        }
        Ok(engine)
    }

    fn rule(&self) -> &Rule {
        &self.phases[0]
    }

    /// The corners of the tiles in which anything can be alive after a step.
    fn tiles_to_step(&self) -> BTreeSet<Point> {
        if let Some(size) = self.surface.size() {
            return corners_under(size.into()).collect();
        }
        let range = self.rule().range();
        let near = |&corner: &Point| corners_under(Rect::new(corner, TILE).grown(range));
        self.tiles.keys().flat_map(near).collect()
    }

    fn next_tile(&self, corner: Point) -> Raster<State> {
        let tile = Rect::new(corner, TILE);
        let seen = tile.grown(self.rule().range());
        let state_at = |point| self.surface.fold(point).map_or(0, |cell| self.state(cell));
        let now = Raster::new(seen.size(), seen.points().map(state_at).collect());

        let mut next = Raster::filled(TILE, 0);
        let mut neighbours = Vec::new();
        let is_on_the_board = |&cell: &Point| self.surface.fold(cell) == Some(cell);
        for cell in tile.points().filter(is_on_the_board) {
            let here = cell - seen.corner();
            neighbours.clear();
            for &offset in self.rule().neighbourhood() {
                neighbours.push(now[here + offset]);
            }
            next[cell - corner] = self.rule().next(now[here], &neighbours);
        }
        next
    }

    fn step(&mut self) -> Result<()> {
        let mut next = BTreeMap::new();
        for corner in self.tiles_to_step() {
            let tile = self.next_tile(corner);
            if tile.values().iter().any(|&state| state != 0) {
                check_room(next.len(), corner)?;
                next.insert(corner, tile);
            }
        }
        self.tiles = next;
        self.phases.rotate_left(1);
        Ok(())
    }

    /// The cells that are not empty, a tile at a time.
    fn cells(&self) -> impl Iterator<Item = (Point, State)> {
        self.tiles.iter().flat_map(|(&corner, tile)| {
            let occupied = tile.rect().points().filter(|&cell| tile[cell] != 0);
            occupied.map(move |cell| (corner + cell, tile[cell]))
        })
    }
}

impl Engine for PlainEngine {
    fn advance(&mut self, steps: u64) -> Result<()> {
        (0..steps).try_for_each(|_| self.step())
    }

    fn set(&mut self, run: Run) -> Result<()> {
        for cell in run.rect().points() {
            let corner = corner_of(cell);
            check_room(self.tiles.len(), corner)?;
            let entry = self.tiles.entry(corner);
            let tile = entry.or_insert_with(|| Raster::filled(TILE, 0));
            tile[cell - corner] = run.state;
        }
        Ok(())
    }

    fn state(&self, cell: Point) -> State {
        let corner = corner_of(cell);
        let tile = self.tiles.get(&corner);
        tile.map_or(0, |tile| tile[cell - corner])
    }

    fn runs(&self) -> Box<dyn Iterator<Item = Run> + '_> {
        let mut cells: Vec<(Point, State)> = self.cells().collect();
        cells.sort_unstable();
        let single = |(cell, state)| Run::new(cell, 1, state);
        Box::new(Run::joined(cells.into_iter().map(single)).into_iter())
    }

    fn sample(&self, area: Rect, shrink: usize) -> Raster<State> {
        let mut squares = Raster::filled(area.size().map(|side| side.div_ceil(shrink)), 0);
        let shrink = shrink as i64;
        for (cell, state) in self.cells().filter(|&(cell, _)| area.contains(cell)) {
            let offset = cell - area.corner();
            squares[Point::new(offset.row / shrink, offset.col / shrink)] = state;
        }
        squares
    }

    fn population(&self) -> u64 {
        self.cells().count() as u64
    }

    fn count_states(&self, counts: &mut [u64]) {
        for (_, state) in self.cells() {
            counts[usize::from(state)] += 1;
        }
    }

    fn bounds(&self) -> Rect {
        let squares = self.cells().map(|(cell, _)| Rect::at(cell));
        squares.fold(Rect::default(), Rect::union)
    }

    fn fingerprint(&self, area: Rect) -> u128 {
        let weight = |(cell, state): (Point, State)| {
            let offset = cell - area.corner();
            let place = scramble(((offset.row << 32) + offset.col) as u64);
            u128::from(scramble(place ^ u64::from(state)))
        };
        let within = self.cells().filter(|&(cell, _)| area.contains(cell));
        within.map(weight).sum()
    }

    fn snapshot(&self) -> Box<dyn Engine> {
        Box::new(self.clone())
    }

    fn cost(&self) -> u64 {
        // On the open plane, each tile has up to eight empty ones stepped around it.
        let cells = match self.surface.size() {
            Some(size) => size.area(),
            None => 9 * self.tiles.len() * TILE.area(),
        };
        (cells * self.rule().neighbourhood().len()) as u64 * COST_PER_NEIGHBOUR
    }

    fn memory(&self) -> usize {
        (1 + self.tiles.len()) * BYTES_PER_TILE
    }
}

/// Checks that a board of the given number of `tiles` can have another at `corner`.
fn check_room(tiles: usize, corner: Point) -> Result<()> {
    if tiles * BYTES_PER_TILE > limits::BOARD_BYTES {
        return Err(outgrown());
    }
    reach::check_reach(Rect::at(corner))
}

fn corner_of(cell: Point) -> Point {
    cell - Point::new(cell.row.rem_euclid(SIDE), cell.col.rem_euclid(SIDE))
}

/// The corners of the tiles that `area` touches.
fn corners_under(area: Rect) -> impl Iterator<Item = Point> {
    let first = corner_of(area.corner());
    let rows = (first.row..area.bottom).step_by(TILE.height);
    let cols = (first.col..area.right).step_by(TILE.width);
    rows.flat_map(move |row| cols.clone().map(move |col| Point::new(row, col)))
}
