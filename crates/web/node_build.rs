//! The build script of a crate that embeds what a Node script makes. It works on a copy, so that a build never
//! writes to the sources.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

const LOCK_FILE: &str = "package-lock.json";
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

/// Runs `script` beside `sources`, which are files and folders, and the crate's npm packages, to make `OUT_DIR/output`.
pub fn make(output: &str, script: &str, sources: &[&str]) -> ExitCode {
    let inputs = [&["package.json", LOCK_FILE, script], sources].concat();
    for input in &inputs {
        println!("cargo::rerun-if-changed={input}");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let copy = out.join("web");
    let made = copy_inputs(&inputs, &copy)
        .and_then(|()| install_packages(&copy))
        .and_then(|()| run(Command::new("node").arg(script).arg(out.join(output)).current_dir(&copy)));
    match made {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: cannot build {output}: {error}");
            ExitCode::FAILURE
        }
    }
}

fn copy_inputs(inputs: &[&str], copy: &Path) -> io::Result<()> {
    fs::create_dir_all(copy)?;
    for input in inputs.iter().map(Path::new) {
        if copy.join(input).is_dir() {
            fs::remove_dir_all(copy.join(input))?;
        }
        copy_all(input, &copy.join(input))?;
    }
    Ok(())
}

fn install_packages(folder: &Path) -> io::Result<()> {
    // `npm ci` empties node_modules first, so a failed install leaves no stamp behind.
    let stamp = folder.join("node_modules/.installed-lock.json");
    let lock = fs::read(folder.join(LOCK_FILE))?;
    if fs::read(&stamp).is_ok_and(|installed| installed == lock) {
        return Ok(());
    }
    let arguments = ["ci", "--omit=dev", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund"];
    run(Command::new(NPM).args(arguments).current_dir(folder))?;
    fs::write(stamp, lock)
}

fn copy_all(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_file() {
        return fs::copy(from, to).map(drop);
    }
    fs::create_dir_all(to)?;
    fs::read_dir(from)?
        .try_for_each(|entry| entry.and_then(|entry| copy_all(&entry.path(), &to.join(entry.file_name()))))
}

fn run(command: &mut Command) -> io::Result<()> {
    let program = command.get_program().display().to_string();
    // Cargo reads this script's stdout as instructions.
    match command.stdout(io::stderr()).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(io::Error::other(format!("`{program}` failed ({status}); its output is above"))),
        Err(error) if error.kind() == ErrorKind::NotFound => Err(io::Error::other(format!(
            "`{program}` is not on the PATH. Install Node.js 20 or later, with npm (https://nodejs.org), \
             and build again. The finished program does not need it."
        ))),
        Err(error) => Err(io::Error::other(format!("`{program}` did not start: {error}"))),
    }
}
