//! Nothing that was accepted is lost, and nothing is counted twice.

use std::collections::BTreeMap;
use std::process::Command;
use std::thread;
use std::time::Duration;

use botyard_core::Seed;
use rusqlite::Connection;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use super::{Server, count, database, gunner};
use crate::support::{Yard, eventually};

fn assert_books_balance(database: &Connection) {
    let verdict: String = database.query_row("PRAGMA integrity_check", [], |row| row.get(0)).unwrap();
    assert_eq!(verdict, "ok");
    let counts = [
        "SELECT count(*) FROM replays",
        "SELECT sum(matches) FROM totals",
        "SELECT count(*) / 2 FROM sides",
        "SELECT sum(wins + draws + losses) / 2 FROM tallies",
        "SELECT 2 * count(DISTINCT result ->> 'seed') FROM matches",
    ];
    assert_eq!(counts.map(|sql| count(database, sql)), [count(database, "SELECT count(*) FROM matches"); 5]);
}

#[test]
fn twenty_kills_lose_and_duplicate_nothing() {
    let yard = Yard::new();
    let mut server = Server::start(&yard);
    server.edit("artillery", &["--settle-matches", "100000", "--settle-width", "10"]);
    let tokens = ["one", "two"].map(|name| json!(server.join(name).token));
    server.with_token(&tokens[0]).enter(0.3);
    let (mut accepted, mut seen, mut in_flight) =
        (BTreeMap::new(), BTreeMap::new(), BTreeMap::<i64, String>::new());
    let mut random = Seed(1).stream("kills", 0);
    for round in 0..20 {
        let uploader = |(team, token): (usize, &Value)| {
            let caller = server.with_token(token);
            thread::spawn(move || {
                let upload = |number: usize| {
                    let source = format!("{}\n// {round} {team} {number}", gunner(0.3));
                    let answer = caller
                        .try_call("POST", "/api/contests/artillery/versions?file=a.js", source.as_bytes())
                        .ok()?;
                    Some((answer.json()["id"].as_i64().unwrap(), source))
                };
                Vec::from_iter((0..25).map_while(upload))
            })
        };
        let uploaders = Vec::from_iter(tokens.iter().enumerate().map(uploader));
        thread::sleep(Duration::from_millis(random.below(600) as u64));
        let shown = server.stranger().list("contests/artillery/matches");
        seen.extend(shown.into_iter().map(|played| (played["id"].to_string(), played)));
        server.process.0.kill().unwrap();
        server.process.0.wait().unwrap();
        accepted.extend(uploaders.into_iter().flat_map(|uploader| uploader.join().unwrap()));
        let database = database(&yard);
        let mut booked = database.prepare("SELECT id, seed FROM bouts").unwrap();
        in_flight.extend(
            booked
                .query_map([], |row| Ok((row.get(0)?, row.get(1)?)))
                .unwrap()
                .map(Result::<(i64, String), _>::unwrap),
        );
        server = server.restart(&[]);
    }
    server.edit("artillery", &["--settle-matches", "2"]);
    server.wait_until_idle();

    assert!(!accepted.is_empty() && !seen.is_empty() && !in_flight.is_empty());
    for (id, source) in accepted {
        assert_eq!(server.admin.fetch(&format!("versions/{id}/source")).text(), source);
    }
    for (id, played) in seen {
        assert_eq!(server.admin.get(&format!("matches/{id}")), played);
    }
    for (bout, seed) in in_flight {
        assert_eq!(server.admin.get(&format!("matches/{}", 2 * bout + 1))["seed"], seed);
    }
    assert_books_balance(&database(&yard));
}

#[test]
fn a_backup_made_while_serving_is_a_whole_server() {
    let yard = Yard::new();
    let mut server = Server::start(&yard);
    server.edit("artillery", &["--settle-matches", "100000", "--settle-width", "10"]);
    let one = server.join("one");
    let id = one.enter(0.3);
    eventually(|| server.standing("one").is_some());
    let played = one.list(&format!("versions/{id}/matches")).remove(0);
    let replay = one.replay(&played["id"]).to_bytes();
    yard.json(&["admin", "backup", "copy"]);
    yard.refuses(&["admin", "backup", "copy"], "not empty");
    yard.refuses(&["admin", "backup", "botyard-data/finals/copy"], "inside the data folder");
    assert_books_balance(&Connection::open(yard.path("copy/botyard.db")).unwrap());

    kill_process(Pid::from_child(&server.process.0), Signal::TERM).unwrap();
    assert!(server.process.0.wait().unwrap().success());
    std::fs::remove_dir_all(yard.path("botyard-data")).unwrap();
    let server = server.restart(&["--data", "copy"]);
    let one = server.with_token(&json!(one.token));
    assert!(server.standing("one").is_some());
    assert_eq!(
        (one.replay(&played["id"]).to_bytes(), one.fetch(&format!("versions/{id}/source")).text()),
        (replay, gunner(0.3))
    );
}

#[test]
fn at_the_floor_matches_pause_and_uploads_still_fit() {
    let yard = Yard::new();
    let server = Server::start(&yard);
    server.wait_until_idle();
    let server = server.restart(&["--free-space", "4000000000"]);
    let one = server.join("one");
    let id = one.enter(0.3);
    let queue = one.get("contests/artillery/queue");
    assert_eq!(
        (&queue["paused"], &queue["booked"], one.get(&format!("versions/{id}/matches"))),
        (&json!(true), &json!([]), json!([]))
    );
    server.restart(&[]).settled("one", 1);
}

#[test]
fn an_upload_that_does_not_fit_is_refused_and_harms_nothing() {
    let yard = Yard::new();
    let server = Server::start(&yard);
    let token = json!(server.join("one").token);
    server.with_token(&token).enter(0.3);
    server.wait_until_idle();
    drop(server);
    database(&yard).execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();

    // No file may pass 1 MiB, so the bot can be unpacked and checked, and then the database cannot take it.
    let mut limited = Command::new("sh");
    limited.args([
        "-c",
        "trap '' XFSZ; exec prlimit --fsize=1048576 \"$0\" serve --port 0 --json",
        env!("CARGO_BIN_EXE_botyard"),
    ]);
    let server = Server::launch(&yard, limited.current_dir(yard.path("")));
    let mut random = Seed(1).stream("padding", 0);
    yard.write("large/bot.js", gunner(0.4));
    for name in ["large/a.bin", "large/b.bin"] {
        yard.write(name, Vec::from_iter((0..700_000).map(|_| random.bits() as u8)));
    }
    yard.refuses(
        &["submit", "artillery", "large", "--server", &server.url, "--token", token.as_str().unwrap()],
        "disk is full",
    );
    assert_eq!(server.with_token(&token).list("contests/artillery/versions").len(), 1);

    let server = server.restart(&[]);
    assert_eq!(
        yard.json(&[
            "submit",
            "artillery",
            "large",
            "--server",
            &server.url,
            "--token",
            token.as_str().unwrap()
        ])["version"],
        2
    );
    assert_books_balance(&database(&yard));
}

#[test]
fn data_of_a_newer_botyard_is_left_alone() {
    let yard = Yard::new();
    drop(Server::start(&yard));
    database(&yard).execute_batch("PRAGMA user_version = 999").unwrap();
    yard.refuses(&["serve", "--port", "0"], "written by a newer Botyard");
}
