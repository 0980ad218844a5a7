use std::io;
use std::time::Duration;

use botyard_core::{Fault, Notebook, Outbox};

/// Carries messages to one bot for one match. It knows no game. Dropping it ends the bot.
pub trait Link: Send {
    /// Sends the outbox, then hands over the bot's messages until `hear` has its answer or time is up.
    fn ask(
        &mut self,
        stage: Stage,
        outbox: &Outbox,
        notebook: &mut Notebook,
        hear: Hear,
    ) -> Result<(), LinkError>;

    /// Sends the last messages, and collects what the bot still has to say for its log.
    fn finish(&mut self, outbox: &Outbox, notebook: &mut Notebook);
}

/// Returns true once a message is the answer.
pub type Hear<'a> = &'a mut dyn FnMut(&[u8], &mut Notebook) -> bool;

/// Makes a fresh [`Link`] for each seat of each match.
pub trait Connector: Send + Sync {
    fn connect(&self, deadlines: Deadlines, reply_bytes: usize) -> io::Result<Box<dyn Link>>;

    fn traits(&self) -> Traits;
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Traits {
    /// It is metered by work, so the same seed gives the same match.
    pub repeatable: bool,
    /// It speaks the game's HTTP dialect, if there is one.
    pub http: bool,
    /// It runs as a child process.
    pub local_process: bool,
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
