//! The HTTP wire: the observation is the request's body, and the action is the response's.

use botyard_core::{Dialect, End, Heard, Notebook, Outbox, Start, StepFault, Turn, protocol};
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
    fn start(&mut self, _: &Start<Artillery>, _: &mut Outbox) -> Heard<Artillery> {
        Heard::Ready(None)
    }

    fn turn(&mut self, turn: &Turn<Artillery>, outbox: &mut Outbox) {
        let obs = Obs { match_id: self.match_id.clone(), ..turn.obs.clone() };
        outbox.push_json(&Request { obs, last_fault: turn.last_fault });
    }

    fn hear(&mut self, message: &[u8], notebook: &mut Notebook, _: &mut Outbox) -> Heard<Artillery> {
        protocol::hear_bare_action(message, notebook)
    }

    fn end(&mut self, _: &End<Artillery>, _: &mut Outbox) {}
}
