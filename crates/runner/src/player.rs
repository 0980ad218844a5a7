use std::io;

use botyard_core::{Bot, BotMaker, Fault, FaultKind, Game, Kit, Notebook, Start};

use crate::linked::Linked;
use crate::{Entrant, Source, Timeout};

/// What a bot gave, or why it gave nothing.
pub(crate) type Answer<T> = Result<T, Fault>;

/// Whatever fills a seat.
pub(crate) enum Player<G: Game> {
    Typed(Box<dyn Bot<G>>),
    Linked(Box<Linked<G>>),
    /// Whoever steps the match supplies its inputs.
    Driven,
}

impl<G: Game> Player<G> {
    pub fn new(
        kit: &Kit<G>,
        config: &G::Config,
        entrant: &Entrant,
        start: &Start<G>,
        timeout: Timeout,
    ) -> io::Result<Self> {
        Ok(match &entrant.source {
            Source::House(index) => Self::Typed((kit.house[*index].new)(start)),
            Source::Program(maker) => {
                let maker: &BotMaker<G> =
                    maker.downcast_ref().expect("a program plays the game that loaded it");
                Self::Typed(maker(start))
            }
            Source::Linked(connector) => {
                Self::Linked(Linked::connect(kit, config, &**connector, start.seed, timeout)?.into())
            }
        })
    }

    pub fn start(
        &mut self,
        start: &Start<G>,
        notebook: &mut Notebook,
    ) -> io::Result<Answer<Option<G::Setup>>> {
        match self {
            Self::Typed(bot) => Ok(Ok(bot.setup())),
            Self::Driven => Ok(Ok(None)),
            Self::Linked(linked) => linked.start(start, notebook),
        }
    }

    /// Comes before each `act`.
    pub fn pose(&mut self, step: u32, obs: &G::Obs, real_time: bool) {
        if let Self::Linked(linked) = self {
            linked.pose(step, obs, real_time);
        }
    }

    #[inline(always)]
    pub fn act(&mut self, step: u32, obs: &G::Obs, notebook: &mut Notebook) -> io::Result<Answer<G::Action>> {
        Ok(match self {
            Self::Typed(bot) => finite::<G>(bot.act(obs, notebook)),
            Self::Driven => unreachable!("a driven seat is never asked"),
            Self::Linked(linked) => linked.act(step, notebook)?,
        })
    }

    pub fn dismiss(&mut self, last: &G::Obs, notebook: &mut Notebook) {
        if let Self::Linked(linked) = self {
            linked.dismiss(last, notebook);
        }
    }
}

#[inline]
pub(crate) fn finite<G: Game>(action: G::Action) -> Answer<G::Action> {
    if G::is_finite(&action) { Ok(action) } else { Err(not_finite()) }
}

#[cold]
pub(crate) fn not_finite() -> Fault {
    Fault::new(FaultKind::Malformed, "a number in the action is NaN or infinite")
}
