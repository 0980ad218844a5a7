use serde_json::json;

use super::{Server, gunner};
use crate::support::Yard;

#[test]
fn a_broken_bot_never_replaces_a_working_one() {
    let yard = Yard::new();
    let server = Server::start(&yard);
    let one = server.join("one");
    one.enter(0.3);
    let from_the_right =
        "def act(obs):\n    assert obs['active_bot_id'] == 'left'\n    return {'angle': 60, 'power': 0.3}\n";
    let broken = [
        ("a.js", "\nfunction act(obs) { return {{ }", "SyntaxError", json!(2)),
        ("a.js", "function act(obs) {\n  for (;;);\n}", "budget", json!(null)),
        ("a.js", "function act(obs) { return 'north'; }", "malformed", json!(null)),
        ("a.py", "def act(obs):\n\n  return )", "SyntaxError", json!(3)),
        ("a.py", from_the_right, "AssertionError", json!(2)),
        ("a.wasm", "not a module", "not a WebAssembly binary", json!(null)),
        ("a.out", "\x7fELF", "`make wasm` builds one that it takes", json!(null)),
        ("a.docx", "words", "holds no bot", json!(null)),
    ];
    for (file, content, cause, line) in broken {
        let verdict = one.upload("artillery", file, content).json();
        assert!(
            verdict["reason"]
                .as_str()
                .is_some_and(|reason| reason.to_lowercase().contains(&cause.to_lowercase())),
            "{verdict}"
        );
        assert_eq!((&verdict["status"], &verdict["version"]), (&json!("rejected"), &json!(null)));
        assert!(!verdict.to_string().contains("unpacked"), "{verdict}");
        assert!(line.is_null() || verdict["problems"][0]["line"] == line, "{verdict}");
    }
    let versions = one.list("contests/artillery/versions");
    assert_eq!((versions.len(), &versions[0]["is_entry"]), (1, &json!(true)));
}

#[test]
fn the_same_content_is_the_same_version_and_keeps_its_results() {
    let yard = Yard::new();
    let server = Server::start(&yard);
    let one = server.join("one");
    let first = one.enter(0.3);
    server.settled("one", 1);
    server.wait_until_idle();
    let matches = one.list(&format!("versions/{first}/matches"));
    assert_ne!(one.enter(0.35), first);
    server.settled("one", 2);

    let again = one.upload("artillery", "Renamed.JS", gunner(0.3)).json();
    assert_eq!((&again["id"], &again["version"], &again["known"]), (&json!(first), &json!(1), &json!(true)));
    server.settled("one", 1);
    server.wait_until_idle();
    assert_eq!(one.list(&format!("versions/{first}/matches")), matches);

    one.put("contests/artillery/entry", json!({ "version": 3 })).is_refusal(404, "no version 3");
    one.put("contests/artillery/entry", json!({ "version": 2 })).json();
    server.settled("one", 2);
    assert!(
        one.list("contests/artillery/versions")
            .iter()
            .all(|version| version["rating"]["matches"].as_u64() >= Some(20))
    );
}

#[test]
fn a_python_bot_cannot_read_the_data_folder() {
    let yard = Yard::new();
    let server = Server::start(&yard);
    let one = server.join("one");
    let bot = |first_line: &str| {
        format!("def act(obs):\n    {first_line}\n    return {{'angle': 60, 'power': 0.3}}\n")
    };
    let nosy = bot(&format!("open({:?}, 'rb').read(1)", yard.path("botyard-data/botyard.db")));
    let verdict = one.upload("artillery", "a.py", nosy).json();
    assert!(verdict["reason"].as_str().unwrap().contains("PermissionError"), "{verdict}");
    assert_eq!(one.upload("artillery", "a.py", bot("open(__file__).read()")).json()["status"], "accepted");
    let id = &server.settled("one", 1)["id"];
    assert_eq!(one.list(&format!("versions/{id}/matches?faulty=true")), [] as [serde_json::Value; 0]);
}

#[test]
fn a_trial_is_private_unrated_and_cut_short_if_it_drags_on() {
    let yard = Yard::new();
    let server = Server::start(&yard);
    let [one, two] = ["one", "two"].map(|name| server.join(name));
    let trial = |query: &str, source: &str| {
        one.try_call("POST", &format!("/api/contests/artillery/trials?{query}"), source.as_bytes()).unwrap()
    };
    let tried = trial("file=a.js&opponent=idle&seed=5", &gunner(7.0)).json();
    assert_eq!((&tried["seed"], &tried["problems"][0]["kind"]), (&json!("5"), &json!("correction")));
    assert!(one.fetch("trial/watch").text().contains("house:idle"));
    two.fetch("trial/replay").is_refusal(404, "no recent trial");
    trial("file=a.js&opponent=rooky", &gunner(0.3)).is_refusal(400, "did you mean `rookie`");
    assert_eq!(one.get("contests/artillery/versions"), json!([]));

    // It would take a minute over each match, and breaks no rule.
    yard.write("long.toml", "rounds = 9\n");
    server.edit("long", &["--game", "artillery", "--config", "long.toml", "--settle-matches", "2"]);
    let slow = "import time\ndef act(obs):\n    time.sleep(0.5)\n    return {'angle': 60, 'power': 0.3}\n";
    assert_eq!(two.upload("long", "slow.py", slow).json()["status"], "accepted");
    one.enter(0.3);
    server.settled("one", 1);
}

#[test]
fn drafts_are_each_persons_own() {
    let yard = Yard::new();
    let server = Server::start(&yard);
    let [one, two] = ["one", "two"].map(|name| server.join(name));
    assert_eq!(one.put("contests/artillery/drafts/bot.py", json!({ "text": "é\0\r\n" })).status, 204);
    one.put("contests/artillery/drafts/other.py", json!({ "text": "" })).is_refusal(404, "starters");
    assert_eq!(
        (&one.list("contests/artillery/drafts")[0]["text"], two.get("contests/artillery/drafts")),
        (&json!("é\0\r\n"), json!([]))
    );
}
