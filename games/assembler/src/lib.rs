//! Teams of rovers hunt each other with a scanner, a gun and a radio, after B.O.T.S.
//!
//! RULES.md is the rule book, and `rules.rs` plays a tick in the same order. This crate carries the assembler
//! programs as text, and `botyard-asm` runs them.

mod action;
mod config;
mod draw;
mod encode;
mod ground;
mod gun;
mod maps;
mod programs;
mod radio;
mod rover;
mod rules;
mod scanner;
#[cfg(test)]
mod tests;
mod view;

use botyard_core::{Kit, Starter};

pub use crate::action::{Action, Fire, Message, Scan};
pub use crate::config::Config;
pub use crate::ground::{Ground, TILES, Tile};
pub use crate::maps::MapKind;
pub use crate::programs::{HOUSE, HOUSE_INCLUDES, HouseProgram, STANDARD_INCLUDE};
pub use crate::radio::Inbox;
pub use crate::rules::Assembler;
pub use crate::view::{Brief, Obs};

/// It has no house bots, because they are programs: `botyard_asm::kit` adds them.
pub fn kit() -> Kit<Assembler> {
    let starters = &[
        Starter { file_name: "bot.asm", source: include_str!("../starters/bot.asm") },
        Starter { file_name: "bot.py", source: include_str!("../starters/bot.py") },
        Starter { file_name: "bot.js", source: include_str!("../starters/bot.js") },
        Starter { file_name: "bot.ts", source: include_str!("../starters/bot.ts") },
        Starter { file_name: "bot.c", source: include_str!("../starters/bot.c") },
        Starter { file_name: "bot.rs", source: include_str!("../starters/bot.rs") },
    ];
    Kit::new(include_str!("../RULES.md"), Vec::new(), starters, maps::MAPS)
}
