//! Python takes longer to start than most matches take to play. A thread that plays many keeps interpreters
//! that have loaded no bot, and each forks a fresh process for every match.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::time::Duration;

use botyard_core::Notebook;

use super::pipes::Pipes;

thread_local! {
    /// `None` on a thread that keeps none. An interpreter stays on the core of the thread that started it.
    static IDLE: RefCell<Option<Vec<(PathBuf, Pipes)>>> = const { RefCell::new(None) };
}

/// While it lives, its thread keeps interpreters between matches.
pub struct WarmInterpreters(PhantomData<*const ()>);

impl WarmInterpreters {
    pub fn on_this_thread() -> Self {
        IDLE.set(Some(Vec::new()));
        Self(PhantomData)
    }
}

impl Drop for WarmInterpreters {
    fn drop(&mut self) {
        IDLE.take();
    }
}

pub fn are_kept() -> bool {
    IDLE.with_borrow(Option::is_some)
}

pub fn take(interpreter: &Path) -> Option<Pipes> {
    IDLE.with_borrow_mut(|idle| {
        let idle = idle.as_mut()?;
        // One that was killed while it waited must not count as the next bot's crash.
        idle.retain_mut(|(_, pipes)| {
            matches!(pipes.serve(Some(Duration::ZERO), &mut Notebook::default()), Ok(true))
        });
        Some(idle.swap_remove(idle.iter().position(|(program, _)| program == interpreter)?).1)
    })
}

pub fn keep(interpreter: PathBuf, pipes: Pipes) {
    IDLE.with_borrow_mut(|idle| {
        if let Some(idle) = idle {
            idle.push((interpreter, pipes));
        }
    });
}
