use std::io;

use botyard_core::{
    Bot, Dialect, Fault, FaultKind, Game, Heard, Notebook, Outbox, Placing, Start, StepFault, Turn,
};

use crate::{Link, LinkError, Stage};

/// What a bot gave, or why it gave nothing.
pub(crate) type Answer<T> = Result<T, Fault>;

/// Whatever fills a seat.
pub(crate) enum Player<G: Game> {
    Typed(Box<dyn Bot<G>>),
    Linked(Box<Linked<G>>),
    /// The caller of a batch, who leaves each action here beforehand.
    Driven(Option<G::Action>),
}

pub(crate) struct Linked<G: Game> {
    link: Box<dyn Link>,
    dialect: Box<dyn Dialect<G>>,
    outbox: Outbox,
    last_fault: Option<StepFault>,
}

impl<G: Game> Player<G> {
    pub fn linked(link: Box<dyn Link>, dialect: Box<dyn Dialect<G>>) -> Self {
        Self::Linked(Box::new(Linked { link, dialect, outbox: Outbox::default(), last_fault: None }))
    }

    pub fn start(
        &mut self,
        start: &Start<G>,
        notebook: &mut Notebook,
    ) -> io::Result<Answer<Option<G::Setup>>> {
        match self {
            Self::Typed(bot) => Ok(Ok(bot.setup())),
            Self::Driven(_) => Ok(Ok(None)),
            Self::Linked(linked) => {
                if !linked.dialect.start(start, &mut linked.outbox) {
                    return Ok(Ok(None));
                }
                linked.ask(Stage::Startup, notebook, |heard| match heard {
                    Heard::Ready(setup) => Some(setup),
                    _ => None,
                })
            }
        }
    }

    #[inline]
    pub fn act(&mut self, step: u32, obs: &G::Obs, notebook: &mut Notebook) -> io::Result<Answer<G::Action>> {
        Ok(match self {
            Self::Typed(bot) => finite::<G>(bot.act(obs, notebook)),
            Self::Driven(action) => {
                finite::<G>(action.take().expect("a batch leaves an action before each step"))
            }
            Self::Linked(linked) => linked.act(step, obs, notebook)?,
        })
    }

    pub fn finish(&mut self, placing: Option<Placing>, notebook: &mut Notebook) {
        if let Self::Linked(linked) = self {
            if let Some(placing) = placing {
                linked.dialect.end(placing, &mut linked.outbox);
            }
            linked.link.finish(&linked.outbox, notebook);
        }
    }
}

impl<G: Game> Linked<G> {
    fn act(&mut self, step: u32, obs: &G::Obs, notebook: &mut Notebook) -> io::Result<Answer<G::Action>> {
        self.dialect.turn(&Turn { step, obs, last_fault: self.last_fault.as_ref() }, &mut self.outbox);
        let answer = self.ask(Stage::Turn(step), notebook, |heard| match heard {
            Heard::Action(action) => Some(action),
            _ => None,
        })?;
        let answer = answer.and_then(finite::<G>);
        self.last_fault = answer.as_ref().err().map(|fault| StepFault { step, fault: fault.clone() });
        Ok(answer)
    }

    fn ask<T>(
        &mut self,
        stage: Stage,
        notebook: &mut Notebook,
        wanted: fn(Heard<G>) -> Option<T>,
    ) -> io::Result<Answer<T>> {
        let mut answer = None;
        let asked = self.link.ask(stage, &self.outbox, notebook, &mut |message, notebook| {
            answer = match self.dialect.hear(message, notebook) {
                Heard::Fault(fault) => Some(Err(fault)),
                heard => wanted(heard).map(Ok),
            };
            answer.is_some()
        });
        self.outbox.clear();
        match asked {
            Ok(()) => Ok(answer.expect("a link returns only once it has an answer")),
            Err(LinkError::Fault(fault)) => Ok(Err(fault)),
            Err(LinkError::Host(error)) => Err(error),
        }
    }
}

#[inline]
fn finite<G: Game>(action: G::Action) -> Answer<G::Action> {
    if G::is_finite(&action) {
        Ok(action)
    } else {
        Err(Fault::new(FaultKind::Malformed, "a number in the action is NaN or infinite"))
    }
}
