//! What kind of tank a robot drives: points spent on four parts, and the figures that they buy.

use botyard_core::text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::config::{Config, Models};

/// The points in one part that buy the top of its scales.
pub const FULL_POINTS: u32 = 10;

/// A part that is left out has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Points {
    /// Points that buy hit points.
    #[schemars(range(min = 0, max = FULL_POINTS))]
    pub armor: u32,
    /// Points that buy speed, rate of turn and acceleration.
    #[schemars(range(min = 0, max = FULL_POINTS))]
    pub engine: u32,
    /// Points that buy a shell's damage.
    #[schemars(range(min = 0, max = FULL_POINTS))]
    pub cannon: u32,
    /// Points that buy the radar's range and rate.
    #[schemars(range(min = 0, max = FULL_POINTS))]
    pub radar: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Setup {
    /// `standard`, `scout`, `heavy` or `custom`.
    pub model: String,
    /// Only for `custom`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub points: Option<Points>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Model {
    pub name: &'static str,
    pub points: Points,
}

impl Models {
    fn named(&self) -> [Model; 3] {
        [
            self.standard(),
            Model { name: "scout", points: self.scout },
            Model { name: "heavy", points: self.heavy },
        ]
    }

    pub fn standard(&self) -> Model {
        Model { name: "standard", points: self.standard }
    }
}

impl Setup {
    /// The model that was asked for, or why it cannot be had.
    pub fn resolve(&self, config: &Config) -> Result<Model, String> {
        let named = config.models.named().into_iter().find(|model| model.name == self.model);
        match (named, &*self.model, self.points) {
            (Some(model), _, None) => Ok(model),
            (Some(_), _, Some(_)) => Err("only the model `custom` takes points".into()),
            (None, "custom", Some(points)) => {
                points.check(config.budget).map(|()| Model { name: "custom", points })
            }
            (None, "custom", None) => Err("the model `custom` needs its points".into()),
            (None, unknown, _) => Err(format!(
                "there is no model `{}`, only standard, scout, heavy and custom",
                text::shorten(unknown, 40).escape_debug()
            )),
        }
    }
}

/// What a robot is told when it does not get its model.
pub fn refusal(reason: &str) -> String {
    format!("{reason}; the tank is a standard one")
}

impl Points {
    fn check(self, budget: u32) -> Result<(), String> {
        let parts =
            [("armor", self.armor), ("engine", self.engine), ("cannon", self.cannon), ("radar", self.radar)];
        if let Some((part, points)) = parts.into_iter().find(|&(_, points)| points > FULL_POINTS) {
            return Err(format!("`{part}` takes 0 to {FULL_POINTS} points, not {points}"));
        }
        match parts.iter().map(|(_, points)| points).sum::<u32>() {
            spent if spent > budget => {
                Err(format!("the model spends {spent} points, and the budget is {budget}"))
            }
            _ => Ok(()),
        }
    }
}

/// The field's figures and one tank's. Each is the setting of the same name, at the model's points.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Specs {
    pub width: f64,
    pub height: f64,
    pub tick_ms: u32,
    pub time_limit: f64,
    pub tank_radius: f64,
    pub outside_damage: f64,
    pub collision_damage: f64,
    pub gun_rate: f64,
    pub reload_time: f64,
    pub shell_speed: f64,
    pub shell_range: f64,
    pub hit_points: f64,
    pub speed: f64,
    pub turn_rate: f64,
    pub acceleration: f64,
    pub damage: f64,
    pub radar_range: f64,
    pub radar_rate: f64,
}

impl Specs {
    pub fn new(config: &Config, points: Points) -> Self {
        let scale = |[none, full]: [f64; 2], points: u32| {
            none + (full - none) * f64::from(points) / f64::from(FULL_POINTS)
        };
        Self {
            width: config.width,
            height: config.height,
            tick_ms: config.tick_ms,
            time_limit: config.time_limit,
            tank_radius: config.tank_radius,
            outside_damage: config.outside_damage,
            collision_damage: config.collision_damage,
            gun_rate: config.gun_rate,
            reload_time: config.reload_time,
            shell_speed: config.shell_speed,
            shell_range: config.shell_range,
            hit_points: scale(config.hit_points, points.armor),
            speed: scale(config.speed, points.engine),
            turn_rate: scale(config.turn_rate, points.engine),
            acceleration: scale(config.acceleration, points.engine),
            damage: scale(config.damage, points.cannon),
            radar_range: scale(config.radar_range, points.radar),
            radar_rate: scale(config.radar_rate, points.radar),
        }
    }

    pub fn per_tick(&self) -> PerTick {
        let tick = f64::from(self.tick_ms) / 1000.0;
        let ticks = |seconds: f64| ((seconds / tick).round() as u32).max(1);
        PerTick {
            stride: self.speed * tick,
            turn: self.turn_rate * tick,
            acceleration: self.acceleration * tick,
            gun_turn: self.gun_rate * tick,
            radar_turn: self.radar_rate * tick,
            shell_stride: self.shell_speed * tick,
            outside_damage: self.outside_damage * tick,
            collision_damage: self.collision_damage * tick,
            reload_ticks: ticks(self.reload_time),
            flight_ticks: ticks(self.shell_range / self.shell_speed),
            match_ticks: ticks(self.time_limit),
        }
    }
}

/// [`Specs`] with the tick as the unit of time.
#[derive(Clone, Copy, Debug)]
pub struct PerTick {
    pub stride: f64,
    pub turn: f64,
    pub acceleration: f64,
    pub gun_turn: f64,
    pub radar_turn: f64,
    pub shell_stride: f64,
    pub outside_damage: f64,
    pub collision_damage: f64,
    pub reload_ticks: u32,
    pub flight_ticks: u32,
    pub match_ticks: u32,
}
