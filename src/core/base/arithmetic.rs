//! Arithmetic on whole numbers and their bits.

/// The least common multiple, or `u64::MAX` if it is too large.
pub fn lcm(a: u64, b: u64) -> u64 {
    (a / gcd(a, b)).saturating_mul(b)
}

/// The greatest common divisor.
pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// A word with each of the `bits` in one of its own bytes, lowest first.
#[inline(always)]
pub fn bits_as_bytes(bits: u8) -> u64 {
    static WORDS: [u64; 256] = {
        let mut words = [0; 256];
        let mut bits = 1;
        while bits < 256 {
            words[bits] = words[bits >> 1] << 8 | (bits & 1) as u64;
            bits += 1;
        }
        words
    };
    WORDS[usize::from(bits)]
}

/// A bit for each of the `bytes` that is not 0, lowest first.
#[inline(always)]
pub fn nonzero_bytes(bytes: [u8; 8]) -> u8 {
    const LOW_BITS: u64 = u64::from_le_bytes([0x7f; 8]);
    // Multiplying by this adds up eight shifted copies, which bring each byte's top bit to the top.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    let word = u64::from_le_bytes(bytes);
    let top_bits = (((word & LOW_BITS) + LOW_BITS) | word) & !LOW_BITS;
    (top_bits.wrapping_mul(GATHER) >> 56) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bits_come_back_from_bytes_of_any_value() {
        for bits in 0..=u8::MAX {
            for value in [1, 0x7f, 0x80, 0xff] {
                assert_eq!(
                    nonzero_bytes((bits_as_bytes(bits) * value).to_le_bytes()),
                    bits
                );
            }
        }
    }
}
