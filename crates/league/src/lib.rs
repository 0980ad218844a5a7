//! Many matches: who meets whom, and what their results prove.
//!
//! Tournaments, comparisons and tuning only name fixtures and read results. A [`Court`] plays them, so the same
//! code runs on threads, resumes from a [`Folder`], or meets simulated bots of known strength in a test.

mod compare;
mod court;
mod folder;
mod manifest;
pub mod rating;
mod repeat;
mod report;
mod sequential;
mod standings;
mod tournament;
mod tune;

pub use compare::{Compared, Comparison, Loss, Side};
pub use court::{Court, Deliver, Fixture, LeagueError, Seeding};
pub use folder::{Folder, Replays};
pub use manifest::{BotRecord, Manifest, MapRecord};
pub use repeat::Repeat;
pub use report::{spreadsheet_text, write_tournament_report, write_tuning_report};
pub use sequential::Verdict;
pub use standings::{Conduct, Incident, Record, Standing, TournamentResult};
pub use tournament::{Format, Meeting, Plan, Tournament};
pub use tune::{Knob, Tuned, Tuning};
