//! Whole-number arithmetic for working out when two cycles repeat together.

/// The least common multiple, or `u64::MAX` if it is too large.
pub fn lcm(a: u64, b: u64) -> u64 {
    (a / gcd(a, b)).saturating_mul(b)
}

/// The greatest common divisor.
pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
