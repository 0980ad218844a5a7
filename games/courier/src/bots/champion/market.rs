//! The most promising work that there is, in the form in which plans are made.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use super::atlas::{Atlas, Site};
use super::guess::Guesses;
use crate::bots::flood::Flood;
use crate::bots::scout::Scout;
use crate::{Obs, Package, PackageId, Square};

const MOST_LANES: usize = 400;
const MOST_SOURCES: usize = 16;
/// Each source takes a field of distances, and these are the cells of all the fields together.
const FIELD_CELLS: usize = 8_200_000;
const NEIGHBOURS: usize = 24;
/// What a point of weight is worth if it is only imagined, and if it is aboard. One that lies in wait is worth 1.
const IMAGINED: f64 = 0.97;
const ABOARD: f64 = 1.1;
/// The turns that a rival with a full load is expected to spend on it before it picks again.
const BUSY_TURNS: f32 = 16.0;

/// Tells a package from one plan to the next. One that is only imagined is numbered within its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Name {
    Real(PackageId),
    Imagined(Square, PackageId),
}

pub struct Parcel {
    pub name: Name,
    pub weight: i64,
    pub worth: f64,
    pub lane: u16,
}

/// The parcels that have one source and one destination, heaviest first.
pub struct Lane {
    /// `None` for those that the robot carries.
    pub from: Option<Site>,
    pub to: Site,
    pub parcels: Range<usize>,
    neighbours: OnceCell<Vec<u16>>,
}

pub struct Source {
    pub site: Site,
    /// The most promising first.
    pub lanes: Vec<u16>,
    pub weight: f64,
    /// The turns before a rival could be picking from it.
    pub safe_for: f64,
}

pub struct Market<'a> {
    pub atlas: &'a Atlas,
    pub start: Site,
    pub capacity: i64,
    pub parcels: Vec<Parcel>,
    /// The most promising first.
    pub lanes: Vec<Lane>,
    /// A source's site is its index here.
    pub sources: Vec<Source>,
    pub aboard: Vec<u16>,
    pub rivals: usize,
}

struct Offer {
    from: Option<Square>,
    package: Package,
    name: Name,
}

/// What a robot has to draw up a market with.
pub struct Surveyor<'a> {
    pub scout: &'a Scout,
    pub obs: &'a Obs,
    pub guesses: &'a mut Guesses,
    pub flood: &'a mut Flood,
}

impl Surveyor<'_> {
    /// The lanes of the `planned` packages are sure of a place. `None` if there is no work.
    pub fn market<'a>(&mut self, atlas: &'a mut Atlas, planned: &BTreeSet<Name>) -> Option<Market<'a>> {
        let obs = self.obs;
        let mut offers = self.offers();
        offers.sort_unstable_by_key(|it| (it.from, it.package.to, Reverse(it.package.weight), it.name));
        let mut hubs = Vec::from_iter(offers.iter().filter_map(|offer| offer.from));
        hubs.dedup();
        if hubs.is_empty() {
            hubs.push(offers.first()?.package.to);
        }
        atlas.set_hubs(&hubs, self.flood);

        let same_lane =
            |one: &Offer, other: &Offer| (one.from, one.package.to) == (other.from, other.package.to);
        let mut lanes = Vec::from_iter(offers.chunk_by(same_lane));
        let is_partial = lanes.len() > MOST_LANES;
        let from_robot = self.flood.start(obs.at).spread(if is_partial { usize::MAX } else { 0 });
        lanes.sort_by_cached_key(|lane| {
            let to = lane[0].package.to;
            let effort = match lane[0].from {
                Some(_) => effort(lane, atlas, &hubs, obs),
                None => from_robot.steps(to).unwrap_or(0) as f32 * 0.5,
            };
            effort as u32
        });
        let is_planned = |lane: &[Offer]| lane.iter().any(|offer| planned.contains(&offer.name));
        let mut rank = 0..;
        lanes.retain(|lane| rank.next() < Some(MOST_LANES) || is_planned(lane));
        atlas.set_sites(lanes.iter().map(|lane| lane[0].package.to).chain([obs.at]).collect(), self.flood);

        let rivals = Vec::from_iter(obs.rivals().filter(|rival| self.scout.can_reach(rival.at)));
        let source = |&hub: &Square| {
            let arrivals = rivals.iter().filter_map(|rival| {
                let fullness = self.scout.cargo_of(rival).sum::<f32>() / obs.capacity.max(1) as f32;
                Some(f64::from(atlas.hub(hub)?.steps(rival.at)? as f32 + BUSY_TURNS * fullness * fullness))
            });
            let safe_for = arrivals.fold(f64::INFINITY, f64::min);
            let here = offers.iter().filter(|offer| offer.from == Some(hub));
            let weight = here.map(|offer| f64::from(offer.package.weight)).sum();
            Source { site: atlas.site(hub), lanes: Vec::new(), weight, safe_for }
        };
        let mut market = Market {
            sources: hubs.iter().map(source).collect(),
            start: atlas.site(obs.at),
            atlas,
            capacity: obs.capacity.into(),
            parcels: Vec::new(),
            lanes: Vec::new(),
            aboard: Vec::new(),
            rivals: rivals.len(),
        };
        lanes.into_iter().for_each(|lane| market.add(lane));
        Some(market)
    }

    /// What the robot carries, and what lies or may lie on the nearest piles and bases.
    fn offers(&mut self) -> Vec<Offer> {
        let (scout, obs) = (self.scout, self.obs);
        let is_in_reach =
            |from: Square, to: Square| obs.at.distance(from) + from.distance(to) + 2 <= obs.money;
        let real = |from, package: Package| Offer { from, package, name: Name::Real(package.id) };
        let mut piles = Vec::from_iter(scout.piles());
        piles.iter_mut().for_each(|pile| pile.packages.retain(|package| is_in_reach(pile.at, package.to)));
        piles.retain(|pile| pile.packages.len() + pile.unseen.len() > 0);
        let bases = BTreeSet::from_iter(scout.new_bases());
        let sources = self.nearest([piles.iter().map(|pile| pile.at).collect(), bases.clone()]);

        let mut offers = Vec::from_iter(obs.carrying.iter().map(|&package| real(None, package)));
        let imagined = |from, package: Package| {
            let is_of_use = scout.can_deliver(&package) && is_in_reach(from, package.to);
            is_of_use.then_some(Offer { from: Some(from), package, name: Name::Imagined(from, package.id) })
        };
        for &base in sources.intersection(&bases) {
            offers.extend(
                self.guesses.stock(scout, base).iter().filter_map(|&package| imagined(base, package)),
            );
        }
        for pile in piles.iter().filter(|pile| sources.contains(&pile.at)) {
            offers.extend(pile.packages.iter().map(|&package| real(Some(pile.at), package)));
            if !bases.contains(&pile.at) {
                offers.extend(
                    pile.unseen.iter().filter_map(|&id| imagined(pile.at, self.guesses.stray(scout, id)?)),
                );
            }
        }
        offers.retain(|offer| scout.can_deliver(&offer.package));
        offers
    }

    /// Each kind has half of the places, so that poor piles nearby cannot hide every new base.
    fn nearest(&mut self, kinds: [BTreeSet<Square>; 2]) -> BTreeSet<Square> {
        let most = MOST_SOURCES.min(FIELD_CELLS / self.scout.board().cells().len());
        if kinds[0].len() + kinds[1].len() <= most {
            return &kinds[0] | &kinds[1];
        }
        let piles = kinds[0].len().min(most - kinds[1].len().min(most / 2));
        let flood = self.flood.start(self.obs.at);
        let mut nearest = BTreeSet::new();
        for (kind, places) in kinds.iter().zip([piles, most - piles]) {
            nearest.extend(flood.outward().filter(|square| kind.contains(square)).take(places));
        }
        nearest
    }
}

/// A rough cost of a lane: getting to it, the haul, and then getting to more work. A light one costs more.
fn effort(lane: &[Offer], atlas: &Atlas, hubs: &[Square], obs: &Obs) -> f32 {
    let steps = |hub, square| atlas.hub(hub).and_then(|field| field.steps(square)).unwrap_or(0) as f32;
    let (from, to) = (lane[0].from.unwrap_or(obs.at), lane[0].package.to);
    let onward = hubs.iter().map(|&hub| steps(hub, to)).fold(f32::INFINITY, f32::min);
    let weight = lane.iter().map(|offer| offer.package.weight as f32).sum::<f32>();
    let lightness = ((obs.capacity as f32 + 1.0) / (weight + 1.0)).max(1.0).sqrt().sqrt();
    (0.15 * steps(from, obs.at) + 0.7 * steps(from, to) + 1.3 * onward + 2.0) * lightness
}

impl Market<'_> {
    fn add(&mut self, offers: &[Offer]) {
        let (lane, first) = (self.lanes.len() as u16, self.parcels.len());
        let from = offers[0].from.map(|square| self.atlas.site(square));
        self.parcels.extend(offers.iter().map(|&Offer { package, name, .. }| {
            let trust = match name {
                Name::Imagined(..) => IMAGINED,
                Name::Real(_) if from.is_none() => ABOARD,
                Name::Real(_) => 1.0,
            };
            // One that weighs nothing must still be delivered for the game to end.
            Parcel {
                name,
                weight: package.weight.into(),
                worth: trust * f64::from(package.weight).max(0.01),
                lane,
            }
        }));
        let (to, parcels) = (self.atlas.site(offers[0].package.to), first..self.parcels.len());
        self.lanes.push(Lane { from, to, parcels, neighbours: OnceCell::new() });
        from.map_or(&mut self.aboard, |site| &mut self.sources[usize::from(site)].lanes).push(lane);
    }

    #[inline]
    pub fn lane(&self, lane: u16) -> &Lane {
        &self.lanes[usize::from(lane)]
    }

    /// The lanes from the same source whose destinations are nearest to this one's, itself first.
    pub fn neighbours(&self, lane: u16) -> &[u16] {
        let Lane { from, to, neighbours, .. } = self.lane(lane);
        neighbours.get_or_init(|| {
            let mut near = from.map_or(&self.aboard, |site| &self.sources[usize::from(site)].lanes).clone();
            let key = |&other: &u16| (self.atlas.between(*to, self.lane(other).to), other);
            if near.len() > NEIGHBOURS {
                // Keys differ, so which come first does not depend on how the library selects.
                near.select_nth_unstable_by_key(NEIGHBOURS, key);
                near.truncate(NEIGHBOURS);
            }
            near.sort_unstable_by_key(key);
            near
        })
    }
}
