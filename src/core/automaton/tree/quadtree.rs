//! A quadtree in which equal squares are one node.
//!
//! # Layout
//!
//! A node of level `n` is a square of side `2^n`. Above the leaves, it is the numbers of its four
//! quarters in reading order. Each level numbers its own nodes, and 0 is always the empty square.
//! Nodes never change, so a new root leaves the old ones in place until the tree is converted.

use rustc_hash::FxHashMap;

use super::interner::{Id, Interner};
use super::leaf::{Leaf, Patch};
use crate::core::automaton::Run;
use crate::core::base::{Point, Rect, Size};

pub const EMPTY: Id = 0;

/// The cell at the top left of every root's south-east quarter. Golly's files have it here.
const CENTRE: Point = Point::new(1, 0);

/// No root is smaller, so that every root is made of whole patches.
pub const MIN_LEVEL: usize = Patch::LEVEL + 1;

/// A root of this level holds every cell that is within the limit on coordinates.
pub const MAX_LEVEL: usize = 62;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node {
    pub level: usize,
    pub id: Id,
}

/// The numbers of a node's quarters. As two words they are hashed and compared in registers.
#[derive(Debug, Clone, Copy, Eq, Hash)]
#[allow(
    clippy::derived_hash_with_manual_eq,
    reason = "the comparison agrees with a derived one"
)]
pub struct Quarters {
    north: u64,
    south: u64,
}

/// A derived comparison would branch after the first word.
impl PartialEq for Quarters {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (self.north ^ other.north) | (self.south ^ other.south) == 0
    }
}

impl Quarters {
    #[inline(always)]
    pub fn new([nw, ne, sw, se]: [Id; 4]) -> Self {
        let pair = |west, east| u64::from(west) | u64::from(east) << Id::BITS;
        Self {
            north: pair(nw, ne),
            south: pair(sw, se),
        }
    }

    /// They come in reading order.
    #[inline(always)]
    pub fn ids(self) -> [Id; 4] {
        let Self { north, south } = self;
        [
            north as Id,
            (north >> Id::BITS) as Id,
            south as Id,
            (south >> Id::BITS) as Id,
        ]
    }
}

#[derive(Debug, Clone)]
pub struct Quadtree<L> {
    pub leaves: Interner<L>,
    /// The first are the nodes just above the leaves.
    branches: Vec<Interner<Quarters>>,
    root: Node,
}

impl<L: Leaf> Default for Quadtree<L> {
    fn default() -> Self {
        let mut tree = Self {
            leaves: Interner::new(L::EMPTY),
            branches: Vec::new(),
            root: Node {
                level: MIN_LEVEL,
                id: EMPTY,
            },
        };
        tree.make_room(MIN_LEVEL);
        tree
    }
}

impl<L: Leaf> Quadtree<L> {
    pub fn root(&self) -> Node {
        self.root
    }

    /// The nodes above the leaves, a level at a time from the lowest to that of the root.
    pub fn levels(&self) -> impl DoubleEndedIterator<Item = (usize, &[Quarters])> {
        let levels = L::LEVEL + 1..=self.root.level;
        levels.map(|level| (level, self.branches[level - L::LEVEL - 1].values()))
    }

    #[inline]
    pub fn quarters(&self, level: usize, id: Id) -> [Id; 4] {
        self.branches[level - L::LEVEL - 1][id].ids()
    }

    /// The node of `level` that is made of these `quarters`.
    pub fn join(&mut self, level: usize, quarters: [Id; 4]) -> Id {
        self.make_room(level);
        self.branches[level - L::LEVEL - 1].intern(Quarters::new(quarters))
    }

    /// This is quicker than to join them one by one.
    pub fn join_all(&mut self, level: usize, nodes: &[Quarters]) -> Vec<Id> {
        self.make_room(level);
        self.branches[level - L::LEVEL - 1].intern_all(nodes)
    }

    /// How many nodes of `level` there are, which is above that of the leaves.
    pub fn count(&self, level: usize) -> usize {
        self.branches[level - L::LEVEL - 1].values().len()
    }

    #[inline]
    fn make_room(&mut self, level: usize) {
        while L::LEVEL + self.branches.len() < level {
            self.branches.push(Interner::new(Quarters::new([EMPTY; 4])));
        }
    }

    /// The sixteen nodes two levels down, row by row.
    #[inline(always)]
    pub fn sixteenths(&self, level: usize, id: Id) -> [[Id; 4]; 4] {
        let [nw, ne, sw, se] = self.quarters(level, id);
        let nw = self.quarters(level - 1, nw);
        let ne = self.quarters(level - 1, ne);
        let sw = self.quarters(level - 1, sw);
        let se = self.quarters(level - 1, se);
        [
            [nw[0], nw[1], ne[0], ne[1]],
            [nw[2], nw[3], ne[2], ne[3]],
            [sw[0], sw[1], se[0], se[1]],
            [sw[2], sw[3], se[2], se[3]],
        ]
    }

    /// `node`, which is not a leaf, in the middle of an empty square of twice its side.
    pub fn padded(&mut self, Node { level, id }: Node) -> Node {
        let [nw, ne, sw, se] = self.quarters(level, id);
        let quarters = [
            self.join(level, [EMPTY, EMPTY, EMPTY, nw]),
            self.join(level, [EMPTY, EMPTY, ne, EMPTY]),
            self.join(level, [EMPTY, sw, EMPTY, EMPTY]),
            self.join(level, [se, EMPTY, EMPTY, EMPTY]),
        ];
        Node {
            level: level + 1,
            id: self.join(level + 1, quarters),
        }
    }

    /// A node made of leaves, with `leaf` in its middle.
    fn padded_leaf(&mut self, leaf: Id) -> Node {
        let mut patch = Patch::EMPTY;
        self.leaves[leaf].paste(&mut patch, L::SIDE / 2, L::SIDE / 2);
        let level = L::LEVEL + 1;
        let id = self.cut(&patch, level, 0, 0);
        Node { level, id }
    }

    /// Makes `node` the root, with as little empty space around it as can be. It may be a leaf only
    /// if leaves are smaller than a patch.
    pub fn set_root(&mut self, mut node: Node) {
        if node.level == L::LEVEL {
            node = self.padded_leaf(node.id);
        }
        while node.level < MIN_LEVEL {
            node = self.padded(node);
        }
        while node.level > MIN_LEVEL {
            let [
                [EMPTY, EMPTY, EMPTY, EMPTY],
                [EMPTY, nw, ne, EMPTY],
                [EMPTY, sw, se, EMPTY],
                [EMPTY, EMPTY, EMPTY, EMPTY],
            ] = self.sixteenths(node.level, node.id)
            else {
                break;
            };
            node.level -= 1;
            node.id = self.join(node.level, [nw, ne, sw, se]);
        }
        self.root = node;
    }

    /// The node of `level` that holds the cells of `patch` from `top` and `left` on.
    pub fn cut(&mut self, patch: &Patch, level: usize, top: usize, left: usize) -> Id {
        if level == L::LEVEL {
            return self.leaves.intern(L::cut(patch, top, left));
        }
        let corners = corners_of_quarters(level, top, left);
        let quarters = corners.map(|(top, left)| self.cut(patch, level - 1, top, left));
        self.join(level, quarters)
    }

    fn paste(&self, Node { level, id }: Node, patch: &mut Patch, top: usize, left: usize) {
        if level == L::LEVEL {
            return self.leaves[id].paste(patch, top, left);
        }
        let corners = corners_of_quarters(level, top, left);
        for (id, (top, left)) in self.quarters(level, id).into_iter().zip(corners) {
            let level = level - 1;
            self.paste(Node { level, id }, patch, top, left);
        }
    }

    /// The same cells in a tree with another kind of leaf, and with only the nodes that they need.
    pub fn convert<M: Leaf>(&self) -> Quadtree<M> {
        let mut other = Quadtree::default();
        other.take_cells_of(self);
        other
    }

    /// Makes the root a copy of that of `other`, from nodes that are here already where it can.
    pub fn take_cells_of<M: Leaf>(&mut self, other: &Quadtree<M>) {
        let id = other.copy(other.root, self, &mut FxHashMap::default());
        self.root = Node { id, ..other.root };
    }

    fn copy<M: Leaf>(
        &self,
        node: Node,
        other: &mut Quadtree<M>,
        copies: &mut FxHashMap<Node, Id>,
    ) -> Id {
        if node.id == EMPTY {
            return EMPTY;
        }
        if let Some(&copy) = copies.get(&node) {
            return copy;
        }
        let copy = if node.level == Patch::LEVEL {
            let mut patch = Patch::EMPTY;
            self.paste(node, &mut patch, 0, 0);
            other.cut(&patch, node.level, 0, 0)
        } else {
            let level = node.level - 1;
            let quarters = self.quarters(node.level, node.id);
            let quarters = quarters.map(|id| self.copy(Node { level, id }, other, copies));
            other.join(node.level, quarters)
        };
        copies.insert(node, copy);
        copy
    }

    /// Gives the cells of `run` its state.
    pub fn set(&mut self, run: Run) {
        let mut root = self.root;
        while !area_of_root(root.level).encloses(run.rect()) {
            root = self.padded(root);
        }
        root.id = self.with_run(root, area_of_root(root.level), run);
        self.set_root(root);
    }

    /// What `node`, which covers `area`, becomes with `run` written over it.
    fn with_run(&mut self, node: Node, area: Rect, run: Run) -> Id {
        let cells = run.rect().intersection(area);
        if cells.is_empty() {
            return node.id;
        }
        if node.level == Patch::LEVEL {
            let mut patch = Patch::EMPTY;
            self.paste(node, &mut patch, 0, 0);
            let at = cells.corner() - area.corner();
            patch.0[at.row as usize][at.col as usize..][..cells.size().width].fill(run.state);
            return self.cut(&patch, node.level, 0, 0);
        }
        let mut quarters = self.quarters(node.level, node.id);
        for (id, area) in quarters.iter_mut().zip(areas_of_quarters(area)) {
            let level = node.level - 1;
            *id = self.with_run(Node { level, id: *id }, area, run);
        }
        self.join(node.level, quarters)
    }

    /// A tree of `runs`. Where they overlap, the later one wins.
    pub fn of_runs(runs: impl Iterator<Item = Run>) -> Self {
        let mut tree = Self::default();
        let mut level = Patch::LEVEL;
        let mut nodes: FxHashMap<Point, Id> = patches_under(runs)
            .iter()
            .map(|(&place, patch)| (place, tree.cut(patch, level, 0, 0)))
            .collect();
        // Places count nodes from the centre, so the root's quarters are at -1 and 0.
        let is_beside_the_centre =
            |place: &Point| matches!((place.row, place.col), (-1..=0, -1..=0));
        while !nodes.keys().all(is_beside_the_centre) {
            level += 1;
            let mut parents: FxHashMap<Point, [Id; 4]> = FxHashMap::default();
            for (Point { row, col }, id) in nodes {
                let quarters = parents.entry(Point::new(row >> 1, col >> 1)).or_default();
                quarters[(2 * (row & 1) + (col & 1)) as usize] = id;
            }
            let join = |(place, quarters)| (place, tree.join(level, quarters));
            nodes = parents.into_iter().map(join).collect();
        }
        let id_at = |(row, col)| nodes.get(&Point::new(row, col)).map_or(EMPTY, |&id| id);
        let quarters = [(-1, -1), (-1, 0), (0, -1), (0, 0)].map(id_at);
        let level = level + 1;
        let id = tree.join(level, quarters);
        tree.set_root(Node { level, id });
        tree
    }

    /// How many nodes there are, leaves included.
    pub fn len(&self) -> usize {
        let branches = self.branches.iter().map(|level| level.values().len());
        self.leaves.values().len() + branches.sum::<usize>()
    }

    pub fn memory(&self) -> usize {
        self.leaves.memory() + self.branches.iter().map(Interner::memory).sum::<usize>()
    }
}

/// The cells that a root of `level` covers. The level is at most [`MAX_LEVEL`].
pub fn area_of_root(level: usize) -> Rect {
    Rect::around(CENTRE, Size::new(1 << level, 1 << level))
}

/// The quarters of a square `area`, in reading order.
pub fn areas_of_quarters(area: Rect) -> [Rect; 4] {
    let size = area.size().map(|side| side / 2);
    let half = size.width as i64;
    let quarter = |(down, across)| Rect::new(area.corner() + Point::new(down, across), size);
    [(0, 0), (0, half), (half, 0), (half, half)].map(quarter)
}

fn corners_of_quarters(level: usize, top: usize, left: usize) -> [(usize, usize); 4] {
    let middle_row = top + (1 << (level - 1));
    let middle_col = left + (1 << (level - 1));
    [
        (top, left),
        (top, middle_col),
        (middle_row, left),
        (middle_row, middle_col),
    ]
}

/// The patches that `runs` touch, each by its row and column among the patches.
fn patches_under(runs: impl Iterator<Item = Run>) -> FxHashMap<Point, Patch> {
    const SIDE: i64 = Patch::SIDE as i64;
    let mut patches = FxHashMap::default();
    for run in runs {
        let Point { row, mut col } = run.start() - CENTRE;
        let end = col + run.len() as i64;
        while col < end {
            let place = Point::new(row.div_euclid(SIDE), col.div_euclid(SIDE));
            let patch = patches.entry(place).or_insert(Patch::EMPTY);
            let first = col.rem_euclid(SIDE);
            let len = (SIDE - first).min(end - col);
            let cells = &mut patch.0[row.rem_euclid(SIDE) as usize];
            cells[first as usize..][..len as usize].fill(run.state);
            col += len;
        }
    }
    patches
}
