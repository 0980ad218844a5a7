//! The assembler's tools, and its programs in matches. `botyard-asm` tests the language itself.

use std::fs::File;

use serde_json::{Value, json};

use crate::support::{Ran, Yard, finish};

const COUNTER: &str = "\
dd total, 0
top:    inc total
        print total
        wait
        cmp total, 3
        jl top
        div total, eax
";

fn yard() -> Yard {
    let yard = Yard::new();
    yard.write("counter.asm", COUNTER).write("bad.asm", "mov eax, bPosx2\r\njmp nowhere\r\n");
    yard
}

fn debug(commands: &str, flags: &[&str]) -> Ran {
    let yard = yard();
    let commands = File::open(yard.write("commands", commands).path("commands")).unwrap();
    let ran = finish(yard.command(&["asm", "debug", "counter.asm"]).args(flags).stdin(commands));
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    ran
}

#[test]
fn check_counts_a_good_program_and_fails_a_bad_one_with_every_error() {
    let yard = yard();
    let good = json!({"ok": true, "errors": [], "warnings": [], "instructions": 6, "data": 1});
    assert_eq!(yard.json(&["asm", "check", "counter.asm"]), good);

    let ran = yard.run(&["asm", "check", "bad.asm"]);
    assert_eq!(ran.status, 1);
    for part in
        ["--> bad.asm:1:10", "1 | mov eax, bPosx2", "did you mean `bPosX`?", "unknown label `nowhere`"]
    {
        assert!(ran.stderr.contains(part), "{}", ran.stderr);
    }
    let ran = yard.run(&["asm", "check", "bad.asm", "--json"]);
    assert_eq!((ran.status, &ran.json()["errors"][1]["line"]), (1, &json!(2)));
}

#[test]
fn a_program_that_is_missing_wrong_or_in_another_game_is_bad_input() {
    let yard = yard();
    for tool in ["check", "run", "debug", "profile"] {
        yard.refuses(&["asm", tool, "missing.asm"], "cannot read missing.asm");
    }
    yard.refuses(&["asm", "run", "bad.asm"], "did you mean `bPosX`?");
    yard.refuses(&["fight", "assembler", "bad.asm", "house:idle"], "did you mean `bPosX`?");
    yard.refuses(&["fight", "artillery", "counter.asm", "house:idle"], "plays only assembler");
    yard.refuses(&["asm", "debug", "counter.asm", "--id", "1"], "--team-size of at least 2");
}

#[test]
fn run_reports_prints_costs_and_errors() {
    let yard = yard();
    let run = yard.json(&["asm", "run", "counter.asm"]);
    let figures = ["instructions", "cycles", "errors", "printed", "ended"].map(|key| &run[key]);
    assert_eq!(json!(figures), json!([16, 3 * 13 + 116, 1, [1.0, 2.0, 3.0], "halted"]));
    assert_eq!(yard.json(&["asm", "run", "counter.asm", "--cycles", "40000"])["printed"], json!([1.0, 2.0]));
    let text = yard.run(&["asm", "run", "counter.asm"]).stdout;
    assert!(text.starts_with("1\n2\n3\nerror at counter.asm:7, step 3: division by zero\n"), "{text}");

    yard.write("odd.asm", "print 0.1\nlog eax\nprint eax\nsqrt eax\nprint eax");
    assert_eq!(yard.json(&["asm", "run", "odd.asm"])["printed"], json!([0.1, "-inf", "NaN"]));
}

#[test]
fn debug_takes_commands_and_plays_the_same_match_as_fight() {
    let text = debug("break 5\ncontinue\nwatch total\ncontinue\nquit\n", &[]).stdout;
    for part in
        ["breakpoint (step 1, 20000 cycles left)\ncounter.asm:5  cmp total, 3", "total changed from 1"]
    {
        assert!(text.contains(part), "{text}");
    }

    let flags = ["house:veteran", "--seed", "5", "--team-size", "2"];
    let session = debug("print bId\nc\nc\n", &[&flags[..], &["--id", "1", "--json"]].concat()).json();
    assert_eq!(session["transcript"][1]["text"], "bId = 1");
    assert_eq!(session["match"], yard().json(&[&["fight", "assembler", "counter.asm"], &flags[..]].concat()));
}

#[test]
fn profile_lists_the_costliest_lines_and_labels() {
    let yard = yard();
    let profile = yard.json(&["asm", "profile", "counter.asm", "house:idle"]);
    let [line, label] = [&profile["lines"][0], &profile["labels"][0]];
    assert_eq!(
        json!([line["line"], line["cycles"], label["source"], label["cycles"]]),
        json!([7, 116, "top", 155])
    );
    let text = yard.run(&["asm", "profile", "counter.asm", "--top", "1"]).stdout;
    assert!(text.contains("div total, eax") && !text.contains("print total"), "{text}");
}

#[test]
fn a_folder_fights_with_its_prints_and_errors_in_its_log() {
    let yard = yard();
    yard.write("mine/bot.asm", "include \"lib/count.asm\"").write("mine/lib/count.asm", COUNTER);
    let result = yard.json(&["fight", "assembler", "mine", "house:rookie", "--log-dir", "logs"]);
    assert_eq!((&result["bots"][0]["corrections"], &result["repeatable"]), (&json!(1), &json!(true)));
    let log = "0: 1\n1: 2\n2: 3\n3: [correction] lib/count.asm:7: division by zero in `div total, eax`\n";
    assert_eq!(yard.read("logs/seat-0.log"), log);
    assert_eq!(yard.run(&["fight", "assembler", "mine", "house:rookie", "--strict"]).status, 1);
}

#[test]
fn four_teams_of_eight_record_a_trace_and_verify() {
    let yard = yard();
    let teams = ["fight", "assembler", "counter.asm", "house:rookie", "house:veteran", "house:champion"];
    let flags =
        ["--team-size", "8", "--map", "fort", "--set", "time_limit_s=5", "--trace", "--replay", "m.replay"];
    assert_eq!(yard.json(&[&teams[..], &flags].concat())["steps"], 250);
    yard.json(&["replay", "verify", "m.replay"]);
    let replay = botyard_runner::replay::Replay::read(File::open(yard.path("m.replay")).unwrap()).unwrap();
    let trace: Value = json!(replay.notes(7).unwrap()[0].trace);
    assert_eq!(json!([trace["file"], trace["line"], trace["source"]]), json!(["counter.asm", 4, "wait"]));
}

#[test]
fn the_programs_in_the_manual_assemble_and_run_with_no_error() {
    let pages =
        [include_str!("../../../../docs/assembler.md"), include_str!("../../../../games/assembler/RULES.md")];
    let blocks = pages.iter().flat_map(|page| page.split("```asm\n").skip(1));
    let programs = Vec::from_iter(blocks.map(|block| block.split("```").next().unwrap()));
    assert!(programs.len() >= 4);
    for program in programs {
        let flags =
            ["fight", "assembler", "bot.asm", "house:random", "--team-size", "2", "--seed", "1", "--strict"];
        let ran = Yard::new().write("bot.asm", program).run(&flags);
        assert_eq!(ran.status, 0, "{program}{}{}", ran.stdout, ran.stderr);
    }
}

#[test]
fn a_param_reaches_the_profiler_and_one_that_names_no_variable_is_a_correction() {
    let (yard, short) = (yard(), ["--set", "time_limit_s=1"]);
    let profile =
        |bot| yard.json(&[&["asm", "profile", bot], &short[..]].concat())["cycles"].as_u64().unwrap();
    assert!(profile("counter.asm@total=-5") > profile("counter.asm"));

    let result =
        yard.json(&[&["fight", "assembler", "counter.asm@totl=1", "house:idle"], &short[..]].concat());
    let cause = "the param `totl` was ignored, because no `dd` line has that name";
    assert_eq!(result["bots"][0]["first_correction"]["cause"], cause);
}
