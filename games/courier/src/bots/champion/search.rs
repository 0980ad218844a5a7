//! Improves a plan by tearing out a part and filling the gap, over and over, under simulated annealing.

use botyard_core::Rng;

use super::market::{Market, Source};
use super::plan::Plan;
use crate::scenario::shuffle;

/// Of each source's lanes that are left, this many are tried as the heart of a new trip.
const HEARTS: usize = 5;
/// How far ahead a plan looks. A longer one is searched too thinly to be better.
const STOPS: usize = 40;
/// The most stops in a run that is torn out, and the most neighbours that each freed lane brings to the gap.
const LONGEST_RUN: usize = 4;
const NEIGHBOURS: usize = 5;
/// The loss that annealing accepts at first, as a share of the worth of an average stop.
const HEAT: f64 = 0.3;
/// The share of its worth that a package loses by being delivered last.
const HASTE: f64 = 0.05;
/// What a turn costs, as a share of the plan's rate. In a race, the risk of being late is most of its cost.
const TURN_PRICE_ALONE: f64 = 0.7;
const TURN_PRICE_IN_A_RACE: f64 = 0.3;

pub struct Search<'a> {
    market: &'a Market<'a>,
    rng: &'a mut Rng,
    /// The turns that a plan may take.
    horizon: i32,
    /// The weight that the robot delivers in a turn, by the plan that it began with.
    rate: f64,
    /// About how long the packages will last, in turns, with rivals after them.
    race: f64,
    /// The lanes to be tried in the gap.
    lanes: Vec<u16>,
    /// Counted in stops looked at.
    work: usize,
}

impl<'a> Search<'a> {
    /// Cuts or extends the plan to a good length, and then searches. Gives the weight that it delivers in a turn.
    pub fn run(market: &'a Market, plan: &mut Plan, money: u32, work: usize, rng: &'a mut Rng) -> f64 {
        let money = money as i32;
        let mut search =
            Self { market, rng, horizon: money, rate: 0.0, race: 0.0, lanes: Vec::new(), work: 0 };
        search.cut(plan, STOPS * 3 / 2);
        search.trim(plan);
        search.grow(plan, None, STOPS);
        if plan.stops.len() >= STOPS && plan.turns < money / 4 * 3 {
            search.horizon = plan.turns + plan.turns / 32 + 1;
        }
        search.rate = rate(plan);
        let lying: f64 = market.sources.iter().map(|source| source.weight).sum();
        search.race = lying / (search.rate * market.rivals.max(1) as f64) + 5.0;
        search.anneal(plan, work, search.horizon == money);
        rate(plan)
    }

    /// `is_last` if the money ends with this plan.
    fn anneal(&mut self, best: &mut Plan, work: usize, is_last: bool) {
        // A small market has few plans, so it is soon searched out.
        let rounds = 4 * self.market.lanes.len().pow(2) + 20 * self.market.parcels.len() + 100;
        // With time for everything, the only question is how soon.
        let keeps_all = best.jobs.len() == self.market.parcels.len();
        let (mut current, mut trial) = (Plan::default(), Plan::default());
        current.copy(best);
        // A price on time steers the search towards plans with room for more, but the last turns cannot be saved.
        let is_lost = is_last && !keeps_all && self.market.rivals == 0;
        let refund = if is_lost { 0.95 * TURN_PRICE_ALONE * self.rate } else { 0.0 };
        let mut current_value = self.value(best);
        let mut best_merit = current_value + refund * f64::from(best.turns);
        let heat = HEAT * self.rate * f64::from(best.turns) / best.stops.len() as f64;
        for round in 0..rounds {
            let progress = (round as f64 / rounds as f64).max(self.work as f64 / work as f64);
            if progress >= 1.0 {
                break;
            }
            trial.copy(&current);
            self.work += trial.stops.len() + trial.jobs.len() + self.market.parcels.len() / 16 + 50;
            if !self.vary(&mut trial) || trial.turns + self.dump(&trial) > self.horizon {
                continue;
            }
            if keeps_all && trial.jobs.len() < current.jobs.len() {
                continue;
            }
            let value = self.value(&trial);
            let merit = value + refund * f64::from(trial.turns);
            if merit > best_merit {
                best.copy(&trial);
                best_merit = merit;
            }
            if value > current_value - heat * (1.0 - progress) * self.rng.between(0.0, 1.0) {
                std::mem::swap(&mut current, &mut trial);
                current_value = value;
            }
        }
    }

    /// What is picked and delivered, less what rivals may get to first, less the time that it takes.
    fn value(&self, plan: &Plan) -> f64 {
        let (mut value, mut turn) = (plan.stops[0].worth, 0.0);
        let haste = HASTE / f64::from(self.horizon.min(2 * plan.turns) + 1);
        for pair in plan.stops.windows(2) {
            turn += f64::from(pair[0].onward + 1);
            value += match pair[1].picks {
                true => {
                    pair[1].worth * self.chance_left(&self.market.sources[usize::from(pair[1].site)], turn)
                }
                false => -pair[1].worth * turn * haste,
            };
        }
        let price = if self.market.rivals > 0 { TURN_PRICE_IN_A_RACE } else { TURN_PRICE_ALONE };
        value - price * self.rate * f64::from(plan.turns + self.dump(plan))
    }

    fn chance_left(&self, source: &Source, turn: f64) -> f64 {
        let late = turn - 1.0 - source.safe_for;
        if late < 0.0 {
            return 1.0;
        }
        let one_load = (self.market.capacity as f64 / (source.weight + 1.0)).min(1.0);
        // The nearer a rival is, the likelier that this is where it is going.
        let comes = 0.25 + 0.6 / (1.0 + source.safe_for / 3.0);
        (1.0 - comes * one_load) / (1.0 + late / self.race)
    }

    /// It may take a turn to put down what is aboard and not in the plan.
    fn dump(&self, plan: &Plan) -> i32 {
        let has_ballast = self.market.aboard.iter().any(|&lane| plan.stock(lane).count > 0);
        i32::from(has_ballast && plan.stops[1..].iter().any(|stop| stop.picks))
    }

    /// False if the result breaks a rule.
    fn vary(&mut self, plan: &mut Plan) -> bool {
        let count = plan.stops.len();
        match self.rng.below(100) {
            _ if count < 2 => self.refill(plan),
            0..3 => {
                let kept = if self.rng.chance(0.3) { 1 } else { 1 + self.rng.below(count) };
                self.cut(plan, kept);
                let source = self.rng.below(self.market.sources.len());
                self.grow(plan, Some(source), 2 * STOPS);
            }
            3..25 => return self.reorder(plan),
            _ => {
                self.ruin(plan);
                self.refill(plan);
            }
        }
        true
    }

    /// Reverses a run of stops, or swaps two runs that follow each other.
    fn reorder(&mut self, plan: &mut Plan) -> bool {
        let count = plan.stops.len();
        let first = 1 + self.rng.below(count - 1);
        if self.rng.chance(0.5) {
            let alike = plan.stops[first..].iter().take_while(|stop| stop.picks == plan.stops[first].picks);
            let length = 1 + self.rng.below(alike.count());
            plan.stops[first..first + length].reverse();
        } else {
            // Whole trips can change places, and they begin wherever the robot is empty.
            let breaks = Vec::from_iter((1..=count).filter(|&index| plan.stops[index - 1].load == 0));
            let mut cuts = [0; 3].map(|_| breaks[self.rng.below(breaks.len())]);
            cuts.sort_unstable();
            plan.stops[cuts[0]..cuts[2]].rotate_left(cuts[1] - cuts[0]);
        }
        plan.tidy(self.market);
        plan.is_sound(self.market)
    }

    fn cut(&mut self, plan: &mut Plan, stops: usize) {
        plan.remove(self.market, &mut self.lanes, |_, drop| drop >= stops);
        self.lanes.clear();
    }

    /// Takes out a run of stops, and often another run that passes near it.
    fn ruin(&mut self, plan: &mut Plan) {
        let (rng, count, atlas) = (&mut *self.rng, plan.stops.len(), self.market.atlas);
        // The first stops are about to be acted on, so they get more of the thought.
        let heart = 1 + rng.below(count - 1).min(rng.below(2 * count));
        let others = [0; 6].map(|_| 1 + rng.below(count - 1));
        let other =
            others.into_iter().min_by_key(|&it| atlas.between(plan.stops[heart].site, plan.stops[it].site));
        let [one, two] = [heart, other.filter(|_| rng.chance(0.6)).unwrap_or(heart)].map(|index| {
            let length = 1 + rng.below(LONGEST_RUN);
            let first = index.saturating_sub(rng.below(length)).max(1);
            first..first + length
        });
        let (whole_trips, is_ruined) =
            (rng.chance(0.3), |index| one.contains(&index) || two.contains(&index));
        self.lanes.clear();
        plan.remove(self.market, &mut self.lanes, |pick, drop| {
            is_ruined(drop) || whole_trips && is_ruined(pick)
        });
    }

    /// Offers the lanes just freed, some near them and some anywhere, to good openings first and then to any.
    fn refill(&mut self, plan: &mut Plan) {
        let (market, rng, lanes) = (self.market, &mut *self.rng, &mut self.lanes);
        let is_left = |lane: &u16| plan.stock(*lane).count > 0;
        let stranger = rng.below(market.lanes.len()).min(rng.below(market.lanes.len())) as u16;
        let freed = lanes.len();
        for _ in 0..freed.min(2) {
            let near = market.neighbours(lanes[rng.below(freed)]).iter().copied().filter(is_left);
            lanes.extend(near.filter(|_| rng.chance(0.7)).take(NEIGHBOURS));
        }
        let pioneers = rng.chance(0.4);
        lanes.extend(market.neighbours(stranger).iter().copied().filter(is_left).take(if pioneers {
            8
        } else {
            2
        }));
        lanes.sort_unstable();
        lanes.dedup();
        shuffle(lanes, rng);
        if pioneers {
            self.offer(plan, stranger, 0, 0.0);
        }
        let choosy = self.rng.between(1.0, 4.0);
        for floor in [choosy, 0.8, 0.0] {
            for index in 0..self.lanes.len() {
                while self.offer(plan, self.lanes[index], 0, floor * self.rate) && floor == 0.0 {}
            }
        }
    }

    fn offer(&mut self, plan: &mut Plan, lane: u16, first: usize, floor: f64) -> bool {
        if plan.stock(lane).count == 0 {
            return false;
        }
        self.work += plan.stops.len() - first + 5;
        let opening = plan.opening(self.market, lane, first, self.horizon - plan.turns, floor as f32);
        let Some(opening) = opening else { return false };
        let parcels = self.market.lane(lane).parcels.len();
        self.work += plan.stops.len() + parcels;
        let skip = if parcels > 1 && self.rng.chance(0.5) { self.rng.below(parcels) } else { 0 };
        plan.insert(self.market, lane, opening, skip);
        true
    }

    /// Adds the best trip again and again, up to a number of stops. `source` is where the first must begin.
    fn grow(&mut self, plan: &mut Plan, mut source: Option<usize>, stops: usize) {
        for &lane in &self.market.aboard {
            if plan.stops.len() < stops {
                self.offer(plan, lane, 0, 0.0);
            }
        }
        while plan.stops.len() < stops {
            let Some(heart) = self.best_trip(plan, source.take()) else { break };
            let (first, jobs) = (plan.stops.len() - 1, plan.jobs.len());
            self.offer(plan, heart, first, 0.0);
            if plan.jobs.len() == jobs {
                break;
            }
            for &lane in &self.market.neighbours(heart)[1..] {
                if plan.stops[first + 1].load + plan.stock(lane).lightest <= self.market.capacity {
                    self.offer(plan, lane, first + 1, 0.5 * rate(plan));
                }
            }
        }
        self.trim(plan);
    }

    fn trim(&mut self, plan: &mut Plan) {
        while plan.turns + self.dump(plan) > self.horizon {
            self.cut(plan, plan.stops.len() - 1);
        }
    }

    /// The lane that, with its neighbours, makes the best trip from where the plan ends.
    fn best_trip(&mut self, plan: &Plan, only: Option<usize>) -> Option<u16> {
        let (market, end) = (self.market, plan.stops[plan.stops.len() - 1].site);
        let mut best = (0.0, None);
        for source in only.map_or(&market.sources[..], |index| &market.sources[index..=index]) {
            let approach = market.atlas.between(end, source.site) + 1;
            let haul = |lane: u16| market.atlas.between(source.site, market.lane(lane).to);
            let fits =
                |&lane: &u16| plan.stock(lane).count > 0 && plan.turns + approach + haul(lane) < self.horizon;
            for heart in source.lanes.iter().copied().filter(fits).take(HEARTS) {
                let (mut weight, mut turns, mut at) = (0, approach, source.site);
                for &lane in market.neighbours(heart).iter().filter(|&&lane| plan.stock(lane).count > 0) {
                    let to = market.lane(lane).to;
                    weight = market.capacity.min(weight + plan.stock(lane).weight);
                    (turns, at) = (turns + market.atlas.between(at, to) + 1, to);
                    let onward = market.sources.iter().map(|next| market.atlas.between(at, next.site)).min();
                    let rate = (weight as f32 + 0.01) / (turns + onward.unwrap_or(0)) as f32;
                    best = if rate > best.0 { (rate, Some(heart)) } else { best };
                    self.work += market.sources.len();
                    if weight == market.capacity {
                        break;
                    }
                }
            }
        }
        best.1
    }
}

fn rate(plan: &Plan) -> f64 {
    let worth: f64 = plan.stops.iter().filter(|stop| stop.picks).map(|stop| stop.worth).sum();
    (worth + 0.01) / f64::from(plan.turns + 1)
}
