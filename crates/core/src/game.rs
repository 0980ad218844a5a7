use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::scene::Scene;
use crate::{Digest, FaultKind, GameJson, Report, Seat, SeatSet, Seed, Team};

/// A value that can cross a wire and describe itself.
pub trait Data: Clone + Serialize + DeserializeOwned + JsonSchema + Send + Sync + 'static {}

impl<T: Clone + Serialize + DeserializeOwned + JsonSchema + Send + Sync + 'static> Data for T {}

/// A synchronous state machine: it names the seats that may act, and consumes one input per seat.
pub trait Game: Clone + Send + 'static {
    const INFO: Info;
    /// Every tunable number. Doc comments and `#[schemars(range(..))]` become the settings' help and bounds.
    type Config: Data + Default;
    /// What a seat is told once, before the first step.
    type Brief: Data;
    /// What a seat may choose before the first step, such as a loadout.
    type Setup: Data;
    /// All that one seat may know now, and nothing more.
    type Obs: Data + Default;
    type Action: Data;

    /// `teams` holds the team of each seat.
    fn new(config: &Self::Config, teams: &[Team], seed: Seed) -> Result<Self, SetupError>;

    fn brief(&self, seat: Seat) -> Self::Brief;

    fn equip(&mut self, _seat: Seat, _setup: &Self::Setup, _report: &mut Report) {}

    fn to_act(&self) -> SeatSet;

    /// Whether the seat will never be asked again, though the match may go on. A wire may hang up on it.
    fn is_out(&self, _seat: Seat) -> bool {
        false
    }

    /// Overwrites `obs`, which may hold any earlier observation and is passed in so that its buffers are reused.
    fn observe(&self, seat: Seat, obs: &mut Self::Obs);

    /// False if the action holds a NaN or an infinity. Such an action is a fault, and never reaches `step`.
    fn is_finite(action: &Self::Action) -> bool;

    /// `inputs` is indexed by seat. Whatever the rules change about an action goes in `report`.
    fn step(&mut self, inputs: &[Input<Self::Action>], report: &mut Report);

    fn outcome(&self) -> Option<Outcome>;

    /// Feeds in the state that a step can change. A change in what this writes needs a new rules version.
    fn digest(&self, digest: &mut Digest);

    fn draw(&self, scene: &mut Scene);

    /// Draws what never changes, such as a large board. A replay holds it once. Its ids are not `draw`'s.
    fn backdrop(&self, _scene: &mut Scene) {}

    /// May [`prefetch`](crate::cache::prefetch) what a step uses on the heap, which speeds up large batches.
    #[inline]
    fn prefetch(&self) {}

    /// What a replay keeps for the game's [log formats](crate::LogFormat): how the match begins or, after a
    /// step, what that step did.
    fn minutes(&self) -> Option<GameJson> {
        None
    }
}

#[derive(Clone, Debug)]
pub struct Info {
    pub id: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    /// Goes up whenever the same config, seed and inputs would give another match.
    pub rules: u32,
    pub teams: RangeInclusive<usize>,
    pub team_size: RangeInclusive<usize>,
    /// How long the viewer shows a step, after any beats that the step reported. A sandboxed bot's clock
    /// moves on by this much with each step.
    pub step_seconds: f32,
    pub limits: Limits,
}

/// What a bot outside the process is allowed.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub startup_ms: u64,
    pub turn_ms: u64,
    pub reply_bytes: usize,
    /// The fuel of a wasm or JavaScript bot. One unit is about one wasm instruction.
    pub startup_work: u64,
    pub turn_work: u64,
    /// What a native or remote bot pays for its time. At 0, thinking is free and nobody is timed for it.
    pub work_per_microsecond: u64,
}

impl Limits {
    pub const USUAL: Self = Self {
        startup_ms: 10_000,
        turn_ms: 1_000,
        reply_bytes: 64 << 10,
        startup_work: 2_000_000_000,
        turn_work: 200_000_000,
        work_per_microsecond: 0,
    };
}

/// Thinking time and the penalty for a fault are rules, so both reach the game and the replay.
#[derive(Clone, Debug, PartialEq)]
pub enum Input<A> {
    /// The seat was not asked.
    Idle,
    Act {
        action: A,
        work: u64,
    },
    /// Only the kind: a fault's details are private to its bot, and may differ between machines.
    Failed(FaultKind),
}

/// The [`Game::Setup`] of a game with nothing to choose.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct NoSetup {}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Indexed by team.
    pub placings: Vec<Placing>,
    /// Whether a limit on steps, rather than play, settled the match.
    pub by_limit: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placing {
    /// Counts from 1. Ties share a rank.
    pub rank: u32,
    pub score: i64,
}

impl Outcome {
    /// Ranks teams, given as `(merit, score)`, from the greatest merit down.
    pub fn ranked<M: PartialOrd>(teams: &[(M, i64)], by_limit: bool) -> Self {
        let place = |(merit, score): &(M, i64)| Placing {
            rank: 1 + teams.iter().filter(|(other, _)| other > merit).count() as u32,
            score: *score,
        };
        Self { placings: teams.iter().map(place).collect(), by_limit }
    }
}

/// Why no match can be made from these settings. It names the setting or the place in the file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(pub String);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_share_a_rank_and_the_next_is_skipped() {
        let outcome = Outcome::ranked(&[(5, 0), (9, 0), (9, 0), (1, 0)], false);
        assert_eq!(outcome.placings.iter().map(|placing| placing.rank).collect::<Vec<_>>(), [3, 1, 1, 4]);
    }
}
