//! Bots that are not on the server: those that dial in, and web servers.

use std::collections::BTreeSet;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use super::{Caller, Server, gunner};
use crate::support::{Background, Yard, eventually};

fn connect(yard: &Yard, server: &Server, caller: &Caller, bot: &str) -> (Background, Value) {
    let words =
        ["connect", "artillery", &server.url, bot, "--token", caller.token.as_ref().unwrap(), "--json"];
    let mut process =
        Background(yard.command(&words).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let verdict = serde_json::from_str(&process.stdout_line()).unwrap();
    (process, verdict)
}

fn assert_no_seed_twice(caller: &Caller, version: &Value) {
    let matches = caller.list(&format!("versions/{version}/matches"));
    assert_eq!(
        BTreeSet::from_iter(matches.iter().map(|played| played["seed"].to_string())).len(),
        matches.len()
    );
    assert_eq!(
        BTreeSet::from_iter(matches.iter().map(|played| played["bots"][0]["id"] == *version)).len(),
        2
    );
    assert_eq!(caller.get(&format!("versions/{version}/matches?faulty=true")), json!([]));
}

#[test]
fn a_remote_bot_plays_while_it_is_connected() {
    let yard = Yard::new();
    let server = Server::start(&yard);
    let one = server.join("one");
    yard.write("mine.js", gunner(0.3)).write("broken.js", "function act(obs) { return nothing; }");
    let (process, verdict) = connect(&yard, &server, &one, "mine.js");
    assert_eq!(verdict["status"], "accepted", "{verdict}");
    server.settled("one", 1);
    server.wait_until_idle();
    assert_no_seed_twice(&one, &verdict["id"]);

    drop(process);
    let played = || {
        server.standing("one").map(|standing| {
            ["wins", "draws", "losses"].map(|count| standing[count].as_u64().unwrap()).iter().sum::<u64>()
        })
    };
    let before = played();
    server.edit("artillery", &["--settle-matches", "40", "--settle-width", "10"]);
    assert_eq!(connect(&yard, &server, &one, "broken.js").1["status"], "rejected");
    server.join("two").enter(0.4);
    server.settled("two", 1);
    assert_eq!(played(), before);

    let (_process, again) = connect(&yard, &server, &one, "mine.js");
    assert_eq!((&again["id"], &again["known"]), (&verdict["id"], &json!(true)));
    eventually(|| played() == Some(40));
    assert_no_seed_twice(&one, &verdict["id"]);
}

#[test]
fn the_server_posts_only_to_hosts_that_the_admin_has_allowed() {
    let yard = Yard::new();
    let server = Server::start(&yard);
    let bot = "
import http.server
class Bot(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers['content-length']))
        open('asked', 'w').close()
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b'{\"angle\": 60, \"power\": 0.3}')
    def log_message(*_): pass
server = http.server.ThreadingHTTPServer(('127.0.0.1', 0), Bot)
print(server.server_port, flush=True)
server.serve_forever()";
    let mut bot = Background::start(Command::new("python3").args(["-c", bot]).current_dir(yard.path("")));
    let (one, host) = (server.join("one"), format!("127.0.0.1:{}", bot.stdout_line()));
    let submit = || {
        one.post("contests/artillery/versions/url", json!({ "url": format!("http://{host}/hidden") })).json()
    };
    assert!(submit()["reason"].as_str().unwrap().contains("allowed no host"));
    yard.json(&["admin", "hosts", "--set", "lab.test"]);
    assert!(submit()["reason"].as_str().unwrap().contains("only to: lab.test"));
    assert!(!yard.path("asked").exists());

    server.admin.put("admin/allowed-hosts", json!({ "hosts": ["http://x/"] })).is_refusal(400, "not HOST");
    server.admin.put("admin/allowed-hosts", json!({ "hosts": [host] })).json();
    let id = submit()["id"].clone();
    server.settled("one", 1);
    server.wait_until_idle();
    assert_no_seed_twice(&one, &id);
    let played = one.list(&format!("versions/{id}/matches")).remove(0);
    let public = [
        server.stranger().fetch(&format!("versions/{id}")),
        server.stranger().fetch(&format!("matches/{}/watch", played["id"])),
    ];
    assert!(public.iter().all(|answer| answer.status == 200 && !answer.text().contains("/hidden")));

    // An entry is held to the list for as long as it plays.
    server.admin.put("admin/allowed-hosts", json!({ "hosts": [] })).json();
    std::fs::remove_file(yard.path("asked")).unwrap();
    let opponent = &server.standing("house:idle").unwrap()["id"];
    let challenge =
        &one.post("contests/artillery/challenges", json!({ "opponent": opponent })).json()["matches"][0];
    eventually(|| one.fetch(&format!("matches/{challenge}")).status == 409);
    assert!(!yard.path("asked").exists());
}
