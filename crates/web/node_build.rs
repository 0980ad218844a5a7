//! The build script of a crate that embeds what a Node script makes. It works on a copy, so that a build never
//! writes to the sources.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

const LOCK_FILE: &str = "package-lock.json";
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

/// Runs `script` beside the folder `sources` and the crate's npm packages, to make `OUT_DIR/output`.
pub fn make(output: &str, script: &str, sources: &str) -> ExitCode {
    let files = ["package.json", LOCK_FILE, script];
    for input in files.iter().chain([&sources]) {
        println!("cargo::rerun-if-changed={input}");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let copy = out.join("web");
    let made = copy_inputs(&files, sources, &copy)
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

fn copy_inputs(files: &[&str], sources: &str, copy: &Path) -> io::Result<()> {
    if copy.join(sources).exists() {
        fs::remove_dir_all(copy.join(sources))?;
    }
    copy_folder(Path::new(sources), &copy.join(sources))?;
    files.iter().try_for_each(|file| fs::copy(file, copy.join(file)).map(drop))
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

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let target = to.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            copy_folder(&entry.path(), &target)?;
        } else {
            fs::copy(entry.path(), target)?;
        }
    }
    Ok(())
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
