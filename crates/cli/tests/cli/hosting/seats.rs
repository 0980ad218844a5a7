use std::net::TcpListener;
use std::process::Command;
use std::time::{Duration, Instant};

use super::{Hosted, names};
use crate::support::{Background, SHORT, TURNS, Yard, python_bot};

#[test]
fn every_game_plays_through_connect_as_it_does_in_a_fight() {
    let yard = Yard::new();
    for game in yard.json(&["games"]).as_array().unwrap() {
        let id = game["id"].as_str().unwrap();
        let replay = format!("{id}.replay");
        let flags =
            [id, "house:idle", "--one", "1", "--lockstep", "--seed", "5", "-t", "60000", "--replay", &replay];
        let mut host = Hosted::start(&yard, &flags);
        let visit = yard.json(&["connect", id, &host.viewer, "house:rookie"]);
        let (hosted, local) =
            (host.result(), yard.json(&["fight", id, "house:idle", "house:rookie", "--seed", "5"]));
        assert!(host.process.0.wait().unwrap().success());
        for field in ["rank", "score", "commands", "faults"] {
            assert_eq!(visit[field], hosted["bots"][1][field], "{id}");
        }
        assert_eq!(yard.json(&["replay", "verify", &replay])["verified"], true);
        assert_eq!((&hosted["repeatable"], names(&hosted)), (&false.into(), names(&local)));
        // Where thinking takes time, a remote bot pays by the clock.
        if id != "laser" {
            assert_eq!(hosted["digest"], local["digest"], "{id}");
        }
    }
}

#[test]
fn an_http_bot_plays_through_connect() {
    let yard = Yard::new();
    yard.write("server.py", include_str!("../http_bot.py"));
    let mut server = Background::start(Command::new("python3").arg("server.py").current_dir(yard.path("")));
    let url = format!("http://127.0.0.1:{}/", server.stdout_line());
    let mut host = Hosted::start(&yard, &[&["artillery", "house:idle", "--one", "1"], &SHORT[..]].concat());
    let ran = yard.run(&["connect", "artillery", &host.address, &url, "--name", "web & co"]);
    assert!(ran.status == 0 && ran.stderr.contains(": hello\n"), "{}", ran.stderr);
    let bot = &host.result()["bots"][1];
    assert_eq!((&bot["name"], &bot["commands"]), (&"web & co".into(), &TURNS.into()));
}

#[test]
fn connect_keeps_its_rate_and_reports_its_bots_faults() {
    let yard = Yard::new();
    yard.write("mine.py", python_bot("assert turn != 1, 'oops'"));
    let mut host = Hosted::start(&yard, &[&["artillery", "house:idle", "--one", "1"], &SHORT[..]].concat());
    let started = Instant::now();
    let ran = yard.run(&["connect", "artillery", &host.address, "mine.py", "--rate", "5", "--json"]);
    assert!(started.elapsed() > Duration::from_millis(200) * (TURNS as u32 - 1));
    assert!(ran.stderr.contains("[fault] crash: AssertionError: oops"), "{}", ran.stderr);
    assert_eq!(ran.json()["faults"], host.result()["bots"][1]["faults"]);
}

#[test]
fn connect_says_what_is_wrong_with_the_host() {
    let yard = Yard::new();
    let host = Hosted::start(&yard, &["artillery", "house:idle"]);
    yard.refuses(&["connect", "robotank", &host.address, "house:idle"], "this host plays artillery");
    yard.refuses(&["connect", "artillery", "127.0.0.1:port", "house:idle"], "`port` is not a port");
    yard.refuses(&["connect", "robotank", &host.address, "dial:true {port}"], "connects by itself");
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    yard.refuses(&["connect", "artillery", &address, "house:idle"], "Connection refused");
}

#[test]
fn seats_go_in_order_of_connection_and_one_who_left_gets_none() {
    let yard = Yard::new();
    let mut host = Hosted::start(&yard, &["robotank", "house:idle", "--one", "3", "--lockstep"]);
    let mut slow = host.open("/robot");
    drop(host.robot("quitter"));
    host.says("quitter has left");
    let others = [host.robot("twin"), host.robot("twin")];
    slow.say("model standard").say("name first\u{7}").until("status");
    drop((slow, others));
    assert_eq!(names(&host.result()), ["house:idle", "first", "twin", "twin#2"]);
}

#[test]
fn a_series_plays_new_seeds_and_keeps_every_replay() {
    let yard = Yard::new();
    yard.write("kept/artillery-1.replay", "an earlier one");
    let mut host =
        Hosted::start(&yard, &[&["artillery", "house:idle", "--replay-dir", "kept"], &SHORT[..]].concat());
    let seeds = [2, 3].map(|number| {
        yard.json(&["connect", "artillery", &host.address, "house:rookie"]);
        let result = host.result();
        assert_eq!(
            yard.json(&["replay", "info", &format!("kept/artillery-{number}.replay")])["digest"],
            result["digest"]
        );
        result["seed"].clone()
    });
    assert!(seeds[0] == "1" && seeds[1] != "1");
    assert_eq!(yard.read("kept/artillery-1.replay"), "an earlier one");
}

#[test]
fn a_team_is_a_connection_for_each_seat() {
    let yard = Yard::new();
    let mut host =
        Hosted::start(&yard, &["laser", "house:rookie", "--one", "1", "--team-size", "3", "-t", "60000"]);
    let _alone = host.bot("loner");
    let visit = yard.json(&["connect", "laser", &host.address, "house:random", "--team-size", "3"]);
    let result = host.result();
    assert_eq!(names(&result), ["house:rookie", "house:random"]);
    assert_eq!(visit["commands"], result["bots"][1]["commands"]);
}

#[test]
fn a_host_that_could_not_play_is_refused_at_once() {
    let (yard, taken) = (Yard::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port().to_string();
    let refuses = |arguments: &[&str], cause| {
        yard.refuses(&[&["host", "artillery", "--no-open"], arguments].concat(), cause)
    };
    refuses(&["-p", &port], "(choose another with --port): Address already in use");
    refuses(&["-p", "0", "-n", "3"], "artillery takes 2 bots, not 3");
    refuses(&["-p", "0", "house:idle", "house:idle"], "no seat is left");
    refuses(&["-p", "0", "--replay", "one.replay"], "they need --one");
    refuses(&["-p", "0", "-f", "100"], "artillery has no --");
}
