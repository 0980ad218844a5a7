use std::path::PathBuf;

use botyard::embed;
use botyard_runner::replay;
use pyo3::prelude::*;

use crate::refusal;

#[pyclass(frozen)]
pub struct Replay(pub replay::Replay);

#[pymethods]
impl Replay {
    #[staticmethod]
    fn read(path: PathBuf) -> PyResult<Self> {
        embed::read_replay(&path).map(Self).map_err(refusal)
    }

    #[staticmethod]
    fn from_bytes(bytes: &[u8]) -> PyResult<Self> {
        replay::Replay::read(bytes).map(Self).map_err(refusal)
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    fn save(&self, path: PathBuf) -> PyResult<()> {
        embed::save_replay(&self.0, &path).map_err(refusal)
    }

    fn html(&self) -> PyResult<String> {
        self.0.check_sizes().map_err(refusal)?;
        Ok(botyard_web::page(&self.0.for_viewer(), None))
    }

    fn result(&self) -> PyResult<String> {
        serde_json::to_string(&self.0.result().map_err(refusal)?).map_err(refusal)
    }

    fn logs(&self) -> PyResult<Vec<String>> {
        self.0.logs().map_err(refusal)
    }
}
