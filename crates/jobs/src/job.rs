use std::sync::Arc;
use std::time::{Duration, Instant};

use botyard_core::Seed;
use botyard_runner::{AnyGame, Arena, Entrant, MatchResult, Options, PlayError};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Loaded, Shelf};

/// All that decides a match, but for its bots and its seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rulebook {
    pub game: String,
    pub rules: u32,
    /// A resolved config for each map.
    pub configs: Vec<Value>,
    pub team_size: usize,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bot {
    House(String),
    /// By its hash.
    Bundle(String),
    Url(String),
    /// One that only this process can reach.
    #[serde(skip)]
    Here(Entrant),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    pub rulebook: Arc<Rulebook>,
    /// Each has a name of its own.
    pub bots: Vec<(String, Bot)>,
    pub fixtures: Vec<Fixture>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fixture {
    /// In the order of their seats.
    pub bots: Vec<usize>,
    pub seed: Seed,
    pub map: usize,
}

pub struct Outcome {
    pub result: MatchResult,
    pub replay: Vec<u8>,
    pub time: Duration,
}

/// The host's doing, so the job has no results.
#[derive(Clone, Debug)]
pub struct Failure {
    /// The bot that could not be run, if that was the trouble.
    pub bot: Option<usize>,
    pub cause: String,
}

impl Failure {
    pub(crate) fn of_host(cause: impl ToString) -> Self {
        Self { bot: None, cause: cause.to_string() }
    }
}

impl Rulebook {
    pub fn game(&self) -> Result<&'static dyn AnyGame, String> {
        let game = botyard_catalog::game(&self.game).map_err(|error| error.to_string())?;
        match game.info().rules {
            rules if rules == self.rules => Ok(game),
            rules => {
                Err(format!("this Botyard has version {rules} of {}'s rules, not {}", self.game, self.rules))
            }
        }
    }

    pub fn arena(&self, map: usize) -> Result<Box<dyn Arena>, String> {
        let config = self.configs.get(map).ok_or("there is no such map")?;
        self.game()?.arena_of(config).map_err(|error| error.to_string())
    }

    pub fn options(&self) -> Options {
        Options { team_size: self.team_size, record: true, ..Options::default() }
    }
}

impl Bot {
    pub fn load(&self, game: &dyn AnyGame, shelf: &Shelf) -> Result<Arc<Loaded>, String> {
        let written = match self {
            Self::Bundle(hash) => return shelf.get(game, hash),
            Self::Here(entrant) => return Ok(Arc::new(entrant.clone().into())),
            Self::House(name) => format!("house:{name}"),
            Self::Url(url) if url.starts_with("http://") || url.starts_with("https://") => url.clone(),
            Self::Url(_) => return Err("a URL begins with http:// or https://".into()),
        };
        let mut entrants = botyard_catalog::entrants(game, &[written]).map_err(|error| error.problem)?;
        Ok(Arc::new(entrants.remove(0).into()))
    }
}

impl Job {
    /// Gives an outcome for each fixture.
    pub fn play(&self, shelf: &Shelf) -> Result<Vec<Outcome>, Failure> {
        let game = self.rulebook.game().map_err(Failure::of_host)?;
        let (mut loaded, mut entrants) = (Vec::new(), Vec::new());
        for (index, (name, bot)) in self.bots.iter().enumerate() {
            let blame = |cause| Failure { bot: Some(index), cause };
            let bot = loaded.push_mut(bot.load(game, shelf).map_err(blame)?);
            entrants.push(Entrant { name: name.clone(), ..bot.entrant.clone().map_err(blame)? });
        }
        let mut arenas = Vec::from_iter(self.rulebook.configs.iter().map(|_| None));
        let play = |Fixture { bots, seed, map }: &Fixture| {
            let arena = match &mut arenas[*map] {
                Some(arena) => arena,
                unmade => unmade.insert(self.rulebook.arena(*map).map_err(Failure::of_host)?),
            };
            let (started, seated) = (Instant::now(), Vec::from_iter(bots.iter().map(|&bot| &entrants[bot])));
            let played =
                arena.play(&seated, *seed, self.rulebook.options()).map_err(|error| self.blame(error))?;
            let replay = played.replay.expect("it was recorded").to_bytes();
            Ok(Outcome { result: played.result, replay, time: started.elapsed() })
        };
        self.fixtures.iter().map(play).collect()
    }

    fn blame(&self, error: PlayError) -> Failure {
        let culprit =
            |(name, _): &(String, Bot)| matches!(&error, PlayError::Host { bot, .. } if bot == name);
        Failure { bot: self.bots.iter().position(culprit), cause: error.to_string() }
    }
}
