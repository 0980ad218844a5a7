//! The house bots. Each has only its own statuses to go on.

mod champion;
mod crew;
mod examples;
mod random;
mod rookie;
mod tracker;
mod veteran;

use botyard_core::{Bot, HouseBot, Notebook};

pub use self::champion::Champion;
pub use self::veteran::Veteran;
use crate::{Action, RoboTank, Status};

pub fn house() -> Vec<HouseBot<RoboTank>> {
    vec![
        HouseBot { name: "idle", about: "gives no orders", new: |_| Box::new(Idle) },
        HouseBot {
            name: "random",
            about: "gives new orders at random on every tick",
            new: |start| Box::new(random::Random::new(start.seed)),
        },
        HouseBot {
            name: "rookie",
            about: "closes in, stops, and fires at where its target is",
            new: |start| Box::new(rookie::Rookie::new(start, start.brief.standard)),
        },
        HouseBot {
            name: "veteran",
            about: "circles its target, changes direction, and leads its shots",
            new: |start| Box::new(Veteran::new(start, start.brief.standard)),
        },
        HouseBot {
            name: "champion",
            about: "learns how its target moves, and dodges the shells that it cannot see",
            new: |start| Box::new(Champion::new(start, start.brief.standard)),
        },
        HouseBot { name: "targetpractice", about: "sits and does nothing", new: |_| Box::new(Idle) },
        HouseBot {
            name: "rabbit",
            about: "drives from place to place, rests at each, and runs from what it sees ahead",
            new: |start| Box::new(examples::Rabbit::new(start)),
        },
        HouseBot {
            name: "simplehunter",
            about: "scans, follows what it finds, and fires when it is near",
            new: |start| Box::new(examples::SimpleHunter::new(start)),
        },
    ]
}

struct Idle;

impl Bot<RoboTank> for Idle {
    fn act(&mut self, _: &Status, _: &mut Notebook) -> Action {
        Action::default()
    }
}
