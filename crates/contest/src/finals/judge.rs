//! Plays the finals.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::thread;
use std::time::{Duration, Instant};

use botyard_jobs::{JobCourt, Kind, Player, Recording};
use botyard_league::rating::{Evidence, rate};
use botyard_league::{
    BotRecord, Court, Deliver, Fixture, Folder, Format, LeagueError, Replays, Seeding, Tournament,
    TournamentResult,
};

use super::{Finals, LEAGUE, Line, Outcome, Tie, alias};
use crate::contests::Contest;
use crate::ladder::season::Season;
use crate::store::{Sql, to_json};
use crate::versions::Version;
use crate::{Refusal, Result, Site};

const RESULT_FILE: &str = "result.json";
const LOOK_TIME: Duration = Duration::from_millis(500);
/// The ladder's jobs wait behind these.
const JOB_TIME: Duration = Duration::from_millis(400);

/// Runs for as long as the server does.
pub fn judge(site: &Site) {
    loop {
        thread::sleep(LOOK_TIME);
        let sql = "SELECT contest FROM finals WHERE outcome IS NULL AND failure IS NULL ORDER BY id LIMIT 1";
        let due = site
            .store
            .read(|db| db.one::<String>(sql, [])?.map(|contest| Finals::get(db, &contest)).transpose());
        if let Err(error) = due.and_then(|due| due.map_or(Ok(()), |finals| settle(site, &finals))) {
            tracing::error!(%error, "cannot work on finals");
        }
    }
}

fn settle(site: &Site, finals: &Finals) -> Result<()> {
    let (outcome, failure) = match work_out(site, finals) {
        Ok(outcome) => (Some(to_json(&outcome)), None),
        Err(error) => (None, Some(error.to_string())),
    };
    let sql = "UPDATE finals SET outcome = ?, failure = ? WHERE id = ? AND attempt = ?";
    if site.store.write(|db| db.run(sql, (outcome, &failure, finals.id, finals.attempt)))? == 1 {
        tracing::info!(contest = finals.contest, failure, "the finals have stopped playing");
    }
    Ok(())
}

fn work_out(site: &Site, finals: &Finals) -> Result<Outcome> {
    let (contest, versions, struck) = site.store.read(|db| {
        let versions =
            finals.plan.versions.iter().map(|&id| Version::get(db, id)).collect::<Result<Vec<_>>>()?;
        Ok((Contest::get(db, &finals.contest)?, versions, Season::struck(db, &finals.contest)?))
    })?;
    let (plan, played) = (&finals.plan, Cell::new(0));
    let stage = Stage { site, finals, contest: &contest, played: &played };
    let league = stage.play(
        LEAGUE,
        &versions,
        botyard_league::Plan { format: Format::RoundRobin, games: plan.games },
    )?;
    let folder = finals.folder(&site.store);
    let field = |struck: &BTreeSet<i64>| {
        let table = table(&league.evidence, &versions, struck);
        let version = |line: &Line| versions.iter().find(|version| version.id == line.version).cloned();
        let best = Vec::from_iter(table.iter().take(plan.bracket_size).filter_map(version));
        // Each field has a folder of its own, so that undoing a ruling brings the earlier bracket back.
        let name = format!(
            "bracket-{}",
            &blake3::hash(to_json(&Vec::from_iter(best.iter().map(alias))).as_bytes()).to_hex()[..12]
        );
        (table, best, name)
    };
    let (mut table, mut best, mut name) = field(&struck);
    let has_source = |version: &Version| {
        site.store
            .read(|db| db.number("SELECT 1 FROM bundles WHERE hash = ?", [&version.source]))
            .is_ok_and(|found| found == 1)
    };
    if !folder.join(&name).join(RESULT_FILE).exists() && !best.iter().all(has_source) {
        let deleted = versions.iter().filter(|version| !has_source(version)).map(|version| version.id);
        (table, best, name) = field(&deleted.chain(struck).collect());
    }
    if table.len() < 2 {
        return Err(Refusal::conflict("fewer than two finalists are left"));
    }
    let bracket = stage.play(
        &name,
        &best,
        botyard_league::Plan { format: Format::Knockout, games: plan.bracket_games },
    )?;
    botyard_system::files::sync_folder(&folder).map_err(Refusal::of_file(&folder))?;
    Ok(Outcome { table, rounds: rounds(bracket, &best, plan.bracket_games.into()), bracket: name })
}

/// By points among those who are not disqualified, and then by who submitted first.
fn table(evidence: &Evidence, versions: &[Version], struck: &BTreeSet<i64>) -> Vec<Line> {
    let kept = Vec::from_iter((0..versions.len()).filter(|&entrant| !struck.contains(&versions[entrant].id)));
    let (mut among_kept, mut totals) = (Evidence::new(kept.len()), vec![(0.0, 0.0); kept.len()]);
    for (one, other) in (0..kept.len()).flat_map(|one| (0..kept.len()).map(move |other| (one, other))) {
        if let Some(tally) = evidence.between(kept[one], kept[other]) {
            totals[one] = (totals[one].0 + tally.score, totals[one].1 + tally.games);
            if one < other {
                among_kept.add_duels(one, other, tally);
            }
        }
    }
    if kept.is_empty() {
        return Vec::new();
    }
    let everyone = Vec::from_iter(0..kept.len());
    let lines = kept.iter().zip(totals).zip(rate(&among_kept, &everyone, &everyone));
    let mut table = Vec::from_iter(lines.map(|((&entrant, (points, matches)), rating)| {
        let (version, rating_interval, rank_range) =
            (versions[entrant].id, rating.rating_interval, rating.rank_range);
        Line { version, points, matches: matches as u64, rating: rating.rating, rating_interval, rank_range }
    }));
    table.sort_by(|a, b| b.points.total_cmp(&a.points));
    table
}

fn rounds(bracket: TournamentResult, versions: &[Version], games: u64) -> Vec<Vec<Tie>> {
    let id =
        |name: &String| versions.iter().find(|version| alias(version) == *name).expect("it was seated").id;
    let mut played = 0;
    let mut tie = |meeting: botyard_league::Meeting| {
        let first = played;
        played += if meeting.bots.len() == 2 { games } else { 0 };
        let winner = id(&meeting.winner.expect("a knockout has no draws"));
        Tie {
            versions: meeting.bots.iter().map(id).collect(),
            points: meeting.points,
            winner,
            matches: first..played,
        }
    };
    bracket.rounds.into_iter().map(|round| round.into_iter().map(&mut tie).collect()).collect()
}

struct Stage<'a> {
    site: &'a Site,
    finals: &'a Finals,
    contest: &'a Contest,
    played: &'a Cell<u64>,
}

impl Stage<'_> {
    fn play(
        &self,
        name: &str,
        versions: &[Version],
        schedule: botyard_league::Plan,
    ) -> Result<TournamentResult> {
        let Self { site, finals: Finals { plan, .. }, played, .. } = *self;
        let (path, is_league) = (self.finals.folder(&site.store).join(name), name == LEAGUE);
        let names = Vec::from_iter(versions.iter().map(alias));
        let player = |version: &Version| {
            Ok(Player {
                name: alias(version),
                ..version.player(site, self.contest).map_err(Refusal::of_host)?
            })
        };
        let players = &versions.iter().map(player).collect::<Result<Vec<_>>>()?;
        let seeding = Seeding { seed: plan.seed.nth(is_league.into()), maps: &plan.maps };
        let bots = versions
            .iter()
            .map(|version| BotRecord { name: alias(version), hash: version.source.clone() })
            .collect();
        let manifest = plan.rulebook.manifest(seeding, serde_json::json!(schedule), bots);

        // A match of metered bots can be played again, so only the others, and those of the show, need a replay.
        let is_metered = |&entrant: &usize| versions[entrant].kind.is_some_and(Kind::is_metered);
        let recording = &|fixture: &Fixture| {
            if is_league && fixture.entrants.iter().all(is_metered) {
                Recording::None
            } else {
                Recording::Public
            }
        };
        let mut court = JobCourt {
            venue: &*site.venue,
            rulebook: plan.rulebook.clone(),
            players,
            job_time: JOB_TIME,
            recording,
            progress: &|_| (),
        };
        let mut court = Watched { stage: self, court: &mut court, looked: Instant::now() };
        let mut folder = Folder::open(&path, &manifest, Replays::Every(1)).map_err(Refusal::of_host)?;
        let (tournament, count) =
            (Tournament { names: &names, format: schedule.format, games: schedule.games, seeding }, |more| {
                played.set(played.get() + more)
            });
        let result = tournament.play(&mut folder.resume(&mut court, &count));
        result
            .and_then(|result| folder.write_json(RESULT_FILE, &result).map(|()| result))
            .map_err(Refusal::of_host)
    }

    /// Waits while the disk is nearly full. Fails once these finals are no longer wanted as they are.
    fn report(&self) -> Result<()> {
        let (sql, row) = (
            "UPDATE finals SET played = ? WHERE id = ? AND attempt = ?",
            (self.played.get() as i64, self.finals.id, self.finals.attempt),
        );
        loop {
            if self.site.store.write(|db| db.run(sql, row))? == 0 {
                return Err(Refusal::conflict("an admin has changed the finals"));
            } else if !self.site.is_short_of_space() {
                return Ok(());
            }
            thread::sleep(10 * LOOK_TIME);
        }
    }
}

/// Reports progress, and keeps what a bot printed out of files that will be published.
struct Watched<'a> {
    stage: &'a Stage<'a>,
    court: &'a mut dyn Court,
    looked: Instant,
}

impl Court for Watched<'_> {
    fn run(
        &mut self,
        count: u64,
        fixture: &dyn Fn(u64) -> Fixture,
        deliver: Deliver,
    ) -> Result<(), LeagueError> {
        self.court.run(count, fixture, &mut |fixture, result| -> Result<ControlFlow<()>, _> {
            self.stage.played.set(self.stage.played.get() + 1);
            if self.looked.elapsed() > LOOK_TIME {
                self.stage.report().map_err(|error| LeagueError::Refused(error.to_string()))?;
                self.looked = Instant::now();
            }
            deliver(fixture, result.without_details())
        })
    }
}
