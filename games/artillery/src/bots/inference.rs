//! What the public history gives away.
//!
//! A tail shows a shell's velocity near its end, and the angle and power give it at the muzzle. The fall in
//! vertical speed is then the time in the air, the change in sideways speed is the wind, and running the
//! flight backward finds the gun.

use botyard_core::math::Vec2;

use super::gunnery;
use crate::history::{Entry, Impact, TAIL_INTERVAL};
use crate::ruleset::Ruleset;
use crate::{Obs, terrain};

/// The typical error in the distance between two published points, in metres.
const ROUNDING: f64 = 0.005;

/// Places that stand for an opponent about which nothing is known.
const GUESSES: usize = 5;

/// A value and its standard deviation.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub value: f64,
    pub error: f64,
}

struct Solution {
    wind: Estimate,
    muzzle_x: f64,
}

fn solve(turn: &Entry, rules: &Ruleset) -> Option<Solution> {
    let [first, .., last] = turn.projectile_path_tail[..] else { return None };
    let (first, last) = (Vec2::from(first), Vec2::from(last));
    let span = (turn.projectile_path_tail.len() - 1) as f64 * TAIL_INTERVAL;
    // Under constant acceleration, the mean velocity over the tail is the velocity at its middle.
    let late = (last - first) * (1.0 / span);
    let early = rules.muzzle_velocity(turn.action.angle, turn.action.power);
    let to_middle = ((early.y - late.y) / rules.gravity).max(1.5 * span);
    let wind = (late.x - early.x) / to_middle;
    let time = to_middle + span / 2.0;
    Some(Solution {
        wind: Estimate { value: wind, error: ROUNDING / span / to_middle },
        muzzle_x: last.x - (early.x + wind * time / 2.0) * time,
    })
}

/// A weighted mean of every shot fired in the present wind, by either tank and in any round.
#[derive(Default)]
pub struct WindGauge {
    /// The round and turn of the newest shot counted.
    read_to: (u32, u32),
    has_changed: bool,
    weight: f64,
    weighted_sum: f64,
}

impl WindGauge {
    /// The wind that the next shot will meet, gust included.
    pub fn read(&mut self, obs: &Obs) -> Estimate {
        let rules = &obs.ruleset;
        let has_changed = rules.has_wind_changed(obs.round_number, obs.turn_number);
        if has_changed != self.has_changed {
            *self = Self { has_changed, ..Self::default() };
        }
        // Both are uniform, and such a variance is a third of the bound's square.
        let gust_variance = rules.gust * rules.gust / 3.0;
        let prior_variance = (rules.max_wind * rules.max_wind / 3.0).max(1e-12);
        for turn in &obs.turn_history {
            let when = (obs.round_number, turn.turn_number);
            if when > self.read_to && rules.has_wind_changed(when.0, when.1) == has_changed {
                self.read_to = when;
                if let Some(Solution { wind, .. }) = solve(turn, rules) {
                    let weight = 1.0 / (wind.error * wind.error + gust_variance);
                    self.weight += weight;
                    self.weighted_sum += weight * wind.value;
                }
            }
        }
        let weight = self.weight + 1.0 / prior_variance;
        Estimate { value: self.weighted_sum / weight, error: (1.0 / weight + gust_variance).sqrt() }
    }
}

/// Where the opponent is: one place when that can be worked out, or else several that are equally likely.
pub fn locate(obs: &Obs) -> Vec<f64> {
    let opponent = obs.opponent();
    let moved_since = |turn_number: u32| -> f64 {
        let later = obs.turns_of(opponent).take_while(|turn| turn.turn_number > turn_number);
        later.map(|turn| turn.action.move_applied).sum()
    };
    let seen = opponent.visibility.and_then(|sight| sight.last_known_x.zip(sight.last_known_turn));
    let traced = || {
        let traces =
            obs.turns_of(opponent).filter_map(|turn| Some((solve(turn, &obs.ruleset)?, turn.turn_number)));
        let sharpest = traces.min_by(|(one, _), (other, _)| one.wind.error.total_cmp(&other.wind.error));
        sharpest.map(|(solution, turn_number)| (solution.muzzle_x, turn_number))
    };
    if let Some((x, turn_number)) = seen.or_else(traced) {
        let [low, high] = obs.target_window();
        return vec![(x + moved_since(turn_number)).clamp(low, high)];
    }
    hiding_places(obs, moved_since(0))
}

/// An even sample of the spawn band, less the ground that is in plain view or that a shell has searched.
fn hiding_places(obs: &Obs, moved: f64) -> Vec<f64> {
    let rules = &obs.ruleset;
    let [low, high] = rules.spawn_bands_x[obs.opponent().bot_id.seat()];
    let eye = rules.eye(gunnery::on_ground(obs, gunnery::own_x(obs)));
    let band =
        (0..=40).map(|step| (low + (high - low) * f64::from(step) / 40.0 + moved).clamp(0.0, rules.max_x()));
    let fits = |&x: &f64| {
        let place = gunnery::on_ground(obs, x);
        let agrees = |turn: &Entry| {
            let reach = |impact: Impact| (x - impact.x).abs() < impact.radius + rules.tank_width / 2.0;
            obs.weapons[turn.weapon].damage == 0 || turn.impact.is_some_and(reach) == turn.found_its_mark()
        };
        !terrain::is_clear_between(&obs.terrain, eye, rules.eye(place)) && obs.turns_of(obs.me()).all(agrees)
    };
    let mut places: Vec<f64> = band.clone().filter(fits).collect();
    if places.is_empty() {
        places.extend(band);
    }
    (0..GUESSES).map(|guess| places[(2 * guess + 1) * places.len() / (2 * GUESSES)]).collect()
}
