//! The house bots. Each has only its own observations to go on.

mod random;
mod rookie;
mod search;

use botyard_core::{Bot, HouseBot, NewBot, Notebook};

use crate::{Action, Command, Courier, Obs};

pub fn house() -> Vec<HouseBot<Courier>> {
    let rookie: NewBot<Courier> = |start| Box::new(rookie::Rookie::new(&start.brief));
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
            new: rookie,
        },
        HouseBot { name: "veteran", about: "plays as rookie does", new: rookie },
        HouseBot { name: "champion", about: "plays as rookie does", new: rookie },
    ]
}

struct Idle;

impl Bot<Courier> for Idle {
    fn act(&mut self, _: &Obs, _: &mut Notebook) -> Action {
        Command::WAIT.bidding(1)
    }
}
