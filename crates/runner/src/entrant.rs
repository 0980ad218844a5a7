use std::any::Any;
use std::sync::Arc;

use botyard_core::Params;

use crate::{Connector, Traits};

/// A bot that can be seated in any number of matches.
#[derive(Clone)]
pub struct Entrant {
    pub name: String,
    pub source: Source,
    pub params: Params,
}

#[derive(Clone)]
pub enum Source {
    /// An index into the kit's house bots.
    House(usize),
    /// A [`BotMaker`](botyard_core::BotMaker) of the game that it is to play.
    Program(Arc<dyn Any + Send + Sync>),
    Linked(Arc<dyn Connector>),
}

impl Entrant {
    pub fn new(name: impl Into<String>, source: Source) -> Self {
        Self { name: name.into(), source, params: Params::new() }
    }

    pub fn traits(&self) -> Traits {
        match &self.source {
            Source::House(_) | Source::Program(_) => Traits { repeatable: true, ..Traits::default() },
            Source::Linked(connector) => connector.traits(),
        }
    }
}
