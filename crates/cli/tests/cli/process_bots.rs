//! Bots that hang, crash, flood and answer late.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Background, Fought, SHORT, TURNS, Yard, eventually, python_bot};

/// Speaks the protocol from a shell, and runs `$1` before each answer.
const SHELL_BOT: &str = r#"#!/bin/sh
read -r start; echo "$start" > heard; echo '{"type":"ready"}'
while read -r line; do
  printf '%s\n' "$line" >> heard
  case "$line" in '{"type":"end"'*) exit;; esac
  step=${line#*'"step":'}; step=${step%%,*}
  eval "$1"
  printf '{"step":%s,"action":{"angle":120,"power":1}}\r\n' "$step"
done
"#;

fn shell(each_turn: &str, flags: &[&str]) -> (Fought, Vec<Value>) {
    let yard = Yard::new();
    let fought = yard
        .write("bot.sh", SHELL_BOT)
        .write("turn.sh", each_turn)
        .fight("cmd:sh bot.sh '. ./turn.sh'", flags);
    (fought, yard.read("heard").lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

fn python(body: &str, timeout: &str) -> Fought {
    Yard::new().write("mine.py", python_bot(body)).fight("mine.py", &["--timeout", timeout])
}

#[test]
fn an_executable_is_sent_start_turns_and_end() {
    let yard = Yard::new();
    let fought = yard.executable("mine.sh", SHELL_BOT).fight("mine.sh", &[]);
    assert_eq!(fought.has(TURNS, [0, 0, 0]).bot["name"], "mine");
    let heard =
        Vec::from_iter(yard.read("heard").lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    let keys = |message: &Value| Vec::from_iter(message.as_object().unwrap().keys().cloned());
    assert_eq!(keys(&heard[0]), ["type", "game", "rules", "seat", "seed", "brief", "params"]);
    assert_eq!(keys(&heard[1]), ["type", "step", "obs"]);
    assert_eq!(
        heard[TURNS as usize + 1],
        json!({ "type": "end", "rank": fought.bot["rank"], "score": fought.bot["score"] })
    );
}

#[test]
fn a_script_with_windows_line_ends_is_refused_with_the_cause() {
    let yard = Yard::new();
    yard.executable("mine", &SHELL_BOT.replace('\n', "\r\n"));
    yard.refuses(&["fight", "artillery", "./mine", "house:idle"], "carriage return");
}

#[test]
fn a_debug_print_is_not_a_move() {
    shell("echo thinking; echo hard >&2", &[])
        .0
        .has(TURNS, [0, 0, 0])
        .logged(": thinking\n")
        .logged(": hard\n");
}

#[test]
fn a_bad_line_costs_one_turn_and_the_next_request_says_so() {
    let (fought, heard) = shell("[ -e once ] || { : > once; echo '{oops'; }", &[]);
    fought.has(TURNS - 1, [0, 1, 0]).because("the reply was: {oops").logged("was dropped");
    assert_eq!(
        (&heard[2]["last_fault"]["step"], &heard[2]["last_fault"]["kind"]),
        (&heard[1]["step"], &json!("malformed"))
    );
    assert_eq!(heard[3].get("last_fault"), None);
}

#[test]
fn a_crash_gives_the_stage_the_status_and_the_last_output() {
    python("if turn == 1: print('last words'); os._exit(3)", "5000")
        .has(1, [0, 0, TURNS - 1])
        .because("the process ended at step")
        .because("exit status: 3")
        .because("last words");
    python("os.kill(os.getpid(), signal.SIGSEGV)", "5000").because("SIGSEGV");
    shell("exec >&-; sleep 1000", &[]).0.has(0, [0, 0, TURNS]).because("closed its output");
    Yard::new().fight("cmd:true", &[]).has(0, [0, 0, TURNS + 1]).because("ended at start-up");
}

#[test]
fn a_late_answer_is_dropped_and_the_next_turn_is_answered_normally() {
    python("if turn == 1: burn(0.9); return {'angle': 999}", "500")
        .has(TURNS - 1, [1, 0, 0])
        .because("more than its 500 ms of CPU time")
        .logged("the late reply to step");
}

#[test]
fn a_stuck_bot_is_given_three_more_deadlines_and_no_more() {
    for (hang, cause) in [("while True: pass", "CPU time"), ("time.sleep(1000)", "asleep or blocked")] {
        let yard = Yard::new();
        let fought =
            yard.write("mine.py", python_bot(hang)).fight("mine.py", &["-t", "50", "--set", "max_turns=30"]);
        fought.has(0, [15, 0, 0]).because(cause).logged("after 4 missed deadlines");
        assert_eq!(fought.log.matches("no answer at step").count(), 4);
    }
}

#[test]
fn a_childs_cpu_time_counts() {
    shell("sh -c 'while :; do :; done'", &["-t", "50"]).0.has(0, [TURNS, 0, 0]).because("CPU time");
}

#[test]
fn an_answer_with_no_newline_is_pointed_out() {
    shell("printf '{\"step\":0}'; sleep 1000", &["-t", "50"]).0.because("no newline yet: {\"step\":0}");
}

#[test]
fn a_busy_machine_does_not_time_a_bot_out() {
    // Five rivals on the bot's own core stretch 120 ms of work to about 700 ms. Each has its own session, as
    // the bot does, because the kernel may share a core by session.
    let one_core = "os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])";
    let rival = format!("import os\nos.setsid()\n{one_core}\nprint(flush=True)\nwhile True: pass");
    let _rivals = [(); 5].map(|()| {
        let mut rival = Background::start(Command::new("python3").args(["-c", &rival]));
        rival.stdout_line();
        rival
    });
    let work = format!(
        "{one_core}\nbegan = time.time(); burn(0.12)\nif time.time() - began > 0.25: print('stretched')"
    );
    python(&work, "250").has(TURNS, [0, 0, 0]).logged("stretched");
}

#[test]
fn a_flood_of_log_is_drained_cut_and_harmless() {
    let fought = python("sys.stderr.write('spam\\n' * 200_000); print('x' * 3_000_000)", "5000");
    fought.has(TURNS, [0, 0, 0]).logged("[log cut: over 32 KiB in this step]");
    assert!(fought.log.len() < 200_000);
}

#[test]
fn an_endless_flood_is_a_fault() {
    shell("yes spam", &["-t", "50"]).0.has(0, [TURNS, 0, 0]).because("spam");
    shell("yes '{spam'", &["-t", "50"]).0.has(0, [0, TURNS, 0]).because("{spam");
    shell("printf '{'; cat /dev/zero", &["-t", "50"]).0.has(0, [TURNS - 1, 1, 0]).because("at most 64 KiB");
    let stale = "[ $step -lt 2 ] || yes '{\"step\":0,\"action\":{}}'";
    shell(stale, &["-t", "50"]).0.has(1, [TURNS - 1, 0, 0]);
}

#[test]
fn a_bot_that_never_reads_cannot_block_the_host_or_fill_its_memory() {
    let flags = ["--set", "rounds=9", "--set", "max_turns=200", "--set", "map_width=2000"];
    Yard::new().fight("cmd:yes '{}'", &flags).logged("because it does not read its input");
}

#[test]
fn with_no_timeout_the_host_waits_and_does_not_wake() {
    let yard = Yard::new();
    yard.write("mine.py", python_bot("if turn == 0: open('paused', 'w').close(); open('resume').read()"));
    assert!(Command::new("mkfifo").arg(yard.path("resume")).status().unwrap().success());
    let arguments =
        [&["fight", "artillery", "mine.py", "house:idle", "--no-timeout", "--json"], &SHORT[..]].concat();
    let mut host = Background::start(&mut yard.command(&arguments));
    eventually(|| yard.path("paused").exists());
    let schedule = || std::fs::read_to_string(format!("/proc/{}/schedstat", host.0.id())).unwrap();
    eventually(|| {
        let before = schedule();
        std::thread::sleep(std::time::Duration::from_millis(500));
        before == schedule()
    });
    yard.write("resume", "");
    assert_eq!(serde_json::from_str::<Value>(&host.stdout_line()).unwrap()["bots"][0]["commands"], TURNS);
}
