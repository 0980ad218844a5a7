//! A tick, in the order of RULES.md.

use std::sync::Arc;

use botyard_core::cache::prefetch;
use botyard_core::math::Vec2;
use botyard_core::scene::Scene;
use botyard_core::{
    Digest, Game, Info, Input, Limits, Outcome, Report, Rng, Seat, SeatSet, Seed, SetupError, Team,
};

use crate::beam::{Beam, Stop};
use crate::film::Fate;
use crate::tank::Tank;
use crate::terrain::Terrain;
use crate::{Action, Brief, Config, Obs, Setup, draw, film, maps, spawn, view};

pub const MAX_TANKS: usize = 16;
pub const BATTERY_RADIUS: f64 = 8.0;

#[derive(Clone)]
pub struct Laser {
    pub(crate) config: Arc<Config>,
    pub(crate) terrain: Terrain,
    pub(crate) tanks: Vec<Tank>,
    pub(crate) batteries: Vec<Vec2>,
    pub(crate) tick: u32,
    pub(crate) alive: SeatSet,
    /// The seats whose answer has not landed yet.
    pub(crate) thinking: SeatSet,
    /// Decides starts, aim errors and where batteries appear.
    pub(crate) luck: Rng,
    /// The latest shots. It is kept for its buffer.
    beams: Vec<Beam>,
    /// Whether at most one team is left.
    is_decided: bool,
}

impl Game for Laser {
    const INFO: Info = Info {
        id: "laser",
        title: "Laser tanks",
        summary: "Tanks hunt each other with lasers, and the quicker a bot thinks the more commands it gets",
        rules: 1,
        teams: 2..=MAX_TANKS,
        team_size: 1..=MAX_TANKS / 2,
        step_seconds: 0.05,
        limits: Limits {
            turn_ms: 250,
            startup_work: 1_000_000_000,
            turn_work: 60_000_000,
            work_per_microsecond: 2000,
            ..Limits::USUAL
        },
    };
    type Config = Config;
    type Brief = Brief;
    type Setup = Setup;
    type Obs = Obs;
    type Action = Action;

    fn new(config: &Config, teams: &[Team], seed: Seed) -> Result<Self, SetupError> {
        if !(2..=MAX_TANKS).contains(&teams.len()) {
            return Err(SetupError(format!(
                "laser takes 2 to {MAX_TANKS} tanks in all, not {}",
                teams.len()
            )));
        }
        let (layout, mut luck) = (maps::layout(config, seed)?, seed.stream("luck", 0));
        let starts = spawn::starts(&layout, teams, &mut luck)?;
        Ok(Self {
            config: Arc::new(config.clone()),
            tanks: teams.iter().zip(starts).map(|(&team, at)| Tank::new(config, team, at.centre())).collect(),
            batteries: (0..config.energy.batteries)
                .map(|_| spawn::battery(&layout.terrain, &mut luck))
                .collect(),
            terrain: layout.terrain,
            tick: 0,
            alive: (0..teams.len()).collect(),
            thinking: SeatSet::NONE,
            luck,
            beams: Vec::with_capacity(teams.len()),
            is_decided: false,
        })
    }

    fn brief(&self, seat: Seat) -> Brief {
        view::brief(self, seat)
    }

    fn equip(&mut self, seat: Seat, setup: &Setup, report: &mut Report) {
        match setup.ratings(self.config.budget) {
            Ok(ratings) => self.tanks[seat].fit(&self.config, ratings),
            Err(problem) => report.correct(seat, format!("{problem}, so the budget was spread evenly")),
        }
    }

    #[inline]
    fn to_act(&self) -> SeatSet {
        if self.is_over() { SeatSet::NONE } else { self.alive.without(self.thinking) }
    }

    fn is_out(&self, seat: Seat) -> bool {
        !self.alive.contains(seat)
    }

    #[inline]
    fn observe(&self, seat: Seat, obs: &mut Obs) {
        view::observe(self, seat, obs);
    }

    #[inline]
    fn is_finite(action: &Action) -> bool {
        action.is_finite()
    }

    fn step(&mut self, inputs: &[Input<Action>], report: &mut Report) {
        let mut firing = SeatSet::NONE;
        for seat in self.alive.iter() {
            self.take_orders(seat, &inputs[seat], report);
            let tank = &mut self.tanks[seat];
            tank.health_before = tank.health;
            tank.drive(&self.config);
            if tank.trigger.is_some() {
                firing = firing.with(seat);
            }
        }
        self.crash(report);
        if !firing.is_empty() {
            self.fire(firing.within(self.alive), report);
        }
        self.recover(report);
        self.tick += 1;
        if self.is_over() {
            film::verdict(report, self);
        }
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.is_over().then(|| self.ranking())
    }

    /// Whatever is left out shows in these within a few ticks.
    #[inline]
    fn digest(&self, digest: &mut Digest) {
        let mut sum = u64::from(self.terrain.changed_by());
        for tank in &self.tanks {
            let stores = f64::from(tank.health) + tank.shield + tank.energy + tank.charge;
            for value in [tank.position.x, tank.position.y, tank.turret.now.degrees, stores] {
                // Each value lands on other bits, and the digest does the real mixing.
                sum = sum.rotate_left(13).wrapping_add(value.to_bits());
            }
        }
        digest.int(sum);
    }

    #[inline]
    fn prefetch(&self) {
        prefetch(&*self.config);
        prefetch(&self.tanks[..]);
        prefetch(&self.batteries[..]);
    }

    fn draw(&self, scene: &mut Scene) {
        draw::scene(self, scene);
    }
}

impl Laser {
    #[inline]
    fn is_over(&self) -> bool {
        self.is_decided || self.tick >= self.config.max_ticks
    }

    #[inline]
    fn take_orders(&mut self, seat: Seat, input: &Input<Action>, report: &mut Report) {
        let (config, tank) = (&*self.config, &mut self.tanks[seat]);
        if !self.thinking.contains(seat) {
            let (action, delay) = match input {
                Input::Idle => return,
                Input::Act { action, work } => {
                    (tank.informed_at, tank.hit_from) = (self.tick, None);
                    if *work < config.work_per_tick {
                        return action.land(tank, seat, config, report);
                    }
                    (*action, (work / config.work_per_tick).min(config.max_ticks.into()) as u32)
                }
                // A fault carries no count of work, so it must cost as much as the longest thought.
                Input::Failed(_) => (Action::default(), config.fault_ticks),
            };
            tank.thought = (action, self.tick + delay);
            self.thinking = self.thinking.with(seat);
        }
        let (action, lands_at) = tank.thought;
        if lands_at == self.tick {
            self.thinking = self.thinking.without(SeatSet::only(seat));
            action.land(tank, seat, config, report);
        }
    }

    #[inline]
    fn crash(&mut self, report: &mut Report) {
        let radius = self.config.tank_radius;
        let (mut grounded, mut rammed, mut others) = (SeatSet::NONE, SeatSet::NONE, self.alive);
        for seat in self.alive.iter() {
            let tank = &self.tanks[seat];
            if self.terrain.grid.touches(tank.position, radius) {
                grounded = grounded.with(seat);
            }
            others = others.without(SeatSet::only(seat));
            for other in others.iter().filter(|&other| have_met(tank, &self.tanks[other], radius)) {
                rammed = rammed.with(seat).with(other);
            }
        }
        rammed.iter().for_each(|seat| self.destroy(seat, Fate::Rammed, report));
        grounded.without(rammed).iter().for_each(|seat| self.destroy(seat, Fate::Grounded, report));
    }

    #[inline(never)]
    fn fire(&mut self, firing: SeatSet, report: &mut Report) {
        self.beams.clear();
        for seat in firing.iter() {
            if let Some(power) = self.tanks[seat].trigger.take() {
                let beam = self.shoot(seat, power);
                self.beams.push(beam);
            }
        }
        for index in 0..self.beams.len() {
            let beam = self.beams[index];
            self.strike(&beam, report);
            if let Stop::Tank(target) = beam.stopped_by
                && self.tanks[target].health == 0
                && self.alive.contains(target)
            {
                self.destroy(target, Fate::ShotBy(beam.shooter), report);
            }
        }
    }

    #[inline]
    fn recover(&mut self, report: &mut Report) {
        let reach = self.config.tank_radius + BATTERY_RADIUS;
        for seat in self.alive.iter() {
            let tank = &mut self.tanks[seat];
            tank.recover(&self.config);
            for battery in &mut self.batteries {
                let offset = *battery - tank.position;
                if offset.dot(offset) < reach * reach {
                    tank.gain_energy(self.config.energy.per_battery.into(), &self.config);
                    *battery = spawn::battery(&self.terrain, &mut self.luck);
                    film::battery(report, seat);
                }
            }
        }
    }

    #[cold]
    fn destroy(&mut self, seat: Seat, fate: Fate, report: &mut Report) {
        film::death(report, self, seat, fate);
        let tank = &mut self.tanks[seat];
        (tank.health, tank.shield, tank.speed, tank.special) = (0, 0.0, 0.0, None);
        tank.died_at = Some(self.tick);
        self.alive = self.alive.without(SeatSet::only(seat));
        let mut teams = self.alive.iter().map(|seat| self.tanks[seat].team);
        self.is_decided = teams.next().is_none_or(|first| teams.all(|team| team == first));
    }

    fn ranking(&self) -> Outcome {
        let standing = |team: Team| {
            let tanks = || self.tanks.iter().filter(move |tank| tank.team == team);
            let survivors = tanks().filter(|tank| tank.died_at.is_none()).count();
            let last_death = tanks().filter_map(|tank| tank.died_at).max().filter(|_| survivors == 0);
            let last_standing = tanks().filter(|tank| tank.died_at == last_death);
            let health =
                last_standing.map(|tank| if survivors > 0 { tank.health } else { tank.health_before });
            ((survivors, last_death, health.sum::<u32>()), tanks().map(|tank| i64::from(tank.score)).sum())
        };
        let teams = self.tanks.iter().map(|tank| tank.team + 1).max().unwrap_or(0);
        Outcome::ranked(&Vec::from_iter((0..teams).map(standing)), !self.is_decided)
    }
}

/// Whether two hulls touched at any moment of the move that they have just made.
#[inline]
fn have_met(one: &Tank, other: &Tank, radius: f64) -> bool {
    let (offset, backward) = (other.position - one.position, other.velocity() - one.velocity());
    let furthest = 2.0 * radius + one.speed.abs() + other.speed.abs();
    offset.dot(offset) <= furthest * furthest
        && offset.reached_along(backward, 2.0 * radius).is_some_and(|moves| moves <= 1.0)
}
