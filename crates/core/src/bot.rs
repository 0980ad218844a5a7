use serde::{Deserialize, Serialize};

use crate::{Game, Input, Notebook, Seat, Seed};

/// A bot that runs in the host's process. It is given one seat's observations and nothing else.
pub trait Bot<G: Game>: Send {
    fn setup(&mut self) -> Option<G::Setup> {
        None
    }

    fn act(&mut self, obs: &G::Obs, notebook: &mut Notebook) -> G::Action;

    /// How the runner calls [`Self::act`]; no bot needs its own. It is compiled for each bot, so the action is
    /// built in its place: copying one that was just written stalls the processor. False if it is not finite.
    fn answer(&mut self, obs: &G::Obs, notebook: &mut Notebook, input: &mut Input<G::Action>) -> bool {
        let action = self.act(obs, notebook);
        let is_finite = G::is_finite(&action);
        *input = Input::Act { action, work: notebook.take_work() };
        is_finite
    }
}

/// Named numbers that a bot may read, so that it can be tuned from outside.
pub type Params = std::collections::BTreeMap<String, f64>;

pub fn is_param_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|character| character.is_alphanumeric() || character == '_')
}

/// What every kind of bot is told before the first step.
#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Start<G: Game> {
    pub seat: Seat,
    /// The bot's own seed, which says nothing about the match's.
    pub seed: Seed,
    pub brief: G::Brief,
    pub params: Params,
}
