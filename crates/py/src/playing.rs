//! `fight`, `compare` and `tournament`, which take the command's own arguments.

use std::num::{NonZeroU32, NonZeroUsize};
use std::sync::Arc;

use botyard::embed::{self, Carrier};
use botyard_core::Seat;
use botyard_runner::batch::Plan;
use botyard_runner::{Options, Played};
use pyo3::prelude::*;

use crate::batch::Batch;
use crate::carrier::{Callables, Interpreter};
use crate::refusal;
use crate::replay::Replay;

/// A game, its settings and its bots, loaded once.
#[pyclass(frozen)]
pub struct Lineup {
    lineup: Arc<embed::Lineup>,
    interpreter: Arc<Interpreter>,
}

#[pymethods]
impl Lineup {
    #[new]
    fn new(py: Python, arguments: Vec<String>, callables: Callables) -> PyResult<Self> {
        let interpreter = Interpreter::new(callables);
        let lineup = py.detach(|| embed::lineup(&arguments, interpreter.clone())).map_err(refusal)?;
        Ok(Self { lineup: lineup.into(), interpreter })
    }

    #[getter]
    fn repeatable(&self) -> bool {
        self.lineup.entrants.iter().all(|entrant| entrant.traits().repeatable)
    }

    fn play(&self, py: Python, record: bool, strict: bool) -> PyResult<(String, Option<Replay>)> {
        let lineup = self.lineup.clone();
        self.interpreter.run(py, move || {
            let (entrants, options) =
                (Vec::from_iter(&lineup.entrants), Options { record, strict, ..lineup.options });
            let Played { result, replay } = lineup.arena.play(&entrants, lineup.seed, options)?;
            Ok((serde_json::to_string(&result)?, replay.map(Replay)))
        })
    }

    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    #[pyo3(signature = (*, matches, seats, setup, weights, frame_skip, threads, record))]
    fn batch(
        &self,
        matches: usize,
        seats: Vec<Seat>,
        setup: Option<&str>,
        weights: Vec<(String, f32)>,
        frame_skip: NonZeroU32,
        threads: NonZeroUsize,
        record: bool,
    ) -> PyResult<Batch> {
        let options = Options { record, ..self.lineup.options };
        let mut entrants = Vec::new();
        for (team, mut entrant) in self.lineup.entrants.iter().cloned().enumerate() {
            if seats.iter().any(|seat| seat.checked_div(options.team_size) == Some(team)) {
                entrant.name = "learner".into();
            }
            botyard_catalog::enter(&mut entrants, entrant);
        }
        // Callables would only wait for each other's GIL, in an order that no seed decides.
        let threads = if self.interpreter.has_own_bots() { NonZeroUsize::MIN } else { threads };
        let setup = setup.map(serde_json::from_str).transpose().map_err(refusal)?;
        let plan = Plan { matches, entrants, options, seats, setup, weights, frame_skip, threads };
        let batch = self.lineup.arena.batch(plan).map_err(refusal)?;
        Ok(Batch::new(batch, self.interpreter.clone(), options.team_size))
    }
}

#[pyfunction]
pub fn compare(py: Python, arguments: Vec<String>, callables: Callables) -> PyResult<String> {
    let interpreter = Interpreter::new(callables);
    let carrier = interpreter.clone();
    interpreter.run(py, move || Ok(serde_json::to_string(&embed::compare(&arguments, carrier)?)?))
}

#[pyfunction]
pub fn tournament(py: Python, arguments: Vec<String>, callables: Callables) -> PyResult<String> {
    let interpreter = Interpreter::new(callables);
    let carrier = interpreter.clone();
    interpreter.run(py, move || Ok(serde_json::to_string(&embed::tournament(&arguments, carrier)?)?))
}
