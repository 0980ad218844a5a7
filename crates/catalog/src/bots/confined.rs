//! Bots whose authors are not trusted.

use std::path::PathBuf;
use std::sync::Arc;

use botyard_links::{ConfinedExecutable, ConfinedPython, Interpreter};
use botyard_runner::Source;
pub use botyard_system::confine::confinement;

use super::files;

/// What a confined Python bot runs on.
#[derive(Clone, Debug)]
pub struct PythonListing {
    /// Such as `3.12.4`.
    pub version: String,
    /// The names that it can import beyond the standard library, in order.
    pub packages: Vec<String>,
}

/// Fails, with the cause, wherever a confined Python bot could not run.
pub fn python_listing() -> Result<PythonListing, String> {
    confinement()?;
    let interpreter = Interpreter::behind(&files::python()?)?;
    Ok(PythonListing { version: interpreter.version.clone(), packages: interpreter.packages.clone() })
}

pub fn python(file: PathBuf, folder: Option<PathBuf>) -> Result<Source, String> {
    let bot = ConfinedPython::new(&files::python()?, file, folder).map_err(refusal)?;
    Ok(Source::Linked(Arc::new(bot)))
}

pub fn executable(program: PathBuf, folder: Option<PathBuf>) -> Result<Source, String> {
    Ok(Source::Linked(Arc::new(ConfinedExecutable::new(program, folder).map_err(refusal)?)))
}

pub fn refusal(cause: impl AsRef<str>) -> String {
    format!("it cannot be confined: {}", cause.as_ref())
}
