use std::collections::BTreeSet;
use std::net::TcpListener;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Background, SHORT, TURNS, Yard, finish, python_bot};

struct WebBot {
    yard: Yard,
    address: String,
    _server: Background,
}

impl WebBot {
    fn start(yard: Yard, certificate: &[&str]) -> Self {
        yard.write("server.py", include_str!("http_bot.py"));
        let mut server = Background::start(
            Command::new("python3").arg("server.py").args(certificate).current_dir(yard.path("")),
        );
        Self { yard, address: format!("127.0.0.1:{}", server.stdout_line()), _server: server }
    }

    fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }

    /// Those since the last call.
    fn requests(&self) -> Vec<Value> {
        let requests =
            self.yard.read("requests").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        self.yard.write("requests", "");
        requests
    }
}

fn distinct(requests: &[Value], pointer: &str) -> usize {
    BTreeSet::from_iter(requests.iter().map(|request| request.pointer(pointer).unwrap().to_string())).len()
}

#[test]
fn a_turn_is_one_post_of_the_observation_that_other_bots_get() {
    let bot = WebBot::start(Yard::new(), &[]);
    bot.yard.fight(&bot.url("/"), &[]).has(TURNS, [0, 0, 0]).logged(": hello\n");
    let requests = bot.requests();
    assert_eq!(requests[0]["headers"]["content-type"], "application/json");

    bot.yard
        .write("mine.py", python_bot("import json; open('seen', 'a').write(json.dumps(obs) + '\\n')"))
        .fight("mine.py", &[]);
    let anonymous = |mut obs: Value| {
        assert!(obs["match_id"].take().is_string());
        obs
    };
    let seen = Vec::from_iter(
        bot.yard.read("seen").lines().map(|line| anonymous(serde_json::from_str(line).unwrap())),
    );
    assert_eq!(Vec::from_iter(requests.iter().map(|request| anonymous(request["body"].clone()))), seen);
}

#[test]
fn connections_are_kept_and_no_match_id_comes_twice() {
    let bot = WebBot::start(Yard::new(), &[]);
    let url = bot.url("/");
    for _ in 0..2 {
        bot.yard.json(
            &[&["tournament", "artillery", &url, &url, "--games", "4", "-j", "1"], &SHORT[..]].concat(),
        );
    }
    let requests = bot.requests();
    assert_eq!(requests.len() as u64, 2 * 4 * 2 * TURNS);
    assert_eq!(distinct(&requests, "/body/match_id"), 2 * 4 * 2);
    // One for each bot in each run, and a new one only after a pause of a second.
    assert!(distinct(&requests, "/port") < 8);
}

#[test]
fn each_bad_reply_costs_one_turn_and_the_next_request_explains_it() {
    let bot = WebBot::start(Yard::new(), &[]);
    for (path, faults, cause) in [
        ("/late", [1, 0, 0], "no reply within 1500 ms"),
        ("/drip", [1, 0, 0], "no reply within 1500 ms"),
        ("/html", [0, 1, 0], "the reply was: <h1>hi</h1>"),
        ("/empty", [0, 1, 0], "(empty)"),
        ("/huge", [0, 1, 0], "at most 64 KiB"),
        ("/error", [0, 0, 1], "HTTP 500 Internal Server Error: it broke"),
        ("/redirect", [0, 0, 1], "redirects are not followed"),
        ("/hang-up", [0, 0, 1], "the connection failed"),
    ] {
        bot.yard.fight(&bot.url(path), &["--timeout", "1500"]).has(TURNS - 1, faults).because(cause);
        let requests = bot.requests();
        assert_eq!((requests.len() as u64, distinct(&requests, "/path")), (TURNS, 1));
        assert!(requests[1]["body"]["last_fault"]["detail"].as_str().unwrap().contains(cause));
        assert_eq!(requests[2]["body"].get("last_fault"), None);
    }
    bot.yard.fight(&bot.url("/full"), &[]).has(TURNS, [0, 0, 0]);
}

#[test]
fn a_server_that_is_not_there_is_asked_afresh_each_turn() {
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    Yard::new().fight(&format!("http://{address}"), &[]).has(0, [0, 0, TURNS]).because("refused");
}

#[test]
fn a_password_is_sent_and_never_shown() {
    let bot = WebBot::start(Yard::new(), &[]);
    let fought = bot.yard.fight(&format!("http://me:hunter2@{}/", bot.address), &[]);
    assert_eq!(fought.bot["name"], bot.url("/"));
    assert_eq!(bot.requests()[0]["headers"]["authorization"], "Basic bWU6aHVudGVyMg==");
}

#[test]
fn https_works_and_checks_the_certificate() {
    let yard = Yard::new();
    let request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem -subj /CN=bot \
                   -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
    assert_eq!(finish(Command::new("openssl").args(request.split(' ')).current_dir(yard.path(""))).status, 0);
    let bot = WebBot::start(yard, &["cert.pem", "key.pem"]);
    let url = format!("https://{}/", bot.address);
    bot.yard.fight(&url, &[]).has(0, [0, 0, TURNS]).because("certificate");

    let arguments = [&["fight", "artillery", &url, "house:idle", "--json"], &SHORT[..]].concat();
    let trusting = finish(bot.yard.command(&arguments).env("SSL_CERT_FILE", "cert.pem"));
    assert_eq!(trusting.json()["bots"][0]["commands"], json!(TURNS));
}
