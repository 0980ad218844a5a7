use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// One round of eight turns.
pub const SHORT: [&str; 6] = ["--seed", "1", "--set", "rounds=1", "--set", "max_turns=8"];
/// Of those, one bot's.
pub const TURNS: u64 = 4;

/// A scratch folder in which commands run.
pub struct Yard(TempDir);

pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error}: {}{}", self.stdout, self.stderr))
    }
}

impl Yard {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    /// Made by another process: had we opened it for writing, a fork in a parallel test could keep it busy.
    pub fn executable(&self, name: &str, content: &str) -> &Self {
        let source = format!("{name}.source");
        self.write(&source, content);
        assert!(Command::new("cp").args([self.path(&source), self.path(name)]).status().unwrap().success());
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_botyard"));
        command.args(arguments).current_dir(&self.0).env("YARD", self.0.path());
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        finish(&mut self.command(arguments))
    }

    pub fn json(&self, arguments: &[&str]) -> Value {
        let ran = self.run(&[arguments, &["--json"]].concat());
        assert_eq!(ran.status, 0, "{}", ran.stderr);
        ran.json()
    }

    /// Asserts that the command is refused as bad input, and that the message holds `cause`.
    #[track_caller]
    pub fn refuses(&self, arguments: &[&str], cause: &str) {
        let ran = self.run(arguments);
        assert!(
            ran.status == 2 && ran.stderr.contains(cause),
            "{arguments:?}: {} {}",
            ran.status,
            ran.stderr
        );
        assert_eq!(ran.stdout, "");
    }

    /// Plays a short match against `house:idle`, and checks that it leaves no process.
    pub fn fight(&self, bot: &str, flags: &[&str]) -> Fought {
        let result = self.json(
            &[&["fight", "artillery", bot, "house:idle", "--log-dir", "logs"], &SHORT[..], flags].concat(),
        );
        assert_eq!(self.processes(), [] as [u32; 0], "processes outlived the match");
        Fought { bot: result["bots"][0].clone(), log: self.read("logs/seat-0.log") }
    }

    /// Every live process that descends from a command run here.
    pub fn processes(&self) -> Vec<u32> {
        let mark = format!("YARD={}\0", self.0.path().display());
        let ids =
            fs::read_dir("/proc").unwrap().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
        let is_ours = |id: &u32| {
            fs::read(format!("/proc/{id}/environ"))
                .is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains(&mark))
        };
        ids.filter(is_ours).collect()
    }
}

pub fn finish(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
    Ran { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

pub struct Fought {
    pub bot: Value,
    pub log: String,
}

impl Fought {
    /// `faults` is timeouts, malformed replies and crashes.
    #[track_caller]
    pub fn has(&self, commands: u64, faults: [u64; 3]) -> &Self {
        let counts = ["timeout", "malformed", "crash"].map(|kind| self.bot["faults"][kind].as_u64().unwrap());
        assert_eq!((self.bot["commands"].as_u64().unwrap(), counts), (commands, faults), "{:#}", self.bot);
        self
    }

    #[track_caller]
    pub fn because(&self, cause: &str) -> &Self {
        let detail = self.bot["first_fault"]["detail"].as_str().unwrap();
        assert!(detail.contains(cause), "{detail}");
        self
    }

    #[track_caller]
    pub fn logged(&self, text: &str) -> &Self {
        assert!(self.log.contains(text), "{}", &self.log[..self.log.floor_char_boundary(3000)]);
        self
    }
}

/// A process that is killed when the test ends.
pub struct Background(pub Child);

impl Background {
    pub fn start(command: &mut Command) -> Self {
        Self(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
    }

    pub fn stdout_line(&mut self) -> String {
        first_line(self.0.stdout.as_mut().unwrap())
    }

    pub fn stderr_line(&mut self) -> String {
        first_line(self.0.stderr.as_mut().unwrap())
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn first_line(stream: impl Read) -> String {
    BufReader::with_capacity(1, stream).lines().next().expect("the process ended early").unwrap()
}

#[track_caller]
pub fn eventually(condition: impl Fn() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// A Python bot that runs `body` in `act`, where `turn` counts its turns from 0, and then fires off the map.
pub fn python_bot(body: &str) -> String {
    format!(
        "import os, signal, subprocess, sys, time\nturn = -1\n\
         def burn(seconds):\n    until = time.process_time() + seconds\n    while time.process_time() < until: pass\n\
         def act(obs):\n    global turn\n    turn += 1\n    {}\n    return {{'angle': 120, 'power': 1}}\n",
        body.replace('\n', "\n    ")
    )
}
