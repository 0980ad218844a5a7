//! What a confined process may hold. All of it is inherited, through `fork` and `exec` alike.

use std::io;

use rustix::fs::{Mode, OFlags};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, capabilities, set_capabilities, set_no_new_privs};

const LIMITS: [(Resource, u64); 5] = [
    // The limit on data alone would miss shared and read-only mappings.
    (Resource::As, 1 << 30),
    (Resource::Fsize, 0),
    (Resource::Core, 0),
    (Resource::Nofile, 64),
    (Resource::Sigpending, 64),
];

/// It allocates nothing, so it may run between `fork` and `exec`.
pub fn impose() -> io::Result<()> {
    // If the machine runs out of memory all the same, the kernel should end a bot and not the host.
    if let Ok(score) = rustix::fs::open(c"/proc/self/oom_score_adj", OFlags::WRONLY, Mode::empty()) {
        let _ = rustix::io::write(score, b"1000");
    }
    // The host may itself have inherited open files, and Landlock judges a file only when it is opened.
    // SAFETY: the call takes no pointer, and closes nothing before `exec`.
    if unsafe { libc::syscall(libc::SYS_close_range, 3, libc::c_int::MAX, libc::CLOSE_RANGE_CLOEXEC) } != 0 {
        return Err(io::Error::last_os_error());
    }
    grow_stack();
    for (resource, limit) in LIMITS {
        let limit = Some(getrlimit(resource).maximum.map_or(limit, |ours| ours.min(limit)));
        setrlimit(resource, Rlimit { current: limit, maximum: limit })?;
    }
    // Root could raise the limits again. It stays able to read a bot that belongs to another user.
    let kept = capabilities(None)?.effective & CapabilitySet::DAC_READ_SEARCH;
    set_capabilities(
        None,
        CapabilitySets { effective: kept, permitted: kept, inheritable: CapabilitySet::empty() },
    )?;
    // Without this, `exec` would give root its capabilities back.
    Ok(set_no_new_privs(true)?)
}

/// Until `exec` this is a copy of the host, which may be over the memory limit, and then its stack cannot grow.
#[inline(never)]
fn grow_stack() {
    std::hint::black_box(&mut [0u8; 16 << 10]);
}
