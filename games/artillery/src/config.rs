//! Every tunable number. Distances are in metres, and one column of ground is a metre wide.

use std::ops::RangeInclusive;

use botyard_core::SetupError;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::maps::MapKind;

pub const MAP_WIDTHS: RangeInclusive<usize> = 40..=2000;
pub const MAX_MAP_HEIGHT: f64 = 1000.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Config {
    /// Rounds in a match. All of them are played.
    #[schemars(range(min = 1, max = 99))]
    pub rounds: u32,
    /// Turns in a round, counting both tanks'.
    #[schemars(range(min = 1, max = 200))]
    pub max_turns: u32,
    /// Columns of ground, a metre apart.
    #[schemars(range(min = *MAP_WIDTHS.start(), max = *MAP_WIDTHS.end()))]
    pub map_width: usize,
    /// The highest that ground can be, in metres. Shells may fly higher.
    #[schemars(range(min = 20, max = MAX_MAP_HEIGHT))]
    pub map_height: f64,
    /// Downward acceleration of a shell, in m/s².
    #[schemars(range(min = 0.1, max = 100))]
    pub gravity: f64,
    /// Muzzle speed at a power of 1, in m/s.
    #[schemars(range(min = 1, max = 1000))]
    pub max_power_ms: f64,
    /// The strongest wind either way, as the sideways acceleration of a shell in m/s².
    #[schemars(range(min = 0, max = 50))]
    pub max_wind: f64,
    /// The most that is added to or taken from the wind for one shot, in m/s².
    #[schemars(range(min = 0, max = 50))]
    pub gust: f64,
    /// How far a tank may drive in a turn, in metres.
    #[schemars(range(min = 0, max = 50))]
    pub max_move_per_turn: f64,
    /// The least gap in x between the tanks' positions, in metres.
    #[schemars(range(min = 1, max = 50))]
    pub min_separation: f64,
    /// Where a tank's spawn band begins, as a fraction of the map from its own edge.
    #[schemars(range(min = 0, max = 0.5))]
    pub spawn_from: f64,
    /// Where a tank's spawn band ends, as a fraction of the map from its own edge.
    #[schemars(range(min = 0, max = 0.5))]
    pub spawn_to: f64,
    /// Width of a tank's hull, in metres.
    #[schemars(range(min = 0.5, max = 20))]
    pub tank_width: f64,
    /// Height of a tank's hull, from whose top it looks out, in metres.
    #[schemars(range(min = 0.5, max = 20))]
    pub tank_height: f64,
    /// Hit points at the start of a round.
    #[schemars(range(min = 1, max = 10_000))]
    pub starting_hp: u32,
    /// Gold at the start of a round.
    #[schemars(range(min = 0, max = 100_000))]
    pub starting_gold: u32,
    pub weapons: Weapons,
    /// The kind of ground: mixed, hills, ridge, valley, flat, or custom to use `heights`.
    pub map: MapKind,
    /// The height of each column of a custom map, in metres. A map file fills it in.
    #[schemars(length(max = *MAP_WIDTHS.end()), inner(range(min = 0, max = MAX_MAP_HEIGHT)))]
    pub heights: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Weapons {
    pub standard_shell: StandardShell,
    pub heavy_shell: HeavyShell,
    pub dirt_bomb: DirtBomb,
    pub shield: Shield,
    pub mirv: Mirv,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StandardShell {
    /// Hit points taken by a direct hit.
    #[schemars(range(min = 0, max = 10_000))]
    pub damage: u32,
    /// Reach of the blast and of its crater, in metres.
    #[schemars(range(min = 0.5, max = 100))]
    pub radius: f64,
    /// Depth of the crater, in metres.
    #[schemars(range(min = 0, max = 100))]
    pub depth: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct HeavyShell {
    /// Price in gold.
    #[schemars(range(min = 0, max = 100_000))]
    pub cost: u32,
    /// How many a tank has at the start of a round.
    #[schemars(range(min = 0, max = 99))]
    pub ammo: u32,
    /// Hit points taken by a direct hit.
    #[schemars(range(min = 0, max = 10_000))]
    pub damage: u32,
    /// Reach of the blast and of its crater, in metres.
    #[schemars(range(min = 0.5, max = 100))]
    pub radius: f64,
    /// Depth of the crater, in metres.
    #[schemars(range(min = 0, max = 100))]
    pub depth: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DirtBomb {
    /// Price in gold.
    #[schemars(range(min = 0, max = 100_000))]
    pub cost: u32,
    /// How many a tank has at the start of a round.
    #[schemars(range(min = 0, max = 99))]
    pub ammo: u32,
    /// Half the width of the mound, in metres.
    #[schemars(range(min = 0.5, max = 100))]
    pub radius: f64,
    /// Height of the mound, in metres.
    #[schemars(range(min = 0, max = 100))]
    pub height: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Shield {
    /// Price in gold.
    #[schemars(range(min = 0, max = 100_000))]
    pub cost: u32,
    /// How many a tank has at the start of a round.
    #[schemars(range(min = 0, max = 99))]
    pub ammo: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Mirv {
    /// Price in gold.
    #[schemars(range(min = 0, max = 100_000))]
    pub cost: u32,
    /// How many a tank has at the start of a round.
    #[schemars(range(min = 0, max = 99))]
    pub ammo: u32,
    /// Hit points taken by a direct hit.
    #[schemars(range(min = 0, max = 10_000))]
    pub damage: u32,
    /// Reach of the blast and of its crater, in metres.
    #[schemars(range(min = 0.5, max = 100))]
    pub radius: f64,
    /// Depth of the crater, in metres.
    #[schemars(range(min = 0, max = 100))]
    pub depth: f64,
    /// Whether it splits into warheads at the top of its arc.
    pub splits: bool,
    /// How many warheads it splits into.
    #[schemars(range(min = 2, max = 9))]
    pub warheads: u32,
    /// Sideways speed between neighbouring warheads, in m/s.
    #[schemars(range(min = 0, max = 50))]
    pub spread_ms: f64,
    /// The fraction of the whole shell's damage and depth that each warhead has.
    #[schemars(range(min = 0, max = 1))]
    pub warhead_share: f64,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            rounds: 3,
            max_turns: 30,
            map_width: 200,
            map_height: 100.0,
            gravity: 9.8,
            max_power_ms: 120.0,
            max_wind: 2.5,
            gust: 0.0,
            max_move_per_turn: 3.0,
            min_separation: 6.0,
            spawn_from: 0.1,
            spawn_to: 0.3,
            tank_width: 5.0,
            tank_height: 2.5,
            starting_hp: 100,
            starting_gold: 400,
            weapons: Weapons {
                standard_shell: StandardShell { damage: 20, radius: 6.0, depth: 2.0 },
                heavy_shell: HeavyShell { cost: 150, ammo: 0, damage: 35, radius: 8.0, depth: 3.5 },
                dirt_bomb: DirtBomb { cost: 50, ammo: 1, radius: 8.0, height: 9.0 },
                shield: Shield { cost: 100, ammo: 1 },
                mirv: Mirv {
                    cost: 200,
                    ammo: 0,
                    damage: 26,
                    radius: 18.0,
                    depth: 1.5,
                    splits: false,
                    warheads: 3,
                    spread_ms: 4.0,
                    warhead_share: 0.6,
                },
            },
            map: MapKind::Mixed,
            heights: Vec::new(),
        }
    }
}

impl Config {
    /// What the range of a single setting cannot express.
    pub(crate) fn check(&self) -> Result<(), SetupError> {
        let Self { spawn_from, spawn_to, min_separation, map_width, map_height, .. } = *self;
        let gap = (1.0 - 2.0 * spawn_to) * (map_width - 1) as f64;
        let is_custom = self.map == MapKind::Custom;
        let problem = if spawn_from > spawn_to {
            format!("`spawn_from` ({spawn_from}) must not be above `spawn_to` ({spawn_to})")
        } else if gap < min_separation {
            format!(
                "`spawn_to` ({spawn_to}) lets the tanks start {gap:.2} m apart, \
                 which is less than `min_separation` ({min_separation})"
            )
        } else if !is_custom && !self.heights.is_empty() {
            "`heights` is used only when `map` is \"custom\"".into()
        } else if is_custom && self.heights.len() != map_width {
            format!("`heights` has {} values, but `map_width` is {map_width}", self.heights.len())
        } else if let Some(x) = self.heights.iter().position(|height| !(0.0..=map_height).contains(height)) {
            format!("`heights` has {} at x = {x}, outside 0 to `map_height` ({map_height})", self.heights[x])
        } else {
            return Ok(());
        };
        Err(SetupError(problem))
    }
}
