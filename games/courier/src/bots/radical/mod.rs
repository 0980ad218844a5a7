//! The design of Team Radical Too's 2002 entry, built from their published description.

mod picking;
mod points;
mod route;
mod tactics;

use botyard_core::{Bot, Notebook, Params, Start};

use self::points::Points;
use self::route::Stop;
use super::flood::Flood;
use super::scout::{Scout, resign};
use super::sketch;
use crate::{Action, Command, Courier, Obs, Square};

/// The numbers behind each technique. Each is also a parameter of the same name.
pub struct Style {
    /// The shares of a package's points that are earned by knowing of it, holding it and delivering it.
    knowing: f32,
    holding: f32,
    delivering: f32,
    /// The most stops on a route.
    route_stops: usize,
    /// The squares that a turn may spend on filling the cache of distances.
    spare_work: usize,
    /// How near a rival must be for tactics to take over.
    close: u32,
}

impl Style {
    fn new(params: &Params) -> Self {
        let param = |name, usual| params.get(name).copied().unwrap_or(usual);
        Self {
            knowing: param("knowing", 0.2) as f32,
            holding: param("holding", 0.3) as f32,
            delivering: param("delivering", 0.5) as f32,
            route_stops: param("route_stops", 6.0) as usize,
            spare_work: param("spare_work", 30_000.0) as usize,
            close: param("close", 2.0) as u32,
        }
    }
}

pub struct Radical {
    style: Style,
    scout: Scout,
    from_robot: Flood,
    from_goal: Flood,
    points: Points,
    route: Vec<Stop>,
    goal: Option<Square>,
    /// The revision of its knowledge for which the route was made.
    planned_at: Option<u64>,
    /// The turns on end that it has spent near a rival.
    harried: u32,
}

impl Radical {
    pub fn new(start: &Start<Courier>) -> Self {
        let board = &start.brief.board;
        Self {
            style: Style::new(&start.params),
            scout: Scout::new(&start.brief),
            from_robot: Flood::new(board),
            from_goal: Flood::new(board),
            points: Points::new(board),
            route: Vec::new(),
            goal: None,
            planned_at: None,
            harried: 0,
        }
    }

    fn plan(&mut self, obs: &Obs) -> Option<Command> {
        let arrived = Vec::from_iter(obs.deliverable());
        if !arrived.is_empty() {
            return Some(Command::Drop(arrived));
        }
        let can_pick = obs.here.iter().any(|it| it.weight <= obs.room() && self.scout.can_deliver(it));
        let revision = Some(self.scout.known.revision());
        if can_pick || self.planned_at != revision || self.goal == Some(obs.at) {
            let from_robot = self.from_robot.start(obs.at).fill();
            let attractions = route::attractions(&self.scout, obs, from_robot, &mut self.points);
            self.points.explore(self.style.spare_work);
            if can_pick {
                self.planned_at = None;
                return Some(Command::Pick(picking::choose(&self.scout, obs, from_robot, &self.points)));
            }
            self.route = route::best(&attractions, &self.points, obs, &self.style);
            let first = self.route.first().map(|stop| stop.at);
            self.goal = first.or_else(|| self.scout.errand(obs, &mut self.from_robot));
            self.planned_at = revision;
        } else {
            self.points.explore(self.style.spare_work);
        }
        let goal = self.goal.or_else(|| self.scout.prey(obs))?;
        let way = self.from_goal.start(goal).fill().ways_down(obs.at).next();
        Some(way.map_or(Command::WAIT, Command::Move))
    }
}

impl Bot<Courier> for Radical {
    fn act(&mut self, obs: &Obs, notebook: &mut Notebook) -> Action {
        self.scout.update(obs);
        let Some(planned) = self.plan(obs).filter(|_| !self.scout.has_lost_hope(obs)) else {
            return resign(obs);
        };
        let from_goal = match planned {
            Command::Move(_) => self.from_goal.field(),
            _ => self.from_goal.start(obs.at).reach(obs.at, tactics::FURTHEST_PUSH),
        };
        sketch::way(notebook, from_goal, obs.at);
        sketch::stops(notebook, self.route.iter().map(|stop| (stop.at, stop.delivers)));

        let action = tactics::decide(&self.scout, obs, from_goal, &planned, self.style.close, self.harried);
        self.harried = if action.is_some() { self.harried + 1 } else { self.harried.saturating_sub(1) };
        if action.as_ref().is_some_and(|action| action.command != planned) {
            sketch::alarm(notebook, obs.at);
        }
        action.unwrap_or(planned.bidding(1))
    }
}
