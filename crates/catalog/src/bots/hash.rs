//! A fingerprint of a bot's content, by which a resumed run knows that it has the same bots.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use blake3::{Hash, Hasher};

use super::files::{MAX_SOURCE_BYTES, has_extension, is_in_language_of};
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
            let hashed = |(name, path): (String, PathBuf)| Ok((name, hash_of_path(&path)?));
            return files_in(bot.as_ref())?
                .into_iter()
                .map(hashed)
                .collect::<io::Result<_>>()
                .map(hash_of_files);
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

/// The files that make a bot, by their paths in its folder.
pub fn files_in(folder: &Path) -> io::Result<BTreeMap<String, PathBuf>> {
    let mut files = BTreeMap::new();
    add_folder(folder, "", &mut files).map(|()| files)
}

fn add_folder(folder: &Path, prefix: &str, files: &mut BTreeMap<String, PathBuf>) -> io::Result<()> {
    for path in sorted_contents(folder)? {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with('.') || NOT_THE_BOT.contains(&&*name) {
            continue;
        }
        if path.is_file() {
            files.insert(format!("{prefix}{name}"), path.clone());
        } else if !path.is_symlink() && path.is_dir() {
            add_folder(&path, &format!("{prefix}{name}/"), files)?;
        }
    }
    Ok(())
}

fn add_source(file: &Path, hasher: &mut Hasher) -> io::Result<()> {
    for name in sources_of(file)? {
        hasher.update(hash_of_path(&file.with_file_name(name))?.as_bytes());
    }
    Ok(())
}

/// A source runs alike with either kind of line end, and with a byte order mark or without, so it hashes alike.
pub fn hash_of_content(name: &Path, content: &[u8]) -> Hash {
    if !is_source(name) {
        return blake3::hash(content);
    }
    let mut hasher = Hasher::new();
    let content = content.strip_prefix("\u{feff}".as_bytes()).unwrap_or(content);
    for line in content.split_inclusive(|&byte| byte == b'\n') {
        match line.strip_suffix(b"\r\n") {
            Some(line) => hasher.update(line).update(b"\n"),
            None => hasher.update(line),
        };
    }
    hasher.finalize()
}

fn hash_of_path(path: &Path) -> io::Result<Hash> {
    Ok(match small_content(path)? {
        Some(content) => hash_of_content(path, &content),
        None => Hasher::new().update_reader(File::open(path)?)?.finalize(),
    })
}

/// `None` for a file that is too large to be source, such as a model's weights.
fn small_content(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    (metadata.len() <= MAX_SOURCE_BYTES).then(|| fs::read(path)).transpose()
}

fn is_source(path: &Path) -> bool {
    let languages = crate::games().iter().filter_map(|game| game.language());
    ["py", "js", "mjs", "cjs"].into_iter().chain(languages).any(|extension| has_extension(path, extension))
}

/// The files of a bot that is named as a file, itself first, by their paths from its folder.
///
/// A game's own language says what a program includes. Any other source may import the files beside it, so each
/// of its own kind whose name it mentions is taken to be part of it.
pub fn sources_of(file: &Path) -> io::Result<Vec<PathBuf>> {
    if let Some(game) = crate::games().iter().find(|game| is_in_language_of(game.as_ref(), file)) {
        return game.files_of(file).map_err(io::Error::other);
    }
    let file = std::path::absolute(file)?;
    let mut siblings = sorted_contents(file.parent().unwrap_or(&file))?;
    siblings.retain(|path| {
        *path != file && path.is_file() && path.extension().is_some() && path.extension() == file.extension()
    });
    let (mut pending, mut sources) = (vec![file], Vec::new());
    while let Some(path) = pending.pop() {
        let content = small_content(&path)?.unwrap_or_default();
        let text = String::from_utf8_lossy(&content);
        let words = text.split(|character: char| !character.is_alphanumeric() && !"_-".contains(character));
        let words = BTreeSet::from_iter(words);
        pending.extend(
            siblings.extract_if(.., |path| {
                words.contains(&*path.file_stem().unwrap_or_default().to_string_lossy())
            }),
        );
        sources.push(path.file_name().unwrap_or_default().into());
    }
    Ok(sources)
}

fn sorted_contents(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of a folder with these files, or of the one of them that `bot` names.
    fn hash(bot: &str, files: &[(&str, &str)]) -> String {
        let folder = tempfile::tempdir().unwrap();
        for (name, content) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, content).unwrap();
        }
        hash_of(folder.path().join(bot).to_str().unwrap()).unwrap()
    }

    #[test]
    fn a_program_is_all_that_it_includes_and_nothing_else() {
        let program = |deepest, bystander| {
            let entry = ("mine.asm", "include \"std.asm\"\ninclude \"Lib\\aim.inc\" ; not other\n");
            let aim = ("lib/aim.inc", "include \"deep/my lead.asm\"\n");
            hash("mine.asm", &[entry, aim, ("lib/deep/my lead.asm", deepest), ("other.asm", bystander)])
        };
        assert_ne!(program("nop", "nop"), program("wait", "nop"));
        assert_eq!(program("nop", "nop"), program("nop", "wait"));
    }

    #[test]
    fn line_ends_and_a_byte_order_mark_count_only_in_data() {
        let [unix, windows] = ["nop\nnop\n", "\u{feff}nop\r\nnop\r\n"];
        for name in ["bot.py", "bot.js", "bot.ASM"] {
            for bot in [name, ""] {
                assert_eq!(hash(bot, &[(name, unix)]), hash(bot, &[(name, windows)]), "{name}");
                assert_ne!(hash(bot, &[(name, unix)]), hash(bot, &[(name, "nop\n")]), "{name}");
            }
        }
        assert_ne!(hash("", &[("weights.bin", "\n")]), hash("", &[("weights.bin", "\r\n")]));
    }

    #[test]
    fn an_endless_file_is_refused() {
        assert_eq!(hash_of("/dev/zero").unwrap_err().to_string(), "it is not a regular file");
    }
}
