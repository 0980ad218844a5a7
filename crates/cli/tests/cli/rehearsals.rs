//! `replay rerun`, `replay fork`, and the story in `replay info`.

use std::process::Command;

use serde_json::json;

use crate::support::{Yard, finish};

/// Its aim depends on all that it has been told, so one changed byte changes every later action.
const SPONGE: &str = "
import json, random, zlib
seen = 0
def start(info):
    global seen
    seen = zlib.crc32(json.dumps(info).encode())
def act(obs):
    global seen
    seen = zlib.crc32(json.dumps(obs).encode(), seen)
    print('turn', obs['turn_number'])
    return {'angle': 20 + seen % 140, 'power': random.randint(20, 60) + CHANGE}
";

fn yard_with_match() -> Yard {
    let yard = Yard::new();
    yard.write("sponge.py", SPONGE.replace("CHANGE", "0"));
    yard.write("changed.py", SPONGE.replace("CHANGE", "(obs['turn_number'] > 6)"));
    yard.json(&[
        "fight",
        "artillery",
        "house:idle",
        "sponge.py",
        "--seed",
        "5",
        "--set",
        "rounds=1",
        "--replay",
        "a.replay",
    ]);
    yard
}

#[test]
fn the_same_bot_is_told_the_same_and_does_the_same() {
    let yard = yard_with_match();
    let commands = &yard.json(&["replay", "info", "a.replay"])["bots"][1]["commands"];
    let ran = yard.run(&["replay", "rerun", "a.replay", "--seat", "1", "sponge.py", "--strict", "--json"]);
    assert_eq!(ran.json(), json!({ "turns": commands, "differing_turns": 0, "first_difference": null }));
    assert_eq!(ran.status, 0);
    assert_eq!(json!(ran.stderr.lines().filter(|line| line.contains(": turn ")).count()), *commands);
}

#[test]
fn a_changed_bot_is_shown_its_first_other_action() {
    let yard = yard_with_match();
    let rerun = ["replay", "rerun", "a.replay", "--seat", "1", "changed.py"];
    let first = &yard.json(&rerun)["first_difference"];
    let power = |deed: &str| first[deed]["answer"]["power"].as_f64().unwrap();
    assert!([6, 7].contains(&first["step"].as_u64().unwrap()), "{first}");
    assert_eq!(power("given"), power("recorded") + 1.0);
    assert_eq!(first["given"]["answer"]["angle"], first["recorded"]["answer"]["angle"]);

    assert_eq!(yard.run(&[&rerun[..], &["--strict"]].concat()).status, 1);
    assert_eq!(yard.json(&[&rerun[..], &["--until", "6"]].concat())["first_difference"], json!(null));
}

#[test]
fn a_rerun_names_a_field_that_was_ignored() {
    let yard = Yard::new();
    yard.write("mine.js", "function act() { return { fier: 1 } }");
    yard.json(&["fight", "laser", "mine.js", "house:idle", "--set", "max_ticks=2", "--replay", "a.replay"]);
    let said = yard.run(&["replay", "rerun", "a.replay", "mine.js"]).stderr;
    assert!(said.contains("1: [correction] unknown field `fier`"), "{said}");
}

#[test]
fn every_house_bot_of_every_game_reruns_alike() {
    let yard = Yard::new();
    for game in botyard_catalog::games().iter().map(|game| game.info().id) {
        yard.json(&["fight", game, "house:rookie", "house:veteran", "--seed", "2", "--replay", "a.replay"]);
        let rerun = |bot| yard.json(&["replay", "rerun", "a.replay", "--seat", "1", bot]);
        assert_eq!(rerun("house:veteran")["first_difference"], json!(null), "{game}");
        assert_ne!(rerun("house:random")["first_difference"], json!(null), "{game}");
    }
}

#[test]
fn a_fork_with_the_same_bots_is_the_same_match() {
    let yard = Yard::new();
    for game in botyard_catalog::games().iter().map(|game| game.info().id) {
        let bots = ["house:rookie", "house:veteran"];
        let played =
            yard.json(&[&["fight", game], &bots[..], &["--seed", "3", "--replay", "a.replay"]].concat());
        let middle = (played["steps"].as_u64().unwrap() / 2).to_string();
        assert_eq!(
            yard.json(&[&["replay", "fork", "a.replay", "--at", &middle], &bots[..]].concat()),
            played
        );
    }
}

#[test]
fn a_fork_keeps_the_past_and_changes_the_future() {
    let yard = yard_with_match();
    let forked = yard.json(&[
        "replay",
        "fork",
        "a.replay",
        "--at",
        "6",
        "house:champion",
        "sponge.py",
        "--replay",
        "b.replay",
    ]);
    assert_eq!(
        (&forked["bots"][0]["name"], &forked["bots"][0]["rank"]),
        (&json!("house:champion"), &json!(1))
    );
    assert_eq!(yard.json(&["replay", "verify", "b.replay"])["verified"], true);
    let inputs = |file| {
        let lines = yard.json(&["replay", "export", file]);
        Vec::from_iter(lines.as_array().unwrap()[1..].iter().map(|line| line["inputs"].clone()))
    };
    let (before, after) = (inputs("a.replay"), inputs("b.replay"));
    assert_eq!(before[..6], after[..6]);
    assert_ne!(before[6..8], after[6..8]);
}

#[test]
fn what_is_not_in_the_replay_is_refused() {
    let yard = yard_with_match();
    yard.refuses(&["replay", "rerun", "a.replay", "--seat", "2", "sponge.py"], "seats 0 to 1");
    yard.refuses(&["replay", "fork", "a.replay", "--at", "999", "sponge.py", "sponge.py"], "no step 999");
    yard.refuses(&["replay", "fork", "a.replay", "--at", "1", "sponge.py"], "takes 2 bots, not 1");
}

#[test]
fn a_breakpoint_opens_pdb_on_the_terminal() {
    let yard = yard_with_match();
    yard.write(
        "stops.py",
        "def act(obs):\n    secret = 6 * 7\n    breakpoint()\n    return {'angle': 1, 'power': 1}\n",
    );
    let user = "import os, pty, sys
child, terminal = pty.fork()
if not child: os.execv(sys.argv[1], sys.argv[1:])
def read_until(text):
    seen = b''
    while text not in seen: seen += os.read(terminal, 999)
    print(seen.decode())
read_until(b'(Pdb)')
os.write(terminal, b'p secret + 1000\\nc\\n')
read_until(b'now:')
";
    let mut python = Command::new("python3");
    python.args(["-c", user, env!("CARGO_BIN_EXE_botyard")]).current_dir(yard.path(""));
    let ran = finish(python.args(["replay", "rerun", "a.replay", "--seat", "1", "stops.py", "--until", "2"]));
    assert!(ran.stdout.contains("1042"), "{}{}", ran.stdout, ran.stderr);
}

#[test]
fn info_tells_who_hit_whom() {
    let yard = Yard::new();
    yard.json(&["fight", "artillery", "house:champion", "house:idle", "--seed", "1", "--replay", "a.replay"]);
    let story = &yard.json(&["replay", "info", "a.replay"])["story"];
    let blows = story["blows"].as_array().unwrap().iter().find(|blows| blows["by"] == 0 && blows["to"] == 1);
    assert!(blows.unwrap()["damage"].as_f64().unwrap() >= 200.0, "{story}");
    let text = yard.run(&["replay", "info", "a.replay"]).stdout;
    for part in
        ["house:champion hit house:idle ", "house:idle is destroyed by house:champion.", "wins round 1."]
    {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn info_names_the_member_of_a_team_once() {
    let yard = Yard::new();
    let flags = ["--team-size", "2", "--seed", "1", "--replay", "a.replay"];
    yard.json(&[&["fight", "assembler", "house:veteran", "house:idle"], &flags[..]].concat());
    let text = yard.run(&["replay", "info", "a.replay"]).stdout;
    assert!(text.contains(": house:idle (seat 3) is destroyed by house:veteran (seat "), "{text}");
}

#[test]
fn a_fork_is_repeatable_only_if_what_it_took_over_was() {
    let yard = yard_with_match();
    yard.json(&["fight", "artillery", "house:idle", "house:rookie", "--replay", "metered.replay"]);
    for (replay, repeatable) in [("a.replay", false), ("metered.replay", true)] {
        let forked = yard.json(&["replay", "fork", replay, "--at", "2", "house:idle", "house:rookie"]);
        assert_eq!(forked["repeatable"], repeatable);
    }
}

#[test]
fn a_rerun_finds_the_seat_by_the_bots_name() {
    let yard = yard_with_match();
    let rerun = yard.run(&["replay", "rerun", "a.replay", "sponge.py"]);
    assert!(rerun.stdout.starts_with("sponge did just what seat 1 did"), "{}", rerun.stderr);
    yard.refuses(&["replay", "rerun", "a.replay", "changed.py"], "--seat: 0 is house:idle, 1 is sponge");
}
