//! Contests, and the seasons into which a change of rules divides them.

mod deadlines;
pub mod pages;
mod spec;

use std::sync::Arc;

use botyard_jobs::Rulebook;
use botyard_runner::AnyGame;
use rusqlite::Connection;
use schemars::JsonSchema;
use serde::Deserialize;

pub use self::spec::{Map, Milestone, Spec};
use crate::clock::now;
use crate::store::{Sql, from_json, to_json};
use crate::{Refusal, Result};

#[derive(Deserialize, JsonSchema)]
pub struct InContest {
    pub contest: String,
}

/// A contest in its present season.
#[derive(Clone, Deserialize)]
pub struct Contest {
    pub id: String,
    #[serde(deserialize_with = "from_json")]
    pub spec: Spec,
    /// From which its milestones and finals take their seeds.
    pub(crate) secret: botyard_core::Seed,
    pub season: i64,
    pub season_number: u32,
    #[serde(deserialize_with = "from_json")]
    pub rulebook: Arc<Rulebook>,
}

const CONTESTS: &str = "
    SELECT contests.id, spec, secret, seasons.id AS season, number AS season_number, rulebook
    FROM contests JOIN seasons ON seasons.id = (SELECT max(id) FROM seasons WHERE contest = contests.id)";

impl Contest {
    pub fn all(db: &Connection) -> Result<Vec<Self>> {
        db.all(&format!("{CONTESTS} ORDER BY contests.rowid"), [])
    }

    pub fn find(db: &Connection, id: &str) -> Result<Option<Self>> {
        db.one(&format!("{CONTESTS} WHERE contests.id = ?"), [id])
    }

    pub fn get(db: &Connection, id: &str) -> Result<Self> {
        Self::find(db, id)?
            .ok_or_else(|| no_such_contest(db.all("SELECT id FROM contests", []).unwrap_or_default()))
    }

    /// Fails only if this Botyard cannot play by the contest's settings.
    pub fn game(&self) -> Result<&'static dyn AnyGame> {
        self.rulebook.game().map_err(Refusal::conflict)
    }
}

pub fn no_such_contest(ids: Vec<String>) -> Refusal {
    Refusal::missing(format!("there is no such contest; this server has: {}", ids.join(", ")))
}

/// Makes or changes a contest. If its matches would now differ, a new season begins.
pub fn save(db: &Connection, id: &str, spec: &Spec) -> Result<Contest> {
    let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-';
    if !(1..=40).contains(&id.len()) || !id.bytes().all(is_plain) || id.starts_with('-') {
        return Err(Refusal::bad("a contest's id is 1 to 40 small letters, digits and hyphens"));
    }
    let (rulebook, before) = (spec.rulebook()?, Contest::find(db, id)?);
    if before.as_ref().is_some_and(|before| before.spec.game != spec.game) {
        return Err(Refusal::conflict("a contest keeps its game; make another"));
    }
    let moves_deadline = before.as_ref().is_some_and(|before| {
        before.spec.moment(&before.spec.deadline).ok() != spec.moment(&spec.deadline).ok()
    });
    if moves_deadline && db.number("SELECT 1 FROM finals WHERE contest = ?", [id])? == 1 {
        return Err(Refusal::conflict(
            "the finals have frozen the entries; discard them before moving the deadline",
        ));
    }
    db.run(
        "INSERT INTO contests VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET spec = ?2",
        (id, to_json(spec), botyard_runner::random_bits().to_string()),
    )?;
    if before.as_ref().is_none_or(|before| to_json(&before.rulebook) != to_json(&rulebook)) {
        db.run("DELETE FROM bouts WHERE season = ?", [before.as_ref().map(|before| before.season)])?;
        let number = before.map_or(1, |before| before.season_number + 1);
        db.run(
            "INSERT INTO seasons (contest, number, began, team_size, maps, rulebook) VALUES (?, ?, ?, ?, ?, ?)",
            (id, number, now(), spec.team_size, to_json(&spec.map_names()), to_json(&rulebook)),
        )?;
        db.run("INSERT INTO totals (season) VALUES (last_insert_rowid())", [])?;
    }
    for bot in spec.game()?.house() {
        db.run(
            "INSERT INTO versions (contest, number, source, submitted) SELECT ?1, 1, ?2, ?3
             WHERE NOT EXISTS (SELECT 1 FROM versions WHERE contest = ?1 AND team IS NULL AND source = ?2)",
            (id, bot.name, now()),
        )?;
    }
    db.revise()?;
    Contest::get(db, id)
}

/// The id of a season, by its number. `None` is the present one.
pub fn season(db: &Connection, contest: &str, number: Option<u32>) -> Result<i64> {
    let sql = "SELECT max(id) FROM seasons WHERE contest = ?1 AND (?2 IS NULL OR number = ?2)";
    let season = db.number(sql, (contest, number))?;
    if season == 0 { Err(Refusal::missing("there is no such contest or season")) } else { Ok(season) }
}
