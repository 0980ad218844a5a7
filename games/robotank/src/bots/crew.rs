//! What every house bot that moves must do: steer, lay the gun, count the reload and keep its orders short.

use botyard_core::math::{self, Vec2};
use botyard_core::{Rng, Seed};

use crate::compass::whole;
use crate::hull::Hull;
use crate::model::PerTick;
use crate::{Action, Contact, Specs, Status, compass};

/// The error in heading, in degrees, at which a tank stops driving and only turns.
const PIVOT_DEGREES: f64 = 60.0;
const LOOK_AHEAD_SECONDS: f64 = 0.9;
pub const SPIN: [f64; 2] = [0.0, 360.0];

pub struct Crew {
    pub specs: Specs,
    pub rates: PerTick,
    pub rng: Rng,
    /// The tank as the latest status has it.
    pub hull: Hull,
    /// The number of the tick that is being decided.
    pub tick: u32,
    gun: f64,
    loaded_at: u32,
    standing: Action,
    waypoint: Option<Vec2>,
}

/// What a bot wants of one tick.
pub struct Plan {
    pub chains: [f64; 2],
    /// The point to shoot at, and whether to do so.
    pub aim: Option<(Vec2, bool)>,
    pub scan: Scan,
}

pub enum Scan {
    /// The radar's limits.
    Between([f64; 2]),
    /// The radar is held on a point.
    Lock(Vec2),
}

impl Crew {
    pub fn new(seed: Seed, specs: Specs) -> Self {
        Self {
            specs,
            rates: specs.per_tick(),
            rng: seed.stream("crew", 0),
            hull: Hull::default(),
            tick: 0,
            gun: 0.0,
            loaded_at: 0,
            standing: Action::default(),
            waypoint: None,
        }
    }

    pub fn read(&mut self, status: &Status) {
        let (position, chains) =
            (Vec2::new(status.pos_x, status.pos_y), [status.chain_speed_left, status.chain_speed_right]);
        self.hull = Hull { position, heading: status.orientation, chains };
        self.tick = (status.simulation_time * 1000.0 / f64::from(self.specs.tick_ms) + 0.5) as u32;
        self.gun = status.gun_orient;
    }

    pub fn locate(&self, status: &Status, contact: &Contact) -> Vec2 {
        self.hull.position
            + compass::direction(status.orientation + status.radar_pos + contact.angle) * contact.dist
    }

    pub fn ticks(&self, seconds: f64) -> u32 {
        (seconds * 1000.0 / f64::from(self.specs.tick_ms)) as u32
    }

    /// The nearest point that is at least `margin` inside the field.
    pub fn inside(&self, point: Vec2, margin: f64) -> Vec2 {
        let clamp =
            |value: f64, side: f64| value.max(margin.min(side / 2.0)).min((side - margin).max(side / 2.0));
        Vec2::new(clamp(point.x, self.specs.width), clamp(point.y, self.specs.height))
    }

    pub fn somewhere(&mut self) -> Vec2 {
        Vec2::new(
            self.rng.between(0.15, 0.85) * self.specs.width,
            self.rng.between(0.15, 0.85) * self.specs.height,
        )
    }

    pub fn has_reached(&self, point: Vec2) -> bool {
        (point - self.hull.position).length() < 2.0 * self.specs.tank_radius
    }

    pub fn drive_to(&self, point: Vec2) -> [f64; 2] {
        steer(math::turn_between(self.hull.heading, compass::rough_bearing(point - self.hull.position)), 1.0)
    }

    /// The way from `here` that circles `centre` at `share` of the radar's range, and slides along the field's
    /// edges. `way` is 1 for clockwise or -1. It is about [`Crew::look_ahead`] long unless an edge blocks it.
    pub fn orbit(&self, here: Vec2, centre: Vec2, way: f64, share: f64) -> Vec2 {
        let distance = (centre - here).length().max(1.0);
        let inward = (centre - here) * (1.0 / distance);
        let closing = (distance * (2.0 / (share * self.specs.radar_range)) - 2.0).clamp(-0.6, 1.0);
        let course = Vec2::new(-inward.y, inward.x) * way + inward * closing;
        self.inside(here + course * self.look_ahead(), 2.0 * self.specs.tank_radius) - here
    }

    pub fn look_ahead(&self) -> f64 {
        LOOK_AHEAD_SECONDS * self.specs.speed
    }

    /// Roams the field with the radar spinning.
    pub fn search(&mut self) -> Plan {
        let waypoint =
            self.waypoint.filter(|&point| !self.has_reached(point)).unwrap_or_else(|| self.somewhere());
        self.waypoint = Some(waypoint);
        Plan { chains: self.drive_to(waypoint), aim: None, scan: Scan::Between(SPIN) }
    }

    /// Orders are rounded, and left out where they have not changed, which keeps replays small.
    pub fn carry_out(&mut self, plan: Plan) -> Action {
        let chains = plan.chains.map(|chain| whole(chain * 10.0) / 10.0);
        // The hull moves before the gun fires and the radar looks.
        let (heading, position) = (
            self.hull.turned(chains, &self.rates).heading,
            self.hull.position + self.hull.velocity(&self.rates),
        );
        let toward = |point: Vec2| math::wrap(whole(compass::rough_bearing(point - position) - heading));
        let gun = plan.aim.map(|(point, _)| toward(point));
        let radar = match plan.scan {
            Scan::Between(limits) => limits,
            Scan::Lock(point) => [toward(point); 2],
        };
        let is_laid = gun.is_some_and(|gun| math::turn_between(self.gun, gun).abs() <= self.rates.gun_turn);
        let fire = is_laid && self.is_loaded() && plan.aim.is_some_and(|(_, shoot)| shoot);
        if fire {
            self.loaded_at = self.tick + self.rates.reload_ticks;
        }
        Action {
            speed: changed(&mut self.standing.speed, chains),
            gun: gun.and_then(|gun| changed(&mut self.standing.gun, gun)),
            radar: changed(&mut self.standing.radar, radar),
            fire,
        }
    }

    pub fn ticks_to_reload(&self) -> u32 {
        self.loaded_at.saturating_sub(self.tick)
    }

    fn is_loaded(&self) -> bool {
        self.ticks_to_reload() == 0
    }
}

/// Chain speeds that turn right by `degrees`, and drive at up to `throttle`, which may be negative.
fn steer(degrees: f64, throttle: f64) -> [f64; 2] {
    let turn = (degrees * (1.0 / PIVOT_DEGREES)).clamp(-1.0, 1.0);
    let ahead = throttle * (1.0 - turn.abs());
    [ahead + turn, ahead - turn]
}

/// Steers for `bearing`, in whichever gear needs the smaller turn.
pub fn travel(hull: &Hull, bearing: f64) -> [f64; 2] {
    let half_turns = whole((bearing - hull.heading) * (1.0 / 180.0));
    steer(bearing - hull.heading - half_turns * 180.0, if half_turns as i32 % 2 == 0 { 1.0 } else { -1.0 })
}

fn changed<T: Copy + PartialEq>(standing: &mut Option<T>, wanted: T) -> Option<T> {
    (standing.replace(wanted) != Some(wanted)).then_some(wanted)
}
