//! What instructions do, what they cost, and how they fail.

use botyard_asm::{Cpu, Ending, Executable, Mode, run_alone};
use botyard_assembler::Config;
use botyard_core::{Seed, Start};

use crate::support::{assert_near, play, play_bots, printed, program, run};

#[test]
fn arithmetic_works_in_place_and_costs_its_cycles() {
    let cases = [
        (0.0, "mov eax, 7", 7.0, 1),
        (3.0, "neg eax", -3.0, 1),
        (3.0, "inc eax", 4.0, 1),
        (3.0, "dec eax", 2.0, 1),
        (3.0, "add eax, 0.5", 3.5, 2),
        (3.0, "sub eax, 5", -2.0, 2),
        (-3.0, "abs eax", 3.0, 2),
        (3.0, "min eax, 2", 2.0, 2),
        (3.0, "max eax, 2", 3.0, 2),
        (2.5, "round eax", 3.0, 4),
        (-2.5, "round eax", -3.0, 4),
        (0.5f32.next_down(), "round eax", 0.0, 4),
        (8_388_609.0, "round eax", 8_388_609.0, 4),
        (-2.5, "floor eax", -3.0, 4),
        (-2.5, "ceil eax", -2.0, 4),
        (-3.0, "sqr eax", 9.0, 6),
        (3.0, "mul eax, -4", -12.0, 8),
        (3.0, "div eax, 4", 0.75, 16),
        (-90.0, "mod eax, 360", 270.0, 16),
        (90.0, "mod eax, 360", 90.0, 16),
        (360.0, "mod eax, 360", 0.0, 16),
        (7.5, "mod eax, -2", -0.5, 16),
        (-1e-10, "mod eax, 360", 0.0, 16),
        (16.0, "sqrt eax", 4.0, 20),
        (1.0, "exp eax", std::f32::consts::E, 64),
        (100.0, "log eax", 4.605, 64),
        (2.0, "pow eax, 10", 1024.0, 128),
        (30.0, "sin eax", 0.5, 64),
        (120.0, "cos eax", -0.5, 64),
        (45.0, "tan eax", 1.0, 64),
        (0.5, "asin eax", 30.0, 64),
        (0.5, "acos eax", 60.0, 64),
        (-1.0, "atan eax", -45.0, 64),
        (1.0, "atan2 eax, -1", 135.0, 64),
        (1.0, "xchg eax, ebx", 0.0, 3),
        (1.0, "push 6 | pop eax", 6.0, 7),
        (1.0, "lea eax, [40]", 40.0, 2),
        (16_777_216.0, "inc eax", 16_777_216.0, 1),
    ];
    for (before, instruction, after, cycles) in cases {
        let run = run(&format!("mov eax, {before} | {instruction} | print eax"));
        assert_near(&run.printed, &[after]);
        assert_eq!(run.cycles, 1 + cycles + 8, "{instruction}");
    }
}

#[test]
fn rand_is_even_from_zero_to_one_and_follows_the_seed() {
    let executable = Executable::new(program("on: rand eax | print eax | jmp on"), Mode::Play);
    let draws = |seed| run_alone(&executable, 120_000, Seed(seed)).printed;
    let values = draws(1);
    assert!(values.len() == 10_000 && values.iter().all(|value| (0.0..1.0).contains(value)));
    assert_near(&[values.iter().sum::<f32>() / 10_000.0], &[0.5]);
    assert!(values == draws(1) && values != draws(2));
}

#[test]
fn every_form_of_operand_counts_values_from_zero() {
    let source = "
        const TWO, 2 | SIX equ TWO * 3
        dd first, 9 | dd v, 10, 11, 12(TWO), -1.5e1, 0x10 | dd i, 1
        print v | print v[1] | print v[i] | print v[i+3] | print v[SIX-1] | print v[-1]
        mov eax, 2.9 | print v[eax] | print v[eax-1]
        lea ebx, v[i] | print ebx | print [ebx] | print [ebx+3] | print [0]
        mov v[i], i | xchg v[i], first | print v[1] | print first
        push 1 | push 2 | print [esp] | print [esp+1] | print esp
here:   print here | print [12000]";
    let expected = [10, 11, 11, -15, 16, 9, 12, 11, 2, 11, -15, 9, 9, 1, 2, 1, 16_318, 23, 0];
    assert_eq!(printed(source), expected.map(|value| value as f32));
}

#[test]
fn each_jump_follows_the_flags() {
    // Against a lower, an equal, a greater and a NaN.
    let jumps =
        [("je", "0100"), ("jne", "1011"), ("jl", "1000"), ("jle", "1100"), ("jg", "0010"), ("jge", "0110")];
    for (jump, taken) in jumps {
        let source = format!(
            "dd v, 1, 2, 3, -1 | sqrt v[3]
on:          cmp v[esi], 2 | mov eax, 1 | {jump} yes | dec eax
yes:         print eax | inc esi | cmp esi, 4 | jl on"
        );
        assert_eq!(String::from_iter(printed(&source).iter().map(f32::to_string)), taken, "{jump}");
    }
}

#[test]
fn calls_recurse_and_jumps_go_through_tables() {
    let source = "
        dd table, fib, done
        mov eax, 15 | call table[0] | print eax | jmp table[1] | print -1
fib:    cmp eax, 2 | jl .done
        dec eax | push eax | call fib | xchg eax, [esp] | dec eax | call fib
        pop ebx | add eax, ebx
.done:  ret
done:";
    assert_eq!(printed(source), [610.0]);
}

#[test]
fn a_tick_has_20000_cycles_and_an_overdraft_is_carried() {
    let counted = printed("on: inc eax | cmp bTime, 1000 | jl on | print eax");
    assert_eq!(counted, [50.0 * 20_000.0 / 4.0 + 1.0]);

    // 65,000 cycles in a straight line see one tick, and leave nothing for the next two.
    let straight = "exp eax |".repeat(1000) + &"nop |".repeat(1000);
    assert_eq!(printed(&format!("{straight} print bTime | wait | print bTime")), [0.0, 60.0]);
    assert_eq!(printed(&format!("wait | wait | {straight} call on | on: print bTime")), [100.0]);
}

#[test]
fn an_error_has_no_effect_costs_a_penalty_and_is_located() {
    let cases = [
        ("div eax, ebx", 16, "division by zero"),
        ("mod eax, 0", 16, "division by zero"),
        ("mov bPosX, 1", 1, "write to read-only data"),
        ("xchg eax, [ebx+16320]", 3, "write to read-only data"),
        ("mov eax, [ebx-1]", 1, "bad address"),
        ("mov eax, [ebx+16384]", 1, "bad address"),
        ("scan [eax-9], 0, 0", 8, "bad address"),
        ("pop eax", 4, "stack underflow"),
        ("ret", 4, "stack underflow"),
        ("inc esp", 1, "esp would point outside the stack"),
        ("call eax", 4, "bad address: neither a label nor the return address of a call"),
    ];
    for (instruction, cycles, message) in cases {
        let run = run(&format!("mov eax, 5 | wait | {instruction} | print eax | print esp"));
        let error = &run.first_errors[0];
        assert_eq!((&*error.file, error.line, error.step, &*error.message), ("bot.asm", 3, 1, message));
        assert_eq!((run.errors, run.cycles, run.ticks), (1, 2 + cycles + 100 + 16, 2), "{instruction}");
        assert_eq!(run.printed, [5.0, 16_320.0]);
    }
}

#[test]
fn the_stack_holds_4096_values() {
    let run = run("dd v, 7(12224) | deeper: inc eax | call deeper | print eax | print v[12223]");
    assert_eq!((run.printed, &*run.first_errors[0].message), (vec![4097.0, 7.0], "stack overflow"));
}

#[test]
fn in_a_match_an_error_is_a_correction_once_a_tick_for_each_line() {
    let source = "wait | dec ebx | sqrt ebx | on: drive ebx | inc eax | cmp eax, 5 | jl on";
    let played = play(&Config::default(), &[(0, source), (1, "")]);
    assert_eq!(played.problems, ["1: bot.asm:4: a value is NaN or infinite in `drive ebx`"]);
}

#[test]
fn a_program_stops_at_halt_at_its_end_or_with_its_bot() {
    let ending = |source| (run(source).ended, run(source).instructions);
    assert_eq!(ending(""), (Ending::Halted, 0));
    assert_eq!(ending("nop | halt | nop"), (Ending::Halted, 2));
    assert_eq!(ending("on: jmp on"), (Ending::OutOfCycles, 10_000_000));
    let doomed = Executable::new(program("on: fire 0, 0 | wait | jmp on"), Mode::Play);
    assert_eq!(run_alone(&doomed, u64::MAX, Seed(1)).ended, Ending::Destroyed);
}

#[test]
fn the_largest_program_runs_from_end_to_end_and_back() {
    let body = "inc eax |".repeat(16_384 - 4);
    assert_eq!(printed(&format!("top: {body} inc ebx | cmp ebx, 3 | jl top | print eax")), [3.0 * 16_380.0]);
}

#[test]
fn a_parameter_replaces_a_variables_first_value() {
    let executable =
        Executable::new(program("dd Pace, 1, 2 | print pace | print pace[1] | print bId"), Mode::Play);
    let params = [("pace".into(), 30.0), ("bId".into(), 5.0)];
    let tuned = |start: &Start<_>| Start { params: params.clone().into(), ..start.clone() };
    let played =
        play_bots(&Config::default(), &[0, 1], |start| Box::new(Cpu::new(&executable, &tuned(start))));
    assert_eq!(played.printed[0], [30.0, 2.0, 0.0]);
}

#[test]
fn the_standard_include_aims_and_leads() {
    // The bot is at (528, 528).
    let call = |routine: &str, [a, b, c, d]: [i32; 4]| {
        printed(&format!(
            "mov eax, {a} | mov ebx, {b} | mov ecx, {c} | mov edx, {d} | include \"std.asm\"
             call std_{routine} | print eax | print ebx"
        ))
    };
    assert_near(&call("distance", [228, 928, 0, 0])[..1], &[500.0]);
    assert_near(&call("heading", [528, 0, 0, 0])[..1], &[270.0]);
    assert_near(&call("aim", [428, 628, 0, 0]), &[135.0, 141.42]);
    assert_near(&call("point", [150, 100, 0, 0]), &[441.4, 578.0]);
    assert_near(&call("wrap", [550, 0, 0, 0])[..1], &[-170.0]);
    assert_near(&call("lead", [828, 528, 0, 30]), &[5.739, 301.51]);
}
