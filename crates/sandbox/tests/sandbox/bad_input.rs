//! Whatever a script does is its own fault, found within its budget.

use botyard_core::FaultKind::{Budget, Crash, Malformed};
use serde_json::json;

use crate::support::{js, roomy_js};

#[test]
fn endless_work_is_stopped_in_a_turn_and_at_start_up() {
    for endless in [
        "for (;;) {}",
        "for (;;) { try { for (;;) {} } catch {} finally { continue } }",
        "for(;;){new Promise(()=>{for(;;){}})}",
        "const a = new Uint8Array(10e6); for (;;) a.fill(1)",
        "'a'.repeat(2e6).indexOf('a'.repeat(1e6) + 'b')",
        "let n = 3n ** 20000n; for (;;) n * n",
        "/(a+)+b/.test('a'.repeat(60))",
        "(function again() { queueMicrotask(again) })()",
        "for (;;) console.log('x'.repeat(5000))",
        "for (;;) Date.now()",
    ] {
        println!("{endless}");
        let mut seat = js(&format!("function act() {{ console.log('began'); {endless}; return {{}} }}"));
        seat.fails(Budget, "units of fuel at step 0").fails(Budget, "step 1").fails(Budget, "step 2");
        seat.fails(Budget, "stopped at step 3").fails(Budget, "stopped at step 3");
        assert_eq!(seat.log()[0], "began");
        js(endless).never_starts(Budget, "units of fuel at start-up");
    }
}

#[test]
fn runaway_memory_is_stopped_even_if_the_bot_would_catch_it() {
    js("function act() { try { new ArrayBuffer(200e6) } catch {} return {} }")
        .fails(Budget, "128 MiB of memory");
    roomy_js("const kept = []; for (;;) kept.push(new Uint8Array(1e6))")
        .never_starts(Budget, "128 MiB of memory");
}

#[test]
fn deep_recursion_is_an_exception_like_any_other() {
    for deep in [
        "(function down() { down() })()",
        "JSON.parse('['.repeat(1e5))",
        "eval('!'.repeat(1e5))",
        "new RegExp('(?:'.repeat(1e5))",
        "const a = []; a[0] = a; a.flat(Infinity)",
    ] {
        println!("{deep}");
        roomy_js(&format!("function act(obs) {{ if (obs.n === 0) {{ {deep} }} return obs }}"))
            .fails(Crash, "stack")
            .acts(json!({ "n": 1 }));
    }
    js("const sum = (n) => n && n + sum(n - 1); const act = () => sum(1000)").acts(json!(500_500));
}

#[test]
fn a_huge_reply_or_file_is_refused() {
    roomy_js("const act = (obs) => obs.n ? obs : { text: 'x'.repeat(70000) }")
        .fails(Malformed, "at most 64 KiB")
        .acts(json!({ "n": 1 }));
    js(&" ".repeat((4 << 20) + 1)).never_starts(Budget, "4 MiB of JavaScript");
}

#[test]
fn a_bot_that_breaks_the_built_in_objects_harms_only_itself() {
    for vandal in [
        "JSON.stringify = null",
        "JSON.stringify = () => { throw 1 }",
        "Object.getPrototypeOf(function* () {}).prototype.next = () => ({ value: Symbol() })",
        "Object.getPrototypeOf(function* () {}).prototype.next = () => ({})",
        "Array.prototype.join = () => ({}); console.log(1)",
    ] {
        let mut seat = js(&format!("const act = (obs) => obs; {vandal}"));
        assert!(seat.turn().is_err(), "{vandal}");
    }
}
