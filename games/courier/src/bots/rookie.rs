//! Fetches whatever fits from the nearest pile, and delivers it. It takes no notice of other robots.

use std::collections::BTreeSet;

use botyard_core::{Bot, Notebook};

use super::flood::Flood;
use super::scout::{Scout, resign};
use super::sketch;
use crate::{Action, Brief, Command, Courier, Obs, Square};

pub struct Rookie {
    scout: Scout,
    flood: Flood,
    goal: Option<Square>,
    /// The revision of its knowledge at which there was nowhere left to go.
    stumped_at: Option<u64>,
}

impl Rookie {
    pub fn new(brief: &Brief) -> Self {
        Self { scout: Scout::new(brief), flood: Flood::new(&brief.board), goal: None, stumped_at: None }
    }

    fn handle_packages(&self, obs: &Obs) -> Option<Command> {
        let arrived = Vec::from_iter(obs.deliverable());
        if !arrived.is_empty() {
            return Some(Command::Drop(arrived));
        }
        let wanted = obs.here.iter().filter(|package| self.scout.can_deliver(package));
        let fitting = Vec::from_iter(obs.fitting(wanted.copied()));
        (!fitting.is_empty()).then_some(Command::Pick(fitting))
    }

    fn choose_goal(&mut self, obs: &Obs) -> Option<Square> {
        if obs.carrying.is_empty() {
            return self.scout.errand(obs, &mut self.flood);
        }
        let destinations = BTreeSet::from_iter(obs.carrying.iter().map(|package| package.to));
        self.flood.start(obs.at).outward().find(|square| destinations.contains(square))
    }

    fn travel(&mut self, obs: &Obs, notebook: &mut Notebook) -> Option<Command> {
        let revision = Some(self.scout.known.revision());
        if self.goal.is_none_or(|goal| goal == obs.at) && self.stumped_at != revision {
            self.goal = self.choose_goal(obs);
            self.stumped_at = revision.filter(|_| self.goal.is_none());
        }
        let field = self.flood.start(self.goal?).reach(obs.at, 0);
        sketch::way(notebook, field, obs.at);
        field.ways_down(obs.at).next().map(Command::Move)
    }
}

impl Bot<Courier> for Rookie {
    fn act(&mut self, obs: &Obs, notebook: &mut Notebook) -> Action {
        self.scout.update(obs);
        if let Some(command) = self.handle_packages(obs) {
            self.goal = None;
            return command.bidding(1);
        }
        match self.travel(obs, notebook).filter(|_| !self.scout.has_lost_hope(obs)) {
            Some(command) => command.bidding(1),
            None if self.scout.prey(obs).is_none() => resign(obs),
            None => Command::WAIT.bidding(1),
        }
    }
}
