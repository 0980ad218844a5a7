//! Bots that are processes, and may do nothing but read their own files and play.

mod executable;
mod interpreter;
mod python;

pub use self::executable::ConfinedExecutable;
pub use self::interpreter::Interpreter;
pub use self::python::ConfinedPython;
