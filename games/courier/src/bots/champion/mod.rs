//! Plans whole tours within its money, and fights when the odds and the price are right.

mod atlas;
mod fighter;
mod guess;
mod habits;
mod itinerary;
mod market;
mod plan;
mod search;
mod tactics;

use botyard_core::{Bot, Notebook, Rng, Start};

use self::atlas::Atlas;
use self::fighter::{Fighter, Prospects};
use self::guess::Guesses;
use self::itinerary::Itinerary;
use self::market::Surveyor;
use self::search::Search;
use self::tactics::Task;
use super::flood::Flood;
use super::scout::{Scout, resign};
use super::sketch;
use crate::{Action, Command, Courier, Obs, Square};

/// Thought is counted in stops looked at. The robot begins with some, and earns more with each turn.
const FIRST_WORK: usize = 20_000_000;
const WORK_A_TURN: usize = 150_000;
const MOST_WORK_AT_ONCE: usize = 20_000_000;
/// Among rivals a plan is soon upset, so it gets only this much for each lane.
const CONTESTED_WORK: usize = 1500;

pub struct Champion {
    scout: Scout,
    guesses: Guesses,
    atlas: Atlas,
    flood: Flood,
    itinerary: Itinerary,
    /// Where it is going while it has no plan.
    errand: Option<Square>,
    prospects: Prospects,
    fighter: Fighter,
    /// Work that it has earned and not yet used.
    savings: usize,
    /// Where the plan has the robot on the next turn.
    expected_at: Option<Square>,
    rng: Rng,
}

impl Champion {
    pub fn new(start: &Start<Courier>) -> Self {
        Self {
            scout: Scout::new(&start.brief),
            guesses: Guesses::new(start.seed.stream("guesses", 0)),
            atlas: Atlas::default(),
            flood: Flood::new(&start.brief.board),
            itinerary: Itinerary::default(),
            errand: None,
            prospects: Prospects::default(),
            fighter: Fighter::new(start),
            savings: FIRST_WORK,
            expected_at: None,
            rng: start.seed.stream("search", 0),
        }
    }

    fn plan(&mut self, obs: &Obs) {
        let Self { scout, guesses, flood, .. } = self;
        let market = Surveyor { scout, obs, guesses, flood }.market(&mut self.atlas, &self.itinerary.names());
        self.itinerary = market.map_or_else(Itinerary::default, |market| {
            let mut plan = self.itinerary.to_plan(&market);
            let most =
                if market.rivals > 0 { CONTESTED_WORK * market.lanes.len() } else { MOST_WORK_AT_ONCE };
            let work = most.min(self.savings / 2);
            self.savings = self.savings.saturating_sub(work);
            let rate = Search::run(&market, &mut plan, obs.money, work, &mut self.rng);
            if !plan.jobs.is_empty() {
                self.prospects.rate = rate as f32;
            }
            self.prospects.lying = market.sources.iter().map(|source| source.weight as f32).sum();
            Itinerary::new(&market, &plan)
        });
        self.errand = None;
        if self.itinerary.visits.is_empty() {
            self.prospects.lying = 0.0;
            self.errand = self.scout.errand(obs, &mut self.flood);
        }
    }

    /// Plans again on any surprise, before each `Pick`, which settles a whole trip, and when it has work to spare.
    fn needs_plan(&mut self, obs: &Obs, is_news: bool) -> bool {
        let has_advanced = self.itinerary.advance(obs);
        let is_due = match self.itinerary.visits.front() {
            Some(visit) if visit.picks => visit.at == obs.at,
            Some(_) => has_advanced && self.savings > 2 * MOST_WORK_AT_ONCE,
            None => has_advanced || self.errand == Some(obs.at),
        };
        is_due || is_news || self.expected_at != Some(obs.at)
    }

    /// With no work of its own, it goes after a laden rival rather than search the ground.
    fn goal(&self, obs: &Obs) -> Option<Square> {
        let lead = self.errand.filter(|&errand| self.scout.is_lead(errand));
        self.itinerary
            .visits
            .front()
            .map(|visit| visit.at)
            .or(lead)
            .or_else(|| self.scout.prey(obs))
            .or(self.errand)
    }
}

impl Bot<Courier> for Champion {
    fn act(&mut self, obs: &Obs, notebook: &mut Notebook) -> Action {
        let is_news = self.scout.update(obs);
        self.fighter.learn(&self.scout, obs);
        self.guesses.update(&self.scout, obs);
        self.savings = self.savings.saturating_add(WORK_A_TURN);
        if self.needs_plan(obs, is_news) {
            self.plan(obs);
        }
        let Some(goal) = self.goal(obs).filter(|_| !self.scout.has_lost_hope(obs)) else {
            return resign(obs);
        };
        let from_goal = match self.atlas.hub(goal) {
            Some(field) => field,
            None => self.flood.start(goal).reach(obs.at, tactics::FURTHEST),
        };
        let walk = || from_goal.ways_down(obs.at).next().map_or(Command::WAIT, Command::Move);
        let planned = self.itinerary.handle(&self.scout, obs).unwrap_or_else(walk);
        self.expected_at = Some(if let Command::Move(way) = planned { obs.at.toward(way) } else { obs.at });
        sketch::way(notebook, from_goal, obs.at);
        sketch::stops(notebook, self.itinerary.visits.iter().map(|visit| (visit.at, !visit.picks)));

        self.prospects.task = self
            .itinerary
            .visits
            .front()
            .map(|visit| Task { picks: visit.picks, weight: visit.weight as f32 });
        let action = self.fighter.act(&self.scout, obs, from_goal, &planned, self.prospects);
        if action.command != planned {
            sketch::alarm(notebook, obs.at);
        }
        action
    }
}
