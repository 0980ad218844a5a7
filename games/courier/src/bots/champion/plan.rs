//! A tour of stops, with the parcels that are picked and dropped at each.

use super::atlas::Site;
use super::market::Market;

/// Stops are named by keys that stay the same as others come and go. This one is the robot as it stands.
pub const START: u8 = 0;
pub const MOST_STOPS: usize = 160;

#[derive(Clone, Copy)]
pub struct Stop {
    pub key: u8,
    pub site: Site,
    pub picks: bool,
    /// Of the parcels handled here.
    pub count: u16,
    pub weight: i64,
    pub worth: f64,
    /// The weight carried from here to the next stop, and the steps to it.
    pub load: i64,
    pub onward: i32,
}

#[derive(Clone, Copy)]
pub struct Job {
    pub parcel: u16,
    pub pick: u8,
    pub drop: u8,
}

/// What is left of a lane.
#[derive(Clone, Copy, Default)]
pub struct Stock {
    pub count: u16,
    pub weight: i64,
    pub lightest: i64,
}

/// Where a lane fits: it is picked at or after one stop, and dropped after another.
#[derive(Clone, Copy)]
pub struct Opening {
    pub pick_after: usize,
    pub drop_after: usize,
    pub room: i64,
}

#[derive(Default)]
pub struct Plan {
    /// The first is [`START`], which "picks" those parcels aboard that the plan delivers.
    pub stops: Vec<Stop>,
    pub jobs: Vec<Job>,
    pub turns: i32,
    /// By parcel, and by lane.
    is_taken: Vec<bool>,
    stocks: Vec<Stock>,
}

impl Plan {
    pub fn new(market: &Market) -> Self {
        let mut plan = Self {
            stops: vec![Stop::new(START, market.start, true)],
            is_taken: vec![false; market.parcels.len()],
            stocks: vec![Stock::default(); market.lanes.len()],
            ..Self::default()
        };
        (0..market.lanes.len() as u16).for_each(|lane| plan.restock(market, lane));
        plan
    }

    /// Reuses this one's buffers.
    pub fn copy(&mut self, other: &Self) {
        self.stops.clone_from(&other.stops);
        self.jobs.clone_from(&other.jobs);
        self.is_taken.clone_from(&other.is_taken);
        self.stocks.clone_from(&other.stocks);
        self.turns = other.turns;
    }

    #[inline]
    pub fn stock(&self, lane: u16) -> Stock {
        self.stocks[usize::from(lane)]
    }

    pub fn restock(&mut self, market: &Market, lane: u16) {
        let mut stock = Stock::default();
        for parcel in market.lane(lane).parcels.clone().filter(|&parcel| !self.is_taken[parcel]) {
            let weight = market.parcels[parcel].weight;
            stock = Stock { count: stock.count + 1, weight: stock.weight + weight, lightest: weight };
        }
        self.stocks[usize::from(lane)] = stock;
    }

    /// The index of each key's stop.
    pub fn places(&self) -> [u8; 256] {
        let mut places = [0; 256];
        (0..).zip(&self.stops).for_each(|(place, stop)| places[usize::from(stop.key)] = place);
        places
    }

    /// Works out loads and turns afresh.
    pub fn tally(&mut self, market: &Market) {
        let (mut load, mut turns) = (0, 0);
        for index in 0..self.stops.len() {
            let next = self.stops.get(index + 1).map(|next| next.site);
            let stop = &mut self.stops[index];
            load += if stop.picks { stop.weight } else { -stop.weight };
            stop.load = load;
            stop.onward = next.map_or(0, |next| market.atlas.between(stop.site, next));
            turns += stop.onward + i32::from(next.is_some());
        }
        self.turns = turns;
    }

    pub fn add_stop(&mut self, index: usize, site: Site, picks: bool) {
        let mut is_used = [false; MOST_STOPS + 1];
        self.stops.iter().for_each(|stop| is_used[usize::from(stop.key)] = true);
        let key = is_used.iter().position(|&is_used| !is_used).expect("there are fewer stops than keys");
        self.stops.insert(index, Stop::new(key as u8, site, picks));
    }

    /// The caller must then restock the parcel's lane, and tally.
    pub fn add_job(&mut self, market: &Market, parcel: usize, pick: usize, drop: usize) {
        self.is_taken[parcel] = true;
        self.jobs.push(Job { parcel: parcel as u16, pick: self.stops[pick].key, drop: self.stops[drop].key });
        for index in [pick, drop] {
            let (stop, parcel) = (&mut self.stops[index], &market.parcels[parcel]);
            (stop.count, stop.weight) = (stop.count + 1, stop.weight + parcel.weight);
            stop.worth += parcel.worth;
        }
    }

    /// Takes out each job for which `is_doomed`, given the indices of its stops, and adds its lane to `freed`.
    pub fn remove(
        &mut self,
        market: &Market,
        freed: &mut Vec<u16>,
        mut is_doomed: impl FnMut(usize, usize) -> bool,
    ) {
        let (places, first) = (self.places(), freed.len());
        self.jobs.retain(|job| {
            let ends = [job.pick, job.drop].map(|key| usize::from(places[usize::from(key)]));
            if !is_doomed(ends[0], ends[1]) {
                return true;
            }
            let parcel = &market.parcels[usize::from(job.parcel)];
            self.is_taken[usize::from(job.parcel)] = false;
            for index in ends {
                let stop = &mut self.stops[index];
                (stop.count, stop.weight) = (stop.count - 1, stop.weight - parcel.weight);
                stop.worth -= parcel.worth;
            }
            if freed.last() != Some(&parcel.lane) || freed.len() == first {
                freed.push(parcel.lane);
            }
            false
        });
        freed[first..].iter().for_each(|&lane| self.restock(market, lane));
        self.tidy(market);
    }

    /// Leaves out stops with nothing to do, joins those that repeat the one before, and tallies.
    pub fn tidy(&mut self, market: &Market) {
        self.stops.retain(|stop| stop.count > 0 || stop.key == START);
        self.stops.dedup_by(|next, stop| {
            let repeats = (next.site, next.picks) == (stop.site, stop.picks) && stop.key != START;
            if repeats {
                (stop.count, stop.weight) = (stop.count + next.count, stop.weight + next.weight);
                stop.worth += next.worth;
                let keys = self.jobs.iter_mut().flat_map(|job| [&mut job.pick, &mut job.drop]);
                keys.filter(|key| **key == next.key).for_each(|key| *key = stop.key);
            }
            repeats
        });
        self.tally(market);
    }

    /// Whether each parcel is picked before it is dropped, and all fit.
    pub fn is_sound(&self, market: &Market) -> bool {
        let places = self.places();
        self.stops.iter().all(|stop| stop.load <= market.capacity)
            && self.jobs.iter().all(|job| places[usize::from(job.pick)] < places[usize::from(job.drop)])
    }

    /// The opening from stop `first` on that gives the most weight for each turn, and adds at most
    /// `spare_turns`. It must beat the rate `floor`.
    pub fn opening(
        &self,
        market: &Market,
        lane: u16,
        first: usize,
        spare_turns: i32,
        floor: f32,
    ) -> Option<Opening> {
        let (stock, lane, stops) = (self.stock(lane), market.lane(lane), &self.stops[..]);
        if stock.count == 0 || stops.len() + 2 > MOST_STOPS {
            return None;
        }
        let from = lane.from.unwrap_or(market.start);
        let (from_source, from_destination) = (market.atlas.row(from), market.atlas.row(lane.to));
        let haul = from_source[usize::from(lane.to)];
        let most_gain = stock.weight.min(market.capacity) as f32 + 0.01;
        // The steps from the row's site to the stop after `index`, less those of the leg that this replaces.
        let leave = |row: &[i32], index: usize| {
            stops.get(index + 1).map_or(0, |next| row[usize::from(next.site)] - stops[index].onward)
        };
        let (mut best, mut floor) = (None, floor);
        for pick_after in if lane.from.is_some() { first..stops.len() } else { 0..1 } {
            let stop = &stops[pick_after];
            let mut room = market.capacity - stop.load;
            if room < stock.lightest {
                continue;
            }
            let joins_pick = lane.from.is_none() || stop.picks_at(from);
            let approach = from_source[usize::from(stop.site)] + i32::from(!joins_pick);
            let pick_turns = approach + leave(from_source, pick_after);
            if pick_turns > spare_turns || most_gain < floor * pick_turns as f32 {
                continue;
            }
            for drop_after in pick_after..stops.len() {
                room = room.min(market.capacity - stops[drop_after].load);
                if room < stock.lightest {
                    break;
                }
                let joins_drop = stops.get(drop_after + 1).is_some_and(|next| next.drops_at(lane.to));
                let arrival = match drop_after == pick_after {
                    true => approach + haul,
                    false => pick_turns + from_destination[usize::from(stops[drop_after].site)],
                };
                let turns = arrival + i32::from(!joins_drop) + leave(from_destination, drop_after);
                let (gain, cost) = (room.min(stock.weight) as f32 + 0.01, turns.max(0) as f32 + 0.3);
                if gain > floor * cost && turns <= spare_turns {
                    floor = gain / cost;
                    best = Some(Opening { pick_after, drop_after, room });
                }
            }
        }
        best
    }

    /// Puts in as much of the lane as fits, heaviest first from the parcel that is `skip` along, and round.
    pub fn insert(&mut self, market: &Market, lane: u16, opening: Opening, skip: usize) {
        let Opening { pick_after: mut pick, drop_after, mut room, .. } = opening;
        let (mut drop, to) = (drop_after + 1, market.lane(lane).to);
        if !self.stops.get(drop).is_some_and(|stop| stop.drops_at(to)) {
            self.add_stop(drop, to, false);
        }
        if let Some(from) = market.lane(lane).from.filter(|&from| !self.stops[pick].picks_at(from)) {
            (pick, drop) = (pick + 1, drop + 1);
            self.add_stop(pick, from, true);
        }
        let parcels = market.lane(lane).parcels.clone();
        let middle = parcels.start + skip;
        for parcel in (middle..parcels.end).chain(parcels.start..middle) {
            if !self.is_taken[parcel] && market.parcels[parcel].weight <= room {
                room -= market.parcels[parcel].weight;
                self.add_job(market, parcel, pick, drop);
            }
        }
        self.restock(market, lane);
        self.tally(market);
    }
}

impl Stop {
    fn new(key: u8, site: Site, picks: bool) -> Self {
        Self { key, site, picks, count: 0, weight: 0, worth: 0.0, load: 0, onward: 0 }
    }

    #[inline]
    fn picks_at(&self, site: Site) -> bool {
        self.picks && self.site == site && self.key != START
    }

    #[inline]
    fn drops_at(&self, site: Site) -> bool {
        !self.picks && self.site == site
    }
}
