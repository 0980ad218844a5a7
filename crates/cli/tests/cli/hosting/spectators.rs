use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::Message;

use super::{Hosted, Peer};
use crate::support::{SHORT, Yard};

fn artillery(yard: &Yard, flags: &[&str]) -> Hosted {
    Hosted::start(yard, &[&["artillery", "house:rookie", "--no-timeout"], &SHORT[..], flags].concat())
}

/// Everything up to and including the result.
fn watch(spectator: &mut Peer) -> Vec<Value> {
    let mut seen = vec![spectator.json()];
    while seen[seen.len() - 1]["type"] != "result" {
        seen.push(spectator.json());
    }
    seen
}

fn steps(seen: &[Value]) -> Vec<Value> {
    seen.iter().filter_map(|message| message["steps"].as_array()).flatten().cloned().collect()
}

fn recorded_steps(yard: &Yard) -> Vec<Value> {
    let Value::Array(mut lines) = yard.json(&["replay", "export", "match.replay"]) else { panic!() };
    for line in &mut lines {
        line.as_object_mut()
            .unwrap()
            .retain(|key, _| !["type", "step", "keyframe", "notes"].contains(&key.as_str()));
    }
    lines.split_off(1)
}

#[test]
fn the_feed_is_the_replay_without_its_secrets_and_can_be_joined_midway() {
    let yard = Yard::new();
    let mut host = artillery(&yard, &["--one", "1", "--replay", "match.replay"]);
    let mut early = host.open("/monitor");
    let lobby = early.json();
    assert_eq!(json!([lobby["seated"], lobby["waiting"], lobby["needed"]]), json!([["house:rookie"], [], 1]));
    let mut bot = host.bot("mine");
    assert_eq!(early.json()["waiting"], json!(["mine"]));
    bot.get_ready();
    let first = bot.json();
    bot.say(&json!({ "step": first["step"], "error": "my secret" }).to_string());
    let (second, mut seen_early) = (bot.json(), Vec::new());
    let paused_at = second["step"].as_u64().unwrap() as usize;
    while steps(&seen_early).len() < paused_at {
        seen_early.push(early.json());
    }

    let mut late = host.open("/monitor");
    assert_eq!(late.next_of("match")["header"]["seats"][1]["name"], "mine");
    assert_eq!(late.next_of("keyframe")["step"], paused_at);
    bot.fire_away(&second);
    bot.play_on();
    seen_early.extend(watch(&mut early));
    let (result, recorded) = (host.result(), recorded_steps(&yard));
    assert_eq!(steps(&seen_early), recorded);
    assert_eq!(steps(&watch(&mut late)), recorded[paused_at..]);
    assert_eq!(seen_early[seen_early.len() - 1]["result"]["digest"], result["digest"]);
    let everything = json!(seen_early).to_string();
    assert!(!everything.contains("seed") && !everything.contains("my secret"));
}

/// Plays one turn, waits until `ahead` has seen it, and checks that `behind` has been sent nothing of the match.
fn is_held_back(host: &mut Hosted, ahead: &mut Peer, behind: &mut Peer) {
    let mut bot = host.bot("mine");
    bot.get_ready();
    let turn = bot.json();
    bot.fire_away(&turn);
    ahead.next_of("steps");
    let mut newcomer = host.open("/monitor?key=guess");
    // A lobby message is never held back, so it marks how far each feed has got.
    let _marker = host.bot("marker");
    for spectator in [&mut *behind, &mut newcomer] {
        let before = std::iter::repeat_with(|| spectator.json())
            .take_while(|message| message["waiting"] != json!(["marker"]));
        assert!(Vec::from_iter(before).iter().all(|message| message["type"] == "lobby"));
    }
    bot.play_on();
    assert_eq!(steps(&watch(behind)).len() as u64, host.result()["steps"]);
}

#[test]
fn off_loopback_the_feed_is_closed_to_those_without_the_key() {
    let yard = Yard::new();
    for flags in [["--listen", "0.0.0.0"], ["--feed", "3600"]] {
        let mut host = artillery(&yard, &flags);
        let key = host.viewer.split_once("?key=").unwrap().1.to_owned();
        let (mut projector, mut public) = (host.open(&format!("/monitor?key={key}")), host.open("/monitor"));
        assert_eq!(projector.json()["delay"], 0.0);
        assert_ne!(public.json()["delay"], 0.0);
        is_held_back(&mut host, &mut projector, &mut public);
    }
}

#[test]
fn a_delayed_step_comes_when_its_time_is_up() {
    let yard = Yard::new();
    let mut host = artillery(&yard, &["--feed", "0.5"]);
    let (mut public, mut bot) = (host.open("/monitor"), host.bot("mine"));
    let started = std::time::Instant::now();
    bot.get_ready();
    let turn = bot.json();
    bot.fire_away(&turn);
    public.next_of("steps");
    assert!(started.elapsed().as_secs_f32() >= 0.5);
}

#[test]
fn a_spectator_that_does_not_read_is_dropped_and_never_waited_for() {
    let yard = Yard::new();
    let mut host = Hosted::start(
        &yard,
        &[&["robotank", "-n", "1", "--lockstep"], &["house:idle"; 7][..], &["house:random"; 8]].concat(),
    );
    let (mut asleep, mut awake) = (host.open("/monitor"), host.open("/monitor"));
    let mut bytes = 0;
    // More than the sockets' buffers hold.
    while bytes < 12 << 20 {
        host.robot("brief").until("status");
        host.result();
        let messages = std::iter::repeat_with(|| awake.hear().unwrap());
        bytes += messages
            .take_while(|text| !text.starts_with(r#"{"type":"result""#))
            .map(|text| text.len())
            .sum::<usize>();
    }
    std::thread::sleep(Duration::from_secs(11));
    let received: usize = std::iter::from_fn(|| asleep.hear()).map(|text| text.len()).sum();
    assert!(received < bytes);
}

#[test]
fn idle_http_connections_make_way_for_bots_and_spectators() {
    let yard = Yard::new();
    let mut host = artillery(&yard, &["--one", "1"]);
    let mut early = host.open("/monitor");
    let requests = ["GET / HTTP/1.1\r\nHost: loc", "GET /nothing HTTP/1.1\r\nHost: localhost\r\n\r\n", ""];
    let idle = Vec::from_iter(requests.iter().cycle().take(150).map(|request| {
        let mut tcp = TcpStream::connect(&host.address).unwrap();
        tcp.write_all(request.as_bytes()).unwrap();
        tcp
    }));
    let (mut late, mut bot) = (host.open("/monitor"), host.bot("mine"));
    for mut oldest in &idle[..requests.len()] {
        oldest.set_read_timeout(Some(Duration::from_secs(5))).unwrap();
        let end = oldest.read_to_end(&mut Vec::new()).map_err(|error| error.kind());
        assert_ne!(end, Err(ErrorKind::WouldBlock), "it is still open");
    }
    bot.get_ready();
    bot.play_on();
    assert_eq!(steps(&watch(&mut early)), steps(&watch(&mut late)));
}

#[test]
fn bots_and_spectators_get_a_normal_close() {
    let yard = Yard::new();
    let host = artillery(&yard, &["--one", "1"]);
    let (mut spectator, mut bot) = (host.open("/monitor"), host.open("/bot"));
    bot.say(r#"{"type":"ready"}"#);
    loop {
        let message = bot.json();
        match message["type"].as_str().unwrap() {
            "turn" => drop(bot.say(&json!({ "step": message["step"], "action": {} }).to_string())),
            "end" => break,
            _ => {}
        }
    }
    watch(&mut spectator);
    for Peer(mut socket) in [bot, spectator] {
        let goodbye = std::iter::repeat_with(|| socket.read().unwrap()).find(Message::is_close);
        assert!(
            matches!(&goodbye, Some(Message::Close(Some(frame))) if u16::from(frame.code) == 1000),
            "{goodbye:?}"
        );
    }
}
