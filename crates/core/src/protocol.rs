//! The JSON protocol that every game speaks. docs/bots.md describes it for authors.

use std::borrow::Cow;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, json};

use crate::encode::{Encoding, Numbers};
use crate::json_error::{explain, explain_misfit};
use crate::scene::Sketch;
use crate::{
    Client, Dialect, Encode, End, Fault, FaultKind, Game, Heard, Notebook, Outbox, Placing, Start, StepFault,
    Told, Turn, text,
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
        obs: View<'a, G>,
        #[serde(skip_serializing_if = "Option::is_none")]
        last_fault: Option<&'a StepFault>,
    },
    End(Placing),
}

#[derive(Serialize)]
#[serde(untagged, bound = "")]
enum View<'a, G: Game> {
    Whole(&'a G::Obs),
    Features(&'a [f32]),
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
pub struct JsonProtocol<G: Game> {
    /// `None` until the first turn.
    asked: Option<u32>,
    /// Present if the bot asked to play by numbers.
    policy: Option<Policy<G>>,
}

impl<G: Game> Default for JsonProtocol<G> {
    fn default() -> Self {
        Self { asked: None, policy: None }
    }
}

struct Policy<G: Game> {
    encoding: Encoding,
    /// Controls may be relative to what the bot last saw.
    obs: G::Obs,
    features: Vec<f32>,
}

impl<G: Encode> Policy<G> {
    fn look(&mut self, obs: &G::Obs) -> View<'_, G> {
        self.obs.clone_from(obs);
        G::features(obs, &mut self.features);
        View::Features(&self.features)
    }

    fn action(&self, json: &str) -> Result<G::Action, String> {
        let (controls, choices): (Vec<f32>, Vec<i64>);
        let numbers = match self.encoding {
            Encoding::Continuous => {
                controls = serde_json::from_str(json).map_err(|_| "expected a list of numbers")?;
                Numbers::Continuous(&controls)
            }
            Encoding::Discrete => {
                choices = serde_json::from_str(json).map_err(|_| "expected a list of whole numbers")?;
                Numbers::Discrete(&choices)
            }
        };
        numbers.check::<G>().map(|()| numbers.action::<G>(&self.obs))
    }
}

impl<G: Encode> Dialect<G> for JsonProtocol<G> {
    fn start(&mut self, start: &Start<G>, outbox: &mut Outbox) -> Heard<G> {
        outbox.push_json(&Request::Start { game: G::INFO.id, rules: G::INFO.rules, start });
        Heard::Nothing
    }

    fn turn(&mut self, turn: &Turn<G>, outbox: &mut Outbox) {
        self.asked = Some(turn.step);
        let obs = self.policy.as_mut().map_or(View::Whole(turn.obs), |policy| policy.look(turn.obs));
        outbox.push_json(&Request::Turn::<G> { step: turn.step, obs, last_fault: turn.last_fault });
    }

    fn hear(&mut self, message: &[u8], notebook: &mut Notebook, _: &mut Outbox) -> Heard<G> {
        self.understand(message, notebook)
            .unwrap_or_else(|reason| Heard::Fault(Fault::malformed(reason, message)))
    }

    fn end(&mut self, end: &End<G>, outbox: &mut Outbox) {
        outbox.push_json(&Request::End::<G>(end.placing));
    }
}

impl<G: Encode> JsonProtocol<G> {
    fn understand(&mut self, message: &[u8], notebook: &mut Notebook) -> Result<Heard<G>, String> {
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
            let action = match &self.policy {
                Some(policy) => policy.action(action.get()),
                None => read_fields(action.get().as_bytes(), &[], notebook),
            };
            action.map(Heard::Action)
        } else if is_ready {
            reply.setup.map_or(Ok(None), |setup| self.read_setup(setup, notebook)).map(Heard::Ready)
        } else {
            Err("expected {\"type\":\"ready\"}".into())
        }
    }

    /// `encoding` is the protocol's own field, and the rest are the game's.
    fn read_setup(&mut self, setup: &RawValue, notebook: &mut Notebook) -> Result<Option<G::Setup>, String> {
        let mut fields: Map<_, _> = parse_object(setup.get().as_bytes())?;
        let Some(encoding) = fields.shift_remove("encoding") else {
            return read_fields(setup.get().as_bytes(), &[], notebook).map(Some);
        };
        let encoding = serde_json::from_value(encoding)
            .map_err(|_| "`encoding` must be \"continuous\" or \"discrete\"")?;
        self.policy = Some(Policy { encoding, obs: G::Obs::default(), features: vec![0.0; G::FEATURES] });
        let rest = (!fields.is_empty()).then(|| json!(fields).to_string());
        rest.map(|rest| read_fields(rest.as_bytes(), &[], notebook)).transpose()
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
    serde_json::from_slice(json).map_err(|error| not_finite(json, &error).unwrap_or_else(|| explain(&error)))
}

/// Python's `json` writes such numbers, though JSON has none.
fn not_finite(json: &[u8], error: &serde_json::Error) -> Option<String> {
    let rest = json.get(error.column().saturating_sub(1)..)?;
    (error.is_syntax() && (rest.starts_with(b"NaN") || rest.starts_with(b"Infinity")))
        .then(|| "a number is NaN or infinite".into())
}

/// A field that the game does not know is usually a misspelt one, so it is reported.
pub fn read_fields<T: DeserializeOwned>(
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
        let path = traced.err().map(|traced| traced.path().clone()).filter(|path| path.iter().len() > 0);
        path.map_or(String::new(), |path| format!("{path}: "))
            + &not_finite(json, &error).unwrap_or_else(|| explain_misfit(&error))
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
        Some(Err(error)) => notebook.slip(format!("`draw` was ignored: {}", explain_misfit(&error))),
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
