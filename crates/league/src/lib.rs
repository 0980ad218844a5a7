//! Many matches: who meets whom, playing them on every core, and the standings.

mod pool;
mod schedule;
mod standings;

use std::num::NonZeroUsize;

use botyard_core::Seed;
use botyard_runner::{Arena, Entrant, MatchResult, Options, PlayError};

pub use schedule::{Pairing, RoundRobin};
pub use standings::{Incident, Standing, TournamentResult};

pub struct Tournament<'a> {
    pub arena: &'a dyn Arena,
    pub entrants: &'a [Entrant],
    pub schedule: RoundRobin,
    pub seed: Seed,
    pub options: Options,
    pub jobs: NonZeroUsize,
}

impl Tournament<'_> {
    /// The result does not depend on `jobs`. `progress` is told how many more matches have been played.
    pub fn play(&self, progress: &(dyn Fn(u64) + Sync)) -> Result<TournamentResult, PlayError> {
        let mut table = standings::Table::new(self.entrants, self.seed);
        let pool = pool::Pool {
            jobs: self.jobs,
            hold_cores: self.entrants.iter().any(|entrant| entrant.traits().local_process),
            progress,
        };
        pool.run(
            self.schedule.matches(),
            |index| self.play_one(index),
            |(pairing, result)| table.add(&pairing, &result),
        )?;
        Ok(table.finish())
    }

    fn play_one(&self, index: u64) -> Result<(Pairing, MatchResult), PlayError> {
        let pairing = self.schedule.pairing(index);
        let seated: Vec<_> = pairing.entrants.iter().map(|&entrant| &self.entrants[entrant]).collect();
        let played = self.arena.play(&seated, self.seed.nth(pairing.seed_index), self.options)?;
        Ok((pairing, played.result))
    }
}
