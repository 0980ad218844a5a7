//! Confines a process that runs somebody else's code. Landlock decides which files it may open, a seccomp
//! allow-list takes away every other way out, and rlimits bound what it may hold.

mod files;
mod limits;
mod nursery;
mod syscalls;

use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::process::Command;
use std::sync::OnceLock;
use std::{io, thread};

pub use self::files::Grants;
pub use self::nursery::Nursery;
use self::syscalls::Filter;
use super::Tree;

/// All that a confined bot finds in its environment. Numerical libraries would otherwise start threads.
const ENVIRONMENT: [(&str, &str); 4] =
    [("LANG", "C.UTF-8"), ("OMP_NUM_THREADS", "1"), ("OPENBLAS_NUM_THREADS", "1"), ("MKL_NUM_THREADS", "1")];

/// Whether this kernel enforces all of the confinement, or why not.
pub fn confinement() -> Result<(), String> {
    static PROVEN: OnceLock<()> = OnceLock::new();
    if PROVEN.get().is_none() {
        let ruleset = Grants::default().ruleset().map_err(|_| {
            "this kernel has no Landlock. It needs Linux 5.13 or later with `landlock` in the `lsm=` boot \
             parameter and, in a container, a seccomp profile that allows Landlock's system calls"
        })?;
        let mut filter = Filter::new().map_err(|error| format!("seccomp cannot be used: {error}"))?;
        // Both restrict only the thread that asks, so a spare one can try them.
        let trial = thread::spawn(move || lock(ruleset.as_fd(), &mut filter)).join();
        trial.expect("it does not panic").map_err(|error| {
            format!("this kernel refuses a Landlock ruleset or a seccomp filter: {error}")
        })?;
        PROVEN.get_or_init(|| ());
    }
    Ok(())
}

pub fn hide_environment(command: &mut Command) -> &mut Command {
    command.env_clear().envs(ENVIRONMENT)
}

/// Starts a program that is confined from its first instruction.
pub fn spawn(command: &mut Command, grants: &Grants) -> io::Result<Tree> {
    let (ruleset, mut filter) = (grants.ruleset()?, Filter::new()?);
    let confine = move || limits::impose().and_then(|()| lock(ruleset.as_fd(), &mut filter));
    // SAFETY: both steps make only system calls.
    unsafe { Tree::spawn_after(hide_environment(command), confine) }
}

/// It allocates nothing, so it may run between `fork` and `exec`.
fn lock(ruleset: BorrowedFd, filter: &mut Filter) -> io::Result<()> {
    rustix::thread::set_no_new_privs(true)?;
    // SAFETY: the call takes no pointer.
    if unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) } != 0 {
        return Err(io::Error::last_os_error());
    }
    filter.install()
}
