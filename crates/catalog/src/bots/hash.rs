//! A fingerprint of a bot's content, by which a resumed run knows that it has the same bots.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use blake3::{Hash, Hasher};

use super::{params, without_password};

/// Folders of tools' own making, which change without the bot changing.
const NOT_THE_BOT: [&str; 3] = ["__pycache__", "node_modules", "target"];

/// What is behind a URL cannot be seen, so only its address counts.
pub fn hash_of(written: &str) -> io::Result<String> {
    let (bot, _) = params::split(written).map_err(io::Error::other)?;
    let mut hasher = Hasher::new();
    match bot.split_once(':') {
        Some(("house" | "http" | "https", _)) => drop(hasher.update(without_password(bot).as_bytes())),
        Some(("cmd" | "dial", line)) => {
            hasher.update(line.as_bytes());
            let words = shlex::split(line).unwrap_or_default();
            words
                .iter()
                .map(Path::new)
                .filter(|word| word.is_file())
                .try_for_each(|file| add_source(file, &mut hasher))?;
        }
        _ if Path::new(bot).is_dir() => {
            let mut files = BTreeMap::new();
            return add_folder(bot.as_ref(), "", &mut files).map(|()| hash_of_files(files));
        }
        _ => add_source(bot.as_ref(), &mut hasher)?,
    }
    Ok(hasher.finalize().to_string())
}

/// Takes the hash of each file, by its path in the bot's folder.
pub fn hash_of_files(files: BTreeMap<String, Hash>) -> String {
    let mut hasher = Hasher::new();
    for (path, content) in files {
        hasher.update(blake3::hash(path.as_bytes()).as_bytes()).update(content.as_bytes());
    }
    hasher.finalize().to_string()
}

fn add_folder(folder: &Path, prefix: &str, files: &mut BTreeMap<String, Hash>) -> io::Result<()> {
    for path in sorted_contents(folder)? {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with('.') || NOT_THE_BOT.contains(&&*name) {
            continue;
        }
        if path.is_file() {
            files.insert(format!("{prefix}{name}"), blake3::hash(&fs::read(&path)?));
        } else if !path.is_symlink() && path.is_dir() {
            add_folder(&path, &format!("{prefix}{name}/"), files)?;
        }
    }
    Ok(())
}

fn add_source(file: &Path, hasher: &mut Hasher) -> io::Result<()> {
    for (_, content) in sources_of(file)? {
        hasher.update(blake3::hash(&content).as_bytes());
    }
    Ok(())
}

/// A source file may import those beside it. Any of its own kind whose name it mentions is taken to be part of it.
pub fn sources_of(file: &Path) -> io::Result<Vec<(PathBuf, Vec<u8>)>> {
    let file = std::path::absolute(file)?;
    let mut siblings = sorted_contents(file.parent().unwrap_or(&file))?;
    siblings.retain(|path| {
        *path != file && path.is_file() && path.extension().is_some() && path.extension() == file.extension()
    });
    let (mut pending, mut sources) = (vec![file], Vec::new());
    while let Some(path) = pending.pop() {
        let content = fs::read(&path)?;
        let text = str::from_utf8(&content).unwrap_or_default();
        let words = BTreeSet::from_iter(
            text.split(|character: char| !character.is_alphanumeric() && !"_-".contains(character)),
        );
        pending.extend(
            siblings.extract_if(.., |path| {
                words.contains(&*path.file_stem().unwrap_or_default().to_string_lossy())
            }),
        );
        sources.push((path, content));
    }
    Ok(sources)
}

fn sorted_contents(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}
