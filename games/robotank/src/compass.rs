//! The game's angles are bearings: degrees clockwise from north, which is +y.

use botyard_core::math::{self, Vec2};

#[inline]
pub fn direction(bearing: f64) -> Vec2 {
    let (east, north) = math::sin_cos(bearing);
    Vec2::new(east, north)
}

/// From -180 to 180.
#[inline]
pub fn bearing(offset: Vec2) -> f64 {
    Vec2::new(offset.y, offset.x).degrees()
}

/// `offset` as seen by one who faces along the unit vector `ahead`: x is to the right, and y is forward.
#[inline]
pub fn relative(offset: Vec2, ahead: Vec2) -> Vec2 {
    Vec2::new(offset.cross(ahead), offset.dot(ahead))
}
