//! The runner, on a game that has teams, loadouts, simultaneous turns and long matches.

mod matches;
mod race;
mod replays;
mod settings;
