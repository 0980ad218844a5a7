//! Close quarters: looks some turns ahead at what each move and bid is worth, in points.

use std::collections::BTreeMap;

use super::habits::{self, Habits};
use crate::board::tile;
use crate::bots::flood::Field;
use crate::bots::melee::{self, Ending, ME, MOST_ROBOTS, Melee, Odds, STEPS, Step};
use crate::{Board, Direction, Square};

/// A rival further off than this cannot touch the robot within two turns.
pub const RANGE: u32 = 4;
/// How far from the robot a look ahead may need the distance to the goal.
pub const FURTHEST: u32 = 10;
/// A line of pushes longer than this is not worth starting.
const LONGEST_LINE: usize = 8;
/// The turns after this one that are played out against a single rival.
const FURTHER_TURNS: u8 = 2;
/// What is expected of a later turn counts for this share, so that it does not put off what it can do now.
const LATER: f32 = 0.9;
/// The share of a task's weight that is gained by getting it done, and lost if a rival picks there first.
const SECURED: f32 = 0.3;
const FORESTALLED: f32 = 0.5;

/// What things are worth now, in points.
#[derive(Clone, Copy)]
pub struct Prices {
    pub turn: f32,
    pub money: f32,
    pub death: f32,
    pub fumble: f32,
}

/// What is to be picked or delivered at the goal.
#[derive(Clone, Copy)]
pub struct Task {
    pub picks: bool,
    pub weight: f32,
}

pub struct Foe<'a> {
    pub habits: &'a Habits,
    pub kill: f32,
    /// The worth of making it drop one package, and how many it has.
    pub loot: f32,
    pub packages: usize,
    /// The weight that it can still pick up, at a guess.
    pub room: f32,
}

pub struct Tactics<'a> {
    pub board: &'a Board,
    pub from_goal: &'a Field,
    pub task: Option<Task>,
    pub is_laden: bool,
    pub prices: Prices,
    pub foes: Vec<Foe<'a>>,
    pub money: u32,
}

/// A moment in a look ahead.
#[derive(Clone, Copy)]
struct Moment {
    crowd: Melee,
    /// Whether the goal has been seen to. The next is not known, so any move then counts as progress.
    is_done: bool,
    /// How often the nearest rival has been pushed.
    robbed: u8,
    turns_left: u8,
}

type Memory = BTreeMap<(Square, Square, bool, u8, u8), f32>;
/// Each bid worth trying, with the chance that it goes before any one rival.
type Ladder = Vec<(i64, f32)>;

struct Look<'a> {
    tactics: &'a Tactics<'a>,
    /// By foe, and then by stakes.
    ladders: Vec<[Ladder; 3]>,
    memory: Memory,
}

impl Tactics<'_> {
    /// Takes `planned` unless another step is better.
    pub fn decide(&self, crowd: Melee, planned: Step) -> (Step, i64) {
        let ladder = |habits: &Habits, stakes| {
            // One more than a power of two beats all of a band.
            let raises =
                (0..30).map(|power| (1 << power) + 1).take_while(|&bid| bid <= i64::from(self.money / 2));
            let bids =
                [1, -1].into_iter().chain(raises.flat_map(|bid| [bid, -bid]).filter(|&bid| bid > -100));
            bids.map(|bid| (bid, habits.chance_first(stakes, bid))).collect()
        };
        let stakes = [habits::Stakes::Near, habits::Stakes::Touching, habits::Stakes::Deadly];
        let ladders = self.foes.iter().map(|foe| stakes.map(|stakes| ladder(foe.habits, stakes))).collect();
        let turns_left = if self.foes.len() == 1 { FURTHER_TURNS } else { 0 };
        let now = Moment { crowd, is_done: false, robbed: 0, turns_left };
        Look { tactics: self, ladders, memory: Memory::new() }.best(now, Some(planned)).1
    }
}

impl Look<'_> {
    /// Worth is counted from 0 for going on unhindered. `planned` is given for the turn at hand.
    fn best(&mut self, now: Moment, planned: Option<Step>) -> (f32, (Step, i64)) {
        let Tactics { board, foes, prices, .. } = self.tactics;
        let mut odds = [Odds::default(); MOST_ROBOTS];
        for (robot, foe) in (1..).zip(foes) {
            odds[robot] = foe.habits.odds(board, &now.crowd, robot, planned.is_some());
        }
        let mut best = (f32::NEG_INFINITY, (None, 1));
        for step in STEPS.into_iter().filter(|&step| melee::is_sane(board, &now.crowd, ME, step)) {
            let by_place =
                melee::weigh(board, &now.crowd, &odds, step, &mut |end| self.value(now, step, end));
            let loyalty = if planned == Some(step) { 0.01 * prices.turn } else { 0.0 };
            let (worth, bid) = self.best_bid(&now.crowd, &by_place[..=foes.len()]);
            if worth + loyalty > best.0 {
                best = (worth + loyalty, (step, bid));
            }
        }
        best
    }

    fn best_bid(&self, crowd: &Melee, by_place: &[f32]) -> (f32, i64) {
        let Tactics { board, prices, .. } = self.tactics;
        let mut ladders = [&self.ladders[0][0]; MOST_ROBOTS - 1];
        for (robot, by_stakes) in (1..).zip(&self.ladders) {
            ladders[robot - 1] = &by_stakes[habits::stakes(board, crowd, robot) as usize];
        }
        let mut best = (f32::NEG_INFINITY, 1);
        for (rung, &(bid, _)) in ladders[0].iter().enumerate() {
            // Each rival in turn is settled to be after us or before us, which moves us down a place.
            let mut worths = [0.0; MOST_ROBOTS];
            worths[..by_place.len()].copy_from_slice(by_place);
            for (settled, ladder) in ladders[..self.ladders.len()].iter().enumerate() {
                for place in 0..by_place.len() - 1 - settled {
                    worths[place] += (1.0 - ladder[rung].1) * (worths[place + 1] - worths[place]);
                }
            }
            let worth = worths[0] - prices.money * (bid.abs() - 1) as f32;
            best = if worth > best.0 { (worth, bid) } else { best };
        }
        best
    }

    fn value(&mut self, before: Moment, step: Step, end: &Ending) -> f32 {
        let Tactics { from_goal, prices, foes, task, is_laden, .. } = self.tactics;
        if !end.crowd.alive.contains(ME) {
            return -prices.death;
        }
        let [was, is] =
            [before.crowd.at[ME], end.crowd.at[ME]].map(|at| from_goal.steps(at).unwrap_or(0) as f32);
        let task = task.filter(|_| !before.is_done);
        let works = task.filter(|_| was == 0.0 && end.handled.contains(ME));
        let progress = match before.is_done {
            true => f32::from(step.is_some() && end.pushes[ME] == 0),
            false if works.is_some() => 1.0,
            false => was - is,
        };
        let mut value = prices.turn * (progress - 1.0) + works.map_or(0.0, |task| SECURED * task.weight);
        if *is_laden || before.is_done || works.is_some() {
            value -= prices.fumble * f32::from(end.pushes[ME]);
        }
        for (robot, foe) in (1..).zip(foes) {
            let is_at_goal = from_goal.steps(before.crowd.at[robot]) == Some(0);
            if let Some(task) = task.filter(|task| task.picks && is_at_goal && end.handled.contains(robot)) {
                value -= FORESTALLED * task.weight.min(foe.room.max(0.0));
            }
            let packages = foe.packages.saturating_sub(before.robbed.into());
            value += match end.crowd.alive.contains(robot) {
                // What it drops against a wall stays under it.
                true if end.crowd.at[robot] == before.crowd.at[robot] => 0.0,
                true => foe.loot * packages.min(end.pushes[robot].into()) as f32,
                false => foe.kill,
            };
        }
        let is_done = before.is_done || works.is_some() || task.is_none() && is == 0.0;
        let robbed = (before.robbed + end.pushes[1]).min(foes[0].packages.min(3) as u8);
        value + LATER * self.outlook(Moment { crowd: end.crowd, is_done, robbed, ..before })
    }

    fn outlook(&mut self, now: Moment) -> f32 {
        let [us, it, ..] = now.crowd.at;
        let Some(turns_left) = now.turns_left.checked_sub(1) else {
            return now.crowd.alive.iter().skip(1).map(|robot| self.standoff(&now.crowd, robot)).sum();
        };
        if !now.crowd.alive.contains(1) || us.distance(it) > RANGE {
            return 0.0;
        }
        let key = (us, it, now.is_done, now.robbed, turns_left);
        if let Some(&known) = self.memory.get(&key) {
            return known;
        }
        let worth = self.best(Moment { turns_left, ..now }, None).0;
        self.memory.insert(key, worth);
        worth
    }

    /// The worth of standing next to a rival, where whoever keeps winning the bid can push the other in a line.
    fn standoff(&self, crowd: &Melee, robot: usize) -> f32 {
        let Tactics { board, prices, foes, .. } = self.tactics;
        let (us, it) = (crowd.at[ME], crowd.at[robot]);
        let Some(way) = Direction::ALL.into_iter().find(|&way| us.toward(way) == it) else { return 0.0 };
        let pushes_to_drown = |from: Square, way: Direction| {
            let line = std::iter::successors(Some(from.toward(way)), |at| Some(at.toward(way)));
            let shore = (1..=LONGEST_LINE).zip(line).find(|&(_, at)| !board.is_land(at));
            shore.filter(|&(_, at)| board.tile(at) == tile::WATER).map(|(pushes, _)| pushes)
        };
        let (attack, danger) = (pushes_to_drown(it, way), pushes_to_drown(us, way.opposite()));
        if attack.is_none() && danger.is_none() {
            return 0.0;
        }
        let worth = |&(bid, first): &(i64, f32)| {
            let run = |chance: f32, pushes: usize| (0..pushes).map(|_| chance).product::<f32>();
            let cost = prices.money * (bid.abs() - 1) as f32;
            let gain = attack.map_or(0.0, |pushes| {
                run(first * LATER, pushes) * foes[robot - 1].kill - pushes as f32 * (cost + 2.0 * prices.turn)
            });
            gain.max(-cost) - danger.map_or(0.0, |pushes| run(1.0 - first, pushes) * prices.death)
        };
        let ladder = &self.ladders[robot - 1][habits::Stakes::Deadly as usize];
        ladder.iter().filter(|(bid, _)| *bid > 0).map(worth).fold(f32::NEG_INFINITY, f32::max)
    }
}
