//! Keeps count of its enemy's charge, spends its own where it tells, and rams when that wins.

use botyard_core::math::{Vec2, turn_between};
use botyard_core::{Bot, Notebook, Start};

use super::crew::{Aim, Crew, Plan};
use super::pilot::{self, Course};
use super::scout::Scout;
use crate::view::Sighting;
use crate::{Action, Laser, Obs, Setup, Special};

const LOADOUT: [u8; 4] = [3, 2, 4, 3];
/// How long it keeps looking where an enemy was, in ticks.
const ALERT_TICKS: u32 = 70;
/// How far off it takes an unseen attacker to be, in metres.
const ATTACKER_DISTANCE: f64 = 300.0;
/// It closes in until a shot at rest has this chance of hitting.
const GOOD_ENOUGH: f64 = 0.62;
/// A shot at a surging enemy is mostly wasted, so it uses that time to come this near, in metres.
const PRESS_DISTANCE: f64 = 220.0;
/// It holds a shot that is less likely than this to hit until it has stopped.
const STEADY: f64 = 0.8;
/// The charge from which it takes a shot that cannot miss.
const SNAP_SHOT: f64 = 0.8;
/// What it fires at a surging enemy, so as not to waste its recharge.
const TRICKLE: f64 = 0.3;
/// How near an enemy's turret must be to facing it to be a threat, in degrees.
const THREAT_ANGLE: f64 = 12.0;
const RAM_DISTANCE: f64 = 200.0;

pub struct Champion {
    crew: Crew,
    scout: Scout,
    is_duel: bool,
    /// Where an enemy was last known to be, and when.
    contact: Option<(Vec2, u32)>,
    /// Its health and shield in the previous observation.
    toughness: u32,
    /// The tick from which the enemy may have a full charge.
    danger_at: u32,
    /// The hardest hit that it has taken, or expects.
    enemy_damage: f64,
}

impl Champion {
    pub fn new(start: &Start<Laser>) -> Self {
        let crew = Crew::new(start);
        Self {
            scout: Scout::new(&crew),
            is_duel: start.brief.teams.len() == 2,
            contact: None,
            toughness: 0,
            danger_at: 0,
            enemy_damage: crew.specs.damage,
            crew,
        }
    }

    fn count_hits(&mut self, obs: &Obs) {
        let toughness = obs.health + obs.shield;
        if let Some(from) = obs.hit_from {
            self.enemy_damage = self.enemy_damage.max(self.toughness.saturating_sub(toughness).into());
            self.danger_at = obs.tick + (1.0 / self.crew.rules.laser.recharge) as u32 - 1;
            self.locate(obs, obs.position() + Vec2::from_degrees(from) * ATTACKER_DISTANCE);
        }
        self.toughness = toughness;
    }

    fn locate(&mut self, obs: &Obs, enemy: Vec2) {
        self.contact = Some((enemy, obs.tick));
        self.scout.head_for(obs, enemy);
    }

    fn search(&mut self, obs: &Obs) -> Plan {
        let lately = self.contact.filter(|&(_, tick)| obs.tick < tick + ALERT_TICKS);
        let course = self.scout.course(&mut self.crew, obs, lately.is_none());
        let Some((place, _)) = lately else { return self.scout.patrol(&self.crew, obs, course) };
        let bearing = (place - obs.position()).degrees();
        // Facing an attacker and still not seeing it means being outranged, so it closes in unseen.
        let is_outranged = obs.hit_from.is_some() && turn_between(obs.turret, bearing).abs() < THREAT_ANGLE;
        let special = (is_outranged && obs.special.is_none()).then_some(Special::Cloak);
        Plan { special, ..Plan::new(course, bearing) }
    }

    fn fight(&mut self, obs: &Obs, enemy: &Sighting) -> Plan {
        self.locate(obs, enemy.position() + enemy.velocity() * 5.0);
        let (crew, next) = (&self.crew, enemy.position() + enemy.velocity());
        let offset = next - obs.position();
        let (bearing, distance) = (offset.degrees(), offset.length());
        let rams = self.should_ram(obs, enemy, distance);
        let presses = enemy.special == Some(Special::Surge) && distance > PRESS_DISTANCE;
        let course = if rams {
            let meeting = enemy.position() + enemy.velocity() * (distance / crew.top_speed(obs)).min(15.0);
            Course { speed: crew.top_speed(obs), ..pilot::toward(crew, obs, meeting) }
        } else if presses || crew.target_size(distance) < GOOD_ENOUGH * crew.specs.aim_error {
            pilot::toward(crew, obs, next)
        } else {
            Course { heading: bearing, speed: 0.0 }
        };
        let aim = crew.aim(obs, course, next);
        let is_threatened = turn_between(enemy.turret, bearing + 180.0).abs() < THREAT_ANGLE;
        let special = match obs.special {
            Some(Special::Surge) => None,
            _ if is_threatened && obs.tick >= self.danger_at => Some(Special::Surge),
            None if rams => Some(Special::Boost),
            _ => None,
        };
        Plan { fire: self.power(obs, enemy, &aim), special, rams, ..Plan::new(course, aim.bearing) }
    }

    /// A collision kills both, and the healthier tank wins. It allows for every shot that it may take on
    /// the way.
    fn should_ram(&self, obs: &Obs, enemy: &Sighting, distance: f64) -> bool {
        let (crew, rules) = (&self.crew, &self.crew.rules);
        let arrival = obs.tick + (distance / crew.top_speed(obs)) as u32;
        let exposure = arrival.checked_sub(self.danger_at.max(obs.tick));
        let shots = exposure.map_or(0, |ticks| (f64::from(ticks) * rules.laser.recharge) as u32 + 1);
        let harm = (f64::from(shots) * self.enemy_damage - f64::from(obs.shield)).max(0.0);
        self.is_duel
            && distance < RAM_DISTANCE
            && f64::from(obs.health) - harm > f64::from(enemy.health)
            && crew.chart.is_lane_open(obs.position(), enemy.position(), rules.tank_radius)
    }

    fn power(&self, obs: &Obs, enemy: &Sighting, aim: &Aim) -> Option<f64> {
        let is_surging = enemy.special == Some(Special::Surge);
        let through = if is_surging { 1.0 - self.crew.rules.surge.deflects } else { 1.0 };
        let kills =
            obs.charge * self.crew.specs.damage * through > f64::from(enemy.health + enemy.shield + 1);
        let is_dying = obs.tick >= self.danger_at && f64::from(self.toughness) <= self.enemy_damage;
        let is_steady = obs.speed.abs() < 0.5 || aim.chance >= STEADY;
        let is_ready = obs.charge >= 1.0 && is_steady || obs.charge >= SNAP_SHOT && aim.chance > 0.95;
        if aim.chance == 0.0 || !aim.is_laid {
            None
        } else if is_surging && !kills {
            (obs.charge >= 1.0).then_some(TRICKLE)
        } else {
            (kills || is_dying || is_ready).then_some(obs.charge)
        }
    }
}

impl Bot<Laser> for Champion {
    fn setup(&mut self) -> Option<Setup> {
        Some(Setup::of(LOADOUT)).filter(|setup| setup.spends(self.crew.rules.budget))
    }

    fn act(&mut self, obs: &Obs, notebook: &mut Notebook) -> Action {
        self.crew.read(obs);
        self.count_hits(obs);
        let plan = match self.crew.nearest_enemy(obs) {
            Some(enemy) => self.fight(obs, enemy),
            None => self.search(obs),
        };
        self.crew.carry_out(obs, plan, notebook)
    }
}
