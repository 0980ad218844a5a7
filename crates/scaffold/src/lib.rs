//! What an author starts from: a game's manual, and the files of a new bot.
//!
//! A new bot is one of the game's starters, with types made from the game's schemas and whatever its language needs
//! in order to build. Nothing here knows any game, or touches the disk.

mod c;
mod manual;
mod model;
mod project;
mod python;
mod rust;
mod text;
mod typescript;

pub use manual::manual;
pub use project::{Build, NoStarter, Project, languages, runs_as_it_is};
