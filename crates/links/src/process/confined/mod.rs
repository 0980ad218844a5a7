//! Bots that are processes, and may do nothing but read their own files and play.

mod executable;
mod interpreter;
mod python;

pub use self::executable::ConfinedExecutable;
pub use self::interpreter::Interpreter;
pub use self::python::ConfinedPython;

/// What an author is told when a bot may have run into its confinement.
const REMINDER: &str = "a confined bot reads only its own file or folder, writes no files, has no network, \
                            signals, new processes or threads, and has 1 GiB of memory";
