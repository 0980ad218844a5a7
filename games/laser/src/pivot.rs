//! A hull or a turret, which turns toward its order at a limited rate.

use botyard_core::math::{Vec2, select, turn_between, wrap};

/// An angle with its unit vector.
#[derive(Clone, Copy, Debug)]
pub struct Angle {
    pub degrees: f64,
    pub unit: Vec2,
}

impl Angle {
    #[inline]
    pub fn new(degrees: f64) -> Self {
        let degrees = wrap(degrees);
        Self { degrees, unit: Vec2::from_degrees(degrees) }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Pivot {
    pub now: Angle,
    ordered: Angle,
    /// How far it has still to turn, in degrees.
    remaining: f64,
    /// A whole tick's turn, which is negative if clockwise.
    rate: Angle,
}

impl Pivot {
    pub fn new(degrees: f64) -> Self {
        let angle = Angle::new(degrees);
        Self { now: angle, ordered: angle, remaining: 0.0, rate: angle }
    }

    /// It will turn the short way.
    pub fn order(&mut self, degrees: f64, rate: Angle) {
        self.ordered = Angle::new(degrees);
        let turn = turn_between(self.now.degrees, self.ordered.degrees);
        let unit = Vec2::new(rate.unit.x, rate.unit.y.copysign(turn));
        (self.remaining, self.rate) = (turn.abs(), Angle { degrees: rate.degrees.copysign(turn), unit });
    }

    /// On the way the vector is rotated, which is much cheaper than a sine. Its rounding errors end on arrival.
    #[inline]
    pub fn turn(&mut self) {
        let (now, rate) = (self.now, self.rate);
        self.remaining -= rate.degrees.abs();
        let (Vec2 { x, y }, Vec2 { x: cos, y: sin }) = (now.unit, rate.unit);
        let (has_arrived, ordered) = (self.remaining <= 0.0, self.ordered);
        let degrees = select(has_arrived, ordered.degrees, now.degrees + rate.degrees);
        self.now = Angle {
            degrees: if (0.0..360.0).contains(&degrees) { degrees } else { wrap(degrees) },
            unit: Vec2::new(
                select(has_arrived, ordered.unit.x, x * cos - y * sin),
                select(has_arrived, ordered.unit.y, x * sin + y * cos),
            ),
        };
    }
}
