//! Ends of pipes that `poll` can wait for. Windows waits only for sockets, so there a thread relays each pipe.

use std::io::{self, PipeReader};

use rustix::fd::OwnedFd;

/// Our ends of a process's standard input, output and error.
pub type Streams = [OwnedFd; 3];

pub fn pollable(pipe: PipeReader) -> io::Result<OwnedFd> {
    #[cfg(unix)]
    return Ok(pipe.into());
    #[cfg(windows)]
    return crate::portable::relay::from(pipe, ());
}

#[cfg(unix)]
pub(crate) fn of_child(child: &mut std::process::Child) -> Option<Streams> {
    Some([child.stdin.take()?.into(), child.stdout.take()?.into(), child.stderr.take()?.into()])
}
