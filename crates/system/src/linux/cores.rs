use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

/// A round trip through a pipe is about eight times quicker on one core than across two, so a batch keeps
/// each match's thread, and the processes that it starts, on one.
#[derive(Clone, Copy, Debug)]
pub struct Core(usize);

impl Core {
    /// The cores that we may use. The present one is first, so that separate small batches tend to get
    /// separate cores.
    pub fn available() -> Vec<Self> {
        let allowed = sched_getaffinity(None).unwrap_or_default();
        let present = sched_getcpu();
        (present..CpuSet::MAX_CPU).chain(0..present).filter(|&core| allowed.is_set(core)).map(Self).collect()
    }

    pub fn hold_this_thread(self) {
        let mut only = CpuSet::new();
        only.set(self.0);
        // Only speed depends on it.
        let _ = sched_setaffinity(None, &only);
    }
}
