//! Finals: a round robin of the frozen entries, and then a bracket of the best.
//!
//! They are worked out in private, as two tournament folders that a restart resumes. Whatever reads them for anyone
//! goes through [`Finals::shown`], which has only the stages that are revealed.

mod judge;
pub mod show;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use botyard_core::Seed;
use botyard_jobs::Rulebook;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

pub use self::judge::judge;
use crate::clock::{in_zone, now};
use crate::contests::Contest;
use crate::store::{FINALS, Sql, Store, from_json, to_json};
use crate::versions::Version;
use crate::{Refusal, Result};

pub const LEAGUE: &str = "league";
/// An older arrival was left by a server that was killed.
const LONGEST_CHECK_SECONDS: i64 = 3600;

#[derive(Deserialize)]
pub struct Finals {
    pub id: i64,
    pub contest: String,
    #[serde(deserialize_with = "from_json")]
    pub plan: Plan,
    attempt: i64,
    pub played: u64,
    pub failure: Option<String>,
    #[serde(deserialize_with = "from_json")]
    outcome: Option<Outcome>,
    pub revealed: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Plan {
    rulebook: Arc<Rulebook>,
    maps: Vec<Option<String>>,
    seed: Seed,
    /// In the order of their submission, which settles ties.
    pub versions: Vec<i64>,
    /// The last change of teams before they began.
    pub last_move: i64,
    games: u32,
    bracket_size: usize,
    pub bracket_games: u32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Outcome {
    /// The best first.
    pub table: Vec<Line>,
    pub rounds: Vec<Vec<Tie>>,
    /// The name of the bracket's folder.
    pub bracket: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Line {
    pub version: i64,
    /// A win is 1, and a draw a half.
    pub points: f64,
    pub matches: u64,
    pub rating: i32,
    pub rating_interval: [i32; 2],
    pub rank_range: [usize; 2],
}

/// A meeting in the bracket. A bye has one version.
#[derive(Clone, Serialize, Deserialize)]
pub struct Tie {
    pub versions: Vec<i64>,
    pub points: Vec<f64>,
    pub winner: i64,
    /// Their numbers in the bracket's folder.
    pub matches: std::ops::Range<u64>,
}

impl Plan {
    pub fn league_matches(&self) -> u64 {
        let entries = self.versions.len() as u64;
        entries * (entries - 1) / 2 * u64::from(self.games)
    }

    pub fn matches(&self) -> u64 {
        self.league_matches()
            + (self.bracket_size.min(self.versions.len()) as u64 - 1) * u64::from(self.bracket_games)
    }
}

/// What the finals' files call a team, so that they hold no name.
pub fn alias(version: &Version) -> String {
    format!("team-{:04}", version.team.unwrap_or_default())
}

impl Finals {
    pub fn find(db: &Connection, contest: &str) -> Result<Option<Self>> {
        db.one("SELECT id, contest, plan, attempt, played, failure, coalesce(outcome, 'null') AS outcome, revealed FROM finals WHERE contest = ?", [contest])
    }

    pub fn get(db: &Connection, contest: &str) -> Result<Self> {
        Self::find(db, contest)?
            .ok_or_else(|| Refusal::missing("this contest's finals have not been started"))
    }

    pub fn folder(&self, store: &Store) -> PathBuf {
        store.folder.join(FINALS).join(self.id.to_string())
    }

    /// The table is the first, and each round of the bracket another. `None` until they are worked out.
    pub fn stages(&self) -> Option<usize> {
        self.outcome.as_ref().map(|outcome| 1 + outcome.rounds.len())
    }

    pub fn is_all_revealed(&self) -> bool {
        self.stages() == Some(self.revealed)
    }

    pub fn shown(&self) -> Option<Outcome> {
        let Outcome { table, rounds, bracket } = self.outcome.as_ref()?;
        Some(Outcome {
            bracket: bracket.clone(),
            table: table.clone(),
            rounds: rounds[..self.revealed.checked_sub(1)?].into(),
        })
    }

    /// For the organiser's own eyes, at the server's shell.
    pub fn peek(self) -> Self {
        Self { revealed: self.stages().unwrap_or(0), ..self }
    }
}

/// Once finals have begun it is the one that they froze.
pub fn counting_entry(
    db: &Connection,
    contest: &Contest,
    finals: Option<&Finals>,
    team: i64,
) -> Result<Option<Version>> {
    let Some(finals) = finals else { return contest.final_entry(db, team) };
    let versions: Vec<Version> =
        db.all("SELECT * FROM named_versions WHERE contest = ? AND team = ?", (&contest.id, team))?;
    Ok(versions.into_iter().find(|version| finals.plan.versions.contains(&version.id)))
}

/// Freezes the entries, and leaves the rest to the server. Finals that failed go on where they stopped.
pub fn start(db: &Connection, contest: &Contest) -> Result<()> {
    if let Some(finals) = Finals::find(db, &contest.id)? {
        let resumed =
            db.run("UPDATE finals SET failure = NULL WHERE id = ? AND failure IS NOT NULL", [finals.id])?;
        return if resumed == 1 {
            Ok(())
        } else {
            Err(Refusal::conflict("these finals have been started already"))
        };
    }
    let (mut versions, last_move) = (Vec::new(), db.number("SELECT max(id) FROM memberships", [])?);
    for team in BTreeSet::from_iter(contest.teams_that_count(db, last_move)?.into_values()) {
        if contest.is_disqualified(db, team)? {
            continue;
        } else if let Some(deadline) = contest.deadline(db, Some(team))?.filter(|&deadline| deadline >= now())
        {
            let deadline = in_zone(deadline, &contest.spec.time_zone)?;
            return Err(Refusal::conflict(format!("a team still has until {deadline} to submit")));
        }
        let in_time = (now() - LONGEST_CHECK_SECONDS, contest.deadline(db, Some(team))?.unwrap_or(i64::MAX));
        if db.number("SELECT count(*) FROM arrivals WHERE at BETWEEN ? AND ?", in_time)? > 0 {
            return Err(Refusal::conflict(
                "a submission that was in time is still being checked; try again in a moment",
            ));
        }
        versions.extend(contest.final_entry(db, team)?.map(|version| version.id));
    }
    if versions.len() < 2 {
        return Err(Refusal::conflict("finals need two teams that uploaded a bot in time"));
    }
    versions.sort();
    let (spec, rulebook, seed) =
        (&contest.spec, contest.rulebook.clone(), Seed(botyard_runner::random_bits()));
    let maps =
        if spec.maps.is_empty() { vec![None] } else { spec.map_names().into_iter().map(Some).collect() };
    let (games, bracket_size, bracket_games) =
        (spec.finals_games, spec.bracket_size as usize, spec.bracket_games);
    let plan = Plan { rulebook, maps, seed, versions, last_move, games, bracket_size, bracket_games };
    db.run("INSERT INTO finals (contest, plan) VALUES (?, ?)", (&contest.id, to_json(&plan))).map(drop)
}

/// After a ruling on a finalist, the table is fitted again to the same matches, and the bracket is played again.
pub fn recompute(db: &Connection, contest: &str, team: i64) -> Result<()> {
    let sql = "UPDATE finals SET attempt = attempt + 1, outcome = NULL, failure = NULL, revealed = 0 WHERE contest = ?
               AND EXISTS (SELECT 1 FROM json_each(plan, '$.versions') JOIN versions ON versions.id = value WHERE team = ?)";
    db.run(sql, (contest, team)).map(drop)
}

/// Says which stage it is, so that pressing twice cannot give away two.
pub fn reveal(db: &Connection, contest: &str, stage: usize) -> Result<()> {
    let finals = Finals::get(db, contest)?;
    let stages = finals.stages().ok_or_else(|| Refusal::conflict("the finals are still being played"))?;
    if stage > stages {
        return Err(Refusal::conflict("everything has been revealed"));
    } else if stage != finals.revealed + 1 {
        return Err(Refusal::conflict(format!("the next stage to reveal is {}", finals.revealed + 1)));
    }
    db.run("UPDATE finals SET revealed = revealed + 1 WHERE id = ?", [finals.id]).map(drop)
}
