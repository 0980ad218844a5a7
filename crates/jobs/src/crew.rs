//! The threads that play jobs on this machine.
//!
//! There is a post for each core. A thread whose job drags on can be made to give its post up to a new thread and finish
//! beside it, so that one slow bot holds nobody up. Bots are charged for CPU time or work, so sharing a core costs them nothing.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use botyard_links::WarmInterpreters;
use botyard_system::Core;

use crate::{Failure, Job, OnDone, Shelf, Venue};

/// A job that takes longer makes way for others.
pub const PATIENCE: Duration = Duration::from_secs(2);
pub const LINGERERS_FOR_EACH_POST: usize = 6;

pub struct Crew(Arc<Shared>);

struct Shared {
    shelf: Option<Arc<Shelf>>,
    cores: Vec<Core>,
    state: Mutex<State>,
    job_came: Condvar,
}

#[derive(Default)]
struct State {
    ready: VecDeque<(Job, OnDone)>,
    posts: Vec<Post>,
    lingerers: usize,
    dismissed: bool,
}

#[derive(Default)]
struct Post {
    /// Counts the threads that have held it.
    holder: u64,
    thread: Option<JoinHandle<()>>,
    busy_since: Option<Instant>,
}

impl Crew {
    pub fn new(shelf: Option<Arc<Shelf>>, posts: NonZeroUsize) -> Self {
        let crew = Self(Arc::new(Shared {
            shelf,
            cores: Core::available(),
            state: Mutex::default(),
            job_came: Condvar::new(),
        }));
        let mut state = crew.0.lock();
        state.posts = (0..posts.get()).map(|post| crew.hire(post, 0)).collect();
        drop(state);
        crew
    }

    /// For a job that mostly waits for the network, and so needs no post.
    pub fn play_aside(&self, job: Job, on_done: OnDone) {
        let shared = self.0.clone();
        thread::spawn(move || on_done(shared.play(&job)));
    }

    /// Is to be called about once a second, by whoever wants slow jobs to make way.
    pub fn relieve_the_slow(&self) {
        let State { ready, posts, lingerers, .. } = &mut *self.0.lock();
        let most = LINGERERS_FOR_EACH_POST * posts.len();
        for (number, post) in posts.iter_mut().enumerate() {
            let drags_on = post.busy_since.is_some_and(|since| since.elapsed() > PATIENCE);
            if drags_on && !ready.is_empty() && *lingerers < most {
                *post = self.hire(number, post.holder + 1);
                *lingerers += 1;
            }
        }
    }

    fn hire(&self, post: usize, holder: u64) -> Post {
        let shared = self.0.clone();
        Post { holder, thread: Some(thread::spawn(move || shared.hold(post, holder))), busy_since: None }
    }
}

impl Venue for Crew {
    fn push(&self, job: Job, on_done: OnDone) {
        self.0.lock().ready.push_back((job, on_done));
        self.0.job_came.notify_one();
    }

    fn width(&self) -> usize {
        self.0.lock().posts.len()
    }

    fn waiting(&self) -> usize {
        self.0.lock().ready.len()
    }
}

/// Idle threads are waited for, since they keep interpreters. Jobs in hand are left to finish unheeded.
impl Drop for Crew {
    fn drop(&mut self) {
        let mut state = self.0.lock();
        state.dismissed = true;
        let idle = Vec::from_iter(
            state
                .posts
                .iter_mut()
                .filter_map(|post| post.thread.take().filter(|_| post.busy_since.is_none())),
        );
        drop(state);
        self.0.job_came.notify_all();
        idle.into_iter().for_each(|thread| drop(thread.join()));
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("nothing panics under this lock")
    }

    fn hold(&self, post: usize, holder: u64) {
        let (_warm, mut core) = (WarmInterpreters::on_this_thread(), self.cores.iter().cycle().nth(post));
        while let Some((job, on_done)) = self.take(post) {
            // A pipe is several times quicker when both of its ends are on one core.
            if let Some(core) = core.take_if(|_| job.has_processes()) {
                core.hold_this_thread();
            }
            let outcomes = self.play(&job);
            let keeps_post = self.rest(post, holder);
            on_done(outcomes);
            if !keeps_post {
                return;
            }
        }
    }

    fn take(&self, post: usize) -> Option<(Job, OnDone)> {
        let mut state =
            self.job_came.wait_while(self.lock(), |state| state.ready.is_empty() && !state.dismissed).ok()?;
        state.posts[post].busy_since = Some(Instant::now());
        state.ready.pop_front().filter(|_| !state.dismissed)
    }

    /// Says whether the post is still this thread's.
    fn rest(&self, post: usize, holder: u64) -> bool {
        let mut state = self.lock();
        if state.posts[post].holder == holder {
            state.posts[post].busy_since = None;
        } else {
            state.lingerers -= 1;
        }
        state.posts[post].holder == holder
    }

    fn play(&self, job: &Job) -> crate::Outcomes {
        catch_unwind(AssertUnwindSafe(|| job.play(self.shelf.as_deref())))
            .unwrap_or_else(|_| Err(Failure::of_host("Botyard panicked in a match; its log says where")))
    }
}
