//! A test that may be looked at after every sample. docs/statistics.md gives the method.

use botyard_core::math::libm;
use serde::Serialize;

use crate::rating::boundary;

/// The log of the likelihood ratio that settles a question: ln(1 / 0.025), for at most that chance of each error.
const PROOF: f64 = 3.688_879_454_113_936;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Better,
    Worse,
    Same,
    Undecided,
}

/// How often each of some evenly spaced scores from 0 to 1 has come up. A pair of games has five.
#[derive(Clone, Debug)]
pub struct Histogram(pub Vec<u64>);

impl Histogram {
    pub fn samples(&self) -> u64 {
        self.0.iter().sum()
    }

    pub fn mean(&self) -> f64 {
        let total: f64 = self.cells().map(|(score, count)| score * count).sum();
        if self.samples() == 0 { 0.5 } else { total / self.samples() as f64 }
    }

    /// Two sequential probability ratio tests: an even score against `margin` more, and against `margin` less.
    pub fn verdict(&self, margin: f64) -> Verdict {
        let even = self.implausibility(0.5);
        let [better, worse] = [0.5 + margin, 0.5 - margin].map(|mean| even - self.implausibility(mean));
        if better >= PROOF {
            Verdict::Better
        } else if worse >= PROOF {
            Verdict::Worse
        } else if better.max(worse) <= -PROOF {
            Verdict::Same
        } else {
            Verdict::Undecided
        }
    }

    /// The means that the samples have not disproved by the test's own standard, so it holds wherever that stops.
    pub fn interval(&self) -> [f64; 2] {
        [1e-9, 1.0 - 1e-9].map(|end| boundary(self.mean(), end, |mean| self.implausibility(mean) < PROOF))
    }

    /// How far the log-likelihood of the likeliest distribution with this mean falls short of the best. Scores
    /// that have not come up yet may have a share in it, so a run of equal samples proves nothing too soon.
    fn implausibility(&self, mean: f64) -> f64 {
        let slope = |tilt: f64| -> f64 {
            self.cells().map(|(score, count)| count * (score - mean) / (1.0 + tilt * (score - mean))).sum()
        };
        let tilt = boundary(-1.0 / (1.0 - mean), 1.0 / mean, |tilt| slope(tilt) > 0.0);
        self.cells().map(|(score, count)| count * libm::log1p(tilt * (score - mean))).sum()
    }

    fn cells(&self) -> impl Iterator<Item = (f64, f64)> {
        let seen = self.0.iter().enumerate().filter(|&(_, &count)| count > 0);
        seen.map(|(cell, &count)| (cell as f64 / (self.0.len() - 1) as f64, count as f64))
    }
}
