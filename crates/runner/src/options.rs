use std::time::Duration;

use botyard_core::{Keep, Limits};
use serde::{Deserialize, Serialize};

use crate::Deadlines;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub team_size: usize,
    pub timeout: Timeout,
    /// Makes a replay, with the bots' logs and drawings.
    pub record: bool,
    /// Adds where each bot's program stood at each step, for bots that can say.
    pub trace: bool,
    /// Stops after the first step that has a fault or a correction.
    pub strict: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { team_size: 1, timeout: Timeout::default(), record: false, trace: false, strict: false }
    }
}

impl Options {
    pub(crate) fn keep(self) -> Keep {
        match (self.record, self.trace) {
            (false, _) => Keep::Nothing,
            (true, false) => Keep::Notes,
            (true, true) => Keep::NotesAndTraces,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Timeout {
    #[default]
    OfGame,
    PerTurn(Duration),
    Never,
}

impl Timeout {
    pub(crate) fn deadlines(self, limits: Limits) -> Deadlines {
        let turn = match self {
            Self::OfGame => Duration::from_millis(limits.turn_ms),
            Self::PerTurn(turn) => turn,
            Self::Never => return Deadlines::default(),
        };
        Deadlines { startup: Some(turn.max(Duration::from_millis(limits.startup_ms))), turn: Some(turn) }
    }
}
