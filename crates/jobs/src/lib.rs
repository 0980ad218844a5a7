//! Batches of matches that describe themselves, and the threads that play them.
//!
//! A [`Job`] names its bots by the hash of a [`Bundle`], so whoever plays it needs only a [`Shelf`] that can fetch
//! those. Uploaded code is other people's, so it is always metered or confined.

#![allow(clippy::disallowed_methods, reason = "the clock decides when a match is played, and never how")]

mod bundle;
mod crew;
mod job;
mod shelf;

pub use bundle::{Bundle, Kind, MAX_UPLOAD_BYTES};
pub use crew::{Crew, Done};
pub use job::{Bot, Failure, Fixture, Job, Outcome, Rulebook};
pub use shelf::{Loaded, Shelf};
