use serde_json::Value;

use super::yard;
use crate::support::Yard;

/// A yard with `match.replay`, which is longer than one block, and that match's result.
fn played() -> (Yard, Value) {
    let yard = yard();
    let bots = ["house:rookie", "house:random", "house:rookie"];
    let flags = ["--seed=2", "--set=package_count=60", "--set=max_turns=600", "--replay=match.replay"];
    let result = yard.json(&[&["fight", "courier"], &bots[..], &flags].concat());
    assert!(result["steps"].as_u64() > Some(256));
    (yard, result)
}

fn standings(result: &Value) -> Vec<[&Value; 3]> {
    result["bots"]
        .as_array()
        .unwrap()
        .iter()
        .map(|bot| [&bot["rank"], &bot["score"], &bot["commands"]])
        .collect()
}

#[test]
fn a_match_goes_out_to_each_log_and_comes_back_watchable() {
    let (yard, result) = played();
    for format in ["simlog", "adump"] {
        let log = format!("{format}-game.{format}");
        yard.json(&["replay", "export", "match.replay", "--out", &log]);
        let imported = yard.json(&["replay", "import", &log]);
        assert_eq!((standings(&imported), &imported["steps"]), (standings(&result), &result["steps"]));

        let replay = imported["out"].as_str().unwrap();
        assert_eq!(replay, format!("{format}-game.replay"));
        assert_eq!(yard.run(&["replay", "export", replay, "--format", format]).stdout, yard.read(&log));
        assert!(
            yard.run(&["replay", "info", replay]).stdout.ends_with("courier, from another program's log\n")
        );
        yard.json(&["replay", "export", replay, "--out", "page.html"]);
        yard.refuses(&["replay", "verify", replay], "imported from another program's log");
    }
}

#[test]
fn importing_loses_no_file() {
    let (yard, _) = played();
    let recorded = std::fs::read(yard.path("match.replay")).unwrap();
    yard.json(&["replay", "export", "match.replay", "--out", "match.adump"]);
    yard.refuses(&["replay", "import", "match.adump"], "match.replay exists already");
    yard.refuses(
        &["replay", "import", "match.adump", "--out", "match.adump"],
        "it exists and is not a replay",
    );
    yard.refuses(
        &["replay", "export", "match.replay", "--format=adump", "--out=match.replay"],
        "would be lost",
    );
    assert_eq!(std::fs::read(yard.path("match.replay")).unwrap(), recorded);
}

#[test]
fn what_cannot_be_converted_is_refused_with_its_cause() {
    let yard = yard();
    yard.write("bad.log", "#log\n1 1\n.\n[]\n[]\n[(1,[Spawned (1,1),Picked 4])]\n");
    yard.refuses(&["replay", "import", "bad.log"], "bad.log: line 6: robot 1 handles package 4");
    assert!(!yard.path("bad.replay").exists());
    yard.refuses(&["replay", "import", "pond.map"], "it does not look like any of: simlog, adump");
    yard.refuses(&["replay", "import", "pond.map", "--format=adump"], "line 1: expected the board's width");
    yard.json(&["fight", "artillery", "house:idle", "house:idle", "--replay=other.replay"]);
    yard.refuses(
        &["replay", "export", "other.replay", "--out=other.simlog"],
        "this is a replay of artillery",
    );
}

#[test]
fn what_an_import_leaves_out_is_told() {
    let yard = yard();
    yard.write("odd.txt", "#log\n1 1\n.\n[]\n[]\n[(1,[Spawned (1,1),Hummed])]\n");
    let ran = yard.run(&["replay", "import", "odd.txt"]);
    assert_eq!((ran.status, &*ran.stderr), (0, "note: the unknown event `Hummed` is left out\n"));
}
