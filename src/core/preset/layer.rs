//! One pattern of a preset, and where it goes.

use std::sync::Arc;

use crate::core::automaton::{Cells, Edges, Rule, Stretch, Surface, Tree, World, reach};
use crate::core::base::words::grouped;
use crate::core::base::{Budget, Orientation, Point, Rect, Result, Rng, Size, fail, limits};
use crate::core::pattern::{Anchor, Pattern};

/// The cells kept clear between scattered copies: enough for the common oscillators' sparks.
const CLEARANCE: i64 = 8;
/// When this many random places in a row are taken, the board counts as full.
const TRIES_FOR_A_COPY: usize = 60;
/// A pattern can lie in four turns, each of them mirrored or not.
const ORIENTATIONS: usize = 8;

#[derive(Debug, Clone)]
pub struct Layer {
    cells: Arc<Cells>,
    placing: Placing,
    /// The size of the picture that the layer was drawn in, including its blank rows.
    pub drawn: Size,
}

#[derive(Debug, Clone)]
enum Placing {
    /// The cells go where `anchor` puts them, and then move by `shift`. With no `shift` they are
    /// a whole file, which keeps its own coordinates on the open plane.
    Fixed {
        anchor: Anchor,
        shift: Option<Point>,
    },
    /// Copies go to random places, each in one of the `variants`, which are turned and mirrored.
    Scattered {
        copies: usize,
        variants: Vec<Arc<Cells>>,
    },
}

/// Cells, and how far they are moved.
#[derive(Clone)]
pub struct Stamp {
    cells: Arc<Cells>,
    offset: Point,
}

impl Stamp {
    pub fn bounds(&self) -> Rect {
        self.cells.bounds().moved(self.offset)
    }

    pub fn stretches(&self) -> impl Iterator<Item = Stretch> + Clone {
        self.cells
            .stretches()
            .map(|stretch| stretch.moved(self.offset))
    }

    /// The cells as they would be by themselves after some `steps`, or as many as the `budget` pays
    /// for.
    pub fn after(&self, steps: u64, rule: &Rule, budget: &mut Budget) -> Result<Self> {
        let mut world = World::new(rule, Surface::Plane, self.stretches())?;
        world.advance_towards(steps, budget)?;
        Ok(Self {
            cells: world.cells()?.into(),
            offset: Point::ORIGIN,
        })
    }

    /// Fails if there are too many runs to go through, as there can be in a macrocell file.
    pub fn check_runs(&self) -> Result<()> {
        Cells::check_runs(self.cells.count())
    }

    /// The cells as a tree, if they were read as one and have not been moved.
    pub fn as_tree(&self) -> Option<&Arc<Tree>> {
        self.cells
            .as_tree()
            .filter(|_| self.offset == Point::ORIGIN)
    }
}

impl Layer {
    pub fn new(cells: Cells, anchor: Anchor, shift: Option<Point>) -> Self {
        Self {
            cells: cells.into(),
            placing: Placing::Fixed { anchor, shift },
            drawn: Size::default(),
        }
    }

    /// A layer for a whole pattern file, which is placed as the file asks.
    pub fn from_file(pattern: Pattern) -> Self {
        Self::new(pattern.cells, pattern.anchor, None)
    }

    pub fn at_the_corner(cells: Cells) -> Self {
        Self::new(cells, Anchor::Corner, None)
    }

    /// A layer for a preset's picture.
    pub fn drawn_at_the_corner(picture: Pattern) -> Self {
        Self {
            drawn: picture.drawn_size().unwrap_or_default(),
            ..Self::at_the_corner(picture.cells)
        }
    }

    pub fn scattered(cells: Cells, copies: usize, spin: bool) -> Result<Self> {
        Cells::check_runs(cells.count() * copies.max(ORIENTATIONS))?;
        let mirrors: &[bool] = if spin { &[false, true] } else { &[false] };
        let turns = if spin { 0..4 } else { 0..1 };
        // A seed picks variants by index, so their order must never change.
        let mut variants = Vec::new();
        for &mirror in mirrors {
            for quarter_turns in turns.clone() {
                let orientation = Orientation::new(mirror, quarter_turns);
                variants.push(Arc::new(cells.oriented(orientation, cells.bounds())?));
            }
        }
        Ok(Self {
            cells: cells.into(),
            placing: Placing::Scattered { copies, variants },
            drawn: Size::default(),
        })
    }

    /// The size of the grid that the layer was read from, if it is a whole file of that kind.
    pub fn grid_size(&self) -> Option<Size> {
        match self.placing {
            Placing::Fixed {
                anchor: Anchor::Drawn(size),
                ..
            } => Some(size),
            _ => None,
        }
    }

    /// Whether the cells keep places of their own under these `edges`, and are not just centred.
    pub fn is_placed(&self, edges: Edges) -> bool {
        match self.placing {
            Placing::Fixed {
                anchor,
                shift: None,
            } => match anchor {
                Anchor::Centred | Anchor::Boxed(_) => false,
                Anchor::Listed => edges == Edges::Open,
                _ => true,
            },
            _ => true,
        }
    }

    pub fn is_random(&self) -> bool {
        matches!(self.placing, Placing::Scattered { .. })
    }

    /// The least board that holds the layer.
    pub fn min_board(&self) -> Size {
        let bounds = self.cells.bounds();
        match self.placing {
            Placing::Fixed {
                anchor: Anchor::Corner,
                shift,
            } => {
                let moved = bounds.moved(shift.unwrap_or_default());
                let from_corner = Rect::spanning(0..moved.bottom, 0..moved.right);
                from_corner.size().max(self.drawn)
            }
            Placing::Fixed { shift, .. } => {
                // A centred pattern needs the room for its shift on both sides.
                let Point { row, col } = shift.unwrap_or_default();
                let width = bounds.size().width + 2 * col.unsigned_abs() as usize;
                let height = bounds.size().height + 2 * row.unsigned_abs() as usize;
                Size::new(width, height)
            }
            Placing::Scattered { .. } => {
                let side = bounds.size().longer_side() + CLEARANCE as usize;
                Size::new(side, side)
            }
        }
    }

    /// Adds the layer to `stamps`, on a board of `size`, or in a field of that size if it is open.
    pub fn stamp(
        &self,
        stamps: &mut Vec<Stamp>,
        size: Size,
        edges: Edges,
        rng: &mut Rng,
    ) -> Result<()> {
        match &self.placing {
            Placing::Fixed { shift: None, .. } if edges == Edges::Open => {
                stamps.push(self.moved(Point::ORIGIN));
            }
            Placing::Fixed { anchor, shift } => {
                let anchored = anchor.offset(self.cells.bounds(), size);
                let stamp = self.moved(anchored + shift.unwrap_or_default());
                reach::check_reach(stamp.bounds())?;
                stamps.push(stamp);
            }
            Placing::Scattered { copies, variants } => {
                scatter(stamps, *copies, variants, size, rng)?
            }
        }
        Ok(())
    }

    fn moved(&self, offset: Point) -> Stamp {
        Stamp {
            cells: self.cells.clone(),
            offset,
        }
    }
}

/// Adds up to `copies` stamps at random places, and stops early when there is no more room.
fn scatter(
    stamps: &mut Vec<Stamp>,
    copies: usize,
    variants: &[Arc<Cells>],
    size: Size,
    rng: &mut Rng,
) -> Result<()> {
    if stamps.len() + copies > limits::COPIES {
        let most = grouped(limits::COPIES as u64);
        fail!("the preset is past the limit of {most} copies; ask for fewer");
    }
    // Half the clearance from each edge keeps copies apart across a wrapping one.
    let field = Rect::from(size).grown(-CLEARANCE / 2);
    for _ in 0..copies {
        let try_once = |_| try_random_place(stamps, variants, field, rng);
        match (0..TRIES_FOR_A_COPY).find_map(try_once) {
            Some(stamp) => stamps.push(stamp),
            None => break,
        }
    }
    Ok(())
}

/// Picks a variant and a place in `field`, and returns them if they keep clear of the `others`.
/// Random numbers are drawn in an order that stored seeds depend on.
fn try_random_place(
    others: &[Stamp],
    variants: &[Arc<Cells>],
    field: Rect,
    rng: &mut Rng,
) -> Option<Stamp> {
    let cells = &variants[rng.below(variants.len())];
    let size = cells.bounds().size();
    let spare_rows = field.size().height.checked_sub(size.height)?;
    let spare_cols = field.size().width.checked_sub(size.width)?;
    let row = rng.below(spare_rows + 1) as i64;
    let col = rng.below(spare_cols + 1) as i64;
    let corner = field.corner() + Point::new(row, col);
    let reserved = Rect::new(corner, size).grown(CLEARANCE);
    let is_clear = |other: &Stamp| other.bounds().intersection(reserved).is_empty();
    others.iter().all(is_clear).then(|| Stamp {
        cells: cells.clone(),
        offset: corner,
    })
}
