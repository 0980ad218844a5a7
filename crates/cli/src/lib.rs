//! The `botyard` command. It is a library so that other packages can carry it.

mod commands;
pub mod embed;
mod files;
mod game_flags;
mod keepsakes;
mod options;
mod output;
mod series;
mod server_client;
mod venue;
mod waiting;

use std::ffi::OsString;
use std::io;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use serde_json::json;

use crate::commands::{
    about, admin, asm, check, compare, completions, connect, entrant, fight, host, new, replay, serve,
    tournament, tune, watch, worker,
};
use crate::game_flags::GameFlags;
use crate::output::Output;

/// An arena in which programs fight.
#[derive(Parser)]
#[command(
    name = "botyard",
    version,
    after_help = "Start with `botyard demo`, then `botyard new artillery mine`."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON value on stdout
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Watch house bots play, in the browser
    Demo(watch::Demo),
    /// List the games and their house bots
    Games,
    /// Print all that is needed to write a bot for a game
    Rules(about::Rules),
    /// Print a map, as a file that --map reads
    Map(about::Map),
    /// Write a short bot to build on, with types for your editor
    New(new::NewBot),
    /// Play a bot through ordinary and edge situations, and report its faults
    Check(check::CheckBot),
    /// Play one match
    Fight(fight::Fight),
    /// Rate many bots: round robin, gauntlet, Swiss, knockout or free-for-all
    Tournament(tournament::Tournament),
    /// Find out whether a new version of a bot is better, in as few games as that takes
    Compare(compare::Compare),
    /// Search for the best values of a bot's params
    Tune(tune::Tune),
    /// Wait for bots that dial in, and show their matches live
    Host(host::Host),
    /// Play a local bot on a host
    Connect(connect::Connect),
    /// Watch a replay in the browser
    Watch(watch::Watch),
    /// Describe, verify, rerun, fork or export a replay
    #[command(subcommand)]
    Replay(replay::Replay),
    /// Check, run, debug or profile an assembler program
    #[command(subcommand)]
    Asm(asm::Asm),
    /// Run a contest server, with a ladder for each game
    Serve(serve::Serve),
    /// Join a contest server, and save a token for it
    Join(entrant::Join),
    /// Send a bot to a contest
    Submit(entrant::Submit),
    /// Manage a contest server's data
    Admin(admin::Admin),
    /// Play the matches that `serve` and `tournament` queue on NATS
    Worker(worker::Worker),
    /// Print a script that completes commands, flags and games in a shell
    Completions(completions::Completions),
}

/// Whether the work met its check. Who won does not matter.
#[derive(Clone, Copy)]
enum Verdict {
    Done = 0,
    Failed = 1,
}

const BAD_INPUT: u8 = 2;

fn command() -> clap::Command {
    Cli::command().mut_subcommand("host", GameFlags::with_short_forms)
}

/// Takes the program's name and its arguments, and gives the exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let cli =
        match command().try_get_matches_from(arguments).and_then(|matches| Cli::from_arg_matches(&matches)) {
            Ok(cli) => cli,
            Err(error) => {
                let _ = error.print();
                return error.exit_code() as u8;
            }
        };
    let output = Output { json: cli.json };
    let verdict = match cli.command {
        Command::Demo(demo) => demo.run(output),
        Command::Games => about::games(output),
        Command::Rules(rules) => rules.run(output),
        Command::Map(map) => map.run(output),
        Command::New(new) => new.run(output),
        Command::Check(check) => check.run(output),
        Command::Fight(fight) => fight.run(output),
        Command::Tournament(tournament) => tournament.run(output),
        Command::Compare(compare) => compare.run(output),
        Command::Tune(tune) => tune.run(output),
        Command::Host(host) => host.run(output),
        Command::Connect(connect) => connect.run(output),
        Command::Watch(watch) => watch.run(output),
        Command::Replay(replay) => replay.run(output),
        Command::Asm(asm) => asm.run(output),
        Command::Serve(serve) => serve.run(output),
        Command::Join(join) => join.run(output),
        Command::Submit(submit) => submit.run(output),
        Command::Admin(admin) => admin.run(output),
        Command::Worker(worker) => worker.run(output),
        Command::Completions(completions) => completions.run(command(), output),
    };
    match verdict {
        Ok(verdict) => verdict as u8,
        Err(error)
            if error
                .downcast_ref()
                .is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            0
        }
        Err(error) => {
            let message = format!("{error:#}");
            output::tell(&format!("error: {message}"));
            let _ = output.print(&json!({ "error": message }), String::new);
            BAD_INPUT
        }
    }
}
