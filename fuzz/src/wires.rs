//! Both halves of the JSON protocol and of each game's own wires.

use botyard_runner::replay::Replay;
use botyard_runner::{Entrant, Source, Speaks, Timeout, Visit};

use crate::choose;
use crate::script::{Host, Script};
use crate::subject::{SUBJECTS, Subject};

#[derive(Clone, Copy)]
enum Half {
    /// Hears bots. With `true`, it stops at the first fault and checks the replay.
    Host(Speaks, bool),
    /// Hears a host.
    Client(Speaks),
}

const HALVES: [Half; 8] = [
    Half::Host(Speaks::Json, true),
    Half::Host(Speaks::Json, false),
    Half::Host(Speaks::Http, true),
    Half::Host(Speaks::Http, false),
    Half::Host(Speaks::Wire, true),
    Half::Host(Speaks::Wire, false),
    Half::Client(Speaks::Json),
    Half::Client(Speaks::Wire),
];

/// A byte each for the game, the half and a visiting house bot, and then one message a line.
pub fn feed(input: &[u8]) -> Option<()> {
    let (&[game, half, bot], lines) = input.split_first_chunk()?;
    let Subject { game, small, .. } = choose(&SUBJECTS, game);
    match *choose(&HALVES, half) {
        Half::Host(speaks, strict) => {
            let Some(replay) = Script::duel(&**small, lines, speaks, strict).replay else { return Some(()) };
            let replay = Replay::read(&replay.to_bytes()[..]).expect("whatever bots say, the replay opens");
            game.verify(&replay).expect("whatever bots say, the replay verifies");
            replay.logs().expect("whatever bots say, their notes can be read");
            (replay.header.result.steps > 1).then_some(())
        }
        Half::Client(speaks) => {
            let entrant = &Entrant::new("bot", Source::House(usize::from(bot) % game.house().len()));
            let (channel, on_wire) = (&mut Host(lines), speaks == Speaks::Wire);
            let before_acting = &mut |_| {};
            game.visit(Visit { entrant, channel, on_wire, timeout: Timeout::Never, before_acting })
                .ok()
                .map(drop)
        }
    }
}

pub fn samples() -> Vec<Vec<u8>> {
    let mut samples = Vec::new();
    for (index, subject) in (0..).zip(SUBJECTS.iter()) {
        for (number, &half) in (0..).zip(&HALVES) {
            let (Half::Host(speaks, _) | Half::Client(speaks)) = half;
            let Some(replies) = replies(subject, speaks) else { continue };
            let lines = match half {
                Half::Host(..) => replies,
                Half::Client(Speaks::Wire) if !subject.game.wire().unwrap().has_client => continue,
                Half::Client(_) => {
                    let mut told = Script::duel(&*subject.small, &replies, speaks, false).told_to_first_seat;
                    if speaks == Speaks::Json {
                        told.extend(b"{\"type\":\"end\",\"rank\":1,\"score\":2}\n");
                    } else {
                        // Such a host ends a match by hanging up in place of its next question.
                        told.pop();
                        told.truncate(told.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1));
                    }
                    told
                }
            };
            let bot = if speaks == Speaks::Wire { 4 } else { 2 };
            samples.push([&[index, number, bot], &lines[..]].concat());
        }
    }
    samples
}

fn replies(Subject { game, small, typed }: &Subject, speaks: Speaks) -> Option<Vec<u8>> {
    if (game.info().id, speaks) != ("robotank", Speaks::Wire) {
        return typed.replies(small.config(), speaks);
    }
    let greetings = "name one\nmodel standard\nname two\nmodel standard\n";
    let tick = "speed 1 -0.5\ngun 90\nradar -10 1e1\nfire\ndone\n";
    Some((greetings.to_owned() + &tick.repeat(4) + "model custom {\"speed\":1}").into())
}
