//! A turn, in the order of RULES.md.

use std::cmp::Reverse;

use botyard_core::scene::Scene;
use botyard_core::{
    Digest, Game, GameJson, Info, Input, Limits, NoSetup, Outcome, Report, Rng, Seat, SeatSet, Seed,
    SetupError, Team,
};

use crate::action::{Action, Command, PackageId};
use crate::board::Direction;
use crate::config::Config;
use crate::freight::Place;
use crate::logs::minutes;
use crate::view::{self, Brief, Obs};
use crate::world::{Death, Deed, World};
use crate::{draw, film, scenario};

#[derive(Clone)]
pub struct Courier {
    pub(crate) world: World,
    max_turns: u32,
    luck: Rng,
    /// This turn's bidders, in the order of play.
    pub(crate) queue: Vec<Seat>,
}

impl Game for Courier {
    const INFO: Info = Info {
        id: "courier",
        title: "Courier",
        summary: "Robots bid for the right to move first, deliver packages and push each other into the water",
        rules: 1,
        teams: 1..=SeatSet::CAPACITY,
        team_size: 1..=1,
        step_seconds: 0.2,
        // One turn may list every package, or need a search of a million squares, and a fault kills.
        limits: Limits { turn_ms: 5000, turn_work: 5_000_000_000, reply_bytes: 256 << 10, ..Limits::USUAL },
    };
    type Config = Config;
    type Brief = Brief;
    type Setup = NoSetup;
    type Obs = Obs;
    type Action = Action;

    fn new(config: &Config, teams: &[Team], seed: Seed) -> Result<Self, SetupError> {
        let opening = scenario::opening(config, teams.len(), seed)?;
        Ok(Self { max_turns: config.max_turns, ..Self::in_world(World::new(opening), seed) })
    }

    fn brief(&self, seat: Seat) -> Brief {
        let World { board, robots, capacity, purse, .. } = &self.world;
        Brief { board: board.clone(), id: robots[seat].id, capacity: *capacity, money: *purse }
    }

    #[inline]
    fn to_act(&self) -> SeatSet {
        self.world.crowd.alive
    }

    fn is_out(&self, seat: Seat) -> bool {
        !self.world.crowd.alive.contains(seat)
    }

    #[inline]
    fn observe(&self, seat: Seat, obs: &mut Obs) {
        view::observe(&self.world, seat, obs);
    }

    fn is_finite(_: &Action) -> bool {
        true
    }

    fn step(&mut self, inputs: &[Input<Action>], report: &mut Report) {
        self.world.begin_turn();
        self.charge_bids(inputs, report);
        self.queue_by_descending_bid();
        for place in 0..self.queue.len() {
            let seat = self.queue[place];
            if let (Input::Act { action, .. }, true) = (&inputs[seat], self.world.crowd.may_act(seat)) {
                match &action.command {
                    Command::Move(direction) => self.walk(seat, *direction),
                    Command::Pick(ids) => self.pick(seat, ids, report),
                    Command::Drop(ids) => self.put_down(seat, ids, report),
                }
            }
        }
        if let Some(film) = &mut report.film {
            film::turn(&self.world, film);
        }
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        let played_out = self.world.freight.left() == 0 || self.world.crowd.alive.is_empty();
        let out_of_time = self.max_turns != 0 && self.world.turn >= self.max_turns;
        (played_out || out_of_time).then(|| self.world.standings(!played_out))
    }

    /// A digest runs on from step to step, so the opening and each turn's changes cover the whole state.
    fn digest(&self, digest: &mut Digest) {
        let world = &self.world;
        if world.turn == 0 {
            digest_opening(world, digest);
        }
        for seat in world.began_turn.iter() {
            let (robot, at) = (&world.robots[seat], world.crowd.at[seat]);
            digest.int(u64::from(robot.money) << 32 | u64::from(at.x) << 16 | u64::from(at.y));
            digest.int(robot.score << 1 | u64::from(robot.death.is_some()));
            for deed in &robot.deeds {
                if let Deed::Picked(id) | Deed::Dropped(id) | Deed::Delivered(id) = *deed {
                    digest.int(id.into());
                }
            }
        }
    }

    fn draw(&self, scene: &mut Scene) {
        draw::scene(&self.world, scene);
    }

    fn backdrop(&self, scene: &mut Scene) {
        draw::board(&self.world.board, scene);
    }

    fn minutes(&self) -> Option<GameJson> {
        let world = &self.world;
        Some(if world.turn == 0 { minutes::of_opening(world) } else { minutes::of_turn(world, &self.queue) })
    }
}

impl Courier {
    pub(crate) fn in_world(world: World, seed: Seed) -> Self {
        Self { world, max_turns: 0, luck: seed.stream("luck", 0), queue: Vec::new() }
    }

    fn charge_bids(&mut self, inputs: &[Input<Action>], report: &mut Report) {
        self.queue.clear();
        for seat in self.world.crowd.alive.iter() {
            let money = u64::from(self.world.robots[seat].money);
            let death = match inputs[seat] {
                Input::Act { action: Action { bid: 0, .. }, .. } => {
                    report.correct(seat, "a bid of 0 is not allowed, and kills the robot");
                    Death::ZeroBid
                }
                Input::Act { action: Action { bid, .. }, .. } if bid.unsigned_abs() <= money => {
                    self.world.pay(seat, bid);
                    self.queue.push(seat);
                    continue;
                }
                Input::Act { action: Action { bid, .. }, .. } => {
                    // With no money left there was no better bid, so that is no mistake.
                    if money > 0 {
                        report.correct(seat, format!("a bid of {bid} with {money} left kills the robot"));
                    }
                    Death::Overbid
                }
                Input::Failed(kind) => Death::Fault(kind),
                Input::Idle => Death::Unexplained,
            };
            self.world.apply(seat, Deed::Died(death));
        }
    }

    /// A shuffle and then a stable sort, so that ties fall at random.
    fn queue_by_descending_bid(&mut self) {
        scenario::shuffle(&mut self.queue, &mut self.luck);
        self.queue.sort_by_key(|&seat| Reverse(self.world.robots[seat].bid));
    }

    fn walk(&mut self, seat: Seat, direction: Direction) {
        let world = &mut self.world;
        world.robots[seat].facing = direction;
        let shove = world.crowd.foresee(&world.board, seat, direction);
        for pushed in shove.pushed.iter() {
            world.apply(pushed, Deed::Pushed(direction, Some(seat)));
            let count = world.freight.carried_by(pushed).len();
            if count > 0 {
                let fumbled = world.freight.carried_by(pushed).nth(self.luck.below(count));
                world.apply(pushed, Deed::Dropped(fumbled.expect("it is among those counted").id));
            }
        }
        shove.moved.iter().for_each(|mover| world.apply(mover, Deed::Moved(direction)));
        shove.drowned.iter().for_each(|victim| world.apply(victim, Deed::Died(Death::Drowned)));
    }

    fn pick(&mut self, seat: Seat, ids: &[PackageId], report: &mut Report) {
        let (world, mut skipped) = (&mut self.world, Skipped::default());
        let here = Place::Lying(world.crowd.at[seat]);
        // A robot that shares its square with another may be beaten to a package through no slip of its own.
        let is_sharing = |world: &World, rival: Seat| {
            rival != seat && matches!(world.robots[rival].deeds.first(), Some(Deed::Picked(_)))
        };
        for &id in ids {
            match world.freight.find(id) {
                Some((package, place)) if place == here => {
                    if world.freight.load(seat) + u64::from(package.weight) <= world.capacity.into() {
                        world.apply(seat, Deed::Picked(id));
                    } else {
                        skipped.note(id, "does not fit");
                    }
                }
                Some((_, Place::Carried(rival)))
                    if Place::Lying(world.crowd.at[rival]) == here && is_sharing(world, rival) => {}
                _ => skipped.note(id, "is not here"),
            }
        }
        skipped.report(seat, "Pick", report);
    }

    fn put_down(&mut self, seat: Seat, ids: &[PackageId], report: &mut Report) {
        let (world, mut skipped) = (&mut self.world, Skipped::default());
        for &id in ids {
            match world.freight.find(id) {
                Some((package, place)) if place == Place::Carried(seat) => {
                    let arrived = package.to == world.crowd.at[seat];
                    world.apply(seat, if arrived { Deed::Delivered(id) } else { Deed::Dropped(id) });
                }
                _ => skipped.note(id, "is not carried"),
            }
        }
        skipped.report(seat, "Drop", report);
    }
}

/// The packages that one command named in vain. They make one correction, however many they are.
#[derive(Default)]
struct Skipped {
    first: Option<(PackageId, &'static str)>,
    count: usize,
}

impl Skipped {
    fn note(&mut self, id: PackageId, reason: &'static str) {
        self.first.get_or_insert((id, reason));
        self.count += 1;
    }

    fn report(self, seat: Seat, verb: &str, report: &mut Report) {
        if let Some((id, reason)) = self.first {
            let others =
                if self.count > 1 { format!(", and {} more", self.count - 1) } else { String::new() };
            report.correct(seat, format!("{verb} skipped package {id}, which {reason}{others}"));
        }
    }
}

fn digest_opening(world: &World, digest: &mut Digest) {
    digest.int(u64::from(world.board.width()) << 32 | u64::from(world.capacity));
    for row in world.board.rows() {
        for tiles in row.as_bytes().chunks(8) {
            digest.int(tiles.iter().fold(0, |word, &tile| word << 8 | u64::from(tile)));
        }
    }
    for (at, package) in world.freight.consignments() {
        digest.int(u64::from(package.id) << 32 | u64::from(package.weight));
        let places = [at.x, at.y, package.to.x, package.to.y];
        digest.int(places.into_iter().fold(0, |word, place| word << 16 | u64::from(place)));
    }
}
