//! The contest server, as a real process with a real database.

mod access;
mod accounts;
mod durability;
mod elsewhere;
mod finals;
mod ladder;
mod organiser;
mod submissions;

use std::fs::File;
use std::process::{Command, Stdio};

use botyard_runner::replay::Replay;
use serde_json::{Value, json};
use ureq::http::{HeaderMap, Request};

use crate::support::{Background, Yard, eventually};

pub const PASSWORD: &str = "long enough";

/// A legal artillery bot that logs a secret. Each `power` is another content.
pub fn gunner(power: f64) -> String {
    format!(
        "function act(obs) {{\n  console.log('secret {power}');\n  \
         return {{ angle: obs.active_bot_id === 'left' ? 60 : 120, power: {power} }};\n}}"
    )
}

pub struct Server<'a> {
    yard: &'a Yard,
    pub process: Background,
    pub url: String,
    pub admin: Caller,
    pub code: String,
}

#[derive(Clone)]
pub struct Caller {
    url: String,
    pub token: Option<String>,
    pub headers: Vec<(&'static str, String)>,
}

pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Answer {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text());
        serde_json::from_slice(&self.body).unwrap()
    }

    #[track_caller]
    pub fn is_refusal(&self, status: u16, cause: &str) {
        assert!(self.status == status && self.text().contains(cause), "{} {}", self.status, self.text());
    }
}

impl Caller {
    pub fn try_call(&self, method: &str, path: &str, body: &[u8]) -> Result<Answer, ureq::Error> {
        let mut request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        for (name, value) in self
            .headers
            .iter()
            .cloned()
            .chain(self.token.iter().map(|token| ("authorization", format!("Bearer {token}"))))
        {
            request = request.header(name, value);
        }
        let agent: ureq::Agent =
            ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
        let (head, mut body) = agent.run(request.body(body)?)?.into_parts();
        Ok(Answer {
            status: head.status.as_u16(),
            headers: head.headers,
            body: body.with_config().read_to_vec()?,
        })
    }

    pub fn call(&self, method: &str, path: &str, body: &Value) -> Answer {
        let body = if body.is_null() { String::new() } else { body.to_string() };
        self.try_call(method, &format!("/api/{path}"), body.as_bytes()).unwrap()
    }

    pub fn fetch(&self, path: &str) -> Answer {
        self.call("GET", path, &Value::Null)
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Value {
        self.fetch(path).json()
    }

    pub fn list(&self, path: &str) -> Vec<Value> {
        self.get(path).as_array().unwrap().clone()
    }

    pub fn post(&self, path: &str, body: Value) -> Answer {
        self.call("POST", path, &body)
    }

    pub fn put(&self, path: &str, body: Value) -> Answer {
        self.call("PUT", path, &body)
    }

    pub fn upload(&self, contest: &str, file: &str, content: impl AsRef<[u8]>) -> Answer {
        self.try_call("POST", &format!("/api/contests/{contest}/versions?file={file}"), content.as_ref())
            .unwrap()
    }

    /// Gives the version's id.
    #[track_caller]
    pub fn enter(&self, power: f64) -> i64 {
        let verdict = self.upload("artillery", "mine.js", gunner(power)).json();
        verdict["id"].as_i64().unwrap_or_else(|| panic!("{verdict}"))
    }

    pub fn replay(&self, id: &Value) -> Replay {
        Replay::read(&self.fetch(&format!("matches/{id}/replay")).body[..]).unwrap()
    }
}

impl<'a> Server<'a> {
    /// With one ladder, of short artillery matches that settle soon.
    pub fn start(yard: &'a Yard) -> Self {
        let server = Self::launch(yard, &mut Self::command(yard, &["--games"]));
        yard.write("short.toml", "rounds = 1\nmax_turns = 8\n");
        server
            .edit("artillery", &["--game", "artillery", "--config", "short.toml", "--settle-matches", "24"]);
        server
    }

    pub fn command(yard: &Yard, flags: &[&str]) -> Command {
        yard.command(&[&["serve", "--port", "0", "--jobs", "2", "--json"], flags].concat())
    }

    pub fn launch(yard: &'a Yard, command: &mut Command) -> Self {
        let log = File::options().append(true).create(true).open(yard.path("server.log")).unwrap();
        let mut process = Background(command.stdout(Stdio::piped()).stderr(log).spawn().unwrap());
        let facts: Value = serde_json::from_str(&process.stdout_line()).unwrap();
        let [url, code, token] =
            ["url", "join_code", "admin_token"].map(|fact| facts[fact].as_str().map(String::from));
        let url = url.unwrap();
        Self {
            yard,
            process,
            admin: Caller { url: url.clone(), token, headers: Vec::new() },
            url,
            code: code.unwrap(),
        }
    }

    /// Kills it, and starts it again on another port.
    pub fn restart(self, flags: &[&str]) -> Self {
        let (yard, token) = (self.yard, self.admin.token.clone());
        drop(self);
        let mut server = Self::launch(yard, &mut Self::command(yard, flags));
        server.admin.token = token;
        server
    }

    /// Changes a contest from the shell, and waits for the server to notice.
    pub fn edit(&self, contest: &str, flags: &[&str]) {
        let season = self.yard.json(&[&["admin", "contest", contest], flags].concat())["season"].clone();
        let path = format!("contests/{contest}/leaderboard");
        eventually(|| self.admin.fetch(&path).status == 200 && self.admin.get(&path)["season"] == season);
    }

    pub fn stranger(&self) -> Caller {
        Caller { token: None, ..self.admin.clone() }
    }

    pub fn with_token(&self, token: &Value) -> Caller {
        Caller { token: Some(token.as_str().unwrap().into()), ..self.stranger() }
    }

    pub fn join(&self, name: &str) -> Caller {
        let form = json!({ "code": self.code, "name": name, "password": PASSWORD });
        self.with_token(&self.stranger().post("join", form).json()["token"])
    }

    pub fn standing(&self, name: &str) -> Option<Value> {
        let board = self.stranger().get("contests/artillery/leaderboard");
        board["standings"].as_array().unwrap().iter().find(|standing| standing["name"] == name).cloned()
    }

    /// Waits for that version's line on the leaderboard to settle.
    pub fn settled(&self, name: &str, version: u32) -> Value {
        eventually(|| {
            self.standing(name)
                .is_some_and(|standing| standing["settled"] == true && standing["version"] == version)
        });
        self.standing(name).unwrap()
    }

    pub fn wait_until_idle(&self) {
        eventually(|| {
            let queue = self.stranger().get("contests/artillery/queue");
            queue["unsettled"] == 0 && queue["booked"] == json!([])
        });
    }
}

pub fn database(yard: &Yard) -> rusqlite::Connection {
    rusqlite::Connection::open(yard.path("botyard-data/botyard.db")).unwrap()
}

pub fn count(database: &rusqlite::Connection, sql: &str) -> i64 {
    database.query_row(sql, [], |row| row.get(0)).unwrap()
}
