use botyard_core::math::Vec2;
use botyard_core::{Seat, SeatSet};

use crate::compass;
use crate::tank::Tank;

#[derive(Clone, Copy, Debug)]
pub struct Shell {
    /// Counts the match's shots.
    pub number: u32,
    pub owner: Seat,
    pub position: Vec2,
    /// In units a tick.
    pub velocity: Vec2,
    pub ticks_left: u32,
}

impl Shell {
    /// It starts on the rim of its tank, and takes none of the tank's speed.
    pub fn fired(number: u32, owner: Seat, tank: &Tank) -> Self {
        let aim = compass::direction(tank.hull.heading + tank.gun);
        Self {
            number,
            owner,
            position: tank.hull.position + aim * tank.specs.tank_radius,
            velocity: aim * tank.rates.shell_stride,
            ticks_left: tank.rates.flight_ticks,
        }
    }

    /// The first of `targets` that it meets in this tick, and the fraction of the tick that has passed by then.
    #[inline]
    pub fn first_hit(&self, tanks: &[Tank], targets: SeatSet) -> Option<(Seat, f64)> {
        let mut first = None;
        for seat in targets.without(SeatSet::only(self.owner)).iter() {
            let tank = &tanks[seat];
            let offset = tank.last_position - self.position;
            let path = self.velocity - (tank.hull.position - tank.last_position);
            // Most shells are far from every tank, and this spares them the square root.
            let reach = tank.specs.tank_radius + path.x.abs() + path.y.abs();
            if offset.dot(offset) <= reach * reach
                && let Some(time) = offset.reached_along(path, tank.specs.tank_radius)
                && time <= first.map_or(1.0, |(_, time)| time)
            {
                first = Some((seat, time));
            }
        }
        first
    }
}
