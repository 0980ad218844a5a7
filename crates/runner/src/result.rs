use botyard_core::{FaultKind, Seat, Seed};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchResult {
    pub game: String,
    pub rules: u32,
    pub seed: Seed,
    pub steps: u32,
    #[serde(with = "hex")]
    pub digest: u64,
    /// Whether the same seed and bots are sure to give this match again.
    pub repeatable: bool,
    pub ended: Ending,
    /// Indexed by team.
    pub bots: Vec<BotResult>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Decided,
    Limit,
    /// Strict play met a fault or a correction, so nobody has a rank.
    Stopped,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BotResult {
    pub name: String,
    pub rank: Option<u32>,
    pub score: Option<i64>,
    pub commands: u64,
    pub corrections: u64,
    pub faults: FaultCounts,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first_fault: Option<FirstFault>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first_correction: Option<FirstCorrection>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FirstFault {
    pub seat: Seat,
    pub step: u32,
    pub kind: FaultKind,
    /// Private to the bot, as it may quote its log.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}

impl std::fmt::Display for FirstFault {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}", self.kind)?;
        self.detail.iter().try_for_each(|detail| write!(formatter, ": {detail}"))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FirstCorrection {
    pub seat: Seat,
    pub step: u32,
    pub cause: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FaultCounts {
    pub timeout: u64,
    pub malformed: u64,
    pub crash: u64,
    pub budget: u64,
}

impl FaultCounts {
    pub fn add(&mut self, kind: FaultKind, count: u64) {
        *match kind {
            FaultKind::Timeout => &mut self.timeout,
            FaultKind::Malformed => &mut self.malformed,
            FaultKind::Crash => &mut self.crash,
            FaultKind::Budget => &mut self.budget,
        } += count;
    }

    pub fn total(self) -> u64 {
        self.iter().map(|(_, count)| count).sum()
    }

    /// The kinds that happened.
    pub fn iter(self) -> impl Iterator<Item = (FaultKind, u64)> {
        use FaultKind::{Budget, Crash, Malformed, Timeout};
        [(Timeout, self.timeout), (Malformed, self.malformed), (Crash, self.crash), (Budget, self.budget)]
            .into_iter()
            .filter(|&(_, count)| count > 0)
    }
}

impl MatchResult {
    /// As anyone may see it.
    pub fn without_details(mut self) -> Self {
        for first in self.bots.iter_mut().filter_map(|bot| bot.first_fault.as_mut()) {
            first.detail = None;
        }
        self
    }

    /// The team that alone has rank 1.
    pub fn winner(&self) -> Option<usize> {
        let mut firsts = self.bots.iter().enumerate().filter(|(_, bot)| bot.rank == Some(1));
        firsts.next().filter(|_| firsts.next().is_none()).map(|(team, _)| team)
    }
}

mod hex {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(digest: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{digest:016x}"))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        u64::from_str_radix(&String::deserialize(deserializer)?, 16).map_err(D::Error::custom)
    }
}
