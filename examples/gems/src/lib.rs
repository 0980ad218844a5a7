//! Two rovers race to collect gems. It is the example of docs/adding-a-game.md.

mod bots;
mod config;
mod draw;
mod encode;
mod maps;
mod rules;
#[cfg(test)]
mod tests;
mod view;

use botyard_core::{Kit, Starter};

pub use crate::config::Config;
pub use crate::rules::Gems;
pub use crate::view::{Action, Brief, Obs, Rover, Spot};

pub fn kit() -> Kit<Gems> {
    let starters = &[
        Starter { file_name: "bot.py", source: include_str!("../starters/bot.py") },
        Starter { file_name: "bot.js", source: include_str!("../starters/bot.js") },
        Starter { file_name: "bot.ts", source: include_str!("../starters/bot.ts") },
        Starter { file_name: "bot.c", source: include_str!("../starters/bot.c") },
        Starter { file_name: "bot.rs", source: include_str!("../starters/bot.rs") },
    ];
    Kit::new(include_str!("../RULES.md"), bots::house(), starters, maps::MAPS)
}
