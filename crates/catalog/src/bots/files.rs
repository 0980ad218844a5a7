//! A bot that is a file or a folder.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{env, fs};

use botyard_links::{Process, Python};
use botyard_runner::{AnyGame, Entrant, Source, did_you_mean};
use botyard_sandbox::Metered;

use super::{Trust, confined, house};

/// As much as an upload may unpack to.
pub(super) const MAX_SOURCE_BYTES: u64 = 32 << 20;

pub fn entrant(game: &dyn AnyGame, written: &str, trust: Trust) -> Result<Entrant, String> {
    let path = Path::new(written);
    let metadata = fs::metadata(path).map_err(|error| {
        if house(game, written).is_ok() {
            format!("{error}; did you mean `house:{written}`?")
        } else if written.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok()) {
            format!("{error}; did you mean `http://{written}`?")
        } else if written.rsplit_once('@').is_some_and(|(bot, _)| Path::new(bot).exists()) {
            "params are written `BOT@NAME=NUMBER,NAME=NUMBER`".into()
        } else {
            let hint = nearest_bot(game, path);
            format!("{error}{hint}; a bot is a file, a folder, `house:NAME`, \"cmd:COMMAND\" or a URL")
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
        if !fs::metadata(&path).is_ok_and(|file| file.is_file() && file.len() <= MAX_SOURCE_BYTES) {
            return Err(format!("a Python bot is a regular file of at most {} MiB", MAX_SOURCE_BYTES >> 20));
        }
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
    } else {
        return Err(why_source_cannot_play(&path, ", and name the folder").unwrap_or_else(|| "it is neither a .py, .js or .wasm file nor executable; mark it with `chmod +x`, or name its interpreter with \"cmd:…\"".into()));
    };
    Ok(Source::Linked(Arc::new(process.in_folder(folder))))
}

fn nearest_bot(game: &dyn AnyGame, missing: &Path) -> String {
    let beside =
        fs::read_dir(Path::new(".").join(missing).with_file_name("")).into_iter().flatten().flatten();
    let bots = beside.filter(|file| is_playable(game, &file.path()));
    let names = Vec::from_iter(bots.filter_map(|file| file.file_name().into_string().ok()));
    did_you_mean(&missing.file_name().unwrap_or_default().to_string_lossy(), names.iter().map(String::as_str))
}

/// For source that needs a build, or is in another game's language.
fn why_source_cannot_play(path: &Path, after_building: &str) -> Option<String> {
    if let Some(other) = crate::games().iter().find(|other| is_in_language_of(&***other, path)) {
        return Some(format!("a program in this language plays only {}", other.info().id));
    }
    ["c", "cc", "cpp", "rs", "ts"].iter().find(|extension| has_extension(path, extension))?;
    let name = path.file_name()?.display();
    let builds = [("Makefile", "make"), ("package.json", "npm run build")];
    Some(match builds.iter().find(|(recipe, _)| path.with_file_name(recipe).exists()) {
        Some((_, command)) => {
            format!("`{name}` must be built: run `{command}` in its folder{after_building}")
        }
        None => format!("`{name}` must be built: name the executable, .js or .wasm file that it gives"),
    })
}

/// Source files may lie beside the entry, as `bot.c` does beside `bot`.
fn entry_of(game: &dyn AnyGame, folder: &Path) -> Result<PathBuf, String> {
    let files = fs::read_dir(folder).map_err(|error| error.to_string())?.flatten().map(|file| file.path());
    let (mut entries, sources): (Vec<_>, Vec<_>) = files
        .filter(|path| path.file_stem().is_some_and(|stem| stem == "bot"))
        .partition(|path| is_playable(game, path));
    entries.sort();
    match &entries[..] {
        [entry] => Ok(entry.clone()),
        [] => Err(sources.iter().find_map(|source| why_source_cannot_play(source, "")).unwrap_or_else(|| {
            let own = game.language().map(|extension| format!("`bot.{extension}`, ")).unwrap_or_default();
            format!("the folder has no {own}`bot.py`, `bot.js` or `bot.wasm`, and no executable named `bot` or `bot.*`")
        })),
        [first, second, ..] => {
            Err(format!("the folder has two entries, {} and {}", first.display(), second.display()))
        }
    }
}

fn is_playable(game: &dyn AnyGame, path: &Path) -> bool {
    has_extension(path, "py") || is_metered(path) || is_in_language_of(game, path) || is_executable(path)
}

pub(super) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn is_metered(path: &Path) -> bool {
    ["js", "mjs", "cjs", "wasm"].iter().any(|extension| has_extension(path, extension))
}

pub(super) fn is_in_language_of(game: &dyn AnyGame, path: &Path) -> bool {
    game.language().is_some_and(|extension| has_extension(path, extension))
}

fn is_executable(path: &Path) -> bool {
    which::which(path).is_ok()
}

/// What runs `.py` bots unless BOTYARD_PYTHON is set. A Python that carries Botyard names itself.
pub static USUAL_PYTHON: OnceLock<PathBuf> = OnceLock::new();

pub fn python() -> Result<PathBuf, String> {
    let usual = || USUAL_PYTHON.get().map_or(botyard_system::PYTHON.into(), Into::into);
    let program = env::var_os("BOTYARD_PYTHON").unwrap_or_else(usual);
    which::which(&program).map_err(|_| {
        format!("`{}` was not found; install Python 3, or set BOTYARD_PYTHON to its path", program.display())
    })
}
