use std::fs;

use botyard_runner::replay::Replay;
use serde_json::Value;

use crate::support::{Yard, python_bot};

const FIGHT: [&str; 7] = ["fight", "artillery", "mine.py", "house:veteran", "--seed", "7", "--replay"];

fn recorded() -> (Yard, Value) {
    let yard = Yard::new();
    yard.write("mine.py", python_bot("print('secret')\nif turn == 2: raise ValueError('secret')"));
    let result = yard.json(&[&FIGHT[..], &["match.replay"]].concat());
    (yard, result)
}

fn rewrite(yard: &Yard, change: impl FnOnce(&mut Replay)) {
    let mut replay = Replay::read(fs::File::open(yard.path("match.replay")).unwrap()).unwrap();
    change(&mut replay);
    yard.write("changed.replay", replay.to_bytes());
}

#[test]
fn info_verify_and_export_agree_with_the_match() {
    let (yard, result) = recorded();
    let info = yard.json(&["replay", "info", "match.replay"]);
    assert!(result.as_object().unwrap().iter().all(|(key, value)| &info[key] == value), "{info:#}");
    assert_eq!(yard.json(&["replay", "verify", "match.replay"])["digest"], result["digest"]);

    let export = yard.run(&["replay", "export", "match.replay"]).stdout;
    let lines = Value::from_iter(export.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert_eq!(result["steps"], export.lines().count() - 1);
    assert_eq!(yard.json(&["replay", "export", "match.replay"]), lines);
    yard.json(&["replay", "export", "match.replay", "--out", "match.html"]);
    assert!(yard.read("match.html").to_lowercase().starts_with("<!doctype html>"));
}

#[test]
fn a_public_copy_keeps_the_match_and_drops_what_the_bot_wrote() {
    let (yard, _) = recorded();
    yard.json(&["replay", "export", "match.replay", "--public", "--out", "public.replay"]);
    let shows_secret = |file| {
        ["info", "export"].map(|command| yard.run(&["replay", command, file]).stdout.contains("secret"))
    };
    assert_eq!((shows_secret("match.replay"), shows_secret("public.replay")), ([true; 2], [false; 2]));
    assert_eq!(yard.json(&["replay", "verify", "public.replay"])["verified"], true);
}

#[test]
fn a_replay_of_other_rules_or_an_unknown_game_opens_but_does_not_verify() {
    let (yard, _) = recorded();
    for (game, rules, cause) in [("artillery", 99, "rules version 99"), ("retired", 1, "no game `retired`")] {
        rewrite(&yard, |replay| (replay.header.game, replay.header.rules) = (game.into(), rules));
        yard.json(&["replay", "info", "changed.replay"]);
        yard.json(&["replay", "export", "changed.replay", "--out", "match.html"]);
        yard.refuses(&["replay", "verify", "changed.replay"], cause);
    }
}

#[test]
fn a_replay_that_the_engine_contradicts_fails_its_check() {
    let (yard, _) = recorded();
    rewrite(&yard, |replay| replay.header.seed.0 += 1);
    let ran = yard.run(&["replay", "verify", "changed.replay"]);
    assert!(ran.status == 1 && ran.stdout.contains("step 0 differs"), "{}", ran.stdout);
}

#[test]
fn a_truncated_damaged_or_foreign_file_gets_a_clear_error_from_every_command() {
    let (yard, _) = recorded();
    let mut bytes = fs::read(yard.path("match.replay")).unwrap();
    yard.write("cut", &bytes[..bytes.len() / 2]).write("empty", "");
    bytes[100] ^= 1;
    yard.write("flipped", bytes);
    for (file, cause) in [
        ("cut", "cannot read cut: the replay is truncated"),
        ("flipped", "does not match its checksum"),
        ("empty", "not a Botyard replay"),
        ("mine.py", "not a Botyard replay"),
        ("missing", "No such file"),
    ] {
        for command in [&["replay", "info"][..], &["replay", "verify"], &["replay", "export"], &["watch"]] {
            yard.refuses(&[command, &[file]].concat(), cause);
        }
    }
}

#[test]
fn a_section_that_lies_about_its_size_never_reaches_a_browser() {
    let (yard, _) = recorded();
    let mut bytes = fs::read(yard.path("match.replay")).unwrap();
    let end_of = |bytes: &[u8], start: usize| {
        start + 13 + u32::from_le_bytes(bytes[start + 9..start + 13].try_into().unwrap()) as usize
    };
    let block = end_of(&bytes, 12) + 8;
    let end = end_of(&bytes, block);
    bytes[block + 5..block + 9].copy_from_slice(&100_u32.to_le_bytes());
    let checksum = xxhash_rust::xxh3::xxh3_64(&bytes[block..end]);
    bytes[end..end + 8].copy_from_slice(&checksum.to_le_bytes());
    yard.write("liar", bytes);
    for command in [&["watch", "liar", "--no-open"][..], &["replay", "export", "liar", "--out", "liar.html"]]
    {
        yard.refuses(command, "it expands past the length that it states");
    }
}

#[test]
fn a_slip_of_the_hand_overwrites_neither_a_bot_nor_a_replay() {
    let (yard, _) = recorded();
    yard.refuses(&[&FIGHT[..], &["mine.py"]].concat(), "it exists and is not a replay");
    yard.refuses(
        &["replay", "export", "match.replay", "--format", "html", "--out", "match.replay"],
        "would be lost",
    );
    let export = ["replay", "export", "match.replay", "--out"];
    yard.write("notes", "keep me");
    for (rest, cause) in [
        (&["mine.py"][..], "no format has the ending `.py`"),
        (&["mine.py", "--format", "jsonl"], "mine.py exists, and would be lost"),
        (&["notes"], "notes exists, and would be lost"),
        (&["./match.replay", "--public"], "is the replay itself"),
    ] {
        yard.refuses(&[&export[..], rest].concat(), cause);
    }
    assert!(yard.read("mine.py").contains("def act") && yard.read("notes") == "keep me");
    for again in ["match.jsonl"; 2] {
        yard.json(&[&export[..], &[again]].concat());
    }
    yard.json(&[&FIGHT[..], &["match.replay"]].concat());
    yard.json(&[&FIGHT[..], &["new/folder/match.replay"]].concat());
    yard.json(&["replay", "verify", "new/folder/match.replay"]);
}
