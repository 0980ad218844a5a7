//! The distances between the squares that a plan may stop on.

use std::collections::{BTreeMap, BTreeSet};

use crate::Square;
use crate::bots::flood::{Field, Flood};

/// The squares that searches from all the sites may cover between them.
const SURVEY: usize = 16_000_000;
const UNKNOWN: i32 = i32::MAX / 4;

/// An index into an [`Atlas`].
pub type Site = u16;

/// A distance is exact to a hub or a nearby site. Any other goes by way of a third site, so it is never
/// too short and a plan never runs out of money.
#[derive(Default)]
pub struct Atlas {
    /// The squares from which every distance is known.
    hubs: BTreeMap<Square, Field>,
    sites: BTreeMap<Square, Site>,
    squares: Vec<Square>,
    distances: Vec<i32>,
}

impl Atlas {
    pub fn set_hubs(&mut self, hubs: &[Square], flood: &mut Flood) {
        self.hubs.retain(|hub, _| hubs.contains(hub));
        for &hub in hubs {
            self.hubs.entry(hub).or_insert_with(|| flood.start(hub).fill().clone());
        }
    }

    pub fn hub(&self, square: Square) -> Option<&Field> {
        self.hubs.get(&square)
    }

    /// Makes these and the hubs the sites. There must be a hub, from which all can be reached.
    pub fn set_sites(&mut self, mut wanted: BTreeSet<Square>, flood: &mut Flood) {
        wanted.retain(|square| !self.hubs.contains_key(square));
        let (kept, new): (Vec<_>, Vec<_>) = wanted.into_iter().partition(|it| self.sites.contains_key(it));
        let before = Vec::from_iter(kept.iter().map(|square| usize::from(self.sites[square])));
        let (old, old_count) = (std::mem::take(&mut self.distances), self.squares.len());
        self.squares = self.hubs.keys().copied().chain(kept).chain(new).collect();
        self.sites = self.squares.iter().copied().zip(0..).collect();

        let (count, hubs) = (self.squares.len(), self.hubs.len());
        self.distances = vec![UNKNOWN; count * count];
        for (site, &was) in (hubs..).zip(&before) {
            let row = self.distances[site * count + hubs..].iter_mut().zip(&before);
            row.for_each(|(steps, &other)| *steps = old[was * old_count + other]);
        }
        for (site, field) in self.hubs.values().enumerate() {
            note(&mut self.distances, site, &measure(field, &self.squares), count);
        }
        for site in hubs + before.len()..count {
            self.survey(site, flood);
        }
    }

    /// Finds the distances from a new site to all those before it.
    fn survey(&mut self, site: usize, flood: &mut Flood) {
        let count = self.squares.len();
        let field = flood.start(self.squares[site]).spread(SURVEY / count);
        let mut exact = measure(field, &self.squares[..=site]);
        exact[..self.hubs.len()].copy_from_slice(&self.distances[site * count..][..self.hubs.len()]);
        let mut best = exact.clone();
        if exact.contains(&UNKNOWN) {
            for (via, &first) in exact[..site].iter().enumerate().filter(|&(_, &steps)| steps != UNKNOWN) {
                let onward = best.iter_mut().zip(&self.distances[via * count..][..site]);
                onward.for_each(|(best, &second)| *best = first.wrapping_add(second).min(*best));
            }
        }
        note(&mut self.distances, site, &best, count);
    }

    pub fn site(&self, square: Square) -> Site {
        self.sites[&square]
    }

    pub fn square(&self, site: Site) -> Square {
        self.squares[usize::from(site)]
    }

    #[inline]
    pub fn row(&self, from: Site) -> &[i32] {
        &self.distances[usize::from(from) * self.squares.len()..][..self.squares.len()]
    }

    #[inline]
    pub fn between(&self, from: Site, to: Site) -> i32 {
        self.distances[usize::from(from) * self.squares.len() + usize::from(to)]
    }
}

fn measure(field: &Field, squares: &[Square]) -> Vec<i32> {
    squares.iter().map(|&square| field.steps(square).map_or(UNKNOWN, |steps| steps as i32)).collect()
}

fn note(distances: &mut [i32], site: usize, row: &[i32], count: usize) {
    for (other, &steps) in row.iter().enumerate() {
        (distances[site * count + other], distances[other * count + site]) = (steps, steps);
    }
}
