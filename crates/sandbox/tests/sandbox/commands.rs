//! WASI commands, written by hand so that they can misbehave exactly.

use botyard_core::FaultKind::{Budget, Crash, Malformed, Timeout};
use botyard_core::Seed;
use botyard_runner::Terms;
use serde_json::json;

use crate::support::{Seat, TERMS, load};

fn module(bytes: &[u8]) -> Seat {
    Seat::new(&load(&[("mine.wasm", bytes)]), TERMS)
}

fn text(wat: &str) -> Seat {
    module(&wat::parse_str(wat).unwrap())
}

/// It gets ready, and then runs `turn` after each read. `$digit` answers with a number from 0 to 9.
fn command(turn: &str) -> Vec<u8> {
    let wat = format!(
        r#"(import "wasi_snapshot_preview1" "fd_read" (func $read (param i32 i32 i32 i32) (result i32)))
        (import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
        (import "wasi_snapshot_preview1" "random_get" (func $random (param i32 i32) (result i32)))
        (import "wasi_snapshot_preview1" "sock_accept" (func $accept (param i32 i32 i32) (result i32)))
        (import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
        (memory (export "memory") 200) (table 1 funcref)
        (data (i32.const 100) "{{\"action\":0}}\n")
        (func $io (param $fd i32) (param $at i32) (param $length i32)
            (i32.store (i32.const 0) (local.get $at)) (i32.store (i32.const 4) (local.get $length))
            (drop (if (result i32) (local.get $fd)
                (then (call $write (local.get $fd) (i32.const 0) (i32.const 1) (i32.const 8)))
                (else (call $read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 8))))))
        (func $listen (call $io (i32.const 0) (i32.const 1000) (i32.const 1000)))
        (func $answer (call $io (i32.const 1) (i32.const 100) (i32.const 13)))
        (func $digit (param i32)
            (i32.store8 (i32.const 110) (i32.add (i32.const 48) (i32.rem_u (local.get 0) (i32.const 10))))
            (call $answer))
        (func $down (call $down))
        (func (export "_start") (call $listen) (call $answer) (loop $turns (call $listen) {turn} (br $turns)))"#
    );
    wat::parse_str(wat).unwrap()
}

#[test]
fn misbehaviour_is_named() {
    for (turn, kind, cause) in [
        ("(loop (br 0))", Budget, "units of fuel at step 0"),
        ("(call $answer) (loop (br 0))", Budget, "units of fuel at step 0"),
        ("(loop (memory.fill (i32.const 2000) (i32.const 1) (i32.const 10000000)) (br 0))", Budget, "fuel"),
        ("(loop (drop (call $random (i32.const 2000) (i32.const 10000000))) (br 0))", Budget, "fuel"),
        ("(loop (call $io (i32.const 2) (i32.const 112) (i32.const 1)) (br 0))", Budget, "fuel"),
        ("(loop (call $io (i32.const 1) (i32.const 2000) (i32.const 10000000)) (br 0))", Budget, "fuel"),
        ("(loop (drop (memory.grow (i32.const 100))) (br 0))", Budget, "128 MiB of memory"),
        ("(drop (table.grow (ref.null func) (i32.const 1000000)))", Budget, "a table of more than"),
        ("(loop (call $answer) (br 0))", Malformed, "a flood"),
        ("(call $down)", Crash, "call stack exhausted, in down"),
        ("unreachable", Crash, "it ended at step 0: wasm trap: wasm `unreachable`"),
        ("(call $exit (i32.const 3))", Crash, "exited with status 3"),
        ("(call $io (i32.const 1) (i32.const -4) (i32.const 8))", Crash, "outside its memory"),
        ("(drop (call $random (i32.const 8) (i32.const -1)))", Crash, "outside its memory"),
        ("", Timeout, "must flush"),
        ("(call $io (i32.const 1) (i32.const 100) (i32.const 12))", Timeout, "no newline yet: {\"action\""),
    ] {
        println!("{turn}");
        module(&command(turn)).fails(kind, cause);
    }
}

#[test]
fn a_last_answer_counts_and_a_second_one_is_a_correction() {
    let parting = "(call $io (i32.const 1) (i32.const 100) (i32.const 12)) (return)";
    module(&command(parting)).acts(json!(0)).fails(Crash, "it ended at step 0: it exited with status 0");
    let mut seat = module(&command("(call $digit (i32.const 1)) (call $digit (i32.const 2))"));
    assert!(seat.acts(json!(1)).notebook.has_slips());
}

#[test]
fn bulk_memory_is_charged_by_the_byte() {
    let work = |bytes: u32| {
        let copy =
            format!("(memory.copy (i32.const 2000) (i32.const 2001) (i32.const {bytes})) (call $answer)");
        module(&command(&copy)).acts(json!(0)).work
    };
    assert_eq!(work(1_001_000) - work(1000), 1_000_000);
}

#[test]
fn a_nan_has_the_same_bits_on_every_processor() {
    // x86 would set the sign.
    let zero = "(f32.load (i32.const 5000))";
    let turn = format!(
        "(call $digit (i32.eq (i32.reinterpret_f32 (f32.div {zero} {zero})) (i32.const 0x7fc00000)))"
    );
    module(&command(&turn)).acts(json!(1));
}

#[test]
fn randomness_is_the_bots_own_stream_and_there_is_no_network() {
    let dice = "(drop (call $random (i32.const 16) (i32.const 3))) (call $digit (i32.load (i32.const 16)))";
    let bot = load(&[("mine.wasm", &command(dice))]);
    let throws = |seed| {
        let mut seat = Seat::new(&bot, Terms { seed: Seed(seed), ..TERMS });
        [(); 8].map(|()| seat.turn().unwrap())
    };
    assert_eq!(throws(1), throws(1));
    assert_ne!(throws(1), throws(2));
    let not_implemented = "(i32.eq (call $accept (i32.const 3) (i32.const 0) (i32.const 16)) (i32.const 52))";
    module(&command(&format!("(call $digit {not_implemented})"))).acts(json!(1));
}

#[test]
fn what_is_not_a_command_is_explained() {
    const START: &str = r#"(func (export "_start"))"#;
    module(b"").never_starts(Crash, "not a WebAssembly binary");
    module(&command("")[..150]).never_starts(Crash, "not a valid WASI command");
    module(b"\0asm\x0d\0\x01\0").never_starts(Crash, "it is a component");
    text("(module)").never_starts(Crash, "exports no `_start`");
    text(&format!(r#"(import "env" "fetch" (func)) {START}"#)).never_starts(Crash, "env::fetch");
    text(&format!("(memory 1 1 shared) {START}")).never_starts(Crash, "not a valid WASI command");
    text(r#"(func (export "_start") (drop (i32x4.relaxed_trunc_f32x4_s (v128.const i64x2 0 0))))"#)
        .never_starts(Crash, "relaxed SIMD");
    text(&format!(r#"(memory 1) (data (i32.const 70000) "x") {START}"#)).never_starts(Crash, "out of bounds");
    text(&format!("(memory 60000) {START}")).never_starts(Budget, "128 MiB of memory");
    text(&format!("(table 9000000 funcref) {START}")).never_starts(Budget, "a table of more than");
    text(&format!("(func $spin (loop (br 0))) (start $spin) {START}"))
        .never_starts(Budget, "fuel at start-up");
}

#[test]
fn a_module_that_would_take_long_to_compile_is_refused() {
    module(&vec![0; (16 << 20) + 1]).never_starts(Budget, "a module may have 16 MiB");
    text(&"(func)".repeat(20_001)).never_starts(Budget, "20000 functions");
    let constants = |count| format!("(func {})", "v128.const i64x2 0 0 drop ".repeat(count));
    text(&constants(14_000)).never_starts(Budget, "a function may have 256 KiB");
    text(&constants(13_000).repeat(17)).never_starts(Budget, "4 MiB of code");
    text(&format!("(func (local {}) {})", "i32 ".repeat(10_000), "(block)".repeat(10_000)))
        .never_starts(Budget, "too many variables and branches");
}
