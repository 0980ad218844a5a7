//! Booked bouts on their way through the crew, as one job.

use std::collections::BTreeSet;
use std::time::Instant;

use botyard_core::Seed;
use botyard_jobs::{Failure, Fixture, Job, Outcome, PATIENCE, Recording};
use botyard_runner::random_bits;
use rusqlite::Connection;

use super::ledger::{Bout, Score};
use crate::contests::Contest;
use crate::gate::Gate;
use crate::versions::Version;
use crate::{Result, Site};

pub struct Flight {
    /// At least one, and all of one season.
    pub bouts: Vec<Bout>,
    /// The version for whose sake the matchmaker booked them.
    pub subject: Option<i64>,
    /// In the order of the job's bots.
    versions: Vec<Version>,
    launched: Instant,
}

impl Flight {
    pub fn new(db: &Connection, bouts: Vec<Bout>, subject: Option<i64>) -> Result<Self> {
        let ids = BTreeSet::from_iter(bouts.iter().flat_map(|bout| bout.seating(0)));
        Ok(Self {
            versions: ids.into_iter().map(|id| Version::get(db, id)).collect::<Result<_>>()?,
            bouts,
            subject,
            launched: Instant::now(),
        })
    }

    pub fn ticket(&self) -> u64 {
        self.bouts[0].id as u64
    }

    /// The team for whose sake it is, if it has been in hand for long.
    pub fn dawdler(&self) -> Option<i64> {
        let subject = self.versions.iter().find(|version| Some(version.id) == self.subject);
        subject
            .and_then(|version| version.team)
            .filter(|_| self.launched.elapsed() > PATIENCE && !self.is_aside())
    }

    pub fn is_aside(&self) -> bool {
        self.versions.iter().any(Version::is_elsewhere)
    }

    pub fn job(&self, site: &Site, gate: &Gate, contest: &Contest) -> Result<Job, Failure> {
        let bot = |(index, version): (usize, &Version)| {
            gate.admits_version(&contest.spec, version)
                .map_err(|cause| Failure { player: Some(index), cause })?;
            version.player(site, contest).map_err(|cause| Failure { player: Some(index), cause })
        };
        let place = |id| self.versions.iter().position(|version| version.id == id).expect("it was gathered");
        let fixtures = |bout: &Bout| {
            // A bot elsewhere may have seen the booked seed, before a restart.
            let seed = if self.is_aside() { Seed(random_bits()) } else { bout.seed };
            Vec::from_iter((0..bout.legs).map(|leg| Fixture {
                params: Vec::new(),
                recording: Recording::Whole,
                players: bout.seating(leg).map(place).into(),
                seed,
                map: bout.map as usize,
            }))
        };
        Ok(Job {
            rulebook: contest.rulebook.clone(),
            players: self.versions.iter().enumerate().map(bot).collect::<Result<_, _>>()?,
            fixtures: self.bouts.iter().flat_map(fixtures).collect(),
        })
    }

    pub fn culprit(&self, failure: &Failure) -> Option<i64> {
        failure.player.map(|bot| self.versions[bot].id).or(self.subject)
    }

    /// Gives what the ratings gain, with its season.
    pub fn store(
        &self,
        db: &Connection,
        outcomes: &Result<Vec<Outcome>, Failure>,
    ) -> Result<Vec<(i64, Score)>> {
        let mut left = match outcomes {
            Ok(outcomes) => &outcomes[..],
            Err(failure) => {
                // The cause may quote a bot's source or its address.
                let name = failure.player.map_or("the match", |bot| &self.versions[bot].name);
                let cause = format!("the server could not run {name}; a remote bot may not be connected");
                return self.bouts.iter().try_for_each(|bout| bout.give_up(db, &cause)).map(|()| Vec::new());
            }
        };
        let mut scores = Vec::new();
        for bout in &self.bouts {
            let legs = left.split_off(..bout.legs as usize).expect("each fixture has an outcome");
            scores.extend(bout.store(db, legs)?.into_iter().flatten().map(|score| (bout.season, score)));
        }
        Ok(scores)
    }
}
