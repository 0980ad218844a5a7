//! The commands that play matches, for a program that carries Botyard. Each takes the command's own arguments, so
//! it gives the command's own results.

mod interruption;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use botyard_core::Seed;
use botyard_league::{Compared, TournamentResult};
use botyard_runner::replay::Replay;
use botyard_runner::{AnyGame, Arena, Entrant, Options};
use clap::{Args, Command, FromArgMatches};

pub(crate) use self::interruption::{Heedful, heed};
use crate::commands::compare::Compare;
use crate::commands::tournament::Tournament;
pub use crate::files::read_replay;
use crate::options::MatchFlags;
use crate::{Verdict, files};

pub trait Carrier: Send + Sync {
    /// The bot that is so written, if it lives in the carrier.
    fn own_bot(&self, written: &str) -> Option<Entrant>;

    /// If it has any, every match is played on the thread that asked for it.
    fn has_own_bots(&self) -> bool;

    /// Is asked between matches, and before each question to a bot behind a link.
    fn is_interrupted(&self) -> bool;
}

/// All that `fight` needs to play.
pub struct Lineup {
    pub game: &'static dyn AnyGame,
    pub arena: Box<dyn Arena>,
    pub entrants: Vec<Entrant>,
    pub options: Options,
    pub seed: Seed,
}

pub fn lineup(arguments: &[String], carrier: Arc<dyn Carrier>) -> Result<Lineup> {
    #[derive(Args)]
    struct Written {
        game: String,
        bots: Vec<String>,
        #[command(flatten)]
        flags: MatchFlags,
    }
    let Written { game, bots, mut flags } = parse(arguments)?;
    flags.trust.carrier = Some(carrier);
    let game = botyard_catalog::game(&game)?;
    let (arena, entrants) = (flags.arena(game)?, flags.trust.entrants(game, &bots)?);
    Ok(Lineup { game, arena, entrants, options: flags.options(), seed: flags.settings.seed() })
}

pub fn compare(arguments: &[String], carrier: Arc<dyn Carrier>) -> Result<Compared> {
    let mut compare: Compare = parse(arguments)?;
    compare.flags.each.trust.carrier = Some(carrier);
    compare.play()
}

pub fn tournament(arguments: &[String], carrier: Arc<dyn Carrier>) -> Result<TournamentResult> {
    let (mut tournament, mut kept): (Tournament, _) = (parse(arguments)?, None);
    tournament.flags.each.trust.carrier = Some(carrier);
    let verdict = tournament.play(|result| {
        kept = Some(result);
        Ok(())
    })?;
    ensure!(matches!(verdict, Verdict::Done), "some matches differ from the record");
    Ok(kept.expect("a tournament that is done has a result"))
}

/// Like `fight --replay`, it writes over nothing but another replay.
pub fn save_replay(replay: &Replay, path: &Path) -> Result<()> {
    files::check_replay_target(path)?;
    files::write_bytes(path, &replay.to_bytes())
}

fn parse<T: Args + FromArgMatches>(arguments: &[String]) -> Result<T> {
    let command = T::augment_args(Command::new("botyard").no_binary_name(true));
    command.try_get_matches_from(arguments).and_then(|matches| T::from_arg_matches(&matches)).map_err(
        |error| {
            // What follows the first paragraph is about using a shell.
            let message = error.to_string();
            anyhow!("{}", message.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default())
        },
    )
}
