//! Other programs' records of a match, which `replay import` reads and `replay export` writes.
//!
//! A log says what happened, which pictures do not show and inputs show only with the rules at hand. So a game
//! that has log formats keeps [minutes](crate::Game::minutes) in its replays, and writes logs from those.

use serde_json::value::RawValue;

use crate::scene::Scene;
use crate::{Beat, Outcome, Seat};

/// JSON that only its game understands.
pub type GameJson = Box<RawValue>;

#[derive(Clone, Copy, Debug)]
pub struct LogFormat {
    /// What `--format` takes, and the ending of its files.
    pub name: &'static str,
    /// Whether a text begins as this format does, and as no other.
    pub recognises: fn(&str) -> bool,
    /// An error names its line.
    pub read: fn(&str) -> Result<Box<dyn Playback>, String>,
    pub write: fn(Transcript) -> Result<String, String>,
}

/// What a replay holds for writing logs. Anyone could have written it.
pub struct Transcript<'a> {
    /// Indexed by seat.
    pub names: Vec<&'a str>,
    /// The minutes from before the first step.
    pub opening: &'a RawValue,
    pub steps: &'a mut dyn Iterator<Item = Result<LoggedStep, String>>,
}

pub struct LoggedStep {
    /// In order of seats.
    pub actions: Vec<(Seat, GameJson)>,
    pub minutes: GameJson,
}

/// A match that was played elsewhere, going by as its log tells it. Each seat is a team.
pub trait Playback {
    /// Indexed by seat.
    fn names(&self) -> Vec<String>;

    /// The minutes from before the first step.
    fn opening(&self) -> GameJson;

    fn backdrop(&self) -> Scene;

    fn scene(&self) -> Scene;

    /// `None` once the log has run out.
    fn step(&mut self) -> Result<Option<(LoggedStep, Vec<Beat>)>, String>;

    /// How things stand.
    fn outcome(&self) -> Outcome;

    /// What the log has and the playback leaves out, for the user to be told.
    fn omissions(&self) -> Vec<String>;
}
