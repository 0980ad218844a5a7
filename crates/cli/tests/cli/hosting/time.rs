use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tungstenite::Message;

use super::Hosted;
use crate::support::{SHORT, TURNS, Yard};

/// The setting that ends a RoboTank match after this many steps.
pub fn ticks(count: u32) -> String {
    format!("time_limit={}", f64::from(count) / 20.0)
}

#[test]
fn real_time_does_not_hurry_for_done() {
    let yard = Yard::new();
    let mut host = Hosted::start(&yard, &["robotank", "house:idle", "--one", "1", "--set", &ticks(20)]);
    let started = Instant::now();
    assert_eq!(host.robot("eager").sit_still(), "draw");
    assert!(started.elapsed() >= Duration::from_secs(1));
    assert_eq!(host.result()["steps"], 20);
}

#[test]
fn in_real_time_an_answer_that_misses_its_tick_is_a_timeout() {
    let yard = Yard::new();
    let mut host = Hosted::start(&yard, &["robotank", "house:idle", "--one", "1", "--set", &ticks(20)]);
    let mut mute = host.bot("mute");
    mute.get_ready();
    mute.next_of("end");
    drop(mute);
    assert_eq!(host.result()["bots"][1]["faults"]["timeout"], 20);
}

#[test]
fn a_late_answer_is_dropped_and_the_next_is_taken() {
    let yard = Yard::new();
    let mut host = Hosted::start(
        &yard,
        &[&["artillery", "house:idle", "--one", "1", "-t", "1500"], &SHORT[..]].concat(),
    );
    let mut bot = host.bot("late");
    bot.get_ready();
    let first = bot.json();
    bot.fire_away(&first);
    let (missed, next) = (bot.json(), bot.json());
    assert_eq!(next["last_fault"]["kind"], "timeout");
    bot.fire_away(&missed);
    bot.fire_away(&next);
    bot.play_on();
    drop(bot);
    let late = &host.result()["bots"][1];
    assert_eq!((&late["commands"], &late["faults"]["timeout"]), (&(TURNS - 1).into(), &1.into()));
}

#[test]
fn a_silent_bot_costs_the_next_seat_no_turn() {
    let yard = Yard::new();
    // Laser asks its bots one by one, and RoboTank all at once.
    for game in ["laser", "robotank"] {
        let mut host = Hosted::start(&yard, &[game, "--one", "2", "--lockstep", "-t", "500"]);
        let (mut silent, mut wordy) = (host.bot("silent"), host.bot("wordy"));
        silent.get_ready();
        wordy.get_ready();
        for _ in 0..3 {
            let turn = wordy.json();
            assert_eq!(turn["last_fault"], Value::Null, "{game}");
            thread::sleep(Duration::from_millis(20));
            wordy.say(&json!({ "step": turn["step"], "action": {}, "log": "x".repeat(20_000) }).to_string());
        }
    }
}

#[test]
fn a_bot_that_is_out_of_the_match_still_has_its_pings_answered() {
    let yard = Yard::new();
    let flags = ["--one=1", "--seed=1", "--set=outside_damage=1000", "--set=speed=[300,300]", "--map=small"];
    let mut host = Hosted::start(&yard, &[&["robotank", "house:idle", "house:idle"], &flags[..]].concat());
    let mut runaway = host.bot("runaway");
    runaway.get_ready();
    loop {
        let turn = runaway.json();
        // A tick outside takes half of its health, so the next is its last.
        if turn["obs"]["health"] == 50.0 {
            break;
        }
        runaway.say(&json!({ "step": turn["step"], "action": { "speed": [1, 1] } }).to_string());
    }
    thread::sleep(Duration::from_millis(300));
    runaway.0.send(Message::Ping("there?".into())).unwrap();
    while !runaway.read().unwrap().is_pong() {}
}

#[test]
fn pings_are_answered_in_the_lobby_and_while_another_bot_is_at_a_breakpoint() {
    let yard = Yard::new();
    let mut host = Hosted::start(&yard, &[&["artillery", "--one", "2", "--no-timeout"], &SHORT[..]].concat());
    let ping = |bot: &mut super::Peer| {
        bot.0.send(Message::Ping("there?".into())).unwrap();
        assert_eq!(bot.read().unwrap(), Message::Pong("there?".into()));
    };
    let mut waiting = host.bot("waiting");
    ping(&mut waiting);
    let mut debugged = host.bot("debugged");
    waiting.get_ready();
    debugged.next_of("start");
    ping(&mut waiting);
    debugged.say(r#"{"type":"ready"}"#);
    thread::scope(|scope| [waiting, debugged].map(|mut bot| drop(scope.spawn(move || bot.play_on()))));
    assert_eq!(host.result()["bots"][0]["commands"], TURNS);
}

#[test]
fn waiting_costs_no_cpu() {
    let yard = Yard::new();
    let mut host = Hosted::start(&yard, &["artillery", "house:idle", "--no-timeout"]);
    let (mut playing, _next, _spectator) = (host.bot("playing"), host.bot("next"), host.open("/monitor"));
    playing.get_ready();
    playing.json();
    let hundredths = || {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", host.process.0.id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|field| field.parse::<u64>().unwrap()).sum::<u64>()
    };
    let before = hundredths();
    thread::sleep(Duration::from_secs(2));
    assert!(hundredths() - before < 5);
}
