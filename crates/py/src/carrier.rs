//! What Python brings to a run of matches: its callables as bots, and Ctrl-C.

use std::collections::BTreeMap;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use botyard::embed::Carrier;
use botyard_core::{Fault, FaultKind, Notebook, Outbox};
use botyard_runner::{Connector, Entrant, Hear, Link, LinkError, Source, Stage, Terms, Traits};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::refusal;

const LOOK_FOR_SIGNALS: Duration = Duration::from_millis(20);
/// How long Ctrl-C waits for matches to let go of their bots and files.
const GRACE: Duration = Duration::from_secs(1);

/// By the way that each is written: its name, and what makes a `Seat` of it.
pub type Callables = BTreeMap<String, (String, Py<PyAny>)>;

pub struct Interpreter {
    bots: BTreeMap<String, Entrant>,
    raised: Arc<Raised>,
    abandoned: AtomicBool,
}

/// An exception on its way out through the engine, which knows only that a bot could not be run.
#[derive(Default)]
struct Raised(Mutex<Option<PyErr>>);

impl Raised {
    fn slot(&self) -> MutexGuard<'_, Option<PyErr>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn keep(&self, exception: PyErr) -> io::Error {
        self.slot().get_or_insert(exception);
        io::Error::other("it raised an exception")
    }
}

impl Interpreter {
    pub fn new(callables: Callables) -> Arc<Self> {
        let raised = Arc::<Raised>::default();
        let entrant = |(written, (name, seat)): (String, (String, _))| {
            let connector = Callable { object: seat, raised: raised.clone() };
            (written, Entrant::new(name, Source::Linked(Arc::new(connector))))
        };
        let bots = callables.into_iter().map(entrant).collect();
        Arc::new(Self { bots, raised, abandoned: AtomicBool::new(false) })
    }

    /// Does long work without the GIL, and gives it up on Ctrl-C.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce() -> anyhow::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        if self.has_own_bots() {
            return self.explain(py.detach(work).map_err(refusal));
        }
        // A match of house bots never asks whether to stop, so it cannot have the thread that hears signals.
        self.abandoned.store(false, Ordering::Relaxed);
        let (sender, receiver) = mpsc::channel();
        std::thread::Builder::new().stack_size(8 << 20).spawn(move || drop(sender.send(work())))?;
        py.detach(move || {
            loop {
                match receiver.recv_timeout(LOOK_FOR_SIGNALS) {
                    Ok(outcome) => return outcome.map_err(refusal),
                    Err(RecvTimeoutError::Disconnected) => {
                        return Err(PyRuntimeError::new_err("Botyard panicked"));
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                }
                if let Err(signal) = Python::attach(|py| py.check_signals()) {
                    self.abandoned.store(true, Ordering::Relaxed);
                    drop(receiver.recv_timeout(GRACE));
                    return Err(signal);
                }
            }
        })
    }

    /// Puts an exception that passed through the engine in the place of whatever the engine made of it.
    pub fn explain<T>(&self, outcome: PyResult<T>) -> PyResult<T> {
        let raised = self.has_own_bots().then(|| self.raised.slot().take());
        raised.flatten().map_or(outcome, Err)
    }
}

impl Carrier for Interpreter {
    fn own_bot(&self, written: &str) -> Option<Entrant> {
        self.bots.get(written).cloned()
    }

    fn has_own_bots(&self) -> bool {
        !self.bots.is_empty()
    }

    fn is_interrupted(&self) -> bool {
        if !self.has_own_bots() {
            return self.abandoned.load(Ordering::Relaxed);
        }
        if let Err(signal) = Python::attach(|py| py.check_signals()) {
            self.raised.keep(signal);
        }
        self.raised.slot().is_some()
    }
}

/// As a connector, the object makes a `Seat`. As a link it is one, and answers each message of the protocol.
struct Callable {
    object: Py<PyAny>,
    raised: Arc<Raised>,
}

impl Connector for Callable {
    fn connect(&self, _: &Terms) -> io::Result<Box<dyn Link>> {
        let object = Python::attach(|py| self.object.call0(py)).map_err(|error| self.raised.keep(error))?;
        Ok(Box::new(Self { object, raised: self.raised.clone() }))
    }

    fn traits(&self) -> Traits {
        Traits::default()
    }
}

impl Callable {
    fn tell<T>(&self, message: &[u8], hear: impl FnOnce(&[u8]) -> T) -> io::Result<T> {
        let reply = Python::attach(|py| {
            Ok(hear(self.object.bind(py).call1((message,))?.cast::<PyBytes>()?.as_bytes()))
        });
        reply.map_err(|error| self.raised.keep(error))
    }
}

impl Link for Callable {
    fn ask(
        &mut self,
        _: Stage,
        outbox: &Outbox,
        notebook: &mut Notebook,
        hear: Hear,
    ) -> Result<(), LinkError> {
        for message in outbox.messages() {
            if self.tell(message, |reply| hear(reply, notebook))? {
                return Ok(());
            }
        }
        Err(Fault::new(FaultKind::Malformed, "it gave no answer").into())
    }

    fn finish(&mut self, outbox: &Outbox, _: &mut Notebook) {
        // An exception is kept, and is raised at the next chance.
        outbox.messages().for_each(|message| drop(self.tell(message, |_| ())));
    }
}
