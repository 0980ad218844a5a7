//! Two tanks take turns to shell each other across destructible ground, in a wind that neither is told.
//!
//! RULES.md is the rule book, and `rules.rs` plays a turn in the same order.

mod action;
mod ballistics;
mod bots;
mod config;
mod draw;
mod encode;
mod film;
mod history;
mod maps;
mod round;
mod rules;
mod ruleset;
mod shared;
mod shot;
mod tank;
mod terrain;
#[cfg(test)]
mod tests;
mod view;
mod weapons;
mod wire;

use botyard_core::{Kit, Starter};

pub use crate::action::Action;
pub use crate::config::Config;
pub use crate::rules::Artillery;
pub use crate::view::{Brief, Obs};
pub use crate::weapons::{Weapon, WeaponName};

pub fn kit() -> Kit<Artillery> {
    let starters = &[
        Starter { file_name: "bot.py", source: include_str!("../starters/bot.py") },
        Starter { file_name: "bot.js", source: include_str!("../starters/bot.js") },
        Starter { file_name: "bot.ts", source: include_str!("../starters/bot.ts") },
        Starter { file_name: "bot.c", source: include_str!("../starters/bot.c") },
        Starter { file_name: "bot.rs", source: include_str!("../starters/bot.rs") },
    ];
    let basics = Kit::new(include_str!("../RULES.md"), bots::house(), starters, maps::MAPS);
    Kit { http: Some(wire::OnePostATurn::boxed), ..basics }
}
