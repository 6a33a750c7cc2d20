//! Putting a preset's cells on a board.

use super::Preset;
use super::layer::{Layer, Stamp};
use super::soup::{SeededSoup, Soup};
use crate::core::automaton::{Cells, Edges, Stretch, Surface, World};
use crate::core::base::{Budget, Rect, Result, Rng, Size, fail};

/// The board for a soup that names no size: the shape of a slide.
const SOUP_BOARD: Size = Size::new(160, 90);
/// The cells left around a pattern that names no size, on each side.
const MARGIN: usize = 16;
/// The work that may go into putting copies out of phase: about a tenth of a second.
const STAGGER_WORK: Budget = Budget::new(1 << 30);

impl Preset {
    pub fn is_random(&self) -> bool {
        self.soup.is_some() || self.layers.iter().any(Layer::is_random)
    }

    pub fn has_a_soup(&self) -> bool {
        self.soup.is_some()
    }

    pub fn is_only_a_soup(&self) -> bool {
        self.soup.is_some() && self.layers.is_empty() && self.moves.is_empty()
    }

    /// Whether the whole board starts as fine noise, like static on a television.
    pub fn is_harsh(&self) -> bool {
        self.soup.as_ref().is_some_and(Soup::is_harsh)
    }

    /// The size of a grid file that names no board, and so may be meant as one.
    pub fn size_as_drawn(&self) -> Option<Size> {
        let drawn = self.layers.first().and_then(Layer::grid_size);
        drawn.filter(|drawn| self.size.is_none() && drawn.area() > 0)
    }

    /// Whether it says where its cells are, as a pattern file of Golly's need not.
    pub fn is_placed(&self) -> bool {
        match self.layers[..] {
            [ref only] if self.soup.is_none() && self.moves.is_empty() => {
                only.is_placed(self.edges)
            }
            _ => true,
        }
    }

    /// The least board that holds everything.
    pub fn min_board(&self) -> Size {
        let mut least = Size::new(1, 1);
        for layer in &self.layers {
            least = least.max(layer.min_board());
        }
        if let Some(region) = self.soup.as_ref().and_then(|soup| soup.region) {
            least = least.max(region);
        }
        for played in &self.moves {
            let width = played.cell.col.max(0) as usize + 1;
            let height = played.cell.row.max(0) as usize + 1;
            least = least.max(Size::new(width, height));
        }
        least
    }

    /// The board's size where there is no screen to fill. On the open plane, it is only the field
    /// that cells are laid out in.
    pub fn natural_size(&self) -> Size {
        let least = self.min_board();
        let is_drawn_whole = self.layers.iter().any(|layer| layer.drawn == least);
        match self.size {
            Some(size) => size,
            None if self.is_random() => least.max(SOUP_BOARD),
            None if self.edges == Edges::Open || is_drawn_whole => least,
            // The rule's colours will flood the board, so it needs as much room as a soup.
            None if self.rule.floods() => least.max(SOUP_BOARD),
            None => least.map(|side| side + 2 * MARGIN),
        }
    }

    /// The board at the start, before any `skip`.
    pub fn start(&self, size: Size, seed: u64) -> Result<World> {
        self.seeded(size, seed)
            .map_err(|error| error.in_file(&self.origin))
    }

    fn seeded(&self, size: Size, seed: u64) -> Result<World> {
        let mut rng = Rng::new(seed);
        let soup = match &self.soup {
            Some(soup) => soup.seed(&self.rule, size, &mut rng)?,
            None => SeededSoup::default(),
        };
        let stamps = self.stamps(size, self.edges, &mut rng)?;
        if stamps.is_empty() && self.layers.iter().any(Layer::is_random) {
            fail!(
                "no copy fits on a {size} board, which must be at least {}; \
                 choose a larger --size",
                self.min_board()
            );
        }
        if let [only] = &stamps[..]
            && let Some(tree) = only.as_tree()
            && self.edges == Edges::Open
            && !self.is_random()
        {
            let mut world = World::of_tree(&self.rule, tree)?;
            world.play(&self.moves)?;
            return Ok(world);
        }
        stamps.iter().try_for_each(Stamp::check_runs)?;
        let runs = soup
            .runs()
            .map(Stretch::from)
            .chain(stamps.iter().flat_map(Stamp::stretches));
        let mut world = World::new(&self.rule, Surface::new(self.edges, size), runs)?;
        world.play(&self.moves)?;
        Ok(world)
    }

    fn stamps(&self, size: Size, edges: Edges, rng: &mut Rng) -> Result<Vec<Stamp>> {
        let mut stamps = Vec::new();
        // Scattered copies come last, to keep clear of the rest.
        let (scattered, fixed): (Vec<&Layer>, Vec<&Layer>) =
            self.layers.iter().partition(|layer| layer.is_random());
        for layer in fixed {
            layer.stamp(&mut stamps, size, edges, rng)?;
        }
        let first_copy = stamps.len();
        for layer in scattered {
            layer.stamp(&mut stamps, size, edges, rng)?;
        }
        let mut budget = STAGGER_WORK;
        for copy in stamps[first_copy..].iter_mut().filter(|_| self.stagger > 0) {
            let later = copy.after(rng.below(self.stagger + 1) as u64, &self.rule, &mut budget)?;
            if Rect::from(size).encloses(later.bounds()) {
                *copy = later;
            }
        }
        Ok(stamps)
    }

    /// The cells that this preset brings when another places it. The `budget` pays for its `skip`.
    pub(super) fn fixed_cells(&self, budget: &mut Budget) -> Result<Cells> {
        if self.is_random() || !self.moves.is_empty() {
            fail!(
                "'{}' has a soup, copies or moves, which cannot be placed; place a fixed pattern",
                self.origin
            );
        }
        if self.skip > 0 {
            return self.cells_after_skip(budget);
        }
        let mut cells = Cells::default();
        for stamp in self.stamps(self.natural_size(), Edges::Open, &mut Rng::new(0))? {
            stamp.check_runs()?;
            for run in stamp.stretches().flat_map(Stretch::runs) {
                cells.add(run.start(), run.len(), run.state)?;
            }
        }
        Ok(cells)
    }

    fn cells_after_skip(&self, budget: &mut Budget) -> Result<Cells> {
        let mut world = self.start(self.natural_size(), 0)?;
        while world.steps() < self.skip {
            if budget.is_spent() {
                fail!(
                    "the `skip` of '{}' is past the limit of a few seconds' work for what is \
                     placed; export it as .rle, and place that",
                    self.origin
                );
            }
            world.advance_towards(self.skip, budget)?;
        }
        world.check_saving()?;
        world.cells()
    }
}
