use std::ops::ControlFlow;

use botyard_core::math::libm;
use botyard_core::{Params, Seed};
use botyard_league::rating::ELO;
use botyard_league::{Court, Deliver, Fixture, Format, LeagueError, Seeding, Tournament, TournamentResult};
use botyard_runner::{BotResult, Ending, MatchResult};

/// Each bot's showing in a match is its Elo plus Gumbel noise, so that pairs obey Bradley-Terry exactly.
#[derive(Clone)]
pub struct Simulation {
    pub elos: Vec<f64>,
    /// The chance that the later matches on a seed go exactly as its first did, as between deterministic bots.
    pub echo: f64,
    /// Even bots draw this often. Draws come out of wins and losses alike, so expected scores stay as they were.
    pub draws: f64,
    pub bonus: fn(&Params) -> f64,
    pub played: Vec<Fixture>,
    /// It fails after this many more matches.
    pub fuse: usize,
}

impl Simulation {
    pub fn of(elos: &[f64]) -> Self {
        Self {
            elos: elos.into(),
            echo: 0.0,
            draws: 0.0,
            bonus: |_| 0.0,
            played: Vec::new(),
            fuse: usize::MAX,
        }
    }

    pub fn names(&self) -> Vec<String> {
        (0..self.elos.len()).map(|bot| format!("bot{bot}")).collect()
    }

    pub fn tournament(&mut self, format: Format, games: u32, seed: u128) -> TournamentResult {
        Tournament { names: &self.names(), format, games, seeding: seeding(seed) }.play(self).unwrap()
    }

    fn result(&self, fixture: &Fixture) -> MatchResult {
        let elo = |seat: usize| {
            self.elos[fixture.entrants[seat]] + fixture.params.get(seat).map_or(0.0, self.bonus)
        };
        let seats = 0..fixture.entrants.len();
        let seating = seats.clone().fold(0, |hash: u64, seat| {
            hash.wrapping_mul(1009) ^ fixture.entrants[seat] as u64 ^ elo(seat).to_bits()
        });
        let echoes = self.echo > 0.0 && fixture.seed.stream("echo", 0).chance(self.echo);
        let mut rng = fixture.seed.stream("luck", if echoes { 0 } else { seating });
        let (mut order, mut showings) = (Vec::from_iter(seats.clone()), vec![0.0; seats.len()]);
        order.sort_by_key(|&seat| fixture.entrants[seat]);
        for seat in order {
            showings[seat] = elo(seat) / ELO - libm::log(-libm::log(rng.between(0.0, 1.0)));
        }
        if self.draws > 0.0 {
            let expected = botyard_league::rating::expected_score((elo(0) - elo(1)) / ELO);
            let share = if showings[0] > showings[1] { expected } else { 1.0 - expected };
            if rng.chance(self.draws * expected.min(1.0 - expected) / share) {
                showings.fill(0.0);
            }
        }
        let bot = |seat: usize| BotResult {
            name: format!("bot{}", fixture.entrants[seat]),
            rank: Some(1 + showings.iter().filter(|&&other| other > showings[seat]).count() as u32),
            score: Some(0),
            ..BotResult::default()
        };
        let (game, seed, digest) = ("simulation".into(), fixture.seed, rng.bits());
        MatchResult {
            game,
            rules: 1,
            seed,
            steps: 1,
            digest,
            repeatable: true,
            ended: Ending::Decided,
            bots: seats.map(bot).collect(),
        }
    }
}

impl Court for Simulation {
    fn run(
        &mut self,
        count: u64,
        fixture: &dyn Fn(u64) -> Fixture,
        deliver: Deliver,
    ) -> Result<(), LeagueError> {
        for fixture in (0..count).map(fixture) {
            self.fuse = self.fuse.checked_sub(1).ok_or(LeagueError::Refused("the fuse blew".into()))?;
            let result = self.result(&fixture);
            self.played.push(fixture.clone());
            if deliver(fixture, result)? == ControlFlow::Break(()) {
                break;
            }
        }
        Ok(())
    }
}

pub fn seeding(seed: u128) -> Seeding<'static> {
    Seeding { seed: Seed(seed), maps: &[None] }
}
