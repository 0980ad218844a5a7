//! One contest's season, in memory: its entries, the evidence of their results, and their ratings.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use botyard_league::Record;
use botyard_league::rating::{Evidence, Rating, rate};
use rusqlite::Connection;

use super::ledger::{Note, Score};
use crate::Result;
use crate::contests::Contest;
use crate::store::Sql;
use crate::versions::Version;

/// Its rating is 0. A mean of the house bots would be vague, because each tier nearly always beats the last.
pub const ANCHOR: &str = "house:rookie";
/// A version with fewer goes first, and is never settled by its interval.
pub const FIRST_MATCHES: u64 = 20;

pub struct Season {
    pub contest: Contest,
    /// By their versions' ids.
    pub entries: BTreeMap<i64, Entry>,
    /// Every version that has played, retired ones too.
    careers: BTreeMap<i64, Career>,
    evidence: Evidence,
    /// The versions of disqualified teams, whose results count for nobody.
    pub struck: BTreeSet<i64>,
    pub matches: u64,
    pub fitting: Fitting,
    /// Points of history that are still to be stored.
    pub notes: Vec<Note>,
}

#[derive(Clone, Copy, Default)]
pub struct Career {
    /// In the evidence.
    index: usize,
    pub record: Record,
    pub faulty: u64,
}

pub struct Entry {
    pub version: Version,
    /// False if this server may no longer run it.
    pub playable: bool,
    pub career: Career,
    pub rated: Option<Rated>,
    /// Its matches as of the latest point of its history.
    noted: u64,
    /// The matches, and the jobs, that were booked for its sake and have no results yet.
    pub booked: u64,
    pub jobs: usize,
    /// Of a bout that is booked for its sake.
    pub cost: Option<Duration>,
    /// After the host failed to run it.
    pub rests_until: Option<Instant>,
}

#[derive(Clone, Copy)]
pub struct Rated {
    pub rating: Rating,
    /// What the rating rests on.
    pub career: Career,
}

#[derive(Default)]
pub struct Fitting {
    is_stale: bool,
    is_running: bool,
    /// When the last one ended, and how long it took.
    last: Option<(Instant, Duration)>,
}

/// Is worked out on a thread of its own.
pub struct Fit {
    evidence: Evidence,
    listed: Vec<(i64, Career)>,
    anchor: Option<usize>,
}

impl Fit {
    pub fn run(self) -> Vec<(i64, Rated)> {
        let Some(anchor) = self.anchor else { return Vec::new() };
        let indices = Vec::from_iter(self.listed.iter().map(|(_, career)| career.index));
        let ratings = rate(&self.evidence, &indices, &[anchor]);
        self.listed
            .into_iter()
            .zip(ratings)
            .map(|((id, career), rating)| (id, Rated { rating, career }))
            .collect()
    }
}

impl Rated {
    pub fn width(&self) -> f64 {
        f64::from(self.rating.rating_interval[1] - self.rating.rating_interval[0])
    }
}

impl Entry {
    pub fn played(&self) -> u64 {
        self.career.record.matches()
    }

    pub fn is_anchor(&self) -> bool {
        self.version.team.is_none() && self.version.name == ANCHOR
    }
}

impl Season {
    pub fn load(db: &Connection, contest: Contest) -> Result<Self> {
        let scores = db.all("SELECT * FROM tallies WHERE season = ?", [contest.season])?;
        let (entries, careers, fitting, notes) = Default::default();
        let mut season = Self {
            struck: Self::struck(db, &contest.id)?,
            contest,
            entries,
            careers,
            evidence: Evidence::new(0),
            matches: 0,
            fitting,
            notes,
        };
        scores.iter().for_each(|score| season.add(score));
        Ok(season)
    }

    pub fn struck(db: &Connection, contest: &str) -> Result<BTreeSet<i64>> {
        let sql = "SELECT id FROM rulings CROSS JOIN versions USING (contest, team) WHERE contest = ? AND disqualified";
        Ok(BTreeSet::from_iter(db.all::<i64>(sql, [contest])?))
    }

    /// As it stood at some time, worked out from the database alone.
    pub fn fitted(db: &Connection, contest: Contest, at: i64) -> Result<Self> {
        let entries = Version::entries(db, &contest.id, at)?;
        Self::of_versions(db, contest, entries)
    }

    /// Fitted, with these as its entries.
    pub fn of_versions(db: &Connection, contest: Contest, entries: Vec<Version>) -> Result<Self> {
        let mut season = Self::load(db, contest)?;
        season.enlist(entries.into_iter().map(|version| (version, false)).collect());
        season.fit_now();
        Ok(season)
    }

    pub fn fit_now(&mut self) {
        let ratings = self.begin_fit().run();
        self.end_fit(ratings, Duration::ZERO);
    }

    /// Takes each bout once from each side.
    pub fn add(&mut self, score: &Score) {
        if self.struck.contains(&score.version) || self.struck.contains(&score.opponent) {
            return;
        }
        let [_, opponent] = [score.version, score.opponent].map(|id| {
            self.careers
                .entry(id)
                .or_insert_with(|| Career { index: self.evidence.add_bot(), ..Career::default() })
                .index
        });
        let career = self.careers.get_mut(&score.version).expect("it was just made");
        career.record.wins += score.wins;
        career.record.draws += score.draws;
        career.record.losses += score.losses;
        career.faulty += score.faulty;
        if let Some(entry) = self.entries.get_mut(&score.version) {
            entry.career = *career;
        }
        if score.version < score.opponent {
            self.evidence.add_duels(career.index, opponent, score.tally());
            self.matches += score.tally().games as u64;
        }
        self.fitting.is_stale = true;
    }

    /// Takes each version that is now an entry, and whether it can be played. Says whether anything changed.
    pub fn enlist(&mut self, versions: Vec<(Version, bool)>) -> bool {
        let (mut before, mut changed) = (std::mem::take(&mut self.entries), false);
        for (version, playable) in versions {
            let id = version.id;
            let entry = match before.remove(&id) {
                Some(entry) => {
                    changed |= entry.version != version || entry.playable != playable;
                    Entry { version, playable, ..entry }
                }
                None => {
                    changed = true;
                    let career = self.careers.get(&id).copied().unwrap_or_default();
                    let noted = career.record.matches();
                    Entry {
                        version,
                        playable,
                        career,
                        rated: None,
                        noted,
                        booked: 0,
                        jobs: 0,
                        cost: None,
                        rests_until: None,
                    }
                }
            };
            self.entries.insert(id, entry);
        }
        changed |= !before.is_empty();
        self.notes.extend(before.values().filter_map(|retired| note(self.contest.season, retired)));
        self.fitting.is_stale |= changed;
        changed
    }

    /// The house bots need only a place on the scale, and then play as opponents.
    pub fn match_cap(&self, entry: &Entry) -> u64 {
        let cap = u64::from(self.contest.spec.settle_matches);
        if entry.version.team.is_some() { cap } else { cap.min(FIRST_MATCHES) }
    }

    pub fn is_settled(&self, entry: &Entry) -> bool {
        entry.rated.is_some_and(|rated| {
            let matches = rated.career.record.matches();
            matches >= self.match_cap(entry)
                || matches >= FIRST_MATCHES && rated.width() <= self.contest.spec.settle_width.into()
        })
    }

    /// Fits take a small share of the time, and a greater one while a version waits for its first rating.
    pub fn time_to_next_fit(&self) -> Option<Duration> {
        if !self.fitting.is_stale || self.fitting.is_running {
            return None;
        }
        let is_awaited = self.entries.values().any(|entry| entry.rated.is_none() && entry.played() > 0);
        let rest = |took: Duration| (took * if is_awaited { 1 } else { 20 }).max(Duration::from_millis(200));
        Some(
            self.fitting
                .last
                .map_or(Duration::ZERO, |(ended, took)| rest(took).saturating_sub(ended.elapsed())),
        )
    }

    pub fn begin_fit(&mut self) -> Fit {
        (self.fitting.is_stale, self.fitting.is_running) = (false, true);
        let played = || self.entries.values().filter(|entry| entry.played() > 0);
        Fit {
            evidence: self.evidence.clone(),
            listed: played().map(|entry| (entry.version.id, entry.career)).collect(),
            anchor: played().find(|entry| entry.is_anchor()).map(|entry| entry.career.index),
        }
    }

    pub fn end_fit(&mut self, ratings: Vec<(i64, Rated)>, took: Duration) {
        (self.fitting.is_running, self.fitting.last) = (false, Some((Instant::now(), took)));
        for (id, rated) in ratings {
            let Some(was_settled) = self.entries.get(&id).map(|entry| self.is_settled(entry)) else {
                continue;
            };
            self.entries.entry(id).and_modify(|entry| entry.rated = Some(rated));
            let (entry, matches) = (&self.entries[&id], rated.career.record.matches());
            let has_settled = !was_settled && self.is_settled(entry);
            if matches > entry.noted && (has_settled || 10 * matches >= 11 * entry.noted) {
                self.notes.extend(note(self.contest.season, entry));
                self.entries.entry(id).and_modify(|entry| entry.noted = matches);
            }
        }
    }
}

fn note(season: i64, entry: &Entry) -> Option<Note> {
    let Rated { rating, career } = entry.rated?;
    Some(Note { season, version: entry.version.id, matches: career.record.matches(), rating })
}
