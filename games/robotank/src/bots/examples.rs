//! The original game's example robots that move. client/robots has them in TypeScript.

use botyard_core::math::Vec2;
use botyard_core::{Bot, Notebook, Start};

use super::crew::{Crew, Plan, Scan};
use super::tracker::Tracker;
use crate::{Action, RoboTank, Status};

const MUNCH_SECONDS: f64 = 5.0;
const AHEAD: [f64; 2] = [-45.0, 45.0];
/// A frightened rabbit picks the safest of this many random places.
const BURROWS: usize = 6;

pub struct Rabbit {
    crew: Crew,
    goal: Vec2,
    is_fleeing: bool,
    munch_until: Option<u32>,
}

impl Rabbit {
    pub fn new(start: &Start<RoboTank>) -> Self {
        let mut crew = Crew::new(start.seed, start.brief.standard);
        Self { goal: crew.somewhere(), crew, is_fleeing: false, munch_until: None }
    }

    /// The way there must lead away from the enemy, or at least not toward it.
    fn flee(&mut self, enemy: Vec2) {
        let here = self.crew.hull.position;
        let safety = |place: &Vec2| (*place - here).dot(here - enemy);
        let places = [(); BURROWS].map(|()| self.crew.somewhere());
        let safest = places.into_iter().max_by(|one, other| safety(one).total_cmp(&safety(other)));
        (self.goal, self.is_fleeing, self.munch_until) = (safest.unwrap_or(here), true, None);
    }
}

impl Bot<RoboTank> for Rabbit {
    fn act(&mut self, status: &Status, _: &mut Notebook) -> Action {
        self.crew.read(status);
        if let Some(contact) = status.contact_points.first().filter(|_| !self.is_fleeing) {
            self.flee(self.crew.locate(status, contact));
        }
        let crew = &mut self.crew;
        match self.munch_until {
            None if crew.has_reached(self.goal) => {
                (self.munch_until, self.is_fleeing) = (Some(crew.tick + crew.ticks(MUNCH_SECONDS)), false);
            }
            Some(until) if crew.tick >= until => (self.munch_until, self.goal) = (None, crew.somewhere()),
            _ => {}
        }
        let chains = if self.munch_until.is_some() { [0.0; 2] } else { crew.drive_to(self.goal) };
        crew.carry_out(Plan { chains, aim: None, scan: Scan::Between(AHEAD) })
    }
}

/// In tank radii.
const FIRING_DISTANCE: f64 = 11.0;
const FOLLOWING_DISTANCE: f64 = 5.0;

pub struct SimpleHunter {
    crew: Crew,
    tracker: Tracker,
}

impl SimpleHunter {
    pub fn new(start: &Start<RoboTank>) -> Self {
        Self { crew: Crew::new(start.seed, start.brief.standard), tracker: Tracker::new(&start.brief) }
    }
}

impl Bot<RoboTank> for SimpleHunter {
    fn act(&mut self, status: &Status, _: &mut Notebook) -> Action {
        let crew = &mut self.crew;
        crew.read(status);
        let plan = match self.tracker.update(crew, status) {
            None => crew.search(),
            Some(prey) => {
                let radii = (prey.position - crew.hull.position).length() / crew.specs.tank_radius;
                let chains = if radii > FOLLOWING_DISTANCE { crew.drive_to(prey.position) } else { [0.0; 2] };
                Plan { chains, aim: Some((prey.position, radii < FIRING_DISTANCE)), scan: prey.scan() }
            }
        };
        crew.carry_out(plan)
    }
}
