//! The public constants of a match, and the geometry that follows from them. The engine and the house bots
//! work from the same copy.

use botyard_core::math::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Config;
use crate::ballistics::{Hull, Trajectory};
use crate::tank::BotId;
use crate::terrain::snap;
use crate::weapons::PerWeapon;

/// A field that is named after a setting holds that setting.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Ruleset {
    pub rounds: u32,
    pub max_turns: u32,
    pub map_width: usize,
    pub map_height: f64,
    pub gravity: f64,
    pub max_power_ms: f64,
    pub max_wind: f64,
    pub gust: f64,
    /// The round in which the second wind begins.
    pub wind_change_round: u32,
    /// The first turn of that round to have the second wind.
    pub wind_change_turn: u32,
    pub max_move_per_turn: f64,
    pub min_separation: f64,
    /// `[low, high]` for the left tank, then for the right.
    pub spawn_bands_x: [[f64; 2]; 2],
    pub tank_width: f64,
    pub tank_height: f64,
    pub starting_hp: u32,
    pub starting_gold: u32,
    pub starting_ammo: PerWeapon<u32>,
    /// `null` when a MIRV stays in one piece.
    pub mirv_split: Option<MirvSplit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct MirvSplit {
    pub warheads: u32,
    pub spread_ms: f64,
    pub warhead_share: f64,
}

impl Ruleset {
    pub(crate) fn new(config: &Config) -> Self {
        let max_x = (config.map_width - 1) as f64;
        let [near, far] = [config.spawn_from, config.spawn_to].map(|fraction| snap(fraction * max_x));
        let turns_of_first_wind = (config.rounds * config.max_turns).div_ceil(2);
        let mirv = &config.weapons.mirv;
        Self {
            rounds: config.rounds,
            max_turns: config.max_turns,
            map_width: config.map_width,
            map_height: config.map_height,
            gravity: config.gravity,
            max_power_ms: config.max_power_ms,
            max_wind: config.max_wind,
            gust: config.gust,
            wind_change_round: turns_of_first_wind / config.max_turns + 1,
            wind_change_turn: turns_of_first_wind % config.max_turns + 1,
            max_move_per_turn: config.max_move_per_turn,
            min_separation: config.min_separation,
            spawn_bands_x: [[near, far], [snap(max_x - far), snap(max_x - near)]],
            tank_width: config.tank_width,
            tank_height: config.tank_height,
            starting_hp: config.starting_hp,
            starting_gold: config.starting_gold,
            starting_ammo: config.weapons.starting_ammo(),
            mirv_split: mirv.splits.then_some(MirvSplit {
                warheads: mirv.warheads,
                spread_ms: mirv.spread_ms,
                warhead_share: mirv.warhead_share,
            }),
        }
    }

    pub(crate) fn max_x(&self) -> f64 {
        self.map_width as f64 - 1.0
    }

    pub(crate) fn has_wind_changed(&self, round: u32, turn: u32) -> bool {
        (round, turn) >= (self.wind_change_round, self.wind_change_turn)
    }

    /// The span of x that the edge and the opponent leave to a tank at `x`. It always holds `x`.
    pub(crate) fn room(&self, tank: BotId, x: f64, opponent_x: f64) -> [f64; 2] {
        match tank {
            BotId::Left => [0.0, snap(opponent_x - self.min_separation).max(x)],
            BotId::Right => [snap(opponent_x + self.min_separation).min(x), self.max_x()],
        }
    }

    pub(crate) fn hull(&self, position: Vec2) -> Hull {
        let half = self.tank_width / 2.0;
        Hull { low: position - Vec2::new(half, 0.0), high: position + Vec2::new(half, self.tank_height) }
    }

    pub(crate) fn eye(&self, position: Vec2) -> Vec2 {
        position + Vec2::new(0.0, self.tank_height)
    }

    pub(crate) fn muzzle_velocity(&self, angle: f64, power: f64) -> Vec2 {
        Vec2::from_degrees(angle) * (power * self.max_power_ms)
    }

    pub(crate) fn trajectory(&self, muzzle: Vec2, angle: f64, power: f64, wind: f64) -> Trajectory {
        Trajectory::new(muzzle, self.muzzle_velocity(angle, power), wind, self.gravity)
    }
}
