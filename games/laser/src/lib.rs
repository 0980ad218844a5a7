//! Tanks with lasers hunt each other among obstacles, and a bot that thinks for longer gives fewer commands.
//!
//! RULES.md is the rule book, and `rules.rs` plays a tick in the same order.

mod action;
mod beam;
mod bots;
mod config;
mod draw;
mod encode;
mod film;
mod grid;
mod loadout;
mod map_file;
mod maps;
mod patch;
mod pivot;
mod rounding;
mod rules;
mod spawn;
mod tank;
mod terrain;
#[cfg(test)]
mod tests;
mod view;

use botyard_core::{Kit, Starter};

pub use crate::action::{Action, Special};
pub use crate::config::Config;
pub use crate::loadout::{Ratings, Setup};
pub use crate::rules::Laser;
pub use crate::view::{Brief, Obs};

const STARTERS: &[Starter] = &[
    // The first is the default, and a ladder of this game takes only metered bots unless told otherwise.
    Starter { file_name: "bot.js", source: include_str!("../starters/bot.js") },
    Starter { file_name: "bot.py", source: include_str!("../starters/bot.py") },
    Starter { file_name: "bot.ts", source: include_str!("../starters/bot.ts") },
    Starter { file_name: "bot.c", source: include_str!("../starters/bot.c") },
    Starter { file_name: "bot.rs", source: include_str!("../starters/bot.rs") },
    Starter { file_name: "worker.js", source: include_str!("../starters/worker.js") },
];

pub fn kit() -> Kit<Laser> {
    let basics = Kit::new(include_str!("../RULES.md"), bots::house(), STARTERS, maps::MAPS);
    Kit { worker: Some(include_str!("../worker.js")), ..basics }
}
