//! The system calls that a confined bot may make. Any other fails with `EPERM`.

use std::collections::BTreeMap;
use std::io;

use libc::*;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

/// Stands for the id of the process that installs the filter. No process has an id this large.
pub const OWN_ID: u32 = 0x7fff_b07a;

/// There is no `clone`, even for a thread: no rlimit bounds the threads of root, or of one process.
#[rustfmt::skip]
const FREE: &[c_long] = &[
    // Descriptors that it already has, and pipes to itself.
    SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_write, SYS_writev, SYS_lseek, SYS_close, SYS_close_range,
    SYS_dup, SYS_dup3, SYS_pipe2, SYS_eventfd2, SYS_getdents64,
    // Looking at paths.
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_faccessat, SYS_faccessat2, SYS_readlinkat, SYS_getcwd, SYS_chdir,
    SYS_fchdir, SYS_umask,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise,
    // Time and waiting.
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_times, SYS_getrusage, SYS_nanosleep,
    SYS_clock_nanosleep, SYS_sched_yield, SYS_futex, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl,
    SYS_epoll_pwait, SYS_restart_syscall,
    // Its own signals and alarms.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigpending, SYS_rt_sigsuspend,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_setitimer, SYS_getitimer,
    // Facts about itself and the machine.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_uname,
    SYS_sysinfo, SYS_sched_getaffinity, SYS_getcpu, SYS_getrandom,
    // Starting and ending. A program that replaces itself stays confined.
    SYS_execve, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_exit, SYS_exit_group,
];

/// Older forms of those, which newer architectures lack.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const FREE_HERE: &[c_long] = &[
    SYS_dup2, SYS_pipe, SYS_getdents, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_time, SYS_poll,
    SYS_select, SYS_epoll_wait, SYS_pause, SYS_alarm, SYS_getrlimit, SYS_arch_prctl,
];
#[cfg(not(target_arch = "x86_64"))]
const FREE_HERE: &[c_long] = &[];

pub struct Filter(BpfProgram);

impl Filter {
    pub fn new() -> io::Result<Self> {
        compile().map(Self).map_err(io::Error::other)
    }

    /// Puts it on this thread for good. It allocates nothing.
    pub fn install(&mut self) -> io::Result<()> {
        for instruction in self.0.iter_mut().filter(|instruction| instruction.k == OWN_ID) {
            instruction.k = std::process::id();
        }
        seccompiler::apply_filter(&self.0).map_err(|_| io::Error::last_os_error())
    }

    /// As the kernel takes it, with [`OWN_ID`] still to be filled in.
    pub fn bytes(&self) -> Vec<u8> {
        let instructions = self.0.iter();
        instructions
            .flat_map(|it| [&it.code.to_ne_bytes()[..], &[it.jt, it.jf], &it.k.to_ne_bytes()].concat())
            .collect()
    }
}

fn compile() -> Result<BpfProgram, BackendError> {
    let mut calls = BTreeMap::from_iter(FREE.iter().chain(FREE_HERE).map(|&call| (call, Vec::new())));
    calls.insert(SYS_openat, opening(2)?);
    #[cfg(target_arch = "x86_64")]
    calls.insert(SYS_open, opening(1)?);
    // `abort` and `raise` signal the process itself.
    for call in [SYS_kill, SYS_tkill, SYS_tgkill] {
        calls.insert(call, one_of(0, [OWN_ID])?);
    }
    calls.insert(SYS_prlimit64, one_of(0, [0])?);
    // The other commands lock files, enlarge pipes, or have the kernel signal another process.
    let commands = [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL];
    calls.insert(SYS_fcntl, one_of(1, commands.map(|command| command as u32))?);
    let requests = [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX];
    calls.insert(SYS_ioctl, one_of(1, requests.map(|request| request as u32))?);

    let (denied, architecture) = (SeccompAction::Errno(EPERM as u32), std::env::consts::ARCH.try_into()?);
    SeccompFilter::new(calls, denied, SeccompAction::Allow, architecture)?.try_into()
}

/// Landlock judges reading and writing. It would miss truncating a file that is opened for reading, and
/// opening one for neither.
fn opening(flags: u8) -> Result<Vec<SeccompRule>, BackendError> {
    let modes =
        [(O_WRONLY | O_RDWR | O_TRUNC, O_RDONLY), (O_WRONLY | O_RDWR, O_WRONLY), (O_WRONLY | O_RDWR, O_RDWR)];
    modes
        .into_iter()
        .map(|(mask, mode)| rule(flags, SeccompCmpOp::MaskedEq(mask as u64), mode as u32))
        .collect()
}

fn one_of(argument: u8, values: impl IntoIterator<Item = u32>) -> Result<Vec<SeccompRule>, BackendError> {
    values.into_iter().map(|value| rule(argument, SeccompCmpOp::Eq, value)).collect()
}

/// The kernel reads only the low half of each of these arguments.
fn rule(argument: u8, test: SeccompCmpOp, value: u32) -> Result<SeccompRule, BackendError> {
    SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value.into())?])
}
