//! Keeps a record of each rival, and puts a price on life, money and time for the tactics.

use std::collections::BTreeMap;

use botyard_core::{Rng, Start};

use super::habits::Habits;
use super::tactics::{self, Foe, Prices, Tactics, Task};
use crate::bots::flood::Field;
use crate::bots::melee::{self, ME, Melee, Step};
use crate::bots::scout::Scout;
use crate::{Action, Command, Courier, Event, Obs, RobotId};

/// The share of its weight that a package knocked from a rival is worth, and what it adds if it can be lifted.
const SPILT: f32 = 0.15;
const LIFTABLE: f32 = 0.7;
/// The share of its weight that one knocked from us costs.
const FUMBLED: f32 = 0.8;
/// A death costs the robot its share of what is left and gives it to a rival, and is feared by this much more.
const FEAR: f32 = 1.5;
/// All the money that deliveries will not need is worth this share of a death.
const THRIFT: f32 = 0.3;
/// Over this many turns of a scuffle, loot that it has failed to keep stops tempting it and time grows dear.
const PATIENCE: f32 = 16.0;

/// What the plans say of the game to come.
#[derive(Clone, Copy, Default)]
pub struct Prospects {
    /// The weight that the robot delivers in a turn, or 0 before its first plan.
    pub rate: f32,
    /// The weight that it knows or guesses to be lying about.
    pub lying: f32,
    pub task: Option<Task>,
}

/// The last turn, if one rival alone was near.
struct Bout {
    rival: RobotId,
    crowd: Melee,
    step: Step,
    bid: i64,
    /// Whether our command would show if it ran.
    handled: bool,
}

pub struct Fighter {
    habits: BTreeMap<RobotId, Habits>,
    purse: u32,
    bout: Option<Bout>,
    /// Goes up on each turn of a scuffle and down on each quiet one. A delivery clears it.
    harried: u32,
    score: u64,
    rng: Rng,
}

impl Fighter {
    pub fn new(start: &Start<Courier>) -> Self {
        let (purse, rng) = (start.brief.money, start.seed.stream("bids", 0));
        Self { habits: BTreeMap::new(), purse, bout: None, harried: 0, score: 0, rng }
    }

    pub fn learn(&mut self, scout: &Scout, obs: &Obs) {
        let bout = self.bout.take();
        for rival in obs.rivals() {
            let habits = self.habits.entry(rival.id).or_insert_with(|| Habits::new(self.purse));
            if let Some(bout) = bout.as_ref().filter(|bout| bout.rival == rival.id) {
                let mut events = obs.me().into_iter().flat_map(|me| &me.events);
                let picked = events.any(|event| matches!(event, Event::Pick(_)));
                habits.learn(scout.board(), &bout.crowd, (bout.step, bout.bid), |end| {
                    end.crowd.at[..2] == [obs.at, rival.at]
                        && end.crowd.alive.contains(ME)
                        && (!bout.handled || end.handled.contains(ME) == picked)
                });
            }
            let was_shoved = bout.as_ref().is_some_and(|bout| {
                bout.rival == rival.id
                    && bout.step.is_some_and(|way| bout.crowd.at[ME].toward(way) == bout.crowd.at[1])
            });
            habits.watch(scout, rival, was_shoved);
        }
    }

    pub fn act(
        &mut self,
        scout: &Scout,
        obs: &Obs,
        from_goal: &Field,
        planned: &Command,
        prospects: Prospects,
    ) -> Action {
        let mut rivals = melee::neighbours(obs, tactics::RANGE);
        // Each further rival makes a melee twenty times the work, so only those that can touch us get a place.
        let touching = rivals.iter().filter(|rival| rival.at.distance(obs.at) <= 2).count();
        rivals.truncate(touching.max(2));
        rivals.retain(|rival| scout.can_reach(rival.at));
        if std::mem::replace(&mut self.score, scout.known.score()) < self.score {
            self.harried = 0;
        }
        if rivals.is_empty() {
            self.harried = self.harried.saturating_sub(1);
            return planned.clone().bidding(1);
        }
        self.harried += u32::from(touching > 0);
        let (prices, share) = self.prices(scout, obs, prospects);
        let foe = |rival| {
            let cargo = Vec::from_iter(scout.cargo_of(rival));
            let load: f32 = cargo.iter().sum();
            let liftable: f32 = cargo.iter().filter(|&&weight| weight <= obs.room() as f32).sum();
            let loot = (LIFTABLE * liftable + SPILT * load) / cargo.len().max(1) as f32;
            let loot = loot * (1.0 - self.harried as f32 / PATIENCE).max(0.0);
            let kill = (load + 2.0 * share) / obs.rivals().count() as f32;
            Foe {
                habits: &self.habits[&rival.id],
                kill,
                loot,
                packages: cargo.len(),
                room: obs.capacity as f32 - load,
            }
        };
        let (planned_step, stay) = match planned {
            Command::Move(direction) => (Some(*direction), Command::WAIT),
            handling => (None, handling.clone()),
        };
        let (foes, crowd) = (rivals.iter().copied().map(foe).collect(), melee::melee(obs, &rivals));
        let (task, is_laden) = (prospects.task, !obs.carrying.is_empty());
        let tactics =
            Tactics { board: scout.board(), from_goal, task, is_laden, prices, foes, money: obs.money };
        let (step, mut bid) = tactics.decide(crowd, planned_step);
        if bid > 4 {
            // So that a rival cannot learn to beat it by one.
            bid += self.rng.below(bid as usize / 4) as i64;
        }
        if let [rival] = rivals[..] {
            let handled = step.is_none() && matches!(stay, Command::Pick(_));
            self.bout = Some(Bout { rival: rival.id, crowd, step, bid, handled });
        }
        step.map_or(stay, Command::Move).bidding(bid)
    }

    /// The prices, and the weight that each robot can still expect to pick up.
    fn prices(&self, scout: &Scout, obs: &Obs, prospects: Prospects) -> (Prices, f32) {
        let (money, capacity) = (obs.money.max(1) as f32, obs.capacity.max(1) as f32);
        let (rate, lying) = match prospects.rate {
            0.0 => {
                let span = f32::from(scout.board().width() + scout.board().height());
                (capacity / span, capacity * scout.new_bases().count() as f32)
            }
            rate => (rate, prospects.lying),
        };
        let share = (lying / obs.robots.len() as f32).min(rate * money);
        let ahead = share + obs.load as f32;
        let death = FEAR * (ahead + share + scout.usual_weight().max(1.0));
        // Money that the rest of the game needs is worth what it would deliver. The remainder is only for fights.
        let spare = money - 1.5 * ahead / rate;
        let price = if spare > 0.0 { rate.min(THRIFT * death / spare) } else { rate };
        let usual = if obs.carrying.is_empty() {
            scout.usual_weight()
        } else {
            obs.load as f32 / obs.carrying.len() as f32
        };
        let fumble = FUMBLED * usual + rate;
        let turn = rate * (3.0 * self.harried as f32 / PATIENCE - 0.5).max(1.0);
        (Prices { turn, money: price, death, fumble }, share)
    }
}
