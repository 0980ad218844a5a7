use botyard_core::{End, Greeter, Greeting, Heard, Outbox, Placing, Turn};
use serde_json::Value;

use super::*;
use crate::Setup;
use crate::wire::WIRE;

struct Line {
    host: Box<dyn Greeter<RoboTank>>,
    outbox: Outbox,
    notebook: Notebook,
}

impl Line {
    fn open() -> Self {
        Self {
            host: (WIRE.greeter)(&Config::default()),
            outbox: Outbox::default(),
            notebook: Notebook::default(),
        }
    }

    fn playing() -> Self {
        let mut line = Self::open();
        line.greet(&["name a", "model standard"]);
        line.start();
        line.sent();
        line
    }

    fn greet(&mut self, frames: &[&str]) -> Greeting {
        Vec::from_iter(frames.iter().map(|frame| self.host.greet(frame.as_bytes(), &mut self.outbox)))
            .pop()
            .unwrap()
    }

    fn start(&mut self) -> Option<Setup> {
        let start = start(&fresh(&Config::default(), 2, Seed(1)), 0, Seed(1));
        let Heard::Ready(setup) = self.host.start(&start, &mut self.outbox) else {
            panic!("it is not ready")
        };
        setup
    }

    fn status(&mut self, real_time: bool) {
        self.host
            .turn(&Turn { step: 0, obs: &Status::default(), last_fault: None, real_time }, &mut self.outbox);
    }

    /// The actions that these frames end a turn with.
    fn hear(&mut self, frames: &[&str]) -> Vec<Action> {
        let hear = |frame: &&str| match self.host.hear(frame.as_bytes(), &mut self.notebook, &mut self.outbox)
        {
            Heard::Action(action) => Some(action),
            Heard::Nothing => None,
            _ => panic!("`{frame}` was a fault"),
        };
        frames.iter().filter_map(hear).collect()
    }

    fn sent(&mut self) -> Vec<String> {
        std::mem::take(&mut self.outbox)
            .messages()
            .map(|frame| str::from_utf8(frame).unwrap().into())
            .collect()
    }
}

fn payload(frame: &str, word: &str) -> Value {
    serde_json::from_str(frame.strip_prefix(word).unwrap()).unwrap()
}

#[test]
fn name_and_model_come_in_either_order() {
    for [first, second] in [["name Tin Hunter\r\n", "model heavy"], [" model\theavy ", "name Tin Hunter"]] {
        let mut line = Line::open();
        assert_eq!((line.greet(&[first]), line.sent().len()), (Greeting::Unfinished, 0));
        assert_eq!(line.greet(&[second]), Greeting::Ready { name: Some("Tin Hunter".into()) });
        assert_eq!(line.start().unwrap().model, "heavy");
        let sent = line.sent();
        let specs = payload(&sent[0], "specs ");
        assert_eq!((specs["width"].as_f64(), specs["height"].as_f64()), (Some(800.0), Some(600.0)));
        assert!(specs["hitPoints"].as_f64() > Some(100.0));
        assert_eq!(sent[1..], ["ready", "start"]);
    }
}

#[test]
fn a_model_that_cannot_be_had_is_explained_counted_once_and_replaced() {
    for (model, cause) in [
        ("model tiger", "there is no model `tiger`"),
        ("model", "there is no model ``"),
        ("model custom", "needs its points"),
        ("model custom [1,2,3,4]", "expected `model NAME` or"),
        (r#"model scout {"armor":1}"#, "expected `model NAME` or"),
        (r#"model custom {"armour":1}"#, "unknown field `armour`"),
        (r#"model custom {"armor":-1}"#, "cannot be read"),
        (r#"model custom {"armor":4294967295,"radar":1}"#, "`armor` takes 0 to 10 points"),
        (r#"model custom {"armor":10,"cannon":10,"radar":1}"#, "spends 21 points, and the budget is 20"),
    ] {
        let (mut line, mut game, mut report) =
            (Line::open(), field(&[(0.0, 0.0, 0.0); 2]), Report::default());
        line.greet(&["name a", model]);
        line.start().inspect(|setup| game.equip(0, setup, &mut report));
        line.hear(&["fire"]);
        let sent = line.sent();
        assert!(sent[0].starts_with("error ") && sent[0].contains(cause), "{}", sent[0]);
        assert_eq!(payload(&sent[1], "specs "), serde_json::to_value(game.tanks[0].specs).unwrap());
        assert_eq!(
            (game.tanks[0].model.name, report.corrections.len() + line.notebook.take_slips().len()),
            ("standard", 1)
        );
    }
}

#[test]
fn a_status_has_exactly_the_originals_names() {
    let mut line = Line::playing();
    line.status(false);
    let status = payload(&line.sent()[0], "status ");
    assert_eq!(
        Vec::from_iter(status.as_object().unwrap().keys().cloned()).join(" "),
        "health posX posY orientation gunOrient radarPos contactPoints chainSpeedLeft chainSpeedRight \
         simulationTime causedDamage"
    );
}

#[test]
fn done_ends_a_turn_with_the_newest_orders() {
    let mut line = Line::playing();
    line.status(false);
    let heard = line.hear(&["speed 0 0", "speed 1  -.5\n", "gun 1e1", "radar -30 +30", "fire", "done"]);
    assert_eq!(heard, [orders(r#"{"speed":[1,-0.5],"gun":10,"radar":[-30,30],"fire":true}"#)]);
    line.status(false);
    assert_eq!(line.hear(&["done"]), [Action::default()]);
}

#[test]
fn a_late_done_does_not_end_the_next_turn() {
    let mut line = Line::playing();
    line.status(false);
    line.status(false);
    assert_eq!(line.hear(&["gun 5", "done"]), []);
    assert_eq!(line.hear(&["fire", "done"]), [orders(r#"{"gun":5,"fire":true}"#)]);
}

#[test]
fn in_real_time_done_means_nothing_and_a_shot_is_not_repeated() {
    let mut line = Line::playing();
    line.status(true);
    assert_eq!(line.hear(&["fire", "done", "gun 5", "done"]), []);
    assert_eq!(line.host.standing(), Some(orders(r#"{"gun":5,"fire":true}"#)));
    assert_eq!((line.host.standing(), line.sent().len()), (Some(Action::default()), 1));
}

#[test]
fn a_bad_command_gets_an_error_is_counted_and_changes_nothing() {
    let mut line = Line::playing();
    for (frame, cause) in [
        ("dance", "unknown command `dance`"),
        ("", "unknown command ``"),
        (&"é".repeat(30_000), "unknown command `éé"),
        ("speed 1", "expected `speed LEFT RIGHT`, and a number is missing"),
        ("speed 0,5 1", "`0,5` is not a finite number"),
        ("gun NaN", "`NaN` is not a finite number"),
        ("radar 0 1e999", "`1e999` is not a finite number"),
        ("gun 5\nfire", "alone in its frame, and found `fire`"),
        ("model heavy", "come before `ready`"),
    ] {
        line.hear(&[frame]);
        let slips = line.notebook.take_slips();
        assert!(slips.len() == 1 && slips[0].contains(cause) && slips[0].len() < 200, "{slips:?}");
        assert_eq!(line.sent(), [format!("error {}", slips[0])]);
    }
    assert_eq!(line.host.standing(), Some(Action::default()));

    line.hear(&["speed 2 0"]);
    assert!(line.sent()[0].ends_with("was clamped") && line.notebook.has_slips());
    assert_eq!(line.host.standing(), Some(orders(r#"{"speed":[1,0]}"#)));
}

#[test]
fn the_last_word_is_won_lost_or_draw() {
    let (mut line, obs) = (Line::playing(), &Status::default());
    for (rank, tied) in [(1, false), (1, true), (2, false), (2, true)] {
        line.host.end(&End { placing: Placing { rank, score: 0 }, tied, obs }, &mut line.outbox);
    }
    assert!(line.host.out(obs, &mut line.outbox));
    assert_eq!(line.sent(), ["won", "draw", "lost", "lost", "lost"]);
}
