//! Fetches whatever fits from the nearest pile, and delivers it. It takes no notice of other robots.

use std::collections::BTreeSet;

use botyard_core::scene::Sketch;
use botyard_core::{Bot, Notebook};

use super::search::Search;
use crate::{Action, Brief, Command, Courier, Direction, Knowledge, Obs, Package, Square, Whereabouts, draw};

pub struct Rookie {
    known: Knowledge,
    search: Search,
    /// By cell: whether it can be walked to. Filled in on the first turn.
    reachable: Vec<bool>,
    /// The goal first, and last the square on which the robot should now be.
    path: Vec<Square>,
    /// The revision of `known` at which there was nowhere left to go.
    stumped_at: Option<u64>,
}

impl Rookie {
    pub fn new(brief: &Brief) -> Self {
        let known = Knowledge::new(brief);
        Self { known, search: Search::default(), reachable: Vec::new(), path: Vec::new(), stumped_at: None }
    }

    fn survey(&mut self, from: Square) {
        let board = self.known.board();
        self.reachable = vec![false; board.cells().len()];
        board.reachable_from(from).into_iter().for_each(|square| self.reachable[board.cell(square)] = true);
    }

    fn can_reach(&self, square: Square) -> bool {
        self.known.board().contains(square) && self.reachable[self.known.board().cell(square)]
    }

    fn can_deliver(&self, package: &Package, obs: &Obs) -> bool {
        package.weight <= obs.capacity && self.can_reach(package.to)
    }

    fn handle_packages(&self, obs: &Obs) -> Option<Command> {
        let arrived = Vec::from_iter(obs.deliverable());
        if !arrived.is_empty() {
            return Some(Command::Drop(arrived));
        }
        let wanted = obs.here.iter().filter(|package| self.can_deliver(package, obs));
        let fitting = Vec::from_iter(obs.fitting(wanted.copied()));
        (!fitting.is_empty()).then_some(Command::Pick(fitting))
    }

    /// Destinations come first, then bases and sure piles, and then rumours.
    fn goals(&self, obs: &Obs) -> BTreeSet<Square> {
        let known = &self.known;
        let piles = |sure: bool| {
            let is_worth_it = move |&id: &_| {
                known.package(id).is_none_or(|package| self.can_deliver(&package, obs))
                    && (!sure || matches!(known.whereabouts(id), Some(Whereabouts::Lying(_))))
            };
            known
                .piles()
                .iter()
                .filter(move |(_, ids)| ids.iter().any(is_worth_it))
                .map(|(&square, _)| square)
        };
        let is_open = |&square: &Square| square != obs.at && self.can_reach(square);
        let mut goals = BTreeSet::from_iter(obs.carrying.iter().map(|package| package.to).filter(is_open));
        if goals.is_empty() {
            let new_bases = known.board().bases().iter().copied().filter(|&base| !known.has_visited(base));
            goals.extend(new_bases.chain(piles(true)).filter(is_open));
        }
        if goals.is_empty() {
            goals.extend(piles(false).filter(is_open));
        }
        goals
    }

    /// With no goal it explores, because packages may lie anywhere.
    fn plan(&mut self, obs: &Obs, notebook: &mut Notebook) {
        let (goals, known) = (self.goals(obs), &self.known);
        let is_wanted =
            |square| if goals.is_empty() { !known.has_visited(square) } else { goals.contains(&square) };
        self.path = self.search.path(known.board(), obs.at, is_wanted).unwrap_or_default();
        self.stumped_at = self.path.is_empty().then(|| known.revision());
        if let Some(goal) = self.path.first().map(|&goal| draw::middle(goal)) {
            notebook.draw(Sketch::Circle {
                x: goal.x.into(),
                y: goal.y.into(),
                radius: 0.5.into(),
                color: None,
            });
        }
    }

    fn travel(&mut self, obs: &Obs, notebook: &mut Notebook) -> Option<Command> {
        let is_on_course = self.path.len() > 1 && self.path.last() == Some(&obs.at);
        if !is_on_course && self.stumped_at != Some(self.known.revision()) {
            self.plan(obs, notebook);
        }
        self.path.pop();
        let next = *self.path.last()?;
        Direction::ALL.into_iter().find(|&direction| obs.at.toward(direction) == next).map(Command::Move)
    }
}

impl Bot<Courier> for Rookie {
    fn act(&mut self, obs: &Obs, notebook: &mut Notebook) -> Action {
        if self.reachable.is_empty() {
            self.survey(obs.at);
        }
        self.known.update(obs);
        if let Some(command) = self.handle_packages(obs) {
            self.path.clear();
            return command.bidding(1);
        }
        match self.travel(obs, notebook) {
            Some(command) => command.bidding(1),
            // Alone and with nothing left that it can do, it spends everything to end the game.
            None if obs.rivals().next().is_none() => Command::WAIT.bidding(obs.money.max(1).into()),
            None => Command::WAIT.bidding(1),
        }
    }
}
