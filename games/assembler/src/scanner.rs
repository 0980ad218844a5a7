//! What a scan finds.

use botyard_core::math::{self, Vec2};

use crate::Config;

/// A distance of 0 means that nothing is there, so a bot on the very same spot is reported at this.
const LEAST_DISTANCE: f64 = 0.01;

#[derive(Clone, Copy, Debug, Default)]
pub struct Sweep {
    pub direction: f64,
    pub width: f64,
    pub distance: f64,
}

impl Sweep {
    /// The distance to the nearest centre among bodies, given by their offsets, that touch the sector. Else 0.
    #[inline]
    pub fn nearest(&self, offsets: impl Iterator<Item = Vec2>, config: &Config) -> f64 {
        let (axis, (sin, cos)) = (Vec2::from_degrees(self.direction), math::sin_cos(self.width / 2.0));
        let (radius, range) = (config.bot_radius, config.scan_range);
        let touches = |offset: &Vec2| {
            // Mirrored onto one side of the axis, and then measured along and across that side's edge.
            let (ahead, aside) = (axis.dot(*offset), axis.cross(*offset).abs());
            let (along, outside) = (ahead * cos + aside * sin, aside * cos - ahead * sin);
            if outside <= 0.0 && ahead >= 0.0 {
                return offset.length() <= range + radius;
            }
            let past_the_end = along - along.clamp(0.0, range);
            outside * outside + past_the_end * past_the_end <= radius * radius
        };
        let nearest = offsets.filter(touches).map(Vec2::length).reduce(f64::min);
        nearest.map_or(0.0, |distance| distance.max(LEAST_DISTANCE))
    }
}
