//! A match, turn by turn.

use botyard_core::scene::Scene;
use botyard_core::{
    Digest, FaultKind, Game, Info, Input, Limits, NoSetup, Outcome, Report, Rng, Seat, SeatSet, Seed,
    SetupError, Team,
};

use crate::action::Referee;
use crate::history::{Entry, Orders};
use crate::round::{Round, Verdict};
use crate::ruleset::Ruleset;
use crate::shared::Shared;
use crate::shot::{Effects, Shot};
use crate::terrain::Terrain;
use crate::view::{Brief, Obs};
use crate::weapons::{PerWeapon, Spec, Weapon};
use crate::{Action, Config, draw, film, maps, view};

#[derive(Clone, Debug)]
pub struct Artillery {
    pub(crate) rules: Shared<Ruleset>,
    pub(crate) specs: Shared<PerWeapon<Spec>>,
    pub(crate) match_ids: [String; 2],
    /// The ground on which each round begins.
    map: Terrain,
    /// Before and after the change, in m/s².
    pub(crate) winds: [f64; 2],
    gusts: Rng,
    /// Spawn places and first movers.
    openings: Rng,
    pub(crate) round: Round,
    pub(crate) tallies: [Tally; 2],
    is_over: bool,
}

/// What a seat carries from round to round.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub rounds_won: u32,
    knockouts: u32,
    pub damage_taken: u32,
}

impl Game for Artillery {
    const INFO: Info = Info {
        id: "artillery",
        title: "Artillery",
        summary: "Two tanks trade shells over destructible ground, in a wind that neither is told",
        rules: 1,
        teams: 2..=2,
        team_size: 1..=1,
        step_seconds: 0.25,
        limits: Limits { turn_ms: 5_000, turn_work: 1_000_000_000, ..Limits::USUAL },
    };

    type Config = Config;
    type Brief = Brief;
    type Setup = NoSetup;
    type Obs = Obs;
    type Action = Action;

    fn new(config: &Config, teams: &[Team], seed: Seed) -> Result<Self, SetupError> {
        if teams != [0, 1] {
            return Err(SetupError("artillery is for two bots with one tank each".into()));
        }
        config.check()?;
        let rules = Ruleset::new(config);
        let map = Terrain::new(maps::heights(config, seed), config.map_height);
        let mut weather = seed.stream("wind", 0);
        let mut ids = seed.stream("match id", 0);
        let mut openings = seed.stream("openings", 0);
        Ok(Self {
            round: Round::new(1, &rules, map.clone(), &mut openings),
            rules: Shared::new(rules),
            specs: Shared::new(config.weapons.specs()),
            match_ids: [(); 2].map(|()| format!("{:016x}", ids.bits())),
            map,
            winds: [(); 2].map(|()| weather.between(-config.max_wind, config.max_wind)),
            gusts: seed.stream("gusts", 0),
            openings,
            tallies: Default::default(),
            is_over: false,
        })
    }

    fn brief(&self, seat: Seat) -> Brief {
        view::brief(self, seat)
    }

    fn to_act(&self) -> SeatSet {
        if self.is_over { SeatSet::NONE } else { SeatSet::only(self.round.active) }
    }

    fn observe(&self, seat: Seat, obs: &mut Obs) {
        view::observe(self, seat, obs);
    }

    fn is_finite(action: &Action) -> bool {
        action.is_finite()
    }

    fn step(&mut self, inputs: &[Input<Action>], report: &mut Report) {
        if self.is_over {
            return;
        }
        let seat = self.round.active;
        let (action, fault) = match &inputs[seat] {
            Input::Act { action, .. } => (action, None),
            Input::Failed(kind) => (&Action::dud(seat), Some(*kind)),
            // A seat that was due and was not asked has not answered in time.
            Input::Idle => (&Action::dud(seat), Some(FaultKind::Timeout)),
        };
        let referee = Referee { seat, rules: &self.rules, specs: &self.specs, report };
        let (weapon, orders) = referee.grant(action, &mut self.round);
        self.round.tanks[seat].shield |= weapon == Weapon::Shield;
        film::preparation(report, self, weapon, &orders, fault);

        let shot = (weapon != Weapon::Shield).then(|| self.launch(weapon, &orders, fault.is_some()));
        let effects = shot.as_ref().map(|shot| self.resolve(shot, weapon, fault.is_some(), report));
        let entry =
            Entry::new(&self.round, weapon, orders, shot.as_ref(), &effects.unwrap_or_default(), fault);
        self.round.history.push(Shared::new(entry));

        match self.round.verdict(&self.rules) {
            Some(verdict) => self.end_round(verdict, report),
            None => (self.round.turn, self.round.active) = (self.round.turn + 1, 1 - seat),
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.is_over.then(|| {
            let [left, right] = self.tallies;
            let rounds_at_limit = self.rules.rounds - left.knockouts - right.knockouts;
            let by_limit = rounds_at_limit >= left.knockouts.abs_diff(right.knockouts).max(1);
            let merit = |tally: Tally| (tally.rounds_won, std::cmp::Reverse(tally.damage_taken));
            Outcome::ranked(&self.tallies.map(|tally| (merit(tally), i64::from(tally.rounds_won))), by_limit)
        })
    }

    fn digest(&self, digest: &mut Digest) {
        let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        let round = &self.round;
        digest.int(pair(round.number, round.turn));
        digest.int(pair(round.active as u32, round.in_sight.into()));
        digest.int(round.terrain.checksum());
        digest.int(self.wind().to_bits());
        for (tank, tally) in round.tanks.iter().zip(&self.tallies) {
            for number in [tank.position.x, tank.position.y, tank.turret, tank.driven_unseen] {
                digest.int(number.to_bits());
            }
            digest.int(pair(tank.hp, tank.gold));
            digest.int(pair(tank.ammo.heavy_shell, tank.ammo.dirt_bomb));
            digest.int(pair(tank.ammo.shield, tank.ammo.mirv));
            digest.int(pair(tank.shield.into(), tank.buried.into()));
            digest.int(pair(tally.rounds_won, tally.damage_taken));
        }
        // A shell that leaves the map changes nothing else.
        if let Some(end) = round.history.last().and_then(|entry| entry.projectile_path_tail.last()) {
            digest.int(end.x.to_bits());
            digest.int(end.y.to_bits());
        }
    }

    fn draw(&self, scene: &mut Scene) {
        draw::scene(self, scene);
    }
}

impl Artillery {
    /// The steady wind of this turn.
    pub(crate) fn wind(&self) -> f64 {
        self.winds[usize::from(self.rules.has_wind_changed(self.round.number, self.round.turn))]
    }

    fn launch(&mut self, weapon: Weapon, orders: &Orders, is_dud: bool) -> Shot {
        let gust = self.rules.gust;
        let wind = self.wind() + if gust > 0.0 { self.gusts.between(-gust, gust) } else { 0.0 };
        let muzzle = self.round.tanks[self.round.active].position;
        let trajectory = self.rules.trajectory(muzzle, orders.angle, orders.power, wind);
        let charge = if is_dud { Spec::default() } else { self.specs[weapon] };
        Shot::fly(&self.round, &self.rules, weapon, charge, trajectory)
    }

    fn resolve(&mut self, shot: &Shot, weapon: Weapon, is_dud: bool, report: &mut Report) -> Effects {
        let look = film::Look::of(weapon, is_dud);
        film::flight(report, self, shot, look);
        let effects = if is_dud { Effects::default() } else { shot.detonate(&mut self.round, &self.rules) };
        for (tally, harm) in self.tallies.iter_mut().zip(effects.harm) {
            tally.damage_taken += harm.damage;
        }
        film::impact(report, self, shot, look, &effects);
        effects
    }

    fn end_round(&mut self, verdict: Verdict, report: &mut Report) {
        if let Verdict::Knockout { winner } | Verdict::OnPoints { winner } = verdict {
            self.tallies[winner].rounds_won += 1;
            self.tallies[winner].knockouts += u32::from(verdict == Verdict::Knockout { winner });
        }
        film::verdict(report, self, verdict);
        self.is_over = self.round.number == self.rules.rounds;
        if !self.is_over {
            self.round = Round::new(self.round.number + 1, &self.rules, self.map.clone(), &mut self.openings);
        }
    }
}
