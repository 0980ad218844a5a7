//! Shells and their blasts.

use botyard_core::Seat;
use botyard_core::math::Vec2;

use crate::config::{Blast, Config};

#[derive(Clone, Copy, Debug)]
pub struct Shot {
    /// In milliseconds from the start of the match.
    pub time: i64,
    pub direction: f64,
    pub range: f64,
}

/// It flies over walls and bots alike.
#[derive(Clone, Debug)]
pub struct Shell {
    /// Counts the match's shells.
    pub number: u32,
    pub owner: Seat,
    pub shot: Shot,
    pub origin: Vec2,
}

impl Shell {
    fn flown(&self, time: i64, config: &Config) -> f64 {
        config.shell_speed * (time - self.shot.time) as f64 / 1000.0
    }

    pub fn has_arrived(&self, time: i64, config: &Config) -> bool {
        self.flown(time, config) >= self.shot.range
    }

    pub fn position(&self, time: i64, config: &Config) -> Vec2 {
        self.origin + Vec2::from_degrees(self.shot.direction) * self.flown(time, config).min(self.shot.range)
    }
}

impl Blast {
    pub(crate) fn damage_at(&self, distance: f64) -> f64 {
        let ring = [self.inner, self.middle, self.outer].into_iter().find(|ring| distance < ring.radius);
        ring.map_or(0.0, |ring| ring.damage)
    }
}
