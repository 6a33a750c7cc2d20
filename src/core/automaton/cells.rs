//! A sparse set of cells, held as runs so that its cost does not follow its bounding box.

use std::sync::{Arc, OnceLock};

use super::{Run, State, Stretch, Tree, reach};
use crate::core::base::words::{as_memory, as_power};
use crate::core::base::{Orientation, Point, Rect, Result, Size, fail, limits};

/// A list of runs of live cells. Where runs overlap, the later one wins.
#[derive(Debug, Clone, Default)]
pub struct Cells {
    /// The cells of a macrocell file, which come before the `stretches`. They may be far too many
    /// to go through, so whoever would do that first checks their [`count`](Self::count).
    tree: Option<Arc<Tree>>,
    stretches: Vec<Stretch>,
    /// How many runs the stretches hold.
    runs: usize,
    /// The bounds are worked out on demand, which is cheaper than updating them for every run.
    bounds: OnceLock<Rect>,
}

impl From<Tree> for Cells {
    fn from(tree: Tree) -> Self {
        Self {
            tree: Some(tree.into()),
            ..Self::default()
        }
    }
}

impl Cells {
    /// Adds `len` cells from `start` eastwards. Empty cells are passed over.
    #[inline(always)]
    pub fn add(&mut self, start: Point, len: usize, state: State) -> Result<()> {
        if state == 0 || len == 0 {
            return Ok(());
        }
        reach::check_reach(Rect::new(start, Size::new(len, 1)))?;
        if len > Run::MAX_LEN {
            let most = as_power(Run::MAX_LEN as u64 + 1);
            fail!("a row of {most} live cells or more is past the limit; use a macrocell file");
        }
        let run = Run::new(start, len, state);
        if let Some(last @ Stretch::Solid { .. }) = self.stretches.last_mut() {
            let mut joined = last.span();
            if joined.absorb(run) {
                *last = joined.into();
                self.bounds.take();
                return Ok(());
            }
        }
        self.push(run.into(), 1)
    }

    /// Adds a live cell for each of the `bits`, counting eastwards from `start`.
    #[inline]
    pub fn add_word(&mut self, start: Point, bits: u32) -> Result<()> {
        if bits == 0 {
            return Ok(());
        }
        let word = Stretch::Word { start, bits };
        reach::check_reach(word.span().rect())?;
        let starts = bits & !(bits << 1);
        self.push(word, starts.count_ones() as usize)
    }

    #[inline(always)]
    fn push(&mut self, stretch: Stretch, runs: usize) -> Result<()> {
        Self::check_runs(self.runs + runs)?;
        self.runs += runs;
        self.stretches.push(stretch);
        self.bounds.take();
        Ok(())
    }

    /// Fails if a pattern may not have the given number of `runs`.
    #[inline]
    pub fn check_runs(runs: usize) -> Result<()> {
        if runs > limits::PATTERN_RUNS {
            let most = as_power(limits::PATTERN_RUNS as u64);
            let as_rle = as_memory(limits::INPUT_BYTES);
            fail!(
                "the pattern is past the limit of {most} separate runs of cells \
                 ({as_rle} as RLE); use a smaller one"
            );
        }
        Ok(())
    }

    /// The cells as they lie once `frame` is turned and its corner put at the origin.
    pub fn oriented(&self, orientation: Orientation, frame: Rect) -> Result<Self> {
        Self::check_runs(self.count())?;
        if orientation.is_sideways() {
            // A run that is turned on its side becomes a run for each of its cells.
            Self::check_runs(self.runs().map(Run::len).sum())?;
        }
        let place = |point| orientation.apply(point - frame.corner(), frame.size());
        let mut turned = Self::default();
        for run in self.runs() {
            let first = place(run.start());
            let last = place(run.end() - Point::new(0, 1));
            let from = first.min(last);
            let to = first.max(last);
            let len = (to.col - from.col + 1) as usize;
            for row in from.row..=to.row {
                turned.add(Point::new(row, from.col), len, run.state)?;
            }
        }
        Ok(turned)
    }

    pub fn stretches(&self) -> impl Iterator<Item = Stretch> + Clone {
        let folded = self
            .tree
            .iter()
            .flat_map(|tree| tree.runs_by_patch(tree.bounds()));
        folded
            .map(Stretch::from)
            .chain(self.stretches.iter().copied())
    }

    pub fn runs(&self) -> impl Iterator<Item = Run> + Clone {
        self.stretches().flat_map(Stretch::runs)
    }

    /// How many runs there are.
    pub fn count(&self) -> usize {
        let folded = self.tree.as_ref().map_or(0, |tree| tree.runs());
        folded as usize + self.runs
    }

    /// The tree that holds all the cells, if one does.
    pub fn as_tree(&self) -> Option<&Arc<Tree>> {
        self.tree.as_ref().filter(|_| self.runs == 0)
    }

    pub fn bounds(&self) -> Rect {
        *self.bounds.get_or_init(|| {
            let around = |a: Rect, b: Rect| Rect {
                top: a.top.min(b.top),
                left: a.left.min(b.left),
                bottom: a.bottom.max(b.bottom),
                right: a.right.max(b.right),
            };
            let listed = self
                .stretches
                .iter()
                .map(|stretch| stretch.span().rect())
                .reduce(around);
            let folded = self.tree.as_ref().map(|tree| tree.bounds());
            listed.unwrap_or_default().union(folded.unwrap_or_default())
        })
    }

    pub fn is_empty(&self) -> bool {
        self.count() == 0
    }
}
