use crate::{Bot, Dialect, Game, Seed, SetupError, Start};

/// Everything that a game offers besides its rules' code. The catalogue erases its types once.
pub struct Kit<G: Game> {
    /// The game's RULES.md. A figure written as `` `key = value` `` is checked against the default config.
    pub rules: &'static str,
    /// At least `idle`, `random`, `rookie`, `veteran` and `champion`.
    pub house: Vec<HouseBot<G>>,
    pub starters: &'static [Starter],
    pub maps: Maps<G>,
    /// What HTTP bots speak, where that is not the JSON protocol.
    pub http: Option<NewDialect<G>>,
}

pub type NewBot<G> = fn(&Start<G>) -> Box<dyn Bot<G>>;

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

/// A map lives in the config, so that a replay carries it.
pub struct Maps<G: Game> {
    pub names: &'static [&'static str],
    /// Selects one of `names`.
    pub choose: fn(&mut G::Config, name: &str),
    /// Selects the map in a file's text.
    pub read: fn(&mut G::Config, text: &str) -> Result<(), SetupError>,
    /// The map of a match, as `read` takes it.
    pub write: fn(&G::Config, Seed) -> Result<String, SetupError>,
}
