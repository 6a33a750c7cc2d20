//! Having plain loops compiled for wider vectors as well, and choosing among them at run time.

/// Evaluates `$body` with AVX-512 or AVX2 where the processor has it. That reaches only into inlined
/// code. Unlike `fearless_simd::dispatch`, it moves the variables in, which keeps them in registers.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
macro_rules! vectorized {
    ($body:expr) => {{
        let level = fearless_simd::Level::new();
        match (level.as_avx512(), level.as_avx2()) {
            (Some(avx512), _) => vectorized!(@on avx512, $body),
            (_, Some(avx2)) => vectorized!(@on avx2, $body),
            _ => $body,
        }
    }};
    (@on $simd:expr, $body:expr) => {
        fearless_simd::Simd::vectorize(
            $simd,
            #[inline(always)]
            move || $body,
        )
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
