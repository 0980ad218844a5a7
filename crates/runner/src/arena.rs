//! Where a game's types are erased, so that nothing above is generic over games.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use botyard_core::{
    Encode, Flag, FlagEffect, Framing, Game, Info, Kit, LogFormat, Seed, SetupError, Starter,
};
use schemars::generate::SchemaSettings;
use schemars::schema_for;
use serde::Serialize;
use serde_json::{Value, json};

use crate::batch::{self, Batch, Codes, Plan};
use crate::referee::seating;
use crate::replay::{self, Comparison, RehearsalError, Replay, Rerun, VerifyError};
use crate::{
    Audience, Entrant, Guest, Options, PlayError, Played, Setting, Settings, Source, Visit, VisitError,
    Visited, live, settings, visit,
};

const NO_LANGUAGE: &str = "the game has no language of its own";

pub trait AnyGame: Send + Sync {
    fn info(&self) -> Info;
    fn rules(&self) -> &'static str;
    /// In the order that [`Source::House`](crate::Source::House) counts them.
    fn house(&self) -> Vec<HouseListing>;
    fn starters(&self) -> &'static [Starter];
    fn maps(&self) -> &'static [&'static str];
    fn settings(&self) -> Vec<Setting>;
    fn flags(&self) -> Vec<FlagListing>;
    fn wire(&self) -> Option<WireListing>;
    fn log_formats(&self) -> &'static [LogFormat];
    /// The file extension of the game's own language.
    fn language(&self) -> Option<&'static str>;
    /// Loads a program in that language.
    fn load(&self, path: &Path) -> Result<Source, String>;
    /// As [`Language::files`](botyard_core::Language::files).
    fn files_of(&self, path: &Path) -> Result<Vec<PathBuf>, String>;
    /// JSON Schemas of the config, brief, setup, observation and action.
    fn schemas(&self) -> Value;
    fn codes(&self) -> Codes;
    fn arena(&self, settings: &Settings) -> Result<Box<dyn Arena>, SetupError>;
    /// Takes what [`Arena::config`] gave.
    fn arena_of(&self, config: &Value) -> Result<Box<dyn Arena>, SetupError>;
    fn verify(&self, replay: &Replay) -> Result<(), VerifyError>;
    /// Feeds one bot what a seat saw, and compares its answers with the seat's.
    fn rerun(&self, replay: &Replay, rerun: Rerun) -> Result<Comparison, RehearsalError>;
    /// Brings a bot for each team up to step `at`, and lets them play on.
    fn fork(
        &self,
        replay: &Replay,
        at: u32,
        entrants: &[&Entrant],
        options: Options,
    ) -> Result<Played, RehearsalError>;
    fn visit(&self, visit: Visit) -> Result<Visited, VisitError>;
}

/// A game with its settings resolved.
pub trait Arena: Send + Sync {
    fn play(&self, entrants: &[&Entrant], seed: Seed, options: Options) -> Result<Played, PlayError>;
    /// Matches that the caller steps.
    fn batch(&self, plan: Plan) -> Result<Box<dyn Batch>, SetupError>;
    /// Every setting, resolved.
    fn config(&self) -> Value;
    /// Plays before an audience, and in real time if the game has a tick and `lockstep` is off.
    fn host(
        &self,
        entrants: &[&Entrant],
        seed: Seed,
        options: Options,
        lockstep: bool,
        audience: &mut dyn Audience,
    ) -> Result<Played, PlayError>;
    /// Whether a match of this many bots can be set up.
    fn check(&self, bots: usize, team_size: usize, seed: Seed) -> Result<(), SetupError>;
    /// The host's half of the game's own wire, for a client that has just dialled in.
    fn guest(&self) -> Option<Guest>;
    /// The map of the match with this seed, as a map file.
    fn map(&self, seed: Seed) -> Result<String, SetupError>;
    /// The other files that go with that map.
    fn map_companions(&self, seed: Seed) -> Result<Vec<MapFile>, SetupError>;
}

#[derive(Clone, Debug, Serialize)]
pub struct MapFile {
    /// The flag that reads it.
    pub flag: &'static str,
    pub extension: &'static str,
    pub text: String,
}

#[derive(Clone, Copy, Debug)]
pub struct FlagListing {
    pub long: &'static str,
    pub short: Option<char>,
    pub value_name: &'static str,
    pub help: &'static str,
    pub names_a_file: bool,
    /// What that file's name ends in, beside a map.
    pub file_ending: Option<&'static str>,
}

#[derive(Clone, Copy, Debug)]
pub struct WireListing {
    pub framing: Framing,
    pub port: u16,
    pub has_client: bool,
    pub real_time: bool,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct HouseListing {
    pub name: &'static str,
    pub about: &'static str,
}

pub fn erase<G: Encode>(kit: Kit<G>) -> Box<dyn AnyGame> {
    Box::new(Arc::new(kit))
}

impl<G: Encode> AnyGame for Arc<Kit<G>> {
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

    fn flags(&self) -> Vec<FlagListing> {
        let listing = |&Flag { long, short, value_name, help, ref effect }: &Flag<G>| FlagListing {
            long,
            short,
            value_name,
            help,
            names_a_file: matches!(effect, FlagEffect::Reads { .. }),
            file_ending: if let FlagEffect::Reads { extension, .. } = effect {
                Some(extension)
            } else {
                None
            },
        };
        self.flags.iter().map(listing).collect()
    }

    fn wire(&self) -> Option<WireListing> {
        self.wire.as_ref().map(|wire| WireListing {
            framing: wire.framing,
            port: wire.port,
            has_client: wire.client.is_some(),
            real_time: wire.tick.is_some(),
        })
    }

    fn log_formats(&self) -> &'static [LogFormat] {
        self.log_formats
    }

    fn language(&self) -> Option<&'static str> {
        self.language.as_ref().map(|language| language.extension)
    }

    fn load(&self, path: &Path) -> Result<Source, String> {
        Ok(Source::Program(Arc::new((self.language.as_ref().ok_or(NO_LANGUAGE)?.load)(path)?)))
    }

    fn files_of(&self, path: &Path) -> Result<Vec<PathBuf>, String> {
        (self.language.as_ref().ok_or(NO_LANGUAGE)?.files)(path)
    }

    fn schemas(&self) -> Value {
        // What a bot is sent has every field, even those that a reader could do without.
        let sent = || SchemaSettings::default().for_serialize().into_generator();
        json!({
            "config": schema_for!(G::Config),
            "brief": sent().into_root_schema_for::<G::Brief>(),
            "setup": schema_for!(G::Setup),
            "obs": sent().into_root_schema_for::<G::Obs>(),
            "action": schema_for!(G::Action),
        })
    }

    fn codes(&self) -> Codes {
        Codes::of::<G>()
    }

    fn arena(&self, settings: &Settings) -> Result<Box<dyn Arena>, SetupError> {
        Ok(Box::new(Configured { config: settings.resolve(self)?, kit: self.clone() }))
    }

    fn arena_of(&self, config: &Value) -> Result<Box<dyn Arena>, SetupError> {
        Ok(Box::new(Configured { config: settings::check::<G>(config)?, kit: self.clone() }))
    }

    fn verify(&self, replay: &Replay) -> Result<(), VerifyError> {
        replay::verify::<G>(replay)
    }

    fn rerun(&self, replay: &Replay, rerun: Rerun) -> Result<Comparison, RehearsalError> {
        replay::rerun(self, replay, rerun)
    }

    fn fork(
        &self,
        replay: &Replay,
        at: u32,
        entrants: &[&Entrant],
        options: Options,
    ) -> Result<Played, RehearsalError> {
        replay::fork(self, replay, at, entrants, options)
    }

    fn visit(&self, visit: Visit) -> Result<Visited, VisitError> {
        visit::visit(self, visit)
    }
}

struct Configured<G: Game> {
    kit: Arc<Kit<G>>,
    config: G::Config,
}

impl<G: Encode> Arena for Configured<G> {
    fn play(&self, entrants: &[&Entrant], seed: Seed, options: Options) -> Result<Played, PlayError> {
        crate::play(&self.kit, &self.config, entrants, seed, options)
    }

    fn host(
        &self,
        entrants: &[&Entrant],
        seed: Seed,
        options: Options,
        lockstep: bool,
        audience: &mut dyn Audience,
    ) -> Result<Played, PlayError> {
        live::host(&self.kit, &self.config, entrants, (seed, options), lockstep, audience)
    }

    fn batch(&self, plan: Plan) -> Result<Box<dyn Batch>, SetupError> {
        batch::new(self.kit.clone(), self.config.clone(), plan)
    }

    fn config(&self) -> Value {
        serde_json::to_value(&self.config).expect("a config is plain data")
    }

    fn check(&self, bots: usize, team_size: usize, seed: Seed) -> Result<(), SetupError> {
        G::new(&self.config, &seating::<G>(bots, team_size)?, seed).map(drop)
    }

    fn guest(&self) -> Option<Guest> {
        self.kit.wire.as_ref().map(|wire| Guest::new((wire.greeter)(&self.config)))
    }

    fn map(&self, seed: Seed) -> Result<String, SetupError> {
        (self.kit.maps.write)(&self.config, seed)
    }

    fn map_companions(&self, seed: Seed) -> Result<Vec<MapFile>, SetupError> {
        let companion = |flag: &Flag<G>| {
            let FlagEffect::Reads { extension, write, .. } = flag.effect else { return None };
            Some(write(&self.config, seed).map(|text| MapFile { flag: flag.long, extension, text }))
        };
        self.kit.flags.iter().filter_map(companion).collect()
    }
}
