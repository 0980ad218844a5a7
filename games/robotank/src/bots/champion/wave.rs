//! A shell that may have been fired, in a direction that is not known: a ring that spreads from the shooter.

use botyard_core::math::{self, Vec2};

use crate::bots::crew::Crew;
use crate::compass;

#[derive(Clone, Copy, Debug)]
pub struct Wave {
    pub born: u32,
    pub origin: Vec2,
    /// The unit vector that pointed at the target.
    pub ahead: Vec2,
    /// 1 if the target was going clockwise about the shooter, or last did so, and otherwise -1.
    pub way: f64,
    /// The target's speed that way, in units a tick.
    pub drift: f64,
    /// The [`Wave::slope`] at which the target is met if it keeps its velocity.
    pub lead: f64,
}

impl Wave {
    /// Slower than this, in units a tick, a target is taken to be going the way that it last went.
    const STILL: f64 = 0.1;

    pub fn new(crew: &Crew, origin: Vec2, (target, velocity): (Vec2, Vec2), last_way: f64) -> Self {
        let offset = target - origin;
        let ahead = offset * (1.0 / offset.length().max(1.0));
        let sideways = compass::relative(velocity, ahead).x;
        let way = if sideways.abs() < Self::STILL { last_way } else { sideways.signum() };
        let wave = Self { born: crew.tick, origin, ahead, way, drift: sideways.abs(), lead: 0.0 };
        let flight = math::intercept_time(offset, velocity, crew.rates.shell_stride).unwrap_or(0.0);
        Self { lead: wave.slope(crew.inside(target + velocity * flight, 0.0)), ..wave }
    }

    /// Whether by `tick` it has met the rim of a tank at `position`. It starts on a rim too, a tick after its birth.
    pub fn has_met(&self, crew: &Crew, tick: u32, position: Vec2) -> bool {
        let flown = (f64::from(tick - self.born) - 1.0) * crew.rates.shell_stride;
        let (reach, offset) = (flown + 2.0 * crew.specs.tank_radius, position - self.origin);
        tick > self.born + 1 && offset.dot(offset) <= reach * reach
    }

    /// The direction of `position`, as its distance to the side for each unit ahead. It is positive the target's way.
    pub fn slope(&self, position: Vec2) -> f64 {
        let seen = compass::relative(position - self.origin, self.ahead);
        self.way * seen.x / seen.y.max(1.0)
    }

    /// The point on that slope which is `distance` ahead.
    pub fn point(&self, slope: f64, distance: f64) -> Vec2 {
        let right = Vec2::new(self.ahead.y, -self.ahead.x);
        self.origin + (self.ahead + right * (self.way * slope)) * distance
    }
}

/// About 1 for a `miss` of under one `width`, and about 0 beyond.
pub fn overlap(miss: f64, width: f64) -> f64 {
    let squared = miss * miss / (width * width);
    1.0 / (1.0 + squared * squared)
}
