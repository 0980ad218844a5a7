//! `host`, `connect` and `dial:` bots, over real sockets.

mod bad_clients;
mod dial;
mod seats;
mod spectators;
mod time;

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::process::ChildStderr;
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

use crate::support::{Background, Yard};

pub struct Hosted {
    pub process: Background,
    pub address: String,
    pub viewer: String,
    stderr: BufReader<ChildStderr>,
}

impl Hosted {
    pub fn start(yard: &Yard, arguments: &[&str]) -> Self {
        let mut command = yard.command(&["host", "--port", "0", "--no-open", "--json"]);
        let mut process = Background::start(command.args(arguments));
        let stderr = BufReader::new(process.0.stderr.take().unwrap());
        let mut host = Self { process, address: String::new(), viewer: String::new(), stderr };
        host.address = host.says("listening on ").replace("0.0.0.0", "127.0.0.1");
        host.viewer = host.says("viewer at ");
        host
    }

    /// Waits for a line that has `words`, and gives what follows them.
    #[track_caller]
    pub fn says(&mut self, words: &str) -> String {
        let mut said = String::new();
        loop {
            assert!(self.stderr.read_line(&mut said).unwrap() > 0, "no `{words}` in: {said}");
            if let Some((_, rest)) = said.split_once(words) {
                return rest.trim().into();
            }
        }
    }

    pub fn result(&mut self) -> Value {
        serde_json::from_str(&self.process.stdout_line()).unwrap()
    }

    pub fn open(&self, path: &str) -> Peer {
        self.open_with(path, &[]).unwrap()
    }

    /// Fails with the status of the refusal.
    pub fn open_with(&self, path: &str, headers: &[(&'static str, &str)]) -> Result<Peer, u16> {
        let mut request = format!("ws://{}{path}", self.address).into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        let tcp = TcpStream::connect(&self.address).unwrap();
        tcp.set_nodelay(true).unwrap();
        match tungstenite::client(request, tcp) {
            Ok((socket, _)) => {
                socket.get_ref().set_read_timeout(Some(Duration::from_secs(60))).unwrap();
                Ok(Peer(socket))
            }
            Err(tungstenite::HandshakeError::Failure(tungstenite::Error::Http(response))) => {
                Err(response.status().as_u16())
            }
            Err(error) => panic!("{error}"),
        }
    }

    /// A seat on the JSON protocol.
    pub fn bot(&mut self, name: &str) -> Peer {
        let peer = self.open(&format!("/bot?name={name}"));
        self.says(" is ready");
        peer
    }

    /// A seat on RoboTank's wire.
    pub fn robot(&mut self, name: &str) -> Peer {
        let mut peer = self.open("/robot");
        peer.say(&format!("name {name}")).say("model standard");
        self.says(" is ready");
        peer
    }
}

pub struct Peer(pub WebSocket<TcpStream>);

impl Peer {
    pub fn say(&mut self, text: &str) -> &mut Self {
        self.0.send(Message::text(text)).unwrap();
        self
    }

    /// The end of another test's child can interrupt a read that has a timeout.
    pub fn read(&mut self) -> tungstenite::Result<Message> {
        loop {
            match self.0.read() {
                Err(tungstenite::Error::Io(error)) if error.kind() == std::io::ErrorKind::Interrupted => {}
                read => return read,
            }
        }
    }

    /// `None` once the host has hung up.
    pub fn hear(&mut self) -> Option<String> {
        loop {
            match self.read() {
                Ok(Message::Text(text)) => return Some(text.as_str().into()),
                Err(tungstenite::Error::Io(error)) if error.kind() == std::io::ErrorKind::WouldBlock => {
                    panic!("the host is silent")
                }
                Ok(Message::Close(_)) | Err(_) => return None,
                Ok(_) => {}
            }
        }
    }

    pub fn until(&mut self, word: &str) -> String {
        std::iter::from_fn(|| self.hear())
            .find(|text| text.starts_with(word))
            .unwrap_or_else(|| panic!("no `{word}` came"))
    }

    pub fn json(&mut self) -> Value {
        serde_json::from_str(&self.hear().expect("the host hung up")).unwrap()
    }

    pub fn next_of(&mut self, kind: &str) -> Value {
        std::iter::repeat_with(|| self.json()).find(|message| message["type"] == kind).unwrap()
    }

    pub fn get_ready(&mut self) -> Value {
        let start = self.next_of("start");
        self.say(r#"{"type":"ready"}"#);
        start
    }

    pub fn fire_away(&mut self, turn: &Value) {
        self.say(&json!({ "step": turn["step"], "action": { "angle": 120, "power": 1 } }).to_string());
    }

    /// Plays artillery, and gives the `end` message.
    pub fn play_on(&mut self) -> Value {
        loop {
            match self.json() {
                end if end["type"] == "end" => return end,
                turn => self.fire_away(&turn),
            }
        }
    }

    /// Plays RoboTank in lockstep with no orders, and gives the last word.
    pub fn sit_still(&mut self) -> String {
        loop {
            match self.hear().expect("the host hung up") {
                status if status.starts_with("status ") => drop(self.say("done")),
                word if ["won", "lost", "draw"].contains(&word.as_str()) => return word,
                _ => {}
            }
        }
    }
}

pub fn names(result: &Value) -> Vec<&str> {
    result["bots"].as_array().unwrap().iter().map(|bot| bot["name"].as_str().unwrap()).collect()
}
