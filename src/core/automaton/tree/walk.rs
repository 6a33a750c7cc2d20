//! Reading cells out of a tree, in time that follows what is read rather than what the tree holds.

use std::iter::from_fn;
use std::ops::Range;

use super::Tree;
use super::interner::Id;
use super::leaf::{Leaf, Patch};
use super::quadtree::{EMPTY, Node, areas_of_quarters};
use crate::core::automaton::{Run, State};
use crate::core::base::{Point, Raster, Rect};

/// Zoomed far out, a node that is this many times smaller than a square marks every square that it
/// touches. To look closer could take as long as a line of cells is long.
const NODES_PER_SQUARE: usize = 16;

/// A node, and the cells that it covers.
#[derive(Clone, Copy)]
struct Branch {
    node: Node,
    area: Rect,
}

/// A strip across the whole tree, one node tall. Each node in it that has cells is listed once.
struct Band {
    top: i64,
    level: usize,
    ids: Vec<Id>,
}

impl Tree {
    fn trunk(&self) -> Branch {
        Branch {
            node: self.nodes.root(),
            area: self.area(),
        }
    }

    /// The quarters of `branch` that have cells and that touch `area`, in reading order.
    fn quarters(
        &self,
        branch: Branch,
        area: Rect,
    ) -> impl DoubleEndedIterator<Item = Branch> + use<> {
        let level = branch.node.level - 1;
        let ids = self.nodes.quarters(branch.node.level, branch.node.id);
        let quarter = move |(id, area)| Branch {
            node: Node { level, id },
            area,
        };
        let is_wanted = move |quarter: &Branch| {
            quarter.node.id != EMPTY && !quarter.area.intersection(area).is_empty()
        };
        let areas = areas_of_quarters(branch.area);
        ids.into_iter().zip(areas).map(quarter).filter(is_wanted)
    }

    pub fn state(&self, cell: Point) -> State {
        let spot = Rect::at(cell);
        let mut branch = self.trunk();
        while branch.node.level > Patch::LEVEL {
            match self.quarters(branch, spot).next() {
                Some(quarter) => branch = quarter,
                None => return 0,
            }
        }
        let at = cell - branch.area.corner();
        self.nodes.leaves[branch.node.id].0[at.row as usize][at.col as usize]
    }

    /// The runs within `area`, a patch at a time. Those of any one row come in order.
    pub fn runs_by_patch(&self, area: Rect) -> impl Iterator<Item = Run> + Clone {
        let mut stack = vec![self.trunk()];
        let patches = from_fn(move || {
            loop {
                let branch = stack.pop()?;
                if branch.node.level == Patch::LEVEL {
                    return Some(branch);
                }
                stack.extend(self.quarters(branch, area).rev());
            }
        });
        patches.flat_map(move |patch| self.runs_of_patch(patch, area))
    }

    fn runs_of_patch(&self, branch: Branch, area: Rect) -> impl Iterator<Item = Run> + Clone {
        let patch = &self.nodes.leaves[branch.node.id];
        let part = branch.area.intersection(area);
        part.rows().flat_map(move |row| {
            let mut start = Point::new(row, part.left);
            let at = start - branch.area.corner();
            let states = &patch.0[at.row as usize][at.col as usize..][..part.size().width];
            let runs = states.chunk_by(PartialEq::eq).map(move |alike| {
                let run = Run::new(start, alike.len(), alike[0]);
                start = run.end();
                run
            });
            runs.filter(|run| run.state != 0)
        })
    }

    /// The runs within `area` in reading order, each as long as it can be.
    pub fn runs_within(&self, area: Rect) -> impl Iterator<Item = Run> {
        let in_row = move |top: i64| {
            let bottom = top + 1;
            self.runs_by_patch(area.with_rows(top..bottom))
        };
        let mut runs = self
            .rows_with_cells(area.rows())
            .flat_map(in_row)
            .peekable();
        from_fn(move || {
            let mut run = runs.next()?;
            while runs.next_if(|&next| run.absorb(next)).is_some() {}
            Some(run)
        })
    }

    /// Those of `rows` that have cells. To search an empty one could take as long as a full one.
    fn rows_with_cells(&self, rows: Range<i64>) -> impl Iterator<Item = i64> {
        let Branch { node, area } = self.trunk();
        let mut stack = vec![Band {
            top: area.top,
            level: node.level,
            ids: vec![node.id],
        }];
        let bands = from_fn(move || {
            loop {
                let band = stack.pop()?;
                let wanted = band.top.max(rows.start)..(band.top + (1 << band.level)).min(rows.end);
                if wanted.is_empty() || band.ids.is_empty() {
                    continue;
                }
                if band.level == Patch::LEVEL {
                    return Some(wanted.filter(move |&row| self.has_cells(&band, row)));
                }
                stack.extend([1, 0].map(|half| self.half_of(&band, half)));
            }
        });
        bands.flatten()
    }

    /// Whether there are any in `row` of a `band` of patches.
    fn has_cells(&self, band: &Band, row: i64) -> bool {
        let row_of = |&id: &Id| self.nodes.leaves[id].0[(row - band.top) as usize];
        band.ids.iter().flat_map(row_of).any(|state| state != 0)
    }

    /// The upper half of `band` for a `half` of 0, and the lower for 1.
    fn half_of(&self, band: &Band, half: usize) -> Band {
        let pair = |&id: &Id| self.nodes.quarters(band.level, id).as_chunks::<2>().0[half];
        let mut ids: Vec<Id> = band.ids.iter().flat_map(pair).collect();
        ids.retain(|&id| id != EMPTY);
        ids.sort_unstable();
        ids.dedup();
        let level = band.level - 1;
        Band {
            top: band.top + ((half as i64) << level),
            level,
            ids,
        }
    }

    /// The states within `area`, each standing for a square of `shrink` cells a side. A square is
    /// empty only if all its cells are.
    pub fn sample(&self, area: Rect, shrink: usize) -> Raster<State> {
        let mut squares = Raster::filled(area.size().map(|side| side.div_ceil(shrink)), 0);
        for quarter in self.quarters(self.trunk(), area) {
            self.mark(quarter, area, shrink, &mut squares);
        }
        squares
    }

    fn mark(&self, branch: Branch, area: Rect, shrink: usize, squares: &mut Raster<State>) {
        let under = |cells: Rect| squares_under(cells.intersection(area), area.corner(), shrink);
        let touched = under(branch.area);
        let side = branch.area.size().width;
        if side <= shrink && touched.points().all(|square| squares[square] != 0) {
            return;
        }
        let is_in_one_square = touched.size().area() == 1 && area.encloses(branch.area);
        let is_patch = branch.node.level == Patch::LEVEL;
        if is_in_one_square || !is_patch && side <= shrink / NODES_PER_SQUARE {
            squares.fill(touched, self.any_state(branch.node));
        } else if is_patch {
            for run in self.runs_of_patch(branch, area) {
                squares.fill(under(run.rect()), run.state);
            }
        } else {
            for quarter in self.quarters(branch, area) {
                self.mark(quarter, area, shrink, squares);
            }
        }
    }

    /// The state of one of the live cells in `node`.
    fn any_state(&self, node: Node) -> State {
        // The empty node has the lowest number, so the highest has cells.
        let live_quarter = |id, level| {
            self.nodes
                .quarters(level, id)
                .into_iter()
                .fold(EMPTY, Id::max)
        };
        let patch = (Patch::LEVEL + 1..=node.level)
            .rev()
            .fold(node.id, live_quarter);
        let states = self.nodes.leaves[patch].0.as_flattened();
        states.iter().fold(0, |highest, &state| highest.max(state))
    }
}

/// The squares that `cells` touch, if squares have `shrink` cells a side and start at `origin`.
fn squares_under(cells: Rect, origin: Point, shrink: usize) -> Rect {
    // Dividing is slow, and most pictures are not zoomed out.
    let square = |distance: i64| match shrink {
        1 => distance,
        _ => distance / shrink as i64,
    };
    Rect {
        top: square(cells.top - origin.row),
        left: square(cells.left - origin.col),
        bottom: square(cells.bottom - 1 - origin.row) + 1,
        right: square(cells.right - 1 - origin.col) + 1,
    }
}
