//! The flags that games declare for themselves, such as `--packages`.

use anyhow::{Result, ensure};
use botyard_runner::{AnyGame, FlagListing, TextFile};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use crate::files;

/// The values given, by each flag's long name.
#[derive(Default)]
pub struct GameFlags(Vec<(&'static str, String)>);

/// Each flag once, with the first game that declares it.
fn declared() -> Vec<(&'static str, FlagListing)> {
    let mut flags: Vec<(_, FlagListing)> = Vec::new();
    for game in botyard_catalog::games() {
        for flag in game.flags() {
            if flags.iter().all(|(_, known)| known.long != flag.long) {
                flags.push((game.info().title, flag));
            }
        }
    }
    flags
}

impl GameFlags {
    pub fn given(&self) -> &[(&'static str, String)] {
        &self.0
    }

    pub fn read(&self, game: &dyn AnyGame) -> Result<Vec<(&'static str, TextFile)>> {
        let read = |&(long, ref value): &(_, String)| {
            let flag = game.flags().into_iter().find(|flag| flag.long == long);
            ensure!(flag.is_some(), "{} has no --{long}", game.info().id);
            if flag.is_some_and(|flag| flag.names_a_file) {
                return Ok((long, files::read_text(value.as_ref())?));
            }
            Ok((long, TextFile { name: format!("--{long}"), text: value.clone() }))
        };
        self.0.iter().map(read).collect()
    }

    pub fn with_short_forms(command: Command) -> Command {
        declared()
            .iter()
            .fold(command, |command, (_, flag)| command.mut_arg(flag.long, |arg| arg.short(flag.short)))
    }
}

impl Args for GameFlags {
    fn augment_args(command: Command) -> Command {
        command.args(declared().into_iter().map(|(title, flag)| {
            let arg = Arg::new(flag.long).long(flag.long).value_name(flag.value_name).help(flag.help);
            arg.help_heading(format!("{title} options"))
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for GameFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given =
            |(_, flag): (_, FlagListing)| Some((flag.long, matches.get_one::<String>(flag.long)?.clone()));
        Ok(Self(declared().into_iter().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
