//! Stored matches. A replay is kept with everyone's logs, and leaves the server with only those of its reader.

use botyard_runner::MatchResult;
use botyard_runner::replay::Replay;
use rusqlite::Connection;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::http::{Caller, Download, Json, ViewerPage, Visitor};
use crate::store::{Sql, Store, from_json};
use crate::versions::{ById, Version};
use crate::{Refusal, Result, Site, contests};

const PAGE: u32 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Win,
    Draw,
    Loss,
}

impl Outcome {
    pub fn of(result: &MatchResult, side: usize) -> Self {
        result.winner().map_or(Self::Draw, |winner| if winner == side { Self::Win } else { Self::Loss })
    }

    pub fn as_str(self) -> &'static str {
        ["win", "draw", "loss"][self as usize]
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Match {
    id: i64,
    contest: String,
    rated: bool,
    ended: i64,
    map: String,
    seed: String,
    steps: u32,
    digest: String,
    /// False once an admin has pruned it.
    has_replay: bool,
    /// In the order of their seats.
    bots: [Side; 2],
}

#[derive(Serialize, JsonSchema)]
struct Side {
    /// The version's.
    id: i64,
    name: String,
    version: u32,
    /// Its first seat, for `replay rerun --seat`.
    seat: usize,
    outcome: Outcome,
    score: Option<i64>,
    faults: u64,
    corrections: u64,
}

#[derive(Deserialize)]
struct Row {
    contest: String,
    rated: bool,
    first: i64,
    second: i64,
    map: String,
    ended: i64,
    team_size: usize,
    has_replay: bool,
    #[serde(deserialize_with = "from_json")]
    result: MatchResult,
}

fn row(db: &Connection, id: i64) -> Result<Row> {
    let sql = "SELECT contest, rated, first, second, maps ->> map AS map, ended, team_size, result,
                      EXISTS (SELECT 1 FROM replays WHERE match = matches.id) AS has_replay
               FROM matches JOIN seasons ON seasons.id = season WHERE matches.id = ?";
    db.one(sql, [id])?.ok_or_else(|| {
        match db.one::<Option<String>>("SELECT failure FROM bouts WHERE id = ? / 2", [id]) {
            Ok(Some(Some(failure))) => {
                Refusal::conflict(format!("this match could not be played: {failure}"))
            }
            Ok(Some(None)) => Refusal::missing("this match has not been played yet"),
            _ => Refusal::missing("there is no such match"),
        }
    })
}

fn get(db: &Connection, id: i64) -> Result<Match> {
    let Row { contest, rated, first, second, map, ended, team_size, has_replay, result } = row(db, id)?;
    let side = |side: usize, id| {
        let (Version { name, number: version, .. }, bot) = (Version::get(db, id)?, &result.bots[side]);
        let (seat, outcome, faults) = (side * team_size, Outcome::of(&result, side), bot.faults.total());
        Ok::<_, Refusal>(Side {
            id,
            name,
            version,
            seat,
            outcome,
            score: bot.score,
            faults,
            corrections: bot.corrections,
        })
    };
    let (seed, digest, bots) =
        (result.seed.to_string(), format!("{:016x}", result.digest), [side(0, first)?, side(1, second)?]);
    Ok(Match { id, contest, rated, ended, map, seed, steps: result.steps, digest, has_replay, bots })
}

pub fn describe(site: &Site, _: Visitor, at: ById, (): ()) -> Result<Json<Match>> {
    site.store.read(|db| get(db, at.id)).map(Json)
}

fn page(db: &Connection, ids: Vec<i64>) -> Result<Json<Vec<Match>>> {
    ids.into_iter().map(|id| get(db, id)).collect::<Result<_>>().map(Json)
}

#[derive(Deserialize, JsonSchema)]
pub struct OfContest {
    contest: String,
    /// By default the present one.
    season: Option<u32>,
    /// A page has 50 matches. For the next, give the last one's id.
    before: Option<i64>,
}

pub fn of_contest(site: &Site, _: Visitor, at: OfContest, (): ()) -> Result<Json<Vec<Match>>> {
    site.store.read(|db| {
        let sql = "SELECT id FROM matches WHERE season = ? AND id < ? ORDER BY id DESC LIMIT ?";
        page(
            db,
            db.all(
                sql,
                (contests::season(db, &at.contest, at.season)?, at.before.unwrap_or(i64::MAX), PAGE),
            )?,
        )
    })
}

#[derive(Deserialize, JsonSchema)]
pub struct OfVersion {
    id: i64,
    /// By default the present one.
    season: Option<u32>,
    /// False lists its challenges instead.
    rated: Option<bool>,
    outcome: Option<Outcome>,
    /// A version's id.
    opponent: Option<i64>,
    /// Whether it had a fault.
    faulty: Option<bool>,
    /// Counts from 0 among the contest's maps.
    map: Option<u32>,
    /// A page has 50 matches. For the next, give the last one's id.
    before: Option<i64>,
}

pub fn of_version(site: &Site, _: Visitor, at: OfVersion, (): ()) -> Result<Json<Vec<Match>>> {
    site.store.read(|db| {
        let season = contests::season(db, &Version::get(db, at.id)?.contest, at.season)?;
        let sql = "SELECT match FROM sides WHERE season = ?1 AND version = ?2 AND rated = ?3 AND match < ?4
                   AND (?5 IS NULL OR outcome = ?5) AND (?6 IS NULL OR opponent = ?6)
                   AND (?7 IS NULL OR faulty = ?7) AND (?8 IS NULL OR map = ?8) ORDER BY match DESC LIMIT ?9";
        let (rated, before, outcome) =
            (at.rated.unwrap_or(true), at.before.unwrap_or(i64::MAX), at.outcome.map(Outcome::as_str));
        page(db, db.all(sql, (season, at.id, rated, before, outcome, at.opponent, at.faulty, at.map, PAGE))?)
    })
}

/// Stored replays name no team, so that a change of name reaches all of them.
pub fn replay(store: &Store, id: i64, caller: Caller) -> Result<Replay> {
    let (stored, versions) = store.read(|db| {
        let Row { first, second, .. } = row(db, id)?;
        Ok((
            db.blob("SELECT replay FROM replays WHERE match = ?", [id])?,
            [Version::get(db, first)?, Version::get(db, second)?],
        ))
    })?;
    let stored = stored.ok_or_else(|| Refusal::missing("an admin has deleted this match's replay"))?;
    let mut replay = Replay::read(&stored[..]).map_err(Refusal::of_host)?;
    replay.keep_notes_of(|side| caller.is_insider(versions[side].team));
    replay.rename(|side| match &versions[side] {
        Version { team: None, name, .. } => name.clone(),
        Version { name, number, .. } => format!("{name} v{number}"),
    });
    Ok(replay)
}

pub fn download(site: &Site, visitor: Visitor, at: ById, (): ()) -> Result<Download> {
    Ok(Download {
        name: format!("match-{}.replay", at.id),
        content: replay(&site.store, at.id, visitor.caller)?.to_bytes(),
    })
}

pub fn watch(site: &Site, visitor: Visitor, at: ById, (): ()) -> Result<ViewerPage> {
    Ok(viewer(&replay(&site.store, at.id, visitor.caller)?))
}

pub fn viewer(replay: &Replay) -> ViewerPage {
    ViewerPage(botyard_web::page(&replay.for_viewer(), None))
}
