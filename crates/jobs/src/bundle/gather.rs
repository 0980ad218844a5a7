//! Reads a bot's files from a zip or a folder, within limits.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Read};
use std::path::Path;

use botyard_core::text;
use zip::ZipArchive;

pub const MAX_UNPACKED_BYTES: u64 = 32 << 20;
pub const MAX_FILES: usize = 500;
const MAX_PATH_BYTES: usize = 200;
/// What tools leave in a bot's folder, besides hidden files.
const LITTER: [&str; 6] = ["__MACOSX", "__pycache__", "node_modules", "target", "Thumbs.db", "desktop.ini"];

pub fn unzip(content: &[u8]) -> Result<BTreeMap<String, Vec<u8>>, String> {
    let damaged = |error| format!("the zip cannot be read: {error}");
    let mut zip = ZipArchive::new(Cursor::new(content)).map_err(damaged)?;
    let mut gathered = Gathered::default();
    for index in 0..zip.len() {
        let file = zip.by_index(index).map_err(damaged)?;
        // Some Windows tools write backslashes.
        let path = file.name().map_err(damaged)?.replace('\\', "/");
        let parts = Vec::from_iter(path.split('/').filter(|part| *part != "."));
        if path.ends_with('/') {
            continue;
        } else if !parts.iter().all(|part| is_plain_name(part)) {
            return Err(format!("{} lies outside the bot's folder", text::shorten(&path, MAX_PATH_BYTES)));
        } else if parts.iter().any(|part| is_litter(part)) {
            continue;
        } else if file.is_symlink() {
            return Err(format!("{} is a link; zip the file itself", text::shorten(&path, MAX_PATH_BYTES)));
        }
        gathered.add(parts.join("/"), file)?;
    }
    Ok(without_wrappers(gathered.files))
}

/// People zip the folder as often as its contents.
fn without_wrappers(files: BTreeMap<String, Vec<u8>>) -> BTreeMap<String, Vec<u8>> {
    match files.keys().next().and_then(|path| path.split_once('/')).map(|(top, _)| format!("{top}/")) {
        Some(top) if files.keys().all(|path| path.starts_with(&top)) => without_wrappers(
            files.into_iter().map(|(path, content)| (path[top.len()..].into(), content)).collect(),
        ),
        _ => files,
    }
}

/// Not `..`, nor on Windows a drive such as `C:`.
fn is_plain_name(part: &str) -> bool {
    Path::new(part).file_name().is_some_and(|name| name == part) && !part.contains('\0')
}

fn is_litter(name: &str) -> bool {
    name.starts_with('.') || LITTER.contains(&name)
}

#[derive(Default)]
pub struct Gathered {
    pub files: BTreeMap<String, Vec<u8>>,
    bytes: u64,
}

impl Gathered {
    pub fn add(&mut self, path: String, file: impl Read) -> Result<(), String> {
        if self.files.len() == MAX_FILES {
            return Err(format!("a bot may have at most {MAX_FILES} files"));
        } else if path.len() > MAX_PATH_BYTES {
            return Err(format!(
                "a path may have at most {MAX_PATH_BYTES} bytes: {}",
                text::shorten(&path, 80)
            ));
        }
        let mut content = Vec::new();
        let read = file.take(MAX_UNPACKED_BYTES - self.bytes + 1).read_to_end(&mut content);
        self.bytes += read.map_err(|error| format!("{path} cannot be read: {error}"))? as u64;
        if self.bytes > MAX_UNPACKED_BYTES {
            return Err(format!("a bot's files may have at most {} MiB in all", MAX_UNPACKED_BYTES >> 20));
        }
        self.files.insert(path, content);
        Ok(())
    }

    pub fn add_folder(&mut self, folder: &Path, prefix: &str) -> Result<(), String> {
        let unreadable = |error| format!("{} cannot be read: {error}", folder.display());
        for entry in fs::read_dir(folder).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
            // A virtual environment is the author's tool, and no part of the bot.
            if is_litter(&name) || path.join("pyvenv.cfg").exists() {
                continue;
            } else if path.is_file() {
                self.add(format!("{prefix}{name}"), fs::File::open(path).map_err(unreadable)?)?;
            } else if path.is_dir() && prefix.len() < MAX_PATH_BYTES {
                self.add_folder(&path, &format!("{prefix}{name}/"))?;
            }
        }
        Ok(())
    }
}
