//! Zeroed memory that threads share, taken straight from the system.

#![allow(unsafe_code, reason = "views mapped memory as atomics, and prefetches it")]

use std::io;
use std::sync::atomic::AtomicU64;

pub type CacheLine = [AtomicU64; 8];

/// Unlike a `Vec`, this costs nothing until it is touched, and a refusal is an error.
#[cfg(not(target_family = "wasm"))]
pub struct CacheLines(memmap2::MmapRaw);

#[cfg(target_family = "wasm")]
pub struct CacheLines(Vec<CacheLine>);

#[cfg(target_family = "wasm")]
impl CacheLines {
    pub fn zeroed(bytes: usize) -> io::Result<Self> {
        let (count, mut lines) = ((bytes / size_of::<CacheLine>()).max(1), Vec::new());
        lines.try_reserve_exact(count)?;
        lines.resize_with(count, CacheLine::default);
        Ok(Self(lines))
    }

    #[inline(always)]
    pub fn lines(&self) -> &[CacheLine] {
        &self.0
    }
}

#[cfg(not(target_family = "wasm"))]
impl CacheLines {
    pub fn zeroed(bytes: usize) -> io::Result<Self> {
        let map = memmap2::MmapOptions::new().len(bytes.max(size_of::<CacheLine>())).map_anon()?;
        // Huge pages spare most probes a TLB miss. All is well without them, only slower.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(map.into()))
    }

    #[inline(always)]
    pub fn lines(&self) -> &[CacheLine] {
        let count = self.0.len() / size_of::<CacheLine>();
        // SAFETY: the mapping is page-aligned, writable, private to `self` and alive as long as it
        // is. Every bit pattern is a valid atomic, and nothing views the memory in another way.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), count) }
    }
}

/// Starts to load a line into the cache.
#[inline(always)]
pub fn prefetch<T, const N: usize>(line: &[T; N]) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch has no effect that a program can observe.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(line.as_ptr().cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = line;
}
