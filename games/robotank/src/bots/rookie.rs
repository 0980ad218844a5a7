//! Closes in, stops, and fires at where its target is.

use botyard_core::{Bot, Notebook, Start};

use super::crew::{Crew, Plan};
use super::tracker::Tracker;
use crate::{Action, RoboTank, Specs, Status};

/// Of the radar's range.
const STAND_OFF: f64 = 0.5;

pub struct Rookie {
    crew: Crew,
    tracker: Tracker,
}

impl Rookie {
    pub fn new(start: &Start<RoboTank>, specs: Specs) -> Self {
        Self { crew: Crew::new(start.seed, specs), tracker: Tracker::new(&start.brief) }
    }
}

impl Bot<RoboTank> for Rookie {
    fn act(&mut self, status: &Status, _: &mut Notebook) -> Action {
        let crew = &mut self.crew;
        crew.read(status);
        let plan = match self.tracker.update(crew, status) {
            None => crew.search(),
            Some(target) => {
                let is_far =
                    (target.position - crew.hull.position).length() > STAND_OFF * crew.specs.radar_range;
                let chains = if is_far { crew.drive_to(target.position) } else { [0.0; 2] };
                Plan { chains, aim: Some((target.position, target.is_locked())), scan: target.scan() }
            }
        };
        crew.carry_out(plan)
    }
}
