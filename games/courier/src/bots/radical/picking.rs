//! Which packages to pick up: those that go nearest, and those that go near each other.

use super::points::Points;
use crate::bots::flood::Field;
use crate::bots::scout::Scout;
use crate::{Obs, Package, PackageId};

/// The nearest destinations are each tried as the heart of a cluster.
const HEARTS: usize = 24;

struct Candidate {
    package: Package,
    /// From the robot to its destination.
    steps: u32,
    slot: Option<usize>,
}

/// Fills the robot with the cluster that has the most weight for the walk.
pub fn choose(scout: &Scout, obs: &Obs, from_robot: &Field, points: &Points) -> Vec<PackageId> {
    let candidate = |&package: &Package| {
        Some(Candidate { package, steps: from_robot.steps(package.to)?, slot: points.slot(package.to) })
    };
    let liftable =
        obs.here.iter().filter(|package| package.weight <= obs.room() && scout.can_deliver(package));
    let mut candidates = Vec::from_iter(liftable.filter_map(candidate));
    candidates.sort_by_key(|it| (it.steps, it.package.to, u32::MAX - it.package.weight));
    let hearts = candidates.chunk_by(|one, other| one.package.to == other.package.to).take(HEARTS);
    let clusters = hearts.map(|group| cluster(&group[0], &candidates, obs.room(), points));
    clusters.reduce(|best, next| if next.0 > best.0 { next } else { best }).unwrap_or_default().1
}

/// The weight for each turn of a round trip, and the packages.
fn cluster(heart: &Candidate, candidates: &[Candidate], room: u32, points: &Points) -> (f32, Vec<PackageId>) {
    // What the cache does not know is no further than by way of the robot.
    let between = |one: &Candidate, other: &Candidate| {
        let cached = one.slot.zip(other.slot).and_then(|(one, other)| points.distance(one, other));
        if one.package.to == other.package.to { 0 } else { cached.unwrap_or(one.steps + other.steps) }
    };
    let mut nearest = Vec::from_iter(candidates);
    nearest.sort_by_cached_key(|next| between(heart, next));
    let (mut left, mut turns, mut last, mut ids) = (room, u64::from(heart.steps) + 2, heart, Vec::new());
    for next in nearest {
        if let Some(rest) = left.checked_sub(next.package.weight) {
            turns += u64::from(between(last, next)) + u64::from(last.package.to != next.package.to);
            (left, last) = (rest, next);
            ids.push(next.package.id);
        }
    }
    ((room - left) as f32 / (turns + u64::from(last.steps)) as f32, ids)
}
