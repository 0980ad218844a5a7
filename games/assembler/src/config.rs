//! Every tunable number.

use botyard_core::SetupError;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ground::TILES;
use crate::maps::MapKind;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Config {
    /// The side of the square arena, in metres.
    #[schemars(range(min = 256, max = 4096))]
    pub arena_size: f64,
    /// The length of a tick, in milliseconds.
    #[schemars(range(min = 5, max = 100))]
    pub tick_ms: u32,
    /// The longest that a match lasts, in seconds.
    #[schemars(range(min = 1, max = 3600))]
    pub time_limit_s: u32,
    /// Cycles that an assembler program gets in a second.
    #[schemars(range(min = 1000, max = 100_000_000))]
    pub cpu_hz: u32,
    /// The lowest speed that a bot may ask for, in m/s.
    #[schemars(range(min = 0, max = 200))]
    pub min_speed: f64,
    /// The highest speed that a bot may ask for, in m/s.
    #[schemars(range(min = 1, max = 200))]
    pub max_speed: f64,
    /// How quickly speed rises or falls, in m/s².
    #[schemars(range(min = 0.1, max = 1000))]
    pub acceleration: f64,
    /// The turn rate in degrees a second is this, divided by the sum of the speed and `turn_min_coef`.
    #[schemars(range(min = 1, max = 100_000))]
    pub turn_max_coef: f64,
    /// What is added to the speed in the turn rate's divisor, in m/s.
    #[schemars(range(min = 0.1, max = 1000))]
    pub turn_min_coef: f64,
    /// A bot dies when its damage goes over this.
    #[schemars(range(min = 1, max = 10_000))]
    pub max_damage: f64,
    /// The radius of the body that a scanner sees, in metres.
    #[schemars(range(min = 0.1, max = 50))]
    pub bot_radius: f64,
    /// The least time between two shots, in milliseconds.
    #[schemars(range(min = 20, max = 60_000))]
    pub reload_ms: u32,
    /// The shortest shot, in metres.
    #[schemars(range(min = 0, max = 6000))]
    pub min_range: f64,
    /// The longest shot, in metres.
    #[schemars(range(min = 1, max = 6000))]
    pub max_range: f64,
    /// The speed of a shell, in m/s.
    #[schemars(range(min = 50, max = 10_000))]
    pub shell_speed: f64,
    pub blast: Blast,
    /// The reach of the scanner, in metres.
    #[schemars(range(min = 1, max = 6000))]
    pub scan_range: f64,
    /// The widest scan, from edge to edge, in degrees.
    #[schemars(range(min = 0, max = 180))]
    pub scan_max_width: f64,
    /// Radio channels that each team has.
    #[schemars(range(min = 1, max = 16))]
    pub radio_channels: usize,
    /// The most values in one message.
    #[schemars(range(min = 1, max = 64))]
    pub radio_message_values: usize,
    /// Values that a bot keeps for each channel. The oldest are dropped.
    #[schemars(range(min = 1, max = 4096))]
    pub radio_buffer: usize,
    /// The most messages that a bot may send in one tick.
    #[schemars(range(min = 1, max = 64))]
    pub radio_messages_per_tick: usize,
    /// The fraction of its speed that a bot keeps when it hits a wall.
    #[schemars(range(min = 0, max = 1))]
    pub wall_speed_kept: f64,
    /// Damage for each m/s at which a bot hits a wall.
    #[schemars(range(min = 0, max = 100))]
    pub wall_damage_coef: f64,
    /// The fraction of its speed that a bot loses on each tick in water.
    #[schemars(range(min = 0, max = 1))]
    pub water_drag: f64,
    /// Whether a bot is told how much damage it has dealt.
    pub report_hits: bool,
    /// The ground: open, lakes, fort, pits, random, or custom to use `tiles`.
    pub map: MapKind,
    /// The rows of a custom map, north first. A map file fills it in.
    pub tiles: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Blast {
    pub inner: Ring,
    pub middle: Ring,
    pub outer: Ring,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Ring {
    /// A bot whose centre is nearer than this to a burst is in the ring, in metres.
    #[schemars(range(min = 0, max = 500))]
    pub radius: f64,
    /// Damage to a bot for which this is the innermost ring.
    #[schemars(range(min = 0, max = 10_000))]
    pub damage: f64,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            arena_size: 1024.0,
            tick_ms: 20,
            time_limit_s: 300,
            cpu_hz: 1_000_000,
            min_speed: 0.0,
            max_speed: 50.0,
            acceleration: 10.0,
            turn_max_coef: 2000.0,
            turn_min_coef: 10.0,
            max_damage: 100.0,
            bot_radius: 5.0,
            reload_ms: 1000,
            min_range: 0.0,
            max_range: 700.0,
            shell_speed: 300.0,
            blast: Blast {
                inner: Ring { radius: 5.0, damage: 10.0 },
                middle: Ring { radius: 20.0, damage: 5.0 },
                outer: Ring { radius: 40.0, damage: 3.0 },
            },
            scan_range: 900.0,
            scan_max_width: 20.0,
            radio_channels: 4,
            radio_message_values: 16,
            radio_buffer: 256,
            radio_messages_per_tick: 32,
            wall_speed_kept: 0.5,
            wall_damage_coef: 0.1,
            water_drag: 0.02,
            report_hits: false,
            map: MapKind::Open,
            tiles: Vec::new(),
        }
    }
}

impl Config {
    pub fn tick_seconds(&self) -> f64 {
        f64::from(self.tick_ms) / 1000.0
    }

    pub fn tile_size(&self) -> f64 {
        self.arena_size / TILES as f64
    }

    pub fn cycles_per_tick(&self) -> u32 {
        (u64::from(self.cpu_hz) * u64::from(self.tick_ms) / 1000) as u32
    }

    /// What the range of a single setting cannot express.
    pub(crate) fn check(&self) -> Result<(), SetupError> {
        let Blast { inner, middle, outer } = self.blast;
        let ordered = [
            ("min_speed", self.min_speed, "max_speed", self.max_speed),
            ("min_range", self.min_range, "max_range", self.max_range),
            ("blast.inner.radius", inner.radius, "blast.middle.radius", middle.radius),
            ("blast.middle.radius", middle.radius, "blast.outer.radius", outer.radius),
        ];
        let problem = if let Some((a, low, b, high)) = ordered.iter().find(|pair| pair.1 > pair.3) {
            format!("`{a}` ({low}) must not be above `{b}` ({high})")
        } else if self.max_speed * self.tick_seconds() > self.tile_size() {
            "`max_speed` and `tick_ms` let a bot jump over a tile of this `arena_size`".into()
        } else if self.map != MapKind::Custom && !self.tiles.is_empty() {
            "`tiles` is used only when `map` is \"custom\"".into()
        } else {
            return Ok(());
        };
        Err(SetupError(problem))
    }
}
