//! What probably lies where the robot has not looked. Plans count on it, which is what makes the robot explore.

use std::collections::{BTreeMap, BTreeSet};

use botyard_core::Rng;

use crate::board::tile;
use crate::bots::scout::Scout;
use crate::{Event, Obs, Package, PackageId, Square};

/// Tries at finding a square of land by chance.
const DARTS: usize = 20;

pub struct Guesses {
    rng: Rng,
    /// What the robot found on each base as it first came to it.
    samples: Vec<Package>,
    /// The share of those that had a destination to themselves, which is the chance that the next will too.
    novelty: f64,
    visited: BTreeSet<Square>,
    /// How many packages rivals took from each base before the robot saw it.
    taken: BTreeMap<Square, usize>,
    /// A guess stands until there is more to go on, so that plans do not waver.
    stocks: BTreeMap<Square, Vec<Package>>,
    strays: BTreeMap<PackageId, Package>,
}

impl Guesses {
    pub fn new(rng: Rng) -> Self {
        let (visited, taken, stocks, strays) = Default::default();
        Self { rng, samples: Vec::new(), novelty: 1.0, visited, taken, stocks, strays }
    }

    pub fn update(&mut self, scout: &Scout, obs: &Obs) {
        let is_new_base =
            |square| scout.board().tile(square) == tile::BASE && !self.visited.contains(&square);
        for (at, event) in obs.rivals().flat_map(|rival| rival.trail()) {
            if matches!(event, Event::Pick(_)) && is_new_base(at) {
                *self.taken.entry(at).or_default() += 1;
            }
        }
        if is_new_base(obs.at) {
            self.visited.insert(obs.at);
            self.samples.extend(&obs.here);
            let mut destinations = Vec::from_iter(self.samples.iter().map(|package| package.to));
            destinations.sort_unstable();
            let lone = destinations.chunk_by(Square::eq).filter(|group| group.len() == 1).count();
            self.novelty = lone as f64 / destinations.len().max(1) as f64;
            self.stocks.clear();
        }
    }

    /// For a base not yet visited: as much as the others began with, less what rivals took from it.
    pub fn stock(&mut self, scout: &Scout, base: Square) -> &[Package] {
        let taken = |base| self.taken.get(base).copied().unwrap_or(0);
        let began = self.samples.len() + self.visited.iter().map(taken).sum::<usize>();
        let usual = began.div_ceil(self.visited.len().max(1));
        // A rival leaves what it cannot carry, so a base that it has been to is seldom sure to be bare.
        let count = usual.saturating_sub(taken(&base)).max(usual.min(1));
        if !self.stocks.contains_key(&base) {
            let stock = (0..usual as PackageId).filter_map(|id| self.imagine(scout, id)).collect();
            self.stocks.insert(base, stock);
        }
        let stock = &self.stocks[&base];
        &stock[..count.min(stock.len())]
    }

    /// For a package that a rival dropped.
    pub fn stray(&mut self, scout: &Scout, id: PackageId) -> Option<Package> {
        if !self.strays.contains_key(&id) {
            let package = self.imagine(scout, id)?;
            self.strays.insert(id, package);
        }
        self.strays.get(&id).copied()
    }

    fn imagine(&mut self, scout: &Scout, id: PackageId) -> Option<Package> {
        let (rng, board) = (&mut self.rng, scout.board());
        let like = *self.samples.get(rng.below(self.samples.len()))?;
        let darts = if rng.chance(self.novelty) { DARTS } else { 0 };
        let mut along = |side: u16| 1 + rng.below(side.into()) as u16;
        let mut squares = (0..darts).map(|_| Square::new(along(board.width()), along(board.height())));
        Some(Package { id, to: squares.find(|&square| scout.can_reach(square)).unwrap_or(like.to), ..like })
    }
}
