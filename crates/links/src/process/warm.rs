//! Python takes longer to start than most matches take to play. A thread that plays many keeps interpreters
//! that have loaded no bot, and each forks a fresh process for every match.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::time::Duration;

use botyard_core::Notebook;
use botyard_system::CAN_FORK_PYTHON;
use botyard_system::confine::Nursery;

use super::pipes::Pipes;

/// By the path of their program.
#[derive(Default)]
struct Idle {
    unconfined: Vec<(PathBuf, Pipes)>,
    nurseries: Vec<(PathBuf, Nursery)>,
}

thread_local! {
    /// `None` on a thread that keeps none. An interpreter stays on the core of the thread that started it.
    static IDLE: RefCell<Option<Idle>> = const { RefCell::new(None) };
}

/// While it lives, its thread keeps interpreters between matches.
pub struct WarmInterpreters(PhantomData<*const ()>);

impl WarmInterpreters {
    pub fn on_this_thread() -> Self {
        IDLE.set(CAN_FORK_PYTHON.then(Idle::default));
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
        let idle = &mut idle.as_mut()?.unconfined;
        // One that was killed while it waited must not count as the next bot's crash.
        idle.retain_mut(|(_, pipes)| {
            matches!(pipes.serve(Some(Duration::ZERO), &mut Notebook::default()), Ok(true))
        });
        remove(idle, interpreter)
    })
}

pub fn keep(interpreter: PathBuf, pipes: Pipes) {
    IDLE.with_borrow_mut(|idle| {
        if let Some(idle) = idle {
            idle.unconfined.push((interpreter, pipes));
        }
    });
}

pub fn take_nursery(interpreter: &Path) -> Option<Nursery> {
    IDLE.with_borrow_mut(|idle| remove(&mut idle.as_mut()?.nurseries, interpreter))
}

pub fn keep_nursery(interpreter: PathBuf, nursery: Nursery) {
    IDLE.with_borrow_mut(|idle| {
        if let Some(idle) = idle {
            idle.nurseries.push((interpreter, nursery));
        }
    });
}

fn remove<T>(idle: &mut Vec<(PathBuf, T)>, interpreter: &Path) -> Option<T> {
    Some(idle.swap_remove(idle.iter().position(|(program, _)| program == interpreter)?).1)
}
