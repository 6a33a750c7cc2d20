//! From cells to the nodes of a field.
//!
//! There is a node in the middle of each cell, and in a border of one cell all round. Large cells
//! have more between those, so that a curve never shows its corners.

use std::iter::repeat_n;

use fearless_simd::{Level, Simd, dispatch, prelude::*, u16x16};

use super::lanes::{self, LANES, Weighted};
use crate::core::base::{Color, Raster, Size};
use crate::core::render::Shade;

/// A set of layers is the bits of a `u16`.
pub const MAX_LAYERS: usize = 16;

/// Cells get no more nodes than this between them, however large they are.
const MAX_NODES: usize = 1 << 20;

/// A cell counts at a node that is up to this many deviations away.
const REACH: f32 = 2.9;

/// What the cells of one shade put into a field.
#[derive(Debug, Clone, Copy)]
pub struct Source {
    pub layer: u8,
    pub color: Color,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Blur {
    /// The Gaussian's standard deviation, in cells.
    pub deviation: f32,
    /// Each way, a cell has this many nodes.
    pub nodes_a_cell: usize,
}

/// For each layer at each node, its share of the cells around, and their colour times that share.
pub struct Nodes {
    pub blur: Blur,
    pub layers: usize,
    /// The nodes of one layer in one row. There are some to spare, so that a vector can be loaded
    /// from any that is in use.
    pub width: usize,
    /// A row has all the layers, one after another.
    pub rows: Raster<Weighted>,
}

/// The cells that count at a node, along one axis.
struct Kernel {
    /// The first is this many past the farthest that can count at any node of the cell.
    first: usize,
    /// These are in 256ths, and come to exactly one.
    weights: Vec<u16>,
}

impl Blur {
    /// For this many `cells`, each of `pitch` pixels, with nodes up to `spacing` pixels apart.
    pub fn new(deviation: f32, spacing: f32, cells: Size, pitch: f32) -> Self {
        let room = MAX_NODES / cells.map(|side| side + 2 * LANES).area();
        Self {
            deviation,
            nodes_a_cell: ((pitch / spacing).ceil() as usize).min(room.isqrt()).max(1),
        }
    }

    /// The cells at the edge are taken to go on beyond it.
    pub fn apply(self, shades: &Raster<Shade>, sources: &[Source]) -> Nodes {
        dispatch!(Level::new(), simd => self.apply_with(simd, shades, sources))
    }

    fn reach(self) -> usize {
        (REACH * self.deviation).ceil() as usize
    }

    /// A kernel for each of a cell's nodes.
    fn kernels(self) -> Vec<Kernel> {
        let kernel = |node: usize| {
            let place = self.reach() as f32 + node as f32 / self.nodes_a_cell as f32;
            let deviations = |cell: usize| (cell as f32 - place).abs() / self.deviation;
            let near =
                Vec::from_iter((0..=2 * self.reach()).filter(|&cell| deviations(cell) <= REACH));
            let height = |&cell: &usize| (-deviations(cell).powi(2) / 2.0).exp();
            let total: f32 = near.iter().map(height).sum();
            let up_to = |end: usize| {
                (256.0 * near[..end].iter().map(height).sum::<f32>() / total).round() as u16
            };
            Kernel {
                first: near[0],
                weights: (0..near.len())
                    .map(|index| up_to(index + 1) - up_to(index))
                    .collect(),
            }
        };
        (0..self.nodes_a_cell).map(kernel).collect()
    }

    #[inline(always)]
    fn apply_with<S: Simd>(self, simd: S, shades: &Raster<Shade>, sources: &[Source]) -> Nodes {
        let layers = sources
            .iter()
            .map(|source| usize::from(source.layer) + 1)
            .max()
            .unwrap_or(1);
        let kernels = self.kernels();
        let cols = (shades.size().width + 2 + LANES).next_multiple_of(LANES);
        let width = cols * self.nodes_a_cell;
        let height = (shades.size().height + 2) * self.nodes_a_cell;
        let mut rows = Raster::filled(Size::new(layers * width, height), Weighted(0));

        let cells = self.padded(shades, sources, cols);
        let mut own = vec![Weighted(0); cells.size().width];
        let mut blurred = vec![Weighted(0); cols];
        let mut across = vec![Weighted(0); width * cells.size().height];
        for layer in 0..layers {
            for (cells, nodes) in cells.rows().zip(across.chunks_exact_mut(width)) {
                for (own, cell) in own.iter_mut().zip(cells) {
                    *own = Weighted(if cell.0 >> 24 == layer as u32 {
                        cell.0 | 0xff << 24
                    } else {
                        0
                    });
                }
                if let [only] = &kernels[..] {
                    only.apply(simd, &own, 1, nodes);
                    continue;
                }
                for (node, kernel) in kernels.iter().enumerate() {
                    kernel.apply(simd, &own, 1, &mut blurred);
                    for (nodes, &value) in nodes.chunks_exact_mut(kernels.len()).zip(&blurred) {
                        nodes[node] = value;
                    }
                }
            }
            for (row, nodes) in rows
                .values_mut()
                .chunks_exact_mut(layers * width)
                .enumerate()
            {
                let above = &across[row / kernels.len() * width..];
                kernels[row % kernels.len()].apply(
                    simd,
                    above,
                    width,
                    &mut nodes[layer * width..][..width],
                );
            }
        }
        Nodes {
            blur: self,
            layers,
            width,
            rows,
        }
    }

    /// Each cell's colour, with its layer in place of a weight. The edges are repeated as far as
    /// the kernels of this many `cols` of cells can reach.
    fn padded(self, shades: &Raster<Shade>, sources: &[Source], cols: usize) -> Raster<Weighted> {
        let mut table = [Weighted(0); 256];
        for (entry, source) in table.iter_mut().zip(sources) {
            *entry = Weighted::new(source.color, source.layer);
        }
        let Size { width, height } = shades.size();
        let border = self.reach() + 1;
        let size = Size::new(cols + 2 * border, height + 2 * border);
        let mut cells = Vec::with_capacity(size.area());
        for row in 0..size.height {
            let shades = shades.row(row.saturating_sub(border).min(height - 1) as i64);
            cells.extend(repeat_n(table[usize::from(shades[0])], border));
            cells.extend(shades.iter().map(|&shade| table[usize::from(shade)]));
            cells.extend(repeat_n(
                table[usize::from(shades[width - 1])],
                cols + border - width,
            ));
        }
        Raster::new(size, cells)
    }
}

impl Kernel {
    /// Makes each of the `sums` from the `values` that lie `stride` apart, starting at its own place.
    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, values: &[Weighted], stride: usize, sums: &mut [Weighted]) {
        let values = &values[self.first * stride..];
        for (index, sums) in sums.chunks_exact_mut(LANES).enumerate() {
            let mut total = [u16x16::splat(simd, 128); 2];
            for (tap, &weight) in self.weights.iter().enumerate() {
                let [even, odd] =
                    lanes::widened(lanes::load(simd, &values[index * LANES + tap * stride..]));
                total = [total[0] + even * weight, total[1] + odd * weight];
            }
            lanes::store(lanes::narrowed(total), sums);
        }
    }
}
