//! Bundles the viewer into `OUT_DIR/page.html`. It works on a copy, so that a build never writes to the sources.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

const LOCK_FILE: &str = "package-lock.json";
const FILES: [&str; 3] = ["package.json", LOCK_FILE, "bundle.mjs"];
const SOURCES: &str = "viewer";
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

fn main() -> ExitCode {
    for input in FILES.iter().chain([&SOURCES]) {
        println!("cargo::rerun-if-changed={input}");
    }
    match bundle() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: cannot build the viewer: {error}");
            ExitCode::FAILURE
        }
    }
}

fn bundle() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let copy = out.join("web");
    if copy.join(SOURCES).exists() {
        fs::remove_dir_all(copy.join(SOURCES))?;
    }
    copy_folder(Path::new(SOURCES), &copy.join(SOURCES))?;
    for file in FILES {
        fs::copy(file, copy.join(file))?;
    }
    install_packages(&copy)?;
    run(Command::new("node").arg("bundle.mjs").arg(out.join("page.html")).current_dir(&copy))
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
