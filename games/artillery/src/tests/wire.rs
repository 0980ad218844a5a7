//! The HTTP wire, and the observation's JSON.

use botyard_core::{Dialect, End, Fault, FaultKind, Heard, Outbox, Placing, StepFault, Turn};

use super::*;

fn dialect(nonce: u128) -> Box<dyn Dialect<Artillery>> {
    crate::kit().http.unwrap()(nonce)
}

fn post(nonce: u128, obs: &Obs, last_fault: Option<&StepFault>) -> Value {
    let mut outbox = Outbox::default();
    dialect(nonce).turn(&Turn { step: 4, obs, last_fault, real_time: false }, &mut outbox);
    let [body] = outbox.messages().collect::<Vec<_>>()[..] else { panic!("a turn is one POST") };
    serde_json::from_slice(body).unwrap()
}

#[test]
fn nothing_is_sent_at_the_start_or_the_end() {
    let brief = Duel::on_plain().game.brief(LEFT);
    let (mut dialect, mut outbox) = (dialect(1), Outbox::default());
    let start = Start { seat: LEFT, seed: Seed(1), brief, params: Default::default() };
    assert!(matches!(dialect.start(&start, &mut outbox), Heard::Ready(None)));
    dialect
        .end(&End { placing: Placing { rank: 1, score: 2 }, tied: false, obs: &Obs::default() }, &mut outbox);
    assert_eq!(outbox.messages().count(), 0);
}

#[test]
fn the_body_is_the_observation_with_an_id_of_its_own() {
    let obs = Duel::on_plain().pass().obs(RIGHT);
    let mut body = post(1, &obs, None);
    assert_ne!(body["match_id"], post(2, &obs, None)["match_id"]);
    body["match_id"] = json!(obs.match_id);
    assert_eq!(body, json!(obs));
}

#[test]
fn the_request_after_a_fault_explains_it() {
    let fault = StepFault { step: 2, fault: Fault::new(FaultKind::Timeout, "no reply in 5000 ms") };
    let body = post(1, &Duel::on_plain().obs(LEFT), Some(&fault));
    assert_eq!(body["last_fault"], json!({ "step": 2, "kind": "timeout", "detail": "no reply in 5000 ms" }));
}

#[test]
fn a_reply_is_the_bare_action() {
    let hear =
        |reply: &str| dialect(1).hear(reply.as_bytes(), &mut Notebook::default(), &mut Outbox::default());
    let reply = r#"{"weapon":"mirv","angle":45.0,"power":0.72,"buy":["heavy_shell"],"move":-2.0}"#;
    assert!(matches!(hear(reply), Heard::Action(action) if serde_json::to_string(&action).unwrap() == reply));
    for bad in [r#"{"angle":"45"}"#, r#"{"weapon":3}"#, r#"{"buy":"mirv"}"#, "[]", ""] {
        assert!(matches!(hear(bad), Heard::Fault(fault) if fault.kind == FaultKind::Malformed), "{bad}");
    }
}

#[test]
fn an_observation_survives_json() {
    let mut config = Config::default();
    config.weapons.mirv.splits = true;
    play_match(&config, ["random", "veteran"], 2, |_, obs, _| {
        assert_eq!(&serde_json::from_str::<Obs>(&serde_json::to_string(obs).unwrap()).unwrap(), obs);
    });
}

/// Only its `match_id` and `terrain` are abridged.
#[test]
fn the_example_in_the_rules_is_what_the_engine_sends() {
    let mut duel = Duel::new(&walled(15.0), 40.0, 150.0).in_wind(1.0);
    duel.play(json!({ "angle": 60, "power": 0.275, "buy": ["heavy_shell"], "move": -2 }));
    let mut actual = duel.json(RIGHT);
    actual["ruleset"]["max_wind"] = json!(Config::default().max_wind);

    let block = crate::kit().rules.split("```json\n").find(|block| block.contains("\"match_id\"")).unwrap();
    let mut example: Value =
        serde_json::from_str(&block[..block.find("```").unwrap()].replace(", …", "")).unwrap();
    for key in ["match_id", "terrain"] {
        example[key] = actual[key].clone();
    }
    assert_eq!(example, actual, "{actual}");
}
