//! Plays numbered matches on several threads, and hands over their results in order, in flat memory.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use botyard_links::{Core, WarmInterpreters};

/// How far play may run ahead of a slow match, whose result is needed first.
const MAX_AHEAD: u64 = 4096;
/// Quick matches are taken several at a time, so that threads seldom meet at the lock.
const SHARE_TIME: Duration = Duration::from_millis(2);
const MAX_SHARE: u64 = 32;

pub struct Pool<'a> {
    pub jobs: NonZeroUsize,
    /// Each thread then stays on one core with the processes that it starts.
    pub has_processes: bool,
    pub progress: &'a (dyn Fn(u64) + Sync),
}

struct Queue<T, E, F> {
    untaken: Range<u64>,
    delivered: u64,
    waiting: BTreeMap<u64, Vec<Result<T, E>>>,
    deliver: F,
    /// Why no more results are wanted.
    stopped: Option<Result<(), E>>,
}

struct Shared<T, E, F> {
    queue: Mutex<Queue<T, E, F>>,
    moved: Condvar,
}

impl Pool<'_> {
    /// Stops when `deliver` says so, or at the first error in the order of the matches.
    pub fn run<T: Send, E: Send>(
        &self,
        count: u64,
        play: impl Fn(u64) -> Result<T, E> + Sync,
        deliver: impl FnMut(T) -> Result<ControlFlow<()>, E> + Send,
    ) -> Result<(), E> {
        let queue =
            Queue { untaken: 0..count, delivered: 0, waiting: BTreeMap::new(), deliver, stopped: None };
        let shared = Shared { queue: Mutex::new(queue), moved: Condvar::new() };
        let cores = if self.has_processes { Core::available() } else { Vec::new() };
        let mut cores = cores.iter().cycle();
        std::thread::scope(|scope| {
            for _ in 0..count.min(self.jobs.get() as u64) {
                let (core, shared, play) = (cores.next(), &shared, &play);
                scope.spawn(move || {
                    core.inspect(|core| core.hold_this_thread());
                    let _warm = WarmInterpreters::on_this_thread();
                    self.work(shared, play);
                });
            }
        });
        shared.lock().stopped.take().unwrap_or(Ok(()))
    }

    #[expect(clippy::disallowed_methods, reason = "the time decides only which thread plays a match")]
    fn work<T, E>(
        &self,
        shared: &Shared<T, E, impl FnMut(T) -> Result<ControlFlow<()>, E>>,
        play: impl Fn(u64) -> Result<T, E>,
    ) {
        let _closer = CloseOnExit(shared);
        let mut wanted = 1;
        while let Some(share) = shared.take(wanted) {
            let started = Instant::now();
            let results = share.clone().map(&play).collect();
            wanted =
                if started.elapsed() < SHARE_TIME { MAX_SHARE.min(2 * wanted) } else { wanted.div_ceil(2) };
            (self.progress)(share.end - share.start);
            shared.give(share.start, results);
        }
    }
}

impl<T, E, F> Shared<T, E, F> {
    fn lock(&self) -> MutexGuard<'_, Queue<T, E, F>> {
        self.queue.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }
}

impl<T, E, F: FnMut(T) -> Result<ControlFlow<()>, E>> Shared<T, E, F> {
    fn take(&self, wanted: u64) -> Option<Range<u64>> {
        let too_far_ahead = |queue: &mut Queue<T, E, F>| {
            !queue.untaken.is_empty() && queue.untaken.start - queue.delivered > MAX_AHEAD
        };
        let mut queue = self.moved.wait_while(self.lock(), too_far_ahead).ok()?;
        let share = queue.untaken.start..queue.untaken.end.min(queue.untaken.start + wanted);
        queue.untaken.start = share.end;
        (!share.is_empty()).then_some(share)
    }

    fn give(&self, first: u64, results: Vec<Result<T, E>>) {
        let queue = &mut *self.lock();
        if results.iter().any(Result::is_err) {
            queue.untaken.start = queue.untaken.end;
        }
        queue.waiting.insert(first, results);
        while queue.stopped.is_none()
            && let Some(results) = queue.waiting.remove(&queue.delivered)
        {
            queue.delivered += results.len() as u64;
            let mut outcomes = results.into_iter().map(|result| result.and_then(&mut queue.deliver));
            queue.stopped = outcomes
                .find(|outcome| !matches!(outcome, Ok(ControlFlow::Continue(()))))
                .map(|last| last.map(drop));
        }
        if queue.stopped.is_some() {
            queue.untaken.start = queue.untaken.end;
        }
        self.moved.notify_all();
    }
}

/// Keeps the other threads from waiting for the results of one that panicked.
struct CloseOnExit<'a, T, E, F>(&'a Shared<T, E, F>);

impl<T, E, F> Drop for CloseOnExit<'_, T, E, F> {
    fn drop(&mut self) {
        let mut queue = self.0.lock();
        queue.untaken.start = queue.untaken.end;
        self.0.moved.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering};

    use super::*;

    fn pool() -> Pool<'static> {
        Pool { jobs: NonZeroUsize::new(3).unwrap(), has_processes: false, progress: &|_| () }
    }

    fn go_on<E>(_: u64) -> Result<ControlFlow<()>, E> {
        Ok(ControlFlow::Continue(()))
    }

    #[test]
    fn nothing_is_delivered_after_enough() {
        let mut last = 0;
        let deliver = |index| {
            last = index;
            if index == 1000 { Ok(ControlFlow::Break(())) } else { go_on::<()>(index) }
        };
        pool().run(u64::MAX / 2, Ok, deliver).unwrap();
        assert_eq!(last, 1000);
    }

    #[test]
    fn results_come_in_order_and_few_wait_behind_a_slow_match() {
        let (played, mut delivered, mut most_waiting) = (AtomicU64::new(0), 0, 0);
        let play = |index| {
            while index == 0 && played.load(Ordering::SeqCst) < MAX_AHEAD {
                std::thread::yield_now();
            }
            if index == 0 {
                std::thread::sleep(Duration::from_millis(50));
            }
            played.fetch_add(1, Ordering::SeqCst);
            Ok::<_, ()>(index)
        };
        let deliver = |index| {
            assert_eq!(index, delivered);
            most_waiting = most_waiting.max(played.load(Ordering::SeqCst) - delivered);
            delivered += 1;
            go_on(index)
        };
        pool().run(100_000, play, deliver).unwrap();
        assert_eq!(delivered, 100_000);
        assert!(most_waiting <= MAX_AHEAD + MAX_SHARE, "{most_waiting}");
    }

    #[test]
    fn an_error_ends_the_run() {
        assert_eq!(
            pool().run(u64::MAX / 2, |index| if index == 77 { Err(index) } else { Ok(index) }, go_on),
            Err(77)
        );
    }

    #[test]
    #[should_panic = "a scoped thread panicked"]
    fn a_panic_does_not_leave_the_other_threads_waiting() {
        let play = |index| if index == 5 { panic!("a bug in a game") } else { Ok::<_, ()>(index) };
        pool().run(1_000_000, play, go_on).unwrap();
    }
}
