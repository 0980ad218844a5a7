//! Leaderboards. Each is written once when it changes, and served from memory.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::{Arc, RwLock};

use axum::http::HeaderMap;
use axum::response::Response;
use botyard_league::Record;
use schemars::{JsonSchema, SchemaGenerator};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::season::{ANCHOR, Entry, Rated, Season};
use crate::contests::{self, Contest, InContest};
use crate::http::{JSON, Json, Output, Prepared, Visitor};
use crate::store::{Sql, to_json};
use crate::versions::Version;
use crate::{Result, Site};

#[derive(Serialize, JsonSchema)]
struct Leaderboard<'a> {
    contest: &'a str,
    season: u32,
    /// Rated ones.
    matches: u64,
    /// The bot whose rating is 0.
    anchor: &'static str,
    /// The best first.
    standings: &'a [Standing],
    /// Entries that wait for their first rating.
    unrated: Vec<Unrated>,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct Standing {
    /// The team's.
    pub name: String,
    pub version: u32,
    /// The version's.
    pub id: i64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// In Elo above the anchor.
    pub rating: i32,
    /// Covers the true rating 95% of the time.
    pub rating_interval: [i32; 2],
    /// The best and the worst rank that the results allow.
    pub rank_range: [usize; 2],
    /// Until then its rating is provisional.
    pub settled: bool,
}

#[derive(Serialize, JsonSchema)]
struct Unrated {
    name: String,
    version: u32,
    id: i64,
}

pub struct Board {
    pub season: i64,
    pub standings: Vec<Standing>,
    pub teams: usize,
    pub unsettled: usize,
    json: Prepared,
}

impl Board {
    pub fn of(season: &Season) -> Self {
        let (mut standings, mut unrated) = (Vec::new(), Vec::new());
        for entry @ Entry { version: Version { id, name, number, .. }, rated, .. } in season.entries.values()
        {
            let (name, version, id) = (name.clone(), *number, *id);
            let Some(Rated { rating, career }) = rated else {
                unrated.push(Unrated { name, version, id });
                continue;
            };
            let Record { wins, draws, losses } = career.record;
            let (rating_interval, rank_range, settled) =
                (rating.rating_interval, rating.rank_range, season.is_settled(entry));
            standings.push(Standing {
                name,
                version,
                id,
                wins,
                draws,
                losses,
                rating: rating.rating,
                rating_interval,
                rank_range,
                settled,
            });
        }
        standings.sort_by_key(|standing| Reverse(standing.rating));
        let Contest { id: contest, season_number, .. } = &season.contest;
        let leaderboard = Leaderboard {
            contest,
            season: *season_number,
            matches: season.matches,
            anchor: ANCHOR,
            standings: &standings,
            unrated,
        };
        Self {
            json: Prepared::new(JSON, to_json(&leaderboard)),
            season: season.contest.season,
            teams: season.entries.values().filter(|entry| entry.version.team.is_some()).count(),
            unsettled: season
                .entries
                .values()
                .filter(|entry| entry.playable && !season.is_settled(entry))
                .count(),
            standings,
        }
    }
}

impl Output for Arc<Board> {
    fn write(self, request: &HeaderMap) -> Response {
        self.json.write(request)
    }

    fn describe(schemas: &mut SchemaGenerator) -> Value {
        <Json<Leaderboard> as Output>::describe(schemas)
    }
}

#[derive(Default)]
pub struct Boards {
    present: RwLock<BTreeMap<String, Arc<Board>>>,
    past: RwLock<BTreeMap<i64, Arc<Board>>>,
}

impl Boards {
    pub fn get(&self, contest: &str) -> Option<Arc<Board>> {
        self.present.read().expect("no panic").get(contest).cloned()
    }

    pub fn publish(&self, season: &Season) -> Arc<Board> {
        let board = Arc::new(Board::of(season));
        self.present.write().expect("no panic").insert(season.contest.id.clone(), board.clone());
        board
    }

    /// They hold names, which may have changed.
    pub fn forget_the_past(&self) {
        self.past.write().expect("no panic").clear();
    }
}

pub fn present(site: &Site, _: Visitor, at: InContest, (): ()) -> Result<Arc<Board>> {
    let ids = || site.boards.present.read().expect("no panic").keys().cloned().collect();
    site.boards.get(&at.contest).ok_or_else(|| contests::no_such_contest(ids()))
}

#[derive(Deserialize, JsonSchema)]
pub struct OfSeason {
    contest: String,
    /// Counts from 1.
    season: u32,
}

pub fn past(site: &Site, visitor: Visitor, at: OfSeason, (): ()) -> Result<Arc<Board>> {
    let (contest, id) = site.store.read(|db| {
        Ok((Contest::get(db, &at.contest)?, contests::season(db, &at.contest, Some(at.season))?))
    })?;
    if id == contest.season {
        return present(site, visitor, InContest { contest: at.contest }, ());
    }
    if let Some(board) = site.boards.past.read().expect("no panic").get(&id) {
        return Ok(board.clone());
    }
    let season = site.store.read(|db| {
        let ended = db.number(
            "SELECT began FROM seasons WHERE contest = ? AND number = ? + 1",
            (&at.contest, at.season),
        )?;
        Season::fitted(db, Contest { season: id, season_number: at.season, ..contest }, ended)
    })?;
    Ok(site.boards.past.write().expect("no panic").entry(id).or_insert(Arc::new(Board::of(&season))).clone())
}
