//! Colour that is known at a grid of nodes, and runs smoothly between them.
//!
//! A field may have several layers. At each pixel the heaviest one shows, with a soft edge where
//! another takes over. The weights are mixed in time before that is decided, so an edge slides from
//! one step to the next, where two mixed pictures would show it in both places.
//!
//! Pixels are painted in tiles that are eight wide and lie between two rows of nodes. A tile tries
//! only the layers that are heavy at one of its nodes, which are mostly one or two.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x32, u16x16, u32x4, u32x8};

use super::blur::{MAX_LAYERS, Nodes};
use super::lanes::{self, Gradient, LANES, Weighted, Wide};
use super::tile::Edge;
use crate::core::base::{Canvas, Color, Point, Rect};
use crate::core::render::Lattice;

/// Where up to three layers meet, the heaviest has a third of the weight. With this much, a layer
/// may show nearby.
const CONTENDING: u32 = 80;

/// The field a `share` of the way between the nodes of two steps.
#[derive(Clone)]
pub struct Field {
    pub before: Arc<Nodes>,
    pub now: Arc<Nodes>,
    pub share: f32,
}

/// One row of nodes, at the field's instant.
struct Row {
    /// Each layer's colours and weights, one layer after another.
    layers: Vec<Weighted>,
    /// For each node, a bit for each layer that may show near it.
    contenders: Vec<u32>,
}

/// Where eight columns of pixels lie among the nodes. No look has those under two pixels apart, so
/// each half needs no more than four.
struct Columns<S: Simd> {
    /// The node at or before the first column of each half.
    firsts: [usize; 2],
    /// The node after the last column.
    last: usize,
    /// These pick the node before each column, and the one after.
    picks: [u8x32<S>; 2],
    /// How many 256ths of the way to the next node each column is.
    shares: u16x16<S>,
}

impl Field {
    /// Paints the pixels of `clip`, all of which must lie on both the canvas and the cells.
    pub fn paint(&self, canvas: &mut Canvas<Color>, lattice: Lattice, clip: Rect) {
        dispatch!(Level::new(), simd => self.paint_with(simd, canvas, lattice, clip));
    }

    #[inline(always)]
    pub(super) fn paint_with<S: Simd>(
        &self,
        simd: S,
        canvas: &mut Canvas<Color>,
        lattice: Lattice,
        clip: Rect,
    ) {
        let [top, left] = lattice.centre_of(Point::new(-1, -1));
        // A place is counted in 256ths of a node.
        let scale = 256.0 * self.now.blur.nodes_a_cell as f32 / lattice.pitch();
        let mut all_columns = Vec::new();
        for x in clip.cols().step_by(LANES) {
            let middles = lanes::middles(simd) + x as f32;
            all_columns.push(Columns::new(
                simd,
                lanes::to_whole((middles - left) * scale + 0.5),
            ));
        }
        let places = Vec::from_iter(
            clip.rows()
                .map(|y| ((y as f32 + 0.5 - top) * scale + 0.5) as usize),
        );
        let last = all_columns[all_columns.len() - 1].last;
        let in_use = all_columns[0].firsts[0] / LANES..last / LANES + 1;
        let edge = Edge::new(simd, lattice.pitch());
        let mut gradients =
            [Gradient::new([u16x16::splat(simd, 0); 2], [u16x16::splat(simd, 0); 2]); MAX_LAYERS];
        let mut shares = Vec::new();
        let (width, nodes) = (canvas.size().width, self.now.width);
        let mut pixels = &mut canvas.values_mut()[clip.top as usize * width..];
        let [mut above, mut below] = [(); 2].map(|()| Row::new(&self.now));
        self.mix_row(simd, places[0] >> 8, in_use.clone(), &mut below);

        for places in places.chunk_by(|a, b| a >> 8 == b >> 8) {
            std::mem::swap(&mut above, &mut below);
            self.mix_row(simd, (places[0] >> 8) + 1, in_use.clone(), &mut below);
            for (set, other) in above.contenders.iter_mut().zip(&below.contenders) {
                *set |= other;
            }
            shares.clear();
            for place in places {
                shares.push(u16x16::splat(simd, (place & 0xff) as u16));
            }
            let strip = pixels
                .split_off_mut(..shares.len() * width)
                .expect("it is on the canvas");
            for (x, columns) in (clip.left as usize..).step_by(LANES).zip(&all_columns) {
                let mut set = match self.now.layers {
                    1 => 1,
                    _ => above.contenders[columns.firsts[0]..=columns.last]
                        .iter()
                        .fold(0, |all, set| all | set),
                };
                let mut count = 0;
                while set != 0 {
                    let start = set.trailing_zeros() as usize * nodes;
                    gradients[count] = Gradient::new(
                        columns.stretch(simd, &above.layers, start),
                        columns.stretch(simd, &below.layers, start),
                    );
                    count += 1;
                    set &= set - 1;
                }
                edge.paint(
                    &gradients[..count],
                    &shares,
                    &mut strip[x..],
                    width,
                    clip.right as usize - x,
                );
            }
        }
    }

    /// Only these `chunks` of eight nodes are mixed.
    #[inline(always)]
    fn mix_row<S: Simd>(&self, simd: S, index: usize, chunks: Range<usize>, row: &mut Row) {
        let [before, now] = [&self.before, &self.now].map(|nodes| nodes.rows.row(index as i64));
        let shares = lanes::in_256ths(simd, self.share);
        for start in chunks.map(|chunk| chunk * LANES) {
            // A lone layer has all the weight everywhere.
            if self.now.layers == 1 {
                let (before, now) = (
                    lanes::load(simd, &before[start..]),
                    lanes::load(simd, &now[start..]),
                );
                lanes::store(lanes::mix(before, now, shares), &mut row.layers[start..]);
                continue;
            }
            let nothing = u32x8::splat(simd, 0);
            let (mut heaviest, mut set, mut winner) = (nothing, nothing, nothing);
            for layer in 0..self.now.layers {
                let start = layer * self.now.width + start;
                let (before, now) = (
                    lanes::load(simd, &before[start..]),
                    lanes::load(simd, &now[start..]),
                );
                // Most layers are nowhere near.
                if (before | now).simd_eq(0).all_true() {
                    lanes::store(nothing, &mut row.layers[start..]);
                    continue;
                }
                let mixed = lanes::mix_weighted(before, now, self.share);
                lanes::store(mixed, &mut row.layers[start..]);
                let (weights, bit) = (mixed >> 24, u32x8::splat(simd, 1 << layer));
                set = weights.simd_ge(CONTENDING).select(set | bit, set);
                winner = weights.simd_ge(heaviest).select(bit, winner);
                heaviest = heaviest.max(weights);
            }
            lanes::store(set | winner, &mut row.contenders[start..]);
        }
    }
}

impl Row {
    fn new(nodes: &Nodes) -> Self {
        Self {
            layers: vec![Weighted(0); nodes.layers * nodes.width],
            contenders: vec![0; nodes.width],
        }
    }
}

impl<S: Simd> Columns<S> {
    #[inline(always)]
    fn new(simd: S, places: u32x8<S>) -> Self {
        let nodes = places >> 8;
        let firsts = u32x4::splat(simd, nodes[0]).combine(u32x4::splat(simd, nodes[4]));
        let picks = (nodes - firsts) * 0x0404_0404 + 0x0302_0100;
        Self {
            firsts: [nodes[0] as usize, nodes[4] as usize],
            last: nodes[7] as usize + 1,
            picks: [picks.bitcast(), (picks + 0x0404_0404).bitcast()],
            shares: lanes::doubled(places & 0xff),
        }
    }

    /// Spreads the `nodes` of the layer that begins at `start` over these columns.
    #[inline(always)]
    fn stretch(&self, simd: S, nodes: &[Weighted], start: usize) -> Wide<S> {
        let [left, right] = [start + self.firsts[0], start + self.firsts[1]];
        let left = u32x4::from_slice(simd, bytemuck::cast_slice(&nodes[left..left + 4]));
        let nodes = left.combine(u32x4::from_slice(
            simd,
            bytemuck::cast_slice(&nodes[right..right + 4]),
        ));
        let before = lanes::widened(nodes.swizzle_dyn_within_blocks(self.picks[0]));
        let after = lanes::widened(nodes.swizzle_dyn_within_blocks(self.picks[1]));
        let [even, odd] = Gradient::new(before, after).at(self.shares);
        [even >> 8, odd >> 8]
    }
}
