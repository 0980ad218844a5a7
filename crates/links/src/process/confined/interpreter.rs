//! Finds out what a Python needs in order to run, and what it offers.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex, PoisonError};

use botyard_system::confine;
use botyard_system::files::path_from_bytes;

use crate::process::python;

#[derive(Debug)]
pub struct Interpreter {
    pub version: String,
    /// The names that can be imported, beyond the standard library.
    pub packages: Vec<String>,
    pub(super) executable: PathBuf,
    /// Its standard library, its installed packages and its shared libraries.
    pub(super) folders: Vec<PathBuf>,
}

impl Interpreter {
    /// Each program is asked once.
    pub fn behind(program: &Path) -> Result<Arc<Self>, String> {
        static KNOWN: Mutex<BTreeMap<PathBuf, Arc<Interpreter>>> = Mutex::new(BTreeMap::new());
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if !known.contains_key(program) {
            let interpreter = Self::survey(program)
                .map_err(|cause| format!("{} cannot run confined bots: {cause}", program.display()))?;
            known.insert(program.into(), Arc::new(interpreter));
        }
        Ok(known[program].clone())
    }

    fn survey(program: &Path) -> Result<Self, String> {
        // A shim, such as pyenv's, needs our environment to choose the real one.
        let ask = "import os, sys; os.write(1, os.fsencode(sys.executable))";
        let executable = path_from_bytes(&output(Command::new(program).args(["-I", "-c", ask]))?);
        let report = output(bare_command(&executable).args(["-B", "-c", include_str!("python_survey.py")]))?;
        let [version, packages, folders @ ..] = &Vec::from_iter(report.split(|&byte| byte == 0))[..] else {
            return Err("it does not answer as Python does".into());
        };
        Ok(Self {
            version: String::from_utf8_lossy(version).into(),
            packages: String::from_utf8_lossy(packages).split_whitespace().map(Into::into).collect(),
            folders: folders.iter().copied().map(path_from_bytes).collect(),
            executable,
        })
    }
}

/// With nothing of the host's environment or working folder.
pub fn bare_command(executable: &Path) -> Command {
    let mut command = Command::new(executable);
    confine::hide_environment(&mut command).envs(python::ENVIRONMENT).current_dir("/");
    command
}

fn output(command: &mut Command) -> Result<Vec<u8>, String> {
    let output = command.output().map_err(|error| error.to_string())?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    Err(complaint.lines().last().map_or_else(|| output.status.to_string(), Into::into))
}
