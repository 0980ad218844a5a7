//! The command stops on Ctrl-C by dying. A carrier lives on, so its matches must ask whether to go on.

use std::io;
use std::sync::Arc;

use botyard_core::{Notebook, Outbox};
use botyard_league::{Court, Deliver, Fixture, LeagueError};
use botyard_runner::{Connector, Entrant, Hear, Link, LinkError, Source, Stage, Terms, Traits};

use super::Carrier;

const INTERRUPTED: &str = "it was interrupted";

/// A court, a connector or a link that fails once its carrier is interrupted.
pub struct Heedful<T>(pub T, pub Arc<dyn Carrier>);

pub fn heed(carrier: &Arc<dyn Carrier>, mut entrant: Entrant) -> Entrant {
    if let Source::Linked(connector) = entrant.source {
        entrant.source = Source::Linked(Arc::new(Heedful(connector, carrier.clone())));
    }
    entrant
}

impl Court for Heedful<&mut dyn Court> {
    fn run(
        &mut self,
        count: u64,
        fixture: &dyn Fn(u64) -> Fixture,
        deliver: Deliver,
    ) -> Result<(), LeagueError> {
        self.0.run(count, fixture, &mut |fixture, result| {
            if self.1.is_interrupted() {
                return Err(LeagueError::Refused(INTERRUPTED.into()));
            }
            deliver(fixture, result)
        })
    }
}

impl Connector for Heedful<Arc<dyn Connector>> {
    fn connect(&self, terms: &Terms) -> io::Result<Box<dyn Link>> {
        Ok(Box::new(Heedful(self.0.connect(terms)?, self.1.clone())))
    }

    fn traits(&self) -> Traits {
        self.0.traits()
    }
}

impl Link for Heedful<Box<dyn Link>> {
    fn post(&mut self, stage: Stage, outbox: &mut Outbox) {
        self.0.post(stage, outbox);
    }

    fn ask(
        &mut self,
        stage: Stage,
        outbox: &Outbox,
        notebook: &mut Notebook,
        hear: Hear,
    ) -> Result<(), LinkError> {
        if self.1.is_interrupted() {
            return Err(io::Error::other(INTERRUPTED).into());
        }
        self.0.ask(stage, outbox, notebook, hear)
    }

    fn finish(&mut self, outbox: &Outbox, notebook: &mut Notebook) {
        self.0.finish(outbox, notebook);
    }
}
