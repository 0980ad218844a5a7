//! From a bot as a user names it to an [`Entrant`].

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use botyard_links::{Http, Process};
use botyard_runner::{AnyGame, Entrant, Source, did_you_mean};

#[derive(Debug, thiserror::Error)]
#[error("bot `{bot}`: {problem}")]
pub struct BotError {
    bot: String,
    problem: String,
}

/// Resolves every bot, so that a mistake in any of them is found before a match starts.
pub fn entrants(game: &dyn AnyGame, written: &[impl AsRef<str>]) -> Result<Vec<Entrant>, BotError> {
    let mut taken = BTreeSet::new();
    let resolve = |written: &str| {
        let mut entrant =
            entrant(game, written).map_err(|problem| BotError { bot: without_password(written), problem })?;
        let stem = entrant.name.clone();
        for copy in 2.. {
            if taken.insert(entrant.name.clone()) {
                break;
            }
            entrant.name = format!("{stem}#{copy}");
        }
        Ok(entrant)
    };
    written.iter().map(AsRef::as_ref).map(resolve).collect()
}

fn entrant(game: &dyn AnyGame, written: &str) -> Result<Entrant, String> {
    let source = match written.split_once(':') {
        Some(("house", name)) => house(game, name)?,
        Some(("cmd", line)) => Source::Linked(Arc::new(command(line)?)),
        Some(("http" | "https", _)) => Source::Linked(Arc::new(Http::new(written)?)),
        _ => return on_disk(game, written),
    };
    Ok(Entrant::new(without_password(written), source))
}

/// A name ends up in results and replays, which people share.
fn without_password(written: &str) -> String {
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

fn on_disk(game: &dyn AnyGame, written: &str) -> Result<Entrant, String> {
    let path = Path::new(written);
    let metadata = fs::metadata(path).map_err(|error| {
        if house(game, written).is_ok() {
            format!("{error}; did you mean `house:{written}`?")
        } else if written.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok()) {
            format!("{error}; did you mean `http://{written}`?")
        } else {
            format!("{error}; a bot is a file, a folder, `house:NAME`, \"cmd:COMMAND\" or a URL")
        }
    })?;
    let (name, process) = if metadata.is_dir() {
        let folder = fs::canonicalize(path).map_err(|error| error.to_string())?;
        (folder.file_name().map(ToOwned::to_owned), file(&entry_of(&folder)?)?.in_folder(folder))
    } else {
        (path.file_stem().map(ToOwned::to_owned), file(path)?)
    };
    let name = name.map_or(written.into(), |name| name.to_string_lossy().into_owned());
    Ok(Entrant::new(name, Source::Linked(Arc::new(process))))
}

fn file(path: &Path) -> Result<Process, String> {
    let path = std::path::absolute(path).map_err(|error| error.to_string())?;
    if is_python(&path) {
        Ok(Process::python(python()?, &path))
    } else if is_executable(&path) {
        Ok(Process::new(path, [""; 0]))
    } else {
        Err("it is neither a .py file nor executable; mark it with `chmod +x`, or name its interpreter with \"cmd:…\"".into())
    }
}

/// Source files may lie beside the entry, as `bot.c` does beside `bot`.
fn entry_of(folder: &Path) -> Result<PathBuf, String> {
    let files = fs::read_dir(folder).map_err(|error| error.to_string())?.flatten().map(|file| file.path());
    let is_entry = |path: &PathBuf| {
        path.file_stem().is_some_and(|stem| stem == "bot") && (is_python(path) || is_executable(path))
    };
    let mut entries: Vec<_> = files.filter(is_entry).collect();
    entries.sort();
    match &entries[..] {
        [entry] => Ok(entry.clone()),
        [] => Err("the folder has no `bot.py`, and no executable named `bot` or `bot.*`".into()),
        [first, second, ..] => {
            Err(format!("the folder has two entries, {} and {}", first.display(), second.display()))
        }
    }
}

fn is_python(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("py"))
}

fn is_executable(path: &Path) -> bool {
    which::which(path).is_ok()
}

fn python() -> Result<PathBuf, String> {
    let program = env::var_os("BOTYARD_PYTHON").unwrap_or_else(|| "python3".into());
    which::which(&program).map_err(|_| {
        format!("`{}` was not found; install Python 3, or set BOTYARD_PYTHON to its path", program.display())
    })
}
