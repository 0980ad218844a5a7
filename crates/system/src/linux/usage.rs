use std::time::Duration;

use libc::pid_t;
use procfs::process::Process;

use crate::Usage;

impl Usage {
    /// Sums `root` and its descendants. One that exits meanwhile is passed over.
    pub(super) fn below(root: pid_t) -> Self {
        let mut usage = Self::default();
        let mut pending = vec![root];
        while let Some(id) = pending.pop() {
            let Ok(process) = Process::new(id) else { continue };
            let reaped_ticks = process.stat().map_or(0, |stat| stat.cutime + stat.cstime);
            usage.cpu +=
                own_cpu(id) + Duration::from_secs(reaped_ticks as u64) / procfs::ticks_per_second() as u32;
            for task in process.tasks().into_iter().flatten().flatten() {
                usage.busy |= task.stat().is_ok_and(|stat| matches!(stat.state, 'R' | 'D'));
                pending.extend(task.children().into_iter().flatten().map(|child| child as pid_t));
            }
        }
        usage
    }
}

/// Unlike /proc's hundredths of a second, this clock is fine enough for a short deadline.
fn own_cpu(id: pid_t) -> Duration {
    let mut clock = 0;
    // SAFETY: all-zero is a valid timespec, and both calls write only to the locals given.
    let time = unsafe {
        let mut time: libc::timespec = std::mem::zeroed();
        if libc::clock_getcpuclockid(id, &mut clock) == 0 {
            libc::clock_gettime(clock, &mut time);
        }
        time
    };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}
