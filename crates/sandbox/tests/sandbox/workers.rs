//! Bots that are Web Workers.

use botyard_core::FaultKind::{Crash, Timeout};
use botyard_runner::Terms;
use serde_json::json;

use crate::support::{Seat, TERMS, js, load};

const ECHO: &str =
    "const echo = ({ data }) => data.obs && postMessage({ step: data.step, action: data.obs });";

#[test]
fn a_worker_speaks_the_protocol_however_it_listens() {
    for listen in [
        "onmessage = echo",
        "self.onmessage = echo; function act() {}",
        "function onmessage(event) { echo(event) }",
        "addEventListener('message', echo); self.addEventListener('message', echo)",
        "addEventListener('message', { handleEvent: echo }); addEventListener('error', () => nothing)",
        "addEventListener('message', () => addEventListener('message', echo), { once: true })",
        "onmessage = async (event) => { await null; echo(event) }",
        "onmessage = (event) => setTimeout(echo, 30, event)",
        "Promise.resolve().then(() => { onmessage = echo })",
        "export {}; self.onmessage = echo",
    ] {
        println!("{listen}");
        js(&format!("{ECHO}\n{listen}")).acts(json!({ "n": 0 })).acts(json!({ "n": 1 }));
    }
}

#[test]
fn a_message_is_copied_as_it_is_posted() {
    let mut seat = js("postMessage({ type: 'ready', setup: { a: 1 } })
        onmessage = ({ data }) => { const action = { a: [1] }; postMessage({ action }); action.a.pop() }");
    assert_eq!(seat.ready.as_ref().unwrap()["setup"], json!({ "a": 1 }));
    seat.acts(json!({ "a": [1] }));
}

#[test]
fn timers_fire_in_order_on_simulated_time() {
    let mut seat = js("let seen = []
        const note = (what) => () => { seen.push(what); Promise.resolve().then(() => seen.push('job')) }
        const beat = setInterval(() => seen.push('beat'), 40)
        setTimeout(note('late'), 150); setTimeout(note('soon'), 50); clearTimeout(setTimeout(note('never'), 1))
        setTimeout(() => clearInterval(beat), 210)
        onmessage = () => { postMessage({ action: seen }); seen = [] }");
    seat.acts(json!([])).acts(json!(["beat", "soon", "job", "beat"]));
    seat.turn().unwrap().as_array().unwrap().iter().find(|&seen| seen == "late").unwrap();
    seat.turn().unwrap();
    seat.acts(json!([]));
}

#[test]
fn an_endless_chain_of_timers_does_not_hold_up_a_step() {
    let mut seat = js(&format!("{ECHO} onmessage = echo; (function think() {{ setTimeout(think) }})()"));
    seat.acts(json!({ "n": 0 })).acts(json!({ "n": 1 }));
}

#[test]
fn a_turn_with_no_proper_answer_is_lost_alone() {
    for (wrong, kind, cause) in [
        ("return", Timeout, "a Worker must post a reply"),
        ("return setInterval(() => {}, 1000)", Timeout, "no answer at step 0"),
        ("nothing", Crash, "nothing is not defined (mine.js, line 2)"),
        ("await nothing", Crash, "nothing is not defined (mine.js, line 2)"),
        ("return postMessage({ angle: 1 })", Crash, "postMessage({ step, action })"),
        ("postMessage('fire')", Crash, "takes an object"),
        ("for (;;) postMessage({})", Crash, "a flood of messages"),
    ] {
        let source = format!(
            "{ECHO}\nonmessage = async (event) => {{ if (event.data.step === 0) {wrong}; echo(event) }}"
        );
        js(&source).fails(kind, cause).acts(json!({ "n": 1 }));
    }
}

#[test]
fn an_adapter_translates_and_its_rows_are_expanded_for_nothing() {
    let adapter = "export const incoming = ({ obs }, expandRuns) => obs ? [{ cells: () => expandRuns('/obs/rows') }] : []
        export const outgoing = (request, posted) => ({ action: posted[0] })";
    let bot = "onmessage = ({ data }) => { const cells = data.cells()
        postMessage({ seen: [cells instanceof Int32Array, cells.length, cells[0], cells[1], cells.at(-1)] }) }";
    let mut seat = Seat::new(&load(&[("mine.js", bot.as_bytes())]), Terms { worker: Some(adapter), ..TERMS });
    let mut work = |zeros: u32| {
        let reply = seat.reply(json!({ "rows": [[1, 7, zeros, 0], [2, -3]] })).unwrap();
        assert_eq!(reply["action"]["seen"], json!([true, zeros + 3, 7, 0, -3]));
        seat.work
    };
    let (_, small, large) = (work(1), work(1), work(1 << 20));
    assert!(large < small + small / 10, "{small} {large}");
    assert!((0..20).map(|_| work(1 << 20)).last().unwrap() > 4 << 20, "the allowance has an end");
}
