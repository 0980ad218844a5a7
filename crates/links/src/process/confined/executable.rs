use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use botyard_runner::{Connector, Link, Terms, Traits};
use botyard_system::Tree;
use botyard_system::confine::{self, Grants};

use super::REMINDER;
use crate::process::{Pipes, ProcessLink};

/// A program that the host has just written stays busy while another thread's fork holds the descriptor.
const BUSY_GRACE: Duration = Duration::from_secs(5);

#[derive(Clone, Debug)]
pub struct ConfinedExecutable {
    program: PathBuf,
    folder: Option<PathBuf>,
    grants: Grants,
}

impl ConfinedExecutable {
    /// It may read `folder`, or only its own file if it has none. Both paths are absolute.
    pub fn new(program: PathBuf, folder: Option<PathBuf>) -> Result<Self, String> {
        confine::confinement()?;
        let mut magic = Vec::new();
        File::open(&program)
            .and_then(|file| file.take(4).read_to_end(&mut magic))
            .map_err(|error| error.to_string())?;
        if magic != b"\x7fELF" {
            return Err(
                "it is not a compiled Linux program, and the only scripts that can be confined are .py files"
                    .into(),
            );
        }
        let grants = Grants::for_executable(&program, folder.as_ref().unwrap_or(&program))?;
        let bot = Self { program, folder, grants };
        // In a match, a program that does not start would be the host's failure, and nobody's result.
        bot.start().map_err(|error| {
            format!(
                "it does not start: {error}; it must be built for {} Linux, statically or with this system's loader",
                std::env::consts::ARCH
            )
        })?;
        Ok(bot)
    }

    fn start(&self) -> io::Result<Tree> {
        let started = Instant::now();
        loop {
            let mut command = Command::new(&self.program);
            command.current_dir(self.folder.as_deref().unwrap_or("/".as_ref()));
            match confine::spawn(Pipes::attach(&mut command), &self.grants) {
                Err(error)
                    if error.kind() == io::ErrorKind::ExecutableFileBusy
                        && started.elapsed() < BUSY_GRACE =>
                {
                    thread::sleep(Duration::from_millis(2));
                }
                result => return result,
            }
        }
    }
}

impl Connector for ConfinedExecutable {
    fn connect(&self, terms: &Terms) -> io::Result<Box<dyn Link>> {
        let pipes = Pipes::of(self.start()?, terms.limits.reply_bytes)?;
        Ok(Box::new(ProcessLink { reminder: Some(REMINDER), ..ProcessLink::new(pipes, terms) }))
    }

    fn traits(&self) -> Traits {
        Traits { local_process: true, ..Traits::default() }
    }
}
