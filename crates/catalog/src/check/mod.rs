//! Plays a bot through ordinary and edge situations, and reports what went wrong. docs/starters.md describes it.

mod cases;
mod cause;
mod probe;
mod report;
mod trial;

use botyard_core::{Seed, SetupError};
use botyard_runner::replay::{Replay, ReplayError};
use botyard_runner::{AnyGame, Entrant, PlayError, Settings, Timeout, did_you_mean};

use self::cases::{Case, Twist};
use self::cause::Trouble;
pub use self::cause::place;
pub use self::report::{Budget, CaseResult, Finding, Kind, Repetition, Report, Severity, Unit};
use crate::BotError;

/// Narrowing one finding down to its settings takes several matches.
const MAX_NARROWED: usize = 4;
/// A bot that uses more of its limit than this may pass it in another match, or on a slower machine.
const NEAR_LIMIT: f64 = 0.75;

pub struct Check<'a> {
    pub game: &'a dyn AnyGame,
    /// As a user names it.
    pub bot: &'a str,
    /// What the bot must be faultless under. Unusual settings are laid over these.
    pub settings: Settings,
    /// The seats that each bot fills, in every case but that of the largest team.
    pub team_size: usize,
    pub timeout: Timeout,
    pub seed: Seed,
    /// The name of the one case to play.
    pub only: Option<&'a str>,
    /// Plays every match to its end, however slow the bot.
    pub thorough: bool,
    /// Runs a Python bot or an executable as a contest would.
    pub confine: bool,
}

pub struct Checked {
    pub report: Report,
    /// The match of the first finding, or else the first match.
    pub replay: Option<Replay>,
}

/// Why there is no report. What the bot does in a match is never one of these.
#[derive(Debug, thiserror::Error)]
pub enum CheckError {
    #[error(transparent)]
    Bot(#[from] BotError),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Play(#[from] PlayError),
    #[error(transparent)]
    Replay(#[from] ReplayError),
    #[error("{0}")]
    UnknownCase(String),
}

impl Check<'_> {
    /// `progress` is told how many cases have been played, and how many there are.
    pub fn run(&self, progress: impl FnMut(usize, usize)) -> Result<Checked, CheckError> {
        let resolve = if self.confine { crate::confined_entrants } else { crate::entrants };
        match resolve(self.game, &[self.bot]) {
            Ok(entrants) => self.run_on(&entrants[0], progress),
            Err(error) => {
                let trouble = Trouble::of_loading(&error.problem).ok_or(error)?;
                let (mut report, cases) = (self.blank_report(), self.cases()?);
                report.add(&trouble, &cases[0], || self.command(&cases[0]));
                report.stopped = Some("the bot does not compile");
                Ok(Checked { report, replay: None })
            }
        }
    }

    /// For a caller that loads the bot in its own way. `self.bot` then only names it in the report.
    pub fn run_on(
        &self,
        bot: &Entrant,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<Checked, CheckError> {
        let (mut report, cases) = (self.blank_report(), self.cases()?);
        let mut kept: Option<(Option<Severity>, Replay)> = None;
        let mut narrowed = 0;
        for (index, case) in cases.iter().enumerate() {
            progress(index, cases.len());
            let trial = self.play(bot, case)?;
            for trouble in &trial.troubles {
                let is_worth_narrowing = case.twist == Twist::UnusualSettings && !report.knows(trouble);
                let narrow = (is_worth_narrowing && narrowed < MAX_NARROWED && !trial.timed_out).then(|| {
                    narrowed += 1;
                    self.narrow(bot, case, trouble)
                });
                let narrow = narrow.transpose()?;
                let (case, trouble) =
                    narrow.as_ref().map_or((case, trouble), |(case, trouble)| (case, trouble));
                report.add(trouble, case, || self.command(case));
            }
            report.count(case, &trial);
            if trial.timed_out {
                report.stopped = Some("the bot timed out, and would keep the other cases waiting too");
            } else if index == 0
                && trial.troubles.iter().any(|trouble| trouble.step.is_none() && trouble.is_fault())
            {
                report.stopped = Some("the bot does not get through start-up");
            }
            let severity = trial.troubles.iter().map(|trouble| case.severity(trouble.kind)).max();
            if kept.as_ref().is_none_or(|(worst, _)| severity > *worst) {
                kept = Some((severity, trial.replay));
            }
            if report.stopped.is_some() {
                break;
            }
        }

        if let Some(budget) = report.budget.clone().filter(|budget| budget.share() > NEAR_LIMIT)
            && !report.findings.iter().any(|finding| matches!(finding.kind, Kind::Timeout | Kind::Budget))
            && let Some(case) = cases.iter().find(|case| case.name == budget.turn_most_case)
        {
            report.add(&Trouble::near_limit(&budget), case, || self.command(case));
        }
        if report.stopped.is_none() && self.only.is_none() {
            report.repetition = Some(self.repetition(bot, &cases[0])?);
        }
        Ok(Checked { report: report.close(), replay: kept.map(|(_, replay)| replay) })
    }

    fn blank_report(&self) -> Report {
        Report::new(self.game.info().id, crate::without_password(self.bot))
    }

    fn cases(&self) -> Result<Vec<Case>, CheckError> {
        let mut cases = cases::all(self)?;
        if let Some(only) = self.only {
            let names = Vec::from_iter(cases.iter().map(|case| case.name.as_str()));
            if !names.contains(&only) {
                let hint = did_you_mean(only, names.iter().copied());
                let problem = format!("there is no case `{only}`{hint}; the cases are: {}", names.join(", "));
                return Err(CheckError::UnknownCase(problem));
            }
            cases.retain(|case| case.name == only);
        }
        Ok(cases)
    }

    /// Halves the case's settings for as long as one half alone gives the same trouble.
    fn narrow(&self, bot: &Entrant, case: &Case, trouble: &Trouble) -> Result<(Case, Trouble), CheckError> {
        let mut found = (case.clone(), trouble.clone());
        'halving: while found.0.assignments.len() > 1 {
            let (first, second) = found.0.assignments.split_at(found.0.assignments.len() / 2);
            for half in [first.to_vec(), second.to_vec()] {
                let case = Case { assignments: half, ..case.clone() };
                if case.is_legal(self.game, &self.settings)
                    && let Some(same) =
                        self.play(bot, &case)?.troubles.into_iter().find(|other| other.key == trouble.key)
                {
                    found = (case, same);
                    continue 'halving;
                }
            }
            break;
        }
        Ok(found)
    }

    fn repetition(&self, bot: &Entrant, case: &Case) -> Result<Repetition, CheckError> {
        let case = Case { twist: Twist::FreeThought, ..case.clone() };
        let first_difference = self.play(bot, &case)?.first_difference(&self.play(bot, &case)?);
        Ok(Repetition {
            repeats: first_difference.is_none(),
            guaranteed: bot.traits().repeatable,
            first_difference,
        })
    }
}
