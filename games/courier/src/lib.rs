//! The robot game of the 2002 ICFP Programming Contest: bid, deliver packages, and mind the water.
//!
//! RULES.md is the rule book, and `rules.rs` plays a turn in the same order. A bot written in Rust can look
//! ahead with [`Crowd`], which is the game's own rule for pushes, and keep track of packages with [`Knowledge`].

mod action;
mod board;
mod bots;
mod config;
mod crowd;
mod draw;
mod encode;
mod files;
mod film;
mod freight;
mod knowledge;
mod logs;
mod rules;
mod scenario;
#[cfg(test)]
mod tests;
mod view;
mod wire;
mod world;

use botyard_core::{Kit, Starter};

pub use crate::action::{Action, Command, PackageId};
pub use crate::board::{BadRow, Board, Direction, Square, tile};
pub use crate::config::{Config, MapKind};
pub use crate::crowd::{Crowd, Shove};
pub use crate::knowledge::{Knowledge, Whereabouts};
pub use crate::rules::Courier;
pub use crate::view::{Brief, Event, Obs, Package, RobotId, Sighting, Window};

pub fn kit() -> Kit<Courier> {
    let starters = &[
        Starter { file_name: "bot.py", source: include_str!("../starters/bot.py") },
        Starter { file_name: "bot.js", source: include_str!("../starters/bot.js") },
        Starter { file_name: "bot.ts", source: include_str!("../starters/bot.ts") },
        Starter { file_name: "bot.c", source: include_str!("../starters/bot.c") },
        Starter { file_name: "bot.rs", source: include_str!("../starters/bot.rs") },
    ];
    let basics = Kit::new(include_str!("../RULES.md"), bots::house(), starters, files::MAPS);
    Kit { wire: Some(wire::WIRE), flags: files::flags(), log_formats: logs::FORMATS, ..basics }
}
