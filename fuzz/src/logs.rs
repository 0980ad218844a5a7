//! Other programs' logs, in every format of every game.

use botyard_runner::replay::Replay;

use crate::script::Script;
use crate::subject::{SUBJECTS, Subject};

pub fn feed(input: &[u8]) -> Option<()> {
    let (text, mut accepted) = (str::from_utf8(input).ok()?, None);
    for Subject { game, .. } in SUBJECTS.iter() {
        for format in game.log_formats() {
            (format.recognises)(text);
            let Ok(imported) = Replay::from_log(&game.info(), format, text) else { continue };
            let replay = Replay::read(&imported.replay.to_bytes()[..]).expect("an imported replay opens");
            replay.story().expect("an imported replay has a story");
            game.log_formats().iter().for_each(|other| drop(replay.to_log(other)));
            accepted = Some(());
        }
    }
    accepted
}

pub fn samples() -> Vec<Vec<u8>> {
    let logs = |subject: &'static Subject| {
        let formats = subject.game.log_formats().iter();
        formats.map(|format| Script::sample_replay(subject).to_log(format).unwrap().into_bytes())
    };
    SUBJECTS.iter().flat_map(logs).collect()
}
