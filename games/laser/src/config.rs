//! Every tunable number. Distances are in metres, angles in degrees and times in ticks.

use botyard_core::SetupError;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::grid::{MAX_SIDE, TILE};
use crate::maps::MapKind;

pub const MIN_SIDE: usize = 8;

/// At these no tank crosses a whole tile in one tick, so a crash is found where the tank ends up.
const MAX_SPEED: f64 = TILE / MAX_BOOST;
const MAX_BOOST: f64 = 2.0;

/// A value for each power rating, from 1 to 5.
pub type ByRating = [f64; 5];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Config {
    /// The time limit, in ticks.
    #[schemars(range(min = 1, max = 100_000))]
    pub max_ticks: u32,
    /// The work that a bot can do in one tick, in units of fuel.
    #[schemars(range(min = 1000, max = 1_000_000_000))]
    pub work_per_tick: u64,
    /// How many ticks a bot sits out after a fault.
    #[schemars(range(min = 0, max = 1000))]
    pub fault_ticks: u32,
    /// The points that a bot may spread over its four power ratings.
    #[schemars(range(min = 4, max = 20))]
    pub budget: u32,
    /// A tank's health at the start.
    #[schemars(range(min = 1, max = 10_000))]
    pub health: u32,
    /// The radius of a tank's round hull, in metres.
    #[schemars(range(min = 4, max = 13))]
    pub tank_radius: f64,
    pub engine: Engine,
    pub laser: Cannon,
    pub shield: Shield,
    pub sensor: Sensor,
    pub energy: Energy,
    pub boost: Boost,
    pub surge: Surge,
    pub cloak: Cloak,
    /// The arena's width, in tiles of 32 m.
    #[schemars(range(min = MIN_SIDE, max = MAX_SIDE))]
    pub columns: usize,
    /// The arena's height, in tiles of 32 m.
    #[schemars(range(min = MIN_SIDE, max = MAX_SIDE))]
    pub rows: usize,
    /// The kind of map: generated, obstacles, open, or custom to use `layout`.
    pub map: MapKind,
    /// The most pairs of obstacles on a generated map.
    #[schemars(range(min = 0, max = 50))]
    pub obstacle_pairs: u32,
    /// The lines of a custom map, north first. A map file fills it in.
    pub layout: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Engine {
    /// Top speed by engine rating, in metres a tick.
    #[schemars(inner(range(min = 0.5, max = MAX_SPEED)))]
    pub top_speed: ByRating,
    /// The most that speed changes in a tick, by engine rating.
    #[schemars(inner(range(min = 0.05, max = 16)))]
    pub acceleration: ByRating,
    /// How far the hull turns in a tick, by engine rating, in degrees.
    #[schemars(inner(range(min = 0.5, max = 180)))]
    pub turn_rate: ByRating,
    /// How far the turret slews in a tick, by engine rating, in degrees.
    #[schemars(inner(range(min = 0.5, max = 180)))]
    pub slew_rate: ByRating,
    /// Energy gained in a tick, by engine rating.
    #[schemars(inner(range(min = 0, max = 100)))]
    pub energy_rate: ByRating,
    /// Shield regained in a tick, by engine rating.
    #[schemars(inner(range(min = 0, max = 100)))]
    pub shield_rate: ByRating,
    /// Top speed in reverse, as a fraction of the top speed.
    #[schemars(range(min = 0, max = 1))]
    pub reverse: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Cannon {
    /// Damage at a power of 1, by laser rating.
    #[schemars(inner(range(min = 0, max = 10_000)))]
    pub damage: ByRating,
    /// The beam's width at a power of 1, in metres.
    #[schemars(range(min = 0, max = 32))]
    pub width: f64,
    /// The weakest shot.
    #[schemars(range(min = 0.01, max = 1))]
    pub min_power: f64,
    /// Charge gained in a tick at rest. A full charge is 1.
    #[schemars(range(min = 0.001, max = 1))]
    pub recharge: f64,
    /// The fraction of the recharge that is lost at top speed.
    #[schemars(range(min = 0, max = 1))]
    pub recharge_loss: f64,
    /// The aim error that top speed adds, in degrees either way.
    #[schemars(range(min = 0, max = 45))]
    pub speed_error: f64,
    /// The strength that an obstacle loses for each point of damage.
    #[schemars(range(min = 0, max = 100))]
    pub wear: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Shield {
    /// The damage that a full shield absorbs, by shield rating.
    #[schemars(inner(range(min = 0, max = 10_000)))]
    pub capacity: ByRating,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Sensor {
    /// How far a tank sees, by sensor rating, in metres.
    #[schemars(inner(range(min = 50, max = 1500)))]
    pub range: ByRating,
    /// The whole angle of the cone of vision, by sensor rating, in degrees.
    #[schemars(inner(range(min = 5, max = 180)))]
    pub cone: ByRating,
    /// The aim error at rest, by sensor rating, in degrees either way.
    #[schemars(inner(range(min = 0, max = 45)))]
    pub aim_error: ByRating,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Energy {
    /// The most energy that a tank holds.
    #[schemars(range(min = 1, max = 1000))]
    pub capacity: u32,
    /// The fraction of that with which it starts.
    #[schemars(range(min = 0, max = 1))]
    pub start: f64,
    /// How many batteries lie in the arena.
    #[schemars(range(min = 0, max = 16))]
    pub batteries: usize,
    /// The energy in a battery.
    #[schemars(range(min = 0, max = 1000))]
    pub per_battery: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Boost {
    /// The energy that a boost costs.
    #[schemars(range(min = 0, max = 1000))]
    pub cost: u32,
    /// How long a boost lasts, in ticks.
    #[schemars(range(min = 1, max = 1000))]
    pub ticks: u32,
    /// What it multiplies top speed and acceleration by.
    #[schemars(range(min = 1, max = MAX_BOOST))]
    pub factor: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Surge {
    /// The energy that a shield surge costs.
    #[schemars(range(min = 0, max = 1000))]
    pub cost: u32,
    /// How long a surge lasts, in ticks.
    #[schemars(range(min = 1, max = 1000))]
    pub ticks: u32,
    /// The fraction of each hit that it deflects.
    #[schemars(range(min = 0, max = 1))]
    pub deflects: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Cloak {
    /// The energy that a cloak costs.
    #[schemars(range(min = 0, max = 1000))]
    pub cost: u32,
    /// How long a cloak lasts, in ticks.
    #[schemars(range(min = 1, max = 1000))]
    pub ticks: u32,
    /// The distance within which a cloaked tank is still seen, in metres.
    #[schemars(range(min = 0, max = 1500))]
    pub seen_within: f64,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            max_ticks: 2000,
            work_per_tick: 1_500_000,
            fault_ticks: 40,
            budget: 12,
            health: 100,
            tank_radius: 12.0,
            engine: Engine {
                top_speed: [4.0, 5.0, 6.0, 7.0, 8.0],
                acceleration: [0.4, 0.5, 0.6, 0.7, 0.8],
                turn_rate: [6.0, 7.5, 9.0, 10.5, 12.0],
                slew_rate: [5.0, 6.5, 8.0, 9.5, 11.0],
                energy_rate: [0.04, 0.19, 0.34, 0.51, 0.68],
                shield_rate: [0.02, 0.04, 0.06, 0.075, 0.09],
                reverse: 0.5,
            },
            laser: Cannon {
                damage: [20.0, 23.0, 26.0, 28.0, 31.0],
                width: 10.0,
                min_power: 0.1,
                recharge: 0.04,
                recharge_loss: 0.5,
                speed_error: 4.0,
                wear: 1.5,
            },
            shield: Shield { capacity: [18.0, 34.0, 50.0, 66.0, 82.0] },
            sensor: Sensor {
                range: [480.0, 520.0, 560.0, 590.0, 620.0],
                cone: [48.0, 60.0, 72.0, 84.0, 96.0],
                aim_error: [6.2, 4.8, 3.8, 3.1, 2.6],
            },
            energy: Energy { capacity: 80, start: 0.25, batteries: 3, per_battery: 40 },
            boost: Boost { cost: 20, ticks: 40, factor: 1.5 },
            surge: Surge { cost: 40, ticks: 20, deflects: 0.75 },
            cloak: Cloak { cost: 50, ticks: 60, seen_within: 100.0 },
            columns: MAX_SIDE,
            rows: MAX_SIDE,
            map: MapKind::Generated,
            obstacle_pairs: 7,
            layout: Vec::new(),
        }
    }
}

impl Config {
    pub(crate) fn width(&self) -> f64 {
        self.columns as f64 * TILE
    }

    pub(crate) fn height(&self) -> f64 {
        self.rows as f64 * TILE
    }

    /// What the range of a single setting cannot express.
    pub(crate) fn check(&self) -> Result<(), SetupError> {
        if self.map != MapKind::Custom && !self.layout.is_empty() {
            return Err(SetupError("`layout` is used only when `map` is \"custom\"".into()));
        }
        Ok(())
    }
}
