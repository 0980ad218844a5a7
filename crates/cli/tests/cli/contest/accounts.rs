use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use super::{PASSWORD, Server, gunner};
use crate::support::{Background, Yard, finish};

#[test]
fn the_first_start_makes_a_ladder_for_each_game_and_shows_the_admin_link_once() {
    let yard = Yard::new();
    // With no room on the disk, no match costs this test any time.
    let server = Server::launch(&yard, &mut Server::command(&yard, &["--free-space", "4000000000"]));
    for game in botyard_catalog::games().iter().map(|game| game.info().id) {
        let board = server.stranger().get(&format!("contests/{game}/leaderboard"));
        assert!(
            board["unrated"].as_array().unwrap().iter().any(|bot| bot["name"] == "house:champion"),
            "{board}"
        );
    }
    assert_eq!(server.stranger().get("contests/laser")["kinds"], json!(["js", "wasm"]));
    assert_eq!(server.stranger().get("contests/courier")["kinds"], json!(["python", "js", "wasm", "remote"]));
    assert_eq!(server.stranger().try_call("GET", "/healthz", &[]).unwrap().status, 200);
    assert!(yard.read("server.log").contains(&format!("listening on {}\n", &server.url["http://".len()..])));
    yard.refuses(&["serve", "--port", "0"], "another server is running");

    let new = server.with_token(&yard.json(&["admin", "link"])["admin_token"]);
    server.admin.fetch("admin/site").is_refusal(401, "not valid");
    assert_eq!(new.get("admin/site")["join_code"], server.code);
    assert_eq!(new.list("admin/audit")[0]["deed"], "made a new admin link");
    drop(server);

    let mut again =
        Background::start(&mut yard.command(&["serve", "--port", "0", "--free-space", "4000000000"]));
    let welcome = String::from_iter((0..7).map(|_| again.stdout_line()));
    assert!(welcome.contains("botyard admin link") && welcome.contains("--listen 0.0.0.0"), "{welcome}");
}

#[test]
fn join_saves_a_token_that_submit_uses_and_the_server_keeps_no_secret_as_it_is() {
    let yard = Yard::new();
    let server = Server::start(&yard);
    let run = |words: &[&str]| {
        finish(yard.command(words).arg("--json").env("XDG_CONFIG_HOME", yard.path("config")))
    };
    let join = |code: &str, password| {
        run(&["join", &server.url, "--code", code, "--name", "Zoë", "--password", password])
    };
    yard.write("mine/bot.js", gunner(0.3)).write("broken.js", "function act(obs) {\n  return nothing;\n}");
    assert!(
        run(&["submit", "artillery", "mine", "--server", &server.url]).stderr.contains("you have not joined")
    );
    assert!(join("AAAA", PASSWORD).stderr.contains("not the join code"));
    assert!(join(&server.code, "short").stderr.contains("8 to 256 characters"));

    let token = join(&server.code.to_lowercase().replace('-', " "), PASSWORD).json()["token"].clone();
    assert_eq!(
        fs::metadata(yard.path("config/botyard/servers.json")).unwrap().permissions().mode() & 0o077,
        0
    );
    let accepted = run(&["submit", "artillery", "mine"]);
    assert_eq!(
        (accepted.status, &accepted.json()["status"], &accepted.json()["version"]),
        (0, &json!("accepted"), &json!(1))
    );
    let rejected = run(&[
        "submit",
        "artillery",
        "broken.js",
        "--server",
        &server.url,
        "--token",
        token.as_str().unwrap(),
    ]);
    assert_eq!((rejected.status, &rejected.json()["status"]), (1, &json!("rejected")));
    assert!(
        rejected.json()["reason"].as_str().unwrap().contains("nothing is not defined"),
        "{}",
        rejected.stdout
    );
    assert!(run(&["submit", "artilery", "mine"]).stderr.contains("this server has: artillery"));
    assert!(run(&["submit", "artillery", "mine@power=1"]).stderr.contains("put the numbers in its source"));
    assert!(run(&["submit", "artillery", "cmd:java Mine"]).stderr.contains("`botyard connect --contest`"));
    assert!(join(&server.code, "not the same").stderr.contains("somebody has that name"));
    assert_eq!(join(&server.code, PASSWORD).status, 0);

    let files = ["botyard-data/botyard.db", "botyard-data/botyard.db-wal", "server.log"];
    let stored = String::from_iter(
        files.map(|file| String::from_utf8_lossy(&fs::read(yard.path(file)).unwrap()).into_owned()),
    );
    assert!(stored.contains("$argon2id$"));
    for secret in [PASSWORD, token.as_str().unwrap(), server.admin.token.as_ref().unwrap()] {
        assert!(!stored.contains(secret));
    }
}

#[test]
fn guessing_is_slowed_without_locking_out_the_rest_of_the_room() {
    let yard = Yard::new();
    let server = Server::start(&yard);
    let (room, victim) = (server.stranger(), server.join("victim"));
    let sign_in = |name, password| room.post("sign-in", json!({ "name": name, "password": password }));
    let refusal =
        (0..100).map(|_| sign_in("victim", "a wild guess")).find(|answer| answer.status != 401).unwrap();
    refusal.is_refusal(429, "try again in");
    assert!(refusal.headers.contains_key("retry-after"));
    let mut guesses =
        (0..5000).map(|_| room.post("join", json!({ "code": "A", "name": "x", "password": PASSWORD })));
    guesses.find(|answer| answer.status != 403).unwrap().is_refusal(429, "wrong codes");

    (0..30).for_each(|pupil| drop(server.join(&format!("pupil {pupil}"))));
    assert_eq!(sign_in("PUPIL  7", PASSWORD).status, 200);
    assert_eq!(victim.get("me")["name"], "victim");
    for (path, of_what) in [("versions", "submissions"), ("trials", "trial matches")] {
        let send =
            |_| victim.try_call("POST", &format!("/api/contests/artillery/{path}?file=a.txt"), b"x").unwrap();
        (0..1000).map(send).find(|answer| answer.status != 200).unwrap().is_refusal(429, of_what);
    }
}

#[test]
fn a_new_password_ends_the_old_tokens() {
    let yard = Yard::new();
    let server = Server::start(&yard);
    let old = server.join("one");
    let change = |password| {
        server
            .stranger()
            .post("password", json!({ "name": "one", "password": password, "new_password": "another one" }))
    };
    change("a wild guess").is_refusal(401, "do not match");
    assert_eq!(server.with_token(&change(PASSWORD).json()["token"]).get("me")["name"], "one");
    old.fetch("me").is_refusal(401, "not valid");
}

#[test]
fn a_team_has_one_entry() {
    let yard = Yard::new();
    let server = Server::start(&yard);
    let [one, two] = ["one", "two"].map(|name| server.join(name));
    let (ours, theirs) = (one.enter(0.31), two.enter(0.32));
    let entries = || server.stranger().get("contests/artillery")["entries"].clone();
    assert_eq!(entries(), 2);
    two.put("team", json!({ "name": "ONE" })).is_refusal(409, "another team");
    two.post("team/join", json!({ "invite": "AAAA" })).is_refusal(404, "invite code");

    let invite = json!({ "invite": one.get("me")["team"]["invite"] });
    assert_eq!(two.post("team/join", invite.clone()).json()["members"], json!(["one", "two"]));
    assert_eq!((entries(), two.fetch(&format!("versions/{ours}/source")).status), (json!(1), 200));
    two.enter(0.33);
    one.put("team", json!({ "name": "=both <b>" })).json();
    server.settled("=both <b>", 2);
    assert_eq!(entries(), 1);

    assert_eq!(two.post("team/leave", json!(null)).json()["name"], "two");
    assert_eq!(two.fetch(&format!("versions/{ours}/source")).status, 403);
    two.post("team/join", invite).is_refusal(404, "invite code");
    // The earlier team is back, so the same bot cannot be rated afresh.
    assert_eq!(two.enter(0.32), theirs);

    // Nor does deleting somebody who was once in it take its source.
    let guest = server.join("guest");
    guest.post("team/join", json!({ "invite": two.get("me")["team"]["invite"] })).json();
    two.post("team/join", json!({ "invite": one.get("me")["team"]["invite"] })).json();
    yard.json(&["admin", "forget", "guest", "--yes"]);
    assert_eq!(server.admin.fetch(&format!("versions/{theirs}/source")).status, 200);
}
