//! From a bot as a user names it to an [`Entrant`].

mod cautions;
mod confined;
mod files;
mod hash;
mod params;

use std::sync::Arc;

use botyard_links::{Dial, Http, Process};
use botyard_runner::{AnyGame, Entrant, Source, did_you_mean};

pub use self::cautions::cautions;
pub use self::confined::{PythonListing, confinement, python_listing};
pub use self::files::USUAL_PYTHON;
pub use self::hash::{hash_of, hash_of_content, hash_of_files, sources_of};
pub use self::params::{split as split_params, with_params};

#[derive(Debug, thiserror::Error)]
#[error("bot `{bot}`: {problem}")]
pub struct BotError {
    bot: String,
    pub problem: String,
}

/// Resolves every bot, so that a mistake in any of them is found before a match starts.
pub fn entrants(game: &dyn AnyGame, written: &[impl AsRef<str>]) -> Result<Vec<Entrant>, BotError> {
    resolve(game, written, Trust::Full)
}

/// Like [`entrants`], but Python bots and executables are confined, and any other local process is refused.
pub fn confined_entrants(game: &dyn AnyGame, written: &[impl AsRef<str>]) -> Result<Vec<Entrant>, BotError> {
    resolve(game, written, Trust::Confined)
}

#[derive(Clone, Copy, PartialEq)]
enum Trust {
    Full,
    Confined,
}

fn resolve(game: &dyn AnyGame, written: &[impl AsRef<str>], trust: Trust) -> Result<Vec<Entrant>, BotError> {
    let mut entrants = Vec::new();
    for written in written.iter().map(AsRef::as_ref) {
        let bot = without_password(written);
        enter(&mut entrants, entrant(game, written, trust).map_err(|problem| BotError { bot, problem })?);
    }
    Ok(entrants)
}

/// Adds an entrant, under a name that none of the others has.
pub fn enter(entrants: &mut Vec<Entrant>, mut entrant: Entrant) {
    let stem = entrant.name.clone();
    for copy in 2.. {
        if entrants.iter().all(|other| other.name != entrant.name) {
            break;
        }
        entrant.name = format!("{stem}#{copy}");
    }
    entrants.push(entrant);
}

fn entrant(game: &dyn AnyGame, written: &str, trust: Trust) -> Result<Entrant, String> {
    let (bot, params) = params::split(written)?;
    let entrant = without_params(game, bot, trust)?;
    Ok(Entrant { name: entrant.name + &written[bot.len()..], params, ..entrant })
}

fn without_params(game: &dyn AnyGame, written: &str, trust: Trust) -> Result<Entrant, String> {
    let source = match written.split_once(':') {
        Some(("house", name)) => house(game, name)?,
        Some(("cmd", _)) if trust == Trust::Confined => {
            return Err(confined::refusal(
                "a command may need any file; name a .py file, an executable or a folder",
            ));
        }
        Some(("dial", _)) if trust == Trust::Confined => {
            return Err(confined::refusal("a bot that dials in needs the network"));
        }
        Some(("cmd", line)) => Source::Linked(Arc::new(command(line)?)),
        Some(("dial", line)) if line.contains("{port}") => Source::Linked(Arc::new(Dial(command(line)?))),
        Some(("dial", _)) => {
            return Err("the command must have {port} in it, as in \"dial:./robot {host} {port}\"".into());
        }
        Some(("http" | "https", _)) => Source::Linked(Arc::new(Http::new(written)?)),
        _ => return files::entrant(game, written, trust),
    };
    Ok(Entrant::new(without_password(written), source))
}

/// A name ends up in results and replays, which people share.
pub fn without_password(written: &str) -> String {
    let Some((scheme @ ("http" | "https"), rest)) = written.split_once("://") else { return written.into() };
    let authority = rest.split(['/', '?', '#']).next().unwrap_or(rest);
    format!("{scheme}://{}", &rest[authority.rfind('@').map_or(0, |at| at + 1)..])
}

fn house(game: &dyn AnyGame, name: &str) -> Result<Source, String> {
    let names: Vec<_> = game.house().iter().map(|bot| bot.name).collect();
    names.iter().position(|&known| known == name).map(Source::House).ok_or_else(|| {
        let hint = did_you_mean(name, names.iter().copied());
        format!("there is no such house bot{hint}; {} has: {}", game.info().id, names.join(", "))
    })
}

fn command(line: &str) -> Result<Process, String> {
    let words = shlex::split(line).ok_or("a quotation mark is not closed")?;
    let (program, arguments) = words.split_first().ok_or("the command is empty")?;
    if let Some(operator) =
        arguments.iter().find(|word| ["&&", "||", "|", ";", "<", ">", "2>"].contains(&word.as_str()))
    {
        return Err(format!("`{operator}` needs a shell: write \"cmd:sh -c '…'\""));
    }
    let program =
        which::which(program).map_err(|_| format!("`{program}` is not a program that can be run"))?;
    Ok(Process::new(program, arguments))
}
