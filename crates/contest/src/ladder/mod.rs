//! The ladders: who plays whom next, storing the results, and rating them. One thread, the steward, owns all of it.
//!
//! A bout is booked in the database before it is played, and its results replace the booking in one transaction.
//! So after a crash it is played again, and whatever happens it is counted once.

pub mod board;
mod flight;
mod ledger;
mod matchmaker;
pub mod queue;
pub mod season;
mod steward;

pub use self::steward::{Handle, Inbox, Steward};
