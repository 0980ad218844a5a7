use std::fs;

use botyard_core::{Fault, FaultKind, Keep, Limits, Notebook, Outbox, Seed};
use botyard_runner::{Connector, Deadlines, Link, LinkError, Stage, Terms};
use botyard_sandbox::Metered;
use serde_json::{Value, json};

pub const BUDGET: u64 = 20_000_000;
pub const TERMS: Terms = Terms {
    deadlines: Deadlines { startup: None, turn: None },
    limits: Limits { startup_work: 5 * BUDGET, turn_work: BUDGET, ..Limits::USUAL },
    seed: Seed(7),
    step_seconds: 0.1,
    worker: None,
    framing: None,
};

/// The first file is the entry. More than one make a folder.
pub fn load(files: &[(&str, &[u8])]) -> Metered {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    let entry = folder.path().join(files[0].0);
    if files[0].0.ends_with(".wasm") {
        Metered::wasm(&entry)
    } else {
        Metered::javascript(&entry, files.len() > 1)
    }
    .unwrap()
}

/// With the budgets that most games give.
pub fn roomy_js(source: &str) -> Seat {
    Seat::new(&load(&[("mine.js", source.as_bytes())]), Terms { limits: Limits::USUAL, ..TERMS })
}

pub fn js(source: &str) -> Seat {
    Seat::new(&load(&[("mine.js", source.as_bytes())]), TERMS)
}

pub struct Seat {
    link: Box<dyn Link>,
    pub notebook: Notebook,
    step: u32,
    pub ready: Result<Value, Fault>,
    /// Of the latest stage.
    pub work: u64,
}

impl Seat {
    pub fn new(bot: &Metered, terms: Terms) -> Self {
        Self::keeping(Keep::Notes, bot, terms)
    }

    pub fn keeping(keep: Keep, bot: &Metered, terms: Terms) -> Self {
        let link = bot.connect(&terms).unwrap();
        let mut seat = Self { link, notebook: Notebook::new(keep), step: 0, ready: Ok(Value::Null), work: 0 };
        seat.ready = seat.ask(Stage::Startup, json!({ "type": "start", "seat": 1 }));
        seat
    }

    /// The whole reply. One with an `error` is a crash, as in the protocol.
    pub fn reply(&mut self, obs: Value) -> Result<Value, Fault> {
        self.step += 1;
        let step = self.step - 1;
        self.ask(Stage::Turn(step), json!({ "type": "turn", "step": step, "obs": obs }))
    }

    pub fn turn(&mut self) -> Result<Value, Fault> {
        self.reply(json!({ "n": self.step })).map(|reply| reply["action"].clone())
    }

    #[track_caller]
    pub fn acts(&mut self, action: Value) -> &mut Self {
        self.ready.as_ref().unwrap();
        assert_eq!(self.turn(), Ok(action));
        self
    }

    #[track_caller]
    pub fn fails(&mut self, kind: FaultKind, cause: &str) -> &mut Self {
        self.ready.as_ref().unwrap();
        expect_fault(&self.turn(), kind, cause);
        self
    }

    #[track_caller]
    pub fn never_starts(&mut self, kind: FaultKind, cause: &str) {
        expect_fault(&self.ready, kind, cause);
        assert_eq!(self.turn().unwrap_err().kind, kind);
    }

    /// Ends the match.
    pub fn log(&mut self) -> Vec<String> {
        let mut outbox = Outbox::default();
        outbox.push_json(&json!({ "type": "end", "rank": 2 }));
        self.link.finish(&outbox, &mut self.notebook);
        self.notebook.take_pages().into_iter().flat_map(|page| page.log).collect()
    }

    fn ask(&mut self, stage: Stage, request: Value) -> Result<Value, Fault> {
        let (mut outbox, mut answer) = (Outbox::default(), Value::Null);
        outbox.push_json(&request);
        let asked = self.link.ask(stage, &outbox, &mut self.notebook, &mut |reply, _| {
            answer = serde_json::from_slice(reply).unwrap_or_else(|_| String::from_utf8_lossy(reply).into());
            answer["step"].as_u64().is_none_or(|step| step == request["step"])
        });
        self.work = self.notebook.take_work();
        match (asked, answer["error"].as_str()) {
            (Err(LinkError::Host(error)), _) => panic!("the host failed: {error}"),
            (Err(LinkError::Fault(fault)), _) => Err(fault),
            (_, Some(error)) => Err(Fault::new(FaultKind::Crash, error)),
            _ => Ok(answer),
        }
    }
}

#[track_caller]
fn expect_fault(outcome: &Result<Value, Fault>, kind: FaultKind, cause: &str) {
    let is_expected = |fault: &Fault| fault.kind == kind && fault.detail.contains(cause);
    assert!(outcome.as_ref().is_err_and(is_expected), "expected {kind}: {cause}, but got {outcome:?}");
}
