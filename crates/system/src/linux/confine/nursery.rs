//! An interpreter that forks one confined process after another, each with pipes and a ruleset of its own.
//!
//! Its standard input is a socket, on which it is sent those four descriptors. The fork confines itself,
//! answers with its id, and closes the socket before it learns which bot it is. When the fork has exited, the
//! interpreter sends the complement of its wait status. So no bot's code or data ever reaches the interpreter,
//! and no two bots share a descriptor.

use std::io::{self, IoSlice, Read};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use libc::pid_t;
use rustix::net::{RecvFlags, SendAncillaryBuffer, SendAncillaryMessage, SendFlags, recv, sendmsg};

use super::syscalls::{Filter, OWN_ID};
use super::{Grants, limits};
use crate::Usage;
use crate::linux::Tree;
use crate::pipes::Streams;

/// How long the interpreter may take to start and fork, on a machine under any load.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Nursery {
    tree: Tree,
    control: UnixStream,
    /// The fork that has not been seen to exit.
    running: Option<pid_t>,
}

impl Nursery {
    /// The seccomp filter that each fork must install, and the bytes in it that stand for the fork's id.
    pub fn filter() -> io::Result<[Vec<u8>; 2]> {
        Ok([Filter::new()?.bytes(), OWN_ID.to_ne_bytes().into()])
    }

    pub fn start(mut command: Command) -> io::Result<Self> {
        let (control, far_end) = UnixStream::pair()?;
        control.set_read_timeout(Some(PATIENCE))?;
        command.stdin(OwnedFd::from(far_end)).stdout(Stdio::null()).stderr(Stdio::piped());
        // SAFETY: `impose` makes only system calls.
        let tree = unsafe { Tree::spawn_after(&mut command, limits::impose) }?;
        Ok(Self { tree, control, running: None })
    }

    /// Returns once a fork is confined.
    pub fn fork(&mut self, grants: &Grants) -> io::Result<Streams> {
        let (stdin, stdout, stderr) = (io::pipe()?, io::pipe()?, io::pipe()?);
        let ruleset = grants.ruleset()?;
        let sent = self.send(&[stdin.0.as_fd(), stdout.1.as_fd(), stderr.1.as_fd(), ruleset.as_fd()]);
        let mut answer = [0; size_of::<pid_t>()];
        if sent.and_then(|()| self.control.read_exact(&mut answer)).is_ok()
            && let id @ 1.. = pid_t::from_ne_bytes(answer)
        {
            self.running = Some(id);
            return Ok([stdin.1.into(), stdout.0.into(), stderr.0.into()]);
        }
        self.tree.end();
        let complaint = self.tree.keeper.stderr.take().map(io::read_to_string).transpose()?;
        let cause = complaint.as_deref().and_then(|text| text.lines().last()).unwrap_or("it did not answer");
        Err(io::Error::other(format!("the interpreter could not confine a bot: {cause}")))
    }

    fn send(&self, descriptors: &[BorrowedFd; 4]) -> io::Result<()> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(4))];
        let mut parcel = SendAncillaryBuffer::new(&mut space);
        parcel.push(SendAncillaryMessage::ScmRights(descriptors));
        sendmsg(&self.control, &[IoSlice::new(b"!")], &mut parcel, SendFlags::NOSIGNAL)?;
        Ok(())
    }

    /// Becomes readable once the fork has exited.
    pub fn ended(&self) -> BorrowedFd<'_> {
        self.control.as_fd()
    }

    pub fn usage(&self) -> Usage {
        self.running.map(Usage::below).unwrap_or_default()
    }

    /// Gives the fork's status if it has exited by itself. Otherwise it is killed, and the interpreter too.
    pub fn end(&mut self) -> Option<ExitStatus> {
        self.running?;
        let mut answer = [0; size_of::<pid_t>()];
        if !matches!(recv(&self.control, &mut answer, RecvFlags::DONTWAIT), Ok((4, _))) {
            return self.tree.end();
        }
        self.running = None;
        Some(ExitStatus::from_raw(!pid_t::from_ne_bytes(answer)))
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_none()
    }
}
