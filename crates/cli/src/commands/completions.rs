use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Arg, Args, Command};
use clap_complete::Shell;
use serde_json::json;

use crate::Verdict;
use crate::output::Output;

#[derive(Args)]
#[command(after_help = "For bash, add this to ~/.bashrc: source <(botyard completions bash)")]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self, command: Command, output: Output) -> Result<Verdict> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut with_games_listed(command), "botyard", &mut script);
        let script = String::from_utf8(script)?;
        output.print(&json!({ "shell": self.shell.to_string(), "script": script }), || script.clone())?;
        Ok(Verdict::Done)
    }
}

/// The real parser leaves them to the catalogue, whose refusal can be given as JSON.
fn with_games_listed(command: Command) -> Command {
    let list = |argument: Arg| match argument.get_value_names() {
        Some([name]) if name == "GAME" || name == "GAME,…" => argument.value_parser(
            PossibleValuesParser::new(botyard_catalog::games().iter().map(|game| game.info().id)),
        ),
        _ => argument,
    };
    command.mut_args(list).mut_subcommands(with_games_listed)
}
