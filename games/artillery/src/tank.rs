//! One tank during one round.

use botyard_core::Seat;
use botyard_core::math::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::terrain::Terrain;
use crate::weapons::PerWeapon;

/// A seat as bots know it. Tanks cannot pass each other, so the names stay true.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum BotId {
    #[default]
    Left,
    Right,
}

impl BotId {
    pub(crate) fn of(seat: Seat) -> Self {
        [Self::Left, Self::Right][seat]
    }

    pub(crate) fn seat(self) -> Seat {
        self as Seat
    }

    /// The sign of x toward the opponent.
    pub(crate) fn forward(self) -> f64 {
        [1.0, -1.0][self.seat()]
    }

    /// The angle that points at the opponent's side, this many degrees above the horizon.
    pub(crate) fn angle_for(self, elevation: f64) -> f64 {
        [elevation, 180.0 - elevation][self.seat()]
    }
}

#[derive(Clone, Debug)]
pub struct Tank {
    /// The middle of the hull's underside.
    pub position: Vec2,
    /// Degrees.
    pub turret: f64,
    pub hp: u32,
    pub gold: u32,
    pub ammo: PerWeapon<u32>,
    pub shield: bool,
    pub buried: bool,
    /// Where the opponent last saw it.
    pub sighting: Option<Sighting>,
    /// Metres driven since that sighting, or since the round began.
    pub driven_unseen: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    pub position: Vec2,
    /// Zero for the start of the round.
    pub turn: u32,
}

impl Tank {
    pub fn drive_to(&mut self, x: f64, terrain: &Terrain) {
        self.driven_unseen += (x - self.position.x).abs();
        self.position = Vec2::new(x, terrain.height_at(x));
        self.buried = false;
    }

    /// Follows the ground, unless it has closed over the hull.
    pub fn settle(&mut self, terrain: &Terrain, hull_height: f64) {
        let surface = terrain.height_at(self.position.x);
        self.buried = surface > self.position.y + hull_height;
        if !self.buried {
            self.position.y = surface;
        }
    }

    pub fn suffer(&mut self, damage: u32) -> Harm {
        if damage > 0 && self.shield {
            self.shield = false;
            return Harm { damage: 0, absorbed: true };
        }
        let damage = damage.min(self.hp);
        self.hp -= damage;
        Harm { damage, absorbed: false }
    }
}

/// What one shot did to one tank.
#[derive(Clone, Copy, Debug, Default)]
pub struct Harm {
    pub damage: u32,
    pub absorbed: bool,
}

impl Harm {
    pub fn is_hit(self) -> bool {
        self.damage > 0 || self.absorbed
    }
}
