//! Whatever a client does, it harms only itself.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::thread;

use serde_json::Value;
use tungstenite::Message;

use super::time::ticks;
use super::{Hosted, Peer, names};
use crate::support::Yard;

/// Plays RoboTank beside a robot that behaves, and gives the other's result.
fn beside_a_good_robot(flags: &[&str], misbehave: impl FnOnce(&mut Peer) + Send) -> Value {
    let yard = Yard::new();
    let mut host = Hosted::start(&yard, &[&["robotank", "--one", "2", "--set", &ticks(20)], flags].concat());
    let (mut good, mut bad) = (host.robot("good"), host.robot("bad"));
    let result = thread::scope(|scope| {
        scope.spawn(move || good.sit_still());
        scope.spawn(|| {
            bad.until("status");
            misbehave(&mut bad);
        });
        host.result()
    });
    let good = &result["bots"][0];
    assert_eq!((&good["commands"], &good["rank"]), (&result["steps"], &1.into()), "{result:#}");
    result["bots"][1].clone()
}

#[track_caller]
fn failed(bot: &Value, kind: &str, cause: &str) {
    let fault = &bot["first_fault"];
    assert!(fault["kind"] == kind && fault["detail"].as_str().unwrap().contains(cause), "{bot:#}");
}

const LOCKSTEP: &[&str] = &["--lockstep", "-t", "60000"];

fn flood(robot: &mut Peer) {
    while robot.0.send(Message::text("gun 1")).is_ok() {}
}

#[test]
fn a_bad_command_gets_an_error_at_once_and_is_counted() {
    let bot = beside_a_good_robot(LOCKSTEP, |robot| {
        assert!(robot.say("jump 3").until("error ").contains("jump"));
        robot.say("speed fast").until("error ");
        robot.say("done").sit_still();
    });
    assert_eq!((&bot["corrections"], &bot["first_fault"]), (&2.into(), &Value::Null));
}

#[test]
fn a_binary_or_huge_frame_ends_the_connection() {
    let sending = |message| beside_a_good_robot(LOCKSTEP, |robot| drop(robot.0.send(message)));
    failed(&sending(Message::binary(b"fire".as_slice())), "malformed", "a binary frame");
    failed(&sending(Message::text("x".repeat(1 << 20))), "malformed", "a frame of 1048576 bytes");
}

#[test]
fn a_disconnection_is_a_crash() {
    let bot =
        beside_a_good_robot(LOCKSTEP, |robot| robot.0.get_ref().shutdown(std::net::Shutdown::Both).unwrap());
    failed(&bot, "crash", "it disconnected");
}

#[test]
fn a_flood_in_lockstep_ends_the_connection() {
    failed(&beside_a_good_robot(LOCKSTEP, flood), "malformed", "over 1024 messages");
}

#[test]
fn a_flood_in_real_time_waits_its_turn() {
    let bot = beside_a_good_robot(&[], flood);
    assert!(
        bot["first_correction"]["cause"].as_str().unwrap().contains("a tick takes 64 messages"),
        "{bot:#}"
    );
}

#[test]
fn a_flood_of_pings_ends_the_connection() {
    let pings = |robot: &mut Peer| while robot.0.send(Message::Ping("".into())).is_ok() {};
    failed(&beside_a_good_robot(LOCKSTEP, pings), "malformed", "over 100 pings in a second");
}

#[test]
fn a_robot_that_stops_reading_is_not_waited_for_in_real_time() {
    assert_eq!(beside_a_good_robot(&[], |_| ())["commands"], 20);
}

#[test]
fn a_robot_that_plays_on_without_reading_is_given_up() {
    let yard = Yard::new();
    let flags = ["--one=1", "--set=time_limit=3600", "--set=tick_ms=10"];
    let mut host = Hosted::start(&yard, &[&["robotank", "house:idle"], &flags[..], LOCKSTEP].concat());
    let mut deaf = host.robot("deaf");
    while deaf.0.write(Message::text("done")).is_ok() {}
    failed(&host.result()["bots"][1], "crash", "it does not read its messages");
}

#[test]
fn a_silent_robot_in_lockstep_is_given_up() {
    let yard = Yard::new();
    let mut host = Hosted::start(&yard, &["robotank", "house:idle", "--one", "1", "--lockstep", "-t", "20"]);
    let mut silent = host.robot("silent");
    let statuses = std::iter::from_fn(|| silent.hear()).filter(|text| text.starts_with("status")).count();
    assert_eq!(statuses, 4);
    failed(&host.result()["bots"][1], "timeout", "no answer at step 0");
}

#[test]
fn a_page_of_another_site_can_neither_play_nor_watch() {
    let yard = Yard::new();
    let mut host = Hosted::start(&yard, &["robotank", "house:idle", "--one", "1", "--lockstep"]);
    let port = host.address.rsplit(':').next().unwrap();
    let (rebound, rebound_origin) = (format!("site.example:{port}"), format!("http://site.example:{port}"));
    for path in ["/robot", "/bot", "/monitor"] {
        for origin in ["https://site.example", "null", "http://127.0.0.1:1"] {
            assert_eq!(host.open_with(path, &[("origin", origin)]).err(), Some(403), "{path} from {origin}");
        }
        assert_eq!(host.open_with(path, &[("origin", &rebound_origin), ("host", &rebound)]).err(), Some(403));
    }
    let mut own =
        host.open_with("/bot?name=own", &[("origin", &format!("http://{}", host.address))]).unwrap();
    own.get_ready();
    drop(own);
    assert_eq!(names(&host.result()), ["house:idle", "own"]);
}

#[test]
fn a_stranger_at_the_bots_door_is_turned_away_with_a_reason() {
    let yard = Yard::new();
    for (game, reply) in [("robotank", "This address takes a WebSocket.\n"), ("courier", "")] {
        let mut host = Hosted::start(&yard, &[game]);
        let (mut browser, mut heard) = (TcpStream::connect(&host.address).unwrap(), String::new());
        browser.write_all(b"GET /robot HTTP/1.1\r\nhost: localhost\r\n\r\n").unwrap();
        browser.read_to_string(&mut heard).unwrap();
        assert!(heard.ends_with(reply) && heard.is_empty() == reply.is_empty(), "{heard}");
        assert!(!host.says("was turned away: ").is_empty());
    }
}

#[test]
fn a_bot_of_another_game_gets_no_seat() {
    let yard = Yard::new();
    let mut host = Hosted::start(&yard, &["artillery", "house:idle", "--one=1"]);
    yard.refuses(&["connect", "laser", &host.address, "house:idle"], "this host plays artillery");
    yard.json(&["connect", "artillery", &host.address, "house:rookie"]);
    assert_eq!(names(&host.result()), ["house:idle", "house:rookie"]);
}
