//! The contest server: people, their bots, and a ladder for each contest, in one process and one SQLite file.
//!
//! It knows no game. Async stays in [`http`]; every operation is a plain function, and matches run on plain threads.

#![allow(clippy::disallowed_methods, reason = "a server lives by the clock, and no rule of a game is here")]

pub mod admin;
mod audition;
mod clock;
mod contests;
mod finals;
mod gate;
mod http;
mod ladder;
mod limits;
mod matches;
mod metrics;
mod milestones;
mod name;
mod people;
mod refusal;
mod rehearsal;
mod remote;
mod roster;
mod secrets;
mod server;
mod site;
mod store;
mod submissions;
mod teams;
mod trials;
mod versions;

pub use clock::utc;
pub use contests::{Contest, Map, Milestone, Spec};
pub use refusal::{Refusal, Result};
pub use rehearsal::{Rehearsal, Rehearsed};
pub use server::{Options, Server};
use site::Site;
