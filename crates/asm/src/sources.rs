//! A program's files, and which of them it may include.

use std::fs::{self, File};
use std::io::{self, Read};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use botyard_assembler::STANDARD_INCLUDE;

/// For all of a program's files together.
const MAX_BYTES: usize = 2 << 20;
const MAX_FILES: usize = 64;
/// These two bound the folders that a program can have searched.
const MAX_INCLUDE_LINES: usize = 1000;
const MAX_PATH_BYTES: usize = 200;

/// A stretch of one line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub file: usize,
    /// Counts from 1.
    pub line: u32,
    /// In bytes from the start of the file.
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn to(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }
}

#[derive(Debug)]
pub struct SourceFile {
    /// Its path from the bot's folder.
    pub name: String,
    /// Its lines end in LF.
    pub text: Arc<str>,
}

impl SourceFile {
    pub fn line_around(&self, span: Span) -> Range<usize> {
        let start = self.text[..span.start].rfind('\n').map_or(0, |newline| newline + 1);
        start..self.text[span.start..].find('\n').map_or(self.text.len(), |length| span.start + length)
    }
}

pub enum Folder<'a> {
    /// Its path has no links in it.
    OnDisk(PathBuf),
    /// Names and sources.
    InMemory(&'a [(&'a str, &'a str)]),
}

pub struct Sources<'a> {
    pub files: Vec<SourceFile>,
    folder: Folder<'a>,
    bytes: usize,
    include_lines: usize,
}

impl<'a> Sources<'a> {
    pub fn new(folder: Folder<'a>) -> Self {
        Self { files: Vec::new(), folder, bytes: 0, include_lines: 0 }
    }

    /// Gives the file's index. Bytes that are not UTF-8 do no harm in a comment, and are errors elsewhere.
    pub fn add(&mut self, name: String, bytes: &[u8]) -> Result<usize, String> {
        self.bytes += bytes.len();
        if self.bytes > MAX_BYTES {
            return Err(format!("a program's files may have {} MiB in all", MAX_BYTES >> 20));
        }
        if bytes.contains(&0) {
            return Err("it is not plain text: save it as UTF-8".into());
        }
        let text = String::from_utf8_lossy(bytes);
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        self.files.push(SourceFile { name, text: text.into() });
        Ok(self.files.len() - 1)
    }

    /// The path from the bot's folder of a file that the file `from` names.
    pub fn resolve(&mut self, from: usize, written: &str) -> Result<String, String> {
        self.include_lines += 1;
        if self.include_lines > MAX_INCLUDE_LINES {
            return Err(format!("a program may have {MAX_INCLUDE_LINES} `include` lines"));
        }
        if written.len() > MAX_PATH_BYTES {
            return Err(format!("a file's name may have {MAX_PATH_BYTES} bytes"));
        }
        if written.starts_with(['/', '\\']) || written.contains(':') {
            return Err(OUTSIDE.into());
        }
        let mut parts = Vec::from_iter(self.files[from].name.split('/'));
        parts.pop();
        for part in written.split(['/', '\\']) {
            match part {
                "" | "." => {}
                ".." => drop(parts.pop().ok_or(OUTSIDE)?),
                _ => parts.push(part),
            }
        }
        let name = parts.into_iter().fold(String::new(), |folder, part| self.spelling(&folder, part));
        let (standard, _) = STANDARD_INCLUDE;
        Ok(if written.eq_ignore_ascii_case(standard) && !self.exists(&name) { standard.into() } else { name })
    }

    /// Adds `part` to a path, in the letter case that it has on disk, so that every system finds the same file.
    fn spelling(&self, folder: &str, part: &str) -> String {
        let join = |part: &str| if folder.is_empty() { part.into() } else { format!("{folder}/{part}") };
        let Folder::OnDisk(root) = &self.folder else { return join(part) };
        let entries = fs::read_dir(root.join(folder)).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        match &Vec::from_iter(names.filter(|name| name.eq_ignore_ascii_case(part)))[..] {
            [only] => join(only),
            _ => join(part),
        }
    }

    pub fn include(&mut self, name: String) -> Result<usize, String> {
        if self.files.len() >= MAX_FILES {
            return Err(format!("a program may have {MAX_FILES} files"));
        }
        let bytes = match &self.folder {
            _ if name == STANDARD_INCLUDE.0 && !self.exists(&name) => STANDARD_INCLUDE.1.into(),
            _ if !self.exists(&name) => return Err("the bot's folder has no such file".into()),
            Folder::InMemory(files) => {
                files.iter().filter(|file| file.0 == name).flat_map(|file| file.1.bytes()).collect()
            }
            Folder::OnDisk(folder) => {
                let path = fs::canonicalize(folder.join(&name)).map_err(|error| error.to_string())?;
                if !path.starts_with(folder) {
                    return Err(OUTSIDE.into());
                }
                // Opening a pipe could wait for ever.
                if !path.is_file() {
                    return Err("it is not a file".into());
                }
                File::open(path).and_then(read).map_err(|error| error.to_string())?
            }
        };
        self.add(name, &bytes)
    }

    fn exists(&self, name: &str) -> bool {
        match &self.folder {
            Folder::InMemory(files) => files.iter().any(|file| file.0 == name),
            Folder::OnDisk(folder) => folder.join(name).symlink_metadata().is_ok(),
        }
    }
}

const OUTSIDE: &str = "an include cannot leave the bot's folder";

/// Reads no more than it takes to see that a file is too large.
pub fn read(file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
