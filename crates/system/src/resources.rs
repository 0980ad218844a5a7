use std::io;
use std::time::Duration;

use rustix::io::Errno;

/// What a tree of processes has used, and whether it wants more.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub cpu: Duration,
    /// Some thread is running, or is waiting for a core or the disk.
    pub busy: bool,
}

/// Whether a socket failed because this machine ran out of something, which is no fault of the peer's.
pub fn is_shortage(error: &io::Error) -> bool {
    match Errno::from_io_error(error) {
        Some(Errno::MFILE | Errno::NOBUFS) => true,
        #[cfg(unix)]
        Some(Errno::NFILE | Errno::NOMEM) => true,
        _ => false,
    }
}

/// The usual soft limit is 1,024 on Linux and 256 on macOS. Windows has none.
pub fn allow_most_open_files() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        /// macOS has no hard limit, and yet may refuse more than its `OPEN_MAX`.
        const OPEN_MAX: u64 = 10_240;
        let maximum = getrlimit(Resource::Nofile).maximum;
        let _ = setrlimit(Resource::Nofile, Rlimit { current: maximum.or(Some(OPEN_MAX)), maximum });
    }
}
