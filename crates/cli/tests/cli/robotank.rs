//! RoboTank's wire, spoken by a client on Python's `websockets`.

use std::io::read_to_string;
use std::process::Command;

use serde_json::Value;

use crate::support::{Background, Yard};

fn yard() -> Yard {
    let yard = Yard::new();
    yard.write("client.py", include_str!("robotank/client.py"));
    yard
}

/// Hosts one match for one client. Gives the result, and the frames other than statuses that the client heard.
fn hosted(flags: &[&str], client: &[&str]) -> (Value, Vec<String>) {
    let yard = yard();
    let usual = ["--one=1", "--port=0", "--no-open", "--json", "--seed=3", "--no-timeout"];
    let mut host = Background::start(&mut yard.command(&[&["host", "robotank"], flags, &usual].concat()));
    let announcement = host.stderr_line();
    let address = announcement.strip_prefix("listening on ").unwrap().split(':');
    let ran = crate::support::finish(
        Command::new("python3").arg(yard.path("client.py")).args(address).args(client),
    );
    assert_eq!((ran.status, &*ran.stderr), (0, ""));
    let result = read_to_string(host.0.stdout.as_mut().unwrap()).unwrap();
    (serde_json::from_str(&result).unwrap(), ran.stdout.lines().map(Into::into).collect())
}

fn words(frames: &[String]) -> Vec<&str> {
    frames.iter().filter_map(|frame| frame.split(' ').next()).collect()
}

#[test]
fn a_client_destroys_the_target_through_host_and_plays_the_same_match_as_a_dial_bot() {
    let (result, frames) = hosted(&["house:targetpractice", "--lockstep"], &["heavy"]);
    let robot = &result["bots"][1];
    assert_eq!(words(&frames), ["specs", "ready", "start", "won"]);
    assert_eq!((&robot["name"], &result["ended"]), (&"Tin Hunter".into(), &"decided".into()));
    assert_eq!((&robot["commands"], &robot["corrections"]), (&result["steps"], &0.into()));

    let dial = "dial:python3 client.py {host} {port} heavy";
    let fought =
        yard().json(&["fight", "robotank", "house:targetpractice", dial, "--seed=3", "--no-timeout"]);
    assert_eq!(fought["digest"], result["digest"]);
}

#[test]
fn in_real_time_a_client_needs_no_done() {
    let (result, frames) = hosted(&["house:idle", "--set=time_limit=0.5"], &["scout", "mute"]);
    assert_eq!(words(&frames), ["specs", "ready", "start", "draw"]);
    assert_eq!((&result["steps"], &result["bots"][1]["commands"]), (&10.into(), &10.into()));
}

#[test]
fn a_destroyed_tank_is_told_at_once_and_the_rest_fight_on() {
    let (result, frames) = hosted(&["house:champion", "house:champion", "--lockstep"], &["custom {}"]);
    let robot = &result["bots"][2];
    assert_eq!((words(&frames), &robot["rank"]), (vec!["specs", "ready", "start", "lost"], &3.into()));
    assert!(robot["commands"].as_u64() < result["steps"].as_u64() && robot["first_fault"].is_null());
}

#[test]
fn bad_commands_are_answered_and_counted_and_the_replay_verifies() {
    let yard = yard();
    let dial = "dial:python3 client.py {host} {port} tiger rude";
    let flags = ["--seed=3", "--no-timeout", "--log-dir=logs", "--replay=match.replay"];
    let result = yard.json(&[&["fight", "robotank", dial, "house:idle"], &flags[..]].concat());
    assert_eq!((&result["bots"][0]["rank"], &result["bots"][0]["corrections"]), (&1.into(), &2.into()));
    let log = yard.read("logs/seat-0.log");
    assert!(
        log.contains("error there is no model `tiger`") && log.contains("error unknown command `dance`"),
        "{log}"
    );
    assert_eq!(yard.run(&["replay", "verify", "match.replay"]).status, 0);
}

#[test]
fn a_late_done_costs_one_tick_and_no_more() {
    let dial = "dial:python3 client.py {host} {port} standard late";
    let result = yard().json(&["fight", "robotank", dial, "house:idle", "--seed=3", "--timeout=300"]);
    let robot = &result["bots"][0];
    assert_eq!((&robot["faults"]["timeout"], &robot["first_fault"]["step"]), (&1.into(), &1.into()));
    assert_eq!((&robot["rank"], &result["ended"]), (&1.into(), &"decided".into()));
}
