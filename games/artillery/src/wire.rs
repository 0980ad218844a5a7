//! The HTTP wire: the observation is the request's body, and the action is the response's.

use botyard_core::{Dialect, Heard, Notebook, Outbox, Placing, Start, StepFault, Turn, protocol};
use serde::Serialize;

use crate::{Artillery, Obs};

pub struct OnePostATurn {
    /// An HTTP bot outlives its matches and keys its memory on this, so it cannot come from the seed, which
    /// may be played twice.
    match_id: String,
}

#[derive(Serialize)]
struct Request<'a> {
    #[serde(flatten)]
    obs: Obs,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_fault: Option<&'a StepFault>,
}

impl OnePostATurn {
    pub fn boxed(nonce: u128) -> Box<dyn Dialect<Artillery>> {
        Box::new(Self { match_id: format!("{nonce:032x}") })
    }
}

impl Dialect<Artillery> for OnePostATurn {
    fn start(&mut self, _: &Start<Artillery>, _: &mut Outbox) -> bool {
        false
    }

    fn turn(&mut self, turn: &Turn<Artillery>, outbox: &mut Outbox) {
        let obs = Obs { match_id: self.match_id.clone(), ..turn.obs.clone() };
        outbox.push_json(&Request { obs, last_fault: turn.last_fault });
    }

    fn hear(&mut self, message: &[u8], notebook: &mut Notebook) -> Heard<Artillery> {
        protocol::hear_bare_action(message, notebook)
    }

    fn end(&mut self, _: Placing, _: &mut Outbox) {}
}
