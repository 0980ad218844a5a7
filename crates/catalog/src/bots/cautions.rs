//! Signs that a bot will play, but not as its author thinks.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use botyard_runner::did_you_mean;

use super::{hash, params};

/// Files in which a param's name may stand. The assembler knows its variables, and reports strays itself.
const SOURCES: [&str; 12] = ["py", "js", "mjs", "cjs", "ts", "c", "h", "cc", "cpp", "rs", "json", "toml"];
/// A starter's source, and what is built from it.
const BUILDS: [(&str, &[&str]); 3] =
    [("bot.c", &["bot", "bot.wasm"]), ("bot.rs", &["bot", "bot.wasm"]), ("bot.ts", &["bot.js"])];
/// Copying a folder gives its files new times, in any order.
const COPYING_TIME: Duration = Duration::from_secs(2);

/// None of these is an error, since a bot may compute its params' names, and an edit may be to a comment.
pub fn cautions(written: &str) -> Vec<String> {
    let Ok((bot, params)) = params::split(written) else { return Vec::new() };
    let bot = Path::new(bot);
    let mut cautions = Vec::from_iter(stale_build(bot));
    if !params.is_empty()
        && let Some(source) = source_text(bot)
    {
        let words =
            BTreeSet::from_iter(source.split(|letter: char| !letter.is_alphanumeric() && letter != '_'));
        cautions.extend(params.keys().filter(|name| !words.contains(name.as_str())).map(|name| {
            let hint = did_you_mean(name, words.iter().copied());
            format!("{} never mentions the param `{name}`{hint}", bot.display())
        }));
    }
    cautions
}

fn stale_build(folder: &Path) -> Option<String> {
    let changed = |name: &str| fs::metadata(folder.join(name)).ok()?.modified().ok();
    BUILDS.iter().find_map(|(source, products)| {
        let (edited, built) = (changed(source)?, products.iter().find_map(|product| changed(product))?);
        (edited > built + COPYING_TIME)
            .then(|| format!("{} has changed since it was built", folder.join(source).display()))
    })
}

/// `None` if the bot's program is not there to be read.
fn source_text(bot: &Path) -> Option<String> {
    let is_source =
        |path: &Path| path.extension().is_some_and(|ending| SOURCES.iter().any(|known| ending == *known));
    let files: Vec<PathBuf> = if bot.is_dir() {
        let files = hash::files_in(bot).ok()?.into_values().filter(|path| is_source(path));
        Some(Vec::from_iter(files))
            .filter(|files| files.iter().any(|path| path.with_extension("") == bot.join("bot")))?
    } else if is_source(bot) {
        hash::sources_of(bot).ok()?.into_iter().map(|name| bot.with_file_name(name)).collect()
    } else {
        return None;
    };
    files
        .iter()
        .map(|path| Some(String::from_utf8_lossy(&fs::read(path).ok()?).into_owned() + "\n"))
        .collect()
}
