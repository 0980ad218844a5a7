//! A script's own files. They are read once, when it is loaded, so a running bot never reaches the disk.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use botyard_core::{Fault, text};

use crate::{read_at_most, too_large};

const MAX_BYTES: usize = 4 << 20;
const MAX_ENTRIES: usize = 2000;
const EXTENSIONS: [&str; 4] = [".js", ".mjs", ".cjs", ".json"];

pub struct Files {
    entry: String,
    /// By their paths from the entry's folder. `None` is not UTF-8.
    sources: BTreeMap<String, Option<String>>,
    siblings: bool,
}

impl Files {
    pub fn read(entry: &Path, siblings: bool) -> io::Result<Result<Self, Fault>> {
        let folder = entry.parent().unwrap_or(entry);
        let entry_name = entry.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut paths = BTreeMap::from([(entry_name.clone(), entry.to_owned())]);
        let mut unvisited = Vec::from_iter(siblings.then(|| (String::new(), folder.to_owned())));
        let mut entries = 0;
        while let Some((prefix, folder)) = unvisited.pop() {
            for found in fs::read_dir(folder)? {
                let found = found?;
                entries += 1;
                if entries > MAX_ENTRIES {
                    return Ok(Err(too_large(format_args!("a bot's folder may have {MAX_ENTRIES} files"))));
                }
                // A link is neither a file nor a folder here, so none leads out of the bot's folder.
                let (name, kind) = (found.file_name().to_string_lossy().into_owned(), found.file_type()?);
                if kind.is_dir() && !name.starts_with('.') && name != "node_modules" {
                    unvisited.push((format!("{prefix}{name}/"), found.path()));
                } else if kind.is_file() && EXTENSIONS.iter().any(|extension| name.ends_with(extension)) {
                    paths.insert(format!("{prefix}{name}"), found.path());
                }
            }
        }

        let (mut sources, mut room) = (BTreeMap::new(), MAX_BYTES);
        for (name, path) in paths {
            let Some(bytes) = read_at_most(&path, room)? else {
                return Ok(Err(too_large(format_args!(
                    "a bot may have {} MiB of JavaScript",
                    MAX_BYTES >> 20
                ))));
            };
            room -= bytes.len();
            sources.insert(name, str::from_utf8(&bytes).ok().map(tidy));
        }
        Ok(Ok(Self { entry: entry_name, sources, siblings }))
    }

    /// The file that `specifier` means when it is written in the file `from`.
    pub fn resolve(&self, from: &str, specifier: &str) -> Result<&str, String> {
        if specifier == "botyard:entry" {
            return Ok(&self.entry);
        }
        let shown = text::shorten(specifier, 80);
        if !specifier.starts_with('.') {
            return Err(format!(
                "cannot load `{shown}`: there are no packages here; bundle it, or name the bot \"cmd:node FILE\""
            ));
        }
        let mut path = Vec::from_iter(from.split('/'));
        path.pop();
        for part in specifier.split('/').filter(|&part| !part.is_empty() && part != ".") {
            if part != ".." || path.pop_if(|last| *last != "..").is_none() {
                path.push(part);
            }
        }
        let path = path.join("/");
        let mut endings = ["", "/index.js"].into_iter().chain(EXTENSIONS);
        match endings.find_map(|ending| self.sources.get_key_value(&format!("{path}{ending}"))) {
            Some((name, _)) => Ok(name),
            None if self.siblings => Err(format!("cannot load `{shown}`: the bot's folder has no such file")),
            None => Err(format!(
                "cannot load `{shown}`: a bot of several files is a folder, whose entry is bot.js"
            )),
        }
    }

    pub fn source(&self, name: &str) -> Result<&str, String> {
        let source = self.sources.get(name).and_then(Option::as_deref);
        source.ok_or_else(|| format!("{} is not saved as UTF-8", text::shorten(name, 80)))
    }

    /// The file as an ES module.
    pub fn module(&self, name: &str) -> Result<Cow<'_, str>, String> {
        let source = self.source(name)?;
        Ok(if name.ends_with(".json") { format!("export default {source}").into() } else { source.into() })
    }
}

/// How a file was saved must not change the fuel that it uses. A `#!` line could not be wrapped by `require`.
fn tidy(source: &str) -> String {
    let source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    source.strip_prefix("#!").map(|rest| format!("//{rest}")).unwrap_or(source)
}
