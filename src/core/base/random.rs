//! Random choices that a seed replays on every machine and in every release.

use rand::rngs::{SysRng, Xoshiro256PlusPlus};
use rand::{Rng as _, SeedableRng, TryRng};

/// An `f64` holds this many binary digits exactly.
const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS;

// The constants of `scramble` only need well-mixed bits, but every stored soup depends on them.
const PI_FRACTION: u64 = 0x243f_6a88_85a3_08d3;
const GOLDEN_RATIO_FRACTION: u64 = 0x9e37_79b9_7f4a_7c15;
const SPLITMIX_MULTIPLIER: u64 = 0xbf58_476d_1ce4_e5b9;

/// A seeded source of random choices.
///
/// It samples from the generator's raw words, since `rand`'s distributions may change between
/// its releases and a stored seed must not.
#[derive(Clone)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A seed from the system, short enough to type again.
    pub fn fresh_seed() -> u64 {
        let seed = SysRng.try_next_u32();
        seed.unwrap_or_else(|_| std::process::id()).into()
    }

    /// A seed for another generator, as short as those of [`Self::fresh_seed`].
    pub fn seed(&mut self) -> u64 {
        self.0.next_u64() >> 32
    }

    /// A number in `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        let scaled = u128::from(self.0.next_u64()) * bound as u128;
        (scaled >> 64) as usize
    }

    /// A number in `0.0..1.0`.
    pub fn fraction(&mut self) -> f64 {
        let numerator = self.0.next_u64() >> (u64::BITS - FRACTION_BITS);
        numerator as f64 / (1u64 << FRACTION_BITS) as f64
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// A well-mixed word for each `key`: noise that needs no state.
pub fn scramble(key: u64) -> u64 {
    let fold = |word: u64, by: u64| {
        let product = u128::from(word) * u128::from(by);
        (product >> 64) as u64 ^ product as u64
    };
    let first_round = fold(key ^ PI_FRACTION, GOLDEN_RATIO_FRACTION);
    fold(first_round, SPLITMIX_MULTIPLIER)
}

/// Has a property test try the same `cases` every time.
#[cfg(test)]
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1970),
        failure_persistence: None,
        cases,
        ..Default::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_generator_is_the_published_one() {
        assert_eq!(Rng::new(1).0.next_u64(), 0xcfc5_d07f_6f03_c29b);
    }
}
