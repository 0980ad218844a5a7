//! Hunts, and then stands and fights.

use botyard_core::math::Vec2;
use botyard_core::{Bot, Notebook, Start};

use super::crew::{Crew, Plan};
use super::pilot::Course;
use crate::view::FeatureKind;
use crate::{Action, Laser, Obs, Special};

/// How long it keeps looking where an enemy was, in ticks.
const ALERT_TICKS: u32 = 40;
/// How long it tries to reach one place, in ticks.
const PATIENCE_TICKS: u32 = 200;
/// How far off it takes an unseen attacker to be, in metres.
const ATTACKER_DISTANCE: f64 = 250.0;

pub struct Veteran {
    crew: Crew,
    /// Where it is bound, and since when.
    goal: Option<(Vec2, u32)>,
    /// Where an enemy was last known to be, and when.
    contact: Option<(Vec2, u32)>,
}

impl Veteran {
    pub fn new(start: &Start<Laser>) -> Self {
        Self { crew: Crew::new(start), goal: None, contact: None }
    }

    fn search(&mut self, obs: &Obs) -> Plan {
        let crew = &mut self.crew;
        let battery = obs.features.iter().find(|feature| feature.kind == FeatureKind::Battery);
        if let Some(battery) =
            battery.filter(|battery| (battery.position() - obs.position()).length() < 150.0)
        {
            self.goal = Some((battery.position(), obs.tick));
        }
        let (goal, since) = *self.goal.get_or_insert_with(|| {
            (if obs.tick == 0 { crew.far_side(obs) } else { crew.somewhere() }, obs.tick)
        });
        let course = crew.go_to(obs, goal);
        if course.is_none() || obs.tick > since + PATIENCE_TICKS {
            self.goal = None;
        }
        let lately = self.contact.filter(|&(_, tick)| obs.tick < tick + ALERT_TICKS);
        let turret = lately.map_or(crew.sweep(obs), |(place, _)| (place - obs.position()).degrees());
        Plan::new(course.unwrap_or(Course::halt(obs)), turret)
    }
}

impl Bot<Laser> for Veteran {
    fn act(&mut self, obs: &Obs, notebook: &mut Notebook) -> Action {
        self.crew.read(obs);
        let enemy = self.crew.nearest_enemy(obs);
        let attacker = obs.hit_from.map(|from| obs.position() + Vec2::from_degrees(from) * ATTACKER_DISTANCE);
        if let Some(place) = enemy.map(|enemy| enemy.position()).or(attacker) {
            self.contact = Some((place, obs.tick));
            self.goal = self.contact;
        }
        let mut plan = match enemy {
            Some(enemy) => {
                let course = Course::halt(obs);
                let aim = self.crew.aim(obs, course, enemy.position() + enemy.velocity());
                let fire = (aim.is_laid && aim.chance > 0.0).then_some(1.0);
                Plan { fire, ..Plan::new(course, aim.bearing) }
            }
            None => self.search(obs),
        };
        let is_under_fire = enemy.is_some() && f64::from(obs.shield) < self.crew.specs.shield / 2.0;
        plan.special = (is_under_fire && obs.special.is_none()).then_some(Special::Surge);
        self.crew.carry_out(obs, plan, notebook)
    }
}
