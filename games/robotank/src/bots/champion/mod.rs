//! Learns how its target moves, and dodges the shells that it cannot see.

mod driver;
mod gunner;
mod wave;

use botyard_core::{Bot, Notebook, Start};

use self::driver::Driver;
use self::gunner::Gunner;
use super::crew::{Crew, Plan};
use super::tracker::Tracker;
use crate::{Action, RoboTank, Specs, Status};

pub struct Champion {
    crew: Crew,
    tracker: Tracker,
    gunner: Gunner,
    driver: Driver,
}

impl Champion {
    pub fn new(start: &Start<RoboTank>, specs: Specs) -> Self {
        let tracker = Tracker::new(&start.brief);
        Self {
            crew: Crew::new(start.seed, specs),
            gunner: Gunner::new(tracker.top_stride),
            tracker,
            driver: Driver::new(),
        }
    }
}

impl Bot<RoboTank> for Champion {
    fn act(&mut self, status: &Status, _: &mut Notebook) -> Action {
        let crew = &mut self.crew;
        crew.read(status);
        let plan = match self.tracker.update(crew, status) {
            None => crew.search(),
            Some(target) => Plan {
                chains: self.driver.drive(crew, &target, status.health),
                aim: Some((self.gunner.aim(crew, &target), target.is_locked() && target.sightings > 1)),
                scan: target.scan(),
            },
        };
        crew.carry_out(plan)
    }
}
