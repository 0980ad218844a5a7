//! A bot's files, in a form that depends on their content alone.

mod gather;
mod kind;

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Cursor, Write};
use std::path::Path;

use botyard_runner::AnyGame;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use self::gather::{Gathered, unzip};
pub use self::kind::Kind;

pub const MAX_UPLOAD_BYTES: usize = 16 << 20;
const ENTRY: &str = "bot";

/// Its entry is `bot.*` or `bot`, whatever the author called it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bundle {
    files: BTreeMap<String, Vec<u8>>,
    entry: String,
    /// Its entry keeps its name and is run as a file, so that it plays just as it does where it came from.
    is_file: bool,
    pub kind: Kind,
}

impl Bundle {
    /// Takes one file, or a zip of a bot's folder. An error is for the author.
    pub fn of_upload(game: &dyn AnyGame, file_name: &str, content: Vec<u8>) -> Result<Self, String> {
        if content.is_empty() {
            return Err("the file is empty".into());
        }
        let file_name = file_name.rsplit(['/', '\\']).next().unwrap_or(file_name);
        let is_zip = file_name.to_ascii_lowercase().ends_with(".zip");
        let files = if is_zip { unzip(&content)? } else { BTreeMap::from([(file_name.into(), content)]) };
        Self::of_files(game, files)
    }

    /// Takes what [`to_zip`](Self::to_zip) gave.
    pub fn of_zip(game: &dyn AnyGame, zip: &[u8]) -> Result<Self, String> {
        match ZipArchive::new(Cursor::new(zip)).map(|zip| String::from_utf8_lossy(zip.comment()).into_owned())
        {
            Ok(entry) if !entry.is_empty() => Self::with_entry(game, unzip(zip)?, entry),
            _ => Self::of_files(game, unzip(zip)?),
        }
    }

    /// Takes those that it includes or mentions too.
    pub fn of_file(game: &dyn AnyGame, file: &Path) -> Result<Self, String> {
        let mut files = Gathered::default();
        for name in botyard_catalog::sources_of(file).map_err(|error| error.to_string())? {
            let source = fs::File::open(file.with_file_name(&name)).map_err(|error| error.to_string())?;
            files.add(name.to_string_lossy().into(), source)?;
        }
        let entry = file.file_name().unwrap_or_default().to_string_lossy().into();
        let mut bundle = Self::with_entry(game, files.files, entry)?;
        // A confined bot reads the files beside it only if it is a folder, and so has the entry that a folder has.
        if bundle.kind == Kind::Python && bundle.files.len() > 1 {
            let (entry, content) = (format!("{ENTRY}.py"), bundle.files[&bundle.entry].clone());
            if bundle.files.insert(entry.clone(), content).is_some() && bundle.entry != entry {
                return Err(format!("it mentions the {entry} beside it; give it a folder of its own"));
            }
            (bundle.entry, bundle.is_file) = (entry, false);
        }
        Ok(bundle)
    }

    fn with_entry(
        game: &dyn AnyGame,
        files: BTreeMap<String, Vec<u8>>,
        entry: String,
    ) -> Result<Self, String> {
        let kind =
            files.get(&entry).and_then(|content| Kind::of_file(game, &entry, content)).map(|(kind, _)| kind);
        Ok(Self {
            kind: kind.ok_or("only a source file, a wasm module or a Linux executable can be sent")?,
            files,
            entry,
            is_file: true,
        })
    }

    /// How to name it as a bot, once it is unpacked in `folder`.
    pub(crate) fn path_in(&self, folder: &Path) -> std::path::PathBuf {
        if self.is_file { folder.join(&self.entry) } else { folder.into() }
    }

    /// Each with its path and its mode.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8], u32)> {
        self.files.iter().map(|(path, content)| (path.as_str(), &content[..], self.mode(path)))
    }

    pub fn of_folder(game: &dyn AnyGame, folder: &Path) -> Result<Self, String> {
        let mut files = Gathered::default();
        files.add_folder(folder, "")?;
        Self::of_files(game, files.files)
    }

    fn of_files(game: &dyn AnyGame, mut files: BTreeMap<String, Vec<u8>>) -> Result<Self, String> {
        let at_top = files.iter().filter(|(path, _)| !path.contains('/'));
        let mut entries = Vec::from_iter(at_top.filter_map(|(path, content)| {
            let (kind, ending) = Kind::of_file(game, path, content)?;
            Some((path.clone(), kind, ENTRY.to_string() + &ending.to_ascii_lowercase()))
        }));
        if entries.iter().any(|(path, _, entry)| path.eq_ignore_ascii_case(entry)) {
            entries.retain(|(path, _, entry)| path.eq_ignore_ascii_case(entry));
        }
        let (path, kind, entry) = match &entries[..] {
            [only] => only.clone(),
            [] => {
                let language = game.language().map_or(String::new(), |ending| format!(", .{ending}"));
                return Err(format!(
                    "it holds no bot: that is a .py, .js{language} or .wasm file or a Linux executable, alone or at \
                     the top of a zip. TypeScript, C and Rust must be built first"
                ));
            }
            [(first, ..), (second, ..), ..] => {
                return Err(format!(
                    "either {first} or {second} could be the bot; leave just one file named `bot`"
                ));
            }
        };
        let content = files.remove(&path).expect("it was found there");
        files.insert(entry.clone(), content);
        let is_folder = |path: &String| files.keys().any(|other| other.starts_with(&format!("{path}/")));
        if let Some(path) = files.keys().find(|path| is_folder(path)) {
            return Err(format!("{path} is both a file and a folder"));
        }
        Ok(Self { files, entry, is_file: false, kind })
    }

    /// That of its folder, as a tournament's manifest has it.
    pub fn hash(&self) -> String {
        let files = self
            .files
            .iter()
            .map(|(path, content)| (path.clone(), botyard_catalog::hash_of_content(path.as_ref(), content)));
        let entry = self.is_file.then(|| (String::new(), blake3::hash(self.entry.as_bytes())));
        botyard_catalog::hash_of_files(files.chain(entry).collect())
    }

    /// The name and content of its entry, if it has no other file.
    pub fn only_file(&self) -> Option<(&str, &[u8])> {
        (self.files.len() == 1).then(|| (self.entry.as_str(), &self.files[&self.entry][..]))
    }

    pub fn to_zip(&self) -> Vec<u8> {
        let write = || {
            let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
            for (path, content) in &self.files {
                zip.start_file(path, SimpleFileOptions::default().unix_permissions(self.mode(path)))?;
                zip.write_all(content)?;
            }
            if self.is_file {
                zip.set_comment(self.entry.as_str())?;
            }
            zip.finish()
        };
        write().expect("memory takes any write").into_inner()
    }

    pub(crate) fn unpack(&self, folder: &Path) -> io::Result<()> {
        for (path, content) in &self.files {
            let file = folder.join(path);
            fs::create_dir_all(file.parent().expect("it is inside the folder"))?;
            botyard_system::files::create_new(&file, self.mode(path))?.write_all(content)?;
        }
        Ok(())
    }

    fn mode(&self, path: &str) -> u32 {
        if self.kind == Kind::Executable && path == self.entry { 0o755 } else { 0o644 }
    }
}

#[cfg(test)]
mod tests {
    use super::gather::{MAX_FILES, MAX_UNPACKED_BYTES};
    use super::*;

    fn upload(name: &str, content: &[u8]) -> Result<Bundle, String> {
        Bundle::of_upload(botyard_catalog::game("artillery").unwrap(), name, content.into())
    }

    fn zipped(files: &[(&str, &[u8])]) -> Result<Bundle, String> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, content) in files {
            zip.start_file(*path, SimpleFileOptions::default()).unwrap();
            zip.write_all(content).unwrap();
        }
        upload("Mine.ZIP", &zip.finish().unwrap().into_inner())
    }

    #[test]
    fn one_bot_is_one_bundle_however_it_comes() {
        let plain = upload("bot.py", b"code").unwrap();
        let others = [
            upload("C:\\bots\\My bot (2).PY", b"code"),
            zipped(&[("mine.py", b"code")]),
            zipped(&[("a/b/bot.py", b"code"), ("__MACOSX/a/._bot.py", b"x"), ("a/.DS_Store", b"x")]),
            zipped(&[("mine\\Bot.py", b"code"), ("mine\\__pycache__\\bot.pyc", b"x")]),
            upload("again.zip", &plain.to_zip()),
        ];
        others.into_iter().for_each(|other| assert_eq!(other.unwrap().hash(), plain.hash()));
        assert_ne!(upload("bot.js", b"code").unwrap().hash(), plain.hash());
    }

    #[test]
    fn a_copy_that_windows_saved_is_the_same_version() {
        let hash = |content| upload("bot.py", content).unwrap().hash();
        assert_eq!(hash(b"\xef\xbb\xbfone\r\ntwo\r\n"), hash(b"one\ntwo\n"));
    }

    #[test]
    fn a_program_travels_with_its_includes_in_their_folders() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("lib")).unwrap();
        fs::write(folder.path().join("lib/aim.asm"), "nop").unwrap();
        fs::write(folder.path().join("mine.asm"), "include \"lib/aim.asm\"\ninclude \"std.asm\"").unwrap();
        let game = botyard_catalog::game("assembler").unwrap();
        let bundle = Bundle::of_file(game, &folder.path().join("mine.asm")).unwrap();
        assert_eq!(Vec::from_iter(bundle.files.keys()), ["lib/aim.asm", "mine.asm"]);
    }

    #[test]
    fn the_file_named_bot_is_the_entry() {
        let bundle = zipped(&[("aim.py", b"a"), ("bot.py", b"b"), ("data/x.js", b"c")]).unwrap();
        assert_eq!((bundle.kind, bundle.entry.as_str(), bundle.files.len()), (Kind::Python, "bot.py", 3));
        assert_eq!(upload("a.out", b"\x7fELF..").unwrap().entry, "bot");
    }

    #[test]
    fn what_is_unclear_unsafe_or_too_large_is_refused() {
        let huge = vec![0; MAX_UNPACKED_BYTES as usize + 1];
        let names = Vec::from_iter((0..=MAX_FILES).map(|number| format!("{number}.txt")));
        let refusals = [
            (upload("bot.ts", b"code"), "must be built first"),
            (upload("bot.py", b""), "empty"),
            (upload("bot.zip", b"PK, no more"), "zip cannot be read"),
            (zipped(&[("a.py", b"a"), ("b.py", b"b")]), "either a.py or b.py"),
            (zipped(&[("bot.py", b"a"), ("../b.py", b"b")]), "outside the bot's folder"),
            (zipped(&[("bot.py", b"a"), ("/etc/b", b"b")]), "outside the bot's folder"),
            (zipped(&[("bot.py", b"a"), ("x", b"b"), ("x/y", b"c")]), "both a file and a folder"),
            (zipped(&[("bot.py", &huge)]), "at most 32 MiB"),
            (
                zipped(&Vec::from_iter(names.iter().map(|name| (name.as_str(), &b"a"[..])))),
                "at most 500 files",
            ),
        ];
        for (refusal, cause) in refusals {
            assert!(refusal.as_ref().unwrap_err().contains(cause), "{cause}: {refusal:?}");
        }
    }
}
