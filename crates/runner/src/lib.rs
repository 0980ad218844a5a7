//! Plays matches and records them. It is generic over games, and erases their types for the crates above.
//!
//! It knows no particular game, and reaches bots outside the process only through [`Link`].

mod arena;
mod batch;
mod link;
mod play;
mod player;
mod referee;
pub mod replay;
mod result;
mod settings;

pub use arena::{AnyGame, Arena, HouseListing, erase};
pub use batch::Batch;
pub use link::{Connector, Deadlines, Hear, Link, LinkError, Stage, Traits};
pub use play::{Entrant, Options, PlayError, Played, Source, Timeout, play};
pub use result::{BotResult, Ending, FaultCounts, FirstCorrection, FirstFault, MatchResult};
pub use settings::{MapChoice, Setting, Settings, TextFile, did_you_mean};

/// 128 bits from the operating system, for a seed that nobody chose or an id that must not recur.
pub fn random_bits() -> u128 {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the operating system has a source of randomness");
    u128::from_le_bytes(bytes)
}
