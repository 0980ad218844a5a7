//! Where matches are played.

use std::io;
use std::ops::ControlFlow;
use std::path::PathBuf;

use botyard_core::{Params, Seed};
use botyard_runner::MatchResult;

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
    #[error("cannot use {}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("{0}")]
    Refused(String),
}

impl LeagueError {
    pub fn at<E: Into<io::Error>>(path: impl Into<PathBuf>) -> impl FnOnce(E) -> Self {
        move |cause| Self::File { path: path.into(), cause: cause.into() }
    }
}

/// Takes a result, and says whether more are wanted.
pub type Deliver<'a> = &'a mut dyn FnMut(Fixture, MatchResult) -> Result<ControlFlow<()>, LeagueError>;

pub trait Court {
    /// Plays fixtures `0..count`, and delivers their results in that order.
    fn run(
        &mut self,
        count: u64,
        fixture: &dyn Fn(u64) -> Fixture,
        deliver: Deliver,
    ) -> Result<(), LeagueError>;
}
