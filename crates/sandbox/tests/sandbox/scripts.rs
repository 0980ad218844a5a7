//! Bots that are `act(obs)`.

use botyard_core::FaultKind::{Budget, Crash};
use botyard_core::{Keep, Seed};
use botyard_runner::Terms;
use serde_json::{Value, json};

use crate::support::{BUDGET, Seat, TERMS, js, load, roomy_js};

#[test]
fn act_is_found_however_it_is_declared() {
    for source in [
        "function act(obs) { return obs }",
        "'use strict'; const act = (obs) => obs",
        "sloppy = 1; var act = function (obs) { with (obs) return { n } }",
        "export function act(obs) { return obs }",
        "const a=o=>o;export{a as act}",
        "export default function (obs) { return obs }",
        "export default { echo: (obs) => obs, act(obs) { return this.echo(obs) } }",
        "const echo = await Promise.resolve((obs) => obs); export const act = echo",
        "module.exports = { act: (obs) => obs }",
        "module.exports = (obs) => obs",
        "exports.act = (obs) => obs",
        "self.act = (obs) => obs",
        "async function act(obs) { await null; return obs }",
        "async function act(obs) { await new Promise((done) => setTimeout(done, 500)); return obs }",
        "class Map {} const performance = 1, module = 2, JSON = 3; let start = 4; function act(obs) { return obs }",
    ] {
        println!("{source}");
        js(source).acts(json!({ "n": 0 })).acts(json!({ "n": 1 }));
    }
}

#[test]
fn an_observation_arrives_as_json_parse_would_give_it() {
    let many = Value::from_iter((0..300).map(|index| (format!("k{index}"), json!([index, -index * 9999]))));
    let value = json!({
        "numbers": [0, -0.0, 1.0, -1, 63, 64, 0.1, 1e300, 5e-324, i32::MIN, i32::MAX, 1u64 << 31, u64::MAX, i64::MIN],
        "text": ["", "a\"\n\0", "hé", "€😀", "x".repeat(200)],
        "plain": [null, true, false, [], {}, [[{}]]],
        "keys": { "7": 1, "": 2, "length": 3, "__proto__": 4, "é": 5, "€": 6, "a\"b": 7, "keys": 8 },
        "indexes": { "0": 1, "07": 2, "+7": 3, "-1": 4, "2147483647": 5, "2147483648": 6 },
        "long": Vec::from_iter(0..200),
        "many": many,
    });
    let mut seat = roomy_js("const leaves = (value) => value && typeof value === 'object'
            ? [value.constructor, ...Object.keys(value).flatMap((key) => [key, ...leaves(value[key])]), 'end']
            : [value]
        function act([value, text]) {
            const [got, wanted] = [leaves(value), leaves(JSON.parse(text))]
            return wanted.map((leaf, at) => Object.is(leaf, got[at]) || [leaf, got[at]]).filter((same) => same !== true)
        }");
    assert_eq!(seat.reply(json!([value, value.to_string()])).unwrap()["action"], json!([]));
}

#[test]
fn how_a_file_was_saved_changes_neither_its_actions_nor_its_fuel() {
    let clean = "#!/usr/bin/env node\nfunction act() {\n  return { text: `é\n€` }\n}\n";
    let work = |source: &str| js(source).acts(json!({ "text": "é\n€" })).work;
    assert_eq!(work(&format!("\u{feff}{}", clean.replace('\n', "\r\n"))), work(clean));
    let utf_16 = Vec::from_iter("\u{feff}act = () => 1".encode_utf16().flat_map(u16::to_le_bytes));
    Seat::new(&load(&[("mine.js", &utf_16)]), TERMS).never_starts(Crash, "mine.js is not saved as UTF-8");
}

#[test]
fn start_gives_the_setup_and_notes_leave_the_action() {
    let mut seat = js("const start = async (info) => ({ seat: info.seat })
        const act = () => ({ go: null, log: 'hello', draw: [1] })
        const end = (result) => console.log('rank', result.rank)");
    assert_eq!(seat.ready, Ok(json!({ "type": "ready", "setup": { "seat": 1 } })));
    let reply = json!({ "step": 0, "action": { "go": null }, "log": "hello", "draw": [1] });
    assert_eq!(seat.reply(Value::Null), Ok(reply));
    assert_eq!(seat.log(), ["rank 2"]);
}

#[test]
fn an_exception_costs_one_turn_and_names_its_file_and_line() {
    for (wrong, cause) in [
        ("obs.no.such", "TypeError: cannot read property 'such' of undefined (mine.js, line 3)"),
        ("JSON.parse('{')", "(mine.js, line 3)"),
        ("Promise.resolve().then(() => nothing)", "ReferenceError: nothing is not defined (mine.js, line 3)"),
        ("queueMicrotask(() => nothing)", "nothing is not defined (mine.js, line 3)"),
        ("return (async () => nothing)()", "nothing is not defined (mine.js, line 3)"),
        ("throw { code: 1 }", "uncaught {code: 1}"),
        ("throw new Error('\\ud800')", "Error: \u{fffd}"),
        ("return", "returned undefined instead of an action"),
        ("return new Promise(() => {})", "a promise that does not settle"),
        ("return { big: 1n }", "BigInt"),
        ("process.exit()", "cmd:node"),
    ] {
        let mut seat =
            js(&format!("function act(obs) {{\n  if (obs.n === 1)\n    {wrong}\n  return obs\n}}"));
        seat.acts(json!({ "n": 0 })).fails(Crash, cause).acts(json!({ "n": 2 }));
        assert!(!seat.log().concat().contains("botyard:"));
    }
    js("function act(obs) { Promise.reject(1).catch(() => {}); return obs }").acts(json!({ "n": 0 }));
}

#[test]
fn a_number_that_json_lacks_is_not_passed_off_as_null() {
    let reply = js("const act = () => ({ a: 0 / 0, b: null, c: [-1 / 0] })").reply(Value::Null);
    assert_eq!(reply.unwrap(), r#"{"step":0,"action":{"a":NaN,"b":null,"c":[NaN]}}"#);
}

#[test]
fn a_file_that_cannot_load_is_explained() {
    js("let a\nfunction act( {").never_starts(Crash, "SyntaxError");
    js("let a\nlet b = ;").never_starts(Crash, "(mine.js, line 2)");
    js("export const a = 1\n\nlet b = ;").never_starts(Crash, "(mine.js, line 3)");
    js("// import this\nJSON.parse('{')").never_starts(Crash, "(mine.js, line 2)");
    js("export const act = nothing").never_starts(Crash, "nothing is not defined (mine.js, line 1)");
    js("").never_starts(Crash, "mine.js has no `function act(obs)`");
    js("export {}; function act() {}").never_starts(Crash, "a module must export");
    js("require('fs')").never_starts(Crash, "cannot load `fs`: there are no packages");
    js("import fs from 'node:fs'").never_starts(Crash, "cannot load `node:fs`");
    js("import './aim.js'").never_starts(Crash, "a bot of several files is a folder");
}

#[test]
fn a_folder_loads_its_own_files_and_no_others() {
    let folder = |entry: &str| {
        let files = [
            ("bot.js", entry),
            ("lib/module.js", "import table from '../table.json'; export const angle = table.angle"),
            ("lib/common.js", "#!/bin/sh\nexports.angle = require('../table').angle // no newline"),
            ("lib/broken.js", "\nnothing"),
            ("script.js", "const angle = 45"),
            ("table.json", "\u{feff}{\"angle\": 45}"),
        ];
        Seat::new(&load(&files.map(|(name, source)| (name, source.as_bytes()))), TERMS)
    };
    for entry in [
        "import { angle } from './lib/module.js'; export const act = () => ({ angle })",
        "const act = () => require('./lib/common')",
        "importScripts('script.js'); const act = () => ({ angle })",
    ] {
        folder(entry).acts(json!({ "angle": 45 }));
    }
    folder("require('./lib/broken.js')").never_starts(Crash, "(lib/broken.js, line 2)");
    folder("require('../script.js')").never_starts(Crash, "the bot's folder has no such file");
    folder("importScripts('bot.js')").never_starts(Crash, "stack");
}

#[test]
fn the_console_shows_values_and_never_answers() {
    let mut seat = js("function act(obs) {
        console.log('{\"step\":0}'); console.error('%s of %d', 'one', 2.5, new Int32Array(2), new Map([[1, 'é']]));
        console.log(); const loop = {}; loop.a = loop; console.warn(loop, undefined, 1n); return obs }");
    let lines = ["{\"step\":0}", "one of 2 [0, 0] Map {1 => \"é\"}", "", "{a: {a: {a: {a: …}}}} undefined 1"];
    assert_eq!(seat.acts(json!({ "n": 0 })).log(), lines);
}

#[test]
fn structured_clone_keeps_shapes_and_shares_nothing() {
    js("function act() {
        const a = { grid: new Int32Array([1]), seen: new Map([[1, [2]]]) }; a.self = a
        const b = structuredClone(a); a.grid[0] = 9; a.seen.get(1).pop()
        return [b.self === b, b.grid[0], b.seen.get(1)] }")
    .acts(json!([true, 1, [2]]));
}

#[test]
fn randomness_follows_the_bots_seed_and_each_match_starts_afresh() {
    let bot = load(&[("mine.js", b"let calls = 0; const act = () => [Math.random(), ++calls]")]);
    let first_turn = |seed| Seat::new(&bot, Terms { seed: Seed(seed), ..TERMS }).turn().unwrap();
    assert_eq!(first_turn(1), first_turn(1));
    assert_ne!(first_turn(1)[0], first_turn(2)[0]);
    assert_eq!(first_turn(3)[1], 1);
}

#[test]
fn the_clock_follows_steps_and_fuel() {
    let mut seat = js("function act(obs) {
        const began = Date.now(); while (performance.now() < began + 10) {}
        return [Math.floor(began / 10) * 10, new Date(0).getHours()] }");
    seat.acts(json!([0, 0])).acts(json!([100, 0])).acts(json!([200, 0]));
    assert!((9_900_000..10_200_000).contains(&seat.work), "{}", seat.work);
}

#[test]
fn fuel_is_the_same_whether_or_not_the_log_is_kept() {
    let bot = load(&[("mine.js", b"function act(obs) { console.log('line\\n'.repeat(9000)); return obs }")]);
    let work = |keep| {
        let mut seat = Seat::keeping(keep, &bot, TERMS);
        [seat.work, seat.acts(json!({ "n": 0 })).work, seat.acts(json!({ "n": 1 })).work]
    };
    assert_eq!(work(Keep::Nothing), work(Keep::Notes));
}

#[test]
fn a_slow_turn_costs_only_the_turns_that_it_takes_and_its_work_is_kept() {
    let mut seat = js("let done = 0
        function act(obs) {
            const until = performance.now() + [45, 18, 18, 18][obs.n]; while (performance.now() < until) {}
            return [obs.n, ++done] }");
    seat.fails(Budget, "its 20000000 units of fuel at step 0").fails(Budget, "step 1");
    seat.fails(Budget, "step 2").acts(json!([3, 4]));
    assert!(seat.work > BUDGET, "catching up is paid for: {}", seat.work);
    seat.acts(json!([4, 5]));
    assert!(seat.work < BUDGET / 100);
}

#[test]
fn thousands_of_bots_live_at_once_and_may_change_threads() {
    let bot = load(&[("mine.js", b"const act = (obs) => obs")]);
    let seats = Vec::from_iter((0..2000).map(|_| Seat::new(&bot, TERMS)));
    let play = || seats.into_iter().for_each(|mut seat| _ = seat.acts(json!({ "n": 0 })));
    std::thread::Builder::new().stack_size(128 << 10).spawn(play).unwrap().join().unwrap();
}
