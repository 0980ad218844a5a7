use std::process::{Child, Command, ExitStatus};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{io, thread};

use rustix::fd::{AsFd, BorrowedFd, OwnedFd};

use super::group::Group;
use crate::Usage;
use crate::pipes::Streams;

/// A bot's processes, with a thread that waits for the first of them to exit.
pub struct Tree {
    life: Arc<Mutex<Life>>,
    streams: Option<Streams>,
    ended: OwnedFd,
}

struct Life {
    group: Option<Group>,
    status: Option<ExitStatus>,
}

impl Tree {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let (group, mut child) = Group::spawn(command)?;
        let (streams, ended, alive) = wire(&mut child)?;
        let life = Arc::new(Mutex::new(Life { group: Some(group), status: None }));
        let watched = life.clone();
        thread::Builder::new().spawn(move || {
            let status = child.wait();
            let mut life = lock(&watched);
            if life.group.take().is_some() {
                life.status = status.ok();
            }
            drop(alive);
        })?;
        Ok(Self { life, streams, ended })
    }

    /// `None` unless all three were piped.
    pub fn take_streams(&mut self) -> Option<Streams> {
        self.streams.take()
    }

    /// Becomes readable once the bot has exited, and all that it wrote is ready to be read.
    pub fn ended(&self) -> BorrowedFd<'_> {
        self.ended.as_fd()
    }

    /// It is not measured.
    pub fn usage(&self) -> Option<Usage> {
        None
    }

    /// There is no telling, so it may have.
    pub fn has_strays(&self) -> bool {
        true
    }

    /// Kills whatever is left. Gives the bot's status if it had exited by itself.
    pub fn end(&mut self) -> Option<ExitStatus> {
        let mut life = lock(&self.life);
        life.group = None;
        life.status.take()
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        self.end();
    }
}

fn lock(life: &Mutex<Life>) -> MutexGuard<'_, Life> {
    life.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Gives the child's streams, and a descriptor that becomes readable when the last item is dropped.
#[cfg(unix)]
fn wire(child: &mut Child) -> io::Result<(Option<Streams>, OwnedFd, impl Send + use<>)> {
    let (ended, alive) = io::pipe()?;
    Ok((crate::pipes::of_child(child), ended.into(), alive))
}

#[cfg(windows)]
use self::wire_through_relays as wire;

#[cfg(any(test, windows))]
pub(super) fn wire_through_relays(
    child: &mut Child,
) -> io::Result<(Option<Streams>, OwnedFd, impl Send + use<>)> {
    use super::relay;
    let (ended, alive) = relay::socket_pair()?;
    let alive = Arc::new(alive);
    let streams = match (child.stdin.take(), child.stdout.take(), child.stderr.take()) {
        (Some(stdin), Some(stdout), Some(stderr)) => Some([
            relay::to(stdin)?,
            relay::from(stdout, alive.clone())?,
            relay::from(stderr, alive.clone())?,
        ]),
        _ => None,
    };
    Ok((streams, ended.into(), alive))
}
