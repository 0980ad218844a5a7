//! A bot that is a file or a folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use botyard_links::{Process, Python};
use botyard_runner::{AnyGame, Entrant, Source};
use botyard_sandbox::Metered;

use super::{Trust, confined, house};

pub fn entrant(game: &dyn AnyGame, written: &str, trust: Trust) -> Result<Entrant, String> {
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
    let (name, source) = if metadata.is_dir() {
        let folder = fs::canonicalize(path).map_err(|error| error.to_string())?;
        (
            folder.file_name().map(ToOwned::to_owned),
            file(game, &entry_of(game, &folder)?, Some(folder), trust)?,
        )
    } else {
        (path.file_stem().map(ToOwned::to_owned), file(game, path, None, trust)?)
    };
    let name = name.map_or(written.into(), |name| name.to_string_lossy().into_owned());
    Ok(Entrant::new(name, source))
}

fn file(game: &dyn AnyGame, path: &Path, folder: Option<PathBuf>, trust: Trust) -> Result<Source, String> {
    if is_in_language_of(game, path) {
        return game.load(path);
    }
    let path = std::path::absolute(path).map_err(|error| error.to_string())?;
    if is_metered(&path) {
        let is_wasm = has_extension(&path, "wasm");
        let bot = if is_wasm { Metered::wasm(&path) } else { Metered::javascript(&path, folder.is_some()) };
        return Ok(Source::Linked(Arc::new(bot.map_err(|error| error.to_string())?)));
    }
    if has_extension(&path, "py") {
        if trust == Trust::Confined {
            return confined::python(path, folder);
        }
        return Ok(Source::Linked(Arc::new(Python { interpreter: python()?, file: path, folder })));
    }
    let process = if is_executable(&path) {
        if trust == Trust::Confined {
            return confined::executable(path, folder);
        }
        Process::new(path, [""; 0])
    } else if let Some(other) = crate::games().iter().find(|other| is_in_language_of(&***other, &path)) {
        return Err(format!("a program in this language plays only {}", other.info().id));
    } else {
        return Err("it is neither a .py, .js or .wasm file nor executable; mark it with `chmod +x`, or name its interpreter with \"cmd:…\"".into());
    };
    Ok(Source::Linked(Arc::new(process.in_folder(folder))))
}

/// Source files may lie beside the entry, as `bot.c` does beside `bot`.
fn entry_of(game: &dyn AnyGame, folder: &Path) -> Result<PathBuf, String> {
    let files = fs::read_dir(folder).map_err(|error| error.to_string())?.flatten().map(|file| file.path());
    let is_entry = |path: &PathBuf| {
        path.file_stem().is_some_and(|stem| stem == "bot")
            && (has_extension(path, "py")
                || is_metered(path)
                || is_in_language_of(game, path)
                || is_executable(path))
    };
    let mut entries: Vec<_> = files.filter(is_entry).collect();
    entries.sort();
    match &entries[..] {
        [entry] => Ok(entry.clone()),
        [] => Err(
            "the folder has no `bot.py`, `bot.js` or `bot.wasm`, and no executable named `bot` or `bot.*`"
                .into(),
        ),
        [first, second, ..] => {
            Err(format!("the folder has two entries, {} and {}", first.display(), second.display()))
        }
    }
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn is_metered(path: &Path) -> bool {
    ["js", "mjs", "cjs", "wasm"].iter().any(|extension| has_extension(path, extension))
}

fn is_in_language_of(game: &dyn AnyGame, path: &Path) -> bool {
    game.language().is_some_and(|extension| has_extension(path, extension))
}

fn is_executable(path: &Path) -> bool {
    which::which(path).is_ok()
}

pub fn python() -> Result<PathBuf, String> {
    let program = env::var_os("BOTYARD_PYTHON").unwrap_or_else(|| "python3".into());
    which::which(&program).map_err(|_| {
        format!("`{}` was not found; install Python 3, or set BOTYARD_PYTHON to its path", program.display())
    })
}
