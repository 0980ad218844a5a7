//! Nothing can be confined here. Starting a confined bot takes [`Grants`], and there is no such value.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

use rustix::fd::BorrowedFd;

use super::Tree;
use crate::Usage;
use crate::pipes::Streams;

const REFUSAL: &str = "confinement needs Linux. On this system only JavaScript, WebAssembly and assembler bots \
                       are safe to take from others";

pub fn confinement() -> Result<(), String> {
    Err(REFUSAL.into())
}

pub fn hide_environment(command: &mut Command) -> &mut Command {
    command.env_clear()
}

pub fn spawn(_: &mut Command, grants: &Grants) -> io::Result<Tree> {
    match *grants {}
}

#[derive(Clone, Debug)]
pub enum Grants {}

impl Grants {
    pub fn for_executable(_: &Path, _: &Path) -> Result<Self, String> {
        Err(REFUSAL.into())
    }

    pub fn for_script(_: &Path, _: &[PathBuf]) -> Result<Self, String> {
        Err(REFUSAL.into())
    }
}

pub enum Nursery {}

impl Nursery {
    pub fn filter() -> io::Result<[Vec<u8>; 2]> {
        Err(io::Error::other(REFUSAL))
    }

    pub fn start(_: Command) -> io::Result<Self> {
        Err(io::Error::other(REFUSAL))
    }

    pub fn fork(&mut self, _: &Grants) -> io::Result<Streams> {
        match *self {}
    }

    pub fn ended(&self) -> BorrowedFd<'_> {
        match *self {}
    }

    pub fn usage(&self) -> Usage {
        match *self {}
    }

    pub fn end(&mut self) -> Option<ExitStatus> {
        match *self {}
    }

    pub fn is_idle(&self) -> bool {
        match *self {}
    }
}
