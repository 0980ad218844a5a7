//! Aims where the target went at other times when it was moving as it is now.

use std::collections::VecDeque;

use botyard_core::math::Vec2;

use super::wave::{Wave, overlap};
use crate::bots::crew::Crew;
use crate::bots::tracker::Track;

const SLOPES: usize = 41;
/// As a multiple of the slope that the fastest tank can reach.
const WIDEST_SLOPE: f64 = 1.2;
const REMEMBERED: usize = 1200;
/// What the plain guesses count for, in lessons that match exactly.
const FAITH_IN_LEAD: f64 = 1.5;
const FAITH_IN_HEAD_ON: f64 = 0.5;
/// The gun needs about this long to swing to its aim.
const AIMING_TICKS: u32 = 3;

/// The target's drift, its change, the time since it turned back, its distance and its room ahead. Each is
/// scaled so that a difference of 1 makes two moments unlike.
type Situation = [f64; 5];

pub struct Gunner {
    top_stride: f64,
    last: Option<Wave>,
    turned_back_at: u32,
    flying: VecDeque<(Wave, Situation)>,
    /// Each with the index of the slope that would have hit.
    lessons: VecDeque<(Situation, usize)>,
}

impl Gunner {
    pub fn new(top_stride: f64) -> Self {
        Self { top_stride, last: None, turned_back_at: 0, flying: VecDeque::new(), lessons: VecDeque::new() }
    }

    pub fn aim(&mut self, crew: &Crew, target: &Track) -> Vec2 {
        let last_way = self.last.map_or(1.0, |last| last.way);
        let wave = Wave::new(crew, crew.hull.position, (target.position, target.velocity), last_way);
        if wave.way != last_way {
            self.turned_back_at = crew.tick;
        }
        let distance = (target.position - wave.origin).length().max(1.0);
        let situation = self.situation(crew, &wave, target, distance);
        self.last = Some(wave);
        self.learn(crew, target, (wave, situation));
        let is_due = crew.ticks_to_reload() <= AIMING_TICKS;
        let slope = if is_due { self.likeliest(crew, &wave, &situation, distance) } else { wave.lead / 2.0 };
        wave.point(slope, distance)
    }

    fn situation(&self, crew: &Crew, wave: &Wave, target: &Track, distance: f64) -> Situation {
        let flight = distance / crew.rates.shell_stride;
        let gain = self.last.map_or(0.0, |last| wave.drift - last.drift) / crew.rates.acceleration;
        let escape = wave.point(self.top_stride / crew.rates.shell_stride, distance);
        let room = (crew.inside(escape, crew.specs.tank_radius) - target.position).length();
        [
            4.0 * wave.drift / self.top_stride,
            1.5 * (gain / self.top_stride).clamp(-1.0, 1.0),
            4.0 / (1.0 + f64::from(crew.tick - self.turned_back_at) / flight),
            3.0 * distance / crew.specs.radar_range,
            3.0 * room / (self.top_stride * flight),
        ]
    }

    fn learn(&mut self, crew: &Crew, target: &Track, now: (Wave, Situation)) {
        if target.sightings < 2 || !target.is_locked() {
            return self.flying.clear();
        }
        while let Some((wave, situation)) =
            self.flying.pop_front_if(|(wave, _)| wave.has_met(crew, crew.tick - 1, target.position))
        {
            let index = (wave.slope(target.position) / self.slope_step(crew) + SLOPES as f64 / 2.0) as usize;
            self.lessons.push_front((situation, index.min(SLOPES - 1)));
            self.lessons.truncate(REMEMBERED);
        }
        self.flying.push_back(now);
    }

    fn slope_step(&self, crew: &Crew) -> f64 {
        2.0 * WIDEST_SLOPE * self.top_stride / crew.rates.shell_stride / SLOPES as f64
    }

    fn likeliest(&self, crew: &Crew, wave: &Wave, now: &Situation, distance: f64) -> f64 {
        let mut votes = [0.0; SLOPES];
        for (then, index) in &self.lessons {
            let unlikeness =
                1.0 + now.iter().zip(then).map(|(now, then)| (now - then) * (now - then)).sum::<f64>();
            votes[*index] += 1.0 / (unlikeness * unlikeness * unlikeness);
        }
        let (step, width) = (self.slope_step(crew), crew.specs.tank_radius / distance);
        let slope = |index: usize| (index as f64 - (SLOPES / 2) as f64) * step;
        let spread: [f64; SLOPES] = std::array::from_fn(|apart| overlap(apart as f64 * step, width));
        let chance = |index: usize| {
            let learnt = votes.iter().enumerate().map(|(other, votes)| votes * spread[index.abs_diff(other)]);
            learnt.sum::<f64>()
                + FAITH_IN_LEAD * overlap(slope(index) - wave.lead, width)
                + FAITH_IN_HEAD_ON * overlap(slope(index), width)
        };
        let best =
            (0..SLOPES).map(|index| (chance(index), index)).max_by(|one, other| one.0.total_cmp(&other.0));
        best.map_or(0.0, |(_, index)| slope(index))
    }
}
