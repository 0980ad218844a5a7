//! What goes through the queues, as JSON. Whatever is large or shared is named by its hash.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{Nats, hash_of};
use crate::{Failure, Fixture, Outcome, Outcomes, Player};

/// Well within the megabyte that NATS allows by default.
const MOST_INLINE_BYTES: usize = 256 << 10;

#[derive(Serialize, Deserialize)]
pub struct Order {
    pub coordinator: String,
    pub ticket: u64,
    pub rulebook: String,
    pub players: Vec<Player>,
    pub fixtures: Vec<Fixture>,
}

#[derive(Serialize, Deserialize)]
pub struct Report {
    pub ticket: u64,
    content: Content,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Content {
    Played(Vec<Outcome>),
    /// An object: a line of JSON, with the outcomes and the length of each replay, and then the replays.
    Stored(String),
    SetAside(Failure),
}

pub fn reports_subject(coordinator: &str) -> String {
    format!("botyard.reports.{coordinator}")
}

impl Report {
    pub async fn write(nats: &Nats, ticket: u64, outcomes: Outcomes) -> Result<Vec<u8>> {
        let report = Self { ticket, content: outcomes.map_or_else(Content::SetAside, Content::Played) };
        let inline = serde_json::to_vec(&report)?;
        let Content::Played(outcomes) = &report.content else { return Ok(inline) };
        let lengths = Vec::from_iter(outcomes.iter().map(|outcome| outcome.replay.len()));
        if inline.len() <= MOST_INLINE_BYTES && lengths.iter().all(|&length| length == 0) {
            return Ok(inline);
        }
        let mut object = serde_json::to_vec(&(outcomes, lengths))?;
        object.push(b'\n');
        outcomes.iter().for_each(|outcome| object.extend(&outcome.replay));
        let name = hash_of(&object);
        nats.put(&name, &object).await?;
        Ok(serde_json::to_vec(&Self { ticket, content: Content::Stored(name) })?)
    }

    /// The object that holds its outcomes, if one does.
    pub fn object(&self) -> Option<String> {
        if let Content::Stored(name) = &self.content { Some(name.clone()) } else { None }
    }

    pub async fn outcomes(self, nats: &Nats) -> Result<Outcomes> {
        let object = match self.content {
            Content::Played(outcomes) => return Ok(Ok(outcomes)),
            Content::SetAside(failure) => return Ok(Err(failure)),
            Content::Stored(name) => nats.get(&name).await?,
        };
        let mut parts = object.splitn(2, |&byte| byte == b'\n');
        let (mut outcomes, lengths): (Vec<Outcome>, Vec<usize>) =
            serde_json::from_slice(parts.next().unwrap_or_default())?;
        let mut replays = parts.next().unwrap_or_default();
        for (outcome, length) in outcomes.iter_mut().zip(lengths) {
            outcome.replay = replays.split_off(..length).context("a report is cut short")?.into();
        }
        Ok(Ok(outcomes))
    }
}
