//! Routes through several points, grown greedily by value over distance.

use std::collections::{BTreeMap, BTreeSet};

use super::Style;
use super::points::{MOST_POINTS, Points};
use crate::bots::flood::Field;
use crate::bots::scout::Scout;
use crate::{Obs, Square};

/// How many routes are extended before the best so far is taken.
const EXTENSIONS: usize = 12;

/// What a square offers, by weight.
#[derive(Default)]
pub struct Attraction {
    at: Square,
    slot: usize,
    /// From the robot.
    steps: u32,
    unseen: f32,
    lying: f32,
    lightest: Option<u32>,
    /// Carried, and addressed to here.
    due: Option<f32>,
}

pub struct Stop {
    pub at: Square,
    pub delivers: bool,
}

#[derive(Clone, Copy)]
struct Route {
    /// The route that this one extends, as an index among those extended.
    parent: Option<usize>,
    last: usize,
    stops: usize,
    value: f32,
    turns: u32,
    room: f32,
}

impl Route {
    fn rate(&self) -> f32 {
        self.value / self.turns as f32
    }
}

/// The nearest squares that offer something. They become the points, with the destinations of what lies about.
pub fn attractions(scout: &Scout, obs: &Obs, from_robot: &Field, points: &mut Points) -> Vec<Attraction> {
    let mut offers = BTreeMap::<Square, Attraction>::new();
    let mut destinations = Vec::new();
    for base in scout.new_bases() {
        offers.entry(base).or_default().unseen = obs.capacity.max(1) as f32;
    }
    for pile in scout.piles() {
        let offer = offers.entry(pile.at).or_default();
        offer.unseen += pile.unseen.len() as f32 * scout.usual_weight().max(1.0);
        offer.lying = pile.packages.iter().map(|package| package.weight as f32).sum();
        offer.lightest = pile.packages.iter().map(|package| package.weight).min();
        destinations.extend(pile.packages.iter().map(|package| package.to));
    }
    for package in &obs.carrying {
        *offers.entry(package.to).or_default().due.get_or_insert(0.0) += package.weight as f32;
    }
    let placed = |(at, offer)| Some(Attraction { at, steps: from_robot.steps(at)?, ..offer });
    let mut attractions = Vec::from_iter(offers.into_iter().filter_map(placed));
    attractions.sort_by_key(|attraction| attraction.steps);
    attractions.truncate(MOST_POINTS);

    let mut wanted = BTreeSet::from_iter(attractions.iter().map(|attraction| attraction.at));
    destinations.sort_by_cached_key(|&destination| from_robot.steps(destination));
    for destination in destinations {
        if wanted.len() < MOST_POINTS {
            wanted.insert(destination);
        }
    }
    points.replace(&wanted);
    attractions
        .iter_mut()
        .for_each(|it| it.slot = points.slot(it.at).expect("it has just been made a point"));
    attractions
}

/// Takes the route with the best value for its length, extends it to every other point, and does so again.
pub fn best(attractions: &[Attraction], points: &Points, obs: &Obs, style: &Style) -> Vec<Stop> {
    let nowhere = Route { parent: None, last: 0, stops: 0, value: 0.0, turns: 0, room: obs.room() as f32 };
    let firsts = attractions.iter().enumerate().filter(|(_, attraction)| attraction.steps > 0);
    let mut open =
        Vec::from_iter(firsts.filter_map(|(index, first)| extend(nowhere, index, first, first.steps, style)));
    let mut extended: Vec<Route> = Vec::new();
    while extended.len() < EXTENSIONS
        && let Some(index) = best_of(&open)
    {
        let (route, parent) = (open.swap_remove(index), Some(extended.len()));
        extended.push(route);
        if route.stops >= style.route_stops {
            continue;
        }
        let visited = Vec::from_iter(stops_back(route, &extended));
        for (index, next) in attractions.iter().enumerate().filter(|(index, _)| !visited.contains(index)) {
            let steps = points.distance(attractions[route.last].slot, next.slot);
            open.extend(steps.and_then(|steps| extend(Route { parent, ..route }, index, next, steps, style)));
        }
    }
    let Some(best) = best_of(&extended) else { return Vec::new() };
    let stop = |index: usize| Stop { at: attractions[index].at, delivers: attractions[index].due.is_some() };
    let mut stops = Vec::from_iter(stops_back(extended[best], &extended).map(stop));
    stops.reverse();
    stops
}

fn best_of(routes: &[Route]) -> Option<usize> {
    (0..routes.len()).max_by(|&one, &other| routes[one].rate().total_cmp(&routes[other].rate()))
}

fn stops_back(route: Route, extended: &[Route]) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(route), |route| Some(extended[route.parent?])).map(|route| route.last)
}

/// `None` if there would be nothing to do there.
fn extend(route: Route, index: usize, next: &Attraction, steps: u32, style: &Style) -> Option<Route> {
    let due = next.due.unwrap_or(0.0);
    let room = route.room + due;
    let can_lift = next.lightest.is_some_and(|weight| weight as f32 <= room);
    let held = room.min(next.unseen + if can_lift { next.lying } else { 0.0 });
    (can_lift || next.due.is_some() || next.unseen > 0.0).then_some(Route {
        parent: route.parent,
        last: index,
        stops: route.stops + 1,
        value: route.value + style.knowing * next.unseen + style.holding * held + style.delivering * due,
        turns: route.turns + steps + 1,
        room: room - held,
    })
}
