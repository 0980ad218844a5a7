//! A courier bot to build on. It visits the bases, takes what fits, and delivers it.
//!
//! Ideas: pack by destination, follow what others drop, bid higher near water, push.
//! `botyard rules courier` has the rules. `make` builds it natively, and `make wasm` as WebAssembly.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::Direction::{self, E, N, S, W};
use crate::{Action, Bot, Obs, Square, Start};

pub struct Mine {
    /// What it pays for each turn.
    bid: i64,
    board: Vec<String>,
    /// Squares that may still have packages for us.
    sources: BTreeSet<Square>,
    /// The moves still to make, last first, each with the square that it starts from.
    route: Vec<(Square, Direction)>,
}

impl Bot for Mine {
    fn start(info: &Start) -> Self {
        let (board, mut sources) = (info.brief.board.clone(), BTreeSet::new());
        for (row, y) in board.iter().zip(1..) {
            sources.extend(row.match_indices('@').map(|(column, _)| [column as i64 + 1, y]));
        }
        Self { bid: info.param("bid", 1.0).round() as i64, board, sources, route: Vec::new() }
    }

    fn act(&mut self, obs: &Obs) -> Action {
        let paid = Action { bid: Some(self.bid.min(obs.money).max(1)), ..Action::default() };
        if obs.here.iter().any(|package| package.weight <= obs.capacity) {
            self.sources.insert(obs.at);
        } else {
            self.sources.remove(&obs.at);
        }

        let arrived = obs.carrying.iter().filter(|package| package.to == obs.at);
        let arrived: Vec<_> = arrived.map(|package| package.id).collect();
        if !arrived.is_empty() {
            return Action { drop: Some(arrived), ..paid };
        }

        let (mut room, mut wanted) = (obs.capacity - obs.load, Vec::new());
        for package in &obs.here {
            if package.weight <= room {
                room -= package.weight;
                wanted.push(package.id);
            }
        }
        if !wanted.is_empty() {
            return Action { pick: Some(wanted), ..paid };
        }

        // Neighbours take turns to give way, or they could knock a package from each other for ever.
        let is_beside = |[x, y]: Square| x.abs_diff(obs.at[0]) + y.abs_diff(obs.at[1]) == 1;
        if (obs.turn / 4 + obs.id) % 3 == 0 && obs.robots.iter().any(|robot| is_beside(robot.at)) {
            return Action { drop: Some(Vec::new()), ..paid };
        }

        // Plan again at the end of the route, or when a push has taken us off it.
        if self.route.last().is_none_or(|(from, _)| *from != obs.at) {
            let goals: BTreeSet<_> = obs.carrying.iter().map(|package| package.to).collect();
            self.route = self.shortest_walk(obs.at, if goals.is_empty() { &self.sources } else { &goals });
        }
        match self.route.pop() {
            Some((_, direction)) => Action { r#move: Some(direction), ..paid },
            // With nothing left to do it spends everything. That retires the robot, which keeps its score.
            None => Action { bid: Some(obs.money.max(1)), drop: Some(Vec::new()), ..paid },
        }
    }
}

impl Mine {
    fn is_land(&self, [x, y]: Square) -> bool {
        let tile = self.board.get((y - 1) as usize).and_then(|row| row.as_bytes().get((x - 1) as usize));
        matches!(tile, Some(b'.' | b'@'))
    }

    fn shortest_walk(&self, origin: Square, goals: &BTreeSet<Square>) -> Vec<(Square, Direction)> {
        let mut entered = BTreeMap::from([(origin, None)]);
        let mut queue = VecDeque::from([origin]);
        while let Some(from @ [x, y]) = queue.pop_front() {
            if goals.contains(&from) {
                return std::iter::successors(entered[&from], |(from, _)| entered[from]).collect();
            }
            for (direction, ahead) in [(N, [x, y + 1]), (E, [x + 1, y]), (S, [x, y - 1]), (W, [x - 1, y])] {
                if self.is_land(ahead) && !entered.contains_key(&ahead) {
                    entered.insert(ahead, Some((from, direction)));
                    queue.push_back(ahead);
                }
            }
        }
        Vec::new()
    }
}
