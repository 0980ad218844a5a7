use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use botyard_core::{Params, Seed};
use botyard_league::{BotRecord, Manifest, MapRecord, Seeding};
use botyard_runner::{AnyGame, Arena, Entrant, MatchResult, Options, PlayError, Timeout};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Loaded, Shelf};

/// Somewhere that plays jobs.
pub trait Venue: Send + Sync {
    /// Calls `on_done` once, on some other thread, however often the job has to be played.
    fn push(&self, job: Job, on_done: OnDone);

    /// How many jobs it plays at once.
    fn width(&self) -> usize;

    /// The jobs that nobody has begun.
    fn waiting(&self) -> usize;
}

/// One for each fixture.
pub type Outcomes = Result<Vec<Outcome>, Failure>;
pub type OnDone = Box<dyn FnOnce(Outcomes) + Send>;

/// All that decides a match, but for its bots and its seed.
#[derive(Serialize, Deserialize)]
pub struct Rulebook {
    pub game: String,
    pub rules: u32,
    /// A resolved config for each map.
    pub configs: Vec<Value>,
    pub team_size: usize,
    pub timeout: Timeout,
    #[serde(skip)]
    arenas: OnceLock<Result<Vec<Box<dyn Arena>>, String>>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bot {
    House(String),
    /// By its hash.
    Bundle(String),
    /// One that only this process can run or reach. No queue carries it, so none can make a worker run a command.
    #[serde(skip)]
    Here(Entrant),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Player {
    /// No other in its job has it.
    pub name: String,
    pub bot: Bot,
    pub params: Params,
}

#[derive(Clone)]
pub struct Job {
    pub rulebook: Arc<Rulebook>,
    pub players: Vec<Player>,
    pub fixtures: Vec<Fixture>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fixture {
    /// In the order of their seats.
    pub players: Vec<usize>,
    pub seed: Seed,
    pub map: usize,
    /// Laid over each seat's own. Empty if there are none.
    pub params: Vec<Params>,
    pub recording: Recording,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Recording {
    None,
    /// With no logs or drawings.
    Public,
    Whole,
}

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub result: MatchResult,
    pub time: Duration,
    /// Empty if it was not recorded.
    #[serde(skip)]
    pub replay: Vec<u8>,
}

/// The host's doing, so the job has no results.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Failure {
    /// The player that could not be run, if that was the trouble.
    pub player: Option<usize>,
    pub cause: String,
}

impl Failure {
    pub(crate) fn of_host(cause: impl ToString) -> Self {
        Self { player: None, cause: cause.to_string() }
    }
}

impl Rulebook {
    /// Takes an arena for each map.
    pub fn new(game: &dyn AnyGame, arenas: Vec<Box<dyn Arena>>, options: Options) -> Self {
        let (info, configs) = (game.info(), arenas.iter().map(|arena| arena.config()).collect());
        let Options { team_size, timeout, .. } = options;
        Self {
            game: info.id.into(),
            rules: info.rules,
            configs,
            team_size,
            timeout,
            arenas: Ok(arenas).into(),
        }
    }

    pub fn game(&self) -> Result<&'static dyn AnyGame, String> {
        let game = botyard_catalog::game(&self.game).map_err(|error| error.to_string())?;
        match game.info().rules {
            rules if rules == self.rules => Ok(game),
            rules => {
                Err(format!("this Botyard has version {rules} of {}'s rules, not {}", self.game, self.rules))
            }
        }
    }

    pub fn arena(&self, map: usize) -> Result<&dyn Arena, String> {
        let arenas = self.arenas.get_or_init(|| {
            let game = self.game()?;
            self.configs
                .iter()
                .map(|config| game.arena_of(config).map_err(|error| error.to_string()))
                .collect()
        });
        Ok(&**arenas.as_ref().map_err(Clone::clone)?.get(map).ok_or("there is no such map")?)
    }

    pub fn manifest(&self, seeding: Seeding, plan: Value, bots: Vec<BotRecord>) -> Manifest {
        let timeout = match self.timeout {
            Timeout::OfGame => Value::Null,
            Timeout::PerTurn(deadline) => (deadline.as_millis() as u64).into(),
            Timeout::Never => "none".into(),
        };
        let maps = seeding
            .maps
            .iter()
            .cloned()
            .zip(self.configs.clone())
            .map(|(name, config)| MapRecord { name, config });
        let (game, rules, team_size) = (self.game.clone(), self.rules, self.team_size);
        Manifest { game, rules, seed: seeding.seed, plan, bots, team_size, timeout, maps: maps.collect() }
    }

    pub fn options(&self, record: bool) -> Options {
        Options { team_size: self.team_size, timeout: self.timeout, record, ..Options::default() }
    }
}

impl Bot {
    /// Fails for a bundle if there is no shelf.
    pub fn load(&self, game: &dyn AnyGame, shelf: Option<&Shelf>) -> Result<Arc<Loaded>, String> {
        match self {
            Self::Bundle(hash) => shelf.ok_or("there is nowhere to unpack it")?.get(game, hash),
            Self::Here(entrant) => Ok(Arc::new(entrant.clone().into())),
            Self::House(name) => Ok(Arc::new(Loaded::named(game, &format!("house:{name}")))),
        }
    }
}

impl Job {
    pub fn play(&self, shelf: Option<&Shelf>) -> Outcomes {
        let game = self.rulebook.game().map_err(Failure::of_host)?;
        let (mut loaded, mut entrants) = (Vec::new(), Vec::new());
        for (index, Player { name, bot, params }) in self.players.iter().cloned().enumerate() {
            let blame =
                |cause| Failure { player: Some(index), cause: format!("could not run {name}: {cause}") };
            let source =
                loaded.push_mut(bot.load(game, shelf).map_err(blame)?).entrant.clone().map_err(blame)?.source;
            entrants.push(Entrant { name, source, params });
        }
        self.fixtures.iter().map(|fixture| self.play_one(fixture, &entrants)).collect()
    }

    fn play_one(&self, fixture: &Fixture, entrants: &[Entrant]) -> Result<Outcome, Failure> {
        let started = Instant::now();
        let mut seated = Vec::from_iter(fixture.players.iter().map(|&player| &entrants[player]));
        let with_params = |(&entrant, params): (&&Entrant, &Params)| {
            let mut entrant = entrant.clone();
            entrant.params.extend(params.clone());
            entrant
        };
        let tuned = Vec::from_iter(seated.iter().zip(&fixture.params).map(with_params));
        seated.splice(..tuned.len(), &tuned);

        let arena = self.rulebook.arena(fixture.map).map_err(Failure::of_host)?;
        let options = self.rulebook.options(fixture.recording != Recording::None);
        let played = arena.play(&seated, fixture.seed, options).map_err(|error| self.blame(error))?;
        let replay = played.replay.map(|replay| match fixture.recording {
            Recording::Public => replay.into_public().to_bytes(),
            _ => replay.to_bytes(),
        });
        Ok(Outcome { result: played.result, replay: replay.unwrap_or_default(), time: started.elapsed() })
    }

    fn blame(&self, error: PlayError) -> Failure {
        let is_culprit =
            |player: &Player| matches!(&error, PlayError::Host { bot, .. } if *bot == player.name);
        Failure { player: self.players.iter().position(is_culprit), cause: error.to_string() }
    }

    /// Whether it may start a process.
    pub(crate) fn has_processes(&self) -> bool {
        self.players.iter().any(|player| match &player.bot {
            Bot::House(_) => false,
            Bot::Bundle(_) => true,
            Bot::Here(entrant) => entrant.traits().local_process,
        })
    }
}
