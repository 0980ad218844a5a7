//! What a bot is told, and what it answers. The doc comments reach its author, in the manual and in generated types.

use botyard_core::math::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Brief {
    /// A rover's top speed, in metres a step.
    pub speed: f64,
    /// A rover collects gems within this many metres.
    pub reach: f64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Obs {
    pub me: Rover,
    pub rival: Rover,
    /// Those that are left. It is never empty on a bot's turn.
    pub gems: Vec<Spot>,
    /// How far a rover can go in this step, in metres.
    pub speed: f64,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Rover {
    pub at: Spot,
    /// The gems that it has collected.
    pub score: u32,
}

/// In metres from the field's south-west corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Spot {
    pub x: f64,
    pub y: f64,
}

impl Spot {
    pub fn way_to(self, other: Self) -> Vec2 {
        Vec2::new(other.x - self.x, other.y - self.y)
    }
}

/// A velocity, in metres a step.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Action {
    /// Eastward.
    pub dx: f64,
    /// Northward.
    pub dy: f64,
}

impl Action {
    /// All of `way`, or as much of it as `speed` allows.
    pub fn along(way: Vec2, speed: f64) -> Self {
        let Vec2 { x: dx, y: dy } = way * (speed / way.length()).min(1.0);
        Self { dx, dy }
    }
}
