//! What a robot is told.

use botyard_core::Seat;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Config, RoboTank, Specs, compass};

/// A bot of the JSON protocol hears this before it has chosen a model, so it gets the figures of each.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Brief {
    /// How many tanks fight.
    pub tanks: usize,
    pub standard: Specs,
    pub scout: Specs,
    pub heavy: Specs,
    pub custom: Custom,
}

/// What a custom model can be. Each figure runs evenly from `none` to `full` with the points in its part.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Custom {
    /// The points that it may spend.
    pub budget: u32,
    /// The figures with 0 points in every part.
    pub none: Specs,
    /// The figures with 10 points in every part.
    pub full: Specs,
}

impl Brief {
    pub(crate) fn new(config: &Config, tanks: usize) -> Self {
        let even =
            |each| Specs::new(config, crate::Points { armor: each, engine: each, cannon: each, radar: each });
        Self {
            tanks,
            standard: Specs::new(config, config.models.standard),
            scout: Specs::new(config, config.models.scout),
            heavy: Specs::new(config, config.models.heavy),
            custom: Custom { budget: config.budget, none: even(0), full: even(crate::model::FULL_POINTS) },
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    /// Percent of the tank's hit points that are left.
    pub health: f64,
    /// Units east of the field's west edge.
    pub pos_x: f64,
    /// Units north of the field's south edge.
    pub pos_y: f64,
    /// Where the tank points, from 0 up to 360: 0 is north and 90 is east.
    pub orientation: f64,
    /// Where the gun points, from 0 up to 360: 0 is the tank's front and 90 its right.
    pub gun_orient: f64,
    /// Where the radar points, measured like the gun.
    pub radar_pos: f64,
    /// The tanks that the radar passed in the last tick, nearest first.
    pub contact_points: Vec<Contact>,
    /// From -1 to 1.
    pub chain_speed_left: f64,
    /// From -1 to 1.
    pub chain_speed_right: f64,
    /// Seconds since the start.
    pub simulation_time: f64,
    /// Hit points that this tank took from others in the last tick.
    pub caused_damage: f64,
}

/// Where another tank is now.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Contact {
    /// Units from centre to centre.
    pub dist: f64,
    /// Degrees clockwise from `radarPos`, from -180 to 180.
    pub angle: f64,
}

#[inline]
pub fn observe(game: &RoboTank, seat: Seat, status: &mut Status) {
    let tank = &game.tanks[seat];
    status.health = tank.health();
    (status.pos_x, status.pos_y) = (tank.hull.position.x, tank.hull.position.y);
    (status.orientation, status.gun_orient, status.radar_pos) =
        (tank.hull.heading, tank.gun, tank.radar.angle);
    [status.chain_speed_left, status.chain_speed_right] = tank.hull.chains;
    status.simulation_time = f64::from(game.tick * game.config.tick_ms) / 1000.0;
    status.caused_damage = tank.caused;
    status.contact_points.clear();
    if !tank.contacts.is_empty() {
        list_contacts(game, seat, &mut status.contact_points);
    }
}

fn list_contacts(game: &RoboTank, seat: Seat, contacts: &mut Vec<Contact>) {
    let tank = &game.tanks[seat];
    contacts.extend(tank.contacts.iter().map(|other| {
        let offset = game.tanks[other].hull.position - tank.hull.position;
        Contact { dist: offset.length(), angle: compass::bearing(compass::relative(offset, tank.beam)) }
    }));
    // In the order of their seats, they would tell who is who.
    contacts.sort_unstable_by(|one, other| one.dist.total_cmp(&other.dist));
}
