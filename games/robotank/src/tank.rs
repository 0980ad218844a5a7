use botyard_core::SeatSet;
use botyard_core::math::{self, Vec2};

use crate::hull::Hull;
use crate::model::{Model, PerTick, Specs};
use crate::radar::Radar;
use crate::{Action, Config, compass};

#[derive(Clone, Debug)]
pub struct Tank {
    pub model: Model,
    pub specs: Specs,
    pub rates: PerTick,
    pub hull: Hull,
    pub hit_points: f64,
    /// Clockwise from the tank's front.
    pub gun: f64,
    /// The first tick in which the gun can fire.
    pub loaded_at: u32,
    pub radar: Radar,
    /// The unit vector along the radar's beam.
    pub beam: Vec2,
    /// The hull's position and the beam, when the tick began.
    pub last_position: Vec2,
    pub last_beam: Vec2,
    pub contacts: SeatSet,
    /// Hit points taken from others, in the latest tick and in the match.
    pub caused: f64,
    pub caused_in_all: f64,
    pub destroyed_at: Option<u32>,
    wanted_chains: [f64; 2],
    wanted_gun: f64,
}

impl Tank {
    pub fn new(config: &Config, model: Model, hull: Hull) -> Self {
        let (specs, beam) = (Specs::new(config, model.points), compass::direction(hull.heading));
        Self {
            model,
            specs,
            rates: specs.per_tick(),
            hull,
            hit_points: specs.hit_points,
            gun: 0.0,
            loaded_at: 0,
            radar: Radar::SPINNING,
            beam,
            last_position: hull.position,
            last_beam: beam,
            contacts: SeatSet::NONE,
            caused: 0.0,
            caused_in_all: 0.0,
            destroyed_at: None,
            wanted_chains: [0.0; 2],
            wanted_gun: 0.0,
        }
    }

    #[inline]
    pub fn obey(&mut self, action: &Action) {
        if let Some([left, right]) = action.speed {
            self.wanted_chains = [left.clamp(-1.0, 1.0), right.clamp(-1.0, 1.0)];
        }
        if let Some(gun) = action.gun {
            self.wanted_gun = math::wrap(gun);
        }
        if let Some(limits) = action.radar {
            self.radar.limit(limits);
        }
    }

    /// Turns the hull, the gun and the radar by one tick.
    #[inline]
    pub fn turn(&mut self) {
        self.hull = self.hull.turned(self.wanted_chains, &self.rates);
        let way = self.wanted_gun - self.gun;
        let (short_way, most) = (way - 360.0 * compass::whole(way * (1.0 / 360.0)), self.rates.gun_turn);
        let short_of_it = compass::settle(self.gun + most.copysign(short_way));
        self.gun = if short_way.abs() <= most { self.wanted_gun } else { short_of_it };
        self.radar.turn(self.rates.radar_turn);
    }

    /// Moves the hull and the beam the way that they now point.
    #[inline]
    pub fn advance(&mut self) {
        (self.last_position, self.last_beam) = (self.hull.position, self.beam);
        self.hull.position = self.hull.position + self.hull.velocity(&self.rates);
        self.beam = compass::direction(self.hull.heading + self.radar.angle);
    }

    #[inline]
    pub fn is_outside(&self) -> bool {
        let Vec2 { x, y } = self.hull.position;
        x < 0.0 || y < 0.0 || x > self.specs.width || y > self.specs.height
    }

    /// In percent.
    #[inline]
    pub fn health(&self) -> f64 {
        self.hit_points * 100.0 / self.specs.hit_points
    }

    #[inline]
    pub fn credit(&mut self, damage: f64) {
        self.caused += damage;
        self.caused_in_all += damage;
    }
}
