//! Circles its target, changes direction now and then, and leads its shots.

use botyard_core::math::{self, Vec2};
use botyard_core::{Bot, Notebook, Start};

use super::crew::{self, Crew, Plan};
use super::tracker::{Track, Tracker};
use crate::{Action, RoboTank, Specs, Status, compass};

/// Of the radar's range.
const ORBIT: f64 = 0.5;
const SECONDS_ONE_WAY: [f64; 2] = [1.0, 4.0];

pub struct Veteran {
    crew: Crew,
    tracker: Tracker,
    /// 1 or -1.
    way_round: f64,
    turn_back_at: u32,
}

impl Veteran {
    pub fn new(start: &Start<RoboTank>, specs: Specs) -> Self {
        let mut crew = Crew::new(start.seed, specs);
        let way_round = if crew.rng.chance(0.5) { 1.0 } else { -1.0 };
        Self { crew, tracker: Tracker::new(&start.brief), way_round, turn_back_at: 0 }
    }

    fn circle(&mut self, centre: Vec2) -> [f64; 2] {
        let crew = &mut self.crew;
        let way = crew.orbit(crew.hull.position, centre, self.way_round, ORBIT);
        let is_blocked = way.length() < crew.look_ahead() / 2.0;
        if crew.tick >= self.turn_back_at || is_blocked {
            let seconds = crew.rng.between(SECONDS_ONE_WAY[0], SECONDS_ONE_WAY[1]);
            (self.way_round, self.turn_back_at) = (-self.way_round, crew.tick + crew.ticks(seconds));
        }
        crew::travel(&crew.hull, compass::rough_bearing(way))
    }

    /// Where the target will be when a shell reaches it, if it keeps its velocity.
    fn lead(&self, target: &Track) -> Vec2 {
        let crew = &self.crew;
        let offset = target.position - crew.hull.position;
        let ticks = math::intercept_time(offset, target.velocity, crew.rates.shell_stride).unwrap_or(0.0);
        crew.inside(target.position + target.velocity * (ticks - 1.0).max(0.0), 0.0)
    }
}

impl Bot<RoboTank> for Veteran {
    fn act(&mut self, status: &Status, _: &mut Notebook) -> Action {
        self.crew.read(status);
        let plan = match self.tracker.update(&self.crew, status) {
            None => self.crew.search(),
            Some(target) => Plan {
                chains: self.circle(target.position),
                aim: Some((self.lead(&target), target.is_locked() && target.sightings > 1)),
                scan: target.scan(),
            },
        };
        self.crew.carry_out(plan)
    }
}
