//! A submission plays from each side before it counts. One that has a fault changes nothing.

use std::sync::Arc;
use std::time::Duration;

use botyard_core::Seed;
use botyard_jobs::{Bundle, Kind, Loaded};
use botyard_runner::random_bits;
use rusqlite::Connection;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::audition::{Audition, Problem};
use crate::clock::now;
use crate::contests::{Contest, InContest};
use crate::http::{Json, Member, Upload};
use crate::store::Sql;
use crate::versions::Version;
use crate::{Refusal, Result, Site};

const TIME_FOR_EACH_SIDE: Duration = Duration::from_secs(3);
const MOST_URL_BYTES: usize = 2000;

/// While it lives, finals that the submission might be in time for do not start.
pub struct Arrival(Arc<Site>, i64);

impl Arrival {
    pub fn note(site: Arc<Site>, at: i64) -> Result<Self> {
        let id =
            site.store.write(|db| db.number("INSERT INTO arrivals (at) VALUES (?) RETURNING id", [at]))?;
        Ok(Self(site, id))
    }
}

impl Drop for Arrival {
    fn drop(&mut self) {
        // One that stays is ignored after a while.
        let _ = self.0.store.write(|db| db.run("DELETE FROM arrivals WHERE id = ?", [self.1]));
    }
}

pub struct Candidate {
    kind: Kind,
    /// As in [`Version::source`].
    source: String,
    bundle: Option<Bundle>,
}

impl Candidate {
    pub fn of_upload(contest: &Contest, file: &str, content: Vec<u8>) -> Result<Self, String> {
        Bundle::of_upload(contest.rulebook.game()?, file, content).map(Self::from)
    }

    /// A refusal of its kind counts as a failure to load.
    pub fn load(&self, site: &Site, contest: &Contest, member: Member) -> Result<Loaded> {
        let game = contest.game()?;
        if let Err(why) = site.store.read(|db| site.gate(db))?.admits(&contest.spec, self.kind, &self.source)
        {
            return Ok(Loaded::failed(why));
        }
        Ok(match (&self.bundle, self.kind) {
            (Some(bundle), _) => {
                site.shelf.load(game, bundle).map_err(Refusal::of_file(&site.store.folder))?
            }
            (None, Kind::Url) => Loaded::named(game, &self.source),
            (None, _) => site.lobby.entrant((member.team, contest.id.clone(), self.source.clone())).into(),
        })
    }

    fn known(&self, db: &Connection, contest: &str, team: i64) -> Result<Option<Version>> {
        let sql = "SELECT * FROM named_versions WHERE contest = ? AND team = ? AND kind = ? AND source = ?";
        db.one(sql, (contest, team, self.kind.to_string(), &self.source))
    }

    /// Makes it the team's entry, as a new version unless the team has one like it.
    pub fn enter(&self, db: &Connection, contest: &str, team: i64, at: i64) -> Result<Version> {
        if self.known(db, contest, team)?.is_none() {
            if let Some(bundle) = &self.bundle {
                db.run("INSERT OR IGNORE INTO bundles VALUES (?, ?)", (&self.source, bundle.to_zip()))?;
            }
            db.run(
                "INSERT INTO versions (contest, team, number, kind, source, submitted)
                 SELECT ?1, ?2, coalesce(max(number), 0) + 1, ?3, ?4, ?5 FROM versions WHERE contest = ?1 AND team = ?2",
                (contest, team, self.kind.to_string(), &self.source, at),
            )?;
        }
        let version = self.known(db, contest, team)?.expect("it is there now");
        version.choose(db, at).map(|()| version)
    }

    fn check(&self, site: &Site, contest: &Contest, member: Member) -> Result<Vec<Problem>> {
        let (loaded, mut problems) = (self.load(site, contest, member)?, Vec::new());
        let unstarted = |why| Ok(vec![Problem::new("load", why, None)]);
        let bot = match &loaded.entrant {
            Ok(bot) => bot,
            Err(why) => return unstarted(why.clone()),
        };
        for side in 0..2 {
            // The same file gets the same verdict. Only a bot that is elsewhere must not meet a seed twice.
            let seed = Seed(if self.bundle.is_some() { 1 + side as u128 } else { random_bits() });
            let map = side % contest.rulebook.configs.len();
            problems = match (Audition {
                contest,
                bot,
                opponent: "rookie",
                side,
                map,
                seed,
                time: TIME_FOR_EACH_SIDE,
            })
            .play()?
            {
                Ok(heard) if heard.problems.is_empty() => problems,
                Ok(heard) => heard.problems,
                Err(why) => return unstarted(why),
            };
            if problems.iter().any(Problem::is_fault) {
                break;
            }
        }
        Ok(problems)
    }
}

impl From<Bundle> for Candidate {
    fn from(bundle: Bundle) -> Self {
        Self { kind: bundle.kind, source: bundle.hash(), bundle: Some(bundle) }
    }
}

#[derive(Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Status {
    Accepted,
    Rejected,
}

#[derive(Serialize, JsonSchema)]
pub struct Verdict {
    /// Why it will count on the ladder alone, and not for finals or milestones.
    warning: Option<String>,
    status: Status,
    /// Its number in your team. Null, as is `id`, if it was rejected.
    version: Option<u32>,
    pub id: Option<i64>,
    /// Your team had this very bot already, so it is that version again, with its rating.
    known: bool,
    /// Why it was rejected.
    reason: Option<String>,
    problems: Vec<Problem>,
}

#[derive(Deserialize, JsonSchema)]
pub struct OfFile {
    pub contest: String,
    /// The name of the file in the body. Its ending says what it is.
    pub file: String,
}

pub fn upload(site: &Site, member: Member, at: OfFile, upload: Upload) -> Result<Json<Verdict>> {
    submit(site, member, &at.contest, upload.received, |contest| {
        Candidate::of_upload(contest, &at.file, upload.content)
    })
}

#[derive(Deserialize, JsonSchema)]
pub struct Address {
    /// Each URL is one version, so give a changed bot another, such as `…?v=2`.
    url: String,
}

pub fn url(
    site: &Site,
    member: Member,
    at: InContest,
    Json(Address { url }): Json<Address>,
) -> Result<Json<Verdict>> {
    submit(site, member, &at.contest, now(), |_| match url.trim() {
        url if url.len() > MOST_URL_BYTES => Err(format!("a URL has at most {MOST_URL_BYTES} bytes")),
        url => Ok(Candidate { kind: Kind::Url, source: url.into(), bundle: None }),
    })
}

#[derive(Deserialize, JsonSchema)]
pub struct Remote {
    /// What the bot gave when it took its seat.
    hash: String,
}

pub fn remote(
    site: &Site,
    member: Member,
    at: InContest,
    Json(Remote { hash }): Json<Remote>,
) -> Result<Json<Verdict>> {
    crate::remote::check_hash(&hash)?;
    submit(site, member, &at.contest, now(), |_| {
        Ok(Candidate { kind: Kind::Remote, source: hash, bundle: None })
    })
}

fn submit(
    site: &Site,
    member: Member,
    contest: &str,
    at: i64,
    read: impl FnOnce(&Contest) -> Result<Candidate, String>,
) -> Result<Json<Verdict>> {
    let (contest, gate) = site.store.read(|db| Ok((Contest::get(db, contest)?, site.gate(db)?)))?;
    site.store.read(|db| contest.check_open(db, member.team))?;
    let verdict = match read(&contest) {
        Err(why) => rejection(vec![Problem::new("load", why, None)]),
        Ok(candidate) => {
            let known = site.store.read(|db| candidate.known(db, &contest.id, member.team))?;
            let needs_no_check = known.as_ref().is_some_and(|known| {
                !known.is_elsewhere() && gate.admits_version(&contest.spec, known).is_ok()
            });
            let problems =
                if needs_no_check { Vec::new() } else { candidate.check(site, &contest, member)? };
            if problems.iter().any(Problem::is_fault) {
                rejection(problems)
            } else {
                let Version { number, id, .. } =
                    site.change(|db| candidate.enter(db, &contest.id, member.team, at))?;
                let (status, known) = (Status::Accepted, known.is_some());
                let warning =
                    site.store.read(|db| contest.warning(db, member.team, candidate.bundle.is_none(), at))?;
                Verdict {
                    warning,
                    status,
                    version: Some(number),
                    id: Some(id),
                    known,
                    reason: None,
                    problems,
                }
            }
        }
    };
    if verdict.id.is_none() {
        let sql = "INSERT INTO rulings (contest, team, rejections) VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET rejections = rejections + 1";
        site.store.write(|db| db.run(sql, (&contest.id, member.team)))?;
    }
    let status = if verdict.id.is_some() { "accepted" } else { "rejected" };
    site.metrics.submissions.get_or_create(&[("status", status.into())]).inc();
    tracing::info!(contest = contest.id, team = member.team, status, version = verdict.version, "submission");
    Ok(Json(verdict))
}

fn rejection(problems: Vec<Problem>) -> Verdict {
    let reason = problems.first().map(|Problem { kind, message, step, .. }| match step {
        Some(step) => format!("{kind} at step {step} of a trial match: {message}"),
        None => message.clone(),
    });
    Verdict {
        warning: None,
        status: Status::Rejected,
        version: None,
        id: None,
        known: false,
        reason,
        problems,
    }
}
