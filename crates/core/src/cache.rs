//! Thousands of matches that take turns do not fit the processor's caches, so each would begin by waiting for memory.

const LINE_BYTES: usize = 64;
/// Of anything larger, a step is unlikely to touch all.
const MOST_BYTES: usize = 4096;

/// Has the processor start to fetch a value that will soon be used. It changes nothing else.
#[inline(always)]
pub fn prefetch<T: ?Sized>(value: &T) {
    let start = std::ptr::from_ref(value).cast::<u8>();
    let skew = start.addr() % LINE_BYTES;
    for line in 0..(skew + size_of_val(value).min(MOST_BYTES)).div_ceil(LINE_BYTES) {
        prefetch_line(start.wrapping_add(line * LINE_BYTES));
    }
}

#[inline(always)]
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
fn prefetch_line(address: *const u8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 has SSE, and a prefetch faults at no address.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
}

#[cfg(not(target_arch = "x86_64"))]
fn prefetch_line(_: *const u8) {}
