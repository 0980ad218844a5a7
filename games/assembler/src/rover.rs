//! One bot's body, and how it moves.

use botyard_core::Team;
use botyard_core::math::{self, Vec2};

use crate::Config;
use crate::ground::{Ground, Tile};
use crate::gun::Shot;
use crate::radio::Inbox;
use crate::scanner::Sweep;

#[derive(Clone, Debug)]
pub struct Rover {
    pub team: Team,
    /// Counts within the team.
    pub id: usize,
    pub position: Vec2,
    pub speed: f64,
    pub wanted_speed: f64,
    pub direction: f64,
    pub wanted_direction: f64,
    pub damage: f64,
    /// Damage done to other teams.
    pub dealt: f64,
    pub last_shot: Shot,
    pub last_scan: Sweep,
    pub inbox: Inbox,
    /// The next tick on which it is asked.
    pub wakes_at: u32,
    pub died_at: Option<u32>,
}

pub enum Mishap {
    Wall { damage: f64 },
    Hole,
}

impl Rover {
    pub fn new(team: Team, id: usize, position: Vec2, config: &Config) -> Self {
        Self {
            team,
            id,
            position,
            speed: 0.0,
            wanted_speed: config.min_speed,
            direction: 0.0,
            wanted_direction: 0.0,
            damage: 0.0,
            dealt: 0.0,
            last_shot: Shot { time: -i64::from(config.reload_ms), direction: 0.0, range: 0.0 },
            last_scan: Sweep::default(),
            inbox: Inbox::new(config),
            wakes_at: 0,
            died_at: None,
        }
    }

    /// Milliseconds until the gun can fire.
    pub fn reload(&self, time: i64, config: &Config) -> i64 {
        (self.last_shot.time + i64::from(config.reload_ms) - time).max(0)
    }

    /// One tick of turning, speeding up and moving. The ground feels only the bot's centre.
    #[inline]
    pub fn drive(&mut self, config: &Config, ground: &Ground) -> Option<Mishap> {
        let seconds = config.tick_seconds();
        if self.direction != self.wanted_direction {
            let turn_rate = config.turn_max_coef / (self.speed + config.turn_min_coef);
            self.direction = math::slew(self.direction, self.wanted_direction, turn_rate * seconds);
        }
        self.speed = math::approach(self.speed, self.wanted_speed, config.acceleration * seconds);
        if self.speed == 0.0 {
            return None;
        }
        let ahead = self.position + Vec2::from_degrees(self.direction) * (self.speed * seconds);
        let tile = ground.tile(ground.square(ahead));
        if tile == Tile::Wall {
            let damage = self.speed * config.wall_damage_coef;
            self.damage += damage;
            self.speed *= config.wall_speed_kept;
            return Some(Mishap::Wall { damage });
        }
        self.position = ahead;
        if tile == Tile::Water {
            self.speed *= 1.0 - config.water_drag;
        }
        (tile == Tile::Hole).then_some(Mishap::Hole)
    }
}
