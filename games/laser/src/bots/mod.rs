//! The house bots. Each has only its own observations to go on, and declares the work that it does.

mod champion;
mod chart;
mod crew;
mod pilot;
mod random;
mod rookie;
mod scout;
mod veteran;

use botyard_core::{Bot, HouseBot, Notebook};

use crate::{Action, Laser, Obs};

/// What each thing that a house bot does would cost as WebAssembly, roughly, in units of fuel.
mod work {
    use crate::Obs;

    /// Testing one point against the tiles about it.
    pub const PROBE: u64 = 150;
    pub const RAY: u64 = 600;
    /// Visiting one tile in a search.
    pub const VISIT: u64 = 200;
    /// Weighing up a situation, apart from the probes, rays and visits.
    pub const DECISION: u64 = 4000;

    /// Parsing an observation and writing an action.
    #[inline]
    pub fn messages(obs: &Obs) -> u64 {
        20_000 + 6000 * (obs.tanks.len() + obs.features.len() + obs.map_updates.len()) as u64
    }
}

struct Idle;

impl Bot<Laser> for Idle {
    fn act(&mut self, obs: &Obs, notebook: &mut Notebook) -> Action {
        notebook.add_work(work::messages(obs));
        Action::default()
    }
}

pub fn house() -> Vec<HouseBot<Laser>> {
    vec![
        HouseBot { name: "idle", about: "stands still", new: |_| Box::new(Idle) },
        HouseBot {
            name: "random",
            about: "drives, turns, fires and uses its powers at random",
            new: |start| Box::new(random::Random::new(start)),
        },
        HouseBot {
            name: "rookie",
            about: "roams, and fires on the move at whatever it sees",
            new: |start| Box::new(rookie::Rookie::new(start)),
        },
        HouseBot {
            name: "veteran",
            about: "hunts, stops to shoot, leads its target, turns on attackers and surges under fire",
            new: |start| Box::new(veteran::Veteran::new(start)),
        },
        HouseBot {
            name: "champion",
            about: "searches by plan, times its surges and shots by its enemy's, and rams when that wins",
            new: |start| Box::new(champion::Champion::new(start)),
        },
    ]
}
