use botyard_core::{Game, Input, SetupError, Team};
use serde::de::DeserializeOwned;

use super::records::Opaque;
use super::{Header, IMPORTED, Opening, Replay, ReplayError, StepRecord};
use crate::referee::{Referee, seating};
use crate::{Ending, MatchResult, settings};

#[derive(Debug, thiserror::Error)]
pub enum VerifyError {
    #[error(
        "the replay was played under rules version {recorded} and this Botyard has version {ours}, so it can be watched but not played again"
    )]
    OtherRules { recorded: u32, ours: u32 },
    #[error("the replay was imported from another program's log, so it can be watched but not played again")]
    Imported,
    #[error(transparent)]
    Unreadable(#[from] ReplayError),
    /// The only variant that says the replay is wrong, rather than that it cannot be checked.
    #[error("{0}")]
    Differs(String),
}

/// Plays the recorded inputs through the engine, and compares every step and the result.
pub(crate) fn verify<G: Game>(replay: &Replay) -> Result<(), VerifyError> {
    let header = &replay.header;
    let (config, teams) = set_up::<G>(header)?;
    let names = header.result.bots.iter().map(|bot| bot.name.clone()).collect();
    let mut referee = Referee::<G>::new(&config, names, teams, header.seed)
        .map_err(|error| differs("the set-up", error))?;
    for opening in &header.openings {
        referee.equip(opening.seat, setup_of::<G>(opening)?.as_ref(), Vec::new());
        if let Some(kind) = opening.fault {
            referee.count_fault(opening.seat, kind, None);
        }
    }
    for block in replay.blocks() {
        for record in block?.1.steps {
            let inputs = inputs_of(&record, &mut referee)?;
            referee.apply(&inputs, &mut Vec::new());
            check_state(&record, &referee)?;
        }
    }
    let replayed = referee.result(header.result.repeatable, header.result.ended == Ending::Stopped);
    if essentials(&replayed) != essentials(&header.result) {
        return Err(differs("the result", "it is not the one that the steps lead to"));
    }
    Ok(())
}

/// The config, and the team of each seat.
pub(super) fn set_up<G: Game>(header: &Header) -> Result<(G::Config, Vec<Team>), VerifyError> {
    if header.rules == IMPORTED {
        return Err(VerifyError::Imported);
    } else if header.rules != G::INFO.rules {
        return Err(VerifyError::OtherRules { recorded: header.rules, ours: G::INFO.rules });
    }
    let read = || {
        let bots = header.result.bots.len();
        let teams = seating::<G>(bots, header.seats.len() / bots)?;
        if !header.seats.iter().map(|seat| &seat.team).eq(&teams) {
            return Err(SetupError("its teams are not seated in order".into()));
        }
        Ok((settings::check::<G>(&header.config)?, teams))
    };
    read().map_err(|error| differs("the set-up", error))
}

pub(super) fn setup_of<G: Game>(opening: &Opening) -> Result<Option<G::Setup>, VerifyError> {
    opening.setup.as_ref().map(read).transpose().map_err(|error| differs("a setup", error))
}

/// The inputs of the referee's next step. Their faults go on its score sheet.
pub(super) fn inputs_of<G: Game>(
    record: &StepRecord,
    referee: &mut Referee<G>,
) -> Result<Vec<Input<G::Action>>, VerifyError> {
    let step = referee.step;
    let mut read_all = || {
        if referee.game.outcome().is_some() {
            return Err("the match is already over".to_string());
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
        Ok(inputs)
    };
    read_all().map_err(|problem| differs(&format!("step {step}"), problem))
}

/// Takes the referee as the record's step has left it.
pub(super) fn check_state<G: Game>(record: &StepRecord, referee: &Referee<G>) -> Result<(), VerifyError> {
    if referee.check() == record.check {
        return Ok(());
    }
    Err(differs(&format!("step {}", referee.step - 1), "the engine reaches another state"))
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
