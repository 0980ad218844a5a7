//! The game's angles are bearings: degrees clockwise from north, which is +y.

use std::sync::LazyLock;

use botyard_core::math::{self, Vec2};

/// Adding this leaves no room for a fraction, so the sum's low bits are the nearest whole number.
const ROUNDER: f64 = (3u64 << 51) as f64;
const POINTS: usize = 512;
const POINT_DEGREES: f64 = 360.0 / POINTS as f64;

/// The direction of each point of the compass.
static ROSE: LazyLock<[Vec2; POINTS]> = LazyLock::new(|| {
    std::array::from_fn(|point| {
        let (east, north) = math::sin_cos(point as f64 * POINT_DEGREES);
        Vec2::new(east, north)
    })
});

/// The unit vector, to within 1e-13 for a bearing of a few turns. A tick spends much of its time here, and a
/// small turn from the nearest point of the compass takes half as long as a whole sine.
#[inline]
pub fn direction(bearing: f64) -> Vec2 {
    const RADIANS: f64 = POINT_DEGREES.to_radians();
    let points = bearing * (1.0 / POINT_DEGREES);
    let ahead = ROSE[(points + ROUNDER).to_bits() as usize % POINTS];
    let turn = points - whole(points);
    let squared = turn * turn;
    let sin = turn * RADIANS - turn * (RADIANS * RADIANS * RADIANS / 6.0) * squared;
    let cos = 1.0 - squared * (RADIANS * RADIANS / 2.0)
        + squared * (RADIANS * RADIANS * RADIANS * RADIANS / 24.0) * squared;
    ahead * cos + Vec2::new(ahead.y, -ahead.x) * sin
}

/// From -180 to 180.
#[inline]
pub fn bearing(offset: Vec2) -> f64 {
    Vec2::new(offset.y, offset.x).degrees()
}

/// [`bearing`] to a thousandth of a degree, which is all that a bot needs, in a fraction of the time.
#[inline]
pub fn rough_bearing(offset: Vec2) -> f64 {
    let (east, north) = (offset.x.abs(), offset.y.abs());
    // The tangent of the angle from the diagonal, which is never more than 45 degrees.
    let tangent = (east - north) / (east + north + f64::MIN_POSITIVE);
    let (square, fourth) = (tangent * tangent, tangent * tangent * (tangent * tangent));
    // Hastings's polynomial for the arctangent.
    let high = 0.180_141_0 - 0.085_133_0 * square + 0.020_835_1 * fourth;
    let from_diagonal = tangent.to_degrees() * (0.999_866_0 - 0.330_299_5 * square + high * fourth);
    (90.0 - (45.0 - from_diagonal).copysign(offset.y)).copysign(offset.x)
}

/// `offset` as seen by one who faces along the unit vector `ahead`: x is to the right, and y is forward.
#[inline]
pub fn relative(offset: Vec2, ahead: Vec2) -> Vec2 {
    Vec2::new(offset.cross(ahead), offset.dot(ahead))
}

/// The turn clockwise between two angles that are less than a turn apart.
#[inline]
pub fn clockwise(from: f64, to: f64) -> f64 {
    to - from + if to < from { 360.0 } else { 0.0 }
}

/// [`math::wrap`] for an angle that is less than a turn out, in half the instructions.
#[inline]
pub fn settle(degrees: f64) -> f64 {
    let positive = degrees + if degrees < 0.0 { 360.0 } else { 0.0 };
    positive - if positive >= 360.0 { 360.0 } else { 0.0 }
}

/// The nearest whole number. `f64::round` is a call into the C library on most targets, and this is not.
#[inline]
pub fn whole(value: f64) -> f64 {
    value + ROUNDER - ROUNDER
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn directions_and_bearings_agree_with_the_exact_ones() {
        for degrees in (-30_000..30_000).map(|step| f64::from(step) * 0.0371) {
            let ((east, north), ours) = (math::sin_cos(degrees), direction(degrees));
            assert!((ours - Vec2::new(east, north)).length() < 1e-13, "{degrees}");
            assert!(math::turn_between(degrees, rough_bearing(ours * 77.0)).abs() < 1e-3, "{degrees}");
        }
        assert_eq!([90.0, 180.0].map(direction), [Vec2::new(1.0, 0.0), Vec2::new(0.0, -1.0)]);
        assert!(rough_bearing(Vec2::default()).is_finite());
    }
}
