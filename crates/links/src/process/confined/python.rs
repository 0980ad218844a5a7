use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::sync::Arc;

use botyard_runner::{Connector, Link, Terms, Traits};
use botyard_system::Usage;
use botyard_system::confine::{self, Grants, Nursery};
use botyard_system::pipes::Streams;
use rustix::fd::BorrowedFd;

use super::REMINDER;
use super::interpreter::{Interpreter, bare_command};
use crate::process::body::Body;
use crate::process::python::{HOST, hex, opening};
use crate::process::{Pipes, ProcessLink, warm};

#[derive(Clone, Debug)]
pub struct ConfinedPython {
    interpreter: Arc<Interpreter>,
    file: PathBuf,
    folder: Option<PathBuf>,
    grants: Grants,
}

impl ConfinedPython {
    /// It may read `folder`, or only its own file if it has none. Both paths are absolute.
    pub fn new(interpreter: &Path, file: PathBuf, folder: Option<PathBuf>) -> Result<Self, String> {
        confine::confinement()?;
        let interpreter = Interpreter::behind(interpreter)?;
        let grants = Grants::for_script(folder.as_ref().unwrap_or(&file), &interpreter.folders)?;
        Ok(Self { interpreter, file, folder, grants })
    }

    fn fork(&self) -> io::Result<(Fork, Streams)> {
        let executable = &self.interpreter.executable;
        let fork_from = |mut nursery: Nursery| {
            let streams = nursery.fork(&self.grants)?;
            Ok((Fork { nursery: Some(nursery), executable: executable.clone() }, streams))
        };
        // One that was killed while it waited is no reason to fail.
        if let Some(Ok(fork)) = warm::take_nursery(executable).map(fork_from) {
            return Ok(fork);
        }
        let mut command = bare_command(executable);
        command.args(HOST).args(["confined", REMINDER]).args(Nursery::filter()?.map(|bytes| hex(&bytes)));
        fork_from(Nursery::start(command)?)
    }
}

impl Connector for ConfinedPython {
    fn connect(&self, terms: &Terms) -> io::Result<Box<dyn Link>> {
        let (fork, streams) = self.fork()?;
        let mut pipes = Pipes::new(Box::new(fork), streams, terms.limits.reply_bytes)?;
        pipes.send(&opening(&self.file, self.folder.as_deref().unwrap_or("/".as_ref())));
        Ok(Box::new(ProcessLink::new(pipes, terms)))
    }

    fn traits(&self) -> Traits {
        Traits { local_process: true, ..Traits::default() }
    }
}

/// Has the use of an interpreter for one match, and hands it back if it is still fit.
struct Fork {
    /// `None` only while it is dropped.
    nursery: Option<Nursery>,
    executable: PathBuf,
}

impl Body for Fork {
    fn ended(&self) -> BorrowedFd<'_> {
        self.nursery.as_ref().expect("not dropped").ended()
    }

    fn usage(&self) -> Option<Usage> {
        self.nursery.as_ref().map(Nursery::usage)
    }

    fn has_strays(&self) -> bool {
        false
    }

    fn end(&mut self) -> Option<ExitStatus> {
        self.nursery.as_mut()?.end()
    }
}

impl Drop for Fork {
    fn drop(&mut self) {
        if let Some(nursery) = self.nursery.take().filter(Nursery::is_idle) {
            warm::keep_nursery(std::mem::take(&mut self.executable), nursery);
        }
    }
}
