//! The game of docs/adding-a-game.md gets all that the others have, from its entry in the catalogue alone. Its
//! starters are in `starters`, and the conformance suite and the Python tests play it too.

use std::process::Command;

use serde_json::Value;

use crate::contest::Server;
use crate::hosting::Hosted;
use crate::support::{Background, Yard, eventually};

/// The Python starter behind a web server.
const WEB_BOT: &str = r#"
import json, bot
from http.server import BaseHTTPRequestHandler, HTTPServer

class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["content-length"])))
        answer = {"step": asked["step"], "action": bot.act(asked["obs"])} if "obs" in asked else {"type": "ready"}
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *_): pass

server = HTTPServer(("127.0.0.1", 0), Handler)
print(server.server_port, flush=True)
server.serve_forever()
"#;

fn with_starter(language: &str) -> Yard {
    let yard = Yard::new();
    yard.json(&["new", "gems", "mine", "--lang", language]);
    yard
}

#[test]
fn one_bot_plays_one_match_as_a_file_a_web_server_and_a_visitor() {
    let yard = with_starter("python");
    let fight = |bot: &str| yard.json(&["fight", "gems", "house:rookie", bot, "--seed", "5"]);
    let digest = fight("mine")["digest"].clone();
    assert_ne!(digest, fight("house:idle")["digest"]);

    let mut web =
        Background::start(Command::new("python3").args(["-c", WEB_BOT]).current_dir(yard.path("mine")));
    assert_eq!(fight(&format!("http://127.0.0.1:{}/", web.stdout_line()))["digest"], digest);

    let flags = ["gems", "house:rookie", "--one", "1", "--lockstep", "--seed", "5", "-t", "60000"];
    let mut host = Hosted::start(&yard, &flags);
    yard.json(&["connect", "gems", &host.viewer, "mine"]);
    assert_eq!(host.result()["digest"], digest);
}

#[test]
fn it_has_replays_and_the_bench() {
    let yard = with_starter("js");
    yard.json(&["fight", "gems", "mine", "house:rookie", "--replay", "match.replay"]);
    assert_eq!(yard.json(&["replay", "verify", "match.replay"])["verified"], true);
    yard.json(&["replay", "rerun", "match.replay", "--seat", "0", "mine"]);
    yard.json(&["replay", "export", "match.replay", "--out", "match.html"]);
    assert!(yard.read("match.html").contains("\"game\":\"gems\""));
    assert_eq!(yard.json(&["compare", "gems", "mine", "house:random", "--seed", "1"])["verdict"], "better");
}

#[test]
fn it_has_a_ladder() {
    let yard = with_starter("js");
    let server = Server::launch(&yard, &mut Server::command(&yard, &["--games", "gems"]));
    let entrant = server.join("Zoë");
    assert_eq!(entrant.upload("gems", "bot.js", yard.read("mine/bot.js")).json()["status"], "accepted");
    let is_rated = |standing: &Value| standing["name"] == "Zoë" && standing["wins"].as_u64() > Some(0);
    eventually(|| {
        entrant.get("contests/gems/leaderboard")["standings"].as_array().unwrap().iter().any(is_rated)
    });
}
