//! Many matches stepped together, in each of which the caller plays some seats through flat buffers.
//!
//! A buffer has a *row* for each of the caller's seats, match after match.

mod episode;
mod matches;
mod order;
mod team;

use std::num::{NonZeroU32, NonZeroUsize};

use botyard_core::encode::{Control, Numbers, RewardPart};
use botyard_core::scene::Scene;
use botyard_core::{Encode, Seat, Seed};
use serde_json::Value;

pub(crate) use self::matches::new;
use crate::{Entrant, MatchResult, Options, PlayError, Played};

/// From -1 for coming last to 1 for coming first, given once as a match ends.
const WIN: RewardPart = RewardPart::new("win", 1.0);

/// What a game's numbers mean.
#[derive(Clone, Debug)]
pub struct Codes {
    pub features: Vec<String>,
    pub controls: &'static [Control],
    pub reward_parts: Vec<RewardPart>,
}

impl Codes {
    pub(crate) fn of<G: Encode>() -> Self {
        let reward_parts = [G::REWARD_PARTS, &[WIN]].concat();
        Self { features: G::feature_names(), controls: G::CONTROLS, reward_parts }
    }
}

#[derive(Clone)]
pub struct Plan {
    pub matches: usize,
    /// One for each team. It fills those of the team's seats that are not the caller's.
    pub entrants: Vec<Entrant>,
    pub options: Options,
    /// The caller's, in the order of their rows.
    pub seats: Vec<Seat>,
    /// The loadout of each of the caller's seats.
    pub setup: Option<Value>,
    /// Replace the weights of the reward's parts, by name.
    pub weights: Vec<(String, f32)>,
    /// For how many of a seat's turns an action stands.
    pub frame_skip: NonZeroU32,
    pub threads: NonZeroUsize,
}

impl Plan {
    pub fn new(matches: usize, entrants: Vec<Entrant>, seats: Vec<Seat>) -> Self {
        Self {
            matches,
            entrants,
            options: Options::default(),
            seats,
            setup: None,
            weights: Vec::new(),
            frame_skip: NonZeroU32::MIN,
            threads: NonZeroUsize::MIN,
        }
    }
}

/// One for each row. That of a seat which is not to act is ignored.
#[derive(Clone, Copy)]
pub enum Actions<'a> {
    Numbers(Numbers<'a>),
    /// The game's own actions, as a bot would write them.
    Json(&'a [String]),
}

/// Where a step leaves what came of it.
pub struct Feedback<'a> {
    pub features: &'a mut [f32],
    pub rewards: &'a mut [f32],
    pub to_act: &'a mut [bool],
    /// The rules ended the match, or put the seat out before its end.
    pub terminated: &'a mut [bool],
    /// The match reached its limit with the seat still in play.
    pub truncated: &'a mut [bool],
}

#[derive(Debug, thiserror::Error)]
pub enum StepError {
    /// Nothing was stepped.
    #[error("{problem}")]
    Action { row: usize, problem: String },
    #[error("there is no match to step: call reset() first")]
    NoMatch,
    /// Every match is abandoned.
    #[error(transparent)]
    Play(#[from] PlayError),
}

/// Where a new match gets its seed.
#[derive(Clone, Copy, Debug)]
pub enum Restart {
    /// This place in a seed's series. Place 0 is the seed itself.
    At(Seed, u64),
    Next,
    /// The match goes on.
    Keep,
}

pub trait Batch: Send {
    /// Takes one for each match, and plays each new one until the caller is to act.
    fn restart(&mut self, restarts: &[Restart]) -> Result<(), PlayError>;

    /// The rewards are 0.
    fn observe(&self, feedback: Feedback) -> Result<(), StepError>;

    /// Plays each match on until the caller is to act again. One that had ended gives way to the next.
    fn step(&mut self, actions: Actions, feedback: Feedback) -> Result<(), StepError>;

    /// Ends every match and its bots.
    fn abandon(&mut self);

    fn get(&self, index: usize) -> Option<&dyn Position>;

    /// The first fault of any bot in any match so far.
    fn first_fault(&self) -> Option<&str>;
}

/// One match of a batch, as it stands.
pub trait Position {
    /// Nobody has a rank until the match is over.
    fn result(&self) -> MatchResult;

    /// Present from the end of a match to the start of the next.
    fn played(&self) -> Option<&Played>;

    fn seats(&self) -> usize;

    fn brief(&self, seat: Seat) -> String;

    fn observation(&self, seat: Seat) -> String;

    fn scene(&self) -> Scene;

    /// A batch of this match alone, in which the caller plays every seat.
    fn fork(&self) -> Box<dyn Batch>;
}
