//! In a tournament a Python bot is forked from a warm interpreter, and must not be able to tell.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{SHORT, Yard, python_bot};

const GAMES: usize = 6;

fn tournament(yard: &Yard, bots: &[&str], flags: &[&str]) -> Value {
    let result = yard
        .json(&[&["tournament", "artillery", "--games", "6", "--jobs", "1"], bots, &SHORT, flags].concat());
    assert_eq!(yard.processes(), [] as [u32; 0]);
    result["standings"].as_array().unwrap().iter().find(|bot| bot["name"] == "mine").unwrap().clone()
}

fn notes(yard: &Yard, file: &str) -> Vec<String> {
    yard.read(file).lines().map(Into::into).collect()
}

#[test]
fn each_match_has_a_fresh_process_from_one_interpreter() {
    let yard = Yard::new();
    let check = "import math, random\nif turn == 0:\n    assert not hasattr(math, 'mark') and 'MARK' not in os.environ\n    \
                 math.mark = os.environ['MARK'] = 'x'\n    os.chdir('..')\n    \
                 print(os.getppid(), os.getpid(), random.random(), file=unflushed)";
    yard.write("mine/bot.py", python_bot(check) + "unflushed = open('../notes', 'a')\n");
    assert_eq!(tournament(&yard, &["mine", "house:idle"], &[])["first_fault"], Value::Null);
    let notes = notes(&yard, "notes");
    let distinct = |column| BTreeSet::from_iter(notes.iter().map(|line| line.split(' ').nth(column))).len();
    assert_eq!([0, 1, 2].map(distinct), [1, GAMES, GAMES]);
}

#[test]
fn bots_that_share_an_interpreter_get_their_own_modules() {
    let yard = Yard::new();
    for name in ["mine", "other"] {
        yard.write(&format!("{name}/heapq.py"), format!("OWNER = '{name}'"));
        yard.write(
            &format!("{name}/bot.py"),
            python_bot(&format!("import heapq; assert heapq.OWNER == '{name}'")),
        );
    }
    assert_eq!(tournament(&yard, &["mine", "other"], &[])["first_fault"], Value::Null);
}

#[test]
fn a_process_that_a_bot_leaves_is_gone_before_its_next_match() {
    let yard = Yard::new();
    let leave = "if turn == 0:\n    for pid in open('left').read().split(): assert not os.path.exists(f'/proc/{pid}')\n    \
                 print(subprocess.Popen(['sleep', '1000'], start_new_session=True).pid, file=open('left', 'a'))";
    yard.write("left", "").write("mine.py", python_bot(leave));
    assert_eq!(tournament(&yard, &["mine.py", "house:idle"], &[])["first_fault"], Value::Null);
    assert_eq!(notes(&yard, "left").len(), GAMES);
}

#[test]
fn a_bad_end_is_explained_and_costs_only_its_own_match() {
    let ends = [
        ("os._exit(0)", "exit status: 0"),
        ("sys.exit(3)", "exit status: 3"),
        ("os.kill(os.getpid(), signal.SIGSEGV)", "SIGSEGV"),
        ("os.kill(os.getpid(), signal.SIGKILL)", "SIGKILL"),
        ("burn(1000)", "CPU time"),
    ];
    for (end, cause) in ends {
        let yard = Yard::new();
        let body = format!(
            "if turn == 0: open('starts', 'a').write('x')\nif turn == 3 and open('starts').read() == 'xx': {end}"
        );
        yard.write("mine.py", python_bot(&body));
        let mine = tournament(&yard, &["mine.py", "house:idle"], &["-t", "300"]);
        let faults: u64 = mine["faults"].as_object().unwrap().values().filter_map(Value::as_u64).sum();
        assert!(faults == 1 && mine["first_fault"]["cause"].as_str().unwrap().contains(cause), "{mine:#}");
    }
}

#[test]
fn a_log_stays_with_its_own_match() {
    let yard = Yard::new();
    yard.write("mine.py", python_bot("pass") + "def end(result):\n    print('no newline', end='')\n");
    tournament(&yard, &["mine.py", "house:idle"], &["--out", "kept", "--replays", "all"]);
    let steps = yard.json(&["replay", "export", "kept/replays/2.replay"]);
    let logs =
        Vec::from_iter(steps.as_array().unwrap().iter().filter_map(|step| step.pointer("/notes/0/log")));
    assert_eq!(logs, [&Value::from(["no newline"])]);
}
