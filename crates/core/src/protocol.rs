//! The JSON protocol that every game speaks. docs/bots.md describes it for authors.

use std::borrow::Cow;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;
use serde_json::value::RawValue;

use crate::scene::Sketch;
use crate::{
    Client, Dialect, End, Fault, FaultKind, Game, Heard, Notebook, Outbox, Placing, Start, StepFault, Told,
    Turn, text,
};

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case", bound = "")]
enum Request<'a, G: Game> {
    Start {
        game: &'static str,
        rules: u32,
        #[serde(flatten)]
        start: &'a Start<G>,
    },
    Turn {
        step: u32,
        obs: &'a G::Obs,
        #[serde(skip_serializing_if = "Option::is_none")]
        last_fault: Option<&'a StepFault>,
    },
    End(Placing),
}

#[derive(Deserialize)]
struct Reply<'a> {
    #[serde(borrow, rename = "type")]
    kind: Option<Cow<'a, str>>,
    setup: Option<&'a RawValue>,
    step: Option<u32>,
    action: Option<&'a RawValue>,
    /// The bot's own report of an exception that it survived.
    error: Option<String>,
    log: Option<&'a RawValue>,
    draw: Option<&'a RawValue>,
}

/// The host's half.
#[derive(Debug, Default)]
pub struct JsonProtocol {
    /// `None` until the first turn.
    asked: Option<u32>,
}

impl<G: Game> Dialect<G> for JsonProtocol {
    fn start(&mut self, start: &Start<G>, outbox: &mut Outbox) -> Heard<G> {
        outbox.push_json(&Request::Start { game: G::INFO.id, rules: G::INFO.rules, start });
        Heard::Nothing
    }

    fn turn(&mut self, turn: &Turn<G>, outbox: &mut Outbox) {
        self.asked = Some(turn.step);
        outbox.push_json(&Request::Turn::<G> { step: turn.step, obs: turn.obs, last_fault: turn.last_fault });
    }

    fn hear(&mut self, message: &[u8], notebook: &mut Notebook, _: &mut Outbox) -> Heard<G> {
        self.understand(message, notebook)
            .unwrap_or_else(|reason| Heard::Fault(Fault::malformed(reason, message)))
    }

    fn end(&mut self, end: &End<G>, outbox: &mut Outbox) {
        outbox.push_json(&Request::End::<G>(end.placing));
    }
}

impl JsonProtocol {
    fn understand<G: Game>(&self, message: &[u8], notebook: &mut Notebook) -> Result<Heard<G>, String> {
        let reply: Reply = parse_object(message)?;
        let is_ready = reply.kind.as_deref() == Some("ready");
        match (self.asked, reply.step) {
            (Some(_), None) if is_ready => return Ok(Heard::Nothing),
            (Some(asked), Some(step)) if step < asked => {
                notebook.log(&format!("[the late reply to step {step} was dropped]"));
                return Ok(Heard::Nothing);
            }
            (Some(asked), step) if step != Some(asked) => return Err(format!("expected \"step\":{asked}")),
            _ => {}
        }
        take_notes(reply.log, reply.draw, notebook);
        if let Some(error) = reply.error {
            return Ok(Heard::Fault(Fault::new(FaultKind::Crash, error)));
        }
        if self.asked.is_some() {
            let action = reply.action.ok_or("the reply has no `action`")?;
            read_fields(action.get().as_bytes(), &[], notebook).map(Heard::Action)
        } else if is_ready {
            let setup = reply.setup.map(|setup| read_fields(setup.get().as_bytes(), &[], notebook));
            setup.transpose().map(Heard::Ready)
        } else {
            Err("expected {\"type\":\"ready\"}".into())
        }
    }
}

/// Reads a reply that is the action itself, with `log` and `draw` allowed among its fields.
pub fn hear_bare_action<G: Game>(message: &[u8], notebook: &mut Notebook) -> Heard<G> {
    #[derive(Deserialize)]
    struct Notes<'a> {
        #[serde(borrow)]
        log: Option<&'a RawValue>,
        draw: Option<&'a RawValue>,
    }
    let action = parse_object(message).and_then(|notes: Notes| {
        take_notes(notes.log, notes.draw, notebook);
        read_fields(message, &["log", "draw"], notebook)
    });
    action.map_or_else(|reason| Heard::Fault(Fault::malformed(reason, message)), Heard::Action)
}

/// serde would also fill a struct from an array.
fn require_object(json: &[u8]) -> Result<(), String> {
    json.trim_ascii_start().starts_with(b"{").then_some(()).ok_or_else(|| "expected a JSON object".into())
}

fn parse_object<'a, T: Deserialize<'a>>(json: &'a [u8]) -> Result<T, String> {
    require_object(json)?;
    serde_json::from_slice(json).map_err(|error| {
        let rest = json.get(error.column().saturating_sub(1)..).unwrap_or_default();
        if error.is_syntax() && (rest.starts_with(b"NaN") || rest.starts_with(b"Infinity")) {
            "a number is NaN or infinite".into()
        } else {
            error.to_string()
        }
    })
}

/// A field that the game does not know is usually a misspelt one, so it is reported.
fn read_fields<T: DeserializeOwned>(
    json: &[u8],
    allowed: &[&str],
    notebook: &mut Notebook,
) -> Result<T, String> {
    require_object(json)?;
    let mut unknown = Vec::new();
    let value = serde_ignored::deserialize(&mut serde_json::Deserializer::from_slice(json), |path| {
        let name = path.to_string();
        if !allowed.contains(&name.as_str()) {
            unknown.push(name);
        }
    })
    .map_err(|error| {
        // Tracking the path costs time, so it is done only for a reply known to be bad.
        let traced =
            serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_slice(json));
        traced.err().map_or_else(|| error.to_string(), |traced| traced.to_string())
    })?;
    if !unknown.is_empty() {
        notebook.slip(format!("unknown field `{}` was ignored", text::shorten(&unknown.join("`, `"), 120)));
    }
    Ok(value)
}

/// A slip in a debugging aid never costs the turn.
fn take_notes(log: Option<&RawValue>, draw: Option<&RawValue>, notebook: &mut Notebook) {
    if let Some(log) = log {
        notebook.log(&serde_json::from_str::<String>(log.get()).unwrap_or_else(|_| log.to_string()));
    }
    match draw.map(|draw| serde_json::from_str::<Vec<Sketch>>(draw.get())) {
        Some(Ok(sketches)) => sketches.into_iter().for_each(|sketch| notebook.draw(sketch)),
        Some(Err(error)) => notebook.slip(format!("`draw` was ignored: {error}")),
        None => {}
    }
}

/// The bot's half.
#[derive(Debug, Default)]
pub struct JsonClient {
    step: u32,
}

impl<G: Game> Client<G> for JsonClient {
    fn hello(&mut self, _: &str, _: &mut Outbox) {}

    fn hear(&mut self, message: &[u8], obs: &mut G::Obs) -> Result<Told<G>, String> {
        #[derive(Deserialize)]
        struct Envelope<'a> {
            r#type: &'a str,
            game: Option<&'a str>,
            rules: Option<u32>,
            step: Option<u32>,
            obs: Option<&'a RawValue>,
        }
        let envelope: Envelope = parse_object(message)?;
        match (envelope.r#type, envelope.step, envelope.obs) {
            ("start", ..) if (envelope.game, envelope.rules) != (Some(G::INFO.id), Some(G::INFO.rules)) => {
                let (game, rules) = (envelope.game.unwrap_or("?"), envelope.rules.unwrap_or(0));
                Err(format!("it plays {game} rules {rules}, not {} rules {}", G::INFO.id, G::INFO.rules))
            }
            ("start", ..) => parse_object(message).map(Told::Start),
            ("turn", Some(step), Some(seen)) => {
                *obs = serde_json::from_str(seen.get()).map_err(|error| error.to_string())?;
                self.step = step;
                Ok(Told::Turn { step })
            }
            ("end", ..) => parse_object(message).map(Told::End),
            _ => Err("expected a start, a turn or an end".into()),
        }
    }

    fn ready(&mut self, setup: Option<&G::Setup>, outbox: &mut Outbox) {
        outbox.push_json(&json!({ "type": "ready", "setup": setup }));
    }

    fn act(&mut self, action: Option<&G::Action>, outbox: &mut Outbox) {
        outbox.push_json(&match action {
            Some(action) => json!({ "step": self.step, "action": action }),
            None => json!({ "step": self.step, "error": "the bot gave no action" }),
        });
    }
}
