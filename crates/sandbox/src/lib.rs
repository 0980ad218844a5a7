//! Runs WebAssembly and JavaScript bots under fuel, so that their matches repeat on any machine under any load.
//!
//! It knows no game. Each seat of each match gets a fresh wasmtime instance, which runs as a future that a
//! [`link`] polls by hand: it pauses when it wants input or has used its budget. JavaScript is the same thing
//! with QuickJS as the module. docs/sandbox.md describes what bots see.

mod cache;
mod engine;
mod guest;
mod js;
mod link;
mod mailbox;
mod wasi;
mod wasm;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, Mutex};

use botyard_core::{Fault, FaultKind};
use botyard_runner::{Connector, Link, Terms, Traits};

use crate::guest::Guest;
use crate::js::Script;
use crate::link::MeteredLink;
use crate::mailbox::Mailbox;
use crate::wasm::Command;

/// A bot that is ready to be seated in any number of matches.
///
/// Loading fails only where the host does, as for a file that cannot be read. A file that is too large or makes
/// no sense gives a bot that has that fault in each of its matches.
pub struct Metered(Result<Program, Fault>);

enum Program {
    Script(Arc<Script>),
    Command(Command),
}

impl Metered {
    /// A script, an ES module or a Worker. With `siblings` it may load the other files in and below its folder.
    pub fn javascript(entry: &Path, siblings: bool) -> io::Result<Self> {
        Ok(Self(Script::load(entry, siblings)?.map(|script| Program::Script(script.into()))))
    }

    /// A WASI command that speaks the protocol on its standard streams.
    pub fn wasm(file: &Path) -> io::Result<Self> {
        Ok(Self(Command::load(file)?.map(Program::Command)))
    }
}

impl Connector for Metered {
    fn connect(&self, terms: &Terms) -> io::Result<Box<dyn Link>> {
        let mailbox = Arc::new(Mutex::new(Mailbox::new(terms.limits.reply_bytes)));
        let guest = Guest::new(mailbox.clone(), terms);
        let life = self.0.as_ref().map_err(Clone::clone).map(|program| match program {
            Program::Script(script) => Box::pin(script.clone().run(guest, terms.worker)) as link::Life,
            Program::Command(command) => Box::pin(command.clone().run(guest)),
        });
        Ok(Box::new(MeteredLink::new(life, mailbox, terms)))
    }

    fn traits(&self) -> Traits {
        Traits { repeatable: true, ..Traits::default() }
    }
}

/// The file, unless it is longer than `limit`.
fn read_at_most(path: &Path, limit: usize) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() <= limit).then_some(bytes))
}

fn too_large(what: impl std::fmt::Display) -> Fault {
    Fault::new(FaultKind::Budget, format!("it is too large: {what}"))
}
