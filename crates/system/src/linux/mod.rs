//! Everything that is particular to Linux.

#![allow(unsafe_code, reason = "process control has no safe interface")]

pub mod confine;
mod cores;
mod keeper;
mod usage;

pub use cores::Core;
pub use keeper::Tree;

/// Whether a warm interpreter may fork a process for each match.
pub const CAN_FORK_PYTHON: bool = true;

/// The device behind our standard input, if that is a terminal. A bot has no terminal of its own to ask for.
pub fn terminal() -> Option<std::path::PathBuf> {
    use std::io::IsTerminal;
    std::fs::read_link("/proc/self/fd/0").ok().filter(|_| std::io::stdin().is_terminal())
}

/// Returns once all that is in a folder is on the disk. One call for the file system is far quicker than one a file.
pub fn sync_folder(folder: &std::path::Path) -> std::io::Result<()> {
    Ok(rustix::fs::syncfs(std::fs::File::open(folder)?)?)
}
