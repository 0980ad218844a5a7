//! The threads that play jobs on this machine.
//!
//! There is a post for each core. A thread whose job drags on gives its post up to a new thread and finishes beside
//! it, so that one slow bot holds nobody up. Bots are charged for CPU time or work, so sharing a core costs them nothing.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use botyard_links::{Core, WarmInterpreters};

use crate::{Failure, Job, Outcome, Shelf};

const PATIENCE: Duration = Duration::from_secs(2);
const LINGERERS_FOR_EACH_POST: usize = 2;

pub struct Done {
    pub ticket: u64,
    pub outcomes: Result<Vec<Outcome>, Failure>,
}

pub struct Crew(Arc<Shared>);

struct Shared {
    shelf: Arc<Shelf>,
    cores: Vec<Core>,
    on_done: Box<dyn Fn(Done) + Send + Sync>,
    state: Mutex<State>,
    job_came: Condvar,
}

#[derive(Default)]
struct State {
    ready: VecDeque<(u64, Job)>,
    posts: Vec<Post>,
    lingerers: usize,
    dismissed: bool,
}

#[derive(Clone, Copy, Default)]
struct Post {
    /// Counts the threads that have held it.
    holder: u64,
    busy_since: Option<Instant>,
}

impl Crew {
    pub fn new(
        shelf: Arc<Shelf>,
        posts: NonZeroUsize,
        on_done: impl Fn(Done) + Send + Sync + 'static,
    ) -> Self {
        let state = Mutex::new(State { posts: vec![Post::default(); posts.get()], ..State::default() });
        let (cores, on_done) = (Core::available(), Box::new(on_done));
        let crew = Self(Arc::new(Shared { shelf, cores, on_done, state, job_came: Condvar::new() }));
        (0..posts.get()).for_each(|post| crew.hire(post, 0));
        crew
    }

    /// The jobs that no thread has taken yet.
    pub fn waiting(&self) -> usize {
        self.0.lock().ready.len()
    }

    pub fn push(&self, ticket: u64, job: Job) {
        self.0.lock().ready.push_back((ticket, job));
        self.0.job_came.notify_one();
    }

    /// For a job that mostly waits for the network, and so needs no post.
    pub fn play_aside(&self, ticket: u64, job: Job) {
        let shared = self.0.clone();
        thread::spawn(move || shared.play(ticket, &job));
    }

    /// Is to be called about once a second while jobs wait.
    pub fn relieve_the_slow(&self) {
        let State { ready, posts, lingerers, .. } = &mut *self.0.lock();
        let most = LINGERERS_FOR_EACH_POST * posts.len();
        for (number, post) in posts.iter_mut().enumerate() {
            let drags_on = post.busy_since.is_some_and(|since| since.elapsed() > PATIENCE);
            if drags_on && !ready.is_empty() && *lingerers < most {
                *post = Post { holder: post.holder + 1, busy_since: None };
                *lingerers += 1;
                self.hire(number, post.holder);
            }
        }
    }

    fn hire(&self, post: usize, holder: u64) {
        let shared = self.0.clone();
        thread::spawn(move || shared.hold(post, holder));
    }
}

/// Jobs in hand are left to finish unheeded.
impl Drop for Crew {
    fn drop(&mut self) {
        self.0.lock().dismissed = true;
        self.0.job_came.notify_all();
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("nothing panics under this lock")
    }

    fn hold(&self, post: usize, holder: u64) {
        // A pipe is several times quicker when both of its ends are on one core.
        if let Some(core) = self.cores.iter().cycle().nth(post) {
            core.hold_this_thread();
        }
        let _warm = WarmInterpreters::on_this_thread();
        while let Some((ticket, job)) = self.take(post, holder) {
            self.play(ticket, &job);
        }
    }

    fn take(&self, post: usize, holder: u64) -> Option<(u64, Job)> {
        let mut state = self.lock();
        if state.posts[post].holder != holder {
            state.lingerers -= 1;
            return None;
        }
        state.posts[post].busy_since = None;
        let mut state =
            self.job_came.wait_while(state, |state| state.ready.is_empty() && !state.dismissed).ok()?;
        state.posts[post].busy_since = Some(Instant::now());
        state.ready.pop_front().filter(|_| !state.dismissed)
    }

    fn play(&self, ticket: u64, job: &Job) {
        let outcomes = catch_unwind(AssertUnwindSafe(|| job.play(&self.shelf))).unwrap_or_else(|_| {
            Err(Failure::of_host("Botyard panicked while playing it; its log says where"))
        });
        (self.on_done)(Done { ticket, outcomes });
    }
}
