//! What a robot knows, sorted by what it can do about it.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::flood::Flood;
use crate::board::tile;
use crate::{
    Action, Board, Brief, Command, Event, Knowledge, Obs, Package, PackageId, Sighting, Square, Whereabouts,
};

pub struct Scout {
    pub known: Knowledge,
    capacity: u32,
    /// By cell: whether it can be walked to. Filled in on the first turn, and no push can change it.
    reachable: Vec<bool>,
    /// Packages whose last drop looked like the result of a push, which never delivers.
    fumbled: BTreeSet<PackageId>,
    seen_weight: u64,
    seen_count: u64,
    /// The turns that it may take to find a new square, and the turn on which it last found one or heard news.
    patience: u32,
    heartened_at: u32,
}

/// A square with packages that are worth fetching.
pub struct Pile {
    pub at: Square,
    pub packages: Vec<Package>,
    /// Those that another robot dropped, and this one has never seen.
    pub unseen: Vec<PackageId>,
}

impl Scout {
    pub fn new(brief: &Brief) -> Self {
        Self {
            known: Knowledge::new(brief),
            capacity: brief.capacity,
            reachable: Vec::new(),
            fumbled: BTreeSet::new(),
            seen_weight: 0,
            seen_count: 0,
            patience: 0,
            heartened_at: 0,
        }
    }

    /// True if it learned anything that the robot's own command does not account for.
    pub fn update(&mut self, obs: &Obs) -> bool {
        if self.reachable.is_empty() {
            let board = self.known.board();
            self.reachable = vec![false; board.cells().len()];
            let squares = if board.is_land(obs.at) { board.reachable_from(obs.at) } else { Vec::new() };
            self.patience = 4 * squares.len() as u32 + 200;
            squares.into_iter().for_each(|square| self.reachable[board.cell(square)] = true);
        }
        let mut is_news = self.board().tile(obs.at) == tile::BASE && !self.known.has_visited(obs.at);
        for package in obs.here.iter().filter(|package| self.known.package(package.id).is_none()) {
            self.seen_weight += u64::from(package.weight.min(self.capacity));
            self.seen_count += 1;
            is_news = true;
        }
        for robot in &obs.robots {
            let handled = robot.events.iter().any(|event| !matches!(event, Event::Move(_)));
            is_news |= handled && (self.note_fumbles(robot, obs) || robot.id != obs.id);
        }
        if is_news || !obs.carrying.is_empty() || !self.known.has_visited(obs.at) {
            self.heartened_at = obs.turn;
        }
        self.known.update(obs);
        is_news
    }

    /// Whether it knows of no work, and has long been kept from the rest of the board, as by a rival in a corridor.
    pub fn has_lost_hope(&self, obs: &Obs) -> bool {
        obs.turn.saturating_sub(self.heartened_at) > self.patience
            && self.new_bases().next().is_none()
            && self.pile_squares().next().is_none()
            && self.prey(obs).is_none()
    }

    fn note_fumbles(&mut self, robot: &Sighting, obs: &Obs) -> bool {
        // One that is pushed against a wall drops a package and stays, with the pusher beside it.
        let is_crowded = obs.robots.iter().any(|other| other.at.distance(robot.at) == 1);
        let mut any = false;
        for (index, &event) in robot.events.iter().enumerate() {
            match (event, robot.events.get(index + 1)) {
                (Event::Drop(id), Some(Event::Move(_))) => any |= self.fumbled.insert(id),
                (Event::Drop(id), None) if is_crowded => any |= self.fumbled.insert(id),
                (Event::Drop(id) | Event::Pick(id), _) => drop(self.fumbled.remove(&id)),
                (Event::Move(_), _) => {}
            }
        }
        any
    }

    pub fn board(&self) -> &Arc<Board> {
        self.known.board()
    }

    pub fn can_reach(&self, square: Square) -> bool {
        self.board().contains(square) && self.reachable[self.board().cell(square)]
    }

    pub fn can_deliver(&self, package: &Package) -> bool {
        package.weight <= self.capacity && self.can_reach(package.to)
    }

    /// Whether it could be delivered, for all that the robot knows.
    fn may_deliver(&self, id: PackageId) -> bool {
        self.known.package(id).is_none_or(|package| self.can_deliver(&package))
    }

    /// The mean of the packages seen so far, or a guess.
    pub fn usual_weight(&self) -> f32 {
        match self.seen_count {
            0 => self.capacity as f32 / 4.0,
            count => self.seen_weight as f32 / count as f32,
        }
    }

    /// The weight of what a robot carries that this one could deliver, guessed where it has not been seen.
    pub fn cargo_of(&self, robot: &Sighting) -> impl Iterator<Item = f32> {
        let cargo = self.known.carried_by(robot.id).filter(|&id| self.may_deliver(id));
        cargo.map(|id| self.known.package(id).map_or(self.usual_weight(), |package| package.weight as f32))
    }

    pub fn new_bases(&self) -> impl Iterator<Item = Square> {
        let bases = self.board().bases().iter().copied();
        bases.filter(|&base| self.can_reach(base) && !self.known.has_visited(base))
    }

    fn is_likely_there(&self, id: PackageId) -> bool {
        matches!(self.known.whereabouts(id), Some(Whereabouts::Lying(_))) || self.fumbled.contains(&id)
    }

    pub fn piles(&self) -> impl Iterator<Item = Pile> {
        self.known.piles().iter().filter(|&(&at, _)| self.can_reach(at)).filter_map(|(&at, ids)| {
            let mut pile = Pile { at, packages: Vec::new(), unseen: Vec::new() };
            for &id in ids.iter().filter(|&&id| self.is_likely_there(id)) {
                match self.known.package(id) {
                    Some(package) => pile.packages.extend(self.can_deliver(&package).then_some(package)),
                    None => pile.unseen.push(id),
                }
            }
            (pile.packages.len() + pile.unseen.len() > 0).then_some(pile)
        })
    }

    /// Where the [`Self::piles`] are, without the cost of listing thousands of packages.
    fn pile_squares(&self) -> impl Iterator<Item = Square> {
        let is_wanted = |&id: &PackageId| self.is_likely_there(id) && self.may_deliver(id);
        let piles = self.known.piles().iter();
        piles.filter(move |&(&at, ids)| self.can_reach(at) && ids.iter().any(is_wanted)).map(|(&at, _)| at)
    }

    /// The nearest rival that can be walked to, and carries something that this robot could deliver.
    pub fn prey(&self, obs: &Obs) -> Option<Square> {
        let laden =
            obs.rivals().filter(|rival| self.can_reach(rival.at) && self.cargo_of(rival).next().is_some());
        laden.map(|rival| rival.at).min_by_key(|&at| at.distance(obs.at))
    }

    /// Whether an errand to this square is more than a shot in the dark.
    pub fn is_lead(&self, square: Square) -> bool {
        let is_new_base = self.board().tile(square) == tile::BASE && !self.known.has_visited(square);
        is_new_base
            || self.known.piles().get(&square).into_iter().flatten().any(|&id| self.is_likely_there(id))
    }

    /// Where to look when there is nothing sure to do: bases and piles first, and then rumours and every
    /// square not yet stood on, because packages may lie anywhere.
    pub fn errand(&self, obs: &Obs, flood: &mut Flood) -> Option<Square> {
        let mut leads = BTreeSet::from_iter(self.new_bases().chain(self.pile_squares()));
        leads.remove(&obs.at);
        let is_rumoured = |square| {
            self.known.piles().get(&square).is_some_and(|ids| ids.iter().any(|&id| self.may_deliver(id)))
        };
        flood.start(obs.at).outward().skip(1).find(|&square| match leads.is_empty() {
            true => !self.known.has_visited(square) || is_rumoured(square),
            false => leads.contains(&square),
        })
    }
}

/// For a robot that can never score again. It spends all that it has, so as not to hold up the game's end.
pub fn resign(obs: &Obs) -> Action {
    Command::WAIT.bidding(obs.money.max(1).into())
}
