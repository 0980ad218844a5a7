//! Goals such as beating `rookie` on 7 of 10 seeds. Every uploaded version is tried once, on the same secret seeds.
//!
//! These matches are not recorded, since a replay would give the seeds away.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use botyard_jobs::{Bot, Fixture, Job, Outcomes, Player, Recording};
use rusqlite::Connection;
use schemars::JsonSchema;
use serde::Serialize;

use crate::contests::{Contest, Milestone};
use crate::store::Sql;
use crate::versions::Version;
use crate::{Refusal, Result, Site};

const LOOK_TIME: Duration = Duration::from_millis(500);
const REST_AFTER_FAILURE: Duration = Duration::from_secs(120);

/// How a team stands at one milestone.
#[derive(Clone, Serialize, JsonSchema)]
pub struct Progress {
    pub goal: String,
    /// The most of any version that was submitted in time. Null until one has been tried.
    pub wins: Option<u32>,
    pub seeds: u32,
    pub reached: bool,
    /// A version that was in time is still to be tried.
    pub pending: bool,
}

pub fn progress(db: &Connection, contest: &Contest, team: Option<i64>) -> Result<Vec<Progress>> {
    let deadline = contest.deadline(db, team)?.unwrap_or(i64::MAX);
    let of_one = |milestone @ Milestone { opponent, wins: needed, seeds }: &Milestone| {
        let sql = "SELECT max(wins), count(*) > count(wins) FROM versions
                   LEFT JOIN attempts ON season = ? AND version = id AND opponent = ? AND seeds = ?
                   WHERE contest = ? AND team = ? AND submitted <= ? AND kind NOT IN ('remote', 'url')";
        let (wins, pending): (Option<u32>, _) =
            db.one(sql, (contest.season, opponent, seeds, &contest.id, team, deadline))?.unwrap_or_default();
        Ok(Progress {
            goal: milestone.to_string(),
            wins,
            seeds: *seeds,
            reached: wins >= Some(*needed),
            pending,
        })
    };
    contest.spec.milestones.iter().map(of_one).collect()
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Attempt {
    season: i64,
    team: Option<i64>,
    version: i64,
    opponent: String,
    seeds: u32,
}

/// Runs for as long as the server does.
pub fn examine(site: &Site) {
    let (sender, results) = mpsc::channel::<(Attempt, Outcomes)>();
    // Each is in play, or has failed and rests until some time.
    let mut held = BTreeMap::<Attempt, Option<Instant>>::new();
    let mut seen = None;
    loop {
        for (attempt, outcomes) in results.recv_timeout(LOOK_TIME).into_iter().chain(results.try_iter()) {
            held.remove(&attempt);
            if let Err(error) = store(site, &attempt, outcomes) {
                tracing::error!(version = attempt.version, %error, "cannot try a milestone");
                held.insert(attempt, Some(Instant::now() + REST_AFTER_FAILURE));
            }
        }
        held.retain(|_, rest| rest.is_none_or(|until| until > Instant::now()));
        let state = (site.store.read(|db| db.number("SELECT revision FROM site", [])).ok(), held.clone());
        if seen.as_ref() == Some(&state) && held.is_empty() {
            continue;
        }
        // Attempts that drag on are not counted, as the venue makes way past them.
        let room = (2 * site.venue.width())
            .saturating_sub(site.venue.waiting().min(held.values().filter(|rest| rest.is_none()).count()));
        match site.store.read(|db| due(site, db, &held, room)) {
            Ok(jobs) => {
                for (attempt, job) in jobs {
                    held.insert(attempt.clone(), None);
                    let sender = sender.clone();
                    site.venue.push(job, Box::new(move |outcomes| drop(sender.send((attempt, outcomes)))));
                }
            }
            Err(error) => tracing::error!(%error, "cannot look for milestones to try"),
        }
        seen = Some((state.0, held.clone()));
    }
}

fn store(
    site: &Site,
    Attempt { season, version, opponent, seeds, .. }: &Attempt,
    outcomes: Outcomes,
) -> Result<()> {
    let outcomes = outcomes.map_err(|failure| Refusal::of_host(failure.cause))?;
    let wins = outcomes
        .iter()
        .enumerate()
        .filter(|(number, outcome)| outcome.result.winner() == Some(number % 2))
        .count();
    let row = (season, version, opponent, seeds, wins as u32);
    site.store.write(|db| db.run("INSERT OR IGNORE INTO attempts VALUES (?, ?, ?, ?, ?)", row).map(drop))
}

fn due(
    site: &Site,
    db: &Connection,
    held: &BTreeMap<Attempt, Option<Instant>>,
    room: usize,
) -> Result<Vec<(Attempt, Job)>> {
    let (mut jobs, gate) = (Vec::new(), site.gate(db)?);
    // A team has one attempt in play at a time, so that a slow bot delays only its own.
    let mut busy =
        BTreeSet::from_iter(held.iter().filter(|(_, rest)| rest.is_none()).map(|(attempt, _)| attempt.team));
    let untried = "SELECT * FROM named_versions WHERE contest = ? AND kind NOT IN ('remote', 'url') AND source IN (SELECT hash FROM bundles)
                   AND NOT EXISTS (SELECT 1 FROM attempts WHERE season = ? AND version = id AND opponent = ? AND seeds = ?) ORDER BY id DESC";
    for contest in Contest::all(db)? {
        for Milestone { opponent, seeds, .. } in &contest.spec.milestones {
            for version in db.all::<Version>(untried, (&contest.id, contest.season, opponent, seeds))? {
                let (season, team) = (contest.season, version.team);
                let attempt =
                    Attempt { season, team, version: version.id, opponent: opponent.clone(), seeds: *seeds };
                if jobs.len() < room
                    && !held.contains_key(&attempt)
                    && gate.admits_version(&contest.spec, &version).is_ok()
                    && busy.insert(team)
                {
                    let entrant = version.player(site, &contest).map_err(Refusal::of_host)?;
                    jobs.push((attempt, job(&contest, entrant, opponent, *seeds)));
                }
            }
        }
    }
    Ok(jobs)
}

/// The version takes the first seat on even seeds.
fn job(contest: &Contest, entrant: Player, opponent: &str, seeds: u32) -> Job {
    let house = Player {
        name: format!("house:{opponent}"),
        bot: Bot::House(opponent.into()),
        params: Default::default(),
    };
    let fixture = |number: usize| Fixture {
        players: vec![number % 2, 1 - number % 2],
        seed: contest.secret.nth(number as u64),
        map: number / 2 % contest.rulebook.configs.len(),
        params: Vec::new(),
        recording: Recording::None,
    };
    Job {
        rulebook: contest.rulebook.clone(),
        players: vec![entrant, house],
        fixtures: (0..seeds as usize).map(fixture).collect(),
    }
}
