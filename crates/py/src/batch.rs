//! Steps matches into NumPy's arrays, without the GIL.

use std::ffi::CString;
use std::sync::{Arc, Mutex, PoisonError};

use botyard_core::encode::Numbers;
use botyard_core::{Seat, Seed};
use botyard_runner::batch::{self, Actions, Feedback, Position, Restart, StepError};
use numpy::{IntoPyArray, PyArray2, PyArray3, PyArrayMethods, PyReadwriteArray1, PyReadwriteArray2};
use pyo3::exceptions::{PyIndexError, PyRuntimeError, PyRuntimeWarning, PyValueError};
use pyo3::prelude::*;

use crate::carrier::Interpreter;
use crate::replay::Replay;
use crate::{refusal, render};

/// The features, the rewards, and three rows of flags: to act, terminated and truncated.
type Arrays<'py> = (PyReadwriteArray2<'py, f32>, PyReadwriteArray1<'py, f32>, PyReadwriteArray2<'py, bool>);

pyo3::create_exception!(native, BadAction, PyValueError, "Holds what is wrong with an action, and its row.");

#[pyclass]
pub struct Batch {
    /// Python lends an object to one thread at a time, so this is never locked. It only makes the class `Sync`.
    batch: Mutex<Box<dyn batch::Batch>>,
    interpreter: Arc<Interpreter>,
    team_size: usize,
    has_warned: bool,
}

impl Batch {
    pub fn new(batch: Box<dyn batch::Batch>, interpreter: Arc<Interpreter>, team_size: usize) -> Self {
        Self { batch: batch.into(), interpreter, team_size, has_warned: false }
    }

    fn inner(&mut self) -> &mut dyn batch::Batch {
        &mut **self.batch.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    fn position(&mut self, index: usize) -> PyResult<&dyn Position> {
        let batch = &*self.inner();
        batch.get(0).ok_or(StepError::NoMatch).map_err(exception)?;
        batch.get(index).ok_or_else(|| PyIndexError::new_err(format!("there is no match {index}")))
    }

    fn seat(&mut self, index: usize, seat: Seat) -> PyResult<&dyn Position> {
        let position = self.position(index)?;
        let error = || refusal(format!("`seat` must be 0 to {}, not {seat}", position.seats() - 1));
        (seat < position.seats()).then_some(position).ok_or_else(error)
    }

    fn work(
        &mut self,
        py: Python,
        work: impl FnOnce(&mut dyn batch::Batch) -> Result<(), StepError> + Send,
    ) -> PyResult<()> {
        let batch = self.inner();
        let outcome = py.detach(|| work(batch)).map_err(exception);
        self.interpreter.explain(outcome)?;
        // Training against a broken bot would otherwise look like success.
        if !self.has_warned
            && let Some(fault) = self.inner().first_fault().map(|fault| fault.replace('\0', ""))
        {
            self.has_warned = true;
            PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), &CString::new(fault)?, 2)?;
        }
        Ok(())
    }
}

#[pymethods]
impl Batch {
    /// For each match: a seed and a place in its series, or whether to go on to the next.
    fn restart(&mut self, py: Python, restarts: Vec<Bound<PyAny>>) -> PyResult<()> {
        let read = |restart: &Bound<PyAny>| match restart.extract() {
            Ok(goes_on) => Ok(if goes_on { Restart::Next } else { Restart::Keep }),
            Err(_) => restart.extract().map(|(seed, place)| Restart::At(Seed(seed), place)),
        };
        let restarts = restarts.iter().map(read).collect::<PyResult<Vec<_>>>()?;
        self.work(py, |batch| Ok(batch.restart(&restarts)?))
    }

    fn observe(&mut self, py: Python, mut arrays: Arrays) -> PyResult<()> {
        let feedback = feedback(&mut arrays)?;
        self.work(py, |batch| batch.observe(feedback))
    }

    fn step(&mut self, py: Python, actions: &Bound<PyAny>, mut arrays: Arrays) -> PyResult<()> {
        let feedback = feedback(&mut arrays)?;
        let step = |actions| self.work(py, |batch| batch.step(actions, feedback));
        if let Ok(controls) = actions.cast::<PyArray2<f32>>() {
            step(Actions::Numbers(Numbers::Continuous(controls.try_readonly()?.as_slice()?)))
        } else if let Ok(choices) = actions.cast::<PyArray2<i64>>() {
            step(Actions::Numbers(Numbers::Discrete(choices.try_readonly()?.as_slice()?)))
        } else {
            step(Actions::Json(&actions.extract::<Vec<String>>()?))
        }
    }

    fn close(&mut self, py: Python) {
        let batch = self.inner();
        py.detach(|| batch.abandon());
    }

    fn result(&mut self, index: usize) -> PyResult<String> {
        serde_json::to_string(&self.position(index)?.result()).map_err(refusal)
    }

    fn replay(&mut self, index: usize) -> PyResult<Option<Replay>> {
        Ok(self.position(index)?.played().and_then(|played| played.replay.clone()).map(Replay))
    }

    fn brief(&mut self, index: usize, seat: Seat) -> PyResult<String> {
        Ok(self.seat(index, seat)?.brief(seat))
    }

    fn observation(&mut self, index: usize, seat: Seat) -> PyResult<String> {
        Ok(self.seat(index, seat)?.observation(seat))
    }

    fn render<'py>(&mut self, py: Python<'py>, index: usize) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let scene = self.position(index)?.scene();
        let (shape, pixels) = py.detach(|| render::frame(&scene, self.team_size));
        pixels.into_pyarray(py).reshape(shape)
    }

    /// Gives a batch of this match alone, and how many seats it has.
    fn fork(&mut self, index: usize) -> PyResult<(Self, usize)> {
        let position = self.position(index)?;
        let (batch, seats) = (position.fork(), position.seats());
        Ok((Self { has_warned: true, ..Self::new(batch, self.interpreter.clone(), self.team_size) }, seats))
    }
}

fn feedback<'a>((features, rewards, flags): &'a mut Arrays) -> PyResult<Feedback<'a>> {
    let (features, rewards) = (features.as_slice_mut()?, rewards.as_slice_mut()?);
    let (to_act, endings) = flags.as_slice_mut()?.split_at_mut(rewards.len());
    let (terminated, truncated) = endings.split_at_mut(rewards.len());
    Ok(Feedback { features, rewards, to_act, terminated, truncated })
}

fn exception(error: StepError) -> PyErr {
    match error {
        StepError::Action { row, problem } => BadAction::new_err((problem, row)),
        error => PyRuntimeError::new_err(error.to_string()),
    }
}
