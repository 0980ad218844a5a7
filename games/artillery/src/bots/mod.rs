//! The house bots. Each has only its own observations to go on.

mod champion;
mod gunnery;
mod idle;
mod inference;
mod random;
mod rookie;
mod veteran;

use botyard_core::HouseBot;

use crate::Artillery;

pub fn house() -> Vec<HouseBot<Artillery>> {
    vec![
        HouseBot { name: "idle", about: "fires off the edge of the map", new: |_| Box::new(idle::Idle) },
        HouseBot {
            name: "random",
            about: "drives, buys and fires at random",
            new: |start| Box::new(random::Random::new(start.seed)),
        },
        HouseBot {
            name: "rookie",
            about: "lobs by the range formula, and corrects by its last miss",
            new: |start| Box::new(rookie::Rookie::new(start.seed)),
        },
        HouseBot {
            name: "veteran",
            about: "probes, infers the wind, brackets, clears ridges, dodges and buys with intent",
            new: |_| Box::<veteran::Veteran>::default(),
        },
        HouseBot {
            name: "champion",
            about: "solves every shot in the history for the wind and the opponent's position",
            new: |_| Box::<champion::Champion>::default(),
        },
    ]
}
