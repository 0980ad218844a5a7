use std::any::Any;

use botyard_core::{Game, Greeter, Greeting, Outbox};

/// The host's half of a game's wire for one client, with the game's types erased so that a lobby can hold it.
pub struct Guest(Box<dyn AnyGreeter>);

trait AnyGreeter: Any + Send {
    fn greet(&mut self, message: &[u8], outbox: &mut Outbox) -> Greeting;
}

impl<G: Game> AnyGreeter for Box<dyn Greeter<G>> {
    fn greet(&mut self, message: &[u8], outbox: &mut Outbox) -> Greeting {
        (**self).greet(message, outbox)
    }
}

impl Guest {
    pub(crate) fn new<G: Game>(greeter: Box<dyn Greeter<G>>) -> Self {
        Self(Box::new(greeter))
    }

    pub fn greet(&mut self, message: &[u8], outbox: &mut Outbox) -> Greeting {
        self.0.greet(message, outbox)
    }

    pub(crate) fn typed<G: Game>(self) -> Box<dyn Greeter<G>> {
        *(self.0 as Box<dyn Any>).downcast().expect("a guest plays the game that greeted it")
    }
}
