use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::process::Command;

use botyard_runner::{Connector, Link, Terms, Traits};

use crate::linux::confine::{self, Grants, REMINDER};
use crate::process::{Pipes, ProcessLink};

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
        Ok(Self { program, folder, grants })
    }
}

impl Connector for ConfinedExecutable {
    fn connect(&self, terms: &Terms) -> io::Result<Box<dyn Link>> {
        let mut command = Command::new(&self.program);
        command.current_dir(self.folder.as_deref().unwrap_or("/".as_ref()));
        let tree = confine::spawn(Pipes::attach(&mut command), &self.grants).map_err(|error| {
            let architecture = std::env::consts::ARCH;
            match error.raw_os_error() {
                Some(libc::ENOENT | libc::ENOEXEC | libc::EACCES) => io::Error::other(format!(
                    "{error}; it must be built for {architecture} Linux, statically or with this system's loader"
                )),
                _ => error,
            }
        })?;
        let pipes = Pipes::of(tree, terms.limits.reply_bytes)?;
        Ok(Box::new(ProcessLink { reminder: Some(REMINDER), ..ProcessLink::new(pipes, terms) }))
    }

    fn traits(&self) -> Traits {
        Traits { local_process: true, ..Traits::default() }
    }
}
