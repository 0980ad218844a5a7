//! A venue with no threads, for bots that must be called on the thread that asked for their matches.

use crate::{Job, OnDone, Venue};

/// Plays each job as it is pushed.
pub struct Alone;

impl Venue for Alone {
    fn push(&self, job: Job, on_done: OnDone) {
        on_done(job.play(None));
    }

    fn width(&self) -> usize {
        1
    }

    fn waiting(&self) -> usize {
        0
    }
}
