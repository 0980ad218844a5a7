//! Bradley-Terry ratings, fitted to all results at once. docs/statistics.md gives the method.

mod evidence;
mod fit;
mod laplacian;

use botyard_core::math::libm;
use serde::Serialize;

pub use self::evidence::{Evidence, Tally};
use self::fit::Fit;

/// Elo points for each unit of log-odds.
pub const ELO: f64 = 400.0 / std::f64::consts::LN_10;
const ERROR_RATE: f64 = 0.05;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Rating {
    /// Elo points above the mean of the anchors.
    pub rating: i32,
    /// Covers the true rating 95% of the time.
    pub rating_interval: [i32; 2],
    /// The best and the worst rank that the results allow. All ranges hold together 95% of the time.
    pub rank_range: [usize; 2],
}

/// Rates and ranks the `listed` bots. Results of others, such as retired versions, still inform the fit.
pub fn rate(evidence: &Evidence, listed: &[usize], anchors: &[usize]) -> Vec<Rating> {
    let fit = Fit::of(evidence);
    let origin = anchors.iter().map(|&anchor| fit.strengths[anchor]).sum::<f64>() / anchors.len() as f64;
    let strength = |place: usize| fit.strengths[listed[place]] - origin;
    let spread = fit.spread(listed, anchors);

    // Each pair is tested twice.
    let comparisons = (listed.len() * listed.len().saturating_sub(1)).max(1);
    let (z, z_for_all) = (two_sided_z(ERROR_RATE), two_sided_z(ERROR_RATE / comparisons as f64));
    let mut ranges = vec![[1, listed.len()]; listed.len()];
    for (upper, lower) in (0..listed.len()).flat_map(|a| (0..listed.len()).map(move |b| (a, b))) {
        let lead = strength(upper) - strength(lower);
        // A perfect record gives a vague rating, though it leaves no doubt about who is better.
        let head_to_head =
            || evidence.between(listed[upper], listed[lower]).is_some_and(|tally| tally.z() > z_for_all);
        if lead > 0.0 && (lead > z_for_all * spread.of_difference(upper, lower) || head_to_head()) {
            ranges[upper][1] -= 1;
            ranges[lower][0] += 1;
        }
    }
    let points = |log_odds: f64| (log_odds * ELO).round() as i32;
    let rating = |(place, rank_range)| Rating {
        rating: points(strength(place)),
        rating_interval: [-z, z].map(|z| points(strength(place) + z * spread.of(place))),
        rank_range,
    };
    ranges.into_iter().enumerate().map(rating).collect()
}

/// The score that a lead of this many log-odds is worth.
pub fn expected_score(lead: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-lead))
}

pub fn log_odds(score: f64) -> f64 {
    libm::log(score / (1.0 - score))
}

/// The distance from the mean, in standard deviations, that a normal variable exceeds with this chance.
fn two_sided_z(chance: f64) -> f64 {
    boundary(0.0, 40.0, |z| libm::erfc(z / std::f64::consts::SQRT_2) > chance)
}

/// The point between `inside` and `outside` at which `holds` stops being true.
pub(crate) fn boundary(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..50 {
        let middle = (inside + outside) / 2.0;
        *if holds(middle) { &mut inside } else { &mut outside } = middle;
    }
    inside
}
