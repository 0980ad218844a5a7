use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::Run;
use crate::LeagueError;

/// How many pairings are tried before a round settles for rematches.
const PATIENCE: u32 = 100_000;

pub fn play(run: &mut Run, rounds: u32) -> Result<(), LeagueError> {
    let bots = run.plan.names.len();
    let (mut half_points, mut byes, mut met) = (vec![0; bots], vec![0; bots], BTreeSet::new());
    for _ in 0..rounds {
        let mut order = Vec::from_iter(0..bots);
        order.sort_by_key(|&bot| Reverse(half_points[bot]));
        let resting = (0..bots).rev().min_by_key(|&place| byes[order[place]]).filter(|_| bots % 2 == 1);
        let resting = resting.map(|place| order.remove(place));
        if !pair_strangers(&mut order, &met, &mut { PATIENCE }) {
            met.clear();
        }
        let pairs = order.as_chunks().0;
        let winners = run.duels(pairs, resting.as_slice(), |[(first, _), (second, _)]| {
            (first != second).then_some(usize::from(second > first))
        })?;
        for (&[first, second], winner) in pairs.iter().zip(winners) {
            met.extend([(first, second), (second, first)]);
            half_points[winner.unwrap_or(first)] += 1;
            half_points[winner.unwrap_or(second)] += 1;
        }
        if let Some(bot) = resting {
            byes[bot] += 1;
            half_points[bot] += 2;
        }
    }
    Ok(())
}

/// Reorders `bots` into neighbouring pairs that have not met, each as close in the table as it can be. If there
/// are none, it leaves them as they were.
fn pair_strangers(bots: &mut [usize], met: &BTreeSet<(usize, usize)>, patience: &mut u32) -> bool {
    for partner in 1..bots.len() {
        if *patience == 0 || met.contains(&(bots[0], bots[partner])) {
            continue;
        }
        *patience -= 1;
        bots[1..=partner].rotate_right(1);
        if pair_strangers(&mut bots[2..], met, patience) {
            return true;
        }
        bots[1..=partner].rotate_left(1);
    }
    bots.is_empty()
}
