//! Getting somewhere without crashing.

use botyard_core::math::{Vec2, approach, slew, turn_between};

use super::chart::Distances;
use super::crew::Crew;
use crate::Obs;
use crate::grid::{TILE, Tile};
use crate::rounding::{nearest, tenths};

/// The room kept between the hull and an obstacle, in metres. It covers the rounding of observations.
const MARGIN: f64 = 2.0;
/// The gap between the points at which a path is tested, in metres.
const STRIDE: f64 = 5.0;
/// The room kept between the hull and another tank's, in metres.
const BERTH: f64 = 30.0;
const TILES_AHEAD: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Course {
    pub heading: f64,
    pub speed: f64,
}

impl Course {
    pub fn halt(obs: &Obs) -> Self {
        Self { heading: obs.heading, speed: 0.0 }
    }
}

/// A way to a tile.
pub struct Route {
    goal: Tile,
    distances: Distances,
    waypoint: Option<(Vec2, u32)>,
}

impl Route {
    pub fn new(crew: &Crew, obs: &Obs, goal: Vec2) -> Self {
        let goal = Tile::at(goal);
        Self { goal, distances: crew.chart.distances(goal, Tile::at(obs.position())), waypoint: None }
    }

    pub fn leads_to(&self, point: Vec2) -> bool {
        self.goal == Tile::at(point)
    }

    /// `None` on arrival, or if there is no way.
    pub fn follow(&mut self, crew: &Crew, obs: &Obs) -> Option<Course> {
        let (position, here) = (obs.position(), Tile::at(obs.position()));
        if self.distances.from(here).is_none() {
            self.distances = crew.chart.distances(self.goal, here);
            self.distances.from(here)?;
        }
        if (self.goal.centre() - position).length() < TILE / 3.0 {
            return None;
        }
        let is_fresh =
            |&(point, since): &(Vec2, u32)| obs.tick < since + 4 && (point - position).length() > TILE;
        let (waypoint, _) = *self.waypoint.insert(self.waypoint.filter(is_fresh).unwrap_or_else(|| {
            let half_width = crew.rules.tank_radius + MARGIN + 0.5;
            let ahead = self.distances.way(here, self.goal).skip(1).take(TILES_AHEAD).map(Tile::centre);
            let reachable = ahead.take_while(|&point| crew.chart.is_lane_open(position, point, half_width));
            (reachable.last().unwrap_or(here.centre()), obs.tick)
        }));
        Some(toward(crew, obs, waypoint))
    }
}

/// Slows down for a sharp turn, so as not to circle the point.
pub fn toward(crew: &Crew, obs: &Obs, point: Vec2) -> Course {
    let offset = point - obs.position();
    let heading = offset.degrees();
    let ticks_to_turn = turn_between(obs.heading, heading).abs() / crew.specs.turn.degrees;
    let speed = if ticks_to_turn > 6.0 { 0.0 } else { offset.length() / (2.0 + 3.0 * ticks_to_turn) };
    Course { heading, speed: speed.min(crew.top_speed(obs)) }
}

/// The nearest thing to `wish` after which the tank can still brake in a straight line. If each course has
/// passed this test, then that braking is always there to fall back on.
pub fn safely(crew: &Crew, obs: &Obs, wish: Course, rams: bool) -> Course {
    let wish = Course { heading: nearest(wish.heading), speed: tenths(wish.speed) };
    if wish.speed == 0.0 && obs.speed == 0.0 {
        return wish;
    }
    let choices = [wish, Course { speed: 0.0, ..wish }];
    choices.into_iter().find(|&course| can_stop_after(crew, obs, course, rams)).unwrap_or(Course::halt(obs))
}

fn can_stop_after(crew: &Crew, obs: &Obs, course: Course, rams: bool) -> bool {
    let (specs, radius, from) = (&crew.specs, crew.rules.tank_radius, obs.position());
    let speed = approach(obs.speed, course.speed, crew.acceleration(obs));
    let direction = Vec2::from_degrees(slew(obs.heading, course.heading, specs.turn.degrees));
    let distance = speed.abs() * (speed.abs() / (2.0 * specs.acceleration) + 1.0);
    let path = direction * distance.copysign(speed);

    // A tank that is already too near something may still move away from it.
    let room = crew.chart.clearance(from).min(radius + MARGIN).max(radius + 0.3);
    let strides = (distance / STRIDE) as u32 + 1;
    let mut points = (1..=strides).map(|stride| from + path * (f64::from(stride) / f64::from(strides)));
    let is_in_the_way = |tank: Vec2| {
        let offset = tank - from;
        offset.dot(path) > 0.0
            && offset.reached_along(path, 2.0 * radius + BERTH).is_some_and(|part| part <= 1.0)
    };
    points.all(|point| crew.chart.clearance(point) >= room) && (rams || !crew.traffic(obs).any(is_in_the_way))
}
