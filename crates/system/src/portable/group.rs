//! A process and those that it starts, which are killed together when the group is dropped or the host dies.

use std::io;
use std::process::{Child, Command};

/// A process group, led by a shell that kills it if the host dies and so closes its input. A process can leave it.
#[cfg(unix)]
pub struct Group(Child);

#[cfg(unix)]
impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;
        let mut leader = Command::new("/bin/sh");
        leader.args(["-c", "read line; kill -s KILL 0"]).process_group(0);
        let group = Self(leader.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?);
        let child = command.process_group(group.0.id() as i32).spawn()?;
        Ok((group, child))
    }
}

#[cfg(unix)]
impl Drop for Group {
    fn drop(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        // The id is still this group's, since its leader has not been waited for.
        let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        let _ = self.0.wait();
    }
}

/// A job object, which Windows ends when its last handle closes.
#[cfg(windows)]
pub struct Group(win32job::Job);

#[cfg(windows)]
impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        use std::os::windows::io::AsRawHandle;
        let mut limits = win32job::ExtendedLimitInfo::new();
        let group = Self(win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?);
        let mut child = command.spawn()?;
        // A process that has exited already cannot be assigned, and needs no ending.
        if let Err(error) = group.0.assign_process(child.as_raw_handle() as isize)
            && child.try_wait()?.is_none()
        {
            child.kill()?;
            return Err(error.into());
        }
        Ok((group, child))
    }
}
