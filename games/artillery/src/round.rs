//! All that is reset between rounds.

use botyard_core::math::Vec2;
use botyard_core::{Rng, Seat};

use crate::history::Entry;
use crate::ruleset::Ruleset;
use crate::shared::Shared;
use crate::tank::{BotId, Sighting, Tank};
use crate::terrain::{self, Terrain, snap};

#[derive(Clone, Debug)]
pub struct Round {
    /// Counts from 1.
    pub number: u32,
    /// The turn being played, from 1. While the round is being set up it is 0.
    pub turn: u32,
    pub active: Seat,
    pub terrain: Terrain,
    pub tanks: [Tank; 2],
    /// Whether the tanks see each other. Sight is mutual.
    pub in_sight: bool,
    pub history: Vec<Shared<Entry>>,
}

impl Round {
    pub fn new(number: u32, rules: &Ruleset, terrain: Terrain, draws: &mut Rng) -> Self {
        let tanks = [BotId::Left, BotId::Right].map(|id| {
            let [low, high] = rules.spawn_bands_x[id.seat()];
            let x = snap(draws.between(low, high));
            Tank {
                position: Vec2::new(x, terrain.height_at(x)),
                turret: id.angle_for(45.0),
                hp: rules.starting_hp,
                gold: rules.starting_gold,
                ammo: rules.starting_ammo,
                shield: false,
                buried: false,
                sighting: None,
                driven_unseen: 0.0,
            }
        });
        let history = Vec::with_capacity(rules.max_turns as usize);
        let mut round =
            Self { number, turn: 0, active: draws.below(2), terrain, tanks, in_sight: false, history };
        round.look(rules);
        round.turn = 1;
        round
    }

    /// Brings sight up to date. It follows every change to a position or to the ground.
    pub fn look(&mut self, rules: &Ruleset) {
        let [left, right] = self.tanks.each_ref().map(|tank| rules.eye(tank.position));
        self.in_sight = !self.tanks.iter().any(|tank| tank.buried)
            && terrain::is_clear_between(self.terrain.heights(), left, right);
        if self.in_sight {
            for tank in &mut self.tanks {
                tank.sighting = Some(Sighting { position: tank.position, turn: self.turn });
                tank.driven_unseen = 0.0;
            }
        }
    }

    /// The span of x in which a hidden tank must be. It is made of public facts alone: the spawn band or the
    /// last sighting, and the moves in the history.
    pub fn target_window(&self, target: Seat, rules: &Ruleset) -> [f64; 2] {
        let tank = &self.tanks[target];
        let [low, high] = tank.sighting.map_or(rules.spawn_bands_x[target], |sighting| {
            [-1.0, 1.0].map(|side| sighting.position.x + side * rules.max_move_per_turn)
        });
        [low - tank.driven_unseen, high + tank.driven_unseen].map(|x| snap(x.clamp(0.0, rules.max_x())))
    }

    /// How the round ended, if the turn just played has ended it.
    pub fn verdict(&self, rules: &Ruleset) -> Option<Verdict> {
        let (shooter, other) = (self.active, 1 - self.active);
        let (shooter_hp, other_hp) = (self.tanks[shooter].hp, self.tanks[other].hp);
        if shooter_hp == 0 {
            Some(Verdict::Knockout { winner: other })
        } else if other_hp == 0 {
            Some(Verdict::Knockout { winner: shooter })
        } else if self.turn < rules.max_turns {
            None
        } else if shooter_hp == other_hp {
            Some(Verdict::Drawn)
        } else {
            Some(Verdict::OnPoints { winner: if shooter_hp > other_hp { shooter } else { other } })
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Knockout { winner: Seat },
    OnPoints { winner: Seat },
    Drawn,
}
