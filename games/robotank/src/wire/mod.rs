//! The host's half of the `/robot` wire, which RULES.md describes.

mod command;

use std::time::Duration;

use botyard_core::{Dialect, End, Framing, Greeter, Greeting, Heard, Notebook, Outbox, Start, Turn, Wire};

use self::command::Command;
use crate::{Action, Config, RoboTank, Setup, Specs, Status, action, model};

pub const WIRE: Wire<RoboTank> = Wire {
    framing: Framing::WebSocket { path: "/robot" },
    port: 3000,
    greeter: |config| Box::new(Robot { config: config.clone(), ..Robot::default() }),
    client: None,
    tick: Some(|config| Duration::from_millis(config.tick_ms.into())),
};

#[derive(Default)]
struct Robot {
    config: Config,
    name: Option<String>,
    /// Set once `model` has come.
    specs: Option<Specs>,
    setup: Option<Setup>,
    /// Errors in the greeting, which are counted once there is a match to count them in.
    early_errors: Vec<String>,
    /// What has changed since the last tick.
    orders: Action,
    /// Lockstep statuses that have had no `done`. The turn ends with the newest one's.
    unanswered: u32,
}

impl Greeter<RoboTank> for Robot {
    fn greet(&mut self, message: &[u8], outbox: &mut Outbox) -> Greeting {
        let error = match Command::parse(message) {
            Ok(Command::Name(name)) => {
                self.name = Some(name.into());
                None
            }
            Ok(Command::Model(setup)) => self.choose_model(setup, outbox),
            Ok(Command::Done) => Some("`done` answers a status, and there has been none".into()),
            Ok(order) => self.take_order(order).err(),
            Err(reason) => Some(reason),
        };
        if let Some(reason) = error {
            complain(&reason, outbox);
            self.early_errors.push(reason);
        }
        let (Some(name), Some(specs)) = (&self.name, &self.specs) else { return Greeting::Unfinished };
        outbox.push_tagged("specs ", specs);
        outbox.push_text("ready");
        Greeting::Ready { name: Some(name.clone()) }
    }
}

impl Dialect<RoboTank> for Robot {
    fn start(&mut self, _: &Start<RoboTank>, outbox: &mut Outbox) -> Heard<RoboTank> {
        outbox.push_text("start");
        Heard::Ready(self.setup.take())
    }

    fn turn(&mut self, turn: &Turn<RoboTank>, outbox: &mut Outbox) {
        self.unanswered += u32::from(!turn.real_time);
        outbox.push_tagged("status ", turn.obs);
    }

    fn hear(&mut self, message: &[u8], notebook: &mut Notebook, outbox: &mut Outbox) -> Heard<RoboTank> {
        self.early_errors.drain(..).for_each(|reason| notebook.slip(reason));
        match Command::parse(message) {
            Ok(Command::Done) => return self.done(),
            order => {
                if let Err(reason) = order.and_then(|order| self.take_order(order)) {
                    complain(&reason, outbox);
                    notebook.slip(reason);
                }
            }
        }
        Heard::Nothing
    }

    fn standing(&mut self) -> Option<Action> {
        Some(std::mem::take(&mut self.orders))
    }

    fn out(&mut self, _: &Status, outbox: &mut Outbox) -> bool {
        outbox.push_text("lost");
        true
    }

    fn end(&mut self, end: &End<RoboTank>, outbox: &mut Outbox) {
        outbox.push_text(match (end.placing.rank, end.tied) {
            (1, false) => "won",
            (1, true) => "draw",
            _ => "lost",
        });
    }
}

impl Robot {
    /// Gives an error that the rules will not see for themselves.
    fn choose_model(&mut self, setup: Result<Setup, String>, outbox: &mut Outbox) -> Option<String> {
        let resolved = setup.as_ref().ok().map(|setup| setup.resolve(&self.config));
        if let Some(Err(reason)) = &resolved {
            complain(&model::refusal(reason), outbox);
        }
        let model = resolved.and_then(Result::ok).unwrap_or(self.config.models.standard());
        self.specs = Some(Specs::new(&self.config, model.points));
        self.setup = setup.as_ref().ok().cloned();
        setup.err().map(|reason| model::refusal(&reason))
    }

    fn take_order(&mut self, order: Command) -> Result<(), String> {
        match order {
            Command::Speed(speed) => {
                self.orders.speed = Some(speed.map(|chain| chain.clamp(-1.0, 1.0)));
                return action::excess_speed(speed).map_or(Ok(()), Err);
            }
            Command::Gun(degrees) => self.orders.gun = Some(degrees),
            Command::Radar(limits) => self.orders.radar = Some(limits),
            Command::Fire => self.orders.fire = true,
            Command::Name(_) | Command::Model(_) => {
                return Err("`name` and `model` come before `ready`".into());
            }
            Command::Done => {}
        }
        Ok(())
    }

    fn done(&mut self) -> Heard<RoboTank> {
        let is_newest = self.unanswered == 1;
        self.unanswered = self.unanswered.saturating_sub(1);
        if is_newest { Heard::Action(std::mem::take(&mut self.orders)) } else { Heard::Nothing }
    }
}

fn complain(reason: &str, outbox: &mut Outbox) {
    outbox.push_text(format_args!("error {reason}"));
}
