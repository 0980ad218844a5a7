//! Everything that is particular to Linux.

#![allow(unsafe_code, reason = "process control has no safe interface")]

pub mod confine;
mod cores;
mod keeper;
mod usage;

pub use cores::Core;
pub use keeper::Tree;
pub use usage::Usage;

/// The device behind our standard input, if that is a terminal. A bot has no terminal of its own to ask for.
pub fn terminal() -> Option<std::path::PathBuf> {
    use std::io::IsTerminal;
    std::fs::read_link("/proc/self/fd/0").ok().filter(|_| std::io::stdin().is_terminal())
}
