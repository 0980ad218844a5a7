//! A tournament is rounds of meetings. A meeting plays each of its seeds from every seat.

mod knockout;
mod swiss;

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use crate::standings::Table;
use crate::{Court, Fixture, LeagueError, Seeding, TournamentResult};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "format", rename_all = "kebab-case")]
pub enum Format {
    RoundRobin,
    /// The first bot meets each of the others.
    Gauntlet,
    Swiss {
        rounds: u32,
    },
    /// Bots are seeded in the order given.
    Knockout,
    FreeForAll {
        seats: usize,
    },
}

/// A tournament's schedule, as its manifest has it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Plan {
    #[serde(flatten)]
    pub format: Format,
    pub games: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Tournament<'a> {
    pub names: &'a [String],
    pub format: Format,
    /// Matches in each meeting, or for each bot in a free-for-all.
    pub games: u32,
    pub seeding: Seeding<'a>,
}

/// How a meeting of two went. A bye has one bot.
#[derive(Clone, Debug, Serialize)]
pub struct Meeting {
    pub bots: Vec<String>,
    /// A win is 1, and a draw a half.
    pub points: Vec<f64>,
    pub winner: Option<String>,
}

impl<'a> Tournament<'a> {
    pub fn matches(&self) -> u64 {
        let (bots, games) = (self.names.len() as u64, u64::from(self.games));
        match self.format {
            Format::RoundRobin => bots * (bots - 1) / 2 * games,
            Format::Gauntlet | Format::Knockout => (bots - 1) * games,
            Format::Swiss { rounds } => bots / 2 * u64::from(rounds) * games,
            Format::FreeForAll { seats } => {
                games.div_ceil(seats as u64) * bots.div_ceil(seats as u64) * seats as u64
            }
        }
    }

    pub fn play(self, court: &mut dyn Court) -> Result<TournamentResult, LeagueError> {
        let table = Table::new(self.names, self.seeding.maps, self.seeding.seed);
        let mut run = Run { plan: self, court, table, seeds_used: 0, rounds: Vec::new() };
        let (games, mut stages) = (u64::from(self.games), vec![0; self.names.len()]);
        match self.format {
            Format::RoundRobin => run.round(self.matches() / games, games, &pair_number, |_, _, _| ())?,
            Format::Gauntlet => {
                run.round(self.matches() / games, games, &|other| vec![0, other as usize + 1], |_, _, _| ())?
            }
            Format::FreeForAll { seats } => {
                run.round(
                    self.matches() / seats as u64,
                    seats as u64,
                    &|table| self.crowd(table, seats),
                    |_, _, _| (),
                )?;
            }
            Format::Swiss { rounds } => swiss::play(&mut run, rounds)?,
            Format::Knockout => stages = knockout::play(&mut run)?,
        }
        Ok(run.table.finish(run.rounds, |entrant| stages[entrant]))
    }

    /// Each pass shuffles all the bots and cuts them into tables. The last table is filled from the first.
    fn crowd(&self, table: u64, seats: usize) -> Vec<usize> {
        let tables = self.names.len().div_ceil(seats) as u64;
        let mut rng = self.seeding.seed.stream("tables", table / tables);
        let mut bots = Vec::from_iter(0..self.names.len());
        (1..bots.len()).for_each(|place| bots.swap(place, rng.below(place + 1)));
        bots.into_iter().cycle().skip((table % tables) as usize * seats).take(seats).collect()
    }
}

/// Pairs run (0,1), (0,2), (1,2), (0,3), …, so the later bot is a triangular root, and no list is needed.
fn pair_number(pair: u64) -> Vec<usize> {
    let later = (8 * pair + 1).isqrt().div_ceil(2);
    vec![(pair - later * (later - 1) / 2) as usize, later as usize]
}

struct Run<'a, 'c> {
    plan: Tournament<'a>,
    court: &'c mut dyn Court,
    table: Table<'a>,
    /// No two meetings share a seed, so their luck is independent.
    seeds_used: u64,
    rounds: Vec<Vec<Meeting>>,
}

/// What each of two bots took from their meeting: half points, and then the sum of the game's own scores.
type Takings = [(u64, i128); 2];

impl Run<'_, '_> {
    fn round(
        &mut self,
        meetings: u64,
        games: u64,
        line_up: &dyn Fn(u64) -> Vec<usize>,
        mut also: impl FnMut(usize, &Fixture, &botyard_runner::MatchResult),
    ) -> Result<(), LeagueError> {
        let (seeding, first_seed, table) = (self.plan.seeding, self.seeds_used, &mut self.table);
        let seats = line_up(0).len() as u64;
        let fixture = |index: u64| {
            let (meeting, game) = (index / games, index % games);
            let number = first_seed + meeting * games.div_ceil(seats) + game / seats;
            seeding.fixture(number, number, &line_up(meeting), (game % seats) as usize)
        };
        let mut delivered = 0;
        self.seeds_used += meetings * games.div_ceil(seats);
        self.court.run(meetings * games, &fixture, &mut |fixture, result| {
            table.add(&fixture, &result);
            also((delivered / games) as usize, &fixture, &result);
            delivered += 1;
            Ok(ControlFlow::Continue(()))
        })
    }

    /// Plays a round of duels and records it, with `judge` naming the winner of each by its place in the pair.
    fn duels(
        &mut self,
        pairs: &[[usize; 2]],
        byes: &[usize],
        judge: fn(Takings) -> Option<usize>,
    ) -> Result<Vec<Option<usize>>, LeagueError> {
        let mut takings = vec![Takings::default(); pairs.len()];
        let line_up = |pair: u64| pairs[pair as usize].to_vec();
        self.round(pairs.len() as u64, self.plan.games.into(), &line_up, |pair, fixture, result| {
            for (seat, bot) in result.bots.iter().enumerate() {
                let taken = &mut takings[pair][usize::from(fixture.entrants[seat] == pairs[pair][1])];
                taken.0 += result.winner().map_or(1, |winner| 2 * u64::from(winner == seat));
                taken.1 += i128::from(bot.score.unwrap_or(0));
            }
        })?;
        let winners = Vec::from_iter(
            pairs.iter().zip(&takings).map(|(pair, &taken)| judge(taken).map(|side| pair[side])),
        );
        let name = |bot: usize| self.plan.names[bot].clone();
        let meetings = pairs.iter().zip(&takings).zip(&winners).map(|((pair, taken), winner)| Meeting {
            bots: pair.map(name).into(),
            points: taken.map(|(half_points, _)| half_points as f64 / 2.0).into(),
            winner: winner.map(name),
        });
        let byes = byes.iter().map(|&bot| Meeting {
            bots: vec![name(bot)],
            points: vec![0.0],
            winner: Some(name(bot)),
        });
        self.rounds.push(meetings.chain(byes).collect());
        Ok(winners)
    }
}
