//! A hash of cells that can be kept for each tile or node, and yet does not depend on where they
//! lie.
//!
//! It is a polynomial: the sum of `state * DOWN^row * ACROSS^col`. Moving the cells multiplies the
//! sum by a known factor, which is divided out at the end. The arithmetic is modulo a prime.
//! Modulo 2^64, the self-similar patterns that automata often make would cancel out.

use crate::core::automaton::State;
use crate::core::base::Point;

const PRIME: u64 = (1 << 61) - 1;

/// Any two numbers would do that have no simple relation. These are digits of pi and of e.
const DOWN: u64 = 314_159_265_358_979_323;
const ACROSS: u64 = 271_828_182_845_904_523;

/// The first powers of [`ACROSS`]. A longer row is taken in parts.
const COLUMN_WEIGHTS: [u64; 128] = {
    let mut weights = [1; 128];
    let mut col = 1;
    while col < weights.len() {
        weights[col] = times(weights[col - 1], ACROSS);
        col += 1;
    }
    weights
};

/// The sum for some `rows`, the first of which starts at `corner`.
pub fn of_rows<'a>(rows: impl Iterator<Item = &'a [State]>, corner: Point) -> u64 {
    let mut weight = weight_of(corner);
    let mut sum = 0;
    for row in rows {
        sum = reduced(u128::from(sum) + u128::from(times(weight, of_row(row))));
        weight = times(weight, DOWN);
    }
    sum
}

/// The fingerprint of the area that starts at `corner`, from the sums for its `parts`.
pub fn join(parts: impl Iterator<Item = u64>, corner: Point) -> u64 {
    let sum = reduced(parts.map(u128::from).sum());
    times(sum, weight_of(Point::ORIGIN - corner))
}

/// The sum for some cells, once they are moved by the distance that has this `weight`.
pub fn moved(sum: u64, weight: u64) -> u64 {
    times(sum, weight)
}

fn of_row(row: &[State]) -> u64 {
    const PART_WEIGHT: u64 = power(ACROSS, COLUMN_WEIGHTS.len() as i64);
    let weighed = |(&state, &weight): (&State, &u64)| u128::from(state) * u128::from(weight);
    row.chunks(COLUMN_WEIGHTS.len()).rfold(0, |later, part| {
        let sum: u128 = part.iter().zip(&COLUMN_WEIGHTS).map(weighed).sum();
        reduced(sum + u128::from(times(later, PART_WEIGHT)))
    })
}

pub fn weight_of(cell: Point) -> u64 {
    times(power(DOWN, cell.row), power(ACROSS, cell.col))
}

/// By Fermat's little theorem, powers repeat every `PRIME - 1`, which gives the negative ones.
const fn power(mut base: u64, exponent: i64) -> u64 {
    let mut exponent = exponent.rem_euclid(PRIME as i64 - 1);
    let mut product = 1;
    while exponent > 0 {
        if exponent & 1 == 1 {
            product = times(product, base);
        }
        base = times(base, base);
        exponent >>= 1;
    }
    product
}

const fn times(a: u64, b: u64) -> u64 {
    reduced(a as u128 * b as u128)
}

/// The remainder of a `number` below the prime's square. It needs no division, since 2^61 leaves 1.
const fn reduced(number: u128) -> u64 {
    let folded = (number as u64 & PRIME) + (number >> PRIME.count_ones()) as u64;
    if folded >= PRIME {
        folded - PRIME
    } else {
        folded
    }
}
