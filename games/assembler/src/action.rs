//! What a seat may order.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Every part may be left out. `drive` and `speed` stand until they are ordered again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Action {
    /// The heading to turn to, in degrees.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drive: Option<f32>,
    /// The speed to reach, in m/s.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<f32>,
    /// It does nothing while the gun reloads.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fire: Option<Fire>,
    /// The answer is the next observation's `scan_distance`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scan: Option<Scan>,
    /// Messages for the rest of the team.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub send: Vec<Message>,
    /// Ticks to let pass, after this one, before the bot is asked again.
    #[serde(skip_serializing_if = "is_zero")]
    pub sleep: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Fire {
    pub direction: f32,
    /// How far away the shell bursts, in metres.
    pub range: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Scan {
    pub direction: f32,
    /// From edge to edge, in degrees.
    pub width: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Message {
    pub channel: usize,
    pub values: Vec<f32>,
}

fn is_zero(ticks: &u32) -> bool {
    *ticks == 0
}

impl Action {
    pub(crate) fn is_finite(&self) -> bool {
        self.drive.is_none_or(f32::is_finite)
            && self.speed.is_none_or(f32::is_finite)
            && self.fire.is_none_or(|fire| fire.direction.is_finite() && fire.range.is_finite())
            && self.scan.is_none_or(|scan| scan.direction.is_finite() && scan.width.is_finite())
            && self.send.iter().flat_map(|message| &message.values).all(|value| value.is_finite())
    }
}
