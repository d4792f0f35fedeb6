//! Chooses vector instructions at run time.

#![allow(unsafe_code)]

/// A way to run a solver that this processor supports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path {
    /// True only after AVX2 and POPCNT were detected.
    avx2: bool,
}

impl Path {
    pub const PORTABLE: Path = Path { avx2: false };

    pub fn fastest() -> Path {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
            return Path { avx2: true };
        }
        Path::PORTABLE
    }

    /// Runs `job`, compiled for this path as far as it is `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, job: impl FnOnce() -> T) -> T {
        if self.avx2 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `avx2` is set only where both features were detected.
            return unsafe { avx2::run(job) };
        }
        job()
    }

    /// Writes a bit for each byte, set if the byte is one of `wanted`.
    pub fn mark(self, bytes: &[u8], wanted: [u8; 2], words: &mut [u64]) {
        let blocks = bytes.chunks_exact(64);
        if !blocks.remainder().is_empty() {
            words[blocks.len()] = mark_block(blocks.remainder(), wanted);
        }
        if self.avx2 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `avx2` is set only where the feature was detected.
            return unsafe { avx2::mark_whole_blocks(bytes, wanted, words) };
        }
        for (word, block) in words.iter_mut().zip(blocks) {
            *word = mark_block(block, wanted);
        }
    }
}

#[inline(always)]
fn mark_block(block: &[u8], wanted: [u8; 2]) -> u64 {
    block.iter().rev().fold(0, |word, byte| word * 2 + u64::from(wanted.contains(byte)))
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::{
        _mm256_cmpeq_epi8, _mm256_loadu_si256, _mm256_movemask_epi8, _mm256_or_si256,
        _mm256_set1_epi8,
    };

    #[target_feature(enable = "avx2,popcnt")]
    pub unsafe fn run<T>(job: impl FnOnce() -> T) -> T {
        job()
    }

    #[target_feature(enable = "avx2")]
    pub unsafe fn mark_whole_blocks(bytes: &[u8], wanted: [u8; 2], words: &mut [u64]) {
        let (first, second) =
            (_mm256_set1_epi8(wanted[0] as i8), _mm256_set1_epi8(wanted[1] as i8));
        for (word, block) in words.iter_mut().zip(bytes.chunks_exact(64)) {
            *word = 0;
            for half in block.rchunks_exact(32) {
                // SAFETY: `half` holds 32 bytes, and this load needs no alignment.
                let half = unsafe { _mm256_loadu_si256(half.as_ptr().cast()) };
                let hits = _mm256_or_si256(
                    _mm256_cmpeq_epi8(half, first),
                    _mm256_cmpeq_epi8(half, second),
                );
                *word = (*word << 32) + u64::from(_mm256_movemask_epi8(hits) as u32);
            }
        }
    }
}
