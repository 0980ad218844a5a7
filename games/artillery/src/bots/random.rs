//! Legal actions, chosen blindly.

use botyard_core::{Bot, Notebook, Rng, Seed};

use super::gunnery::{self, Aim};
use crate::{Action, Artillery, Obs, Weapon};

pub struct Random(Rng);

impl Random {
    pub fn new(seed: Seed) -> Self {
        Self(seed.stream("random", 0))
    }
}

impl Bot<Artillery> for Random {
    fn act(&mut self, obs: &Obs, _: &mut Notebook) -> Action {
        let (rng, me) = (&mut self.0, obs.me());
        let aim = Aim::new(rng.between(0.0, 180.0), rng.between(0.0, 1.0));
        let drive = gunnery::legal_move(obs, rng.between(-1.0, 1.0) * obs.ruleset.max_move_per_turn);
        let weapon = Some(Weapon::ALL[rng.below(Weapon::ALL.len())]).filter(|&weapon| me.ammo[weapon] > 0);
        // It goes shopping on one turn in four.
        let wish = Weapon::FOR_SALE.get(rng.below(4 * Weapon::FOR_SALE.len())).copied();
        let buy = wish.filter(|&weapon| obs.weapons[weapon].cost <= me.gold);
        aim.fire(weapon.unwrap_or(Weapon::StandardShell), drive, buy.into_iter().collect())
    }
}
