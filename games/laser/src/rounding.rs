//! Rounding for the hot paths. A cast takes several instructions to allow for any value, and `f64::round` is a
//! library call on most x86 builds. Adding a large number instead leaves the sum no room for what is unwanted.

/// Keeps a sum such as 25 times 0.04 from falling just short of what it should be.
pub const SLACK: f64 = 1e-9;
pub const FRACTION_BITS: u32 = 32;

#[inline]
pub fn nearest(value: f64) -> f64 {
    const ROUNDER: f64 = (3u64 << 51) as f64;
    (value + ROUNDER) - ROUNDER
}

#[inline]
pub fn tenths(value: f64) -> f64 {
    nearest(value * 10.0) / 10.0
}

#[inline]
pub fn hundredths(value: f64) -> f64 {
    nearest(value * 100.0) / 100.0
}

/// A value within 500,000 of zero, as a fixed-point number.
#[inline]
pub fn fixed(value: f64) -> i64 {
    const ROUNDER: f64 = (3u64 << (51 - FRACTION_BITS)) as f64;
    (value + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i64
}

/// Rounds down an amount from 0 to 500,000.
#[inline]
pub fn whole(amount: f64) -> u32 {
    (fixed(amount + SLACK) >> FRACTION_BITS) as u32
}
