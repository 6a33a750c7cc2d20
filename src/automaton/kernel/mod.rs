//! The bit-sliced kernels, which serve the bounded board and the open plane alike.
//!
//! # Layout
//!
//! A word holds 64 cells of one row, the westernmost in bit 0. Words are stored *down a column*,
//! so four rows make one 256-bit vector however narrow the board is. A kernel steps a [`Strip`]:
//! some rows of one column, given the columns west and east of it. A column begins with a halo
//! row, a copy of whatever lies above it, and ends with [`SLACK`] less one more: the halo below,
//! and padding for the last vector.
//!
//! A cell's state is spread over several such columns, its *planes*, as [`Encoding`] says.

mod counter;
mod life_like;
mod matrix;

use fearless_simd::{Level, Simd, prelude::*, u64x4};

use super::{LifeLike, Rule, State};

/// Rows in a vector. A strip's height is a multiple of this.
pub const LANES: usize = 4;
/// The words that a column needs beyond its rows.
pub const SLACK: usize = 4;

/// Four rows of 64 cells.
type Lanes<S> = u64x4<S>;

/// Where a strip lies in a buffer of words. Each index is that of the row above the strip, in
/// plane 0.
#[derive(Clone, Copy)]
pub struct Strip {
    pub west: usize,
    pub centre: usize,
    pub east: usize,
    pub rows: usize,
    /// From one plane of a column to its next.
    pub plane_stride: usize,
}

impl Strip {
    #[inline(always)]
    fn load<S: Simd>(self, simd: S, words: &[u64], plane: usize, row: usize) -> Lanes<S> {
        Lanes::from_slice(simd, &words[self.centre + plane * self.plane_stride + 1 + row..][..LANES])
    }
}

/// Takes a kernel's results, four rows at a time.
pub trait Sink<S: Simd> {
    fn put(&mut self, plane: usize, row: usize, cells: Lanes<S>);
}

/// How a state maps to bits of the planes.
#[derive(Debug, Clone, Copy)]
pub enum Encoding {
    /// Plane 0 holds the live cells, which are all that neighbours see. Any further planes spell
    /// the state of a dying cell in binary.
    AliveAndDying { planes: usize },
    /// A plane for each colour.
    OneHot { planes: usize },
}

impl Encoding {
    pub fn planes(self) -> usize {
        let (Self::AliveAndDying { planes } | Self::OneHot { planes }) = self;
        planes
    }

    /// The planes in which `state` has a bit.
    #[inline]
    pub fn encode(self, state: State) -> u16 {
        match self {
            Self::AliveAndDying { .. } if state > 1 => u16::from(state) << 1,
            Self::AliveAndDying { .. } => state.into(),
            Self::OneHot { .. } => (1 << state) >> 1,
        }
    }

    #[inline]
    pub fn decode(self, planes: u16) -> State {
        match self {
            Self::AliveAndDying { .. } => (planes >> 1 | planes & 1) as State,
            Self::OneHot { .. } => (u16::BITS - planes.leading_zeros()) as State,
        }
    }

    /// Gives `state` to some `bits` of the word at the start of `words`, in every plane.
    #[inline]
    pub fn write(self, words: &mut [u64], plane_stride: usize, bits: u64, state: State) {
        let set = self.encode(state);
        for plane in 0..self.planes() {
            let word = &mut words[plane * plane_stride];
            *word = if set >> plane & 1 == 1 { *word | bits } else { *word & !bits };
        }
    }
}

/// A rule made ready to run.
#[derive(Debug, Clone)]
pub struct Kernel {
    program: Program,
    pub encoding: Encoding,
    /// The processor's instruction set.
    pub level: Level,
}

#[derive(Debug, Clone)]
enum Program {
    Conway,
    LifeLike(life_like::Table),
    Matrix(matrix::Plan),
}

impl Kernel {
    pub fn new(rule: &Rule, level: Level) -> Self {
        let (program, encoding) = match rule {
            Rule::LifeLike(LifeLike::CONWAY) => (Program::Conway, Encoding::AliveAndDying { planes: 1 }),
            Rule::LifeLike(rule) => {
                let table = life_like::Table::new(rule);
                let planes = 1 + table.dying_planes;
                (Program::LifeLike(table), Encoding::AliveAndDying { planes })
            }
            Rule::Matrix(matrix) => {
                (Program::Matrix(matrix::Plan::new(matrix)), Encoding::OneHot { planes: matrix.len() })
            }
        };
        Self { program, encoding, level }
    }

    /// Steps one strip. Like everything it calls, this is inlined so that it is compiled for the
    /// instruction set that [`with_simd`] picks.
    #[inline(always)]
    pub fn step<S: Simd>(&self, simd: S, words: &[u64], strip: Strip, sink: &mut impl Sink<S>) {
        match &self.program {
            Program::Conway => life_like::step_conway(simd, words, strip, sink),
            Program::LifeLike(table) => table.step(simd, words, strip, sink),
            Program::Matrix(plan) => plan.step(simd, words, strip, sink),
        }
    }
}

/// Evaluates `$body` with AVX2 where `$level` has it, and portably elsewhere.
macro_rules! with_simd {
    ($level:expr, $simd:ident => $body:expr) => {
        'chosen: {
            use fearless_simd::Simd;
            let _level: fearless_simd::Level = $level;
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            if let Some($simd) = _level.as_avx2() {
                break 'chosen $simd.vectorize(
                    #[inline(always)]
                    || $body,
                );
            }
            let $simd = fearless_simd::Fallback::new();
            break 'chosen $simd.vectorize(
                #[inline(always)]
                || $body,
            );
        }
    };
}

pub(super) use with_simd;
