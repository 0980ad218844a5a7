//! Plain counterparts of what Linux offers, for macOS and Windows.

pub mod confine;
mod group;
#[cfg(any(test, windows))]
pub mod relay;
#[cfg(all(test, unix))]
mod tests;
mod tree;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{io, thread};

pub use self::tree::Tree;

/// Windows has no `fork`, and the system libraries of macOS may crash after one.
pub const CAN_FORK_PYTHON: bool = false;

/// The system places threads as it likes.
#[derive(Clone, Copy, Debug)]
pub struct Core(());

impl Core {
    pub fn available() -> Vec<Self> {
        vec![Self(()); thread::available_parallelism().map_or(1, usize::from)]
    }

    pub fn hold_this_thread(self) {}
}

pub fn terminal() -> Option<PathBuf> {
    None
}

/// Returns once all that is in a folder is on the disk.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        // Windows flushes only what is open for writing.
        if path.is_dir() {
            sync_folder(&path)?
        } else {
            File::options().write(true).open(path)?.sync_all()?
        }
    }
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}
