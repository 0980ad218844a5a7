//! The native half of the Python package. `python/_botyard/native.pyi` has its types, and `python/botyard` is what
//! users call. Structured values cross as JSON, and arrays as NumPy's own buffers.

mod batch;
mod carrier;
mod games;
mod network;
mod playing;
mod render;
mod replay;

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// What the command calls bad input.
fn refusal(error: impl Display) -> PyErr {
    PyValueError::new_err(format!("{error:#}"))
}

#[pymodule]
mod native {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::batch::{BadAction, Batch};
    #[pymodule_export]
    use crate::games::{describe, game_ids};
    #[pymodule_export]
    use crate::network::assemble_network;
    #[pymodule_export]
    use crate::playing::{Lineup, compare, tournament};
    #[pymodule_export]
    use crate::replay::Replay;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn run(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| botyard::run(arguments))
    }

    /// A `.py` bot can then import whatever is installed beside the package.
    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        let interpreter: Option<PathBuf> = module.py().import("sys")?.getattr("executable")?.extract()?;
        if let Some(interpreter) = interpreter.filter(|path| path.is_file()) {
            botyard_catalog::USUAL_PYTHON.get_or_init(|| interpreter);
        }
        Ok(())
    }
}
