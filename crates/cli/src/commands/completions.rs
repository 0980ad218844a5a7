use std::collections::BTreeSet;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Arg, Args, Command};
use clap_complete::Shell;
use serde_json::json;

use crate::Verdict;
use crate::output::Output;

/// The generated function offers games in every position, which would hide the files that name bots.
const ONE_GAME: &str = r#"
_botyard_with_one_game() {
    _botyard "$@"
    if [[ " ${COMP_WORDS[*]:1:COMP_CWORD-1} " =~ \ (GAMES)\  ]]; then
        COMPREPLY=($(printf '%s\n' "${COMPREPLY[@]}" | grep -Evx 'GAMES'))
    fi
}
complete -F _botyard_with_one_game -o bashdefault -o default botyard
"#;

#[derive(Args)]
#[command(after_help = "For bash, add this to ~/.bashrc: source <(botyard completions bash)")]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self, command: Command, output: Output) -> Result<Verdict> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut with_games_listed(command), "botyard", &mut script);
        let mut script = String::from_utf8(script)?;
        if self.shell == Shell::Bash {
            script += &ONE_GAME.replace("GAMES", &Vec::from_iter(game_ids()).join("|"));
        }
        output.print(&json!({ "shell": self.shell.to_string(), "script": script }), || script.clone())?;
        Ok(Verdict::Done)
    }
}

/// The real parser leaves them to the catalogue, whose refusal can be given as JSON.
fn with_games_listed(command: Command) -> Command {
    let list = |argument: Arg| match argument.get_value_names() {
        Some([name]) if name == "GAME" || name == "GAME,…" => {
            argument.value_parser(PossibleValuesParser::new(game_ids()))
        }
        Some([name]) if name == "LANG" => {
            let languages =
                botyard_catalog::games().iter().flat_map(|game| botyard_scaffold::languages(&**game));
            argument.value_parser(PossibleValuesParser::new(BTreeSet::from_iter(languages)))
        }
        _ => argument,
    };
    command.mut_args(list).mut_subcommands(with_games_listed)
}

fn game_ids() -> impl Iterator<Item = &'static str> {
    botyard_catalog::games().iter().map(|game| game.info().id)
}
