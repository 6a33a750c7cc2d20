//! Random soups. What a seed gives here is promised never to change.

use std::collections::BTreeMap;
use std::str::FromStr;

use crate::core::automaton::{Rule, Run, State, StateKind};
use crate::core::base::random::scramble;
use crate::core::base::words::{did_you_mean, excerpt, folded};
use crate::core::base::{Error, Orientation, Point, Rect, Result, Rng, Size, fail, limits};

/// The share of cells that start alive, unless a preset gives its own.
const DEFAULT_DENSITY: f64 = 0.35;
/// Noise that is sparser than this looks like scattered dots rather than static.
const HARSH_DENSITY: f64 = 0.1;
/// Noise is made this many cells at a time, one for each bit of a word.
const WORD_CELLS: usize = u64::BITS as usize;

#[derive(Debug, Clone)]
pub struct Soup {
    /// The area to fill, in the middle of the board. With none, the whole board is filled.
    pub region: Option<Size>,
    recipe: Recipe,
}

#[derive(Debug, Clone, Copy)]
enum Recipe {
    Noise(Noise),
    /// Exactly this many cells of each colour.
    Tiles(usize),
}

#[derive(Debug, Clone, Copy)]
struct Noise {
    density: f64,
    symmetry: Symmetry,
    /// The side of the squares that are filled alike.
    grain: usize,
}

/// The turns and mirrorings, other than doing nothing, that leave a soup as it is.
#[derive(Debug, Clone, Copy, Default)]
pub struct Symmetry(&'static [Orientation]);

const fn turn(quarters: u8) -> Orientation {
    Orientation::new(false, quarters)
}

const fn mirror(quarters: u8) -> Orientation {
    Orientation::new(true, quarters)
}

const SYMMETRIES: [(&str, Symmetry); 6] = [
    ("none", Symmetry(&[])),
    ("mirror", Symmetry(&[mirror(0)])),
    ("double-mirror", Symmetry(&[mirror(0), mirror(2), turn(2)])),
    ("half-turn", Symmetry(&[turn(2)])),
    ("quarter-turn", Symmetry(&[turn(1), turn(2), turn(3)])),
    (
        "kaleidoscope",
        Symmetry(&[
            turn(1),
            turn(2),
            turn(3),
            mirror(0),
            mirror(1),
            mirror(2),
            mirror(3),
        ]),
    ),
];

impl Symmetry {
    /// Whether it swaps rows with columns, which only a square allows.
    fn needs_a_square(self) -> bool {
        self.0.iter().any(|orientation| orientation.is_sideways())
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let names = SYMMETRIES.map(|(name, _)| name);
        let wanted = folded(text);
        match SYMMETRIES.iter().find(|(name, _)| folded(name) == wanted) {
            Some(&(_, symmetry)) => Ok(symmetry),
            None => fail!(
                "there is no symmetry '{}'; {}the symmetries are {}",
                excerpt(text),
                did_you_mean(text, names),
                names.join(", ")
            ),
        }
    }
}

impl Soup {
    pub fn noise(
        region: Option<Size>,
        density: Option<f64>,
        symmetry: Symmetry,
        grain: usize,
    ) -> Self {
        Self {
            region,
            recipe: Recipe::Noise(Noise {
                density: density.unwrap_or(DEFAULT_DENSITY),
                symmetry,
                grain,
            }),
        }
    }

    pub fn tiles(region: Option<Size>, each: usize) -> Self {
        Self {
            region,
            recipe: Recipe::Tiles(each),
        }
    }

    pub fn with_symmetry(mut self, symmetry: Symmetry) -> Self {
        if let Recipe::Noise(noise) = &mut self.recipe {
            noise.symmetry = symmetry;
        }
        self
    }

    /// Whether the whole board starts as fine noise, like static on a television.
    pub fn is_harsh(&self) -> bool {
        let Recipe::Noise(noise) = self.recipe else {
            return false;
        };
        self.region.is_none() && noise.grain == 1 && noise.density >= HARSH_DENSITY
    }

    /// Makes the soup's random choices for a `board`.
    pub fn seed(&self, rule: &Rule, board: Size, rng: &mut Rng) -> Result<SeededSoup> {
        let colors = match rule.state_kind() {
            StateKind::Ages => 1,
            StateKind::Colors | StateKind::Roles => rule.states() - 1,
        };
        let region = self.region.unwrap_or(board);
        let width = region.width.min(board.width);
        let height = region.height.min(board.height);
        let mut size = Size::new(width, height);
        if size.area() > limits::BOARD_CELLS {
            let limit = limits::board_cells();
            fail!("a {size} soup is past {limit}; choose a smaller --size or region");
        }
        let mut seeded = SeededSoup::default();
        match self.recipe {
            Recipe::Noise(noise) => {
                if noise.symmetry.needs_a_square() {
                    let side = size.shorter_side();
                    size = Size::new(side, side);
                }
                let high = rng.seed();
                let low = rng.seed();
                seeded.noise = Some(SeededNoise {
                    noise,
                    area: Rect::around(board.centre(), size),
                    key: (high << 32) | low,
                    colors,
                });
            }
            Recipe::Tiles(each) => {
                let area = Rect::around(board.centre(), size);
                seeded.tiles = scatter_tiles(area, each, colors, rng)?;
            }
        }
        Ok(seeded)
    }
}

/// Puts `each` cells of every colour at different random places in `area`.
fn scatter_tiles(area: Rect, each: usize, colors: usize, rng: &mut Rng) -> Result<Vec<Run>> {
    let size = area.size();
    let count = each * colors;
    if count > size.area() {
        fail!("{count} tiles do not fit in {size} cells; ask for fewer, or choose a larger --size");
    }
    let mut tiles = BTreeMap::new();
    while tiles.len() < count {
        let row = rng.below(size.height) as i64;
        let col = rng.below(size.width) as i64;
        let cell = area.corner() + Point::new(row, col);
        let color = (tiles.len() % colors + 1) as State;
        tiles.entry(cell).or_insert(color);
    }
    let to_run = |(cell, color)| Run::new(cell, 1, color);
    Ok(tiles.into_iter().map(to_run).collect())
}

/// A soup whose random choices have been made. The default has no cells.
#[derive(Default)]
pub struct SeededSoup {
    noise: Option<SeededNoise>,
    tiles: Vec<Run>,
}

impl SeededSoup {
    pub fn runs(&self) -> impl Iterator<Item = Run> + Clone {
        let noise = self.noise.into_iter().flat_map(SeededNoise::runs);
        noise.chain(self.tiles.iter().copied())
    }
}

/// Noise whose cells are worked out from a key as they are read, so that even the largest board
/// needs no second copy.
#[derive(Clone, Copy)]
struct SeededNoise {
    noise: Noise,
    area: Rect,
    key: u64,
    colors: usize,
}

impl SeededNoise {
    /// Goes down each strip of one word's width before the next, because a board lies in memory in
    /// that order.
    fn runs(self) -> impl Iterator<Item = Run> + Clone {
        let area = self.area;
        let lefts = area.cols().step_by(WORD_CELLS);
        let starts = lefts.flat_map(move |left| area.rows().map(move |row| Point::new(row, left)));
        starts.flat_map(move |start| self.runs_in_word(start))
    }

    /// The runs in one word's width of a row, from `start` eastwards.
    #[inline]
    fn runs_in_word(self, start: Point) -> impl Iterator<Item = Run> + Clone {
        let width = (self.area.right - start.col).min(WORD_CELLS as i64) as u32;
        let cell = move |bit: u32| start + Point::new(0, bit.into());
        let threshold = (self.noise.density * (1u64 << 32) as f64) as u64;
        let mut alive = 0;
        for bit in 0..width {
            let is_alive = (self.random_word(cell(bit)) >> 32) < threshold;
            alive |= u64::from(is_alive) << bit;
        }
        std::iter::from_fn(move || {
            if alive == 0 {
                return None;
            }
            let bit = alive.trailing_zeros();
            let run = if self.colors == 1 {
                let len = (alive >> bit).trailing_ones();
                Run::new(cell(bit), len as usize, 1)
            } else {
                let fraction = self.random_word(cell(bit)) as u16;
                let color = (usize::from(fraction) * self.colors) >> 16;
                Run::new(cell(bit), 1, 1 + color as State)
            };
            alive &= u64::MAX.unbounded_shl(bit + run.len() as u32);
            Some(run)
        })
    }

    /// A cell's random word. Its top 32 bits decide whether it lives, and its bottom 16 the colour.
    #[inline(always)]
    fn random_word(self, cell: Point) -> u64 {
        let Noise {
            symmetry, grain, ..
        } = self.noise;
        let cell = cell - self.area.corner();
        // Cells that the symmetry swaps must match, so they all take the word of the first of them.
        let mut first = cell;
        for orientation in symmetry.0 {
            first = first.min(orientation.apply(cell, self.area.size()));
        }
        // Division is slow, so the usual grain of 1 goes without.
        let square = |place: i64| {
            if grain > 1 {
                place as u32 / grain as u32
            } else {
                place as u32
            }
        };
        let row = u64::from(square(first.row));
        let col = u64::from(square(first.col));
        scramble(self.key ^ ((row << 32) | col))
    }
}
