//! What an organiser decides about a contest.

use std::collections::{BTreeMap, BTreeSet};

use botyard_core::{Seed, text};
use botyard_jobs::{Kind, Rulebook};
use botyard_runner::{AnyGame, MapChoice, Options, Settings, TextFile, did_you_mean};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Refusal, Result, clock};

const MOST_MAPS: usize = 32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Spec {
    pub title: String,
    pub game: String,
    /// The game's settings, as TOML.
    pub config: String,
    /// Matches take these in turn. Empty is the game's default.
    pub maps: Vec<Map>,
    pub kinds: BTreeSet<Kind>,
    /// The seats that each bot fills.
    pub team_size: u32,
    /// A version is settled once its rating's interval is this narrow, in Elo.
    pub settle_width: u32,
    /// It is also settled once it has played this many matches.
    pub settle_matches: u32,
    /// Such as `Europe/Paris`.
    pub time_zone: String,
    /// Such as `2027-03-01T09:00`, in that zone. Until then nothing can be submitted.
    pub opens: Option<String>,
    /// What is submitted later plays on the ladder, and counts for nothing else.
    pub deadline: Option<String>,
    pub milestones: Vec<Milestone>,
    /// The matches of each pair in the finals' round robin. It is even, so that seats are shared fairly.
    pub finals_games: u32,
    /// How many of the best go on to the bracket.
    pub bracket_size: u32,
    /// The matches of each meeting there.
    pub bracket_games: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Milestone {
    /// A house bot, without `house:`.
    pub opponent: String,
    pub wins: u32,
    pub seeds: u32,
}

impl std::fmt::Display for Milestone {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "beats {} on {} of {} seeds", self.opponent, self.wins, self.seeds)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Map {
    pub name: String,
    /// A map file. Without it, `name` is one of the game's maps.
    #[serde(default)]
    pub text: Option<String>,
    /// The files that go with it, by the flags that read them, such as `packages`.
    #[serde(default)]
    pub files: BTreeMap<String, String>,
}

impl Spec {
    pub fn usual(game: &dyn AnyGame) -> Self {
        let info = game.info();
        // Where thinking takes time, a bot that is timed by the clock would depend on the machine.
        let is_usual = |kind: &Kind| match kind {
            Kind::Asm => game.language().is_some(),
            Kind::Executable => false,
            kind => kind.is_metered() || info.limits.work_per_microsecond == 0,
        };
        Self {
            title: info.title.into(),
            game: info.id.into(),
            config: String::new(),
            maps: Vec::new(),
            kinds: Kind::ALL.into_iter().filter(is_usual).collect(),
            team_size: *info.team_size.start() as u32,
            settle_width: 100,
            settle_matches: 600,
            time_zone: clock::local_zone(),
            opens: None,
            deadline: None,
            milestones: Vec::new(),
            finals_games: 2,
            bracket_size: 8,
            bracket_games: 20,
        }
    }

    pub fn game(&self) -> Result<&'static dyn AnyGame> {
        botyard_catalog::game(&self.game).map_err(Refusal::bad)
    }

    /// Checks every part, and resolves the settings.
    pub fn rulebook(&self) -> Result<Rulebook> {
        let game = self.game()?;
        let (opens, deadline) = (self.moment(&self.opens)?, self.moment(&self.deadline)?);
        let is_even = |games: u32| (2..=1000).contains(&games) && games.is_multiple_of(2);
        for Milestone { opponent, wins, seeds } in &self.milestones {
            botyard_jobs::Loaded::named(game, &format!("house:{opponent}")).entrant.map_err(Refusal::bad)?;
            if !(1..=*seeds).contains(wins) || *seeds > 200 {
                return Err(Refusal::bad(
                    "a milestone has at most 200 seeds, and needs from 1 win to a win on each",
                ));
            }
        }
        let demands = [
            (
                opens.zip(deadline).is_none_or(|(opens, deadline)| opens < deadline),
                "the deadline must come after the opening",
            ),
            (self.milestones.len() <= 10, "a contest has at most 10 milestones"),
            (
                is_even(self.finals_games) && is_even(self.bracket_games),
                "a meeting has an even number of matches, from 2 to 1,000",
            ),
            ((2..=64).contains(&self.bracket_size), "a bracket has 2 to 64 teams"),
            ((1..=80).contains(&self.title.trim().chars().count()), "a title has 1 to 80 characters"),
            (self.maps.len() <= MOST_MAPS, "a contest has at most 32 maps"),
            (!self.kinds.is_empty(), "a contest must accept some kind of bot"),
            (game.language().is_some() || !self.kinds.contains(&Kind::Asm), "this game takes no `asm` bots"),
            ((10..=2000).contains(&self.settle_width), "`settle_width` is 10 to 2,000"),
            ((2..=10_000_000).contains(&self.settle_matches), "`settle_matches` is 2 to 10,000,000"),
        ];
        if let Some((_, demand)) = demands.iter().find(|(is_met, _)| !is_met) {
            return Err(Refusal::bad(demand));
        }
        let maps = if self.maps.is_empty() { vec![None] } else { self.maps.iter().map(Some).collect() };
        let team_size = self.team_size as usize;
        let arena = |map| {
            let arena = game.arena(&self.settings(game, map)?).map_err(Refusal::bad)?;
            arena.check(2, team_size, Seed(0)).map_err(Refusal::bad)?;
            Ok(arena)
        };
        let arenas = maps.into_iter().map(arena).collect::<Result<_>>()?;
        Ok(Rulebook::new(game, arenas, Options { team_size, ..Options::default() }))
    }

    /// The zone is checked even if there is no time.
    pub fn moment(&self, local: &Option<String>) -> Result<Option<i64>> {
        let zone = clock::zone(&self.time_zone)?;
        local.as_deref().map(|local| clock::moment(local, &zone)).transpose()
    }

    /// In words, for the record.
    pub fn changes_from(&self, before: &Self) -> Vec<String> {
        let [before, now] = [before, self].map(|spec| serde_json::to_value(spec).expect("it is plain data"));
        let changed = now.as_object().into_iter().flatten().filter(|(key, value)| before[key] != **value);
        changed.map(|(key, value)| format!("{key} is {}", text::shorten(&value.to_string(), 200))).collect()
    }

    pub fn map_names(&self) -> Vec<String> {
        if self.maps.is_empty() {
            vec!["default".into()]
        } else {
            self.maps.iter().map(|map| map.name.clone()).collect()
        }
    }

    fn settings(&self, game: &dyn AnyGame, map: Option<&Map>) -> Result<Settings> {
        let file = |name: &str, text: &str| TextFile { name: name.into(), text: text.into() };
        let mut settings = Settings { file: Some(file("the config", &self.config)), ..Settings::default() };
        let Some(Map { name, text, files }) = map else { return Ok(settings) };
        settings.map = Some(match text {
            Some(text) => MapChoice::File(file(name, text)),
            None => MapChoice::Named(game.maps().iter().find(|known| *known == name).ok_or_else(|| {
                let hint = did_you_mean(name, game.maps().iter().copied());
                Refusal::bad(format!(
                    "there is no map `{name}`{hint}; {} has: {}",
                    self.game,
                    game.maps().join(", ")
                ))
            })?),
        });
        for (long, text) in files {
            let flag = game.flags().into_iter().find(|flag| flag.names_a_file && flag.long == long);
            let flag =
                flag.ok_or_else(|| Refusal::bad(format!("a map of {} has no `{long}` file", self.game)))?;
            settings.flags.push((flag.long, file(&format!("the {long} of {name}"), text)));
        }
        Ok(settings)
    }
}
