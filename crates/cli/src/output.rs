//! Results go to stdout, and everything else to stderr.

use std::io::{self, IsTerminal, Write};

use botyard_runner::replay::IMPORTED;
use botyard_runner::{Ending, FaultCounts, MatchResult};
use comfy_table::{CellAlignment, Table, presets};
use serde::Serialize;
pub use tracing_subscriber::filter::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    pub fn print(self, value: &impl Serialize, text: impl FnOnce() -> String) -> io::Result<()> {
        let text = if self.json { serde_json::to_string(value)? + "\n" } else { harmless(&text()) };
        io::stdout().lock().write_all(text.as_bytes())
    }
}

pub fn tell(message: &str) {
    // With stderr gone there is nobody to tell.
    let _ = writeln!(io::stderr(), "{}", harmless(message));
}

pub fn caution_about(bot: &str) {
    botyard_catalog::cautions(bot).iter().for_each(|caution| tell(&format!("warning: {caution}")));
}

/// Names and logs come from bots, and a terminal would obey their control characters.
pub fn harmless(text: &str) -> String {
    text.replace(|character: char| character.is_control() && !matches!(character, '\n' | '\t'), "\u{fffd}")
}

/// A column of numbers is aligned to the right.
pub fn table<const N: usize>(header: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows = Vec::from_iter(rows);
    let is_number = |cell: &str| cell.trim_end_matches('%').parse::<f64>().is_ok();
    let numeric: [bool; N] = std::array::from_fn(|column| rows.iter().all(|row| is_number(&row[column])));
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(header).add_rows(rows);
    for (column, _) in table.column_iter_mut().zip(numeric).filter(|&(_, numeric)| numeric) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    table.trim_fmt() + "\n"
}

pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn faults(counts: FaultCounts) -> String {
    let kinds: Vec<_> = counts.iter().map(|(kind, count)| format!("{count} {kind}")).collect();
    if kinds.is_empty() { "none".into() } else { kinds.join(", ") }
}

pub fn describe_match(result: &MatchResult) -> String {
    let headline = match (result.ended, result.winner()) {
        (Ending::Stopped, _) => "Stopped by --strict".into(),
        (_, Some(winner)) => format!("{} wins", result.bots[winner].name),
        (_, None) => "A draw".into(),
    };
    let limit = if result.ended == Ending::Limit { ", at the limit" } else { "" };
    let or_dash = |number: Option<i64>| number.map_or("-".into(), |number| number.to_string());
    let rows = result.bots.iter().map(|bot| {
        [
            bot.name.clone(),
            or_dash(bot.rank.map(Into::into)),
            or_dash(bot.score),
            bot.commands.to_string(),
            bot.corrections.to_string(),
            faults(bot.faults),
        ]
    });
    let table = table(["bot", "rank", "score", "commands", "corrections", "faults"], rows);
    let mut text = format!("{headline} after {}{limit}.\n\n{table}\n", counted(result.steps.into(), "step"));
    for bot in &result.bots {
        if let Some(first) = &bot.first_fault {
            text += &format!("{}: first fault, at step {}: {first}\n\n", bot.name, first.step);
        }
        if let Some(first) = &bot.first_correction {
            text += &format!("{}: first correction, at step {}: {}\n\n", bot.name, first.step, first.cause);
        }
    }
    let MatchResult { game, rules, seed, digest, repeatable, .. } = result;
    if *rules == IMPORTED {
        return text + &format!("{game}, from another program's log\n");
    }
    text + &format!("{game} rules {rules}, seed {seed}, digest {digest:016x}{}\n", repeatability(*repeatable))
}

pub fn repeatability(repeatable: bool) -> &'static str {
    if repeatable { "" } else { " (native and remote bots may play a seed differently next time)" }
}

/// A line of JSON for each event, or plain words for a person at a terminal.
pub fn start_logging(level: LevelFilter) {
    let (log, ours) = (
        tracing_subscriber::fmt::layer().with_writer(io::stderr).with_target(false),
        Targets::new().with_target("botyard", level),
    );
    let log = if io::stderr().is_terminal() { log.boxed() } else { log.json().flatten_event(true).boxed() };
    // A program that carries Botyard may have set up its own.
    let _ = tracing_subscriber::registry().with(log.with_filter(ours)).try_init();
}
