//! The threads that share a batch's step.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::{io, process};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Enough that a thread which wakes late, or meets long matches, holds nobody up.
const SHARES_FOR_EACH_THREAD: usize = 16;

pub struct Team {
    threads: NonZeroUsize,
    /// Those beside the caller's own, and the process that they run in.
    helpers: Option<(ThreadPool, u32)>,
}

impl Team {
    pub fn new(threads: NonZeroUsize) -> Self {
        Self { threads, helpers: None }
    }

    pub fn is_alone(&self) -> bool {
        self.threads.get() == 1
    }

    pub fn share_of(&self, items: usize) -> usize {
        items.div_ceil(self.threads.get() * SHARES_FOR_EACH_THREAD)
    }

    /// Gives one of the errors, if there were any.
    pub fn work<T: Send, E: Send>(
        &mut self,
        shares: VecDeque<T>,
        work: impl Fn(T) -> Result<(), E> + Sync,
    ) -> io::Result<Result<(), E>> {
        let (shares, outcome, count) = (Mutex::new(shares), Mutex::new(Ok(())), self.threads.get());
        let drain = |take: fn(&mut VecDeque<T>) -> Option<T>| {
            while let Some(share) = shares.lock().ok().and_then(|mut shares| take(&mut shares)) {
                if let (Err(error), Ok(mut outcome)) = (work(share), outcome.lock()) {
                    *outcome = Err(error);
                }
            }
        };
        // From opposite ends, so that most matches stay in one core's cache from step to step.
        self.helpers()?.in_place_scope(|scope| {
            (1..count).for_each(|_| scope.spawn(|_| drain(VecDeque::pop_back)));
            drain(VecDeque::pop_front);
        });
        Ok(outcome.into_inner().expect("nothing panics under this lock"))
    }

    fn helpers(&mut self) -> io::Result<&ThreadPool> {
        self.forget_those_left_behind();
        if self.helpers.is_none() {
            let pool = ThreadPoolBuilder::new().num_threads(self.threads.get() - 1).build();
            self.helpers = Some((pool.map_err(io::Error::other)?, process::id()));
        }
        Ok(&self.helpers.as_ref().expect("they were just made").0)
    }

    /// Threads do not survive a fork, and their locks may be held for ever.
    fn forget_those_left_behind(&mut self) {
        std::mem::forget(self.helpers.take_if(|(_, owner)| *owner != process::id()));
    }
}

impl Drop for Team {
    fn drop(&mut self) {
        self.forget_those_left_behind();
    }
}
