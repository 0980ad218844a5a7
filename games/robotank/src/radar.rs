//! The radar: a beam that turns between two limits, and what it passes on the way.

use botyard_core::math::{self, Vec2};

/// Limits this far apart mean a whole turn, even if the robot's arithmetic has lost a little.
const WHOLE_TURN: f64 = 360.0 - 1e-6;

/// Angles are clockwise from the tank's front.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Radar {
    pub angle: f64,
    /// The arc runs clockwise from the first to the second. Without one, the radar spins.
    limits: Option<[f64; 2]>,
    clockwise: bool,
}

impl Radar {
    pub const SPINNING: Self = Self { angle: 0.0, limits: None, clockwise: true };

    #[inline]
    pub fn limit(&mut self, [min, max]: [f64; 2]) {
        self.limits = (max - min < WHOLE_TURN).then(|| [math::wrap(min), math::wrap(max)]);
    }

    /// Turns by at most `step`, and only one way, so that a tick sweeps one wedge.
    #[inline]
    pub fn turn(&mut self, step: f64) {
        let Some([min, max]) = self.limits else {
            self.clockwise = true;
            self.angle = math::wrap(self.angle + step);
            return;
        };
        let (arc, past_min) = (math::wrap(max - min), math::wrap(self.angle - min));
        let to_max = if past_min > arc {
            // From outside, it enters by the nearer limit and carries on to the other.
            self.clockwise = 360.0 - past_min <= past_min - arc;
            360.0 - past_min + arc
        } else {
            self.clockwise = past_min == 0.0 || (self.clockwise && past_min < arc);
            arc - past_min
        };
        let (limit, room, step) = if self.clockwise { (max, to_max, step) } else { (min, past_min, -step) };
        self.angle = if room <= step.abs() { limit } else { math::wrap(self.angle + step) };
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
