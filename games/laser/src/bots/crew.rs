//! What every house bot that looks where it is going has in common.

use std::sync::Arc;

use botyard_core::math::{Vec2, approach, slew, turn_between, wrap};
use botyard_core::{Notebook, Rng, Start};

use super::chart::Chart;
use super::pilot::{self, Course, Route};
use super::work;
use crate::loadout::Specs;
use crate::rounding::{nearest, tenths};
use crate::view::Sighting;
use crate::{Action, Config, Laser, Obs, Ratings, Special};

/// How long a tank that has gone out of sight is still steered around, in ticks.
const TRAFFIC_TICKS: u32 = 40;

pub struct Crew {
    pub rules: Arc<Config>,
    pub specs: Specs,
    pub chart: Chart,
    pub rng: Rng,
    /// Each seat's latest sighting, and its tick.
    seen: Vec<Option<(Sighting, u32)>>,
    route: Option<Route>,
    standing: Action,
}

/// What a bot wants of this tick.
pub struct Plan {
    pub course: Course,
    pub turret: f64,
    pub fire: Option<f64>,
    pub special: Option<Special>,
    /// Whether it means to collide with another tank.
    pub rams: bool,
}

impl Plan {
    pub fn new(course: Course, turret: f64) -> Self {
        Self { course, turret, fire: None, special: None, rams: false }
    }
}

/// How a shot at a tank would go if it were fired in this tick.
pub struct Aim {
    pub bearing: f64,
    /// The chance that a shot of full power hits.
    pub chance: f64,
    /// Whether the turret reaches the bearing in this tick.
    pub is_laid: bool,
}

impl Crew {
    pub fn new(start: &Start<Laser>) -> Self {
        let rules = start.brief.rules.clone();
        Self {
            specs: Specs::new(&rules, Ratings::even(rules.budget)),
            rules,
            chart: Chart::new(&start.brief),
            rng: start.seed.stream("crew", 0),
            seen: vec![None; start.brief.teams.len()],
            route: None,
            standing: Action::default(),
        }
    }

    pub fn read(&mut self, obs: &Obs) {
        if self.standing == Action::default() {
            self.specs = Specs::new(&self.rules, obs.ratings);
        }
        self.chart.update(obs);
        for tank in &obs.tanks {
            self.seen[tank.seat] = Some((*tank, obs.tick));
        }
    }

    /// Sends only the orders that differ from those that stand, and only a special that can be paid for.
    pub fn carry_out(&mut self, obs: &Obs, plan: Plan, notebook: &mut Notebook) -> Action {
        let Course { heading, speed } = pilot::safely(self, obs, plan.course, plan.rams);
        notebook.add_work(work::messages(obs) + work::DECISION + self.chart.take_work());
        let news =
            |standing: &mut Option<f64>, order| (standing.replace(order) != Some(order)).then_some(order);
        Action {
            turret: news(&mut self.standing.turret, tenths(wrap(plan.turret))),
            heading: news(&mut self.standing.heading, tenths(wrap(heading))),
            speed: news(&mut self.standing.speed, speed),
            fire: plan.fire.filter(|power| (self.rules.laser.min_power..=obs.charge).contains(power)),
            special: plan.special.filter(|&special| self.can_afford(obs, special)),
        }
    }

    pub fn can_afford(&self, obs: &Obs, special: Special) -> bool {
        special.terms(&self.rules).is_some_and(|(_, cost, _)| cost <= obs.energy)
    }

    fn boost(&self, obs: &Obs) -> f64 {
        if obs.special == Some(Special::Boost) { self.rules.boost.factor } else { 1.0 }
    }

    pub fn top_speed(&self, obs: &Obs) -> f64 {
        self.specs.top_speed * self.boost(obs)
    }

    pub fn acceleration(&self, obs: &Obs) -> f64 {
        self.specs.acceleration * self.boost(obs)
    }

    /// Where other tanks were seen of late, and where they are bound.
    pub fn traffic(&self, obs: &Obs) -> impl Iterator<Item = Vec2> {
        let recent = self.seen.iter().flatten().filter(|(_, tick)| obs.tick < tick + TRAFFIC_TICKS);
        recent.flat_map(|(tank, _)| [tank.position(), tank.position() + tank.velocity() * 10.0])
    }

    pub fn sees(&self, obs: &Obs, point: Vec2) -> bool {
        self.specs.covers(Vec2::from_degrees(obs.turret), point - obs.position())
            && self.chart.is_in_sight(obs.position(), point)
    }

    pub fn nearest_enemy<'a>(&self, obs: &'a Obs) -> Option<&'a Sighting> {
        let distance = |tank: &Sighting| (tank.position() - obs.position()).length();
        obs.tanks
            .iter()
            .filter(|tank| tank.enemy)
            .min_by(|one, other| distance(one).total_cmp(&distance(other)))
    }

    /// `None` on arrival, or if there is no way.
    pub fn go_to(&mut self, obs: &Obs, goal: Vec2) -> Option<Course> {
        let known = self.route.take().filter(|route| route.leads_to(goal));
        let mut route = known.unwrap_or_else(|| Route::new(self, obs, goal));
        let course = route.follow(self, obs);
        self.route = Some(route);
        course
    }

    pub fn somewhere(&mut self) -> Vec2 {
        let mut along = |side: f64| side * self.rng.between(0.1, 0.9);
        Vec2::new(along(self.rules.width()), along(self.rules.height()))
    }

    /// The point across the middle of the arena, near which an opponent starts.
    pub fn far_side(&self, obs: &Obs) -> Vec2 {
        Vec2::new(self.rules.width(), self.rules.height()) - obs.position()
    }

    /// An order that keeps the turret going round. It changes seldom, which keeps replays small.
    pub fn sweep(&self, obs: &Obs) -> f64 {
        nearest(obs.turret / 90.0) * 90.0 + 90.0
    }

    /// How far a shot of full power may stray and still hit, in degrees.
    pub fn target_size(&self, distance: f64) -> f64 {
        ((self.rules.tank_radius + self.rules.laser.width / 2.0) / distance).to_degrees()
    }

    /// Aims at where `target` will be, from where `course` takes this tank.
    pub fn aim(&self, obs: &Obs, course: Course, target: Vec2) -> Aim {
        let speed = approach(obs.speed, course.speed, self.acceleration(obs));
        let heading = slew(obs.heading, course.heading, self.specs.turn.degrees);
        let from = obs.position() + Vec2::from_degrees(heading) * speed;
        let (bearing, distance) = ((target - from).degrees(), (target - from).length().max(1.0));
        let off = (turn_between(obs.turret, bearing).abs() - self.specs.slew.degrees).max(0.0);

        let laser = &self.rules.laser;
        let size = self.target_size(distance);
        let error = self.specs.aim_error + laser.speed_error * (speed.abs() / self.specs.top_speed).min(1.0);
        let overlap = (size - off).min(error) + (size + off).min(error);
        let path = Vec2::from_degrees(bearing);
        let shields = |tank: &Sighting| {
            !tank.enemy
                && (tank.position() - from)
                    .reached_along(path, 3.0 * self.rules.tank_radius)
                    .is_some_and(|far| far < distance)
        };
        let is_open = self.chart.is_in_sight(from, target) && !obs.tanks.iter().any(shields);
        let chance = if error > 0.0 { (overlap / (2.0 * error)).max(0.0) } else { f64::from(off < size) };
        Aim { bearing, chance: if is_open { chance } else { 0.0 }, is_laid: off == 0.0 }
    }
}
