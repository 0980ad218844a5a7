//! Geometry that gives the same bits on every machine. Angles are in degrees, anticlockwise from +x.

use std::hint::select_unpredictable;
use std::ops::{Add, Mul, Sub};

pub use libm;

/// `if` without a branch, for a condition that the processor cannot guess.
#[inline]
pub fn select(condition: bool, if_true: f64, if_false: f64) -> f64 {
    f64::from_bits(select_unpredictable(condition, if_true.to_bits(), if_false.to_bits()))
}

/// The sine and cosine, to within 3e-16, and exact at multiples of 90. Tanks need these on every tick, and an
/// angle in degrees reduces exactly, which makes this several times quicker than `libm`.
#[inline]
pub fn sin_cos(degrees: f64) -> (f64, f64) {
    /// Adding this leaves no room for a fraction, so the sum's low bits are the nearest whole number.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    let degrees = if degrees.abs() < 1e9 { degrees } else { libm::fmod(degrees, 360.0) };
    let quarters = degrees * (1.0 / 90.0) + ROUNDER;
    let x = (degrees - (quarters - ROUNDER) * 90.0).to_radians();
    let (sin, cos) = (x * taylor(x * x, const { terms(1) }), taylor(x * x, const { terms(0) }));
    let (is_even, is_upper) = (quarters.to_bits() & 1 == 0, quarters.to_bits() & 2 == 0);
    let (sin, cos) = (select(is_even, sin, cos), select(is_even, cos, 0.0 - sin));
    (select(is_upper, sin, 0.0 - sin), select(is_upper, cos, 0.0 - cos))
}

/// The coefficients of the cosine's series from power 0, or of the sine's from power 1.
const fn terms(first_power: usize) -> [f64; 9] {
    let (mut terms, mut index) = ([1.0; 9], 1);
    while index < terms.len() {
        let power = 2 * index + first_power;
        terms[index] = -terms[index - 1] / (power * (power - 1)) as f64;
        index += 1;
    }
    terms
}

/// In pairs, so that the multiplications do not wait for each other.
#[inline]
fn taylor(z: f64, t: [f64; 9]) -> f64 {
    let z2 = z * z;
    let (low, high) = (t[1] + t[2] * z + (t[3] + t[4] * z) * z2, t[5] + t[6] * z + (t[7] + t[8] * z) * z2);
    t[0] + z * (low + high * (z2 * z2))
}

/// The same direction, from 0 up to but not including 360.
#[inline]
pub fn wrap(degrees: f64) -> f64 {
    let near = if (-360.0..720.0).contains(&degrees) { degrees } else { libm::fmod(degrees, 360.0) };
    let positive = if near < 0.0 { near + 360.0 } else { near };
    if positive >= 360.0 { positive - 360.0 } else { positive }
}

/// The short way round, from -180 to 180.
#[inline]
pub fn turn_between(from: f64, to: f64) -> f64 {
    let turn = wrap(to - from);
    if turn > 180.0 { turn - 360.0 } else { turn }
}

/// Turns the short way, by at most `limit`. The result is wrapped.
#[inline]
pub fn slew(from: f64, to: f64, limit: f64) -> f64 {
    let turn = turn_between(from, to);
    wrap(if turn.abs() <= limit { to } else { from + limit.copysign(turn) })
}

/// Moves by at most `limit`.
#[inline]
pub fn approach(from: f64, to: f64, limit: f64) -> f64 {
    select((to - from).abs() <= limit, to, from + limit.copysign(to - from))
}

/// How long a shot at `shot_speed` flies before it meets a target that is at `offset` and keeps its `velocity`.
pub fn intercept_time(offset: Vec2, velocity: Vec2, shot_speed: f64) -> Option<f64> {
    let (closing, squared) = (offset.dot(velocity), offset.dot(offset));
    let root = (closing * closing + (shot_speed * shot_speed - velocity.dot(velocity)) * squared).sqrt();
    (root > closing).then(|| squared / (root - closing))
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec2 {
    pub x: f64,
    pub y: f64,
}

impl Vec2 {
    #[inline]
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The unit vector at this angle.
    #[inline]
    pub fn from_degrees(degrees: f64) -> Self {
        let (y, x) = sin_cos(degrees);
        Self { x, y }
    }

    /// From -180 to 180.
    #[inline]
    pub fn degrees(self) -> f64 {
        libm::atan2(self.y, self.x).to_degrees()
    }

    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Positive if `other` lies anticlockwise of `self`.
    #[inline]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// How many times `path` a point at the origin travels before it is within `radius` of `self`.
    #[inline]
    pub fn reached_along(self, path: Self, radius: f64) -> Option<f64> {
        let (along, outside) = (self.dot(path), self.dot(self) - radius * radius);
        if outside <= 0.0 {
            return Some(0.0);
        }
        let slack = along * along - path.dot(path) * outside;
        (along > 0.0 && slack >= 0.0).then(|| outside / (along + slack.sqrt()))
    }

    #[inline]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }
}

impl Add for Vec2 {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vec2 {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Seed;

    #[test]
    fn sines_agree_with_libm_and_are_exact_on_the_axes() {
        let mut rng = Seed(1).stream("angles", 0);
        for _ in 0..100_000 {
            let degrees = rng.between(-180.0, 180.0);
            let (ours, theirs) = (sin_cos(degrees), libm::sincos(degrees.to_radians()));
            assert!((ours.0 - theirs.0).abs().max((ours.1 - theirs.1).abs()) < 1e-15, "{degrees}");
        }
        let axes = [-90.0, 0.0, 90.0, 180.0, 3.6e15].map(sin_cos);
        assert_eq!(axes, [(-1.0, 0.0), (0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0)]);
    }

    #[test]
    fn angles_wrap_and_slew_the_short_way() {
        assert_eq!([-1e-20, -90.0, 360.0, 1085.0, -725.0].map(wrap), [0.0, 270.0, 0.0, 5.0, 355.0]);
        assert_eq!(
            [slew(350.0, 20.0, 15.0), slew(5.0, 340.0, 15.0), slew(5.0, -1.0, 15.0)],
            [5.0, 350.0, 359.0]
        );
    }

    #[test]
    fn a_path_reaches_a_circle_at_its_near_edge() {
        let centre = Vec2::new(10.0, 0.0);
        assert_eq!(centre.reached_along(Vec2::new(2.0, 0.0), 4.0), Some(3.0));
        assert_eq!(centre.reached_along(Vec2::new(-2.0, 0.0), 4.0), None);
        assert_eq!(centre.reached_along(Vec2::new(1.0, 1.0), 4.0), None);
    }

    #[test]
    fn a_shot_meets_a_crossing_target_and_never_a_quicker_one_that_flees() {
        assert_eq!(intercept_time(Vec2::new(40.0, 0.0), Vec2::new(0.0, 3.0), 5.0), Some(10.0));
        assert_eq!(intercept_time(Vec2::new(40.0, 0.0), Vec2::new(6.0, 0.0), 5.0), None);
    }
}
