//! A plan in the game's own terms, which outlives the market that it was made in.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::market::{Market, Name};
use super::plan::Plan;
use crate::bots::scout::Scout;
use crate::{Command, Obs, PackageId, Square};

pub struct Visit {
    pub at: Square,
    pub picks: bool,
    pub weight: i64,
    packages: Vec<Name>,
    /// The weight that could be carried from here to the plan's end without getting in its way.
    slack: i64,
}

#[derive(Default)]
pub struct Itinerary {
    pub visits: VecDeque<Visit>,
}

impl Itinerary {
    pub fn new(market: &Market, plan: &Plan) -> Self {
        let (mut visits, mut slack) = (VecDeque::new(), market.capacity);
        for stop in plan.stops.iter().rev() {
            slack = slack.min(market.capacity - stop.load);
            visits.push_front(Visit {
                at: market.atlas.square(stop.site),
                picks: stop.picks,
                weight: stop.weight,
                packages: Vec::new(),
                slack,
            });
        }
        let places = plan.places();
        for job in &plan.jobs {
            for key in [job.pick, job.drop] {
                let name = market.parcels[usize::from(job.parcel)].name;
                visits[places[usize::from(key)].into()].packages.push(name);
            }
        }
        visits.pop_front();
        Self { visits }
    }

    pub fn names(&self) -> BTreeSet<Name> {
        self.visits.iter().flat_map(|visit| visit.packages.iter().copied()).collect()
    }

    /// As much of it as can still be done.
    pub fn to_plan(&self, market: &Market) -> Plan {
        let parcels = BTreeMap::from_iter(market.parcels.iter().map(|parcel| parcel.name).zip(0..));
        let (mut plan, mut picked_at) = (Plan::new(market), BTreeMap::new());
        for visit in &self.visits {
            let index = plan.stops.len();
            for &parcel in visit.packages.iter().filter_map(|name| parcels.get(name)) {
                let lane = market.lane(market.parcels[parcel].lane);
                let site = if visit.picks { lane.from } else { Some(lane.to) };
                let Some(site) = site.filter(|&site| market.atlas.square(site) == visit.at) else { continue };
                if plan.stops.len() == index {
                    plan.add_stop(index, site, visit.picks);
                }
                if visit.picks {
                    picked_at.insert(parcel, index);
                } else if let Some(pick) = lane.from.map_or(Some(0), |_| picked_at.get(&parcel).copied()) {
                    plan.add_job(market, parcel, pick, index);
                }
            }
        }
        (0..market.lanes.len() as u16).for_each(|lane| plan.restock(market, lane));
        plan.tidy(market);
        while let Some(full) = plan.stops.iter().position(|stop| stop.load > market.capacity) {
            plan.remove(market, &mut Vec::new(), |pick, _| pick == full);
        }
        plan
    }

    /// Crosses off the first visit if the robot has done what it came for. True if it has.
    pub fn advance(&mut self, obs: &Obs) -> bool {
        let Some(visit) = self.visits.front().filter(|visit| visit.at == obs.at) else { return false };
        let carried = BTreeSet::from_iter(obs.carrying.iter().map(|package| Name::Real(package.id)));
        let is_done = visit.packages.iter().all(|name| carried.contains(name) == visit.picks);
        is_done && self.visits.pop_front().is_some()
    }

    /// The command for the first visit, if the robot is there.
    pub fn handle(&self, scout: &Scout, obs: &Obs) -> Option<Command> {
        let visit = self.visits.front().filter(|visit| visit.at == obs.at)?;
        if !visit.picks {
            return Some(Command::Drop(obs.deliverable().collect()));
        }
        let (planned, wanted) = (self.names(), BTreeSet::from_iter(&visit.packages));
        let is_spare = |id: PackageId| !planned.contains(&Name::Real(id));
        let mut picks =
            Vec::from_iter(obs.here.iter().filter(|it| wanted.contains(&Name::Real(it.id))).copied());
        let ballast = obs.carrying.iter().filter(|package| is_spare(package.id));
        if obs.fitting(picks.iter().copied()).count() < picks.len() {
            return Some(Command::Drop(ballast.map(|package| package.id).collect()));
        }
        // A plan has room for only so many stops. A robot with room for more takes it along for later.
        let mut slack = visit.slack - ballast.map(|package| i64::from(package.weight)).sum::<i64>();
        let mut spares =
            Vec::from_iter(obs.here.iter().filter(|it| is_spare(it.id) && scout.can_deliver(it)));
        spares.sort_by_key(|package| package.to.distance(obs.at));
        for package in spares {
            if i64::from(package.weight) <= slack {
                slack -= i64::from(package.weight);
                picks.push(*package);
            }
        }
        Some(Command::Pick(obs.fitting(picks).collect()))
    }
}
