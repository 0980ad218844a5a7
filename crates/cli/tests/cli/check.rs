//! `check`, on bots that each have one fault.

use serde_json::{Value, json};

use crate::support::{Yard, python_bot};

const QUICK: [&str; 4] = ["--set", "rounds=1", "--set", "max_turns=12"];

/// The report, whose verdict the exit status must agree with.
fn check(yard: &Yard, bot: &str, flags: &[&str]) -> Value {
    let ran = yard.run(&[&["check", "artillery", bot, "--json"], &QUICK[..], flags].concat());
    let report = ran.json();
    assert_eq!(json!(ran.status == 0), report["passed"], "{}{}", ran.stdout, ran.stderr);
    assert_eq!(yard.processes(), [] as [u32; 0]);
    report
}

/// `body` is on line 9.
fn check_python(yard: &Yard, body: &str, flags: &[&str]) -> Value {
    check(yard.write("mine.py", python_bot(body)), "mine.py", flags)
}

#[track_caller]
fn only_finding<'a>(report: &'a Value, severity: &str, kind: &str) -> &'a Value {
    let [finding] = &report["findings"].as_array().unwrap()[..] else { panic!("{:#}", report["findings"]) };
    assert_eq!([&finding["severity"], &finding["kind"]], [severity, kind], "{finding:#}");
    assert_eq!(report["passed"], severity == "warning");
    finding
}

fn reproduce(yard: &Yard, finding: &Value) -> String {
    let words = shlex::split(finding["reproduce"].as_str().unwrap()).unwrap();
    yard.run(&Vec::from_iter(words[1..].iter().map(String::as_str))).stdout
}

#[test]
fn a_sound_bot_passes_with_its_budget_and_repeats_itself() {
    let yard = Yard::new();
    yard.write("mine.js", "function act() { return { angle: 90 * Math.random(), power: 1 }; }");
    let report = check(&yard, "mine.js", &[]);
    assert_eq!((&report["passed"], &report["findings"]), (&json!(true), &json!([])));
    assert_eq!(
        report["repetition"],
        json!({ "repeats": true, "guaranteed": true, "first_difference": null })
    );
    let [mean, most, limit] =
        ["turn_mean", "turn_most", "turn_limit"].map(|key| report["budget"][key].as_u64().unwrap());
    assert!(report["budget"]["unit"] == "fuel" && 0 < mean && mean <= most && most < limit);
    assert_eq!(check(&yard, "mine.js", &[]), report);
    assert_eq!(check(&yard, "house:rookie", &[])["passed"], true);
}

#[test]
fn an_exception_has_its_file_its_line_and_a_command_that_shows_it() {
    let yard = Yard::new();
    let report = check_python(&yard, "if obs['active_bot_id'] == 'right': obs['wnd']", &[]);
    let finding = only_finding(&report, "error", "crash");
    assert_eq!(json!([finding["file"], finding["line"], finding["seat"]]), json!(["mine.py", 9, 1]));
    assert!(reproduce(&yard, finding).contains("KeyError: 'wnd'"));

    yard.write("mine.js", "function act(obs) {\n  return obs.wind.speed;\n}");
    let said = yard.run(&[&["check", "artillery", "mine.js"], &QUICK[..]].concat());
    assert!(
        said.stdout.contains("--> mine.js:2\n") && said.stdout.ends_with("failed: 1 error, 0 warnings.\n"),
        "{}",
        said.stdout
    );
}

#[test]
fn an_assembler_program_has_the_line_of_each_error() {
    let yard = Yard::new();
    for (second_line, kind) in [("mov ebz, 1", "compile"), ("div eax, zero", "correction")] {
        yard.write("mine.asm", format!("dd zero, 0\n{second_line}\n"));
        let report = yard.run(&["check", "assembler", "mine.asm", "--only", "champion", "--json"]).json();
        let finding = only_finding(&report, "error", kind);
        assert_eq!(json!([finding["file"], finding["line"]]), json!(["mine.asm", 2]));
    }
}

#[test]
fn corrections_of_one_cause_are_one_finding() {
    let report = check_python(&Yard::new(), "return {'angle': 120, 'power': 2 + turn}", &[]);
    let finding = only_finding(&report, "error", "correction");
    assert!(
        finding["message"] == "power 2.0 was clamped to 1.0" && finding["count"].as_u64() > Some(50),
        "{finding}"
    );
}

#[test]
fn a_bot_that_assumes_that_its_answers_arrive_is_found_out() {
    let yard = Yard::new();
    let body =
        "assert not any(h['fault'] for h in obs['turn_history'] if h['bot_id'] == obs['active_bot_id'])";
    let report = check_python(&yard, body, &[]);
    let finding = only_finding(&report, "error", "crash");
    assert_eq!(finding["cases"], json!(["lost-turns"]));
    assert!(reproduce(&yard, finding).contains("AssertionError"));
}

#[test]
fn a_fault_under_unusual_settings_is_a_warning_that_names_the_setting() {
    let yard = Yard::new();
    let body = "1 / obs['ruleset']['max_wind']";
    let report = check_python(&yard, body, &[]);
    assert_eq!(only_finding(&report, "warning", "crash")["situation"], "with max_wind=0.0");
    only_finding(&check_python(&yard, body, &["--set", "max_wind=0", "--only", "idle"]), "error", "crash");
}

#[test]
fn a_bot_with_randomness_of_its_own_does_not_repeat_itself() {
    let report = check_python(
        &Yard::new(),
        "if turn == 2: return {'angle': 120 + os.getpid() / 1e7, 'power': 1}",
        &[],
    );
    assert_eq!([&report["passed"], &report["repetition"]["repeats"]], [true, false]);
    assert!(matches!(report["repetition"]["first_difference"].as_u64(), Some(4 | 5)), "{report}");
}

#[test]
fn a_bot_that_cannot_start_or_hangs_stops_the_check() {
    let yard = Yard::new();
    let report = check(yard.write("mine.py", "def act(obs):\n    return {\n"), "mine.py", &[]);
    let finding = only_finding(&report, "error", "crash");
    assert_eq!(json!([finding["step"], finding["line"]]), json!([null, 2]));
    assert_eq!(report["cases"].as_array().unwrap().len(), 1);

    let report = check_python(&yard, "while turn: pass", &["--timeout", "100"]);
    only_finding(&report, "error", "timeout");
    assert_eq!(report["cases"].as_array().unwrap().len(), 1);
}

#[test]
fn a_bot_need_not_be_quick_enough_for_a_map_that_nobody_chose() {
    let yard = Yard::new();
    yard.write("mine.js", "function act(obs) { while (obs.terrain.every((y) => y === obs.terrain[0])); return { angle: 0, power: 1 }; }");
    only_finding(&check(&yard, "mine.js", &["--only", "map-flat"]), "warning", "budget");
    let report = check(&yard, "mine.js", &["--only", "idle", "--map", "flat"]);
    only_finding(&report, "error", "budget");
    assert_eq!(report["budget"]["turn_most"], report["budget"]["turn_limit"]);
}

#[test]
fn a_bot_that_sleeps_is_cut_short() {
    let report = check_python(&Yard::new(), "time.sleep(1.1)", &["--only", "idle"]);
    assert_eq!([&report["passed"], &report["cases"][0]["cut_short"]], [true, true]);
}

#[test]
fn a_confined_check_finds_what_a_contest_would_refuse() {
    let yard = Yard::new();
    let body = format!("open({:?}).close()", yard.write("notes/aim", "").path("notes/aim"));
    assert_eq!(check_python(&yard, &body, &["--only", "idle"])["passed"], true);
    let report = check_python(&yard, &body, &["--only", "idle", "--confine"]);
    assert!(reproduce(&yard, only_finding(&report, "error", "crash")).contains("PermissionError"));
}

#[test]
fn the_replay_is_of_a_match_that_went_wrong() {
    let yard = Yard::new();
    check_python(&yard, "assert obs['active_bot_id'] == 'left'", &["--replay", "wrong.replay"]);
    assert!(yard.run(&["replay", "info", "wrong.replay"]).stdout.contains("AssertionError"));
}

#[test]
fn mistakes_in_the_command_are_not_the_bots() {
    let yard = Yard::new();
    yard.refuses(&["check", "artillery", "absent.py"], "bot `absent.py`");
    yard.refuses(&["check", "artillery", "house:idle", "--only", "mirorr"], "did you mean `mirror`?");
    yard.refuses(&["check", "artillery", "house:idle", "--set", "gravty=1"], "gravity");
}

#[test]
fn a_team_size_holds_in_the_cases_and_in_the_commands_that_repeat_them() {
    let yard = Yard::new();
    yard.write("third.asm", "mov eax, bId\nsub eax, 2\ndiv ebx, eax");
    let command = ["check", "assembler", "third.asm", "--only", "first-seat", "--set", "time_limit_s=1"];
    assert_eq!(yard.json(&command)["passed"], true);
    let report = yard.run(&[&command[..], &["--team-size", "3", "--json"]].concat()).json();
    let reproduce = only_finding(&report, "error", "correction")["reproduce"].as_str().unwrap();
    assert!(reproduce.contains("--team-size 3"), "{reproduce}");
}
