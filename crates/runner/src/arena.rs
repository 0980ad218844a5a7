//! Where a game's types are erased, so that nothing above is generic over games.

use std::sync::Arc;

use botyard_core::{Game, Info, Kit, Seed, SetupError, Starter};
use schemars::schema_for;
use serde::Serialize;
use serde_json::{Value, json};

use crate::replay::{self, Replay, VerifyError};
use crate::{Entrant, Options, PlayError, Played, Setting, Settings, settings};

pub trait AnyGame: Send + Sync {
    fn info(&self) -> Info;
    fn rules(&self) -> &'static str;
    /// In the order that [`Source::House`](crate::Source::House) counts them.
    fn house(&self) -> Vec<HouseListing>;
    fn starters(&self) -> &'static [Starter];
    fn maps(&self) -> &'static [&'static str];
    fn settings(&self) -> Vec<Setting>;
    /// JSON Schemas of the config, brief, setup, observation and action.
    fn schemas(&self) -> Value;
    fn arena(&self, settings: &Settings) -> Result<Box<dyn Arena>, SetupError>;
    fn verify(&self, replay: &Replay) -> Result<(), VerifyError>;
}

/// A game with its settings resolved.
pub trait Arena: Send + Sync {
    fn play(&self, entrants: &[&Entrant], seed: Seed, options: Options) -> Result<Played, PlayError>;
    /// The map of the match with this seed, as a map file.
    fn map(&self, seed: Seed) -> Result<String, SetupError>;
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct HouseListing {
    pub name: &'static str,
    pub about: &'static str,
}

pub fn erase<G: Game>(kit: Kit<G>) -> Box<dyn AnyGame> {
    Box::new(Arc::new(kit))
}

impl<G: Game> AnyGame for Arc<Kit<G>> {
    fn info(&self) -> Info {
        G::INFO
    }

    fn rules(&self) -> &'static str {
        self.rules
    }

    fn house(&self) -> Vec<HouseListing> {
        self.house.iter().map(|bot| HouseListing { name: bot.name, about: bot.about }).collect()
    }

    fn starters(&self) -> &'static [Starter] {
        self.starters
    }

    fn maps(&self) -> &'static [&'static str] {
        self.maps.names
    }

    fn settings(&self) -> Vec<Setting> {
        settings::list::<G>()
    }

    fn schemas(&self) -> Value {
        json!({
            "config": schema_for!(G::Config),
            "brief": schema_for!(G::Brief),
            "setup": schema_for!(G::Setup),
            "obs": schema_for!(G::Obs),
            "action": schema_for!(G::Action),
        })
    }

    fn arena(&self, settings: &Settings) -> Result<Box<dyn Arena>, SetupError> {
        Ok(Box::new(Configured { config: settings.resolve(self)?, kit: self.clone() }))
    }

    fn verify(&self, replay: &Replay) -> Result<(), VerifyError> {
        replay::verify::<G>(replay)
    }
}

struct Configured<G: Game> {
    kit: Arc<Kit<G>>,
    config: G::Config,
}

impl<G: Game> Arena for Configured<G> {
    fn play(&self, entrants: &[&Entrant], seed: Seed, options: Options) -> Result<Played, PlayError> {
        crate::play(&self.kit, &self.config, entrants, seed, options)
    }

    fn map(&self, seed: Seed) -> Result<String, SetupError> {
        (self.kit.maps.write)(&self.config, seed)
    }
}
