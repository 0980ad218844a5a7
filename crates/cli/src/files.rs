use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use botyard_runner::TextFile;
use botyard_runner::replay::{MAGIC, Replay};
use tempfile::NamedTempFile;

const MAX_TEXT_BYTES: u64 = 4 << 20;

pub fn read_text(path: &Path) -> Result<TextFile> {
    read_text_up_to(path, MAX_TEXT_BYTES)
}

pub fn read_text_up_to(path: &Path, max_bytes: u64) -> Result<TextFile> {
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(max_bytes + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= max_bytes, "it is larger than {} MiB", max_bytes >> 20);
        String::from_utf8(bytes).context("save it as UTF-8")
    };
    let name = path.display().to_string();
    Ok(TextFile { text: read().with_context(|| format!("cannot read {name}"))?, name })
}

pub fn read_replay(path: &Path) -> Result<Replay> {
    let read = || anyhow::Ok(Replay::read(BufReader::new(File::open(path)?))?);
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Finds out before a match that its replay could not be saved, or would take the place of something else.
pub fn check_replay_target(path: &Path) -> Result<()> {
    let check = || {
        ensure!(!path.is_dir(), "it is a folder");
        if !is_special(path) {
            ensure!(is_replay(path)? != Some(false), "it exists and is not a replay");
            draft_beside(path)?;
        }
        Ok(())
    };
    check().with_context(|| format!("cannot write {}", path.display()))
}

/// `None` if there is nothing at `path` to lose.
pub fn is_replay(path: &Path) -> io::Result<Option<bool>> {
    let mut start = Vec::new();
    if path.is_file() {
        File::open(path)?.take(MAGIC.len() as u64).read_to_end(&mut start)?;
    }
    Ok((!start.is_empty()).then(|| start == MAGIC))
}

/// The file appears whole or not at all.
pub fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let write = || {
        if is_special(path) {
            return fill(&mut File::create(path)?);
        }
        let mut draft = BufWriter::new(draft_beside(path)?);
        fill(&mut draft)?;
        draft.into_inner()?.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

pub fn write_bytes(path: &Path, bytes: &[u8]) -> Result<()> {
    write(path, |file| Ok(file.write_all(bytes)?))
}

/// A device, a pipe or a link, which must be written through rather than replaced.
fn is_special(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok_and(|metadata| !metadata.is_file())
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    tempfile::Builder::new().make_in(folder, |path| botyard_system::files::create_new(path, 0o666))
}
