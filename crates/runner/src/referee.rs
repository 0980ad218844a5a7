use botyard_core::cache::prefetch;
use botyard_core::{Correction, Digest, FaultKind, Game, Input, Report, Seat, Seed, SetupError, Team};

use crate::{BotResult, Ending, FirstCorrection, FirstFault, MatchResult};

/// Feeds inputs to a game and keeps the score sheet. Live play and verification both go through it.
#[derive(Clone)]
pub(crate) struct Referee<G: Game> {
    pub game: G,
    pub teams: Vec<Team>,
    pub step: u32,
    /// What the latest call to `equip` or `apply` reported.
    pub report: Report,
    /// Whether any bot has had a fault or a correction.
    pub blemished: bool,
    seed: Seed,
    digest: Digest,
    fingerprint: u64,
    pub bots: Vec<BotResult>,
}

impl<G: Game> Referee<G> {
    /// `names` is indexed by team, and `teams` by seat.
    pub fn new(
        config: &G::Config,
        names: Vec<String>,
        teams: Vec<Team>,
        seed: Seed,
    ) -> Result<Self, SetupError> {
        let mut referee = Self {
            game: G::new(config, &teams, seed)?,
            teams,
            step: 0,
            report: Report::default(),
            blemished: false,
            seed,
            digest: Digest::default(),
            fingerprint: 0,
            bots: names.into_iter().map(|name| BotResult { name, ..BotResult::default() }).collect(),
        };
        referee.seal();
        Ok(referee)
    }

    pub fn equip(&mut self, seat: Seat, setup: Option<&G::Setup>, slips: Vec<String>) {
        self.report.corrections.clear();
        slips.into_iter().for_each(|slip| self.report.correct(seat, slip));
        if let Some(setup) = setup {
            self.game.equip(seat, setup, &mut self.report);
        }
        self.count_corrections();
    }

    pub fn count_fault(&mut self, seat: Seat, kind: FaultKind, detail: Option<&str>) {
        self.blemished = true;
        let bot = &mut self.bots[self.teams[seat]];
        bot.faults.add(kind, 1);
        bot.first_fault.get_or_insert_with(|| FirstFault {
            seat,
            step: self.step,
            kind,
            detail: detail.map(Into::into),
        });
    }

    /// `slips` are corrections made before the rules saw the inputs.
    #[inline]
    pub fn apply(&mut self, inputs: &[Input<G::Action>], slips: &mut Vec<Correction>) {
        self.report.corrections.clear();
        if !slips.is_empty() {
            slips.drain(..).for_each(|slip| self.report.correct(slip.seat, slip.cause));
        }
        for (input, &team) in inputs.iter().zip(&self.teams) {
            self.bots[team].commands += u64::from(matches!(input, Input::Act { .. }));
        }
        self.game.step(inputs, &mut self.report);
        self.count_corrections();
        self.seal();
        self.step += 1;
    }

    #[inline]
    pub fn prefetch(&self) {
        self.game.prefetch();
        self.digest.prefetch();
        prefetch(&self.teams[..]);
        self.bots.iter().for_each(|bot| prefetch(&bot.commands));
    }

    /// The part of the digest that a replay keeps for each step.
    pub fn check(&self) -> u16 {
        self.fingerprint as u16
    }

    pub fn result(&self, repeatable: bool, stopped: bool) -> MatchResult {
        let outcome = self.game.outcome().filter(|_| !stopped);
        let mut bots = self.bots.clone();
        for (bot, placing) in bots.iter_mut().zip(outcome.iter().flat_map(|outcome| &outcome.placings)) {
            (bot.rank, bot.score) = (Some(placing.rank), Some(placing.score));
        }
        MatchResult {
            game: G::INFO.id.into(),
            rules: G::INFO.rules,
            seed: self.seed,
            steps: self.step,
            digest: self.fingerprint,
            repeatable,
            ended: match outcome {
                Some(outcome) if outcome.by_limit => Ending::Limit,
                Some(_) => Ending::Decided,
                None => Ending::Stopped,
            },
            bots,
        }
    }

    #[inline]
    fn seal(&mut self) {
        self.game.digest(&mut self.digest);
        self.fingerprint = self.digest.seal();
    }

    #[inline]
    fn count_corrections(&mut self) {
        for &Correction { seat, ref cause } in &self.report.corrections {
            self.blemished = true;
            let bot = &mut self.bots[self.teams[seat]];
            bot.corrections += 1;
            bot.first_correction.get_or_insert_with(|| FirstCorrection {
                seat,
                step: self.step,
                cause: cause.clone(),
            });
        }
    }
}

/// The team of each seat, if the game takes such a line-up. A team's seats are next to each other.
pub(crate) fn seating<G: Game>(teams: usize, team_size: usize) -> Result<Vec<Team>, SetupError> {
    let range = |range: std::ops::RangeInclusive<usize>| match range.into_inner() {
        (low, high) if low == high => low.to_string(),
        (low, high) => format!("{low} to {high}"),
    };
    let id = G::INFO.id;
    if !G::INFO.teams.contains(&teams) {
        return Err(SetupError(format!("{id} takes {} bots, not {teams}", range(G::INFO.teams))));
    }
    if !G::INFO.team_size.contains(&team_size) {
        return Err(SetupError(format!(
            "{id} takes a team size of {}, not {team_size}",
            range(G::INFO.team_size)
        )));
    }
    Ok((0..teams * team_size).map(|seat| seat / team_size).collect())
}
