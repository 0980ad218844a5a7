//! One tank, and what it does by itself in a tick.

use botyard_core::Team;
use botyard_core::math::{Vec2, approach};

use crate::loadout::Specs;
use crate::pivot::Pivot;
use crate::rounding::whole;
use crate::{Action, Config, Ratings, Special};

#[derive(Clone, Debug)]
pub struct Tank {
    pub team: Team,
    pub ratings: Ratings,
    pub specs: Specs,
    pub position: Vec2,
    pub heading: Pivot,
    pub turret: Pivot,
    pub speed: f64,
    pub health: u32,
    pub shield: f64,
    pub energy: f64,
    pub charge: f64,
    pub ordered_speed: f64,
    /// The power of the shot that it fires in this tick.
    pub trigger: Option<f64>,
    pub special: Option<Special>,
    pub special_ticks: u32,
    /// The damage that it has done to enemies.
    pub score: u32,
    /// Its health when the latest tick that it took part in began.
    pub health_before: u32,
    pub died_at: Option<u32>,
    /// The answer that its bot is still working out, and the tick in which that lands.
    pub thought: (Action, u32),
    /// The tick of the latest observation that its bot answered.
    pub informed_at: u32,
    /// Where the latest hit since then came from.
    pub hit_from: Option<f64>,
}

impl Tank {
    /// It faces the middle of the arena.
    #[inline]
    pub fn new(config: &Config, team: Team, position: Vec2) -> Self {
        let inward = Vec2::new(config.width(), config.height()) * 0.5 - position;
        let facing = Pivot::new(inward.degrees().round());
        let ratings = Ratings::even(config.budget);
        let specs = Specs::new(config, ratings);
        Self {
            team,
            ratings,
            specs,
            position,
            heading: facing,
            turret: facing,
            speed: 0.0,
            health: config.health,
            shield: specs.shield,
            energy: config.energy.start * f64::from(config.energy.capacity),
            charge: 1.0,
            ordered_speed: 0.0,
            trigger: None,
            special: None,
            special_ticks: 0,
            score: 0,
            health_before: config.health,
            died_at: None,
            thought: (Action::default(), 0),
            informed_at: 0,
            hit_from: None,
        }
    }

    pub fn fit(&mut self, config: &Config, ratings: Ratings) {
        (self.ratings, self.specs) = (ratings, Specs::new(config, ratings));
        self.shield = self.specs.shield;
    }

    #[inline]
    pub fn is_using(&self, special: Special) -> bool {
        self.special == Some(special)
    }

    #[inline]
    pub fn velocity(&self) -> Vec2 {
        self.heading.now.unit * self.speed
    }

    /// Its speed as a fraction of its unboosted top speed, up to 1.
    #[inline]
    pub fn pace(&self) -> f64 {
        at_most(self.speed.abs() / self.specs.top_speed, 1.0)
    }

    #[inline]
    pub fn drive(&mut self, config: &Config) {
        self.turret.turn();
        self.heading.turn();
        let boost = [1.0, config.boost.factor][usize::from(self.is_using(Special::Boost))];
        let top_speed = self.specs.top_speed * boost;
        let wanted = -at_most(-at_most(self.ordered_speed, top_speed), top_speed * config.engine.reverse);
        self.speed = approach(self.speed, wanted, self.specs.acceleration * boost);
        self.position = self.position + self.velocity();
    }

    #[inline]
    pub fn recover(&mut self, config: &Config) {
        let recharge = config.laser.recharge * (1.0 - config.laser.recharge_loss * self.pace());
        self.charge = at_most(self.charge + recharge, 1.0);
        self.shield = at_most(self.shield + self.specs.shield_rate, self.specs.shield);
        self.gain_energy(self.specs.energy_rate, config);
        if self.special_ticks == 1 {
            self.special = None;
        }
        self.special_ticks = self.special_ticks.saturating_sub(1);
    }

    #[inline]
    pub fn gain_energy(&mut self, amount: f64, config: &Config) {
        self.energy = at_most(self.energy + amount, config.energy.capacity.into());
    }

    /// Gives the damage that gets past a surge, and how much of that the shield takes.
    pub fn take_hit(&mut self, damage: f64, config: &Config) -> (u32, u32) {
        let deflected = if self.is_using(Special::Surge) { config.surge.deflects } else { 0.0 };
        let damage = whole(damage * (1.0 - deflected));
        let absorbed = damage.min(self.shown_shield());
        self.shield = (self.shield - f64::from(absorbed)).max(0.0);
        self.health = self.health.saturating_sub(damage - absorbed);
        (damage, absorbed)
    }

    /// This and the next two are rounded down, so that a bot can spend all that it is shown.
    #[inline]
    pub fn shown_charge(&self) -> f64 {
        f64::from(whole(self.charge * 100.0)) / 100.0
    }

    #[inline]
    pub fn shown_energy(&self) -> u32 {
        whole(self.energy)
    }

    #[inline]
    pub fn shown_shield(&self) -> u32 {
        whole(self.shield)
    }
}

/// One instruction, where `f64::min` takes several to allow for a NaN.
#[inline]
fn at_most(value: f64, limit: f64) -> f64 {
    if value < limit { value } else { limit }
}
