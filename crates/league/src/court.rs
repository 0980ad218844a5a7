//! Where matches are played.

use std::io;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;

use botyard_core::{Params, Seed};
use botyard_runner::{Arena, Entrant, MatchResult, Options, PlayError};

use crate::pool::Pool;

/// One match that is to be played.
#[derive(Clone, Debug, PartialEq)]
pub struct Fixture {
    /// In the order of their seats.
    pub entrants: Vec<usize>,
    pub seed: Seed,
    pub map: usize,
    /// Laid over each seat's own. Empty if there are none.
    pub params: Vec<Params>,
    pub replay_to: Option<PathBuf>,
}

/// How a series draws its seeds and maps.
#[derive(Clone, Copy, Debug)]
pub struct Seeding<'a> {
    pub seed: Seed,
    /// Their names as the user wrote them. `None` is the game's default.
    pub maps: &'a [Option<String>],
}

impl Seeding<'_> {
    /// The match of `entrants` on the series' seed `number`, after they have moved round by `turn` seats.
    pub fn fixture(self, number: u64, map: u64, entrants: &[usize], turn: usize) -> Fixture {
        let mut entrants = entrants.to_vec();
        entrants.rotate_left(turn);
        let map = (map % self.maps.len() as u64) as usize;
        Fixture { entrants, seed: self.seed.nth(number), map, params: Vec::new(), replay_to: None }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum LeagueError {
    #[error(transparent)]
    Play(#[from] PlayError),
    #[error("cannot use {}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("{0}")]
    Refused(String),
}

impl LeagueError {
    pub(crate) fn at<E: Into<io::Error>>(path: impl Into<PathBuf>) -> impl FnOnce(E) -> Self {
        move |cause| Self::File { path: path.into(), cause: cause.into() }
    }
}

/// Takes a result, and says whether more are wanted.
pub type Deliver<'a> =
    &'a mut (dyn FnMut(Fixture, MatchResult) -> Result<ControlFlow<()>, LeagueError> + Send);

pub trait Court {
    /// Plays fixtures `0..count`, and delivers their results in that order.
    fn run(
        &mut self,
        count: u64,
        fixture: &(dyn Fn(u64) -> Fixture + Sync),
        deliver: Deliver,
    ) -> Result<(), LeagueError>;
}

/// This machine's cores. Results do not depend on `jobs`.
pub struct LocalCourt<'a> {
    /// One for each map.
    pub arenas: &'a [Box<dyn Arena>],
    pub entrants: &'a [Entrant],
    pub options: Options,
    pub jobs: NonZeroUsize,
    /// Is told how many more matches have been played.
    pub progress: &'a (dyn Fn(u64) + Sync),
}

impl Court for LocalCourt<'_> {
    fn run(
        &mut self,
        count: u64,
        fixture: &(dyn Fn(u64) -> Fixture + Sync),
        deliver: Deliver,
    ) -> Result<(), LeagueError> {
        let has_processes = self.entrants.iter().any(|entrant| entrant.traits().local_process);
        let pool = Pool { jobs: self.jobs, has_processes, progress: self.progress };
        pool.run(count, |index| self.play(fixture(index)), |(fixture, result)| deliver(fixture, result))
    }
}

impl LocalCourt<'_> {
    fn play(&self, fixture: Fixture) -> Result<(Fixture, MatchResult), LeagueError> {
        let mut seated = Vec::from_iter(fixture.entrants.iter().map(|&entrant| &self.entrants[entrant]));
        let with_params = |(&entrant, params): (&&Entrant, &Params)| {
            let mut entrant = entrant.clone();
            entrant.params.extend(params.clone());
            entrant
        };
        let tuned = Vec::from_iter(seated.iter().zip(&fixture.params).map(with_params));
        seated.splice(..tuned.len(), &tuned);

        let options = Options { record: fixture.replay_to.is_some(), ..self.options };
        let played = self.arenas[fixture.map].play(&seated, fixture.seed, options)?;
        if let Some((path, replay)) = fixture.replay_to.as_ref().zip(played.replay) {
            std::fs::write(path, replay.to_bytes()).map_err(LeagueError::at(path))?;
        }
        Ok((fixture, played.result))
    }
}
