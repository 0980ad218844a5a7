//! Never stops, so its aim is poor and its laser slow. It does not notice being hit.

use botyard_core::math::Vec2;
use botyard_core::{Bot, Notebook, Start};

use super::crew::{Crew, Plan};
use super::pilot::Course;
use crate::{Action, Laser, Obs};

const POWER: f64 = 0.6;
/// How far from an enemy it chooses its next goal, in metres.
const PROWL: f64 = 150.0;

pub struct Rookie {
    crew: Crew,
    goal: Option<Vec2>,
}

impl Rookie {
    pub fn new(start: &Start<Laser>) -> Self {
        Self { crew: Crew::new(start), goal: None }
    }
}

impl Bot<Laser> for Rookie {
    fn act(&mut self, obs: &Obs, notebook: &mut Notebook) -> Action {
        let crew = &mut self.crew;
        crew.read(obs);
        let goal = *self.goal.get_or_insert_with(|| crew.somewhere());
        let course = crew.go_to(obs, goal);
        if course.is_none() || obs.tick % 200 == 199 {
            self.goal = None;
        }
        let course = course.unwrap_or(Course::halt(obs));
        let mut plan = Plan::new(course, crew.sweep(obs));
        if let Some(enemy) = crew.nearest_enemy(obs) {
            if (goal - enemy.position()).length() > 2.0 * PROWL {
                self.goal = Some(enemy.position() + Vec2::from_degrees(crew.rng.between(0.0, 360.0)) * PROWL);
            }
            let aim = crew.aim(obs, course, enemy.position());
            (plan.turret, plan.fire) = (aim.bearing, (aim.is_laid && aim.chance > 0.0).then_some(POWER));
        }
        crew.carry_out(obs, plan, notebook)
    }
}
