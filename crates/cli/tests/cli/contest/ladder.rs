//! Scheduling, ratings and seasons.

use std::collections::BTreeMap;
use std::fs;
use std::time::Duration;

use serde_json::{Value, json};

use super::{Server, count, database};
use crate::support::{Yard, eventually};

#[test]
fn a_bot_finds_its_place_and_then_the_ladder_goes_idle() {
    let yard = Yard::new();
    let server = Server::start(&yard);
    yard.write("one.toml", "rounds = 1\n");
    server.edit("artillery", &["--config", "one.toml", "--settle-matches", "80"]);
    let [good, bad] = ["good", "bad"].map(|name| server.join(name));
    let starter = good
        .list("contests/artillery/starters")
        .into_iter()
        .find(|starter| starter["file"] == "bot.js")
        .unwrap();
    good.upload("artillery", "bot.js", starter["text"].as_str().unwrap()).json();
    bad.enter(0.0);
    server.wait_until_idle();

    let [good, bad, rookie] = ["good", "bad", "house:rookie"].map(|name| server.standing(name).unwrap());
    assert!(good["rating_interval"][0].as_i64() > bad["rating"].as_i64(), "{good} {bad}");
    assert_eq!(rookie["rating"], 0);
    let (anyone, id) = (server.stranger(), &good["id"]);
    let losses = anyone.list(&format!("versions/{id}/matches?outcome=loss"));
    let is_its_loss = |played: &Value| {
        played["bots"].as_array().unwrap().iter().any(|bot| bot["id"] == *id && bot["outcome"] == "loss")
    };
    assert!(!losses.is_empty() && losses.iter().all(is_its_loss));
    assert!(anyone.get(&format!("versions/{id}"))["ratings"].as_array().unwrap().len() > 1);

    // Every seed is played from both seats, by one pair alone.
    let mut by_seed = BTreeMap::<String, Vec<[Value; 2]>>::new();
    let listed = anyone.list("contests/artillery/matches");
    for played in &listed {
        by_seed
            .entry(played["seed"].to_string())
            .or_default()
            .push([0, 1].map(|side| played["bots"][side]["id"].clone()));
    }
    assert!(
        by_seed.values().all(|legs| matches!(&legs[..], [[a, b], [c, d]] if a == d && b == c)),
        "{by_seed:?}"
    );

    std::thread::sleep(Duration::from_millis(1500));
    assert_eq!(anyone.list("contests/artillery/matches"), listed);
    let metrics = anyone.try_call("GET", "/metrics", &[]).unwrap().text();
    assert!(metrics.contains("botyard_unsettled_entries{contest=\"artillery\"} 0\n"), "{metrics}");
    let log = yard.read("server.log");
    let mut events = log.lines().skip(1).map(|line| serde_json::from_str::<Value>(line).unwrap());
    assert!(events.any(|event| event["message"] == "submission" && event["status"] == "accepted"));
}

#[test]
fn a_challenge_changes_no_rating() {
    let yard = Yard::new();
    let server = Server::start(&yard);
    let one = server.join("one");
    let champion = &server.settled("house:champion", 1)["id"];
    let challenge =
        |opponent: &Value| one.post("contests/artillery/challenges", json!({ "opponent": opponent }));
    challenge(champion).is_refusal(409, "submit a bot first");
    let ours = one.enter(0.3);
    server.wait_until_idle();
    let rated = || count(&database(&yard), "SELECT sum(wins + draws + losses) FROM tallies");
    let before = rated();

    challenge(&json!(ours)).is_refusal(409, "itself");
    let ids = challenge(champion).json()["matches"].clone();
    eventually(|| one.fetch(&format!("matches/{}", ids[0])).status == 200);
    assert_eq!(one.get(&format!("matches/{}", ids[1]))["rated"], false);
    assert_eq!((one.list(&format!("versions/{ours}/matches?rated=false")).len(), rated()), (2, before));
}

#[test]
fn another_config_begins_a_season_and_the_last_one_stays() {
    let yard = Yard::new();
    let server = Server::start(&yard);
    let one = server.join("one");
    let id = one.enter(0.3);
    server.wait_until_idle();
    let (old, old_match) = (server.settled("one", 1), one.list(&format!("versions/{id}/matches")).remove(0));

    let mut spec = server.admin.get("admin/contests/artillery");
    let mut save = |key: &str, value: Value| {
        spec[key] = value;
        server.admin.put("admin/contests/artillery", spec.clone())
    };
    assert_eq!(save("title", json!("Renamed")).json()["season"], 1);
    save("config", json!("max_turn = 4")).is_refusal(400, "did you mean `max_turns`");
    assert_eq!(save("config", json!("rounds = 1\nmax_turns = 4")).json()["season"], 2);
    assert!(one.get("contests/artillery/rules")["markdown"].as_str().unwrap().contains("`max_turns = 4`"));
    server.settled("one", 1);
    assert!(
        one.list(&format!("versions/{id}/matches")).iter().all(|played| played["steps"].as_u64() <= Some(4))
    );

    let past = one.get("contests/artillery/seasons/1");
    let then =
        past["standings"].as_array().unwrap().iter().find(|standing| standing["name"] == "one").unwrap();
    assert!(then["losses"].as_u64() >= old["losses"].as_u64() && past["season"] == 1);
    assert_eq!(one.list(&format!("versions/{id}/matches?season=1"))[0], old_match);

    assert_eq!(yard.json(&["admin", "prune", "artillery", "--keep-days", "1"])["replays"], 0);
    assert_eq!(one.replay(&old_match["id"]).header.result.steps, old_match["steps"]);
    assert!(yard.json(&["admin", "prune", "artillery", "--keep-days", "0"])["replays"].as_u64() > Some(24));
    one.fetch(&format!("matches/{}/replay", old_match["id"])).is_refusal(404, "deleted");
    assert_eq!(one.get(&format!("matches/{}", old_match["id"]))["has_replay"], false);
}

#[test]
fn a_contest_keeps_its_map_files() {
    let yard = Yard::new();
    let server = Server::launch(&yard, &mut Server::command(&yard, &["--games"]));
    yard.json(&["map", "courier", "maze", "--seed", "1", "--out", "ours"]);
    server.edit("cup", &["--game", "courier", "--map", "ours.map", "rooms", "--settle-matches", "2"]);
    fs::remove_file(yard.path("ours.map")).unwrap();
    let maps = &server.stranger().get("contests/cup/rules")["maps"];
    assert_eq!((&maps[0]["name"], &maps[1]["name"]), (&json!("ours"), &json!("rooms")));
    assert!(maps[0]["files"]["packages"].as_str().unwrap().contains("uid"));
    eventually(|| !server.stranger().list("contests/cup/matches").is_empty());
    yard.refuses(&["admin", "contest", "cup", "--map", "mase"], "did you mean `maze`");
    yard.refuses(&["admin", "contest", "Cup 2", "--game", "laser"], "small letters");
    yard.refuses(&["admin", "contests", "--data", "nowhere"], "not a server's data folder");
}
