//! Dodges shells that it cannot see. The enemy may have fired on any tick, so it tries a few ways of driving
//! against all of those shots. Each hit shows how the enemy aims, and when its gun reloads.

use std::collections::VecDeque;

use botyard_core::math::Vec2;

use super::wave::{Wave, overlap};
use crate::bots::crew::{self, Crew};
use crate::bots::tracker::Track;
use crate::compass;
use crate::hull::Hull;

/// Of the radar's range. Distance gives time to dodge.
const ORBIT: f64 = 0.8;
const HORIZON_TICKS: usize = 28;
const TICKS_BETWEEN_PLANS: u32 = 3;
const REMEMBERED_HITS: usize = 8;
/// How much likelier a shot is when the enemy's gun has just reloaded.
const ON_THE_BEAT: f64 = 10.0;
/// The most that chance adds to a plan's danger, as a fraction, which keeps a learning gun guessing.
const WHIM: f64 = 0.25;

/// Circle the enemy one way (1, -1, or 0 to stop) for so many ticks, and then another.
#[derive(Clone, Copy, Default)]
struct Manoeuvre(f64, usize, f64);

const MANOEUVRES: [Manoeuvre; 9] = [
    Manoeuvre(1.0, HORIZON_TICKS, 1.0),
    Manoeuvre(1.0, 12, -1.0),
    Manoeuvre(1.0, 6, -1.0),
    Manoeuvre(-1.0, HORIZON_TICKS, -1.0),
    Manoeuvre(-1.0, 12, 1.0),
    Manoeuvre(-1.0, 6, 1.0),
    Manoeuvre(0.0, HORIZON_TICKS, 0.0),
    Manoeuvre(0.0, 8, 1.0),
    Manoeuvre(0.0, 8, -1.0),
];

pub struct Driver {
    way: f64,
    replan_at: u32,
    health: f64,
    waves: VecDeque<Wave>,
    /// How strongly the enemy is thought to lead its shots, and to aim straight.
    leads: f64,
    aims_straight: f64,
    /// The drift and the slope of each shot that hit.
    hits: VecDeque<(f64, f64)>,
    /// A tick in which the enemy fired.
    beat: Option<u32>,
}

impl Driver {
    pub fn new() -> Self {
        let (waves, hits) = (VecDeque::new(), VecDeque::new());
        Self {
            way: 0.0,
            replan_at: 0,
            health: 100.0,
            waves,
            leads: 1.0,
            aims_straight: 0.6,
            hits,
            beat: None,
        }
    }

    pub fn drive(&mut self, crew: &mut Crew, enemy: &Track, health: f64) -> [f64; 2] {
        self.follow_waves(crew, enemy, health);
        if crew.tick >= self.replan_at {
            let dangers = MANOEUVRES
                .map(|plan| (self.danger(crew, enemy, plan) * crew.rng.between(1.0, 1.0 + WHIM), plan));
            let safest =
                dangers.into_iter().min_by(|one, other| one.0.total_cmp(&other.0)).unwrap_or_default();
            (self.way, self.replan_at) = (safest.1.0, crew.tick + TICKS_BETWEEN_PLANS);
        }
        chains(&crew.hull, course(crew, crew.hull.position, enemy.position, self.way))
    }

    fn follow_waves(&mut self, crew: &Crew, enemy: &Track, health: f64) {
        let lost = (std::mem::replace(&mut self.health, health) - health) / 100.0 * crew.specs.hit_points;
        let mut is_hit = lost > 2.0 * (crew.rates.collision_damage + crew.rates.outside_damage);
        let here = crew.hull.position;
        self.waves.retain(|wave| crew.tick - wave.born <= crew.rates.flight_ticks + 1);
        while let Some(wave) = self.waves.pop_front_if(|wave| wave.has_met(crew, crew.tick, here)) {
            if std::mem::take(&mut is_hit) {
                self.learn(crew, &wave);
            }
        }
        let last_way = self.waves.back().map_or(1.0, |last| last.way);
        self.waves.push_back(Wave::new(
            crew,
            enemy.position,
            (here, crew.hull.velocity(&crew.rates)),
            last_way,
        ));
    }

    fn learn(&mut self, crew: &Crew, wave: &Wave) {
        let slope = wave.slope(crew.hull.position);
        let width = crew.specs.tank_radius / (crew.hull.position - wave.origin).length().max(1.0);
        self.leads = 0.7 * self.leads + overlap(slope - wave.lead, 1.3 * width);
        self.aims_straight = 0.7 * self.aims_straight + overlap(slope, 1.3 * width);
        self.hits.push_front((wave.drift, slope));
        self.hits.truncate(REMEMBERED_HITS);
        self.beat = Some(wave.born);
    }

    fn danger(&self, crew: &Crew, enemy: &Track, Manoeuvre(first, ticks, second): Manoeuvre) -> f64 {
        let (mut hull, mut bearing) = (crew.hull, None);
        let (mut waves, mut danger) = (self.waves.iter().peekable(), 0.0);
        for ahead in 0..HORIZON_TICKS {
            if ahead % 4 == 0 || ahead == ticks {
                bearing =
                    course(crew, hull.position, enemy.position, if ahead < ticks { first } else { second });
            }
            hull.drive(chains(&hull, bearing), &crew.rates);
            let tick = crew.tick + 1 + ahead as u32;
            while let Some(wave) = waves.next_if(|wave| wave.has_met(crew, tick, hull.position)) {
                // What is further off can still be dodged by a later plan.
                let urgency = 1.0 - 0.5 * ahead as f64 / HORIZON_TICKS as f64;
                danger +=
                    urgency * self.chance_of_shot(crew, wave) * self.chance_of_hit(crew, wave, hull.position);
            }
            if waves.peek().is_none() {
                break;
            }
        }
        danger
    }

    fn chance_of_shot(&self, crew: &Crew, wave: &Wave) -> f64 {
        let period = crew.rates.reload_ticks;
        self.beat.map_or(1.0, |beat| {
            let late = wave.born.abs_diff(beat) % period;
            1.0 + ON_THE_BEAT * overlap(f64::from(late.min(period - late)), 2.0)
        })
    }

    fn chance_of_hit(&self, crew: &Crew, wave: &Wave, position: Vec2) -> f64 {
        let slope = wave.slope(position);
        let width = 1.2 * crew.specs.tank_radius / (position - wave.origin).length().max(1.0);
        let repeats = self.hits.iter().map(|&(drift, hit)| {
            0.5 * overlap(drift - wave.drift, crew.rates.stride / 3.0) * overlap(slope - hit, width)
        });
        self.leads * overlap(slope - wave.lead, width)
            + self.aims_straight * overlap(slope, width)
            + repeats.sum::<f64>()
    }
}

/// The bearing on which to circle `enemy` that way, or none to stand.
fn course(crew: &Crew, here: Vec2, enemy: Vec2, way: f64) -> Option<f64> {
    (way != 0.0).then(|| compass::rough_bearing(crew.orbit(here, enemy, way, ORBIT)))
}

fn chains(hull: &Hull, course: Option<f64>) -> [f64; 2] {
    course.map_or([0.0; 2], |bearing| crew::travel(hull, bearing))
}
