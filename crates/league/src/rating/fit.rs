//! Newton's method finds the strengths, and the scatter of the samples about the fit gives their errors. Both
//! work on the pairs that have met, so a sparse ladder of thousands costs no more than its results.

use std::collections::BTreeMap;

use super::evidence::Term;
use super::laplacian::{Laplacian, add_scaled, dot};
use super::{ELO, Evidence, Tally, expected_score};

/// Each bot is credited with this many extra games, half won and half lost, spread over the opponents that it
/// met. They keep a perfect record's rating finite.
const IMAGINED_GAMES: f64 = 1.0;
/// A faint pull to the middle, which places bots that have no opponent in common.
const PULL: f64 = (ELO / 3000.0) * (ELO / 3000.0);
/// Past this product of listed bots and pairs, errors are worked out for each bot alone.
const EXACT_WORK: usize = 100_000_000;

pub struct Fit<'a> {
    evidence: &'a Evidence,
    /// In log-odds.
    pub strengths: Vec<f64>,
    edges: Vec<Edge>,
    games: f64,
}

struct Edge {
    first: usize,
    second: usize,
    tally: Tally,
    imagined: f64,
    expected: f64,
    /// How fast the expected score of all their games moves with the gap between the two.
    slope: f64,
}

/// The standard errors of the listed bots' strengths.
pub struct Spread {
    variances: Vec<f64>,
    /// The lower triangle, by rows. Empty where errors are taken to be independent.
    covariances: Vec<Vec<f64>>,
    /// The part of each variance that all share, if `covariances` is empty.
    shared: f64,
}

impl Spread {
    pub fn of(&self, place: usize) -> f64 {
        self.variances[place].max(0.0).sqrt()
    }

    pub fn of_difference(&self, a: usize, b: usize) -> f64 {
        let covariance = self.covariances.get(a.max(b)).map_or(self.shared, |row| row[a.min(b)]);
        (self.variances[a] + self.variances[b] - 2.0 * covariance).max(0.0).sqrt()
    }
}

impl<'a> Fit<'a> {
    pub fn of(evidence: &'a Evidence) -> Self {
        let mut played = vec![0.0; evidence.bots];
        for (&(first, second), tally) in &evidence.pairs {
            played[first] += tally.games;
            played[second] += tally.games;
        }
        let edge = |(&(first, second), &tally): (_, &Tally)| {
            let imagined = IMAGINED_GAMES * tally.games * (1.0 / played[first] + 1.0 / played[second]);
            Edge { first, second, tally, imagined, expected: 0.5, slope: 0.0 }
        };
        let games = played.iter().sum::<f64>() / 2.0;
        let mut fit = Self {
            evidence,
            games,
            strengths: vec![0.0; evidence.bots],
            edges: evidence.pairs.iter().map(edge).collect(),
        };
        for _ in 0..200 {
            let surplus = fit.surplus();
            let step = fit.matrix(|edge| edge.slope).solve(&surplus, 1e-6);
            let longest = step.iter().fold(0.0, |longest, step| step.abs().max(longest));
            if longest < 1e-7 {
                break;
            }
            // A full step can overshoot where a pair's results are lopsided.
            let stretch =
                fit.edges.iter().map(|edge| (step[edge.first] - step[edge.second]).abs()).fold(2.0, f64::max);
            add_scaled(&mut fit.strengths, 2.0 / stretch, &step);
        }
        fit
    }

    /// Brings the edges up to date, and gives what each bot scored beyond its expectation.
    fn surplus(&mut self) -> Vec<f64> {
        let mut surplus = Vec::from_iter(self.strengths.iter().map(|strength| -PULL * strength));
        for edge in &mut self.edges {
            let games = edge.tally.games + edge.imagined;
            edge.expected = expected_score(self.strengths[edge.first] - self.strengths[edge.second]);
            edge.slope = games * edge.expected * (1.0 - edge.expected);
            let beyond = edge.tally.score + edge.imagined / 2.0 - games * edge.expected;
            surplus[edge.first] += beyond;
            surplus[edge.second] -= beyond;
        }
        surplus
    }

    pub fn spread(&self, listed: &[usize], anchors: &[usize]) -> Spread {
        let crowd_terms: usize = self.evidence.crowds.iter().map(Vec::len).sum();
        if listed.len() * (self.edges.len() + crowd_terms).max(listed.len() * self.evidence.bots / 8)
            > EXACT_WORK
        {
            return self.spread_of_each_alone(listed, anchors);
        }
        let (slopes, scatters) = (self.matrix(|edge| edge.slope), self.matrix(Edge::scatter));
        let influence = |&bot: &usize| {
            let mut contrast = vec![0.0; self.evidence.bots];
            anchors.iter().for_each(|&anchor| contrast[anchor] -= 1.0 / anchors.len() as f64);
            contrast[bot] += 1.0;
            slopes.solve(&contrast, 1e-4)
        };
        let (influences, surprises) = (Vec::from_iter(listed.iter().map(influence)), self.crowd_surprises());
        let row = |(place, influence): (usize, &Vec<f64>)| {
            let mut noise = scatters.times(influence);
            for surprise in &surprises {
                let effect: f64 = surprise.iter().map(|&(bot, beyond)| beyond * influence[bot]).sum();
                surprise.iter().for_each(|&(bot, beyond)| noise[bot] += beyond * effect);
            }
            Vec::from_iter(
                influences[..=place].iter().map(|other| dot(&noise, other) * self.small_sample_factor()),
            )
        };
        let covariances = Vec::from_iter(influences.iter().enumerate().map(row));
        Spread {
            variances: covariances.iter().map(|row| row[row.len() - 1]).collect(),
            covariances,
            shared: 0.0,
        }
    }

    /// Takes each bot's opponents as known, which is nearly so when there are many.
    fn spread_of_each_alone(&self, listed: &[usize], anchors: &[usize]) -> Spread {
        let (slopes, mut scatters) =
            (self.matrix(|edge| edge.slope).diagonal, self.matrix(Edge::scatter).diagonal);
        for (bot, beyond) in self.crowd_surprises().into_iter().flatten() {
            scatters[bot] += beyond * beyond;
        }
        let variance =
            |&bot: &usize| scatters[bot] / (slopes[bot] * slopes[bot]) * self.small_sample_factor();
        let shared = anchors.iter().map(variance).sum::<f64>() / (anchors.len() * anchors.len()) as f64;
        Spread {
            variances: listed.iter().map(|bot| variance(bot) + shared).collect(),
            covariances: Vec::new(),
            shared,
        }
    }

    /// The fit hugs its samples, so their scatter about it understates the noise.
    fn small_sample_factor(&self) -> f64 {
        let (games, fitted) = (self.games, self.evidence.bots as f64);
        1.0 + 2.0 * fitted / (games - 2.0 * fitted).max(fitted)
    }

    /// For each sample with more than two bots, what each of them scored beyond its expectation.
    fn crowd_surprises(&self) -> Vec<Vec<(usize, f64)>> {
        let surprise = |terms: &Vec<Term>| {
            let mut beyond = BTreeMap::new();
            for &Term { pair: (first, second), games, score } in terms {
                let surplus = score - games * expected_score(self.strengths[first] - self.strengths[second]);
                *beyond.entry(first).or_default() += surplus;
                *beyond.entry(second).or_default() -= surplus;
            }
            Vec::from_iter(beyond)
        };
        self.evidence.crowds.iter().map(surprise).collect()
    }

    fn matrix(&self, weight: impl Fn(&Edge) -> f64) -> Laplacian {
        Laplacian::new(
            self.evidence.bots,
            PULL,
            self.edges.iter().map(|edge| (edge.first, edge.second, weight(edge))),
        )
    }
}

impl Edge {
    fn scatter(&self) -> f64 {
        let (won, lost) = (1.0 - self.expected, self.expected);
        self.tally.scatter(self.expected) + self.imagined * (won * won + lost * lost) / 2.0
    }
}
