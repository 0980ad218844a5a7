use std::path::{Path, PathBuf};

use crate::protocol::JsonProtocol;
use crate::{Bot, Dialect, Encode, Game, LogFormat, Seed, SetupError, Start, Wire};

/// Everything that a game offers besides its rules' code. The catalogue erases its types once.
pub struct Kit<G: Game> {
    /// The game's RULES.md. A figure written as `` `key = value` `` is checked against the default config.
    pub rules: &'static str,
    /// At least `idle`, `random`, `rookie`, `veteran` and `champion`.
    pub house: Vec<HouseBot<G>>,
    pub starters: &'static [Starter],
    pub maps: Maps<G>,
    /// The JSON protocol.
    pub json: NewDialect<G>,
    /// What HTTP bots speak, where that is not the JSON protocol.
    pub http: Option<NewDialect<G>>,
    /// What the game's own clients speak when they dial in.
    pub wire: Option<Wire<G>>,
    /// JavaScript that turns the JSON protocol into the game's own Worker messages, and back.
    pub worker: Option<&'static str>,
    pub language: Option<Language<G>>,
    pub flags: Vec<Flag<G>>,
    pub log_formats: &'static [LogFormat],
}

impl<G: Encode> Kit<G> {
    /// A kit with only what every game must have.
    pub fn new(
        rules: &'static str,
        house: Vec<HouseBot<G>>,
        starters: &'static [Starter],
        maps: Maps<G>,
    ) -> Self {
        Self {
            rules,
            house,
            starters,
            maps,
            json: |_| Box::new(JsonProtocol::default()),
            http: None,
            wire: None,
            worker: None,
            language: None,
            flags: Vec::new(),
            log_formats: &[],
        }
    }
}

pub type NewBot<G> = fn(&Start<G>) -> Box<dyn Bot<G>>;

/// Like [`NewBot`], for a bot that was loaded at run time.
pub type BotMaker<G> = Box<dyn Fn(&Start<G>) -> Box<dyn Bot<G>> + Send + Sync>;

/// Takes a number that no other seat of any match gets, for wires that need a unique id.
pub type NewDialect<G> = fn(nonce: u128) -> Box<dyn Dialect<G>>;

pub struct HouseBot<G: Game> {
    pub name: &'static str,
    pub about: &'static str,
    pub new: NewBot<G>,
}

/// A short bot for authors to begin from.
#[derive(Clone, Copy, Debug)]
pub struct Starter {
    pub file_name: &'static str,
    pub source: &'static str,
}

/// A language of the game's own, whose programs run in the host's process and are metered by work.
pub struct Language<G: Game> {
    pub extension: &'static str,
    /// An error is shown to the author as it is.
    pub load: fn(&Path) -> Result<BotMaker<G>, String>,
    /// A program's own file and those that it includes, by their paths from its folder.
    pub files: fn(&Path) -> Result<Vec<PathBuf>, String>,
}

/// Puts what a user wrote into the config.
pub type ReadInto<G> = fn(&mut <G as Game>::Config, text: &str) -> Result<(), SetupError>;

/// Writes a part of the match with this seed, as the matching [`ReadInto`] takes it.
pub type WriteOut<G> = fn(&<G as Game>::Config, Seed) -> Result<String, SetupError>;

/// A map lives in the config, so that a replay carries it.
pub struct Maps<G: Game> {
    pub names: &'static [&'static str],
    /// Selects one of `names`.
    pub choose: fn(&mut G::Config, name: &str),
    pub read: ReadInto<G>,
    pub write: WriteOut<G>,
}

/// A command-line flag that stands for a part of the config. Flags apply after the map, in the kit's order.
pub struct Flag<G: Game> {
    pub long: &'static str,
    /// Only `host` takes it, because other commands have their own use for letters.
    pub short: Option<char>,
    pub value_name: &'static str,
    pub help: &'static str,
    pub effect: FlagEffect<G>,
}

pub enum FlagEffect<G: Game> {
    /// The same as `--set KEY=VALUE`.
    Sets(&'static str),
    /// The value has a syntax of its own.
    Parses(ReadInto<G>),
    /// The value names a file that goes with a map, and that `botyard map` writes beside it.
    Reads { extension: &'static str, read: ReadInto<G>, write: WriteOut<G> },
}
