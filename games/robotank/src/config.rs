//! Every tunable number. Distances are in the field's units, angles in degrees and times in seconds.

use std::ops::RangeInclusive;

use botyard_core::SetupError;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::Points;

pub const FIELD_SIDES: RangeInclusive<f64> = 200.0..=10_000.0;

// The bounds on the tick and on the rates of turn keep a radar's sweep in one tick well under 180°, which
// `radar::passes` relies on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Config {
    /// The field's extent from west to east, in units.
    #[schemars(range(min = *FIELD_SIDES.start(), max = *FIELD_SIDES.end()))]
    pub width: f64,
    /// The field's extent from south to north, in units.
    #[schemars(range(min = *FIELD_SIDES.start(), max = *FIELD_SIDES.end()))]
    pub height: f64,
    /// The length of a tick, in milliseconds of the game and of live play alike.
    #[schemars(range(min = 10, max = 100))]
    pub tick_ms: u32,
    /// The longest that a match lasts, in seconds.
    #[schemars(range(min = 0.1, max = 3600))]
    pub time_limit: f64,
    /// The distance that tanks start apart, in units, where the field has room for it.
    #[schemars(range(min = 0, max = 10_000))]
    pub spawn_gap: f64,
    /// A tank is a disc of this radius, in units.
    #[schemars(range(min = 5, max = 40))]
    pub tank_radius: f64,
    /// Hit points that a tank loses each second while its centre is outside the field.
    #[schemars(range(min = 0, max = 1000))]
    pub outside_damage: f64,
    /// Hit points that each of two tanks loses each second while they press against each other.
    #[schemars(range(min = 0, max = 1000))]
    pub collision_damage: f64,
    /// How fast a gun turns on its tank, in degrees a second.
    #[schemars(range(min = 1, max = 3600))]
    pub gun_rate: f64,
    /// Seconds from one shot to the next, rounded to whole ticks.
    #[schemars(range(min = 0.1, max = 60))]
    pub reload_time: f64,
    /// Units that a shell flies in a second.
    #[schemars(range(min = 50, max = 5000))]
    pub shell_speed: f64,
    /// Units that a shell flies in all, rounded to whole ticks of flight.
    #[schemars(range(min = 50, max = 5000))]
    pub shell_range: f64,
    /// A tank's hit points, with 0 and with 10 points of `armor`.
    #[schemars(inner(range(min = 1, max = 10_000)))]
    pub hit_points: [f64; 2],
    /// Units a second with both chains at 1, with 0 and with 10 points of `engine`.
    #[schemars(inner(range(min = 1, max = 400)))]
    pub speed: [f64; 2],
    /// Degrees a second with the chains at 1 and -1, with 0 and with 10 points of `engine`.
    #[schemars(inner(range(min = 1, max = 360)))]
    pub turn_rate: [f64; 2],
    /// The most that a chain's speed changes in a second, with 0 and with 10 points of `engine`.
    #[schemars(inner(range(min = 0.1, max = 200)))]
    pub acceleration: [f64; 2],
    /// Hit points that a shell takes, with 0 and with 10 points of `cannon`.
    #[schemars(inner(range(min = 0, max = 10_000)))]
    pub damage: [f64; 2],
    /// The radar's reach from centre to centre, in units, with 0 and with 10 points of `radar`.
    #[schemars(inner(range(min = 1, max = 20_000)))]
    pub radar_range: [f64; 2],
    /// How fast the radar turns on its tank, in degrees a second, with 0 and with 10 points of `radar`.
    #[schemars(inner(range(min = 1, max = 720)))]
    pub radar_rate: [f64; 2],
    /// The points that a custom model may spend.
    #[schemars(range(min = 0, max = 40))]
    pub budget: u32,
    pub models: Models,
}

/// How the named models spend their points.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Models {
    pub standard: Points,
    pub scout: Points,
    pub heavy: Points,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            width: 800.0,
            height: 600.0,
            tick_ms: 50,
            time_limit: 120.0,
            spawn_gap: 300.0,
            tank_radius: 18.0,
            outside_damage: 10.0,
            collision_damage: 2.0,
            gun_rate: 180.0,
            reload_time: 1.0,
            shell_speed: 300.0,
            shell_range: 600.0,
            hit_points: [85.0, 115.0],
            speed: [80.0, 120.0],
            turn_rate: [100.0, 140.0],
            acceleration: [2.0, 3.0],
            damage: [10.0, 14.0],
            radar_range: [300.0, 600.0],
            radar_rate: [240.0, 480.0],
            budget: 20,
            models: Models {
                standard: Points { armor: 5, engine: 5, cannon: 5, radar: 5 },
                scout: Points { armor: 2, engine: 8, cannon: 3, radar: 7 },
                heavy: Points { armor: 8, engine: 2, cannon: 7, radar: 3 },
            },
        }
    }
}

impl Config {
    pub fn tick_seconds(&self) -> f64 {
        f64::from(self.tick_ms) / 1000.0
    }

    /// What no one setting's bounds can say.
    pub fn check(&self) -> Result<(), SetupError> {
        let stride = self.speed[0].max(self.speed[1]) * self.tick_seconds();
        if stride > self.tank_radius {
            return Err(SetupError(format!(
                "with this `speed` and `tick_ms` a tank drives {stride:.1} units in a tick, which is more \
                 than `tank_radius`, so tanks could pass through each other"
            )));
        }
        Ok(())
    }
}
