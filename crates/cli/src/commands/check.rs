use std::path::PathBuf;

use anyhow::Result;
use botyard_catalog::check::{
    Budget, CaseResult, Check, Checked, Finding, Kind, Repetition, Report, Severity, Unit,
};
use botyard_core::Seed;
use clap::Args;
use indicatif::ProgressBar;

use crate::options::{BOT_HELP, SettingsFlags, TimeFlags, TrustFlags};
use crate::output::{Output, table};
use crate::{Verdict, files};

#[derive(Args)]
#[command(mut_arg("seed", |seed| seed.help("The seed of the first case; the others count on from it [default: 1]")))]
pub struct CheckBot {
    game: String,
    #[arg(help = BOT_HELP)]
    bot: String,
    /// Play only this case, by the name in the report
    #[arg(long, value_name = "CASE")]
    only: Option<String>,
    /// Play every match to its end, however slow the bot
    #[arg(long)]
    thorough: bool,
    /// Save the first match in which something went wrong, or else the first match
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Play on this map only
    #[arg(long, short, value_name = "FILE|NAME")]
    map: Option<String>,
    /// The seats that each bot fills
    #[arg(long, value_name = "N", default_value_t = 1)]
    team_size: usize,
    #[command(flatten)]
    settings: SettingsFlags,
    #[command(flatten)]
    time: TimeFlags,
    #[command(flatten)]
    trust: TrustFlags,
}

impl CheckBot {
    pub fn run(self, output: Output) -> Result<Verdict> {
        let game = botyard_catalog::game(&self.game)?;
        self.replay.as_deref().map_or(Ok(()), files::check_replay_target)?;
        let check = Check {
            game,
            bot: &self.bot,
            settings: self.settings.settings(game, self.map.as_deref())?,
            team_size: self.team_size,
            timeout: self.time.timeout(),
            seed: self.settings.seed.unwrap_or(Seed(1)),
            only: self.only.as_deref(),
            thorough: self.thorough,
            confine: self.trust.confine,
        };
        let bar = ProgressBar::no_length();
        let progress = |played: usize, cases: usize| {
            bar.set_length(cases as u64);
            bar.set_position(played as u64);
        };
        let checked = check.run(progress);
        bar.finish_and_clear();
        let Checked { report, replay } = checked?;
        if let Some((path, replay)) = self.replay.zip(replay) {
            files::write_bytes(&path, &replay.to_bytes())?;
        }
        output.print(&report, || describe(&report))?;
        Ok(if report.passed { Verdict::Done } else { Verdict::Failed })
    }
}

fn describe(report: &Report) -> String {
    let mut parts = Vec::new();
    if !report.cases.is_empty() {
        parts.push(table(["case", "played", "steps", "rank", "troubles"], report.cases.iter().map(row)));
    }
    parts.extend(report.findings.iter().map(finding));
    parts.extend((report.unlisted > 0).then(|| format!("{} more have other causes.\n", report.unlisted)));

    let mut summary = Vec::from_iter(report.budget.iter().map(budget));
    summary.extend(report.repetition.map(repetition));
    summary.extend(report.stopped.map(|why| format!("The check stopped early, because {why}.")));
    if report.cases.iter().any(|case| case.cut_short && case.troubles == 0) {
        summary.push("Some matches were cut short to save time; --thorough plays them out.".into());
    }
    let count = |severity, noun| {
        plural(report.findings.iter().filter(|finding| finding.severity == severity).count() as u64, noun)
    };
    let verdict = if report.passed { "passed" } else { "failed" };
    let counts = format!("{}, {}", count(Severity::Error, "error"), count(Severity::Warning, "warning"));
    summary.push(format!("{} {verdict}: {counts}.\n", report.bot));
    parts.push(summary.join("\n"));
    parts.join("\n")
}

fn row(case: &CaseResult) -> [String; 5] {
    let rank = case.rank.map_or("cut short".into(), |rank| format!("{rank} of {}", case.bots));
    [case.name.clone(), case.about.clone(), case.steps.to_string(), rank, case.troubles.to_string()]
}

fn finding(finding: &Finding) -> String {
    let Finding { message, situation, reproduce, seat, .. } = finding;
    let word = |value: serde_json::Value| value.as_str().unwrap_or_default().replace('_', " ");
    let (severity, kind) = (word(serde_json::json!(finding.severity)), word(serde_json::json!(finding.kind)));
    if finding.kind == Kind::Compile {
        return format!("{message}\n");
    }
    let mut text = format!("{severity}: {kind}: {message}\n");
    if let Some((file, line)) = finding.file.as_ref().zip(finding.line) {
        text += &format!("  --> {file}:{line}\n");
    }
    text.extend(finding.log.iter().map(|line| format!("  | {line}\n")));
    let when = finding.step.map_or("start-up".into(), |step| format!("step {step}"));
    let (times, cases) = (plural(finding.count, "time"), plural(finding.cases.len() as u64, "case"));
    text + &format!(
        "  {times} in {cases}, first {situation}, at {when} in seat {seat}. To see it again:\n  {reproduce}\n"
    )
}

fn budget(budget: &Budget) -> String {
    let amount = |used: u64| match budget.unit {
        Unit::Fuel => format!("{used} fuel"),
        Unit::Microseconds => format!("{:.2} ms", used as f64 / 1000.0),
    };
    let of_limit = |used: u64, limit: Option<u64>| {
        let share = |limit| format!(", {:.1}% of its limit", 100.0 * used as f64 / limit as f64);
        amount(used) + &limit.map(share).unwrap_or_default()
    };
    format!(
        "A turn took {} on average, and at most {} (in `{}`).\nStart-up took at most {}.",
        amount(budget.turn_mean),
        of_limit(budget.turn_most, budget.turn_limit),
        budget.turn_most_case,
        of_limit(budget.startup_most, budget.startup_limit),
    )
}

fn repetition(repetition: Repetition) -> String {
    match repetition.first_difference {
        None if repetition.guaranteed => "It repeats itself, as a metered bot always does.".into(),
        None => "It repeats itself: one match, played twice, had the same actions.".into(),
        Some(step) => format!(
            "It does not repeat itself: one match, played twice, differed at step {step}. \
             Take its randomness from the start message's `seed`, so that a loss can be played again."
        ),
    }
}

fn plural(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
