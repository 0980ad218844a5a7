//! The champion's search: it goes where it has not looked for longest, and gathers energy on the way.

use botyard_core::math::{Vec2, turn_between};

use super::crew::{Crew, Plan};
use super::pilot::Course;
use super::work;
use crate::Obs;
use crate::grid::Tile;
use crate::rounding::nearest;
use crate::view::FeatureKind;

/// The side of a district, in tiles.
const DISTRICT: usize = 4;
/// What a metre of driving counts for against a tick of neglect.
const TICKS_PER_METRE: f64 = 0.3;
/// How long it stands before it gives up a place, in ticks.
const PATIENCE_TICKS: u32 = 50;
/// How long it goes on toward a place that is in sight, in ticks.
const GLANCE_TICKS: u32 = 50;
/// The fraction of a full store of energy under which it goes for batteries.
const HUNGER: f64 = 0.8;
/// The fraction of the arena's side, from the middle, within which the turret goes all the way round.
const MIDFIELD: f64 = 0.3;
/// How far the turret swings either way further out, in degrees.
const SWING: f64 = 50.0;
/// It is among walls if they are this near on two sides, in metres.
const CRAMPED: f64 = 64.0;

pub struct Scout {
    /// An open place in each district, and the tick at which it was last in sight.
    districts: Vec<(Vec2, u32)>,
    batteries: Vec<Vec2>,
    /// Where it is bound, and since when.
    goal: Option<(Vec2, u32)>,
    /// Where an opponent starts, until it has looked there.
    far_side: Option<Vec2>,
    moved_at: u32,
}

impl Scout {
    pub fn new(crew: &Crew) -> Self {
        let corners = Tile::all(crew.rules.columns / DISTRICT, crew.rules.rows / DISTRICT)
            .map(|district| Tile::new(district.column * DISTRICT as i32, district.row * DISTRICT as i32));
        let open_place = |corner: Tile| {
            let inner = [(1, 1), (2, 2), (1, 2), (2, 1), (0, 0), (3, 3)].map(|(x, y)| corner.offset(x, y));
            inner.into_iter().find(|&tile| crew.chart.is_open(tile)).map(|tile| (tile.centre(), 0))
        };
        let districts = corners.filter_map(open_place).collect();
        Self { districts, batteries: Vec::new(), goal: None, far_side: None, moved_at: 0 }
    }

    pub fn head_for(&mut self, obs: &Obs, place: Vec2) {
        self.goal = Some((place, obs.tick));
    }

    pub fn course(&mut self, crew: &mut Crew, obs: &Obs, may_forage: bool) -> Course {
        self.look(crew, obs);
        let distance = |at: &Vec2| (*at - obs.position()).length();
        let battery = self.batteries.iter().min_by(|one, other| distance(one).total_cmp(&distance(other)));
        let is_hungry = f64::from(obs.energy) < HUNGER * f64::from(crew.rules.energy.capacity);
        if let Some(&battery) = battery.filter(|_| may_forage && is_hungry) {
            self.head_for(obs, battery);
        }
        if obs.tick == 0 {
            self.far_side = Some(crew.far_side(obs));
        }
        if obs.speed != 0.0 {
            self.moved_at = obs.tick;
        }
        if self.goal.is_none() {
            let place = self.far_side.or_else(|| self.most_neglected(crew, obs));
            self.goal = place.map(|place| (place, obs.tick));
        }
        let Some((goal, since)) = self.goal else { return Course::halt(obs) };
        let course = crew.go_to(obs, goal);
        let is_searched =
            obs.tick > since + GLANCE_TICKS && !self.batteries.contains(&goal) && crew.sees(obs, goal);
        if course.is_none() || is_searched || obs.tick > since.max(self.moved_at) + PATIENCE_TICKS {
            self.far_side = self.far_side.filter(|&place| place != goal);
            self.batteries.retain(|&battery| battery != goal);
            self.goal = None;
        }
        course.unwrap_or(Course::halt(obs))
    }

    /// Among walls it drives only where it is looking, since a sweep would miss a tank round a corner.
    pub fn patrol(&self, crew: &Crew, obs: &Obs, course: Course) -> Plan {
        let is_walled = |turn: &&f64| {
            let side = Vec2::from_degrees(course.heading + **turn) * CRAMPED;
            !crew.chart.is_in_sight(obs.position(), obs.position() + side)
        };
        if [0.0, 90.0, 180.0, 270.0].iter().filter(is_walled).count() < 2 {
            return Plan::new(course, self.watch(crew, obs));
        }
        let is_looking = turn_between(obs.turret, course.heading).abs() < crew.specs.cone / 2.0;
        let speed = if is_looking { course.speed } else { 0.0 };
        Plan::new(Course { speed, ..course }, nearest(course.heading / 10.0) * 10.0)
    }

    /// Where to turn the turret. It spends no time facing a near edge.
    fn watch(&self, crew: &Crew, obs: &Obs) -> f64 {
        let size = Vec2::new(crew.rules.width(), crew.rules.height());
        let inward = size * 0.5 - obs.position();
        if inward.length() < MIDFIELD * size.x.min(size.y) {
            return crew.sweep(obs);
        }
        let ticks_per_swing = (2.0 * SWING / crew.specs.slew.degrees) as u32 + 1;
        let side = if (obs.tick / ticks_per_swing).is_multiple_of(2) { SWING } else { -SWING };
        nearest((inward.degrees() + side) / 10.0) * 10.0
    }

    fn look(&mut self, crew: &Crew, obs: &Obs) {
        let (from, turret) = (obs.position(), Vec2::from_degrees(obs.turret));
        let is_in_sight = |at: Vec2| crew.specs.covers(turret, at - from) && crew.chart.is_in_sight(from, at);
        self.batteries.retain(|&at| (at - from).length() > crew.rules.tank_radius && !is_in_sight(at));
        for battery in obs.features.iter().filter(|feature| feature.kind == FeatureKind::Battery) {
            if !self.batteries.contains(&battery.position()) {
                self.batteries.push(battery.position());
            }
        }
        // The cone is wider than the turret moves in this time, so nothing is missed.
        if obs.tick.is_multiple_of(3) {
            crew.chart.charge(work::PROBE * self.districts.len() as u64);
            for (_, seen_at) in self.districts.iter_mut().filter(|(place, _)| is_in_sight(*place)) {
                *seen_at = obs.tick;
            }
        }
    }

    /// It counts as seen from now on, so that a place which cannot be reached is not chosen for ever.
    fn most_neglected(&mut self, crew: &mut Crew, obs: &Obs) -> Option<Vec2> {
        let cost = |&(place, seen_at): &(Vec2, u32)| {
            f64::from(seen_at) + TICKS_PER_METRE * (place - obs.position()).length()
        };
        let (place, seen_at) =
            self.districts.iter_mut().min_by(|one, other| cost(one).total_cmp(&cost(other)))?;
        *seen_at = obs.tick;
        // Each visit is to another part of the district, since walls may divide it.
        let (tile, side) = (Tile::at(*place), DISTRICT as i32);
        let mut across = |along: i32| along / side * side + crew.rng.below(DISTRICT) as i32;
        let other = Tile::new(across(tile.column), across(tile.row));
        if crew.chart.is_open(other) {
            *place = other.centre();
        }
        Some(*place)
    }
}
