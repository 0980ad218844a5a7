//! The radar: a beam that turns between two limits, and what it passes on the way.

use botyard_core::math::{self, Vec2};

use crate::compass;

/// Limits this far apart mean a whole turn, even if the robot's arithmetic has lost a little.
const WHOLE_TURN: f64 = 360.0 - 1e-6;

/// Angles are clockwise from the tank's front.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Radar {
    pub angle: f64,
    /// The arc runs clockwise from the first to the second. Without one, the radar spins.
    limits: Option<[Limit; 2]>,
    clockwise: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Limit {
    angle: f64,
    /// The sweep that ends here: 1 for clockwise, or -1.
    way: f64,
}

impl Radar {
    pub const SPINNING: Self = Self { angle: 0.0, limits: None, clockwise: true };

    #[inline]
    pub fn limit(&mut self, [min, max]: [f64; 2]) {
        let limit = |angle, way| Limit { angle: math::wrap(angle), way };
        self.limits = (max - min < WHOLE_TURN).then(|| [limit(min, -1.0), limit(max, 1.0)]);
    }

    /// Turns by at most `step`, and only one way, so that a tick sweeps one wedge.
    #[inline]
    pub fn turn(&mut self, step: f64) {
        let Some(limits @ [min, max]) = &self.limits else {
            (self.clockwise, self.angle) = (true, compass::settle(self.angle + step));
            return;
        };
        // Limits may change at random on every tick, so this is written to need no branch.
        let (arc, past_min) =
            (compass::clockwise(min.angle, max.angle), compass::clockwise(min.angle, self.angle));
        // From outside, it enters by the nearer limit and carries on to the other.
        let enters_by_min = 360.0 - past_min <= past_min - arc;
        self.clockwise = enters_by_min | (past_min == 0.0) | (self.clockwise & (past_min < arc));
        let Limit { angle: limit, way } = limits[usize::from(self.clockwise)];
        let short_of_it = compass::settle(self.angle + step * way);
        self.angle =
            if compass::clockwise(self.angle * way, limit * way) <= step { limit } else { short_of_it };
    }
}

/// Whether the beam is on a disc, or has crossed its centre during the tick. `before` and `after` are the
/// centre relative to the beam at each end of the tick, so the motions of both tanks are accounted for.
#[inline]
pub fn passes(before: Vec2, after: Vec2, radius: f64) -> bool {
    let is_on = (after.y > 0.0) & (after.x.abs() <= radius);
    let changed_sides = (before.x > 0.0) != (after.x > 0.0);
    let in_front = (before.cross(after) > 0.0) == (before.x > 0.0);
    is_on | (changed_sides & in_front)
}
