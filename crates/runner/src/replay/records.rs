//! The JSON in a replay's sections. Users keep these for ever: add fields, and never change one.

use botyard_core::{Correction, FaultKind, Seat, Seed, Team};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::MatchResult;

/// JSON that only a game or the viewer understands.
pub type Opaque = Box<RawValue>;

pub fn opaque(value: &impl Serialize) -> Opaque {
    serde_json::value::to_raw_value(value).expect("a replay is plain data")
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    pub game: String,
    pub title: String,
    pub rules: u32,
    pub seed: Seed,
    #[serde(deserialize_with = "super::limits::config")]
    pub config: Value,
    pub seats: Vec<SeatRecord>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub backdrop: Vec<Opaque>,
    pub openings: Vec<Opening>,
    pub result: MatchResult,
    pub marks: Vec<Mark>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub minutes: Option<Opaque>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SeatRecord {
    pub name: String,
    pub team: Team,
}

/// What a seat did before the first step.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Opening {
    pub seat: Seat,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub setup: Option<Opaque>,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub work: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fault: Option<FaultKind>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub corrections: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    pub step: u32,
    pub kind: MarkKind,
    pub seat: Seat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MarkKind {
    Hit,
    Destroyed,
    Fault,
    Correction,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Block<Step = StepRecord> {
    pub keyframe: Opaque,
    pub steps: Vec<Step>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct StepRecord {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inputs: Vec<InputRecord>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub corrections: Vec<Correction>,
    pub check: u16,
    pub beats: Vec<BeatRecord>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub minutes: Option<Opaque>,
}

/// Has either an action or a fault.
#[derive(Debug, Serialize, Deserialize)]
pub struct InputRecord {
    pub seat: Seat,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub action: Option<Opaque>,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub work: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fault: Option<FaultKind>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct BeatRecord {
    pub seconds: f32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<Opaque>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub set: Vec<Opaque>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub remove: Vec<u32>,
}

fn is_zero(work: &u64) -> bool {
    *work == 0
}
