use botyard_core::{Game, Input, SetupError};
use serde::de::DeserializeOwned;

use super::records::Opaque;
use super::{Header, Replay, ReplayError, StepRecord};
use crate::referee::{Referee, seating};
use crate::{Ending, MatchResult, settings};

#[derive(Debug, thiserror::Error)]
pub enum VerifyError {
    #[error(
        "the replay was played under rules version {recorded} and this Botyard has version {ours}, so it can be watched but not verified"
    )]
    OtherRules { recorded: u32, ours: u32 },
    #[error(transparent)]
    Unreadable(#[from] ReplayError),
    /// The only variant that says the replay is wrong, rather than that it cannot be checked.
    #[error("{0}")]
    Differs(String),
}

/// Plays the recorded inputs through the engine, and compares every step and the result.
pub(crate) fn verify<G: Game>(replay: &Replay) -> Result<(), VerifyError> {
    let header = &replay.header;
    if header.rules != G::INFO.rules {
        return Err(VerifyError::OtherRules { recorded: header.rules, ours: G::INFO.rules });
    }
    let mut referee = set_up::<G>(header).map_err(|error| differs("the set-up", error))?;
    for opening in &header.openings {
        let setup =
            opening.setup.as_ref().map(read).transpose().map_err(|error| differs("a setup", error))?;
        referee.equip(opening.seat, setup.as_ref(), Vec::new());
        if let Some(kind) = opening.fault {
            referee.count_fault(opening.seat, kind, None);
        }
    }
    for block in replay.blocks() {
        for record in block?.1.steps {
            let step = referee.step;
            play_step(&mut referee, &record).map_err(|problem| differs(&format!("step {step}"), problem))?;
        }
    }
    let replayed = referee.result(header.result.repeatable, header.result.ended == Ending::Stopped);
    if essentials(&replayed) != essentials(&header.result) {
        return Err(differs("the result", "it is not the one that the steps lead to"));
    }
    Ok(())
}

fn set_up<G: Game>(header: &Header) -> Result<Referee<G>, SetupError> {
    let names: Vec<_> = header.result.bots.iter().map(|bot| bot.name.clone()).collect();
    let teams = seating::<G>(names.len(), header.seats.len() / names.len())?;
    if !header.seats.iter().map(|seat| &seat.team).eq(&teams) {
        return Err(SetupError("its teams are not seated in order".into()));
    }
    Referee::new(&settings::check::<G>(&header.config)?, names, teams, header.seed)
}

fn play_step<G: Game>(referee: &mut Referee<G>, record: &StepRecord) -> Result<(), String> {
    if referee.game.outcome().is_some() {
        return Err("the match is already over".into());
    }
    if !record.inputs.iter().map(|input| input.seat).eq(referee.game.to_act().iter()) {
        return Err("other seats were to act".into());
    }
    let mut inputs = vec![Input::Idle; referee.teams.len()];
    for recorded in &record.inputs {
        inputs[recorded.seat] = match (&recorded.action, recorded.fault) {
            (Some(action), None) => {
                let action = Some(read(action)?).filter(G::is_finite).ok_or("an action is not finite")?;
                Input::Act { action, work: recorded.work }
            }
            (None, Some(kind)) => {
                referee.count_fault(recorded.seat, kind, None);
                Input::Failed(kind)
            }
            _ => return Err("an input needs either an action or a fault".into()),
        };
    }
    referee.apply(&inputs, &mut Vec::new());
    if referee.check() == record.check { Ok(()) } else { Err("the engine reaches another state".into()) }
}

/// Corrections are left out, because some are made to a reply's text, which is not recorded.
fn essentials(result: &MatchResult) -> impl PartialEq {
    let bots: Vec<_> =
        result.bots.iter().map(|bot| (bot.rank, bot.score, bot.commands, bot.faults)).collect();
    (&result.game, result.rules, result.seed, result.steps, result.digest, result.ended, bots)
}

fn read<T: DeserializeOwned>(json: &Opaque) -> Result<T, String> {
    serde_json::from_str(json.get()).map_err(|error| error.to_string())
}

fn differs(place: &str, problem: impl std::fmt::Display) -> VerifyError {
    VerifyError::Differs(format!("{place} differs: {problem}"))
}
