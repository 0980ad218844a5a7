//! The finals as the audience has them so far.

use std::fs::File;
use std::io::BufReader;

use botyard_league::Folder;
use botyard_runner::replay::Replay;
use rusqlite::Connection;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Finals, Line, Outcome, Tie, alias};
use crate::contests::InContest;
use crate::http::{Download, Json, ViewerPage, Visitor};
use crate::store::Store;
use crate::versions::Version;
use crate::{Refusal, Result, Site, matches};

#[derive(Serialize, JsonSchema)]
pub struct Show {
    pub entries: usize,
    /// Whether every match has been played.
    pub ready: bool,
    /// The table is the first stage, and each round of the bracket another.
    pub revealed: usize,
    /// Null until they are ready.
    pub stages: Option<usize>,
    /// How many of the table go on to the bracket.
    pub bracket_size: usize,
    /// The round robin, the best first.
    pub table: Vec<Place>,
    pub rounds: Vec<Vec<Meeting>>,
}

#[derive(Serialize, JsonSchema)]
pub struct Place {
    #[serde(flatten)]
    pub entry: Entry,
    /// A win is 1, and a draw a half.
    pub points: f64,
    pub matches: u64,
    /// In Elo above the finalists' mean.
    pub rating: i32,
    pub rating_interval: [i32; 2],
    pub rank_range: [usize; 2],
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct Entry {
    /// The version's.
    pub id: i64,
    pub name: String,
    pub version: u32,
}

#[derive(Serialize, JsonSchema)]
pub struct Meeting {
    /// The higher seed first. A bye has one.
    pub bots: Vec<Entry>,
    pub points: Vec<f64>,
    /// A version's id.
    pub winner: i64,
    /// Their numbers, by which they can be watched.
    pub matches: Vec<u64>,
}

impl Meeting {
    /// Whether the tie-break decided it.
    pub fn is_level(&self) -> bool {
        self.bots.len() == 2 && self.points[0] == self.points[1]
    }
}

impl Show {
    pub fn of(db: &Connection, finals: &Finals) -> Result<Self> {
        let entry =
            |id| Version::get(db, id).map(|Version { name, number, .. }| Entry { id, name, version: number });
        let place = |Line { version, points, matches, rating, rating_interval, rank_range }| {
            Ok(Place { entry: entry(version)?, points, matches, rating, rating_interval, rank_range })
        };
        let meeting = |Tie { versions, points, winner, matches }| {
            Ok(Meeting {
                bots: versions.into_iter().map(entry).collect::<Result<_>>()?,
                points,
                winner,
                matches: matches.collect(),
            })
        };
        let Outcome { table, rounds, .. } = finals.shown().unwrap_or_default();
        Ok(Self {
            entries: finals.plan.versions.len(),
            ready: finals.stages().is_some(),
            revealed: finals.revealed,
            stages: finals.stages(),
            bracket_size: finals.plan.bracket_size,
            table: table.into_iter().map(place).collect::<Result<_>>()?,
            rounds: rounds
                .into_iter()
                .map(|round| round.into_iter().map(meeting).collect())
                .collect::<Result<_>>()?,
        })
    }

    /// Those who went out in one round share a place. `None` until the end, and for a version that is no finalist.
    pub fn place_of(&self, version: i64) -> Option<usize> {
        let in_table = self
            .table
            .iter()
            .position(|place| place.entry.id == version)
            .filter(|_| self.stages == Some(self.revealed))?;
        let is_lost =
            |meeting: &Meeting| meeting.winner != version && meeting.bots.iter().any(|bot| bot.id == version);
        Some(match self.rounds.iter().find(|round| round.iter().any(is_lost)) {
            Some(round) => round.len() + 1,
            None if in_table < self.bracket_size => 1,
            None => in_table + 1,
        })
    }
}

pub fn describe(site: &Site, _: Visitor, at: InContest, (): ()) -> Result<Json<Show>> {
    site.store.read(|db| Show::of(db, &Finals::get(db, &at.contest)?)).map(Json)
}

#[derive(Deserialize, JsonSchema)]
pub struct OfMatch {
    contest: String,
    number: u32,
}

/// One that is not revealed is refused just as one that does not exist.
pub fn replay(store: &Store, contest: &str, number: u64) -> Result<Replay> {
    let (finals, versions) = store.read(|db| {
        let finals = Finals::get(db, contest)?;
        let tie = finals
            .shown()
            .and_then(|shown| shown.rounds.into_iter().flatten().find(|tie| tie.matches.contains(&number)));
        let tie = tie.ok_or_else(|| Refusal::missing("no such match has been revealed"))?;
        Ok((finals, tie.versions.into_iter().map(|id| Version::get(db, id)).collect::<Result<Vec<_>>>()?))
    })?;
    let path = finals
        .folder(store)
        .join(finals.shown().unwrap_or_default().bracket)
        .join(Folder::replay_name(number));
    let mut replay = Replay::read(BufReader::new(File::open(&path).map_err(Refusal::of_file(&path))?))
        .map_err(Refusal::of_host)?;
    let name = |bot: &botyard_runner::BotResult| {
        versions.iter().find(|version| alias(version) == bot.name).map(|version| version.name.clone())
    };
    let names = Vec::from_iter(replay.header.result.bots.iter().map(name));
    replay.rename(|side| names[side].clone().unwrap_or_default());
    Ok(replay)
}

pub fn download(site: &Site, _: Visitor, at: OfMatch, (): ()) -> Result<Download> {
    Ok(Download {
        name: format!("final-{}.replay", at.number),
        content: replay(&site.store, &at.contest, at.number.into())?.to_bytes(),
    })
}

pub fn watch(site: &Site, _: Visitor, at: OfMatch, (): ()) -> Result<ViewerPage> {
    Ok(matches::viewer(&replay(&site.store, &at.contest, at.number.into())?))
}
