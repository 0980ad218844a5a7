//! A hull or a turret, which turns toward its order at a limited rate.

use botyard_core::math::{Vec2, wrap};

/// An angle from 0 to 360, with its unit vector.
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
}

impl Pivot {
    pub fn new(degrees: f64) -> Self {
        let angle = Angle::new(degrees);
        Self { now: angle, ordered: angle }
    }

    #[inline]
    pub fn order(&mut self, degrees: f64) {
        self.ordered = Angle::new(degrees);
    }

    /// Turns the short way. On the way the vector is rotated, which is much cheaper than a sine, and its
    /// rounding errors end on arrival.
    #[inline]
    pub fn turn(&mut self, rate: &Angle) {
        let Angle { degrees, unit } = self.now;
        let gap = self.ordered.degrees - degrees;
        let gap = gap - lap_if(gap > 180.0) + lap_if(gap <= -180.0);
        self.now = if gap.abs() <= rate.degrees {
            self.ordered
        } else {
            let (cos, sin) = (rate.unit.x, rate.unit.y.copysign(gap));
            let turned = degrees + rate.degrees.copysign(gap);
            let turned = turned + lap_if(turned < 0.0);
            Angle {
                degrees: turned - lap_if(turned >= 360.0),
                unit: Vec2::new(unit.x * cos - unit.y * sin, unit.x * sin + unit.y * cos),
            }
        };
    }
}

#[inline]
fn lap_if(condition: bool) -> f64 {
    if condition { 360.0 } else { 0.0 }
}
