//! A match, tick by tick.

use std::sync::Arc;

use botyard_core::cache::prefetch;
use botyard_core::math::Vec2;
use botyard_core::scene::Scene;
use botyard_core::{
    Digest, Game, Info, Input, Limits, Outcome, Report, Seat, SeatSet, Seed, SetupError, Team,
};

use crate::shell::Shell;
use crate::tank::Tank;
use crate::{Action, Brief, Config, Setup, Status, action, compass, draw, maps, model, radar, view};

const MOST_TANKS: usize = 16;
/// Small losses add up with rounding errors, which must not leave a tank alive on nothing.
const LEAST_HIT_POINTS: f64 = 1e-6;

#[derive(Clone, Debug)]
pub struct RoboTank {
    pub(crate) config: Arc<Config>,
    pub(crate) tanks: Vec<Tank>,
    pub(crate) shells: Vec<Shell>,
    pub(crate) alive: SeatSet,
    /// Ticks played.
    pub(crate) tick: u32,
    shots: u32,
    is_over: bool,
}

impl Game for RoboTank {
    const INFO: Info = Info {
        id: "robotank",
        title: "RoboTank",
        summary: "Tracked tanks hunt each other by radar, live over WebSocket or at full speed",
        rules: 1,
        teams: 2..=MOST_TANKS,
        team_size: 1..=1,
        step_seconds: 0.05,
        limits: Limits { turn_work: 50_000_000, ..Limits::USUAL },
    };

    type Config = Config;
    type Brief = Brief;
    type Setup = Setup;
    type Obs = Status;
    type Action = Action;

    fn new(config: &Config, teams: &[Team], seed: Seed) -> Result<Self, SetupError> {
        if !Self::INFO.teams.contains(&teams.len()) || !teams.iter().copied().eq(0..teams.len()) {
            return Err(SetupError(format!("robotank is for 2 to {MOST_TANKS} bots with one tank each")));
        }
        config.check()?;
        let hulls = maps::spawn(config, teams.len(), seed);
        Ok(Self {
            config: Arc::new(config.clone()),
            tanks: hulls.into_iter().map(|hull| Tank::new(config, config.models.standard(), hull)).collect(),
            shells: Vec::with_capacity(4 * teams.len()),
            alive: (0..teams.len()).collect(),
            tick: 0,
            shots: 0,
            is_over: false,
        })
    }

    fn brief(&self, _: Seat) -> Brief {
        Brief::new(&self.config, self.tanks.len())
    }

    fn equip(&mut self, seat: Seat, setup: &Setup, report: &mut Report) {
        match setup.resolve(&self.config) {
            Ok(model) => self.tanks[seat] = Tank::new(&self.config, model, self.tanks[seat].hull),
            Err(reason) => report.correct(seat, model::refusal(&reason)),
        }
    }

    #[inline]
    fn to_act(&self) -> SeatSet {
        if self.is_over { SeatSet::NONE } else { self.alive }
    }

    #[inline]
    fn is_out(&self, seat: Seat) -> bool {
        !self.alive.contains(seat)
    }

    #[inline]
    fn observe(&self, seat: Seat, status: &mut Status) {
        view::observe(self, seat, status);
    }

    #[inline]
    fn is_finite(action: &Action) -> bool {
        action.is_finite()
    }

    fn step(&mut self, inputs: &[Input<Action>], report: &mut Report) {
        if self.is_over {
            return;
        }
        let triggers = self.take_orders_and_turn(inputs, report);
        self.advance();
        self.collide();
        self.fly_shells(report);
        self.fire(triggers, report);
        self.punish_strays_and_remove_wrecks(report);
        self.scan();
        self.tick += 1;
        self.is_over = self.alive.iter().nth(1).is_none() || self.tick >= self.tanks[0].rates.match_ticks;
        if self.is_over {
            draw::ending(report, self);
        }
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.is_over.then(|| self.standings())
    }

    /// A shell's whole flight follows from its tank's state when it was fired, so shells are only counted.
    /// A tank is folded into one word, because hashing all of it would cost a tenth of a tick.
    #[inline]
    fn digest(&self, digest: &mut Digest) {
        digest.int(u64::from(self.shots) << 32 | self.shells.len() as u64);
        for Tank { hull, gun, radar, hit_points, .. } in &self.tanks {
            let (Vec2 { x, y }, [left, right]) = (hull.position, hull.chains);
            let state = [x, y, hull.heading, left, right, *gun, radar.angle, *hit_points];
            digest.int(state.iter().fold(0, |word, value| word.rotate_left(23) ^ value.to_bits()));
        }
    }

    #[inline]
    fn prefetch(&self) {
        prefetch(&*self.config);
        prefetch(&self.tanks[..]);
        prefetch(&self.shells[..]);
    }

    fn draw(&self, scene: &mut Scene) {
        draw::scene(self, scene);
    }
}

impl RoboTank {
    /// Gives the seats that fire. A seat that gave no action keeps its orders.
    fn take_orders_and_turn(&mut self, inputs: &[Input<Action>], report: &mut Report) -> SeatSet {
        let mut triggers = SeatSet::NONE;
        for (seat, tank) in self.tanks.iter_mut().enumerate() {
            tank.caused = 0.0;
            if !self.alive.contains(seat) {
                continue;
            }
            if let Input::Act { action, .. } = &inputs[seat] {
                if let Some(cause) = action.speed.and_then(action::excess_speed) {
                    report.correct(seat, cause);
                }
                tank.obey(action);
                if action.fire & (tank.loaded_at <= self.tick) {
                    triggers = triggers.with(seat);
                }
            }
            tank.turn();
        }
        triggers
    }

    fn advance(&mut self) {
        self.alive.iter().for_each(|seat| self.tanks[seat].advance());
    }

    /// Every overlap is measured before any tank is pushed, so the order of the seats does not matter.
    fn collide(&mut self) {
        let (apart, mut pushes) = (2.0 * self.config.tank_radius, None);
        for (one, other) in pairs(self.alive) {
            let offset = self.tanks[other].hull.position - self.tanks[one].hull.position;
            if offset.dot(offset) >= apart * apart {
                continue;
            }
            let distance = offset.length();
            let away = if distance > 0.0 { offset * (1.0 / distance) } else { Vec2::new(1.0, 0.0) };
            // The slack keeps tanks that have come to rest from touching again through rounding.
            let push = away * ((apart - distance) / 2.0 + 1e-9);
            let pushes = pushes.get_or_insert([Vec2::default(); MOST_TANKS]);
            (pushes[one], pushes[other]) = (pushes[one] - push, pushes[other] + push);
            for seat in [one, other] {
                let tank = &mut self.tanks[seat];
                tank.hit_points -= tank.rates.collision_damage;
                tank.credit(tank.rates.collision_damage);
            }
        }
        if let Some(pushes) = &pushes {
            for (tank, &push) in self.tanks.iter_mut().zip(pushes) {
                tank.hull.position = tank.hull.position + push;
            }
        }
    }

    fn fly_shells(&mut self, report: &mut Report) {
        let mut some_are_spent = false;
        for shell in &mut self.shells {
            if let Some((target, time)) = shell.first_hit(&self.tanks, self.alive) {
                let damage = self.tanks[shell.owner].specs.damage;
                self.tanks[target].hit_points -= damage;
                self.tanks[shell.owner].credit(damage);
                draw::hit(report, shell, time, target, damage);
                shell.ticks_left = 0;
            } else {
                (shell.position, shell.ticks_left) = (shell.position + shell.velocity, shell.ticks_left - 1);
            }
            some_are_spent |= shell.ticks_left == 0;
        }
        if some_are_spent {
            self.shells.retain(|shell| shell.ticks_left > 0);
        }
    }

    fn fire(&mut self, triggers: SeatSet, report: &mut Report) {
        for seat in triggers.iter() {
            let tank = &mut self.tanks[seat];
            tank.loaded_at = self.tick + tank.rates.reload_ticks;
            draw::shot(report, self.shells.push_mut(Shell::fired(self.shots, seat, tank)));
            self.shots += 1;
        }
    }

    fn punish_strays_and_remove_wrecks(&mut self, report: &mut Report) {
        for seat in self.alive.iter() {
            let tank = &mut self.tanks[seat];
            if tank.is_outside() {
                tank.hit_points -= tank.rates.outside_damage;
            }
            if tank.hit_points < LEAST_HIT_POINTS {
                (tank.hit_points, tank.hull.chains, tank.destroyed_at) = (0.0, [0.0; 2], Some(self.tick));
                tank.contacts = SeatSet::NONE;
                self.alive = self.alive.without(SeatSet::only(seat));
                draw::wreck(report, seat, tank);
            }
        }
    }

    fn scan(&mut self) {
        for seat in self.alive.iter() {
            let tank = &self.tanks[seat];
            let is_seen = |&other: &Seat| {
                let other = &self.tanks[other];
                let offset = other.hull.position - tank.hull.position;
                let before = compass::relative(other.last_position - tank.last_position, tank.last_beam);
                let in_range = offset.dot(offset) <= tank.specs.radar_range * tank.specs.radar_range;
                in_range
                    & radar::passes(before, compass::relative(offset, tank.beam), other.specs.tank_radius)
            };
            self.tanks[seat].contacts =
                self.alive.without(SeatSet::only(seat)).iter().filter(is_seen).collect();
        }
    }

    /// Survivors rank by health, and wrecks by how long they lasted.
    pub(crate) fn standings(&self) -> Outcome {
        let standing = |tank: &Tank| {
            // In hundredths, so that the order in which losses were added up decides nothing.
            let health = (tank.health() * 100.0).round() as u32;
            ((tank.destroyed_at.unwrap_or(u32::MAX), health), tank.caused_in_all.round() as i64)
        };
        Outcome::ranked(&Vec::from_iter(self.tanks.iter().map(standing)), self.alive.iter().count() > 1)
    }
}

#[inline]
fn pairs(seats: SeatSet) -> impl Iterator<Item = (Seat, Seat)> {
    seats.iter().flat_map(move |one| {
        seats.iter().take_while(move |&other| other < one).map(move |other| (other, one))
    })
}
