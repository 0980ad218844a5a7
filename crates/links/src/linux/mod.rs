//! Everything that is particular to Linux.

#![allow(unsafe_code, reason = "process control has no safe interface")]

mod cores;
mod keeper;
mod usage;

pub use cores::Core;
pub use keeper::Tree;
pub use usage::Usage;
