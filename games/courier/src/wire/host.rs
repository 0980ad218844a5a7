//! The server's half. Real clients exit on a token that they do not know, so it sends nothing extra.

use botyard_core::{Dialect, End, Fault, Greeter, Greeting, Heard, Notebook, Outbox, Start, Turn};

use super::HELLO;
use crate::{Action, Brief, Courier, Event, Obs};

pub struct Host;

impl Greeter<Courier> for Host {
    fn greet(&mut self, message: &[u8], _: &mut Outbox) -> Greeting {
        if message.trim_ascii() == HELLO.as_bytes() {
            Greeting::Ready { name: None }
        } else {
            Greeting::Refused(format!("a client's first line must be `{HELLO}`"))
        }
    }
}

impl Dialect<Courier> for Host {
    fn start(&mut self, start: &Start<Courier>, outbox: &mut Outbox) -> Heard<Courier> {
        let Brief { board, id, capacity, money } = &start.brief;
        outbox.push_text(format_args!("{} {}", board.width(), board.height()));
        board.rows().for_each(|row| outbox.push_text(row));
        outbox.push_text(format_args!("{id} {capacity} {money}"));
        Heard::Ready(None)
    }

    fn turn(&mut self, turn: &Turn<Courier>, outbox: &mut Outbox) {
        tell_of_robots(turn.obs, outbox);
        push_words(outbox, |line| {
            for package in &turn.obs.here {
                for number in [package.id, package.to.x.into(), package.to.y.into(), package.weight] {
                    word(line, "", number);
                }
            }
        });
    }

    fn hear(&mut self, message: &[u8], _: &mut Notebook, _: &mut Outbox) -> Heard<Courier> {
        match Action::from_line(&String::from_utf8_lossy(message)) {
            Ok(action) => Heard::Action(action),
            Err(reason) => Heard::Fault(Fault::malformed(reason, message)),
        }
    }

    fn out(&mut self, last: &Obs, outbox: &mut Outbox) -> bool {
        tell_of_robots(last, outbox);
        true
    }

    fn end(&mut self, end: &End<Courier>, outbox: &mut Outbox) {
        tell_of_robots(end.obs, outbox);
    }
}

/// The reply to the last turn or, before the first, where everyone stands.
fn tell_of_robots(obs: &Obs, outbox: &mut Outbox) {
    push_words(outbox, |line| {
        for robot in &obs.robots {
            word(line, "#", robot.id);
            if obs.turn == 0 {
                word(line, "X ", robot.at.x.into());
                word(line, "Y ", robot.at.y.into());
            }
            for &event in &robot.events {
                match event {
                    Event::Move(direction) => line.extend(direction.letter().bytes().chain([b' '])),
                    Event::Pick(id) => word(line, "P ", id),
                    Event::Drop(id) => word(line, "D ", id),
                }
            }
        }
    });
}

/// Each word ends with a space, and the line does not.
fn push_words(outbox: &mut Outbox, words: impl FnOnce(&mut Vec<u8>)) {
    outbox.push_with(|line| {
        let start = line.len();
        words(line);
        line.truncate(start.max(line.len().saturating_sub(1)));
    });
}

fn word(line: &mut Vec<u8>, prefix: &str, number: u32) {
    line.extend_from_slice(prefix.as_bytes());
    line.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    line.push(b' ');
}
