//! What a check found. Its JSON is made to be fed back to whatever wrote the bot.

use std::cmp::Reverse;

use botyard_core::{FaultKind, Seat};
use serde::Serialize;

use super::cases::{Case, Twist};
use super::cause::Trouble;
use super::trial::Trial;

/// A bot can make up any number of different messages.
const MAX_FINDINGS: usize = 20;

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub game: &'static str,
    pub bot: String,
    /// No finding is an error.
    pub passed: bool,
    /// One for each cause, errors first.
    pub findings: Vec<Finding>,
    /// Faults and corrections whose causes there was no room to list.
    pub unlisted: u64,
    /// Why the other cases were not played.
    pub stopped: Option<&'static str>,
    /// `None` if the bot took no turn, or has no limit that it could pass.
    pub budget: Option<Budget>,
    pub repetition: Option<Repetition>,
    pub cases: Vec<CaseResult>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub severity: Severity,
    pub kind: Kind,
    /// This and what follows describe the first time that it happened.
    pub message: String,
    pub file: Option<String>,
    pub line: Option<u32>,
    pub seat: Seat,
    /// `None` is start-up.
    pub step: Option<u32>,
    pub situation: String,
    pub log: Vec<String>,
    pub reproduce: String,
    pub count: u64,
    /// The names of all the cases in which it happened.
    pub cases: Vec<String>,
    #[serde(skip)]
    key: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Warning,
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Compile,
    Timeout,
    Malformed,
    Crash,
    Budget,
    Correction,
    NearLimit,
}

impl From<FaultKind> for Kind {
    fn from(kind: FaultKind) -> Self {
        match kind {
            FaultKind::Timeout => Self::Timeout,
            FaultKind::Malformed => Self::Malformed,
            FaultKind::Crash => Self::Crash,
            FaultKind::Budget => Self::Budget,
        }
    }
}

/// A limit is `None` when deadlines are off.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Budget {
    pub unit: Unit,
    pub startup_most: u64,
    pub startup_limit: Option<u64>,
    pub turns: u64,
    pub turn_mean: u64,
    pub turn_most: u64,
    pub turn_limit: Option<u64>,
    pub turn_most_case: String,
    pub turn_most_step: u32,
    #[serde(skip)]
    turn_total: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    #[default]
    Fuel,
    Microseconds,
}

impl Budget {
    /// Of the limit, by the costliest turn.
    pub fn share(&self) -> f64 {
        self.turn_limit.map_or(0.0, |limit| self.turn_most as f64 / limit as f64)
    }
}

/// From one match, played twice.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Repetition {
    pub repeats: bool,
    /// The bot is metered, so it always will.
    pub guaranteed: bool,
    /// The step.
    pub first_difference: Option<u32>,
}

#[derive(Clone, Debug, Serialize)]
pub struct CaseResult {
    pub name: String,
    pub about: String,
    /// Those in which the bot played.
    pub steps: u32,
    /// The bot was not asked to the end, because it was slow or had died.
    pub cut_short: bool,
    /// `None` if it was cut short.
    pub rank: Option<u32>,
    pub bots: usize,
    /// Faults and corrections.
    pub troubles: usize,
}

impl Report {
    pub(super) fn new(game: &'static str, bot: String) -> Self {
        let (findings, cases) = Default::default();
        Self {
            game,
            bot,
            passed: true,
            findings,
            unlisted: 0,
            stopped: None,
            budget: None,
            repetition: None,
            cases,
        }
    }

    pub(super) fn knows(&self, trouble: &Trouble) -> bool {
        self.findings.iter().any(|finding| finding.key == trouble.key)
    }

    /// Cases that can give errors come first, so a cause keeps the severity that it is first seen with.
    pub(super) fn add(&mut self, trouble: &Trouble, case: &Case, command: impl FnOnce() -> String) {
        let severity = case.severity(trouble.kind);
        self.passed &= severity != Severity::Error;
        if let Some(finding) = self.findings.iter_mut().find(|finding| finding.key == trouble.key) {
            finding.count += 1;
            if !finding.cases.contains(&case.name) {
                finding.cases.push(case.name.clone());
            }
        } else if self.findings.len() == MAX_FINDINGS {
            self.unlisted += 1;
        } else {
            let Trouble { kind, message, key, place, seat, step, log } = trouble.clone();
            let (file, line) = place.unzip();
            let situation = match &case.assignments[..] {
                few @ ([_] | [_, _] | [_, _, _]) => format!("with {}", few.join(" and ")),
                _ => case.about.clone(),
            };
            let (reproduce, count, cases) = (command(), 1, vec![case.name.clone()]);
            self.findings.push(Finding {
                severity,
                kind,
                message,
                file,
                line,
                seat,
                step,
                situation,
                log,
                reproduce,
                count,
                cases,
                key,
            });
        }
    }

    pub(super) fn count(&mut self, case: &Case, trial: &Trial) {
        let (result, cut_at) = (&trial.replay.header.result, trial.cut_at());
        let team = case.lineup.iter().position(Option::is_none).expect("the bot plays in every case");
        self.cases.push(CaseResult {
            name: case.name.clone(),
            about: case.about.clone(),
            steps: cut_at.unwrap_or(result.steps),
            cut_short: cut_at.is_some(),
            rank: result.bots[team].rank.filter(|_| cut_at.is_none()),
            bots: case.lineup.len(),
            troubles: trial.troubles.len(),
        });

        // Unusual settings can make a bot's work anything.
        let readings =
            trial.readings.filter(|readings| readings.turns > 0 && case.twist != Twist::UnusualSettings);
        let Some(readings) = readings else { return };
        let budget = self.budget.get_or_insert_default();
        budget.unit = if trial.is_metered { Unit::Fuel } else { Unit::Microseconds };
        (budget.startup_limit, budget.turn_limit) = (readings.startup_limit, readings.turn_limit);
        budget.startup_most = budget.startup_most.max(readings.startup_most);
        budget.turns += readings.turns;
        budget.turn_total += readings.turn_total;
        budget.turn_mean = budget.turn_total / budget.turns;
        if readings.turn_most >= budget.turn_most {
            (budget.turn_most, budget.turn_most_step) = (readings.turn_most, readings.turn_most_step);
            budget.turn_most_case.clone_from(&case.name);
        }
    }

    pub(super) fn close(mut self) -> Self {
        self.findings.sort_by_key(|finding| (Reverse(finding.severity), finding.kind == Kind::Correction));
        self
    }
}
