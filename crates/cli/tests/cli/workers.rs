//! Jobs on a real NATS server.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::{Value, json};

use crate::contest::{Server, gunner};
use crate::support::{Background, Yard, eventually, finish};

struct Nats<'a> {
    yard: &'a Yard,
    port: u16,
    url: String,
    process: Option<Background>,
}

impl<'a> Nats<'a> {
    fn start(yard: &'a Yard, flags: &[&str]) -> Self {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let mut nats = Self { yard, port, url: format!("nats://127.0.0.1:{port}"), process: None };
        nats.restart(flags);
        nats
    }

    fn restart(&mut self, flags: &[&str]) {
        self.process = None;
        let mut command = Command::new("nats-server");
        command.args(["-js", "-a", "127.0.0.1", "-sd", "nats", "-p", &self.port.to_string()]).args(flags);
        // Debian keeps it in /usr/sbin.
        command
            .env("PATH", format!("{}:/usr/sbin", std::env::var("PATH").unwrap()))
            .current_dir(self.yard.path(""));
        self.process = Some(Background(
            command.stderr(File::create(self.yard.path("nats.log")).unwrap()).spawn().unwrap(),
        ));
        eventually(|| self.yard.read("nats.log").contains("Server is ready"));
    }

    fn worker(&self, flags: &[&str]) -> Background {
        self.worker_with(flags, &[])
    }

    fn worker_with(&self, flags: &[&str], variables: &[(&str, &str)]) -> Background {
        let flags =
            if flags.contains(&"--nats") { flags.to_vec() } else { [&["--nats", &self.url], flags].concat() };
        let log = File::options().append(true).create(true).open(self.yard.path("worker.log")).unwrap();
        let mut command = self.yard.command(&[&["worker", "--jobs", "1"], &flags[..]].concat());
        command.envs(variables.iter().copied());
        let mut worker = Background(
            command.env("TMPDIR", self.yard.path("")).stdout(Stdio::piped()).stderr(log).spawn().unwrap(),
        );
        worker.stdout_line();
        worker
    }

    /// Speaks NATS' own text protocol, and gives the JSON of the reply.
    fn request(&self, subject: &str, payload: &str) -> Value {
        let mut tcp = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        write!(
            tcp,
            "CONNECT {{\"verbose\":false}}\r\nSUB reply 1\r\nPUB {subject} reply {}\r\n{payload}\r\n",
            payload.len()
        )
        .unwrap();
        serde_json::from_str(
            &BufReader::new(tcp).lines().map(Result::unwrap).find(|line| line.starts_with('{')).unwrap(),
        )
        .unwrap()
    }

    fn held_in(&self, stream: &str) -> Value {
        self.request(&format!("$JS.API.STREAM.INFO.{stream}"), "")["state"]["messages"].clone()
    }
}

fn with_bots() -> Yard {
    let yard = Yard::new();
    yard.write("mine.js", "let power;\nfunction start(info) { power = info.params.power; }\nfunction act() { return { angle: 50 + 80 * Math.random(), power }; }");
    yard.write("folder/bot.js", gunner(0.3))
        .write("snake.py", "from aim import act\n")
        .write("aim.py", "def act(obs): return {'angle': 60, 'power': 0.3}\n");
    yard
}

const TOURNAMENT: [&str; 12] = [
    "tournament",
    "artillery",
    "mine.js@power=0.3",
    "folder",
    "snake.py",
    "house:rookie",
    "--seed",
    "1",
    "--set",
    "rounds=1",
    "--set",
    "max_turns=10",
];

#[test]
fn workers_give_the_local_digest_whatever_is_killed() {
    let yard = with_bots();
    let mut nats = Nats::start(&yard, &[]);
    let (first, _second) = (nats.worker(&[]), nats.worker(&[]));
    let (tournament, url) = ([&TOURNAMENT[..], &["--games", "200", "--out"]].concat(), nats.url.clone());
    let local = yard.json(&[&tournament[..], &["local"]].concat());
    let on_workers = |folder| [&tournament[..], &[folder, "--nats", &url]].concat();
    let under_way = |folder| {
        let coordinator =
            yard.command(&on_workers(folder)).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let coordinator = Background(coordinator.unwrap());
        eventually(|| {
            fs::read_to_string(yard.path(folder).join("results.jsonl"))
                .is_ok_and(|results| results.lines().count() > 20)
        });
        coordinator
    };
    let ends_alike = |folder, coordinator: Option<Background>| {
        assert!(!yard.path(folder).join("result.json").exists(), "it finished before the kill");
        if let Some(mut coordinator) = coordinator {
            assert!(coordinator.0.wait().unwrap().success());
        }
        assert_eq!(yard.json(&on_workers(folder)), local);
        assert_eq!(yard.read(&format!("{folder}/results.jsonl")), yard.read("local/results.jsonl"));
        assert_eq!(yard.json(&["replay", "verify", &format!("{folder}/replays/0.replay")])["verified"], true);
    };

    let coordinator = under_way("worker-killed");
    drop(first);
    ends_alike("worker-killed", Some(coordinator));

    let _third = nats.worker(&[]);
    let coordinator = under_way("nats-restarted");
    nats.restart(&[]);
    ends_alike("nats-restarted", Some(coordinator));

    drop(under_way("coordinator-killed"));
    ends_alike("coordinator-killed", None);
}

#[test]
fn a_lasers_thinking_time_is_the_same_on_a_worker() {
    let yard = Yard::new();
    let nats = Nats::start(&yard, &[]);
    let _worker = nats.worker(&["--games", "laser"]);
    let starter = botyard_catalog::game("laser")
        .unwrap()
        .starters()
        .iter()
        .find(|starter| starter.file_name == "bot.js")
        .unwrap();
    yard.write("mine.js", starter.source);
    let command = [
        "tournament",
        "laser",
        "mine.js",
        "house:rookie",
        "--seed",
        "1",
        "--games",
        "6",
        "--set",
        "work_per_tick=100000",
    ];
    assert_eq!(yard.json(&[&command[..], &["--nats", &nats.url]].concat()), yard.json(&command));
}

#[test]
fn a_long_job_stays_with_its_worker() {
    let yard = Yard::new();
    let nats = Nats::start(&yard, &[]);
    let _workers = [nats.worker(&[]), nats.worker(&[])];
    yard.write(
        "slow.py",
        "import time\ndef act(obs):\n    time.sleep(3)\n    return {'angle': 90, 'power': 1}\n",
    );
    let began = Instant::now();
    yard.json(&[
        "tournament",
        "artillery",
        "slow.py",
        "house:idle",
        "--games",
        "1",
        "--set",
        "rounds=1",
        "--set",
        "max_turns=10",
        "--nats",
        &nats.url,
    ]);
    assert!(began.elapsed().as_secs() >= 15);
    let consumer = nats.request("$JS.API.CONSUMER.INFO.BOTYARD_JOBS.botyard-jobs-artillery-1", "");
    assert_eq!(consumer["delivered"]["consumer_seq"], 1, "{consumer}");
}

#[test]
fn a_worker_takes_only_its_games_confines_bots_and_runs_no_command() {
    let yard = with_bots();
    let nats = Nats::start(&yard, &[]);
    let _laser_only = nats.worker(&["--games", "laser"]);
    let order = |bot: Value| {
        let players = [&bot, &bot].map(|bot| json!({ "name": "x", "bot": bot, "params": {} }));
        json!({ "coordinator": "nobody", "ticket": 1, "rulebook": "none", "players": players, "fixtures": [] }).to_string()
    };
    nats.request("botyard.jobs.artillery.1", &order(json!({ "here": "cmd:touch ran" })));
    nats.request("botyard.jobs.artillery.1", &order(json!({ "house": "idle" })));
    nats.request("botyard.jobs.artillery.999", &order(json!({ "house": "idle" })));
    yard.json(&["tournament", "laser", "house:idle", "house:random", "--games", "2", "--nats", &nats.url]);
    assert_eq!(nats.held_in("BOTYARD_JOBS"), 3);

    let worker = nats.worker(&[]);
    eventually(|| nats.held_in("BOTYARD_ASIDE") == 2 && nats.held_in("BOTYARD_JOBS") == 1);
    assert!(yard.read("worker.log").contains("unknown variant `here`") && !yard.path("ran").exists());
    yard.refuses(
        &["tournament", "artillery", "cmd:true", "house:idle", "--nats", &nats.url],
        "workers run only",
    );

    yard.write("nosy.py", format!("def act(obs):\n    open({:?})\n", yard.path("aim.py")));
    let nosy =
        yard.json(&["tournament", "artillery", "nosy.py", "house:idle", "--games", "1", "--nats", &nats.url]);
    assert!(nosy.to_string().contains("PermissionError"), "{nosy}");

    yard.write("deep.asm", "include \"lib/part.asm\"\n").write("lib/part.asm", "halt\n");
    yard.json(&["tournament", "assembler", "deep.asm", "house:idle", "--games", "1", "--nats", &nats.url]);

    drop(worker);
    let _without_python = nats.worker_with(&[], &[("BOTYARD_PYTHON", "no-such-python")]);
    yard.refuses(
        &["tournament", "artillery", "nosy.py", "house:idle", "--games", "1", "--nats", &nats.url],
        "set aside after 3 tries",
    );
}

#[test]
fn a_ladder_and_its_finals_play_on_workers() {
    let yard = Yard::new();
    let nats = Nats::start(&yard, &[]);
    let server = Server::start(&yard).restart(&["--nats", &nats.url]);
    let [one, two] = ["one", "two"].map(|name| server.join(name));
    let id = one.enter(0.3);
    two.enter(0.35);
    eventually(|| nats.held_in("BOTYARD_JOBS").as_u64() > Some(0));
    assert!(server.standing("one").is_none());

    let _worker = nats.worker(&[]);
    server.settled("one", 1);
    let played = one.list(&format!("versions/{id}/matches")).remove(0);
    assert!(one.replay(&played["id"]).logs().unwrap().concat().contains("secret 0.3"));
    yard.json(&["admin", "finals", "artillery", "start"]);
    eventually(|| one.get("contests/artillery/finals")["ready"] == true);
}

#[test]
fn a_password_and_tls_are_both_honoured() {
    let yard = Yard::new();
    let openssl = |words: &str| {
        assert_eq!(
            finish(Command::new("openssl").args(words.split(' ')).current_dir(yard.path(""))).status,
            0
        )
    };
    let request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1";
    openssl(&format!("{request} -subj /CN=authority -keyout ca.key -out ca.pem"));
    let leaf =
        "-CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE -addext subjectAltName=IP:127.0.0.1";
    openssl(&format!("{request} -subj /CN=node -keyout node.key -out node.pem {leaf}"));
    let tls = ["--tlsverify", "--tlscert", "node.pem", "--tlskey", "node.key", "--tlscacert", "ca.pem"];
    let nats = Nats::start(&yard, &[&tls[..], &["--user", "botyard", "--pass", "p@ss word"]].concat());

    let url = |password: &str| format!("tls://botyard:{password}@127.0.0.1:{}", nats.port);
    let (right, wrong) = (url("p%40ss%20word"), url("hunter2"));
    let trust = ["--nats-ca", "ca.pem", "--nats-cert", "node.pem", "--nats-key", "node.key"];
    let _worker = nats.worker(&[&["--nats", &right], &trust[..]].concat());
    let tournament = ["tournament", "artillery", "house:idle", "house:random", "--games", "4", "--nats"];
    assert_eq!(yard.json(&[&tournament[..], &[&right], &trust].concat())["matches"], 4);
    let refused = yard.run(&[&tournament[..], &[&wrong], &trust].concat());
    assert!(
        refused.status == 2
            && refused.stderr.contains("authorization")
            && !refused.stderr.contains("hunter2"),
        "{}",
        refused.stderr
    );
    yard.refuses(&[&tournament[..], &[&right]].concat(), "cannot connect");
}
