//! Tanks with two chains, a gun and a radar fight in an open field, tick by tick.
//!
//! RULES.md is the rule book, and `rules.rs` plays a tick in the same order.

mod action;
mod bots;
mod compass;
mod config;
mod draw;
mod encode;
mod hull;
mod maps;
mod model;
mod radar;
mod rules;
mod shell;
mod tank;
#[cfg(test)]
mod tests;
mod view;
mod wire;

use botyard_core::{Kit, Starter};

pub use crate::action::Action;
pub use crate::config::Config;
pub use crate::model::{Points, Setup, Specs};
pub use crate::rules::RoboTank;
pub use crate::view::{Brief, Contact, Status};

pub fn kit() -> Kit<RoboTank> {
    let starters = &[
        Starter { file_name: "bot.py", source: include_str!("../starters/bot.py") },
        Starter { file_name: "bot.js", source: include_str!("../starters/bot.js") },
        Starter { file_name: "bot.ts", source: include_str!("../starters/bot.ts") },
        Starter { file_name: "bot.c", source: include_str!("../starters/bot.c") },
        Starter { file_name: "bot.rs", source: include_str!("../starters/bot.rs") },
    ];
    let basics = Kit::new(include_str!("../RULES.md"), bots::house(), starters, maps::MAPS);
    Kit { wire: Some(wire::WIRE), ..basics }
}
