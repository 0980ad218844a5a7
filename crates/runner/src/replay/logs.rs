//! Between replays and other programs' logs. The formats are the games'.

use botyard_core::{Info, LogFormat, LoggedStep, Seed, Transcript};
use serde_json::json;

use super::{Camera, Header, InputRecord, Recorder, Replay, StepRecord};
use crate::{BotResult, Ending, MatchResult};

/// The rules version of a match that another program refereed.
pub const IMPORTED: u32 = 0;

pub struct Imported {
    pub replay: Replay,
    /// What the log has and the replay does not.
    pub omissions: Vec<String>,
}

impl Replay {
    pub fn from_log(game: &Info, format: &LogFormat, text: &str) -> Result<Imported, String> {
        let mut log = (format.read)(text)?;
        let bot = |name| BotResult { name, ..BotResult::default() };
        let mut bots = Vec::from_iter(log.names().into_iter().map(bot));
        let mut recorder = Recorder::titled(game.title, json!({}));
        recorder.begin_with(&log.backdrop(), Camera::showing(log.scene()), Some(log.opening()));
        let mut steps = 0;
        while let Some((LoggedStep { actions, minutes }, beats)) = log.step()? {
            actions.iter().for_each(|&(seat, _)| bots[seat].commands += 1);
            let input = |(seat, action)| InputRecord { seat, action: Some(action), work: 0, fault: None };
            recorder.add(steps, |camera, mark| StepRecord {
                inputs: actions.into_iter().map(input).collect(),
                corrections: Vec::new(),
                check: 0,
                beats: beats.into_iter().map(|beat| camera.beat(beat, mark)).collect(),
                minutes: Some(minutes),
            });
            steps += 1;
        }
        let outcome = log.outcome();
        for (bot, placing) in bots.iter_mut().zip(outcome.placings) {
            (bot.rank, bot.score) = (Some(placing.rank), Some(placing.score));
        }
        let teams = Vec::from_iter(0..bots.len());
        let result = MatchResult {
            game: game.id.into(),
            rules: IMPORTED,
            seed: Seed(0),
            steps,
            digest: 0,
            repeatable: false,
            ended: if outcome.by_limit { Ending::Limit } else { Ending::Decided },
            bots,
        };
        let replay = recorder.finish(&result, &teams, std::iter::empty());
        Ok(Imported { replay, omissions: log.omissions() })
    }

    pub fn to_log(&self, format: &LogFormat) -> Result<String, String> {
        const NO_MINUTES: &str = "the replay has no minutes to write a log from";
        let Header { seats, minutes, .. } = &self.header;
        let logged = |StepRecord { inputs, minutes, .. }| {
            let actions = inputs.into_iter().filter_map(|input| Some((input.seat, input.action?)));
            Ok(LoggedStep { actions: actions.collect(), minutes: minutes.ok_or(NO_MINUTES)? })
        };
        let steps = &mut self.blocks().flat_map(|block| match block {
            Ok((_, block)) => block.steps.into_iter().map(logged).collect(),
            Err(error) => vec![Err(error.to_string())],
        });
        let names = seats.iter().map(|seat| seat.name.as_str()).collect();
        (format.write)(Transcript { names, opening: minutes.as_ref().ok_or(NO_MINUTES)?, steps })
    }
}
