use std::io;
use std::time::Duration;

use botyard_core::{Fault, Framing, Limits, Notebook, Outbox, Seed};

use crate::Guest;

/// Carries messages to one bot for one match. It knows no game. Dropping it ends the bot.
pub trait Link: Send {
    /// Opens a stage. It may send and clear the outbox now, so that the bot thinks while others are asked.
    fn post(&mut self, _stage: Stage, _outbox: &mut Outbox) {}

    /// Sends the outbox, then hands over the bot's messages until `hear` has its answer or time is up.
    fn ask(
        &mut self,
        stage: Stage,
        outbox: &Outbox,
        notebook: &mut Notebook,
        hear: Hear,
    ) -> Result<(), LinkError>;

    /// For real-time play: like `ask`, but hands over only what has already come, and may find no answer.
    fn skim(
        &mut self,
        stage: Stage,
        outbox: &Outbox,
        notebook: &mut Notebook,
        hear: Hear,
    ) -> Result<(), LinkError> {
        self.ask(stage, outbox, notebook, hear)
    }

    /// Sends the last messages, and collects what the bot still has to say for its log.
    fn finish(&mut self, outbox: &Outbox, notebook: &mut Notebook);
}

/// Returns true once a message is the answer.
pub type Hear<'a> = &'a mut dyn FnMut(&[u8], &mut Notebook) -> bool;

/// Makes a fresh [`Link`] for each seat of each match.
pub trait Connector: Send + Sync {
    fn connect(&self, terms: &Terms) -> io::Result<Box<dyn Link>>;

    fn traits(&self) -> Traits;

    /// The host's half of the wire for the link just made, if a lobby has greeted the bot already.
    fn greeted(&self) -> Option<Guest> {
        None
    }
}

/// What a link needs to know of its match. A link declares its bot's work in the notebook.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    pub deadlines: Deadlines,
    pub limits: Limits,
    /// The bot's own seed.
    pub seed: Seed,
    pub step_seconds: f32,
    /// [`Kit::worker`](botyard_core::Kit::worker).
    pub worker: Option<&'static str>,
    /// The framing of the game's own wire, if it has one.
    pub framing: Option<Framing>,
}

impl Terms {
    /// What a native or remote bot pays for this much time.
    pub fn work_for(&self, time: Duration) -> u64 {
        (time.as_micros() as u64).saturating_mul(self.limits.work_per_microsecond)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Traits {
    /// It is metered by work, so the same seed gives the same match.
    pub repeatable: bool,
    pub speaks: Speaks,
    /// It runs as a child process.
    pub local_process: bool,
    /// It dialled in to a host, so real-time play does not wait for it.
    pub remote: bool,
}

/// A game that lacks the dialect speaks the JSON protocol instead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Speaks {
    #[default]
    Json,
    Http,
    Wire,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Startup,
    Turn(u32),
}

impl std::fmt::Display for Stage {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Startup => write!(formatter, "start-up"),
            Self::Turn(step) => write!(formatter, "step {step}"),
        }
    }
}

/// `None` waits for ever.
#[derive(Clone, Copy, Debug, Default)]
pub struct Deadlines {
    pub startup: Option<Duration>,
    pub turn: Option<Duration>,
}

impl Deadlines {
    pub fn of(self, stage: Stage) -> Option<Duration> {
        match stage {
            Stage::Startup => self.startup,
            Stage::Turn(_) => self.turn,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    /// The bot's doing: it is part of the result.
    #[error("{0}")]
    Fault(Fault),
    /// Our doing: there is no result.
    #[error(transparent)]
    Host(#[from] io::Error),
}

impl From<Fault> for LinkError {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}
