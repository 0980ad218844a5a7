//! All that a robot can know, gathered from its observations. Every house bot can build on it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::{Board, Brief, Event, Obs, Package, PackageId, RobotId, Square};

/// Where a package is, as far as a robot can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whereabouts {
    /// Every `Pick` is announced, so this stays true.
    Lying(Square),
    /// It was put down here, and may have been delivered: the wire does not say, and a push never delivers.
    Rumoured(Square),
    Carried(RobotId),
    /// Delivered, or lost with its robot.
    Gone,
}

#[derive(Clone, Copy)]
struct Record {
    /// Known once the robot has stood over it.
    package: Option<Package>,
    whereabouts: Whereabouts,
    /// Whether it is counted in our score.
    credited: bool,
}

pub struct Knowledge {
    board: Arc<Board>,
    id: RobotId,
    visited: Vec<bool>,
    records: BTreeMap<PackageId, Record>,
    /// What lies, or is rumoured to lie, on each square.
    piles: BTreeMap<Square, BTreeSet<PackageId>>,
    /// What each living robot carries.
    holds: BTreeMap<RobotId, BTreeSet<PackageId>>,
    score: u64,
    revision: u64,
}

impl Knowledge {
    pub fn new(brief: &Brief) -> Self {
        Self {
            board: brief.board.clone(),
            id: brief.id,
            visited: vec![false; brief.board.cells().len()],
            records: BTreeMap::new(),
            piles: BTreeMap::new(),
            holds: BTreeMap::new(),
            score: 0,
            revision: 0,
        }
    }

    /// Takes each observation once, in order.
    pub fn update(&mut self, obs: &Obs) {
        for robot in &obs.robots {
            for (at, event) in robot.trail() {
                match event {
                    Event::Pick(id) => self.locate(id, Whereabouts::Carried(robot.id)),
                    Event::Drop(id) => self.note_drop(robot.id, id, at),
                    Event::Move(_) => {}
                }
            }
        }
        self.bury_the_missing(obs);
        self.look_down(obs);
    }

    pub fn board(&self) -> &Arc<Board> {
        &self.board
    }

    /// Goes up whenever a package is found, moves or turns out to be gone, so that a plan can tell its age.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The weight of what the robot put down at its destination and has not seen again. It is too high only
    /// while a package that a push knocked from it there is still lying unseen.
    pub fn score(&self) -> u64 {
        self.score
    }

    pub fn has_visited(&self, square: Square) -> bool {
        self.board.contains(square) && self.visited[self.board.cell(square)]
    }

    /// Its destination and weight, if the robot has ever stood over it.
    pub fn package(&self, id: PackageId) -> Option<Package> {
        self.records.get(&id)?.package
    }

    pub fn whereabouts(&self, id: PackageId) -> Option<Whereabouts> {
        self.records.get(&id).map(|record| record.whereabouts)
    }

    /// Each square with packages that are known or rumoured to lie on it. One not yet visited may have more.
    pub fn piles(&self) -> &BTreeMap<Square, BTreeSet<PackageId>> {
        &self.piles
    }

    pub fn carried_by(&self, robot: RobotId) -> impl Iterator<Item = PackageId> {
        self.holds.get(&robot).into_iter().flatten().copied()
    }

    fn note_drop(&mut self, robot: RobotId, id: PackageId, at: Square) {
        // Robots are reported by id, so another's `Pick` of this package may have been read already.
        if matches!(self.whereabouts(id), Some(Whereabouts::Carried(holder)) if holder != robot) {
            return;
        }
        let Some(package) = self.package(id) else { return self.locate(id, Whereabouts::Rumoured(at)) };
        self.locate(id, if package.to == at { Whereabouts::Rumoured(at) } else { Whereabouts::Lying(at) });
        if package.to == at && robot == self.id {
            self.records.entry(id).and_modify(|record| record.credited = true);
            self.score += u64::from(package.weight);
        }
    }

    fn bury_the_missing(&mut self, obs: &Obs) {
        let is_missing = |id: &RobotId| obs.robots.iter().all(|robot| robot.id != *id);
        while let Some(dead) = self.holds.keys().copied().find(is_missing) {
            self.holds.remove(&dead).into_iter().flatten().for_each(|id| self.locate(id, Whereabouts::Gone));
        }
    }

    fn look_down(&mut self, obs: &Obs) {
        if let Some(visited) = self.visited.get_mut(self.board.cell(obs.at)) {
            *visited = true;
        }
        for &package in &obs.here {
            self.locate(package.id, Whereabouts::Lying(obs.at));
            self.records.entry(package.id).and_modify(|record| record.package = Some(package));
        }
        if let Some(pile) = self.piles.get(&obs.at).filter(|pile| pile.len() != obs.here.len()) {
            let absent = pile - &obs.here.iter().map(|package| package.id).collect();
            absent.into_iter().for_each(|id| self.locate(id, Whereabouts::Gone));
        }
    }

    fn locate(&mut self, id: PackageId, now: Whereabouts) {
        let unheard_of = Record { package: None, whereabouts: Whereabouts::Gone, credited: false };
        let record = self.records.entry(id).or_insert(unheard_of);
        let before = std::mem::replace(&mut record.whereabouts, now);
        if before == now {
            return;
        }
        self.revision += 1;
        if now != Whereabouts::Gone && std::mem::take(&mut record.credited) {
            self.score -= record.package.map_or(0, |package| package.weight.into());
        }
        match before {
            Whereabouts::Lying(at) | Whereabouts::Rumoured(at) => remove(&mut self.piles, at, id),
            Whereabouts::Carried(robot) => remove(&mut self.holds, robot, id),
            Whereabouts::Gone => {}
        }
        match now {
            Whereabouts::Lying(at) | Whereabouts::Rumoured(at) => {
                self.piles.entry(at).or_default().insert(id)
            }
            Whereabouts::Carried(robot) => self.holds.entry(robot).or_default().insert(id),
            Whereabouts::Gone => false,
        };
    }
}

fn remove<K: Ord>(groups: &mut BTreeMap<K, BTreeSet<PackageId>>, key: K, id: PackageId) {
    if groups.get_mut(&key).is_some_and(|group| group.remove(&id) && group.is_empty()) {
        groups.remove(&key);
    }
}
