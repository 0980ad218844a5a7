//! Plays matches and records them. It is generic over games, and erases their types for the crates above.
//!
//! It knows no particular game, and reaches bots outside the process only through [`Link`].

mod arena;
pub mod batch;
mod entrant;
mod guest;
mod link;
mod linked;
mod live;
mod options;
mod play;
mod player;
mod referee;
pub mod replay;
mod result;
mod settings;
mod tail;
mod visit;

pub use arena::{AnyGame, Arena, FlagListing, HouseListing, MapFile, WireListing, erase};
pub use entrant::{Entrant, Source};
pub use guest::Guest;
pub use link::{Connector, Deadlines, Hear, Link, LinkError, Speaks, Stage, Terms, Traits};
pub use live::{Audience, Moves, Shadow};
pub use options::{Options, Timeout};
pub use play::{PlayError, Played, play};
pub use result::{BotResult, Ending, FaultCounts, FirstCorrection, FirstFault, MatchResult};
pub use settings::{MapChoice, Setting, Settings, TextFile, did_you_mean};
pub use tail::Tail;
pub use visit::{Channel, Visit, VisitError, Visited};

/// 128 bits from the operating system, for a seed that nobody chose or an id that must not recur.
pub fn random_bits() -> u128 {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the operating system has a source of randomness");
    u128::from_le_bytes(bytes)
}
