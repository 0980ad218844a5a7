//! Legal commands, chosen blindly.

use botyard_core::{Bot, Notebook, Rng, Start};

use crate::board::tile;
use crate::{Action, Command, Courier, Direction, Obs};

/// Its bids are sized so that its money lasts about this many turns, however much it has.
const LIFETIME: u32 = 200;

pub struct Random {
    rng: Rng,
    top_bid: u32,
}

impl Random {
    pub fn new(start: &Start<Courier>) -> Self {
        Self { rng: start.seed.stream("random", 0), top_bid: start.brief.money / (LIFETIME / 2) }
    }
}

impl Bot<Courier> for Random {
    fn act(&mut self, obs: &Obs, _: &mut Notebook) -> Action {
        let rng = &mut self.rng;
        let command = match Direction::ALL.get(rng.below(6)) {
            Some(&direction) if obs.around.toward(direction) != tile::WATER => Command::Move(direction),
            _ if rng.chance(0.7) => Command::Pick(obs.fitting(obs.here.iter().copied()).collect()),
            _ => Command::Drop(obs.carrying.iter().filter(|_| rng.chance(0.5)).map(|it| it.id).collect()),
        };
        let size = 1 + rng.below(self.top_bid.min(obs.money) as usize) as i64;
        command.bidding(if rng.chance(0.5) { size } else { -size })
    }
}
