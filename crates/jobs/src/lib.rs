//! Batches of matches that describe themselves, and the places where they are played.
//!
//! A [`Job`] goes to a [`Venue`]: this machine's threads, or workers on NATS, which play it with the same code. It names
//! an uploaded bot by the hash of its [`Bundle`]. Such code is other people's, so it is always metered or confined.

#![allow(clippy::disallowed_methods, reason = "the clock decides when a match is played, and never how")]

mod alone;
mod bundle;
mod court;
mod crew;
mod job;
pub mod nats;
mod shelf;

pub use alone::Alone;
pub use bundle::{Bundle, Kind, MAX_UPLOAD_BYTES};
pub use court::JobCourt;
pub use crew::{Crew, PATIENCE};
pub use job::{Bot, Failure, Fixture, Job, OnDone, Outcome, Outcomes, Player, Recording, Rulebook, Venue};
pub use shelf::{Fetch, Loaded, Shelf};
