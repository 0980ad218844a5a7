//! Peers that say what they are given, one message a line.

use std::io;
use std::sync::{Arc, Mutex};

use botyard_core::{Fault, FaultKind, Notebook, Outbox};
use botyard_runner::replay::Replay;
use botyard_runner::{
    Arena, Channel, Connector, Entrant, Hear, Link, LinkError, Options, Source, Speaks, Stage, Terms, Traits,
};

use crate::subject::{SEED, Subject};

/// The seats of a duel take their messages from one list, in the order in which they are asked.
#[derive(Clone)]
pub struct Script {
    messages: Arc<Mutex<std::vec::IntoIter<Vec<u8>>>>,
    speaks: Speaks,
    /// The first fault stops the match, and running out of messages is one. Otherwise that gives no result.
    strict: bool,
    /// All that this seat was sent.
    told: Arc<Mutex<Vec<u8>>>,
}

pub struct Duel {
    pub replay: Option<Replay>,
    pub told_to_first_seat: Vec<u8>,
}

impl Script {
    pub fn duel(arena: &dyn Arena, lines: &[u8], speaks: Speaks, strict: bool) -> Duel {
        let messages = Vec::from_iter(lines.split(|&byte| byte == b'\n').map(Vec::from));
        let messages = Arc::new(Mutex::new(messages.into_iter()));
        let scripts =
            [(); 2].map(|()| Self { messages: messages.clone(), speaks, strict, told: Arc::default() });
        let [first, second] =
            scripts.clone().map(|script| Entrant::new("bot", Source::Linked(Arc::new(script))));
        let played =
            arena.play(&[&first, &second], SEED, Options { record: true, strict, ..Options::default() });
        let told_to_first_seat = scripts[0].told.lock().unwrap().clone();
        Duel { replay: played.ok().and_then(|played| played.replay), told_to_first_seat }
    }

    /// A few steps between house bots.
    pub fn sample_replay(Subject { small, typed, .. }: &Subject) -> Replay {
        let replies = typed.replies(small.config(), Speaks::Json).unwrap();
        Self::duel(&**small, &replies, Speaks::Json, true).replay.unwrap()
    }
}

impl Connector for Script {
    fn connect(&self, _: &Terms) -> io::Result<Box<dyn Link>> {
        Ok(Box::new(self.clone()))
    }

    fn traits(&self) -> Traits {
        Traits { speaks: self.speaks, ..Traits::default() }
    }
}

impl Link for Script {
    fn ask(
        &mut self,
        _: Stage,
        outbox: &Outbox,
        notebook: &mut Notebook,
        hear: Hear,
    ) -> Result<(), LinkError> {
        self.finish(outbox, notebook);
        if self.messages.lock().unwrap().any(|message| hear(&message, notebook)) {
            Ok(())
        } else if self.strict {
            Err(Fault::new(FaultKind::Crash, "it has no more to say").into())
        } else {
            Err(io::Error::other("it has no more to say").into())
        }
    }

    fn finish(&mut self, outbox: &Outbox, _: &mut Notebook) {
        self.told.lock().unwrap().extend(outbox.messages().flat_map(|message| [message, b"\n"]).flatten());
    }
}

/// What a host has still to say.
pub struct Host<'a>(pub &'a [u8]);

impl Channel for Host<'_> {
    fn send(&mut self, _: &Outbox) -> io::Result<()> {
        Ok(())
    }

    fn receive(&mut self) -> io::Result<Option<&[u8]>> {
        let Some(end) = self.0.iter().position(|&byte| byte == b'\n') else { return Ok(None) };
        let message = &self.0[..end];
        self.0 = &self.0[end + 1..];
        Ok(Some(message))
    }
}
