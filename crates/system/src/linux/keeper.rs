//! A bot's whole tree of processes ends with its match, however the host goes.
//!
//! Between the host and each bot stands a keeper, a fork of the host. As a subreaper it inherits whatever the
//! bot orphans, even a daemon in a session of its own. It kills all of that when the bot exits or when its
//! lifeline to the host closes, which the kernel does for a host that was itself killed.

use std::io::{self, Read};
use std::net::Shutdown;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::{mem, ptr};

use libc::{c_int, pid_t};

use crate::Usage;
use crate::pipes::{self, Streams};

pub struct Tree {
    /// Its standard streams are the bot's.
    pub(super) keeper: Child,
    lifeline: UnixStream,
}

impl Tree {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        // SAFETY: it does nothing.
        unsafe { Self::spawn_after(command, || Ok(())) }
    }

    /// Runs `prepare` in the bot's process, and not in the keeper's, just before `exec`.
    ///
    /// # Safety
    /// `prepare` makes only async-signal-safe calls, and neither allocates nor unwinds.
    pub(super) unsafe fn spawn_after(
        command: &mut Command,
        prepare: impl FnMut() -> io::Result<()> + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let (lifeline, far_end) = UnixStream::pair()?;
        let far_fd = far_end.as_raw_fd();
        // SAFETY: the hooks make only async-signal-safe calls, and neither allocate nor unwind.
        unsafe { command.pre_exec(move || fork_bot(far_fd)).pre_exec(prepare) };
        Ok(Self { keeper: command.spawn()?, lifeline })
    }

    /// `None` unless all three were piped.
    pub fn take_streams(&mut self) -> Option<Streams> {
        pipes::of_child(&mut self.keeper)
    }

    /// Becomes readable once the bot has exited and its tree is gone.
    pub fn ended(&self) -> BorrowedFd<'_> {
        self.lifeline.as_fd()
    }

    /// `None` on a system that does not measure it.
    pub fn usage(&self) -> Option<Usage> {
        Some(Usage::below(self.keeper.id() as pid_t))
    }

    /// Whether the keeper has inherited a process, beside the one that it started.
    pub fn has_strays(&self) -> bool {
        let children = std::fs::read_to_string(format!("/proc/{0}/task/{0}/children", self.keeper.id()));
        !children.is_ok_and(|children| children.split_whitespace().count() == 1)
    }

    /// Kills whatever is left and waits for it. Gives the bot's status if it had exited by itself.
    pub fn end(&mut self) -> Option<ExitStatus> {
        // Unlike a close, this also reaches copies of the socket that other forks of the host hold.
        let _ = self.lifeline.shutdown(Shutdown::Write);
        // This fails only where the host ignores SIGCHLD, and then only after the keeper has gone.
        let _ = self.keeper.wait();
        let mut status = [0; size_of::<c_int>()];
        self.lifeline.set_nonblocking(true).and_then(|()| self.lifeline.read_exact(&mut status)).ok()?;
        Some(ExitStatus::from_raw(c_int::from_ne_bytes(status)))
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        self.end();
    }
}

/// Runs in the host's new child, which stays as the keeper. It returns only in the process that is to be the bot.
fn fork_bot(lifeline: RawFd) -> io::Result<()> {
    // SAFETY: plain system calls on this process and its own stack.
    unsafe {
        // The terminal's Ctrl-C must stop the host alone, so that the keeper is left to tidy up.
        libc::setsid();
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1);
        libc::signal(libc::SIGCHLD, libc::SIG_DFL);
        let (mut all, mut before) = (mem::zeroed(), mem::zeroed());
        libc::sigfillset(&mut all);
        libc::sigprocmask(libc::SIG_SETMASK, &all, &mut before);
        match libc::fork() {
            -1 => Err(io::Error::last_os_error()),
            0 => {
                libc::setpgid(0, 0);
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
                libc::sigprocmask(libc::SIG_SETMASK, &before, ptr::null_mut());
                Ok(())
            }
            bot => keep(bot, lifeline),
        }
    }
}

const LIFELINE: RawFd = 0;

fn keep(bot: pid_t, lifeline: RawFd) -> ! {
    // SAFETY: nothing in this process uses the closed descriptors again, because it never returns.
    unsafe {
        libc::prctl(libc::PR_SET_NAME, c"bot-keeper".as_ptr());
        // A pipe of this bot or another would never reach its end while we held a copy.
        libc::dup2(lifeline, LIFELINE);
        if libc::syscall(libc::SYS_close_range, LIFELINE + 1, c_int::MAX, 0) != 0 {
            libc::_exit(1);
        }
        let status = wait_for_bot_or_host(bot);
        libc::kill(-bot, libc::SIGKILL);
        // Each death hands the dead process's children to us, so this works down the tree.
        while kill_children() && libc::waitpid(-1, ptr::null_mut(), 0) > 0 {
            while libc::waitpid(-1, ptr::null_mut(), libc::WNOHANG) > 0 {}
        }
        if let Some(status) = status {
            libc::write(LIFELINE, (&raw const status).cast(), size_of::<c_int>());
        }
        libc::_exit(0)
    }
}

/// The bot's wait status, or `None` if the host let go first.
fn wait_for_bot_or_host(bot: pid_t) -> Option<c_int> {
    // SAFETY: every pointer is to a local of the size given, and all-zero is valid for these C structs.
    unsafe {
        let mut deaths = mem::zeroed();
        libc::sigaddset(&mut deaths, libc::SIGCHLD);
        let deaths = libc::signalfd(-1, &deaths, libc::SFD_NONBLOCK);
        let mut waits = [LIFELINE, deaths].map(|fd| libc::pollfd { fd, events: libc::POLLIN, revents: 0 });
        loop {
            libc::poll(waits.as_mut_ptr(), 2, -1);
            let mut notice: libc::signalfd_siginfo = mem::zeroed();
            libc::read(deaths, (&raw mut notice).cast(), size_of_val(&notice));
            let mut status = 0;
            while let dead @ 1.. = libc::waitpid(-1, &mut status, libc::WNOHANG) {
                if dead == bot {
                    return Some(status);
                }
            }
            if waits[0].revents != 0 {
                return None;
            }
        }
    }
}

/// False if there was none that we could kill.
fn kill_children() -> bool {
    let mut list = [0u8; 4096];
    // SAFETY: the read stays within `list`.
    let length = unsafe {
        let file = libc::open(c"/proc/thread-self/children".as_ptr(), libc::O_RDONLY);
        let length = libc::read(file, list.as_mut_ptr().cast(), list.len());
        libc::close(file);
        length.max(0) as usize
    };
    // Every whole number is followed by a space. One that the buffer cut short is left for the next pass.
    let numbers =
        list[..length].split_inclusive(|&byte| byte == b' ').filter_map(|word| word.strip_suffix(b" "));
    let children = numbers.filter_map(|digits| str::from_utf8(digits).ok()?.parse::<pid_t>().ok());
    // SAFETY: an id cannot be reused until we reap it, so each one is still our child.
    children.filter(|&child| unsafe { libc::kill(child, libc::SIGKILL) } == 0).count() > 0
}
