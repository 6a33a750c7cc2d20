//! Having plain loops compiled for AVX2 as well, and choosing between the two at run time.

/// Evaluates `$body` with AVX2 where the processor has it. That reaches only into inlined code.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
macro_rules! vectorized {
    ($body:expr) => {
        match fearless_simd::Level::new().as_avx2() {
            Some(avx2) => fearless_simd::Simd::vectorize(
                avx2,
                #[inline(always)]
                move || $body,
            ),
            None => $body,
        }
    };
}

/// Every 64-bit ARM has NEON, so the compiler uses it unasked.
#[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
macro_rules! vectorized {
    ($body:expr) => {
        $body
    };
}

pub(super) use vectorized;
