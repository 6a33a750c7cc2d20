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

mod ageing;
mod circuit;
mod counter;
mod life_like;
mod matrix;
mod rps;
#[cfg(test)]
mod tests;

use fearless_simd::{Level, Simd, prelude::*, u64x4};

use crate::core::automaton::rule::LifeLike;
use crate::core::automaton::{Matrix, Rule, State};

/// Rows in a vector.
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
    /// Its height, in groups of [`LANES`] rows.
    pub groups: usize,
    /// The words from one plane of a column to its next.
    pub plane_stride: usize,
}

/// The planes of a strip, cut once into groups of four rows so that reaching one is a single index.
pub struct Groups<Words> {
    words: Words,
    per_plane: usize,
}

impl<'a> Groups<&'a [[u64; LANES]]> {
    #[inline(always)]
    fn of(words: &'a [u64], strip: Strip) -> Self {
        Self {
            words: words[strip.centre + 1..].as_chunks().0,
            per_plane: strip.plane_stride / LANES,
        }
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, plane: usize, group: usize) -> Lanes<S> {
        Lanes::load_array_ref(simd, &self.words[plane * self.per_plane + group])
    }
}

impl<'a> Groups<&'a mut [[u64; LANES]]> {
    /// `words` starts at the strip's first row.
    #[inline(always)]
    pub fn to_write(words: &'a mut [u64], plane_stride: usize) -> Self {
        Self {
            words: words.as_chunks_mut().0,
            per_plane: plane_stride / LANES,
        }
    }

    #[inline(always)]
    pub fn get(&mut self, plane: usize, group: usize) -> &mut [u64; LANES] {
        &mut self.words[plane * self.per_plane + group]
    }
}

/// Takes a kernel's results, a group of four rows at a time.
pub trait Sink<S: Simd> {
    fn put(&mut self, plane: usize, group: usize, cells: Lanes<S>);
}

impl<S: Simd> Sink<S> for Groups<&mut [[u64; LANES]]> {
    #[inline(always)]
    fn put(&mut self, plane: usize, group: usize, cells: Lanes<S>) {
        cells.store_array(self.get(plane, group));
    }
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
    #[inline(always)]
    pub fn write(self, words: &mut [u64], plane_stride: usize, bits: u64, state: State) {
        let set = self.encode(state);
        for plane in 0..self.planes() {
            let word = &mut words[plane * plane_stride];
            *word = if set >> plane & 1 == 1 {
                *word | bits
            } else {
                *word & !bits
            };
        }
    }
}

/// A rule made ready to run.
#[derive(Debug, Clone)]
pub struct Kernel {
    program: Compiled,
    pub encoding: Encoding,
    /// The processor's instruction set.
    pub level: Level,
}

#[derive(Debug, Clone)]
enum Compiled {
    Conway,
    LifeLike(life_like::CountLookup),
    Circuit(circuit::Circuit),
    Matrix {
        plan: matrix::CompiledMatrix,
        is_rps: bool,
    },
}

impl Compiled {
    fn for_rule(rule: &Rule) -> Option<Self> {
        if let Some(matrix) = rule
            .as_family::<Matrix>()
            .filter(|matrix| matrix.has_kernel())
        {
            return Some(Self::Matrix {
                plan: matrix::CompiledMatrix::new(matrix),
                is_rps: matrix.is_rps(),
            });
        }
        Some(match rule.as_family::<LifeLike>() {
            Some(&LifeLike::CONWAY) => Self::Conway,
            Some(other) if other.is_moore() => Self::LifeLike(life_like::CountLookup::new(other)),
            _ => Self::Circuit(circuit::Circuit::new(rule)?),
        })
    }
}

impl Kernel {
    /// The kernel for `rule`, if there is one that can run it.
    pub fn new(rule: &Rule, level: Level) -> Option<Self> {
        let program = Compiled::for_rule(rule)?;
        let encoding = match &program {
            Compiled::Conway => Encoding::AliveAndDying { planes: 1 },
            Compiled::LifeLike(table) => Encoding::AliveAndDying {
                planes: table.ageing.planes(),
            },
            Compiled::Circuit(circuit) => Encoding::AliveAndDying {
                planes: circuit.ageing.planes(),
            },
            Compiled::Matrix { .. } => Encoding::OneHot {
                planes: rule.states() - 1,
            },
        };
        Some(Self {
            program,
            encoding,
            level,
        })
    }

    /// About how many times as long as Life it takes over each plane.
    pub fn slowness(&self) -> u64 {
        match &self.program {
            Compiled::Circuit(circuit) => circuit.slowness(),
            _ => 1,
        }
    }

    /// Steps one strip. Like everything it calls, this is inlined so that it is compiled for the
    /// instruction set that [`with_simd`] picks.
    #[inline(always)]
    pub fn step<S: Simd, K: Sink<S>>(
        &self,
        simd: S,
        words: &[u64],
        strip: Strip,
        mut sink: K,
    ) -> K {
        match &self.program {
            Compiled::Conway => life_like::step_conway(simd, words, strip, &mut sink),
            Compiled::LifeLike(table) => table.step(simd, words, strip, &mut sink),
            Compiled::Circuit(circuit) => {
                // A circuit is not inlined. If it borrowed the same sink, no other kernel could
                // keep that in registers.
                let mut moved = sink;
                circuit.step(simd, words, strip, &mut moved);
                return moved;
            }
            Compiled::Matrix { is_rps: true, .. } if rps::is_full(simd, words, strip) => {
                rps::step(simd, words, strip, &mut sink)
            }
            Compiled::Matrix { plan, .. } => plan.step(simd, words, strip, &mut sink),
        }
        sink
    }
}

/// Evaluates `$body` with the best instructions that `$level` has, or else portably. AVX-512 is
/// used on vectors of the same width, for its logic with three inputs.
macro_rules! with_simd {
    ($level:expr, $simd:ident => $body:expr) => {
        'chosen: {
            let _level: fearless_simd::Level = $level;
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            if let Some(simd) = _level.as_avx512() {
                break 'chosen with_simd!(@on simd, $simd => $body);
            } else if let Some(simd) = _level.as_avx2() {
                break 'chosen with_simd!(@on simd, $simd => $body);
            }
            #[cfg(target_arch = "aarch64")]
            if let Some(simd) = _level.as_neon() {
                break 'chosen with_simd!(@on simd, $simd => $body);
            }
            break 'chosen with_simd!(@on fearless_simd::Fallback::new(), $simd => $body);
        }
    };
    (@on $chosen:expr, $simd:ident => $body:expr) => {{
        let $simd = $chosen;
        fearless_simd::Simd::vectorize(
            $simd,
            #[inline(always)]
            || $body,
        )
    }};
}

pub(super) use with_simd;
