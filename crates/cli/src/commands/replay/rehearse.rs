use std::path::PathBuf;

use anyhow::{Result, bail};
use botyard_core::{Page, Seat};
use botyard_runner::Options;
use botyard_runner::replay::{self, Comparison, Deed, Difference, Replay};
use clap::Args;

use crate::commands::fight::Aftermath;
use crate::options::{BOT_HELP, TimeFlags, TrustFlags};
use crate::output::{self, Output, counted};
use crate::{Verdict, files};

#[derive(Args)]
pub struct Rerun {
    file: PathBuf,
    #[arg(help = BOT_HELP)]
    bot: String,
    /// The seat whose observations it gets, from 0 [default: the one that has the bot's name]
    #[arg(long, value_name = "N")]
    seat: Option<Seat>,
    /// Stop before this step
    #[arg(long, value_name = "STEP")]
    until: Option<u32>,
    /// Exit with status 1 if anything differs
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    trust: TrustFlags,
}

impl Rerun {
    pub fn run(self, output: Output) -> Result<Verdict> {
        let recorded = files::read_replay(&self.file)?;
        let game = botyard_catalog::game(&recorded.header.game)?;
        let entrant = &self.trust.entrants(game, &[self.bot])?[0];
        let on_page = &mut |Page { step, log, .. }| {
            log.iter().for_each(|line| output::tell(&format!("{step}: {line}")));
        };
        let seat = self.seat.map_or_else(|| seat_of(&entrant.name, &recorded), Ok)?;
        let rerun = replay::Rerun { seat, entrant, until: self.until, on_page };
        let comparison = game.rerun(&recorded, rerun)?;
        output.print(&comparison, || describe(&comparison, &entrant.name, seat))?;
        Ok(if self.strict && comparison.first_difference.is_some() { Verdict::Failed } else { Verdict::Done })
    }
}

/// Params, and the `#2` of a name that was given twice, do not make another bot.
fn seat_of(bot: &str, recorded: &Replay) -> Result<Seat> {
    let seats = || recorded.header.seats.iter().map(|seat| seat.name.as_str()).enumerate();
    let is_alike = |name: &str| name.split(['@', '#']).next() == bot.split(['@', '#']).next();
    if let [(seat, _)] = Vec::from_iter(seats().filter(|(_, name)| is_alike(name)))[..] {
        return Ok(seat);
    }
    let choices = Vec::from_iter(seats().map(|(seat, name)| format!("{seat} is {name}")));
    bail!("choose a seat with --seat: {}", choices.join(", "))
}

fn describe(
    Comparison { turns, differing_turns, first_difference }: &Comparison,
    bot: &str,
    seat: Seat,
) -> String {
    let turns = counted((*turns).into(), "turn");
    let Some(Difference { step, recorded, given }) = first_difference else {
        return format!("{bot} did just what seat {seat} did, in its {turns}.\n");
    };
    let when = step.map_or("start-up".into(), |step| format!("step {step}"));
    let show = |deed: &Deed| match deed {
        Deed::Answer(answer) => answer.to_string(),
        Deed::Fault(fault) => format!("a fault, {fault}"),
    };
    format!(
        "{bot} first differs from seat {seat} at {when}, and in {differing_turns} of {turns}.\n\n\
         recorded: {}\n     now: {}\n",
        show(recorded),
        show(given)
    )
}

#[derive(Args)]
pub struct Fork {
    file: PathBuf,
    /// One for each bot of the match, in the order of their seats
    #[arg(required = true, value_name = "BOT", long_help = BOT_HELP)]
    bots: Vec<String>,
    /// The first step that the bots play themselves
    #[arg(long, value_name = "STEP")]
    at: u32,
    #[command(flatten)]
    time: TimeFlags,
    #[command(flatten)]
    trust: TrustFlags,
    #[command(flatten)]
    aftermath: Aftermath,
}

impl Fork {
    pub fn run(self, output: Output) -> Result<Verdict> {
        let recorded = files::read_replay(&self.file)?;
        let game = botyard_catalog::game(&recorded.header.game)?;
        let entrants = self.trust.entrants(game, &self.bots)?;
        let options = Options { timeout: self.time.timeout(), ..Options::default() };
        self.aftermath.follow(options, output, |options| {
            Ok(game.fork(&recorded, self.at, &Vec::from_iter(&entrants), options)?)
        })
    }
}
