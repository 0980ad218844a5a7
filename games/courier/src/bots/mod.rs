//! The house bots. Each has only its own observations to go on.

mod champion;
mod flood;
mod melee;
mod radical;
mod random;
mod rookie;
mod scout;
mod sketch;
#[cfg(test)]
mod tests;

use botyard_core::{Bot, HouseBot, NewBot, Notebook};

use crate::{Action, Command, Courier, Obs};

pub fn house() -> Vec<HouseBot<Courier>> {
    let radical: NewBot<Courier> = |start| Box::new(radical::Radical::new(start));
    vec![
        HouseBot { name: "idle", about: "stands still until its money runs out", new: |_| Box::new(Idle) },
        HouseBot {
            name: "random",
            about: "wanders, picks, drops and bids at random, but does not walk into water",
            new: |start| Box::new(random::Random::new(start)),
        },
        HouseBot {
            name: "rookie",
            about: "fetches from the nearest pile and delivers, bidding 1",
            new: |start| Box::new(rookie::Rookie::new(&start.brief)),
        },
        HouseBot { name: "veteran", about: "is another name for radical", new: radical },
        HouseBot {
            name: "champion",
            about: "plans whole tours within its money, learns its rivals' habits, and pushes when it pays",
            new: |start| Box::new(champion::Champion::new(start)),
        },
        HouseBot {
            name: "radical",
            about: "follows Team Radical Too's design: routes by value over distance, and close tactics",
            new: radical,
        },
    ]
}

struct Idle;

impl Bot<Courier> for Idle {
    fn act(&mut self, _: &Obs, _: &mut Notebook) -> Action {
        Command::WAIT.bidding(1)
    }
}
